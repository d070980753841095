//! Standard output, through one reused buffer.

use std::io::{self, StdoutLock, Write};

const FLUSH_AT_BYTES: usize = 64 << 10;

pub struct Output {
    /// Append whole lines here, and call [`drain`](Self::drain) after each.
    pub buffer: Vec<u8>,
    stdout: StdoutLock<'static>,
}

impl Output {
    pub fn new() -> Output {
        Output { buffer: Vec::with_capacity(2 * FLUSH_AT_BYTES), stdout: io::stdout().lock() }
    }

    /// Writes the buffer out if it is full.
    #[inline]
    pub fn drain(&mut self) -> io::Result<()> {
        if self.buffer.len() >= FLUSH_AT_BYTES { self.flush() } else { Ok(()) }
    }

    /// Appends one line of JSON.
    #[inline]
    pub fn json(&mut self, record: &impl serde::Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.buffer, record)?;
        self.buffer.push(b'\n');
        self.drain()
    }

    /// Writes the buffer out. Call it before a message, so that a terminal shows both in order.
    pub fn flush(&mut self) -> io::Result<()> {
        self.stdout.write_all(&self.buffer)?;
        self.buffer.clear();
        self.stdout.flush()
    }
}
