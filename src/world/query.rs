use std::fmt;
use std::sync::Arc;

use super::Metrics;
use crate::formula::{Formula, parse};
use crate::spelling::{fold, suggest};
use crate::{Error, Preset, Result};

/// A formula over the [`Metrics`] of a preset's worlds: a condition to search for, or a score to rank by.
///
/// ```
/// use hexsynth::{Preset, Query};
///
/// let preset = Preset::load("quest")?;
/// let query = Query::new(&preset, "land_share > 70% and units.town >= 1")?;
/// assert!(query.holds(&hexsynth::generate(&preset, 7)?.metrics()));
/// # Ok::<(), hexsynth::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Query {
    text: Arc<str>,
    /// Its names are as [`Metrics::names`] spells them.
    formula: Formula<String>,
}

impl Query {
    /// Reads a formula.
    ///
    /// # Errors
    ///
    /// If it is malformed, or names a metric that worlds of `preset` do not have.
    pub fn new(preset: &Preset, formula: &str) -> Result<Self> {
        let names = Metrics::names(preset);
        let metric = |word: &str, is_called: bool| {
            if !is_called && let Some(name) = names.iter().find(|name| fold(name) == fold(word)) {
                return Ok(name.clone());
            }
            // In a formula, `-` would be a minus.
            let spellings: Vec<String> = names.iter().map(|name| name.replace(['-', ' '], "_")).collect();
            Err(format!("unknown metric `{word}`\n{}", suggest(word, spellings.iter().map(String::as_str))))
        };
        let parsed = parse(formula, &metric)
            .and_then(Formula::require_plain)
            .map_err(|flaw| Error::Invalid(flaw.shown_in(formula)))?;
        Ok(Self { text: formula.into(), formula: parsed })
    }

    /// Its value for one world. A condition is 1 or 0.
    pub fn value(&self, metrics: &Metrics) -> f64 {
        self.formula.number(&mut |name: &String| Ok(metrics.get(name).unwrap_or(f64::NAN).into())).unwrap_or(f64::NAN)
    }

    /// Whether its value is a number other than 0.
    pub fn holds(&self, metrics: &Metrics) -> bool {
        self.value(metrics).abs() > 0.0
    }

    /// The conditions that it joins with `and`, or else itself alone.
    pub fn conditions(&self) -> Vec<Self> {
        self.formula
            .conjuncts()
            .into_iter()
            .map(|part| Self { text: Arc::clone(&self.text), formula: part.clone() })
            .collect()
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text[self.formula.span.clone()])
    }
}
