//! Streams a scenario out with one grid row or one item to a line, so that it diffs well.

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::sync::LazyLock;

use serde::Serialize;
use serde_json::Value;

use super::records::{BridgeRecord, ChangeRecord, RiverRecord, UnitRecord, WanderingRecord, stock_layer};
use super::{FORMAT, VERSION};
use crate::World;
use crate::export::recipe::Maker;
use crate::export::seal::Sealer;
use crate::hex::{Directions, Grid, Map};
use crate::preset::schema::Course;

pub(super) fn write(world: &World, out: impl Write) -> io::Result<()> {
    let mut file = Document {
        out: BufWriter::with_capacity(1 << 16, Sealer::new(out)),
        map: world.map(),
        depth: 0,
        is_first: true,
    };
    file.open(b'{')?;
    file.field("format", FORMAT)?;
    file.field("version", VERSION)?;
    file.field("generator", Maker::this())?;
    file.field("seed", world.seed.as_str())?;
    file.key("preset")?;
    file.outline(&serde_json::to_value(world.preset.settings())?, 2)?;
    file.field("map", world.map())?;
    file.field("terrain_types", world.preset.terrains().iter().map(|terrain| &terrain.name).collect::<Vec<_>>())?;
    file.layers(world)?;
    let river = |course| (world.rules().rivers.course == course).then_some(&world.river_sides);
    // Readers can count on `borders.river` and `links.road`, even in a world without either.
    let no_rivers = river(Course::Sides).is_none().then(|| Grid::filled(world.map(), Directions::default()));
    file.masks("borders", [("river", river(Course::Sides).or(no_rivers.as_ref()))], &world.borders)?;
    file.masks("links", [("road", Some(&world.road_sides)), ("river", river(Course::Centers))], &world.links)?;
    file.list("rivers", world.rivers.iter().map(RiverRecord::of))?;
    file.list(
        "bridges",
        world.bridges().iter().map(|bridge| BridgeRecord { at: bridge.at, side: bridge.side.map(|side| side as u8) }),
    )?;
    file.field("roads", world.road_report)?;
    file.list("sides", &world.sides)?;
    file.list("units", (0..world.units.len()).map(|unit| UnitRecord::of(world, unit)))?;
    if world.stocking.is_some() {
        file.list("wandering", world.wandering().iter().map(|table| WanderingRecord::of(world, table)))?;
    }
    file.list("features", &world.features)?;
    file.list("changes", world.changes.iter().map(|change| ChangeRecord::of(world, change)))?;
    file.list("warnings", &world.warnings)?;
    file.key("seal")?;
    file.out.write_all(b"\"")?;
    file.out.into_inner()?.seal(|_| b"\"\n}\n".to_vec())
}

struct Document<W> {
    out: W,
    map: Map,
    depth: usize,
    /// Whether the innermost object or list is still empty.
    is_first: bool,
}

impl<W: Write> Document<W> {
    fn open(&mut self, bracket: u8) -> io::Result<()> {
        (self.depth, self.is_first) = (self.depth + 1, true);
        self.out.write_all(&[bracket])
    }

    fn close(&mut self, bracket: u8) -> io::Result<()> {
        self.depth -= 1;
        if !std::mem::take(&mut self.is_first) {
            self.new_line()?;
        }
        self.out.write_all(&[bracket])
    }

    fn new_line(&mut self) -> io::Result<()> {
        self.out.write_all(&b"\n        "[..=2 * self.depth])
    }

    fn item(&mut self) -> io::Result<()> {
        if !std::mem::take(&mut self.is_first) {
            self.out.write_all(b",")?;
        }
        self.new_line()
    }

    fn value(&mut self, value: impl Serialize) -> io::Result<()> {
        Ok(serde_json::to_writer(&mut self.out, &value)?)
    }

    fn key(&mut self, key: &str) -> io::Result<()> {
        self.item()?;
        self.value(key)?;
        self.out.write_all(b": ")
    }

    fn field(&mut self, key: &str, value: impl Serialize) -> io::Result<()> {
        self.key(key)?;
        self.value(value)
    }

    fn list(&mut self, key: &str, items: impl IntoIterator<Item = impl Serialize>) -> io::Result<()> {
        self.key(key)?;
        self.open(b'[')?;
        items.into_iter().try_for_each(|item| self.item().and_then(|()| self.value(item)))?;
        self.close(b']')
    }

