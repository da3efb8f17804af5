//! Recursive descent over the tokens. This file is the cursor; the grammar is in the two beside it.

mod statements;
mod values;

use crate::lexer::{Token, tokenize};
use crate::{Code, Diagnostic, FileId, Source, Span, Statement, Word};

/// Reads a whole file. Where it is past a limit or is not Dream 2 at all, there are no statements.
pub fn parse(file: FileId, source: &Source) -> (Vec<Statement>, Vec<Diagnostic>) {
    let tokens = match tokenize(file, source) {
        Ok(tokens) => tokens,
        Err(error) => return (Vec::new(), vec![*error]),
    };
    let mut parser = Parser { text: &source.text, tokens, next: 0, errors: Vec::new() };
    let statements = parser.file().unwrap_or_default();
    (statements, parser.errors)
}

const STRAIGHT_QUOTES: &str = "replace curly quotes with straight ones: `\"`";

/// A reported error, and how much it spoils.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spoiled {
    Statement,
    File,
}

type Parsed<T> = Result<T, Spoiled>;

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token, Span)>,
    next: usize,
    errors: Vec<Diagnostic>,
}

impl<'a> Parser<'a> {
    fn ahead(&self, count: usize) -> Token {
        self.tokens.get(self.next + count).map_or(Token::End, |&(token, _)| token)
    }

    fn peek(&self) -> Token {
        self.ahead(0)
    }

    fn span(&self) -> Span {
        self.tokens[self.next].1
    }

    fn last_span(&self) -> Span {
        self.tokens[self.next.saturating_sub(1)].1
    }

    fn slice(&self) -> &'a str {
        &self.text[self.span().bytes()]
    }

    fn bump(&mut self) -> Span {
        let span = self.span();
        self.next += usize::from(self.peek() != Token::End);
        span
    }

    fn eat(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        if found {
            self.bump();
        }
        found
    }

    fn expect(&mut self, token: Token, expected: &str) -> Parsed<Span> {
        if self.peek() == token { Ok(self.bump()) } else { Err(self.unexpected(expected)) }
    }

    fn word(&mut self, expected: &str) -> Parsed<Word> {
        let text = self.slice().into();
        Ok(Word { text, span: self.expect(Token::Word, expected)? })
    }

    /// Items separated by commas, up to and including the closing token.
    fn separated<T>(
        &mut self,
        close: Token,
        expected: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if self.peek() != close {
                self.expect(Token::Comma, expected)?;
            }
        }
        Ok(items)
    }

    fn fail(&mut self, error: Diagnostic) -> Spoiled {
        self.errors.push(error);
        Spoiled::Statement
    }

    fn too_deep(&mut self, message: String) -> Spoiled {
        self.errors.push(Diagnostic::error(Code::Limit, self.span(), message));
        Spoiled::File
    }

    fn unexpected(&mut self, expected: &str) -> Spoiled {
        const LONGEST_QUOTE: usize = 24;
        let found = match self.peek() {
            Token::End => "the end of the file".to_owned(),
            _ => {
                let printable =
                    |character: char| if character.is_control() { '�' } else { character };
                format!(
                    "`{}`",
                    self.slice().chars().take(LONGEST_QUOTE).map(printable).collect::<String>()
                )
            }
        };
        let mut error = Diagnostic::error(
            Code::Syntax,
            self.span(),
            format!("expected {expected}, found {found}"),
        );
        error.label = Some(format!("expected {expected}"));
        error.help = self.likely_cause().map(str::to_owned);
        self.fail(error)
    }

    /// Habits from other languages and from word processors.
    fn likely_cause(&self) -> Option<&'static str> {
        Some(match (self.peek(), self.slice().chars().next()?) {
            (Token::BlockComment, _) => {
                "a comment starts with `//` and runs to the end of the line"
            }
            (Token::True | Token::False | Token::Sin | Token::Cos, _) => {
                "`true`, `false`, `sin` and `cos` are reserved words"
            }
            (Token::Stray, '“' | '”' | '„' | '‘' | '’') => STRAIGHT_QUOTES,
            (Token::Stray, '\'') => "text goes between double quotes",
            (Token::Stray, ':') => "a field is written `name=value`",
            (Token::Stray, '`') => "remove the Markdown fence from around the source",
            (Token::Stray, '−' | '–') => "write a minus sign as `-`",
            (Token::Stray, letter) if letter.is_alphabetic() => {
                "ids use `a` to `z`, digits and `_`; a label may hold any text"
            }
            _ => return None,
        })
    }
}
