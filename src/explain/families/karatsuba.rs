//! Karatsuba's multiplication explained, in decimal digits.
//!
//! The measured recursion has digits of 64 bits, and so would multiply any number on a blackboard
//! in one step. This one is the same in base 10, and a test holds them to the same tree of calls.

use serde_json::{Value, json};

use crate::algorithms::fork::{Fork, record};
use crate::error::Error;
use crate::explain::calls::Visit;
use crate::explain::explained::{Explained, json_number, raw};
use crate::explain::scene::{Cell, Row, Scene, Tone, counted};
use crate::report::escape::shorten;

/// Two numbers of this length take 90,000 calls.
pub(crate) const MAX_DIGITS: usize = 1024;

/// A longer number is shown by its first and last digits: in a box, and in a step.
const IN_BOX: usize = 17;
const IN_STEP: usize = 41;

/// Decimal digits, the least significant first.
type Digits = Vec<i32>;

/// What one call was given, and what it returned.
struct Product {
    factors: [Digits; 2],
    /// Whether a₀ − a₁ and b₀ − b₁ are negative.
    negative: [bool; 2],
    product: Digits,
}

/// The 2n digits of the product of two numbers of n digits.
fn multiply(fork: impl Fork, a: &[i32], b: &[i32]) -> Digits {
    let (n, half) = (a.len(), a.len().div_ceil(2));
    let (product, negative) = if n == 1 {
        fork.count(1);
        (vec![a[0] * b[0] % 10, a[0] * b[0] / 10], [false; 2])
    } else {
        let ((a0, a1), (b0, b1)) = (a.split_at(half), b.split_at(half));
        let ((a_gap, a_sign), (b_gap, b_sign)) = (difference(a0, a1), difference(b0, b1));
        let (low, high, gaps) = fork.join3(
            n,
            || multiply(fork, a0, b0),
            || multiply(fork, a1, b1),
            || multiply(fork, &a_gap, &b_gap),
        );
        let middle = middle_term([&low, &high, &gaps], [a_sign, b_sign]);
        (sum(2 * n, &[(1, 2 * half, &high), (1, half, &middle), (1, 0, &low)]), [a_sign, b_sign])
    };
    fork.observe(|| Product { factors: [a.into(), b.into()], negative, product: product.clone() });
    product
}

fn middle_term([low, high, gaps]: [&[i32]; 3], negative: [bool; 2]) -> Digits {
    let sign = if negative[0] == negative[1] { -1 } else { 1 };
    sum(low.len() + 1, &[(1, 0, low), (1, 0, high), (sign, 0, gaps)])
}

/// The size of `a − b`, and whether it is negative. `a` has no fewer digits than `b`.
fn difference(a: &[i32], b: &[i32]) -> (Digits, bool) {
    let is_negative = a.iter().rev().lt(sum(a.len(), &[(1, 0, b)]).iter().rev());
    let sign = if is_negative { -1 } else { 1 };
    (sum(a.len(), &[(sign, 0, a), (-sign, 0, b)]), is_negative)
}

/// The `length` digits of the sum of `terms`: each a sign, a power of ten and a number.
fn sum(length: usize, terms: &[(i32, usize, &[i32])]) -> Digits {
    let mut carry = 0;
    let digit = |place: usize| {
        for (sign, shift, digits) in terms {
            carry += sign * place.checked_sub(*shift).and_then(|at| digits.get(at)).unwrap_or(&0);
        }
        let digit = carry.rem_euclid(10);
        carry = carry.div_euclid(10);
        digit
    };
    (0..length).map(digit).collect()
}

/// With leading zeros.
fn padded(digits: &[i32]) -> String {
    digits.iter().rev().map(i32::to_string).collect()
}

fn decimal(digits: &[i32]) -> String {
    padded(&digits[..digits.iter().rposition(|&digit| digit != 0).map_or(1, |last| last + 1)])
}

/// Explains the product of two `factors`, which consist of ASCII digits.
pub(crate) fn explain(factors: [&str; 2], depth: Option<usize>) -> Result<Explained, Error> {
    let factors = factors.map(|text| text.trim_start_matches('0'));
    let n = factors[0].len().max(factors[1].len()).max(1);
    if n > MAX_DIGITS {
        return Err(Error::invalid(format!(
            "a factor has {n} digits, and the limit is {MAX_DIGITS}"
        )));
    }
    let [a, b] = factors.map(|text| {
        let digits = text.bytes().rev().map(|digit| i32::from(digit - b'0'));
        Vec::from_iter(digits.chain(std::iter::repeat(0)).take(n))
    });
    let (product, recording) = record(|fork| multiply(fork, &a, &b));
    let [a, b, product] = [a, b, product].map(|digits| decimal(&digits));
    let mut scene = Scene {
        title: format!(
            "Karatsuba's multiplication of {} by {}",
            shorten(&a, IN_BOX),
            shorten(&b, IN_BOX)
        ),
        outcome: shorten(&product, IN_STEP),
        captions: vec![
            "Each call splits both numbers into a high and a low half, and makes three products in \
             place of four: low × low, high × high, and (low − high) × (low − high). The third is \
             made without signs, and gets its sign afterwards. The middle term of the answer is the \
             first product plus the second, minus the third."
                .into(),
        ],
        footnote: "Each box shows a call's factors and their product. The three boxes under it are \
                   the products of the low halves, of the high halves and of the differences.",
        ..Scene::default()
    };
    let mut calls = Vec::new();
    narrate(&mut scene, &mut calls, None, Visit::first(&recording, depth));
    scene.conclusions.push(format!("{a} × {b} = {product}"));
    scene.conclusions.push(format!(
        "That took {} of single digits. Long multiplication takes {}.",
        counted(recording.operations(), "multiplication"),
        a.len() * b.len()
    ));
    let explained = Explained::new(scene, recording.levels(), "multiplications", &raw(&calls));
    Ok(explained.with_answer(json_number(product)))
}

