//! The explained search against a recursive oracle and against the shared searches.

use std::thread;

use super::{Bound, Cutoff, Event, Player, Rules, Tree, Value, Window};
use crate::algorithms::fork::{Parallel, Sequential};
use crate::algorithms::minimax::{alpha_beta, minimax, par_alpha_beta};
use crate::seeded::Seeded;

const INF: f64 = f64::INFINITY;

/// A tree as a textbook has it. Halves and infinities are exact as floats.
enum Plain {
    Leaf(f64),
    Inner(Vec<Plain>),
}

/// What the oracle writes down as it searches.
#[derive(Default)]
struct Log {
    /// The window after each child.
    windows: Vec<(f64, f64)>,
    pruned: Vec<usize>,
    next_leaf: usize,
}

impl Plain {
    fn random(random: &mut Seeded, depth: usize, values: &[f64]) -> Self {
        if depth == 0 || random.below(7) == 0 {
            return Self::Leaf(values[random.below(values.len())]);
        }
        Self::Inner(
            (0..=random.below(4)).map(|_| Self::random(random, depth - 1, values)).collect(),
        )
    }

    fn text(&self) -> String {
        match self {
            Self::Leaf(value) => value.to_string(),
            Self::Inner(all) => {
                format!("[{}]", all.iter().map(Self::text).collect::<Vec<_>>().join(","))
            }
        }
    }

    fn leaves(&self) -> usize {
        match self {
            Self::Leaf(_) => 1,
            Self::Inner(all) => all.iter().map(Self::leaves).sum(),
        }
    }

    fn minimax(&self, max: bool) -> (f64, Vec<usize>) {
        let all = match self {
            Self::Leaf(value) => return (*value, Vec::new()),
            Self::Inner(all) => all.iter().map(|child| child.minimax(!max)).collect::<Vec<_>>(),
        };
        let values = all.iter().map(|(value, _)| *value);
        let best = values.reduce(if max { f64::max } else { f64::min }).unwrap();
        let index = all.iter().position(|(value, _)| *value == best).unwrap();
        (best, [&[index], &all[index].1[..]].concat())
    }

    /// The returned value, and what is left of the tree.
    fn search(&self, max: bool, strict: bool, window: (f64, f64), log: &mut Log) -> (f64, Self) {
        let all = match self {
            Self::Leaf(value) => {
                log.next_leaf += 1;
                return (*value, Self::Leaf(*value));
            }
            Self::Inner(all) => all,
        };
        let end = log.next_leaf + self.leaves();
        let ((mut alpha, mut beta), mut kept) = (window, Vec::new());
        let mut best = if max { -INF } else { INF };
        for child in all {
            let (value, rest) = child.search(!max, strict, (alpha, beta), log);
            kept.push(rest);
            if max {
                (best, alpha) = (best.max(value), alpha.max(value));
            } else {
                (best, beta) = (best.min(value), beta.min(value));
            }
            log.windows.push((alpha, beta));
            if beta < alpha || (beta == alpha && !strict) {
                break;
            }
        }
        log.pruned.extend(log.next_leaf..end);
        log.next_leaf = end;
        (best, Self::Inner(kept))
    }
}

fn tree(text: &str) -> Tree {
    text.parse().unwrap()
}

fn value(float: f64) -> Value {
    float.to_string().parse().unwrap()
}

fn holds(bound: Bound, reported: Value, truth: Value) -> bool {
    match bound {
        Bound::Exact => truth == reported,
        Bound::AtMost => truth <= reported,
        Bound::AtLeast => truth >= reported,
        Bound::Unknown => false,
    }
}

/// Seeded trees full of ties, with either player at the root.
fn samples() -> impl Iterator<Item = (Plain, Tree, &'static [f64])> {
    const VALUES: [&[f64]; 3] =
        [&[0.0, 1.0], &[-2.0, -1.0, 0.0, 1.0, 2.0], &[-INF, -1.5, -0.5, 0.5, 3.0, INF]];
    let mut random = Seeded::new(4);
    (0..1200).map(move |round| {
        let plain = Plain::random(&mut random, 1 + round % 5, VALUES[round % 3]);
        let tree = tree(&plain.text()).with_root(Player::Max.after(round));
        (plain, tree, VALUES[round % 3])
    })
}

#[test]
fn the_textbook_exercises_come_out_as_printed() {
    let uneven = "[[[[5,6],[7,4,5]],[[3]]],[[[6],[6,9]],[[7]]],[[[5]],[[9,8],[6]]]]";
    for (text, cutoff, best, pruned) in [
        ("[[3,12,8],[2,4,6],[14,5,2]]", Cutoff::Weak, 3, &[4, 5][..]),
        ("[[[3,5],[6,9]],[[1,2],[0,-1]]]", Cutoff::Weak, 5, &[3, 6, 7]),
        (uneven, Cutoff::Weak, 6, &[4, 8, 11, 12, 13]),
        (uneven, Cutoff::Strict, 6, &[4, 11, 12, 13]),
    ] {
        let answer = tree(text).explain(Rules::default().with_cutoff(cutoff));
        assert_eq!((answer.value, &answer.pruned_leaves[..]), (best.into(), pruned), "{text}");
    }
}

