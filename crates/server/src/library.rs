//! The modules that every project can import, built into the binary from `worlds/library`.

use oneiro_compiler::Source;
use oneiro_kernel::Id;
use rust_embed::Embed;

use crate::project::EXTENSION;

#[derive(Embed)]
#[folder = "../../worlds/library"]
struct Files;

/// Every module of the library, in alphabetical order.
pub fn library() -> impl Iterator<Item = (Id, Source)> {
    ids().filter_map(|id| Some((id.as_str().into(), module(&id)?)))
}

pub(crate) fn ids() -> impl Iterator<Item = String> {
    Files::iter().filter_map(|name| Some(name.strip_suffix(EXTENSION)?.strip_suffix('.')?.into()))
}

/// Its name, in diagnostics, cannot be taken for a path on the disk.
pub(crate) fn module(id: &str) -> Option<Source> {
    let name = format!("{id}.{EXTENSION}");
    Some(Source::decode(format!("<library>/{name}"), &Files::get(&name)?.data))
}
