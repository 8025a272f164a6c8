//! The list of the files that recurve wrote into a folder, each with a checksum. A file that no
//! longer matches its checksum has been edited, and belongs to the user.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::file::write_whole;

const LIST: &str = ".recurve-files";

pub(super) struct Written {
    folder: PathBuf,
    /// Each file's name and checksum.
    entries: BTreeSet<(String, String)>,
    changed: bool,
}

impl Written {
    pub(super) fn read(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join(LIST)).unwrap_or_default();
        let lines = text.lines().filter_map(|line| line.split_once(' '));
        let plain = lines.filter(|(_, name)| !name.contains(['/', '\\']));
        let entries = plain.map(|(sum, name)| (name.into(), sum.into())).collect();
        Self { folder: folder.to_owned(), entries, changed: false }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| name.as_str())
    }

    /// Whether the file is there, just as recurve wrote it.
    pub(super) fn is_unedited(&self, name: &str) -> bool {
        let is_listed =
            |content: Vec<u8>| self.entries.contains(&(name.into(), checksum(&content)));
        self.names().any(|listed| listed == name)
            && fs::read(self.folder.join(name)).is_ok_and(is_listed)
    }

    /// Lists a file that is about to be written. The line is added at once, beside the old one, so
    /// that the file is recognised even if the run is killed.
    pub(super) fn add(&mut self, name: &str, content: &[u8]) -> io::Result<()> {
        let sum = checksum(content);
        let mut list = File::options().create(true).append(true).open(self.folder.join(LIST))?;
        list.write_all(format!("{sum} {name}\n").as_bytes())?;
        self.changed = true;
        self.entries.insert((name.into(), sum));
        Ok(())
    }

    /// Forgets whatever the file held before `content`.
    pub(super) fn forget_earlier(&mut self, name: &str, content: &[u8]) {
        let now = checksum(content);
        self.entries.retain(|(listed, sum)| listed != name || *sum == now);
    }
}

/// Takes the outdated lines out of the list. They do no harm if that fails.
impl Drop for Written {
    fn drop(&mut self) {
        if self.changed {
            let present = self.entries.iter().filter(|(name, _)| self.folder.join(name).exists());
            let lines: String = present.map(|(name, sum)| format!("{sum} {name}\n")).collect();
            let _ = write_whole(&self.folder.join(LIST), lines.as_bytes());
        }
    }
}

/// FNV-1a. Carriage returns are left out, because git on Windows adds them unasked.
fn checksum(content: &[u8]) -> String {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let bytes = content.iter().filter(|&&byte| byte != b'\r');
    format!("{:016x}", bytes.fold(0xcbf2_9ce4_8422_2325, step))
}
