//! How a world's types and sides are to be said in Xconq, and what has to be adapted.

use indexmap::IndexSet;

use super::area::Area;
use super::limits::{LARGEST, MOST_SIDES, check_counts};
use super::{check_preset, string};
use crate::hex::{Directions, Grid, Shape};
use crate::preset::schema::{Course, Icon, Line, XconqSettings};
use crate::spelling::fold;
use crate::{Result, World};

pub(super) struct Plan<'w> {
    pub base: Option<&'w str>,
    pub area: Area,
    /// The symbol of each type.
    pub terrains: Vec<String>,
    pub units: Vec<String>,
    pub lines: Vec<(String, &'w Grid<Directions>)>,
    /// For each of Xconq's materials, which of ours it is.
    pub materials: Vec<Option<usize>>,
    /// The forms that declare or adapt the game.
    pub preamble: Vec<String>,
    pub warnings: Vec<String>,
}

/// A river, a road, a border or a link that the world has any of.
struct Lines<'w> {
    name: &'w str,
    is_link: bool,
    sides: &'w Grid<Directions>,
}

impl<'w> Plan<'w> {
    pub fn of(world: &'w World) -> Result<Self> {
        let (area, lines) = (Area::of(world.map()), lines_of(world));
        check_preset(&world.preset)?;
        check_counts(world.sides.len(), world.preset.terrains().len() + lines.len(), world.units.len())?;
        let mut plan = match world
            .preset
            .settings()
            .xconq
            .as_ref()
            .filter(|base| !base.game.is_empty())
            .map(|base| (base, Self::on_base(world, base, &lines)))
        {
            Some((_, Ok(plan))) => plan,
            Some((base, Err(lacked))) => {
                Self::on_its_own(world, &lines, &format!("Xconq's game `{}` has no `{lacked}`", &*base.game))
            }
            None => Self::on_its_own(world, &lines, "the preset names no Xconq game"),
        };
        if world.map().shape() == Shape::Rectangle {
            plan.warnings.push(format!(
                "Xconq has no rectangles, so the world is set in a hexagon {} wide, filled out with its rim's terrain",
                area.width
            ));
        }
        if world.units.iter().flat_map(|unit| unit.supply.iter()).any(|&amount| amount > LARGEST) {
            plan.warnings.push(format!("supplies are capped at Xconq's limit of {LARGEST}"));
        }
        Ok(plan)
    }

    /// The error names something of the world's that the game lacks.
    fn on_base(world: &'w World, base: &'w XconqSettings, lines: &[Lines<'w>]) -> Result<Self, String> {
        let is_among = |known: &[Line], name: &str| known.iter().any(|known| fold(known) == fold(name));
        let symbol = |known: &[Line], name: &str| {
            let known = known.iter().find(|known| fold(known) == fold(name)).ok_or(name)?;
            Some(base.symbols.get(&known.0).unwrap_or(known))
                .filter(|symbol| !symbol.contains('|'))
                .map(|symbol| format!("|{}|", symbol.0))
                .ok_or_else(|| name.to_owned())
        };
        let line = |line: &Lines<'w>| {
            let own = match line.name {
                "river" if line.is_link == base.river_is_link => &base.river,
                "river" => return Err("river of that course".into()),
                "road" => &base.road,
                name => return Ok((symbol(&base.terrains, name)?, line.sides)),
            };
            Some((format!("|{}|", own.0), line.sides))
                .filter(|_| !own.is_empty() && !own.contains('|'))
                .ok_or_else(|| line.name.to_owned())
        };
        let materials = world.preset.materials();
        materials.iter().find(|name| !is_among(&base.materials, name)).cloned().map_or(Ok(()), Err)?;
        let mut plan = Self {
            base: Some(&base.game),
            area: Area::of(world.map()),
            terrains: world
                .preset
                .terrains()
                .iter()
                .map(|terrain| symbol(&base.terrains, &terrain.name))
                .collect::<Result<_, _>>()?,
            units: world
                .preset
                .unit_types()
                .iter()
                .map(|kind| symbol(&base.units, &kind.name))
                .collect::<Result<_, _>>()?,
            lines: lines.iter().map(line).collect::<Result<_, _>>()?,
            materials: base
                .materials
                .iter()
                .map(|known| materials.iter().position(|name| fold(name) == fold(known)))
                .collect(),
            preamble: Vec::new(),
            warnings: base.caveats.iter().map(|caveat| caveat.0.clone()).collect(),
        };

        let (sides, game) = (world.sides.len() as i32, &*base.game);
        let (least, most) = base.sides.map_or((1, MOST_SIDES as i32), |range| (range.0.0, range.1.0));
        plan.preamble.push(side_limits(sides.max(least)));
        if !(least..=most).contains(&sides) {
            let change = if sides > most {
                format!("its limit of {most} is raised")
            } else {
                format!("it makes them up to {least} with sides that have nothing")
            };
            plan.warnings.push(format!("Xconq's `{game}` is not made for {sides} sides, so {change}"));
        }
        // A side beyond those that the game knows has no class, so all that is barred to any is barred to it.
        let is_barred = |side: usize, name: &str| {
            base.barred.get(side).map_or_else(
                || base.barred.iter().any(|barred| is_among(barred, name)),
                |barred| is_among(barred, name),
            )
        };
        let freed: IndexSet<usize> = world
            .units
            .iter()
            .filter(|unit| unit.side.is_some_and(|side| is_barred(side.index(), &world.unit_type(unit).name)))
            .map(|unit| unit.kind.index())
            .collect();
        plan.preamble.extend(freed.iter().map(|&kind| format!("(add {} possible-sides \"\")", plan.units[kind])));
        if let Some(&first) = freed.first() {
            let hint = if game == "quest" { "; the preset `quest-classic` matches it" } else { "" };
            let example = &world.preset.unit_types()[first].name;
            plan.warnings.push(format!("Xconq's `{game}` keeps some units to certain sides, and that is lifted for {} types, such as `{example}`{hint}", freed.len()));
        }
        Ok(plan)
    }

