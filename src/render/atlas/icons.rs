//! The drawing of each icon, in hundredths of a cell's width round its centre.

use crate::preset::schema::Icon;
use crate::preset::{Color, UnitType};
use crate::render::canvas::{Shape, Sketch};
use crate::render::theme::Theme;

/// The outline of each side's tokens, so that color is not all that tells sides apart.
const TOKENS: [&str; 8] = [
    "M0 -31A31 31 0 1 1 0 31A31 31 0 1 1 0 -31Z",
    "M-22 -28H22Q28 -28 28 -22V22Q28 28 22 28H-22Q-28 28 -28 22V-22Q-28 -28 -22 -28Z",
    "M-29 -27H29V4Q29 25 0 36Q-29 25 -29 4Z",
    "M-17 -29H17L34 0L17 29H-17L-34 0Z",
    "M0 -37L38 0L0 37L-38 0Z",
    "M0 -35L34 -9L22 29H-22L-34 -9Z",
    "M-21 -27H21L36 27H-36Z",
    "M-33 -28Q0 -19 33 -28Q25 0 33 28Q0 19 -33 28Q-25 0 -33 -28Z",
];

const TOKEN_SCALE: f64 = 1.17;

/// The side that a unit belongs to: its position and its color.
pub(super) type Owner = Option<(usize, Color)>;

pub(super) fn token_color(owner: Owner, theme: &Theme) -> Color {
    match owner {
        // In one ink, sides are dark and light by turns.
        Some((index, _)) if theme.is_inked => {
            if (index + index / TOKENS.len()).is_multiple_of(2) {
                theme.ink
            } else {
                theme.paper.lighter(0.5)
            }
        }
        Some((_, color)) => color,
        None => theme.tinted(Color::hex(0xe6dfcd)),
    }
}

/// A settlement as a political map shows it: a dot by its rank, and a star for a capital. `None` for any other unit.
pub(super) fn dot(kind: &UnitType, theme: &Theme, size: f64) -> Option<Vec<Shape>> {
    const STAR: &str = "M0 -24L6 -8L23 -7L9 3L14 19L0 10L-14 19L-9 3L-23 -7L-6 -8Z";
    let disc = |radius: f64| Sketch::circle(0.0, 0.0, radius);
    let mut sketch = Sketch::new(size, theme.ink);
    sketch.line_width *= 1.5;
    match kind.icon {
        _ if kind.is_capital => sketch.solid(&disc(29.0), theme.paper).fill(STAR, theme.ink),
        Icon::City => sketch.solid(&disc(20.0), theme.paper).fill(&disc(11.0), theme.ink),
        Icon::Town => sketch.solid(&disc(15.0), theme.paper),
        Icon::Port => sketch.solid(&disc(15.0), theme.river),
        Icon::Village => sketch.fill(&disc(9.0), theme.ink),
        _ => return None,
    };
    Some(sketch.shapes)
}

