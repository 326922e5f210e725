//! Colors, marks and icons for an imported game, guessed from the words that it uses. They are written into the preset.

use rustc_hash::FxHashMap;

use crate::preset::Color;
use crate::preset::schema::{Icon, Mark, RouteLook, TerrainSettings};
use crate::spelling::has_word;

const SEA_COLOR: u32 = 0x5590c4;
const UNKNOWN_LAND_COLOR: u32 = 0xcfc5a8;

/// The first that fits is taken.
const TERRAINS: [(&[&str], u32, Mark); 22] = [
    (&["ice", "glacier", "snow", "white"], 0xf3f7fa, Mark::None),
    (&["shallow", "lake", "puddle", "atoll"], 0xa6d2e8, Mark::None),
    (&["sea", "ocean", "water"], SEA_COLOR, Mark::None),
    (&["space", "vacuum"], 0x14182c, Mark::Stars),
    (&["blackhole", "hole"], 0x4b3070, Mark::None),
    (&["star", "sun"], 0xc9a94a, Mark::Stars),
    (&["nebula"], 0x5c2a5e, Mark::Clouds),
    (&["mountain"], 0xab8b6e, Mark::Peaks),
    (&["hill", "slope"], 0xc4b27c, Mark::Hills),
    (&["swamp", "marsh"], 0x88b3a0, Mark::Marsh),
    (&["jungle"], 0x357a45, Mark::Palms),
    (&["forest", "wood"], 0x4a8347, Mark::Trees),
    (&["desert", "sand", "beach"], 0xf8e6b2, Mark::Dunes),
    (&["rock", "wall"], 0x4a4448, Mark::None),
    (&["plain", "grass", "grassland", "land", "clear"], 0xb9c97e, Mark::Grass),
    (&["steppe", "savanna"], 0xd5cf8a, Mark::Grass),
    (&["tundra"], 0xc5ccc0, Mark::Rocks),
    (&["floor", "passage", "street", "city", "gray"], 0xc9c2b6, Mark::None),
    (&["bare", "brown", "mud"], 0xa9825e, Mark::None),
    (&["orange", "red", "lava"], 0xd98a55, Mark::None),
    (&["tan", "yellow"], 0xdcc08c, Mark::None),
    (&["black"], 0x2b2b33, Mark::None),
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

/// Of `names`, the first that has a hint in it decides. The same goes for units.
pub(super) fn of_terrain(names: [Option<&str>; 2], is_liquid: bool) -> (Color, Mark) {
    for name in names.into_iter().flatten() {
        for (hints, color, mark) in TERRAINS {
            if hints.iter().any(|hint| has_word(name, hint)) {
                return (Color::hex(color), mark);
            }
        }
    }
    (Color::hex(if is_liquid { SEA_COLOR } else { UNKNOWN_LAND_COLOR }), Mark::None)
}

pub(super) fn of_unit(names: [Option<&str>; 2]) -> Option<Icon> {
    for name in names.into_iter().flatten() {
        for (hint, icon) in UNITS {
            if has_word(name, hint) {
                return Some(icon);
            }
        }
    }
    None
}

pub(super) fn of_route(names: [Option<&str>; 2]) -> Option<RouteLook> {
    let is_rail = |name| ["rail", "railroad", "railway"].iter().any(|hint| has_word(name, hint));
    names.into_iter().flatten().any(is_rail).then_some(RouteLook::Rail)
}

/// Tints each terrain that was given the same color as an earlier one.
pub(super) fn tell_apart(terrains: &mut [TerrainSettings]) {
    const TINTS: [u32; 6] = [0x202830, 0xffffff, 0xe0a020, 0xb04060, 0x20a0a0, 0x6040c0];
    // Each time that the tints run out, they are used again this much more strongly.
    const STRENGTH_STEP: f32 = 0.22;
    const MOST_STRENGTH: f32 = 0.9;
    let mut uses = FxHashMap::<Color, usize>::default();
    for color in terrains.iter_mut().filter_map(|terrain| terrain.color.as_mut()) {
        let count = uses.entry(*color).or_default();
        *count += 1;
        if *count > 1 {
            // Counted from 0, which is the color's second use.
            let repeat = *count - 2;
            let strength = (STRENGTH_STEP * (1 + repeat / TINTS.len()) as f32).min(MOST_STRENGTH);
            *color = color.mix(Color::hex(TINTS[repeat % TINTS.len()]), strength);
        }
    }
}
