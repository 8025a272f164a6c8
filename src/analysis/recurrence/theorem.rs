//! The master theorem, Akra–Bazzi and linear recurrences, as the one rule that they are.
//!
//! Without any work, the recursion grows as its leaves do: as x^p, where x is the factor that the
//! calls divide and p makes Σ a/b^p = 1. Work with a lower power of x adds nothing, and work with a
//! higher power is the answer. With the same power, the levels are summed. Where the number of
//! calls depends on n, dividing T by n! or by a power of n first makes it a fixed one.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use serde::Serialize;

use super::base_cases::BaseCases;
use super::equation::{Branch, Equation, Fanout, Shrink};
use super::error::SolveError;
use super::order::{FACTORIAL, Order, POWER, compare, number, with_decimals};
use super::precision;
use crate::results::Class;

/// A solved recurrence, with its working.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// How T(n) grows.
    pub class: Class,
    /// The recurrence as it was understood, without what cannot change the class.
    pub recurrence: String,
    /// The theorem, and which of its cases applies.
    pub case: String,
    /// The working, in a few sentences.
    pub why: String,
    #[serde(skip)]
    pub(super) equation: Equation,
    /// What the leaves of the recursion cost.
    #[serde(skip)]
    pub(super) leaves: Order,
    #[serde(skip)]
    pub(super) base_cases: BaseCases,
    /// Whether the text has O or ≤.
    #[serde(skip)]
    pub(super) is_bound: bool,
    /// Whether the work has a floor or a ceiling, which `equation` leaves out.
    #[serde(skip)]
    pub(super) rounds_work: bool,
}

pub(super) fn apply(equation: Equation) -> Result<Solution, SolveError> {
    let index = equation.shrink as usize;
    let power = critical_power(&equation.branches);
    let leaves = Order::factor(index, power).times(divisor(&equation));
    let work = equation.work.unwrap_or(Order::ONE);
    let excess = work.times(leaves.pow(-1.0));
    let mut powers = excess.0[..=index].iter().map(|&power| compare(power, 0.0));
    let balance = match equation.work {
        Some(_) => powers.find(|side| side.is_ne()).unwrap_or(Equal),
        None => Less,
    };
    let total = match balance {
        Less => leaves,
        Greater => work,
        Equal => leaves.times(summed(excess, index + 1)?),
    };
    if balance != Greater && equation.branches.len() > 1 {
        precision::check_shares(&equation, power)?;
    }
    let class = Class::product(total.numbers()).filter(|_| precision::fits_three_decimals(total));
    let class = class.ok_or_else(|| {
        SolveError::new(match total.compare(Order::ONE) {
            Less => format!("T(n) is Θ({total}), which shrinks, so it is no growth class"),
            _ => format!(
                "T(n) is Θ({total}), but a growth class can only hold numbers with three decimals \
                 that are below a million, and rounding would give a different class"
            ),
        })
    })?;
    let case = case(&equation, balance);
    let why = about_divisor(&equation)
        + &about_leaves(&equation, leaves)
        + &about_work(&equation, leaves, balance, total);
    Ok(Solution {
        class,
        recurrence: equation.to_string(),
        case,
        why,
        equation,
        leaves,
        base_cases: BaseCases::default(),
        is_bound: false,
        rounds_work: false,
    })
}

/// The g for which T/g makes a fixed number of calls.
fn divisor(equation: &Equation) -> Order {
    match equation.fanout {
        Fanout::Fixed => Order::ONE,
        Fanout::Linear(shift) => Order::factor(FACTORIAL, 1.0).times(Order::factor(POWER, shift)),
        // n^q calls on n^r: n^k = n^q (n^r)^k.
        Fanout::Power(q) => {
            Order::factor(POWER, q / (1.0 - (-equation.branches[0].halvings).exp2()))
        }
    }
}

/// The p for which Σ a/b^p = 1, by bisection: the sum falls as p rises.
fn critical_power(branches: &[Branch]) -> f64 {
    let (mut low, mut high) = (-1e12_f64, 1e12_f64);
    for _ in 0..120 {
        let power = low.midpoint(high);
        let sum: f64 = branches.iter().map(|b| b.count * (-power * b.halvings).exp2()).sum();
        if sum > 1.0 { low = power } else { high = power }
    }
    if compare(high, 0.0).is_eq() { 0.0 } else { high }
}

/// 1 + the sum of `excess` over the levels, of which there are as many as factor `index` says.
fn summed(mut excess: Order, index: usize) -> Result<Order, SolveError> {
    let Some(power) = excess.0.get_mut(index) else {
        return Err(SolveError::new("T(n) has a factor log log log n, which no growth class has"));
    };
    *power += 1.0;
    match compare(*power, 0.0) {
        Greater => Ok(excess),
        Less => Ok(Order::ONE),
        // A harmonic sum: it gives the logarithm, which is the next factor.
        Equal => summed(excess, index + 1),
    }
}

