//! Deals what must not repeat: the rows of decks, and names.
//!
//! Each deal depends on all before it, so one unit more or less would change the rest. An edited world is therefore
//! stocked twice. The dealer first notes every deal of the world without its edits, and then repeats a deal whenever the
//! same dice ask for it.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::World;
use crate::hex::Cell;
use crate::preset::rules::NamerId;
use crate::preset::rules::stock::Row;
use crate::random::Dice;
use crate::stages::names::NameGiver;

pub(super) struct Dealer<'w> {
    names: NameGiver<'w>,
    /// The rows that are left in each deck.
    decks: FxHashMap<&'w str, Vec<&'w Row>>,
    is_noting: bool,
    /// By table and dice.
    noted_rows: FxHashMap<(&'w str, u64), VecDeque<&'w Row>>,
    noted_names: FxHashMap<(NamerId, u64), VecDeque<String>>,
}

impl<'w> Dealer<'w> {
    pub fn new(world: &'w World) -> Self {
        Self {
            names: NameGiver::for_world(world),
            decks: FxHashMap::default(),
            is_noting: false,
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
        Self { names, is_noting: false, ..self }
    }

    pub fn row(&mut self, table: &'w str, rows: &'w [Row], dice: &mut Dice) -> &'w Row {
        let key = (table, dice.clone().bits());
        if !self.is_noting
            && let Some(row) = self.noted_rows.get_mut(&key).and_then(VecDeque::pop_front)
        {
            // The dice go on as they did after the first deal.
            dice.bits();
            return row;
        }
        let deck = self.decks.entry(table).or_default();
        if deck.is_empty() {
            deck.extend(rows);
        }
        let row = deck.swap_remove(dice.index(deck.len()));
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
