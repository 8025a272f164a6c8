//! The base cases that the text gives. The class does not depend on them, but T(16) does.

use super::algebra::Term;
use super::lex::{Kind, Token};
use super::parse;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct BaseCases {
    cases: Vec<Case>,
    /// The largest size that a condition such as `for n > 1` keeps from the recursion.
    excluded: Option<f64>,
    /// Whether the text has a base case or a condition that was not understood.
    pub(super) has_unread: bool,
}

/// T(n) is `cost` for the sizes from `least` to `most`.
#[derive(Clone, Debug, PartialEq)]
struct Case {
    least: f64,
    most: f64,
    cost: Vec<Term>,
}

impl BaseCases {
    /// Reads all the clauses but the recurrence itself, in the order of the text.
    pub(super) fn read(clauses: &[&[Token]]) -> Self {
        let mut read = Self::default();
        // The cost in `T(n) = 1`, which waits for its `if n = 1`.
        let mut waiting: Option<Vec<Term>> = None;
        for clause in clauses {
            let is_remark = clause[0].kind == Kind::Remark;
            let clause = &clause[usize::from(is_remark)..];
            let understood = match clause.first().map(|token| token.kind) {
                Some(Kind::Call) => read.equation(clause, &mut waiting),
                _ if clause.iter().any(|token| token.kind == Kind::Size) => {
                    read.condition(clause, &mut waiting)
                }
                // `otherwise`, or a remark on a constant.
                _ => Some(()),
            };
            read.has_unread |= understood.is_none();
        }
        match (waiting, read.excluded) {
            (Some(cost), Some(most)) => read.cases.push(Case { least: f64::MIN, most, cost }),
            (Some(_), None) => read.has_unread = true,
            (None, _) => {}
        }
        read
    }

    /// `T(0) = T(1) = 1`, or `T(n) = 1`.
    fn equation(&mut self, clause: &[Token], waiting: &mut Option<Vec<Term>>) -> Option<()> {
        let parts = Vec::from_iter(clause.split(|token| token.kind == Kind::Equals));
        let (cost, calls) = parts.split_last().filter(|(cost, _)| !cost.is_empty())?;
        let cost = parse::evaluate(cost).ok().filter(|_| !calls.is_empty())?.terms;
        for call in calls {
            let is_bracket =
                |kind: &Kind| matches!(kind, Kind::Open | Kind::Close | Kind::Subscript);
            let kinds = call.iter().map(|token| token.kind).filter(|kind| !is_bracket(kind));
            match Vec::from_iter(kinds)[..] {
                [Kind::Call, Kind::Number(size)] => {
                    self.cases.push(Case { least: size, most: size, cost: cost.clone() });
                }
                [Kind::Call, Kind::Size] => *waiting = Some(cost.clone()),
                _ => return None,
            }
        }
        Some(())
    }

    /// `n = 1`, `n ≤ 1` or `n < 2` after a cost; `n > 1` or `n ≥ 2` for the recursion.
    fn condition(&mut self, clause: &[Token], waiting: &mut Option<Vec<Term>>) -> Option<()> {
        let [size, sign, bound] = clause else { return None };
        let (Kind::Size, Kind::Number(bound)) = (size.kind, bound.kind) else { return None };
        let (least, most) = match (sign.kind, &*sign.text) {
            (Kind::Above, sign) => {
                self.excluded = Some(if sign == ">" { bound } else { bound - 1.0 });
                return Some(());
            }
            (Kind::Equals, _) => (bound, bound),
            (Kind::AtMost, "<") => (f64::MIN, bound - 1.0),
            (Kind::AtMost, _) => (f64::MIN, bound),
            _ => return None,
        };
        self.cases.push(Case { least, most, cost: waiting.take()? });
        Some(())
    }

    /// Whether the leaves may add up to nothing or, if there is work outside the calls (`is_work`),
    /// cancel it. The theorems assume that a leaf costs something.
    pub(super) fn may_cancel(&self, is_work: bool) -> bool {
        let mut costs =
            self.cases.iter().map(|case| case.cost.first().map_or(0.0, |term| term.factor));
        costs.clone().any(|cost| cost < 0.0)
            || !is_work && !self.is_empty() && costs.all(|cost| cost == 0.0)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    /// The largest size that makes no calls, if the text says.
    pub(super) fn largest(&self) -> Option<f64> {
        self.cases.iter().map(|case| case.most).chain(self.excluded).reduce(f64::max)
    }

    /// The cost of the base case that is nearest to `size`, and whether that case covers `size`.
    pub(super) fn nearest(&self, size: f64) -> Option<(&[Term], bool)> {
        let distance = |case: &Case| (case.least - size).max(size - case.most).max(0.0);
        let case = self.cases.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        Some((&case.cost, distance(case) == 0.0))
    }
}
