//! The files that a command writes: their formats, their names, and the care taken not to lose anyone's work.

mod draft;
mod folder;
mod format;
mod names;
mod preset_file;

use std::fs;
use std::path::{Path, PathBuf};

pub use draft::{Draft, folder_of};
pub use folder::{Folder, checksum, file_slug, is_same_file, is_untouched, slug};
pub use format::{FormatArgs, FormatChoice};
use hexsynth::{Exporter, Format, FormatFile, MapOptions, Picture, Preset, Sealer, World, voucher};
use indexmap::IndexMap;
pub use names::Names;
pub use preset_file::PresetFile;

use crate::args::{Audience, PictureArgs};
use crate::console;
use crate::failure::{Failure, Outcome};

/// Writes worlds into one folder, in the same formats.
pub struct Publisher {
    pub folder: Folder,
    formats: Vec<Format>,
    pub options: MapOptions,
    pub audience: Audience,
}

/// What was written of one world.
pub struct Published {
    pub paths: Vec<PathBuf>,
    pub warnings: Vec<String>,
    picture: Option<Picture>,
}

impl Publisher {
    /// Refuses options that cannot work with `preset`, before any work is done.
    pub fn new(folder: Folder, asked: &[FormatChoice], picture: &PictureArgs, preset: &Preset) -> Outcome<Self> {
        let options = picture.options()?;
        let formats = format::chosen(asked)?;
        let audience = picture.audience.load()?;
        if let Some(explored) = &audience.explored {
            explored.check(preset.map())?;
        }
        if audience.is_players && !formats.iter().all(|format| format.keeps_secrets()) {
            let fit = Format::ALL.iter().filter(|format| format.keeps_secrets());
            let names: Vec<&str> = fit.map(|format| format.name()).collect();
            return Err(Failure::Usage(format!(
                "--players works with the formats {}, and so do --explored and --no-seed",
                names.join(", ")
            )));
        }
        for format in &formats {
            format.check(preset, &options)?;
        }
        Ok(Self { folder, formats, options, audience })
    }

    pub fn formats(&self) -> &[Format] {
        &self.formats
    }

    /// Each file of the world called `stem`, with its path from the folder.
    fn names(&self, stem: &str) -> impl Iterator<Item = (FormatFile, String)> {
        // Formats may share a file.
        let all = self.formats.iter().flat_map(|format| format.files());
        let files: IndexMap<&str, FormatFile> = all.map(|file| (file.ending, file)).collect();
        files.into_values().map(move |file| (file, format!("{stem}{}{}", self.audience.suffix(), file.ending)))
    }

    fn files(&self, stem: &str) -> impl Iterator<Item = (FormatFile, PathBuf)> {
        self.names(stem).map(|(file, name)| (file, self.folder.path(&name)))
    }

    /// The files of the world called `stem`.
    pub fn paths(&self, stem: &str) -> Vec<PathBuf> {
        self.files(stem).map(|(_, path)| path).collect()
    }

    /// Whether all of its files are there, and no seal among them is broken.
    pub fn is_as_written(&self, stem: &str) -> bool {
        self.files(stem)
            .all(|(file, path)| if file.is_sealed && !file.is_starter { is_untouched(&path) } else { path.exists() })
    }

    /// Fails if writing the world called `stem` would lose someone's work, as far as can be told before it is made.
    pub fn claim(&self, stem: &str) -> Outcome {
        for (file, path) in self.files(stem) {
            if (file.is_sealed || !path.is_file()) && !self.is_kept(file, &path) {
                self.folder.claim(&path)?;
            }
        }
        Ok(())
    }

    /// Whether a person has made `file` their own, so that the export goes on without it.
    fn is_kept(&self, file: FormatFile, path: &Path) -> bool {
        file.is_starter && !self.folder.force && path.is_file() && !is_untouched(path)
    }

    /// Whether an untouched file of the world called `stem` vouches for one with this checksum.
    fn is_vouched_for(&self, stem: &str, sum: u32) -> bool {
        let vouches = |path: &Path| fs::read_to_string(path).is_ok_and(|text| text.contains(&voucher(sum)));
        self.files(stem).any(|(file, path)| file.is_sealed && is_untouched(&path) && vouches(&path))
    }

    /// Writes every format, and only then gives any file its name, so that a failure leaves none.
    pub fn publish(&self, world: &World, stem: &str) -> Outcome<Published> {
        let world = self.audience.view_of(world)?;
        let exporter = Exporter::new(&world, stem, &self.options);
        let mut warnings = Vec::new();
        for &format in &self.formats {
            for warning in exporter.warnings(format)? {
                // Formats that share a picture share its warnings.
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
        if self.formats.contains(&Format::Tmx) || self.formats.contains(&Format::Tmj) {
            warnings.extend(world.preset().own_tileset_warnings(&self.folder.path("")));
        }
        let mut drafts = Vec::new();
        for (file, path) in self.files(stem) {
            if self.is_kept(file, &path) {
                warnings.push(format!("{} has been changed, so it is kept; --force replaces it", path.display()));
            } else {
                drafts.push(self.draft(&exporter, stem, file, &path)?);
            }
        }
        drafts.into_iter().try_for_each(Draft::commit)?;
        Ok(Published { paths: self.paths(stem), warnings, picture: exporter.into_picture() })
    }

    fn draft(&self, exporter: &Exporter<'_>, stem: &str, file: FormatFile, path: &Path) -> Outcome<Draft> {
        if file.is_sealed {
            return Draft::write(path, |out| exporter.write(file, out));
        }
        let mut sealer = Sealer::new(Draft::empty(path)?);
        exporter.write(file, &mut sealer).map_err(Failure::writing(path))?;
        let (draft, sum) = sealer.finish();
        // Without a seal, a file is only known to be no loss if it is the same as the new one, or another vouches.
        if !checksum(path).is_some_and(|old| old == sum || self.is_vouched_for(stem, old)) {
            self.folder.claim(path)?;
        }
        Ok(draft)
    }
}

impl Published {
    /// Passes on the warnings and, if `verbose`, how the picture's labels fared.
    pub fn remark(&self, verbose: bool) {
        self.warnings.iter().for_each(console::warn);
        if verbose && let Some(picture) = &self.picture {
            console::note(format_args!(
                "the picture is {}x{} and shows {}; {} gave way",
                picture.width(),
                picture.height(),
                console::counted(picture.labels().len(), "label"),
                picture.dropped_labels()
            ));
        }
    }
}
