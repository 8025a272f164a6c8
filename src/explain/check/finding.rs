//! What a program did wrong, and the words for it.

use std::fmt;
use std::time::Duration;

use super::hanoi::{Illegal, Pegs};
use super::{Problem, numbers};
use crate::algorithms::hanoi;
use crate::harness::program::{Fault, Reply};
use crate::report::printable;
use crate::tokens::quote;
use crate::units::{self, plural};

/// The most characters of an input or an answer that are shown.
const SHOWN: usize = 200;

/// An input on which a program fails.
pub(crate) struct Finding {
    pub(super) problem: Problem,
    pub(super) input: Vec<i64>,
    pub(super) mistake: Mistake,
    pub(super) reply: Reply,
}

pub(super) enum Mistake {
    Crash(Fault),
    Hang(Duration),
    /// A line of the output is no part of an answer.
    UnexpectedLine {
        line: usize,
        text: String,
        wanted: &'static str,
    },
    /// A sort lost, invented or changed numbers; `number` is the smallest of them.
    Contents {
        given: u64,
        printed: u64,
        number: i64,
        times_given: u64,
        times_printed: u64,
    },
    Order {
        first: i64,
        second: i64,
    },
    NoNumber,
    /// The best sum is that of the lines `first` to `last` of the input.
    Sum {
        got: String,
        sum: i128,
        first: usize,
        last: usize,
    },
    /// `pegs` is the position before the move.
    Illegal {
        number: u64,
        text: String,
        why: Illegal,
        pegs: Pegs,
    },
    Unfinished {
        moves: u64,
        pegs: Pegs,
    },
    Detour {
        moves: u64,
        fewest: u64,
    },
}

impl Finding {
    pub(super) fn is_wrong_answer(&self) -> bool {
        !matches!(self.mistake, Mistake::Crash(_) | Mistake::Hang(_))
    }

    /// The rest of a sentence that starts with the program's name. It `is_first` if the program has
    /// given no right answer.
    pub(crate) fn heading(&self, is_first: bool) -> String {
        let fails = match self.mistake {
            Mistake::Crash(_) => "fails",
            Mistake::Hang(_) => "takes too long",
            _ => "is wrong",
        };
        if self.input.is_empty() {
            format!("{fails} when it is given no numbers at all:")
        } else if is_first && !self.is_wrong_answer() {
            format!("{fails} on the very first input. Does this command run your program?")
        } else {
            format!("{fails}. This is the smallest input that recurve found to show it:")
        }
    }

    /// The lines of the right answer.
    fn expected(&self) -> Vec<String> {
        match self.problem {
            Problem::Sort => numbers::sorted(&self.input).iter().map(i64::to_string).collect(),
            Problem::Subarray => vec![numbers::best_range(&self.input).0.to_string()],
            Problem::Hanoi => {
                let moves = hanoi::moves(self.input[0] as u32).into_iter().flatten();
                moves.map(|step| step.to_string()).collect()
            }
        }
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::json!({
            "input": self.input,
            "expected": self.expected(),
            "got": Vec::from_iter(self.reply.output.lines()),
            "why": self.mistake.to_string(),
        })
    }
}

