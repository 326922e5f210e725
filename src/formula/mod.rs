//! A small language of arithmetic and conditions. `docs/formulas.md` is the manual.
//!
//! It knows no names of its own: whoever parses a formula says what each name means.

mod evaluate;
mod parse;
mod tokens;

use std::ops::Range;

pub(crate) use parse::parse;

/// A formula whose names have been resolved to `N`.
#[derive(Clone, Debug)]
pub(crate) struct Formula<N> {
    term: Term<N>,
    /// Where it stands in the text.
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
enum Term<N> {
    Number(f64),
    Name(N),
    Apply(Operation, Vec<Formula<N>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operation {
    Or,
    And,
    Not,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Min,
    Max,
    Clamp,
    Abs,
    Floor,
    Ceil,
    Round,
    Sqrt,
    Mod,
    If,
}

/// What is wrong with a formula, and where.
#[derive(Debug)]
pub(crate) struct Flaw {
    pub message: String,
    pub span: Range<usize>,
}

impl Flaw {
    fn new(message: impl Into<String>, span: Range<usize>) -> Self {
        Self { message: message.into(), span }
    }

    /// The message, with the formula under it and the place marked.
    pub fn shown_in(&self, text: &str) -> String {
        let (headline, help) = self.message.split_once('\n').unwrap_or((&self.message, ""));
        let indent = " ".repeat(text[..self.span.start].chars().count());
        let marker = "^".repeat(text[self.span.clone()].chars().count().max(1));
        format!("{headline}\n  {}\n  {indent}{marker}\n{help}", text.replace(char::is_control, " "))
            .trim_end()
            .to_owned()
    }
}

impl<N> Formula<N> {
    /// The conditions that `and` joins at the top, or else the formula itself.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match &self.term {
            Term::Apply(Operation::And, parts) => parts.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn value(text: &str) -> Result<f64, String> {
        let meaning =
            |name: &str| if name == "a.b c" || name == "лес" { Ok(7.0) } else { Err(format!("unknown `{name}`")) };
        parse(text, &meaning).map(|formula| formula.evaluate(&|&number| number)).map_err(|flaw| flaw.shown_in(text))
    }

    #[test]
    fn formulas_mean_what_they_do_on_paper() {
        for (text, expected) in [
            ("1 + 2 * 3 - 4 / 8", 6.5),
            ("10 - 3 - -2", 9.0),
            ("(1 + 2) * 50%", 1.5),
            ("max(1, лес, 3) + a.`b c`", 14.0),
            ("1 < 2 < 3 AND not 3 < 2 < 5", 1.0),
            ("1 = 2 or 2 != 3 && true", 1.0),
            ("if(0, 1, clamp(9, 0, 5)) + mod(-1, 3) + round(.5)", 8.0),
        ] {
            assert_eq!(value(text), Ok(expected), "{text}");
        }
    }

    #[test]
    fn a_flaw_is_shown_where_it_is() {
        assert_eq!(value("лес > oak").unwrap_err(), "unknown `oak`\n  лес > oak\n        ^^^");
        for (text, cause) in [
            ("1 +", "ends too soon"),
            ("(1", "`)`"),
            ("1 2", "operator"),
            ("mx(1)", "`max`"),
            ("abs(1, 2)", "takes 1"),
            ("0,9", "decimal"),
        ] {
            assert!(value(text).unwrap_err().contains(cause), "{text}");
        }
        assert!(value(&"(".repeat(500)).unwrap_err().contains("levels deep"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_gives_a_value_or_a_marked_flaw(text in "([-+*/()<>=!,.%`'\" 019d]|and |not |if\\(|clamp\\(|лес){0,12}") {
            prop_assert!(value(&text).err().is_none_or(|message| message.contains('^')));
        }
    }
}
