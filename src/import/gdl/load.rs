//! Carries out the forms of a game's modules.

use std::rc::Rc;

use super::evaluate::Scope;
use super::game::{Game, Object, Table};
use super::variants::{self, Choice};
use super::{Kind, Reading, Source, Value, read};
use crate::limits::{EXTENDS_DEPTH, UNIT_TYPES};
use crate::{Error, Result};

/// The form that declares each kind of type, and the symbol for the list of all of that kind.
const TYPE_FORMS: [(&str, Kind, &str); 4] = [
    ("unit-type", Kind::Unit, "u*"),
    ("terrain-type", Kind::Terrain, "t*"),
    ("material-type", Kind::Material, "m*"),
    ("advance-type", Kind::Advance, "a*"),
];

/// How the names of the setup's tables start. The other tables are rules of play.
const TABLE_PREFIXES: [&str; 14] = [
    "adjacent-terrain-",
    "favored-terrain",
    "independent-density",
    "occupant-max",
    "road-",
    "terrain-capacity-x",
    "terrain-density",
    "terrain-initial-supply",
    "terrain-storage-x",
    "unit-capacity-x",
    "unit-initial-supply",
    "unit-s",
    "vanishes-on",
    "wrecks-on",
];

/// The forms that say nothing of the setup.
const PASSED_OVER: [&str; 12] = [
    "agreement",
    "battle",
    "color",
    "doctrine",
    "evt",
    "exu",
    "imf",
    "independent-units",
    "player",
    "print",
    "scorekeeper",
    "unit-defaults",
];

/// Gives the module that has a name, or says why it cannot.
type Finder<'f> = &'f mut dyn FnMut(&str) -> Reading<Source>;

/// What is wrong, and on which line.
type Mistake = (usize, String);

pub(in crate::import) fn load(main: &Source, variants: &[String], find: Finder<'_>) -> Result<Game> {
    let mut loader = Loader {
        game: Game { module: main.name.clone(), ..Game::default() },
        scope: Scope::new(),
        find,
        open: Vec::new(),
        loaded: Vec::new(),
        obstacles: 0,
    };
    let choices: Vec<Choice> =
        variants.iter().map(|text| Choice::parse(text)).collect::<Reading<_>>().map_err(Error::Invalid)?;
    loader.module(main, &choices).map_err(Error::Invalid)?;
    loader.game.globals.properties = loader.scope.bindings;
    Ok(loader.game)
}

struct Loader<'f> {
    game: Game,
    scope: Scope,
    find: Finder<'f>,
    /// The modules being read, from the outermost in.
    open: Vec<OpenModule>,
    loaded: Vec<String>,
    /// How many forms have been read that unfit a module to be built on.
    obstacles: usize,
}

#[derive(Clone, Default)]
struct OpenModule {
    name: String,
    variants: Vec<Value>,
    variants_line: usize,
}