    /// Writes `value` with a line for each of its parts, `levels` deep.
    fn outline(&mut self, value: &Value, levels: u32) -> io::Result<()> {
        match value {
            Value::Object(entries) if levels > 0 => {
                self.open(b'{')?;
                entries
                    .iter()
                    .try_for_each(|(key, value)| self.key(key).and_then(|()| self.outline(value, levels - 1)))?;
                self.close(b'}')
            }
            Value::Array(items) if levels > 0 => {
                self.open(b'[')?;
                items.iter().try_for_each(|item| self.item().and_then(|()| self.value(item)))?;
                self.close(b']')
            }
            _ => self.value(value),
        }
    }

    /// Writes a grid, with `outside` in the cells that are not part of the world.
    fn grid<T: Copy>(&mut self, key: &str, grid: &Grid<T>, outside: i32, number: impl Fn(T) -> i32) -> io::Result<()> {
        self.key(key)?;
        self.open(b'[')?;
        let (map, mut line) = (self.map, vec![0; LONGEST_NUMBER * self.map.width() as usize + 8]);
        for row in 0..map.height() {
            let (span, mut end) = (map.span(row), 0);
            (0..span.start).for_each(|_| end += put_number(&mut line[end..], outside));
            for &value in &grid.row(row)[span.start as usize..span.end as usize] {
                end += put_number(&mut line[end..], number(value));
            }
            (span.end..map.width()).for_each(|_| end += put_number(&mut line[end..], outside));
            (line[0], line[end]) = (b'[', b']');
            self.item()?;
            self.out.write_all(&line[..=end])?;
        }
        self.close(b']')
    }

    fn layers(&mut self, world: &World) -> io::Result<()> {
        self.key("layers")?;
        self.open(b'{')?;
        self.grid("terrain", &world.terrain, -1, |terrain| terrain.index() as i32)?;
        self.grid("elevation", &world.elevation, 0, i32::from)?;
        self.grid("country", &world.country, -1, |owner| owner.map_or(-1, |side| side.index() as i32))?;
        self.grid("altitude", &world.altitude, 0, i32::from)?;
        self.grid("wetness", &world.wetness, 0, i32::from)?;
        if let Some(weather) = &world.weather {
            self.grid("temperature", &weather.temperature, 0, i32::from)?;
            self.grid("clouds", &weather.clouds, 0, i32::from)?;
            self.grid("wind_direction", &weather.wind_direction, 0, |direction| direction as i32)?;
            self.grid("wind_force", &weather.wind_force, 0, i32::from)?;
        }
        if let Some(stocking) = &world.stocking {
            self.grid("danger", &stocking.danger, 0, i32::from)?;
        }
        for (material, stocks) in &world.stocks {
            self.grid(&stock_layer(&world.preset.materials()[*material]), stocks, 0, |stock| stock as i32)?;
        }
        self.close(b'}')
    }

    fn masks<'w>(
        &mut self,
        key: &str,
        fixed: impl IntoIterator<Item = (&'w str, Option<&'w Grid<Directions>>)>,
        named: impl IntoIterator<Item = (&'w String, &'w Grid<Directions>)>,
    ) -> io::Result<()> {
        self.key(key)?;
        self.open(b'{')?;
        let fixed = fixed.into_iter().filter_map(|(name, grid)| Some((name, grid?)));
        for (name, grid) in fixed.chain(named.into_iter().map(|(name, grid)| (name.as_str(), grid))) {
            self.grid(name, grid, 0, |sides| sides.bits().into())?;
        }
        self.close(b'}')
    }
}

/// With its comma.
const LONGEST_NUMBER: usize = 12;
const TABLED: Range<i32> = -100..10_000;

/// Writes a comma and `number`, perhaps with rubbish after them, and returns their length.
#[inline]
fn put_number(line: &mut [u8], number: i32) -> usize {
    /// The text of each common number, with its length in the last byte.
    static TEXTS: LazyLock<Vec<[u8; 8]>> = LazyLock::new(|| {
        let text = |number| {
            let mut text = [0; 8];
            text[7] = put_digits(&mut text, number) as u8;
            text
        };
        TABLED.map(text).collect()
    });
    match TEXTS.get(number.wrapping_sub(TABLED.start) as usize) {
        Some(text) => {
            line[..8].copy_from_slice(text);
            text[7].into()
        }
        None => put_digits(line, number),
    }
}

fn put_digits(line: &mut [u8], number: i32) -> usize {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number).as_bytes();
    line[0] = b',';
    line[1..=digits.len()].copy_from_slice(digits);
    1 + digits.len()
}
