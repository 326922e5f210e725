//! The options that a module offers at the start of a game.

use super::evaluate::Scope;
use super::{Reading, Value};
use crate::limits::SIDE_LENGTH;
use crate::spelling::{fold, suggest};

/// A variant that someone has set.
pub(super) struct Choice {
    name: String,
    numbers: Vec<i32>,
}

impl Choice {
    /// From `NAME`, `NAME=false` or `world-size=90x45`.
    pub fn parse(text: &str) -> Reading<Self> {
        let (name, value) = text.split_once('=').unwrap_or((text, "true"));
        let number = |word: &str| match word.trim().to_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(1),
            "false" | "no" | "off" => Ok(0),
            digits => digits
                .parse()
                .map_err(|_| format!("the variant `{name}` takes true, false, a number or a size, not `{value}`")),
        };
        let choice =
            Self { name: name.to_owned(), numbers: value.split(['x', 'X', ',']).map(number).collect::<Reading<_>>()? };
        if choice.is_size() && !choice.numbers.iter().all(|side| (3..=SIDE_LENGTH).contains(side)) {
            return Err(format!("write `{name}=90x45`, with each number from 3 to the limit of {SIDE_LENGTH}"));
        }
        Ok(choice)
    }

    pub fn is_size(&self) -> bool {
        fold(&self.name) == "world_size"
    }

    /// From a setting in an `include`.
    pub fn of(setting: &Value, scope: &mut Scope) -> Reading<Self> {
        let (name, values) = setting.items().split_first().ok_or("a variant needs a name")?;
        Ok(Self { name: name.as_word().unwrap_or_default().to_owned(), numbers: numbers(values, scope)? })
    }
}

/// The forms that `choices` call for, and if this is the `main` module, the defaults of the other variants.
pub(super) fn forms(offered: &[Value], choices: &[Choice], is_main: bool, scope: &mut Scope) -> Reading<Vec<Value>> {
    let mut forms = Vec::new();
    let mut names = vec!["world-size"];
    let mut default_size = Vec::new();
    for variant in offered {
        // A label may come before the symbol, and help after it.
        let parts = variant.items();
        let Some(symbol) = parts.iter().position(|part| matches!(part, Value::Symbol(_))) else { continue };
        let labels: Vec<&str> = parts[..=symbol].iter().filter_map(Value::as_word).collect();
        let rest = &parts[symbol + 1..];
        names.extend(labels.iter().filter(|label| **label != "world-size"));
        if labels.contains(&"world-size") {
            // Its numbers may stand alone or in one list.
            let given: Vec<&Value> = rest.iter().filter(|part| !matches!(part, Value::Text(_))).collect();
            default_size = match given[..] {
                [list] => numbers(list.items(), scope)?,
                _ => numbers(given, scope)?,
            };
            continue;
        }
        let (clauses, defaults): (Vec<&Value>, Vec<&Value>) = rest.iter().partition(|part| is_clause(part));
        let defaults = numbers(defaults, scope)?;
        let setting = match chosen(choices, &labels) {
            Some(numbers) => numbers,
            None if is_main => &defaults,
            None => continue,
        };
        let value = setting.first().copied().unwrap_or(0);
        for clause in clauses {
            let (body, tests): (Vec<&Value>, Vec<&Value>) =
                clause.items().iter().partition(|part| part.as_list().is_some());
            if numbers(tests, scope)?.first() == Some(&value) {
                forms.extend(body.into_iter().cloned());
            }
        }
    }
    let mut size = chosen(choices, &["world-size"]).unwrap_or_default().to_vec();
    if is_main {
        let is_offered = |choice: &Choice| names.iter().any(|name| fold(name) == fold(&choice.name));
        if let Some(unknown) = choices.iter().find(|choice| !is_offered(choice)) {
            return Err(format!("the game has no variant `{}`\n{}", unknown.name, suggest(&unknown.name, names)));
        }
        size.extend(default_size.into_iter().skip(size.len()));
    }
    // A size is a width, a height and a circumference, as far as it goes.
    forms.push(form_of_numbers("area", size.iter().take(2))?);
    forms.push(form_of_numbers("world", size.get(2))?);
    Ok(forms)
}

/// The numbers of the last of `choices` that goes by one of `labels`.
fn chosen<'c>(choices: &'c [Choice], labels: &[&str]) -> Option<&'c [i32]> {
    let choice = choices.iter().rfind(|choice| labels.iter().any(|label| fold(label) == fold(&choice.name)))?;
    Some(&choice.numbers)
}

/// Whether a part of a variant is a value and the forms that it calls for, such as `(true (set see-all true))`.
fn is_clause(part: &Value) -> bool {
    part.as_list().is_some_and(|items| items.len() == 1 || items.iter().any(|item| item.as_list().is_some()))
}

fn form_of_numbers<'n>(head: &str, numbers: impl IntoIterator<Item = &'n i32>) -> Reading<Value> {
    let mut items = vec![Value::Symbol(head.into())];
    items.extend(numbers.into_iter().copied().map(Value::Number));
    Value::list(items)
}

/// The numbers among `values`. Of a range `(low default high)`, the default.
fn numbers<'v>(values: impl IntoIterator<Item = &'v Value>, scope: &mut Scope) -> Reading<Vec<i32>> {
    let mut numbers = Vec::new();
    for value in values {
        let value = scope.evaluate(value)?;
        numbers.extend(match value.items() {
            [_, default, _] => default.as_number(),
            _ => value.as_number(),
        });
    }
    Ok(numbers)
}
