//! Results go to standard output, and everything else to standard error. Unlike `println!`, none
//! of this panics when the reader has gone.

use std::fmt::Display;
use std::io::{self, Write};

use oneiro::Compiled;

/// Past this many, the first have scrolled away. `check --json` gives them all.
const MOST_DIAGNOSTICS: usize = 100;

pub(crate) fn line(text: impl Display) -> io::Result<()> {
    io::stdout().write_all(format!("{text}\n").as_bytes())
}

pub(crate) fn remark(text: impl Display) {
    _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

pub(crate) fn error(error: impl Display) {
    remark(format_args!("error: {error}"));
}

pub(crate) fn diagnostics(compiled: &Compiled) {
    let Compiled { diagnostics, sources, scene, .. } = compiled;
    for diagnostic in diagnostics.iter().take(MOST_DIAGNOSTICS) {
        remark(format_args!("{}\n", diagnostic.render_styled(sources)));
    }
    if scene.is_none() {
        let shown = if diagnostics.len() > MOST_DIAGNOSTICS {
            format!(", of which {MOST_DIAGNOSTICS} are shown")
        } else {
            String::new()
        };
        remark(format_args!("failed: {}{shown}", count(diagnostics.len(), "error")));
    }
}

pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
