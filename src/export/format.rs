//! The table of formats: what each is called, which worlds it can hold, and the files that it is made of.

use std::cell::OnceCell;
use std::io::{self, Write};
use std::str::FromStr;

use super::heightmap::{self, RawSquare};
use super::{engines, games, gdl, netrpg};
use crate::spelling::suggest;
use crate::{Error, MapOptions, Picture, Preset, Result, World};

const TILESET_ENDING: &str = ".tiles.png";

/// A way to write a world down. An [`Exporter`] does the writing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// See [`Picture::write_png`].
    Png,
    /// See [`World::write_json`].
    Json,
    /// See [`Picture::write_svg`].
    Svg,
    /// See [`World::write_gdl_as`].
    Gdl,
    /// See [`World::write_tmx`].
    Tmx,
    /// See [`World::write_heightmap`].
    Heightmap,
    /// See [`World::write_csv`].
    Csv,
    /// See [`World::write_html`].
    Html,
    /// See [`World::write_text`].
    Text,
    /// See [`World::write_netrpg`].
    Netrpg,
    /// See [`Picture::write_pdf`].
    Pdf,
    /// See [`MapOptions::for_tabletop`] and [`Picture::write_tabletop_grid`].
    Vtt,
    /// See [`World::write_wesnoth_scenario`].
    Wesnoth,
    /// See [`World::write_freeciv`].
    Freeciv,
    /// A folder with a project for Godot 4.3 or later.
    Godot,
    /// See [`World::write_tmj`].
    Tmj,
    /// Elevation as a square of raw 16-bit numbers, and what an engine needs to know of it.
    R16,
}