impl Loader<'_> {
    fn module(&mut self, source: &Source, choices: &[Choice]) -> Reading<()> {
        self.open.push(OpenModule { name: source.name.clone(), variants: Vec::new(), variants_line: 1 });
        self.forms_and_variants(source, choices).map_err(|(line, why)| format!("{}:{line}: {why}", source.label))?;
        self.open.pop();
        self.loaded.push(source.name.clone());
        Ok(())
    }

    fn forms_and_variants(&mut self, source: &Source, choices: &[Choice]) -> Result<(), Mistake> {
        let earlier_obstacles = self.obstacles;
        let is_first_with_types = self.game.types.iter().all(Vec::is_empty);
        self.forms(read::forms(&source.text)?)?;
        let has_types = !self.game.types(Kind::Terrain).is_empty() && !self.game.types(Kind::Unit).is_empty();
        if is_first_with_types && has_types && self.obstacles == earlier_obstacles {
            self.game.foundation = Some(source.name.clone());
        }

        // Variants change what the module has declared, so they come last.
        let OpenModule { variants, variants_line: line, .. } = self.open.last().cloned().unwrap_or_default();
        let is_main = self.open.len() == 1;
        let chosen = variants::forms(&variants, choices, is_main, &mut self.scope).map_err(|why| (line, why))?;
        let only_sets_size = chosen.iter().all(|form| matches!(form.as_form(), Some(("area" | "world", _))))
            && choices.iter().all(Choice::is_size);
        self.game.has_variants_on |= is_main && !only_sets_size;
        self.forms(chosen.into_iter().map(|form| (line, form)).collect())
    }

    /// As in Xconq, conditions do not nest: any `else` turns the skipping of forms on or off, and any `end-if` ends it.
    fn forms(&mut self, forms: Vec<(usize, Value)>) -> Result<(), Mistake> {
        let mut open_ifs: Vec<usize> = Vec::new();
        let mut is_skipping = false;
        for (line, form) in forms {
            match form.as_form() {
                Some(("if", _)) if is_skipping => {
                    open_ifs.push(line);
                    self.note_odd_condition(line, "does not see an `if` among the forms that it skips");
                }
                Some(("if", rest)) => {
                    open_ifs.push(line);
                    is_skipping = !self.holds(rest.first(), line).map_err(|why| (line, why))?;
                }
                Some((word @ ("else" | "end-if"), _)) if open_ifs.is_empty() => {
                    return Err((line, format!("this `{word}` has no `if`")));
                }
                Some(("else", _)) => is_skipping = !is_skipping,
                Some(("end-if", _)) => {
                    open_ifs.pop();
                    is_skipping = false;
                }
                Some((head, rest)) if !is_skipping => self.form(head, rest, line).map_err(|why| (line, why))?,
                _ => {}
            }
        }
        match open_ifs.pop() {
            Some(line) => Err((line, "this `if` has no `end-if`".into())),
            None => Ok(()),
        }
    }

    /// Whether the `test` of an `if` is true. In Xconq, only 1 is.
    fn holds(&mut self, test: Option<&Value>, line: usize) -> Reading<bool> {
        let value = self.scope.evaluate(test.ok_or("this `if` has no test")?)?;
        if value == Value::Number(1) {
            return Ok(true);
        }
        if let Some((word @ ("and" | "or" | "not"), _)) = value.as_form() {
            self.note_odd_condition(line, &format!("does not work out `{word}`, and takes it as false"));
        } else if !value.is_nothing() {
            self.note_odd_condition(line, &format!("takes only 1 as true, and this is {value}"));
        }
        Ok(false)
    }

    fn note_odd_condition(&mut self, line: usize, what_xconq_does: &str) {
        let module = self.open.last().map_or("", |module| &module.name);
        self.game.odd_conditions.push(format!("the `if` on line {line} of `{module}`, since Xconq {what_xconq_does}"));
    }

    fn form(&mut self, head: &str, rest: &[Value], line: usize) -> Reading<()> {
        match (head, rest) {
            ("game-module", _) => self.describe_module(rest, line)?,
            ("include", [name, settings @ ..]) => self.include(name, settings)?,
            ("define", [Value::Symbol(symbol), _, ..]) if self.scope.bindings.contains_key(symbol) => {}
            ("define" | "set", [Value::Symbol(symbol), value, ..]) => {
                let value = self.scope.evaluate(value)?;
                self.scope.bindings.insert(Rc::clone(symbol), value);
            }
            ("undefine", [Value::Symbol(symbol), ..]) => {
                self.scope.bindings.remove(symbol);
            }
            ("add", [objects, Value::Symbol(property), values @ ..]) => self.add(objects, property, values)?,
            ("table", [Value::Symbol(name), clauses @ ..]) => {
                if TABLE_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
                    self.table(name, clauses)?;
                }
            }
            ("namer", [name, method, ..]) => {
                self.game.namers.insert(name.as_word().unwrap_or_default().to_owned(), method.clone());
            }
            ("include" | "define" | "set" | "undefine" | "add" | "table" | "namer", _) => {
                return Err(format!("this `{head}` lacks a part, or has one of the wrong kind"));
            }
            ("world", _) => self.measure(rest, &["circumference"])?,
            ("area", _) => self.measure(rest, &["width", "height"])?,
            ("side", _) => self.side(rest)?,
            ("side-defaults", _) => self.game.side_defaults.properties.extend(properties(&mut self.scope, rest)?),
            _ => self.other_form(head, rest)?,
        }
        Ok(())
    }

    /// A type, a ready-made unit, or a form that is passed over.
    fn other_form(&mut self, head: &str, rest: &[Value]) -> Reading<()> {
        if let Some(&(_, kind, all)) = TYPE_FORMS.iter().find(|(form, ..)| *form == head) {
            return self.declare_type(kind, all, rest);
        }
        let meaning = self.scope.bindings.get(head);
        if head == "unit" || matches!(meaning, Some(Value::Type(Kind::Unit, _))) {
            self.note_ready_made("units");
        } else if meaning.is_none() && !PASSED_OVER.contains(&head) {
            self.game.unknown_forms.insert(head.to_owned());
        }
        Ok(())
    }

    fn note_ready_made(&mut self, thing: &'static str) {
        self.game.ready_made.insert(thing);
        self.obstacles += 1;
    }

    fn describe_module(&mut self, parts: &[Value], line: usize) -> Reading<()> {
        let is_main = self.open.len() == 1;
        // Xconq will not load a module from a file of another name.
        let declared = parts.first().and_then(Value::as_word);
        if declared.zip(self.open.last()).is_some_and(|(declared, module)| declared != module.name) {
            self.obstacles += 1;
        }
        for (property, values) in parts.iter().filter_map(Value::as_form) {
            match (property, values, self.open.last_mut()) {
                ("variants", _, Some(module)) => {
                    module.variants = values.to_vec();
                    module.variants_line = line;
                }
                ("base-module", [name, ..], _) => self.include(name, &[])?,
                ("default-base-module", [name, ..], _) if is_main => {
                    self.include(name, &[])?;
                    self.obstacles += 1;
                }
                (_, [value, ..], _) if is_main => {
                    self.game.about.properties.insert(property.into(), value.clone());
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn include(&mut self, name: &Value, settings: &[Value]) -> Reading<()> {
        let name = self.scope.evaluate(name)?;
        let name = name
            .as_word()
            .filter(|name| !name.contains(['/', '\\', ':']))
            .ok_or_else(|| format!("{name} is not the name of a module"))?;
        if self.open.iter().any(|open| open.name == name) {
            let chain: Vec<&str> = self.open.iter().map(|open| open.name.as_str()).chain([name]).collect();
            return Err(format!("modules include one another in a cycle: {}", chain.join(" -> ")));
        }
        if self.open.len() > EXTENDS_DEPTH {
            return Err(format!("modules can be included at most {EXTENDS_DEPTH} deep"));
        }
        if name.is_empty() || self.loaded.iter().any(|loaded| loaded == name) {
            return Ok(());
        }
        let source = (self.find)(name)?;
        let choices: Vec<Choice> =
            settings.iter().map(|setting| Choice::of(setting, &mut self.scope)).collect::<Reading<_>>()?;
        self.module(&source, &choices).map_err(|why| format!("in the module that this loads:\n{why}"))
    }

    fn declare_type(&mut self, kind: Kind, all: &str, parts: &[Value]) -> Reading<()> {
        let [Value::Symbol(symbol), rest @ ..] = parts else { return Err("a type needs a symbol as its name".into()) };
        self.game.foundation = None;
        let types = &mut self.game.types[kind as usize];
        if types.len() == UNIT_TYPES {
            return Err(format!("a game can have at most {UNIT_TYPES} types of one kind"));
        }
        self.scope.bindings.insert(Rc::clone(symbol), Value::Type(kind, types.len()));
        let all_so_far = Value::list((0..=types.len()).map(|index| Value::Type(kind, index)).collect())?;
        self.scope.bindings.insert(all.into(), all_so_far);
        let properties = properties(&mut self.scope, rest)?.into_iter().collect();
        types.push(Object { symbol: Rc::clone(symbol), properties });
        Ok(())
    }

    fn add(&mut self, objects: &Value, property: &Rc<str>, values: &[Value]) -> Reading<()> {
        let objects = self.scope.evaluate(objects)?;
        let value = one_value(&mut self.scope, values)?;
        // A list of objects shares out a list of values, one each.
        let is_shared_out = objects.as_list().is_some() && value.as_list().is_some() && value.as_form().is_none();
        for (position, object) in objects.items().iter().enumerate() {
            let &Value::Type(kind, index) = object else { continue };
            let value = if is_shared_out { value.items().get(position) } else { Some(&value) };
            if let Some(value) = value {
                self.game.types[kind as usize][index].properties.insert(Rc::clone(property), value.clone());
            }
        }
        Ok(())
    }

    fn table(&mut self, name: &str, clauses: &[Value]) -> Reading<()> {
        let adds = matches!(clauses.first(), Some(Value::Symbol(word)) if &**word == "add");
        let mut table = self.game.tables.remove(name).filter(|_| adds).unwrap_or_default();
        let number = |value: &Value| {
            value
                .as_number()
                .or(value.as_index().map(|index| index as i32))
                .ok_or_else(|| format!("the table `{name}` cannot hold {value}"))
        };
        let by_name = |value: &Value| {
            self.game.types.iter().find_map(|types| {
                types.iter().position(|object| object.word("name").is_some_and(|name| Some(name) == value.as_word()))
            })
        };
        let index = |value: &Value| {
            value
                .as_index()
                .or_else(|| by_name(value))
                .ok_or_else(|| format!("in the table `{name}`, {value} is not a type"))
        };
        for clause in &clauses[usize::from(adds)..] {
            let clause = self.scope.evaluate(clause)?;
            let [rows, columns, values, ..] = clause.items() else {
                table = Table { fill: Some(number(&clause)?), ..Table::default() };
                continue;
            };
            let rows = rows.atoms();
            let columns = columns.atoms();
            self.scope.spend(rows.len() * columns.len())?;
            for (down, row) in rows.iter().enumerate() {
                for (across, column) in columns.iter().enumerate() {
                    let value = entry_for(values, [down, across], [rows.len(), columns.len()])
                        .ok_or_else(|| format!("a clause of the table `{name}` has too few values"))?;
                    table.entries.insert((index(row)?, index(column)?), number(value)?);
                }
            }
        }
        self.game.tables.insert(name.to_owned(), table);
        Ok(())
    }

    /// `(area 60 30 ...)` and `(world 360 ...)`, whose leading numbers have these `names`.
    fn measure(&mut self, parts: &[Value], names: &[&str]) -> Reading<()> {
        for (position, part) in parts.iter().enumerate() {
            let (name, value) = match (part.as_form(), names.get(position)) {
                (Some(("terrain" | "elevations" | "aux-terrain", _)), _) => {
                    self.note_ready_made("map");
                    continue;
                }
                (Some((name, [value])), _) if names.contains(&name) => (name, value),
                (_, Some(&name)) => (name, part),
                _ => continue,
            };
            let value = self.scope.evaluate(value)?;
            if value.as_number().is_some() {
                self.game.area.properties.insert(name.into(), value);
            }
        }
        Ok(())
    }

    fn side(&mut self, parts: &[Value]) -> Reading<()> {
        let next = self.game.sides.last_key_value().map_or(1, |(last, _)| last.saturating_add(1));
        let number = parts.first().and_then(Value::as_number).unwrap_or(next);
        let properties = properties(&mut self.scope, parts)?;
        self.game.sides.entry(number).or_insert_with(|| self.game.side_defaults.clone()).properties.extend(properties);
        Ok(())
    }
}

fn properties(scope: &mut Scope, parts: &[Value]) -> Reading<Vec<(Rc<str>, Value)>> {
    parts
        .iter()
        .filter_map(Value::as_form)
        .map(|(property, values)| Ok((property.into(), one_value(scope, values)?)))
        .collect()
}

fn one_value(scope: &mut Scope, values: &[Value]) -> Reading<Value> {
    if let [value] = values { scope.evaluate(value) } else { scope.evaluate(&Value::list(values.to_vec())?) }
}

/// A list of values runs along whichever of rows and columns it fits, and a list of lists has a list for each column.
fn entry_for(values: &Value, [down, across]: [usize; 2], [rows, columns]: [usize; 2]) -> Option<&Value> {
    match values.as_list() {
        None => Some(values),
        Some(lists @ [Value::List(_), ..]) if lists.len() == columns && lists[0].items().len() == rows => {
            lists[across].items().get(down)
        }
        Some(lists @ [Value::List(_), ..]) => lists.get(down)?.items().get(across),
        Some(values) => {
            let runs_across = rows == 1 || (values.len() != rows && values.len() == columns);
            values.get(if runs_across { across } else { down })
        }
    }
}
