//! A table with one row for each cell.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use crate::{Cell, World};

/// `text` as a field that a spreadsheet will not run: if it starts like a formula, it gets an apostrophe.
pub fn spreadsheet_text(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\'', '\t', '\r']) { format!("'{text}") } else { text.to_owned() }
}

impl World {
    /// Writes a CSV table with one row for each cell.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut lists: FxHashMap<Cell, [Vec<&str>; 3]> = FxHashMap::default();
        for unit in &self.units {
            let [kinds, names, _] = lists.entry(unit.at).or_default();
            kinds.push(&self.unit_type(unit).name);
            names.extend(unit.name.as_deref());
        }
        self.features.iter().for_each(|feature| lists.entry(feature.at).or_default()[2].push(&feature.name));
        let lines =
            || self.borders.iter().map(|line| ("border", line)).chain(self.links.iter().map(|line| ("link", line)));

        let mut table = csv::Writer::from_writer(out);
        let mut headings: Vec<String> =
            "col row terrain elevation altitude wetness country river road units unit_names features"
                .split(' ')
                .map(String::from)
                .collect();
        headings.extend(
            self.weather
                .iter()
                .flat_map(|_| ["temperature", "clouds", "wind_direction", "wind_force"].map(String::from)),
        );
        headings.extend(self.stocking.as_ref().map(|_| "danger".to_owned()));
        headings.extend(lines().map(|(kind, (name, _))| format!("{kind}:{name}")));
        headings
            .extend(self.stocks.iter().map(|(material, _)| format!("stock:{}", self.preset.materials()[*material])));
        table.write_record(headings)?;
        for tile in self.tiles() {
            let (cell, owner) = (tile.cell(), tile.owner().map_or("", |side| &self.sides[side.index()].name));
            let mut row = vec![
                cell.col.to_string(),
                cell.row.to_string(),
                spreadsheet_text(&tile.terrain().name),
                tile.elevation().to_string(),
            ];
            row.extend([tile.altitude().to_string(), tile.wetness().to_string(), spreadsheet_text(owner)]);
            row.extend([tile.river(), tile.road()].map(|sides| sides.bits().to_string()));
            row.extend(lists.remove(&cell).unwrap_or_default().map(|list| spreadsheet_text(&list.join(" | "))));
            let weather = tile.weather().map(|weather| {
                [weather.temperature, weather.clouds.into(), weather.wind_direction as i16, weather.wind_force.into()]
            });
            row.extend(weather.iter().flatten().map(i16::to_string));
            row.extend(tile.danger().map(|danger| danger.to_string()));
            row.extend(lines().map(|(_, (_, sides))| sides[cell].bits().to_string()));
            row.extend(self.stocks.iter().map(|(_, stocks)| stocks[cell].to_string()));
            table.write_record(row)?;
        }
        table.flush()
    }
}
