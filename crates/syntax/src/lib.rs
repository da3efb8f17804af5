//! Dream text to a tree with spans, and the diagnostics that point into it. It knows no command.
//!
//! A parse always gives a tree, however broken the text, along with every error found.
//!
//! ```
//! use oneiro_syntax::{Source, Sources, parse};
//!
//! let mut sources = Sources::default();
//! let file = sources.add(Source::new("hill.dream", "dream 2; hill a(height=) ; hill b();"));
//! let (statements, errors) = parse(file, &sources[file]);
//! assert_eq!(statements.len(), 2);
//! assert_eq!(errors[0].message, "expected a value, found `)`");
//! ```

mod code;
mod diagnostic;
mod lexer;
pub mod limits;
mod parser;
mod report;
mod source;
mod suggest;
mod tree;

pub use code::Code;
pub use diagnostic::{Diagnostic, Severity};
pub use parser::parse;
pub use report::Report;
pub use source::{FileId, Source, Sources, Span};
pub use suggest::{closest, one_of};
pub use tree::{Expr, ExprKind, Field, Function, Operator, Statement, Word};
