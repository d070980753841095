//! The sections in which a host's executable, library or object carries GPU code.

use super::bundle::{Found, MAX_ID_BYTES, cut_off};
use super::part;
use crate::Error;
use crate::file_type::kind::{BUNDLE_MAGIC, Container};
use bytes::Bytes;

/// The sections that hold bundles. Linking for Windows cuts a name to eight bytes.
const NAMES: [&[u8]; 4] = [b".hip_fatbin", b".llvm.offloading", b".hip_fat", b".llvm.of"];

pub(super) struct HostFile<'a> {
    file: &'a Bytes,
    container: Container,
    found: &'a mut Found,
    /// How many bytes further sections may have. If they overlapped, the same bytes would be
    /// searched again and again.
    room: usize,
}

impl<'a> HostFile<'a> {
    pub fn new(file: &'a Bytes, container: Container, found: &'a mut Found) -> HostFile<'a> {
        HostFile { file, container, found, room: file.len() }
    }

    /// Takes the section's code objects, if its name says that it has any.
    ///
    /// `name` may run on past its NUL. `range` is an offset and a size, if the file has the contents.
    pub fn add_section(&mut self, name: &[u8], range: Option<(u64, u64)>) -> Result<(), Error> {
        let start = name.iter().take(BUNDLE_MAGIC.len() + MAX_ID_BYTES);
        let name = &name[..start.take_while(|&&byte| byte != 0).count()];
        let entry_id = name.strip_prefix(BUNDLE_MAGIC);
        if entry_id.is_none() && !NAMES.contains(&name) {
            return Ok(());
        }
        let what = self.container.name();
        let (offset, size) = range.ok_or_else(|| {
            Error::NoMachineCode(format!("this is {what} whose GPU code has been stripped out"))
        })?;
        let bytes = part(self.file, offset, size).filter(|bytes| bytes.len() <= self.room);
        let bytes = bytes.ok_or_else(|| cut_off(what, self.file, "its GPU code"))?;
        self.room -= bytes.len();
        match entry_id {
            Some(id) => self.found.add_entry(id, bytes),
            None => self.found.add_bundles(&bytes),
        }
    }
}
