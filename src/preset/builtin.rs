/// The namers and naming styles that every preset starts with.
pub(super) const NAMERS: &str = include_str!("../../presets/shared/namers.toml");

macro_rules! built_ins {
    ($($name:literal),*) => {
        &[$(BuiltIn { name: $name, toml: include_str!(concat!("../../presets/", $name, ".toml")) }),*]
    };
}

const BUILT_INS: &[BuiltIn] = built_ins!(
    "quest",
    "quest-classic",
    "empire",
    "continents",
    "archipelago",
    "pangaea",
    "duel",
    "caverns",
    "galaxy",
    "hexcrawl"
);

/// A preset that ships inside hexsynth.
///
/// ```
/// assert!(hexsynth::BuiltIn::all().iter().any(|built_in| built_in.name() == "quest"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    name: &'static str,
    toml: &'static str,
}

impl BuiltIn {
    /// Every built-in preset.
    pub fn all() -> &'static [Self] {
        BUILT_INS
    }

    /// The built-in with this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        BUILT_INS.iter().find(|built_in| built_in.name.eq_ignore_ascii_case(name)).copied()
    }

    /// What to pass to [`Preset::load`](super::Preset::load).
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The preset's text, with its comments.
    pub fn toml(&self) -> &'static str {
        self.toml
    }
}
