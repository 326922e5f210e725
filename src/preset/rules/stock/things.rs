//! Kinds of thing. One that is `like` another keeps its attributes in the same positions, so formulas carry over.

use std::sync::Arc;

use super::draws::targets_of;
use super::names::meaning_about;
use super::nesting::{in_order, report_cycle, shallow_order};
use super::{Draw, Name, Place, Target, Vocabulary, formula, placed, reported};
use crate::formula::{Formula, Meaning, Template};
use crate::limits::STOCK_ATTRIBUTES;
use crate::preset::schema::{Line, Span, StockSettings, ThingSettings};
use crate::spelling::{position, suggest};

/// The least and the most cells to what a thing is about, unless it has `within`.
const USUAL_REACH: (u32, u32) = (1, 12);

/// How an attribute gets its value.
#[derive(Debug)]
pub(crate) enum Recipe {
    Formula(Formula<Name>),
    /// One of these is picked. Without any, the text is empty.
    Text(Vec<Template<Name>>),
}

impl Recipe {
    /// Whether the same dice always give the same value. Names and cards that have been dealt do not come again.
    fn can_be_repeated(&self) -> bool {
        !self.names().iter().any(|name| matches!(name, Name::Namer(_) | Name::Table(_)))
    }

    /// The positions of the attributes that it names.
    fn attributes_used(&self) -> Vec<usize> {
        let mut used = Vec::new();
        for name in self.names() {
            if let Name::Attribute(at) = name {
                used.push(*at);
            }
        }
        used
    }

