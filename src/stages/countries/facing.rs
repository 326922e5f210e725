//! The two centres of a symmetric world.

use super::survey::Surveyor;
use crate::hex::{Cell, Symmetry};
use crate::preset::rules::CountryRules;
use crate::random::Stream;
use crate::world::Land;
use crate::{Error, Result};

const CANDIDATES: usize = 200;
/// Any site with this percentage of its disc usable will do, so that the countries are not always in the blandest spot.
const ENOUGH_LAND: u32 = 80;

/// The best of some cells that lie at a lawful distance from their own image, and that image.
pub(super) fn choose_centers(
    land: Land<'_>,
    rules: &CountryRules,
    symmetry: Symmetry,
    stream: Stream,
) -> Result<Vec<Cell>> {
    let map = land.map;
    let nearest = rules.min_separation.max(2 * rules.radius + 1);
    let allowed = nearest..=rules.max_separation.unwrap_or(u32::MAX);
    let mut lawful: Vec<Cell> =
        map.interior().filter(|&cell| allowed.contains(&map.distance(cell, symmetry.image(cell)))).collect();
    stream.dice().shuffle(&mut lawful);

    let surveyor = Surveyor::new(land, rules);
    let enough = ENOUGH_LAND * rules.disc_area() / 100;
    let sites = lawful.into_iter().take(CANDIDATES).map(|center| surveyor.survey(center));
    match sites.min_by_key(|site| (site.flaws, !site.has_usable_center, enough.saturating_sub(site.land))) {
        Some(best) => Ok(vec![best.center, symmetry.image(best.center)]),
        None => Err(Error::Impossible(format!(
            "no cell of a {map} lies at the separation from its image, which must be at least {nearest}; \
             make the world larger, widen `countries.separation`, or lower `countries.radius`"
        ))),
    }
}
