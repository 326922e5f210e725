//! A picture as a PDF: one page, or many sheets to be glued together.

mod file;
mod images;
mod painter;
mod search;

use std::io::{self, Write};

use file::File;
use kurbo::{Affine, Point};
use painter::{Forms, Painter};
use pdf_writer::{Finish, Name, Rect, Ref, TextStr};
use search::SearchFonts;

use crate::render::print::{MM_PER_INCH, Sheet};
use crate::render::{Content, Picture};
use crate::seal::Sealer;

const POINTS_PER_MM: f64 = 72.0 / MM_PER_INCH;
/// What follows the trailer. A comment may stand before it.
const LAST_SECTION: &[u8] = b"startxref";

impl Picture {
    /// Writes it as a PDF, at its [size on paper](Self::print_size).
    ///
    /// It is drawn as [the SVG](Self::write_svg) is, with text to search. If it has both a
    /// [`hex_size`](crate::MapOptions::hex_size) and a [`paper`](crate::MapOptions::paper) that it does
    /// not fit on, it is tiled on sheets that overlap, after an index.
    ///
    /// ```
    /// use hexsynth::{MapOptions, Paper, Preset};
    ///
    /// let mut options = MapOptions::default();
    /// options.paper = Some(Paper::A4);
    /// options.hex_size = Some("15mm".parse()?);
    /// let mut pdf = Vec::new();
    /// hexsynth::generate(&Preset::load("duel")?, 7)?.draw(&options)?.write_pdf(&mut pdf)?;
    /// assert!(pdf.starts_with(b"%PDF"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` fails; or, with an [`Error`](crate::Error) inside, if it needs too many sheets or too large a page.
    pub fn write_pdf(&self, out: impl Write) -> io::Result<()> {
        let sheets = self.sheets().map_err(io::Error::other)?;
        let mut document = Document::new();
        let pages: Vec<Ref> = sheets.iter().map(|sheet| document.add_page(self, sheet, sheets.len() > 1)).collect();
        let bytes = document.finish(self, &sheets, &pages);

        let end = bytes.windows(LAST_SECTION.len()).rposition(|window| window == LAST_SECTION);
        let (body, last_section) = bytes.split_at(end.expect("every PDF has one"));
        let mut out = Sealer::new(out);
        out.write_all(body)?;
        out.write_all(b"% ")?;
        out.seal(|_| [b"\n", last_section].concat())
    }
}

struct Document {
    file: File,
    page_tree: Ref,
    forms: Forms,
    fonts: SearchFonts,
}

impl Document {
    fn new() -> Self {
        let mut file = File::new();
        Self { page_tree: file.next_ref(), file, forms: Forms::default(), fonts: SearchFonts::default() }
    }

    fn add_page(&mut self, picture: &Picture, sheet: &Sheet, is_one_of_many: bool) -> Ref {
        let size = sheet.size * POINTS_PER_MM;
        // PDF counts points from the bottom left.
        let from_millimeters = Affine::FLIP_Y.then_scale(POINTS_PER_MM).then_translate((0.0, size.height).into());
        let from_pixels = Affine::translate(sheet.corner - Point::ZERO)
            * Affine::scale(sheet.scale)
            * Affine::translate(-sheet.window.origin().to_vec2());
        let mut painter = Painter::new(&mut self.file, &mut self.forms);
        painter.within(from_millimeters * from_pixels, sheet.window, |painter| match &picture.content {
            Content::Drawn(scene) => {
                painter.fill(sheet.window, scene.background);
                painter.scene(scene, sheet.window, is_one_of_many);
                if !sheet.is_index {
                    self.fonts.write(painter, scene, sheet.window);
                }
            }
            Content::Indexed(mosaic) => painter.image(&images::of_mosaic(mosaic, sheet.window)),
        });
        if let Some(marks) = &sheet.marks {
            let paper = (sheet.size / Sheet::MARK_SCALE).to_rect();
            painter.within(from_millimeters.pre_scale(Sheet::MARK_SCALE), paper, |painter| {
                painter.scene(marks, paper, false);
                self.fonts.write(painter, marks, paper);
            });
        }
        let (content, resources) = painter.finish();

        let id = self.file.next_ref();
        let contents = self.file.next_ref();
        self.file.stream(contents, &content);
        let mut page = self.file.pdf.page(id);
        page.parent(self.page_tree).contents(contents);
        page.media_box(Rect::new(0.0, 0.0, size.width as f32, size.height as f32));
        resources.write(page.resources());
        id
    }

    /// It has no date, so that one picture always gives the same bytes.
    fn finish(mut self, picture: &Picture, sheets: &[Sheet], pages: &[Ref]) -> Vec<u8> {
        self.fonts.write_fonts(&mut self.file);
        let catalog = self.file.next_ref();
        let info = self.file.next_ref();
        let pdf = &mut self.file.pdf;
        pdf.pages(self.page_tree).kids(pages.iter().copied()).count(pages.len() as i32);

        let mut catalog = pdf.catalog(catalog);
        catalog.pages(self.page_tree);
        if picture.print.hex_scale.is_some() {
            // Viewers would otherwise offer to shrink it.
            catalog.viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
        }
        if sheets.len() > 1 {
            let mut tree = catalog.insert(Name(b"PageLabels")).dict();
            let mut labels = tree.insert(Name(b"Nums")).array();
            for (sheet, number) in sheets.iter().zip(0..) {
                labels.item(number).push().dict().pair(Name(b"P"), TextStr(sheet.label.as_deref().unwrap_or_default()));
            }
        }
        catalog.finish();

        let mut info = pdf.document_info(info);
        info.producer(TextStr("hexsynth"));
        if let Some(recipe) = &picture.recipe {
            info.title(TextStr(recipe.preset.title()));
        }
        info.finish();
        self.file.pdf.finish()
    }
}
