//! Where each country and province lies in the picture.

use std::ops::Range;

use kurbo::{Point, Vec2};

use super::{Chart, contour};
use crate::hex::{Cell, Direction};
use crate::render::layout::widened;

/// The cells round the picture that outlines take in, so that none turns at its edge.
const MARGIN: i32 = 2;

/// The part of a country or a province that is in or near the picture.
pub(super) struct Territory {
    /// Its position among the sides or the provinces.
    pub position: usize,
    cols: Range<i32>,
    rows: Range<i32>,
    /// Its cells of usable land, and the sum of their places. Those beyond the seam of a cylinder are left out.
    pub land: usize,
    sum: Vec2,
}

impl Territory {
    /// The middle of its land.
    pub fn centroid(&self) -> Option<Point> {
        (self.land > 0).then(|| (self.sum / self.land as f64).to_point())
    }
}

/// One way to divide the world.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Division {
    Countries,
    Provinces,
}

impl Division {
    pub fn holder(self, chart: &Chart<'_>, cell: Cell) -> Option<usize> {
        match self {
            Self::Countries => chart.world.country[cell].map(|side| side.index()),
            Self::Provinces => chart.world.province_at(cell),
        }
    }

    /// Those that the picture shows any of, in order.
    pub fn territories(self, chart: &Chart<'_>) -> Vec<Territory> {
        let Chart { world, layout, .. } = chart;
        let seats: Vec<Cell> = match self {
            Self::Countries => world.centers(),
            Self::Provinces => world.provinces.iter().map(|province| province.seat).collect(),
        };
        if seats.is_empty() {
            return Vec::new();
        }
        let mut found: Vec<Option<Territory>> = seats.iter().map(|_| None).collect();
        for (place, cell) in layout.cells(MARGIN) {
            let Some(position) = self.holder(chart, cell) else { continue };
            let Cell { col, row } = place;
            let first = Territory { position, cols: col..col, rows: row..row, land: 0, sum: Vec2::ZERO };
            let territory = found[position].get_or_insert(first);
            territory.cols = territory.cols.start.min(col)..territory.cols.end.max(col + 1);
            territory.rows.end = row + 1;
            let seat = layout.place_of(seats[position]).unwrap_or(seats[position]);
            let is_beyond_seam = layout.map.wraps() && 2 * (col - seat.col).abs() > layout.map.width();
            if world.terrain_at(cell).usable && !is_beyond_seam {
                territory.land += 1;
                territory.sum += layout.center(place).to_vec2();
            }
        }
        found.into_iter().flatten().collect()
    }

    /// The loops round one of its territories.
    pub fn outline(self, chart: &Chart<'_>, territory: &Territory) -> Vec<Vec<contour::Corner>> {
        self.outline_with(chart, territory, |_| false)
    }

    /// The loops round a territory and those of the places beside it that `is_added` picks.
    pub fn outline_with(
        self,
        chart: &Chart<'_>,
        territory: &Territory,
        is_added: impl Fn(Cell) -> bool,
    ) -> Vec<Vec<contour::Corner>> {
        // On a handout it runs on out of sight, since the edge of what is explored is no border.
        let layout = chart.layout.whole();
        let is_held =
            |place| layout.source(place).is_some_and(|cell| self.holder(chart, cell) == Some(territory.position));
        let touches = |place: Cell| Direction::ALL.into_iter().any(|side| is_held(place.step(side)));
        let is_within = |place| is_held(place) || is_added(place) && touches(place);
        contour::trace(widened(&territory.cols, MARGIN), widened(&territory.rows, MARGIN), is_within)
    }
}
