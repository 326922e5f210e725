//! Streams a scenario out with one grid row or one item to a line, so that it diffs well.

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::sync::LazyLock;

use serde::Serialize;
use serde_json::Value;

use super::records::{
    BridgeRecord, ChangeRecord, DisplacedRecord, RiverRecord, StockedCellRecord, UnitRecord, WanderingRecord,
};
use super::turn::with_lists_turned;
use super::{FORMAT, VERSION, original};
use crate::hex::{Cell, Directions, Map};
use crate::preset::schema::Course;
use crate::seal::Sealer;
use crate::world::Displaced;
use crate::{LayerValues, SideId, World};

pub(super) fn write(world: &World, out: &mut dyn Write) -> io::Result<()> {
    let out = BufWriter::with_capacity(1 << 16, Sealer::for_world(out, world.is_hand_edited));
    let mut file = JsonWriter { out, map: world.map(), depth: 0, is_first: true };
    file.open(b'{')?;
    match &world.original.0 {
        Some(text) => {
            for (key, value) in original::fields_of(text).iter().filter(|&(key, _)| key != "seal") {
                file.field(key, value)?;
            }
        }
        None => write_fields(world, &mut file)?,
    }
    file.key("seal")?;
    file.out.write_all(b"\"")?;
    file.out.into_inner()?.seal(|_| b"\"\n}\n".to_vec())
}

fn write_fields(world: &World, file: &mut JsonWriter<impl Write>) -> io::Result<()> {
    file.field("format", FORMAT)?;
    file.field("version", VERSION)?;
    file.field("generator", &world.made_by)?;
    file.field("seed", world.seed.as_str())?;
    file.key("preset")?;
    file.outline(&serde_json::to_value(world.preset.settings_with_seeds())?, 2)?;
    file.field("map", world.map())?;
    file.field("terrain_types", world.preset.terrains().iter().map(|terrain| &terrain.name).collect::<Vec<_>>())?;
    if !world.preset.overlays().is_empty() {
        file.field("overlay_types", world.preset.overlays().iter().map(|overlay| &overlay.name).collect::<Vec<_>>())?;
    }
    write_properties(world, file)?;
    write_grids(world, file)?;
    write_lists(world, file)
}

/// They are in the preset too, but here a game finds them by name.
fn write_properties(world: &World, file: &mut JsonWriter<impl Write>) -> io::Result<()> {
    let mut lists = Value::Null;
    for (list, name, properties) in world.preset.all_properties() {
        lists[list][name] = serde_json::to_value(properties)?;
    }
    if lists.is_null() {
        return Ok(());
    }
    file.key("properties")?;
    file.outline(&lists, 2)
}

fn write_grids(world: &World, file: &mut JsonWriter<impl Write>) -> io::Result<()> {
    file.key("layers")?;
    file.open(b'{')?;
    for (name, values) in world.layers() {
        file.layer(name, values)?;
    }
    file.close(b'}')?;
    // Readers can count on `borders.river`, even where rivers run through centres.
    let has_no_border = world.rules().rivers.course == Course::Centers;
    let blank = has_no_border.then(|| vec![Directions::default(); world.map().area()]);
    file.masks("borders", blank.iter().map(|sides| ("river", sides.as_slice())).chain(world.borders()))?;
    file.masks("links", world.links())
}

fn write_lists(world: &World, file: &mut JsonWriter<impl Write>) -> io::Result<()> {
    let map = world.map();
    file.list("rivers", world.rivers.iter().map(|river| RiverRecord::of(map, river)))?;
    file.list("bridges", world.bridges().into_iter().map(|bridge| BridgeRecord::of(map, bridge)))?;
    let world = &with_lists_turned(world.clone());
    file.field("roads", world.road_report)?;
    file.list("sides", &world.sides)?;
    if world.rules().provinces.is_some() {
        file.list("provinces", &world.provinces)?;
    }
    let units = world.units.iter().enumerate();
    file.list("units", units.map(|(position, unit)| UnitRecord::of(world, unit, world.contents(position))))?;
    if !world.displaced.is_empty() {
        let records = world.displaced.iter().map(|Displaced { position, unit }| DisplacedRecord {
            position: *position,
            unit: UnitRecord::of(world, unit, &[]),
        });
        file.list("displaced", records)?;
    }
    if world.stocked_cells().next().is_some() {
        let records = world.stocked_cells().map(|(at, holds)| StockedCellRecord { at, holds: holds.into() });
        file.list("stocked_cells", records)?;
    }
    if world.stocking.is_some() {
        file.list("wandering", world.wandering().iter().map(|table| WanderingRecord::of(world, table)))?;
    }
    file.list("features", &world.features)?;
    file.list("changes", world.changes.iter().map(|change| ChangeRecord::of(world, change)))?;
    if !world.idle_edits.is_empty() {
        file.list("idle_edits", &world.idle_edits)?;
    }
    file.list("warnings", &world.warnings)
}