pub(super) fn drawing(icon: Icon, owner: Owner, theme: &Theme, size: f64) -> Vec<Shape> {
    let tint = |code: u32| theme.tinted(Color::hex(code));
    let roof = if owner.is_some() || icon == Icon::Token { token_color(owner, theme) } else { tint(0xa9683f) };
    let wall = tint(0xfdf6e3);
    let stone = tint(0xdcd7cd);
    let gold = tint(0xf2c23e);
    let dark = theme.ink;
    let mut sketch = Sketch::new(size, theme.ink);
    let outline = TOKENS[owner.map_or(0, |(index, _)| index % TOKENS.len())];
    if icon == Icon::Token {
        let rim = if roof.lightness() > 0.7 { dark } else { theme.paper };
        // Its shadow, and then the token.
        sketch.part(2.0, 4.0, TOKEN_SCALE + 0.04, |sketch| {
            sketch.fill(outline, dark.faded(0.35));
        });
        sketch.part(0.0, 0.0, TOKEN_SCALE, |sketch| {
            sketch.fill(outline, roof).stroke(outline, rim, 1.1);
        });
    } else if owner.is_some() {
        // An owned place stands on the outline of its side's tokens.
        let scale = if icon == Icon::City { 1.9 } else { 1.25 };
        let rim = roof.darker(if theme.is_inked { 0.8 } else { 0.0 });
        sketch.part(0.0, 0.0, scale, |sketch| {
            sketch.fill(outline, theme.paper.faded(0.85)).stroke(outline, rim, 2.2);
        });
    }
    let house = |sketch: &mut Sketch| {
        sketch.solid("M-13 0V-15H13V0Z", wall).solid("M-17 -14L0 -30L17 -14Z", roof).fill("M-3 0V-9H4V0Z", dark);
    };
    let spire = |sketch: &mut Sketch| {
        sketch.solid("M-8 0V-34H8V0Z", wall).solid("M-11 -33L0 -58L11 -33Z", roof).fill("M-2 -20V-28H2V-20Z", dark);
    };
    let turret = |sketch: &mut Sketch| {
        sketch.solid("M-9 0V-30H-12V-43H-6V-38H-3V-43H3V-38H6V-43H12V-30H9V0Z", stone).fill("M-2 -17V-26H2V-17Z", dark);
    };
    let scale = if owner.is_some() { 0.8 } else { 1.0 };
    sketch.part(0.0, 0.0, scale, |sketch| {
        match icon {
            Icon::Token => sketch,
            Icon::Village => sketch.part(11.0, 8.0, 0.8, house).part(-8.0, 17.0, 0.95, house),
            Icon::Town => {
                sketch.part(1.0, 18.0, 1.0, spire).part(-21.0, 24.0, 1.0, house).part(21.0, 26.0, 1.05, house)
            }
            Icon::City => {
                sketch.part(-20.0, 10.0, 0.85, spire).part(22.0, 8.0, 1.15, house).part(0.0, 12.0, 1.15, spire);
                sketch
                    .solid("M-36 32V8H-24V13H-18V8H-10V13H-4V8H4V13H10V8H18V13H24V8H36V32Z", stone)
                    .fill("M-7 32V23Q0 13 7 23V32Z", dark);
                sketch.part(-38.0, 33.0, 0.85, turret).part(38.0, 33.0, 0.85, turret)
            }
            Icon::Castle => {
                sketch
                    .line("M0 -8V-38")
                    .solid("M0 -38L15 -33L0 -27Z", roof)
                    .solid("M-18 24V-8H-7V-3H-3V-8H3V-3H7V-8H18V24Z", stone);
                sketch.fill("M-6 24V12Q0 2 6 12V24Z", dark).part(-21.0, 25.0, 1.0, turret).part(21.0, 25.0, 1.0, turret)
            }
            Icon::Tower => sketch.line("M0 -22V-42").solid("M0 -42L13 -37L0 -32Z", roof).part(0.0, 28.0, 1.2, turret),
            Icon::Temple => {
                sketch.solid("M-22 18V-8H22V18Z", wall).stroke("M-11 -6V17M0 -6V17M11 -6V17", dark, 1.6);
                sketch.solid("M-28 -8L0 -27L28 -8Z", roof).solid("M-28 18H28V24H-28Z", stone)
            }
            Icon::Ruin => sketch
                .solid("M-26 22V-14L-19 -22L-14 -12V22ZM-6 22V-2L0 3L5 -5V22ZM13 22V10L19 6L25 12V22Z", stone)
                .line("M-31 22H31"),
            Icon::Camp => sketch
                .solid("M-27 20L0 -20L27 20Z", wall)
                .fill("M-8 20L0 -2L8 20Z", dark)
                .line("M0 -20V-33")
                .solid("M0 -33L12 -29L0 -25Z", roof),
            Icon::Lair => sketch
                .solid("M-33 22L-26 -5L-10 -23L8 -26L24 -10L33 22Z", tint(0x8f8578))
                .fill("M-15 22Q-15 -9 0 -9Q15 -9 15 22Z", dark)
                .fill("M-9 4L-2 7L-8 10ZM9 4L2 7L8 10Z", gold),
            Icon::Mine => sketch
                .stroke("M-19 22L15 -14M19 22L-15 -14", dark, 2.2)
                .solid("M1 -24Q20 -22 27 -2Q16 -14 1 -24ZM-1 -24Q-20 -22 -27 -2Q-16 -14 -1 -24Z", stone),
            Icon::Port => {
                let anchor = "M0 -16V22M-11 -8H11M-20 6Q-16 22 0 22Q16 22 20 6";
                sketch.stroke(anchor, wall, 4.0).stroke(anchor, dark, 2.0).solid(&Sketch::circle(0.0, -21.0, 6.0), wall)
            }
            Icon::Chest => sketch
                .solid("M-19 15V-3Q-19 -15 -8 -15H8Q19 -15 19 -3V15Z", tint(0x9a5f2e))
                .line("M-19 -2H19")
                .solid("M-4 -6H4V5H-4Z", gold),
            Icon::Ring => {
                let band = Sketch::circle(0.0, 7.0, 12.0);
                sketch
                    .stroke(&band, dark, 3.6)
                    .stroke(&band, gold, 1.8)
                    .solid("M-10 -15L-5 -21H5L10 -15L0 -4Z", tint(0xd8f1fb))
            }
            Icon::Ship => {
                sketch.line("M0 12V-34").solid("M3 -31Q27 -12 25 7H3ZM-3 -24Q-10 -6 -22 7H-3Z", wall);
                sketch.solid("M-29 11H31Q25 26 14 26H-16Q-25 24 -29 11Z", roof)
            }
            Icon::Star => {
                sketch
                    .fill(&Sketch::circle(0.0, 0.0, 30.0), gold.faded(0.16))
                    .fill(&Sketch::circle(0.0, 0.0, 20.0), gold.faded(0.25));
                sketch
                    .fill("M0 -36Q3 -3 36 0Q3 3 0 36Q-3 3 -36 0Q-3 -3 0 -36Z", gold)
                    .fill(&Sketch::circle(0.0, 0.0, 8.0), wall)
            }
            Icon::Planet => {
                sketch
                    .stroke("M-27 8Q-38 -4 -4 -9Q24 -15 27 -8", wall, 1.4)
                    .solid(&Sketch::circle(0.0, 0.0, 18.0), owner.map_or(tint(0x6fb3c9), |_| roof));
                sketch.fill("M-12 13Q12 12 13 -12Q22 0 13 13Q0 22 -12 13Z", dark.faded(0.3)).stroke(
                    "M27 -8Q34 0 4 8Q-20 13 -27 8",
                    wall,
                    1.4,
                )
            }
        };
    });
    sketch.shapes
}