/// One format's row of the table.
struct FormatSpec {
    name: &'static str,
    summary: &'static str,
    files: Vec<FormatFile>,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Png,
        Self::Json,
        Self::Svg,
        Self::Pdf,
        Self::Vtt,
        Self::Wesnoth,
        Self::Freeciv,
        Self::Gdl,
        Self::Godot,
        Self::Tmx,
        Self::Tmj,
        Self::Heightmap,
        Self::R16,
        Self::Csv,
        Self::Html,
        Self::Text,
        Self::Netrpg,
    ];

    fn row(self) -> FormatSpec {
        match self {
            Self::Png => FormatSpec {
                name: "png",
                summary: "The map, with the preset and the seed inside it",
                files: vec![sealed(".png", |from, out| from.picture().map_err(io::Error::other)?.write_png(out))],
            },
            Self::Json => FormatSpec {
                name: "json",
                summary: "The scenario: the whole world as data",
                files: vec![sealed(".json", |from, out| from.world.write_json(out))],
            },
            Self::Svg => FormatSpec {
                name: "svg",
                summary: "The map as vectors",
                files: vec![sealed(".svg", |from, out| from.picture().map_err(io::Error::other)?.write_svg(out))],
            },
            Self::Pdf => FormatSpec {
                name: "pdf",
                summary: "The map to print: one page, or with --paper and --hex-size, sheets at true size",
                files: vec![sealed(".pdf", |from, out| from.picture().map_err(io::Error::other)?.write_pdf(out))],
            },
            Self::Vtt => FormatSpec {
                name: "vtt",
                summary: "The map for a virtual tabletop, with the settings of its grid",
                files: vec![
                    sealed(".vtt.png", |from, out| from.tabletop().map_err(io::Error::other)?.write_png(out)),
                    sealed(".vtt.json", |from, out| {
                        from.tabletop().map_err(io::Error::other)?.write_tabletop_grid(out)
                    }),
                ],
            },
            Self::Gdl => FormatSpec {
                name: "gdl",
                summary: "A module for Xconq",
                files: vec![sealed(".g", |from, out| from.world.write_gdl_as(out, from.stem))],
            },
            Self::Wesnoth => FormatSpec {
                name: "wesnoth",
                summary: "An add-on for Battle for Wesnoth, with a multiplayer scenario",
                files: vec![
                    unsealed("-wesnoth/world.map", |from, out| from.world.write_wesnoth_map(out)),
                    sealed("-wesnoth/_main.cfg", |from, out| from.world.write_wesnoth_scenario(out, from.stem)),
                ],
            },
            Self::Freeciv => FormatSpec {
                name: "freeciv",
                summary: "A scenario for Freeciv",
                files: vec![sealed(".sav", |from, out| from.world.write_freeciv(out))],
            },
            Self::Godot => FormatSpec {
                name: "godot",
                summary: "A project for Godot 4, with a scene and its tile set",
                files: vec![
                    starter("-godot/project.godot", |from, out| from.world.write_godot_project(out)),
                    starter("-godot/tiles.png", |from, out| from.world.write_godot_tiles(out)),
                    sealed("-godot/tiles.tres", |from, out| from.world.write_godot_tile_set(out)),
                    sealed("-godot/world.tscn", |from, out| from.world.write_godot_scene(out)),
                ],
            },
            Self::Tmx => FormatSpec {
                name: "tmx",
                summary: "A map for Tiled, with its tileset",
                files: vec![
                    starter(TILESET_ENDING, |from, out| from.world.write_tileset(out)),
                    sealed(".tmx", |from, out| from.world.write_tmx(out, &format!("{}{TILESET_ENDING}", from.stem))),
                ],
            },
            Self::Tmj => FormatSpec {
                name: "tmj",
                summary: "A map for Tiled in its JSON format, with its tileset",
                files: vec![
                    starter(TILESET_ENDING, |from, out| from.world.write_tileset(out)),
                    sealed(".tmj", |from, out| from.world.write_tmj(out, &format!("{}{TILESET_ENDING}", from.stem))),
                ],
            },
            Self::Heightmap => FormatSpec {
                name: "heightmap",
                summary: "Elevation as a 16-bit greyscale PNG",
                files: vec![sealed(".height.png", |from, out| {
                    from.world.write_heightmap_of(from.options.heightmap_size, out)
                })],
            },
            Self::R16 => FormatSpec {
                name: "r16",
                summary: "Elevation as a square of raw 16-bit numbers, for Unity and Godot",
                files: vec![
                    unsealed(".r16", |from, out| out.write_all(&from.raw_square()?.bytes)),
                    sealed(".r16.json", |from, out| from.raw_square()?.write_facts(out)),
                ],
            },
            Self::Csv => FormatSpec {
                name: "csv",
                summary: "A table with a row for each cell",
                files: vec![unsealed(".csv", |from, out| from.world.write_csv(out))],
            },
            Self::Html => FormatSpec {
                name: "html",
                summary: "A gazetteer to print or browse: the numbered map, and an entry for each hex",
                files: vec![sealed(".html", |from, out| from.world.write_html(from.options, out))],
            },
            Self::Text => FormatSpec {
                name: "text",
                summary: "The map in characters",
                files: vec![sealed(".txt", |from, out| from.world.write_text(out))],
            },
            Self::Netrpg => FormatSpec {
                name: "netrpg",
                summary: "A script for each encounter, to paste into NetRPG",
                files: vec![sealed(".netrpg.txt", |from, out| from.world.write_netrpg(out))],
            },
        }
    }

    /// What `--format` calls it.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// What it is, in one line.
    pub fn summary(self) -> &'static str {
        self.row().summary
    }

    /// The files that one world is written as.
    pub fn files(self) -> Vec<FormatFile> {
        self.row().files
    }

    /// Whether it can be written [for players](World::for_players). The others are for programs, which need it all.
    pub fn keeps_secrets(self) -> bool {
        matches!(self, Self::Png | Self::Svg | Self::Pdf | Self::Vtt | Self::Html | Self::Text)
    }

    /// Says whether it can hold the worlds of `preset`, before one is made.
    ///
    /// ```
    /// use hexsynth::{Format, MapOptions, Preset};
    ///
    /// let options = MapOptions::default();
    /// assert!(Format::Netrpg.check(&Preset::load("hexcrawl")?, &options).is_ok());
    /// assert!(Format::Netrpg.check(&Preset::load("quest")?, &options).is_err());
    /// # Ok::<(), hexsynth::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the preset is beyond the format's limits or lacks something that it needs, or the options do not suit it.
    /// A limit that only some seeds pass is found when the world is written.
    pub fn check(self, preset: &Preset, options: &MapOptions) -> Result<()> {
        match self {
            Self::Png | Self::Svg | Self::Pdf => options.check(preset),
            Self::Vtt => options.for_tabletop(preset).map(drop),
            Self::Html => options.for_gazetteer(preset).map(drop),
            Self::Netrpg => netrpg::check_preset(preset),
            Self::Gdl => gdl::check_preset(preset),
            Self::Wesnoth => games::check_for_wesnoth(preset),
            Self::Freeciv => games::check_for_freeciv(preset),
            Self::Godot => engines::check_for_godot(preset),
            Self::Heightmap | Self::R16 => heightmap::check_size(options.heightmap_size, self == Self::R16),
            Self::Json | Self::Tmx | Self::Tmj | Self::Csv | Self::Text => Ok(()),
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    /// Reads a [name](Self::name), in either case.
    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let hint = suggest(name, Self::ALL.iter().map(|format| format.name()));
            Error::Invalid(format!("there is no format called `{name}`\n{hint}"))
        })
    }
}

