//! Whether a series keeps within a bound on its growth. It fails closed: only evidence passes.

use super::growth::rise;
use super::measures::{self, Measure};
use crate::results::{Class, Growth, Quantity, Series};

/// The answer to "does it grow at most as this class?", with the reason unless it is yes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Judgement {
    Holds,
    Exceeded(String),
    Undecided(String),
}

/// Holds `series` to `bound`, going by the worst of the clock, the operations and the instructions.
pub(crate) fn judge(series: &Series, bound: Class) -> Judgement {
    let measures = measures::of(series);
    if let Some(measure) = measures.iter().find(|w| w.growth.at_most(bound) == Some(false)) {
        let (costs, says) = (&measure.growth.costs, measure.says());
        return Judgement::Exceeded(match rise::over_all(costs, bound) {
            Some(rise) => format!("{says}; {rise}"),
            None => says,
        });
    }
    if series.failed {
        let why = series.stopped.as_deref().unwrap_or("a run failed");
        return Judgement::Undecided(format!("it stopped, because {why}"));
    }
    for Measure { quantity, growth, .. } in &measures {
        if let Some(rise) = rise::unexplained(&growth.costs, bound) {
            let what = if quantity.is_exact() { "the count" } else { "the time" };
            return Judgement::Undecided(format!("{what} {}", rise.warning()));
        }
    }
    // A clock that leans the wrong way is overruled by a count, but a count by nothing.
    let leans_over =
        |w: &&Measure| w.quantity.is_exact() && w.growth.best.is_some_and(|best| best > bound);
    if let Some(count) = measures.iter().find(leans_over) {
        return Judgement::Undecided(with_advice(count.says(), count.growth));
    }
    match measures.first() {
        _ if series.verdict.plausible.last().is_some_and(|&most| most <= bound) => Judgement::Holds,
        Some(first) => {
            let open = measures.iter().find(|w| w.quantity == Quantity::Time).unwrap_or(first);
            Judgement::Undecided(with_advice(series.verdict.classes(), open.growth))
        }
        None => Judgement::Undecided(match &series.stopped {
            Some(why) => format!("nothing was measured, because {why}"),
            None => "nothing was measured".into(),
        }),
    }
}

/// Whether the best class is within `bound`, with nothing against it but other plausible classes.
pub(crate) fn leans_within(series: &Series, bound: Class) -> bool {
    let objects = |Measure { quantity, growth, .. }: &Measure| {
        growth.at_most(bound) == Some(false)
            || rise::unexplained(&growth.costs, bound).is_some()
            || quantity.is_exact() && growth.best.is_some_and(|best| best > bound)
    };
    !series.failed
        && series.verdict.best.is_some_and(|best| best <= bound)
        && !measures::of(series).iter().any(objects)
}

fn with_advice(finding: String, growth: &Growth) -> String {
    format!("{finding}: {}", growth.advice.as_deref().unwrap_or("measure larger sizes"))
}

impl Growth {
    /// Whether growth is within `bound`: true if every plausible class is, false if none is, and
    /// `None` if the data cannot decide.
    ///
    /// A cache costs a bounded factor and then levels off. A rise above the bound that is larger
    /// than that, or is still going on at the last size, never gives true. A fitted power or base
    /// is an estimate, so `n^1.59` does not refute a bound of `n^1.585` that lies in its interval.
    ///
    /// ```
    /// use recurve::{Class, Growth};
    ///
    /// let mut growth = Growth::default();
    /// growth.plausible = vec![Class::N, Class::N_LOG_N];
    /// assert_eq!(growth.at_most(Class::N_LOG_N), Some(true));
    /// assert_eq!(growth.at_most(Class::N), None);
    /// assert_eq!(growth.at_most(Class::LOG_N), Some(false));
    ///
    /// (growth.plausible, growth.exponent_low) = (vec!["n^1.59".parse()?], Some(1.55));
    /// assert_eq!(growth.at_most("n^1.585".parse()?), None);
    /// # Ok::<(), recurve::ParseClassError>(())
    /// ```
    pub fn at_most(&self, bound: Class) -> Option<bool> {
        let (&least, &most) = (self.plausible.iter().min()?, self.plausible.iter().max()?);
        if most <= bound {
            rise::unexplained(&self.costs, bound).is_none().then_some(true)
        } else {
            (self.lower_end(least) > bound).then_some(false)
        }
    }

    /// The slowest growth that `class` may stand for.
    fn lower_end(&self, class: Class) -> Class {
        // One that was put together by hand says only by its digits which class was fitted.
        let is_odd = |value: f64| (2.0 * value).fract() != 0.0;
        let looks_fitted = self.costs.is_empty() && (is_odd(class.base()) || is_odd(class.power()));
        let low = match self.fitted == Some(class) || looks_fitted {
            true if class.is_exponential() => self.base_low.and_then(Class::exponential),
            true => self.exponent_low.and_then(|power| Class::polynomial(power, 0.0)),
            false => None,
        };
        low.map_or(class, |low| low.min(class))
    }
}

#[cfg(test)]
mod tests;