    fn names(&self) -> Vec<&Name> {
        match self {
            Self::Formula(formula) => formula.names(),
            Self::Text(choices) => choices.iter().flat_map(Template::names).collect(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ThingType {
    pub name: Arc<str>,
    pub attributes: Vec<String>,
    pub recipes: Vec<Arc<Recipe>>,
    /// The positions of the attributes, each after those that it uses.
    pub order: Vec<usize>,
    /// The attributes that each of a group rolls for itself.
    pub each: Vec<usize>,
    /// Those that the rest of a group takes from the first.
    pub copied: Vec<usize>,
    /// The label and the attribute of each stat.
    pub shown: Vec<(Arc<str>, usize)>,
    /// The attributes `name` and `note`.
    pub wording: [Option<usize>; 2],
    pub holds: Vec<Draw>,
    pub is_public: bool,
    /// Itself and all that it is like, as positions among the kinds of thing.
    pub family: Vec<usize>,
    /// The kind of thing that it tells of.
    pub about: Option<usize>,
    /// The least and the most cells to that.
    pub within: (u32, u32),
    /// Whether something can be about it.
    pub is_subject: bool,
    /// The attributes that are added up when like things merge.
    pub summed: Vec<usize>,
    /// Those that use them, and so are worked out again, in order.
    pub following_sums: Vec<usize>,
    pub is_numbered: bool,
    /// Empty for none.
    pub chapter: String,
    has_chosen_stats: bool,
}

#[inline(never)]
pub(super) fn resolve(stock: &StockSettings, words: &Vocabulary<'_>, place: &Place<'_>) -> Vec<ThingType> {
    let all: Vec<_> = placed(&stock.things, place, "things").collect();
    let names: Vec<String> = stock.things.keys().cloned().collect();
    let named = |name: Option<&Line>, place: Place<'_>| {
        name.filter(|name| !name.is_empty()).and_then(|name| find(&names, "thing", name, &place))
    };
    let bases: Vec<_> = all.iter().map(|(_, thing, place)| named(Some(&thing.like), place.at("like"))).collect();
    let subjects: Vec<_> = all.iter().map(|(_, thing, place)| named(thing.about.as_ref(), place.at("about"))).collect();
    let needs: Vec<Vec<usize>> =
        bases.iter().zip(&subjects).map(|(base, subject)| base.iter().chain(subject).copied().collect()).collect();
    let mut types = vec![ThingType::default(); all.len()];
    for id in shallow_order(&needs, "things that are `like` or `about` one another", |id| all[id].2.clone()) {
        let (name, settings, place) = &all[id];
        let mut kind = match bases[id] {
            Some(base) => types[base].clone(),
            None => ThingType { within: USUAL_REACH, ..ThingType::default() },
        };
        kind.name = (*name).into();
        kind.family.push(id);
        if let Some(subject) = subjects[id] {
            kind.set_subject(subject, &types, place);
        }
        let of_subject = kind.about.map(|subject| types[subject].attributes.as_slice());
        kind.amend(settings, of_subject, words, place);
        types[id] = kind;
    }
    for kind in &mut types {
        kind.is_subject = kind.family.iter().any(|&relative| subjects.contains(&Some(relative)));
    }
    types
}

fn find(names: &[String], kind: &str, name: &str, place: &Place<'_>) -> Option<usize> {
    let found = position(names, name);
    if found.is_none() && !place.is_at_report_limit() {
        place.report(
            format!("unknown {kind} `{name}` in `{}`", place.path()),
            suggest(name, names.iter().map(String::as_str)),
        );
    }
    found
}

/// The recipe of each attribute that `settings` give: the formulas, and then the texts.
fn read_recipes<'s>(
    settings: &'s ThingSettings,
    meaning: Meaning<'_, Name>,
    place: &Place<'_>,
) -> Vec<(&'s str, Recipe)> {
    let mut recipes = Vec::new();
    for (name, source, place) in placed(&settings.formulas, place, "formulas") {
        if let Some(formula) = formula(source, meaning, &place) {
            recipes.push((name, Recipe::Formula(formula)));
        }
    }
    for (name, lines, place) in placed(&settings.text, place, "text") {
        let mut choices = Vec::new();
        for (line, number) in lines.iter().zip(1..) {
            let place = if lines.len() > 1 { place.at(number) } else { place.clone() };
            if let Some(template) = reported(Template::parse(line, meaning), line, &place) {
                choices.push(template);
            }
        }
        recipes.push((name, Recipe::Text(choices)));
    }
    recipes
}

impl ThingType {
    /// Inherited formulas know the subject's attributes by position, so a new subject must be like the old one.
    fn set_subject(&mut self, subject: usize, types: &[Self], place: &Place<'_>) {
        if let Some(old) = self.about.filter(|old| !types[subject].family.contains(old)) {
            place.at("about").report(
                format!("`{}` is like a thing that is about `{}`", self.name, types[old].name),
                "it can be about only that, or a thing that is like that",
            );
        }
        self.about = Some(subject);
    }

    /// `of_subject` has the attributes of what it is about.
    fn amend(
        &mut self,
        settings: &ThingSettings,
        of_subject: Option<&[String]>,
        words: &Vocabulary<'_>,
        place: &Place<'_>,
    ) {
        let inherited = self.attributes.len();
        if !self.declare(settings, words, place) {
            return;
        }
        let attributes = &self.attributes;
        let meaning = |name: &str, is_called: bool| {
            let about = of_subject.filter(|_| !is_called).and_then(|attributes| meaning_about(attributes, name));
            about.unwrap_or_else(|| words.meaning_among(attributes, name, is_called))
        };
        self.recipes.resize_with(attributes.len(), || Recipe::Text(Vec::new()).into());
        for (name, recipe) in read_recipes(settings, &meaning, place) {
            self.recipes[position(attributes, name).expect("it was declared")] = recipe.into();
        }
        let listed = |lines: &[Line], key: &str| -> Vec<(Arc<str>, usize)> {
            lines
                .iter()
                .filter_map(|line| Some((line.0.as_str().into(), find(attributes, "attribute", line, &place.at(key))?)))
                .collect()
        };
        self.wording = ["name", "note"].map(|name| position(attributes, name));
        if let Some(lines) = &settings.each {
            self.each = listed(lines, "each").into_iter().map(|(_, at)| at).collect();
        }
        if let Some(lines) = &settings.sum {
            self.summed = listed(lines, "sum").into_iter().map(|(_, at)| at).collect();
        }
        if let Some(row) = &settings.holds {
            self.holds = words.draws(row, &meaning, &place.at("holds"));
        }
        if let Some(lines) = &settings.show {
            self.shown = listed(lines, "show");
            self.has_chosen_stats = true;
        } else {
            self.show_new_attributes(inherited);
        }
        self.is_public = settings.public.unwrap_or(self.is_public);
        self.is_numbered = settings.numbered.unwrap_or(self.is_numbered);
        if let Some(chapter) = &settings.chapter {
            self.chapter.clone_from(&chapter.0);
        }
        if let Some(Span(least, most)) = settings.within {
            self.within = (least.unsigned(), most.unsigned());
            if settings.about.is_none() && self.about.is_none() {
                place.at("within").report_key("`within` limits `about`, and there is none", "add it, or delete this");
            }
        }
        self.put_in_order(place);
    }

    /// An inherited stat block gains the attributes from `first_new` on that would otherwise have no effect at all.
    fn show_new_attributes(&mut self, first_new: usize) {
        let counts = self.holds.iter().flat_map(Draw::with_inside).flat_map(|draw| draw.count.names());
        let used: Vec<&Name> = self.recipes.iter().flat_map(|recipe| recipe.names()).chain(counts).collect();
        for (at, attribute) in self.attributes.iter().enumerate().skip(first_new) {
            let has_effect =
                self.wording.contains(&Some(at)) || (self.has_chosen_stats && used.contains(&&Name::Attribute(at)));
            if !has_effect {
                self.shown.push((attribute.as_str().into(), at));
            }
        }
    }

    /// Adds the attributes that are new, and says whether they are within the limit.
    fn declare(&mut self, settings: &ThingSettings, words: &Vocabulary<'_>, place: &Place<'_>) -> bool {
        let formulas: Vec<String> = settings.formulas.keys().take(STOCK_ATTRIBUTES + 1).cloned().collect();
        for (key, name) in
            formulas.iter().map(|name| ("formulas", name)).chain(settings.text.keys().map(|name| ("text", name)))
        {
            if words.is_taken(name) || (key == "text" && position(&formulas, name).is_some()) {
                place
                    .at(key)
                    .at(name)
                    .report_key(format!("the name `{name}` is already in use"), "call this attribute something else");
            }
            if position(&self.attributes, name).is_some() {
                continue;
            }
            if self.attributes.len() == STOCK_ATTRIBUTES {
                place.report_key(format!("a thing can have at most {STOCK_ATTRIBUTES} attributes"), "delete some");
                return false;
            }
            self.attributes.push(name.clone());
        }
        true
    }

    fn put_in_order(&mut self, place: &Place<'_>) {
        let key = |at: usize| if matches!(*self.recipes[at], Recipe::Formula(_)) { "formulas" } else { "text" };
        let uses: Vec<Vec<usize>> = self.recipes.iter().map(|recipe| recipe.attributes_used()).collect();
        match in_order(&uses) {
            Ok(order) => self.order = order,
            Err(cycle) => report_cycle(&cycle, "attributes", |at| place.at(key(at)).at(&self.attributes[at])),
        }
        // What cannot be rolled twice is copied to the rest of a group, unless it is about what each rolls for itself.
        let mut varies = vec![false; self.attributes.len()];
        for &at in &self.order {
            varies[at] = self.each.contains(&at) || uses[at].iter().any(|&used| varies[used]);
        }
        self.copied = (0..varies.len()).filter(|&at| !varies[at] && !self.recipes[at].can_be_repeated()).collect();

        self.following_sums.clear();
        for &at in self.order.iter().filter(|at| !self.summed.contains(at)) {
            if uses[at].iter().any(|used| self.summed.contains(used) || self.following_sums.contains(used)) {
                self.following_sums.push(at);
            }
        }
    }

    /// The tables and things that rolling one can lead to.
    pub(super) fn targets(&self) -> Vec<Target> {
        targets_of(self.holds.iter(), self.recipes.iter().flat_map(|recipe| recipe.names()))
    }
}
