//! A line on a terminal that says how far long work has come.
//!
//! A thread draws it, because reading, unpacking and assembling have no steps to report. The work
//! itself only stores numbers.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(100);
/// Work that is over within this many ticks shows nothing.
const QUIET_TICKS: usize = 5;
const ERASE_LINE: &str = "\r\x1b[K";

static DONE: AtomicUsize = AtomicUsize::new(0);
/// 0 while the input is being read.
static TOTAL: AtomicUsize = AtomicUsize::new(0);
static IS_WRITING: AtomicBool = AtomicBool::new(false);
static LINE: Mutex<Line> = Mutex::new(Line { is_wanted: false, is_shown: false });

pub struct Line {
    is_wanted: bool,
    is_shown: bool,
}

/// Shows progress from now until [`stop`], if standard error is a terminal.
pub fn start() {
    if io::stderr().is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb") {
        line().is_wanted = true;
        // The work is worth doing without it.
        let _ = thread::Builder::new().spawn(draw_until_stopped);
    }
}

pub fn stop() {
    hide().is_wanted = false;
}

/// Says that `done` of `total` are done, in any unit.
#[inline]
pub fn set(done: usize, total: usize) {
    DONE.store(done, Relaxed);
    TOTAL.store(total, Relaxed);
}

/// Runs `write`. While it waits for a reader, such as a pager, the terminal is left alone.
pub fn while_writing<T>(write: impl FnOnce() -> T) -> T {
    IS_WRITING.store(true, Relaxed);
    let result = write();
    IS_WRITING.store(false, Relaxed);
    result
}

/// Erases the line, which stays away for as long as the guard lives.
pub fn hide() -> MutexGuard<'static, Line> {
    let mut line = line();
    if std::mem::take(&mut line.is_shown) {
        write(ERASE_LINE);
    }
    line
}

fn line() -> MutexGuard<'static, Line> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn draw_until_stopped() {
    let (start, mut ticks, mut last_done) = (Instant::now(), 0, 0);
    loop {
        thread::sleep(TICK);
        let (done, total) = (DONE.load(Relaxed), TOTAL.load(Relaxed));
        let is_waiting =
            std::mem::replace(&mut last_done, done) == done && IS_WRITING.load(Relaxed);
        ticks += usize::from(!is_waiting);
        let mut line = line();
        if !line.is_wanted {
            return;
        }
        if ticks >= QUIET_TICKS && !is_waiting {
            line.is_shown = true;
            // The cursor goes back, so that whatever else is printed starts at the margin.
            write(&format!("{ERASE_LINE}{}\r", text(done, total, start.elapsed())));
        }
    }
}

fn text(done: usize, total: usize, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs();
    match (100 * done.min(total) as u64).checked_div(total as u64) {
        Some(percent) => format!("gfxlens: {percent}% done, {seconds} s"),
        None => format!("gfxlens: reading the input, {seconds} s"),
    }
}

fn write(text: &str) {
    // There is nowhere to report a failure of standard error.
    let _ = io::stderr().write_all(text.as_bytes());
}
