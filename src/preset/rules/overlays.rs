//! The rules for overlays: forest, hills or a resource on top of a terrain.

use super::Catalogs;
use super::classifier::Claim;
use super::count::{CountKeys, CountRule, WorldSize};
use super::ids::{OverlayId, PerOverlay, PerTerrain, PerUnitType, TerrainId};
use super::place::Place;
use super::site::{SiteFact, SiteRule, Starts};
use super::units::UnitType;
use crate::Stage;
use crate::limits::OVERLAY_LAYERS;
use crate::preset::schema::{Badge, ByName, Color, Mark, OverlaySettings, Percent, Properties};
use crate::sorting::Sorting;
use crate::spelling::fold;

const DEFAULT_LAYER: &str = "cover";
/// In cells.
const DEFAULT_PATCH: u32 = 4;

/// A kind of thing that lies on top of a terrain, such as forest, hills or iron.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlay {
    /// As the preset spells it.
    pub name: String,
    /// A cell holds at most one overlay of each layer.
    pub layer: String,
    /// The preset's color for it, or else one that suits its mark.
    pub color: Color,
    /// What the preset says of it for the game's sake.
    pub properties: Properties,
    pub(crate) on_terrain: PerTerrain<Percent>,
    pub(crate) on_overlays: OverlayWeights,
    pub(crate) claim: Claim,
    pub(crate) site: Option<SiteRule>,
    pub(crate) count: CountRule,
    /// `Resources` if it must wait for the starts, and otherwise `Overlays`.
    pub(crate) stage: Stage,
    pub(crate) patch: u32,
    /// In hundredths.
    pub(crate) worth: i32,
    pub(crate) mark: Mark,
    /// One that has a badge does not color the ground.
    pub(crate) badge: Option<Badge>,
}

/// The entry of an overlay's `on` that applies to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Base {
    Terrain(TerrainId),
    Overlay(OverlayId),
}

impl Overlay {
    /// What it would lie on in a cell of `terrain` that has the overlays `present`, and its share of that.
    /// `None` if it cannot lie there.
    pub(crate) fn base(&self, terrain: TerrainId, present: &[OverlayId]) -> Option<(Base, Percent)> {
        let (base, share) = match self.on_overlays.deciding(present) {
            Some((overlay, share)) => (Base::Overlay(overlay), share),
            None => (Base::Terrain(terrain), self.on_terrain[terrain]),
        };
        share.is_some().then_some((base, share))
    }
}

/// The entries for overlays in a table of terrains, lowest first.
///
/// On a cell that has such an overlay, its entry takes the place of the terrain's. Of several, the lowest counts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct OverlayWeights(pub Vec<(OverlayId, Percent)>);

impl OverlayWeights {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The entry that counts on a cell with the overlays `present`, if any does.
    pub fn deciding(&self, present: &[OverlayId]) -> Option<(OverlayId, Percent)> {
        self.0.iter().copied().find(|(overlay, _)| present.contains(overlay))
    }
}

impl Catalogs<'_> {
    /// Reads a table that may name terrains, groups and overlays.
    pub(super) fn terrains_and_overlays(
        &self,
        table: &ByName<Percent>,
        place: &Place<'_>,
    ) -> (PerTerrain<Percent>, OverlayWeights) {
        let mut of_terrains = ByName::default();
        let mut of_overlays = Vec::new();
        for (name, &weight) in table {
            if self.overlays.has(name) {
                of_overlays.extend(self.overlays.find(name, place).map(|overlay| (overlay, weight)));
            } else if self.terrains.knows(name) || !self.overlays.was_removed(name) {
                of_terrains.insert(name.clone(), weight);
            }
        }
        of_overlays.order_by_key(|&(overlay, weight)| (weight, overlay));
        (self.terrains.table(&of_terrains, place), OverlayWeights(of_overlays))
    }
}

#[inline(never)]
pub(super) fn resolve(catalogs: &Catalogs<'_>, world: WorldSize) -> PerOverlay<Overlay> {
    let mut overlays: Vec<Overlay> = Vec::new();
    let mut layers: Vec<String> = Vec::new();
    for (item, place) in catalogs.overlays.items() {
        if catalogs.terrains.knows(&item.name) {
            let message = format!("`{}` is already the name of a terrain or a group", &*item.name);
            place.at("name").report(message, "give the overlay another name, or remove that terrain");
        }
        let layer = layer_of(item, &mut layers, &place);
        let mut overlay = resolve_one(item, layer, catalogs, world, &place);
        for base in overlay.on_overlays.0.iter().filter_map(|(base, _)| overlays.get(base.index())) {
            overlay.stage = overlay.stage.max(base.stage);
        }
        check_bases(&overlay, &overlays, catalogs, &place.at("on"));
        if item.on.is_empty() {
            place.report(format!("`{}` needs an `on`", place.path()), "such as: on = { plains = 30 }");
        }
        overlays.push(overlay);
    }
    overlays.into_iter().collect()
}

