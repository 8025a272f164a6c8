//! The master theorem, Akra–Bazzi and linear recurrences, as the one rule that they are.
//!
//! Without any work, the recursion grows as its leaves do: as x^p, where x is the factor that the
//! calls divide and p makes Σ a/b^p = 1. Work with a lower power of x adds nothing, and work with a
//! higher power is the answer. With the same power, the levels are summed. Where the number of
//! calls depends on n, dividing T by n! or by a power of n first makes it a fixed one.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use serde::Serialize;

use super::equation::{Branch, Equation, Fanout, Shrink};
use super::error::SolveError;
use super::order::{FACTORIAL, Order, POWER, compare, number};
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
}

pub(super) fn apply(equation: Equation) -> Result<Solution, SolveError> {
    let index = equation.shrink as usize;
    let leaves = Order::factor(index, critical_power(&equation.branches)).times(divisor(&equation));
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
    let class = total.class().ok_or_else(|| {
        SolveError::new(match total.compare(Order::ONE) {
            Less => format!("T(n) is Θ({total}), which shrinks, so it is no growth class"),
            _ => format!(
                "T(n) is Θ({total}), but a class has three decimals, and numbers below a million"
            ),
        })
    })?;
    let case = case(&equation, balance);
    let why = about_divisor(&equation)
        + &about_leaves(&equation, leaves)
        + &about_work(&equation, balance, total);
    Ok(Solution { class, recurrence: equation.to_string(), case, why, equation, leaves })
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
        steps += &format!("S(n) = T(n) / {} makes {calls}. ", bracketed(divisor(equation)));
    }
    if let (Shrink::Root, [only]) = (equation.shrink, &equation.branches[..]) {
        let (size, divisor) = (only.size(Shrink::Root), number(only.halvings.exp2()));
        steps += &format!("With m = log n, a call on {size} is one on m/{divisor}. ");
    }
    steps
}

fn about_leaves(equation: &Equation, leaves: Order) -> String {
    let power = leaves.0[equation.shrink as usize];
    let sum = |part: &dyn Fn(&Branch) -> String| {
        equation.branches.iter().map(part).collect::<Vec<_>>().join(" + ")
    };
    let reason = match (equation.shrink, &equation.branches[..]) {
        (Shrink::Subtract, _) => format!(
            "r = {} solves {} = 1",
            number(power.exp2()),
            sum(&|b| match &*number(b.halvings) {
                "1" => format!("{}/r", number(b.count)),
                step => format!("{}/r^{step}", number(b.count)),
            })
        ),
        (_, [only]) => format!(
            "a = {} and b = {} give log_b a = {}",
            number(only.count),
            number(only.halvings.exp2()),
            number(power)
        ),
        _ => format!(
            "p = {} solves {} = 1",
            number(power),
            sum(&|b| format!("{}·{}^p", number(b.count), number((-b.halvings).exp2())))
        ),
    };
    if equation.fanout == Fanout::Fixed {
        return format!("The leaves of the recursion cost Θ({leaves}), because {reason}. ");
    }
    let of_s = Order::factor(equation.shrink as usize, power);
    format!("The leaves of S cost Θ({of_s}), because {reason}, so those of T cost Θ({leaves}). ")
}

fn about_work(equation: &Equation, balance: Ordering, total: Order) -> String {
    let Some(work) = equation.work else { return "There is no other work.".into() };
    let (margin, levels) = match equation.shrink {
        Shrink::Subtract => ("an exponential factor", "n"),
        Shrink::Divide => ("a power of n", "log n"),
        Shrink::Root => ("a power of log n", "log log n"),
    };
    let leaves_are_factorial = matches!(equation.fanout, Fanout::Linear(_));
    let weighed = match balance {
        Less if leaves_are_factorial => {
            "is far smaller, so the cost rises towards the leaves".into()
        }
        Less => format!("is smaller by {margin}, so the cost rises towards the leaves"),
        Greater => format!("is larger by {margin}, so the cost falls from level to level"),
        Equal => format!("differs by less than {margin}, so all Θ({levels}) levels count"),
    };
    format!("The work of a call, Θ({work}), {weighed}, and the total is Θ({total}).")
}
