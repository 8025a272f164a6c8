//! `recurve hanoi`, as a user runs it.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

fn hanoi(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_recurve"));
    command.arg("hanoi").args(args.split(' '));
    command
}

fn printed(args: &str) -> String {
    let output = hanoi(args).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{args}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn document(args: &str) -> Value {
    serde_json::from_str(&printed(&format!("{args} --json"))).unwrap()
}

#[test]
fn prints_a_move_a_line() {
    assert_eq!(printed("0"), "");
    assert_eq!(printed("2"), "1 A B\n2 A C\n1 B C\n");
    assert_eq!(printed("3 --pegs 4"), "1 A B\n2 A C\n3 A D\n2 C D\n1 B D\n");
}

#[test]
fn long_lists_are_legal_solutions_and_the_same_in_json() {
    for (disks, pegs, count) in [(15, 3, 32_767), (64, 4, 18_433), (64, 26, 205)] {
        let args = format!("{disks} --pegs {pegs}");
        let (text, document) = (printed(&args), document(&args));
        let listed = document["moves"].as_array().unwrap();
        assert_eq!((text.lines().count(), listed.len()), (count, count));
        assert_eq!(document["count"], count);

        let tower: Vec<u32> = (1..=disks).rev().collect();
        let mut stacks = vec![Vec::new(); pegs];
        stacks[0].clone_from(&tower);
        for (line, object) in text.lines().zip(listed) {
            let [disk, from, to] = line.split(' ').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let disk: u32 = disk.parse().unwrap();
            assert_eq!(*object, json!({ "disk": disk, "from": from, "to": to }));
            let [from, to] = [from, to].map(|peg| usize::from(peg.as_bytes()[0] - b'A'));
            assert_eq!(stacks[from].pop(), Some(disk));
            assert!(stacks[to].last().is_none_or(|&below| below > disk));
            stacks[to].push(disk);
        }
        assert_eq!(stacks[pegs - 1], tower);
    }
}

#[test]
fn counts_and_single_moves_need_no_replay() {
    assert_eq!(printed("64 --count"), "18446744073709551615\n");
    assert_eq!(printed("10 --pegs 5 --count"), "31\n");
    assert_eq!(printed("64 --nth 2^63"), "64 A C\n");
    assert_eq!(printed("64 --nth 18446744073709551615"), "1 B C\n");
    assert_eq!(printed("10 --pegs 4 --nth 25 --count"), "49\n10 A D\n");
    assert_eq!(printed("3 --nth 4 --position"), "3 A C\nA:\nB: 2 1\nC: 3\n");
}

#[test]
fn every_form_has_one_json_document() {
    assert_eq!(document("0"), json!({ "disks": 0, "pegs": 3, "count": 0, "moves": [] }));
    assert_eq!(document("64 --count"), json!({ "disks": 64, "pegs": 3, "count": u64::MAX }));
    let middle = json!({
        "disks": 3, "pegs": 4, "count": 5, "nth": 3,
        "move": { "disk": 3, "from": "A", "to": "D" }, "position": [[], [1], [2], [3]],
    });
    assert_eq!(document("3 --pegs 4 --nth 3"), middle);
    assert_eq!(document("3 --pegs 4 --nth 3 --count --position"), middle);
}

#[test]
fn absurd_requests_are_refused_with_the_limit() {
    let cases = [
        ("65", "0 to 64 disks"),
        ("-1", "0 to 64 disks"),
        ("99999999999999999999999 --count", "0 to 64 disks"),
        ("3 --pegs 2", "3 to 26 pegs"),
        ("3 --pegs 1000000000000", "3 to 26 pegs"),
        ("3 --nth 0", "from 1 to 7"),
        ("3 --nth 8 --count --json", "from 1 to 7"),
        ("0 --nth 1", "there are no moves"),
        ("3 --nth -1", "counted from 1"),
        ("64 --nth 2^64", "limit is 18446744073709551615"),
        ("64 --nth 18446744073709551616", "limit is 18446744073709551615"),
        ("3 --position", "--nth"),
    ];
    for (args, reason) in cases {
        let output = hanoi(args).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{args}");
        assert!(message.contains(reason), "{args}: {message}");
    }
}

#[test]
fn ends_quietly_when_the_reader_has_seen_enough() {
    for (args, start) in [("40", "1 A B"), ("64 --json", "{\"disks\":64,")] {
        let mut child = hanoi(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(first.starts_with(start), "{first}");
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}
