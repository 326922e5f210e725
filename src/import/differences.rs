//! Turns the differences between a world and a copy that was changed by hand into edits.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::overlays::OverlayChanges;
use crate::hex::{Cell, with_image};
use crate::preset::TerrainId;
use crate::sorting::gathered;
use crate::world::Unit;
use crate::world::overlays::stored_name;
use crate::{Edit, Error, Result, World};

/// Why a copy is refused. All that has happened to the world since would look like the person's changes.
pub(super) const ANOTHER_STATE: &str = "was made from another state of the world, with other edits, rerolls or \
    settings, and would undo the difference; use it with the world that it was made from, or change a fresh copy";

/// What a person changed in a copy of a world.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Differences {
    /// The changes to terrain, overlays, units, starts and names, in the order in which to make them.
    pub edits: Vec<Edit>,
    /// The changes that no edit can express, in words.
    pub left_out: Vec<String>,
}

impl World {
    /// The edits that turn this world into a `changed` copy of it, so that its roads and rivers can follow.
    ///
    /// ```
    /// use hexsynth::{Preset, World};
    ///
    /// let world = hexsynth::generate(&Preset::load("quest")?, 7)?;
    /// let mut json = Vec::new();
    /// world.write_json(&mut json)?;
    /// let text = String::from_utf8(json)?.replace(&format!("\"{}\"", world.sides()[0].name), "\"Aulmark\"");
    ///
    /// let differences = world.edits_toward(&World::from_json(text.as_bytes())?)?;
    /// assert_eq!(world.edit(&differences.edits)?.sides()[0].name, "Aulmark");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `changed` is not a copy of this world: it has another seed, size, or other types of terrain or unit,
    /// or was made from another state of it, with other edits, rerolls or settings.
    pub fn edits_toward(&self, changed: &Self) -> Result<Differences> {
        require_a_copy(self, changed)?;
        let mut left_out = left_out(self, changed);
        let units = UnitChanges::between(self, changed, &mut left_out);
        // Names come first, while all that bears one is still there. Units go before the paint could push them aside.
        let mut edits = Vec::new();
        if !units.erased.is_empty() {
            edits.push(Edit::erase(as_drawn(self, units.erased)));
        }
        edits.extend(renames(self, changed, units.renamed, &mut left_out));
        let overlays = OverlayChanges::between(self, changed, &mut left_out);
        edits.extend(overlays.cleared);
        edits.extend(paints(self, changed, &mut left_out));
        edits.extend(overlays.painted);
        edits.extend(starts(self, changed, &mut left_out));
        edits.extend(units.placed);
        Ok(Differences { edits, left_out })
    }
}

fn require_a_copy(world: &World, changed: &World) -> Result<()> {
    let refuse = |what: String| Err(Error::Invalid(format!("the changed world is not a copy of this one: {what}")));
    let [ours, theirs] = [world, changed].map(|world| {
        let terrains = world.preset.terrains().iter().map(|terrain| &terrain.name);
        let overlays = world.preset.overlays().iter().map(|overlay| &overlay.name);
        terrains.chain(overlays).chain(world.preset.unit_types().iter().map(|kind| &kind.name)).collect::<Vec<_>>()
    });
    if world.seed != changed.seed {
        refuse(format!("its seed is {}, not {}", changed.seed, world.seed))
    } else if world.map() != changed.map() {
        refuse(format!("it is a {}, not a {}", changed.map(), world.map()))
    } else if world.sides.len() != changed.sides.len() {
        refuse(format!("it has {} sides, not {}", changed.sides.len(), world.sides.len()))
    } else if ours != theirs {
        refuse("its terrains or unit types are other ones".into())
    } else if world.preset != changed.preset && !has_same_ground(world, changed) {
        refuse(format!("it {ANOTHER_STATE}"))
    } else {
        Ok(())
    }
}

/// Whether `changed`, before it was changed by hand, agreed with `world` in all that edits can express.
fn has_same_ground(world: &World, changed: &World) -> bool {
    world.regenerate(&changed.preset).is_ok_and(|first| {
        first.terrain == world.terrain
            && first.units == world.units
            && first.sides == world.sides
            && first.features == world.features
    })
}

/// In a symmetric world one edit serves a cell and its images. So where several were changed, the first counts.
pub(super) fn without_images(world: &World, cells: &BTreeSet<Cell>) -> Vec<Cell> {
    cells.iter().copied().filter(|&cell| first_changed(world, cells, cell) == cell).collect()
}

/// `cells` as an edit writes them.
pub(super) fn as_drawn(world: &World, cells: Vec<Cell>) -> impl Iterator<Item = Cell> {
    cells.into_iter().map(|cell| world.map().turn(cell))
}

