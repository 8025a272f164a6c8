//! What tables, plots and the page say: by size, at a crossover, and of a choice of results.

use crate::common::Scratch;
use serde_json::{Value, json};

const FORMAT_1: &str = include_str!("../data/results/format-1.json");

fn series(variant: &str, sizes: &[u64], seconds: &dyn Fn(f64) -> f64) -> Value {
    let point = |&n: &u64| json!({"n": n, "samples_s": [seconds(n as f64)]});
    json!({"variant": variant, "threads": 1, "points": Vec::from_iter(sizes.iter().map(point))})
}

fn doubling(from: u64, count: u32) -> Vec<u64> {
    (0..count).map(|power| from << power).collect()
}

/// A folder `plots` with these experiments.
fn saved(experiments: &[Value]) -> Scratch {
    let dir = Scratch::new();
    dir.write("plots/saved.json", json!({"format": 1, "experiments": experiments}).to_string());
    dir
}

/// Three input kinds of a sort with two variants, and another experiment that comes first.
fn course() -> Scratch {
    let sort = |input: &str, factor: f64| {
        let textbook = series("textbook", &doubling(64, 8), &|n| factor * 1e-9 * n * n.log2());
        let other = series("other", &doubling(64, 8), &|n| 1e-7 * n * n);
        json!({"name": "sort", "input": input, "rank": 1, "series": [other, textbook],
               "headline": "textbook"})
    };
    let scan = series("scan", &doubling(64, 8), &|n| 1e-9 * n);
    let scan = json!({"name": "zigzag", "rank": 0, "series": [scan]});
    saved(&[sort("random", 2.0), sort("sorted", 1.0), sort("worst", 3.0), scan])
}

/// The words of a plot, which must be well-formed.
fn words(dir: &Scratch, file: &str) -> Vec<String> {
    let svg = dir.read(file);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let texts = svg.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(String::from)).collect()
}

fn curves(dir: &Scratch, file: &str) -> Vec<String> {
    words(dir, file).into_iter().filter(|text| text.starts_with("c·")).collect()
}

#[track_caller]
fn assert_has_row(text: &str, row: &str) {
    let plain = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
    assert!(text.lines().any(|line| plain(line) == row), "no `{row}` in\n{text}");
}

#[test]
fn the_table_by_size_has_the_exercises_columns_in_every_format() {
    let mut sort = series("sort", &doubling(256, 6), &|n| 1e-8 * n * n.log2());
    let counts = doubling(256, 6).into_iter().map(|n| json!({"n": n, "operations": n * 8}));
    sort["counts"] = json!({"unit": "swaps", "points": Vec::from_iter(counts)});
    sort["expected"] = "n log n".into();
    let dir = saved(&[json!({"name": "e", "series": [sort]})]);
    let out = dir.run("report --format csv,md", &[]).ends(0, &[]).out;
    // 1024 · 10 · 10 ns, and 2048 · 11 ÷ (1024 · 10).
    assert_has_row(&out, "n time t ÷ (n log n) t(2n)/t(n) swaps");
    assert_has_row(&out, "1,024 102 µs 10.0 ns 2.20 8,192");
    assert_has_row(&out, "8,192 1.06 ms 10.0 ns – 65,536");
    assert!(dir.read("plots/e_table.md").contains("| 1,024 | 102 µs | 10.0 ns | 2.20 | 8,192 |"));
    assert!(dir.read("plots/index.html").contains("<td>1,024</td><td>102 µs</td><td>10.0 ns</td>"));

    let csv = dir.read("plots/e_by-size.csv");
    let rows = Vec::from_iter(csv.lines().map(|line| Vec::from_iter(line.split(','))));
    let figure = |title: &str| -> f64 {
        rows[3][rows[0].iter().position(|t| *t == title).unwrap()].parse().unwrap()
    };
    let exact = [("n", 1024.0), ("seconds", 1.024e-4), ("per_growth", 1e-8), ("ratio", 2.2)];
    assert!(exact.iter().all(|(title, value)| (figure(title) / value - 1.0).abs() < 1e-9), "{csv}");
}

#[test]
fn a_ratio_is_of_twice_the_size_whatever_the_steps_or_of_one_disk_more() {
    let square = series("square", &[100, 300, 600, 1000], &|n| 1e-6 * n * n);
    let tower = series("tower", &[10, 11, 12, 13, 14], &|n| 1e-6 * n.exp2());
    let dir = saved(&[
        json!({"name": "a", "series": [square]}),
        json!({"name": "b", "unit": "disks", "series": [tower]}),
    ]);
    let out = dir.run("report --reference n^2", &[]).ends(0, &["t(n+1)/t(n)"]).out;
    assert_has_row(&out, "100 10.0 ms 1.00 µs ≈ 4.00");
    assert_has_row(&out, "300 90.0 ms 1.00 µs 4.00");
    assert_has_row(&out, "600 360 ms 1.00 µs –");
    assert_has_row(&out, "10 1.02 ms 10.2 µs 2.00");
}