fn case(equation: &Equation, balance: Ordering) -> String {
    let (case, meaning) = match balance {
        Less => (1, "the leaves dominate"),
        Equal => (2, "the levels add up"),
        Greater => (3, "the first call dominates"),
    };
    match (equation.shrink, &equation.branches[..]) {
        (Shrink::Divide, [only]) if only.count >= 1.0 => {
            format!("master theorem, case {case}: {meaning}")
        }
        (Shrink::Divide, _) => format!("Akra–Bazzi: {meaning}"),
        _ if equation.fanout != Fanout::Fixed => {
            format!("substitution S(n) = T(n) / {}: {meaning}", bracketed(divisor(equation)))
        }
        (Shrink::Subtract, _) => format!("subtractive recurrence: {meaning}"),
        (Shrink::Root, _) => format!("change of variable to log n: {meaning}"),
    }
}

fn bracketed(order: Order) -> String {
    let text = order.to_string();
    if text.contains(' ') { format!("({text})") } else { text }
}

/// The substitutions that lead to a recurrence with a fixed number of calls that divide or
/// subtract.
fn about_divisor(equation: &Equation) -> String {
    let mut steps = String::new();
    if equation.fanout != Fanout::Fixed {
        let calls = match equation.branches[0].count {
            1.0 => "1 call".into(),
            count => format!("{} calls", number(count)),
        };
        steps += &format!(
            "Let S(n) = T(n) / {}. The recurrence for S makes {calls}. ",
            bracketed(divisor(equation))
        );
    }
    if let (Shrink::Root, [only]) = (equation.shrink, &equation.branches[..]) {
        let (size, divisor) = (only.size(Shrink::Root), number(only.halvings.exp2()));
        steps += &format!("Let m = log n. Then a call on {size} becomes a call on m/{divisor}. ");
    }
    steps
}

fn about_leaves(equation: &Equation, leaves: Order) -> String {
    let power = leaves.0[equation.shrink as usize];
    let sum = |part: &dyn Fn(&Branch) -> String| {
        equation.branches.iter().map(part).collect::<Vec<_>>().join(" + ")
    };
    let (of, variable) = (
        if equation.fanout == Fanout::Fixed { "" } else { " of S" },
        if equation.shrink == Shrink::Root { "m" } else { "n" },
    );
    let reason = match (equation.shrink, &equation.branches[..]) {
        (Shrink::Subtract, _) => format!(
            "The number of leaves{of} grows as r^n, where r solves {} = 1, so r = {}.",
            sum(&|b| match &*number(b.halvings) {
                "1" => format!("{}/r", number(b.count)),
                step => format!("{}/r^{step}", number(b.count)),
            }),
            number(power.exp2()),
        ),
        (_, [only]) => format!(
            "Each call{of} makes a = {} {} on a size that is b = {} times smaller, and log_b a = {}.",
            number(only.count),
            if only.count == 1.0 { "call" } else { "calls" },
            number(only.halvings.exp2()),
            number(power)
        ),
        _ => format!(
            "The number of leaves grows as {variable}^p, where p solves {} = 1, so p = {}.",
            sum(&|b| format!("{}·{}^p", number(b.count), number((-b.halvings).exp2()))),
            number(power),
        ),
    };
    if equation.fanout == Fanout::Fixed {
        return format!("{reason} So the leaves of the recursion tree cost Θ({leaves}). ");
    }
    let of_s = Order::factor(equation.shrink as usize, power);
    format!("{reason} So the leaves of S cost Θ({of_s}), and those of T cost Θ({leaves}). ")
}

fn about_work(equation: &Equation, leaves: Order, balance: Ordering, total: Order) -> String {
    let Some(work) = equation.work else { return "There is no other work.".into() };
    let (margin, levels) = match equation.shrink {
        Shrink::Subtract => ("an exponential factor", "n"),
        Shrink::Divide => ("a power of n", "log n"),
        Shrink::Root => ("a power of log n", "log log n"),
    };
    let rises = "so most of the cost is in the leaves";
    let compared = match balance {
        Less if matches!(equation.fanout, Fanout::Linear(_)) => format!("is far smaller, {rises}"),
        Less => format!("is smaller by {margin}, {rises}"),
        Greater => format!("is larger by {margin}, so the cost falls from level to level"),
        Equal if work.is(leaves) => {
            format!("grows just as fast, so each of the Θ({levels}) levels costs about the same")
        }
        Equal if equation.shrink == Shrink::Subtract && leaves.is(Order::ONE) => {
            "does not grow exponentially, so all Θ(n) levels have to be added up".into()
        }
        Equal => format!(
            "differs from that only by a factor of {}, which is less than {margin}, so all \
             Θ({levels}) levels have to be added up",
            match work.compare(leaves) {
                Less => leaves.times(work.pow(-1.0)),
                _ => work.times(leaves.pow(-1.0)),
            }
        ),
    };
    let mut words = format!(
        "The work that a call does itself, Θ({work}), {compared}. The total is Θ({total})."
    );
    if balance != Equal && work.to_string() == leaves.to_string() {
        let [of_leaves, of_work] =
            [leaves, work].map(|order| with_decimals(order.numbers()[equation.shrink as usize], 9));
        words += &format!(" Before rounding, the leaves have {of_leaves} and the work {of_work}.");
    }
    words
}
