//! Forgives the ways in which people spell a key or a name, and suggests the nearest valid one.

/// The most choices that a message lists in full.
const LISTED: usize = 24;

/// The form in which keys and names are compared: `Blob-Density` is `blob_density`.
pub(crate) fn fold(word: &str) -> String {
    let mut folded = word.trim().to_lowercase();
    if folded.bytes().any(|byte| byte == b'-' || byte == b' ') {
        folded = folded.replace(['-', ' '], "_");
    }
    match folded.as_str() {
        "favoured" => "favored".into(),
        "colour" => "color".into(),
        "colours" => "colors".into(),
        "centres" => "centers".into(),
        _ => folded,
    }
}

/// Where `name` is among `names`, however it is spelled.
pub(crate) fn position(names: &[String], name: &str) -> Option<usize> {
    let name = fold(name);
    names.iter().position(|known| fold(known) == name)
}

/// Whether `word` is one of the words of `name`, in any case, and perhaps with a plural `s`.
pub(crate) fn has_word(name: &str, word: &str) -> bool {
    let name = name.to_lowercase();
    name.split(|c: char| !c.is_alphabetic()).any(|own| [own, own.trim_end_matches('s')].contains(&word))
}

/// `name` in ASCII letters, digits and `_`, with no digit first, as programming languages want it.
#[cfg(any(feature = "render", feature = "tiled"))]
pub(crate) fn identifier(name: &str) -> String {
    let start = if name.starts_with(|c: char| !c.is_ascii_digit()) { "" } else { "_" };
    format!("{start}{}", name.replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
}

/// A hint for someone who wrote `word`: the nearest of `choices`, and what they all are.
#[cold]
pub(crate) fn suggest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    suggest_among(word, choices.into_iter().collect())
}

/// It is not generic, so that it is compiled once.
#[inline(never)]
fn suggest_among(word: &str, choices: Vec<&str>) -> String {
    let listed = match choices.len() {
        0 => "there are none to choose from".to_owned(),
        1..=LISTED => format!("the choices are: {}", choices.join(", ")),
        count => format!("the choices are: {} and {} more", choices[..LISTED].join(", "), count - LISTED),
    };
    match nearest(word, choices) {
        Some(choice) => format!("did you mean `{choice}`?\n{listed}"),
        None => listed,
    }
}

/// The one of `choices` that someone who wrote `word` most likely meant, if any is near enough.
pub(crate) fn nearest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const NEAR_ENOUGH: f64 = 0.5;
    /// What it adds to the likeness, which runs from 0 to 1, if one word holds the other.
    const HOLDING: f64 = 0.4;
    let word: String = fold(word).chars().take(crate::limits::TEXT_LENGTH).collect();
    let mut best: Option<(f64, &str)> = None;
    for choice in choices {
        let folded = fold(choice);
        let mut likeness = strsim::normalized_damerau_levenshtein(&word, &folded);
        if word.len().min(folded.len()) > 2 && (folded.contains(&word) || word.contains(&folded)) {
            likeness += HOLDING;
        }
        if likeness >= NEAR_ENOUGH && best.is_none_or(|(best, _)| likeness > best) {
            best = Some((likeness, choice));
        }
    }
    best.map(|(_, choice)| choice)
}
