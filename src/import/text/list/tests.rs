use std::io::{self, Read};

use super::*;
use crate::seeded::Seeded;

fn list(text: &str, options: &Options) -> Result<List, String> {
    read(text.as_bytes(), false, options).map_err(|error| error.to_string())
}

#[track_caller]
fn numbers(text: &str) -> Numbers {
    list(text, &Options::default()).unwrap_or_else(|error| panic!("{text:?}: {error}")).numbers
}

#[track_caller]
fn refusal(text: &str) -> String {
    list(text, &Options::default()).expect_err(text)
}

fn column(name: &str) -> Options {
    Options { column: Some(name.into()), ..Options::default() }
}

#[test]
fn pasted_lists_read_like_a_clean_one() {
    let texts = [
        "5\n-4\n1234\n7\n",
        "5,-4,1234,7",
        "[5, -4, 1234, 7]",
        "[[5,-4],[1234,7]]",
        "{5; −4;\t+1234 | 7,}",
        "(5,\u{a0}–4,\u{a0}1\u{202f}234,\u{a0}7.0)",
        "['5', '-4','1234', \"7\"]",
        "５，－４，１２３４，７",
        "value\n5\n-4\n1234\n7",
        "Daily change\n5 -4 1234 7",
        "My numbers\n\nx1\n5\n\n-4\n1234\n7",
        "# made 2024-01-02\n5\n-4\n1234\n7",
        "```text\n5 -4 1_234 7\n```",
        "int a[4] = {5, -4, 1234, 7};",
        "int[] gains = new int[] {5, -4, 1234, 7};",
        "gains := []int{5, -4, 1234, 7}",
        "std::vector<int> v{5, -4, 1234, 7};",
        "Array: 5, -4, 1234, 7",
        "Example 2: [5, -4, 1234, 7]",
        "np.array([5, -4,\n 1234, 7])",
        "nums = [\n5, -4, 1234, 7\n]",
        "5,-4,1234\n7",
        "day,change\nMon,5\nTue,-4\nWed,1234\nThu,7\nTotal,1242",
    ];
    for text in texts {
        assert_eq!(numbers(text), Numbers::I32(vec![5, -4, 1234, 7]), "{text:?}");
    }
    assert_eq!(numbers("[100,200]"), Numbers::I32(vec![100, 200]));
    assert_eq!(numbers("1,2,3,4\n5,6"), Numbers::I32(vec![1, 2, 3, 4, 5, 6]));
    assert_eq!(numbers(" \n[]"), Numbers::I32(vec![]));
}

#[test]
fn what_reads_two_ways_is_refused_until_a_flag_decides() {
    let texts = ["1,234", "1,5", "1,5; 2,5", "7\n1,234.5", "\"1,234\"", "[1,234, 5]", "1\u{a0}234"];
    for text in texts.iter().chain(&["10 000", "1,2,3,4 1,000", "[1,000]"]) {
        assert!(refusal(text).contains("is ambiguous"), "{text:?}");
    }
    assert!(refusal("5 (3) 2").contains("may be negative"));
    assert!(refusal("[1] 5 4").contains("index"));
    assert!(refusal("a,b\n1,-2\n3,-4").contains("`a`, `b` with --column"));

    let read = |decimal_mark, split| list("1,234", &Options { column: None, decimal_mark, split });
    assert_eq!(read(Some(Mark::Point), false).unwrap().numbers, Numbers::I32(vec![1234]));
    assert_eq!(read(Some(Mark::Comma), false).unwrap().numbers, Numbers::F64(vec![1.234]));
    assert_eq!(read(None, true).unwrap().numbers, Numbers::I32(vec![1, 234]));
}

#[test]
fn nothing_is_passed_over_in_silence() {
    let notes = |text| list(text, &Options::default()).unwrap().notes.concat();
    assert_eq!(notes("1\n2\n"), "");
    assert_eq!(notes("value\n1\n2\n"), "line 1, `value`, is taken for a header");
    assert_eq!(notes("Array: 1, 2"), "`Array:` is taken for a label");
    assert!(notes("1 5\n2 6\n").contains("--column"));
    assert!(notes("750\n1.000\n").contains("`1.000` is read as a decimal"));
    assert!(notes("750\n1 234\n").contains("`1 234` is read as several"));
    for first in [
        "12x",
        "nan",
        "-inf",
        "N/A",
        "#DIV/0!",
        "$5",
        "-",
        "1 x",
        "Sales 2024",
        "n = 2",
        "Count: 2",
    ] {
        assert!(refusal(&format!("{first}\n1\n2\n")).starts_with("line 1: "), "{first}");
    }
    assert!(refusal("a\nb\n1").starts_with("line 2: `b`"));
    assert!(refusal("abc").starts_with("line 1: `abc`"));
}

#[test]
fn integers_stay_exact() {
    assert_eq!(numbers("2147483647 -2147483648"), Numbers::I32(vec![i32::MAX, i32::MIN]));
    assert_eq!(numbers("1 9007199254740993"), Numbers::I64(vec![1, (1 << 53) + 1]));
    assert_eq!(numbers("1 18446744073709551615"), Numbers::I128(vec![1, u64::MAX.into()]));
    assert_eq!(numbers("4294967296 0.5"), Numbers::F64(vec![4_294_967_296.0, 0.5]));
    assert!(refusal("0.5\n9007199254740993").starts_with("line 2: an integer beyond 2^53"));
}

