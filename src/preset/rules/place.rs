//! Points at a setting, so that a mistake found after reading can be shown where it was written.

use std::cell::RefCell;
use std::rc::Rc;

use crate::diagnostics::Problem;
use crate::preset::tree::{Node, Origin};

/// A path into the preset. It is only followed if there is something to report.
#[derive(Clone)]
pub(super) struct Place<'a> {
    root: &'a Node,
    problems: &'a RefCell<Vec<Problem>>,
    /// `None` at the root.
    last_step: Option<Rc<Step>>,
}

/// Steps are a linked list, which the places below one share.
struct Step {
    name: String,
    before: Option<Rc<Step>>,
}

impl<'a> Place<'a> {
    pub fn root(root: &'a Node, problems: &'a RefCell<Vec<Problem>>) -> Self {
        Self { root, problems, last_step: None }
    }

    /// The place one step down: by key, by an item's name, or by an item's position from 1.
    #[inline(never)]
    pub fn at(&self, step: impl ToString) -> Self {
        let step = Step { name: step.to_string(), before: self.last_step.clone() };
        Self { last_step: Some(Rc::new(step)), ..*self }
    }

    /// The dotted path, as `--set` takes it.
    pub fn path(&self) -> String {
        self.steps().join(".")
    }

    /// Reports a mistake in the value here.
    #[cold]
    pub fn report(&self, message: impl Into<String>, help: impl Into<String>) {
        self.push(message.into(), help.into(), |(_, value)| value);
    }

    /// Reports a mistake in the key that leads here.
    #[cold]
    pub fn report_key(&self, message: impl Into<String>, help: impl Into<String>) {
        self.push(message.into(), help.into(), |(key, _)| key);
    }

    /// Whether anything was written here, even if it could not be read.
    pub fn is_written(&self) -> bool {
        let child = |node: &'a Node, step: &str| node.entry(step).map(|entry| &entry.node).or(node.item(step));
        self.steps().into_iter().try_fold(self.root, child).is_some()
    }

    /// Whether further reports would be dropped. Looking for a suggestion is then a waste.
    pub fn is_at_report_limit(&self) -> bool {
        self.problems.borrow().len() >= crate::limits::REPORTED_PROBLEMS
    }

    /// From the root down.
    fn steps(&self) -> Vec<&str> {
        let upward = std::iter::successors(self.last_step.as_deref(), |step| step.before.as_deref());
        let mut steps: Vec<&str> = upward.map(|step| step.name.as_str()).collect();
        steps.reverse();
        steps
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
        for step in self.steps() {
            (key, node) = match (node.entry(step), node.item(step)) {
                (Some(entry), _) => (&entry.key_origin, &entry.node),
                (None, Some(item)) => (&item.origin, item),
                (None, None) => break,
            };
        }
        (key.clone(), node.origin.clone())
    }
}
