//! Fields, their values, and arithmetic.

use oneiro_kernel::Color;

use super::{Parsed, Parser, STRAIGHT_QUOTES};
use crate::lexer::Token;
use crate::{Code, Diagnostic, Expr, ExprKind, Field, Function, Operator, limits};

/// An arithmetic expression and the height of its tree.
type Term = (Expr, u32);

impl Parser<'_> {
    /// What follows a `(`, up to and including the `)`.
    pub(super) fn fields(&mut self, level: u32) -> Parsed<Vec<Field>> {
        self.separated(Token::CloseParen, "`,` or `)`", |parser| {
            let name = parser.word("a field name")?;
            parser.expect(Token::Equals, "`=`")?;
            Ok(Field { name, value: parser.value(level)? })
        })
    }

    fn value(&mut self, level: u32) -> Parsed<Expr> {
        self.check_nesting(level)?;
        let start = self.span();
        let kind = match self.peek() {
            Token::OpenBracket => self.list(level + 1)?,
            Token::Word if self.at_constructor() => {
                let name = self.word("a constructor")?;
                self.bump();
                ExprKind::Call(name.into(), self.fields(level + 1)?)
            }
            Token::Color => self.color()?,
            Token::Text => self.text()?,
            truth @ (Token::True | Token::False) => {
                self.bump();
                ExprKind::Bool(truth == Token::True)
            }
            _ => return Ok(self.arithmetic(0, 0)?.0),
        };
        Ok(Expr { kind, span: start.to(self.last_span()) })
    }

    fn at_constructor(&self) -> bool {
        self.ahead(1) == Token::OpenParen
            && (self.ahead(2) == Token::CloseParen || self.ahead(3) == Token::Equals)
    }

    fn list(&mut self, level: u32) -> Parsed<ExprKind> {
        self.bump();
        let items =
            self.separated(Token::CloseBracket, "`,` or `]`", |parser| parser.value(level))?;
        if let Some(excess) = items.get(limits::LIST_ITEMS) {
            let message =
                format!("this list has {} items; the limit is {}", items.len(), limits::LIST_ITEMS);
            return Err(self.fail(Diagnostic::error(Code::Limit, excess.span, message)));
        }
        Ok(ExprKind::List(items))
    }

    fn color(&mut self) -> Parsed<ExprKind> {
        let digits = &self.slice()[1..];
        let span = self.bump();
        match u32::from_str_radix(digits, 16) {
            Ok(rgb) if digits.len() == 6 => Ok(ExprKind::Color(Color::hex(rgb))),
            _ => {
                let error = Diagnostic::error(
                    Code::Syntax,
                    span,
                    "a colour has exactly six hexadecimal digits",
                );
                Err(self.fail(error.label("expected `#rrggbb`")))
            }
        }
    }

    fn text(&mut self) -> Parsed<ExprKind> {
        let quoted = self.slice();
        let span = self.bump();
        serde_json::from_str(quoted).map(ExprKind::Text).map_err(|error| {
            self.fail(if error.is_eof() {
                let help = if quoted.contains(['“', '”']) {
                    STRAIGHT_QUOTES
                } else {
                    "text stays on one line; write a line break as `\\n`"
                };
                Diagnostic::error(Code::Syntax, span, "this text has no closing quote").help(help)
            } else {
                Diagnostic::error(
                    Code::Syntax,
                    span,
                    "this text has a bad escape or a control character",
                )
                .help("escapes are JSON's: `\\\"`, `\\\\`, `\\n`, `\\t`, `\\u00e9`")
            })
        })
    }

    /// Operands joined by operators that bind more tightly than `weakest`.
    fn arithmetic(&mut self, weakest: u8, depth: u32) -> Parsed<Term> {
        if depth > limits::EXPRESSION_NESTING {
            return Err(self.too_deep(format!(
                "an expression nests at most {} deep",
                limits::EXPRESSION_NESTING
            )));
        }
        let (mut left, mut height) = self.operand(depth)?;
        loop {
            if height > limits::EXPRESSION_HEIGHT {
                let limit = limits::EXPRESSION_HEIGHT;
                return Err(
                    self.too_deep(format!("an expression chains at most {limit} operations"))
                );
            }
            let operator = binary_operator(self.peek()).filter(|&(_, strength)| strength > weakest);
            let Some((operator, strength)) = operator else { return Ok((left, height)) };
            self.bump();
            let (right, right_height) = self.arithmetic(strength, depth + 1)?;
            let span = left.span.to(right.span);
            left = Expr { kind: ExprKind::Binary(operator, Box::new([left, right])), span };
            height = height.max(right_height) + 1;
        }
    }

    fn operand(&mut self, depth: u32) -> Parsed<Term> {
        let start = self.span();
        let (kind, height) = match self.peek() {
            Token::Number => {
                let number = self.slice().parse().map_err(|_| self.unexpected("a number"))?;
                self.bump();
                (ExprKind::Number(number), 0)
            }
            Token::Word if self.ahead(1) == Token::OpenParen => {
                let message = format!("there is no function `{}`", self.slice());
                let error = Diagnostic::error(Code::UnknownFunction, start, message);
                let help = "the functions are `sin` and `cos`; \
                     a constructor's fields are written `name=value`";
                return Err(self.fail(error.help(help)));
            }
            Token::Word => (ExprKind::Word(self.word("a name")?.text), 0),
            Token::OpenParen => {
                self.parenthesised(depth).map(|(inner, height)| (inner.kind, height))?
            }
            token => {
                let function = function(token).ok_or_else(|| self.unexpected("a value"))?;
                self.bump();
                let (argument, height) = match function {
                    Function::Plus | Function::Minus => self.arithmetic(u8::MAX, depth + 1)?,
                    Function::Sin | Function::Cos => self.parenthesised(depth)?,
                };
                (ExprKind::Apply(function, argument.into()), height + 1)
            }
        };
        Ok((Expr { kind, span: start.to(self.last_span()) }, height))
    }

    fn parenthesised(&mut self, depth: u32) -> Parsed<Term> {
        self.expect(Token::OpenParen, "`(`")?;
        let inner = self.arithmetic(0, depth + 1)?;
        self.expect(Token::CloseParen, "`)`")?;
        Ok(inner)
    }
}

fn binary_operator(token: Token) -> Option<(Operator, u8)> {
    Some(match token {
        Token::Plus => (Operator::Add, 1),
        Token::Minus => (Operator::Subtract, 1),
        Token::Star => (Operator::Multiply, 2),
        Token::Slash => (Operator::Divide, 2),
        _ => return None,
    })
}

fn function(token: Token) -> Option<Function> {
    Some(match token {
        Token::Plus => Function::Plus,
        Token::Minus => Function::Minus,
        Token::Sin => Function::Sin,
        Token::Cos => Function::Cos,
        _ => return None,
    })
}