/// The name of an item's layer, as it was first spelled. A new one is added to `layers`.
fn layer_of(item: &OverlaySettings, layers: &mut Vec<String>, place: &Place<'_>) -> String {
    let name = if item.layer.trim().is_empty() { DEFAULT_LAYER } else { item.layer.trim() };
    if let Some(known) = layers.iter().find(|known| fold(known) == fold(name)) {
        return known.clone();
    }
    if layers.len() == OVERLAY_LAYERS {
        let help = format!("use one of: {}", layers.join(", "));
        place.at("layer").report(format!("overlays can have at most {OVERLAY_LAYERS} layers"), help);
    }
    layers.push(name.to_owned());
    name.to_owned()
}

fn resolve_one(
    item: &OverlaySettings,
    layer: String,
    catalogs: &Catalogs<'_>,
    world: WorldSize,
    place: &Place<'_>,
) -> Overlay {
    let (on_terrain, on_overlays) = catalogs.terrains_and_overlays(&item.on, &place.at("on"));
    let site = SiteRule::resolve(item.site.as_ref(), Starts::Known, catalogs, &place.at("site"));
    let keys =
        CountKeys { count: item.count.as_ref(), cluster: item.cluster.as_ref(), near_start: item.near_start.as_ref() };
    let count = CountRule::resolve(keys, world, place);
    let needs_starts = count.is_used() || site.iter().flat_map(SiteRule::facts).any(SiteFact::needs_starts);
    let mark = item.mark.unwrap_or(Mark::None);
    let has_no_looks = item.mark.is_none() && item.color.is_none();
    let default_patch = if item.icon.is_some() { 1 } else { DEFAULT_PATCH };
    Overlay {
        name: item.name.0.clone(),
        layer,
        color: item.color.unwrap_or(natural_color(mark)),
        properties: item.properties.clone(),
        on_terrain,
        on_overlays,
        claim: Claim::new(item.altitude, item.wetness),
        site,
        count,
        stage: if needs_starts { Stage::Resources } else { Stage::Overlays },
        patch: item.patch.map_or(default_patch, |patch| patch.unsigned()),
        worth: (100.0 * item.worth.0).round() as i32,
        mark,
        badge: item.icon.or(has_no_looks.then_some(Badge::Dot)),
    }
}

/// An overlay can lie only on those that come before it, in another layer.
fn check_bases(overlay: &Overlay, earlier: &[Overlay], catalogs: &Catalogs<'_>, table: &Place<'_>) {
    for &(base, share) in &overlay.on_overlays.0 {
        let name = &*catalogs.overlays.item(base).name;
        match earlier.get(base.index()) {
            None => table.at(name).report_key(
                format!("`{}` cannot depend on `{name}`, which does not come before it", overlay.name),
                "overlays are laid in the order of the preset",
            ),
            Some(base) if base.layer == overlay.layer && share.is_some() => table.at(name).report_key(
                format!("`{}` cannot lie on `{name}`: both are in the layer `{}`", overlay.name, base.layer),
                "give one of them another `layer`",
            ),
            Some(_) => {}
        }
    }
}

/// Starting units are placed before the overlays that wait for the starts, so they cannot favor those.
pub(super) fn check_favored(overlays: &PerOverlay<Overlay>, unit_types: &PerUnitType<UnitType>, root: &Place<'_>) {
    for kind in unit_types.values() {
        let named = kind.favored_overlays.0.iter().map(|&(overlay, _)| &overlays[overlay]);
        for overlay in named.filter(|overlay| overlay.stage == Stage::Resources) {
            root.at("unit").at(&kind.name).at("favored").at(&overlay.name).report_key(
                format!("`favored` cannot name `{}`, which is laid after the starts", overlay.name),
                "so is any overlay that is counted, that asks about the starts, or whose `on` names such a one",
            );
        }
    }
}

fn natural_color(mark: Mark) -> Color {
    Color::hex(match mark {
        Mark::Trees | Mark::Grass => 0x5c9450,
        Mark::Conifers => 0x4f8068,
        Mark::Palms => 0x357a45,
        Mark::Marsh => 0x7aab9a,
        Mark::Hills => 0x94794a,
        Mark::Dunes => 0xe8cf90,
        Mark::Peaks | Mark::Rocks => 0x9a8a7a,
        Mark::Glacier | Mark::Clouds => 0xf3f6f8,
        Mark::Waves => 0x5aa5c8,
        Mark::None | Mark::Stars | Mark::Crystals | Mark::Mushrooms => 0x9a5fa8,
    })
}
