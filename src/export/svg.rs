//! A picture as vectors.

use std::io::{self, BufWriter, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::DynamicImage;
use kurbo::{BezPath, PathEl, Point, Rect};
use quick_xml::escape::escape;

use super::png::plain_png;
use crate::render::canvas::{Ink, Item, Scene, Shape, Text};
use crate::render::{Content, Picture};
use crate::seal::Sealer;

impl Picture {
    /// Writes it as an SVG.
    ///
    /// Letters are outlines, so that it looks the same without the fonts, with invisible text on top to search and
    /// select. Soft shading is an embedded image, and so are cells too small to draw as shapes.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(Sealer::new(out));
        let width = self.width();
        let height = self.height();
        // With a size for its hexes, it has a size on paper.
        let on_page = |pixels: u32| match self.print.hex_scale {
            Some(millimeters) => format!("{:.2}mm", f64::from(pixels) * millimeters),
            None => pixels.to_string(),
        };
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" viewBox="0 0 {width} {height}" stroke-linejoin="round">"#,
            on_page(width),
            on_page(height)
        )?;
        if let Some(recipe) = &self.recipe {
            writeln!(out, "<title>{}</title>", as_xml(recipe.preset.title()))?;
        }
        match &self.content {
            Content::Drawn(scene) => write_scene(&mut out, scene)?,
            Content::Indexed(mosaic) => {
                write_image(&mut out, mosaic.to_image().into(), Rect::new(0.0, 0.0, width.into(), height.into()))?
            }
        }
        write!(out, "</svg>\n<!-- ")?;
        out.into_inner()?.seal(|_| b" -->\n".to_vec())
    }
}

fn write_scene(out: &mut impl Write, scene: &Scene) -> io::Result<()> {
    writeln!(out, "<defs>")?;
    for (id, shapes) in scene.symbols.iter().enumerate() {
        writeln!(out, r#"<g id="s{id}">"#)?;
        for shape in shapes {
            write_shape(out, shape)?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</defs>\n<rect width=\"100%\" height=\"100%\" fill=\"{}\"/>", scene.background)?;
    for item in &scene.items {
        write_item(out, item)?;
    }
    Ok(())
}

fn write_item(out: &mut impl Write, item: &Item) -> io::Result<()> {
    match item {
        Item::Shape(shape) => write_shape(out, shape),
        Item::Stamp { symbol, at } => {
            let Point { x, y } = rounded(*at);
            writeln!(out, r##"<use xlink:href="#s{}" x="{x}" y="{y}"/>"##, symbol.0)
        }
        Item::Text(text) => write_text(out, text),
        Item::Wash(wash) => write_image(out, wash.image.clone().into(), wash.area),
        Item::Bitmap(bitmap) => write_image(out, bitmap.image.clone().into(), bitmap.area()),
    }
}

fn write_shape(out: &mut impl Write, shape: &Shape) -> io::Result<()> {
    write!(out, r#"<path d="{}""#, path_data(&shape.path))?;
    match shape.fill {
        Some(ink) => write!(out, "{}", paint("fill", ink))?,
        None => write!(out, r#" fill="none""#)?,
    }
    if let Some(pen) = shape.pen {
        write!(out, r#"{} stroke-width="{:.2}""#, paint("stroke", pen.ink), pen.width)?;
        if let Some([dash, gap]) = pen.dashes {
            write!(out, r#" stroke-dasharray="{dash:.2} {gap:.2}""#)?;
        }
        if pen.has_round_ends() {
            write!(out, r#" stroke-linecap="round""#)?;
        }
    }
    writeln!(out, "/>")
}

fn paint(what: &str, ink: Ink) -> String {
    let opacity = if ink.opacity < 1.0 { format!(r#" {what}-opacity="{:.2}""#, ink.opacity) } else { String::new() };
    format!(r#" {what}="{}"{opacity}"#, ink.color)
}

fn write_text(out: &mut impl Write, text: &Text) -> io::Result<()> {
    let halo = text
        .halo
        .map(|pen| format!(r#"{} stroke-width="{:.2}" paint-order="stroke""#, paint("stroke", pen.ink), pen.width));
    writeln!(out, r#"<path d="{}" fill="{}"{}/>"#, path_data(&text.outline), text.color, halo.unwrap_or_default())?;
    let Point { x, y } = text.bounds.center();
    writeln!(
        out,
        r#"<text x="{x:.1}" y="{:.1}" font-size="{:.1}" text-anchor="middle" fill-opacity="0">{}</text>"#,
        y + text.size / 3.0,
        text.size,
        as_xml(&text.words)
    )
}

/// XML has no way at all to write most control characters.
pub(super) fn as_xml(text: &str) -> String {
    escape(text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")).into_owned()
}

fn write_image(out: &mut impl Write, image: DynamicImage, area: Rect) -> io::Result<()> {
    let png = plain_png(&image)?;
    write!(
        out,
        r#"<image x="{}" y="{}" width="{}" height="{}" preserveAspectRatio="none" "#,
        area.x0,
        area.y0,
        area.width(),
        area.height()
    )?;
    writeln!(out, r#"xlink:href="data:image/png;base64,{}"/>"#, BASE64_STANDARD.encode(png))
}

/// To a twentieth of a pixel, which halves the file.
pub(super) fn rounded(point: Point) -> Point {
    Point::new((point.x * 20.0).round() / 20.0, (point.y * 20.0).round() / 20.0)
}

fn path_data(path: &BezPath) -> String {
    let elements = path.iter().map(|element| match element {
        PathEl::MoveTo(to) => PathEl::MoveTo(rounded(to)),
        PathEl::LineTo(to) => PathEl::LineTo(rounded(to)),
        PathEl::QuadTo(via, to) => PathEl::QuadTo(rounded(via), rounded(to)),
        PathEl::CurveTo(first, second, to) => PathEl::CurveTo(rounded(first), rounded(second), rounded(to)),
        PathEl::ClosePath => PathEl::ClosePath,
    });
    elements.collect::<BezPath>().to_svg()
}
