//! Colors, marks and icons for an imported game, guessed from the words that it uses. They are written into the preset.

use crate::preset::Color;
use crate::preset::schema::{Icon, Mark};

/// The first that fits is taken.
const TERRAINS: [(&[&str], u32, Mark); 13] = [
    (&["shallow", "lake", "puddle", "atoll"], 0xa6d2e8, Mark::None),
    (&["sea", "ocean", "water"], 0x5590c4, Mark::None),
    (&["space", "vacuum", "hole"], 0x14182c, Mark::Stars),
    (&["nebula"], 0x5c2a5e, Mark::Clouds),
    (&["ice", "glacier", "snow"], 0xf3f7fa, Mark::None),
    (&["mountain"], 0xab8b6e, Mark::Peaks),
    (&["hill", "slope"], 0xc4b27c, Mark::Hills),
    (&["swamp", "marsh"], 0x88b3a0, Mark::Marsh),
    (&["jungle"], 0x357a45, Mark::Palms),
    (&["forest", "wood"], 0x4a8347, Mark::Trees),
    (&["desert", "sand", "beach"], 0xf8e6b2, Mark::Dunes),
    (&["rock", "wall"], 0x4a4448, Mark::None),
    (&["plain", "grass", "land", "clear"], 0xb9c97e, Mark::Grass),
];

const UNITS: [(&str, Icon); 12] = [
    ("city", Icon::City),
    ("town", Icon::Town),
    ("village", Icon::Village),
    ("castle", Icon::Castle),
    ("fort", Icon::Castle),
    ("tower", Icon::Tower),
    ("temple", Icon::Temple),
    ("ruin", Icon::Ruin),
    ("lair", Icon::Lair),
    ("camp", Icon::Camp),
    ("planet", Icon::Planet),
    ("star", Icon::Star),
];

fn words(names: [Option<&str>; 2]) -> String {
    names.map(Option::unwrap_or_default).join(" ").to_lowercase()
}

pub(super) fn of_terrain(names: [Option<&str>; 2]) -> Option<(Color, Mark)> {
    let words = words(names);
    TERRAINS
        .iter()
        .find(|(hints, ..)| hints.iter().any(|hint| words.contains(hint)))
        .map(|&(_, color, mark)| (Color::hex(color), mark))
}

pub(super) fn of_unit(names: [Option<&str>; 2]) -> Option<Icon> {
    let words = words(names);
    UNITS
        .iter()
        .find(|(hint, _)| words.split(|c: char| !c.is_alphabetic()).any(|word| word == *hint))
        .map(|&(_, icon)| icon)
}
