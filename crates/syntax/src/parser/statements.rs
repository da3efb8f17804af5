//! The header, statements and blocks, and finding the next statement after an error.

use super::{Parsed, Parser, Spoiled};
use crate::lexer::Token;
use crate::{Code, Diagnostic, Span, Statement, Word, limits};

impl Parser<'_> {
    pub(super) fn file(&mut self) -> Parsed<Vec<Statement>> {
        self.header()?;
        let mut statements = self.statements(0)?;
        while self.peek() == Token::CloseBrace {
            let span = self.bump();
            self.fail(Diagnostic::error(Code::Syntax, span, "this `}` closes no block"));
            statements.extend(self.statements(0)?);
        }
        Ok(statements)
    }

    fn header(&mut self) -> Parsed<()> {
        if let Some(fence) = self.fence() {
            let error = Diagnostic::error(
                Code::Syntax,
                fence,
                "this source is wrapped in a Markdown fence",
            );
            self.fail(error.help("keep only what is between the fences, from `dream 2;` on"));
            return Err(Spoiled::File);
        }
        if self.slice() != "dream" {
            self.unexpected("the header `dream 2;`");
            // What begins like Dream is still worth reading.
            return if self.at_statement() { Ok(()) } else { Err(Spoiled::File) };
        }
        self.bump();
        let version = self.slice();
        let span = self.expect(Token::Number, "the version, `2`")?;
        if version != "2" {
            let error =
                Diagnostic::error(Code::Version, span, "this version of Dream is not known");
            return Err(self.fail(error.label("expected `2`")));
        }
        self.semicolon();
        Ok(())
    }

    /// A fence before the header, perhaps after some prose.
    fn fence(&self) -> Option<Span> {
        let text = |span: Span| &self.text[span.bytes()];
        let is_header = |it: &[(Token, Span)]| text(it[0].1) == "dream" && it[1].0 == Token::Number;
        let before_header = self.tokens.windows(2).take_while(|pair| !is_header(pair));
        let mut strays = before_header.filter(|pair| pair[0].0 == Token::Stray).map(|it| it[0].1);
        strays.find(|&span| ["```", "~~~"].iter().any(|fence| text(span).contains(fence)))
    }

    fn statements(&mut self, level: u32) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        while !matches!(self.peek(), Token::CloseBrace | Token::End) {
            if self.peek() == Token::Semicolon {
                let span = self.bump();
                let error = Diagnostic::error(Code::Syntax, span, "this `;` ends no statement");
                self.fail(error.help("remove it: a `}` needs none"));
            } else if let Ok(keyword) = self.word("a statement") {
                statements.push(self.statement(keyword, level)?);
            } else {
                self.skip_junk(level)?;
            }
        }
        Ok(statements)
    }

    /// A statement with a syntax error keeps its keyword, id and block, so that what refers to it
    /// and what is inside it can still be checked.
    fn statement(&mut self, keyword: Word, level: u32) -> Parsed<Statement> {
        let id = if self.peek() == Token::Word { Some(self.word("an id")?) } else { None };
        let expected = if id.is_some() { "`(`" } else { "an id or `(`" };
        let fields = match self.expect(Token::OpenParen, expected).and_then(|_| self.fields(level))
        {
            Ok(fields) => Some(fields),
            Err(Spoiled::Statement) => None,
            Err(Spoiled::File) => return Err(Spoiled::File),
        };
        if fields.is_none() {
            self.skip_to_statement_end();
        }
        let block = self.block(level + 1)?;
        match (&block, &fields) {
            (Some(_), _) => {}
            (None, Some(_)) => self.semicolon(),
            (None, None) => _ = self.eat(Token::Semicolon),
        }
        Ok(Statement { keyword, id, fields, block })
    }

    fn block(&mut self, level: u32) -> Parsed<Option<Vec<Statement>>> {
        if self.peek() != Token::OpenBrace {
            return Ok(None);
        }
        self.check_nesting(level)?;
        let open = self.bump();
        let statements = self.statements(level)?;
        if !self.eat(Token::CloseBrace) {
            let error = Diagnostic::error(Code::Syntax, open, "this block is never closed");
            self.fail(error.label("expected a `}` to match"));
            // Everything after the missing brace is in the wrong block.
            return Err(Spoiled::File);
        }
        Ok(Some(statements))
    }

    pub(super) fn check_nesting(&mut self, level: u32) -> Parsed<()> {
        if level < limits::NESTING {
            return Ok(());
        }
        let deepest = limits::NESTING - 1;
        Err(self.too_deep(format!("blocks, lists and constructors nest at most {deepest} deep")))
    }

    fn semicolon(&mut self) {
        if self.eat(Token::Semicolon) {
            return;
        }
        if self.at_statement() || matches!(self.peek(), Token::CloseBrace | Token::End) {
            let error = Diagnostic::error(
                Code::Syntax,
                self.last_span().after(),
                "this statement has no `;`",
            );
            self.fail(error.label("expected `;`"));
        } else {
            self.unexpected("`;`");
            self.skip_to_statement_end();
            self.eat(Token::Semicolon);
        }
    }

    /// Two words and a `(` occur nowhere but at the start of a statement. One word and a `(` may be
    /// a constructor, but then it follows `=`.
    fn at_statement(&self) -> bool {
        let after_equals = self.next > 0 && self.tokens[self.next - 1].0 == Token::Equals;
        let starts_line = || {
            let indent = self.text[..self.span().bytes().start].trim_end_matches([' ', '\t']);
            indent.is_empty() || indent.ends_with(['\n', '\r'])
        };
        match [0, 1, 2].map(|count| self.ahead(count)) {
            [Token::Word, Token::Word, Token::OpenParen] => true,
            [Token::Word, Token::OpenParen, _] => !after_equals && starts_line(),
            _ => false,
        }
    }

    fn skip_to_statement_end(&mut self) {
        use Token::{CloseBrace, End, OpenBrace, Semicolon};
        while !matches!(self.peek(), Semicolon | OpenBrace | CloseBrace | End)
            && !self.at_statement()
        {
            self.bump();
        }
    }

    /// Passes over something that does not even start like a statement.
    fn skip_junk(&mut self, level: u32) -> Parsed<()> {
        self.skip_to_statement_end();
        if self.block(level + 1)?.is_none() {
            self.eat(Token::Semicolon);
        }
        Ok(())
    }
}
