//! `run`, `list`, `fit` and `compare`, as the command line promises them.

use crate::common::{Ran, Scratch, timings};

#[test]
fn run_prints_the_contract_and_report_redraws_it() {
    let dir = Scratch::new();
    let line = "run mergesort --variant textbook,textbook-par --sizes 64,2^7..256 --threads 1,2 --seed 9 --json";
    let ran = dir.run(line, &[]).ends(0, &["debug build"][..usize::from(cfg!(debug_assertions))]);
    let document = ran.json();
    let experiment = &document["experiments"][0];
    assert_eq!((&document["format"], &experiment["seed"]), (&1.into(), &9.into()));
    assert_eq!([&experiment["name"], &experiment["input"]], ["mergesort", "random"]);
    assert!(experiment["machine"]["cpu"].is_string() && experiment["machine"]["cores"].is_u64());
    let series = experiment["series"].as_array().unwrap();
    let measured = Vec::from_iter(
        series.iter().map(|s| (s["variant"].as_str().unwrap(), s["threads"].as_u64().unwrap())),
    );
    assert_eq!(measured, [("textbook", 1), ("textbook-par", 1), ("textbook-par", 2)]);
    for (point, n) in series[0]["points"].as_array().unwrap().iter().zip([64, 128, 256]) {
        let [low, median, high] =
            ["low_s", "median_s", "high_s"].map(|key| point[key].as_f64().unwrap());
        assert!(point["n"] == n && 0.0 < low && low <= median && median <= high);
    }
    for key in ["best", "plausible", "exponent", "exponent_low", "exponent_high"] {
        assert!(series[0]["growth"].get(key).is_some(), "{key}");
    }
    assert_eq!(series[0]["expected"], "n log n");
    // The scratch buffer, and whatever a pool thread that is still starting up may add.
    assert!((256 * 4..32_768).contains(&series[0]["heap"]["peak_bytes"].as_u64().unwrap()));
    assert!(!ran.out.contains(dir.path("").to_str().unwrap().trim_end_matches('/')));

    let drawn = dir.list("plots");
    for plot in
        ["time", "time-linear", "normalised", "levels", "speedup", "speedup-threads", "prediction"]
    {
        let name = format!("plots/mergesort.random_{plot}.svg");
        std::fs::remove_file(dir.path(&name)).expect(&name);
    }
    assert_eq!(dir.run("report --json", &[]).ends(0, &[]).json(), document);
    assert_eq!(dir.list("plots"), drawn);
    dir.run("report --wide", &[])
        .ends(0, &["speed-up", "exponent", "theory", "by count", "by time"]);
}

#[test]
fn list_names_what_run_takes() {
    let dir = Scratch::new();
    let listed = dir.run("list --json", &[]).ends(0, &[]).json();
    let names =
        Vec::from_iter(listed["experiments"].as_array().unwrap().iter().map(|e| &e["name"]));
    assert_eq!(
        names[..6],
        ["max-subarray", "mergesort", "hanoi", "game-tree", "tictactoe", "reversi"]
    );
    dir.run("list", &[]).ends(0, &["rayon-unstable", "nearly-sorted", "best-order"]);
    dir.run("completions bash", &[]).ends(0, &["--fail-over"]);
}

#[test]
fn absurd_and_mistaken_requests_are_refused_before_anything_is_written() {
    let dir = Scratch::new();
    let cases = [
        ("run --sizes 1T", "limit"),
        ("run hanoi --sizes 65", "limits are 0 to 28 disks"),
        ("run mergesort --sizes 0", "limits are 1 to"),
        ("run mergesort --sizes 1..1M+1", "limit of 10000 sizes"),
        ("run --threads 100000", "1024"),
        ("run --threads 0", "1024"),
        ("run --budget 1000h", "one week"),
        ("run bogosort", "choose from max-subarray"),
        ("run hanoi --variant kadane", "choose from textbook"),
        ("run hanoi --input saw", "input kind `saw`"),
        ("run --at-most fast", "fast"),
        ("time --sizes 1T --input random cat", "limit"),
        ("time --sizes 1..8 true", "{n}"),
        ("report nowhere", "nowhere"),
    ];
    for (line, reason) in cases {
        dir.run(line, &[]).ends(2, &[reason]);
    }
    assert_eq!(dir.list(""), [""; 0]);
}

#[test]
fn more_threads_than_cores_are_called_out() {
    let threads = std::thread::available_parallelism().unwrap().get() + 1;
    let line = format!("run hanoi --variant tuned-par --sizes 3 --budget 0.2s --threads {threads}");
    Scratch::new().run(&line, &[]).ends(0, &[&format!("{threads} threads took turns")]);
}

#[test]
fn at_most_passes_fails_or_cannot_decide() {
    let dir = Scratch::new();
    dir.write("square.csv", timings(|n| n * n * 1e-9));
    dir.write("two.csv", "n,seconds\n100,0.001\n200,0.002\n");
    dir.run("fit square.csv --at-most n^2", &[]).ends(0, &["n^2"]);
    dir.run("fit square.csv --at-most", &["n log n"]).ends(1, &["grows faster than n log n"]);
    dir.run("fit two.csv --at-most n", &[]).ends(3, &["show no class"]);
    dir.run("fit two.csv square.csv --at-most n", &[]).ends(1, &[]);
    assert_eq!(dir.list(""), ["square.csv", "two.csv"]);
}

