//! One HTML page for the table: the numbered map, and an entry for each hex. It has no scripts and loads nothing.

mod entry;
mod mentions;
mod things;
mod travel;
mod wilds;

use std::io::{self, BufWriter, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use entry::Guide;
use travel::TravelTimes;

use super::svg::as_xml;
use crate::limits::picture::GAZETTEER_CELLS;
use crate::seal::Sealer;
use crate::sorting::Sorting;
use crate::{Cell, Error, MapOptions, Picture, Preset, Result, View, World};

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">"#;

/// Where the mark of a landmark may lie, east and south of the center, and its radius. All are in radii of the hex.
const MARK_SPOTS: [(f64, f64); 5] = [(0.0, 0.55), (-0.55, 0.3), (0.55, 0.3), (-0.55, -0.2), (0.55, -0.2)];
const MARK_SIZE: f64 = 0.18;

impl World {
    /// Writes a gazetteer, whose map is drawn with `options` and with numbered hexes.
    ///
    /// # Errors
    ///
    /// With an [`Error`] inside, if the options do not suit the world, or it has too many cells for one page.
    pub fn write_html(&self, options: &MapOptions, out: impl Write) -> io::Result<()> {
        let picture =
            options.for_gazetteer(&self.preset).and_then(|options| self.draw(&options)).map_err(io::Error::other)?;
        let mut cells: Vec<Cell> = self.map().cells().filter(|&cell| picture.center_of(cell).is_some()).collect();
        cells.order_by_key(|&cell| self.map().column_order(cell));
        let guide = Guide::new(self, &cells);
        let mut out = BufWriter::new(Sealer::new(out));
        let (places, others): (Vec<Cell>, Vec<Cell>) = cells.iter().partition(|&&cell| guide.has_units(cell));
        let (plain, landmarks): (Vec<Cell>, Vec<Cell>) =
            others.iter().partition(|&&cell| self.cell_contents(cell).is_empty());
        let entries = |cells: &[Cell]| cells.iter().map(|&cell| guide.entry(cell) + "\n").collect::<String>();

        let mut chapters = Vec::new();
        for (position, (title, sections)) in guide.chapters().into_iter().enumerate() {
            chapters.push(Chapter { id: format!("chapter-{position}"), ..Chapter::new("", title, "key", sections) });
        }
        chapters.push(Chapter::new("key", "Places", "key", entries(&places)));
        chapters.push(Chapter::new("landmarks", "Landmarks", "landmarks", entries(&landmarks)));
        chapters.push(Chapter::new("wandering", "Wandering monsters", "key", guide.wandering_tables()));
        chapters.push(Chapter::new("wilds", "Other hexes", "wilds", entries(&plain)));
        chapters.retain(|chapter| !chapter.sections.is_empty());

        write_header(&mut out, &guide, !landmarks.is_empty())?;
        let links: String =
            chapters.iter().map(|Chapter { id, title, .. }| format!(r##"<a href="#{id}">{title}</a>"##)).collect();
        writeln!(out, r##"<nav><a href="#map">Map</a><a href="#index">Index</a>{links}</nav>"##)?;
        write_map(&mut out, &picture, &cells, &guide)?;
        write_notes(&mut out, &guide)?;
        writeln!(out, "<h2 id=\"index\">Index</h2>\n<ul class=\"index\">\n{}</ul>", guide.index())?;
        for Chapter { id, title, class, sections } in &chapters {
            writeln!(out, "<h2 id=\"{id}\">{title}</h2>\n<div class=\"{class}\">\n{sections}</div>")?;
        }
        write!(out, "<div class=\"in-brief\">\n{}", wilds::in_brief(self, &plain))?;
        write!(out, "</div>\n</html>\n<!-- ")?;
        out.into_inner()?.seal(|_| b" -->\n".to_vec())
    }
}

/// A part of the page that has a heading. All of it is HTML.
struct Chapter {
    id: String,
    title: String,
    /// How its sections are laid out.
    class: &'static str,
    sections: String,
}

impl Chapter {
    fn new(id: &str, title: &str, class: &'static str, sections: String) -> Self {
        Self { id: id.to_owned(), title: as_xml(title), class, sections }
    }
}

fn write_header(out: &mut impl Write, guide: &Guide<'_>, has_landmarks: bool) -> io::Result<()> {
    let preset = &guide.world.preset;
    let title = as_xml(preset.title());
    let reader = if guide.world.is_for_players { "players" } else { "game master" };
    writeln!(out, "{HEAD}\n<title>{title}: gazetteer</title>\n<style>\n{}</style>", include_str!("style.css"))?;
    write!(
        out,
        "<header><h1>{title}</h1><p>A gazetteer for the {reader}. A hex is numbered by its column, then its row."
    )?;
    if has_landmarks {
        write!(out, " <span class=\"mark\">●</span> marks a landmark.")?;
    }
    writeln!(out, "</p></header>")
}

/// What the figures mean.
fn write_notes(out: &mut impl Write, guide: &Guide<'_>) -> io::Result<()> {
    let preset = &guide.world.preset;
    let in_hexes = || format!("A {} is measured in hexes.", as_xml(preset.road_name()));
    write!(out, "<div class=\"notes\"><p>{}</p>", guide.travel.as_ref().map_or_else(in_hexes, TravelTimes::summary))?;
    for note in preset.settings().stock.iter().flat_map(|stock| &stock.notes) {
        write!(out, "<p>{}</p>", as_xml(note))?;
    }
    writeln!(out, "</div>")
}

impl MapOptions {
    /// The options with which a gazetteer of a world of `preset` draws its map.
    ///
    /// # Errors
    ///
    /// If these do not suit such a world, or it has too many cells for one page.
    #[doc(hidden)]
    pub fn for_gazetteer(&self, preset: &Preset) -> Result<Self> {
        if matches!(self.view, View::Stages | View::Ranges) {
            return Err(Error::Invalid("a gazetteer needs a view that shows one map".into()));
        }
        let cropped = self.crop.map_or(usize::MAX, |crop| usize::from(crop.width) * usize::from(crop.height));
        let cell_size = match preset.map().area().min(cropped) {
            ..=3000 => 56,
            3001..=GAZETTEER_CELLS => 32,
            cells => {
                let remedy = "choose a part with --crop";
                return Err(Error::Limit(format!(
                    "a gazetteer is limited to {GAZETTEER_CELLS} cells, and this has {cells}; {remedy}"
                )));
            }
        };
        let options = Self { coords: true, crisp: true, cell_size: self.cell_size.or(Some(cell_size)), ..self.clone() };
        options.check(preset)?;
        Ok(options)
    }
}

/// The picture, under a link in the shape of each hex.
fn write_map(out: &mut impl Write, picture: &Picture, cells: &[Cell], guide: &Guide<'_>) -> io::Result<()> {
    let width = picture.width();
    let height = picture.height();
    let mut png = Vec::new();
    picture.write_png(&mut png)?;
    writeln!(out, r#"<svg id="map" viewBox="0 0 {width} {height}" aria-label="The map">"#)?;
    writeln!(
        out,
        r#"<image width="{width}" height="{height}" href="data:image/png;base64,{}"/>"#,
        BASE64_STANDARD.encode(png)
    )?;
    for &cell in cells {
        if !guide.world.cell_contents(cell).is_empty() {
            write_mark(out, picture, cell)?;
        }
        let corners: Vec<_> =
            picture.corners_of(cell).map(|corner| format!("{:.0},{:.0}", corner.x, corner.y)).collect();
        writeln!(
            out,
            r##"<a href="#{}"><title>{}</title><polygon points="{}"/></a>"##,
            guide.anchor(cell),
            guide.tip(cell),
            corners.join(" ")
        )?;
    }
    writeln!(out, "</svg>")
}

/// The dot that marks a landmark, where it hides no letter if that can be.
fn write_mark(out: &mut impl Write, picture: &Picture, cell: Cell) -> io::Result<()> {
    let Some((center, corner)) = picture.center_of(cell).zip(picture.corners_of(cell).next()) else { return Ok(()) };
    let radius = corner.distance(center.into());
    let size = MARK_SIZE * radius;
    let spots = MARK_SPOTS.map(|(east, south)| (center.0 + east * radius, center.1 + south * radius));
    let hides_a_letter = |&(x, y): &(f64, f64)| {
        let mut letters = picture.labels().iter().flat_map(|label| &label.boxes);
        letters.any(|&[left, top, right, bottom]| {
            (left - size..right + size).contains(&x) && (top - size..bottom + size).contains(&y)
        })
    };
    let (x, y) = spots.into_iter().find(|spot| !hides_a_letter(spot)).unwrap_or(spots[0]);
    writeln!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{size:.1}"/>"#)
}
