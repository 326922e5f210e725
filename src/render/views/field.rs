//! One class of color for each cell: its terrain, its owner, or the band that a measure falls in.

use kurbo::Affine;

use crate::hex::{Cell, Direction, Grid};
use crate::preset::Color;
use crate::preset::rules::LEVELS;
use crate::render::atlas::Chart;
use crate::render::canvas::{Scene, Sketch};
use crate::render::theme::Theme;
use crate::render::tints::Tints;
use crate::render::{MapOptions, View};
use crate::world::layers::{self, DANGER, TEMPERATURE, WIND_FORCE};
use crate::world::race::race;
use crate::{Tile, World};

/// Each ramp runs one way in lightness, or two ways from a pale middle, and none sets red against green.
const HEIGHTS: [u32; 5] = [0x27406b, 0x3f7f93, 0x8fb58a, 0xe2d392, 0xfdf8ea];
const WETS: [u32; 5] = [0xfbf0cf, 0xc9dfae, 0x74bfb0, 0x3585b0, 0x1f3f80];
const HEATS: [u32; 5] = [0x2f4f9e, 0x86b6dc, 0xf5f1dc, 0xf0a95c, 0xb03226];
const CLOUDS: [u32; 5] = [0x3f7fc0, 0x74a5d2, 0xa6c4df, 0xd2dfea, 0xf8f9fa];
const WINDS: [u32; 5] = [0xf7f4ea, 0xdcd9ea, 0xb7b3da, 0x968bc6, 0x7763ae];
const DANGERS: [u32; 5] = [0xfbf3d5, 0xf3c777, 0xe08648, 0xb0443c, 0x5c1f3a];
const ANY_LAYER: [u32; 5] = [0xfaf4dc, 0xc3dab0, 0x6fb3a8, 0x3b79a1, 0x2b3a72];
const MOST_BANDS: i64 = 12;
/// Wind arrows are at least this many pixels apart.
const ARROW_SPACING: u32 = 22;

pub(in crate::render) struct Field {
    pub title: String,
    /// For each cell, a position in `palette`.
    pub classes: Grid<u8>,
    pub palette: Vec<Color>,
    pub meanings: Vec<String>,
}

impl Field {
    pub fn of(world: &World, theme: &Theme, options: &MapOptions) -> Self {
        const PERCENT: i32 = LEVELS as i32 / 100;
        let (layer, title, ramp, unit) = match (options.view, options.layer.as_deref()) {
            (_, Some(name)) => (name, name, ANY_LAYER, 1),
            (View::Altitude, _) => ("altitude", "Altitude percentile", HEIGHTS, PERCENT),
            (View::Wetness, _) => ("wetness", "Wetness percentile", WETS, PERCENT),
            (View::Temperature, _) => (TEMPERATURE, "Degrees Celsius", HEATS, 1),
            (View::Clouds, _) => (layers::CLOUDS, "Cloud cover, percent", CLOUDS, 1),
            (View::Wind, _) => (WIND_FORCE, "Wind force", WINDS, 1),
            (View::Danger, _) => (DANGER, "Danger level", DANGERS, 1),
            (View::Political, _) => return Self::political(world, theme),
            (View::Reach, _) => return Self::reach(world, theme),
            _ => return Self::terrain(world, theme),
        };
        // A world that is half made lacks the layers of later stages.
        let Some(values) = world.layer(layer) else { return Self::terrain(world, theme) };
        let map = world.map();
        Self::banded(world, theme, title, ramp, &|cell| values.at(map, cell) / unit)
    }

    fn terrain(world: &World, theme: &Theme) -> Self {
        let mut palette = theme.grounds.as_slice().to_vec();
        let last_terrain = palette.len() as u8 - 1;
        let tints = Tints::of(world, theme, View::Map);
        palette.extend(tints.iter().flat_map(|tints| &tints.colors).map(|&(color, _)| color));
        Self::new(world, "Land", palette, |cell| match tints.as_ref().map_or(0, |tints| tints.classes[cell]) {
            0 => world.terrain[cell].index() as u8,
            tint => last_terrain + tint,
        })
    }

    fn new(world: &World, title: &str, palette: Vec<Color>, class: impl Fn(Cell) -> u8 + Sync) -> Self {
        let map = world.map();
        let classes = Grid::from_rows(map, |row, classes| {
            for col in map.span(row) {
                classes[col as usize] = class(Cell::new(col, row));
            }
        });
        Self { title: title.to_owned(), classes, palette, meanings: Vec::new() }
    }

