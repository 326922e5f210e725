//! How a world's types and sides are to be said in Xconq, and what has to be adapted.

use std::borrow::Cow;

use indexmap::IndexSet;

use super::area::Area;
use super::check_preset;
use super::limits::{LARGEST, MOST_SIDES, MOST_TERRAINS, check_counts};
use super::own_types::OwnTypes;
use crate::hex::{Directions, Grid, Map, Shape};
use crate::preset::UnitTypeId;
use crate::preset::schema::{Course, Line, XconqSettings};
use crate::spelling::fold;
use crate::{Result, World};

/// The symbol of a border or a connection, and the sides that have it.
type TypedLines<'w> = (String, Cow<'w, Grid<Directions>>);

pub(super) struct Plan<'w> {
    pub base: Option<&'w str>,
    pub area: Area,
    /// The symbol of each type.
    pub terrains: Vec<String>,
    pub units: Vec<String>,
    pub lines: Vec<TypedLines<'w>>,
    /// For each of Xconq's materials, which of ours it is.
    pub materials: Vec<Option<usize>>,
    /// The forms that declare or adapt the game.
    pub preamble: Vec<String>,
    pub warnings: Vec<String>,
}

/// A river, a road, a border or a link that the world has any of.
pub(super) struct Lines<'w> {
    pub name: &'w str,
    pub is_link: bool,
    sides: &'w Grid<Directions>,
}

impl<'w> Plan<'w> {
    pub fn of(world: &'w World) -> Result<Self> {
        let lines = lines_of(world);
        check_preset(&world.preset)?;
        check_counts(world.sides.len(), world.preset.terrains().len() + lines.len(), world.units.len())?;
        let mut plan = match &world.preset.settings().xconq {
            Some(base) if !base.game.is_empty() => Self::on_base(world, base, &lines).unwrap_or_else(|lacked| {
                Self::on_its_own(world, &lines, &format!("Xconq's game `{}` has no `{lacked}`", &*base.game))
            }),
            _ => Self::on_its_own(world, &lines, "the preset names no Xconq game"),
        };
        if world.map().shape() == Shape::Rectangle {
            plan.warnings.push(format!(
                "Xconq has no rectangles, so the world is set in a hexagon {} wide, filled out with its rim's terrain",
                plan.area.width
            ));
        }
        if world.units.iter().flat_map(|unit| unit.supply.iter()).any(|&amount| amount > LARGEST) {
            plan.warnings.push(format!("supplies are capped at Xconq's limit of {LARGEST}"));
        }
        Ok(plan)
    }

    /// The error names something of the world's that the game lacks.
    fn on_base(world: &'w World, base: &'w XconqSettings, lines: &[Lines<'w>]) -> Result<Self, String> {
        let preset = &world.preset;
        let materials = preset.materials();
        if let Some(lacked) = materials.iter().find(|name| !is_among(&base.materials, name)) {
            return Err(lacked.clone());
        }
        let terrains = preset.terrains().iter().map(|terrain| type_symbol(base, &base.terrains, &terrain.name));
        let units = preset.unit_types().iter().map(|kind| type_symbol(base, &base.units, &kind.name));
        let our_materials =
            base.materials.iter().map(|known| materials.iter().position(|name| fold(name) == fold(known)));
        let mut plan = Self {
            base: Some(&base.game),
            area: Area::of(world.map()),
            terrains: terrains.collect::<Result<_, _>>()?,
            units: units.collect::<Result<_, _>>()?,
            lines: typed_lines(world, base, lines)?,
            materials: our_materials.collect(),
            preamble: Vec::new(),
            warnings: base.caveats.iter().map(|caveat| caveat.0.clone()).collect(),
        };
        plan.fit_sides(world, base);
        plan.lift_bars(world, base);
        Ok(plan)
    }

    /// Makes the game take as many sides as the world has.
    fn fit_sides(&mut self, world: &World, base: &XconqSettings) {
        let sides = world.sides.len() as i32;
        let (least, most) = base.sides.map_or((1, MOST_SIDES as i32), |range| (range.0.0, range.1.0));
        self.preamble.push(side_limits(sides.max(least)));
        let change = if sides > most {
            format!("its limit of {most} is raised")
        } else if sides < least {
            format!("it makes them up to {least} with sides that have nothing")
        } else {
            return;
        };
        self.warnings.push(format!("Xconq's `{}` is not made for {sides} sides, so {change}", &*base.game));
    }

    /// Lets sides keep the units that the game would bar to them.
    fn lift_bars(&mut self, world: &World, base: &XconqSettings) {
        let freed: IndexSet<UnitTypeId> = world
            .units
            .iter()
            .filter(|unit| unit.side.is_some_and(|side| is_barred(base, side.index(), &world.unit_type(unit).name)))
            .map(|unit| unit.kind)
            .collect();
        for kind in &freed {
            self.preamble.push(format!("(add {} possible-sides \"\")", self.units[kind.index()]));
        }
        if let Some(first) = freed.first() {
            let game = &*base.game;
            let hint = if game == "quest" { "; the preset `quest-classic` matches it" } else { "" };
            let example = &world.preset.unit_types()[first.index()].name;
            self.warnings.push(format!(
                "Xconq's `{game}` keeps some units to certain sides, and that is lifted for {} types, \
                 such as `{example}`{hint}",
                freed.len()
            ));
        }
    }

    fn on_its_own(world: &'w World, lines: &[Lines<'w>], why: &str) -> Self {
        let preset = &world.preset;
        let types = OwnTypes::new(preset, lines);
        let mut preamble = types.declarations(preset, lines);
        preamble.extend(types.rules(preset));
        preamble.push(side_limits(world.sides.len().max(1) as i32));
        Self {
            base: None,
            area: Area::of(world.map()),
            terrains: types.terrains,
            units: types.units,
            lines: types.lines.into_iter().zip(lines.iter().map(|line| Cow::Borrowed(line.sides))).collect(),
            materials: (0..preset.materials().len()).map(Some).collect(),
            preamble,
            warnings: vec![format!("{why}, so the module declares its own types, with no rules of play but movement")],
        }
    }
}