fn recorded<'a>(visit: Visit<'a>) -> &'a Product {
    visit.observed().next().expect("every call shows its product")
}

fn narrate(
    scene: &mut Scene,
    calls: &mut Vec<Value>,
    parent: Option<(usize, &str)>,
    visit: Visit<'_>,
) {
    let Product { factors: [a, b], negative, product } = recorded(visit);
    let short = |digits: &[i32]| shorten(&decimal(digits), IN_STEP);
    let figure = scene.add_call(parent.map(|parent| parent.0), visit);
    scene.figures[figure].since += usize::from(parent.is_some());
    let [a_box, b_box] = [a, b].map(|digits| shorten(&decimal(digits), IN_BOX));
    let role = parent.map_or(String::new(), |parent| format!("{}: ", parent.1));
    scene.write(figure, 0, Row::Text(format!("{a_box} × {b_box}"), Tone::Plain));
    calls.push(json!({ "depth": visit.depth, "a": decimal(a), "b": decimal(b), "product": decimal(product) }));

    let task = format!("{} × {}", short(a), short(b));
    if let [low, high, gaps] = visit.children()[..] {
        let half = a.len().div_ceil(2);
        let halves = |digits: &[i32]| {
            [&digits[half..], &digits[..half]].map(|half| shorten(&padded(half), IN_STEP))
        };
        let grid = [a, b].map(|digits| {
            let [high, low] = halves(digits).map(|text| Cell::new(text, Tone::Plain));
            (String::new(), vec![high, Cell { follows_cut: true, ..low }])
        });
        let split = format!("split into {} and {}", halves(a).join(" | "), halves(b).join(" | "));
        scene
            .step(figure, format!("{role}{task}"))
            .result(split)
            .panel(vec![Row::Grid(grid.into())]);
        narrate(scene, calls, Some((figure, "low")), low);
        narrate(scene, calls, Some((figure, "high")), high);

        let signed = |side: usize| {
            let (digits, gap) = ([a, b][side], &recorded(gaps).factors[side]);
            let sign = if negative[side] { "−" } else { "" };
            format!(
                "{} − {} = {sign}{}",
                short(&digits[..half]),
                short(&digits[half..]),
                short(gap)
            )
        };
        scene
            .step(figure, format!("the differences are {} and {}", signed(0), signed(1)))
            .indented();
        narrate(scene, calls, Some((figure, "differences")), gaps);

        let parts = [low, high, gaps].map(|child| &recorded(child).product[..]);
        let ([low, high, gaps], middle) = (parts.map(short), short(&middle_term(parts, *negative)));
        let is_negative = negative[0] != negative[1] && gaps != "0";
        let gaps = if is_negative { format!("(−{gaps})") } else { gaps };
        let words = format!("the middle term is {low} + {high} − {gaps}");
        scene.step(figure, words).result(format!("= {middle}")).indented();

        let shifted = |text: &str, by: usize| match by {
            0 => text.into(),
            1..=4 => format!("{text} × 1{}", "0".repeat(by)),
            _ => format!("{text} × 10^{by}"),
        };
        let terms =
            [("high", shifted(&high, 2 * half)), ("middle", shifted(&middle, half)), ("low", low)];
        let words = format!("{task} = {} + {} + {}", terms[0].1, terms[1].1, terms[2].1);
        let mut lines =
            Vec::from(terms.map(|(name, text)| (name.into(), vec![Cell::new(text, Tone::Plain)])));
        lines.push(("sum".into(), vec![Cell::new(short(product), Tone::Chosen)]));
        scene
            .step(figure, words)
            .result(format!("= {}", short(product)))
            .panel(vec![Row::Grid(lines)]);
    } else {
        let how = if visit.is_cut() { ", by calls that are not shown" } else { "" };
        scene.step(figure, format!("{role}{task}")).result(format!("= {}{how}", short(product)));
    }
    let answer = format!("= {}", shorten(&decimal(product), 2 * IN_BOX));
    scene.write(figure, 1, Row::Text(answer, Tone::Chosen));
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;
    use crate::algorithms::karatsuba::textbook;
    use crate::seeded::Seeded;

    #[test]
    fn the_products_are_right_and_the_calls_are_those_of_the_measured_recursion() {
        let mut random = Seeded::new(1);
        for n in (1..40).cycle().take(200) {
            // Zeros and nines make the longest carries.
            let mut digit = |_| [0, 9, random.below(10) as i32][random.below(3)];
            let [a, b] = [(); 2].map(|()| Vec::from_iter((0..n).map(&mut digit)));
            let (product, decimal_calls) = record(|fork| multiply(fork, &a, &b));
            let big = |digits: &[i32]| decimal(digits).parse::<BigUint>().unwrap();
            assert_eq!(big(&product), big(&a) * big(&b));
            let (_, measured_calls) = record(|fork| textbook(fork, &vec![1; n], &vec![1; n]));
            assert_eq!(decimal_calls.levels(), measured_calls.levels());
        }
    }
}
