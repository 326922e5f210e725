//! Roads: between units, to the edge, across the world, and spurs to the units that those pass by.
//!
//! Searching the cell grid for every wanted road would cost far more than linear time. Instead, one flood from all
//! settlements (multi-source Dijkstra) splits the land into their Voronoi regions, which gives the best road between
//! each two neighbours. Routes are then searched with A* on the small graph of those roads.

mod catchments;
mod costs;
mod one_way;
mod search;
mod spurs;
mod trunks;
mod wants;

use costs::Costs;
use one_way::Want;
use trunks::Trunks;
use wants::Wants;

use crate::Result;
use crate::hex::{Directions, Grid};
use crate::random::Stream;
use crate::world::{Displaced, Land, RoadReport, Unit};

/// The sides by which a road leaves each cell.
type Roads = Grid<Directions>;

pub(super) fn build_roads(
    land: Land<'_>,
    rivers: &Grid<Directions>,
    units: &[Unit],
    displaced: &[Displaced],
    stream: Stream,
) -> Result<(Roads, RoadReport)> {
    let wants = Wants::draw(land, units, displaced, stream)?;
    let costs = Costs::new(land, rivers, stream.named("bends"));
    let mut roads = Grid::filled(land.map, Directions::default());
    let mut undelivered = wants.without_ends;
    if !wants.sites.is_empty() {
        let unmet = build_trunks(costs, &wants, &mut roads);
        undelivered += one_way::deliver(costs, &mut roads, &unmet);
        add_images(land, &mut roads);
    }
    spurs::add_spurs(costs, units, &mut roads, stream.named("spurs"));
    add_images(land, &mut roads);
    let sectors = land.rules.sectors();
    Ok((roads, RoadReport { wanted: sectors * wants.count(), undelivered: sectors * undelivered }))
}

/// Builds the wanted roads whose steps are allowed both ways, and returns the others.
fn build_trunks(costs: Costs<'_>, wants: &Wants, roads: &mut Roads) -> Vec<Want> {
    let sites = &wants.sites;
    let mut trunks = Trunks::new(costs, sites, roads);
    let mut unmet = Vec::new();
    for pair in trunks.connect(&wants.pairs) {
        unmet.push(Want { from: sites[pair.from as usize], to: Some(sites[pair.to as usize]) });
    }
    for site in trunks.connect_to_edge(&wants.to_edge) {
        unmet.push(Want { from: sites[site as usize], to: None });
    }
    unmet
}

fn add_images(land: Land<'_>, roads: &mut Roads) {
    if let Some(symmetry) = land.rules.symmetry {
        symmetry.complete(roads);
    }
}
