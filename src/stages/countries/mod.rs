//! Countries: a centre for each side, its starting units, and its growth.

mod bodies;
mod facing;
pub(super) mod growth;
mod layout;
mod packing;
mod reach;
pub(super) mod realms;
mod reshape;
mod settle;
mod survey;

use bodies::Bodies;
use growth::Growth;
use reshape::Homelands;
use survey::Surveyor;

use super::alteration::Alteration;
use super::occupancy::Occupancy;
use super::site::Surroundings;
use crate::hex::{Cell, Grid, Map};
use crate::preset::rules::{CountryRules, Id};
use crate::preset::schema::Balance;
use crate::random::Stream;
use crate::world::{Land, Side, SideId, Unit};
use crate::{Error, Result};

/// Names the stream, within that of this stage, from which countries grow.
pub(super) const GROWTH: &str = "growth";

/// The side whose country each cell is in.
pub(super) type Owners = Grid<Option<SideId>>;

pub(super) struct Countries {
    /// They have no names yet.
    pub sides: Vec<Side>,
    pub owners: Owners,
    /// Those that there were before, and the new ones.
    pub units: Vec<Unit>,
    /// What had to change for the sides to start.
    pub alterations: Vec<Alteration>,
    /// Whether one of those moved the shore beside a river, which has yet to follow it.
    pub diverts_rivers: bool,
}

pub(super) fn found_countries(
    surroundings: Surroundings<'_>,
    units: &[Unit],
    rules: &CountryRules,
    stream: Stream,
) -> Result<Countries> {
    let bodies = Bodies::of(surroundings.land, rules);
    let surveyor = Surveyor::new(surroundings, rules, &bodies);
    let centers = choose_centers(surroundings.land, rules, &surveyor, stream.named("centers"))?;
    let surroundings = Surroundings { centers: &centers, ..surroundings };
    // The rivers are left as they are, unless the sides cannot start otherwise.
    let settle = |may_divert_rivers| settle_all(surroundings, &bodies, units, rules, may_divert_rivers, stream);
    match settle(false) {
        Err(Error::Impossible(_)) => settle(true),
        result => result,
    }
}

fn choose_centers(land: Land<'_>, rules: &CountryRules, surveyor: &Surveyor<'_>, stream: Stream) -> Result<Vec<Cell>> {
    let starts = &rules.starts;
    // A side alone has nobody to race, and needs only a good disc.
    let is_left_alone = rules.sides.len() == 1 && starts.fixed.is_empty() && starts.sides_per_landmass.is_none();
    let centers = if let Some(symmetry) = land.rules.symmetry {
        facing::choose_centers(land.map, rules, surveyor, symmetry, stream)?
    } else if starts.balance == Balance::Reach && !is_left_alone {
        reach::choose_centers(land, rules, surveyor, stream)?
    } else {
        layout::choose_centers(land.map, rules, surveyor, stream)?
    };
    if centers.iter().any(|&center| surveyor.forbids(center)) {
        return Err(Error::Impossible(
            "this world has no place that `countries.site` allows for one of the sides; loosen that, lower \
             `countries.separation` or `countries.sides`, or try another seed"
                .into(),
        ));
    }
    Ok(centers)
}

fn settle_all(
    surroundings: Surroundings<'_>,
    bodies: &Bodies,
    units: &[Unit],
    rules: &CountryRules,
    may_divert_rivers: bool,
    stream: Stream,
) -> Result<Countries> {
    let Surroundings { land, river_sides: rivers, centers, .. } = surroundings;
    let mut owners = Grid::filled(land.map, None);
    claim_discs(&mut owners, land.map, centers, rules.radius);

    // In a symmetric world only the first side is built up, and the others are its images.
    let founder_count = if land.rules.symmetry.is_some() { 1 } else { centers.len() };
    let founders: Vec<SideId> = (0..founder_count).map(SideId::from_index).collect();
    let mut homelands = Homelands::new(land, rivers, rules, &centers[..founder_count], stream.named("turns"));
    homelands.may_divert_rivers = may_divert_rivers;
    homelands.meet_quotas()?;
    let mut occupancy = Occupancy::new(land.rules, units.to_vec());
    for &side in &founders {
        let dice = stream.named("units").numbered(side.index() as u64).dice();
        settle::settle(side, &owners, bodies, &mut homelands, &mut occupancy, dice)?;
    }
    let settled = Surroundings { land: homelands.land(), ..surroundings };
    Growth::new(settled, rules, &mut owners, stream.named(GROWTH)).gaining_units(&mut occupancy).grow(&founders)?;

    let sides = rules.sides.iter().enumerate().map(|(index, side)| Side {
        name: String::new(),
        center: centers[index],
        class: side.class.map(|class| rules.class_names[class].clone()),
        color: side.color,
        team: rules.starts.teams.get(index).copied(),
        moved_from: None,
    });
    let alterations = homelands.into_alterations();
    let diverts_rivers = alterations.iter().any(|&Alteration { at, to, .. }| {
        land.is_liquid(at) != land.rules.terrains[to].liquid && reshape::is_by_river(land.map, rivers, at)
    });
    Ok(Countries { sides: sides.collect(), owners, units: occupancy.into_units(), alterations, diverts_rivers })
}

/// Gives each side its disc. Where discs overlap, the nearer centre wins.
pub(super) fn claim_discs(owners: &mut Owners, map: Map, centers: &[Cell], radius: u32) {
    for (index, &center) in centers.iter().enumerate() {
        for cell in map.interior_disc(center, radius) {
            let is_nearer = |rival: SideId| map.distance(cell, center) < map.distance(cell, centers[rival.index()]);
            if owners[cell].is_none_or(is_nearer) {
                owners[cell] = Some(SideId::from_index(index));
            }
        }
    }
}
