//! The items of a scenario's lists, as they stand in the file.

use std::borrow::Cow;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::hex::{Cell, Point, Spot};
use crate::world::{Change, Mouth, Origin, River, SideId, Thing, Wandering, World};

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct UnitRecord<'a> {
    #[serde(rename = "type", borrow)]
    pub kind: Cow<'a, str>,
    pub at: Cell,
    pub side: Option<usize>,
    pub name: Option<Cow<'a, str>>,
    /// Materials of which it has none are left out.
    pub supply: IndexMap<Cow<'a, str>, u32>,
    pub origin: Origin,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inside: Option<usize>,
    #[serde(default, skip_serializing_if = "<[Thing]>::is_empty")]
    pub holds: Cow<'a, [Thing]>,
}

impl<'a> UnitRecord<'a> {
    pub fn of(world: &'a World, position: usize) -> Self {
        let unit = &world.units[position];
        let supply = world.preset.materials().iter().zip(unit.supply.iter()).filter(|(_, amount)| **amount > 0);
        Self {
            kind: (&world.unit_type(unit).name).into(),
            at: unit.at,
            side: unit.side.map(SideId::index),
            name: unit.name.as_ref().map(Cow::from),
            supply: supply.map(|(material, &amount)| (material.into(), amount)).collect(),
            origin: unit.origin,
            inside: unit.inside,
            holds: world.contents(position).into(),
        }
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct RiverRecord<'a> {
    /// The column, the row and the spot of each point.
    pub path: Vec<(i32, i32, Spot)>,
    pub flow: Cow<'a, [u32]>,
    pub mouth: Mouth,
}

impl<'a> RiverRecord<'a> {
    pub fn of(river: &'a River) -> Self {
        let path = river.path.iter().map(|&Point { cell, spot }| (cell.col, cell.row, spot)).collect();
        Self { path, flow: (&river.flow).into(), mouth: river.mouth }
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct ChangeRecord<'a> {
    pub at: Cell,
    #[serde(borrow)]
    pub from: Cow<'a, str>,
    pub why: Cow<'a, str>,
}

impl<'a> ChangeRecord<'a> {
    pub fn of(world: &'a World, change: &'a Change) -> Self {
        Self { at: change.at, from: (&world.rules().terrains[change.from].name).into(), why: (&change.why).into() }
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct WanderingRecord<'a> {
    #[serde(borrow)]
    pub terrain: Cow<'a, str>,
    pub danger: u8,
    pub encounters: Cow<'a, [Vec<Thing>]>,
}

impl<'a> WanderingRecord<'a> {
    pub fn of(world: &'a World, table: &'a Wandering) -> Self {
        let terrain = (&world.rules().terrains[table.terrain].name).into();
        Self { terrain, danger: table.danger, encounters: (&table.encounters).into() }
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct BridgeRecord {
    pub at: Cell,
    /// The number of the bit of the side that it spans.
    pub side: Option<u8>,
}

/// The name of the layer that holds the cells' stocks of a material.
pub(super) fn stock_layer(material: &str) -> String {
    format!("stock:{material}")
}
