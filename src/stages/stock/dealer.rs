//! Deals what must not repeat: the rows of decks, names, and the subjects of rumors.
//!
//! Each deal depends on all before it, so one unit more or less would change the rest. An edited world is therefore
//! stocked twice. The dealer first notes every deal of the world without its edits, and then repeats a
//! deal whenever the same dice ask for it.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::deck;
use super::subjects::Subjects;
use crate::World;
use crate::hex::{Cell, Map, Nearby};
use crate::preset::rules::NamerId;
use crate::preset::rules::stock::{Deck, Row};
use crate::random::Dice;
use crate::stages::names::NameGiver;

pub(super) struct Dealer<'w> {
    names: NameGiver<'w>,
    /// The rows that are left in each deck.
    decks: FxHashMap<&'w str, Vec<usize>>,
    map: Map,
    /// Where the rows lie of each table that keeps them apart.
    on_map: FxHashMap<&'w str, Nearby<usize>>,
    /// The same for the table of wandering monsters that is being rolled, which has no place on the map.
    in_wandering: Option<FxHashMap<&'w str, Nearby<usize>>>,
    is_noting: bool,
    /// By table and dice.
    noted_rows: FxHashMap<(&'w str, u64), VecDeque<&'w Row>>,
    noted_names: FxHashMap<(NamerId, u64), VecDeque<String>>,
    /// Where the subject was, by the dice of the thing that is about it.
    noted_subjects: FxHashMap<u64, Cell>,
}

impl<'w> Dealer<'w> {
    pub fn new(world: &'w World) -> Self {
        Self {
            names: NameGiver::for_world(world),
            decks: FxHashMap::default(),
            map: world.map(),
            on_map: FxHashMap::default(),
            in_wandering: None,
            is_noting: false,
            noted_subjects: FxHashMap::default(),
            noted_rows: FxHashMap::default(),
            noted_names: FxHashMap::default(),
        }
    }

    /// One that notes its deals.
    pub fn rehearsing(unedited: &'w World) -> Self {
        Self { is_noting: true, ..Self::new(unedited) }
    }

    /// One that repeats the deals that this one noted. New ones come from what is left over.
    pub fn repeating(mut self, edited: &'w World) -> Self {
        // An edit may have given one of the names to something else.
        let in_use: FxHashSet<&str> = edited.names().collect();
        let mut names = NameGiver::for_world(edited);
        for noted in self.noted_names.values_mut() {
            noted.retain(|name| !in_use.contains(name.as_str()));
            names.reserve(noted.iter().map(String::as_str));
        }
        Self { names, is_noting: false, in_wandering: None, ..self }
    }

    /// From now on, rows are kept apart only from those that are dealt after this call.
    pub fn start_wandering_table(&mut self) {
        self.in_wandering = Some(FxHashMap::default());
    }

    /// How many rows a deal has to look at, beyond what any deal does.
    pub fn effort(&self, table: &str, deck: &Deck, at: Cell) -> usize {
        let dealt = self.in_wandering.as_ref().unwrap_or(&self.on_map).get(table);
        dealt.map_or(0, |dealt| deck.rows.len() + dealt.effort_around(at))
    }

    /// Chooses what a thing is about. It stays with its subject through edits, if that is still among the `candidates`.
    pub fn subject(&mut self, subjects: &Subjects, candidates: &[(u32, usize)], mut dice: Dice) -> Option<usize> {
        let key = dice.bits();
        if !self.is_noting
            && let Some(&noted) = self.noted_subjects.get(&key)
            && let Some(&(_, same)) = candidates.iter().find(|&&(_, subject)| subjects.all[subject].at == noted)
        {
            return Some(same);
        }
        let subject = subjects.best_of(candidates)?;
        if self.is_noting {
            self.noted_subjects.insert(key, subjects.all[subject].at);
        }
        Some(subject)
    }

    pub fn row(&mut self, table: &'w str, deck: &'w Deck, at: Cell, dice: &mut Dice) -> &'w Row {
        let key = (table, dice.clone().bits());
        if !self.is_noting
            && let Some(row) = self.noted_rows.get_mut(&key).and_then(VecDeque::pop_front)
        {
            // The dice go on as they did after the first deal.
            dice.bits();
            return row;
        }
        let left = self.decks.entry(table).or_insert_with(|| (0..deck.rows.len()).collect());
        let places = self.in_wandering.as_mut().unwrap_or(&mut self.on_map);
        let dealt = deck.apart.map(|range| places.entry(table).or_insert_with(|| Nearby::new(self.map, range)));
        let row = deck::deal(deck, left, dealt, at, dice);
        if self.is_noting {
            self.noted_rows.entry(key).or_default().push_back(row);
        }
        row
    }

    pub fn name(&mut self, at: Cell, namer: NamerId, dice: Dice) -> String {
        let key = (namer, dice.clone().bits());
        if !self.is_noting
            && let Some(name) = self.noted_names.get_mut(&key).and_then(VecDeque::pop_front)
        {
            return name;
        }
        let name = self.names.name(at, None, namer, dice);
        if self.is_noting {
            self.noted_names.entry(key).or_default().push_back(name.clone());
        }
        name
    }
}
