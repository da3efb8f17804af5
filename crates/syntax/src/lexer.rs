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
    /// A run of characters that belong to no token. Text in curly quotes is taken whole, so that
    /// what it says is not read as statements.
    #[regex(r#"[“„][^“”"\r\n]*[“”"]"#)]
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
            // Text with no closing quote runs to the end of its line, where a block may open.
            _ if token == Token::Text
                && let Some(quoted) = text[span.bytes()].trim_end().strip_suffix('{') =>
            {
                let (start, brace) = (span.bytes().start, span.bytes().start + quoted.len());
                tokens.push((token, Span::new(file, start..brace)));
                tokens.push((Token::OpenBrace, Span::new(file, brace..brace + 1)));
            }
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
