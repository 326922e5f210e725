//! Forgives the ways in which people spell a key or a name, and suggests the nearest valid one.

/// The most choices that a message lists in full.
const LISTED: usize = 24;

/// The form in which keys and names are compared: `Blob-Density` is `blob_density`.
pub(crate) fn fold(word: &str) -> String {
    let folded = word.trim().to_lowercase().replace(['-', ' '], "_");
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

/// A hint for someone who wrote `word`: the nearest of `choices`, and what they all are.
pub(crate) fn suggest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<&str> = choices.into_iter().collect();
    let word: String = fold(word).chars().take(crate::limits::TEXT_LENGTH).collect();
    let likeness = |choice: &str| {
        let choice = fold(choice);
        let one_holds_the_other =
            word.len().min(choice.len()) > 2 && (choice.contains(&word) || word.contains(&choice));
        strsim::normalized_damerau_levenshtein(&word, &choice) + if one_holds_the_other { 0.4 } else { 0.0 }
    };
    let nearest = choices.iter().rev().map(|choice| (likeness(choice), choice)).max_by(|a, b| a.0.total_cmp(&b.0));
    let listed = match choices.len() {
        0 => "there are none to choose from".to_owned(),
        1..=LISTED => format!("the choices are: {}", choices.join(", ")),
        count => format!("the choices are: {} and {} more", choices[..LISTED].join(", "), count - LISTED),
    };
    match nearest {
        Some((likeness, choice)) if likeness >= 0.5 => format!("did you mean `{choice}`?\n{listed}"),
        _ => listed,
    }
}
