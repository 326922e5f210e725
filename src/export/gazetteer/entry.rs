//! What a gazetteer says of each hex. All that comes from the world goes through `as_xml`.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::mentions::all_things;
use super::things::listed;
use super::travel::TravelTimes;
use crate::export::svg::as_xml;
use crate::preset::rules::RouteRules;
use crate::preset::rules::stock::ThingType;
use crate::sorting::Sorting;
use crate::{Cell, Direction, Directions, Map, Thing, Tile, Unit, Wandering, World};

/// How far a road is followed in search of where it leads.
const FARTHEST_SIGNPOST: u32 = 60;
/// The most places that are named for one way out of a cell.
const SIGNPOST_ARMS: usize = 3;

/// What one cell has, by position in the world's lists.
#[derive(Default)]
struct Holdings {
    units: Vec<usize>,
    /// From the smallest to the largest.
    features: Vec<usize>,
}

pub(super) struct Guide<'w> {
    pub world: &'w World,
    pub travel: Option<TravelTimes<'w>>,
    /// What is about each cell in other cells of the page, and where that is.
    mentions: FxHashMap<Cell, Vec<(Cell, &'w Thing)>>,
    /// Every cell that is shown has an item.
    holdings: FxHashMap<Cell, Holdings>,
    /// What signposts point to, on the page or off it.
    places: FxHashMap<Cell, &'w Unit>,
}

impl<'w> Guide<'w> {
    pub fn new(world: &'w World, cells: &[Cell]) -> Self {
        let mut holdings: FxHashMap<Cell, Holdings> = cells.iter().map(|&cell| (cell, Holdings::default())).collect();
        for (position, unit) in world.units.iter().enumerate() {
            if let Some(here) = holdings.get_mut(&unit.at) {
                here.units.push(position);
            }
        }
        world.visit_features(|position, cell| {
            if let Some(here) = holdings.get_mut(&cell) {
                here.features.push(position);
            }
        });
        for here in holdings.values_mut() {
            here.features.order_by_key(|&position| world.features[position].size);
        }
        let places = world.units.iter().filter(|unit| unit.name.is_some() && world.unit_type(unit).icon.is_place());
        let places = places.map(|unit| (unit.at, unit)).collect();
        let mut mentions: FxHashMap<Cell, Vec<_>> = FxHashMap::default();
        for (at, thing) in all_things(world) {
            if let Some(about) = thing.about.filter(|&about| about != at && holdings.contains_key(&at)) {
                mentions.entry(about).or_default().push((at, thing));
            }
        }
        Self { world, travel: TravelTimes::new(world), mentions, holdings, places }
    }

    pub fn shows(&self, cell: Cell) -> bool {
        self.holdings.contains_key(&cell)
    }

