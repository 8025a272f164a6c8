//! A recurrence in the form that the theorems take.

use std::fmt;

use super::algebra::{Call, Reasoned, Sum, Term, linear};
use super::error::SolveError;
use super::order::{EXPONENTIAL, FACTORIAL, LOGS, Order, POWER, SMALLEST_SHARE, compare, number};

/// How calls shrink the size. Each way divides one factor of an `Order` by some b > 1, and has
/// that factor's index: subtracting 1 from n halves 2^n, and taking its square root halves log n.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shrink {
    Subtract = EXPONENTIAL as isize,
    Divide = POWER as isize,
    Root = LOGS as isize,
}

/// What the `count` of a branch is multiplied by. Only a lone branch may depend on n.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fanout {
    Fixed,
    /// n plus this, for calls on n - 1.
    Linear(f64),
    /// n to this power, for calls on a root of n.
    Power(f64),
}

/// `count` calls, each of which halves its factor `halvings` times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Branch {
    pub(super) count: f64,
    pub(super) halvings: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Equation {
    pub(super) fanout: Fanout,
    pub(super) shrink: Shrink,
    /// At least one, all of distinct sizes.
    pub(super) branches: Vec<Branch>,
    /// The work outside the calls, if there is any.
    pub(super) work: Option<Order>,
    /// All the terms of that work, if each of their factors is known.
    pub(super) exact_work: Option<Vec<Term>>,
    /// Whether `branches` leave nothing out, such as the 17 of T(n/2 + 17).
    pub(super) has_exact_calls: bool,
}

impl Equation {
    pub(super) fn new(left: &Option<Sum>, right: &Sum) -> Result<Self, SolveError> {
        let whole = match left {
            Some(left) => {
                defined(left).ok_or(SolveError::new("the left side must be T(n) alone"))?
            }
            None => (1.0, 0.0),
        };
        let (mut shrink, mut branches) = (None, Vec::<Branch>::new());
        let (mut fanout, mut has_exact_calls) = (Fanout::Fixed, true);
        for call in &right.calls {
            let refuse = |reason| SolveError::at(call.at, reason);
            let (how, halvings) = step(&call.argument, whole).map_err(refuse)?;
            let count;
            (count, fanout) = calls(call, (how, halvings), whole).map_err(refuse)?;
            if fanout != Fanout::Fixed && right.calls.len() > 1 {
                return Err(refuse(VARYING));
            }
            if !(count > 0.0 && count < 1e100) {
                return Err(refuse("the number of calls must be positive, and below 10^100"));
            }
            if *shrink.get_or_insert(how) != how {
                return Err(refuse(
                    "the calls shrink n in different ways, as n-1 and n/2 do: no theorem here \
                     covers such a mix",
                ));
            }
            has_exact_calls &= match how {
                Shrink::Subtract => whole.0 == 1.0,
                Shrink::Divide => call.argument.len() == 1 && whole.1 == 0.0,
                Shrink::Root => {
                    matches!(call.argument[..], [Term { factor: 1.0, .. }])
                        && (call.count.len(), whole) == (1, (1.0, 0.0))
                }
            };
            match branches.iter_mut().find(|old| compare(old.halvings, halvings).is_eq()) {
                Some(old) if count.min(old.count) < SMALLEST_SHARE * count.max(old.count) => {
                    return Err(refuse("these numbers of calls are too far apart to add exactly"));
                }
                Some(old) => old.count += count,
                None => branches.push(Branch { count, halvings }),
            }
        }
        let shrink = shrink.ok_or(SolveError::new("there is no recursive call, such as T(n/2)"))?;
        let work = match right.terms.first() {
            Some(term) if term.factor < 0.0 => {
                return Err(SolveError::new(
                    "the work outside the calls is negative, so the class can depend on the base \
                     cases",
                ));
            }
            Some(term) if term.order.has(FACTORIAL) && whole.0 != 1.0 => {
                return Err(SolveError::new("with a factorial, the left side must be T(n)"));
            }
            Some(&Term { mut order, .. }) => {
                // T(2n) = … + 4^n does 2^n of work at size n, and T(n+1) = … + n! does (n-1)!.
                order.0[EXPONENTIAL] /= whole.0;
                order.0[POWER] -= whole.1 * order.0[FACTORIAL];
                Some(order)
            }
            None => None,
        };
        // Under T(n+1) or T(2n), the n of the work is not the size. Only constants mean the same.
        let is_known =
            |term: &Term| term.exact && (whole == (1.0, 0.0) || term.order.is(Order::ONE));
        let exact_work = right.terms.iter().all(is_known).then(|| right.terms.clone());
        Ok(Self { fanout, shrink, branches, work, exact_work, has_exact_calls })
    }

