//! Keeps slurs and obscenities out of names.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use rustc_hash::FxHashMap;

use crate::preset::schema::Line;

/// In ROT13, so that nobody has to meet them while reading the code.
const OFFENSIVE: &str = "nany nahf nefr onfgneq ovgpu obyybpx obare obbo puvax pyvg pbpx pbba penc phz phag qntb qnexvr qvpx qvyqb qlxr \
    snt sneg shpx shx tbbx tlc uvgyre ubzb wnc wvunq wvmm xvxr xxx xhag zvys zbat anmv arte avtn avtt avte betnfz \
    betl cnxv cravf cvff cbbs cbbc cbea cevpx chor chffl dhrre encr encvfg ergneq fpebg frzra frk fuvg fxnax fyhg \
    fcnm fcrez fcvp gneq gvgf genaal gheq gjng intva jnax jrgonpx juber jbt jbc lvq";

/// By two letters, each way to cut a word between them: the part before the cut, and the part after.
type Cuts = FxHashMap<[u8; 2], Vec<(&'static [u8], &'static [u8])>>;

static WORDS: LazyLock<Vec<u8>> = LazyLock::new(|| OFFENSIVE.bytes().map(rot13).collect());

static CUTS: LazyLock<Cuts> = LazyLock::new(|| {
    let mut cuts = Cuts::default();
    for word in WORDS.split(|&letter| letter == b' ') {
        for cut in 1..word.len() {
            cuts.entry([word[cut - 1], word[cut]]).or_default().push(word.split_at(cut));
        }
    }
    cuts
});

fn rot13(letter: u8) -> u8 {
    if letter == b' ' { letter } else { b'a' + (letter - b'a' + 13) % 26 }
}

/// Whether two pieces of a name make one of the built-in words where they meet.
fn is_accident(before: &[u8], after: &[u8]) -> bool {
    let (Some(last), Some(first)) = (before.last(), after.first()) else { return false };
    let Some(cuts) = CUTS.get(&[last.to_ascii_lowercase(), first.to_ascii_lowercase()]) else { return false };
    cuts.iter().any(|(start, end)| {
        before[before.len().saturating_sub(start.len())..].eq_ignore_ascii_case(start)
            && after[..after.len().min(end.len())].eq_ignore_ascii_case(end)
    })
}

fn matcher(words: impl Iterator<Item = String>) -> AhoCorasick {
    AhoCorasick::new(words).expect("a preset is too small to overflow a matcher")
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
        !joins.iter().any(|&join| is_accident(&name.as_bytes()[..join], &name.as_bytes()[join..]))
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
        assert!(!block_list.allows("ESSEX", &[0, 2, 4]));
        assert!(block_list.allows("Essex", &[0, 2, 5]));
        assert!(!block_list.allows("Léa", &[0]));
    }
}
