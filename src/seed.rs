use std::fmt;
use std::str::FromStr;

use crate::{Error, limits};

/// What chooses one world among all that a preset allows: any 64-bit number, or any text.
///
/// ```
/// use hexsynth::Seed;
///
/// assert_eq!("007".parse::<Seed>()?, Seed::from(7));
/// assert_eq!("the long winter".parse::<Seed>()?.to_string(), "the long winter");
/// # Ok::<(), hexsynth::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Seed(String);

impl Seed {
    /// The seed as text. Numbers are in plain decimal.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(number.to_string())
    }
}

impl From<&Seed> for Seed {
    fn from(seed: &Seed) -> Self {
        seed.clone()
    }
}

impl FromStr for Seed {
    type Err = Error;

    /// Reads a number or text. Space around it is dropped.
    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        if text.is_empty() {
            return Err(Error::Invalid("a seed cannot be empty; give a number or some text".into()));
        }
        if text.chars().count() > limits::TEXT_LENGTH {
            return Err(Error::Limit(format!("a seed can be at most {} characters long", limits::TEXT_LENGTH)));
        }
        match text.parse::<u64>() {
            Ok(number) => Ok(Self::from(number)),
            Err(_) => Ok(Self(text.to_owned())),
        }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
