//! Any preset gives a valid world or a clear error. Set `HEXSYNTH_CASES` to try more than the usual number.

use std::fmt::Write;

use hexsynth::{Error, Exporter, Format, MapOptions, Preset, Style, View, World};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::pinned::{assert_same_parts, checksums, first_release, scenario_from};
use crate::support::{Sandbox, in_parallel, json_of};

const TERRAINS: [&str; 6] = ["void", "dust", "лес", "a <b>", "deep-rock", "7"];
const UNITS: [&str; 4] = ["hive", "scout", "\"x\"", "砦"];
/// Sets the draws for overlays apart, so that the rest of a case stays as it is.
const OVERLAY_DRAWS: u64 = 0x6f76_6572 << 32;
const ROUTE_DRAWS: u64 = 0x726f_7574 << 32;
const REALM_DRAWS: u64 = 0x6c61_6e64 << 32;
const GEOLOGY_DRAWS: u64 = 0x726f_636b << 32;

/// Writes a random preset, with a liking for extremes.
pub struct Author {
    luck: Pcg64Mcg,
    text: String,
    terrains: &'static [&'static str],
    symmetry: &'static str,
    /// If the world is symmetric for more than two sides, or by its sides: how many it is for.
    sectors: Option<u32>,
}

macro_rules! line {
    ($author:ident, $($format:tt)*) => {{
        let line = format!($($format)*);
        writeln!($author.text, "{line}").unwrap()
    }};
}

impl Author {
    pub fn preset(case: u64) -> String {
        let mut luck = Pcg64Mcg::seed_from_u64(case);
        let symmetry = ["none", "none", "mirror", "half_turn"][luck.random_range(0..4)];
        let mut author = Self {
            terrains: &TERRAINS[..luck.random_range(1..=TERRAINS.len())],
            luck,
            symmetry,
            sectors: None,
            text: String::new(),
        };
        if case % 2 == 1 && symmetry != "none" {
            author.widen_symmetry(case);
        }
        // It is no draw, so that a case stays the same preset in all else.
        line!(author, "version = {}", 1 + case % 2);
        author.fields();
        author.land();
        author.countries();
        author.units();
        author.finishing();
        if case % 2 == 1 {
            author.luck = Pcg64Mcg::seed_from_u64(case ^ OVERLAY_DRAWS);
            author.overlays();
        }
        if case % 3 == 1 {
            author.luck = Pcg64Mcg::seed_from_u64(case ^ ROUTE_DRAWS);
            author.routes();
        }
        if case % 4 == 1 {
            author.luck = Pcg64Mcg::seed_from_u64(case ^ GEOLOGY_DRAWS);
            author.geology();
        }
        if case % 6 == 5 || case % 12 == 1 {
            author.luck = Pcg64Mcg::seed_from_u64(case ^ REALM_DRAWS);
            author.realms();
        }
        if case % 4 == 3 {
            author.text += &crate::sites::random_unit(case);
        }
        author.text
    }

    /// It draws from its own generator, so that a case stays the same preset in all else.
    fn widen_symmetry(&mut self, case: u64) {
        let mut luck = Pcg64Mcg::seed_from_u64(case ^ 0x5ec7_0125);
        let kinds = [("half_turn", 2), ("third_turn", 3), ("two_mirrors", 4), ("sixth_turn", 6)];
        if let Some(&(kind, sectors)) = kinds.get(luck.random_range(0..=kinds.len())) {
            self.symmetry = if luck.random_range(0..3) == 0 { "by_sides" } else { kind };
            self.sectors = Some(sectors);
        }
    }

