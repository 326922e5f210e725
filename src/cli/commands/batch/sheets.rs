//! Contact sheets: pages of labelled thumbnails.

use std::path::PathBuf;

use hexsynth::{MapOptions, Picture, Preset, World};

use super::pool::FollowUp;
use crate::console;
use crate::failure::Outcome;
use crate::output::{Draft, Folder};

const COLUMNS: usize = 6;
const PER_PAGE: usize = 48;
/// In pixels.
const THUMBNAIL_WIDTH: u32 = 320;

pub struct Sheets {
    folder: Folder,
    stem: String,
    preset: Preset,
    options: MapOptions,
    /// The most thumbnails to show, on all the pages together.
    limit: usize,
    shown: usize,
    page: Vec<(String, Picture)>,
    paths: Vec<PathBuf>,
}

pub fn thumbnail(world: &World) -> Picture {
    world.thumbnail(THUMBNAIL_WIDTH)
}

impl Sheets {
    pub fn new(folder: &Folder, shard: &str, preset: &Preset, options: &MapOptions, limit: usize) -> Outcome<Self> {
        let sheets = Self {
            folder: folder.clone(),
            stem: format!("sheet{shard}"),
            preset: preset.clone(),
            options: options.clone(),
            limit,
            shown: 0,
            page: Vec::new(),
            paths: Vec::new(),
        };
        sheets.existing_from(1).try_for_each(|path| folder.claim(&path))?;
        Ok(sheets)
    }

    fn path(&self, page: usize) -> PathBuf {
        self.folder.path(&format!("{}-{page:03}.png", self.stem))
    }

    fn existing_from(&self, first: usize) -> impl Iterator<Item = PathBuf> {
        (first..).map(|page| self.path(page)).take_while(|path| path.exists())
    }

    pub fn has_room(&self) -> bool {
        self.shown < self.limit
    }

    /// Adds a thumbnail if there is room, and gives the job of writing its page if that is now full.
    pub fn add(&mut self, caption: String, thumbnail: Option<Picture>) -> Option<FollowUp> {
        if !self.has_room() {
            return None;
        }
        self.page.push((caption, thumbnail?));
        self.shown += 1;
        if self.page.len() == PER_PAGE { Some(self.turn_page()) } else { None }
    }

    /// Starts a new page, and gives the job of writing the old one.
    fn turn_page(&mut self) -> FollowUp {
        let panels = std::mem::take(&mut self.page);
        let path = self.path(self.paths.len() + 1);
        self.paths.push(path.clone());
        let subtitle = format!("{}  ·  page {}", self.preset.map(), self.paths.len());
        let title = self.preset.title().to_owned();
        let options = self.options.clone();
        let folder = self.folder.clone();
        Box::new(move || {
            let sheet = Picture::sheet(&title, &subtitle, &panels, COLUMNS, &options)?;
            folder.claim(&path)?;
            Draft::write(&path, |file| sheet.write_png(file))?.commit()
        })
    }

    /// Writes the last page, and removes any further ones that an earlier batch left.
    pub fn finish(mut self, kept: usize) -> Outcome<Vec<PathBuf>> {
        if !self.page.is_empty() {
            let write_page = self.turn_page();
            write_page()?;
        }
        if (1..kept).contains(&self.shown) {
            console::note(format_args!(
                "the sheets show the first {} of {kept} worlds; --thumbnails raises that",
                self.shown
            ));
        }
        let stale: Vec<PathBuf> =
            self.existing_from(self.paths.len() + 1).filter(|path| crate::output::is_untouched(path)).collect();
        for path in stale {
            _ = std::fs::remove_file(path);
        }
        Ok(self.paths)
    }
}
