use std::path::PathBuf;

use super::*;
use crate::import::text::Mark;
use crate::seeded::Seeded;

fn export(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/exports").join(name)
}

fn read_export(name: &str) -> Measurement {
    let mut all = read(Some(&export(name)), &Options::default()).unwrap();
    assert_eq!(all.len(), 1);
    all.remove(0)
}

fn read_with(text: &str, options: &Options) -> Result<Vec<Measurement>, String> {
    read_stream(text.as_bytes(), "file", options).map_err(|error| error.to_string())
}

#[track_caller]
fn parse(text: &str) -> Measurement {
    read_with(text, &Options::default())
        .unwrap_or_else(|error| panic!("{text:?}: {error}"))
        .remove(0)
}

/// Every sample, as `variant n=seconds,seconds n=seconds; variant …`.
fn digest(measurement: &Measurement) -> String {
    let series = measurement.series.iter().map(|series| {
        let points =
            series.points.iter().map(|point| format!(" {}={:?}", point.n, point.samples_s));
        format!("{}{}", series.variant, points.collect::<String>().replace(['[', ']'], ""))
    });
    series.collect::<Vec<_>>().join("; ")
}

fn variants(measurement: &Measurement) -> Vec<&str> {
    measurement.series.iter().map(|series| &*series.variant).collect()
}

#[test]
fn two_columns_however_they_are_saved() {
    let tables = [
        "n,seconds\n500,0.0015\n2000,1.2345\n",
        "2000 1.2345\n500\t0.0015",
        "0.0015,500\n1.2345,2000\n",
        "Messung vom 2.1.\n\nGröße;Zeit [ms]\n500;1,5\n;\n2.000;1.234,5\n",
        "sep=;\nn;Zeit (ms);\n500;1,5;\n2\u{a0}000;1\u{a0}234,5;\n",
        "\"size\", \"time_ms\"\n\"500\",\"1.5\"\n\"2,000\",\"1,234.5\"\n",
        "n time\n500 1500 µs\n2k 0m1.2345s\n",
        "# made by bench.py\n# n time (ms)\n500 1.5\n# 1000 9\n2e3 1234.5\n",
        "Input size    Time in ms\n----------    ----------\n500           1.5\n2000.0        1234.5",
        "```\n| n | t [ms] |\n|--:|--:|\n| 500 | 1.5 |\n| 2000 | 1234.5 |\n```",
        "n,time\n-,ms\n500,1.5\n2000,1234.5\nTotal,1236\n",
        "Sorting times in ms\nMachine,Zen 3\nCores,2\nn,time\n500,1.5\n2000,1234.5\n",
        ",run,time,unit,n,note\n0,1,1.5,ms,500,ok\n1,1,1.2345,s,2000,\"slow,\nagain\"\n",
        "n,min_ms,mean_ms,median_ms,stddev_ms,comparisons\n500,1,2,1.5,1,9\n2000,1,2,1234.5,1,9\n",
        "n,seconds\n500,0.0015\nn,seconds\n2000,1.2345\n",
        "n,seconds\n-,-\n5.000E+02,1.500E-03\n2.000E+03,1.2345E+00\n",
        "n 500 1000 2000\nseconds 0.0015 - 1.2345\n",
    ];
    for text in tables {
        assert_eq!(digest(&parse(text)), "file 500=0.0015 2000=1.2345", "{text:?}");
    }
}

