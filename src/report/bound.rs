//! The outcome of checking results against a bound on their growth, in words.

use std::fmt;

use super::escape::printable;
use super::gaps;
use crate::analysis::bound::{Cause, Judgement, Objection};
use crate::analysis::compare::Gate;
use crate::analysis::gaps::Weight;
use crate::results::{Growth, Quantity};
use crate::units::{seconds, size, three_digits};

/// The outcome, and then a line for each objection and for every gap.
impl fmt::Display for Judgement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = self.bound;
        let exceeds = |cause: &Cause| matches!(cause, Cause::Growth(Objection::Exceeds(..)));
        let (cost, growth, every) = match self.is_on_memory {
            true => ("the memory", "the growth of memory", "The memory of every series"),
            false => ("the cost", "growth", "Every series"),
        };
        match self.gate() {
            Gate::Failed if self.causes.iter().any(|(_, cause)| exceeds(cause)) => {
                write!(f, "{cost} grows faster than {bound}:")
            }
            Gate::Failed => {
                write!(f, "some runs failed, so {growth} is not shown to be at most {bound}:")
            }
            Gate::Undecided => write!(f, "cannot decide whether {growth} is at most {bound}:"),
            Gate::Passed if self.causes.is_empty() => {
                write!(f, "{every} grows at most as {bound}.")
            }
            Gate::Passed => {
                write!(
                    f,
                    "As far as it was measured, {growth} is at most {bound}. This was not measured:"
                )
            }
        }?;
        for (subject, cause) in &self.causes {
            let words = match cause {
                Cause::Gaps(all, _) => gaps::clauses(all).join("; "),
                Cause::Growth(objection) => objection.to_string(),
            };
            write!(f, "\n  {}", printable(&format!("{subject}: {words}")))?;
        }
        let is_missing =
            |(_, cause): &(String, Cause)| matches!(cause, Cause::Gaps(_, Weight::Missing));
        if self.gate() == Gate::Undecided
            && !self.allow_missing
            && self.causes.iter().any(is_missing)
        {
            write!(f, "\n  {}", gaps::REMEDY)?;
        }
        Ok(())
    }
}

impl fmt::Display for Objection<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice =
            |growth: &Growth| growth.advice.clone().unwrap_or("measure larger sizes".into());
        match self {
            Self::Exceeds(measure, None) => f.write_str(&measure.says()),
            Self::Exceeds(measure, Some(rise)) => write!(f, "{}; {rise}", measure.says()),
            Self::Rises(Quantity::Time, rise) => write!(f, "the time {}", rise.warning()),
            Self::Rises(Quantity::Memory, rise) => write!(f, "the memory {}", rise.warning()),
            Self::Rises(_, rise) => write!(f, "the count {}", rise.warning()),
            Self::Exponent(measure, low, high) => write!(
                f,
                "{}, but the exponent of n lies between {low:.2} and {high:.2}, which is above the \
                 bound; measure more sizes, over a wider range",
                measure.says()
            ),
            Self::LeansOver(measure) => write!(f, "{}; {}", measure.says(), advice(measure.growth)),
            Self::SlowInputs(n, factor) => write!(
                f,
                "some inputs grow faster than the median does. At n = {}, the slowest takes {} \
                 times as long",
                size(*n),
                three_digits(*factor)
            ),
            Self::WideInterval(n, time) => write!(
                f,
                "the time at n = {} could be anything from {} to {}, so take more samples",
                size(*n),
                seconds(time.low),
                seconds(time.high)
            ),
            Self::StartUp(floor) => write!(
                f,
                "a fixed cost of about {}, such as start-up, hides the work, so measure larger sizes",
                seconds(*floor)
            ),
            Self::Open(verdict, growth) if verdict.plausible.is_empty() => {
                write!(f, "the figures show no class; {}", advice(growth))
            }
            Self::Open(verdict, growth) => {
                write!(f, "it may grow as {}; {}", verdict.classes(), advice(growth))
            }
            Self::NoMemory(sizes) => f.write_str(&gaps::no_memory(sizes)),
            Self::MemoryOpen(growth) if growth.plausible.is_empty() => f.write_str(
                "too few sizes show how the memory grows, so measure more and larger ones",
            ),
            Self::MemoryOpen(growth) => {
                write!(f, "the memory may grow as {}, so measure larger sizes", growth.classes())
            }
            Self::NothingMeasured => f.write_str("nothing was measured"),
        }
    }
}