/// Of `cell` and its images, the first that is among `cells`.
fn first_changed(world: &World, cells: &BTreeSet<Cell>, cell: Cell) -> Cell {
    with_image(world.rules().symmetry, cell).filter(|image| cells.contains(image)).min().unwrap_or(cell)
}

fn paints(world: &World, changed: &World, left_out: &mut Vec<String>) -> Vec<Edit> {
    let cells: BTreeSet<Cell> =
        gathered(world.map().cells().filter(|&cell| world.terrain[cell] != changed.terrain[cell]));
    let differs = |&&cell: &&Cell| changed.terrain[first_changed(world, &cells, cell)] != changed.terrain[cell];
    if let Some(&cell) = cells.iter().find(differs) {
        let cell = world.map().turn(cell);
        left_out.push(format!("the terrain at {cell}, which differs from that of its image in this symmetric world"));
    }
    let mut by_terrain: BTreeMap<TerrainId, Vec<Cell>> = BTreeMap::new();
    for cell in without_images(world, &cells) {
        by_terrain.entry(changed.terrain[cell]).or_default().push(cell);
    }
    by_terrain
        .into_iter()
        .map(|(terrain, cells)| Edit::paint(&world.rules().terrains[terrain].name, as_drawn(world, cells), 0))
        .collect()
}

fn starts(world: &World, changed: &World, left_out: &mut Vec<String>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (position, (before, after)) in world.sides.iter().zip(&changed.sides).enumerate() {
        if before.center == after.center {
            continue;
        }
        let at = world.map().turn(after.center);
        if world.map().is_interior(after.center) {
            edits.push(Edit::start(position, at));
        } else {
            left_out.push(format!("the start of {} on the rim, at {at}", after.name));
        }
    }
    edits
}

fn renames<'w>(
    world: &'w World,
    changed: &'w World,
    mut renamed: Vec<(&'w str, &'w str)>,
    left_out: &mut Vec<String>,
) -> Vec<Edit> {
    for (before, after) in world.sides.iter().zip(&changed.sides) {
        renamed.push((&before.name, &after.name));
    }
    for (before, after) in world.provinces.iter().zip(&changed.provinces) {
        if before.seat == after.seat {
            renamed.push((&before.name, &after.name));
        }
    }
    let labels: FxHashMap<_, _> =
        changed.features.iter().map(|feature| ((&feature.kind, feature.at), &feature.name)).collect();
    for before in world.features.iter() {
        if let Some(&name) = labels.get(&(&before.kind, before.at)) {
            renamed.push((&before.name, name));
        }
    }
    renamed.retain(|(before, after)| before != after);

    // Two things may swap names, so one whose new name is not free yet takes a stand-in first.
    let old_names: FxHashSet<&str> = renamed.iter().map(|&(before, _)| before).collect();
    let mut first = Vec::new();
    let mut second = Vec::new();
    for (number, (before, after)) in renamed.into_iter().enumerate() {
        if after.trim().is_empty() {
            left_out.push(format!("the removal of the name {before}"));
        } else if old_names.contains(after) {
            let stand_in = format!("(renamed {number})");
            first.push(Edit::rename(before, &stand_in));
            second.push(Edit::rename(&stand_in, after));
        } else {
            first.push(Edit::rename(before, after));
        }
    }
    [first, second].concat()
}

#[derive(Default)]
struct UnitChanges<'w> {
    erased: Vec<Cell>,
    placed: Vec<Edit>,
    renamed: Vec<(&'w str, &'w str)>,
}

impl<'w> UnitChanges<'w> {
    fn between(world: &'w World, changed: &'w World, left_out: &mut Vec<String>) -> Self {
        let before = units_by_cell(world);
        let after = units_by_cell(changed);
        let mut changes = Self::default();
        let mut cells = BTreeSet::new();
        let occupied: BTreeSet<Cell> = gathered(before.keys().chain(after.keys()).copied());
        for cell in occupied {
            let old = units_on(&before, cell);
            let new = units_on(&after, cell);
            if old.len() == new.len() && are_the_same_units(old, new) {
                changes.note_renames(old, new);
            } else {
                cells.insert(cell);
            }
        }
        for cell in without_images(world, &cells) {
            let old = units_on(&before, cell);
            let mut new = units_on(&after, cell);
            // An edit erases a whole cell, so unless units were only added, those that stay are placed again.
            if old.len() < new.len() && are_the_same_units(old, new) {
                changes.note_renames(old, new);
                new = &new[old.len()..];
            } else {
                changes.erased.push(cell);
            }
            for unit in new {
                if world.map().is_interior(cell) {
                    changes.placed.push(placing(world, unit));
                } else {
                    left_out.push(format!(
                        "the {} on the rim, at {}",
                        world.unit_type(unit).name,
                        world.map().turn(cell)
                    ));
                }
            }
        }
        changes
    }

