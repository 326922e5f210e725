//! Namers, and the sides, units and features that use them.

use indexmap::IndexSet;

use super::{Converter, line, whole};
use crate::import::gdl::{Kind, Object, Value};
use crate::limits::{GRAMMAR_DEPTH, TEXT_LENGTH};
use crate::preset::schema::{Alternative, FeatureKind, FeatureSettings, Line, Whole};
use crate::spelling::fold;

/// A kind of feature that Xconq finds by its shape, and not by its terrain.
struct StandardFeature {
    /// Xconq's word for it, which is also the name of our namer for it.
    name: &'static str,
    find: FeatureKind,
    min_size: i32,
    max_size: Option<i32>,
}

const STANDARD_FEATURES: [StandardFeature; 6] = [
    StandardFeature { name: "continent", find: FeatureKind::Land, min_size: 100, max_size: None },
    StandardFeature { name: "island", find: FeatureKind::Land, min_size: 1, max_size: Some(99) },
    StandardFeature { name: "lake", find: FeatureKind::Water, min_size: 1, max_size: Some(30) },
    StandardFeature { name: "sea", find: FeatureKind::Water, min_size: 31, max_size: None },
    StandardFeature { name: "bay", find: FeatureKind::Bay, min_size: 3, max_size: None },
    StandardFeature { name: "peak", find: FeatureKind::Peak, min_size: 6, max_size: None },
];

/// The fewest cells in a feature that is a patch of one terrain, unless the game gives a size.
const USUAL_MIN_PATCH: i32 = 5;
/// The properties that can name a side, from the best to the worst.
const SIDE_NAME_KEYS: [&str; 3] = ["name", "plural-noun", "noun"];
/// This many levels of a grammar's rules count as one level of namers.
const RULE_LEVELS_PER_NAMER: u32 = 4;

impl<'g> Converter<'g> {
    pub(super) fn names(&mut self) {
        for (unit, object) in self.game.types(Kind::Unit).iter().enumerate() {
            self.settings.unit[unit].namer =
                object.word("namer").and_then(|name| self.namer(name, 0)).unwrap_or_default();
        }
        self.side_names();
        if self.runs("name-geographical-features") {
            for feature in self.global_list("feature-types") {
                self.feature(feature);
            }
        }
        let has_namers = |side: &Object| side.get("unit-namers").is_some();
        if self.game.sides.values().any(has_namers) || has_namers(&self.game.side_defaults) {
            self.notes.insert("the sides' own namers for units".into());
        }
    }

