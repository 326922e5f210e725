//! The two centres of a symmetric world.

use super::survey::Surveyor;
use crate::hex::{Cell, Symmetry};
use crate::preset::rules::CountryRules;
use crate::random::Stream;
use crate::{Error, Result, World};

const CANDIDATES: usize = 200;

/// The best of some cells that lie at a lawful distance from their own image, and that image.
pub(super) fn choose_centers(
    world: &World,
    countries: &CountryRules,
    symmetry: Symmetry,
    stream: Stream,
) -> Result<Vec<Cell>> {
    let (map, surveyor, mut dice) = (world.map(), Surveyor::new(world, countries), stream.dice());
    let nearest = countries.min_separation.max(2 * countries.radius + 1);
    let allowed = nearest..=countries.max_separation.unwrap_or(u32::MAX);
    let mut lawful: Vec<Cell> =
        map.interior().filter(|&cell| allowed.contains(&map.distance(cell, symmetry.image(cell)))).collect();
    dice.shuffle(&mut lawful);
    let sites = lawful.into_iter().take(CANDIDATES).map(|center| surveyor.survey(center));
    // Any site with most of its disc usable will do, so that the countries are not always in the blandest spot.
    let wanting = |land: u32| (4 * countries.disc_area() / 5).saturating_sub(land);
    let best = sites.min_by_key(|site| (site.flaws, !world.terrain_at(site.center).usable, wanting(site.land)));
    best.map(|site| vec![site.center, symmetry.image(site.center)]).ok_or_else(|| {
        Error::Impossible(format!(
            "no cell of a {map} lies at the separation from its image, which must be at least {nearest}; \
             make the world larger, widen `countries.separation`, or lower `countries.radius`"
        ))
    })
}