#[test]
fn variants_down_or_across() {
    let tables = [
        "variant,n,seconds\nmerge sort,20,2\nstd,10,3\nmerge sort,10,1\nstd,20,4\n",
        "merge sort\t10\t1\nmerge sort\t20\t2\nstd\t10\t3\nstd\t20\t4\n",
        "kind        n   s\nmerge sort  10  1\nmerge sort  20  2\nstd         10  3\nstd         20  4",
        "n,merge sort,std\n10,1,3\n20,2,4\n",
        "n;merge sort [ms];std [s];n log n\n10;1000;3;33\n20;2000;4;86\n",
        "n \"merge sort\" std\n10 1 3\n20 2 4\n",
        "algorithm,10,20,40\nmerge sort,1,2,\nstd,3,4,\n",
    ];
    for text in tables {
        assert_eq!(digest(&parse(text)), "merge sort 10=1.0 20=2.0; std 10=3.0 20=4.0", "{text:?}");
    }
    assert_eq!(variants(&parse("n,1,2,4\n10,1,2,3\n20,4,5,6\n")), ["1", "2", "4"]);
    assert_eq!(digest(&parse("n,run 1,run 2,mean\n10,1,3,2\n")), "file 10=1.0, 3.0");
    assert_eq!(
        variants(&parse("n,cpu,gpu,Kadane's O(n)\n1,1,2,3\n")),
        ["cpu", "gpu", "Kadane's O(n)"]
    );
    assert_eq!(variants(&parse("n,O(n log n),O(n)\n1,2,1\n")), ["O(n log n)", "O(n)"]);
    let orders = "algo,order,n,s\na,up,1,1\na,up,2,1\na,down,1,2\na,down,2,2\n";
    assert_eq!(variants(&parse(orders)), ["a up", "a down"]);
    assert_eq!(variants(&parse("name,n,s\nmax,1,1\nsum,1,1\nmax,2,2\nsum,2,2\n")), ["max", "sum"]);
}

#[test]
fn what_is_left_out_or_assumed_gets_a_warning() {
    let warnings = |text| parse(text).warnings.join("\n");
    assert_eq!(warnings("n,seconds\n1,1\n"), "");
    assert!(warnings("n,ms\n1,0\n2,0\n4,1\n").contains("line 2 and 1 more, with a time of zero"));
    assert!(warnings("n,ms\n0,1\n2,1\n").contains("line 2, with a size of zero"));
    assert!(warnings("n,ms\n1,n/a\n2,1\n").contains("line 2, with a cell that holds no time"));
    assert!(warnings("1,1\n2,1\n").contains("--unit"));
    assert!(warnings("n,k,ms\n1,5,1\n").contains("not used: `k`"));
}

