//! Rolls tables and things.
//!
//! Each roll and each attribute has a stream of its own, so that editing one formula changes no other's dice.
//! Only decks and names, which do not repeat, depend on what was rolled before.

use rustc_hash::FxHashMap;

use super::danger;
use super::dealer::Dealer;
use super::nearest::Nearest;
use super::site::Site;
use crate::World;
use crate::formula::{Evaluated, Scope, Value, finite};
use crate::hex::Grid;
use crate::limits::{STOCK_COUNT, STOCK_STEPS, STOCKED_THINGS};
use crate::preset::UnitTypeId;
use crate::preset::rules::stock::{Choice, Draw, Name, Recipe, Row, StockRules, Table, Target, ThingType};
use crate::random::{Dice, Stream};
use crate::world::Thing;

/// What a roll, an attribute or a name costs toward the limit, where a die or a character costs 1.
const STEPS_IN_A_ROLL: usize = 20;

pub(super) struct Roller<'w> {
    world: &'w World,
    rules: &'w StockRules,
    distances: Grid<u32>,
    pub dealer: Dealer<'w>,
    nearest: FxHashMap<UnitTypeId, Nearest>,
    steps_left: usize,
    things_made: usize,
}

impl<'w> Roller<'w> {
    pub fn new(world: &'w World, rules: &'w StockRules, dealer: Dealer<'w>) -> Self {
        Self {
            world,
            rules,
            distances: danger::distances(world, rules),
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
            .map_err(|why| format!("cannot work out `stock.danger` at {}: {why}", site.cell))
    }

    pub fn things(&mut self, draws: &[Draw], site: Site<'w>, stream: Stream) -> Evaluated<Vec<Thing>> {
        let mut things = Vec::new();
        self.throw(site, stream).draw_all(draws, stream, &mut things).map(|()| things)
    }

    fn throw(&mut self, site: Site<'w>, stream: Stream) -> Throw<'_, 'w> {
        Throw { roller: self, site, dice: stream.dice(), attributes: &[], count: 1 }
    }

    fn spend(&mut self, steps: usize) -> Evaluated<()> {
        let left = self.steps_left.checked_sub(steps);
        self.steps_left =
            left.ok_or_else(|| format!("stocking passes the limit of {STOCK_STEPS} steps; lower the counts"))?;
        Ok(())
    }

    /// Number `member` of a group of `count`. The group shares all its rolls but those of the attributes in `each`.
    fn thing(
        &mut self,
        kind: &ThingType,
        site: Site<'w>,
        group: Stream,
        [member, count]: [u32; 2],
        first: &[Value],
    ) -> Evaluated<(Thing, Vec<Value>)> {
        self.things_made += 1;
        if self.things_made > STOCKED_THINGS {
            return Err(format!(
                "the world passes the limit of {STOCKED_THINGS} things; lower the counts, or make it smaller"
            ));
        }
        let mut values = vec![Value::Number(0.0); kind.attributes.len()];
        for &at in &kind.order {
            let name = &kind.attributes[at];
            let is_own = kind.each.contains(&at);
            let stream = group.named(name).numbered(if is_own { member.into() } else { 0 });
            let mut throw = Throw { attributes: &values, count, ..self.throw(site, stream) };
            let value = match first.get(at).filter(|_| kind.copied.contains(&at)) {
                Some(shared) => shared.clone(),
                None => throw
                    .attribute(&kind.recipes[at])
                    .map_err(|why| format!("in `{name}` of `{}`, {why}", kind.name))?,
            };
            self.spend(STEPS_IN_A_ROLL + value.as_text().map_or(0, str::len))?;
            values[at] = value;
        }
        let mut holds = Vec::new();
        let stream = group.numbered(member.into());
        Throw { attributes: &values, count, ..self.throw(site, stream) }.draw_all(&kind.holds, stream, &mut holds)?;
        let [name, note] = kind.wording.map(|at| at.map(|at| values[at].to_string()).filter(|text| !text.is_empty()));
        let stats = kind.shown.iter().filter(|&&(_, at)| values[at].as_text() != Some(""));
        let stats = stats.map(|(label, at)| (label.to_string(), values[*at].clone())).collect();
        Ok((Thing { kind: kind.name.to_string(), name, note, stats, public: kind.is_public, holds }, values))
    }
}

/// One sequence of dice, and all that formulas can see while it is used.
struct Throw<'r, 'w> {
    roller: &'r mut Roller<'w>,
    site: Site<'w>,
    dice: Dice,
    attributes: &'r [Value],
    count: u32,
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

    fn draw_all(&mut self, draws: &[Draw], stream: Stream, things: &mut Vec<Thing>) -> Evaluated<()> {
        let rules = self.roller.rules;
        let site = self.site;
        for (draw, position) in draws.iter().zip(0..) {
            let stream = stream.named("draws").numbered(position);
            let count = self.count_of(draw)?;
            let mut first = Vec::new();
            for member in 0..count {
                self.roller.spend(STEPS_IN_A_ROLL)?;
                match draw.target {
                    Target::Thing(kind) => {
                        let (thing, values) =
                            self.roller.thing(&rules.things[kind], site, stream, [member, count], &first)?;
                        things.push(thing);
                        first = values;
                    }
                    Target::Table(table) => {
                        let stream = stream.numbered(member.into());
                        let mut throw = self.roller.throw(site, stream);
                        if let Some(row) = throw.choose(&rules.tables[table])? {
                            throw.draw_all(&row.draws, stream, things)?;
                        }
                    }
                }
            }
        }
        Ok(())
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
            Choice::Dealt(rows) => Some(self.roller.dealer.row(&table.name, rows, &mut self.dice)),
            Choice::Ranged(None, ranges) => Some(ranges.at(self.die(ranges.span.end().unsigned_abs())?.into())),
            Choice::Ranged(Some(roll), ranges) => Some(ranges.at(
                roll.number(self).and_then(finite).map_err(|why| format!("in the roll of `{}`, {why}", table.name))?,
            )),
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
                self.roller.spend(if self.roller.nearest.contains_key(&kind) { 1 } else { world.map().area() })?;
                self.roller
                    .nearest
                    .entry(kind)
                    .or_insert_with(|| Nearest::find(world, kind))
                    .tell(world, site.cell, what)
            }
            Name::Namer(namer) => {
                self.roller.spend(10 * STEPS_IN_A_ROLL)?;
                self.roller.dealer.name(site.cell, namer, self.dice.fork()).as_str().into()
            }
            Name::Table(table) => {
                self.roller.spend(STEPS_IN_A_ROLL)?;
                let template = self.choose(&rules.tables[table])?.and_then(|row| row.text.as_ref());
                template.map(|template| template.fill(self)).transpose()?.unwrap_or_default().as_str().into()
            }
        })
    }

    fn die(&mut self, sides: u32) -> Evaluated<u32> {
        self.roller.spend(1).map(|()| 1 + self.dice.below(sides.into()) as u32)
    }
}
