//! The fields of a scenario, from which its stored JSON Schema is derived.

use std::collections::BTreeMap;

use schemars::JsonSchema;

use super::records::{
    BridgeRecord, ChangeRecord, DisplacedRecord, RiverRecord, StockedCellRecord, UnitRecord, WanderingRecord,
};
use crate::preset::schema::Settings;
use crate::preset::schema::derived::{assert_is_stored, schema_of};
use crate::{Feature, Map, Properties, Province, Release, RoadReport, Side};

/// `height` rows of `width` numbers, by name. Row 0 is north. Odd rows sit half a cell to the east or, with flat-topped
/// hexes, odd columns half a cell to the south.
type Grids = BTreeMap<String, Vec<Vec<i32>>>;

/// A whole world.
#[derive(JsonSchema)]
#[schemars(title = "hexsynth scenario")]
#[expect(dead_code, reason = "only its shape is used")]
struct Scenario<'a> {
    #[schemars(extend("const" = super::FORMAT))]
    format: String,
    #[schemars(extend("const" = super::VERSION))]
    version: u64,
    generator: Release,
    seed: String,
    preset: Settings,
    map: Map,
    terrain_types: Vec<String>,
    /// In a layer `overlay:NAME`, 1 is the first of these, and 0 is none.
    overlay_types: Option<Vec<String>>,
    /// By `terrain`, `overlay` or `unit`, and then by the name of the type.
    properties: Option<BTreeMap<String, BTreeMap<String, Properties>>>,
    layers: Grids,
    /// Masks of the sides that a line runs along. Bit 0 is the north-east, and the rest follow clockwise.
    borders: Grids,
    /// Masks of the sides that a line crosses.
    links: Grids,
    rivers: Vec<RiverRecord<'a>>,
    bridges: Vec<BridgeRecord>,
    roads: RoadReport,
    sides: Vec<Side>,
    /// In the layer `province`, 1 is the first of these, and 0 is none.
    provinces: Option<Vec<Province>>,
    units: Vec<UnitRecord<'a>>,
    displaced: Option<Vec<DisplacedRecord<'a>>>,
    stocked_cells: Option<Vec<StockedCellRecord<'a>>>,
    wandering: Option<Vec<WanderingRecord<'a>>>,
    features: Vec<Feature>,
    changes: Vec<ChangeRecord<'a>>,
    /// The position of each edit that had nothing to act on, and the reason.
    idle_edits: Option<Vec<(usize, String)>>,
    warnings: Vec<String>,
    seal: Option<String>,
}

#[test]
fn the_stored_schema_is_that_of_the_types() {
    assert_is_stored(&schema_of::<Scenario<'_>>(), "src/scenario/scenario.schema.json");
}