/// The input, the right answer, the program's, and what is wrong with it.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (input, separator) = match self.problem {
            Problem::Hanoi => (vec![plural(self.input[0] as u64, "disk")], ", "),
            _ => (self.input.iter().map(i64::to_string).collect(), " "),
        };
        let got = self.reply.output.lines().filter(|line| !line.trim().is_empty());
        let got = got.map(printable).collect();
        for (name, lines) in [("input", input), ("expected", self.expected()), ("got", got)] {
            let all = lines.join(separator);
            match all.char_indices().nth(SHOWN) {
                _ if all.is_empty() => writeln!(f, "  {name:<9} (nothing)")?,
                None => writeln!(f, "  {name:<9} {all}")?,
                Some((cut, _)) => {
                    let count = plural(lines.len() as u64, "line");
                    writeln!(f, "  {name:<9} {}… ({count} in all)", &all[..cut])?;
                }
            }
        }
        write!(f, "\n{}", self.mistake)?;
        if let Some(fault) = &self.reply.fault
            && self.is_wrong_answer()
        {
            write!(f, "\nAfter printing that, it {fault}.")?;
        }
        if !self.reply.errors.is_empty() {
            f.write_str("\nIts standard error ends with:")?;
            self.reply.errors.lines().try_for_each(|line| write!(f, "\n{}", printable(line)))?;
        }
        Ok(())
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crash(fault) => write!(f, "It {fault}."),
            Self::Hang(limit) => write!(
                f,
                "It had not finished after {}. Look for a loop or a recursion that never ends. If \
                 the program is just slow to start, raise --timeout.",
                units::seconds(limit.as_secs_f64())
            ),
            Self::UnexpectedLine { line, text, wanted } => write!(
                f,
                "Line {line} of its output, {}, is not {wanted}. If it is not part of the \
                 answer, print it to standard error.",
                quote(text)
            ),
            &Self::Contents { given, printed, number, times_given, times_printed } => {
                if given != printed {
                    let [given, printed] = [given, printed].map(|count| plural(count, "number"));
                    write!(f, "It was given {given} and printed {printed}. ")?;
                }
                let [given, printed] = [times_given, times_printed].map(times);
                write!(
                    f,
                    "The number {number} occurs {given} in the input, but {printed} in the output."
                )
            }
            Self::Order { first, second } => {
                write!(f, "All the numbers are there, but {first} comes before {second}.")
            }
            Self::NoNumber => f.write_str("It printed no number."),
            Self::Sum { got, sum, first, last } => {
                write!(
                    f,
                    "The first number that it printed is {got}, but the best sum is {sum}, "
                )?;
                match first == last {
                    true => write!(f, "from line {first} of the input alone.")?,
                    false => write!(f, "from lines {first} to {last} of the input.")?,
                }
                match *sum {
                    ..0 if got == "0" => f.write_str(" A range must hold at least one number."),
                    0x8000_0000.. => f.write_str(" A sum this large needs a 64-bit integer."),
                    _ => Ok(()),
                }
            }
            Self::Illegal { number, text, why, pegs } => {
                write!(
                    f,
                    "Move {number}, {}, is illegal: {why}. Before it, {}",
                    quote(text),
                    describe(pegs)
                )
            }
            Self::Unfinished { moves, pegs } => {
                write!(
                    f,
                    "After {}, the tower is not on C: {}",
                    plural(*moves, "move"),
                    describe(pegs)
                )
            }
            Self::Detour { moves, fewest } => {
                let verb = if *fewest == 1 { "is" } else { "are" };
                write!(f, "It moves the tower in {moves} moves, but {fewest} {verb} enough.")
            }
        }
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchPeg(peg) => write!(f, "there is no peg {peg}"),
            Self::SamePeg(peg) => write!(f, "it puts the disk back on peg {peg}"),
            Self::EmptyPeg(peg) => write!(f, "peg {peg} is empty"),
            Self::NotOnTop { disk, peg } => write!(f, "disk {disk} is not on top of peg {peg}"),
            Self::OntoSmaller { disk, smaller } => {
                write!(f, "it puts disk {disk} on the smaller disk {smaller}")
            }
        }
    }
}

fn times(count: u64) -> String {
    match count {
        0 => "nowhere".into(),
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}

fn describe(pegs: &Pegs) -> String {
    let [a, b, c] = pegs.each_ref().map(|disks| match disks.is_empty() {
        true => "nothing".into(),
        false => disks.iter().map(u32::to_string).collect::<Vec<_>>().join(" "),
    });
    format!("A holds {a}, B holds {b} and C holds {c}, from the bottom up.")
}
