//! Several pictures on one page.

use kurbo::{Point, Size, Vec2};

use crate::Result;
use crate::render::layout::check_size;
use crate::render::lettering::{Face, Lettering, Midline, Typesetter};
use crate::render::page::{Heading, Page};
use crate::render::theme::Theme;
use crate::render::{Content, MapOptions, Picture};

/// From one line of a caption to the next, in ems.
const LEADING: f64 = 1.3;

impl Picture {
    /// Lays `panels` out in rows of `columns`, each over its caption. Of `options`, the style and the font apply.
    ///
    /// # Errors
    ///
    /// If the sheet would have more pixels than a picture may.
    pub fn sheet(
        title: &str,
        subtitle: &str,
        panels: &[(String, Self)],
        columns: usize,
        options: &MapOptions,
    ) -> Result<Self> {
        let theme = Theme::plain(options.style);
        let mut fonts = Typesetter::new(options);
        let columns = columns.clamp(1, panels.len().max(1));
        let largest =
            |length: fn(&Self) -> u32| f64::from(panels.iter().map(|(_, panel)| length(panel)).max().unwrap_or(1));
        let panel = Size::new(largest(Self::width).max(140.0), largest(Self::height));
        let em = Page::em_for(panel.width * columns as f64).min(panel.width / 16.0).max(12.0).round();
        let lines = panels.iter().map(|(caption, _)| caption.lines().count()).max().unwrap_or(0) as f64;
        let pitch = Vec2::new(panel.width + em, panel.height + (LEADING * lines + 1.2) * em).round();
        let body = Size::new(pitch.x * columns as f64 - em, pitch.y * panels.len().div_ceil(columns) as f64);
        check_size(body.width as u64, body.height as u64, "use fewer pictures, or lower --cell-size")?;

        let page = Page::new(body, &Heading { title: title.into(), subtitle: subtitle.into() }, Vec::new(), &mut fonts);
        let mut scene = page.blank_scene(&theme);
        for (index, (caption, picture)) in panels.iter().enumerate() {
            let corner =
                page.body.origin() + Vec2::new(pitch.x * (index % columns) as f64, pitch.y * (index / columns) as f64);
            let indent = ((panel.width - f64::from(picture.width())) / 2.0).floor();
            scene.paste(picture.to_image(), corner + Vec2::new(indent, 0.0));
            for (number, words) in caption.lines().enumerate() {
                let center = Point::new(
                    corner.x + panel.width / 2.0,
                    corner.y + panel.height + (0.9 + LEADING * number as f64) * em,
                );
                let line = fonts.shape_within(words, Face::Serif, panel.width / em);
                scene.write(line.set(&Lettering::plain(em, theme.ink), Midline::level(center)));
            }
        }
        page.draw(&mut scene, &theme);
        Ok(Self::new(Content::Drawn(scene), fonts.warnings()))
    }
}