fn is_among(known: &[Line], name: &str) -> bool {
    known.iter().any(|known| fold(known) == fold(name))
}

fn is_barred(base: &XconqSettings, side: usize, unit_type: &str) -> bool {
    match base.barred.get(side) {
        Some(barred) => is_among(barred, unit_type),
        // A side beyond those that the game knows has no class, so all that is barred to any is barred to it.
        None => base.barred.iter().any(|barred| is_among(barred, unit_type)),
    }
}

/// The game's symbol for the type `name`, which must be among the `known` ones. The error is that name.
fn type_symbol(base: &XconqSettings, known: &[Line], name: &str) -> Result<String, String> {
    let known = known.iter().find(|known| fold(known) == fold(name)).ok_or(name)?;
    between_bars(base.symbols.get(&known.0).unwrap_or(known)).ok_or_else(|| name.to_owned())
}

/// Each of `lines` under the game's symbol for it. The error names one that the game lacks.
fn typed_lines<'w>(world: &World, base: &XconqSettings, lines: &[Lines<'w>]) -> Result<Vec<TypedLines<'w>>, String> {
    let mut typed = Vec::new();
    for line in lines {
        let mut symbols = vec![line_symbol(base, line)?];
        if line.name == "river" {
            symbols.extend(base.more_rivers.iter().filter_map(|symbol| between_bars(symbol)).take(MOST_TERRAINS));
        }
        if symbols.len() == 1 {
            typed.push((symbols.remove(0), Cow::Borrowed(line.sides)));
        } else {
            let shares = deal_out(world.map(), line.sides, symbols.len());
            typed.extend(symbols.into_iter().zip(shares.into_iter().map(Cow::Owned)));
        }
    }
    Ok(typed)
}

/// Deals the separate networks of `sides` out in turn, into `count` grids.
fn deal_out(map: Map, sides: &Grid<Directions>, count: usize) -> Vec<Grid<Directions>> {
    let mut shares = vec![Grid::filled(map, Directions::default()); count];
    sides.visit_networks(map, |network, cell| shares[network % count][cell] = sides[cell]);
    shares
}

fn line_symbol(base: &XconqSettings, line: &Lines<'_>) -> Result<String, String> {
    let symbol = match line.name {
        "river" if line.is_link != base.river_is_link => return Err("river of that course".into()),
        "river" => &base.river,
        "road" => &base.road,
        name => return type_symbol(base, &base.terrains, name),
    };
    between_bars(symbol).ok_or_else(|| line.name.to_owned())
}

/// Between bars, a symbol may hold any character but a bar.
fn between_bars(symbol: &str) -> Option<String> {
    (!symbol.is_empty() && !symbol.contains('|')).then(|| format!("|{symbol}|"))
}

fn side_limits(sides: i32) -> String {
    format!("(set sides-min {sides})\n(set sides-max {sides})")
}

fn lines_of(world: &World) -> Vec<Lines<'_>> {
    let mut lines = vec![
        Lines { name: "river", is_link: world.rules().rivers.course == Course::Centers, sides: &world.river_sides },
        Lines { name: "road", is_link: true, sides: &world.road_sides },
    ];
    for (name, sides) in world.borders.iter() {
        lines.push(Lines { name, is_link: false, sides });
    }
    for (name, sides) in world.links.iter() {
        lines.push(Lines { name, is_link: true, sides });
    }
    lines.retain(|line| line.sides.marked_sides().next().is_some());
    lines
}
