//! An output folder that others use too. Under the names that recurve chooses there, it replaces
//! only files that it wrote itself and that nobody has edited since.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::file::{is_input, remove_leftovers, temporary, write_whole};
use super::written::Written;
use crate::error::Error;

/// The folder within for results that were replaced.
const HISTORY: &str = "history";

/// A folder, locked against other runs for as long as this value lives.
pub(crate) struct Folder {
    path: PathBuf,
    /// The list of the files that recurve wrote. It is saved when it is dropped, which must happen
    /// before the lock is released, so this field comes first.
    written: Written,
    _lock: Option<File>,
    /// The files that the command has read. None of them is replaced or removed.
    pub(crate) inputs: Vec<PathBuf>,
    /// What the user should know about files that were in the way.
    pub(crate) warnings: Vec<String>,
}

impl Folder {
    /// Creates the folder if need be, and makes sure that it can be written.
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(|error| Error::file(path, error))?;
        // Where folders cannot be locked, renames still keep each file whole.
        let lock = File::open(path).ok().filter(|folder| folder.lock().is_ok());
        if lock.is_some() {
            remove_leftovers(path);
            remove_leftovers(&path.join(HISTORY));
        }
        temporary(path).map_err(|error| Error::file(path, error))?;
        let (written, inputs, warnings) = (Written::read(path), Vec::new(), Vec::new());
        Ok(Self { path: path.to_owned(), written, _lock: lock, inputs, warnings })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Writes a file that can be made again, such as a plot, and gives its path. If the user has a
    /// file of that name, or has edited ours, the new one is written beside it with a warning.
    pub(crate) fn write(
        &mut self,
        stem: &str,
        extension: &str,
        content: &[u8],
    ) -> Result<PathBuf, Error> {
        let name = self.claim(stem, extension, &|folder, name| {
            folder.written.is_unedited(name)
                || fs::read(folder.path.join(name)).is_ok_and(|there| there == content)
        });
        self.replace(&name, content)
    }

    /// The same for a file that holds a measurement. The file that it replaces goes to `history/`.
    pub(crate) fn write_with_history(
        &mut self,
        stem: &str,
        extension: &str,
        content: &[u8],
    ) -> Result<PathBuf, Error> {
        let name = self.claim(stem, extension, &|folder, name| folder.written.is_unedited(name));
        if self.path.join(&name).exists() {
            self.archive(&name)?;
        }
        self.replace(&name, content)
    }

    fn replace(&mut self, name: &str, content: &[u8]) -> Result<PathBuf, Error> {
        let path = self.path.join(name);
        self.written.add(name, content).map_err(|error| Error::file(&path, error))?;
        write_whole(&path, content)?;
        self.written.forget_earlier(name, content);
        Ok(path)
    }

    /// Takes over a file that has `mark` near its start, but is not on the folder's list: it may
    /// have been copied here. Whether it was edited is not known, so `history/` gets a copy.
    pub(crate) fn adopt(&mut self, name: &str, mark: &str) -> Result<(), Error> {
        let path = self.path.join(name);
        let is_marked = |start: Vec<u8>| memchr::memmem::find(&start, mark.as_bytes()).is_some();
        if self.written.names().all(|listed| listed != name)
            && path.symlink_metadata().is_ok_and(|entry| entry.is_file())
            && read_start(&path, 512).is_ok_and(is_marked)
        {
            self.archive(name)?;
            let listed = fs::read(&path).and_then(|content| self.written.add(name, &content));
            listed.map_err(|error| Error::file(&path, error))?;
        }
        Ok(())
    }

    /// The names that start with `prefix`, of the files that recurve may replace or remove.
    pub(crate) fn own_files(&self, prefix: &str) -> Vec<String> {
        let is_own = |name: &&str| {
            name.starts_with(prefix) && self.written.is_unedited(name) && !self.is_input(name)
        };
        let mut names: Vec<String> = self.written.names().filter(is_own).map(Into::into).collect();
        names.dedup();
        names
    }

    fn is_input(&self, name: &str) -> bool {
        is_input(&self.path.join(name), &Vec::from_iter(self.inputs.iter().map(PathBuf::as_path)))
    }

