use std::path::Path;

use super::{
    assert_outlines, assert_says, assert_warns, digest, first_times, outline, parse, read_export,
    read_with, refusal, size_column, variants,
};
use crate::import::{Options, read};
use crate::results::Measurement;

const SIX_SIZES: &str = "1000 4000 16000 64000 256000 1024000";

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
    assert_eq!(digest(&found), "f<a::b>/8 1=0.002; f<a::b>/8 2=0.008");
    assert_eq!(found.series[1].baseline.as_deref(), Some("f<a::b>/8"));
    assert!(found.gaps[0].detail == "`g`");
    assert_eq!(outline(&parse(&report(&["f/k:1/n:5", "f/k:2/n:6"]))), "f: 5 6");

    let grid = report(&["f/1/5", "f/2/5", "f/1/6"]);
    assert!(refusal(&grid).contains("--size-column 1\n  --size-column 2"));
    assert_eq!(outline(&read_with(&grid, &size_column("2")).unwrap()[0]), "f/1: 5 6; f/2: 5");
    assert!(read_with(&grid, &size_column("n")).unwrap_err().contains("no parameter `n`"));
}

#[test]
fn every_tool_gives_the_same_series() {
    for (file, variant, time) in [
        ("jmh.json", "B.sum", "1.00 µs"),
        ("jmh-avgt.csv", "B.sum", "1.00 µs"),
        ("jmh-thrpt.csv", "B.sum", "1.00 µs"),
        ("go-bare.txt", "Sum", "1.00 µs"),
        ("libtest.txt", "sum", "1.00 µs"),
        ("g-counter.json", "Sum", "1.00 µs"),
        ("g-template.json", "Sum<std::array<int, {n}>>", "1.00 µs"),
    ] {
        let found = read_export(&format!("made-up/{file}"));
        assert_eq!(outline(&found), format!("{variant}: {SIX_SIZES}"), "{file}");
        assert_eq!(first_times(&found), [time], "{file}");
    }
    for found in ["json", "csv"].map(|end| read_export(&format!("made-up/h-v2.{end}"))) {
        assert!(outline(&found).starts_with("./scan {n}: 1000 4000 16000 64000 256000"));
        assert_eq!(first_times(&found), ["1.00 ms"]);
    }
    assert_warns(&read_export("made-up/g-ambiguous.json"), "left out: `Grid/8/8`, `Grid/8/64`");
    assert_eq!(outline(&read_export("made-up/g-square.json")), "Gemm: 16 32 64 128 256 512");
    let reference = read_export("made-up/h-reference.json");
    assert_eq!(outline(&reference), "sleep {n}: 1 4 16 64 256; NoSize");
    assert_warns(&reference, "left out: `sleep 1`");
}

#[test]
fn different_benchmarks_are_never_pooled() {
    for (file, expected) in [
        ("made-up/g-argname-iter.json", ["Solve/iterations:10", "Solve/iterations:1000"]),
        ("made-up/g-timers.json", ["Upload (manual_time)", "Upload (real_time)"]),
        ("hyperfine_one_name.json", ["nap", "nap #2"]),
    ] {
        assert_eq!(variants(&read_export(file)), expected);
    }
    let packages = "pkg: a\nBenchmarkF/8-2 1 5 ns/op\npkg: b\nBenchmarkF/16-2 1 5 ns/op\n";
    assert_eq!(outline(&parse(packages)), "F (a): 8; F (b): 16");
}

#[test]
fn google_benchmarks_outputs_agree_and_threads_have_one_meaning() {
    for file in ["gbench_console.txt", "gbench_report.csv", "gbench_report.json"] {
        let found = read_export(file);
        let expected = "Sum: 64 512 4096 32768; Fails<int,long>: 64 512 Failed@4096";
        assert_eq!(outline(&found), expected, "{file}");
        assert!(found.series[0].points.iter().all(|point| point.samples_s.len() == 2));
    }
    assert_eq!(first_times(&read_export("gbench_console.txt")), ["46.3 ns", "92.0 ns"]);
    for version in ["183", "191"] {
        let found = read_export(&format!("made-up/g-threads-{version}.json"));
        assert_eq!(first_times(&found), ["2.00 µs"; 2]);
    }
}

