//! Reading and writing the files that users name.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use oneiro::{Compiled, Project, console};
use oneiro_server::{about, replace_file};

/// Far more than the largest project and its state take.
const LARGEST_SAVE: u64 = 64 << 20;

/// Bytes as UTF-8, whatever byte-order mark they begin with.
pub(crate) fn text(bytes: impl Read) -> impl BufRead {
    BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes))
}

pub(crate) fn open(path: &Path) -> io::Result<impl BufRead> {
    File::open(path).map(text).map_err(about(format!("cannot read {}", path.display())))
}

/// Refuses to write over a source, which a slip of the shell's completion would otherwise destroy.
pub(crate) fn check_not_source(path: &Path) -> io::Result<()> {
    if path.extension().is_some_and(|extension| extension == "dream") {
        return Err(io::Error::other(format!(
            "{} is named like a source file; choose another name",
            path.display()
        )));
    }
    Ok(())
}

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    check_not_source(path)?;
    replace_file(path, contents.as_ref()).map_err(about(format!("cannot write {}", path.display())))
}

/// The console's files are the real ones.
pub(crate) struct Disk {
    pub(crate) project: Project,
    /// The files that this run is still writing, by their canonical paths.
    pub(crate) streams: Vec<PathBuf>,
}

impl Disk {
    /// Begins a file that nothing else in this run may then write over.
    pub(crate) fn stream(&mut self, path: &Path) -> io::Result<File> {
        check_not_source(path).and_then(|()| self.check_not_stream(path))?;
        let file = File::create(path).map_err(about(format!("cannot write {}", path.display())))?;
        self.streams.extend(path.canonicalize());
        Ok(file)
    }

    fn check_not_stream(&self, path: &Path) -> io::Result<()> {
        if path.canonicalize().is_ok_and(|path| self.streams.contains(&path)) {
            let message =
                format!("this run is still writing {}; choose another name", path.display());
            return Err(io::Error::other(message));
        }
        Ok(())
    }
}

impl console::Files for Disk {
    fn read(&mut self, path: &str) -> io::Result<String> {
        let mut text = String::new();
        let length = open(path.as_ref())?.take(LARGEST_SAVE).read_to_string(&mut text);
        if length.map_err(about(format!("cannot read {path}")))? as u64 == LARGEST_SAVE {
            return Err(io::Error::other(format!(
                "{path} is larger than any save, at over {} MiB",
                LARGEST_SAVE >> 20
            )));
        }
        Ok(text)
    }

    fn write(&mut self, path: &str, text: &str) -> io::Result<()> {
        self.check_not_stream(path.as_ref())?;
        write(path.as_ref(), text)
    }

    fn compile(&mut self) -> io::Result<Compiled> {
        self.project.compile()
    }
}
