use super::solve;
use crate::results::Class;
use crate::seeded::Seeded;

fn assert_classes(table: &[(&str, &[&str])]) {
    let mut wrong = Vec::new();
    for &(class, texts) in table {
        for text in texts {
            let found = solve(text).map(|solution| solution.class.to_string());
            if found.as_deref() != Ok(class) {
                wrong.push(format!("{text}: {found:?}, not {class}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn textbook_recurrences_get_their_classes() {
    assert_classes(&[
        ("1", &["T(n-1)", "T(n/2)+1/n", "T(n-1)+1/n^2", "T(n-1)/2+1", "T(n/2)+1/log^2 n"]),
        ("log n", &["T(n/2)+1", "T(n-1)+1/n", "T(2n/3)+c", "2T(sqrt n)+1", "T(√n)+log n"]),
        ("log^2 n", &["T(n/2)+log n", "T(n-1)+log(n)/n", "4T(sqrt(n))+lg n"]),
        ("sqrt n", &["2T(n/4)+1", "T(n/2)+sqrt n"]),
        ("sqrt n log n", &["2T(n/4)+√n"]),
        ("n", &["2T(n/2)+1", "T(n/5)+T(7n/10)+n", "2T(n/2)", "T(n-3)+1", "2T(n/2)+n/log^2 n"]),
        ("n", &["T(n/2)+T(n/4)+T(n/8)+n", "2T(n/2)+log n", "T(sqrt n)+n", "T(n/2)+2^(lg n)"]),
        ("n log n", &["2T(n/2)+n", "T(n/3)+T(2n/3)+n", "T(n-1)+log n", "3T(n/4)+n lg n"]),
        ("n log^2 n", &["2T(n/2)+n log n"]),
        ("n^1.585", &["3T(n/2)+n", "3T(n/2)+n log log n"]),
        ("n^1.585 log n", &["3T(n/2)+n^log2(3)", "3T(n/2)+n^(log_2 3)", "3T(n/2)+n^lg 3"]),
        ("n^2", &["T(n-1)+n", "T(n-1)+T(0)+Θ(n)", "2T(n/2)+n(n-1)/2", "T(n-1)+(n+1)^2-n^2"]),
        ("n^2 log n", &["4T(n/2)+n^2", "T(3n/5)+T(4n/5)+n^2"]),
        ("n^2.71", &["3T(2n/3)+1", "3T(n/1.5)+1"]),
        ("n^2.807", &["7T(n/2)+18(n/2)^2"]),
        ("1.414^n", &["2T(n-2)+1"]),
        ("1.618^n", &["T(n-1)+T(n-2)+1"]),
        ("2^n", &["2T(n-1)+1", "T(n-1)+2^n", "T(n/2)+2^(n-1)", "T(n-1)+2T(n-2)", "2T(n-1)+n^9"]),
    ]);
}

#[test]
fn harder_exercises_get_their_classes() {
    assert_classes(&[
        ("log log n", &["T(sqrt n)+1", "T(n/2)+1/log n", "T(n^(1/3))+c"]),
        ("log n", &["T(n/4) + log(3, n)/log(n)", "T(n/b)+1", r"T(\alpha n)+1"]),
        ("log n log log n", &["T(n) = 2T(sqrt n) + log n"]),
        ("log^2 n", &["T(n) = T(n/4) + log(3, n)", "T(n/4) + log(n, 10)"]),
        ("n", &["sqrt(n) T(sqrt n) + 1", "T(n-k)+1", "T(αn)+n", "T(αn)+T((1-α)n)+1"]),
        ("n log log n", &["2T(n/2)+n/log n", "sqrt(n) T(sqrt n) + n", "n^(2/3) T(n^(1/3)) + n"]),
        ("n log n", &["T(αn) + T((1-α)n) + cn", "T(n) = T(an) + T((1-a)n) + cn, 0 < a < 1"]),
        ("n log n", &["2√n T(√n) + n", "√n·T(√n) + n log n", "kT(n/k) + n", "T(n/2) + log(n!)"]),
        ("n^2", &["T(n-a) + T(a) + cn", "T(n) = T(n-c) + T(c) + n for c >= 1", "n T(sqrt n) + n"]),
        ("n 2^n", &["2T(n-1) + 2^n"]),
        ("n!", &["T(n) = n T(n-1) + 1", "n*(T(n-1) + 1)", "T(n+1) = (n+1)T(n) + 2^n", "T(n-1)+n!"]),
        ("n n!", &["n T(n-1) + n!", "(n+1) T(n-1) + n"]),
        ("n^-1 n!", &["(n-1) T(n-1) + 1"]),
        ("2^n n!", &["2n T(n-1) + 1"]),
    ]);
    let uneven = solve("T(αn) + T((1-α)n) + cn").unwrap();
    assert_eq!(uneven.recurrence, "T(n) = T(n/3) + T(2n/3) + Θ(n)");
    assert!(uneven.why.contains("α = 1/3"));
    let roots = solve("sqrt(n) T(sqrt n) + n").unwrap();
    assert!(
        roots
            .why
            .starts_with("Let S(n) = T(n) / n. The recurrence for S makes 1 call. Let m = log n.")
    );
}

#[test]
fn recurrences_are_read_as_people_type_them() {
    let mergesort = [
        "T(n) = 2T(n/2) + O(n)",
        "T(n)=2*T(n/2)+cn",
        "t(N) = 2 T(N / 2) + c1*N + c2",
        "T(n) ≤ 2·T(n/2) + Θ(n)",
        "T(n) = T(⌊n/2⌋) + T(⌈n/2⌉) + n − 1",
        "T(n) = T(floor(n/2)) + T(n - floor(n/2)) + theta(n)",
        r"$T(n) \le 2\,T\left(\frac{n}{2}\right) + \Theta(n)$",
        r"T(n) = 2T(\lfloor n/2 \rfloor + 17) + c \cdot n",
        "T(1) = 1, T(n) = 2T(n/2) + n for n > 1.",
        "T(n) = 2T(n/2) + cn, where c is a constant; T(0) = T(1) = 0",
        "T(n) = 1 if n = 1\r\nT(n) = 2T(n/2) + n otherwise",
        "C(m) = 2C(m/2) + c(m-1)",
        "T[n] = 2 x T[n//2] + n",
        "T(2n) = 2T(n) + n",
        "n + 2T(0.5n)",
        "2(T(n/2) + n)",
        "2W(n/2) + n",
    ];
    assert_classes(&[
        ("n log n", &mergesort),
        ("n^2", &["2T(n/2)+Θ(n²)", "2T(n/2)+n**2", "2T(n/2)+n^{2}", "T(n+1) = T(n) + 2n"]),
        ("n log^2 n", &["2T(n/2)+nlogn", "2T(n/2)+cnlgn", "2T(n/2)+n*log2(n)", "2T(n/2)+n log₂n"]),
        ("n log^3 n", &["2T(n/2)+n log²n", "2T(n/2)+n(log n)^2", "2T(n/2)+n*log(n)^2"]),
        ("1.618^n", &["fib(n) = fib(n-1) + fib(n-2)", "a_n = a_{n-1} + a_{n-2}"]),
        ("2^n", &["T(n–1) + 2ⁿ", "H(n) = 2H(n − 1) + 1"]),
    ]);
}

#[test]
fn the_case_and_its_reason_are_given() {
    let karatsuba = solve("T(n) = 3T(n/2) + 4n + 1").unwrap();
    assert_eq!(karatsuba.recurrence, "T(n) = 3T(n/2) + Θ(n)");
    assert_eq!(karatsuba.case, "master theorem, case 1: the leaves dominate");
    assert!(karatsuba.why.contains("log_b a = 1.585") && !karatsuba.why.contains("upper bound"));
    let select = solve("T(n) <= T(n/5) + T(0.7n + 6) + n").unwrap();
    assert_eq!(select.recurrence, "T(n) = T(n/5) + T(7n/10) + Θ(n)");
    assert_eq!(select.case, "Akra–Bazzi: the first call dominates");
    assert!(solve("2T(n/2) + n").unwrap().why.contains("grows just as fast"));
    assert!(solve("T(n-1) + T(n-2)").unwrap().why.contains("grows as r^n, where r solves"));
    assert!(select.why.contains("p = 0.84.") && select.why.contains("upper bound"));
}

#[test]
fn a_class_is_never_rounded_into_another() {
    for (text, reason) in [
        ("2T(n/2) + n^1.0004", "Θ(n^1.0004)"),
        ("T(n/2) + n^1.2344", "Θ(n^1.2344)"),
        ("T(n/2) + n^0.0001", "Θ(n^0.0001)"),
        ("2T(n/2) + n log^0.0002 n", "Θ(n log^1.0002 n)"),
        ("2.0001T(n/2) + n", "Θ(n^1.00007"),
        ("2T(n/2.0001) + 1", "Θ(n^0.9999"),
        ("2.0004T(n-1) + 1", "Θ(2.0004^n)"),
        ("1.0004T(n-1) + 1", "Θ(1.0004^n)"),
        ("T(n/2) + T(0.5001n) + n", "Θ(n^1.0001"),
        ("2T(n/2) + n^1.0000000001", "more than 7 digits"),
        ("1000000001T(n/1000000000) + n", "more than 7 digits"),
        ("2T(n/2) + n^(1 + 10^-12)", "too many digits"),
        ("2T(n/2) + n n^(10^-12)", "too close to 0"),
        ("2T(n/2) + T(n/10^12) + n", "so small"),
        ("2T(n/2) + T(n/2)/10^12 + n", "too far apart"),
    ] {
        let said = solve(text).map_err(|refusal| refusal.to_string());
        assert!(said.as_ref().is_err_and(|said| said.contains(reason)), "{text}: {said:?}");
    }
    assert_classes(&[
        ("n", &["2T(n/2) + n^0.9996", "T(n/2) + 123456789n", "1.9999T(n/2) + n"]),
        ("n^3.7", &["13T(n/2) + n"]),
        ("n^1.001", &["2T(n/2) + n^1.001"]),
        ("n^0.333", &["T(n/2) + n^(1/3)"]),
    ]);
    assert_eq!(solve("2T(n/2) + n^0.9996").unwrap().recurrence, "T(n) = 2T(n/2) + Θ(n^0.9996)");
    assert!(solve("3T(n/2) + n^1.585").unwrap().why.contains("1.5849625"));
}

#[test]
fn refusals_name_their_reason() {
    let (deep, long) = (format!("T(n/2)+{}n", "(".repeat(40)), "T(n/2)+".repeat(200));
    let wide: String = (1..12).map(|k| format!("(1+n^(1/{}))", 1 << k)).collect();
    for (text, reason) in [
        (" ", "empty"),
        ("T(n) =", "right side is empty"),
        ("T(n) = n^2", "no recursive call"),
        ("T(n) = T(n) + 1", "never ends (at character 8)"),
        ("T(n+1) + 1", "never ends"),
        ("2T(2n) + 1", "never ends"),
        ("2T(n/0) + 1", "divides by zero"),
        ("nT(n/2) + 1", "depends on n"),
        ("nT(n-1) + T(n-2)", "depends on n"),
        ("sqrt(n) T(2 sqrt n) + n", "depends on n"),
        ("2T(αn) + n^2", "size is unknown"),
        ("T(αn) + T(βn) + n", "size is unknown"),
        ("2T(n-a) + 1", "size is unknown"),
        (r"T(n/2) + \delta n", r"`\delta` is not understood (at character 10)"),
        ("T(n/2) + exp(n)", "`exp` is not"),
        ("T(n/2) + α(n)", "`α` is not"),
        ("T(n/2) + n^log(3, 2)", "which is the base"),
        ("T(n) = aT(n/2) + n", "number of calls is unknown"),
        ("2T(n/b) + n", "size is unknown"),
        ("T(k) + T(n-k-1) + n", "size is unknown"),
        ("2T(n/2) + n^k", "exponent is unknown"),
        ("2T(n/2) + f(n)", "`f` is neither"),
        ("T(n-1) * T(n-2)", "multiplied"),
        ("T(n-1) - T(n-2)", "must be positive"),
        ("T(n-1) + T(n/2) + n", "different ways"),
        ("T(n - sqrt n) + 1", "must have the form"),
        ("T(T(n/2)) + 1", "another call"),
        ("2T(n/2) - n", "negative"),
        ("2T(n/2) + O(n) - cn", "cancel"),
        ("T(n-1)/2", "shrinks"),
        ("2T(n-1) + 1, T(1) = -1", "these base cases"),
        ("2T(n/2), T(1) = 0", "these base cases"),
        ("2T(n/2) + (2n)!", "factorial"),
        ("2T(n/2) + n2", "needs a sign"),
        ("2T(n/2) + n^1/2", "brackets"),
        ("2T(n/2) + n log n^2", "two things"),
        ("2T(n/2) + n^1,5", "decimals take a point"),
        ("2T(n/2 + n", "never closed (at character 3)"),
        ("2T(n/2)) + n", "closes no bracket"),
        ("T(n, m) = T(n-1, m) + 1", "one size"),
        ("T(n) >= 2T(n/2) + n", "lower bound"),
        ("max(T(n-1), T(n-2)) + 1", "chooses"),
        ("T(n) - T(n-1) = T(n-2)", "left side"),
        ("T(n) = T(n/2); T(n) = T(n-1)", "second recurrence"),
        ("T(n/2) + 9^9^9", "too large"),
        (&deep, "more than 32 deep"),
        (&long, "at most 1000 characters"),
        (&wide, "more than 200 terms"),
    ] {
        let said = solve(text).map_err(|refusal| refusal.to_string());
        assert!(said.as_ref().is_err_and(|said| said.contains(reason)), "{text}: {said:?}");
    }
}

#[test]
fn whatever_is_solved_reads_back_with_the_same_class() {
    let pieces: Vec<&str> =
        "T(n/2) T(n-1) T( + + + n n 2 3 0 ( ) / ^ log sqrt ! - c O( = , _ ² é . if"
            .split(' ')
            .collect();
    let (mut random, mut solved) = (Seeded::new(1), 0);
    for _ in 0..20_000 {
        let text: String =
            (0..=random.below(7)).map(|_| pieces[random.below(pieces.len())]).collect();
        if let Ok(solution) = solve(&text) {
            let again = solve(&solution.recurrence).unwrap().class;
            let (was, is) = (solution.class.ln_at(100.0), again.ln_at(100.0));
            assert!((was - is).abs() <= 0.01 * was, "{text}: {solution:?} became {again}");
            solved += 1;
        }
    }
    assert!(solved > 300, "{solved}");
}

/// How far ln T deviates from the class between two sizes, given ln T at both.
fn deviation(class: Class, (small, low): (f64, f64), (large, high): (f64, f64)) -> f64 {
    (high - low - class.ln_at(large) + class.ln_at(small)).abs()
}

/// ln T at steps 0 to `last`, where T(i) = Σ count·T(i - back) + work(i).
fn unrolled(calls: &[(usize, usize)], ln_work: impl Fn(f64) -> f64, last: usize) -> Vec<f64> {
    let mut ln_t = vec![0.0_f64; 4];
    for i in 4..=last {
        let add = |sum: f64, &(count, back): &(usize, usize)| {
            let part = (count as f64).ln() + ln_t[i - back];
            sum.max(part) + (-(sum - part).abs()).exp().ln_1p()
        };
        ln_t.push(calls.iter().fold(ln_work(i as f64), add));
    }
    ln_t
}

#[test]
fn calls_that_depend_on_n_agree_with_recurrences_that_are_evaluated() {
    for (times, plus, power) in [(1, 0, 0), (1, -1, 2), (2, 0, 1), (3, 2, 1)] {
        let text = format!("{times}(n{plus:+}) T(n-1) + n^{power}");
        let ln_t = |last: i32| {
            (3..=last).fold(0.0_f64, |ln_t, n| {
                let calls = f64::from(times * (n + plus)).ln() + ln_t;
                calls + (f64::from(power) * f64::from(n).ln() - calls).exp().ln_1p()
            })
        };
        let deviation =
            deviation(solve(&text).unwrap().class, (200.0, ln_t(200)), (900.0, ln_t(900)));
        assert!(deviation < 0.05, "{text}: {deviation}");
    }
    // At n = 2^2^i, T/n doubles or not from step to step, and gains log^p n.
    for (times, logs) in [(1, 0), (2, 0), (1, 1), (2, 1)] {
        let text = format!("{times} sqrt(n) T(sqrt n) + n log^{logs} n");
        let at = |steps: i32| {
            let share = (1..=steps).fold(0.0, |s, i| f64::from(times) * s + 2f64.powi(i * logs));
            let n = 2f64.powi(steps).exp2();
            (n, n.ln() + f64::ln(share))
        };
        let deviation = deviation(solve(&text).unwrap().class, at(4), at(9));
        assert!(deviation < 0.1, "{text}: {deviation}");
    }
}

#[test]
fn classes_agree_with_recurrences_that_are_evaluated() {
    let mut random = Seeded::new(2);
    for _ in 0..400 {
        let mut call = |_| (1 + random.below(4).pow(2) / 2, 1 + random.below(3));
        let mut calls = [0, 1].map(&mut call).to_vec();
        calls.truncate(1 + random.below(2));
        let work = Class::polynomial(random.below(5) as f64 / 2.0, random.below(3) as f64).unwrap();
        // A step halves n or subtracts 1 from it. Either way, a lost logarithm deviates by over
        // 0.5.
        let halves = random.below(2) == 0;
        let n = |step: f64| if halves { step.exp2() } else { step };
        let call = |&(count, back): &(usize, usize)| match halves {
            true => format!("{count}T(n/{}) + ", 1 << back),
            false => format!("{count}T(n-{back}) + "),
        };
        let text = format!("{}{work}", calls.iter().map(call).collect::<String>());
        let class = solve(&text).unwrap().class;
        let ln_t = unrolled(&calls, |step| work.ln_at(n(step)), 900);
        let from = if halves || class.is_exponential() { 420 } else { 48 };
        let deviation = deviation(class, (n(from as f64), ln_t[from]), (n(900.0), ln_t[900]));
        assert!(deviation < 0.25, "{text} is not {class}: {deviation}");
    }
}
