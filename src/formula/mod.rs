//! A small language of arithmetic, conditions and dice. `docs/formulas.md` is the manual.
//!
//! It knows no names of its own: whoever parses a formula says what each name means.

mod evaluate;
mod parse;
mod template;
mod tokens;
mod value;

use std::ops::Range;

pub(crate) use evaluate::{Evaluated, Scope, finite, parse_dice, plus};
pub(crate) use parse::{Meaning, parse};
pub(crate) use template::Template;
pub use value::Value;

use crate::limits::{DICE, DIE_SIDES};

/// A formula whose names have been resolved to `N`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Formula<N> {
    term: Term<N>,
    /// Where it stands in the text.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
enum Term<N> {
    Constant(Value),
    Dice(Roll),
    Name(N),
    Call(N, Box<Formula<N>>),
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
    Dice,
    Between,
    Roll,
    Highest,
    Bonus,
    Plus,
    Part,
}

/// Dice to be added up, as in `5d4`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Roll {
    count: u32,
    sides: u32,
}

impl Roll {
    fn new(count: f64, sides: f64) -> Result<Self, String> {
        if !(1.0..=DICE.into()).contains(&count) || !(1.0..=DIE_SIDES.into()).contains(&sides) {
            return Err(format!(
                "{count}d{sides} cannot be thrown: the limits are 1 to {DICE} dice of 1 to {DIE_SIDES} sides"
            ));
        }
        Ok(Self { count: count as u32, sides: sides as u32 })
    }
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

    /// Itself and all that it is made of, in breadth-first order.
    fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            match &part.term {
                Term::Call(_, argument) => parts.push(argument),
                Term::Apply(_, operands) => parts.extend(operands),
                Term::Constant(_) | Term::Dice(_) | Term::Name(_) => {}
            }
            next += 1;
        }
        parts
    }

    /// Every name that it uses.
    pub fn names(&self) -> Vec<&N> {
        let mut names = Vec::new();
        for part in self.parts() {
            if let Term::Name(name) | Term::Call(name, _) = &part.term {
                names.push(name);
            }
        }
        names
    }

    /// Refuses dice and text, for a formula that must be a plain function of its names.
    pub fn require_plain(self) -> Result<Self, Flaw> {
        if let Some(part) = self.parts().into_iter().find(|part| part.is_dice_or_text()) {
            return Err(Flaw::new("dice and text have no meaning here", part.span.clone()));
        }
        Ok(self)
    }

    fn is_dice_or_text(&self) -> bool {
        matches!(
            self.term,
            Term::Dice(_)
                | Term::Constant(Value::Text(_))
                | Term::Apply(Operation::Dice | Operation::Between | Operation::Roll | Operation::Part, _)
        )
    }

    /// The least and the most that it can come to, if it only adds and subtracts dice and numbers.
    pub fn bounds(&self) -> Option<(f64, f64)> {
        match &self.term {
            Term::Constant(value) => value.as_number().map(|number| (number, number)),
            Term::Dice(roll) => Some((roll.count.into(), f64::from(roll.count) * f64::from(roll.sides))),
            Term::Apply(Operation::Add, parts) => {
                let (least, most) = parts[0].bounds()?;
                let (least_added, most_added) = parts[1].bounds()?;
                Some((least + least_added, most + most_added))
            }
            Term::Apply(Operation::Subtract, parts) => {
                let (least, most) = parts[0].bounds()?;
                let (least_taken, most_taken) = parts[1].bounds()?;
                Some((least - most_taken, most - least_taken))
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Every name is 7, and every die falls on 1.
    struct Sevens;

    impl Scope<()> for Sevens {
        fn value(&mut self, (): &(), _: Option<Value>) -> Evaluated {
            Ok(7.0.into())
        }

        fn die(&mut self, _: u32) -> Evaluated<u32> {
            Ok(1)
        }
    }

    fn value(text: &str) -> Result<f64, String> {
        let meaning =
            |name: &str, _| if name == "a.b c" || name == "лес" { Ok(()) } else { Err(format!("unknown `{name}`")) };
        let formula = parse(text, &meaning).map_err(|flaw| flaw.shown_in(text))?;
        formula.number(&mut Sevens).map_err(|why| why + "^")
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
            ("5d4+20 + d6 + 2D% + dice(лес, 2) + between(3, 9)", 38.0),
            ("roll('5d8+19') + highest('5d8+19') + bonus(\"5d8+19\")", 102.0),
            ("plus('2d5 + 3', 3) == '2d5+6' and plus('d4+1', -1) == '1d4' and plus(2, 3) == 5", 1.0),
            ("highest('2d6-1d4') + bonus('between(1, 6)')", 11.0),
            ("part('a | b c | 2d6', 2) == 'b c' and not part('a | b', 3) and not part('a', 0)", 1.0),
            ("('Dark Wood' == 'dark-wood') + ('1' == 1) + not ''", 2.0),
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
            ("0d6", "1 to 1000 dice"),
            ("1d0", "cannot be thrown"),
            ("99999999999d6", "cannot be thrown"),
            ("1.5d6", "whole"),
            ("'a' + 1", "is text"),
            ("between(2, 1)", "must hold"),
            ("plus('dice(2, 6)', 1)", "not of the form"),
            ("'open", "quote"),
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
