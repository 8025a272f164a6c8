//! Lists of names in sentences.

/// More names than this in one sentence are counted, not listed.
const MOST_NAMES: usize = 12;

/// Names under what is said of them, so that each thing is said once.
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