#[test]
fn the_terminal_gets_100_columns_and_the_rest_on_request() {
    let dir = Scratch::new();
    dir.write("plots/saved.json", FORMAT_1.replace("std-stable", &"long name ".repeat(20)));
    let printed = |flags: &str| dir.run(&format!("report --input random {flags}"), &[]).out;
    let widest = |text: &str| text.lines().map(|line| line.chars().count()).max().unwrap();
    let (plain, by_size, wide) = (printed(""), printed("--by-size"), printed("--wide"));
    assert!(widest(&plain) <= 100 && widest(&by_size) <= 100, "{by_size}");
    assert!(plain.contains("verdict") && !plain.contains("by time") && wide.contains("by time"));
    assert!(!plain.contains("t(2n)") && by_size.contains("t(2n)"));
}

#[test]
fn a_crossover_is_in_the_table_the_plot_the_page_and_the_json() {
    let school = series("school", &doubling(4, 9), &|n| 1e-9 * n * n);
    let fast =
        series("karatsuba", &doubling(4, 9), &|n| 1e-9 * 47.6f64.powf(0.415) * n.powf(1.585));
    let dir = saved(&[json!({"name": "e", "unit": "limbs", "series": [school, fast]})]);
    let sentence = "karatsuba is faster than school above about 48 limbs";
    dir.run("report --format md", &[]).ends(0, &[sentence]);
    for file in ["e_time.svg", "e_table.md", "index.html"] {
        assert!(dir.read(&format!("plots/{file}")).contains(sentence), "{file}");
    }
    let found = &dir.run("report --json", &[]).json()["experiments"][0]["crossovers"];
    let expected =
        json!({"winner": "karatsuba", "loser": "school", "n": 48, "low": 43, "high": 53});
    assert_eq!(*found, json!([expected]));
}

#[test]
fn many_crossovers_get_a_few_sentences_and_a_table() {
    let line = |k: i32| {
        let k = f64::from(k);
        series(&format!("v{k}"), &doubling(1, 13), &|n| 1e-9 * (n / 64.0).powf(1.0 + k / 4.0))
    };
    let dir = saved(&[json!({"name": "e", "series": Vec::from_iter((0..9).map(line))})]);
    let out = dir.run("report", &[]).ends(0, &["33 more sizes"]).out;
    assert_eq!(out.matches("is faster than").count(), 3);
    assert!(dir.read("plots/index.html").matches("<tr><td>v").count() >= 9 + 36);
}

#[test]
fn counts_without_times_instructions_and_failures_are_all_shown() {
    let moves = (3..12).map(|n| json!({"n": n, "operations": (1 << n) - 1}));
    let moves = json!({"variant": "tower", "threads": 1, "points": [],
                       "counts": {"unit": "moves", "points": Vec::from_iter(moves)}});
    let failed = json!({"variant": "broken", "threads": 1, "points": [], "failed": true,
                        "stopped": "it crashed"});
    let mut scan = series("scan", &doubling(1024, 8), &|n| 1e-9 * n);
    let executed = doubling(1024, 7).into_iter().map(|n| json!({"n": n, "instructions": 5 * n}));
    scan["instructions"] = json!({"points": Vec::from_iter(executed)});
    let dir = saved(&[
        json!({"name": "a", "series": [moves, failed.clone()]}),
        json!({"name": "b", "series": [scan]}),
        json!({"name": "c", "series": [failed]}),
    ]);
    let said = ["2^n, from moves", "broken: it crashed", "328k at 65,536"];
    let out = dir.run("report --format csv,md", &[]).ends(0, &said).out;
    assert_has_row(&out, "broken failed");
    assert_has_row(&out, "10 0.999 2.00 1,023");
    assert!(out.contains("n, from instructions and time"), "{out}");
    assert!(words(&dir, "plots/a_counts.svg").contains(&"tower: 2ⁿ".into()));
    assert!(words(&dir, "plots/b_instructions.svg").contains(&"scan: n".into()));
    assert!(!dir.path("plots/a_time.svg").exists());
    assert_eq!(dir.read("plots/index.html").matches("<li>broken failed").count(), 4);
}

