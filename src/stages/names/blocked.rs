//! Keeps slurs and obscenities out of names.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use crate::preset::schema::Line;

/// In ROT13, so that nobody has to meet them while reading the code.
const OFFENSIVE: &str = "nany nahf nefr onfgneq ovgpu obyybpx obare obbo puvax pyvg pbpx pbba penc phz phag qntb qnexvr qvpx qvyqb qlxr \
    snt sneg shpx shx tbbx tlc uvgyre ubzb wnc wvunq wvmm xvxr xxx xhag zvys zbat anmv arte avtn avtt avte betnfz \
    betl cnxv cravf cvff cbbs cbbc cbea cevpx chor chffl dhrre encr encvfg ergneq fpebg frzra frk fuvg fxnax fyhg \
    fcnm fcrez fcvp gneq gvgf genaal gheq gjng intva jnax jrgonpx juber jbt jbc lvq";

static BUILT_IN: LazyLock<AhoCorasick> = LazyLock::new(|| matcher(OFFENSIVE.split(' ').map(rot13)));

fn rot13(word: &str) -> String {
    word.bytes().map(|letter| char::from(b'a' + (letter - b'a' + 13) % 26)).collect()
}

fn matcher(words: impl Iterator<Item = String>) -> AhoCorasick {
    AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .build(words)
        .expect("a preset is too small to overflow a matcher")
}

pub(super) struct BlockList {
    /// The preset's own block list, in lower case.
    own: Option<AhoCorasick>,
}

impl BlockList {
    pub fn new(own: &[Line]) -> Self {
        let words = || own.iter().map(|word| word.trim().to_lowercase()).filter(|word| !word.is_empty());
        Self { own: words().next().map(|_| matcher(words())) }
    }

    /// A built-in word counts only if it spans one of `joins`: what a person wrote whole, they meant.
    pub fn allows(&self, name: &str, joins: &[usize]) -> bool {
        let is_accident =
            |found: aho_corasick::Match| joins.iter().any(|&join| found.start() < join && join < found.end());
        !BUILT_IN.find_overlapping_iter(name).any(is_accident)
            && self.own.as_ref().is_none_or(|own| !own.is_match(&name.to_lowercase()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_accidents_and_the_presets_own_words_are_blocked() {
        let block_list = BlockList::new(&[Line("Éa".into())]);
        assert!(block_list.allows("Essex", &[0]));
        assert!(!block_list.allows("Essex", &[0, 3]));
        assert!(!block_list.allows("Léa", &[0]));
    }
}
