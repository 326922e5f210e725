//! Chooses the next row of a table whose rows must not repeat.

use crate::hex::{Cell, Nearby};
use crate::preset::rules::stock::{Deck, Row};
use crate::random::Dice;

/// `left` has the positions of the rows that can still be dealt, and `dealt` knows where rows lie, if they are kept apart.
///
/// It takes one draw from the dice, whatever happens.
pub(super) fn deal<'w>(
    deck: &'w Deck,
    left: &mut Vec<usize>,
    dealt: Option<&mut Nearby<usize>>,
    at: Cell,
    dice: &mut Dice,
) -> &'w Row {
    if left.is_empty() && deck.otherwise.is_none() {
        left.extend(0..deck.rows.len());
    }
    let Some(dealt) = dealt else {
        let index = dice.index(left.len());
        return match &deck.otherwise {
            Some(otherwise) if left.is_empty() => otherwise,
            _ => &deck.rows[left.swap_remove(index)],
        };
    };
    // How far away each row lies, if it is too near to come again.
    let mut distances = vec![u32::MAX; deck.rows.len()];
    for (distance, row) in dealt.around(at) {
        distances[row] = distances[row].min(distance);
    }
    let distance_of = |row: usize| distances[deck.first_alike[row]];

    let free: Vec<usize> = (0..left.len()).filter(|&index| distance_of(left[index]) == u32::MAX).collect();
    let row = if !free.is_empty() {
        let index = free[dice.index(free.len())];
        if deck.runs_out { left.swap_remove(index) } else { left[index] }
    } else if let Some(otherwise) = &deck.otherwise {
        dice.bits();
        return otherwise;
    } else {
        // A row that comes out of turn is better than one that is near.
        let farthest = (0..deck.rows.len()).map(distance_of).max();
        let rows: Vec<usize> = (0..deck.rows.len()).filter(|&row| Some(distance_of(row)) == farthest).collect();
        rows[dice.index(rows.len())]
    };
    dealt.insert(at, deck.first_alike[row]);
    &deck.rows[row]
}
