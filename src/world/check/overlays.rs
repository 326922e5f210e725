//! Overlays lie only on what they may, and cover the shares that the preset asks for.

use std::collections::BTreeMap;

use super::Faults;
use super::counts::check_count;
use super::sites::SiteJudge;
use crate::hex::Cell;
use crate::preset::rules::{Base, EditRule};
use crate::preset::{Overlay, OverlayId, Percent};
use crate::{Origin, Stage, UnitType, World};

#[inline(never)]
pub(super) fn check(world: &World, faults: &mut Faults) {
    let rules = world.rules();
    if rules.overlays.len() == 0 {
        return;
    }
    // Edits overrule ranges and shares.
    let is_edited =
        rules.edits.iter().any(|edit| matches!(edit, EditRule::PaintOverlay { .. } | EditRule::Clear { .. }));
    for cell in world.map().cells() {
        let present = world.layers.overlays_at(cell);
        let is_like_its_image = present == world.layers.overlays_at(rules.original(cell));
        faults.require(is_like_its_image, cell, "a cell's overlays are not those of its image");
        for overlay in present.iter().map(|&id| &rules.overlays[id]) {
            faults.require(world.map().is_interior(cell), cell, "an overlay lies on the rim");
            let has_base = overlay.base(world.terrain[cell], &present).is_some();
            faults.require(has_base, cell, "an overlay lies on something that its `on` does not allow");
            let is_in_range = is_edited || is_in_range(world, overlay, rules.original(cell));
            faults.require(is_in_range, cell, "an overlay lies outside its range of altitude or wetness");
        }
    }
    if is_edited {
        return;
    }
    for stage in [Stage::Overlays, Stage::Resources] {
        let overlays = rules.overlays.iter().filter(|(_, overlay)| overlay.stage == stage);
        let sites: Vec<_> = overlays.clone().filter_map(|(_, overlay)| overlay.site.as_ref()).collect();
        let judge = SiteJudge::new(world, stage, &sites);
        let is_unaltered = world.changes.iter().all(|change| change.stage < stage);
        let is_unmoved = world.sides.iter().all(|side| side.moved_from.is_none());
        for (id, overlay) in overlays {
            if overlay.count.is_used() && is_unaltered && is_unmoved {
                let cells = world.map().interior().filter(|&cell| world.layers.overlays_at(cell).contains(&id));
                check_count(world, &overlay.count, &cells.collect::<Vec<_>>(), faults);
            }
            check_shares(world, id, &judge, faults);
        }
    }
}

fn is_in_range(world: &World, overlay: &Overlay, cell: Cell) -> bool {
    overlay.claim.altitude.contains(&world.altitude[cell]) && overlay.claim.wetness.contains(&world.wetness[cell])
}

/// The cells of one entry of an overlay's `on`.
#[derive(Default)]
struct CoverCount {
    share: Percent,
    fitting: u64,
    /// Those that no earlier overlay of its layer had taken.
    free: u64,
    covered: u64,
    /// A cell that it covers, to tell which overlay is meant.
    example: Option<Cell>,
}

fn check_shares(world: &World, id: OverlayId, judge: &SiteJudge<'_>, faults: &mut Faults) {
    let overlay = &world.rules().overlays[id];
    let tallies = count_cover(world, id, judge, faults);
    if overlay.count.total.is_some() {
        return;
    }
    // A cell that was altered later may have joined or left a tally, with its overlay or without.
    let altered = world.changes.iter().filter(|change| change.stage >= overlay.stage).count() as u64;
    // A starting unit that found no other room has had its cell cleared, at its first start and at each later one.
    let shuns_overlays = |kind: &UnitType| kind.favored_overlays.0.iter().any(|(_, weight)| !weight.is_some());
    let units = world.units.iter().chain(world.displaced.iter().map(|displaced| &displaced.unit));
    let cleared = units.filter(|unit| unit.origin != Origin::Independent && shuns_overlays(world.unit_type(unit)));
    let near_starts = overlay.count.near_start.as_ref().map_or(0, |near| near.count as usize * world.sides.len());
    let leeway = altered + (cleared.count() + near_starts) as u64;
    // Which cells a site allowed cannot always be told once the land has changed.
    if altered > 0 && overlay.site.is_some() {
        return;
    }
    for CoverCount { share, fitting, free, covered, example } in tallies.into_values() {
        let is_exact = covered.abs_diff(share.of(fitting).min(free)) <= leeway;
        faults.require(is_exact, example, "an overlay does not cover its share");
    }
}

/// Counts the cells of each entry of the overlay's `on`. A cell that its site forbids is left out, and must lack it.
fn count_cover(world: &World, id: OverlayId, judge: &SiteJudge<'_>, faults: &mut Faults) -> BTreeMap<Base, CoverCount> {
    let rules = world.rules();
    let overlay = &rules.overlays[id];
    let mut tallies: BTreeMap<Base, CoverCount> = BTreeMap::new();
    for cell in world.map().interior() {
        if rules.original(cell) != cell || !is_in_range(world, overlay, cell) {
            continue;
        }
        let present = world.layers.overlays_at(cell);
        let Some((base, share)) = overlay.base(world.terrain[cell], &present) else { continue };
        if overlay.site.as_ref().is_some_and(|site| !judge.allows(site, cell)) {
            faults.require(!present.contains(&id), cell, "an overlay lies where its site forbids");
            continue;
        }
        let is_taken = present.iter().any(|&other| {
            let Overlay { layer, stage, .. } = &rules.overlays[other];
            *layer == overlay.layer && (*stage, other) < (overlay.stage, id)
        });
        let tally = tallies.entry(base).or_default();
        tally.share = share;
        tally.fitting += 1;
        tally.free += u64::from(!is_taken);
        if present.contains(&id) {
            tally.covered += 1;
            tally.example.get_or_insert(cell);
        }
    }
    tallies
}
