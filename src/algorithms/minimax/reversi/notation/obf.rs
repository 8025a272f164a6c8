//! `.obf` files: one position a line, perhaps with its exact score or that of each move.

use super::transcript::{check_move, quote, read_move};
use crate::algorithms::minimax::board::{ParseError, is_layout};
use crate::algorithms::minimax::game::Score;
use crate::algorithms::minimax::reversi::position::{Move, Position};

/// One line of a file.
#[derive(Debug, PartialEq)]
pub(crate) struct Problem {
    /// Counted from 1.
    pub(crate) line: usize,
    pub(crate) position: Position,
    /// A score without a move is that of the position.
    answers: Vec<(Option<Move>, Score)>,
}

impl Problem {
    /// The score of the position, or else of the best move that the file lists.
    pub(crate) fn expected(&self) -> Option<Score> {
        self.answers
            .iter()
            .map(|&(listed, score)| (listed.is_none(), score))
            .max()
            .map(|(_, score)| score)
    }

    /// How a solution differs from the file's answers, if it does.
    pub(crate) fn objection(&self, value: Score, best: Option<Move>) -> Option<String> {
        let expected = self.expected()?;
        if value != expected {
            return Some(format!("the score is {value:+}, but the file says {expected:+}"));
        }
        let best = best?;
        let (_, listed) = self.answers.iter().find(|&&(listed, _)| listed == Some(best))?;
        (*listed != value).then(|| format!("{best} scores {value:+}, but the file says {listed:+}"))
    }
}

/// Reads all problems. Blank lines are skipped, and so is what follows `%` or `#`.
pub(crate) fn parse(text: &str) -> Result<Vec<Problem>, ParseError> {
    let mut problems = Vec::new();
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    for (text, line) in lines.zip(1..) {
        // A GGF game has all of these signs in it, and no answers.
        let head = text.split(['%', '#']).next().unwrap_or(text);
        let (text, answers) = if head.contains("(;") {
            (text, "")
        } else {
            head.split_once(';').unwrap_or((head, ""))
        };
        if !text
            .chars()
            .chain(answers.chars())
            .all(|symbol| is_layout(symbol) || ";\u{1a}".contains(symbol))
        {
            let located = |reason: String| ParseError(format!("line {line}: {reason}"));
            problems.push(problem(text, answers, line).map_err(located)?);
        }
    }
    Ok(problems)
}

fn problem(board: &str, answers: &str, line: usize) -> Result<Problem, String> {
    if board.chars().all(is_layout) {
        return Err("there is no position before the `;`".into());
    }
    let position: Position = board.parse().map_err(|ParseError(reason)| reason)?;
    let answers = answers.split(';').map(|answer| answer.trim_matches(is_layout));
    let answers = answers.filter(|text| !text.is_empty()).map(|text| answer(&position, text));
    Ok(Problem { line, position, answers: answers.collect::<Result<_, _>>()? })
}

fn answer(position: &Position, text: &str) -> Result<(Option<Move>, Score), String> {
    let score = |text: &str| text.trim().replace(['−', '–'], "-").parse().ok();
    if let Some(score) = score(text) {
        return Ok((None, score));
    }
    let read = || {
        let (written, rest) = read_move(text)?;
        Some((written, score(rest.trim_start().strip_prefix(':')?)?))
    };
    let unreadable =
        || format!("the answer {} is not like A2:+38 or +38", quote(&text.replace(' ', "")));
    let (written, score) = read().ok_or_else(unreadable)?;
    check_move(position, written).map_err(|reason| format!("an answer, {reason}"))?;
    Ok((Some(written), score))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algorithms::minimax::reversi::tests::mangle;
    use crate::seeded::Seeded;

    fn file() -> String {
        format!("% openings\n\n{0}; F5:+2; D3:-4;\n{0}\n", Position::START)
    }

    #[test]
    fn line_ends_case_and_spacing_change_nothing() {
        let clean = parse(&file()).unwrap();
        assert_eq!(
            clean.iter().map(|p| (p.line, p.expected())).collect::<Vec<_>>(),
            [(3, Some(2)), (4, None)]
        );
        for (from, to) in [("\n", "\r\n"), ("\n", "\r"), (" ", "\t"), (":-", " : −"), ("F", "f")]
        {
            assert_eq!(parse(&file().replace(from, to)).unwrap(), clean, "{to:?}");
        }
    }

    #[test]
    fn a_wrong_score_or_a_worse_move_is_objected_to() {
        let problem = &parse(&file()).unwrap()[0];
        let objects = |value, best| problem.objection(value, Some(read_move(best).unwrap().0));
        assert_eq!((objects(2, "f5"), objects(2, "e6")), (None, None));
        assert_eq!(objects(0, "f5").unwrap(), "the score is +0, but the file says +2");
        assert_eq!(objects(2, "d3").unwrap(), "d3 scores +2, but the file says -4");
    }

    #[test]
    fn a_bare_score_is_that_of_the_position() {
        let full = format!("{}O{} X; +62;", "X".repeat(27), "X".repeat(36));
        let problem = &parse(&full).unwrap()[0];
        assert_eq!((problem.expected(), problem.objection(62, None)), (Some(62), None));
        assert!(problem.objection(60, None).is_some());
        assert_eq!(parse(&file().replace("D3:", "")).unwrap()[0].expected(), Some(-4));
    }

    #[test]
    fn a_line_may_be_a_ggf_game() {
        let problems = parse("% (;\n(;GM[Othello]PB[#1]B[F5];)\nf5").unwrap();
        assert_eq!((problems.len(), problems[0].position), (2, problems[1].position));
    }

    #[test]
    fn errors_name_the_line() {
        let error = |from, to| parse(&file().replace(from, to)).unwrap_err().to_string();
        assert_eq!(error("+2", "two"), "line 3: the answer \"F5:two\" is not like A2:+38 or +38");
        assert!(error("D3", "A1").starts_with("line 3: an answer, a1, is illegal"));
        let mut random = Seeded::new(5);
        for _ in 0..4000 {
            match parse(&mangle(&file(), &mut random)) {
                Ok(problems) => assert!(problems.is_sorted_by(|a, b| a.line < b.line)),
                Err(error) => assert!(error.to_string().starts_with("line "), "{error}"),
            }
        }
    }
}
