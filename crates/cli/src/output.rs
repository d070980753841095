//! Standard output, through one reused buffer.

use crate::progress;
use crate::terminal::is_acted_on;
use std::io::{self, IsTerminal, StdoutLock, Write};

const FLUSH_AT_BYTES: usize = 64 << 10;

pub struct Output {
    /// Append text here, and call [`drain`](Self::drain) after each line or record.
    pub buffer: Vec<u8>,
    /// How many bytes of code have been listed, and how many there are, or 0 if others report progress.
    pub code_done: usize,
    pub code_total: usize,
    stdout: StdoutLock<'static>,
    is_terminal: bool,
}

impl Output {
    pub fn new() -> Output {
        Output {
            buffer: Vec::with_capacity(2 * FLUSH_AT_BYTES),
            code_done: 0,
            code_total: 0,
            stdout: io::stdout().lock(),
            is_terminal: io::stdout().is_terminal(),
        }
    }

    /// Writes the buffer out if it is full.
    #[inline]
    pub fn drain(&mut self) -> io::Result<()> {
        if self.buffer.len() >= FLUSH_AT_BYTES { self.flush() } else { Ok(()) }
    }

    /// Appends one line of JSON.
    #[inline]
    pub fn json(&mut self, record: &impl serde::Serialize) -> io::Result<()> {
        self.json_value(record)?;
        self.buffer.push(b'\n');
        self.drain()
    }

    /// Appends JSON that is only part of a line.
    #[inline]
    pub fn json_value(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        let start = self.buffer.len();
        serde_json::to_writer(&mut self.buffer, value)?;
        // JSON need only escape what is below the space, but it goes to terminals too.
        if self.buffer[start..].iter().fold(0, |most, &byte| byte.max(most)) > b'~' {
            self.escape_json_from(start)?;
        }
        Ok(())
    }

    #[cold]
    fn escape_json_from(&mut self, start: usize) -> io::Result<()> {
        let json = self.buffer.split_off(start);
        String::from_utf8_lossy(&json).chars().try_for_each(|c| match is_acted_on(c) {
            true => write!(self.buffer, "\\u{:04x}", u32::from(c)),
            false => write!(self.buffer, "{c}"),
        })
    }

    /// Writes the buffer out. Call it before a message, so that a terminal shows both in order.
    pub fn flush(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() {
            return Ok(());
        }
        if self.is_terminal {
            // From here on the output shows its own progress.
            progress::stop();
        } else if self.code_total > 0 {
            progress::set(self.code_done, self.code_total);
        }
        progress::while_writing(|| {
            self.stdout.write_all(&self.buffer)?;
            self.buffer.clear();
            self.stdout.flush()
        })
    }
}