#[test]
fn the_page_opens_with_a_card_for_each_headline_in_the_catalogues_order() {
    let dir = course();
    dir.run("report", &[]).ends(0, &[]);
    let page = dir.read("plots/index.html");
    let cards = Vec::from_iter(page[..page.find("<section").unwrap()].split("<article").skip(1));
    assert!(cards.len() == 4 && cards[0].contains("zigzag"));
    assert!(cards[1].contains("textbook <strong>grows as n log n</strong>"));
    assert!(cards[1].contains("c·n·log₂ n, c = 2.00 ns") && !cards[1].contains("other, n ="));
}

#[test]
fn a_choice_is_drawn_into_another_folder() {
    let dir = course();
    let line = "report --experiment sort --variant textbook --overlay-inputs --out slide --title";
    dir.run(line, &["Best & <worst>"]).ends(0, &["textbook, worst"]);
    assert_eq!(dir.list("plots"), ["saved.json"]);
    let files = [
        ".recurve-files",
        "index.html",
        "sort_normalised.svg",
        "sort_time-linear.svg",
        "sort_time.svg",
    ];
    assert_eq!(dir.list("slide"), files);
    let words = words(&dir, "slide/sort_time.svg");
    assert_eq!(words[0], "Best & <worst>");
    let lines = words.iter().filter(|text| text.starts_with("textbook") || text.contains("other"));
    assert_eq!(Vec::from_iter(lines), ["textbook, random", "textbook, sorted", "textbook, worst"]);
    assert!(dir.read("slide/index.html").contains("\">Best &amp; &lt;worst&gt;</h1>"));

    dir.run("report --variant scan --reference n^2 --out slide", &[]).ends(0, &["t ÷ n^2"]);
    let drawn = curves(&dir, "slide/zigzag_time.svg");
    assert!(drawn.len() == 1 && drawn[0].starts_with("c·n²,"), "{drawn:?}");
    dir.run("report --variant scan --reference none --out slide", &[]).ends(0, &[]);
    assert!(curves(&dir, "slide/zigzag_time.svg").is_empty());
}

#[test]
fn a_choice_that_cannot_be_met_says_why_and_writes_nothing() {
    let dir = course();
    for (flags, words) in [
        ("--experiment sorts --out x", "no experiment `sorts`; they have `sort`, `zigzag`"),
        ("--experiment sort --variant other,scan --out x", "no variant `scan`"),
        ("--reference fast --out x", "or write none"),
        ("--title T", "--out"),
        ("--variant scan --format png", "needs --out"),
        ("--variant scan --out ./plots", "holds results"),
    ] {
        dir.run(&format!("report {flags}"), &[]).ends(2, &[words]);
    }
    dir.run("report --variant scan", &[]).ends(0, &["zigzag", "Nothing was drawn"]);
    assert_eq!([dir.list(""), dir.list("plots")], [["plots"], ["saved.json"]]);
}

#[test]
fn no_curve_is_fitted_through_fewer_than_three_sizes() {
    let of = |name: &str, count| json!({"name": name, "series": [series("v", &doubling(64, count), &|n| 1e-9 * n)]});
    let dir = saved(&[of("one", 1), of("two", 2), of("three", 3)]);
    dir.run("report --reference n --out x", &[]).ends(0, &[]);
    let drawn =
        ["one", "two", "three"].map(|name| curves(&dir, &format!("x/{name}_time.svg")).len());
    assert_eq!(drawn, [0, 0, 1]);
}

#[test]
fn a_png_shows_its_plot_at_print_resolution_and_stays_ours() {
    // Times of zero have no place on log axes, which leaves the one plot on linear ones.
    let dir = saved(&[json!({"name": "e", "series": [series("v", &[1, 2, 3], &|_| 0.0)]})]);
    dir.run("report --format png", &[]).ends(0, &[]);
    dir.run("report", &[]).ends(0, &[]);
    let pngs = dir.list("plots").into_iter().filter(|name| name.ends_with(".png"));
    assert_eq!(Vec::from_iter(pngs), ["e_time-linear.png"]);

    let file = std::fs::read(dir.path("plots/e_time-linear.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let row = reader.next_frame(&mut bytes).unwrap().line_size;
    let count = |rows: &[u8], colour: [u8; 3]| rows.chunks(3).filter(|dot| *dot == colour).count();
    assert_eq!(reader.info().width, 2040);
    assert!(count(&bytes[..100 * row], [30, 30, 30]) > 500, "the title has ink");
    assert!(count(&bytes, [0, 114, 178]) > 3000, "the series has its line");
}