    /// The width, the height and the shape, made to suit a symmetry for more than two sides.
    fn outline(&mut self) -> (u32, u32, &'static str) {
        let width = self.pick(&[3, 4, 7, 16, 33, 61]);
        let height = self.pick(&[3, 4, 5, 12, 25, 30]);
        let shape = self.pick(&["hexagon", "rectangle", "cylinder"]);
        match (self.sectors, shape) {
            (None | Some(2), _) => (width, height, shape),
            (Some(sectors), "cylinder") => (width.next_multiple_of(sectors), height | 1, shape),
            _ => (width.max(height) | 1, width.max(height) | 1, "hexagon"),
        }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.luck.random_range(0..choices.len())]
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.luck.random_range(0..count) == 0
    }

    fn terrain(&mut self) -> &'static str {
        self.pick(self.terrains)
    }

    fn table(&mut self, names: &[&str], values: &[f64]) -> String {
        format!(
            "{{ {} }}",
            names.iter().map(|name| format!("{name:?} = {}", self.pick(values))).collect::<Vec<_>>().join(", ")
        )
    }

    /// Adds keys to tables that are written already.
    fn geology(&mut self) {
        let plates = format!(
            "plates = {{ count = {}, drift = {}, range_width = {}, warp = {}{} }}",
            self.pick(&[2, 14, 1000]),
            self.pick(&[0, 30, 100]),
            self.pick(&[0, 2, 400]),
            self.pick(&[0, 25, 100]),
            self.pick(&["", ", land = 0", ", land = 100"])
        );
        let erosion = format!(
            "erosion = {{ strength = {}, inlets = {}, passes = {} }}",
            self.pick(&[0, 50, 100]),
            self.pick(&[0, 8, 100]),
            self.pick(&[1, 4, 50])
        );
        let rivers = format!("winding = {}\nlake_size = {}", self.pick(&[0, 60, 100]), self.pick(&[0, 2, 100]));
        for (table, keys) in [("[altitude]\n", plates), ("[altitude]\n", erosion), ("[rivers]\n", rivers)] {
            if !self.one_in(4) {
                self.text = self.text.replace(table, &format!("{table}{keys}\n"));
            }
        }
        let belts = format!("belts.warp = {}", self.pick(&[0, 15, 90]));
        self.text = self.text.replace("belts = {}", &belts);
    }

    fn realms(&mut self) {
        if !self.one_in(4) {
            let keys = format!(
                "growth = {{ method = 'travel', river_cost = {}, inequality = {}, chance",
                self.pick(&[0, 12, 1000]),
                self.pick(&[1, 2, 100])
            );
            self.text = self.text.replace("growth = { chance", &keys);
        }
        let population = self.pick(&["[1, 1]", "[5, 1_000_000_000]"]);
        self.text = self.text.replacen("[[unit]]\n", &format!("[[unit]]\npopulation = {population}\n"), 2);
        line!(self, "[provinces]\nseparation = {}", self.pick(&[1, 4, 65_535]));
        line!(self, "{}", self.pick(&["", "seats = ['砦', 'hive']", "namer = ''"]));
        let site = self.pick(&["cell.mouth or cell.ford", "cell.harbor + cell.confluence", "river_flow", "0"]);
        line!(self, "[names]\ndistinct = {}\nsites.ton = {site:?}", self.one_in(2));
    }

    fn overlays(&mut self) {
        line!(self, "[groups]\nsome = [{:?}, {:?}]", self.terrain(), self.terrain());
        let names = ["moss", "<ore>", "гать"];
        for (position, name) in names.iter().enumerate().take(self.pick(&[0, 1, 3])) {
            let mut bases = vec!["*", "some"];
            bases.extend(names.iter().take(position / 2));
            line!(self, "[[overlay]]\nname = {name:?}\nlayer = {:?}", ["low", "low", "top"][position]);
            line!(self, "on = {}\npatch = {}", self.table(&bases, &[0.0, 3.0, 40.0, 100.0]), self.pick(&[1, 2, 1000]));
            line!(
                self,
                "altitude = [{}, 100]\nproperties.cost = {}",
                self.pick(&[0, 60, 100]),
                self.pick(&["-0.5", "'=x'"])
            );
            line!(self, "site = {:?}", self.pick(&["", "", "cell.coast", "1 / river_distance", "start_distance > 2"]));
            line!(
                self,
                "{}",
                self.pick(&["", "", "", "", "", "count = [0, 9]\ncluster.size = 2", "near_start.count = 1"])
            );
            line!(self, "{}", self.pick(&["", "mark = 'peaks'", "icon = 'gem'", "color = '#345'"]));
        }
    }

    fn routes(&mut self) {
        let has_moss = self.text.contains("name = \"moss\"");
        for name in ["path", "<way>", "брод"] {
            let over = self.pick(&["land", "land", "water", "strait"]);
            line!(self, "[[route]]\nname = {name:?}\nover = {over:?}\nrange = {}", self.pick(&[0, 4, 32]));
            line!(self, "joins.'*' = {}", self.table(&UNITS, &[0.0, 0.0, 5.0, 100.0]));
            line!(self, "shun = {{ {:?} = {} }}", self.pick(&UNITS), self.pick(&[0, 1, 8]));
            line!(self, "look = {:?}", self.pick(&["road", "highway", "trail", "rail", "lane", "ferry"]));
            if has_moss && self.one_in(2) {
                line!(self, "routing.'*' = {{ '*' = 100, moss = {} }}", self.pick(&[0, 0, 10]));
            } else if over == "land" && self.one_in(2) {
                line!(self, "routing.'*' = {}", self.table(self.terrains, &[0.0, 0.1, 100.0, 100.0]));
            }
            if over != "strait" {
                line!(self, "always = [{:?}]\ndetour = {}", self.pick(&UNITS), self.pick(&[1, 2, 100]));
                line!(self, "{}", self.pick(&["", "uses = []", "to_edge.'*' = 100", "edge_to_edge = 5"]));
                line!(self, "spur.{:?}.range = 3", self.pick(&UNITS));
            }
            match over {
                "water" => line!(self, "offshore = {}", self.pick(&[0, 2, 8])),
                "land" => line!(self, "bridge_cost = {}", self.pick(&[0, 100])),
                _ => {}
            }
        }
    }

    fn fields(&mut self) {
        let (width, height, shape) = self.outline();
        line!(self, "[world]\nwidth = {width}\nheight = {height}");
        line!(self, "shape = {shape:?}\nedge = {:?}", self.pick(&["", TERRAINS[0]]));
        if self.one_in(5) {
            line!(self, "water = {}", self.pick(&[0, 35, 100]));
        }
        line!(self, "method = {:?}", self.pick(&["percentiles", "percentiles", "percentiles", "random", "maze"]));
        line!(self, "symmetry = {:?}", self.symmetry);
        if self.one_in(4) {
            line!(self, "scale = {}", self.pick(&[3, 20, 5000]));
        }
        line!(self, "[maze]\nrooms = {}\npassages = {}", self.pick(&[0, 20, 50]), self.pick(&[0, 15, 50]));
        for field in ["altitude", "wetness"] {
            line!(
                self,
                "[{field}]\nblob_density = {}\nblob_size = {}",
                self.pick(&[0, 1, 500, 10_000]),
                self.pick(&[0, 100, 700, 10_000])
            );
            line!(
                self,
                "smoothing = {}\nties = {:?}",
                self.pick(&[0, 1, 4]),
                self.pick(&["smooth", "smooth", "highest"])
            );
            let (size, shape) = (self.pick(&[0, 20, 400]), self.pick(&["island", "continents", "inland_sea"]));
            let rain = if field == "wetness" { format!("rain.reach = {size}") } else { String::new() };
            for source in [
                format!("noise.size = {size}"),
                format!("ridges.size = {size}"),
                format!("falloff.shape = '{shape}'"),
                rain,
                "belts = {}".into(),
            ] {
                if self.one_in(5) {
                    line!(self, "{source}");
                }
            }
        }
    }

    fn land(&mut self) {
        let has_liquid = !self.one_in(4);
        for (index, name) in self.terrains.iter().enumerate() {
            line!(
                self,
                "[[terrain]]\nname = {name:?}\nliquid = {}\ncapacity = {}",
                index == 0 && has_liquid,
                self.pick(&[0, 1, 1, 1, 3])
            );
            line!(self, "{} = 1", if index % 2 == 0 { "weight" } else { "room_weight = 2\npassage_weight" });
            if index + 1 < self.terrains.len() && self.one_in(6) {
                line!(self, "temperature = {}", self.pick(&["[-99, 10]", "[5, 15]"]));
            }
            if index + 1 < self.terrains.len() {
                line!(
                    self,
                    "altitude = [0, {}]\nwetness = [{}, 100]",
                    self.pick(&[0, 18, 18]) * (index + 1),
                    self.pick(&[0, 40]) * index.min(1)
                );
            }
            if self.one_in(6) {
                line!(self, "scatter = {}\nsupply.ore = 3", self.table(self.terrains, &[0.0, 10.0]));
            }
        }
        for effect in [format!("becomes = {:?}", self.terrain()), "border = 'cliff'".into(), "link = 'ford'".into()] {
            if self.one_in(5) {
                line!(
                    self,
                    "[[adjacency]]\nname = {effect:?}\nterrain = [{:?}]\nnext_to = [{:?}]\nchance = 60\n{effect}",
                    self.terrain(),
                    self.terrain()
                );
            }
        }
        line!(
            self,
            "[rivers]\nsource = {}\ncourse = {:?}",
            self.table(self.terrains, &[0.0, 5.0, 100.0]),
            self.pick(&["sides", "centers"])
        );
        line!(
            self,
            "min_flow = {}\n{}",
            self.pick(&[0, 0, 3]),
            self.pick(&["", "", "lake_depth = 0", "lake_depth = 2"])
        );
        line!(self, "sink = {:?}", if has_liquid { self.pick(&["", TERRAINS[0]]) } else { "" });
    }

    fn countries(&mut self) {
        let nearest = self.pick(&[0, 1, 3, 9]);
        line!(
            self,
            "[countries]\nsides = {}\nradius = {}",
            if self.symmetry == "none" {
                self.pick(&[0, 0, 1, 2, 2, 5, 24])
            } else {
                self.pick(&[0, self.sectors.unwrap_or(2)])
            },
            self.pick(&[0, 2, 3, 6])
        );
        line!(self, "separation = [{nearest}, {}]", nearest + self.pick(&[0, 4, 99]));
        line!(
            self,
            "growth = {{ chance.'*' = 60, retry = {}, radius = {}, takeover = {} }}",
            self.one_in(2),
            self.pick(&[0, 9]),
            self.table(self.terrains, &[0.0, 50.0])
        );
        if self.one_in(4) {
            line!(self, "terrain_min = {{ {:?} = 2 }}\nterrain_max = {{ {:?} = 6 }}", self.terrain(), self.terrain());
        }
    }

    fn units(&mut self) {
        line!(self, "[[material]]\nname = 'ore'");
        for name in UNITS {
            line!(
                self,
                "[[unit]]\nname = {name:?}\nstart_with = {}\nindependent_near_start = {}",
                self.pick(&[0, 0, 1, 2]),
                self.pick(&[0, 0, 0, 1])
            );
            line!(
                self,
                "favored = {}\nsize = {}",
                self.table(self.terrains, &[0.0, 20.0, 100.0]),
                self.pick(&[0, 1, 1, 1])
            );
            line!(
                self,
                "independent = {}\nnamer = {:?}",
                self.table(self.terrains, &[0.0, 0.0, 1.5, 30.0]),
                self.pick(&["", "town"])
            );
            line!(
                self,
                "separation = {}\nroad_to = {}",
                self.table(&UNITS, &[0.0, 0.0, 0.0, 0.0, 2.0]),
                self.table(&UNITS, &[0.0, 0.0, 5.0, 100.0])
            );
            line!(self, "road_to_edge = {}\nspur.range = {}\nsupply.ore = 2", self.pick(&[0, 100]), self.pick(&[1, 4]));
            line!(self, "growth = {{ owned = {}, independent = 5, takeover = 50 }}", self.pick(&[0, 30]));
        }
    }

    fn finishing(&mut self) {
        for find in ["land", "water", "bay", "peak", "river"] {
            line!(
                self,
                "[[feature]]\nname = '{find}'\nfind = '{find}'\nnamer = 'lake'\nmin_size = {}",
                self.pick(&[0, 3])
            );
        }
        line!(self, "[roads]\nrange = {}\nedge_to_edge = {}", self.pick(&[0, 5, 60]), self.pick(&[0, 1, 20]));
        if self.one_in(2) {
            for name in self.terrains {
                line!(self, "routing.{name:?} = {}", self.table(self.terrains, &[0.0, 0.1, 40.0, 100.0]));
            }
        }
        if self.one_in(2) {
            line!(self, "[weather]\nscale = {}\nlatitude = [90, -90]", self.pick(&[4, 500]));
        }
    }
}

