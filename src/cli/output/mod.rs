//! The files that a command writes: their formats, their names, and the care taken not to lose anyone's work.

mod checksum;
mod draft;
mod folder;
mod format;
mod preset_file;

use std::path::PathBuf;

pub use checksum::{Summing, checksum};
pub use draft::Draft;
pub use folder::{Folder, is_same_file, is_untouched, slug};
pub use format::{Format, FormatArgs};
use format::{Part, Subject};
use hexsynth::{MapOptions, Picture, Preset, World};
pub use preset_file::PresetFile;

use crate::args::PictureArgs;
use crate::console;
use crate::failure::{Failure, Outcome};

/// Writes worlds into one folder, in the same formats.
pub struct Publisher {
    pub folder: Folder,
    formats: Vec<Format>,
    pub options: MapOptions,
    is_for_players: bool,
    reader_suffix: &'static str,
}

/// What was written of one world.
pub struct Published {
    pub paths: Vec<PathBuf>,
    pub warnings: Vec<String>,
    picture: Option<Picture>,
}

impl Publisher {
    /// Refuses options that cannot work with `preset`, before any work is done.
    pub fn new(folder: Folder, asked: &[Format], picture: &PictureArgs, preset: &Preset) -> Outcome<Self> {
        let (options, is_for_players) = (picture.options()?, picture.players);
        if is_for_players && !asked.iter().all(|format| format.keeps_secrets()) {
            return Err(Failure::Usage("--players works with the formats html, png, svg and text".into()));
        }
        let mut formats = Vec::new();
        for &format in asked.iter().filter(|&&format| format != Format::None) {
            formats.extend((!formats.contains(&format)).then_some(format));
        }
        if asked.contains(&Format::None) && !formats.is_empty() {
            return Err(Failure::Usage("--format none cannot be combined with another format".into()));
        }
        if formats.iter().any(|format| format.needs_picture()) {
            options.check(preset)?;
        }
        if formats.contains(&Format::Html) {
            options.for_gazetteer(preset)?;
        }
        Ok(Self { folder, formats, options, is_for_players, reader_suffix: picture.reader_suffix() })
    }

    fn parts(&self, stem: &str) -> impl Iterator<Item = (Part, PathBuf)> {
        let reader = self.reader_suffix;
        self.formats
            .iter()
            .flat_map(|format| format.parts())
            .map(move |part| (part, self.folder.path(&format!("{stem}{reader}{}", part.ending))))
    }

    /// The files of the world called `stem`.
    pub fn paths(&self, stem: &str) -> Vec<PathBuf> {
        self.parts(stem).map(|(_, path)| path).collect()
    }

    /// Whether the seal of each of its files that has one is unbroken.
    pub fn is_as_written(&self, stem: &str) -> bool {
        self.parts(stem).all(|(part, path)| !part.is_sealed || is_untouched(&path))
    }

    /// Fails if writing the world called `stem` would lose someone's work, as far as can be told before it is made.
    pub fn claim(&self, stem: &str) -> Outcome {
        self.parts(stem)
            .filter(|(part, path)| part.is_sealed || !path.is_file())
            .try_for_each(|(_, path)| self.folder.claim(&path))
    }

    /// Writes every format, and only then gives any file its name, so that a failure leaves none.
    pub fn publish(&self, world: &World, stem: &str) -> Outcome<Published> {
        let without_secrets = self.is_for_players.then(|| world.for_players());
        let world = without_secrets.as_ref().unwrap_or(world);
        let picture =
            self.formats.iter().any(|format| format.needs_picture()).then(|| world.draw(&self.options)).transpose()?;
        let mut warnings = picture.as_ref().map(|picture| picture.warnings().to_vec()).unwrap_or_default();
        if self.formats.contains(&Format::Gdl) {
            warnings.extend(world.gdl_warnings()?);
        }
        let subject = Subject { world, stem, options: &self.options, picture: picture.as_ref() };
        let draft = |(part, path): (Part, PathBuf)| {
            let mut sum = None;
            let draft = Draft::write(&path, |file| {
                let mut out = Summing::new(file);
                (part.write)(&subject, &mut out).map(|()| sum = Some(out.finish().1))
            })?;
            // Without a seal, a file is only known to be no loss if it is the same as the new one.
            if !part.is_sealed && checksum(&path) != sum {
                self.folder.claim(&path)?;
            }
            Ok(draft)
        };
        let drafts: Vec<Draft> = self.parts(stem).map(draft).collect::<Outcome<_>>()?;
        drafts.into_iter().try_for_each(Draft::commit)?;
        Ok(Published { paths: self.paths(stem), warnings, picture })
    }
}

impl Published {
    /// Passes on the warnings and, if `verbose`, how the picture's labels fared.
    pub fn remark(&self, verbose: bool) {
        self.warnings.iter().for_each(console::warn);
        if let Some(picture) = self.picture.as_ref().filter(|_| verbose) {
            let (width, height) = (picture.width(), picture.height());
            let (shown, dropped) = (console::counted(picture.labels().len(), "label"), picture.dropped_labels());
            console::note(format_args!("the picture is {width}x{height} and shows {shown}; {dropped} gave way"));
        }
    }
}
