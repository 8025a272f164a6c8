use super::testing::{
    assert_warns, data, digest, export, first_times, outline, parse, read_with, refusal, variants,
};
use super::*;
use crate::import::text::Mark;
use crate::seeded::Seeded;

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
        "n,calls_per_second,time_ms_median,moves\n500,7,1.5,1\n2000,7,1234.5,3\n",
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
        ("name,n,ms\nk=1,1,1\nk=1,2,x\nk=1,3,1\n", "line 3: `x`"),
        ("n,rate (1/s)\n1,5\n", "is a rate"),
        ("n,MB/s\n1,5\n", "`MB/s` is a rate"),
        ("n,pegs,moves\n1,3,1\n2,3,3\n", "`pegs`, `moves`: choose with --time-column"),
        ("sort/10 500 3ns\nsort/20 250 6ns\nsort/40 100 13ns\n", "n may be in names"),
        ("{\"a\": 1}", "not from recurve"),
        ("{\"benchmarks\": [", "cut short"),
    ];
    for (text, cause) in cases {
        let error = refusal(text);
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

fn table(name: &str) -> Result<Measurement, String> {
    let text = std::fs::read_to_string(data("tables").join(name)).unwrap();
    read_with(&text, &Options::default()).map(|mut all| all.remove(0))
}

#[test]
fn rates_and_counts_are_never_seconds() {
    let rates = table("rate-column.csv").unwrap();
    assert_eq!(first_times(&rates), ["50.7 ns"]);
    assert_warns(&rates, "inverted");
    for text in
        ["n,x,unit\n1,4,ops/ms\n", "Lookups (ops/ms)\nn,x\n1,4\n", "n,opsPerMs,min\n1,4,3\n"]
    {
        assert_eq!(first_times(&parse(text)), ["250 µs"], "{text}");
    }
    let moves = table("counts-only.csv").unwrap().series.remove(0);
    let counts = moves.counts.unwrap();
    assert_eq!(
        (&*counts.unit, counts.points[11].operations, moves.points.len()),
        ("moves", 4095, 0)
    );
    assert!(parse("3 disks need 7 moves\n4 disks need 15 moves\n").series[0].counts.is_some());
    assert_eq!(first_times(&parse("size 1 at 4 ops/s\nsize 2 at 2 ops/s\n")), ["250 ms"]);
    let wide = parse("n,merge comparisons,heap comparisons\n2,1,1\n4,5,7\n");
    assert!(wide.series.len() == 2 && wide.series.iter().all(|series| series.counts.is_some()));
}

#[test]
fn names_are_neither_pooled_nor_torn_nor_lost() {
    let all = "1000 2000 4000 8000 16000 32000";
    let labelled = table("label-on-first-row.csv").unwrap();
    assert_eq!(outline(&labelled), format!("pairScan: {all}; mergePass: {all}"));
    assert_eq!(outline(&parse("kind,n,s\na,1,1\n,2,2\nb,1,1\n,2,2\n")), "a: 1 2; b: 1 2");
    assert_eq!(first_times(&table("unit-inside-heading.csv").unwrap()), ["1.71 ms", "89.2 µs"]);
    assert_eq!(outline(&table("nfd.csv").unwrap()), "café: 1000 2000 4000 8000");
    let grid = |a, b| outline(&parse(&format!("n,k,ms\n1,{a},1\n1,{b},1\n2,{a},2\n2,{b},2\n")));
    assert_eq!([grid(8, 64), grid(1, 2)], ["k=8: 1 2; k=64: 1 2", "file: 1 2"]);
    assert_warns(&table("zero-series.csv").unwrap(), "nothing is left of `mergePass`");
    assert_warns(&parse("n,s\n1,1\n2,2\n1,10\n2,40\n"), "far apart (20.0× at n = 2)");
    assert!(parse("n,s\n1,9\n1,1\n1,1\n1,1\n1,1\n").warnings.is_empty());
}

#[test]
fn runs_that_gave_no_time_fail_their_series() {
    let cells = "algo,n,ms\na,1,1\na,2,Timeout\na,4,>60 s\nb,1,crashed\nc,1,1\nc,2,-\n";
    assert_eq!(
        outline(&parse(cells)),
        "a: 1, it timed out at n = 2 and 4; b:, it failed at n = 1; c: 1"
    );
    assert_eq!(
        outline(&parse("n,ms\n1,timeout\n2,timeout\n")),
        "file:, it timed out at n = 1 and 2"
    );
    for text in ["n,s,status\n1,1,ok\n2,60,error\n", "n,s,exit_code\n1,1,0\n2,0.1,139\n"] {
        assert_eq!(outline(&parse(text)), "file: 1, it failed at n = 2");
    }
}

#[test]
fn bytes_that_are_not_utf8_change_no_number_in_silence() {
    let read = |mut bytes: &[u8]| read_stream(&mut bytes, "file", &Options::default());
    let found = read(b"Gr\xf6\xdfe;Zeit [\xb5s]\n1;2\n2;4 \xb5s\n").unwrap();
    assert_eq!(digest(&found[0]), "file 1=2e-6 2=4e-6");
    let error = read(b"n;ms\n1;2\n2\xa0000;4\n3;4\n").unwrap_err().to_string();
    assert!(error.starts_with("line 3") && error.contains("save the file as UTF-8"), "{error}");
}

fn log(text: &str, pattern: &str) -> Result<Measurement, String> {
    let options = Options { pattern: Some(pattern.parse()?).into(), ..Options::default() };
    read_with(text, &options).map(|mut all| all.remove(0))
}

#[test]
fn what_is_no_table_is_refused_with_what_would_work() {
    for name in ["labelled-log.txt", "one-line-log.txt"] {
        let error = table(name).unwrap_err();
        assert!(error.contains("--pattern") && !error.contains("-column"), "{error}");
    }
    assert!(
        table("sizes-in-headings.csv").unwrap_err().contains("sizes seem to be in the headings")
    );

    let text = |name| std::fs::read_to_string(data("tables").join(name)).unwrap();
    let labelled = text("labelled-log.txt");
    let fastest = log(&labelled, "Elements: {n} Fastest(ms) {time}").unwrap();
    assert_eq!((first_times(&fastest), fastest.warnings), (vec!["79.7 µs".to_owned()], vec![]));
    let both = log(&labelled, "Elements: {n} {variant}(ms) {time}").unwrap();
    assert_eq!(variants(&both), ["Fastest", "Slowest"]);
    assert_eq!(first_times(&both), ["79.7 µs", "108 µs"]);
    let all = "1000 2000 4000 8000 16000 32000";
    let named = log(&text("one-line-log.txt"), "{variant}: {n} = {time}s").unwrap();
    assert_eq!(outline(&named), format!("pairScan: {all}; mergePass: {all}"));
    assert_warns(&log(&text("one-line-log.txt"), "{n} = {time}").unwrap(), "far apart");
}

#[test]
fn patterns_read_any_log() {
    for (text, pattern) in [
        ("size 500: 1.5 ms\nsize   2,000:\n\t1234.5ms", "size {n}: {time} ms"),
        ("size 500: 1500 µs\nsize 2k: 0m1.2345s", "size {n}: {time}"),
        ("[1] 12:00 n=500 t_ms=1,5\n[2] 12:01 n= 2e3 t_ms=1234,5", "{} n={n} t_ms={time}"),
        ("took 1.5ms (500 keys)\ntook 1.2345 s (2000 keys)", "took {time} ({n} keys)"),
        ("{\"n\": 500, \"s\": 15e-4}\n{\"n\": 2000, \"s\": 1.2345}", "{\"n\": {n}, \"s\": {time}}"),
    ] {
        let found = log(text, pattern).unwrap_or_else(|error| panic!("{pattern}: {error}"));
        assert_eq!(digest(&found), "file 500=0.0015 2000=1.2345", "{pattern}");
    }
    let sorts = "Merge Sort 1: 2 ms\nQuick Sort 1: 1 ms\nQuick Sort 2: timeout\ntotal 3 ms\n";
    let found = log(sorts, "{variant} {n}: {time} ms").unwrap();
    assert_eq!(outline(&found), "Merge Sort: 1; Quick Sort: 1, it timed out at n = 2");
    assert_warns(&found, "line 4, with numbers that the pattern does not match");
    assert_eq!(first_times(&log("8: 4 ops/s", "{n}: {time}").unwrap()), ["250 ms"]);
    assert!(log("3 disks: 7 moves", "{n} disks: {time}").unwrap().series[0].counts.is_some());
    for (text, pattern, cause) in [
        ("1 2", "{n}", "once each"),
        ("1 2", "{size} {time}", "`{size}` is none of"),
        ("a 1 2", "b {n} {time}", "matches nothing"),
        ("1 1\n\n2 1:30.5", "{n} {time}", "line 3: `1:30.5`"),
        ("1 5k", "{n} {time}", "`5k` is not a time"),
    ] {
        assert!(log(text, pattern).is_err_and(|error| error.contains(cause)), "{pattern}: {cause}");
    }
}

#[test]
fn flags_settle_it() {
    let options = Options {
        size_column: Some("2".to_owned()).into(),
        time_columns: Some(vec!["3".to_owned()]).into(),
        variant_column: Some("1".to_owned()).into(),
        unit: Some(Unit::Time(1e-3)).into(),
        decimal_mark: Some(Mark::Comma).into(),
        ..Options::default()
    };
    let found = read_with("7;10;1.234\n8;10;2.000\n", &options).unwrap();
    assert_eq!(digest(&found[0]), "7 10=1.234; 8 10=2.0");
    assert_eq!(options.unused(), None);

    let options = Options { unit: Some(Unit::Time(1e-3)).into(), ..Options::default() };
    read_with("n,time\n1,5 s\n", &options).unwrap();
    assert!(options.unused().unwrap().starts_with("--unit"));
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

/// What the analysis may rely on, whatever the input was.
fn assert_sound(measurements: &[Measurement], text: &str) {
    assert!(!measurements.is_empty());
    for series in measurements.iter().flat_map(|measurement| &measurement.series) {
        assert!(series.threads >= 1 && !series.variant.is_empty(), "{text:?}");
        assert!(
            !series.gaps.is_empty() || series.counts.is_some() || series.points[0].n > 0,
            "{text:?}"
        );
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
    let exports = [
        "gbench_single.json",
        "hyperfine_two_params.json",
        "hyperfine_list.csv",
        "go_fail.txt",
        "gbench_report.csv",
        "made-up/jmh-thrpt.csv",
        "made-up/libtest.txt",
    ];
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
    for round in 0..1500 {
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
    assert!(accepted > 200, "{accepted}");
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
