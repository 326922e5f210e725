//! The centres of a symmetric world.

use super::survey::Surveyor;
use crate::hex::{Cell, Direction, Map, Symmetry, with_image};
use crate::preset::rules::CountryRules;
use crate::random::Stream;
use crate::sorting::Sorting;
use crate::{Error, Result};

const CANDIDATES: usize = 200;
/// Any site with this percentage of its disc usable will do, so that the countries are not always in the blandest spot.
const ENOUGH_LAND: u32 = 80;
/// Sides that spread out lie at least this percentage of the widest separation apart, which leaves a choice of land.
const SPREAD: u32 = 85;

/// The best of some cells that lie at a lawful distance from their nearest image, and its images.
pub(super) fn choose_centers(
    map: Map,
    rules: &CountryRules,
    surveyor: &Surveyor<'_>,
    symmetry: Symmetry,
    stream: Stream,
) -> Result<Vec<Cell>> {
    let nearest = rules.min_separation.max(2 * rules.radius + 1);
    let allowed = nearest..=rules.max_separation.unwrap_or(u32::MAX);
    let mut lawful: Vec<Cell> =
        map.interior().filter(|&cell| allowed.contains(&symmetry.distance_to_image(cell))).collect();
    if rules.max_separation.is_none() && symmetry.spreads_sides {
        keep_farthest_apart(&mut lawful, map, rules.radius, symmetry);
    }
    stream.dice().shuffle(&mut lawful);
    lawful.order_by_key(|&center| surveyor.forbids(center));

    let enough = ENOUGH_LAND * rules.disc_area() / 100;
    let sites = lawful.into_iter().take(CANDIDATES).map(|center| surveyor.survey(center));
    match sites.min_by_key(|site| (site.flaws, !site.has_usable_center, enough.saturating_sub(site.land))) {
        Some(best) => Ok(with_image(Some(symmetry), best.center).collect()),
        None => Err(Error::Impossible(format!(
            "no cell of {map:#} lies at the separation from its nearest image, which must be at least {nearest}; \
             make the world larger, widen `countries.separation`, or lower `countries.radius`"
        ))),
    }
}

/// Keeps the centres that are nearly as far from their images as any can be, with a whole disc if there
/// is room for one.
fn keep_farthest_apart(centers: &mut Vec<Cell>, map: Map, radius: u32, symmetry: Symmetry) {
    let has_whole_disc =
        |center: &Cell| Direction::ALL.into_iter().all(|side| map.is_interior(map.walk(*center, side, radius)));
    if centers.iter().any(has_whole_disc) {
        centers.retain(has_whole_disc);
    }
    let widest = centers.iter().map(|&center| symmetry.distance_to_image(center)).max().unwrap_or(0);
    centers.retain(|&center| 100 * symmetry.distance_to_image(center) >= SPREAD * widest);
}
