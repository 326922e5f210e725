//! The edits of a preset. Those that could apply to no world are reported here.

use super::ids::{OverlayId, TerrainId, UnitTypeId};
use super::place::Place;
use super::{Catalogs, Rules};
use crate::hex::{Cell, with_image};
use crate::limits;
use crate::preset::schema::{Cells, EditSettings, Line};
use crate::spelling::{fold, suggest};

#[derive(Clone, Debug)]
pub(crate) enum EditRule {
    Paint { terrain: TerrainId, at: Vec<Cell>, radius: u32 },
    PaintOverlay { overlay: OverlayId, at: Vec<Cell>, radius: u32 },
    Clear { overlays: Vec<OverlayId>, at: Vec<Cell>, radius: u32 },
    Place { kind: UnitTypeId, at: Cell, name: Option<String>, side: Option<usize> },
    Erase { at: Vec<Cell> },
    Start { side: usize, at: Cell },
    Rename { from: String, to: String },
}

/// Each action, the other keys that it needs, and those that it may have.
const ACTIONS: [(&str, &[&str], &[&str]); 6] = [
    ("paint", &["at"], &["radius"]),
    ("clear", &["at"], &["radius"]),
    ("place", &["at"], &["name", "side"]),
    ("erase", &[], &[]),
    ("start", &["at"], &[]),
    ("rename", &["to"], &[]),
];

/// `rules` has all but the edits.
#[inline(never)]
pub(super) fn resolve(
    edits: &[EditSettings],
    rules: &Rules,
    catalogs: &Catalogs<'_>,
    list: &Place<'_>,
) -> Vec<EditRule> {
    if edits.len() > limits::EDITS {
        let help = "paint a list of cells with one edit, or take the land from an image";
        list.at(limits::EDITS + 1).report(format!("a preset can have at most {} [[edit]]", limits::EDITS), help);
        return Vec::new();
    }
    let mut resolved = Vec::new();
    for (edit, number) in edits.iter().zip(1..) {
        let resolver = Resolver { rules, catalogs, place: list.at(number) };
        if has_fitting_keys(edit, &resolver.place)
            && let Some(rule) = resolver.resolve(edit)
        {
            resolved.push(rule);
        }
    }
    resolved
}

fn has_fitting_keys(edit: &EditSettings, place: &Place<'_>) -> bool {
    let written = serde_json::to_value(edit).unwrap_or_default();
    let keys: Vec<&str> = written.as_object().into_iter().flatten().map(|(key, _)| key.as_str()).collect();
    // A value that could not be read has been reported, and its key is not missing.
    let mut main_keys = ACTIONS.iter().flat_map(|(action, needed, _)| needed.iter().chain([action]));
    if main_keys.any(|key| !keys.contains(key) && place.at(key).is_written()) {
        return false;
    }
    let actions: Vec<_> = ACTIONS.iter().filter(|(action, ..)| keys.contains(action)).collect();
    let [(action, needed, optional)] = actions.as_slice() else {
        let message = "an [[edit]] needs exactly one of `paint`, `clear`, `place`, `erase`, `start` and `rename`";
        place.report(message, "for two changes, write two [[edit]]");
        return false;
    };
    let allowed = [&[*action], *needed, *optional].concat();
    let mut fits = true;
    for key in keys.iter().filter(|key| !allowed.contains(key)) {
        place
            .at(key)
            .report_key(format!("`{action}` takes no `{key}`"), format!("its keys are: {}", allowed.join(", ")));
        fits = false;
    }
    for key in needed.iter().filter(|key| !keys.contains(key)) {
        let example = if *key == "at" { "at = [10, 5]" } else { "to = \"Aulford\"" };
        place.at(action).report(format!("`{action}` needs `{key}`"), format!("add a line such as: {example}"));
        fits = false;
    }
    fits
}

/// Resolves one edit whose keys fit together.
///
/// Where it reads several keys before any `?`, that is so that a mistake in each of them is reported.
struct Resolver<'a> {
    rules: &'a Rules,
    catalogs: &'a Catalogs<'a>,
    place: Place<'a>,
}

