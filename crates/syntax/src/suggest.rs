/// The candidate nearest to what was written: one that differs by case and by edits of up to a
/// third of its length or, failing that, one that it abbreviates or extends.
pub fn closest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let written = written.to_lowercase();
    let slack = written.len().max(3) / 3;
    let distance = |candidate: &str| {
        let (shorter, gap) =
            (written.len().min(candidate.len()), written.len().abs_diff(candidate.len()));
        let edits = (gap <= slack).then(|| strsim::osa_distance(&written, candidate));
        let shares_start = candidate.starts_with(&written) || written.starts_with(candidate);
        let by_edits = edits.filter(|&edits| edits <= slack && edits < shorter);
        by_edits.or((shares_start && shorter >= 3).then_some(slack + gap))
    };
    let ranked =
        candidates.into_iter().filter_map(|candidate| Some((distance(candidate)?, candidate)));
    ranked.min().map(|(_, candidate)| candidate)
}

/// Lists alternatives in prose: `` `a`, `b` or `c` ``.
pub fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let quoted: Vec<_> = words.into_iter().map(|word| format!("`{word}`")).collect();
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}
