//! Changes a source by naming its statements, so that a case says only what is different.

use std::ops::Range;

use oneiro::{Bundle, Compiled, Diagnostic, Source, Sources};
use oneiro_syntax::{Statement, parse};

use crate::support::numbered;

pub(crate) struct Draft(pub(crate) String);

/// A statement, and the ids or keywords that lead to it, joined by `/`.
type Located = (String, Statement);

impl Draft {
    /// Makes some edits, joined by ` & `:
    ///
    /// | `+STATEMENTS` | adds to the file; `+3*STATEMENTS` adds copies, with `$` as their numbers |
    /// | `-PATH` | removes a statement |
    /// | `PATH: +STATEMENTS` | adds to its block |
    /// | `PATH: -FIELD` | removes a field |
    /// | `PATH: FIELD=VALUE, …` | sets fields |
    pub(crate) fn edited(mut self, edits: &str) -> Self {
        for edit in edits.split(" & ") {
            if let Some(statements) = edit.strip_prefix('+') {
                self.0 += &copies(statements);
            } else if let Some(path) = edit.strip_prefix('-') {
                self.0.replace_range(self.extent(&self.find(path)), "");
            } else {
                let (path, change) = edit.split_once(": ").unwrap_or_else(|| panic!("`{edit}`?"));
                self.change(&self.find(path), change);
            }
        }
        self
    }

    pub(crate) fn compile(&self) -> Compiled {
        Bundle::of(Source::new("main.dream", &self.0)).compile()
    }

    /// Follows an error's advice, if that spells out what to write.
    pub(crate) fn advised(mut self, error: &Diagnostic) -> Option<Self> {
        let (help, (_, statement)) = (error.help.as_deref()?, self.blamed(error));
        let text = help.split('`').nth(1)?;
        if help.contains("` would ") && text.contains('=') {
            self.change(&statement, text);
        } else if help.ends_with("` would do") {
            self.0.replace_range(error.span.bytes(), text);
        } else if !help.starts_with("add `") || !text.ends_with(';') || text.contains('…') {
            return None;
        } else if help.ends_with("beside `world`") {
            self.0 += text;
        } else {
            self.0.insert_str(statement.head().bytes().start, text);
        }
        Some(self)
    }

    /// The statement that a diagnostic is on.
    pub(crate) fn blamed(&self, diagnostic: &Diagnostic) -> Located {
        let start = diagnostic.span.bytes().start;
        self.statements().into_iter().rfind(|(_, it)| it.head().bytes().start <= start).unwrap()
    }

    fn change(&mut self, statement: &Statement, change: &str) {
        if let Some(statements) = change.strip_prefix('+') {
            return self.0.insert_str(self.extent(statement).end - 1, &copies(statements));
        }
        let mut fields = fields_of(&self.0, statement);
        if let Some(name) = change.strip_prefix('-') {
            fields.remove(fields.iter().position(|it| it.0 == name).expect("a written field"));
        } else {
            let given = Self(format!("dream 2; given({change});"));
            let given = fields_of(&given.0, &given.find("given"));
            fields.retain(|(name, _)| given.iter().all(|(other, _)| other != name));
            fields.extend(given);
        }
        let fields: Vec<_> = fields.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let open = statement.head().bytes().end;
        self.0.replace_range(open + 1..self.closing(open), &fields.join(", "));
    }

    /// The one statement whose path ends so, or else the one at the top of the file.
    fn find(&self, path: &str) -> Statement {
        let mut found = self.statements();
        found.retain(|(full, _)| format!("/{full}").ends_with(&format!("/{path}")));
        if found.len() > 1 {
            found.retain(|(full, _)| full == path);
        }
        found.pop().unwrap_or_else(|| panic!("`{path}` names no one statement")).1
    }

    fn statements(&self) -> Vec<Located> {
        fn flatten(prefix: &str, statements: &[Statement], all: &mut Vec<Located>) {
            for it in statements {
                let path = format!("{prefix}{}", it.id.as_ref().unwrap_or(&it.keyword).text);
                all.push((path.clone(), it.clone()));
                flatten(&(path + "/"), it.block.as_deref().unwrap_or_default(), all);
            }
        }
        let (mut sources, mut all) = (Sources::default(), Vec::new());
        let file = sources.add(Source::new("", &self.0));
        flatten("", &parse(file, &sources[file]).0, &mut all);
        all
    }

    fn extent(&self, statement: &Statement) -> Range<usize> {
        let head = statement.head().bytes();
        let after_fields = self.closing(head.end) + 1;
        head.start..1 + if statement.block.is_some() {
            self.closing(after_fields)
        } else {
            after_fields
        }
    }

    /// Where the next bracket to open is closed.
    fn closing(&self, from: usize) -> usize {
        let mut depth = 0;
        let closes = |character: char| {
            depth += i32::from("({".contains(character)) - i32::from(")}".contains(character));
            depth == 0 && ")}".contains(character)
        };
        from + self.0[from..].find(closes).unwrap()
    }
}

fn fields_of(text: &str, statement: &Statement) -> Vec<(String, String)> {
    let fields = statement.fields.iter().flatten();
    fields.map(|it| (it.name.text.to_string(), text[it.value.span.bytes()].to_owned())).collect()
}

fn copies(text: &str) -> String {
    let counted = text.split_once('*').and_then(|(count, rest)| Some((count.parse().ok()?, rest)));
    counted.map_or(text.to_owned(), |(count, text)| numbered(count, text)) + "\n"
}
