//! The scenario file: a whole world as JSON. `docs/scenario.md` gives the format.

mod grids;
mod original;
#[cfg(feature = "render")]
pub(crate) mod png;
mod read;
mod recipe;
mod records;
#[cfg(test)]
mod schema;
mod turn;
mod write;

use std::io::{self, Write};
use std::path::Path;

use crate::{Error, Result, World, input, limits};

const FORMAT: &str = "hexsynth-scenario";
const VERSION: u64 = 1;

impl World {
    /// Writes the world as a scenario, which holds all that is needed to draw it or to make it again.
    ///
    /// ```
    /// use hexsynth::{Preset, World};
    ///
    /// let world = hexsynth::generate(&Preset::load("quest")?, 7)?;
    /// let mut json = Vec::new();
    /// world.write_json(&mut json)?;
    /// assert_eq!(World::from_json(&json)?, world);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        write::write(self, &mut out)
    }

    /// Reads the bytes of a scenario. [`check`](Self::check) then tells whether it still obeys its preset.
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(b"\x89PNG") {
            return Err(Error::Scenario("this is a picture, not a scenario; `generate` makes its world again".into()));
        }
        input::decode_scenario(bytes).and_then(|text| read::read(&text)).map_err(Error::Scenario)
    }

    /// The JSON Schema of a scenario.
    pub fn json_schema() -> String {
        include_str!("scenario.schema.json").trim_end().to_owned()
    }

    /// Reads a scenario file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = input::read(path, "scenario", limits::SCENARIO_BYTES)?;
        Self::from_json(&bytes).map_err(|error| Error::Scenario(format!("{}: {error}", path.display())))
    }
}
