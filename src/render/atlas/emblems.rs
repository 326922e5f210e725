//! The silhouette on a token. Each is drawn in a square that reaches about 50 each way from the origin.

use kurbo::{Affine, BezPath, Circle, Shape as _};

use crate::preset::Color;
use crate::preset::schema::Emblem;
use crate::render::canvas::{Pen, Shape};

/// One step of a drawing. Paths are SVG path data.
enum DrawingStep {
    Fill(&'static str),
    /// Filled in the color of the token.
    Cut(&'static str),
    /// With its width.
    Line(&'static str, f64),
    /// By center and radius.
    Disc(f64, f64, f64),
    /// A disc in the color of the token.
    Hole(f64, f64, f64),
}

#[derive(PartialEq)]
enum Extent {
    Whole,
    /// Only the right half is given.
    Mirrored,
}

/// `emblem` in `color` on a token of `ground`, about `width` pixels wide.
pub(super) fn drawing(emblem: Emblem, color: Color, ground: Color, width: f64) -> Vec<Shape> {
    let scale = width / 100.0;
    let (extent, steps) = steps(emblem);
    let placed = |mut path: BezPath| {
        if extent == Extent::Mirrored {
            // Both halves must wind the same way, or they would cancel where they overlap.
            path.extend((Affine::FLIP_X * &path).reverse_subpaths());
        }
        Affine::scale(scale) * path
    };
    let path = |data: &str| placed(BezPath::from_svg(data).expect("the drawings in this crate are well formed"));
    let disc = |x: f64, y: f64, radius: f64| placed(Circle::new((x, y), radius).to_path(0.1));
    let shape = |step: &DrawingStep| match *step {
        DrawingStep::Fill(data) => Shape::filled(path(data), color),
        DrawingStep::Cut(data) => Shape::filled(path(data), ground),
        DrawingStep::Line(data, width) => Shape::stroked(path(data), Pen::new(color, width * scale)),
        DrawingStep::Disc(x, y, radius) => Shape::filled(disc(x, y, radius), color),
        DrawingStep::Hole(x, y, radius) => Shape::filled(disc(x, y, radius), ground),
    };
    steps.iter().map(shape).collect()
}

fn steps(emblem: Emblem) -> (Extent, &'static [DrawingStep]) {
    use DrawingStep::{Cut, Disc, Fill, Hole, Line};
    use Extent::{Mirrored, Whole};
    match emblem {
        Emblem::Sword => (
            Mirrored,
            &[Fill("M0 -52L9 -39V14H0Z"), Fill("M0 14H24V24H0Z"), Fill("M0 24H5V40H0Z"), Disc(0.0, 44.0, 8.0)],
        ),
        Emblem::Axe => (Mirrored, &[Fill("M0 -48H5V50H0Z"), Fill("M4 -24Q20 -26 28 -44Q58 -14 28 16Q20 -4 4 -6Z")]),
        Emblem::Club => (
            Whole,
            &[
                Fill("M-44 36L-34 46L4 16Q50 -2 44 -32L32 -44Q4 -48 -12 2Z"),
                Fill("M0 -22L-12 -36L10 -32Z"),
                Fill("M22 -42L22 -56L34 -42Z"),
                Fill("M24 4L38 14L34 -6Z"),
                Fill("M42 -20L56 -22L42 -34Z"),
            ],
        ),
        Emblem::Bow => (
            Whole,
            &[
                Line("M-16 -46Q44 0 -16 46", 9.0),
                Line("M-16 -46V46", 3.0),
                Line("M-40 0H34", 6.0),
                Fill("M54 0L30 -13V13Z"),
                Fill("M-52 -11H-38L-26 0L-38 11H-52L-44 0Z"),
            ],
        ),
        Emblem::Pick => (Whole, &[Line("M-36 42L18 -22", 10.0), Fill("M-26 -44Q38 -52 48 14Q22 -22 -26 -44Z")]),
        Emblem::Staff => (Whole, &[Line("M-10 50V-22Q-10 -46 10 -44Q30 -38 20 -18", 10.0)]),
        Emblem::Torch => (
            Whole,
            &[
                Fill("M-16 6H16L6 50H-6Z"),
                Fill("M-14 0Q-32 -20 -12 -36Q-10 -24 -4 -24Q-6 -44 10 -54Q8 -36 20 -26Q28 -10 14 0Z"),
            ],
        ),
        Emblem::Helm => (Mirrored, &[Fill("M0 -46Q32 -46 34 -14V32L0 48Z"), Cut("M0 -16H26V-4H5V28H0Z")]),
        Emblem::Helmet => (Mirrored, &[Fill("M0 -38Q38 -38 38 2L50 12V20H0Z"), Line("M26 20Q22 42 0 42", 6.0)]),
        Emblem::Hat => (
            Whole,
            &[
                Fill("M-50 32Q-32 20 -25 20L-4 -34Q6 -54 36 -42Q17 -38 15 -28L27 20Q38 22 50 32Q0 52 -50 32Z"),
                Cut("M1 -12L5 -1L15 3L5 7L1 18L-3 7L-13 3L-3 -1Z"),
            ],
        ),
        Emblem::Crown => (
            Mirrored,
            &[
                Fill("M0 -32L16 0L42 -22L34 20H0Z"),
                Fill("M0 26H34V38H0Z"),
                Disc(0.0, -36.0, 8.0),
                Disc(42.0, -26.0, 7.0),
            ],
        ),
        Emblem::Banner => (
            Whole,
            &[
                Line("M-30 48V-46", 8.0),
                Fill("M-30 -42Q-10 -54 6 -42Q22 -32 46 -40L32 -16L46 6Q22 14 6 4Q-10 -8 -30 2Z"),
            ],
        ),
        Emblem::Horse => (
            Whole,
            &[
                Fill("M-26 46Q-26 20 -2 2Q-14 2 -22 10L-35 15L-46 2L-21 -30L-19 -50L-6 -37Q46 -30 38 46Z"),
                Hole(-16.0, -18.0, 4.5),
            ],
        ),
        Emblem::Wagon => (
            Whole,
            &[
                Fill("M-42 2Q-52 -40 -28 -38Q0 -32 28 -38Q52 -40 42 2Z"),
                Fill("M-44 7H44V20H-44Z"),
                Hole(-24.0, 30.0, 18.0),
                Hole(24.0, 30.0, 18.0),
                Disc(-24.0, 30.0, 14.0),
                Disc(24.0, 30.0, 14.0),
                Hole(-24.0, 30.0, 5.0),
                Hole(24.0, 30.0, 5.0),
            ],
        ),
        Emblem::Cannon => (
            Whole,
            &[
                Fill("M-40 2L38 -40L50 -22L-26 26Q-50 22 -40 2Z"),
                Hole(-4.0, 22.0, 27.0),
                Disc(-4.0, 22.0, 22.0),
                Hole(-4.0, 22.0, 13.0),
                Disc(-4.0, 22.0, 6.0),
            ],
        ),
        Emblem::Tank => (
            Whole,
            &[
                Fill("M-36 4H36Q58 19 36 34H-36Q-58 19 -36 4Z"),
                Fill("M-30 -1L-24 -26H10L20 -1Z"),
                Fill("M10 -21H52V-12H10Z"),
                Hole(-27.0, 19.0, 7.0),
                Hole(0.0, 19.0, 7.0),
                Hole(27.0, 19.0, 7.0),
            ],
        ),
        Emblem::Plane => (Mirrored, &[Fill("M0 -52Q8 -46 8 -18L50 2V16L7 9L4 32L21 41V50L0 46Z")]),
        Emblem::Rocket => {
            (Mirrored, &[Fill("M0 -54Q21 -30 17 8L34 28V44L14 30H0Z"), Fill("M0 35H9L0 54Z"), Hole(0.0, -14.0, 8.0)])
        }
        Emblem::Boat => (Whole, &[Fill("M-50 6H52L35 34H-39Z"), Fill("M-30 1V-18H16V1Z"), Fill("M-17 -22V-42H0V-22Z")]),
        Emblem::Skull => (
            Mirrored,
            &[
                Fill("M0 -46Q42 -46 42 -6Q42 15 25 21V44H0Z"),
                Hole(18.0, -5.0, 12.0),
                Cut("M0 7L7 22H0Z"),
                Cut("M5 31H10V45H5Z"),
                Cut("M16 31H20V45H16Z"),
            ],
        ),
        Emblem::Goblin => (
            Mirrored,
            &[
                Fill("M0 -30Q21 -30 25 -13L57 -28Q50 4 25 11Q19 36 0 42Z"),
                Cut("M5 0L21 -12Q21 6 5 0Z"),
                Cut("M0 18L17 12Q11 30 0 30Z"),
            ],
        ),
        Emblem::Orc => (
            Mirrored,
            &[
                Fill("M0 -44Q26 -44 29 -20L46 -32L37 0Q46 44 0 46Z"),
                Cut("M5 -9L25 -21L21 -3Z"),
                Cut("M0 20H26V31H0Z"),
                Fill("M11 34L22 6L26 34Z"),
            ],
        ),
        Emblem::Paw => {
            (Mirrored, &[Disc(35.0, -8.0, 12.0), Disc(14.0, -31.0, 13.0), Fill("M0 -8Q18 -8 30 24Q28 44 0 36Z")])
        }
        Emblem::Footprint => (
            Whole,
            &[
                Fill("M-24 -18Q4 -30 26 -12Q30 6 17 20Q20 50 -2 50Q-22 48 -14 24Q-8 10 -22 0Z"),
                Disc(-18.0, -38.0, 11.0),
                Disc(3.0, -41.0, 7.5),
                Disc(18.0, -35.0, 6.5),
                Disc(30.0, -25.0, 6.0),
            ],
        ),
        Emblem::Wolf => (
            Mirrored,
            &[Fill("M0 -24L14 -26L37 -50L41 -8L48 10L19 26L10 48H0Z"), Cut("M8 4L28 -10L23 7Z"), Hole(0.0, 36.0, 6.0)],
        ),
        Emblem::Dragon => (
            Whole,
            &[Fill(
                "M-54 -16L-40 -28L-34 -46L-26 -32Q-12 -26 -14 -4Q-10 4 -5 2L0 -50L50 -36Q35 -28 39 -15Q24 -15 25 0Q14 0 16 11Q36 22 42 6L36 2L53 -8L54 12L49 9Q44 36 18 30L21 46H6L6 32H-8L-12 46H-26L-19 25Q-34 12 -29 -11L-36 -9L-48 -1L-42 -14Z",
            )],
        ),
        Emblem::Bat => {
            (Mirrored, &[Fill("M0 -14H4L11 -32L14 -8Q27 -10 32 -32Q54 -16 56 14Q43 3 37 19Q25 8 18 26Q8 19 0 38Z")])
        }
        Emblem::Serpent => (
            Whole,
            &[
                Line("M-42 34Q-14 50 -16 22Q-16 0 10 12Q42 22 36 -10Q32 -30 8 -30", 14.0),
                Fill("M12 -42Q-14 -50 -28 -30Q-14 -12 12 -20Z"),
                Line("M-28 -30H-38L-45 -36M-38 -30L-45 -24", 3.0),
                Hole(-8.0, -34.0, 3.5),
            ],
        ),
        Emblem::Eye => {
            (Mirrored, &[Fill("M0 -31Q31 -31 52 0Q31 31 0 31Z"), Hole(0.0, 0.0, 22.0), Disc(0.0, 0.0, 11.0)])
        }
        Emblem::Ant => (
            Mirrored,
            &[
                Disc(0.0, -27.0, 12.0),
                Disc(0.0, -5.0, 9.0),
                Fill("M0 5Q17 8 16 28Q13 47 0 50Z"),
                Line("M5 -35L15 -49M6 -9L24 -16L31 -31M6 -3L31 1L42 15M6 2L25 20L30 42", 5.0),
            ],
        ),
        Emblem::Beetle => (
            Mirrored,
            &[
                Fill("M2 -9H24Q35 38 2 48Z"),
                Fill("M0 -31Q22 -31 24 -14H0Z"),
                Line("M6 -31Q21 -42 8 -51M21 -19L37 -29M23 4H42L47 14M21 25L37 33L39 45", 6.0),
            ],
        ),
        Emblem::Spider => (
            Mirrored,
            &[
                Disc(0.0, 17.0, 18.0),
                Disc(0.0, -10.0, 11.0),
                Line("M5 -14L19 -30L14 -49M7 -10L33 -20L42 -37M7 -6L37 -1L49 17M8 0L31 19L33 45", 5.5),
            ],
        ),
        Emblem::Scorpion => (
            Whole,
            &[
                Fill("M0 -26Q19 -18 10 16H-10Q-19 -18 0 -26Z"),
                Fill("M-18 -24Q-50 -24 -35 -52L-28 -37L-17 -50Q-10 -34 -18 -24Z"),
                Fill("M18 -24Q50 -24 35 -52L28 -37L17 -50Q10 -34 18 -24Z"),
                Line("M-22 -26L0 -12L22 -26M-34 -6L0 -3L34 -6M-32 12L0 3L32 12", 5.0),
                Line("M0 14Q-2 46 20 46Q36 44 36 32", 11.0),
                Fill("M42 32L40 14L29 30Z"),
            ],
        ),
    }
}
