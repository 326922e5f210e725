//! Works a formula out. Only operations that give the same bits on every platform are offered.

use super::{Formula, Operation, Term};

impl<N> Formula<N> {
    /// Its value, given that of each name. True is 1 and false is 0.
    pub fn evaluate(&self, value_of: &impl Fn(&N) -> f64) -> f64 {
        let (operation, parts) = match &self.term {
            Term::Number(number) => return *number,
            Term::Name(name) => return value_of(name),
            Term::Apply(operation, parts) => (operation, parts),
        };
        let part = |index: usize| parts[index].evaluate(value_of);
        let holds = |index: usize| parts[index].holds(value_of);
        match operation {
            Operation::Or => (holds(0) || holds(1)).into(),
            Operation::And => (holds(0) && holds(1)).into(),
            Operation::Not => (!holds(0)).into(),
            Operation::Equal => (part(0) == part(1)).into(),
            Operation::Unequal => (part(0) != part(1)).into(),
            Operation::Less => (part(0) < part(1)).into(),
            Operation::AtMost => (part(0) <= part(1)).into(),
            Operation::Greater => (part(0) > part(1)).into(),
            Operation::AtLeast => (part(0) >= part(1)).into(),
            Operation::Add => part(0) + part(1),
            Operation::Subtract => part(0) - part(1),
            Operation::Multiply => part(0) * part(1),
            Operation::Divide => part(0) / part(1),
            Operation::Negate => -part(0),
            Operation::Min => (0..parts.len()).map(part).fold(f64::INFINITY, f64::min),
            Operation::Max => (0..parts.len()).map(part).fold(f64::NEG_INFINITY, f64::max),
            Operation::Clamp => part(0).max(part(1)).min(part(2)),
            Operation::Abs => part(0).abs(),
            Operation::Floor => part(0).floor(),
            Operation::Ceil => part(0).ceil(),
            Operation::Round => part(0).round(),
            Operation::Sqrt => part(0).sqrt(),
            Operation::Mod => part(0).rem_euclid(part(1)),
            Operation::If => part(if holds(0) { 1 } else { 2 }),
        }
    }

    /// Whether its value is a number other than 0.
    pub fn holds(&self, value_of: &impl Fn(&N) -> f64) -> bool {
        self.evaluate(value_of).abs() > 0.0
    }
}
