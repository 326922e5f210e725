//! Carries out the forms of a game's modules.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::evaluate::Scope;
use super::game::{Game, Object, Table};
use super::variants::{self, Choice};
use super::{Kind, Reading, Value, read};
use crate::limits::{EXTENDS_DEPTH, GDL_BYTES, UNIT_TYPES};
use crate::{Error, Result, input};

const TYPE_FORMS: [(&str, Kind, &str); 4] = [
    ("unit-type", Kind::Unit, "u*"),
    ("terrain-type", Kind::Terrain, "t*"),
    ("material-type", Kind::Material, "m*"),
    ("advance-type", Kind::Advance, "a*"),
];

/// The tables of the setup. The rest are rules of play.
const TABLES: [&str; 12] = [
    "adjacent-terrain-",
    "favored-terrain",
    "independent-density",
    "road-",
    "terrain-capacity-x",
    "terrain-density",
    "terrain-initial-supply",
    "terrain-storage-x",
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

pub(in crate::import) fn load(path: &Path, libraries: &[PathBuf], variants: &[String]) -> Result<Game> {
    let folders = path.parent().map(Path::to_owned).into_iter().chain(libraries.iter().cloned()).collect();
    let module = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut loader = Loader {
        game: Game { module: module.clone(), ..Game::default() },
        scope: Scope::new(),
        folders,
        open: Vec::new(),
        loaded: Vec::new(),
        obstacles: 0,
    };
    let choices: Vec<Choice> =
        variants.iter().map(|text| Choice::parse(text)).collect::<Reading<_>>().map_err(Error::Invalid)?;
    loader.module(&module, path, &choices).map_err(Error::Invalid)?;
    loader.game.globals.properties = loader.scope.bindings;
    Ok(loader.game)
}

struct Loader {
    game: Game,
    scope: Scope,
    folders: Vec<PathBuf>,
    /// The modules being read, from the outermost in, each with its variants and their line.
    open: Vec<(String, Vec<Value>, usize)>,
    loaded: Vec<String>,
    /// How many forms have been read that unfit a module to be built on.
    obstacles: usize,
}

impl Loader {
    fn module(&mut self, name: &str, path: &Path, choices: &[Choice]) -> Reading<()> {
        let bytes = input::read(path, "module", GDL_BYTES).map_err(|error| error.to_string())?;
        let text = input::decode(&bytes).map_or_else(|_| read::decode(&bytes), Into::into);
        let at = |(line, why): (usize, String)| format!("{}:{line}: {why}", path.display());
        let (obstacles, is_first) = (self.obstacles, self.game.types.iter().all(Vec::is_empty));
        self.open.push((name.to_owned(), Vec::new(), 1));
        self.forms(read::forms(&text).map_err(at)?).map_err(at)?;
        // Variants change what the module has declared, so they come last.
        let (_, offered, line) = self.open.last().cloned().unwrap_or_default();
        let is_main = self.open.len() == 1;
        let chosen = variants::forms(&offered, choices, is_main, &mut self.scope).map_err(|why| at((line, why)))?;
        let is_size = |form: &Value| matches!(form.as_form(), Some(("area" | "world", _)));
        self.game.has_variants_on |= is_main && !(chosen.iter().all(is_size) && choices.iter().all(Choice::is_size));
        if is_first
            && obstacles == self.obstacles
            && [Kind::Terrain, Kind::Unit].iter().all(|&kind| !self.game.types(kind).is_empty())
        {
            self.game.foundation = Some(name.to_owned());
        }
        self.forms(chosen.into_iter().map(|form| (line, form)).collect()).map_err(at)?;
        self.loaded.extend(self.open.pop().map(|(name, ..)| name));
        Ok(())
    }

    fn forms(&mut self, forms: Vec<(usize, Value)>) -> Result<(), (usize, String)> {
        // For each `if` that is open: its line, and whether its present branch is taken.
        let mut branches: Vec<(usize, bool)> = Vec::new();
        let mut skipped = 0_usize;
        for (line, form) in forms {
            let stray = |word: &str| (line, format!("this `{word}` has no `if`"));
            match form.as_form() {
                Some(("if", rest)) => {
                    let test = rest
                        .first()
                        .filter(|_| skipped == 0)
                        .map(|test| self.scope.evaluate(test))
                        .transpose()
                        .map_err(|why| (line, why))?;
                    let is_taken = test.is_some_and(|test| test.is_true() && !matches!(test, Value::Symbol(_)));
                    branches.push((line, is_taken));
                    skipped += usize::from(!is_taken);
                }
                Some(("else", _)) => {
                    let (_, is_taken) = branches.last_mut().ok_or_else(|| stray("else"))?;
                    *is_taken ^= true;
                    skipped = if *is_taken { skipped - 1 } else { skipped + 1 };
                }
                Some(("end-if", _)) => skipped -= usize::from(!branches.pop().ok_or_else(|| stray("end-if"))?.1),
                Some((head, rest)) if skipped == 0 => self.form(head, rest, line).map_err(|why| (line, why))?,
                _ => {}
            }
        }
        branches.pop().map_or(Ok(()), |(line, _)| Err((line, "this `if` has no `end-if`".into())))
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
            ("undefine", [Value::Symbol(symbol), ..]) => _ = self.scope.bindings.remove(symbol),
            ("add", [objects, Value::Symbol(property), values @ ..]) => self.add(objects, property, values)?,
            ("table", [Value::Symbol(name), clauses @ ..]) if TABLES.iter().any(|start| name.starts_with(start)) => {
                self.table(name, clauses)?
            }
            ("table", [Value::Symbol(_), ..]) => {}
            ("namer", [name, method, ..]) => {
                _ = self.game.namers.insert(name.as_word().unwrap_or_default().to_owned(), method.clone())
            }
            ("include" | "define" | "set" | "undefine" | "add" | "table" | "namer", _) => {
                return Err(format!("this `{head}` lacks a part, or has one of the wrong kind"));
            }
            ("world", _) => self.measure(rest, &["circumference"])?,
            ("area", _) => self.measure(rest, &["width", "height"])?,
            ("side", _) => self.side(rest)?,
            ("side-defaults", _) => self.game.side_defaults.properties.extend(properties(&mut self.scope, rest)?),
            _ => match TYPE_FORMS.iter().find(|(form, ..)| *form == head) {
                Some(&(_, kind, all)) => self.declare_type(kind, all, rest)?,
                None if head == "unit" || matches!(self.scope.bindings.get(head), Some(Value::Type(Kind::Unit, _))) => {
                    self.note_ready_made("units")
                }
                None if PASSED_OVER.contains(&head) || self.scope.bindings.contains_key(head) => {}
                None => _ = self.game.unknown_forms.insert(head.to_owned()),
            },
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
        self.obstacles +=
            usize::from(declared.zip(self.open.last()).is_some_and(|(declared, (name, ..))| declared != name));
        for (property, values) in parts.iter().filter_map(Value::as_form) {
            match (property, values, self.open.last_mut()) {
                ("variants", _, Some(module)) => (module.1, module.2) = (values.to_vec(), line),
                ("base-module", [name, ..], _) => self.include(name, &[])?,
                ("default-base-module", [name, ..], _) if is_main => {
                    self.include(name, &[])?;
                    self.obstacles += 1;
                }
                (_, [value, ..], _) if is_main => _ = self.game.about.properties.insert(property.into(), value.clone()),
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
        if self.open.iter().any(|(open, ..)| open == name) {
            let chain: Vec<&str> = self.open.iter().map(|(open, ..)| open.as_str()).chain([name]).collect();
            return Err(format!("modules include one another in a cycle: {}", chain.join(" -> ")));
        }
        if self.open.len() > EXTENDS_DEPTH {
            return Err(format!("modules can be included at most {EXTENDS_DEPTH} deep"));
        }
        if name.is_empty() || self.loaded.iter().any(|loaded| loaded == name) {
            return Ok(());
        }
        let path = self.folders.iter().map(|folder| folder.join(format!("{name}.g"))).find(|path| path.is_file());
        let path =
            path.ok_or_else(|| format!("there is no module `{name}`; name Xconq's folder of games with --lib"))?;
        let choices: Vec<Choice> =
            settings.iter().map(|setting| Choice::of(setting, &mut self.scope)).collect::<Reading<_>>()?;
        self.module(name, &path, &choices).map_err(|why| format!("in the module that this loads:\n{why}"))
    }

    fn declare_type(&mut self, kind: Kind, all: &str, parts: &[Value]) -> Reading<()> {
        let [Value::Symbol(symbol), rest @ ..] = parts else { return Err("a type needs a symbol as its name".into()) };
        self.game.foundation = None;
        let types = &mut self.game.types[kind as usize];
        if types.len() == UNIT_TYPES {
            return Err(format!("a game can have at most {UNIT_TYPES} types of one kind"));
        }
        self.scope.bindings.insert(Rc::clone(symbol), Value::Type(kind, types.len()));
        self.scope
            .bindings
            .insert(all.into(), Value::list((0..=types.len()).map(|index| Value::Type(kind, index)).collect())?);
        types.push(Object {
            symbol: Rc::clone(symbol),
            properties: properties(&mut self.scope, rest)?.into_iter().collect(),
        });
        Ok(())
    }

    fn add(&mut self, objects: &Value, property: &Rc<str>, values: &[Value]) -> Reading<()> {
        let (objects, value) = (self.scope.evaluate(objects)?, one_value(&mut self.scope, values)?);
        let each = value.as_list().filter(|_| objects.as_list().is_some() && value.as_form().is_none());
        for (position, object) in objects.items().iter().enumerate() {
            if let (&Value::Type(kind, index), Some(value)) =
                (object, each.map_or(Some(&value), |values| values.get(position)))
            {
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
            let (rows, columns) = (rows.atoms(), columns.atoms());
            self.scope.spend(rows.len() * columns.len())?;
            for ((down, row), (across, column)) in
                rows.iter().enumerate().flat_map(|row| columns.iter().enumerate().map(move |column| (row, column)))
            {
                let value = entry_for(values, [down, across], [rows.len(), columns.len()])
                    .ok_or_else(|| format!("a clause of the table `{name}` has too few values"))?;
                table.entries.insert((index(row)?, index(column)?), number(value)?);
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
            self.game.area.properties.extend(value.as_number().map(|_| (name.into(), value)));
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
            values.get(if rows == 1 || values.len() != rows && values.len() == columns { across } else { down })
        }
    }
}