#[test]
fn a_column_is_found_by_name_or_number() {
    let tables = [
        "id,Price\n1,1234.5\n2,-2\n",
        "Report\n\nid;price [€]\n1;1.234,5\n\n2;−2\n;\n",
        "id,price\n1,\"1,234.50\"\n2,-2\n",
        "| id | price |\n|---|--:|\n| 1 | 1234.5 |\n| 2 | -2 |\n",
        "Details,Values\nid,price\n1,1234.5\n2,-2\n",
        "the day  price\n1 May    1234.5\n2 May    -2\n",
    ];
    for text in tables {
        let found =
            list(text, &column("price")).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(found.numbers, Numbers::F64(vec![1234.5, -2.0]), "{text:?}");
    }
    assert_eq!(list("1,5\n2,6", &column("2")).unwrap().numbers, Numbers::I32(vec![5, 6]));
    assert_eq!(list("x\n1,5\n2,5", &column("x")).unwrap().numbers, Numbers::F64(vec![1.5, 2.5]));

    let refusal = |text| list(text, &column("b")).unwrap_err();
    assert_eq!(refusal("a,b\n1,2\n\n3,\n"), "line 4: the cell in `b` is empty");
    assert_eq!(refusal("a,b\nx,oops\ny,2\nz,3\n"), "line 2: `oops` is not a number");
    assert!(refusal("a,b\n1,2,5\n2,3,5\n").starts_with("line 2: the table has 2 columns"));
    assert!(refusal("a,b,c\n1,2,x\n1,2,\"x\n3,4,y\n").contains("quote"));
    assert!(refusal("a;b\n1;1.234\n").contains("ambiguous"));
    assert!(refusal("a,c\n1,2\n").contains("the table has `a`, `c`"));
}

#[test]
fn a_column_is_not_cut_out_of_numbers_with_commas() {
    let read = |text, name, decimal_mark| {
        list(text, &Options { decimal_mark, ..column(name) }).map(|list| list.numbers)
    };
    let [point, comma] = [Mark::Point, Mark::Comma].map(Some);
    assert!(read("1,234\n5\n12,345", "1", None).unwrap_err().contains("ambiguous"));
    assert_eq!(read("1,234\n5\n2,345", "1", point), Ok(Numbers::I32(vec![1234, 5, 2345])));
    assert_eq!(read("1,5\n2,5", "1", comma), Ok(Numbers::F64(vec![1.5, 2.5])));
    assert_eq!(read("1,5\n2,5", "1", point), Ok(Numbers::I32(vec![1, 2])));
    assert_eq!(read("1,500\n2,600", "2", point), Ok(Numbers::I32(vec![500, 600])));
    assert_eq!(read("a,b\n1,500\n2,600", "b", point), Ok(Numbers::I32(vec![500, 600])));
    assert_eq!(read("a,b\n1,5\n2,6", "1", point), Ok(Numbers::I32(vec![1, 2])));
}

#[test]
fn long_lists_survive_being_cut_into_pieces() {
    let mut random = Seeded::new(2);
    for separator in ["\n", "\r\n", " ", ",", ", ", "],[", "\u{3000}", "，"] {
        let value = |index| {
            (random.next_u64() as i64) >> (random.below(32) + 32 * usize::from(index < 90_000))
        };
        let values: Vec<i64> = (0..120_000).map(value).collect();
        let text = values.iter().map(i64::to_string).collect::<Vec<_>>().join(separator);
        assert!(numbers(&text) == Numbers::I64(values), "{separator:?}");
        let line = if separator.contains('\n') { 120_001 } else { 1 };
        assert_eq!(
            refusal(&format!("{text}{separator}x")),
            format!("line {line}: `x` is not a number")
        );
    }
}

#[test]
fn endless_sources_are_refused() {
    struct Cycle(Vec<u8>);
    impl Read for Cycle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.as_slice().read(buffer)
        }
    }
    for (pattern, options) in [
        ("1", Options::default()),
        ("1 ", Options::default()),
        (",", Options::default()),
        ("[", Options::default()),
        ("\n", Options::default()),
        ("1", column("2")),
    ] {
        let source = b"0,-1\n".chain(Cycle(pattern.repeat(4096).into()));
        let error = read(source, false, &options).unwrap_err().to_string();
        assert!(error.contains("limit"), "{pattern:?}: {error}");
    }
}

/// Without a heading, a flag or a note, every digit of the text must be in the result.
#[test]
fn scrambled_text_is_refused_or_read_in_full() {
    let parts =
        ["1", "23", "456", "-", "−", ",", ",", " ", " ", "\n", ";", "[", "]", "(", ")", "\""];
    let rare = [".", "e", "x", "#", "\t", "\u{a0}", "\u{202f}", "'", "=", "|", "é", "0"];
    let mut random = Seeded::new(3);
    let mut accepted = 0;
    for round in 0..4000 {
        let alphabet = if round % 2 == 0 { parts.to_vec() } else { [&parts[..], &rare].concat() };
        let text: String =
            (0..random.below(12)).map(|_| alphabet[random.below(alphabet.len())]).collect();
        let _ = list(&text, &column("1"));
        if let Ok(List { numbers: Numbers::I32(values), .. }) = list(&text, &Options::default())
            && round % 2 == 0
        {
            let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
            assert_eq!(digits(&format!("{values:?}")), digits(&text), "{text:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 400, "{accepted}");
}
