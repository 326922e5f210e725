//! The keys `count`, `cluster` and `near_start`, as plain numbers for this world.

use std::ops::RangeInclusive;

use super::place::Place;
use super::stock::plain_formula;
use crate::limits;
use crate::preset::schema::{ClusterSettings, NearStartSettings, Quantity, Source, Span};
use crate::spelling::{fold, suggest};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CountRule {
    /// Whose keys these are, such as `unit.oasis`. Messages name it.
    pub owner: String,
    /// How many single ones, or else clusters, the world has. `None` leaves that to chance.
    pub total: Option<RangeInclusive<u32>>,
    pub cluster: Option<Cluster>,
    /// These come besides the total.
    pub near_start: Option<NearStart>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cluster {
    pub size: RangeInclusive<u32>,
    pub radius: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NearStart {
    pub count: u32,
    pub distance: RangeInclusive<u32>,
}

/// The three keys of one item, as they were written.
#[derive(Clone, Copy)]
pub(super) struct CountKeys<'s> {
    pub count: Option<&'s Quantity>,
    pub cluster: Option<&'s ClusterSettings>,
    pub near_start: Option<&'s NearStartSettings>,
}

/// The values of the names in a count.
#[derive(Clone, Copy)]
pub(super) struct WorldSize {
    pub sides: u32,
    /// Inside the rim.
    pub cells: usize,
}

impl CountRule {
    /// The rule of the item at `owner`. An empty `count`, or a `near_start` of none, undoes an inherited one.
    #[inline(never)]
    pub(super) fn resolve(keys: CountKeys<'_>, world: WorldSize, owner: &Place<'_>) -> Self {
        if keys.cluster.is_some() && keys.count.is_none() {
            owner.at("cluster").report_key("`cluster` needs a `count`", "add one, to say how many clusters there are");
        }
        let is_undone = matches!(keys.count, Some(Quantity::Exact(source)) if source.text().is_empty());
        let count = keys.count.filter(|_| !is_undone);
        let total = count.map(|count| resolve_range(count, 0..=limits::COUNT, world, &owner.at("count")));
        let cluster = keys.cluster.filter(|_| total.is_some()).map(|cluster| Cluster {
            size: resolve_range(&cluster.size, 1..=limits::CLUSTER_SIZE, world, &owner.at("cluster").at("size")),
            radius: cluster.radius.unsigned(),
        });
        let near_start = keys.near_start.filter(|near| near.count.0 > 0).map(|near| {
            let Span(least, most) = near.distance;
            NearStart { count: near.count.unsigned(), distance: least.unsigned()..=most.unsigned() }
        });
        Self { owner: owner.path(), total, cluster, near_start }
    }

    /// Whether it asks for anything.
    pub fn is_used(&self) -> bool {
        self.total.is_some() || self.near_start.is_some()
    }
}

/// After a mistake, it gives the least that is `allowed`.
fn resolve_range(
    quantity: &Quantity,
    allowed: RangeInclusive<u32>,
    world: WorldSize,
    place: &Place<'_>,
) -> RangeInclusive<u32> {
    let ends = match quantity {
        Quantity::Exact(source) => resolve_number(source, &allowed, world, place).map(|number| (number, number)),
        Quantity::Range([low, high]) => {
            resolve_number(low, &allowed, world, place).zip(resolve_number(high, &allowed, world, place))
        }
    };
    let (low, high) = ends.unwrap_or((*allowed.start(), *allowed.start()));
    if low > high {
        place.report(format!("`{}` comes to [{low}, {high}]", place.path()), "put the lower number first");
    }
    low..=high
}

fn resolve_number(source: &Source, allowed: &RangeInclusive<u32>, world: WorldSize, place: &Place<'_>) -> Option<u32> {
    let meaning = |name: &str, _| match fold(name).as_str() {
        "sides" => Ok(f64::from(world.sides)),
        "cells" => Ok(world.cells as f64),
        _ => Err(format!("unknown name `{name}`\n{}", suggest(name, ["sides", "cells"]))),
    };
    let formula = plain_formula(&source.text(), &meaning, place)?;
    let number = formula.number(&mut |value: &f64| Ok((*value).into())).unwrap_or(f64::NAN).round();
    let least = allowed.start();
    let most = allowed.end();
    if !(f64::from(*least)..=f64::from(*most)).contains(&number) {
        let message = format!("`{}` comes to {number}, and must be from {least} to {most}", place.path());
        place.report(message, "write a range as [8, 12]; `min` and `max` keep a formula within bounds");
        return None;
    }
    Some(number as u32)
}