    /// The first of the names `stem.extension`, `stem-2.extension`… that is free or `replaceable`.
    pub(super) fn claim(
        &mut self,
        stem: &str,
        extension: &str,
        replaceable: &dyn Fn(&Self, &str) -> bool,
    ) -> String {
        let available = |name: &str| match self.path.join(name).symlink_metadata() {
            Ok(entry) => entry.is_file() && !self.is_input(name) && replaceable(self, name),
            Err(_) => true,
        };
        let wanted = format!("{stem}.{extension}");
        let mut name = wanted.clone();
        for copy in 2.. {
            if available(&name) {
                break;
            }
            name = format!("{stem}-{copy}.{extension}");
        }
        if name != wanted {
            let why = if self.is_input(&wanted) {
                "is an input of this command"
            } else if self.written.names().any(|listed| listed == wanted) {
                "has been edited"
            } else {
                "is not a file that this recurve can replace"
            };
            let [wanted, name] = [&wanted, &name].map(|name| self.path.join(name));
            self.warnings.push(format!(
                "{} {why}, so it is left alone, and {} is written instead",
                wanted.display(),
                name.display()
            ));
        }
        name
    }

    /// Copies a file into `history/`, with the next free number before its extension.
    pub(super) fn archive(&self, name: &str) -> Result<PathBuf, Error> {
        let (file, history) = (self.path.join(name), self.path.join(HISTORY));
        let content = fs::read(&file).map_err(|error| Error::file(&file, error))?;
        if !history.is_dir() {
            fs::create_dir(&history).map_err(|error| Error::file(&history, error))?;
            write_whole(&history.join(".gitignore"), b"*\n")?;
        }
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let entries = fs::read_dir(&history).map_err(|error| Error::file(&history, error))?;
        let number = |entry: fs::DirEntry| -> Option<u32> {
            let name = entry.file_name();
            let middle = name.to_str()?.strip_prefix(stem)?.strip_suffix(extension)?;
            middle.strip_prefix('.')?.strip_suffix('.')?.parse().ok()
        };
        let next = entries.flatten().filter_map(number).max().map_or(1, |last| u64::from(last) + 1);
        let path = history.join(format!("{stem}.{next:04}.{extension}"));
        write_whole(&path, &content).map(|()| path)
    }
}

/// The file that [`Folder::write`] last wrote for this stem and extension, under whichever name.
#[cfg(feature = "cli")]
pub(crate) fn find(folder: &Path, stem: &str, extension: &str) -> Option<PathBuf> {
    let written = Written::read(folder);
    let copies = (2..).map(|copy| format!("{stem}-{copy}.{extension}"));
    let names = [format!("{stem}.{extension}")].into_iter().chain(copies);
    let mut present = names.take_while(|name| folder.join(name).exists());
    present.find(|name| written.is_unedited(name)).map(|name| folder.join(name))
}

pub(super) fn read_start(path: &Path, bytes: u64) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(bytes).read_to_end(&mut start)?;
    Ok(start)
}

/// `name` as part of a file name on any system. Different names stay different: one that had to be
/// changed gets a hash of the original.
pub(crate) fn slug(name: &str) -> String {
    const LONGEST: usize = 48;
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let words = name.split(|c: char| !c.is_ascii_alphanumeric());
    let mut slug = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    slug.make_ascii_lowercase();
    slug.truncate(LONGEST);
    let device = slug.len() <= 4 && DEVICES.contains(&slug.trim_end_matches(char::is_numeric));
    if slug == name && !slug.is_empty() && !device {
        return slug;
    }
    let fnv = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = name.bytes().fold(0x811c_9dc5, fnv);
    format!("{}-{hash:08x}", if slug.is_empty() { "results" } else { &slug })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slugs_are_safe_and_distinct() {
        let long = "é".repeat(400) + &"x".repeat(400);
        let names = ["../x", "x", "X", "a&b", "a b", "a-b", "</script>", "=1+1", "", "nul", &long];
        let slugs = names.map(slug);
        for (i, slug) in slugs.iter().enumerate() {
            assert!(slug.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-'), "{slug}");
            assert!(slug.len() < 64 && !slug.starts_with('-') && !slugs[..i].contains(slug));
        }
        assert_eq!(slug("max-subarray"), "max-subarray");
        assert_ne!(slug("nul"), "nul");
    }

    #[test]
    fn a_foreign_file_is_stepped_around_and_leftovers_go() {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("index.html"), "mine").unwrap();
        fs::write(dir.path().join(".recurve-a1b2c3.tmp"), "half").unwrap();
        let mut folder = Folder::open(dir.path()).unwrap();
        folder.write("index", "html", b"ours").unwrap();
        assert_eq!(fs::read_to_string(dir.path().join("index.html")).unwrap(), "mine");
        assert_eq!(fs::read_to_string(dir.path().join("index-2.html")).unwrap(), "ours");
        assert!(!dir.path().join(".recurve-a1b2c3.tmp").exists());
        assert!(folder.warnings[0].contains("index.html"));
    }
}