/// Whether the case gave a world.
fn try_case(case: u64) -> bool {
    let mut text = Author::preset(case);
    if case % 7 < 2 && !text.contains("cylinder") {
        text = text.replace("[world]\n", "[world]\norientation = 'flat'\n");
    }
    let world = match Preset::from_toml(&text).and_then(|preset| hexsynth::generate(&preset, case)) {
        Ok(world) => world,
        Err(error) => {
            assert!(matches!(error, Error::Preset(_) | Error::Impossible(_)), "{error:?}");
            assert!(["help:", "; "].iter().any(|remedy| error.to_string().contains(remedy)), "{error}");
            return false;
        }
    };
    assert_eq!(world.check(), []);
    assert!(
        World::from_json(json_of(&world).as_bytes()).unwrap() == world,
        "the scenario does not hold the whole world"
    );
    if case.is_multiple_of(5) {
        let mut options = MapOptions::default();
        let choice = case as usize / 5;
        options.style = [Style::Atlas, Style::Parchment, Style::Flat][choice % 3];
        options.view = [View::Map, View::Map, View::Political, View::Altitude, View::Terrain][choice % 5];
        options.cell_size = Some([1, 3, 7, 24][choice % 4]);
        let picture = world.draw(&options).unwrap();
        assert_eq!(picture.to_rgb().len() as u32, 3 * picture.width() * picture.height());
    }
    let format = [Format::Wesnoth, Format::Freeciv, Format::Godot, Format::Tmj, Format::R16, Format::Text]
        [case as usize / 7 % 6];
    let mut options = MapOptions::default();
    options.heightmap_size = Some(65);
    if format.check(world.preset(), &options).is_ok() {
        let exporter = Exporter::new(&world, "case", &options);
        format.files().into_iter().for_each(|file| exporter.write(file, std::io::sink()).unwrap());
    }
    true
}