struct JsonWriter<W> {
    out: W,
    map: Map,
    depth: usize,
    /// Whether the innermost object or list is still empty.
    is_first: bool,
}

impl<W: Write> JsonWriter<W> {
    fn open(&mut self, bracket: u8) -> io::Result<()> {
        self.depth += 1;
        self.is_first = true;
        self.out.write_all(&[bracket])
    }

    fn close(&mut self, bracket: u8) -> io::Result<()> {
        self.depth -= 1;
        if !self.is_first {
            self.new_line()?;
        }
        self.is_first = false;
        self.out.write_all(&[bracket])
    }

    fn new_line(&mut self) -> io::Result<()> {
        // A line break, and two spaces for each level. Nothing lies more than four deep.
        self.out.write_all(&b"\n        "[..=2 * self.depth])
    }

    /// Starts the next item of the innermost object or list, on a line of its own.
    fn item(&mut self) -> io::Result<()> {
        if !self.is_first {
            self.out.write_all(b",")?;
        }
        self.is_first = false;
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
        self.items(items)
    }

    /// Writes a list with each item on one line.
    fn items(&mut self, items: impl IntoIterator<Item = impl Serialize>) -> io::Result<()> {
        self.open(b'[')?;
        for item in items {
            self.item()?;
            self.value(item)?;
        }
        self.close(b']')
    }

    /// Writes `value` with a line for each of its parts, `levels` deep.
    fn outline(&mut self, value: &Value, levels: u32) -> io::Result<()> {
        match value {
            Value::Object(entries) if levels > 0 => {
                self.open(b'{')?;
                for (key, value) in entries {
                    self.key(key)?;
                    self.outline(value, levels - 1)?;
                }
                self.close(b'}')
            }
            Value::Array(items) if levels > 0 => self.items(items),
            _ => self.value(value),
        }
    }

    /// Writes a grid, with `outside` in the cells that are not part of the world.
    fn grid<T: Copy>(&mut self, key: &str, values: &[T], outside: i32, number: impl Fn(T) -> i32) -> io::Result<()> {
        self.key(key)?;
        self.open(b'[')?;
        let map = self.map;
        let mut line = vec![0; LONGEST_NUMBER * map.columns() as usize + 8];
        for row in 0..map.rows() {
            let mut end = 0;
            let mut put = |number| end += put_number(&mut line[end..], number);
            if map.is_flat_topped() {
                map.drawn_row(row)
                    .for_each(|cell| put(cell.map_or(outside, |cell| number(values[map.position(cell)]))));
            } else {
                // The row lies in one piece in memory.
                let span = map.span(row);
                let first = map.position(Cell::new(span.start, row));
                (0..span.start).for_each(|_| put(outside));
                values[first..first + span.len()].iter().for_each(|&value| put(number(value)));
                (span.end..map.width()).for_each(|_| put(outside));
            }
            // The bracket takes the place of the first comma.
            line[0] = b'[';
            line[end] = b']';
            self.item()?;
            self.out.write_all(&line[..=end])?;
        }
        self.close(b']')
    }

    fn layer(&mut self, name: &str, values: LayerValues<'_>) -> io::Result<()> {
        match values {
            LayerValues::Terrains(values) => self.grid(name, values, -1, |terrain| terrain.index() as i32),
            LayerValues::Sides(values) => self.grid(name, values, -1, SideId::number),
            LayerValues::U8(values) => self.grid(name, values, 0, i32::from),
            LayerValues::U16(values) => self.grid(name, values, 0, i32::from),
            LayerValues::I16(values) => self.grid(name, values, 0, i32::from),
            LayerValues::I32(values) => self.grid(name, values, 0, i32::from),
        }
    }

    fn masks<'w>(&mut self, key: &str, lines: impl Iterator<Item = (&'w str, &'w [Directions])>) -> io::Result<()> {
        self.key(key)?;
        self.open(b'{')?;
        let map = self.map;
        for (name, sides) in lines {
            self.grid(name, sides, 0, |sides| map.turn_sides(sides).bits().into())?;
        }
        self.close(b'}')
    }
}

/// With its comma.
const LONGEST_NUMBER: usize = 12;
/// The numbers whose text is looked up, which is faster than working it out.
const TABLED: Range<i32> = -100..10_000;

/// Writes a comma and `number`, perhaps with rubbish after them, and returns their length.
#[inline(always)]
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
            // Unlike `copy_from_slice`, this is sure to be one instruction.
            *line.first_chunk_mut().expect("the line has room to spare") = *text;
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
