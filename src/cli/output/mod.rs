//! The files that a command writes: their formats, their names, and the care taken not to lose anyone's work.

mod draft;
mod folder;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
pub use draft::Draft;
pub use folder::{Folder, is_untouched, slug};
use hexsynth::{MapOptions, Picture, Preset, World};

use crate::console;
use crate::failure::{Failure, Outcome};

#[derive(Args)]
pub struct FormatArgs {
    /// What to write of a world, with commas between
    #[arg(
        long,
        short,
        value_enum,
        value_delimiter = ',',
        ignore_case = true,
        default_value = "png,json",
        help_heading = "Output"
    )]
    pub format: Vec<Format>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The map, with the preset and the seed inside it
    Png,
    /// The scenario: the whole world as data
    Json,
    /// The map as vectors
    Svg,
    /// No files
    None,
}

impl Format {
    fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Json => "json",
            Self::Svg => "svg",
            Self::None => "",
        }
    }

    fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Svg)
    }
}

/// Writes worlds into one folder, in the same formats.
pub struct Publisher {
    pub folder: Folder,
    formats: Vec<Format>,
    pub options: MapOptions,
}

/// What was written of one world.
pub struct Published {
    pub paths: Vec<PathBuf>,
    pub picture: Option<Picture>,
}

impl Publisher {
    /// Refuses options that cannot work with `preset`, before any work is done.
    pub fn new(folder: Folder, asked: &[Format], options: MapOptions, preset: &Preset) -> Outcome<Self> {
        let mut formats = Vec::new();
        for &format in asked.iter().filter(|&&format| format != Format::None) {
            formats.extend((!formats.contains(&format)).then_some(format));
        }
        if asked.contains(&Format::None) && !formats.is_empty() {
            return Err(Failure::Usage("--format none cannot be combined with another format".into()));
        }
        if formats.iter().any(|format| format.is_picture()) {
            options.check(preset)?;
        }
        Ok(Self { folder, formats, options })
    }

    /// The files of the world called `stem`.
    pub fn paths(&self, stem: &str) -> Vec<PathBuf> {
        self.formats.iter().map(|format| self.folder.path(&format!("{stem}.{}", format.extension()))).collect()
    }

    /// Fails if writing the world called `stem` would lose someone's work.
    pub fn claim(&self, stem: &str) -> Outcome {
        self.paths(stem).iter().try_for_each(|path| self.folder.claim(path))
    }

    /// Writes every format, and only then gives any file its name, so that a failure leaves none.
    pub fn publish(&self, world: &World, stem: &str) -> Outcome<Published> {
        let picture =
            self.formats.iter().any(|format| format.is_picture()).then(|| world.draw(&self.options)).transpose()?;
        let paths = self.paths(stem);
        let draft = |(format, path): (&Format, &PathBuf)| {
            Draft::write(path, |file| match (format, &picture) {
                (Format::Png, Some(picture)) => picture.write_png(file),
                (Format::Svg, Some(picture)) => picture.write_svg(file),
                _ => world.write_json(file),
            })
        };
        let drafts: Vec<Draft> = self.formats.iter().zip(&paths).map(draft).collect::<Outcome<_>>()?;
        drafts.into_iter().try_for_each(Draft::commit)?;
        Ok(Published { paths, picture })
    }
}

impl Published {
    /// Passes on the picture's warnings and, if `verbose`, how its labels fared.
    pub fn remark(&self, verbose: bool) {
        let Some(picture) = &self.picture else { return };
        picture.warnings().iter().for_each(console::warn);
        if verbose {
            let (width, height) = (picture.width(), picture.height());
            let (shown, dropped) = (console::counted(picture.labels().len(), "label"), picture.dropped_labels());
            console::note(format_args!("the picture is {width}x{height} and shows {shown}; {dropped} gave way"));
        }
    }
}