impl Resolver<'_> {
    fn resolve(&self, edit: &EditSettings) -> Option<EditRule> {
        let radius = edit.radius.unwrap_or_default().unsigned();
        if let Some(name) = edit.paint.as_ref().filter(|name| self.catalogs.overlays.has(name)) {
            let overlay = self.catalogs.overlays.find(name, &self.place.at("paint"))?;
            return Some(EditRule::PaintOverlay { overlay, at: self.cells("at", edit.at.as_ref()?)?, radius });
        }
        if let Some(name) = &edit.clear {
            let at = self.cells("at", edit.at.as_ref()?);
            return Some(EditRule::Clear { overlays: self.overlays_to_clear(name)?, at: at?, radius });
        }
        if let Some(terrain) = &edit.paint {
            let at = self.cells("at", edit.at.as_ref()?);
            let terrain = self.catalogs.terrains.find(&self.text("paint", terrain)?, &self.place.at("paint"))?;
            return Some(EditRule::Paint { terrain, at: at?, radius });
        }
        if let Some(kind) = &edit.place {
            return self.placing(kind, edit);
        }
        if let Some(cells) = &edit.erase {
            return Some(EditRule::Erase { at: self.cells("erase", cells)? });
        }
        if let Some(side) = edit.start {
            return self.starting(side.unsigned(), edit.at.as_ref()?);
        }
        let from = self.text("rename", edit.rename.as_ref()?);
        let to = self.text("to", edit.to.as_ref()?);
        Some(EditRule::Rename { from: from?, to: to? })
    }

    /// The overlay called `name`, or else all those of the layer called that.
    fn overlays_to_clear(&self, name: &str) -> Option<Vec<OverlayId>> {
        let overlays = &self.rules.overlays;
        if let Some(overlay) = overlays.ids().find(|&overlay| fold(&overlays[overlay].name) == fold(name)) {
            return Some(vec![overlay]);
        }
        let in_layer: Vec<_> = overlays.ids().filter(|&overlay| fold(&overlays[overlay].layer) == fold(name)).collect();
        if in_layer.is_empty() {
            let choices =
                self.rules.overlay_layers().into_iter().chain(overlays.values().map(|overlay| &*overlay.name));
            self.place.at("clear").report(format!("no overlay or layer is called `{name}`"), suggest(name, choices));
            return None;
        }
        Some(in_layer)
    }

    fn placing(&self, kind: &Line, edit: &EditSettings) -> Option<EditRule> {
        let at = self.interior_cell(edit.at.as_ref()?);
        let kind = self.catalogs.units.find(&self.text("place", kind)?, &self.place.at("place"))?;
        let side = match edit.side {
            Some(side) => Some(self.side("side", side.unsigned())?),
            None => None,
        };
        let at = at?;
        if side.is_some() && with_image(self.rules.symmetry, at).count() < self.rules.sectors() {
            let at = self.rules.map.turn(at);
            let message = format!("{at} is its own image in this symmetric world, so no side can own a unit there");
            self.place.at("at").report(message, "choose another cell, or leave out `side`");
            return None;
        }
        let name = edit.name.as_ref().map(|name| name.trim().to_owned()).filter(|name| !name.is_empty());
        Some(EditRule::Place { kind, at, name, side })
    }

    fn starting(&self, side: u32, at: &Cells) -> Option<EditRule> {
        let at = self.interior_cell(at);
        let side = self.side("start", side)?;
        let at = at?;
        let apart = 2 * self.rules.countries.as_ref()?.radius + 1;
        if self.rules.symmetry.is_some_and(|symmetry| symmetry.distance_to_image(at) < apart) {
            let at = self.rules.map.turn(at);
            let message = format!("a country at {at} would overlap its image in this symmetric world");
            self.place.at("at").report(message, format!("choose a cell at least {apart} steps from its nearest image"));
            return None;
        }
        Some(EditRule::Start { side, at })
    }

    fn text(&self, key: &str, text: &Line) -> Option<String> {
        if text.trim().is_empty() {
            self.place.at(key).report(format!("`{key}` cannot be empty"), "give a name");
            return None;
        }
        Some(text.trim().to_owned())
    }

    fn side(&self, key: &str, side: u32) -> Option<usize> {
        let count = self.rules.countries.as_ref().map_or(0, |countries| countries.sides.len());
        if side as usize >= count {
            let numbers: Vec<String> = (0..count).map(|side| side.to_string()).collect();
            let help = format!("sides are counted from 0; {}", suggest("", numbers.iter().map(String::as_str)));
            self.place.at(key).report(format!("there is no side {side}"), help);
            return None;
        }
        Some(side as usize)
    }

    fn cells(&self, key: &str, Cells(cells): &Cells) -> Option<Vec<Cell>> {
        let map = self.rules.map;
        match cells.iter().find(|&&cell| !map.contains(map.turn(cell))) {
            Some(&outside) => {
                self.report_outside(key, outside);
                None
            }
            None => Some(cells.iter().map(|&cell| map.turn(cell)).collect()),
        }
    }

    fn report_outside(&self, key: &str, outside: Cell) {
        let map = self.rules.map;
        let columns: Vec<i32> = map.drawn_row(outside.row).flatten().map(|cell| map.turn(cell).col).collect();
        let help = match columns.first().zip(columns.last()) {
            Some((first, last)) => {
                format!("a cell is [column, row], and row {} has the columns {first} to {last}", outside.row)
            }
            None => format!("a cell is [column, row], and the rows run from 0 to {}", map.rows() - 1),
        };
        self.place.at(key).report(format!("{outside} is outside the world, {map:#}"), help);
    }

    fn interior_cell(&self, at: &Cells) -> Option<Cell> {
        let &[cell] = self.cells("at", at)?.as_slice() else {
            self.place.at("at").report("this edit takes one cell", "write one [[edit]] for each");
            return None;
        };
        if !self.rules.map.is_interior(cell) {
            let message = format!("{} is on the rim, where nothing stands", self.rules.map.turn(cell));
            self.place.at("at").report(message, "choose a cell further in");
            return None;
        }
        Some(cell)
    }
}
