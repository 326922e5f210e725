//! Builds a formula from its tokens, by precedence climbing.

use std::iter::Peekable;
use std::ops::{Range, RangeInclusive};

use super::tokens::{Token, tokens};
use super::{Flaw, Formula, Operation, Term};
use crate::limits::{FORMULA_DEPTH, FORMULA_LENGTH};
use crate::spelling::suggest;

// How tightly operators bind, from the loosest.
const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SUM: u8 = 5;
const PRODUCT: u8 = 6;
const NEGATION: u8 = 7;

fn infix(token: &Token) -> Option<(Operation, u8)> {
    let Token::Sign(sign) = token else { return None };
    Some(match *sign {
        "or" => (Operation::Or, OR),
        "and" => (Operation::And, AND),
        "==" => (Operation::Equal, COMPARISON),
        "!=" => (Operation::Unequal, COMPARISON),
        "<" => (Operation::Less, COMPARISON),
        "<=" => (Operation::AtMost, COMPARISON),
        ">" => (Operation::Greater, COMPARISON),
        ">=" => (Operation::AtLeast, COMPARISON),
        "+" => (Operation::Add, SUM),
        "-" => (Operation::Subtract, SUM),
        "*" => (Operation::Multiply, PRODUCT),
        "/" => (Operation::Divide, PRODUCT),
        _ => return None,
    })
}

/// Each function, and how many arguments it takes.
const FUNCTIONS: [(&str, Operation, RangeInclusive<usize>); 17] = [
    ("min", Operation::Min, 2..=usize::MAX),
    ("max", Operation::Max, 2..=usize::MAX),
    ("clamp", Operation::Clamp, 3..=3),
    ("abs", Operation::Abs, 1..=1),
    ("floor", Operation::Floor, 1..=1),
    ("ceil", Operation::Ceil, 1..=1),
    ("round", Operation::Round, 1..=1),
    ("sqrt", Operation::Sqrt, 1..=1),
    ("mod", Operation::Mod, 2..=2),
    ("if", Operation::If, 3..=3),
    ("dice", Operation::Dice, 2..=2),
    ("between", Operation::Between, 2..=2),
    ("roll", Operation::Roll, 1..=1),
    ("highest", Operation::Highest, 1..=1),
    ("part", Operation::Part, 2..=2),
    ("plus", Operation::Plus, 2..=2),
    ("bonus", Operation::Bonus, 1..=1),
];

/// Resolves a name, or says why it cannot. It is also told whether the name is called, as only a dotted one can be.
pub(crate) type Meaning<'a, N> = &'a dyn Fn(&str, bool) -> Result<N, String>;

pub(crate) fn parse<N: Clone>(text: &str, meaning: Meaning<'_, N>) -> Result<Formula<N>, Flaw> {
    if text.chars().count() > FORMULA_LENGTH {
        return Err(Flaw::new(format!("a formula can be at most {FORMULA_LENGTH} characters long"), 0..0));
    }
    let mut parser = Parser { tokens: tokens(text)?.into_iter().peekable(), meaning, depth: 0, end: 0 };
    let formula = parser.formula(0)?;
    match parser.next() {
        (Token::End, _) => Ok(formula),
        (Token::Sign(","), span) => {
            Err(Flaw::new("a comma is out of place\nwrite a decimal as 0.9, and join conditions with `and`", span))
        }
        (Token::Sign(")"), span) => Err(Flaw::new("this `)` has no `(`", span)),
        (_, span) => Err(Flaw::new("an operator is missing here", span)),
    }
}

struct Parser<'a, N> {
    tokens: Peekable<std::vec::IntoIter<(Token, Range<usize>)>>,
    meaning: Meaning<'a, N>,
    depth: usize,
    /// Of the last token taken.
    end: usize,
}

