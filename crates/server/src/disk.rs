//! What all writing and reading of files shares.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// Says what an error of the system was about, which it never does itself.
pub fn about(what: impl Display) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{what}: {error}"))
}

/// Replaces a file whole, or leaves it as it was.
pub fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    // A device or pipe cannot be replaced, and a link must lead to the new contents.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if target.exists() && !target.is_file() {
        return std::fs::write(&target, contents);
    }
    let mut file = AtomicWriteFile::open(&target)?;
    file.write_all(contents)?;
    file.commit()
}