    pub fn mentions_of(&self, cell: Cell) -> &[(Cell, &'w Thing)] {
        self.mentions.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// `None` for a kind that was written into a scenario by hand.
    pub fn kind_of(&self, thing: &Thing) -> Option<&'w ThingType> {
        self.world.rules().stock.as_ref()?.thing_named(&thing.kind)
    }

    /// A link that gives the number of a hex, and the name of the place there.
    pub fn signed(&self, cell: Cell) -> String {
        let name = self.places.get(&cell).copied().or(self.units_on(cell).next().map(|(_, unit)| unit));
        let name = name.map(|unit| format!(" {}", self.name_of(unit))).unwrap_or_default();
        self.link(cell, &format!("{}{name}", self.world.map().label(cell)))
    }

    fn units_on(&self, cell: Cell) -> impl Iterator<Item = (usize, &'w Unit)> {
        let positions = self.holdings.get(&cell).map_or(&[][..], |here| &here.units);
        positions.iter().map(|&position| (position, &self.world.units[position]))
    }

    pub fn has_units(&self, cell: Cell) -> bool {
        self.units_on(cell).next().is_some()
    }

    pub fn anchor(&self, cell: Cell) -> String {
        let Cell { col, row } = self.world.map().turn(cell);
        format!("hex-{col}-{row}")
    }

    /// `html`, as a link to a cell if that has an entry.
    pub fn link(&self, cell: Cell, html: &str) -> String {
        if self.shows(cell) { format!(r##"<a href="#{}">{html}</a>"##, self.anchor(cell)) } else { html.to_owned() }
    }

    fn name_of(&self, unit: &Unit) -> String {
        as_xml(self.world.title_of(unit))
    }

    /// What shows when the pointer rests on a hex.
    pub fn tip(&self, cell: Cell) -> String {
        let units: String = self.units_on(cell).map(|(_, unit)| format!(": {}", self.name_of(unit))).collect();
        let ground = self.world.tile(cell).map(Tile::ground_in_words).unwrap_or_default();
        let landmark = self.world.cell_contents(cell).first().map(|thing| format!(": {}", as_xml(thing.title())));
        format!("{} {}{units}{}", self.world.map().label(cell), as_xml(&ground), landmark.unwrap_or_default())
    }

    /// Where each side starts, and then every name in order.
    pub fn index(&self) -> String {
        let world = self.world;
        let units = world
            .units
            .iter()
            .filter_map(|unit| Some((unit.name.as_ref()?, world.unit_type(unit).name.as_str(), unit.at)));
        let mut names: Vec<_> = units
            .chain(world.features.iter().map(|feature| (&feature.name, feature.kind.as_str(), feature.at)))
            .chain(world.provinces.iter().map(|province| (&province.name, "province", province.seat)))
            .collect();
        names.order();
        let all = world.sides.iter().map(|side| (&side.name, "start", side.center)).chain(names);
        let line = |(name, kind, at): (&String, &str, Cell)| {
            format!("<li>{} <i>{}</i> {}</li>\n", self.link(at, &as_xml(name)), as_xml(kind), world.map().label(at))
        };
        all.filter(|(.., at)| self.holdings.contains_key(at)).map(line).collect()
    }

    pub fn entry(&self, cell: Cell) -> String {
        let Some(tile) = self.world.tile(cell) else { return String::new() };
        let terrain = as_xml(&tile.ground_in_words());
        let facts = self.facts(tile);
        let names: Vec<_> = self.units_on(cell).map(|(_, unit)| self.name_of(unit)).collect();
        let heading = if names.is_empty() { terrain } else { format!("{} <small>{terrain}</small>", names.join(", ")) };
        let units: String = self.units_on(cell).map(|(position, unit)| self.unit(position, unit)).collect();
        format!(
            "<section id=\"{}\"><h3><b>{}</b> {heading}</h3><p>{} <span class=\"climate\">{}.</span></p>{}{units}</section>",
            self.anchor(cell),
            self.world.map().label(cell),
            facts.join(" "),
            climate(self.world.map(), tile),
            listed(self.world.cell_contents(cell), self)
        )
    }

    /// The sentences under the heading of an entry.
    fn facts(&self, tile: Tile<'_>) -> Vec<String> {
        let world = self.world;
        let cell = tile.cell();
        let features = &self.holdings[&cell].features;
        let mut regions: Vec<_> = features.iter().map(|&position| as_xml(&world.features[position].name)).collect();
        regions.extend(tile.province().map(|province| as_xml(&province.name)));
        regions.extend(tile.owner().map(|side| as_xml(&world.sides[side.index()].name)));

        let mut facts = Vec::new();
        if !regions.is_empty() {
            facts.push(format!("<i>{}</i>", regions.join(", ")));
        }
        if !tile.river().is_empty() {
            facts.push(format!("River {}", compass(world.map(), tile.river())));
        }
        facts.extend(self.routes(cell));
        if let Some(travel) = &self.travel
            && self.has_units(cell)
        {
            facts.extend(travel.way_from_start(cell));
        }
        facts.extend(self.danger(tile));
        facts.extend(self.spoken_of(cell));
        facts.into_iter().map(|fact| fact + ".").collect()
    }

    fn unit(&self, position: usize, unit: &Unit) -> String {
        let world = self.world;
        // The heading has already named a unit that is alone.
        let name = match &unit.name {
            Some(name) if self.units_on(unit.at).count() > 1 => format!(": {}", as_xml(name)),
            _ => String::new(),
        };
        let owner =
            unit.side.map(|side| format!(", of {}", as_xml(&world.sides[side.index()].name))).unwrap_or_default();
        let supply = world.preset.materials().iter().zip(unit.supply.iter()).filter(|(_, amount)| **amount > 0);
        let supply: String = supply.map(|(material, amount)| format!(" · {amount} {}", as_xml(material))).collect();
        let people = unit.population.map(|people| format!(" · {people} people")).unwrap_or_default();
        format!(
            "<h4>{}{name}{owner}{people}{supply}</h4>{}",
            as_xml(&world.unit_type(unit).name),
            listed(world.contents(position), self)
        )
    }

    fn danger(&self, tile: Tile<'_>) -> Option<String> {
        if self.world.is_for_players {
            return None;
        }
        let danger = tile.danger()?;
        Some(match self.world.wandering().iter().position(|table| applies(table, tile)) {
            Some(table) => format!(r##"<a href="#wandering-{table}">Danger {danger}</a>"##),
            None => format!("Danger {danger}"),
        })
    }

    /// A sentence for each kind of route that leaves a cell, without the last full stop.
    fn routes(&self, cell: Cell) -> Option<String> {
        let mut sentences = Vec::new();
        for (route, sides) in self.world.routes().filter(|(_, sides)| !sides[cell].is_empty()) {
            let signposts: Vec<_> = sides[cell].iter().map(|side| self.signpost(route, cell, side)).collect();
            let mut letters = route.name.chars();
            let name: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
            sentences.push(format!("{} {}", as_xml(&name), signposts.join("; ")));
        }
        (!sentences.is_empty()).then(|| sentences.join(". "))
    }

    /// Which way a route leaves a cell, and the first places with names that it and the routes like it lead to.
    /// They are found by breadth-first search.
    fn signpost(&self, route: &RouteRules, from: Cell, side: Direction) -> String {
        let map = self.world.map();
        let way = map.compass_point(side);
        let alike: Vec<_> = self.world.routes().filter(|(other, _)| other.over == route.over).collect();
        let cost_of = |from, side, to| self.travel.as_ref().map_or(0, |travel| travel.step(from, side, to));
        let mut front = VecDeque::from_iter(map.neighbor(from, side).map(|next| (next, 1, cost_of(from, side, next))));
        let mut seen = FxHashSet::from_iter([from]);
        let mut places = Vec::new();
        while let Some((cell, steps, cost)) = front.pop_front() {
            if steps > FARTHEST_SIGNPOST || places.len() >= SIGNPOST_ARMS {
                break;
            }
            if !seen.insert(cell) {
                continue;
            }
            if let Some(unit) = self.places.get(&cell) {
                let length = self.travel.as_ref().map_or(steps.to_string(), |travel| travel.journey(steps, cost));
                places.push(format!("{} {length}", self.link(cell, &self.name_of(unit))));
                // With times, a list of all that lies beyond would crowd the entry. That place has its own signposts.
                if self.travel.is_some() {
                    continue;
                }
            }
            for side in alike.iter().flat_map(|(_, sides)| sides[cell].iter()) {
                if let Some(next) = map.neighbor(cell, side) {
                    front.push_back((next, steps + 1, cost + cost_of(cell, side, next)));
                }
            }
        }
        let nowhere = if route.is_afloat() { "out to sea" } else { "into the wild" };
        format!("{way} ({})", if places.is_empty() { nowhere.into() } else { places.join(", ") })
    }

    /// Those that apply to some hex of the map.
    pub fn wandering_tables(&self) -> String {
        let mut html = String::new();
        for (position, table) in self.world.wandering().iter().enumerate() {
            let mut tiles = self.holdings.keys().filter_map(|&cell| self.world.tile(cell));
            if !tiles.any(|tile| applies(table, tile)) {
                continue;
            }
            let mut rows = String::new();
            for things in &table.encounters {
                let row = if things.is_empty() { "Nothing.".into() } else { listed(things, self) };
                rows += &format!("<li>{row}</li>");
            }
            html += &format!(
                "<section id=\"wandering-{position}\"><h3><b>d{}</b> {} <small>danger {}</small></h3>\
                 <ol>{rows}</ol></section>\n",
                table.encounters.len(),
                as_xml(&self.world.rules().terrains[table.terrain].name),
                table.danger,
            );
        }
        html
    }
}

fn applies(table: &Wandering, tile: Tile<'_>) -> bool {
    tile.terrain_id() == table.terrain && tile.danger() == Some(table.danger)
}

fn compass(map: Map, sides: Directions) -> String {
    sides.iter().map(|side| map.compass_point(side)).collect::<Vec<_>>().join(", ")
}

fn climate(map: Map, tile: Tile<'_>) -> String {
    let weather = tile.weather().map(|weather| {
        let sky = ["clear", "fair", "cloudy", "overcast"][usize::from(weather.clouds / 25).min(3)];
        let wind = match weather.wind_force {
            0 => "calm".to_owned(),
            force => format!("wind {force} from {}", map.compass_point(weather.wind_direction.opposite())),
        };
        format!(", {} °C, {sky}, {wind}", weather.temperature)
    });
    format!("At {} m{}", tile.elevation(), weather.unwrap_or_default())
}
