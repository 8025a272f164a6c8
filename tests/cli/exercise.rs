//! `recurve exercise`, as a user runs it.

use crate::common::Scratch;
use recurve::minimax::tree::{Cutoff, Player, Rules, Tree};

/// Makes the exercise in a folder of its own. Returns that, and what the question is about.
fn exercise(line: &str) -> (Scratch, String) {
    let dir = Scratch::new();
    let made = dir.run(&format!("exercise {line} --out . --json"), &[]).ends(0, &[]).json();
    (dir, made["input"].as_str().unwrap().into())
}

#[test]
fn a_seed_fixes_the_question_and_the_solution_is_that_of_the_command() {
    for kind in ["tree", "sort", "subarray", "hanoi", "recurrence"] {
        let ((dir, input), (again, _)) =
            [(); 2].map(|()| exercise(&format!("{kind} --seed 7"))).into();
        assert_eq!(dir.list(".").len(), 5);
        for file in dir.list(".") {
            assert_eq!(dir.read(&file), again.read(&file), "{file}");
            if file.ends_with(".svg") {
                roxmltree::Document::parse(&dir.read(&file)).unwrap();
            }
        }
        let name = format!("{kind}-7-question.txt");
        let (question, solution) = (dir.read(&name), dir.read(&format!("{kind}-7-solution.txt")));
        assert_ne!(question, exercise(&format!("{kind} --seed 8")).0.read(&name.replace('7', "8")));
        assert_eq!(question.lines().last(), Some(&*input));

        let worked = match kind {
            "hanoi" => dir.run("hanoi --explain", &[&input]),
            "recurrence" => {
                let n = question.rsplit_once("T(").unwrap().0.rsplit_once(")?").unwrap().0;
                let n = n.rsplit_once('(').unwrap().1;
                dir.run("recurrence --explain --depth 3 --size", &[n, &input])
            }
            _ => dir.run(&format!("{kind} {name} --explain"), &[]),
        };
        assert!(solution.starts_with(&worked.ends(0, &[]).out), "{solution}");
    }
}

#[test]
fn a_tree_has_its_shape_and_a_cut_under_both_rules_and_its_drawing_is_blank() {
    for seed in 0..24 {
        let (depth, branching) = [(2, 2), (3, 2), (2, 4), (3, 3)][seed % 4];
        let (name, root) = [("max", Player::Max), ("min", Player::Min)][seed / 4 % 2];
        let line =
            format!("tree --seed {seed} --depth {depth} --branching {branching} --root {name}");
        let (dir, input) = exercise(&line);
        let tree = input.parse::<Tree>().unwrap().with_root(root);
        assert_eq!(
            (tree.leaf_count(), tree.children().len()),
            (usize::pow(branching, depth), branching)
        );
        for cutoff in [Cutoff::Weak, Cutoff::Strict] {
            assert_ne!(tree.pruned(Rules::default().with_cutoff(cutoff)), tree, "{input}");
        }
        let [question, solution] =
            ["question", "solution"].map(|part| dir.read(&format!("tree-{seed}-{part}.svg")));
        for giveaway in ["pruned", "class=\"cut\"", " best\"", "∞"] {
            assert!(!question.contains(giveaway) && solution.contains(giveaway), "{giveaway}");
        }
    }
}

#[test]
fn sizes_are_honoured_and_absurd_ones_are_refused_before_any_file() {
    for size in [2, 3, 64] {
        for kind in ["sort", "subarray"] {
            assert_eq!(exercise(&format!("{kind} --size {size}")).1.split(", ").count(), size);
        }
    }
    assert_eq!(exercise("hanoi --size 1").1, "1");
    assert!(exercise("recurrence --branching 5 --depth 2").1.contains("= 5T(n/"));

    let (dir, input) = exercise("recurrence --size 2");
    let divisor = &input.split_once("n/").unwrap().1[..1];
    assert!(dir.read("recurrence-1-solution.txt").contains(&format!("T({divisor}) = ")));

    let dir = Scratch::new();
    for (line, reason) in [
        ("tree --depth 1", "limit of 2 to 10"),
        ("tree --branching 1", "limit of 2 to 32"),
        ("tree --depth 10 --branching 32", "limit of 1024"),
        ("tree --size 9", "takes no --size"),
        ("sort --size 1000000", "limit of 2 to 64"),
        ("hanoi --size 0", "limit of 1 to 7"),
        ("recurrence --cutoff strict", "takes no --cutoff"),
    ] {
        dir.run(&format!("exercise {line}"), &[]).ends(2, &[reason]);
    }
    assert!(dir.list(".").is_empty());
}