#[test]
fn compare_fails_only_on_a_slowdown_that_the_data_support() {
    let dir = Scratch::new();
    dir.write("old.csv", timings(|n| n * 1e-8));
    dir.write("same.csv", timings(|n| n * 1.08e-8));
    dir.write("slow.csv", timings(|n| n * 1.3e-8));
    dir.write("square.csv", timings(|n| n * n * 1e-11));
    dir.write("other.csv", "n,seconds\n3,0.1\n5,0.2\n");
    dir.run("compare old.csv same.csv --fail-over 10%", &[]).ends(0, &["1.08×"]);
    dir.run("compare old.csv slow.csv --fail-over 10%", &[]).ends(1, &["1.30×", "slower"]);
    dir.run("compare slow.csv old.csv --fail-over 10%", &[]).ends(0, &["faster"]);
    dir.run("compare old.csv square.csv", &[]).ends(0, &["changed from n to n^2"]);
    dir.run("compare old.csv other.csv", &[]).ends(2, &["in common"]);

    let saved = include_str!("../data/results/format-1.json");
    dir.write("here/a.json", saved);
    dir.write("there.json", saved.replace("\"cores\":2", "\"cores\":64"));
    dir.run("compare here there.json --fail-over 10%", &[]).ends(0, &["machines differ", "1.00×"]);
}

#[test]
fn different_variants_are_not_compared_and_an_empty_run_is_an_error() {
    let dir = Scratch::new();
    for variant in ["tuned", "textbook"] {
        dir.run("run hanoi --sizes 8..10 --budget 0.3s --variant", &[variant]).ends(0, &[]);
    }
    dir.run("compare plots/history plots", &[]).ends(2, &["only in the old run", "in common"]);
    dir.run("run max-subarray --variant brute-force --sizes 100M --budget 0.1s", &[])
        .ends(2, &["nothing was measured"]);
}

#[test]
fn the_sequential_mergesort_reports_its_own_comparisons() {
    let line =
        "run mergesort --variant textbook --input sorted --sizes 2^13,2^14 --budget 60s --json";
    let dir = Scratch::new();
    let document = dir.run(line, &[]).ends(0, &[]).json();
    let counts = &document["experiments"][0]["series"][0]["counts"]["points"];
    // On sorted input each merge ends when its left half does: (n/2) log n.
    assert_eq!([&counts[0]["operations"], &counts[1]["operations"]], [13 << 12, 14 << 13]);
}

#[test]
fn a_narrower_run_says_what_moved_to_the_history() {
    let dir = Scratch::new();
    let run = |variants| dir.run("run hanoi --sizes 3..5 --budget 0.1s --variant", &[variants]);
    assert!(!run("textbook").err.contains("wider") && !run("textbook,tuned").err.contains("wider"));
    run("tuned").ends(0, &["replaces one that also had textbook", "hanoi.tower.0002.json"]);
}

#[test]
fn a_misspelt_instruction_set_is_refused_and_a_cap_is_recorded() {
    let dir = Scratch::new();
    let capped = |cap: &str| -> Ran {
        let args =
            ["run", "hanoi", "--variant", "tuned", "--sizes", "3", "--budget", "20ms", "--json"];
        dir.command(&args).env("RECURVE_ISA", cap).output().unwrap().into()
    };
    capped("avx9").ends(2, &["RECURVE_ISA", "avx2"]);
    assert_eq!(capped("portable").json()["experiments"][0]["instruction_set"], "portable");
}

#[test]
fn without_valgrind_the_flag_says_how_to_install_it() {
    let dir = Scratch::new();
    let ran: Ran = dir.command(&["run", "--instructions"]).env("PATH", "").output().unwrap().into();
    ran.ends(2, &["apt-get install valgrind"]);
    assert_eq!(dir.list(""), [""; 0]);
}

#[test]
#[ignore = "needs valgrind"]
fn instructions_cover_only_the_call_and_repeat_to_the_digit() {
    let line = "run max-subarray --variant kadane,brute-force --sizes 32..2048 --budget 5s --instructions --json";
    let dir = Scratch::new();
    let [first, second] = [(); 2].map(|()| dir.run(line, &[]).ends(0, &[]).json());
    for (place, class) in [(0, "n^2"), (1, "n")] {
        let [counted, again] =
            [&first, &second].map(|run| &run["experiments"][0]["series"][place]["instructions"]);
        assert_eq!(counted["growth"]["plausible"], serde_json::json!([class]));
        assert_eq!(counted["points"][0], again["points"][0]);
    }
    // Starting the process alone takes some hundreds of thousands.
    let kadane = &first["experiments"][0]["series"][1]["instructions"]["points"][0];
    assert!((32..32 * 500).contains(&kadane["instructions"].as_u64().unwrap()), "{kadane}");
}

#[cfg(target_os = "linux")]
#[test]
fn under_a_memory_cap_the_smaller_sizes_are_kept() {
    let dir = Scratch::new();
    let line = "ulimit -v 1000000; \"$0\" run max-subarray --variant read --sizes 1k,2k,2^28 \
                --threads 1 --budget 100h --json";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", line, env!("CARGO_BIN_EXE_recurve")]).current_dir(dir.path(""));
    let ran = Ran::from(
        shell.env("RAYON_NUM_THREADS", "2").env("MALLOC_ARENA_MAX", "2").output().unwrap(),
    );
    let document = ran.ends(0, &[]).json();
    let series = &document["experiments"][0]["series"][0];
    assert_eq!(series["gaps"][0]["reason"], "memory");
    assert_eq!(series["points"].as_array().unwrap().len(), 2);
}
