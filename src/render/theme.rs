//! The colors of a style.

use super::{MapOptions, Style, View};
use crate::World;
use crate::preset::Color;
use crate::preset::rules::{PerTerrain, RouteRules};
use crate::preset::schema::{Medium, RouteLook};
use crate::sorting::Sorting;

pub(super) const WHITE: Color = Color::hex(0xffffff);
/// Water darker than this gets pale sea lanes.
const DARK_WATER: f32 = 0.6;
/// Ground darker than this, on average, gets light lettering.
const DARK_GROUND: f32 = 0.3;
/// Even there, names on ground that is lighter than this are dark.
const PALE_GROUND: f32 = 0.55;
/// About how many cells are looked at to judge the tone of the ground and the water.
const SAMPLE_CELLS: usize = 1000;

pub(super) struct Theme {
    /// Everything is drawn in one ink.
    pub is_inked: bool,
    /// The ground is mostly dark, as in space or underground.
    pub is_dark: bool,
    /// Settlements are dots, as in a political atlas.
    pub has_plain_places: bool,
    pub paper: Color,
    /// For the margin, and for outlines.
    pub ink: Color,
    /// For names on the map, and the halo round them.
    pub lettering: Color,
    pub halo: Color,
    pub water_lettering: Color,
    /// For names on pale water, even in a dark world.
    pub water_ink: Color,
    pub river: Color,
    /// The color that most of the water has.
    pub water: Color,
    road: Color,
    /// Of each kind of route, from the roads on.
    pub routes: Vec<Color>,
    pub grounds: PerTerrain<Color>,
}

impl Theme {
    pub fn new(world: &World, options: &MapOptions) -> Self {
        let rules = world.rules();
        let mut theme = Self::plain(options.style);
        let grounds = rules.terrains.map(|terrain| theme.ground(terrain.color, terrain.liquid, options.view));
        let stride = world.map().area() / SAMPLE_CELLS + 1;
        let sample: Vec<_> = world.map().interior().step_by(stride).map(|cell| world.terrain[cell]).collect();
        let lightness: f32 = sample.iter().map(|&terrain| grounds[terrain].lightness()).sum();
        if lightness < DARK_GROUND * sample.len() as f32 {
            theme = theme.on_dark_ground();
        }
        let mut waters = sample;
        waters.retain(|&terrain| rules.terrains[terrain].liquid);
        waters.order_by(|&a, &b| grounds[a].lightness().total_cmp(&grounds[b].lightness()));
        theme.water = waters.get(waters.len() / 2).map_or(theme.paper, |&median| grounds[median]);
        // A style in one ink has no use for the preset's own colors.
        let own_or = |own: Option<Color>, usual: Color| if theme.is_inked { usual } else { own.unwrap_or(usual) };
        let river = own_or(world.preset.settings().rivers.color, theme.river);
        let routes =
            rules.routes.iter().map(|route| own_or(route.color, theme.usual_color(route, options.style))).collect();
        Self { grounds, has_plain_places: options.view == View::Political, river, routes, ..theme }
    }

    fn usual_color(&self, route: &RouteRules, style: Style) -> Color {
        match route.over {
            // The colors of the flat style do not depend on what is in the picture.
            Medium::Water if self.water.lightness() < DARK_WATER && style == Style::Atlas => self.water.lighter(0.85),
            Medium::Water => self.water_lettering,
            Medium::Land if route.look == RouteLook::Rail => self.lettering,
            // That style has no dashes to tell a trail by.
            Medium::Land if route.look == RouteLook::Trail && style == Style::Flat => self.road.lighter(0.3),
            Medium::Land | Medium::Strait => self.road,
        }
    }

    fn on_dark_ground(self) -> Self {
        let lettering = Color::hex(0xf4ecd8);
        let halo = Color::hex(0x14131c);
        Self {
            is_dark: true,
            lettering,
            halo,
            water_lettering: Color::hex(0xbfe0f5),
            road: Color::hex(0xd9b878),
            ..self
        }
    }

    /// The theme of a page that shows no one world.
    pub fn plain(style: Style) -> Self {
        let paper = Color::hex(0xf8f3e6);
        let ink = Color::hex(0x33291f);
        let atlas = Self {
            is_inked: false,
            is_dark: false,
            has_plain_places: false,
            paper,
            ink,
            lettering: ink,
            halo: Color::hex(0xfcf8ec),
            water_lettering: Color::hex(0x1c4a73),
            water_ink: Color::hex(0x163e63),
            river: Color::hex(0x3d7fb3),
            road: Color::hex(0x8a4a24),
            water: paper,
            routes: Vec::new(),
            grounds: std::iter::empty().collect(),
        };
        if style != Style::Parchment {
            return atlas;
        }
        let paper = Color::hex(0xf1e3c0);
        let ink = Color::hex(0x3b2a1a);
        let faded = ink.mix(paper, 0.2);
        Self {
            is_inked: true,
            paper,
            ink,
            lettering: ink,
            halo: paper,
            water_lettering: faded,
            water_ink: faded,
            river: Color::hex(0x6a6f60),
            road: ink,
            ..atlas
        }
    }

    /// How this style shows ground of `color`.
    pub fn ground(&self, color: Color, is_liquid: bool, view: View) -> Color {
        let darkness = 1.0 - color.lightness();
        match (self.is_inked, is_liquid) {
            (true, true) => self.paper.mix(Color::hex(0x6f7566), 0.04 + 0.55 * darkness),
            (true, false) => self.paper.mix(WHITE, 0.45).mix(Color::hex(0xa98546), 0.75 * darkness),
            (false, true) if view == View::Political => Color::hex(0xc3dbe6),
            (false, false) if view == View::Political => color.mix(Color::hex(0xf1ead6), 0.85),
            (false, _) => color,
        }
    }

    /// The colors of a name that lies on `ground`, and of its halo. A dark world may have pale places.
    pub fn lettering_on(&self, ground: Color) -> (Color, Color) {
        if self.is_dark && ground.lightness() > PALE_GROUND {
            (self.ink, self.paper)
        } else {
            (self.lettering, self.halo)
        }
    }

    /// A color as this style shows it: on parchment, only its tone.
    pub fn tinted(&self, color: Color) -> Color {
        if self.is_inked { self.ink.mix(self.paper, color.lightness()) } else { color }
    }
}