impl<N: Clone> Parser<'_, N> {
    fn next(&mut self) -> (Token, Range<usize>) {
        let (token, span) = self.tokens.next().unwrap_or((Token::End, self.end..self.end));
        self.end = span.end;
        (token, span)
    }

    /// Takes the next token if it is `sign`, and says whether it was.
    fn take(&mut self, sign: &'static str) -> bool {
        let Some((_, span)) = self.tokens.next_if(|(token, _)| *token == Token::Sign(sign)) else { return false };
        self.end = span.end;
        true
    }

    /// Takes the next token if it is an operator that binds tighter than `looser`.
    fn take_operator(&mut self, looser: u8) -> Option<(Operation, u8)> {
        let (token, _) = self.tokens.peek()?;
        let (operation, binding) = infix(token)?;
        if binding <= looser {
            return None;
        }
        self.next();
        Some((operation, binding))
    }

    /// As much as is joined by operators that bind tighter than `looser`.
    fn formula(&mut self, looser: u8) -> Result<Formula<N>, Flaw> {
        self.depth += 1;
        if self.depth > FORMULA_DEPTH {
            return Err(Flaw::new(format!("a formula can be at most {FORMULA_DEPTH} levels deep"), self.end..self.end));
        }
        let mut left = self.operand()?;
        // The right side of the last comparison, since `a < b < c` means `a < b and b < c`.
        let mut compared: Option<Formula<N>> = None;
        while let Some((operation, binding)) = self.take_operator(looser) {
            let right = self.formula(binding)?;
            let middle = compared.take();
            if binding == COMPARISON {
                compared = Some(right.clone());
            }
            left = match middle {
                Some(middle) if binding == COMPARISON => {
                    if !matches!(middle.term, Term::Name(_) | Term::Constant(_)) {
                        return Err(Flaw::new(
                            "only a name can stand between two comparisons\njoin them with `and`",
                            middle.span,
                        ));
                    }
                    join(Operation::And, left, join(operation, middle, right))
                }
                _ => join(operation, left, right),
            };
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Formula<N>, Flaw> {
        let (token, span) = self.next();
        let term = match token {
            Token::Constant(value) => Term::Constant(value),
            Token::Dice(roll) => Term::Dice(roll),
            Token::Name(name) if name.contains('.') && self.take("(") => {
                let name = self.resolve(&name, true, &span)?;
                let argument = self.formula(0)?;
                self.close()?;
                Term::Call(name, argument.into())
            }
            Token::Name(name) if self.take("(") => self.call(&name, span.clone())?,
            Token::Name(name) => Term::Name(self.resolve(&name, false, &span)?),
            Token::Sign("not") => Term::Apply(Operation::Not, vec![self.formula(NOT)?]),
            Token::Sign("-") => Term::Apply(Operation::Negate, vec![self.formula(NEGATION)?]),
            Token::Sign("+") => self.formula(NEGATION)?.term,
            Token::Sign("(") => {
                let inner = self.formula(0)?;
                self.close()?;
                inner.term
            }
            Token::Sign(_) => return Err(Flaw::new("a number or a name is missing before this", span)),
            Token::End => return Err(Flaw::new("the formula ends too soon", span)),
        };
        Ok(Formula { term, span: span.start..self.end })
    }

    fn resolve(&self, name: &str, is_called: bool, span: &Range<usize>) -> Result<N, Flaw> {
        (self.meaning)(name, is_called).map_err(|why| Flaw::new(why, span.clone()))
    }

    fn call(&mut self, name: &str, span: Range<usize>) -> Result<Term<N>, Flaw> {
        let Some((_, operation, counts)) = FUNCTIONS.into_iter().find(|(known, ..)| known.eq_ignore_ascii_case(name))
        else {
            return Err(Flaw::new(
                format!("unknown function `{name}`\n{}", suggest(name, FUNCTIONS.map(|(name, ..)| name))),
                span,
            ));
        };
        let mut arguments = vec![self.formula(0)?];
        while self.take(",") {
            arguments.push(self.formula(0)?);
        }
        self.close()?;
        if !counts.contains(&arguments.len()) {
            let more = if counts.start() < counts.end() { " or more" } else { "" };
            return Err(Flaw::new(
                format!("`{name}` takes {}{more}, not {}", counts.start(), arguments.len()),
                span.start..self.end,
            ));
        }
        Ok(Term::Apply(operation, arguments))
    }

    fn close(&mut self) -> Result<(), Flaw> {
        if self.take(")") { Ok(()) } else { Err(Flaw::new("a `)` is missing here", self.next().1)) }
    }
}

fn join<N>(operation: Operation, left: Formula<N>, right: Formula<N>) -> Formula<N> {
    Formula { span: left.span.start..right.span.end, term: Term::Apply(operation, vec![left, right]) }
}
