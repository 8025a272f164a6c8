//! A recurrence in the form that the theorems take.

use std::fmt;

use super::Refusal;
use super::algebra::{Reasoned, Sum, Term};
use super::order::{Order, compare, number};

/// How calls shrink the size. Each way divides one factor of an `Order` by some b > 1, and has
/// that factor's index: subtracting 1 from n halves 2^n, and taking its square root halves log n.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shrink {
    Subtract = 0,
    Divide = 1,
    Root = 2,
}

/// `count` calls, each of which halves its factor `halvings` times.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    pub(super) count: f64,
    pub(super) halvings: f64,
}

pub(super) struct Equation {
    pub(super) shrink: Shrink,
    /// At least one, all of distinct sizes.
    pub(super) branches: Vec<Branch>,
    /// The work outside the calls, if there is any.
    pub(super) work: Option<Order>,
}

impl Equation {
    pub(super) fn new(left: Option<Sum>, right: Sum) -> Result<Self, Refusal> {
        let whole = match left {
            Some(left) => defined(&left).ok_or(Refusal::new("the left side must be T(n) alone"))?,
            None => (1.0, 0.0),
        };
        let (mut shrink, mut branches) = (None, Vec::<Branch>::new());
        for call in &right.calls {
            let refuse = |reason| Refusal::at(call.at, reason);
            let (how, halvings) = step(&call.argument, whole).map_err(refuse)?;
            if !(call.count > 0.0 && call.count < 1e100) {
                return Err(refuse("the number of calls must be positive, and below 10^100"));
            }
            if *shrink.get_or_insert(how) != how {
                return Err(refuse(
                    "the calls shrink n in different ways, as n-1 and n/2 do: no theorem here \
                     covers such a mix",
                ));
            }
            match branches.iter_mut().find(|old| compare(old.halvings, halvings).is_eq()) {
                Some(old) => old.count += call.count,
                None => branches.push(Branch { count: call.count, halvings }),
            }
        }
        let shrink = shrink.ok_or(Refusal::new("there is no recursive call, such as T(n/2)"))?;
        let work = match right.terms.first() {
            Some(term) if term.factor < 0.0 => {
                return Err(Refusal::new(
                    "the work outside the calls is negative, so the class can depend on the base \
                     cases",
                ));
            }
            // T(2n) = … + 4^n does 2^n of work at size n.
            Some(&Term { order: Order([doublings, power, logs, log_logs]), .. }) => {
                Some(Order([doublings / whole.0, power, logs, log_logs]))
            }
            None => None,
        };
        Ok(Self { shrink, branches, work })
    }
}

/// The (s, d) of s·n + d.
fn linear(terms: &[Term]) -> Option<(f64, f64)> {
    let is = |term: &Term, order| term.exact && term.order.is(order);
    match terms {
        [scale] if is(scale, Order::N) => Some((scale.factor, 0.0)),
        [scale, shift] if is(scale, Order::N) && is(shift, Order::ONE) => {
            Some((scale.factor, shift.factor))
        }
        _ => None,
    }
}

/// The size that the left side defines: n, or n + 1 or 2n as some books have it.
fn defined(left: &Sum) -> Option<(f64, f64)> {
    match (&left.calls[..], &left.terms[..]) {
        ([call], []) if call.count == 1.0 => linear(&call.argument).filter(|size| size.0 > 0.0),
        _ => None,
    }
}

/// How a call on `argument` shrinks a size of `scale`·n + `shift`, and by how many halvings.
fn step(argument: &[Term], (scale, shift): (f64, f64)) -> Reasoned<(Shrink, f64)> {
    const NO_SMALLER: &str = "this call's size is not smaller than n, so the recursion never ends";
    const UNKNOWN: &str = "this call's size is unknown, and the class depends on it: write numbers";
    const OTHER: &str = "a call's size must have the form n/b, n-d or sqrt n";
    let lead = argument.first().filter(|lead| lead.exact).ok_or(UNKNOWN)?;
    let (fraction, power) = (lead.factor / scale, lead.order.0[1]);
    if fraction < 0.0 {
        return Err("this call's size is negative");
    }
    let (how, halvings) = if lead.order.is(Order::N) && compare(fraction, 1.0).is_eq() {
        let reason = if argument.iter().all(|term| term.exact) { OTHER } else { UNKNOWN };
        (Shrink::Subtract, shift - linear(argument).ok_or(reason)?.1)
    } else if lead.order.is(Order::N) {
        // Akra–Bazzi allows a size to stray from n/b by up to n / log² n.
        let strays = |term: &Term| term.order.compare(Order([0.0, 1.0, -2.0, 0.0])).is_gt();
        if argument[1..].iter().any(strays) {
            return Err(OTHER);
        }
        (Shrink::Divide, -fraction.log2())
    } else if lead.order.is(Order::factor(1, power)) && power > 0.0 {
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
            Shrink::Root => Order::factor(1, 1.0 / divisor).to_string(),
            Shrink::Divide => match (1..100).find(|&above| is_whole(f64::from(above) * divisor)) {
                Some(1) | None => format!("n/{}", number(divisor)),
                Some(above) => format!("{above}n/{}", number(f64::from(above) * divisor)),
            },
        }
    }
}

impl fmt::Display for Equation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let call = |branch: &Branch| {
            let count = if branch.count == 1.0 { String::new() } else { number(branch.count) };
            format!("{count}T({})", branch.size(self.shrink))
        };
        let work = self.work.map(|work| format!("Θ({work})"));
        let parts: Vec<String> = self.branches.iter().map(call).chain(work).collect();
        write!(f, "T(n) = {}", parts.join(" + "))
    }
}
