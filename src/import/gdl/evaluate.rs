//! Symbols and functions.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Reading, Value};
use crate::limits::GDL_STEPS;

/// The constants of the language that are numbers.
const CONSTANTS: [(&str, i32); 13] = [
    ("true", 1),
    ("false", 0),
    ("cell", 0),
    ("border", 1),
    ("connection", 2),
    ("coating", 3),
    ("no-x", 0),
    ("river-x", 1),
    ("valley-x", 2),
    ("road-x", 3),
    ("non-unit", -1),
    ("non-terrain", -1),
    ("non-material", -1),
];

pub(super) struct Scope {
    pub bindings: FxHashMap<Rc<str>, Value>,
    steps: usize,
}

impl Scope {
    pub fn new() -> Self {
        let constants = CONSTANTS.map(|(name, number)| (name.into(), Value::Number(number)));
        let lists = ["nil", "u*", "t*", "m*", "a*"].map(|name| (name.into(), Value::nil()));
        Self { bindings: constants.into_iter().chain(lists).collect(), steps: 0 }
    }

    /// Counts work, so that no game can take for ever.
    pub fn spend(&mut self, steps: usize) -> Reading<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > GDL_STEPS {
            Err(format!("the game takes more than the limit of {GDL_STEPS} steps to read"))
        } else {
            Ok(())
        }
    }

    /// A symbol that is not bound stands for itself, since many are keywords of the rules of play.
    pub fn evaluate(&mut self, value: &Value) -> Reading<Value> {
        let result = match (value, value.as_form()) {
            (Value::Symbol(symbol), _) => self.bindings.get(symbol).unwrap_or(value).clone(),
            (_, Some(("quote", [quoted]))) => quoted.clone(),
            (_, Some(("quote", quoted))) => Value::list(quoted.to_vec())?,
            (Value::List(_), form) => {
                let items: Vec<Value> = value.items().iter().map(|item| self.evaluate(item)).collect::<Reading<_>>()?;
                if let Some((name, _)) = form
                    && !self.bindings.contains_key(name)
                    && let Some(result) = self.apply(name, &items[1..])?
                {
                    result
                } else {
                    Value::list(items)?
                }
            }
            _ => value.clone(),
        };
        self.spend(result.size())?;
        Ok(result)
    }

    /// `None` if there is no function of that name.
    fn apply(&mut self, name: &str, arguments: &[Value]) -> Reading<Option<Value>> {
        let truth = |holds: bool| if holds { Value::Number(1) } else { Value::nil() };
        let in_order =
            |holds: fn(&i32, &i32) -> bool| truth(arguments.iter().filter_map(Value::as_number).is_sorted_by(holds));
        let without = |unwanted: &[Value], list: &Value| {
            Value::list(list.items().iter().filter(|item| !unwanted.contains(item)).cloned().collect())
        };
        Ok(Some(match (name, arguments) {
            ("list", _) => Value::list(arguments.to_vec())?,
            ("append", _) => Value::list(arguments.iter().flat_map(Value::atoms).collect())?,
            ("remove", [item, list]) => without(std::slice::from_ref(item), list)?,
            ("remove-list", [items, list]) => {
                self.spend(items.size() * list.size())?;
                without(items.items(), list)?
            }
            ("+", _) => fold(Value::Number(0), arguments, i32::checked_add)?,
            ("*", _) => fold(Value::Number(1), arguments, i32::checked_mul)?,
            ("-", [_]) => fold(Value::Number(0), arguments, i32::checked_sub)?,
            ("-", [first, rest @ ..]) => fold(first.clone(), rest, i32::checked_sub)?,
            ("/", [first, rest @ ..]) => fold(first.clone(), rest, i32::checked_div)?,
            ("=", _) => truth(are_equal(arguments)),
            ("/=", _) => truth(!are_equal(arguments)),
            ("<", _) => in_order(i32::lt),
            ("<=", _) => in_order(i32::le),
            (">", _) => in_order(i32::gt),
            (">=", _) => in_order(i32::ge),
            // The manual also lists `and`, `or` and `not`, but Xconq leaves them as they are written.
            _ => return Ok(None),
        }))
    }
}

/// A comparison that fails gives `nil`, and that equals `false`.
fn are_equal(values: &[Value]) -> bool {
    values.windows(2).all(|pair| pair[0] == pair[1] || pair[0].is_nothing() && pair[1].is_nothing())
}

type Operation = fn(i32, i32) -> Option<i32>;

fn fold(first: Value, rest: &[Value], operation: Operation) -> Reading<Value> {
    rest.iter()
        .filter(|operand| operand.as_list() != Some(&[]))
        .try_fold(first, |so_far, operand| combine(&so_far, operand, operation))
}

/// A number goes with each item of a list, and two lists go item by item.
fn combine(a: &Value, b: &Value, operation: Operation) -> Reading<Value> {
    let each = |results: &mut dyn Iterator<Item = Reading<Value>>| Value::list(results.collect::<Reading<_>>()?);
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => {
            operation(*a, *b).map(Value::Number).ok_or_else(|| "this divides by zero, or overflows".into())
        }
        (Value::List(_), Value::List(_)) if a.items().len() != b.items().len() => {
            Err("arithmetic needs lists of the same length".into())
        }
        (Value::List(_), Value::List(_)) => {
            each(&mut a.items().iter().zip(b.items()).map(|(a, b)| combine(a, b, operation)))
        }
        (Value::List(_), Value::Number(_)) => each(&mut a.items().iter().map(|a| combine(a, b, operation))),
        (Value::Number(_), Value::List(_)) => each(&mut b.items().iter().map(|b| combine(a, b, operation))),
        _ => Err(format!("arithmetic needs numbers, not {a} and {b}")),
    }
}
