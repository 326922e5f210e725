//! Cuts GDL text into forms.

use super::value::too_deep;
use super::{Reading, Value};
use crate::limits::GDL_DEPTH;

/// Each form of `text` with the line that it starts on; or the line and the cause of the first mistake.
pub(super) fn forms(text: &str) -> Result<Vec<(usize, Value)>, (usize, String)> {
    let mut reader = Reader { rest: text, line: 1 };
    let mut forms = Vec::new();
    loop {
        reader.skip_space().map_err(|why| (reader.line, why))?;
        let line = reader.line;
        match reader.rest.chars().next() {
            None => return Ok(forms),
            Some(')') => return Err((line, "this `)` closes nothing".into())),
            Some(_) => forms.push((line, reader.value(0).map_err(|why| (reader.line, why))?)),
        }
    }
}

struct Reader<'t> {
    rest: &'t str,
    /// After a mistake, where the thing that is wrong began.
    line: usize,
}

impl<'t> Reader<'t> {
    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line += taken.matches('\n').count();
        taken
    }

    fn skip_space(&mut self) -> Reading<()> {
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            if self.rest.starts_with(';') {
                self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
            } else if self.rest.starts_with("#|") {
                self.take(block_comment(self.rest.as_bytes()).ok_or("this `#|` comment is never closed")?);
            } else {
                return Ok(());
            }
        }
    }

    fn value(&mut self, depth: usize) -> Reading<Value> {
        if depth >= GDL_DEPTH {
            return Err(too_deep());
        }
        match self.rest.chars().next() {
            None | Some(')') => Err("a quote has nothing after it".into()),
            Some('(') => self.list(depth),
            Some('"') => self.text(),
            Some('\'' | '`') => {
                self.take(1);
                self.skip_space()?;
                Value::list(vec![Value::Symbol("quote".into()), self.value(depth + 1)?])
            }
            Some('|') => {
                let length = self.rest[1..].find('|').ok_or("this `|` is never closed")?;
                Ok(Value::Symbol(self.take(length + 2)[1..=length].into()))
            }
            Some(_) => {
                let is_end = |(at, c): &(usize, char)| {
                    c.is_whitespace() || "()\";".contains(*c) || self.rest[*at..].starts_with("#|")
                };
                let word = self.take(self.rest.char_indices().find(is_end).map_or(self.rest.len(), |(at, _)| at));
                Ok(number(word).map_or_else(|| Value::Symbol(word.into()), Value::Number))
            }
        }
    }

    fn list(&mut self, depth: usize) -> Reading<Value> {
        let opened = self.line;
        let mut items = Vec::new();
        self.take(1);
        loop {
            self.skip_space()?;
            match self.rest.chars().next() {
                None => {
                    self.line = opened;
                    return Err("this `(` is never closed".into());
                }
                Some(')') => {
                    self.take(1);
                    return Value::list(items);
                }
                Some(_) => items.push(self.value(depth + 1)?),
            }
        }
    }

    fn text(&mut self) -> Reading<Value> {
        let source = self.rest.as_bytes();
        let mut bytes = Vec::new();
        let mut at = 1;
        loop {
            let (byte, length) = match source[at..] {
                [] => return Err("this string is never closed".into()),
                [b'"', ..] => break,
                // A byte as three octal digits.
                [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                    ((a - b'0') << 6 | (b - b'0') << 3 | (c - b'0'), 4)
                }
                [b'\\', escaped, ..] => (escaped, 2),
                [byte, ..] => (byte, 1),
            };
            bytes.push(byte);
            at += length;
        }
        self.take(at + 1);
        Ok(Value::Text(decode(&bytes).into()))
    }
}

/// Older games are in Latin-1.
pub(super) fn decode(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => encoding_rs::mem::decode_latin1(bytes).into_owned(),
    }
}

/// The length of the comment that `text` starts with. These comments nest.
fn block_comment(text: &[u8]) -> Option<usize> {
    let mut depth = 0;
    let mut at = 0;
    while at == 0 || depth > 0 {
        match text.get(at..at + 2)? {
            b"#|" => {
                depth += 1;
                at += 2;
            }
            b"|#" => {
                depth -= 1;
                at += 2;
            }
            _ => at += 1,
        }
    }
    Some(at)
}

/// A decimal counts in hundredths. Dice stand for their mean, since no setup rolls them.
fn number(word: &str) -> Option<i32> {
    let digits = word.strip_suffix('%').unwrap_or(word);
    if !digits.bytes().all(|byte| byte.is_ascii_digit() || b"+-.d".contains(&byte)) {
        return None;
    }
    let value = match digits.split_once('d') {
        Some((count, rest)) => {
            let (sides, offset) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
            let count: f64 = count.parse().ok()?;
            let sides: f64 = sides.parse().ok()?;
            count * (sides + 1.0) / 2.0 + offset.parse().unwrap_or(0.0)
        }
        None if digits.contains('.') => digits.parse::<f64>().ok()? * 100.0,
        None => digits.parse::<f64>().ok()?,
    };
    Some(value.round() as i32)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn atoms_are_read_as_the_manual_says() {
        let read = forms("10% 0.10 65.2% -1 3d6+1 a#|x #|y|# |#|b c| ; no\n\"q\\\"\\351\" 1st").unwrap();
        let shown: Vec<_> = read.iter().map(|(line, value)| format!("{line}:{value}")).collect();
        assert_eq!(shown.join(" "), "1:10 1:10 1:6520 1:-1 1:12 1:`a` 1:`b c` 2:\"q\\\"é\" 2:`1st`");
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_gives_forms_or_a_line(text in "[()\"'|#;\\\\ \n03.%dé-]{0,24}") {
            prop_assert!(forms(&text).err().is_none_or(|(line, _)| line <= 1 + text.matches('\n').count()));
        }
    }
}
