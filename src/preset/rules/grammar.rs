//! Compiles the namers: weighted rules whose alternatives refer to one another as `{rule}`.

use std::sync::Arc;

use indexmap::IndexMap;

use super::place::Place;
use crate::limits::{GRAMMAR_DEPTH, GRAMMAR_STEPS};
use crate::preset::schema::{Namers, Settings};
use crate::random::Dice;
use crate::spelling::{fold, suggest};

const MAX_STYLES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NamerId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StyleId(usize);

impl StyleId {
    /// The namers as they are, with no style laid over them.
    pub const PLAIN: Self = Self(0);
}

#[derive(Debug)]
pub(crate) enum Piece {
    Text(String),
    Namer { namer: NamerId, capitalized: bool },
}

#[derive(Debug, Default)]
pub(crate) struct Rule {
    pub alternatives: Vec<Vec<Piece>>,
    /// The sum of the weights up to and including each alternative.
    running_weights: Vec<u64>,
    /// Whether each weighs 1, as in most lists of words. Choosing then takes no search.
    is_even: bool,
}

impl Rule {
    #[inline]
    pub fn choose(&self, dice: &mut Dice) -> &[Piece] {
        let roll = dice.below(self.running_weights.last().copied().unwrap_or(0));
        if self.is_even {
            return &self.alternatives[roll as usize];
        }
        &self.alternatives[self.running_weights.partition_point(|&weight| weight <= roll)]
    }
}

/// All the namers as one style sees them.
#[derive(Debug)]
pub(crate) struct Style {
    rules: Vec<Arc<Rule>>,
    /// The alternative of each rule that finishes soonest. It ends a name that has run too deep.
    shortest: Vec<usize>,
}

impl Style {
    pub fn rule(&self, namer: NamerId) -> &Rule {
        &self.rules[namer.0]
    }

    pub fn shortest(&self, namer: NamerId) -> &[Piece] {
        &self.rule(namer).alternatives[self.shortest[namer.0]]
    }
}

/// Names as they were spelled, by their folded form. A name's position is its id.
type Names = IndexMap<String, String>;

#[derive(Debug)]
pub(crate) struct Grammar {
    namer_names: Names,
    style_names: Names,
    /// The plain one, then one for each of `style_names`.
    styles: Vec<Style>,
    /// The styles that sides and regions get. Never empty.
    pub dealt: Vec<StyleId>,
}

impl Grammar {
    #[inline(never)]
    pub(super) fn resolve(settings: &Settings, root: &Place<'_>) -> Self {
        if settings.styles.len() > MAX_STYLES {
            root.at("styles").report_key(format!("a preset can have at most {MAX_STYLES} styles"), "delete some");
        }
        let styles = || settings.styles.iter().take(MAX_STYLES);
        let namer_names = names_of(settings.namers.keys());
        let plain = compile(&settings.namers, &namer_names, Vec::new(), &root.at("namers"));
        let styled = styles().map(|(name, namers)| {
            // A style may have rules of its own, which follow the common ones.
            let names = names_of(settings.namers.keys().chain(namers.keys()));
            compile(namers, &names, plain.rules.clone(), &root.at("styles").at(name))
        });
        let mut compiled: Vec<Style> = styled.collect();
        compiled.insert(0, plain);
        let style_names = names_of(styles().map(|(name, _)| name));
        let mut grammar = Self { namer_names, style_names, styles: compiled, dealt: Vec::new() };
        let list = root.at("names").at("styles");
        for (name, position) in settings.names.styles.iter().zip(1..) {
            if let Some(style) = grammar.find_style(name, &list.at(position)) {
                grammar.dealt.push(style);
            }
        }
        if grammar.dealt.is_empty() {
            grammar.dealt.push(StyleId::PLAIN);
        }
        grammar
    }

    pub fn style(&self, style: StyleId) -> &Style {
        &self.styles[style.0]
    }

    pub fn namer_name(&self, namer: NamerId) -> &str {
        &self.namer_names[namer.0]
    }

    pub(super) fn namers(&self) -> impl Iterator<Item = (&str, NamerId)> {
        self.namer_names.values().zip(0..).map(|(name, position)| (name.as_str(), NamerId(position)))
    }

    /// The namer that `name`, written at `place`, means. Empty text means none.
    pub(super) fn find(&self, name: &str, place: &Place<'_>) -> Option<NamerId> {
        if name.is_empty() {
            return None;
        }
        find_in(&self.namer_names, "namer", name, place).map(NamerId)
    }

    pub(super) fn find_style(&self, name: &str, place: &Place<'_>) -> Option<StyleId> {
        if name.is_empty() {
            return None;
        }
        // The plain style comes first, and has no name.
        find_in(&self.style_names, "style", name, place).map(|position| StyleId(position + 1))
    }
}

fn names_of<'a>(spellings: impl Iterator<Item = &'a String>) -> Names {
    spellings.map(|name| (fold(name), name.clone())).collect()
}

fn find_in(names: &Names, kind: &str, name: &str, place: &Place<'_>) -> Option<usize> {
    let position = names.get_index_of(&fold(name));
    if position.is_none() && !place.is_at_report_limit() {
        place.report(format!("unknown {kind} `{name}`"), suggest(name, names.values().map(String::as_str)));
    }
    position
}

