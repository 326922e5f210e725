//! Cuts a formula into numbers, names and signs.

use std::ops::Range;

use super::Flaw;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Number(f64),
    Name(String),
    Sign(&'static str),
    End,
}

/// Each spelling of a sign, the longer ones first, and the sign that it stands for.
const SIGNS: [(&str, &str); 22] = [
    ("&&", "and"),
    ("||", "or"),
    ("==", "=="),
    ("!=", "!="),
    ("<>", "!="),
    ("<=", "<="),
    (">=", ">="),
    ("≤", "<="),
    ("≥", ">="),
    ("=", "=="),
    ("!", "not"),
    ("<", "<"),
    (">", ">"),
    ("+", "+"),
    ("-", "-"),
    ("−", "-"),
    ("*", "*"),
    ("×", "*"),
    ("/", "/"),
    ("(", "("),
    (")", ")"),
    (",", ","),
];

pub(super) fn tokens(text: &str) -> Result<Vec<(Token, Range<usize>)>, Flaw> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let (token, length) = match SIGNS.iter().find(|(spelling, _)| rest.starts_with(spelling)) {
            Some((spelling, sign)) => Ok((Token::Sign(sign), spelling.len())),
            None if first.is_ascii_digit() || first == '.' => number(rest),
            None if first.is_alphabetic() || matches!(first, '_' | '`') => name(rest),
            None => Err(format!("`{}` has no meaning in a formula", first.escape_debug())),
        }
        .map_err(|message| Flaw::new(message, start..start + first.len_utf8()))?;
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

fn number(text: &str) -> Result<(Token, usize), String> {
    let length = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let number: f64 = text[..length].parse().map_err(|_| format!("`{}` is not a number", &text[..length]))?;
    Ok(if text[length..].starts_with('%') {
        (Token::Number(number / 100.0), length + 1)
    } else {
        (Token::Number(number), length)
    })
}

/// Letters, digits, `_` and `.`; and anything at all between backticks.
fn name(text: &str) -> Result<(Token, usize), String> {
    let mut quoted = false;
    let ends_name = |c: char| {
        quoted ^= c == '`';
        !(quoted || c.is_alphanumeric() || matches!(c, '_' | '.' | '`'))
    };
    let word = &text[..text.find(ends_name).unwrap_or(text.len())];
    if quoted {
        return Err("a backtick in this name has no partner".into());
    }
    let token = match word.to_ascii_lowercase().as_str() {
        "and" => Token::Sign("and"),
        "or" => Token::Sign("or"),
        "not" => Token::Sign("not"),
        "true" => Token::Number(1.0),
        "false" => Token::Number(0.0),
        _ => Token::Name(word.replace('`', "")),
    };
    Ok((token, word.len()))
}
