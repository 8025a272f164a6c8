//! The alpha-beta exercise, worked: as text, as JSON and as a scene to draw.

mod json;
mod narration;
mod scene;
mod search;
mod stated_rules;
mod text;
mod words;

pub(crate) use json::Json;
pub(crate) use search::Worked;
pub(crate) use stated_rules::StatedRules;
pub(crate) use text::Text;

/// Some 30 MB of SVG, and far more than anyone can read.
pub(crate) const MAX_DRAWN_NODES: usize = 100_000;

/// The page holds every state of every node, and its script goes over them at each step.
pub(crate) const MAX_STEPPED_NODES: usize = 10_000;

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;
    use crate::algorithms::minimax::tree::{Rules, Tree};
    use crate::explain::render::svg;

    #[test]
    fn every_form_of_the_deepest_tree_fits_a_small_stack() {
        let deepest = || {
            let text = "[".repeat(Tree::MAX_DEPTH) + "1" + &",1]".repeat(Tree::MAX_DEPTH);
            let worked = Worked::new(text.parse().unwrap(), Rules::default());
            assert!(Text(&worked).to_string().contains(&text));
            assert!(serde_json::to_string(&Json(&worked)).unwrap().contains(&text));
            let svg = svg(&worked.scene(usize::MAX, None).unwrap());
            assert_eq!(svg.matches("<g class=\"leaf").count(), Tree::MAX_DEPTH + 1);
        };
        thread::Builder::new().stack_size(2 << 20).spawn(deepest).unwrap().join().unwrap();
    }
}