#[test]
fn go_gives_samples_processors_and_failures() {
    let (sum, pairs) = ("Sum: 1000 4000 16000 64000", "Pairs: 10 40 160; NoSize");
    for file in ["go.txt", "go_print.txt"] {
        assert_eq!(outline(&read_export(file)), format!("{sum}; {pairs}"));
        assert_warns(&read_export(file), "left out: `SHA256`, `SHA512`");
    }
    assert_eq!(read_export("go.txt").series[0].points[0].samples_s, [924.5 / 1e9, 790.9 / 1e9]);
    assert!(outline(&read_export("go_cpu.txt")).starts_with(&format!("{sum}; Sum on 2: 1000")));
    let failed = format!("Sum: 1000 4000 Failed@16000 Failed@64000; {pairs}");
    assert_eq!(outline(&read_export("go_fail.txt")), failed);
    assert_eq!(outline(&read_export("go_panic.txt")), "Sum: 1000 4000; Halted");
    let one_processor = "BenchmarkF/size-10 1 5 ns/op\nBenchmarkF/size-20 1 5 ns/op\n";
    assert_eq!(outline(&parse(one_processor)), "F/size: 10 20");
}

#[test]
fn gos_suffix_is_told_from_a_number_of_the_benchmarks_own() {
    let go = |names: &str| -> String {
        names.split(' ').map(|name| format!("Benchmark{name} 1 50 ns/op\n")).collect()
    };
    assert_outlines(&[
        (&go("F/n=1/cut-8 F/n=1/cut-16 F/n=2/cut-8 F/n=2/cut-16"), "F/cut-8: 1 2; F/cut-16: 1 2"),
        (&go("F/gemm-8 F/gemm-16 F/gemm-32"), "F/gemm: 8 16 32"),
        (&go("F/size-10 F/size-10-2 F/size-20 F/size-20-2"), "F/size: 10 20; F/size on 2: 10 20"),
        (&go("F/10-2 F/10-4 F/20-2 F/20-4"), "F on 2: 10 20; F on 4: 10 20"),
    ]);
}

