//! Where the sides may start, and how they are teamed.

use std::ops::RangeInclusive;

use super::place::Place;
use super::site::{SiteRule, Starts};
use super::{Catalogs, CountryRules, Rules};
use crate::hex::Cell;
use crate::preset::schema::{Balance, CountrySettings, Span, TeamStarts, Worth};

/// Sides huddle if their separation keeps them nearer than this share of the width of an even part of the world.
const HUDDLING: f64 = 0.35;

#[derive(Debug)]
pub(crate) struct StartRules {
    pub balance: Balance,
    pub site: Option<SiteRule>,
    /// The centres of the first sides.
    pub fixed: Vec<Cell>,
    pub sides_per_landmass: Option<RangeInclusive<usize>>,
    /// The least size of the water that a unit may start on.
    pub open_water: u32,
    /// The team of each side. Empty without teams.
    pub teams: Vec<usize>,
    pub team_starts: TeamStarts,
}

impl StartRules {
    #[inline(never)]
    pub(super) fn resolve(settings: &CountrySettings, catalogs: &Catalogs<'_>, place: &Place<'_>) -> Self {
        let sides = settings.sides.unsigned() as usize;
        let teams = settings.teams.unsigned() as usize;
        if teams > sides && sides > 0 {
            place
                .at("teams")
                .report(format!("{sides} sides cannot make {teams} teams"), "have more sides, or fewer teams");
        }
        let range =
            settings.sides_per_landmass.map(|Span(least, most)| least.unsigned() as usize..=most.unsigned() as usize);
        if let Some(range) = &range
            && !(0..=sides).any(|lands| (lands * range.start()..=lands * range.end()).contains(&sides))
        {
            let message = format!("{sides} sides cannot be split into groups of {} to {}", range.start(), range.end());
            place.at("sides_per_landmass").report(message, "widen the range, or change `countries.sides`");
        }
        Self {
            balance: settings.balance.unwrap_or_default(),
            site: SiteRule::resolve(settings.site.as_ref(), Starts::Unknown, catalogs, &place.at("site")),
            fixed: settings.at.iter().flat_map(|cells| &cells.0).copied().take(sides).collect(),
            sides_per_landmass: range,
            open_water: settings.open_water.unsigned(),
            // Sides are dealt in blocks, so that 0 and 1 play against 2 and 3.
            teams: if teams == 0 { Vec::new() } else { (0..sides).map(|side| side * teams / sides).collect() },
            team_starts: settings.team_starts,
        }
    }

    /// How many sides share the team of `side`, itself included.
    pub fn team_size(&self, side: usize) -> usize {
        self.teams.get(side).map_or(1, |team| self.teams.iter().filter(|&other| other == team).count())
    }
}

/// A `worth` as a whole number. If none is given, a thing that `counts` is worth 1.
pub(super) fn hundredths(worth: Option<Worth>, counts: bool) -> u32 {
    (100.0 * worth.map_or(f64::from(counts), |worth| worth.0)).round() as u32
}

/// Reports rules that could hold on no world, and returns warnings of those that are probably not meant.
pub(super) fn review(rules: &Rules, countries: &CountryRules, root: &Place<'_>) -> Vec<String> {
    let place = root.at("countries");
    let starts = &countries.starts;
    let steering = [
        ("at", !starts.fixed.is_empty()),
        ("sides_per_landmass", starts.sides_per_landmass.is_some()),
        ("team_starts", starts.team_starts == TeamStarts::Apart),
    ];
    for (key, _) in steering.into_iter().filter(|&(_, is_set)| is_set) {
        if rules.symmetry.is_some() {
            let help = "leave it out; `start` in an [[edit]] moves a side with its images";
            place.at(key).report_key(format!("a symmetric world takes no `countries.{key}`"), help);
        } else if starts.balance != Balance::Reach {
            place.at(key).report_key(format!("`countries.{key}` needs `balance = \"reach\"`"), "add that line");
        }
    }
    for (index, &center) in starts.fixed.iter().enumerate() {
        if !rules.map.is_interior(center) {
            let message = format!("{} is not inside the rim of a {}", rules.map.turn(center), rules.map);
            place.at("at").report(message, "a cell is [column, row]");
            return Vec::new();
        }
        if let Some(other) =
            starts.fixed[..index].iter().find(|&&other| rules.map.distance(center, other) < countries.min_separation)
        {
            let [other, center] = [*other, center].map(|cell| rules.map.turn(cell));
            let message = format!("{other} and {center} are under {} cells apart", countries.min_separation);
            place.at("at").report(message, "move one, or lower `countries.separation`");
        }
    }
    check_capitals(rules, root);
    huddling(rules, countries).into_iter().collect()
}

fn check_capitals(rules: &Rules, root: &Place<'_>) {
    let capitals = rules.unit_types.values().filter(|kind| kind.is_capital);
    if let Some(kind) = capitals.clone().find(|kind| kind.start_with == 0 || kind.hosts.is_some()) {
        let message =
            format!("`{}` is a capital, so each side must start with one, on terrain that it favors", kind.name);
        root.at("unit").at(&kind.name).at("capital").report(message, "give it `start_with = 1` and `favored`");
    }
    if let Some(second) = capitals.filter(|kind| kind.classes.is_none()).nth(1) {
        let place = root.at("unit").at(&second.name).at("capital");
        place.report("a side has only one center", "make one type the capital");
    }
}

/// A warning if `countries.separation` keeps the sides in a small part of the world.
fn huddling(rules: &Rules, countries: &CountryRules) -> Option<String> {
    let farthest = countries.max_separation?;
    let sides = countries.sides.len();
    if countries.starts.balance != Balance::Reach || sides < 2 || rules.symmetry.is_some() {
        return None;
    }
    let even_width = (rules.map.interior_count() as f64 / sides as f64).sqrt();
    if f64::from(farthest) >= HUDDLING * even_width {
        return None;
    }
    Some(format!(
        "`countries.separation` keeps each side within {farthest} cells of another, so they will huddle on a {}; \
         to spread them, --set countries.separation={},{}",
        rules.map,
        countries.min_separation,
        rules.map.width().max(rules.map.height())
    ))
}
