//! Tells whether the roads that are built already serve two sites, by a greedy walk along them.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::links::{Fork, LANES};
use super::{Pair, SLACK, SiteId, Trunks};
use crate::hex::{Doubled, Map};

/// Set in the rating of a link that may not be taken. It is the sign bit, so a subtraction can set it without a branch.
const CLOSED: u32 = 1 << 31;

/// Tables that one walk leaves to the next.
pub(super) struct Walker {
    walks: u32,
    /// For each site, the number of the last walk that passed it. So it need never be cleared.
    passed: Vec<u32>,
    /// Room for the stops on the way so far at which there was another link to try.
    trail: Vec<Stop>,
}

#[derive(Clone, Copy, Default)]
struct Stop {
    site: SiteId,
    /// The steps that it took to get there.
    walked: u32,
}

/// Where a walk is bound, and the most steps that it may take.
#[derive(Clone, Copy)]
struct Errand {
    map: Map,
    goal: SiteId,
    goal_at: Doubled,
    allowed: u32,
}

impl Walker {
    pub fn new(sites: usize) -> Self {
        Self { walks: 0, passed: vec![0; sites], trail: vec![Stop::default(); sites] }
    }
}

impl Trunks<'_> {
    /// Whether a traveller who always heads for the far end gets there on built roads without a long detour.
    /// Most wanted roads are served like this, and a greedy depth-first walk is much cheaper than a search.
    pub(super) fn is_served(&self, Pair { distance, from, to }: Pair, walker: &mut Walker) -> bool {
        if from != to && self.built[to as usize].is_empty() {
            return false;
        }
        let allowed = distance * self.costs.route.detour / 100 + SLACK;
        let errand = Errand { map: self.costs.map, goal: to, goal_at: self.sites[to as usize].doubled(), allowed };
        arrives(&self.built, from, errand, walker)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn arrives(built: &[Vec<Fork>], from: SiteId, errand: Errand, walker: &mut Walker) -> bool {
    let earlier_walks = walker.walks;
    walker.walks += 1;
    let trail = walker.trail.as_mut_slice();
    let mut stops = 0;
    let passed = walker.passed.as_mut_slice();
    let mut here = Stop { site: from, walked: 0 };
    while here.site != errand.goal {
        passed[here.site as usize] = earlier_walks + 1;
        let mut next = here;
        let mut least = CLOSED / LANES as u32;
        let mut choices = 0;
        for fork in &built[here.site as usize] {
            let [a, b, c, d] = rate_links(fork, here.walked, errand, passed, earlier_walks);
            choices += LANES as u32 - (a / CLOSED + b / CLOSED + c / CLOSED + d / CLOSED);
            let best = a.min(b).min(c).min(d);
            let rating = best / LANES as u32;
            let lane = best as usize % LANES;
            let stop = Stop { site: fork.to[lane], walked: here.walked + fork.steps[lane] };
            next = select_unpredictable(rating < least, stop, next);
            least = least.min(rating);
        }
        if next.site != here.site {
            // A closed link never opens again, so it is no use coming back to a stop that had only one choice.
            trail[stops] = here;
            stops += usize::from(choices > 1);
            here = next;
        } else if stops > 0 {
            stops -= 1;
            here = trail[stops];
        } else {
            return false;
        }
    }
    true
}

/// The rating of each link of a `fork`, with its lane packed below it. The least is the best.
#[inline(always)]
fn rate_links(fork: &Fork, walked: u32, errand: Errand, passed: &[u32], earlier_walks: u32) -> [u32; LANES] {
    let mut last_walks = [0; LANES];
    for lane in 0..LANES {
        last_walks[lane] = passed[fork.to[lane] as usize];
    }
    let mut ratings = [0; LANES];
    for lane in 0..LANES {
        let walked = walked + fork.steps[lane];
        let at = Doubled { half_cols: fork.half_cols[lane], row: fork.rows[lane] };
        let twice_left = errand.map.twice_distance(at, errand.goal_at);
        let is_too_far = errand.allowed.wrapping_sub(walked + twice_left / 2) & CLOSED;
        let is_passed = earlier_walks.wrapping_sub(last_walks[lane]) & CLOSED;
        // What is left counts double, which keeps the traveller heading for the goal.
        let rating = walked + twice_left;
        ratings[lane] = (rating * LANES as u32 + lane as u32) | is_too_far | is_passed;
    }
    ratings
}
