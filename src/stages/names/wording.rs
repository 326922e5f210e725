//! What makes a name read well: it repeats no word, and is unlike the names round it.

use std::borrow::Cow;
use std::ops::Range;

use crate::hex::{Cell, Map};

/// A word with fewer letters, such as "of", may come twice.
const LEAST_LETTERS: usize = 3;
/// Names that start with this many of the same letters are alike.
const SAME_START: usize = 4;
/// Names are filed by squares of this many cells. Those in the same square or the next count as near.
const SQUARE: i32 = 8;
/// A square remembers only its latest names, which keeps a crowded world quick to name.
const NAMES_PER_SQUARE: usize = 12;

/// A name in the pieces that a namer put together, in lower case.
pub(super) struct Wording {
    /// Where each word of each piece lies in `text`, with the number of its piece.
    words: Vec<(Range<usize>, usize)>,
    text: String,
    /// The first word that was made of pieces, by which a reader knows the name. "The Red Lion" has none.
    pub core: Core,
}

impl Wording {
    /// `joins` is where each piece of `name` starts.
    pub fn of(name: &str, joins: &[usize]) -> Self {
        let (text, joins) = in_lower_case(name, joins);
        let mut words = Vec::with_capacity(joins.len() + 2);
        let mut coined = Vec::new();
        let mut piece = 0;
        for whole in words_of(&text) {
            // A word is cut wherever a piece starts within it.
            let mut start = whole.start;
            while let Some(&join) = joins.get(piece + 1).filter(|&&join| join < whole.end) {
                if start < join {
                    words.push((start..join, piece));
                    start = join;
                }
                piece += 1;
            }
            words.push((start..whole.end, piece));
            if start > whole.start {
                coined.push(&text[whole]);
            }
        }
        let is_given =
            |word: &str| words.iter().any(|(given, _)| given.len() == word.len() && text[given.clone()] == *word);
        let core = Core::new(coined.into_iter().find(|word| !is_given(word)).unwrap_or_default());
        Self { core, words, text }
    }

    /// The words of each piece. "Ashford" has "ash" and "ford", if it was made of those.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(|(word, _)| &self.text[word.clone()])
    }

    /// As "Restless Rest" does. What a person wrote as one piece, they meant.
    pub fn repeats_a_word(&self) -> bool {
        let echoes = |a: &Range<usize>, b: &Range<usize>| {
            let shorter = a.len().min(b.len());
            let start = |word: &Range<usize>| &self.text.as_bytes()[word.start..][..shorter];
            shorter >= LEAST_LETTERS && start(a) == start(b)
        };
        self.words.iter().any(|(word, piece)| {
            self.words.iter().take_while(|(_, earlier)| earlier < piece).any(|(earlier, _)| echoes(earlier, word))
        })
    }
}

/// `name` in lower case, and where its `joins` then are.
fn in_lower_case<'j>(name: &str, joins: &'j [usize]) -> (String, Cow<'j, [usize]>) {
    if name.is_ascii() {
        return (name.to_ascii_lowercase(), joins.into());
    }
    let mut text = String::new();
    let mut moved = Vec::new();
    for (piece, &start) in joins.iter().enumerate() {
        moved.push(text.len());
        text += &name[start..joins.get(piece + 1).copied().unwrap_or(name.len())].to_lowercase();
    }
    (text, moved.into())
}

/// Where each word of `text` lies.
fn words_of(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end_of_run(text, end, false);
        end = end_of_run(text, start, true);
        (start < end).then_some(start..end)
    })
}

/// Where the letters of `text` end, from the byte `first` on. Unless `of_letters`, where the other characters do.
#[inline]
fn end_of_run(text: &str, first: usize, of_letters: bool) -> usize {
    let mut end = first;
    while let Some(byte) = text.as_bytes().get(end) {
        // Most names are ASCII, which needs no decoding.
        if !byte.is_ascii() {
            return text[end..].find(|c: char| c.is_alphabetic() != of_letters).map_or(text.len(), |more| end + more);
        }
        if byte.is_ascii_alphabetic() != of_letters {
            break;
        }
        end += 1;
    }
    end
}

