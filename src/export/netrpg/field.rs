//! One cell up close, in characters: its ground, the edges of its neighbours, and its roads and rivers.

use std::fmt;
use std::ops::RangeInclusive;

use crate::preset::rules::PerTerrain;
use crate::preset::schema::Course;
use crate::random::Stream;
use crate::sorting::Sorting;
use crate::{Cell, Direction, World};

/// With its frame, a field is within NetRPG's 60x20.
const WIDTH: i32 = 57;
const HEIGHT: i32 = 17;
/// From the centre to a neighbour's, and to the side between them, in the widths of characters.
const SPACING: i32 = 34;
const TO_SIDE: i32 = SPACING / 2;
const HALF_SIDE_LENGTH: i32 = 10;
/// How far from the centre the banks of a river along a side are.
const RIVER_BANKS: RangeInclusive<i32> = 15..=18;
/// From the centre to a neighbour's, in each direction, in the widths of characters. A row is two of those high.
const STEPS: [(i32, i32); 6] = [(17, -29), (34, 0), (17, 29), (-17, 29), (-34, 0), (-17, -29)];
/// One character in this many shows what dry ground is.
const SPARSENESS: u64 = 6;

pub(super) struct Battlefield(Vec<String>);

impl Battlefield {
    pub fn around(world: &World, cell: Cell, glyphs: &PerTerrain<char>) -> Self {
        let stream = Stream::new(&world.seed, "field").for_cell(cell);
        let runs_along_sides = world.rules().rivers.course == Course::Sides;
        let roads = world.overland_at(cell);
        let glyph = |col: i32, row: i32| {
            let x = col - WIDTH / 2;
            let y = 2 * (row - HEIGHT / 2);
            // How far the point is toward each neighbour, and how far off the line to it, in the widths of characters.
            let toward = |side: Direction| (x * STEPS[side as usize].0 + y * STEPS[side as usize].1) / SPACING;
            let aside = |side: Direction| (x * STEPS[side as usize].1 - y * STEPS[side as usize].0).abs() / SPACING;
            let is_on_spoke = |side| toward(side) >= 0 && aside(side) <= 1;
            let is_on_side = |side| RIVER_BANKS.contains(&toward(side)) && aside(side) <= HALF_SIDE_LENGTH;
            let is_in_river = |side| if runs_along_sides { is_on_side(side) } else { is_on_spoke(side) };
            let nearest = Direction::ALL.into_iter().max_by_key(|&side| toward(side));
            let ground = match nearest {
                Some(side) if toward(side) >= TO_SIDE => world.map().neighbor(cell, side).unwrap_or(cell),
                _ => cell,
            };
            if roads.iter().any(is_on_spoke) {
                '='
            } else if world.river_sides[cell].iter().any(is_in_river) {
                '~'
            } else if world.terrain_at(ground).liquid || stream.at(col, row).is_multiple_of(SPARSENESS) {
                glyphs[world.terrain[ground]]
            } else {
                ' '
            }
        };
        Self((0..HEIGHT).map(|row| (0..WIDTH).map(|col| glyph(col, row)).collect()).collect())
    }

    /// Over a hundred places for icons, from the middle outward.
    pub fn stations(&self) -> Vec<(i32, i32)> {
        // Eleven rows of eleven, three characters apart, with every other row shifted by one.
        let mut offsets: Vec<_> =
            (-5..=5_i32).flat_map(|y| (-5..=5).map(move |x| (3 * x + y.rem_euclid(2), y))).collect();
        offsets.order_by_key(|&(x, y)| x * x + 9 * y * y);
        offsets.into_iter().map(|(x, y)| (x + WIDTH / 2 + 1, y + HEIGHT / 2 + 1)).collect()
    }
}

impl fmt::Display for Battlefield {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edge = format!("+{}+", "-".repeat(WIDTH as usize));
        writeln!(f, "{edge}")?;
        for row in &self.0 {
            writeln!(f, "|{row}|")?;
        }
        writeln!(f, "{edge}")
    }
}
