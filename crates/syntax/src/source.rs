use std::ops::{Index, Range};

use serde::{Deserialize, Serialize};

/// One file's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// What diagnostics call the file.
    pub name: String,
    pub text: String,
    /// Some of its bytes were not text, and stand as U+FFFD.
    #[serde(skip)]
    pub(crate) malformed: bool,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), malformed: false }
    }

    /// Reads UTF-8, or the UTF-16 that a byte-order mark announces.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Self {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        Self { malformed, ..Self::new(name, text) }
    }

    /// Its length as the limits count it, in UTF-16 units.
    pub fn characters(&self) -> usize {
        if self.text.is_ascii() { self.text.len() } else { self.text.encode_utf16().count() }
    }

    /// The line and column of a byte, from 1. Columns count characters.
    pub fn locate(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..offset];
        let column = before.chars().rev().take_while(|&character| character != '\n').count();
        (before.bytes().filter(|&byte| byte == b'\n').count() + 1, column + 1)
    }
}

/// Which of the [`Sources`] a span is in. The entry file is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileId(u32);

/// The files that diagnostics point into.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<Source>);

impl Sources {
    pub fn add(&mut self, source: Source) -> FileId {
        self.0.push(source);
        FileId(self.0.len() as u32 - 1)
    }
}

impl Index<FileId> for Sources {
    type Output = Source;

    fn index(&self, file: FileId) -> &Source {
        &self.0[file.0 as usize]
    }
}

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(file: FileId, bytes: Range<usize>) -> Self {
        Self { file, start: bytes.start as u32, end: bytes.end as u32 }
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    /// The empty span just past this one.
    pub fn after(self) -> Self {
        Self { start: self.end, ..self }
    }
}
