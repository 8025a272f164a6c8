//! `recurve exercise`, as a user runs it.

use std::collections::HashSet;

use crate::common::Scratch;
use recurve::minimax::tree::{Cutoff, Player, Rules, Tree};

/// Makes the exercise in a folder of its own. Returns that, and what the question is about.
fn exercise(line: &str) -> (Scratch, String) {
    let dir = Scratch::new();
    let made = dir.run(&format!("exercise {line} --out . --json"), &[]).ends(0, &[]).json();
    (dir, made["input"].as_str().unwrap().into())
}

fn files(dir: &Scratch) -> Vec<String> {
    dir.list(".").into_iter().filter(|name| !name.starts_with('.')).collect()
}

/// Makes a class's files. Returns their folder, and each row of the key.
fn class(line: &str) -> (Scratch, Vec<[String; 3]>) {
    let dir = Scratch::new();
    dir.run(&format!("exercise {line} --out ."), &[]).ends(0, &[]);
    let mut key = csv::Reader::from_path(dir.path("key.csv")).unwrap();
    assert_eq!(key.headers().unwrap(), vec!["id", "question", "answer"]);
    let rows = key.deserialize().map(Result::unwrap).collect();
    (dir, rows)
}

#[test]
fn sixty_students_get_different_questions_and_a_key_that_the_commands_confirm() {
    for kind in ["tree --root min --cutoff strict", "sort", "subarray", "hanoi", "recurrence"] {
        let (dir, key) = class(&format!("{kind} --count 60 --seed 5"));
        assert_eq!(files(&dir), ["key.csv", "questions.html", "solutions.html"]);
        assert_eq!(HashSet::<&String>::from_iter(key.iter().map(|row| &row[1])).len(), 60);
        let (questions, solutions) = (dir.read("questions.html"), dir.read("solutions.html"));
        for [id, _, answer] in &key {
            assert!(questions.contains(&format!("Exercise {id}:")) && id.contains("-5-"));
            assert!(solutions.contains(answer) && !questions.contains(answer), "{answer}");
        }
        let command = kind.split(' ').next().unwrap();
        let mut pruned = HashSet::new();
        for [_, question, answer] in key.iter().step_by(6) {
            let solved = |flag| dir.pipe(&[command, flag], question.as_bytes()).ends(0, &[]);
            let expected = match command {
                "tree" => {
                    let found = solved("--json").json();
                    let leaves = found["pruned_leaves"].as_array().unwrap();
                    pruned.insert(leaves.len());
                    let leaves = Vec::from_iter(leaves.iter().map(ToString::to_string)).join(", ");
                    format!("value {}; pruned leaves {leaves};", found["value"])
                }
                "sort" => solved("-").out.trim().replace('\n', ", "),
                "subarray" => solved("-").out.split(" (").next().unwrap().into(),
                "hanoi" => {
                    let after = question.rsplit(' ').next().unwrap();
                    let pegs = dir.run("hanoi 4 --position --nth", &[after]).out;
                    Vec::from_iter(pegs.lines().skip(1)).join(" | ")
                }
                _ => {
                    let n = answer.split_once("T(").unwrap().1.split_once(')').unwrap().0;
                    let found =
                        dir.run("recurrence --json --explain --size", &[n, question]).json();
                    let [class, value] = [&found["class"], &found["explanation"]["exact"]]
                        .map(|text| text.as_str().unwrap());
                    format!("Θ({class}); T({n}) = {value}")
                }
            };
            assert!(answer.contains(&expected), "{question}: {answer}, not {expected}");
        }
        assert!(pruned.len() <= 1, "the trees are not equally hard: {pruned:?}");
    }
}

#[test]
fn a_class_can_grow_and_an_exam_has_no_answers_to_probe() {
    let ((_, few), (exam, more)) = (class("sort --count 3"), class("sort --count 5 --exam"));
    assert_eq!(few, more[..3]);
    assert!(!exam.read("questions.html").contains("data-prints"));
    assert!(class("hanoi --count 200").1[199][1].starts_with("5 disks"));
}

#[test]
fn a_question_file_keeps_its_rules() {
    for rules in ["--root min", "--cutoff strict", "--root min --cutoff strict"] {
        let (dir, input) = exercise(&format!("tree --seed 7 --branching 3 {rules}"));
        dir.write("bare.txt", &input);
        let kept = dir.run("tree tree-7-question.txt", &[]).ends(0, &[]).out;
        assert_eq!(kept, dir.run(&format!("tree bare.txt {rules}"), &[]).out);
        assert_eq!(kept, dir.read("tree-7-solution.txt"));
        dir.run("tree tree-7-question.txt --root max --cutoff weak", &[])
            .ends(0, &["replaces", "MAX moves first, and a node cuts off when α ≥ β"]);
    }
    let garbled = "# MIN moves first, and a node cuts off when ? ? ?.\n[[1,2],[3,4]]";
    Scratch::new().pipe(&["tree"], garbled.as_bytes()).ends(2, &["--cutoff"]);
}

#[test]
fn an_edited_question_and_an_earlier_key_are_not_lost() {
    let (dir, _) = exercise("sort");
    dir.write("sort-1-question.txt", "my own words");
    dir.run("exercise sort --out .", &[]).ends(0, &["warning"]);
    assert_eq!(dir.read("sort-1-question.txt"), "my own words");

    let (dir, _) = class("sort --count 2");
    let key = dir.read("key.csv");
    dir.run("exercise tree --count 2 --out .", &[]).ends(0, &[]);
    assert!(dir.list("history").iter().any(|name| dir.read(&format!("history/{name}")) == key));
}

#[test]
fn a_seed_fixes_the_question_and_the_solution_is_that_of_the_command() {
    for kind in ["tree", "sort", "subarray", "hanoi", "recurrence"] {
        let ((dir, input), (again, _)) =
            [(); 2].map(|()| exercise(&format!("{kind} --seed 7"))).into();
        assert_eq!(files(&dir).len(), 6);
        for file in files(&dir) {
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
                let n = question.rsplit_once(")?").unwrap().0.rsplit_once('(').unwrap().1;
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
        ("hanoi --size 2 --count 10", "only 9 different"),
        ("sort --size 64 --count 1000", "limit of --count is 393"),
        ("sort --count 0", "limit of 1 to 1000"),
        ("hanoi --size 0", "limit of 1 to 7"),
        ("recurrence --cutoff strict", "takes no --cutoff"),
    ] {
        dir.run(&format!("exercise {line}"), &[]).ends(2, &[reason]);
    }
    assert!(dir.list(".").is_empty());
}

#[test]
fn copying_a_neighbours_pruned_leaves_seldom_works_and_the_key_uses_the_drawings_letters() {
    let (_, key) = class("tree --count 60");
    let pruned = Vec::from_iter(key.iter().map(|row| row[2].split("; ").nth(1).unwrap()));
    let sharing = |leaves| pruned.iter().filter(|&other| other == leaves).count();
    assert!(pruned.iter().all(|leaves| sharing(leaves) <= 20), "{pruned:?}");
    assert!(key.iter().all(|row| row[2].contains("best path A → ")), "{key:?}");
}
