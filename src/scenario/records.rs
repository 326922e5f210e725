//! The items of a scenario's lists, as they stand in the file.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::Stage;
use crate::hex::{Cell, Map, Orientation, Spot};
use crate::world::{Bridge, Change, Mouth, Origin, River, SideId, Thing, Unit, Wandering, World};

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct UnitRecord<'a> {
    #[serde(rename = "type", borrow)]
    pub kind: Cow<'a, str>,
    pub at: Cell,
    pub side: Option<usize>,
    pub name: Option<Cow<'a, str>>,
    /// Materials of which it has none are left out.
    #[serde(default)]
    pub supply: IndexMap<Cow<'a, str>, u32>,
    /// If its type has one.
    // Otherwise it may be someone's own field, and hold anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<u32>"))]
    pub population: Option<serde_json::Value>,
    #[serde(default = "added_by_hand")]
    pub origin: Origin,
    /// Whether an edit placed it or moved it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub edited: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inside: Option<usize>,
    #[serde(default, skip_serializing_if = "<[Thing]>::is_empty")]
    pub holds: Cow<'a, [Thing]>,
}

fn added_by_hand() -> Origin {
    Origin::Edit
}

impl<'a> UnitRecord<'a> {
    pub fn of(world: &'a World, unit: &'a Unit, holds: &'a [Thing]) -> Self {
        let supply = world.preset.materials().iter().zip(unit.supply.iter()).filter(|(_, amount)| **amount > 0);
        Self {
            kind: (&world.unit_type(unit).name).into(),
            at: unit.at,
            side: unit.side.map(SideId::index),
            name: unit.name.as_ref().map(Cow::from),
            supply: supply.map(|(material, &amount)| (material.into(), amount)).collect(),
            population: unit.population.map(Into::into),
            origin: unit.origin,
            edited: unit.is_edited,
            inside: unit.inside,
            holds: holds.into(),
        }
    }
}

/// A unit that an edit moved or erased, as it stood before.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct DisplacedRecord<'a> {
    /// Where it was in the list of units.
    pub position: usize,
    #[serde(borrow)]
    pub unit: UnitRecord<'a>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct RiverRecord<'a> {
    /// The column, the row and the spot of each point.
    pub path: Vec<(i32, i32, SpotName)>,
    pub flow: Cow<'a, [u32]>,
    pub mouth: Mouth,
    /// Whether it was led on to a new mouth, because an edit filled in the water where it ended.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rerouted: bool,
}

/// A place on a hex: its middle or a corner. Pointy tops have corners to the north and south, and flat ones to the
/// west and east.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, schemars(rename = "Spot"))]
pub(super) enum SpotName {
    Center,
    North,
    South,
    West,
    East,
}

impl SpotName {
    pub fn of(map: Map, spot: Spot) -> Self {
        match (spot, map.orientation()) {
            (Spot::Center, _) => Self::Center,
            (Spot::North, Orientation::Pointy) => Self::North,
            (Spot::South, Orientation::Pointy) => Self::South,
            (Spot::North, Orientation::Flat) => Self::West,
            (Spot::South, Orientation::Flat) => Self::East,
        }
    }
}

impl<'a> RiverRecord<'a> {
    pub fn of(map: Map, river: &'a River) -> Self {
        let mut path = Vec::with_capacity(river.path.len());
        for point in &river.path {
            let Cell { col, row } = map.turn(point.cell);
            path.push((col, row, SpotName::of(map, point.spot)));
        }
        Self { path, flow: (&river.flow).into(), mouth: river.mouth, rerouted: river.is_rerouted }
    }
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct ChangeRecord<'a> {
    pub at: Cell,
    #[serde(borrow)]
    pub from: Cow<'a, str>,
    pub why: Cow<'a, str>,
    /// Left out for the lakes of rivers and for what countries need, as in the first scenarios.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stage: Option<Stage>,
}

impl<'a> ChangeRecord<'a> {
    pub fn of(world: &'a World, change: &'a Change) -> Self {
        let from = (&world.rules().terrains[change.from].name).into();
        let mut record = Self { at: change.at, from, why: (&change.why).into(), stage: None };
        if record.stage() != change.stage {
            record.stage = Some(change.stage);
        }
        record
    }

    pub fn stage(&self) -> Stage {
        let is_from_river = self.why == Change::LAKE || self.why == Change::BASIN;
        self.stage.unwrap_or(if is_from_river { Stage::Rivers } else { Stage::Countries })
    }
}

/// What a cell holds apart from its units.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct StockedCellRecord<'a> {
    pub at: Cell,
    pub holds: Cow<'a, [Thing]>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct BridgeRecord {
    pub at: Cell,
    /// The number of the bit of the side that it spans.
    pub side: Option<u8>,
}

impl BridgeRecord {
    pub fn of(map: Map, bridge: Bridge) -> Self {
        Self { at: map.turn(bridge.at), side: bridge.side.map(|side| map.side_number(side)) }
    }
}
