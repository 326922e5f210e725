//! The world, its terrain, its rivers, its roads and its weather.

use super::{Converter, fine_percent, line, percent, whole};
use crate::hex::Shape;
use crate::import::gdl::{Kind, Object};
use crate::preset::schema::{
    ByName, Course, Decimal, Line, Method, Percent, Span, TerrainSettings, WeatherSettings, Whole,
};

/// Values of `subtype` and of `subtype-x`.
pub(super) const BORDER: i32 = 1;
pub(super) const CONNECTION: i32 = 2;
const RIVER: i32 = 1;
pub(super) const ROAD: i32 = 3;

impl<'g> Converter<'g> {
    pub(super) fn terrain(&mut self) {
        self.world();
        self.settings.terrain = self.cells.iter().map(|&terrain| self.one_terrain(terrain)).collect();
        super::looks::tell_apart(&mut self.settings.terrain);
        self.adjacency();
        self.rivers();
        self.roads();
        self.weather();
    }

    pub(super) fn terrain_type(&self, terrain: usize) -> &'g Object {
        &self.game.types(Kind::Terrain)[terrain]
    }

    /// The cell terrain that a global variable names.
    fn named_terrain(&self, variable: &str) -> Option<Line> {
        let value = self.game.globals.get(variable)?;
        let terrain = match value.as_index() {
            Some(index) => index,
            None => value.as_number()?.try_into().ok()?,
        };
        self.cells.contains(&terrain).then(|| self.name(Kind::Terrain, terrain))
    }

    fn world(&mut self) {
        let area = &self.game.area;
        let first = self.name(Kind::Terrain, self.cells[0]);
        let edge = self.named_terrain("edge-terrain").unwrap_or(first.clone());
        let method = self.methods.iter().find_map(|method| match method.as_str() {
            "make-fractal-percentile-terrain" => Some(Method::Percentiles),
            "make-random-terrain" => Some(Method::Random),
            "make-maze-terrain" => Some(Method::Maze),
            _ => None,
        });
        let rooms = self.global("maze-room-density", 1000).clamp(0, 10_000);
        // In Xconq, rooms take their share out of the passages too.
        let passages = self.global("maze-passage-density", 3000).clamp(0, 10_000) * (10_000 - rooms) / 10_000;
        let world = &mut self.settings.world;
        world.width = whole(area.number("width", 60));
        world.edge = edge;
        world.method = method.unwrap_or_default();
        world.shape = if area.number("circumference", 360) <= world.width.0 { Shape::Cylinder } else { Shape::Hexagon };
        let height = area.number("height", 30);
        let tallest = if world.shape == Shape::Hexagon { 2 * world.width.0 - 1 } else { i32::MAX };
        world.height = whole(height.min(tallest));
        if world.height.0 < height {
            self.notes.insert("the height of the world, which is more than a hexagon of its width can have".into());
        }
        match world.method {
            Method::Percentiles => world.fallback = first,
            Method::Maze => {
                self.settings.maze.rooms = fine_percent(rooms);
                self.settings.maze.passages = fine_percent(passages);
            }
            Method::Random => {}
        }
        self.fields();
    }

    fn one_terrain(&self, terrain: usize) -> TerrainSettings {
        let object = self.terrain_type(terrain);
        let method = self.settings.world.method;
        // Xconq's ranges hold both their ends.
        let range = |prefix: &str| {
            let low = object.number(&format!("{prefix}-percentile-min"), 0);
            let high = object.number(&format!("{prefix}-percentile-max"), 0);
            (method == Method::Percentiles).then(|| Span(percent(low), percent(high.saturating_add(1).max(low))))
        };
        let weight = |property: &str, default: i32, is_used: bool| {
            Decimal(if is_used { object.number(property, default).clamp(0, 1_000_000).into() } else { 0.0 })
        };
        let low = object.number("elevation-min", 0);
        let high = object.number("elevation-max", 0);
        let stock = |material| {
            let supply = self.game.entry("terrain-initial-supply", terrain, material, 0);
            let storage = self.game.entry("terrain-storage-x", terrain, material, 0);
            whole(supply.min(storage))
        };
        let liquid = object.number("liquid", 0) != 0;
        let (color, mark) = super::looks::of_terrain([Some(&object.symbol), object.word("image-name")], liquid);
        TerrainSettings {
            name: self.name(Kind::Terrain, terrain),
            altitude: range("alt"),
            wetness: range("wet").filter(|&range| range != Span(Percent::NONE, Percent::ALL)),
            weight: weight("occurrence", 1, method != Method::Percentiles),
            room_weight: weight("maze-room-occurrence", 0, method == Method::Maze),
            passage_weight: weight("maze-passage-occurrence", 0, method == Method::Maze),
            elevation: (low != 0 || high != 0).then(|| Span(whole(low.min(high)), whole(high))),
            liquid,
            capacity: Some(whole(object.number("capacity", 1))).filter(|&capacity| capacity != Whole(1)),
            scatter: self.scatter(terrain),
            supply: self.table(Kind::Material, stock),
            color: Some(color),
            mark: Some(mark),
            ..TerrainSettings::default()
        }
    }

    /// Each change has its chance among the cells that the earlier ones left.
    fn scatter(&self, terrain: usize) -> ByName<Percent> {
        let mut left = Percent::ALL.parts();
        let mut chances = ByName::default();
        for &into in &self.cells {
            let parts = fine_percent(self.game.entry("terrain-density", terrain, into, 0)).of(left.into()) as u32;
            left -= parts;
            if parts > 0 {
                chances.insert(self.name(Kind::Terrain, into).0, Percent::from_parts(parts));
            }
        }
        chances
    }

    /// The borders and connections with this `subtype-x`.
    pub(super) fn line_types(&self, role: i32) -> Vec<usize> {
        let has_role = |&terrain: &usize| self.terrain_type(terrain).number("subtype-x", 0) == role;
        (0..self.game.types(Kind::Terrain).len()).filter(has_role).filter(|line| !self.cells.contains(line)).collect()
    }

    fn rivers(&mut self) {
        let kinds = self.line_types(RIVER);
        let Some(&river) = kinds.first() else { return };
        self.base_game().river = line(&self.terrain_type(river).symbol);
        let is_link = self.terrain_type(river).number("subtype", 0) == CONNECTION;
        self.base_game().river_is_link = is_link;
        self.settings.rivers.course = if is_link { Course::Centers } else { Course::Sides };
        for &other in &kinds[1..] {
            let other = self.terrain_type(other);
            if (other.number("subtype", 0) == CONNECTION) == is_link {
                self.base_game().more_rivers.push(line(&other.symbol));
            } else {
                self.notes
                    .insert(format!("`{}`, a kind of river that takes another course than the first", other.symbol));
            }
        }
        if self.runs("make-rivers") {
            // Xconq makes the full number of rivers for each kind.
            let kinds = 1 + self.base_game().more_rivers.len() as i32;
            self.settings.rivers.source = self.table(Kind::Terrain, |terrain| {
                fine_percent(self.terrain_type(terrain).number("river-chance", 0).saturating_mul(kinds))
            });
            self.river_sink();
        }
    }

    fn river_sink(&mut self) {
        let Some(sink) = self.named_terrain("river-sink-terrain") else { return };
        if self.settings.terrain.iter().any(|terrain| terrain.name == sink && terrain.liquid) {
            self.settings.rivers.sink = sink;
        } else {
            self.notes.insert(format!("`{}` as the rivers' sink, since it is not liquid", sink.0));
        }
    }

    fn roads(&mut self) {
        let Some(&road) = self.line_types(ROAD).first() else { return };
        self.base_game().road = line(&self.terrain_type(road).symbol);
        if self.has_roads() {
            let mut routing = ByName::default();
            for &from in &self.cells {
                let weights =
                    self.table(Kind::Terrain, |into| percent(self.game.entry("road-into-chance", from, into, 0)));
                if !weights.is_empty() {
                    routing.insert(self.name(Kind::Terrain, from).0, weights);
                }
            }
            self.settings.roads.routing = routing;
            self.settings.roads.edge_to_edge = fine_percent(self.global("edge-road-density", 0));
        }
    }

    pub(super) fn has_roads(&self) -> bool {
        self.runs("make-roads")
            && self.game.tables.contains_key("road-into-chance")
            && self.settings.xconq.as_ref().is_some_and(|xconq| !xconq.road.is_empty())
    }

    fn weather(&mut self) {
        let weather = WeatherSettings {
            temperature: self.ranges("temperature"),
            clouds: self.ranges("clouds"),
            wind: self.ranges("wind-force"),
            latitude_cooling: Decimal(0.0),
            elevation_cooling: Decimal(0.0),
            ..WeatherSettings::default()
        };
        let has_any = weather.temperature.len() + weather.clouds.len() + weather.wind.len() > 0;
        self.settings.weather = (has_any && self.runs("make-weather")).then_some(weather);
        if self.game.globals.get("temperature-year-cycle").is_some_and(|cycle| !cycle.is_nothing()) {
            self.notes.insert("the yearly cycle of temperature".into());
        }
    }

    /// Each terrain's average give or take its variability, within its bounds.
    fn ranges<const MIN: i32, const MAX: i32>(&self, measure: &str) -> ByName<Span<Whole<MIN, MAX>>> {
        self.table(Kind::Terrain, |terrain| {
            let number = |part: &str, default| {
                self.terrain_type(terrain).number(&format!("{measure}-{part}"), default).clamp(MIN, MAX)
            };
            let low = number("min", 0);
            let high = number("max", 0).max(low);
            let average = number("average", low.midpoint(high));
            let spread = number("variability", high - low).abs();
            Span(Whole((average - spread).clamp(low, high)), Whole((average + spread).clamp(low, high)))
        })
    }
}
