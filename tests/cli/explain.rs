//! `--explain`, `--svg` and `--html`, as a user runs them.

mod families;

use crate::common::{Ran, Scratch};
use recurve::Walkthrough;
use recurve::fork::{Fork, record};
use serde_json::{Value, json};

const TEN: &str = "5, 4, -7, 2, 5, 5, -20, 4, 7, -1";

fn run(line: &str, input: &str) -> Ran {
    Scratch::new().pipe(&Vec::from_iter(line.split(' ')), input.as_bytes())
}

fn explanation(command: &str, input: &str) -> Value {
    run(&format!("{command} --explain --json"), input).ends(0, &[]).json()["explanation"].take()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

fn integers(value: &Value) -> Vec<i64> {
    list(value).iter().map(|number| number.as_i64().unwrap()).collect()
}

fn range(call: &Value) -> std::ops::Range<usize> {
    call["start"].as_u64().unwrap() as usize..call["end"].as_u64().unwrap() as usize
}

/// `n` numbers from −9 to 9, with many ties, and their text.
fn array(n: i64) -> (Vec<i64>, String) {
    let values = Vec::from_iter((0..n).map(|i| (i * i * i * 31 + i * n * 7 + n) % 1009 % 19 - 9));
    let text = format!("{values:?}");
    (values, text)
}

/// The words of a drawing, which must be well-formed.
fn words(svg: &str) -> String {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    Vec::from_iter(texts.filter_map(|node| node.text())).join(" ")
}

#[test]
fn the_manual_shows_what_is_printed() {
    let manual = include_str!("../../docs/explain.md").replace("\r\n", "\n");
    for (line, input) in [
        ("explain quicksort", "3, 1, 2"),
        ("tree", "[[3,12],[2,4]]"),
        ("recurrence 3T(n/2)+cn", ""),
    ] {
        let text = run(line, input).ends(0, &[]).out;
        assert!(manual.contains(&format!("\n{text}```")), "{text}");
    }
}

#[test]
fn the_last_merge_and_the_first_cut_of_ten_numbers() {
    run("sort --explain", TEN).ends(0, &["merge -7, 2, 4, 5, 5 with -20, -1, 4, 5, 7\n"]);
    run("subarray --explain", TEN).ends(0, &["left 9, right 11, across 14", "across wins: 14"]);
}

#[test]
fn the_pointers_of_each_merge_replay_into_its_sorted_part() {
    for n in [1, 2, 3, 7, 10, 33, 64] {
        let (values, text) = array(n);
        let told = explanation("sort", &text);
        let mut by_level = vec![0; list(&told["levels"]).len()];
        assert_eq!(
            (list(&told["calls"]).len() as i64, &told["cut_at_depth"]),
            (2 * n - 1, &Value::Null)
        );
        for call in list(&told["calls"]).iter().filter(|call| range(call).len() > 1) {
            let (left, right) = (integers(&call["left"]), integers(&call["right"]));
            let (mut i, mut j, mut merged) = (0, 0, Vec::new());
            for step in list(&call["steps"]) {
                let take = if left[i] <= right[j] { "left" } else { "right" };
                assert_eq!(*step, json!({ "i": i, "j": j, "take": take }));
                merged.push(left[i].min(right[j]));
                *if take == "left" { &mut i } else { &mut j } += 1;
            }
            assert!(i == left.len() || j == right.len());
            merged.extend(left[i..].iter().chain(&right[j..]));
            let mut part = values[range(call)].to_vec();
            part.sort_unstable();
            assert_eq!([&merged, &integers(&call["sorted"])], [&part, &part]);
            by_level[call["depth"].as_u64().unwrap() as usize] += i + j;
        }
        let counted = list(&told["levels"]).iter().map(|level| &level["comparisons"]);
        assert!(counted.eq(&Vec::from_iter(by_level.into_iter().map(Value::from))));
    }
}

#[test]
fn each_candidate_is_the_best_of_its_kind() {
    for n in [1, 2, 5, 10, 31, 64, 200] {
        let (values, text) = array(n);
        // Of all ranges with these starts and ends, the earliest with the largest sum.
        let best = |starts: std::ops::Range<usize>, least_end: usize, end: usize| {
            let ranges = starts.flat_map(|a| (least_end.max(a + 1)..=end).map(move |b| (a, b)));
            let (a, b) = ranges.min_by_key(|&(a, b)| -values[a..b].iter().sum::<i64>()).unwrap();
            json!({ "sum": values[a..b].iter().sum::<i64>(), "start": a, "end": b })
        };
        for call in list(&explanation("subarray", &text)["calls"]) {
            let std::ops::Range { start, end } = range(call);
            assert_eq!(call["best"], best(start..end, 0, end));
            let Some(cut) = call["split"].as_u64().map(|cut| cut as usize) else { continue };
            assert_eq!(call["left"], best(start..cut, 0, cut));
            assert_eq!(call["right"], best(cut..end, 0, end));
            assert_eq!(call["across"], best(start..cut, cut + 1, end));
            if end - start <= 64 {
                let leftward = (start..cut).rev().map(|at| values[at..cut].iter().sum::<i64>());
                let rightward = (cut..end).map(|at| values[cut..=at].iter().sum::<i64>());
                assert_eq!(
                    call["running_sums"],
                    json!([Vec::from_iter(leftward), Vec::from_iter(rightward)])
                );
            }
            assert_eq!(call[call["winner"].as_str().unwrap()], call["best"]);
        }
    }
}

#[test]
fn the_pegs_are_those_that_a_jump_to_the_move_gives() {
    for (disks, pegs) in [(1, 3), (4, 3), (7, 3), (64, 3), (6, 4), (64, 4), (30, 26)] {
        let solution = recurve::hanoi::FrameStewart::new(disks, pegs).unwrap();
        let told = explanation(&format!("hanoi {disks} --pegs {pegs}"), "");
        let mut numbers = Vec::new();
        for call in list(&told["calls"]) {
            let Some(number) = call["after_move"].as_u64() else { continue };
            let position = solution.position(number).unwrap();
            let stacks = Vec::from_iter((0..pegs).map(|peg| position.disks_on(peg)));
            assert_eq!(call["position"], json!(stacks), "{disks} disks, move {number}");
            numbers.push(number);
        }
        numbers.sort_unstable();
        assert_eq!(numbers.last(), Some(&solution.move_count()));
        assert!(
            !told["cut_at_depth"].is_null() || numbers.into_iter().eq(1..=solution.move_count())
        );
        let moves = list(&told["levels"]).iter().map(|level| level["moves"].as_u64().unwrap());
        assert_eq!(moves.sum::<u64>(), solution.move_count());
    }
    run("hanoi 0 --explain", "").ends(0, &["0 moves"]);
}

#[test]
fn a_recurrence_has_the_cost_of_each_level_and_their_sum() {
    let told = explanation("recurrence 7T(n/2)+n^2 --size 8", "");
    let costs = list(&told["levels"]).iter().map(|level| level["cost"].as_f64().unwrap());
    assert!(costs.eq([64.0, 112.0, 196.0, 343.0]) && told["sum"] == 715.0, "{told}");
    for odd in ["1.5T(n/2)", "T(n/1.01)+1", "9^50T(n/9)+2^n", "(n-3)T(n-1)+n!", "T(n^0.01)+1"] {
        words(&run(&format!("recurrence {odd} --svg -"), "").ends(0, &["Level 1"]).out);
    }
    run("recurrence T(n-1)+n --explain --size 999999999", "").ends(2, &["limit"]);
}

#[test]
fn what_is_called_t_of_16_is_t_of_16() {
    for (recurrence, words) in [
        ("2T(n/2)+3n,T(1)=1", "\nT(16) = 48 + 48 + 48 + 48 + 16 = 208."),
        ("2T(n/2)+n,T(1)=0", "\nT(16) = 16 + 16 + 16 + 16 + 0 = 64."),
        ("2T(n/2)+n", "If a leaf costs 1, then T(16) ="),
        ("2T(n/2)+cn", "only estimates T(16)"),
        ("2T(n-1)+1,T(0)=0 --size 64", "18446744073709551615"),
    ] {
        run(&format!("recurrence {recurrence} --explain"), "").ends(0, &[words]);
    }
    assert_eq!(explanation("recurrence 2T(n/2)+3n", "")["exact"], "208");
    assert_eq!(explanation("recurrence 2T(n/2)+n --size 10", "")["exact"], Value::Null);
}

#[test]
fn json_keeps_the_answer_and_every_digit() {
    let huge = "170141183460469231731687303715884105";
    let sorted = run("sort --explain --json", &format!("{huge}1 {huge}0")).ends(0, &[]).out;
    assert!(sorted.starts_with(&format!(r#"{{"sorted":[{huge}0,{huge}1],"explanation":"#)));
    assert!(sorted.contains(&format!(r#""left":[{huge}1]"#)), "{sorted}");
    run("sort --explain", "0.5 -1.25 1e30").ends(0, &["Sorted: -1.25, 0.5, 1e30"]);
    run("subarray --explain", "0.1 0.2 -1").ends(0, &["0.3 on 0..2"]);
    assert_eq!(list(&run("hanoi 3 --explain --json", "").json()["moves"]).len(), 7);
    assert_eq!(run("recurrence 2T(n/2)+n --explain --json", "").json()["class"], "n log n");
}

#[test]
fn a_large_input_is_cut_at_a_depth_that_every_form_states() {
    let (numbers, wide) = (array(3000).1, format!("[{0},{0}]", array(6000).1));
    for (command, input, cut) in [
        ("sort", &*numbers, "depth 3 of 12"),
        ("subarray --depth 1", &numbers, "depth 1 of 12"),
        ("hanoi 40", "", "depth 3 of 39"),
        ("hanoi 40 --depth 99", "", "depth 9 of 39"),
        ("recurrence 2T(n/2)+n --size 1024", "", "depth 3 of 10"),
        ("tree --depth 1", &wide, "depth 1 of 2"),
    ] {
        let drawing = words(&run(&format!("{command} --svg -"), input).ends(0, &[]).out);
        assert!(drawing.contains(cut), "{command}: {drawing}");
        run(&format!("{command} --html -"), input).ends(0, &[cut]);
        if !command.starts_with("tree") {
            run(&format!("{command} --explain"), input).ends(0, &[cut]);
        }
    }
    run("tree --html -", &wide).ends(0, &["depth 1 of 2"]);
    assert_eq!(run("hanoi 40 --svg tower.svg", "").ends(0, &["note"]).out, "1099511627775\n");
}

#[test]
fn files_come_beside_the_answer_and_never_replace_the_input() {
    let dir = Scratch::new();
    dir.write("numbers.txt", "2 1");
    assert_eq!(
        dir.run("sort numbers.txt --svg a.svg --html a.html", &[]).ends(0, &[]).out,
        "1\n2\n"
    );
    assert!(words(&dir.read("a.svg")).contains("1 comparison"));
    for (line, reason) in [
        ("sort numbers.txt --html ./numbers.txt", "holds the input"),
        ("subarray numbers.txt --svg b --html ./b", "both name"),
        ("sort numbers.txt --svg - --html -", "standard output"),
        ("sort numbers.txt --svg - --explain", "standard output"),
        ("hanoi 3 --html - --json", "standard output"),
        ("hanoi 3 --depth 2", "goes with"),
        ("recurrence T(n/2)+1 --size 8", "goes with"),
    ] {
        assert_eq!(dir.run(line, &[]).ends(2, &[reason]).out, "");
    }
    assert_eq!(dir.list("."), ["a.html", "a.svg", "numbers.txt"]);
    assert_eq!(dir.read("numbers.txt"), "2 1");
}

#[test]
fn a_recursion_of_ones_own_is_drawn_with_or_without_labels_and_its_text_stays_text() {
    fn halve(fork: impl Fork, n: usize, label: Option<&str>) {
        label.into_iter().for_each(|label| fork.label(|| label.into()));
        if n > 1 {
            fork.join(n, || halve(fork, n / 2, label), || halve(fork, n / 2, label));
            label.into_iter().for_each(|label| fork.note(|| label.into()));
        }
    }
    let ((), plain) = record(|fork| halve(fork, 2, None));
    let text = Walkthrough::new("Halves", &plain).to_string();
    assert!(text.starts_with("Halves\n\nsize 2\n  base\n  base\n\nLevel   Calls\n"), "{text}");

    let markup = "</svg><script>&\u{1b}";
    let ((), labelled) = record(|fork| halve(fork, 1 << 12, Some(markup)));
    let walkthrough = Walkthrough::new(markup, &labelled).operations(markup).depth(2);
    assert_eq!(words(&walkthrough.svg()).matches("</svg><script>&").count(), 1 + 7);
    assert_eq!(walkthrough.html().matches("<script>").count(), 1);
    let text = walkthrough.to_string();
    assert!(text.contains("depth 2 of 12") && !text.contains('\u{1b}'), "{text}");
}
