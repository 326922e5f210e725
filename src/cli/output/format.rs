//! The formats, and the files that each is made of.

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use hexsynth::{MapOptions, Picture, World};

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
        default_value_if("players", "true", "html"),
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
    /// A module for Xconq
    Gdl,
    /// A map for Tiled, with its tileset
    Tmx,
    /// Elevation as a 16-bit greyscale PNG
    Heightmap,
    /// A table with a row for each cell
    Csv,
    /// A gazetteer to print or browse: the numbered map, and an entry for each hex
    Html,
    /// The map in characters
    Text,
    /// A script for each encounter, to paste into NetRPG
    Netrpg,
    /// No files
    None,
}

/// One file of a format.
#[derive(Clone, Copy)]
pub struct Part {
    /// What follows the world's name.
    pub ending: &'static str,
    pub write: fn(&Subject<'_>, &mut dyn Write) -> io::Result<()>,
    /// Whether it ends with a checksum, by which it is known to be untouched.
    pub is_sealed: bool,
}

/// What files are written from.
pub struct Subject<'a> {
    pub world: &'a World,
    pub stem: &'a str,
    pub options: &'a MapOptions,
    /// There is one if any format [needs it](Format::needs_picture).
    pub picture: Option<&'a Picture>,
}

impl Subject<'_> {
    fn picture(&self) -> &Picture {
        self.picture.expect("the picture is drawn for the formats that need it")
    }
}

const TILESET: &str = ".tiles.png";

impl Format {
    pub fn parts(self) -> Vec<Part> {
        let part = |ending, write| Part { ending, write, is_sealed: true };
        match self {
            Self::Png => vec![part(".png", |subject, out| subject.picture().write_png(out))],
            Self::Json => vec![part(".json", |subject, out| subject.world.write_json(out))],
            Self::Svg => vec![part(".svg", |subject, out| subject.picture().write_svg(out))],
            Self::Gdl => vec![part(".g", |subject, out| subject.world.write_gdl(out))],
            Self::Tmx => vec![
                part(TILESET, |subject, out| subject.world.write_tileset(out)),
                part(".tmx", |subject, out| subject.world.write_tmx(out, &format!("{}{TILESET}", subject.stem))),
            ],
            Self::Heightmap => vec![part(".height.png", |subject, out| subject.world.write_heightmap(out))],
            Self::Csv => vec![Part { is_sealed: false, ..part(".csv", |subject, out| subject.world.write_csv(out)) }],
            Self::Html => vec![part(".html", |subject, out| subject.world.write_html(subject.options, out))],
            Self::Text => vec![part(".txt", |subject, out| subject.world.write_text(out))],
            Self::Netrpg => vec![part(".netrpg.txt", |subject, out| subject.world.write_netrpg(out))],
            Self::None => Vec::new(),
        }
    }

    /// Whether it can be written for players. The others are for programs, which need the whole world.
    pub fn keeps_secrets(self) -> bool {
        matches!(self, Self::Png | Self::Svg | Self::Html | Self::Text | Self::None)
    }

    pub fn needs_picture(self) -> bool {
        matches!(self, Self::Png | Self::Svg)
    }
}