/// Lays the rules of `namers` over `rules`, and checks that each of them can finish.
fn compile(namers: &Namers, names: &Names, mut rules: Vec<Arc<Rule>>, place: &Place<'_>) -> Style {
    rules.resize_with(names.len(), Arc::default);
    let position_of = |name: &str| names.get_index_of(&fold(name)).expect("`names` holds every key of `namers`");
    for (name, alternatives) in namers {
        let mut rule = Rule::default();
        let mut total = 0;
        let list = place.at(name);
        for (alternative, position) in alternatives.iter().zip(1..) {
            total += u64::from(alternative.weight.unsigned());
            rule.running_weights.push(total);
            rule.alternatives.push(parse_template(&alternative.text, names, || list.at(position)));
        }
        rule.is_even = alternatives.iter().all(|alternative| alternative.weight.unsigned() == 1);
        if alternatives.is_empty() {
            list.report(format!("the namer `{name}` has no words"), "list at least one");
            rule.alternatives.push(Vec::new());
        }
        rules[position_of(name)] = Arc::new(rule);
    }
    let endings = quickest_endings(&rules);
    for name in namers.keys().filter(|name| endings[position_of(name)].is_none()) {
        place.at(name).report_key(
            format!(
                "the namer `{name}` cannot finish within the limits of {GRAMMAR_DEPTH} levels and {GRAMMAR_STEPS} steps"
            ),
            "give it, or a namer that it uses, an alternative that does not lead back to itself",
        );
    }
    if endings.contains(&None) && namers.keys().all(|name| endings[position_of(name)].is_some()) {
        let message = format!("in `{}`, a namer cannot finish within {GRAMMAR_DEPTH} levels", place.path());
        place.report_key(message, "make its rules shallower");
    }
    Style { rules, shortest: endings.iter().map(|ending| ending.map_or(0, |ending| ending.alternative)).collect() }
}

/// A way for a rule to finish.
#[derive(Clone, Copy, PartialEq)]
struct Ending {
    steps: u32,
    alternative: usize,
}

/// For each rule, the quickest way in which it can finish within the limits.
///
/// This is a fixed-point iteration, as in Bellman-Ford: each pass allows one more level of nesting.
fn quickest_endings(rules: &[Arc<Rule>]) -> Vec<Option<Ending>> {
    let mut endings = vec![None; rules.len()];
    for _ in 0..GRAMMAR_DEPTH {
        let deeper: Vec<_> = rules.iter().map(|rule| quickest_ending(rule, &endings)).collect();
        if deeper == endings {
            break;
        }
        endings = deeper;
    }
    endings
}

fn quickest_ending(rule: &Rule, known: &[Option<Ending>]) -> Option<Ending> {
    let mut quickest: Option<Ending> = None;
    for (alternative, pieces) in rule.alternatives.iter().enumerate() {
        let Some(steps) = steps_to_finish(pieces, known) else { continue };
        if quickest.is_none_or(|quickest| steps < quickest.steps) {
            quickest = Some(Ending { steps, alternative });
        }
        // Nothing is quicker than plain text, so a long list of words ends here.
        if steps == 1 {
            break;
        }
    }
    quickest
}

/// `None` if one of the namers in `pieces` has no `known` ending, or they take too many steps together.
fn steps_to_finish(pieces: &[Piece], known: &[Option<Ending>]) -> Option<u32> {
    let mut steps = 1;
    for piece in pieces {
        if let Piece::Namer { namer, .. } = piece {
            steps += known[namer.0]?.steps;
        }
    }
    (steps <= GRAMMAR_STEPS).then_some(steps)
}

/// Splits `"Port {Place}"` into its pieces. A doubled brace stands for itself.
fn parse_template<'a>(template: &str, names: &Names, place: impl Fn() -> Place<'a>) -> Vec<Piece> {
    // Most templates are one word.
    let mut pieces = Vec::with_capacity(1);
    let mut text = String::new();
    let mut rest = template;
    while let Some(brace) = rest.find(['{', '}']) {
        text.push_str(&rest[..brace]);
        rest = &rest[brace..];
        if rest.starts_with("{{") || rest.starts_with("}}") {
            text.push_str(&rest[..1]);
            rest = &rest[2..];
        } else if let Some((name, after)) = rest.strip_prefix('{').and_then(|inside| inside.split_once('}')) {
            if !text.is_empty() {
                pieces.push(Piece::Text(std::mem::take(&mut text)));
            }
            let known = names.get_index_of(&fold(name)).or_else(|| find_in(names, "namer", name, &place()));
            if let Some(position) = known {
                let capitalized = name.starts_with(char::is_uppercase);
                pieces.push(Piece::Namer { namer: NamerId(position), capitalized });
            }
            rest = after;
        } else {
            place().report("a brace has no partner", "refer to a namer as {name}; for a plain brace, write it twice");
            break;
        }
    }
    text.push_str(rest);
    if !text.is_empty() {
        pieces.push(Piece::Text(text));
    }
    pieces
}
