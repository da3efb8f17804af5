use std::io::{self, BufWriter, Write};

use serde::Serialize;

/// Writes JSON Lines. Nothing more is written after an error, so the file stays valid up to there.
pub(crate) struct Lines {
    sink: BufWriter<Box<dyn Write + Send>>,
    status: io::Result<()>,
}

impl Lines {
    pub(crate) fn new(sink: impl Write + Send + 'static) -> Self {
        Self { sink: BufWriter::new(Box::new(sink)), status: Ok(()) }
    }

    pub(crate) fn write(&mut self, line: &impl Serialize) {
        if self.status.is_ok() {
            self.status = serde_json::to_writer(&mut self.sink, line)
                .map_err(io::Error::from)
                .and_then(|()| writeln!(self.sink));
        }
    }

    pub(crate) fn flush(&mut self) {
        if self.status.is_ok() {
            self.status = self.sink.flush();
        }
    }

    /// Gives the first error in writing.
    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.flush();
        self.status
    }
}