#[test]
fn what_a_tool_states_is_read_as_its_source_means_it() {
    let jmh = |rest: &str, unit: &str| {
        format!(
            r#"[{{"benchmark": "B.f", "params": {{"n": "8"}}, {rest}
        "primaryMetric": {{"scoreUnit": "{unit}", "rawData": [[10]]}}}}]"#
        )
    };
    let google = |version: &str, cpu: u32| {
        format!(
            r#"{{"context": {{"library_version": "{version}"}}, "benchmarks": [{{"name": "f/8/threads:4",
        "real_time": 10, "cpu_time": {cpu}, "time_unit": "s"}}]}}"#
        )
    };
    let pytest = |value: &str| {
        format!(
            r#"{{"machine_info": {{}}, "benchmarks": [{{"name": "t[n0]", "params": {{"n": {value}}},
        "stats": {{"data": [1]}}}}]}}"#
        )
    };
    for (text, expected) in [
        (jmh(r#""measurementBatchSize": 5,"#, "s/op"), "B.f 8=2.0"),
        (jmh(r#""measurementBatchSize": 5,"#, "ops/s"), "B.f 8=0.02"),
        (jmh("", "ops/hr"), "B.f 8=360.0"),
        (jmh("", "day/op"), "B.f 8=864000.0"),
        (google("v1.8.4", 10), "f 8=40.0"),
        (google("", 10), "f 8=10.0"),
        (google("v0.3.0", 10), "f 8=10.0"),
        (google("v0.3.0", 40), "f 8=40.0"),
        (pytest(r#""UNSERIALIZABLE[np.int64(256)]""#), "t 256=1.0"),
        (pytest("[16, 16]"), "t 16=1.0"),
    ] {
        assert_eq!(digest(&parse(&text)), expected, "{text}");
    }
    assert!(refusal(&pytest(r#""UNSERIALIZABLE[<Graph>]""#)).contains("no sizes"));
    assert_outlines(&[
        (
            "f/10  time:   [26.0 µs 26.2 µs 26.5 µs]\nf/20\n  time:   [1.0 ms 1.1 ms 1.2 ms]",
            "f: 10 20",
        ),
        (
            "Benchmark (n) Mode Cnt Score Error Units\nB.f 8 avgt 5 1.0 ± 0.1 us/op\nB.f 9 avgt 2.0 us/op",
            "B.f: 8 9",
        ),
    ]);
}

#[test]
fn pytest_parameters_need_not_be_numbers() {
    let found = read_export("pytest.json");
    let sizes = "100 400 1600 6400";
    let expected =
        format!("test_reduce/sum: {sizes}; test_reduce/sorted: {sizes}; test_max: 2 4 8; NoSize");
    assert_eq!(outline(&found), expected);
    assert_warns(&found, "left out: `test_plain`");
    let summary = r#"{"machine_info": {}, "benchmarks": [{"name": "t[5]", "params": {"n": 5},
        "stats": {"median": 2, "min": 1, "max": 4}}]}"#;
    let point = &parse(summary).series[0].points[0];
    assert_eq!((point.n, point.low_s, point.median_s, point.high_s), (5, 1.0, 2.0, 4.0));
}

#[test]
fn jmh_modes_locales_and_secondary_results() {
    let entry = |mode: &str, metric: &str| {
        let head = r#""benchmark": "a.B.f", "threads": 2, "params": {"size": "8"}"#;
        format!(r#"{{{head}, "mode": "{mode}", "primaryMetric": {{"score": "NaN", {metric}}}}}"#)
    };
    let rate = entry("thrpt", r#""scoreUnit": "ops/ms", "rawData": [[4], [8]]"#);
    let sampled =
        entry("sample", r#""scoreUnit": "s/op", "rawDataHistogram": [[[[1, 3], [5, 1]]]]"#);
    let found = parse(&format!("[{rate}, {sampled}]"));
    assert_eq!(digest(&found), "B.f (thrpt) 8=0.0005, 0.00025; B.f (sample) 8=2.0");
    let csv = r#""Benchmark","Mode","Threads","Samples","Score","Score Error (99,9%)","Unit","Param: n"
"a.B.f","avgt",1,5,"1,500",NaN,"ms/op",8
"a.B.f:gc.alloc.rate","avgt",1,5,"9,000",NaN,"MB/sec",8"#;
    assert_eq!(first_times(&parse(csv)), ["1.50 ms"]);
    assert_says(&parse(csv), "Secondary results");
}

#[test]
fn n_is_found_in_names_and_never_in_other_numbers() {
    let lines = |names: &str| -> String {
        names.split(',').map(|name| format!("test {name} ... bench: 5 ns/iter (+/- 1)\n")).collect()
    };
    for (names, expected) in [
        ("tests::sort_100,tests::sort_10k,tests::sort_1_000_000", "tests::sort: 100 10000 1000000"),
        ("sha256_1kb,sha256_4kb,sha512_1kb", "sha256: 1024 4096; sha512: 1024"),
        ("sha-256/64,sha-256/128", "sha-256: 64 128"),
        ("radix_100,radix_1000", "radix: 100 1000"),
        ("sum_u32_10,sum_u32_20", "sum_u32: 10 20"),
        ("sort_100_threads_2,sort_200_threads_2", "sort_{n}_threads on 2: 100 200"),
        ("Sort100Random,Sort900Random", "Sort{n}Random: 100 900"),
        ("mul/8x8,mul/16x16", "mul: 8 16"),
        ("sort1/100,sort2/500", "sort1: 100; sort2: 500"),
        ("f/size=8/cutoff=2,f/size=8/cutoff=4", "f/cutoff=2: 8; f/cutoff=4: 8"),
        ("f/8/iterations:900,f/16/iterations:400", "f: 8 16"),
    ] {
        assert_eq!(outline(&parse(&lines(names))), expected);
    }
    for names in [
        "sha-224,sha-256,sha-512",
        "sha3-256,sha3-512",
        "blake2b_256,blake2b_512",
        "add_u8,add_u16,add_u32",
        "add_32bit,add_64bit",
        "sort_1,sort_2,sort_3",
        "sum/threads=2,sum/threads=4",
        "sum_4_threads,sum_8_threads",
        "sum/iterations:10,sum/iterations:100",
    ] {
        assert!(refusal(&lines(names)).starts_with("there are no sizes"), "{names}");
    }
    let failed = parse(&(lines("f_10,f_20") + "test f_40 ... FAILED\n"));
    assert_eq!(outline(&failed), "f: 10 20 Failed@40");
}

#[test]
fn formats_that_are_not_read_are_refused_by_name() {
    for (text, name) in [
        (r#"{"HostEnvironmentInfo": {}, "Benchmarks": []}"#, "BenchmarkDotNet"),
        ("{\"Action\":\"start\"}\n{\"Action\":\"pass\"}", "go test -json"),
    ] {
        assert!(refusal(text).contains(name), "{}", refusal(text));
    }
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
    assert!(refusal(bare).contains("--parameter-list"));
    let crashes = outline(&read_export("made-up/h-crashes.json"));
    assert!(crashes.starts_with("./scan {n}: ExitStatus@1000 ExitStatus@4000"), "{crashes}");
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

/// Writes a benchmark whose calls take `seconds`, and returns its folder.
fn save(
    root: &Path,
    id: &str,
    throughput: &str,
    baseline: &str,
    seconds: u32,
) -> std::path::PathBuf {
    let folder = root.join(id).join(baseline);
    let mut parts = id.split('/').map(|part| format!("{part:?}"));
    let [group, function, value] = [(); 3].map(|()| parts.next().unwrap_or("null".into()));
    let keys = format!(r#""group_id": {group}, "function_id": {function}, "value_str": {value}"#);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(
        folder.join("benchmark.json"),
        format!(r#"{{{keys}, "throughput": {throughput}}}"#),
    )
    .unwrap();
    std::fs::write(
        folder.join("sample.json"),
        format!(r#"{{"iters": [1], "times": [{seconds}e9]}}"#),
    )
    .unwrap();
    folder
}

fn criterion(benchmarks: &[(&str, &str)], options: &Options) -> Measurement {
    let root = tempfile::tempdir().unwrap();
    for (id, throughput) in benchmarks {
        save(root.path(), id, throughput, "new", 1);
    }
    read(root.path(), options).unwrap().remove(0)
}

#[test]
fn criterions_throughput_comes_first() {
    let (few, many) =
        (r#"{"BytesDecimal": 10}"#, r#"{"ElementsAndBytes": {"elements": 90, "bytes": 1}}"#);
    let one = r#"{"Elements": 1}"#;
    for (benchmarks, expected) in [
        ([("g/sha-224", few), ("g/sha-256", few)], "sha-224: 10; sha-256: 10"),
        ([("g/f/tiny", few), ("g/f/huge", many)], "f: 10 90"),
        ([("g/f/1KB", few), ("g/f/1MB", many)], "f: 10 90"),
        ([("g/f/4x4", few), ("g/f/8x8", many)], "f: 10 90"),
        ([("g/n=10/threads=2", few), ("g/n=90/threads=2", many)], "g on 2: 10 90"),
        ([("g/f-par-1t/10", few), ("g/f-par-2t/10", few)], "f-par: 10; f-par on 2: 10"),
        ([("g/f/10", one), ("g/f/20", one)], "f: 10 20"),
        ([("sort 10/f", "null"), ("sort 20/f", "null")], "f: 10 20"),
    ] {
        assert_eq!(outline(&criterion(&benchmarks, &Options::default())), expected);
    }
    let benchmarks = [("g/f/3", few), ("g/f/5", many)];
    assert_says(&criterion(&benchmarks, &Options::default()), "n is 10, the throughput");
    let own = [("g/f/6", r#"{"Elements": 64}"#), ("g/f/9", r#"{"Elements": 512}"#)];
    assert_eq!(outline(&criterion(&own, &Options::default())), "f: 6 9");
    assert_eq!(outline(&criterion(&benchmarks, &size_column("1"))), "f: 3 5");
}

#[test]
fn criterions_baselines_ages_and_units() {
    let root = tempfile::tempdir().unwrap();
    let read = |baseline: Option<&str>| {
        let options = Options { baseline: baseline.map(String::from).into(), ..Options::default() };
        read(root.path(), &options).map(|mut all| all.remove(0)).map_err(|error| error.to_string())
    };
    save(root.path(), "g/f/8", "null", "main", 2);
    let older = save(root.path(), "g/f/8", "null", "new", 1);
    let newer = save(root.path(), "g/f/9", "null", "new", 1);
    assert_eq!(digest(&read(Some("main")).unwrap()), "f 8=2.0");
    assert!(read(Some("other")).unwrap_err().contains("`main`, `new`"));

    let sample = std::fs::File::options().write(true).open(older.join("sample.json")).unwrap();
    sample
        .set_modified(std::time::SystemTime::now() - std::time::Duration::from_hours(80))
        .unwrap();
    std::fs::write(newer.join("raw.csv"), "unit,iteration_count\ng,f,9,,,5.0,cycles,1\n").unwrap();
    let found = read(None).unwrap();
    assert_warns(&found, "3 days older");
    assert_warns(&found, "measured `cycles`");
    assert_eq!(digest(&found), "f 8=1.0; f");
}

#[test]
fn criterion_baselines_are_passed_over_and_changed_files_refused() {
    let root = tempfile::tempdir().unwrap();
    let write = |folder: &str, benchmark: &str, sample: &str| {
        let folder = root.path().join(folder);
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("benchmark.json"), benchmark).unwrap();
        std::fs::write(folder.join("sample.json"), sample).unwrap();
        read(root.path(), &Options::default()).map_err(|error| error.to_string())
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