/// Tries each case, on all cores, and returns how many gave a world.
pub fn try_cases(cases: u64, try_case: fn(u64) -> bool) -> u64 {
    let outcomes: Vec<_> = in_parallel(0..cases, |case| std::panic::catch_unwind(|| try_case(case)));
    let mut worlds = 0;
    for (outcome, case) in outcomes.into_iter().zip(0..) {
        // What another thread prints is lost, so the failure is told again from here.
        let gives_world = outcome.unwrap_or_else(|cause| {
            let cause = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
            panic!("case {case}: {}\n{}", cause.unwrap_or_default(), Author::preset(case))
        });
        worlds += u64::from(gives_world);
    }
    worlds
}

pub fn case_count(usual: u64) -> u64 {
    std::env::var("HEXSYNTH_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

#[test]
fn any_preset_gives_a_valid_world_or_a_clear_error() {
    let cases = case_count(600);
    let worlds = try_cases(cases, try_case);
    assert!(worlds > cases / 3, "only {worlds} of {cases} presets gave a world");
}

#[test]
#[ignore = "set HEXSYNTH_FIRST_RELEASE to the command of release 0.1.0"]
fn any_version_1_preset_gives_the_world_of_the_first_release() {
    let worlds = try_cases(case_count(600), |case| {
        let text = Author::preset(case).replace("version = 2", "version = 1");
        // The first release had no groups, overlays or routes, which come last.
        let text = text.split("[groups]").next().unwrap().split("[[route]]").next().unwrap();
        let sandbox = Sandbox::new();
        let arguments = format!("'{}' --seed {case}", sandbox.write("case.toml", text).path("case.toml").display());
        let Some(then) = scenario_from(&first_release().unwrap(), &arguments) else { return false };
        let now = hexsynth::generate(&Preset::from_toml(text).unwrap(), case).unwrap();
        assert_same_parts("the world", &checksums(&json_of(&now)), &checksums(&then));
        true
    });
    println!("{worlds} worlds are the same");
    assert!(worlds > 0);
}