    fn note_renames(&mut self, old: &[&'w Unit], new: &[&'w Unit]) {
        for (old, new) in old.iter().zip(new) {
            let Some(old_name) = old.name.as_deref() else { continue };
            let new_name = new.name.as_deref().unwrap_or_default();
            if old_name != new_name {
                self.renamed.push((old_name, new_name));
            }
        }
    }
}

fn units_by_cell(world: &World) -> BTreeMap<Cell, Vec<&Unit>> {
    let mut by_cell: BTreeMap<Cell, Vec<&Unit>> = BTreeMap::new();
    for unit in &world.units {
        by_cell.entry(unit.at).or_default().push(unit);
    }
    by_cell
}

fn units_on<'m, 'w>(by_cell: &'m BTreeMap<Cell, Vec<&'w Unit>>, cell: Cell) -> &'m [&'w Unit] {
    by_cell.get(&cell).map_or(&[], Vec::as_slice)
}

/// Whether the lists agree as far as the shorter goes, in all but what the units are called.
fn are_the_same_units(old: &[&Unit], new: &[&Unit]) -> bool {
    old.iter().zip(new).all(|(old, new)| {
        // `rename` cannot give a unit its first name, so that takes a new unit.
        let gains_a_name = old.name.is_none() && new.name.is_some();
        (old.kind, old.side) == (new.kind, new.side) && !gains_a_name
    })
}

fn placing(world: &World, unit: &Unit) -> Edit {
    let mut edit = Edit::place(&world.unit_type(unit).name, world.map().turn(unit.at));
    if let Some(name) = &unit.name {
        edit = edit.named(name);
    }
    if let Some(side) = unit.side {
        edit = edit.owned_by(side.index());
    }
    edit
}

/// The differences in what follows from the rest, or is not ours at all.
fn left_out(world: &World, changed: &World) -> Vec<String> {
    let mut parts = Vec::new();
    let overlay_layers: Vec<String> = world.rules().overlay_layers().into_iter().map(stored_name).collect();
    let is_taken_up = |name: &str| name == "terrain" || overlay_layers.iter().any(|layer| layer == name);
    for (name, values) in changed.layers().filter(|&(name, _)| !is_taken_up(name)) {
        if world.layer(name) != Some(values) {
            parts.push(format!("the layer `{name}`"));
        }
    }
    for line in changed.borders().chain(changed.links()) {
        if !world.borders().chain(world.links()).any(|ours| ours == line) {
            parts.push(format!("the course of `{}`", line.0));
        }
    }
    let looks = |world: &World| world.sides.iter().map(|side| (side.class.clone(), side.color)).collect::<Vec<_>>();
    let labels =
        |world: &World| world.features.iter().map(|feature| (feature.kind.clone(), feature.at)).collect::<Vec<_>>();
    let seats =
        |world: &World| world.provinces.iter().map(|province| (province.side, province.seat)).collect::<Vec<_>>();
    let others = [
        (seats(world) != seats(changed), "provinces that were added, moved or taken away"),
        (world.preset != changed.preset, "the settings of its preset"),
        (world.rivers != changed.rivers, "the list of rivers"),
        (looks(world) != looks(changed), "the classes and colors of the sides"),
        (labels(world) != labels(changed), "features that were added, moved or taken away"),
        (has_other_belongings(world, changed), "what units hold, and their supplies and populations"),
        (!world.stocked_cells().eq(changed.stocked_cells()), "what cells hold"),
        (world.wandering() != changed.wandering(), "the wandering monsters"),
    ];
    for (differs, part) in others {
        if differs {
            parts.push(part.to_owned());
        }
    }
    for field in changed.fields_with_unknown_content() {
        parts.push(format!("what hexsynth does not know in `{field}`"));
    }
    parts
}

/// Whether a unit that is still in its place holds something else.
fn has_other_belongings(world: &World, changed: &World) -> bool {
    changed.units.iter().enumerate().any(|(position, unit)| {
        let here = world.tile(unit.at).map_or(&[][..], |tile| tile.unit_positions());
        let mut alike = here.iter().copied().filter(|&old| world.units[old].kind == unit.kind).peekable();
        let is_as_before = |old: usize| {
            (&world.units[old].supply, world.units[old].population) == (&unit.supply, unit.population)
                && world.contents(old) == changed.contents(position)
        };
        alike.peek().is_some() && !alike.any(is_as_before)
    })
}
