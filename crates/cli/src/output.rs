//! Standard output or the file of `-o`, through one reused buffer.

use crate::llvm_mc::LlvmMcOptions;
use crate::progress;
use crate::terminal::{escaped, is_acted_on};
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

const FLUSH_AT_BYTES: usize = 64 << 10;

pub struct Output {
    /// Append text here, and call [`drain`](Self::drain) after each line or record.
    pub buffer: Vec<u8>,
    /// How many bytes of code have been listed, and how many there are, or 0 if others report progress.
    pub code_done: usize,
    pub code_total: usize,
    /// Where there are several inputs, the name of the present one, which each record then has.
    file: Option<String>,
    writer: Box<dyn Write>,
    /// The file that is to take the writer's place. It is made late, as it may be the input too.
    unopened: Option<PathBuf>,
    is_discarded: bool,
    is_terminal: bool,
    /// If it is a [part](Self::part), how long its buffer may get.
    room: Option<usize>,
}

impl Output {
    pub fn new(options: &LlvmMcOptions) -> Output {
        let unopened = options.output_file().map(PathBuf::from);
        Output {
            buffer: Vec::with_capacity(2 * FLUSH_AT_BYTES),
            code_done: 0,
            code_total: 0,
            file: None,
            writer: Box::new(io::stdout().lock()),
            is_discarded: options.discards_output(),
            is_terminal: unopened.is_none() && io::stdout().is_terminal(),
            unopened,
            room: None,
        }
    }

    /// One that only fills a buffer, for another to [append](Self::append). Past `room`, it fails.
    pub fn part(buffer: Vec<u8>, file: Option<String>, room: usize) -> Output {
        Output {
            buffer,
            code_done: 0,
            code_total: 0,
            file,
            writer: Box::new(io::sink()),
            unopened: None,
            is_discarded: false,
            is_terminal: false,
            room: Some(room),
        }
    }

    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// Writes a part's buffer without copying it, and empties that.
    pub fn append(&mut self, buffer: &mut Vec<u8>) -> io::Result<()> {
        self.flush()?;
        std::mem::swap(&mut self.buffer, buffer);
        self.flush()?;
        std::mem::swap(&mut self.buffer, buffer);
        Ok(())
    }

    /// Writes the buffer out if it is full.
    #[inline]
    pub fn drain(&mut self) -> io::Result<()> {
        match self.room {
            _ if self.buffer.len() < self.room.unwrap_or(FLUSH_AT_BYTES) => Ok(()),
            Some(_) => Err(io::ErrorKind::StorageFull.into()),
            None => self.flush(),
        }
    }

    /// Appends one line of JSON.
    #[inline]
    pub fn json(&mut self, record: &impl serde::Serialize) -> io::Result<()> {
        self.json_record(record)?;
        self.buffer.push(b'\n');
        self.drain()
    }

    /// Appends a record, without the end of its line.
    #[inline]
    pub fn json_record(&mut self, record: &impl serde::Serialize) -> io::Result<()> {
        self.json_value(record)?;
        if let Some(file) = self.file.clone() {
            let _closing_brace = self.buffer.pop();
            self.buffer.extend_from_slice(br#","file":"#);
            self.json_value(&file)?;
            self.buffer.push(b'}');
        }
        Ok(())
    }

    /// Starts the output for one of several inputs: with a heading, or in JSON with a key in each record.
    pub fn start_file(&mut self, name: &str, is_json: bool) -> io::Result<()> {
        let gap = if self.file.replace(name.into()).is_some() { "\n" } else { "" };
        self.code_done = 0;
        if is_json { Ok(()) } else { writeln!(self.buffer, "{gap}; file {}", escaped(name)) }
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
        if self.is_discarded || self.buffer.is_empty() {
            self.buffer.clear();
            return Ok(());
        }
        self.open()?;
        if self.is_terminal {
            // From here on the output shows its own progress.
            progress::stop();
        } else if self.code_total > 0 {
            progress::set(self.code_done, self.code_total);
        }
        progress::while_writing(|| {
            self.writer.write_all(&self.buffer)?;
            self.buffer.clear();
            self.writer.flush()
        })
    }

    /// Writes the rest out. The file of `-o` is made even if there was nothing to write.
    pub fn finish(mut self) -> io::Result<()> {
        self.open()?;
        self.flush()
    }

    fn open(&mut self) -> io::Result<()> {
        if let Some(path) = self.unopened.take() {
            let named = |error| io::Error::other(format!("{}: {error}", path.display()));
            self.writer = Box::new(File::create(&path).map_err(named)?);
        }
        Ok(())
    }
}
