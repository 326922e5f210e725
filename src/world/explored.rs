//! A list of the cells that players have explored, as a person writes it.

use std::path::Path;
use std::str::FromStr;

use super::World;
use crate::hex::{Cell, Grid, Map};
use crate::spelling::{self, suggest};
use crate::{Error, Result, input, limits};

const FORMS: &str = "write a cell as COL,ROW, a disc as COL,ROW,RADIUS, a rectangle as COL,ROW,WxH, or what a side \
    holds as side=NAME, with spaces between them; # starts a remark";
/// The most characters of a mistake that a message repeats.
const QUOTED: usize = 60;

/// The part of a world that a [handout](World::handout) shows.
///
/// As text it is any number of `COL,ROW`, `COL,ROW,RADIUS`, `COL,ROW,WxH` and `side=NAME`, with spaces, semicolons or
/// line breaks between them. It can also be collected from cells.
///
/// ```
/// use hexsynth::{Cell, Explored};
///
/// let listed: Explored = [Cell::new(12, 5), Cell::new(13, 5)].into_iter().collect();
/// assert_eq!("12,5 13,5".parse::<Explored>()?, listed);
/// # Ok::<(), hexsynth::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Explored(Vec<Area>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Area {
    Disc {
        center: Cell,
        radius: u32,
    },
    Rectangle {
        first: Cell,
        width: u32,
        height: u32,
    },
    /// A side's country and the cells of its units. The side is given by its name or its number.
    Side(String),
}

impl Explored {
    /// Reads a text file, or a spreadsheet's CSV whose columns are `col`, `row` and perhaps `radius`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = input::read(path, "list of cells", limits::EXPLORED_BYTES)?;
        let invalid = |why: String| Error::Invalid(format!("{}: {why}", path.display()));
        let text = input::decode(&bytes).map_err(invalid)?;
        read_lines(&text).map_err(|(line, why)| invalid(format!("line {line}: {why}")))
    }

    /// Adds all that `other` has.
    pub fn add(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Says whether it suits a world on `map`, before one is made.
    ///
    /// # Errors
    ///
    /// If it is empty, names a cell outside the world, or is beyond a limit.
    pub fn check(&self, map: Map) -> Result<()> {
        if self.0.is_empty() {
            return Err(Error::Invalid(format!("the list of explored cells is empty\n{FORMS}")));
        }
        let mut steps = 0_u64;
        for area in &self.0 {
            let (cell, width, height) = match *area {
                Area::Disc { center, radius } => (center, 2 * u64::from(radius) + 1, 2 * u64::from(radius) + 1),
                Area::Rectangle { first, width, height } => (first, width.into(), height.into()),
                Area::Side(_) => continue,
            };
            // The corner of a rectangle may lie in the gap beside a hexagon.
            let is_in_bounds = (0..map.columns()).contains(&cell.col) && (0..map.rows()).contains(&cell.row);
            if !is_in_bounds || (matches!(area, Area::Disc { .. }) && !map.contains(map.turn(cell))) {
                let cell = map.label(map.turn(cell));
                return Err(Error::Invalid(format!("the explored cell {cell} is outside the world, which is {map:#}")));
            }
            steps += width.min(map.columns() as u64) * height.min(map.rows() as u64);
        }
        if self.0.len() > limits::EXPLORED_AREAS || steps > limits::EXPLORED_STEPS as u64 {
            return Err(Error::Limit(format!(
                "a list of explored cells can have {} entries, which cover {} cells with their overlaps",
                limits::EXPLORED_AREAS,
                limits::EXPLORED_STEPS
            )));
        }
        Ok(())
    }

    /// Whether each cell of `world` is explored.
    pub(super) fn cells_of(&self, world: &World) -> Result<Grid<bool>> {
        let map = world.map();
        self.check(map)?;
        let mut cells = Grid::filled(map, false);
        let mut is_listed = vec![false; world.sides.len()];
        let names: Vec<String> = world.sides.iter().map(|side| side.name.clone()).collect();
        for area in &self.0 {
            match *area {
                Area::Disc { center, radius } => {
                    let radius = radius.min((map.width() + map.height()) as u32);
                    for cell in map.disc(map.turn(center), radius) {
                        cells[cell] = true;
                    }
                }
                Area::Rectangle { first, width, height } => {
                    for cell in rectangle(map, first, width, height) {
                        cells[cell] = true;
                    }
                }
                Area::Side(ref name) => is_listed[find_side(&names, name)?] = true,
            }
        }
        let countries = map.cells().map(|cell| (cell, world.country[cell]));
        for (cell, owner) in countries.chain(world.units.iter().map(|unit| (unit.at, unit.side))) {
            cells[cell] |= owner.is_some_and(|side| is_listed[side.index()]);
        }
        Ok(cells)
    }
}

