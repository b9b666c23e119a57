//! Help with a misspelled name or id.

/// " (did you mean `a` or `b`?)" for the nearest few of `known`, or nothing if none is near.
pub fn did_you_mean(wanted: &str, known: &[impl AsRef<str>]) -> String {
    let wanted = wanted.to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let is_part = wanted.len() >= 4 && name.contains(&wanted);
        strsim::normalized_damerau_levenshtein(&wanted, &name) + if is_part { 1.0 } else { 0.0 }
    };
    let mut near: Vec<_> = known
        .iter()
        .map(|name| (likeness(name.as_ref()), name.as_ref()))
        .filter(|(score, _)| *score >= 0.4)
        .collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    near.dedup_by_key(|(_, name)| *name);
    let best = near.first().map_or(0.0, |(score, _)| *score);
    let names: Vec<_> = near
        .iter()
        .filter(|(score, _)| best - score < 0.15)
        .take(3)
        .map(|(_, name)| format!("`{name}`"))
        .collect();
    if names.is_empty() {
        String::new()
    } else {
        format!(" (did you mean {}?)", names.join(" or "))
    }
}