    /// The items of a global variable, or none if it is not set.
    fn global_list(&self, name: &str) -> &'g [Value] {
        self.game.globals.get(name).map(Value::items).unwrap_or_default()
    }

    fn side_names(&mut self) {
        let library: IndexSet<String> = self.global_list("side-library").iter().filter_map(name_in_library).collect();
        let Some(countries) = &mut self.settings.countries else { return };
        for number in 1..=countries.sides.0 {
            let Some(side) = self.game.sides.get(&number) else { break };
            let Some(name) = SIDE_NAME_KEYS.iter().find_map(|key| side.word(key)) else { break };
            let name = line(name);
            if !countries.names.iter().any(|known| fold(known) == fold(&name)) {
                countries.names.push(name);
            }
        }
        if !library.is_empty() {
            countries.namer = line("sides");
            self.settings.namers.insert("sides".into(), library.into_iter().map(|name| alternative(name, 1)).collect());
        }
    }

    /// Converts one item of `feature-types`: a word or a terrain, perhaps with a size.
    fn feature(&mut self, feature: &Value) {
        let Some(kind) = feature.items().first() else { return };
        let size = feature.items().iter().find_map(Value::as_number);
        let symbol = match kind.as_index() {
            Some(terrain) => self.game.types(Kind::Terrain).get(terrain).map_or("", |object| &*object.symbol),
            None => kind.as_word().unwrap_or_default(),
        };
        let Some(mut settings) = self.feature_settings(symbol, size) else {
            self.notes.insert(format!("the kind of feature `{symbol}`"));
            return;
        };
        if let Some(name) = self.namer_of_feature(kind)
            && let Some(key) = self.namer(name, 0)
        {
            settings.namer = key;
        }
        if !self.settings.feature.iter().any(|known| fold(&known.name) == fold(&settings.name)) {
            self.settings.feature.push(settings);
        }
    }

    /// `None` if `symbol` is neither a standard feature nor a terrain.
    fn feature_settings(&self, symbol: &str, size: Option<i32>) -> Option<FeatureSettings> {
        let terrain = self.cells.iter().copied().find(|&terrain| *self.terrain_type(terrain).symbol == *symbol);
        let singular = symbol.trim_end_matches('s');
        // In a game with a terrain `sea`, that word means the terrain, and `seas` means the standard feature.
        let means_terrain = terrain.is_some() && symbol == singular;
        if !means_terrain && let Some(standard) = STANDARD_FEATURES.iter().find(|standard| standard.name == singular) {
            return Some(FeatureSettings {
                name: line(standard.name),
                namer: line(standard.name),
                find: standard.find,
                min_size: Whole(standard.min_size),
                max_size: standard.max_size.map(|usual| whole(size.unwrap_or(usual).max(standard.min_size))),
                ..FeatureSettings::default()
            });
        }
        let name = self.name(Kind::Terrain, terrain?);
        Some(FeatureSettings {
            name: name.clone(),
            namer: line("continent"),
            terrain: vec![name],
            min_size: whole(size.unwrap_or(USUAL_MIN_PATCH)),
            ..FeatureSettings::default()
        })
    }

    /// The name of the game's own namer for a `kind` of feature.
    fn namer_of_feature(&self, kind: &Value) -> Option<&'g str> {
        self.global_list("feature-namers").iter().find_map(|pair| match pair.items() {
            [feature, namer, ..] if feature == kind => namer.as_word(),
            _ => None,
        })
    }

    /// Brings in a namer and those that it uses, and gives its key. `None` if the game has no such namer.
    fn namer(&mut self, name: &str, depth: u32) -> Option<Line> {
        if depth >= GRAMMAR_DEPTH {
            return None;
        }
        let (number, _, method) = self.game.namers.get_full(name)?;
        let key = key_for(name, number);
        if self.settings.namers.contains_key(&key) {
            return Some(Line(key));
        }
        // A placeholder, so that a namer that uses itself is brought in only once.
        self.settings.namers.insert(key.clone(), vec![alternative(literal(name), 1)]);
        let alternatives: Vec<Alternative> = match method.as_form() {
            Some(("grammar", [root, _, rules @ ..])) => {
                let template = self.template(&Grammar { key: &key, rules, depth }, root);
                vec![alternative(capitalized(&template), 1)]
            }
            Some((order, names)) if order == "random" || order == "in-order" => {
                if order == "in-order" {
                    self.notes.insert(format!("the order of the names in `{name}`"));
                }
                names.iter().filter_map(Value::as_word).map(|name| alternative(literal(name), 1)).collect()
            }
            _ => {
                self.notes.insert(format!("the method of the namer `{name}`"));
                vec![alternative("{Root}".into(), 1)]
            }
        };
        if !alternatives.is_empty() {
            self.settings.namers.insert(key.clone(), alternatives);
        }
        Some(Line(key))
    }

    /// The text that stands for part of a grammar. Choices become rules of their own.
    fn template(&mut self, grammar: &Grammar<'_>, body: &Value) -> String {
        match (body, body.as_form()) {
            (_, Some(("or" | "any", _))) => {
                let key = format!("{} {}", grammar.key, self.settings.namers.len());
                self.rule(grammar, key, body)
            }
            (_, Some(("capitalize", parts))) => {
                capitalized(&parts.iter().map(|part| self.template(grammar, part)).collect::<String>())
            }
            (_, Some(("reject", [kept, ..]))) => {
                self.notes.insert("the words that its grammars reject".into());
                self.template(grammar, kept)
            }
            (Value::List(_), _) => body.items().iter().map(|part| self.template(grammar, part)).collect(),
            (Value::Symbol(symbol), _) => self.symbol_template(grammar, symbol),
            _ => literal(body.as_word().unwrap_or_default()),
        }
    }

    /// A symbol stands for a rule of its grammar, or else for another namer, or else for its own letters.
    fn symbol_template(&mut self, grammar: &Grammar<'_>, symbol: &str) -> String {
        if grammar.depth < RULE_LEVELS_PER_NAMER * GRAMMAR_DEPTH
            && let Some((number, body)) = grammar.rule_named(symbol)
        {
            let key = format!("{} {}", grammar.key, key_for(symbol, number));
            return self.rule(grammar, key, body);
        }
        match self.namer(symbol, grammar.depth / RULE_LEVELS_PER_NAMER + 1) {
            Some(key) => reference_to(&key.0),
            None => literal(symbol),
        }
    }

    /// Brings in `body` as the namer `key`, and gives the text that refers to it.
    fn rule(&mut self, grammar: &Grammar<'_>, key: String, body: &Value) -> String {
        let reference = reference_to(&key);
        if self.settings.namers.contains_key(&key) {
            return reference;
        }
        // A placeholder, so that a rule that uses itself is brought in only once.
        self.settings.namers.insert(key.clone(), vec![alternative(String::new(), 1)]);
        let choices = match body.as_form() {
            Some(("or" | "any", choices)) => choices,
            _ => std::slice::from_ref(body),
        };
        let deeper = Grammar { depth: grammar.depth + 1, ..*grammar };
        let mut alternatives = Vec::new();
        // A number is the weight of the choice after it.
        let mut weight = 1;
        for choice in choices {
            if let Some(number) = choice.as_number() {
                weight = number;
            } else {
                alternatives.push(alternative(self.template(&deeper, choice), weight));
                weight = 1;
            }
        }
        if !alternatives.is_empty() {
            self.settings.namers.insert(key, alternatives);
        }
        reference
    }
}

