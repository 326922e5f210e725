//! Types for a module that builds on no game, with just enough rules to move about.

use rustc_hash::FxHashSet;

use super::limits::LARGEST;
use super::plan::Lines;
use super::string;
use crate::Preset;
use crate::preset::schema::Icon;

/// The symbols that Xconq 7.5 will not give to a type, found by trying each word of GDL as a name.
const RESERVED: &str = "a* and border cell coating connection draw false lose m* nil no-x non-advance non-material \
    non-terrain non-unit not or over-all over-border over-nothing over-own quote reset river-x road-x t* true u* \
    usual valley-x win";

/// More movement points than any unit has.
const IMPASSABLE: u32 = 99;

pub(super) struct OwnTypes {
    /// The symbol of each type.
    pub terrains: Vec<String>,
    pub lines: Vec<String>,
    pub units: Vec<String>,
    materials: Vec<String>,
}

impl OwnTypes {
    pub fn new(preset: &Preset, lines: &[Lines<'_>]) -> Self {
        Self {
            terrains: numbered("land", preset.terrains().len()),
            lines: numbered("line", lines.len()),
            // Xconq wants at least one unit type.
            units: numbered("piece", preset.unit_types().len().max(1)),
            materials: numbered("stuff", preset.materials().len()),
        }
    }

    pub fn declarations(&self, preset: &Preset, lines: &[Lines<'_>]) -> Vec<String> {
        let mut names = TypeNames::avoiding(self);
        let mut forms = Vec::new();
        for (terrain, symbol) in preset.terrains().iter().zip(&self.terrains) {
            forms.push(format!(
                "(terrain-type {symbol} (name {}) (liquid {}) (capacity {}) (elevation-min {}) (elevation-max {}))",
                names.claim(&terrain.name),
                terrain.liquid,
                terrain.capacity,
                terrain.elevation.start(),
                terrain.elevation.end(),
            ));
        }
        for (line, symbol) in lines.iter().zip(&self.lines) {
            let subtype = if line.is_link { "connection" } else { "border" };
            forms.push(format!("(terrain-type {symbol} (name {}) (subtype {subtype}))", names.claim(line.name)));
        }
        for (name, symbol) in preset.materials().iter().zip(&self.materials) {
            forms.push(format!("(material-type {symbol} (name {}))", names.claim(name)));
        }
        for (index, symbol) in self.units.iter().enumerate() {
            let kind = preset.unit_types().get(index);
            let name = names.claim(kind.map_or("nothing", |kind| &kind.name));
            let is_mobile = kind.is_some_and(|kind| matches!(kind.icon, Icon::Token | Icon::Ship));
            let actions = if is_mobile { 2 } else { 0 };
            forms.push(format!("(unit-type {symbol} (name {name}) (acp-per-turn {actions}))"));
        }
        forms
    }

    /// What each type of unit can carry and store, and where it can go.
    pub fn rules(&self, preset: &Preset) -> Vec<String> {
        let mut forms = vec!["(table unit-size-as-occupant (u* u* 0))".to_owned(), "(add u* capacity 1)".to_owned()];
        for (kind, unit) in preset.unit_types().iter().zip(&self.units) {
            forms.push(format!("(table unit-size-in-terrain add ({unit} t* {}))", kind.size));
            for (&amount, material) in kind.supply.iter().zip(&self.materials) {
                if amount > 0 {
                    forms.push(format!("(table unit-storage-x add ({unit} {material} {}))", amount.min(LARGEST)));
                }
            }
            let sails = kind.favored_terrains().any(|terrain| preset.terrains()[terrain.index()].liquid);
            for (terrain, symbol) in preset.terrains().iter().zip(&self.terrains) {
                if terrain.liquid != sails || terrain.capacity < kind.size {
                    forms.push(format!("(table mp-to-enter-terrain add ({unit} {symbol} {IMPASSABLE}))"));
                }
            }
        }
        forms
    }
}

fn numbered(prefix: &str, count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("{prefix}-{number}")).collect()
}

/// Xconq makes a symbol of each type's name, whatever its kind, and stops if that symbol already has a meaning.
struct TypeNames {
    taken: FxHashSet<String>,
}

impl TypeNames {
    fn avoiding(types: &OwnTypes) -> Self {
        let mut taken: FxHashSet<String> = RESERVED.split(' ').map(str::to_owned).collect();
        for symbols in [&types.terrains, &types.lines, &types.units, &types.materials] {
            taken.extend(symbols.iter().cloned());
        }
        Self { taken }
    }

    /// `name` as a string. If it is taken it gets a space after it, which players do not see.
    fn claim(&mut self, name: &str) -> String {
        let mut name = name.to_owned();
        while !self.taken.insert(name.clone()) {
            name.push(' ');
        }
        string(&name)
    }
}
