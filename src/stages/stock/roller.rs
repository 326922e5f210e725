//! Rolls tables and things.
//!
//! Each roll and each attribute has a stream of its own, so that editing one formula changes no other's dice.
//! Only decks, names and subjects, which do not repeat, depend on what was rolled before.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::dealer::Dealer;
use super::nearest::{Nearest, sighting};
use super::rolled::{Member, Rolled};
use super::site::Site;
use super::subjects::{Subject, Subjects};
use crate::World;
use crate::formula::{Evaluated, Scope, Value, finite};
use crate::hex::Grid;
use crate::limits::{STOCK_COUNT, STOCK_STEPS, STOCKED_THINGS};
use crate::preset::UnitTypeId;
use crate::preset::rules::stock::{Choice, Draw, Name, Recipe, Row, StockRules, Table, Target, ThingType};
use crate::random::{Dice, Stream};
use crate::world::Thing;

/// What a roll or an attribute costs toward the limit, where a die or a character costs 1.
const STEPS_IN_A_ROLL: usize = 20;
const STEPS_IN_A_NAME: usize = 10 * STEPS_IN_A_ROLL;

pub(super) struct Roller<'w> {
    world: &'w World,
    rules: &'w StockRules,
    distances: Grid<u32>,
    pub dealer: Dealer<'w>,
    nearest: FxHashMap<UnitTypeId, Nearest>,
    subjects: Subjects,
    steps_left: usize,
    things_made: usize,
}

impl<'w> Roller<'w> {
    pub fn new(world: &'w World, rules: &'w StockRules, dealer: Dealer<'w>) -> Self {
        Self {
            world,
            rules,
            distances: world.travel_from_starts(rules),
            subjects: Subjects::default(),
            dealer,
            nearest: FxHashMap::default(),
            steps_left: STOCK_STEPS,
            things_made: 0,
        }
    }

    pub fn danger(&mut self, site: Site<'w>, stream: Stream) -> Evaluated<u8> {
        let rules = self.rules;
        let danger = rules.danger.number(&mut self.throw(site, stream)).and_then(finite);
        danger
            .map(|danger| danger as u8)
            .map_err(|why| format!("cannot work out `stock.danger` at {}: {why}", self.world.map().turn(site.cell)))
    }

    pub fn roll(&mut self, draws: &[Draw], site: Site<'w>, stream: Stream) -> Evaluated<Vec<Rolled>> {
        let mut things = Vec::new();
        self.throw(site, stream).draw_all(draws, stream, &mut things)?;
        self.merged(things, site)
    }

    /// Notes those of `things` that others can be about, and all that they hold.
    pub fn note_subjects(&mut self, things: &[Rolled], site: Site<'w>) {
        for thing in things {
            let kind = &self.rules.things[thing.member.kind];
            // A group is one subject.
            if kind.is_subject && thing.member.number == 0 {
                let [name, _] = thing.wording(kind);
                let place = site.unit.map_or(name.as_deref().unwrap_or(&kind.name), |unit| self.world.title_of(unit));
                let values = thing.values.clone();
                self.subjects.all.push(Subject { at: site.cell, place: place.into(), kind: thing.member.kind, values });
            }
            self.note_subjects(&thing.holds, site);
        }
    }

    pub fn finish(&self, things: Vec<Rolled>) -> Vec<Thing> {
        things.into_iter().map(|thing| thing.into_thing(&self.rules.things, &self.subjects)).collect()
    }

    fn throw(&mut self, site: Site<'w>, stream: Stream) -> Throw<'_, 'w> {
        Throw { roller: self, site, dice: stream.dice(), attributes: &[], count: 1, subject: None }
    }

    fn spend(&mut self, steps: usize) -> Evaluated<()> {
        if steps > self.steps_left {
            return Err(format!("stocking passes the limit of {STOCK_STEPS} steps; lower the counts"));
        }
        self.steps_left -= steps;
        Ok(())
    }

    /// What a thing of this kind would be about here, if anything is in reach.
    fn subject_for(
        &mut self,
        kind: &ThingType,
        about: usize,
        site: Site<'w>,
        group: Stream,
    ) -> Evaluated<Option<usize>> {
        let (candidates, effort) =
            self.subjects.in_reach(self.world.map(), &self.rules.things, about, kind.within, site.cell);
        self.spend(effort)?;
        let subject = self.dealer.subject(&self.subjects, &candidates, group.dice());
        if let Some(subject) = subject {
            self.subjects.mention(subject, site.cell);
        }
        Ok(subject)
    }