#[test]
fn what_is_unsafe_to_guess_is_refused() {
    let cases = [
        ("", "empty"),
        ("n,seconds\n", "found no timings"),
        ("1\n2\n", "found no timings"),
        ("1,10,0.5\n2,10,0.6\n", "--size-column"),
        ("variant,n,a,b\nx,1,2,3\n", "--time-column"),
        ("n;ms\n10;1,234\n", "line 2: `1,234` is ambiguous"),
        ("n\tms\n10\t617\n20\t1.234\n", "line 3: `1.234` is ambiguous"),
        ("n;ms\n10;0,5\n20;1.5\n", "line 3: `1.5` does not fit"),
        ("n,ms\n10,1,5\n20,3,5\n", "line 2: the table has 2 columns"),
        ("n,ms\nten,1\n20,2\n30,3\n", "line 2: `ten`"),
        ("n,ms\n10,about 1\n20,2\n30,3\n", "line 2: `about 1`"),
        ("10,abc\n20,2\n30,3\n", "line 1: `abc`"),
        ("n,ms\n1.5,1\n", "line 2: `1.5` is not a size"),
        ("n,ms\n1,-1\n", "line 2: a time must be"),
        ("n,time\n1,1 ms\n2,2\n", "line 3: this time has no unit"),
        ("n a b\n1 1 1\n2 2\n3 3 3\n", "line 3: the table has 3 columns"),
        ("Merge\nn,ms\n1,1\n2,2\nQuick\nn,ms\n1,1\n2,2\n", "line 5: `Quick`"),
        ("n,ms\n1,0\n", "no timings; left out line 2"),
        ("{\"a\": 1}", "not from recurve"),
        ("{\"benchmarks\": [", "cut short"),
    ];
    for (text, cause) in cases {
        let error = read_with(text, &Options::default()).expect_err(text);
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn flags_settle_it() {
    let options = Options {
        size_column: Some("2".into()),
        time_column: vec!["3".into()],
        variant_column: Some("1".into()),
        unit: Some(1e-3),
        decimal_mark: Some(Mark::Comma),
    };
    let found = read_with("7;10;1.234\n8;10;2.000\n", &options).unwrap();
    assert_eq!(digest(&found[0]), "7 10=1.234; 8 10=2.0");
}

#[test]
fn recurves_own_export_reads_back() {
    let text = "experiment,input,variant,threads,n,round,batch,seconds\n\
        sort,saw,'=1+1,1,8,0,4,1e-6\nsort,saw,'=1+1-par,2,8,0,2,2e-6\nhanoi,,fill,1,3,1,1,0.5\n";
    let [sort, hanoi] = &read_with(text, &Options::default()).unwrap()[..] else { panic!() };
    assert_eq!([&sort.name, &sort.input, &hanoi.name, &hanoi.input], ["sort", "saw", "hanoi", ""]);
    let parallel = &sort.series[1];
    assert_eq!((parallel.threads, parallel.baseline.as_deref()), (2, Some("=1+1")));
    assert_eq!((&*parallel.points[0].rounds, &*parallel.points[0].batches), (&[0][..], &[2][..]));
    assert!(sort.warnings.is_empty());

    let json = serde_json::to_string(&crate::results::Results::new(vec![sort.clone()])).unwrap();
    assert_eq!(digest(&parse(&json)), digest(sort));
}

#[test]
fn google_benchmark_gives_times_and_not_statistics() {
    for (name, samples) in [("single", 1), ("repetitions_bigo", 3), ("aggregates_only", 0)] {
        let found = read_export(&format!("gbench_{name}.json"));
        assert_eq!(variants(&found), ["kadane", "std_sort"]);
        assert_eq!(found.machine.unwrap().cores, 2);
        for series in &found.series {
            let sizes: Vec<u64> = series.points.iter().map(|point| point.n).collect();
            assert_eq!(sizes, [1024, 4096, 16384, 65536, 262_144]);
            assert!(series.points.iter().all(|point| point.samples_s.len() == samples));
        }
    }
    let point = &read_export("gbench_aggregates_only.json").series[0].points[0];
    assert!((point.median_s - 1.354_131_97e-6).abs() < 1e-14);
    assert!(point.low_s < point.median_s && point.median_s < point.high_s);
}

#[test]
fn google_benchmark_names_come_apart() {
    let report = |names: &[&str]| {
        let entry =
            |name| format!(r#"{{"name": "{name}", "real_time": 2, "time_unit": "ms", "x": NaN}}"#);
        format!(r#"{{"benchmarks": [{}]}}"#, names.iter().map(entry).collect::<Vec<_>>().join(","))
    };
    let names = ["f<a::b>/8/1/real_time/threads:1", "f<a::b>/8/2/real_time/threads:4", "g", "g_cv"];
    let found = parse(&report(&names));
    assert_eq!(digest(&found), "f<a::b>/8 1=0.002; f<a::b>/8 2=0.002");
    assert_eq!(found.series[1].baseline.as_deref(), Some("f<a::b>/8"));
    assert!(found.warnings[0].contains("`g`, with no argument"));
    assert_eq!(variants(&parse(&report(&["f/k:1/n:5", "f/k:2/n:6"]))), ["f/k:1", "f/k:2"]);

    let grid = report(&["f/1/5", "f/2/6"]);
    assert!(read_with(&grid, &Options::default()).unwrap_err().contains("--size-column"));
    let second = Options { size_column: Some("2".into()), ..Options::default() };
    assert_eq!(digest(&read_with(&grid, &second).unwrap()[0]), "f/1 5=0.002; f/2 6=0.002");
}

#[test]
fn hyperfine_json_and_csv_give_the_same_series() {
    let cases = [
        ("scan", &["shuf -i 1-{n}"][..]),
        ("list", &["sort -n --parallel=1 in-{n}.txt", "wc -w in-{n}.txt"]),
        ("two_params", &["sort -n --parallel={threads} in-{n}.txt"; 2]),
    ];
    for (name, expected) in cases {
        let [json, csv] =
            ["json", "csv"].map(|end| read_export(&format!("hyperfine_{name}.{end}")));
        assert_eq!([variants(&json), variants(&csv)], [expected; 2]);
        for (samples, summary) in json.series.iter().zip(&csv.series) {
            assert_eq!((samples.threads, &samples.baseline), (summary.threads, &summary.baseline));
            assert!(samples.points.len() >= 4);
            for point in &samples.points {
                let median = crate::analysis::stats::median(point.samples_s.iter().copied());
                assert_eq!(median, summary.at(point.n).map(|point| point.median_s));
            }
        }
    }
    let two = &read_export("hyperfine_two_params.json").series[1];
    assert_eq!((two.threads, two.baseline.as_ref()), (2, Some(&two.variant)));
}

#[test]
fn hyperfine_files_survive_a_spreadsheet_and_a_chat() {
    let csv = "command;median;user;system;min;max;parameter_n\nf 16000;0,5;0;0;0,4;0,6;16.000\n";
    let json =
        r#"{"results": [{"command": " f\u00a016000", "median": 1, "parameters": {"n": "16000"}}]}"#;
    for text in [csv, &format!("```json\n// mine\n{json}\n```\n")] {
        assert_eq!(digest(&parse(text)), "f {n} 16000=");
    }
}

#[test]
fn hyperfine_values_that_stand_in_a_command_by_chance_stay() {
    let run = |(n, mode)| {
        let parameters = format!(r#"{{"k": "{n}", "mode": "{mode}"}}"#);
        format!(r#"{{"command": "sort -k1 {n}00.txt", "times": [1], "parameters": {parameters}}}"#)
    };
    let runs = [(1, "a"), (10, "a"), (1, "b"), (10, "b")].map(run).join(",");
    let found = parse(&format!(r#"{{"results": [{runs}]}}"#));
    assert_eq!(variants(&found), ["sort -k1 {k}00.txt (mode=a)", "sort -k1 {k}00.txt (mode=b)"]);
    let bare = r#"{"results": [{"command": "ls", "times": [1]}]}"#;
    assert!(read_with(bare, &Options::default()).unwrap_err().contains("--parameter-list"));
}

#[test]
fn criterion_totals_become_times_of_one_call() {
    let found = read_export("criterion");
    assert_eq!((&*found.name, variants(&found)), ("sort", vec!["stable", "unstable"]));
    let points = &found.series[0].points;
    assert_eq!(
        points.iter().map(|point| point.n).collect::<Vec<_>>(),
        [256, 1024, 4096, 16384, 65536]
    );
    // criterion's own estimate of this median.
    let median = crate::analysis::stats::median(points[0].samples_s.iter().copied()).unwrap();
    assert!((median - 3_665.323_593_75e-9).abs() < 1e-15);
}

#[test]
fn criterion_baselines_are_passed_over_and_changed_files_refused() {
    let root = tempfile::tempdir().unwrap();
    let write = |folder: &str, benchmark: &str, sample: &str| {
        let folder = root.path().join(folder);
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("benchmark.json"), benchmark).unwrap();
        std::fs::write(folder.join("sample.json"), sample).unwrap();
        read(Some(root.path()), &Options::default()).map_err(|error| error.to_string())
    };
    let id = r#"{"group_id": "fib 20", "function_id": null, "value_str": null}"#;
    let sample = r#"{"iters": [2], "times": [4e9]}"#;
    assert!(write("fib 20/base", id, sample).unwrap_err().contains("no criterion results"));
    assert_eq!(digest(&write("fib 20/new", id, sample).unwrap()[0]), "fib 20=2.0");
    for (id, sample) in [
        (id, r#"{"iters": [2, 4], "times": [1]}"#),
        (id, r#"{"counts": [2], "times": [1]}"#),
        (r#"{"group_id": "fib", "function": "x", "value_str": "1"}"#, sample),
    ] {
        assert!(write("fib 20/new", id, sample).unwrap_err().contains("changed its format"));
    }
}

/// What the analysis may rely on, whatever the input was.
fn assert_sound(measurements: &[Measurement], text: &str) {
    assert!(!measurements.is_empty());
    for series in measurements.iter().flat_map(|measurement| &measurement.series) {
        assert!(series.threads >= 1 && !series.variant.is_empty(), "{text:?}");
        assert!(series.failed || series.points[0].n > 0, "{text:?}");
        assert!(series.points.is_sorted_by(|a, b| a.n < b.n), "{text:?}");
        for point in &series.points {
            let summary = [point.low_s, point.median_s, point.high_s];
            let times = if point.samples_s.is_empty() { &summary[..] } else { &point.samples_s };
            assert!(times.iter().all(|&time| time > 0.0 && time.is_finite()), "{text:?}");
        }
    }
}

#[test]
fn damaged_files_are_refused_or_give_sound_series() {
    let exports = ["gbench_single.json", "hyperfine_two_params.json", "hyperfine_list.csv"];
    let mut seeds = exports.map(|name| std::fs::read_to_string(export(name)).unwrap()).to_vec();
    seeds.extend(
        [
            "Titel in ms\n\nn;a [µs];b\n1.000;1,5;2\n2.000;3,5;4\n",
            "variant,threads,n,time\na,1,2^3,1 ms\na,2,1k,2 ms\n",
            "n 1 2 4\nx 1 2 3\n",
            "# n time\n1 0m1.5s\n2 3 s\n",
        ]
        .map(String::from),
    );
    let splinters =
        ["", "", ",", ";", "\n", " ", "\t", "\"", "-", "0", "9e99", "µ", "#", "|", "^", "(", "/"];
    let mut random = Seeded::new(4);
    let mut accepted = 0;
    for round in 0..4000 {
        let mut text = seeds[round % seeds.len()].clone();
        for _ in 0..=random.below(3) {
            let start = text.floor_char_boundary(random.below(text.len() + 1));
            let end = text.floor_char_boundary(start + random.below(4));
            text.replace_range(start..end, splinters[random.below(splinters.len())]);
        }
        if let Ok(measurements) = read_with(&text, &Options::default()) {
            assert_sound(&measurements, &text);
            accepted += 1;
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn random_tables_read_back_exactly() {
    let mut random = Seeded::new(5);
    for _ in 0..500 {
        let delimiter = [",", ", ", ";", "\t", " ", "   ", " | "][random.below(7)];
        let mark = if !delimiter.contains(',') && random.below(2) == 0 { "," } else { "." };
        let mut text = ["", "Results\n\n", "# a comment\n"][random.below(3)].to_owned();
        text += ["", &format!("n{delimiter}seconds\n")][random.below(2)];
        let (mut expected, mut n) = ("file".to_owned(), 0);
        for _ in 0..2 + random.below(6) {
            n += 1 + random.below(5000);
            let time = format!("{}.{:02}", random.below(300), 1 + random.below(99));
            text += &format!(
                "{n}{delimiter}{}\n{}",
                time.replace('.', mark),
                ["", "\n"][random.below(2)]
            );
            expected += &format!(" {n}={:?}", time.parse::<f64>().unwrap());
        }
        assert_eq!(digest(&parse(&text)), expected, "{text:?}");
    }
}
