//! What a terrain, an overlay or a unit most likely is in each game, where the preset does not say.
//!
//! The words of its name decide, or else how our own maps draw it.

use crate::preset::schema::{Badge, Icon, Mark};
use crate::render::usual_mark;
use crate::spelling::has_word;
use crate::{Overlay, Terrain, UnitType};

/// What stands for one thing in each game, written as in a preset. It is empty where the game has nothing like it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Guess {
    pub wesnoth: &'static str,
    pub freeciv: &'static str,
}

const fn guess(wesnoth: &'static str, freeciv: &'static str) -> Guess {
    Guess { wesnoth, freeciv }
}

const NOTHING: Guess = guess("", "");
pub(super) const DEEP_WATER: Guess = guess("Wo", "Deep Ocean");
pub(super) const SHALLOW_WATER: Guess = guess("Ww", "Ocean");
pub(super) const GRASS: Guess = guess("Gg Gg Gg Gg Gg Gg Gg Gg Gg Gs Gs Gg^Efm", "Grassland");
const LAVA: Guess = guess("Qlf", "Inaccessible");

const LIQUIDS: [(&[&str], Guess); 4] = [
    (&["ice", "floe", "frozen"], guess("Ai", "Glacier")),
    (&["lava", "magma"], LAVA),
    (&["lake", "pond", "pool"], guess("Ww", "Lake")),
    (&["shallow", "coast", "shelf", "reef", "lagoon"], SHALLOW_WATER),
];

/// The first that fits is taken. Each has its words, its mark if that is enough to tell, its guess, and its codes for
/// Wesnoth as an overlay.
const LANDS: [(&[&str], Option<Mark>, Guess, &str); 18] = [
    (&["mountain", "peak", "alp"], Some(Mark::Peaks), guess("Mm", "Mountains"), "Mm"),
    (&["hill", "highland", "upland"], Some(Mark::Hills), guess("Hh", "Hills"), "Hh"),
    (&["glacier"], Some(Mark::Glacier), guess("Ms Ms Ha", "Glacier"), "Ms"),
    (&["snow", "ice", "arctic"], None, guess("Aa", "Glacier"), "Aa"),
    (&["tundra"], None, guess("Gd Gd Gd Gd Gd^Es", "Tundra"), "Gd"),
    (&["oasis"], None, guess("Dd^Do", "Desert"), "^Do"),
    (&["jungle", "rainforest"], Some(Mark::Palms), guess("Gs^Ft Gs^Ftr Gs^Ftr", "Jungle"), "^Ft ^Ftr"),
    (&["taiga", "pine"], Some(Mark::Conifers), guess("Gll^Fp Gs^Fp", "Forest"), "^Fp"),
    (&["forest", "wood"], Some(Mark::Trees), guess("Gs^Fp Gs^Fms Gs^Fms Gg^Fds", "Forest"), "^Fp ^Fms ^Fds"),
    (&["swamp", "marsh", "bog", "fen"], Some(Mark::Marsh), guess("Ss", "Swamp"), "Ss"),
    (&["beach", "sand"], None, guess("Ds", "Desert"), "Ds"),
    (&["desert", "dune", "waste"], Some(Mark::Dunes), guess("Dd Dd Dd Dd Dd Dd Hd Dd^Edp", "Desert"), "Dd"),
    (&["plain", "steppe", "savanna", "prairie"], None, guess("Gs Gs Gs Gs Gs Gg Gg Gd", "Plains"), "Gs"),
    (&["grassland", "grass", "meadow", "field", "floodplain"], Some(Mark::Grass), GRASS, "Gg"),
    (&["rock", "wall", "ore"], None, guess("Xu", "Inaccessible"), "Xu"),
    (&["cave", "tunnel", "floor", "passage"], Some(Mark::Crystals), guess("Uu Uu Uu Ur", "Plains"), "Uu"),
    (&["fungus", "mushroom"], Some(Mark::Mushrooms), guess("Tb^Tf", "Forest"), "^Tf"),
    (&["lava", "volcano"], None, LAVA, "Qlf"),
];

fn land(name: &str, mark: Mark) -> Option<(Guess, &'static str)> {
    // Ice that is drawn as peaks is no snowfield.
    let name = if mark == Mark::Glacier { "glacier" } else { name };
    let by_name = LANDS.iter().find(|(words, ..)| words.iter().any(|word| has_word(name, word)));
    let row = by_name.or_else(|| LANDS.iter().find(|&&(_, own, ..)| own == Some(mark)));
    row.map(|&(.., guess, as_overlay)| (guess, as_overlay))
}

/// `None` if nothing tells what kind of land it is.
pub(super) fn of_terrain(terrain: &Terrain) -> Option<Guess> {
    if !terrain.liquid {
        return land(&terrain.name, usual_mark(terrain)).map(|(guess, _)| guess);
    }
    let found = LIQUIDS.iter().find(|(words, _)| words.iter().any(|word| has_word(&terrain.name, word)));
    let by_depth = if terrain.claim.altitude.start == 0 { DEEP_WATER } else { SHALLOW_WATER };
    Some(found.map_or(by_depth, |&(_, guess)| guess))
}

pub(super) fn of_overlay(overlay: &Overlay) -> Guess {
    let Some(badge) = overlay.badge else {
        return land(&overlay.name, overlay.mark).map_or(NOTHING, |(land, wesnoth)| guess(wesnoth, land.freeciv));
    };
    match badge {
        Badge::Grain => guess("^Gvs", "Wheat"),
        Badge::Fruit => guess("", "Fruit"),
        Badge::Leaf => guess("", "Spice"),
        Badge::Fish => guess("Wwr", "Fish"),
        Badge::Horns | Badge::Horseshoe => guess("", "Buffalo"),
        Badge::Paw => guess("", "Furs"),
        Badge::Ore => guess("", "Coal"),
        Badge::Ingot => guess("", "Iron"),
        Badge::Gem => guess("", "Gems"),
        Badge::Drop => guess("", "Oil"),
        Badge::Dot | Badge::Star => guess("", "Resources"),
    }
}

pub(super) fn of_unit(kind: &UnitType) -> Guess {
    match kind.icon {
        Icon::Village | Icon::Planet => guess("^Vh", "Hut"),
        Icon::Town | Icon::City | Icon::Port | Icon::Temple | Icon::Star => guess("^Vhc", "Hut"),
        Icon::Castle | Icon::Tower => guess("Kh", "Fortress"),
        Icon::Ruin => guess("^Vhr", "Hut"),
        Icon::Camp => guess("^Vct", "Hut"),
        Icon::Lair => guess("^Vo", "Hut"),
        Icon::Mine => guess("^Vud", "Hut"),
        Icon::Chest | Icon::Ring => guess("", "Hut"),
        Icon::Token | Icon::Ship => NOTHING,
    }
}