struct Grammar<'a> {
    /// The key of its namer, with which the keys of its rules start.
    key: &'a str,
    rules: &'a [Value],
    depth: u32,
}

impl<'a> Grammar<'a> {
    /// The position and the body of a rule.
    fn rule_named(&self, name: &str) -> Option<(usize, &'a Value)> {
        self.rules.iter().enumerate().find_map(|(number, rule)| match rule.as_form() {
            Some((head, [body, ..])) if head == name => Some((number, body)),
            _ => None,
        })
    }
}

/// The name in an item of `side-library`, such as `((name "Rome") (noun "Roman"))`.
fn name_in_library(side: &Value) -> Option<String> {
    let word_for = |key: &str| {
        let (_, values) = side.items().iter().filter_map(Value::as_form).find(|&(property, _)| property == key)?;
        values.first()?.as_word()
    };
    SIDE_NAME_KEYS.into_iter().find_map(word_for).map(literal)
}

fn reference_to(key: &str) -> String {
    format!("{{{key}}}")
}

/// A short key that starts with a letter. The number keeps it apart from all others, and from the built-in ones.
fn key_for(name: &str, number: usize) -> String {
    let letters: String = name
        .trim_start_matches(|c: char| !c.is_ascii_alphabetic())
        .chars()
        .filter(|c| c.is_ascii_alphanumeric() || *c == '-')
        .take(20)
        .collect();
    format!("{}.{number}", if letters.is_empty() { "names".into() } else { letters.to_lowercase() })
}

/// `text` as a template that stands for itself. It is cut short enough for every character to be a doubled brace.
fn literal(text: &str) -> String {
    let short: String = text.chars().take(TEXT_LENGTH / 2).collect();
    short.replace(char::is_control, " ").replace('{', "{{").replace('}', "}}")
}

/// With a capital at its start, or at the start of the key that it starts with.
fn capitalized(template: &str) -> String {
    match template.strip_prefix('{') {
        Some(rest) => format!("{{{}", with_capital(rest)),
        None => with_capital(template),
    }
}

fn with_capital(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

fn alternative(text: String, weight: i32) -> Alternative {
    Alternative { text: Line(text), weight: whole(weight) }
}
