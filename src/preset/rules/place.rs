//! Points at a setting, so that a mistake found after reading can be shown where it was written.

use std::cell::RefCell;

use crate::diagnostics::Problem;
use crate::preset::tree::{Node, Origin};

/// A path into the preset. It is only followed if there is something to report.
#[derive(Clone)]
pub(super) struct Place<'a> {
    root: &'a Node,
    problems: &'a RefCell<Vec<Problem>>,
    steps: Vec<String>,
}

impl<'a> Place<'a> {
    pub fn root(root: &'a Node, problems: &'a RefCell<Vec<Problem>>) -> Self {
        Self { root, problems, steps: Vec::new() }
    }

    /// The place one step down: by key, by an item's name, or by an item's position from 1.
    pub fn at(&self, step: impl ToString) -> Self {
        let mut place = self.clone();
        place.steps.push(step.to_string());
        place
    }

    /// The dotted path, as `--set` takes it.
    pub fn path(&self) -> String {
        self.steps.join(".")
    }

    /// Reports a mistake in the value here.
    pub fn report(&self, message: impl Into<String>, help: impl Into<String>) {
        self.push(message.into(), help.into(), |(_, value)| value);
    }

    /// Reports a mistake in the key that leads here.
    pub fn report_key(&self, message: impl Into<String>, help: impl Into<String>) {
        self.push(message.into(), help.into(), |(key, _)| key);
    }

    /// Whether anything was written here, even if it could not be read.
    pub fn is_written(&self) -> bool {
        let child = |node: &'a Node, step: &String| node.entry(step).map(|entry| &entry.node).or(node.item(step));
        self.steps.iter().try_fold(self.root, child).is_some()
    }

    /// Whether further reports would be dropped. Looking for a suggestion is then a waste.
    pub fn is_at_report_limit(&self) -> bool {
        self.problems.borrow().len() >= crate::limits::REPORTED_PROBLEMS
    }

    fn push(&self, message: String, help: String, choose: fn((Origin, Origin)) -> Origin) {
        if !self.is_at_report_limit() {
            self.problems.borrow_mut().push(Problem::new(message, choose(self.origins())).help(help));
        }
    }

    /// Where the key and the value are, or those of the nearest thing round them that was written.
    fn origins(&self) -> (Origin, Origin) {
        let mut key = &self.root.origin;
        let mut node = self.root;
        for step in &self.steps {
            (key, node) = match (node.entry(step), node.item(step)) {
                (Some(entry), _) => (&entry.key_origin, &entry.node),
                (None, Some(item)) => (&item.origin, item),
                (None, None) => break,
            };
        }
        (key.clone(), node.origin.clone())
    }
}
