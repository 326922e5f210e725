//! Expands namers into names, none of them twice.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::blocked::BlockList;
use super::wording::Wording;
use crate::Preset;
use crate::limits::{GRAMMAR_DEPTH, GRAMMAR_STEPS, TEXT_LENGTH};
use crate::preset::rules::{Grammar, NamerId, Piece, Style, StyleId};
use crate::random::{Dice, hash_text};

/// Draws before a namer is taken to be running dry.
const DRAWS: usize = 40;
/// Draws in search of a name that is apt, before any will do.
const APT_DRAWS: usize = 30;
/// Draws once a namer is running dry.
const DRAWS_WHEN_DRY: usize = 3;

pub(super) struct UniqueNames<'p> {
    grammar: &'p Grammar,
    block_list: BlockList,
    /// Hashes of the names in use. A clash only makes a free name seem taken.
    taken: FxHashSet<u64>,
    /// For each namer that is running dry, how many of its alternatives have been tried in order.
    swept: FxHashMap<(StyleId, NamerId), usize>,
    /// The last numeral that was put after each name.
    numerals: FxHashMap<u64, u32>,
    /// One serves all names, which saves making room for each.
    draft: NameDraft,
}

impl<'p> UniqueNames<'p> {
    pub fn new(preset: &'p Preset) -> Self {
        Self {
            grammar: &preset.rules().grammar,
            block_list: BlockList::new(&preset.settings().names.block),
            taken: FxHashSet::default(),
            swept: FxHashMap::default(),
            numerals: FxHashMap::default(),
            draft: NameDraft::default(),
        }
    }

    /// Makes room for so many `more` names at once, which is quicker.
    pub fn expect(&mut self, more: usize) {
        self.taken.reserve(more);
    }

    pub fn reserve(&mut self, name: &str) {
        self.taken.insert(hash_text(name));
    }

    /// A new name whose wording is apt, if one turns up.
    pub fn apt_name(
        &mut self,
        style: StyleId,
        namer: NamerId,
        mut dice: Dice,
        is_apt: impl Fn(&Wording) -> bool,
    ) -> Option<(String, Wording)> {
        let rules = self.grammar.style(style);
        let draft = &mut self.draft;
        let draws = if self.swept.contains_key(&(style, namer)) { DRAWS_WHEN_DRY } else { APT_DRAWS };
        for _ in 0..draws {
            if draft.write(rules, &mut dice, &[Piece::Namer { namer, capitalized: false }], &self.block_list) {
                let wording = Wording::of(&draft.text, &draft.joins);
                if is_apt(&wording) && self.taken.insert(hash_text(draft.name())) {
                    return Some((draft.name().to_owned(), wording));
                }
            }
        }
        None
    }

    /// A new name. Once a namer has none left, its names come round again with numerals.
    pub fn name(&mut self, style: StyleId, namer: NamerId, mut dice: Dice) -> String {
        let rules = self.grammar.style(style);
        let draft = &mut self.draft;
        let mut repeat = None;
        let draws = if self.swept.contains_key(&(style, namer)) { DRAWS_WHEN_DRY } else { DRAWS };
        for _ in 0..draws {
            if draft.write(rules, &mut dice, &[Piece::Namer { namer, capitalized: false }], &self.block_list) {
                if self.taken.insert(hash_text(draft.name())) {
                    return draft.name().to_owned();
                }
                repeat.get_or_insert_with(|| draft.name().to_owned());
            }
        }
        // Chance alone would miss the last few words of a list.
        let swept = self.swept.entry((style, namer)).or_default();
        while let Some(pieces) = rules.rule(namer).alternatives.get(*swept) {
            *swept += 1;
            if draft.write(rules, &mut dice, pieces, &self.block_list) && self.taken.insert(hash_text(draft.name())) {
                return draft.name().to_owned();
            }
        }
        match repeat {
            Some(name) => self.with_numeral(&name, 1, roman),
            None => self.numbered(self.grammar.namer_name(namer)),
        }
    }

    /// `word` with the next free number.
    pub fn numbered(&mut self, word: &str) -> String {
        self.with_numeral(word, 0, |number| number.to_string())
    }

    fn with_numeral(&mut self, base: &str, after: u32, write: fn(u32) -> String) -> String {
        let last = self.numerals.entry(hash_text(base)).or_insert(after);
        loop {
            *last += 1;
            let name = format!("{base} {}", write(*last));
            if self.taken.insert(hash_text(&name)) {
                return name;
            }
        }
    }
}

/// Roman numerals while they are short, and digits from 40.
fn roman(number: u32) -> String {
    const ONES: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    if number < 40 { "X".repeat(number as usize / 10) + ONES[number as usize % 10] } else { number.to_string() }
}

/// Whether it is one word twice.
fn stutters(name: &str) -> bool {
    name.as_bytes().get(name.len() / 2) == Some(&b' ')
        && name.split_once(' ').is_some_and(|(first, rest)| first == rest)
}

/// A name being written.
#[derive(Default)]
struct NameDraft {
    text: String,
    /// Where one piece of text ends and the next begins.
    joins: Vec<usize>,
    steps: u32,
    /// The part of `text` that is left without the spaces at its ends.
    trimmed: Range<usize>,
}

impl NameDraft {
    fn name(&self) -> &str {
        &self.text[self.trimmed.clone()]
    }

    /// Writes a name afresh from `pieces`, and says whether it is fit to use.
    fn write(&mut self, style: &Style, dice: &mut Dice, pieces: &[Piece], block_list: &BlockList) -> bool {
        self.text.clear();
        self.joins.clear();
        self.steps = 0;
        self.expand(style, dice, pieces, 0, false);
        let end = self.text.trim_end().len();
        self.trimmed = end - self.text[..end].trim_start().len()..end;
        let is_allowed = block_list.allows(&self.text, &self.joins);
        let name = self.name();
        let fits = name.len() <= TEXT_LENGTH || name.chars().count() <= TEXT_LENGTH;
        is_allowed && fits && !name.is_empty() && !(self.joins.len() > 1 && stutters(name))
    }

    /// Returns whether a capital is still owed, because nothing has been written since it was asked for.
    fn expand(&mut self, style: &Style, dice: &mut Dice, pieces: &[Piece], depth: u32, mut capital: bool) -> bool {
        for piece in pieces {
            match piece {
                Piece::Text(text) => {
                    self.joins.push(self.text.len());
                    let mut letters = text.chars();
                    if std::mem::take(&mut capital) {
                        match letters.next() {
                            Some(first) if first.is_ascii() => self.text.push(first.to_ascii_uppercase()),
                            first => self.text.extend(first.into_iter().flat_map(char::to_uppercase)),
                        }
                    }
                    self.text.push_str(letters.as_str());
                }
                &Piece::Namer { namer, capitalized } => {
                    self.steps += 1;
                    let chosen = if depth < GRAMMAR_DEPTH && self.steps < GRAMMAR_STEPS {
                        style.rule(namer).choose(dice)
                    } else {
                        style.shortest(namer)
                    };
                    capital = self.expand(style, dice, chosen, depth + 1, capital || capitalized) && capital;
                }
            }
        }
        capital
    }
}
