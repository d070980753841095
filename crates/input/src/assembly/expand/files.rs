//! The files that `.include` names. Each is read once, so that all passes see the same.

use crate::model::notice::Quoted;
use crate::{MAX_TEXT_BYTES, text_of};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(super) struct File {
    /// As the directive has it.
    pub name: String,
    pub text: String,
    path: PathBuf,
}

pub(super) struct Files<'a> {
    folders: &'a [PathBuf],
    read: RefCell<BTreeMap<PathBuf, Rc<File>>>,
}

impl<'a> Files<'a> {
    pub fn new(folders: &'a [PathBuf]) -> Files<'a> {
        Files { folders, read: RefCell::default() }
    }

    /// Looks in each folder, and last beside the file that the directive is `within`.
    pub fn open(&self, name: &str, within: Option<&File>) -> Result<Rc<File>, String> {
        let quoted = Quoted(name);
        if self.folders.is_empty() || cfg!(target_family = "wasm") {
            let advice = "paste its text in place of this line, or use the gfxlens command";
            return Err(format!(
                "there are no files here, so {quoted} cannot be included; {advice}"
            ));
        }
        let beside = within.and_then(|file| file.path.parent());
        for folder in self.folders.iter().map(PathBuf::as_path).chain(beside) {
            let path = folder.join(name);
            if let Some(file) = self.read.borrow().get(&path) {
                return Ok(file.clone());
            }
            // A device or a pipe might never end.
            if path.is_file() {
                let text =
                    text_at(&path).map_err(|why| format!("{quoted} cannot be read: {why}"))?;
                let file = Rc::new(File { name: name.into(), text, path: path.clone() });
                self.read.borrow_mut().insert(path, file.clone());
                return Ok(file);
            }
        }
        Err(format!("there is no file {quoted}; name the folder that has it with -I"))
    }
}

fn text_at(path: &Path) -> Result<String, Box<dyn std::error::Error>> {
    if path.metadata()?.len() > MAX_TEXT_BYTES as u64 {
        return Err(crate::Error::TextTooLong.into());
    }
    Ok(text_of(&std::fs::read(path)?)?.ok_or("it is not text")?.into())
}
