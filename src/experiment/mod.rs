//! The library's front door: it leads an experiment through harness, analysis and report. Those
//! layers do not call each other, so the public methods that span them are defined here.

mod assertion;
#[cfg(feature = "criterion")]
mod bench;
mod saved;

#[cfg(feature = "criterion")]
pub use bench::Bench;
#[cfg(feature = "cli")]
pub(crate) use saved::{load_folder, save};

use crate::analysis::{self, recurrence};
use crate::harness::{Finished, Job, Progress, WallClock};
use crate::{Class, Error, Experiment, Results};

impl<I: Send + Sync + 'static> Experiment<I> {
    /// Says what theory expects of the variant added last: a class such as `n log n`, or a
    /// recurrence such as `T(n) = 3T(n/2) + n`. Reports say when the count or the clock disagree.
    pub fn theory(self, theory: &str) -> Self {
        let solved = match theory.parse::<Class>() {
            Ok(class) => Ok((class, None)),
            Err(error) if !theory.contains(['T', '=']) => Err(error.to_string()),
            Err(_) => match recurrence::solve(theory) {
                Ok(solution) => Ok((solution.class, Some(theory))),
                Err(refusal) => Err(format!("`{theory}`: {refusal}")),
            },
        };
        match solved {
            Ok((class, recurrence)) => self.expects(class, recurrence),
            Err(mistake) => self.mistake(mistake),
        }
    }

    /// Measures the experiment within its budget. It prints nothing and writes nothing: print the
    /// results for the table, and [`save`](Results::save) them for the plots.
    ///
    /// # Errors
    ///
    /// If the definition has a mistake, or a variant panics or gives a wrong answer.
    pub fn run(self) -> Result<Results, Error> {
        let finished = measure(&mut self.into_job()?, &mut |_| ())?;
        match finished.failures.into_iter().next() {
            Some(failure) => Err(failure),
            None => Ok(Results::new(vec![finished.measurement])),
        }
    }
}

/// Runs a job on the real clock, and works out all that follows from its samples.
pub(crate) fn measure(job: &mut Job, progress: Progress) -> Result<Finished, Error> {
    let mut finished = job.run(&WallClock::new(), progress)?;
    analysis::derive(&mut finished.measurement);
    Ok(finished)
}