    /// The dice of `stream`, for formulas of the thing that has these `values`.
    fn throw_in<'r>(
        &'r mut self,
        member: Member,
        values: &'r [Value],
        site: Site<'w>,
        stream: Stream,
    ) -> Throw<'r, 'w> {
        Throw { attributes: values, count: member.count, subject: member.subject, ..self.throw(site, stream) }
    }

    /// The group shares all its rolls but those of the attributes in `each`.
    fn attribute(&mut self, member: Member, at: usize, values: &[Value], site: Site<'w>) -> Evaluated {
        let kind = &self.rules.things[member.kind];
        let name = &kind.attributes[at];
        let number = if kind.each.contains(&at) { member.number } else { 0 };
        let stream = member.group.named(name).numbered(number.into());
        let value = self.throw_in(member, values, site, stream).attribute(&kind.recipes[at]);
        value.map_err(|why| format!("in `{name}` of `{}`, {why}", kind.name))
    }

    /// `shared` has the attributes of an earlier member of the group, if there is one.
    fn thing(&mut self, member: Member, site: Site<'w>, shared: &[Value]) -> Evaluated<Rolled> {
        let kind = &self.rules.things[member.kind];
        self.things_made += 1;
        if self.things_made > STOCKED_THINGS {
            return Err(format!(
                "the world passes the limit of {STOCKED_THINGS} things; lower the counts, or make it smaller"
            ));
        }
        let mut values = vec![Value::Number(0.0); kind.attributes.len()];
        for &at in &kind.order {
            let value = match shared.get(at) {
                Some(shared) if kind.copied.contains(&at) => shared.clone(),
                _ => self.attribute(member, at, &values, site)?,
            };
            self.spend(STEPS_IN_A_ROLL + value.as_text().map_or(0, str::len))?;
            values[at] = value;
        }
        let mut holds = Vec::new();
        let stream = member.group.numbered(member.number.into());
        self.throw_in(member, &values, site, stream).draw_all(&kind.holds, stream, &mut holds)?;
        Ok(Rolled { member, values, holds })
    }

    /// Makes one of the things that differ only in what their kind sums, here and in all that they hold.
    fn merged(&mut self, things: Vec<Rolled>, site: Site<'w>) -> Evaluated<Vec<Rolled>> {
        let mut kept: Vec<Rolled> = Vec::new();
        // The position in `kept` of the first thing of each sort, to which the later ones are added.
        let mut piles: FxHashMap<_, usize> = FxHashMap::default();
        for thing in things {
            let kind = &self.rules.things[thing.member.kind];
            if !kind.summed.is_empty() {
                let is_fixed = |at: &usize| !kind.summed.contains(at) && !kind.following_sums.contains(at);
                let fixed: Vec<String> =
                    (0..thing.values.len()).filter(is_fixed).map(|at| thing.values[at].to_string()).collect();
                match piles.entry((thing.member.kind, thing.member.subject, fixed)) {
                    Entry::Occupied(pile) => {
                        self.add_to(&mut kept[*pile.get()], thing, site)?;
                        continue;
                    }
                    Entry::Vacant(pile) => {
                        pile.insert(kept.len());
                    }
                }
            }
            kept.push(thing);
        }
        for thing in &mut kept {
            thing.holds = self.merged(std::mem::take(&mut thing.holds), site)?;
        }
        Ok(kept)
    }

    fn add_to(&mut self, pile: &mut Rolled, more: Rolled, site: Site<'w>) -> Evaluated<()> {
        let kind = &self.rules.things[pile.member.kind];
        for at in (0..pile.values.len()).filter(|at| kind.summed.contains(at)) {
            let sum = pile.values[at].number().and_then(|sum| finite(sum + more.values[at].number()?));
            let sum =
                sum.map_err(|why| format!("in the sum of `{}` of `{}`, {why}", kind.attributes[at], kind.name))?;
            pile.values[at] = sum.into();
        }
        for &at in &kind.following_sums {
            pile.values[at] = self.attribute(pile.member, at, &pile.values, site)?;
        }
        pile.holds.extend(more.holds);
        Ok(())
    }
}

/// One sequence of dice, and all that formulas can see while it is used.
struct Throw<'r, 'w> {
    roller: &'r mut Roller<'w>,
    site: Site<'w>,
    dice: Dice,
    attributes: &'r [Value],
    count: u32,
    subject: Option<usize>,
}

