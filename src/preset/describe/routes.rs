//! Roads and the other routes in words.

use super::overlays::by_ground;
use super::phrases::{by_name, grouped, grouped_lines, list, under};
use crate::preset::rules::{Demand, RouteRules, Rules};
use crate::preset::schema::Medium;

pub(super) fn routes(rules: &Rules) -> Vec<String> {
    let mut lines = one_route(rules, &rules.routes[0]);
    for route in &rules.routes[1..] {
        let course = match route.over {
            Medium::Land => "over land".to_owned(),
            Medium::Water => format!("over water, more than {} cells offshore where it can", route.offshore),
            Medium::Strait => "over straits, from one landmass to another".to_owned(),
        };
        lines.push(format!("{}: {course}.", route.name));
        let mut details = one_route(rules, route);
        if details.is_empty() {
            details.push("Nothing wants it.".to_owned());
        }
        lines.extend(details.iter().map(|line| format!("  {line}")));
    }
    lines
}

fn one_route(rules: &Rules, route: &RouteRules) -> Vec<String> {
    let mut lines = wanted(rules, route);
    if lines.is_empty() && route.uses.is_empty() {
        return lines;
    }
    let name = &route.name;
    let spurs = per_demand(rules, route, |demand| {
        demand.spur.map(|spur| format!("{}%, if a {name} is within {}", spur.chance, spur.range))
    });
    lines.extend(under(&format!("The chance of a spur to a unit left without a {name}:"), spurs));
    if !route.uses.is_empty() {
        let used = list(route.uses.iter().map(|&other| &rules.routes[other].name));
        lines.push(format!("It follows these where they serve: {used}."));
    }
    let shunned = rules.unit_types.iter().filter_map(|(id, kind)| Some((kind.name.as_str(), route.shun[id]?)));
    for (names, cells) in grouped(shunned) {
        lines.push(format!("Where it can, a {name} keeps a distance of more than {cells} from: {names}."));
    }
    let routing = &route.routing;
    let rows = rules.terrains.iter().filter_map(|(id, from)| {
        Some((from.name.as_str(), by_ground(rules, &routing.weights[id], &routing.overlay_weights[id], " into")?))
    });
    let rows = grouped(rows).into_iter().map(|(names, weights)| format!("  from {names}: {weights}"));
    lines.extend(under("The weight of a step (no other is allowed):", rows.collect()));
    lines
}

/// What makes a route be built at all.
fn wanted(rules: &Rules, route: &RouteRules) -> Vec<String> {
    let name = &route.name;
    let between = per_demand(rules, route, |demand| {
        by_name(demand.to.iter().map(|&(other, chance)| (rules.unit_types[other].name.as_str(), chance)), "% to")
    });
    let mut lines = under(&format!("The chance of a {name} to each unit within {} cells:", route.range), between);
    let to_edge = per_demand(rules, route, |demand| demand.to_edge.is_some().then(|| format!("{}%", demand.to_edge)));
    lines.extend(under(&format!("The chance of a {name} to the edge:"), to_edge));
    if route.edge_to_edge.is_some() {
        lines.push(format!("From edge to edge: {}% of twice the width and height.", route.edge_to_edge));
    }
    let always = list(rules.unit_types.iter().filter(|&(id, _)| route.demands[id].always).map(|(_, kind)| &kind.name));
    if !always.is_empty() {
        lines.push(format!("Sure of a {name} wherever one can reach another place: {always}."));
    }
    lines
}

/// A line for each group of unit types of whose demand `fact` says the same.
fn per_demand(rules: &Rules, route: &RouteRules, fact: impl Fn(&Demand) -> Option<String>) -> Vec<String> {
    let facts = rules.unit_types.iter().filter_map(|(id, kind)| Some((kind.name.as_str(), fact(&route.demands[id])?)));
    grouped_lines(facts)
}
