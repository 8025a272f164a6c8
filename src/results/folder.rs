//! An output folder that others use too. Files appear whole or not at all, and a file that
//! recurve did not write is never touched.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::error::Error;

/// The folder within for results that were replaced.
pub(super) const HISTORY: &str = "history";
const TEMPORARY: (&str, &str) = (".recurve-", ".tmp");

/// A folder, locked against other runs for as long as this value lives.
pub(crate) struct Folder {
    path: PathBuf,
    _lock: Option<File>,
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
        Ok(Self { path: path.to_owned(), _lock: lock, warnings: Vec::new() })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The path for `stem.extension`. If that is a file that `ours` does not recognise, it is
    /// the first of `stem-2.extension`, `stem-3.extension`… that is free or ours.
    pub(crate) fn claim(
        &mut self,
        stem: &str,
        extension: &str,
        ours: impl Fn(&Path) -> bool,
    ) -> PathBuf {
        let available = |path: &Path| match fs::symlink_metadata(path) {
            Ok(entry) => entry.is_file() && ours(path),
            Err(_) => true,
        };
        let wanted = self.path.join(format!("{stem}.{extension}"));
        let mut path = wanted.clone();
        for copy in 2.. {
            if available(&path) {
                break;
            }
            path.set_file_name(format!("{stem}-{copy}.{extension}"));
        }
        if path != wanted {
            self.warnings.push(format!(
                "{} is not a file that this recurve can replace: it is left alone, and {} is \
                 written instead",
                wanted.display(),
                path.display()
            ));
        }
        path
    }
}

/// Writes a file under a temporary name, and renames it once it is safely on the disk.
pub(crate) fn write_whole(path: &Path, content: &[u8]) -> Result<(), Error> {
    let write = || {
        let mut file = temporary(path.parent().unwrap_or(Path::new(".")))?;
        file.as_file_mut().write_all(content)?;
        file.as_file().sync_data()?;
        file.persist(path).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|error| Error::file(path, error))
}

/// Whether the start of the file holds `mark`.
pub(crate) fn is_marked(path: &Path, mark: &str) -> bool {
    read_start(path, 512).is_ok_and(|start| memchr::memmem::find(&start, mark.as_bytes()).is_some())
}

pub(super) fn read_start(path: &Path, bytes: u64) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(bytes).read_to_end(&mut start)?;
    Ok(start)
}

fn temporary(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY.0).suffix(TEMPORARY.1);
    // As any new file would have, where a temporary one is private.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    // The error would name the temporary file, which means nothing to the user.
    builder.tempfile_in(folder).map_err(|error| error.kind().into())
}

/// Removes what a killed run left. The lock proves that no live run is writing it.
fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let middle = name.to_str().and_then(|n| n.strip_prefix(TEMPORARY.0));
        if middle.and_then(|n| n.strip_suffix(TEMPORARY.1)).is_some_and(|n| n.len() == 6) {
            let _ = fs::remove_file(entry.path());
        }
    }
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
        let path = folder.claim("index", "html", |_| false);
        write_whole(&path, b"ours").unwrap();
        assert_eq!(fs::read_to_string(dir.path().join("index.html")).unwrap(), "mine");
        assert_eq!(fs::read_to_string(dir.path().join("index-2.html")).unwrap(), "ours");
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 2);
        assert!(folder.warnings[0].contains("index.html"));
    }
}
