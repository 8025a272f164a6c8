//! What the model's numbers mean; fitted.rs has their values. Sizes of changes are natural
//! logarithms.

/// A series is weighed under this many levels of noise. A smooth series fits the low levels best,
/// and so is trusted more than a rough one.
const NOISE_LEVELS: usize = 4;

/// Declares `Model`, and lists its numbers for the fitter.
macro_rules! model {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// How the cost of an operation varies with n, and how common each kind of curve is.
        #[derive(Clone, Copy, Debug)]
        pub(super) struct Model {
            $($(#[$doc])* pub(super) $name: f64,)*
        }

        #[cfg(test)]
        impl Model {
            pub(super) fn numbers(&mut self) -> Vec<(&'static str, &mut f64)> {
                vec![$((stringify!($name), &mut self.$name)),*]
            }
        }
    };
}

model! {
    /// The scatter of a size at the lowest level of noise, and its factor for each level above.
    scatter,
    scatter_factor,
    /// The random walk over one doubling, as a part of the scatter.
    wander,
    /// The deviation of the steady slope for each doubling, and its factor for each level.
    trend,
    trend_factor,
    /// The mean of that slope, as a part of its deviation.
    creep,
    /// The factor for each level on the odds of rises, falls and outliers.
    events_factor,
    /// The odds of a lasting rise in each doubling, and its mean size.
    rises,
    rise,
    /// The number of elements from which trends and rises are expected. Fewer fit in the
    /// first-level cache.
    cache,
    /// The odds and the mean size of a lasting fall, and the factor on its odds where threads may
    /// join in.
    falls,
    fall,
    parallel_falls,
    /// The odds of an outlier at the first size and at any other, and its mean size.
    first_outliers,
    outliers,
    outlier,
    /// What an event at one size adds to the odds of the same at the next.
    rise_again,
    fall_again,
    outlier_again,
    /// The deviation of an event's size, as a part of its mean.
    event_spread,
    /// The weight of the error that repetitions suggest.
    repeats,
    /// Divided by n, this is the error at size n from small terms that no candidate has.
    small_sizes,
    /// The scatter of a fixed overhead, as a part of that of the work.
    overhead_scatter,
    /// The odds of an overhead.
    overhead,
    /// People usually measure sizes at which the work outweighs the overhead. So the odds of an
    /// overhead fall with this power of the work's share at the last size.
    hidden,
    /// The factor on the odds for each rank of a lower-order term.
    lower_order,
    /// The usual number of operations at the largest size, and the weights against a class that
    /// needs more or fewer.
    operations,
    too_many,
    too_few,
    /// How far from the usual that number is before those weights tell.
    operations_spread,
    /// The factor on the prior odds of `n`.
    linear,
    /// A further factor for a series that looks like a student's.
    classroom,
    /// The factor on the prior odds of a class with a logarithm more than a common one.
    extra_log,
    /// The same for the classes of Karatsuba and Strassen, and for those below `n`.
    recursions,
    sublinear,
    /// The prior density of a free power.
    free_power,
    /// Log-likelihoods are scaled by this number, because no model of a machine is quite true.
    /// Where each size was timed once, they are scaled by the next number too.
    trust,
    unrepeated,
}

/// One level of noise.
pub(super) struct Noise {
    pub(super) scatter: f64,
    pub(super) wander: f64,
    pub(super) trend: f64,
    pub(super) events: f64,
}

impl Model {
    /// How far, from 0 to 1, caches may bend the cost of so many elements.
    pub(super) fn beyond_cache(&self, elements: f64) -> f64 {
        elements / (elements + self.cache)
    }

    pub(super) fn noise_levels(&self) -> [Noise; NOISE_LEVELS] {
        std::array::from_fn(|level| {
            let scatter = self.scatter * self.scatter_factor.powi(level as i32);
            Noise {
                scatter,
                wander: self.wander * scatter,
                trend: self.trend * self.trend_factor.powi(level as i32),
                events: self.events_factor.powi(level as i32),
            }
        })
    }
}