impl<'w> Throw<'_, 'w> {
    fn attribute(&mut self, recipe: &Recipe) -> Evaluated {
        match recipe {
            Recipe::Formula(formula) => formula.evaluate(self)?.checked(),
            Recipe::Text(choices) => match choices.get(self.dice.index(choices.len())) {
                Some(template) => template.fill(self).map(|text| text.as_str().into()),
                None => Ok("".into()),
            },
        }
    }

    fn draw_all(&mut self, draws: &[Draw], stream: Stream, things: &mut Vec<Rolled>) -> Evaluated<()> {
        for (draw, position) in draws.iter().zip(0..) {
            self.draw(draw, stream.named("draws").numbered(position), things)?;
        }
        Ok(())
    }

    fn draw(&mut self, draw: &Draw, stream: Stream, things: &mut Vec<Rolled>) -> Evaluated<()> {
        let rules = self.roller.rules;
        let site = self.site;
        let count = self.count_of(draw)?;
        let mut subject = None;
        if let Target::Thing(kind) = draw.target
            && let Some(about) = rules.things[kind].about
            && count > 0
        {
            subject = self.roller.subject_for(&rules.things[kind], about, site, stream)?;
            if subject.is_none() {
                return Ok(());
            }
        }
        let group_start = things.len();
        for number in 0..count {
            self.roller.spend(STEPS_IN_A_ROLL)?;
            let start = things.len();
            let own_stream = stream.numbered(number.into());
            match draw.target {
                Target::Thing(kind) => {
                    let shared = things.get(group_start).map_or(&[][..], |first| &first.values);
                    let member = Member { kind, group: stream, number, count, subject };
                    things.push(self.roller.thing(member, site, shared)?);
                }
                Target::Table(table) => {
                    let mut throw = self.roller.throw(site, own_stream);
                    if let Some(row) = throw.choose(&rules.tables[table])? {
                        throw.draw_all(&row.draws, own_stream, things)?;
                    }
                }
            }
            if let Some(holder) = things.get_mut(start) {
                self.draw_all(&draw.inside, own_stream.named("inside"), &mut holder.holds)?;
            }
        }
        Ok(())
    }

    fn subject(&self) -> &Subject {
        &self.roller.subjects.all[self.subject.expect("only a thing that is about another can ask about that")]
    }

    /// It is rounded down, and one below 0 is 0.
    fn count_of(&mut self, draw: &Draw) -> Evaluated<u32> {
        let rules = self.roller.rules;
        self.roller.spend(STEPS_IN_A_ROLL)?;
        let count = draw.count.number(self).and_then(finite).and_then(|count| match count as u32 {
            count @ ..=STOCK_COUNT => Ok(count),
            _ => Err(format!("it comes to {count}, and the limit is {STOCK_COUNT}")),
        });
        count.map_err(|why| match draw.target {
            Target::Table(table) => format!("in the count of `{}`, {why}", rules.tables[table].name),
            Target::Thing(thing) => format!("in the count of `{}`, {why}", rules.things[thing].name),
        })
    }

    fn choose(&mut self, table: &'w Table) -> Evaluated<Option<&'w Row>> {
        Ok(match &table.choice {
            Choice::Weighted(rows) => {
                let roll = self.dice.below(rows.last().map_or(0, |&(total, _)| total));
                rows.get(rows.partition_point(|&(so_far, _)| so_far <= roll)).map(|(_, row)| row)
            }
            Choice::Dealt(deck) => {
                self.roller.spend(self.roller.dealer.effort(&table.name, deck, self.site.cell))?;
                Some(self.roller.dealer.row(&table.name, deck, self.site.cell, &mut self.dice))
            }
            Choice::Ranged(None, ranges) => {
                let roll = self.die(ranges.span.end().unsigned_abs())?;
                Some(ranges.at(roll.into()))
            }
            Choice::Ranged(Some(formula), ranges) => {
                let roll = formula.number(self).and_then(finite);
                let roll = roll.map_err(|why| format!("in the roll of `{}`, {why}", table.name))?;
                Some(ranges.at(roll))
            }
            Choice::ByTerrain(rows) => rows[self.roller.world.terrain[self.site.cell]].as_deref(),
            Choice::ByUnit(rows) => self.site.unit.and_then(|unit| rows[unit.kind].as_deref()),
        })
    }
}

impl Scope<Name> for Throw<'_, '_> {
    fn value(&mut self, name: &Name, argument: Option<Value>) -> Evaluated {
        let Roller { world, rules, .. } = *self.roller;
        let site = self.site;
        Ok(match *name {
            Name::Attribute(at) => self.attributes[at].clone(),
            Name::Fact(fact) => site.tell(fact, world, &self.roller.distances, self.count),
            Name::Supply(material) => f64::from(site.unit.map_or(0, |unit| unit.supply[material])).into(),
            Name::Column(lookup, column) => {
                rules.lookups[lookup].row(&argument.expect("a column is always called"))?[column].clone()
            }
            Name::Nearest(kind, what) => {
                // Each type takes a grid, which is charged for so that memory stays bounded.
                let steps = if self.roller.nearest.contains_key(&kind) { 1 } else { world.map().area() };
                self.roller.spend(steps)?;
                let nearest = self.roller.nearest.entry(kind).or_insert_with(|| Nearest::find(world, kind));
                nearest.tell(world, site.cell, what)
            }
            Name::About(what) => sighting(world, site.cell, self.subject().at, &self.subject().place, what),
            Name::OfSubject(at) => self.subject().values[at].clone(),
            Name::Namer(namer) => {
                self.roller.spend(STEPS_IN_A_NAME)?;
                self.roller.dealer.name(site.cell, namer, self.dice.fork()).as_str().into()
            }
            Name::Table(table) => {
                self.roller.spend(STEPS_IN_A_ROLL)?;
                let row = self.choose(&rules.tables[table])?;
                match row.and_then(|row| row.text.as_ref()) {
                    Some(template) => template.fill(self)?.as_str().into(),
                    None => "".into(),
                }
            }
        })
    }

    fn die(&mut self, sides: u32) -> Evaluated<u32> {
        self.roller.spend(1)?;
        Ok(1 + self.dice.below(sides.into()) as u32)
    }
}
