//! Roads and the other kinds of route: between units, to the edge, across the world, and spurs to the units that those
//! pass by. One kind is built after another, all by this code, which calls any of them a road.
//!
//! Searching the cell grid for every wanted road would cost far more than linear time. Instead, one flood from all
//! settlements (multi-source Dijkstra) splits the land into their Voronoi regions, which gives the best road between
//! each two neighbours. Routes are then searched with A* on the small graph of those roads.

mod catchments;
mod costs;
mod ferries;
mod flood;
mod lanes;
mod one_way;
mod search;
mod setting;
mod spurs;
mod trunks;
mod wants;
mod ways_home;

use costs::Costs;
use one_way::Want;
use setting::Setting;
use trunks::Trunks;
use wants::Wants;

use crate::Result;
use crate::hex::{Directions, Grid};
use crate::preset::schema::Medium;
use crate::random::Stream;
use crate::world::{Displaced, Land, RoadReport, Unit};

/// The sides by which a road leaves each cell.
type Roads = Grid<Directions>;

/// Each kind of route in the order of the rules, and how the first of them, the roads, fared.
pub(super) fn build_routes(
    land: Land<'_>,
    rivers: &Grid<Directions>,
    units: &[Unit],
    displaced: &[Displaced],
    stream: Stream,
) -> Result<(Vec<Roads>, RoadReport)> {
    let mut built: Vec<Roads> = Vec::new();
    let mut reports = Vec::new();
    for route in &land.rules.routes {
        let stream = if built.is_empty() { stream } else { stream.named("route").named(&route.name) };
        let setting = Setting::survey(land, route, units, &built);
        let costs = Costs::new(land, rivers, route, &setting, stream.named("bends"));
        // The routes that it uses count as its own while it is built.
        let mut roads = setting.shared.clone().unwrap_or_else(|| Grid::filled(land.map, Directions::default()));
        reports.push(build_route(costs, units, displaced, &mut roads, stream)?);
        for (cell, side) in setting.shared.iter().flat_map(|shared| shared.marked_sides()) {
            roads.part(land.map, cell, side);
        }
        built.push(roads);
    }
    Ok((built, reports[0]))
}

fn build_route(
    costs: Costs<'_>,
    units: &[Unit],
    displaced: &[Displaced],
    roads: &mut Roads,
    stream: Stream,
) -> Result<RoadReport> {
    let land = costs.land;
    let wants = Wants::draw(costs, units, displaced, stream)?;
    let mut undelivered = wants.without_ends;
    if costs.route.over == Medium::Strait {
        ferries::add_ferries(costs, &wants, roads);
    } else {
        if !wants.sites.is_empty() {
            let unmet = build_trunks(costs, &wants, roads);
            undelivered += one_way::deliver(costs, roads, &unmet);
            add_images(land, roads);
        }
        spurs::add_spurs(costs, units, roads, stream.named("spurs"));
    }
    add_images(land, roads);
    let sectors = land.rules.sectors();
    Ok(RoadReport { wanted: sectors * wants.count(), undelivered: sectors * undelivered })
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