#[test]
fn every_answer_and_every_window_agrees_with_the_oracle() {
    let mut random = Seeded::new(5);
    for (plain, tree, values) in samples() {
        let [a, b] = [(); 2].map(|()| values[random.below(values.len())]);
        let max = tree.player() == Player::Max;
        let (truth, path) = plain.minimax(max);
        for (alpha, beta) in [(-INF, INF), (a.min(b), a.max(b)), (a, INF)] {
            for cutoff in [Cutoff::Weak, Cutoff::Strict] {
                let window = Window::new(value(alpha), value(beta)).unwrap();
                let rules = Rules { cutoff, window, visits_all: false };
                let (strict, mut log) = (cutoff == Cutoff::Strict, Log::default());
                let (_, kept) = plain.search(max, strict, (alpha, beta), &mut log);
                let (answer, case) = (tree.explain(rules), format!("{tree:?} {rules:?}"));
                assert_eq!(answer.value, value(truth.clamp(alpha, beta)), "{case}");
                assert_eq!((answer.minimax_value, &answer.path), (value(truth), &path), "{case}");
                assert_eq!(answer.pruned_leaves, log.pruned, "{case}");
                assert_eq!(answer.pruned_tree.to_string(), kept.text(), "{case}");
                assert_eq!(answer.pruned_tree.pruned(rules), answer.pruned_tree, "{case}");

                let after_children = tree
                    .steps(rules)
                    .filter(|step| matches!(step.event, Event::Leaf { .. } | Event::Child { .. }))
                    .map(|step| (step.alpha.to_f64(), step.beta.to_f64()));
                assert_eq!(after_children.collect::<Vec<_>>(), log.windows, "{case}");
                if alpha < truth && truth < beta {
                    assert_eq!(answer.bound, Bound::Exact, "{case}");
                } else if alpha < beta || strict {
                    assert!(holds(answer.bound, answer.value, value(truth)), "{case}");
                }
            }
        }
    }
}

#[test]
fn what_a_node_returns_bounds_its_minimax_value() {
    for (_, tree, _) in samples() {
        let mut inner = vec![tree.clone()];
        for next in 0.. {
            let Some(node) = inner.get(next).cloned() else { break };
            inner.extend(node.children().filter(|child| child.leaf().is_none()));
        }
        for step in tree.steps(Rules::default()) {
            if let Event::Return { value, bound } = step.event {
                let node = &inner[step.node];
                let truth = node.value_of(minimax(Sequential, node, u32::MAX).value).unwrap();
                assert!(holds(bound, value, truth), "{tree:?} {step:?}");
                assert_eq!(step.player, node.player());
            }
        }
    }
}

#[test]
fn the_shared_searches_find_the_same_value_and_move() {
    for (plain, tree, values) in samples() {
        let answer = tree.explain(Rules::default());
        let (full, pruned) = (minimax(Sequential, &tree, u32::MAX), alpha_beta(&tree, u32::MAX));
        let parallel = minimax(Parallel::with_grain(4), &tree, u32::MAX);
        for search in [full, pruned, parallel, par_alpha_beta(&tree, u32::MAX)] {
            assert_eq!(tree.value_of(search.value), Some(answer.value), "{tree:?}");
            assert_eq!(search.best, answer.path.first().copied(), "{tree:?}");
        }
        assert_eq!([full.leaves as usize, tree.leaf_count()], [plain.leaves(); 2]);
        // To those searches, an infinite leaf is just the highest one, and does not close the
        // window.
        if !values.contains(&INF) {
            assert_eq!(pruned.leaves as usize, answer.pruned_tree.leaf_count(), "{tree:?}");
        }
    }
}

#[test]
fn a_bound_that_ties_does_not_divert_the_path() {
    // Both children return 3, but the first is worth 1.
    let rules = Rules::default().with_window("3,9".parse().unwrap());
    let answer = tree("[[3,1],[4,3]]").explain(rules);
    assert_eq!((answer.value, answer.path), (3.into(), vec![1, 1]));
}

#[test]
fn neighbouring_large_integers_stay_apart_in_every_search() {
    for top in [(1_i128 << 53) + 1, i64::MAX.into(), -i128::from(i64::MAX), 10_i128.pow(37) + 1] {
        let tree = tree(&format!("[{}, {top}]", top - 1));
        assert_eq!(tree.explain(Rules::default()).value.to_string(), top.to_string());
        let search = alpha_beta(&tree, u32::MAX);
        assert_eq!(search.best, Some(1));
        assert_eq!(tree.value_of(search.value).unwrap().to_string(), top.to_string());
    }
}

#[test]
fn the_deepest_tree_fits_a_small_stack() {
    let deepest = || {
        let text = "[".repeat(Tree::MAX_DEPTH) + "1" + &",1]".repeat(Tree::MAX_DEPTH);
        let tree = tree(&text);
        assert_eq!((tree.clone(), tree.to_string()), (tree.pruned(Rules::default()), text));
        assert_eq!(tree.explain(Rules::default()).path, [0; Tree::MAX_DEPTH]);
        assert_eq!(alpha_beta(&tree, u32::MAX).value, 1);
    };
    thread::Builder::new().stack_size(2 << 20).spawn(deepest).unwrap().join().unwrap();
}
