use std::sync::LazyLock;

use super::version::{self, NEWEST};

/// A preset that ships inside hexsynth, in one of its editions.
///
/// ```
/// use hexsynth::BuiltIn;
///
/// assert!(BuiltIn::all().iter().any(|built_in| built_in.name() == "quest"));
/// assert_eq!(BuiltIn::named("quest@1").map(|built_in| built_in.version()), Some(1));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    name: &'static str,
    version: u32,
    toml: &'static str,
}

impl BuiltIn {
    /// The newest edition of every built-in preset.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| BuiltIn::of_version(NEWEST).collect());
        &ALL
    }

    /// The built-in with this name, in any case. `quest` is the newest edition, and `quest@1` the first.
    pub fn named(name: &str) -> Option<Self> {
        Self::find(name, NEWEST)
    }

    /// Its name, without the edition. [`Preset::load`](super::Preset::load) takes it for the newest.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The preset version whose edition this is.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The preset's text, with its comments.
    pub fn toml(&self) -> &'static str {
        self.toml
    }

    /// What `name` means in a preset of `version`.
    pub(super) fn find(name: &str, version: u32) -> Option<Self> {
        let (name, version) = match name.split_once('@') {
            Some((name, edition)) => (name, edition.parse().ok()?),
            None => (name, version),
        };
        Self::of_version(version).find(|built_in| built_in.name.eq_ignore_ascii_case(name))
    }

    /// Why `name`, which is that of a built-in, means none in a preset of `version`.
    pub(super) fn missing_edition(name: &str, version: u32) -> Option<String> {
        let plain = name.split('@').next().and_then(Self::named)?.name;
        let editions: Vec<String> = (version::FIRST..=NEWEST)
            .filter(|&version| Self::find(plain, version).is_some())
            .map(|version| format!("`{plain}@{version}`"))
            .collect();
        let asked = if name.contains('@') { name.to_owned() } else { format!("{name}@{version}") };
        Some(format!("there is no `{asked}`; the editions of `{plain}` are {}", editions.join(" and ")))
    }

    fn of_version(version: u32) -> impl Iterator<Item = Self> {
        let files = version::edition(version).into_iter().flat_map(|edition| edition.built_ins);
        files.map(move |&(name, toml)| Self { name, version, toml })
    }
}