type WriteFile = fn(&Exporter<'_>, &mut dyn Write) -> io::Result<()>;

/// One of the files of a [`Format`].
#[derive(Clone, Copy, Debug)]
pub struct FormatFile {
    /// What follows the world's name in the file's, such as `.height.png`. One with a `/` puts the file in a folder,
    /// which whoever writes it has to make.
    pub ending: &'static str,
    /// Whether it ends with a checksum, by which it is known to be untouched.
    #[doc(hidden)]
    pub is_sealed: bool,
    /// Whether people are meant to make it their own, as they repaint a tileset. One that they changed should be kept.
    pub is_starter: bool,
    write: WriteFile,
}

fn sealed(ending: &'static str, write: WriteFile) -> FormatFile {
    FormatFile { ending, is_sealed: true, is_starter: false, write }
}

fn unsealed(ending: &'static str, write: WriteFile) -> FormatFile {
    FormatFile { is_sealed: false, ..sealed(ending, write) }
}

fn starter(ending: &'static str, write: WriteFile) -> FormatFile {
    FormatFile { is_starter: true, ..sealed(ending, write) }
}

/// Writes one world in any number of formats. It draws each map once, if at all.
///
/// ```
/// use hexsynth::{Exporter, Format, MapOptions, Preset};
///
/// let world = hexsynth::generate(&Preset::load("quest")?, 7)?;
/// let options = MapOptions::default();
/// let exporter = Exporter::new(&world, "level", &options);
/// for file in "tmx".parse::<Format>()?.files() {
///     let mut bytes = Vec::new();
///     exporter.write(file, &mut bytes)?;
///     println!("level{} has {} bytes", file.ending, bytes.len());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Exporter<'a> {
    world: &'a World,
    stem: &'a str,
    options: &'a MapOptions,
    picture: OnceCell<Picture>,
    tabletop: OnceCell<Picture>,
}

impl<'a> Exporter<'a> {
    /// Each file is to be named `stem` and then its [ending](FormatFile::ending). That is how one refers to another.
    pub fn new(world: &'a World, stem: &'a str, options: &'a MapOptions) -> Self {
        Self { world, stem, options, picture: OnceCell::new(), tabletop: OnceCell::new() }
    }

    /// What `format` has to adapt or leave out.
    ///
    /// # Errors
    ///
    /// If it cannot hold this world.
    pub fn warnings(&self, format: Format) -> Result<Vec<String>> {
        match format {
            Format::Png | Format::Svg => Ok(self.picture()?.warnings().to_vec()),
            Format::Pdf => {
                let picture = self.picture()?;
                // Refuses a picture that cannot be laid out on paper.
                picture.sheets()?;
                Ok(picture.warnings().to_vec())
            }
            Format::Vtt => Ok(self.tabletop()?.tabletop_warnings()),
            Format::Gdl => self.world.gdl_warnings(),
            Format::Wesnoth => self.world.wesnoth_warnings(),
            Format::Freeciv => self.world.freeciv_warnings(),
            _ => Ok(Vec::new()),
        }
    }

    /// Writes one file.
    ///
    /// # Errors
    ///
    /// If `out` fails; or, with an [`Error`] inside, if the format cannot hold this world.
    pub fn write(&self, file: FormatFile, mut out: impl Write) -> io::Result<()> {
        (file.write)(self, &mut out)
    }

    /// The map, if a format has needed it.
    #[doc(hidden)]
    pub fn into_picture(self) -> Option<Picture> {
        self.picture.into_inner().or(self.tabletop.into_inner())
    }

    fn picture(&self) -> Result<&Picture> {
        drawn_once(&self.picture, || self.world.draw(self.options))
    }

    fn raw_square(&self) -> io::Result<RawSquare> {
        RawSquare::of(self.world, self.options.heightmap_size).map_err(io::Error::other)
    }

    fn tabletop(&self) -> Result<&Picture> {
        drawn_once(&self.tabletop, || self.world.draw(&self.options.for_tabletop(self.world.preset())?))
    }
}

fn drawn_once(kept: &OnceCell<Picture>, draw: impl FnOnce() -> Result<Picture>) -> Result<&Picture> {
    if let Some(picture) = kept.get() {
        return Ok(picture);
    }
    let picture = draw()?;
    Ok(kept.get_or_init(|| picture))
}