    /// Declares types of the world's own, with just enough rules to move about.
    fn on_its_own(world: &'w World, lines: &[Lines<'w>], why: &str) -> Self {
        let preset = &world.preset;
        let symbols =
            |kind: &str, count: usize| (1..=count).map(|number| format!("{kind}-{number}")).collect::<Vec<_>>();
        let (terrains, line_types, units) = (
            symbols("land", preset.terrains().len()),
            symbols("line", lines.len()),
            symbols("piece", preset.unit_types().len().max(1)),
        );
        let mut forms = Vec::new();
        for (terrain, symbol) in preset.terrains().iter().zip(&terrains) {
            let (name, low, high) = (type_name(&terrain.name), terrain.elevation.start(), terrain.elevation.end());
            forms.push(format!("(terrain-type {symbol} (name {name}) (liquid {}) (capacity {}) (elevation-min {low}) (elevation-max {high}))", terrain.liquid, terrain.capacity));
        }
        for (line, symbol) in lines.iter().zip(&line_types) {
            forms.push(format!(
                "(terrain-type {symbol} (name {}) (subtype {}))",
                type_name(line.name),
                if line.is_link { "connection" } else { "border" }
            ));
        }
        forms.extend(
            preset
                .materials()
                .iter()
                .zip(1..)
                .map(|(name, number)| format!("(material-type stuff-{number} (name {}))", type_name(name))),
        );
        for (index, symbol) in units.iter().enumerate() {
            let kind = preset.unit_types().get(index);
            let is_mobile = kind.is_some_and(|kind| matches!(kind.icon, Icon::Token | Icon::Ship));
            forms.push(format!(
                "(unit-type {symbol} (name {}) (acp-per-turn {}))",
                type_name(kind.map_or("nothing", |kind| &kind.name)),
                2 * u8::from(is_mobile)
            ));
        }
        forms.push("(table unit-size-as-occupant (u* u* 0))\n(add u* capacity 1)".into());
        for (kind, symbol) in preset.unit_types().iter().zip(&units) {
            forms.push(format!("(table unit-size-in-terrain add ({symbol} t* {}))", kind.size));
            forms.extend(kind.supply.iter().zip(1..).filter(|(amount, _)| **amount > 0).map(|(amount, number)| {
                format!("(table unit-storage-x add ({symbol} stuff-{number} {}))", amount.min(&LARGEST))
            }));
            let sails = kind.favored_terrains().any(|terrain| preset.terrains()[terrain.index()].liquid);
            let closed = preset
                .terrains()
                .iter()
                .zip(&terrains)
                .filter(|(terrain, _)| terrain.liquid != sails || terrain.capacity < kind.size);
            forms.extend(closed.map(|(_, terrain)| format!("(table mp-to-enter-terrain add ({symbol} {terrain} 99))")));
        }
        forms.push(side_limits(world.sides.len().max(1) as i32));
        Self {
            base: None,
            area: Area::of(world.map()),
            terrains,
            units,
            lines: line_types.into_iter().zip(lines.iter().map(|line| line.sides)).collect(),
            materials: (0..preset.materials().len()).map(Some).collect(),
            preamble: forms,
            warnings: vec![format!("{why}, so the module declares its own types, with no rules of play but movement")],
        }
    }
}

/// Xconq makes a symbol of a type's name, so one that it has a use for gets a space after it.
fn type_name(name: &str) -> String {
    let is_reserved = ["true", "false", "nil", "u*", "t*", "m*", "a*"].contains(&name);
    string(&format!("{name}{}", if is_reserved { " " } else { "" }))
}

fn side_limits(sides: i32) -> String {
    format!("(set sides-min {sides})\n(set sides-max {sides})")
}

fn lines_of(world: &World) -> Vec<Lines<'_>> {
    let fixed = [
        ("river", world.rules().rivers.course == Course::Centers, &world.river_sides),
        ("road", true, &world.road_sides),
    ];
    let borders = world.borders.iter().map(|(name, sides)| (name.as_str(), false, sides));
    let all =
        fixed.into_iter().chain(borders).chain(world.links.iter().map(|(name, sides)| (name.as_str(), true, sides)));
    all.filter(|(.., sides)| sides.marked_sides().next().is_some())
        .map(|(name, is_link, sides)| Lines { name, is_link, sides })
        .collect()
}
