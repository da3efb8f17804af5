use logos::Logos;

use crate::{Code, Diagnostic, FileId, Source, Span, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(skip r"[\s\u{feff}]+")]
#[logos(skip(r"//[^\r\n]*", allow_greedy = true))]
pub(crate) enum Token {
    #[regex(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")]
    Number,
    /// Any run of word characters after `#`, so that a wrong one is reported whole.
    #[regex(r"#[A-Za-z0-9_]*")]
    Color,
    /// With or without its closing quote, likewise.
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*"?"#)]
    Text,
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*")]
    Word,
    #[token("true")]
    True,
    #[token("false")]
    False,
    #[token("sin")]
    Sin,
    #[token("cos")]
    Cos,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[token("=")]
    Equals,
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("*")]
    Star,
    #[token("/")]
    Slash,
    #[token("/*")]
    BlockComment,
    /// A run of characters that belong to no token.
    Stray,
    End,
}

/// The file's tokens, closed by [`Token::End`], unless it is too long or is not text.
pub(crate) fn tokenize(
    file: FileId,
    source: &Source,
) -> Result<Vec<(Token, Span)>, Box<Diagnostic>> {
    const SPLIT_IT: &str = "move some of it into another module, and `include` that";
    let text = &source.text;
    if source.characters() > limits::CHARACTERS {
        let message = format!("this file is longer than {} characters", limits::CHARACTERS);
        return Err(Diagnostic::error(Code::Limit, Span::new(file, 0..0), message)
            .help(SPLIT_IT)
            .into());
    }
    if let Some(at) = source.malformed.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten() {
        let error = Diagnostic::error(
            Code::Encoding,
            Span::new(file, at..at),
            "this file is not UTF-8 text",
        );
        return Err(error.label("the first byte that is not").help("save it as UTF-8").into());
    }

    let mut tokens: Vec<(Token, Span)> = Vec::with_capacity(text.len() / 3);
    for (token, bytes) in Token::lexer(text).spanned() {
        let (token, span) = (token.unwrap_or(Token::Stray), Span::new(file, bytes));
        match tokens.last_mut() {
            Some((Token::Stray, run)) if token == Token::Stray => *run = run.to(span),
            _ => tokens.push((token, span)),
        }
    }
    if let Some(&(_, excess)) = tokens.get(limits::TOKENS) {
        let message =
            format!("this file has {} tokens; the limit is {}", tokens.len(), limits::TOKENS);
        let error = Diagnostic::error(Code::Limit, excess, message).label("the first one too many");
        return Err(error.help(SPLIT_IT).into());
    }
    let end = tokens.last().map_or(Span::new(file, 0..0), |(_, last)| last.after());
    tokens.push((Token::End, end));
    Ok(tokens)
}