/// On a cylinder it may run over the seam.
fn rectangle(map: Map, first: Cell, width: u32, height: u32) -> impl Iterator<Item = Cell> {
    let cols = first.col..first.col + width.min(map.columns() as u32) as i32;
    let rows = first.row..first.row + height.min(map.rows() as u32) as i32;
    let wrapped = move |col: i32| if map.wraps() { col % map.width() } else { col };
    let cells = rows.flat_map(move |row| cols.clone().map(move |col| map.turn(Cell::new(wrapped(col), row))));
    cells.filter(move |&cell| map.contains(cell))
}

fn find_side(names: &[String], name: &str) -> Result<usize> {
    let numbered = name.parse().ok().filter(|&number: &usize| number < names.len());
    spelling::position(names, name).or(numbered).ok_or_else(|| {
        let hint = suggest(name, names.iter().map(String::as_str));
        Error::Invalid(format!("this world has no side `{name:.QUOTED$}`; give a name, or a number from 0\n{hint}"))
    })
}

impl FromIterator<Cell> for Explored {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self(cells.into_iter().map(|center| Area::Disc { center, radius: 0 }).collect())
    }
}

impl FromStr for Explored {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read_lines(text).map_err(|(_, why)| Error::Invalid(why))
    }
}

/// A mistake comes with the number of its line.
fn read_lines(text: &str) -> Result<Explored, (usize, String)> {
    let mut areas = Vec::new();
    for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        let line = without_remark(line).replace('"', "").to_lowercase();
        // A name may have spaces, so it runs to the next semicolon.
        let line = line.replace("side =", "side=");
        let mut parts = line.split("side=");
        let mut entries = entries_in(parts.next().unwrap_or_default());
        for part in parts {
            let (name, rest) = part.split_once(';').unwrap_or((part, ""));
            areas.push(Area::Side(name.trim().trim_end_matches(',').to_owned()));
            entries.extend(entries_in(rest));
        }
        for entry in entries.iter().filter(|entry| !is_heading(entry)) {
            let mistake = || (number, format!("cannot read `{entry:.QUOTED$}` as explored cells\n{FORMS}"));
            areas.push(read_area(entry).ok_or_else(mistake)?);
        }
    }
    Ok(Explored(areas))
}

/// A spreadsheet's error is no remark, though it starts like one. It stays, to be reported.
fn without_remark(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!"];
    match line.split_once('#') {
        Some((entries, remark)) if !ERRORS.iter().any(|error| remark.starts_with(error)) => entries,
        _ => line,
    }
}

/// The entries of one line, each with plain commas between its fields.
fn entries_in(line: &str) -> Vec<String> {
    let line = match (line.contains(','), line.contains([';', '\t'])) {
        (true, _) => line.to_owned(),
        // Without commas it is one entry, such as a row of a spreadsheet that has something else between its columns.
        (false, true) => line.replace([';', '\t'], ","),
        (false, false) => line.split_whitespace().collect::<Vec<_>>().join(","),
    };
    let tight = line.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let entries = tight.split(|c: char| c.is_whitespace() || ";()[]".contains(c));
    entries.map(|entry| entry.trim_end_matches(',')).filter(|entry| !entry.is_empty()).map(String::from).collect()
}

/// Any other heading is a mistake, since its columns might mean something else.
fn is_heading(entry: &str) -> bool {
    let columns = entry.strip_suffix(",radius").unwrap_or(entry);
    matches!(columns, "col,row" | "column,row" | "x,y")
}

fn read_area(entry: &str) -> Option<Area> {
    let fields: Vec<&str> = entry.split(',').collect();
    let (col, row, extent) = match fields[..] {
        [col, row] => (col, row, "0"),
        [col, row, extent] => (col, row, extent),
        _ => return None,
    };
    let cell = Cell::new(col.parse().ok()?, row.parse().ok()?);
    Some(match extent.split_once(['x', '×']) {
        Some((width, height)) => {
            Area::Rectangle { first: cell, width: width.parse().ok()?, height: height.parse().ok()? }
        }
        None => Area::Disc { center: cell, radius: extent.parse().ok()? },
    })
}
