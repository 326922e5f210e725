//! Text with formulas in braces: `a pack of {2d4} wolves`.

use super::{Evaluated, Flaw, Formula, Meaning, Scope, parse};
use crate::limits::STOCKED_TEXT_LENGTH;

#[derive(Clone, Debug)]
pub(crate) struct Template<N>(Vec<Piece<N>>);

#[derive(Clone, Debug)]
enum Piece<N> {
    Text(String),
    Formula(Formula<N>),
}

impl<N: Clone> Template<N> {
    /// A doubled brace stands for itself.
    pub fn parse(text: &str, meaning: Meaning<'_, N>) -> Result<Self, Flaw> {
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some(brace) = rest.find(['{', '}']) {
            let start = text.len() - rest.len() + brace + 1;
            let braced = &rest[brace..];
            let is_doubled = braced.starts_with("{{") || braced.starts_with("}}");
            let text_end = if is_doubled { brace + 1 } else { brace };
            pieces.push(Piece::Text(rest[..text_end].into()));
            if is_doubled {
                rest = &braced[2..];
            } else if let Some((inside, after)) = braced.strip_prefix('{').and_then(|inside| inside.split_once('}')) {
                let shifted = |flaw: Flaw| Flaw::new(flaw.message, start + flaw.span.start..start + flaw.span.end);
                pieces.push(Piece::Formula(parse(inside, meaning).map_err(shifted)?));
                rest = after;
            } else {
                return Err(Flaw::new("a brace has no partner\nfor a plain brace, write it twice", start - 1..start));
            }
        }
        pieces.push(Piece::Text(rest.into()));
        Ok(Self(pieces))
    }
}

impl<N> Template<N> {
    /// Runs of spaces, as a formula that gives no text leaves, become one.
    pub fn fill(&self, scope: &mut dyn Scope<N>) -> Evaluated<String> {
        let mut text = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Text(piece) => text += piece,
                Piece::Formula(formula) => text += &formula.evaluate(scope)?.checked()?.to_string(),
            }
            if text.chars().count() > STOCKED_TEXT_LENGTH {
                return Err(format!("its text passes the limit of {STOCKED_TEXT_LENGTH} characters"));
            }
        }
        Ok(text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
    }

    pub fn names(&self) -> impl Iterator<Item = &N> {
        self.0.iter().flat_map(|piece| if let Piece::Formula(formula) = piece { formula.names() } else { Vec::new() })
    }
}
