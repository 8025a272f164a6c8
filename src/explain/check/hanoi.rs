//! Judging a list of moves for the Towers of Hanoi, by playing them.

use super::finding::Mistake;
use crate::algorithms::hanoi;

/// The disks on A, B and C, from the bottom up.
pub(super) type Pegs = [Vec<u32>; 3];

/// Why a move is illegal. A disk is named by its number, and a peg by its letter.
#[derive(Debug, PartialEq)]
pub(super) enum Illegal {
    NoSuchPeg(char),
    SamePeg(char),
    EmptyPeg(char),
    NotOnTop { disk: u32, peg: char },
    OntoSmaller { disk: u32, smaller: u32 },
}

pub(super) fn judge(disks: u32, output: &str) -> Option<Mistake> {
    let mut pegs: Pegs = [(1..=disks).rev().collect(), Vec::new(), Vec::new()];
    let mut moves = 0;
    for (text, line) in output.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty()) {
        let Some((disk, from, to)) = read_move(text) else {
            let wanted = "a move between the pegs A, B and C, such as `1 A C` or `A C`";
            return Some(Mistake::UnexpectedLine { line, text: text.into(), wanted });
        };
        moves += 1;
        if let Err(why) = play(&mut pegs, disk, from, to) {
            return Some(Mistake::Illegal { number: moves, text: text.trim().into(), why, pegs });
        }
    }
    if pegs[2].len() < disks as usize {
        return Some(Mistake::Unfinished { moves, pegs });
    }
    let fewest = hanoi::move_count(disks).ok()?;
    (moves > fewest).then_some(Mistake::Detour { moves, fewest })
}

/// Reads `1 A C` or `A C`, and the same among the usual words: `Move disk 1 from A to C`.
fn read_move(line: &str) -> Option<(Option<u32>, char, char)> {
    const FILLERS: [&str; 8] = ["", "move", "disk", "disc", "from", "to", "peg", "rod"];
    let words = line.split(|c: char| !c.is_alphanumeric());
    let mut words =
        words.filter(|word| !FILLERS.iter().any(|f| f.eq_ignore_ascii_case(word))).peekable();
    let disk = words.next_if_map(|word| word.parse().or(Err(word)));
    let mut peg = || words.next()?.parse().ok().filter(char::is_ascii_alphabetic);
    let (from, to) = (peg()?.to_ascii_uppercase(), peg()?.to_ascii_uppercase());
    words.next().is_none().then_some((disk, from, to))
}

/// Leaves the pegs as they are if the move is illegal.
fn play(pegs: &mut Pegs, named: Option<u32>, from: char, to: char) -> Result<(), Illegal> {
    let place = |peg: char| "ABC".find(peg).ok_or(Illegal::NoSuchPeg(peg));
    let (source, target) = (place(from)?, place(to)?);
    let disk = *pegs[source].last().ok_or(Illegal::EmptyPeg(from))?;
    match (named, pegs[target].last()) {
        _ if from == to => Err(Illegal::SamePeg(from)),
        (Some(named), _) if named != disk => Err(Illegal::NotOnTop { disk: named, peg: from }),
        (_, Some(&smaller)) if smaller < disk => Err(Illegal::OntoSmaller { disk, smaller }),
        _ => {
            pegs[source].pop();
            pegs[target].push(disk);
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_shortest_legal_solution_passes() {
        for disks in 0..8 {
            let ours: String =
                hanoi::moves(disks).unwrap().map(|step| format!("{step}\n")).collect();
            assert!(judge(disks, &ours).is_none());
        }
        assert!(judge(2, "a b\n\nMove disk 2 from A to C.\nB -> C").is_none());
        for (moves, words) in [
            ("A C\nA C", "Move 2, `A C`, is illegal: it puts disk 2 on the smaller disk 1"),
            ("2 A B", "disk 2 is not on top of peg A"),
            ("B C", "peg B is empty"),
            ("A D", "there is no peg D"),
            ("A A", "back on peg A"),
            ("A C\nA B\nC B", "After 3 moves"),
            ("A C\nC B\nA C\nB C", "4 moves, but 3 are enough"),
            ("A B\nA C\nB C\n3 moves", "Line 4"),
        ] {
            let said = judge(2, moves).unwrap().to_string();
            assert!(said.contains(words), "{said}");
        }
    }
}
