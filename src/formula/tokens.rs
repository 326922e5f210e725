//! Cuts a formula into numbers, dice, text, names and signs.

use std::ops::Range;

use super::{Flaw, Roll, Value};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Constant(Value),
    Dice(Roll),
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

const QUOTES: [char; 2] = ['\'', '"'];

pub(super) fn tokens(text: &str) -> Result<Vec<(Token, Range<usize>)>, Flaw> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let (token, length) =
            token(rest, first).map_err(|message| Flaw::new(message, start..start + first.len_utf8()))?;
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

/// The token that starts `text`, whose first character is `first`, and its length in bytes.
fn token(text: &str, first: char) -> Result<(Token, usize), String> {
    if let Some((spelling, sign)) = SIGNS.iter().find(|(spelling, _)| text.starts_with(spelling)) {
        Ok((Token::Sign(sign), spelling.len()))
    } else if is_die(text) {
        dice(1.0, 0, text)
    } else if QUOTES.contains(&first) {
        quoted(text, first)
    } else if first.is_ascii_digit() || first == '.' {
        number(text)
    } else if first.is_alphabetic() || matches!(first, '_' | '`') {
        name(text)
    } else {
        Err(format!("`{}` has no meaning in a formula", first.escape_debug()))
    }
}

fn number(text: &str) -> Result<(Token, usize), String> {
    let length = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let number: f64 = text[..length].parse().map_err(|_| format!("`{}` is not a number", &text[..length]))?;
    match &text[length..] {
        rest if is_die(rest) && number.fract() == 0.0 => dice(number, length, rest),
        rest if is_die(rest) => Err("the number of dice must be whole".into()),
        rest if rest.starts_with('%') => Ok((Token::Constant((number / 100.0).into()), length + 1)),
        _ => Ok((Token::Constant(number.into()), length)),
    }
}

/// What follows the `d` that `text` starts with, up to the next sign or space.
fn sides(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(['d', 'D'])?;
    let end = rest.find(|c: char| !c.is_alphanumeric() && !"_.%".contains(c)).unwrap_or(rest.len());
    Some(&rest[..end])
}

fn is_die(text: &str) -> bool {
    let Some(sides) = sides(text) else { return false };
    sides == "%" || (!sides.is_empty() && sides.bytes().all(|byte| byte.is_ascii_digit()))
}

/// `die` starts at the `d`, after a count that took `length` bytes. `d%` is `d100`.
fn dice(count: f64, length: usize, die: &str) -> Result<(Token, usize), String> {
    let sides = sides(die).unwrap_or_default();
    let roll = Roll::new(count, sides.parse().unwrap_or(100.0))?;
    Ok((Token::Dice(roll), length + "d".len() + sides.len()))
}

fn quoted(text: &str, quote: char) -> Result<(Token, usize), String> {
    let (inside, _) = text[1..].split_once(quote).ok_or("this quote has no partner")?;
    Ok((Token::Constant(inside.into()), inside.len() + 2))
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
        "true" => Token::Constant(1.0.into()),
        "false" => Token::Constant(0.0.into()),
        _ => Token::Name(word.replace('`', "")),
    };
    Ok((token, word.len()))
}
