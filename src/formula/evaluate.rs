//! Works a formula out. Only operations that give the same bits on every platform are offered.

use std::convert::Infallible;

use super::{Formula, Operation, Roll, Term, Value, parse};
use crate::limits::{DIE_SIDES, LARGEST_NUMBER};

/// The error says why there is no value.
pub(crate) type Evaluated<T = Value> = Result<T, String>;

/// What a formula is worked out against.
pub(crate) trait Scope<N> {
    /// The value of a name. One that was called, as in `levels.damage(5)`, has an `argument`.
    fn value(&mut self, name: &N, argument: Option<Value>) -> Evaluated;

    /// A throw of one die.
    fn die(&mut self, _sides: u32) -> Evaluated<u32> {
        Err("dice cannot be thrown here".into())
    }
}

/// A scope of names alone.
impl<N, F: FnMut(&N) -> Evaluated> Scope<N> for F {
    fn value(&mut self, name: &N, _: Option<Value>) -> Evaluated {
        self(name)
    }
}

/// A scope of dice alone.
struct Throws<'a>(&'a mut dyn FnMut(u32) -> Evaluated<u32>);

impl Scope<Infallible> for Throws<'_> {
    fn value(&mut self, name: &Infallible, _: Option<Value>) -> Evaluated {
        match *name {}
    }

    fn die(&mut self, sides: u32) -> Evaluated<u32> {
        self.0(sides)
    }
}

impl<N> Formula<N> {
    pub fn evaluate(&self, scope: &mut dyn Scope<N>) -> Evaluated {
        match &self.term {
            Term::Constant(value) => Ok(value.clone()),
            Term::Dice(roll) => throw(*roll, scope).map(Value::from),
            Term::Name(name) => scope.value(name, None),
            Term::Call(name, argument) => {
                let argument = argument.evaluate(scope)?;
                scope.value(name, Some(argument))
            }
            Term::Apply(Operation::If, parts) => {
                let branch = if parts[0].holds(scope)? { &parts[1] } else { &parts[2] };
                branch.evaluate(scope)
            }
            Term::Apply(Operation::Plus, parts) => plus(&parts[0].evaluate(scope)?, parts[1].number(scope)?),
            Term::Apply(Operation::Part, parts) => {
                Ok(part_of_text(&parts[0].evaluate(scope)?, parts[1].number(scope)?))
            }
            Term::Apply(operation, parts) => apply(*operation, parts, scope).map(Value::from),
        }
    }

    pub fn number(&self, scope: &mut dyn Scope<N>) -> Evaluated<f64> {
        // Sites are worked out for every cell, and are mostly sums of products. Those need no `Value` in between.
        match &self.term {
            Term::Constant(value) => value.number(),
            Term::Apply(Operation::Add, parts) => Ok(parts[0].number(scope)? + parts[1].number(scope)?),
            Term::Apply(Operation::Multiply, parts) => Ok(parts[0].number(scope)? * parts[1].number(scope)?),
            Term::Name(name) => scope.value(name, None)?.number(),
            _ => self.evaluate(scope)?.number(),
        }
    }

    fn holds(&self, scope: &mut dyn Scope<N>) -> Evaluated<bool> {
        self.evaluate(scope).map(|value| value.holds())
    }
}

fn apply<N>(operation: Operation, parts: &[Formula<N>], scope: &mut dyn Scope<N>) -> Evaluated<f64> {
    let first = parts[0].evaluate(scope)?;
    Ok(match operation {
        Operation::Or => (first.holds() || parts[1].holds(scope)?).into(),
        Operation::And => (first.holds() && parts[1].holds(scope)?).into(),
        Operation::Not => (!first.holds()).into(),
        Operation::Equal => first.equals(&parts[1].evaluate(scope)?).into(),
        Operation::Unequal => (!first.equals(&parts[1].evaluate(scope)?)).into(),
        Operation::Roll => read_dice(&first, &mut |sides| scope.die(sides))?,
        Operation::Highest => highest(&first)?,
        Operation::Bonus => bonus_of(&first)?,
        _ => calculate(operation, first.number()?, &parts[1..], scope)?,
    })
}

