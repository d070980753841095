//! The line that says how far long work has come.

use crate::command;
use std::fs::File;
use std::io::{self, Read};
use std::sync::mpsc;
use std::time::Duration;

const ERASE_LINE: &str = "\r\x1b[K";

/// What the command writes to a terminal of the kind `term`, while a slow reader takes its listing.
/// The reader hurries once the terminal shows anything, so the command's own speed is of no account.
fn shown_on(term: &str) -> String {
    let terminal = rustix_openpty::openpty(None, None).unwrap();
    let mut child = command("--mcpu gfx1100", "bf800000\n".repeat(100_000))
        .args(["--byte-order", "dwords"])
        .env("TERM", term)
        .stderr(terminal.user)
        .spawn()
        .unwrap();
    let (sender, pieces) = mpsc::channel();
    let mut screen = File::from(terminal.controller);
    std::thread::spawn(move || {
        let mut buffer = [0; 256];
        while let Ok(count @ 1..) = screen.read(&mut buffer) {
            sender.send(String::from_utf8_lossy(&buffer[..count]).into_owned()).unwrap();
        }
    });
    let (mut listing, mut shown) = (child.stdout.take().unwrap(), String::new());
    while io::copy(&mut listing.by_ref().take(1 << 16), &mut io::sink()).unwrap() > 0 {
        if !shown.contains("% done") {
            shown.extend(pieces.recv_timeout(Duration::from_millis(40)));
        }
    }
    assert!(child.wait().unwrap().success());
    shown.extend(pieces);
    shown
}

#[test]
fn long_work_shows_its_progress_on_a_terminal_and_then_erases_it() {
    let shown = shown_on("xterm");
    assert!(shown.contains("% done, "), "{shown:?}");
    assert!(shown.ends_with(ERASE_LINE), "{shown:?}");
}

#[test]
fn a_terminal_that_cannot_erase_gets_no_progress() {
    let shown = shown_on("dumb");
    assert!(!shown.contains("% done") && !shown.contains('\x1b'), "{shown:?}");
}
