use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use oneiro_compiler::{Compiled, Modules, Source, compile};
use oneiro_syntax::closest;
use oneiro_syntax::limits::BYTES_WORTH_READING;

use crate::{about, library};

pub(crate) const EXTENSION: &str = "dream";

/// An entry file, and the folders that its modules are in. One that is in none of them comes from the
/// library.
#[derive(Clone, Debug)]
pub struct Project {
    pub(crate) entry: PathBuf,
    /// The entry's own folder first.
    pub(crate) folders: Vec<PathBuf>,
}

impl Project {
    pub fn new(
        entry: impl Into<PathBuf>,
        module_folders: impl IntoIterator<Item = PathBuf>,
    ) -> io::Result<Self> {
        let entry = entry.into();
        let mut folders = vec![entry.parent().unwrap_or(Path::new("")).to_owned()];
        for folder in module_folders {
            folder
                .read_dir()
                .map_err(about(format!("cannot open the module folder {}", folder.display())))?;
            folders.push(folder);
        }
        Ok(Self { entry, folders })
    }

    /// Fails only if the entry file cannot be read. A missing module is a diagnostic.
    pub fn compile(&self) -> io::Result<Compiled> {
        Ok(compile(read(&self.entry)?, &mut &*self))
    }

    /// The entry file's name or, if that is `main`, its folder's.
    pub fn title(&self) -> String {
        let entry = self.real_entry();
        let folder = entry
            .parent()
            .and_then(Path::file_name)
            .filter(|_| entry.file_stem().is_some_and(|stem| stem == "main"));
        folder.or(entry.file_stem()).unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The entry file, with every link resolved.
    pub fn real_entry(&self) -> PathBuf {
        self.entry.canonicalize().unwrap_or_else(|_| self.entry.clone())
    }

    /// The folders with every link resolved.
    pub(crate) fn real_folders(&self) -> impl Iterator<Item = PathBuf> {
        self.folders.iter().filter_map(|folder| folder.join(".").canonicalize().ok())
    }

    fn missing(&self, id: &str) -> String {
        let files =
            self.real_folders().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
        let paths = files
            .map(|file| file.path())
            .filter(|path| path.extension().is_some_and(|it| it == EXTENSION));
        let local = paths.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        let ids: Vec<_> = local.chain(library::ids()).collect();
        let hint = closest(id, ids.iter().map(String::as_str))
            .map(|meant| format!("; did you mean `{meant}`?"));
        format!(
            "there is no `{id}.{EXTENSION}` beside the entry file, in a module folder or in the library{}",
            hint.unwrap_or_default()
        )
    }
}

impl Modules for &Project {
    fn load(&mut self, id: &str) -> Result<Source, String> {
        let mut paths = self.folders.iter().map(|folder| folder.join(id).with_extension(EXTENSION));
        let Some(path) = paths.find(|path| path.is_file()) else {
            return library::module(id).ok_or_else(|| self.missing(id));
        };
        let stays_inside = || {
            path.canonicalize()
                .is_ok_and(|real| self.real_folders().any(|folder| real.starts_with(folder)))
        };
        if path.is_symlink() && !stays_inside() {
            return Err(format!("{} links to a file outside the module folders", path.display()));
        }
        read(&path).map_err(|error| error.to_string())
    }
}

fn read(path: &Path) -> io::Result<Source> {
    let mut bytes = Vec::with_capacity(16 << 10);
    let file =
        File::open(path).and_then(|file| file.take(BYTES_WORTH_READING).read_to_end(&mut bytes));
    file.map_err(about(format!("cannot read {}", path.display())))?;
    Ok(Source::decode(path.to_string_lossy(), &bytes))
}