fn calculate<N>(operation: Operation, first: f64, rest: &[Formula<N>], scope: &mut dyn Scope<N>) -> Evaluated<f64> {
    let mut others = rest.iter().map(|part| part.number(scope));
    let mut next = || others.next().expect("the parser counted the arguments");
    Ok(match operation {
        Operation::Less => (first < next()?).into(),
        Operation::AtMost => (first <= next()?).into(),
        Operation::Greater => (first > next()?).into(),
        Operation::AtLeast => (first >= next()?).into(),
        Operation::Add => first + next()?,
        Operation::Subtract => first - next()?,
        Operation::Multiply => first * next()?,
        Operation::Divide => first / next()?,
        Operation::Negate => -first,
        Operation::Min => others.try_fold(first, |least, other| other.map(|other| least.min(other)))?,
        Operation::Max => others.try_fold(first, |most, other| other.map(|other| most.max(other)))?,
        Operation::Clamp => first.max(next()?).min(next()?),
        Operation::Abs => first.abs(),
        Operation::Floor => first.floor(),
        Operation::Ceil => first.ceil(),
        Operation::Round => first.round(),
        Operation::Sqrt => first.sqrt(),
        Operation::Mod => first.rem_euclid(next()?),
        Operation::Dice => throw(Roll::new(first.floor(), next()?.floor())?, scope)?,
        Operation::Between => between(first.ceil(), next()?.floor(), scope)?,
        _ => unreachable!("{operation:?} takes more than numbers"),
    })
}

fn throw<N>(roll: Roll, scope: &mut dyn Scope<N>) -> Evaluated<f64> {
    (0..roll.count).map(|_| scope.die(roll.sides).map(f64::from)).sum()
}

fn between<N>(low: f64, high: f64, scope: &mut dyn Scope<N>) -> Evaluated<f64> {
    if !(0.0..f64::from(DIE_SIDES)).contains(&(high - low)) {
        return Err(format!("`between({low}, {high})` must hold from 1 to {DIE_SIDES} whole numbers"));
    }
    Ok(low + f64::from(scope.die((high - low) as u32 + 1)?) - 1.0)
}

/// The number that text such as `5d8+19` comes to, with each die as `die` says.
fn read_dice(dice: &Value, die: &mut dyn FnMut(u32) -> Evaluated<u32>) -> Evaluated<f64> {
    let Value::Text(text) = dice else { return dice.number() };
    let formula = parse_dice(text).map_err(|why| format!("`{text}` cannot be rolled: {why}"))?;
    formula.number(&mut Throws(die))
}

/// What dice come to without their rolls: 19 for `5d8+19`.
fn bonus_of(dice: &Value) -> Evaluated<f64> {
    read_dice(dice, &mut |_| Ok(0))
}

fn highest(dice: &Value) -> Evaluated<f64> {
    let Value::Text(text) = dice else { return dice.number() };
    parse_dice(text)?.bounds().map(|(_, most)| most).ok_or_else(|| format!("`{text}` is not a sum of dice and numbers"))
}

/// Dice with `more` added to their bonus, in the form `2d6+1`.
pub(crate) fn plus(dice: &Value, more: f64) -> Evaluated {
    let Value::Text(text) = dice else { return Ok((dice.number()? + more).into()) };
    let formula = parse_dice(text)?;
    let bonus = bonus_of(dice)?;
    let mut rolls = Vec::new();
    for part in formula.parts() {
        if let Term::Dice(roll) = part.term {
            rolls.push(roll);
        }
    }
    match (&rolls[..], formula.bounds()) {
        ([], Some(_)) => Ok((bonus + more).into()),
        // The guard refuses a roll that is subtracted, as in `10-1d4`.
        ([Roll { count, sides }], Some((least, _))) if least > bonus => {
            let bonus = finite(bonus + more)?.round();
            let sum = if bonus == 0.0 { format!("{count}d{sides}") } else { format!("{count}d{sides}{bonus:+}") };
            Ok(sum.as_str().into())
        }
        _ => Err(format!("`{text}` is not of the form 2d6+1")),
    }
}

/// One of the parts between bars in `text`, counted from 1. One that it does not have is empty.
fn part_of_text(text: &Value, number: f64) -> Value {
    let text = text.to_string();
    let found = (number as usize).checked_sub(1).and_then(|position| text.split('|').nth(position));
    found.unwrap_or_default().trim().into()
}

/// A formula without names.
pub(crate) fn parse_dice(text: &str) -> Evaluated<Formula<Infallible>> {
    parse(text, &|name, _| Err(format!("`{name}` is not dice"))).map_err(|flaw| flaw.message)
}

impl Value {
    /// Itself, unless it is a number that is not [`finite`].
    pub(crate) fn checked(self) -> Evaluated {
        if let Self::Number(number) = self {
            finite(number)?;
        }
        Ok(self)
    }
}

/// Refuses what could not be stored or shown: the result of dividing by zero, say.
pub(crate) fn finite(number: f64) -> Evaluated<f64> {
    if number.abs() <= LARGEST_NUMBER {
        Ok(number)
    } else {
        Err(format!("it comes to {number:.0e}, and a number must lie within {LARGEST_NUMBER:.0e} of zero"))
    }
}
