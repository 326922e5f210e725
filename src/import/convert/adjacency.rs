//! What happens where two terrains meet.

use std::collections::BTreeMap;

use super::terrain::{BORDER, CONNECTION};
use super::{Converter, fine_percent, line, percent, whole};
use crate::import::gdl::Kind;
use crate::limits::RULES;
use crate::preset::schema::{AdjacencySettings, Method};

/// The most `passes` that a rule of a preset can have.
const MOST_PASSES: i32 = 100;

/// The entries for one terrain that have the same outcome. Terrains are by their place in the game.
struct Effect {
    terrain: usize,
    next_to: Vec<usize>,
    made: usize,
    chance: i32,
    /// If negative, as by default, Xconq repeats until nothing changes, but at most once for each row.
    passes: i32,
}

impl Effect {
    /// Whether this must be applied first, for the two to act as they do in Xconq, which applies all in each pass.
    fn precedes(&self, other: &Self) -> bool {
        let loses_its_cause = self.next_to.contains(&other.terrain) && self.terrain != other.terrain;
        let feeds_the_other = other.reads(self.made) && other.passes != 1;
        let would_be_fed_too_soon = self.reads(other.made) && self.passes == 1;
        loses_its_cause || feeds_the_other || would_be_fed_too_soon
    }

    fn reads(&self, terrain: usize) -> bool {
        self.terrain == terrain || self.next_to.contains(&terrain)
    }
}

impl Converter<'_> {
    pub(super) fn adjacency(&mut self) {
        let mut changes = self.effects("effect");
        let lines: Vec<Effect> = ["border", "connection"].into_iter().flat_map(|kind| self.effects(kind)).collect();
        let strewn = self.strewn_lines();
        if changes.len() + lines.len() + strewn.len() > RULES {
            self.notes.insert(format!("all but the first {RULES} rules for adjacent terrain"));
        }
        changes.truncate(RULES);
        let changes = self.in_order(changes);
        let rules = changes.iter().chain(&lines).map(|effect| self.rule_for(effect)).chain(strewn);
        self.settings.adjacency = rules
            .take(RULES)
            .zip(1..)
            .map(|(rule, number)| AdjacencySettings { name: line(&format!("rule {number}")), ..rule })
            .collect();
    }

    /// Reads the tables of one `kind`: `effect` for changes of terrain, `border` or `connection`.
    fn effects(&self, kind: &str) -> Vec<Effect> {
        let changes_cells = kind == "effect";
        let table = format!("adjacent-terrain-{kind}");
        let mut effects = Vec::new();
        for &terrain in &self.cells {
            let mut outcomes: BTreeMap<(usize, i32, i32), Vec<usize>> = BTreeMap::new();
            for &next in &self.cells {
                let Ok(made) = usize::try_from(self.game.entry(&table, terrain, next, -1)) else { continue };
                let chance = self.game.entry(&format!("{table}-chance"), terrain, next, 100).min(100);
                let passes =
                    if changes_cells { self.game.entry(&format!("{table}-passes"), terrain, next, -1) } else { 1 };
                let is_of_its_kind =
                    made < self.game.types(Kind::Terrain).len() && self.cells.contains(&made) == changes_cells;
                if is_of_its_kind && made != terrain && chance > 0 && passes != 0 {
                    outcomes.entry((made, chance, passes)).or_default().push(next);
                }
            }
            for ((made, chance, passes), next_to) in outcomes {
                effects.push(Effect { terrain, next_to, made, chance, passes });
            }
        }
        effects
    }

    /// A topological sort by [`Effect::precedes`]. A cycle is broken at its first effect.
    fn in_order(&mut self, mut waiting: Vec<Effect>) -> Vec<Effect> {
        let mut sorted = Vec::new();
        while !waiting.is_empty() {
            let is_free = |&index: &usize| {
                (0..waiting.len()).all(|other| other == index || !waiting[other].precedes(&waiting[index]))
            };
            let free = (0..waiting.len()).find(is_free);
            if free.is_none() {
                self.notes.insert("that adjacent terrains change one another at once: here they take turns".into());
            }
            sorted.push(waiting.remove(free.unwrap_or(0)));
        }
        sorted
    }

    fn rule_for(&self, effect: &Effect) -> AdjacencySettings {
        let mut rule = AdjacencySettings {
            terrain: vec![self.name(Kind::Terrain, effect.terrain)],
            next_to: effect.next_to.iter().map(|&next| self.name(Kind::Terrain, next)).collect(),
            chance: percent(effect.chance),
            ..self.rule_that_makes(effect.made)
        };
        let is_certain = effect.chance == 100;
        let spreads = effect.next_to.contains(&effect.made);
        match effect.passes {
            1..=MOST_PASSES => rule.passes = whole(effect.passes),
            // What is certain and does not spread is done in one pass.
            _ if is_certain => rule.until_stable = spreads,
            ..=0 => rule.passes = whole(self.settings.world.height.0),
            _ => rule.passes = whole(MOST_PASSES),
        }
        rule
    }

    /// Random terrain has random borders and connections too.
    fn strewn_lines(&self) -> Vec<AdjacencySettings> {
        let mut rules = Vec::new();
        for (made, object) in self.game.types(Kind::Terrain).iter().enumerate() {
            let is_line = matches!(object.number("subtype", 0), BORDER | CONNECTION);
            let chance = fine_percent(object.number("occurrence", 1));
            if self.settings.world.method == Method::Random && is_line && chance.is_some() {
                rules.push(AdjacencySettings {
                    terrain: vec![line("*")],
                    next_to: vec![line("*")],
                    chance,
                    ..self.rule_that_makes(made)
                });
            }
        }
        rules
    }

    fn rule_that_makes(&self, made: usize) -> AdjacencySettings {
        let name = self.name(Kind::Terrain, made);
        // Those two names belong to their own stages.
        let layer = if ["river", "road"].contains(&name.to_lowercase().as_str()) {
            line(&format!("more {}", name.0))
        } else {
            name.clone()
        };
        let rule = AdjacencySettings::default();
        match self.terrain_type(made).number("subtype", 0) {
            0 => AdjacencySettings { becomes: name, ..rule },
            BORDER => AdjacencySettings { border: layer, ..rule },
            _ => AdjacencySettings { link: layer, ..rule },
        }
    }
}