    /// The number of calls in `branch`, as it stands before a T: `2`, `n `, `(n-1) `, `2 sqrt n `.
    pub(super) fn count(&self, branch: Branch) -> String {
        let fixed = if branch.count == 1.0 { String::new() } else { number(branch.count) };
        match self.fanout {
            Fanout::Fixed => fixed,
            Fanout::Linear(0.0) => format!("{fixed}n "),
            Fanout::Linear(shift @ ..0.0) => format!("{fixed}(n-{}) ", number(-shift)),
            Fanout::Linear(shift) => format!("{fixed}(n+{}) ", number(shift)),
            Fanout::Power(power) => {
                format!("{fixed} {} ", Order::factor(POWER, power)).trim_start().into()
            }
        }
    }
}

const VARYING: &str = "the number of calls depends on n, which is solved only for a single call, \
                       as in n T(n-1) and sqrt(n) T(sqrt n)";

/// How many times `call` is made, given how it shrinks a size of `scale`·n + `shift`.
fn calls(
    call: &Call,
    (how, halvings): (Shrink, f64),
    (scale, shift): (f64, f64),
) -> Reasoned<(f64, Fanout)> {
    const UNKNOWN: &str =
        "the number of calls is unknown, and the class depends on it: write a number";
    let lead = call.count.first().filter(|lead| lead.exact).ok_or(UNKNOWN)?;
    let power = lead.order.0[POWER];
    let is_power = power > 0.0 && lead.order.is(Order::factor(POWER, power));
    let fanout = match (how, linear(&call.count)) {
        _ if lead.order.is(Order::ONE) && call.count.len() == 1 => Fanout::Fixed,
        _ if scale != 1.0 => return Err(VARYING),
        (Shrink::Subtract, Some((times, plus))) if compare(halvings, 1.0).is_eq() => {
            Fanout::Linear(plus / times - shift)
        }
        (Shrink::Root, _) if is_power && call.argument[0].factor == 1.0 => Fanout::Power(power),
        _ => return Err(VARYING),
    };
    Ok((lead.factor, fanout))
}

/// The size that the left side defines: n, or n + 1 or 2n as some books have it.
fn defined(left: &Sum) -> Option<(f64, f64)> {
    let is_one = |term: Term| term.exact && term.factor == 1.0 && term.order.is(Order::ONE);
    match (&left.calls[..], &left.terms[..]) {
        ([call], []) if matches!(call.count[..], [once] if is_one(once)) => {
            linear(&call.argument).filter(|size| size.0 > 0.0)
        }
        _ => None,
    }
}

/// How a call on `argument` shrinks a size of `scale`·n + `shift`, and by how many halvings.
fn step(argument: &[Term], (scale, shift): (f64, f64)) -> Reasoned<(Shrink, f64)> {
    const NO_SMALLER: &str = "this call's size is not smaller than n, so the recursion never ends";
    const UNKNOWN: &str = "this call's size is unknown, and the class depends on it: write numbers";
    const OTHER: &str = "a call's size must have the form n/b, n-d or sqrt n";
    let lead = argument.first().filter(|lead| lead.exact).ok_or(UNKNOWN)?;
    let (fraction, power) = (lead.factor / scale, lead.order.0[POWER]);
    if fraction < 0.0 {
        return Err("this call's size is negative");
    }
    let (how, halvings) = if lead.order.is(Order::N) && compare(fraction, 1.0).is_eq() {
        let reason = if argument.iter().all(|term| term.exact) { OTHER } else { UNKNOWN };
        (Shrink::Subtract, shift - linear(argument).ok_or(reason)?.1)
    } else if lead.order.is(Order::N) {
        // Akra–Bazzi allows a size to differ from n/b by up to n / log² n.
        let is_too_large =
            |term: &Term| term.order.compare(Order::N.times(Order::factor(LOGS, -2.0))).is_gt();
        if argument[1..].iter().any(is_too_large) {
            return Err(OTHER);
        }
        (Shrink::Divide, -fraction.log2())
    } else if lead.order.is(Order::factor(POWER, power)) && power > 0.0 {
        (Shrink::Root, -power.log2())
    } else {
        return Err(OTHER);
    };
    if compare(halvings, 0.0).is_gt() { Ok((how, halvings)) } else { Err(NO_SMALLER) }
}

impl Branch {
    /// The size of a call, given how it shrinks.
    pub(super) fn size(self, shrink: Shrink) -> String {
        let divisor = self.halvings.exp2();
        let is_whole = |value: f64| compare(value, value.round()).is_eq();
        match shrink {
            Shrink::Subtract => format!("n-{}", number(self.halvings)),
            Shrink::Root => Order::factor(POWER, 1.0 / divisor).to_string(),
            Shrink::Divide => match (1..100).find(|&above| is_whole(f64::from(above) * divisor)) {
                Some(1) | None => format!("n/{}", number(divisor)),
                Some(above) => format!("{above}n/{}", number(f64::from(above) * divisor)),
            },
        }
    }
}

impl fmt::Display for Equation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let call =
            |&branch: &Branch| format!("{}T({})", self.count(branch), branch.size(self.shrink));
        let work = self.work.map(|work| format!("Θ({work})"));
        let parts: Vec<String> = self.branches.iter().map(call).chain(work).collect();
        write!(f, "T(n) = {}", parts.join(" + "))
    }
}
