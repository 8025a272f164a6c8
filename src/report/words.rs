//! Lists of names in sentences, and powers as people write them.

/// More names than this in one sentence are counted, not listed.
const MOST_NAMES: usize = 12;

/// Groups names by what is said about them, so that each thing is said once.
#[derive(Default)]
pub(super) struct Claims(Vec<(String, Vec<String>)>);

impl Claims {
    pub(super) fn add(&mut self, claim: String, name: String) {
        match self.0.iter_mut().find(|(known, _)| *known == claim) {
            Some((_, names)) => names.push(name),
            None => self.0.push((claim, vec![name])),
        }
    }

    /// A sentence for each claim, from the claim and its names.
    pub(super) fn sentences(&self, sentence: &dyn Fn(&str, &[String]) -> String) -> Vec<String> {
        self.0.iter().map(|(claim, names)| sentence(claim, names)).collect()
    }
}

/// `a, b and c`.
pub(super) fn listed(names: &[String]) -> String {
    match names {
        [] => String::new(),
        [only] => only.clone(),
        _ if names.len() > MOST_NAMES => format!("{} and {} others", names[0], names.len() - 1),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// `text` in pieces: each is plain text, and then the power that follows it, which may be empty.
/// A power is what stands after the `^` in a class, such as `n^1.585`, `log^2 n` or `2^n`.
#[cfg(feature = "plots")]
pub(super) fn powers(mut text: &str) -> Vec<(&str, &str)> {
    let mut pieces = Vec::new();
    while let Some((plain, rest)) = text.split_once('^') {
        let number = rest.find(|c: char| !c.is_ascii_digit() && !"-.".contains(c));
        let power = match rest[..number.unwrap_or(rest.len())].trim_end_matches(['.', '-']) {
            "" if rest.starts_with('n') => "n",
            number => number,
        };
        let has_base = plain.ends_with(|c: char| c.is_ascii_digit() || "ng)".contains(c));
        let piece = match has_base && !power.is_empty() {
            true => (plain, power),
            false => (&text[..=plain.len()], ""),
        };
        pieces.push(piece);
        text = &rest[piece.1.len()..];
    }
    pieces.push((text, ""));
    pieces
}

/// `text` with its powers in raised characters, for a plot: `n²`.
#[cfg(feature = "plots")]
pub(super) fn raised(text: &str) -> String {
    let raise = |c: char| "⁰¹²³⁴⁵⁶⁷⁸⁹⁻˙ⁿ".chars().nth("0123456789-.n".find(c)?);
    let pieces = powers(text).into_iter();
    pieces.flat_map(|(plain, power)| plain.chars().chain(power.chars().filter_map(raise))).collect()
}

#[cfg(all(test, feature = "plots"))]
mod tests {
    #[test]
    fn only_powers_are_raised() {
        let text = "n^1.585, n log^2 n or 2^n. Not a^b, ^2, n^x or n^. But n^2.";
        assert_eq!(super::raised(text), "n¹˙⁵⁸⁵, n log² n or 2ⁿ. Not a^b, ^2, n^x or n^. But n².");
    }
}