    fn political(world: &World, theme: &Theme) -> Self {
        let ground = |liquid: bool| {
            world
                .rules()
                .terrains
                .iter()
                .find(|(_, terrain)| terrain.liquid == liquid)
                .map_or(theme.paper, |(id, _)| theme.grounds[id])
        };
        let sides = world.sides.iter().map(|side| theme.tinted(side.color).mix(theme.paper, 0.45));
        // Unowned land, liquid, and then each side.
        let palette = [ground(false), ground(true)].into_iter().chain(sides).collect();
        Self::new(world, "Sides", palette, |cell| match (world.terrain_at(cell).liquid, world.country[cell]) {
            (false, Some(owner)) => 2 + owner.index() as u8,
            (liquid, _) => liquid.into(),
        })
    }

    /// The political colors, for who gets to a cell first instead of who owns it.
    fn reach(world: &World, theme: &Theme) -> Self {
        const NOBODY: Color = Color::hex(0xddd5bf);
        /// Nearly white, or a side in light blue would pass for a bay.
        const LIQUID: Color = Color::hex(0xedf3f5);
        let land = world.land();
        let winners = race(land, &world.centers());
        let mut palette = Self::political(world, theme).palette;
        palette[..2].copy_from_slice(&[NOBODY, LIQUID].map(|color| theme.tinted(color)));
        let mut field = Self::new(world, "Reached first by", palette, |cell| match winners[cell].winner() {
            Some(side) if land.is_room(cell) => 2 + side.index() as u8,
            _ => land.is_liquid(cell).into(),
        });
        field.meanings = vec!["contested or unusable".into(), "liquid".into()];
        for (side, figures) in world.sides.iter().zip(world.side_metrics()) {
            let team = side.team.map(|team| format!(" (team {team})")).unwrap_or_default();
            field.meanings.push(format!("{}{team}: {} cells, prizes {}", side.name, figures.room, figures.prizes));
        }
        field
    }

    /// Bands of a round width that cover the values in the interior.
    fn banded(world: &World, theme: &Theme, title: &str, ramp: [u32; 5], value: &(dyn Fn(Cell) -> i32 + Sync)) -> Self {
        let (low, high) = world
            .map()
            .interior()
            .map(value)
            .fold((i32::MAX, i32::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let low = i64::from(low);
        let high = i64::from(high);
        // The narrowest of 1, 2, 5, 10, 20 and so on that makes few enough bands.
        let mut widths = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let width =
            widths.find(|&width| high.div_euclid(width) - low.div_euclid(width) < MOST_BANDS).unwrap_or(i64::MAX);
        let first = low.div_euclid(width);
        let last = high.div_euclid(width);
        let color = |band: i64| {
            let share = (band - first) as f32 / (last - first).max(1) as f32;
            let position = 4.0 * share;
            let stop = (position as usize).min(3);
            let color = Color::hex(ramp[stop]).mix(Color::hex(ramp[stop + 1]), position - stop as f32);
            if theme.is_inked { theme.paper.mix(theme.ink, 0.7 * share) } else { color }
        };
        let meaning = |band: i64| {
            if width == 1 { band.to_string() } else { format!("{} to {}", band * width, (band + 1) * width) }
        };
        let class = |cell| (i64::from(value(cell)).div_euclid(width).clamp(first, last) - first) as u8;
        Self {
            meanings: (first..=last).map(meaning).collect(),
            ..Self::new(world, title, (first..=last).map(color).collect(), class)
        }
    }
}

/// Arrows that fly with the wind.
pub(in crate::render) fn draw_wind(chart: &Chart<'_>, scene: &mut Scene) {
    if chart.options.view != View::Wind {
        return;
    }
    let layout = &chart.layout;
    let every = ARROW_SPACING.div_ceil(layout.size as u32) as i32;
    let arrows = Direction::each(|side| {
        let mut sketch = Sketch::new(layout.scaled(every.into()), chart.theme.ink);
        sketch.transform *= Affine::rotate(layout.to_side(side).atan2());
        sketch.stroke("M-26 0H14", chart.theme.ink, 1.4).fill("M30 0L8 -10L12 0L8 10Z", chart.theme.ink);
        scene.define(sketch.shapes)
    });
    for (place, cell) in layout.cells(0).filter(|(_, cell)| cell.col % every == 0 && cell.row % every == 0) {
        if let Some(weather) = chart.world.tile(cell).and_then(Tile::weather)
            && weather.wind_force > 0
        {
            scene.stamp(arrows[weather.wind_direction as usize], layout.center(place));
        }
    }
}