pub(super) struct Core {
    letters: Vec<char>,
    /// A byte of each of its first letters, which tell most names apart.
    initials: [u8; SAME_START],
}

impl Core {
    fn new(word: &str) -> Self {
        let mut letters = Vec::with_capacity(word.len());
        for letter in word.chars() {
            letters.push(letter);
        }
        let initial = |position: usize| letters.get(position).map_or(0, |&letter| letter as u8);
        Self { initials: [initial(0), initial(1), initial(2), initial(3)], letters }
    }

    /// As Halden is like Holden, and Ashford like Ashfield.
    #[inline]
    pub fn is_like(&self, other: &Self) -> bool {
        let differs = |position: usize| u8::from(self.initials[position] != other.initials[position]);
        if differs(0) + differs(1) + differs(2) + differs(3) > 1 {
            return false;
        }
        let pairs = || self.letters.iter().zip(&other.letters);
        let same_start = pairs().take_while(|(a, b)| a == b).count();
        let extra_letters = self.letters.len().abs_diff(other.letters.len());
        let differences = pairs().filter(|(a, b)| a != b).count() + extra_letters;
        !self.letters.is_empty() && (same_start >= SAME_START || differences <= 1)
    }
}

/// The names that have been given, by place.
pub(super) struct Neighborhoods {
    map: Map,
    /// The squares in a row.
    across: i32,
    squares: Vec<Vec<Core>>,
}

impl Neighborhoods {
    pub fn new(map: Map) -> Self {
        // On a cylinder the squares are widened a little, so that a whole number goes round.
        let across = if map.wraps() { (map.width() / SQUARE).max(1) } else { map.width() / SQUARE + 1 };
        let mut squares = Vec::new();
        squares.resize_with((across * (map.height() / SQUARE + 1)) as usize, Vec::new);
        Self { map, across, squares }
    }

    pub fn remember(&mut self, at: Cell, core: Core) {
        let square = self.square_of(at.col, at.row).expect("names are given within the world");
        let names = &mut self.squares[square];
        if names.len() == NAMES_PER_SQUARE {
            names.remove(0);
        }
        names.push(core);
    }

    pub fn has_one_like(&self, at: Cell, core: &Core) -> bool {
        if core.letters.is_empty() {
            return false;
        }
        for down in [-SQUARE, 0, SQUARE] {
            for across in [-SQUARE, 0, SQUARE] {
                let square = self.square_of(at.col + across, at.row + down);
                if square.is_some_and(|square| self.squares[square].iter().any(|other| core.is_like(other))) {
                    return true;
                }
            }
        }
        false
    }

    /// A position in the list, or `None` beyond the outermost squares.
    #[inline]
    fn square_of(&self, col: i32, row: i32) -> Option<usize> {
        let width = self.map.width();
        let x = if self.map.wraps() { col.rem_euclid(width) * self.across / width } else { col.div_euclid(SQUARE) };
        let position = (row.div_euclid(SQUARE) * self.across + x) as usize;
        ((0..self.across).contains(&x) && position < self.squares.len()).then_some(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A bar stands between the pieces.
    fn wording(pieces: &str) -> Wording {
        let mut name = String::new();
        let mut joins = Vec::new();
        for piece in pieces.split('|') {
            joins.push(name.len());
            name += piece;
        }
        Wording::of(&name, &joins)
    }

    #[test]
    fn a_word_is_not_repeated() {
        assert!(wording("Restless| |Rest").repeats_a_word());
        assert!(wording("Ash|bridge| |Bridge").repeats_a_word());
        assert!(!wording("Bora Bora| |Bridge").repeats_a_word());
    }

    #[test]
    fn names_are_alike_by_their_coined_words() {
        let is_like = |a: &str, b: &str| wording(a).core.is_like(&wording(b).core);
        assert!(is_like("Hal|den", "Port |Hol|den") && is_like("Ash|ford", "Ash|field"));
        assert!(!is_like("Little |Ash|by", "Little |Elm|ton") && !is_like("The |Red| |Lion", "The |Old| |Bell"));
    }
}
