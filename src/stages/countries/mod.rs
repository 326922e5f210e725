//! Countries: a centre for each side, its starting units, and its growth.

mod facing;
mod growth;
mod layout;
mod packing;
mod reshape;
mod settle;
mod survey;

use super::occupancy::Occupancy;
use crate::Result;
use crate::hex::Cell;
use crate::preset::rules::{CountryRules, Id, Rules};
use crate::random::Stream;
use crate::world::{Side, SideId, World};

pub(super) fn found_countries(world: &mut World, rules: &Rules, stream: Stream) -> Result<()> {
    let Some(countries) = rules.countries.as_ref().filter(|countries| !countries.sides.is_empty()) else {
        return Ok(());
    };
    let centers = match rules.symmetry {
        Some(symmetry) => facing::choose_centers(world, countries, symmetry, stream.named("centers"))?,
        None => layout::choose_centers(world, countries, stream.named("centers"))?,
    };
    // In a symmetric world only the first side is built up, and the second is its image.
    let founders = if rules.symmetry.is_some() { 1 } else { centers.len() };
    draw_borders(world, countries, &centers);
    let mut ground = reshape::Ground::new(world, rules, countries, &centers[..founders]);
    ground.meet_quotas(world)?;
    let mut occupancy = Occupancy::of(world, rules);
    for side in (0..founders).map(SideId::from_index) {
        let dice = stream.named("units").numbered(side.index() as u64).dice();
        settle::settle(world, rules, side, &mut ground, &mut occupancy, dice)?;
    }
    growth::grow(world, rules, countries, &centers[..founders], &mut occupancy, stream.named("growth"))?;
    world.add_twins(0);
    Ok(())
}

/// Gives each side its disc. Where discs overlap, the nearer centre wins.
fn draw_borders(world: &mut World, countries: &CountryRules, centers: &[Cell]) {
    let map = world.map();
    for (index, (side, &center)) in countries.sides.iter().zip(centers).enumerate() {
        let class = side.class.map(|class| countries.class_names[class].clone());
        world.sides.push(Side { name: String::new(), center, class, color: side.color });
        for cell in map.disc(center, countries.radius) {
            let is_nearer = |rival: SideId| map.distance(cell, center) < map.distance(cell, centers[rival.index()]);
            if world.country[cell].is_none_or(is_nearer) {
                world.country[cell] = Some(SideId::from_index(index));
            }
        }
    }
}
