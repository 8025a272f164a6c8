//! Which columns hold the times, or else the rates or counts, and what their series are called.

use std::collections::{HashMap, HashSet};

use super::Columns;
use super::size::narrow;
use crate::analysis::stats::median;
use crate::import::text::{Error, Outcome, Setting, unit_of_heading};
use crate::import::values::{Role, Statistic, Summary, is_timed, words};

/// Numbered columns are runs of one thing if their times lie within this factor of each other.
const SAME_THING: f64 = 1.3;

impl Columns {
    /// Takes the columns of figures, each with its name. These are the `flagged` ones, if any are.
    pub(super) fn times(
        &mut self,
        flagged: Vec<usize>,
        size: Option<usize>,
        settings: &[usize],
    ) -> Outcome<Vec<(usize, String)>> {
        let is_given = !flagged.is_empty();
        let columns = if is_given { flagged } else { self.candidates(size, settings)? };
        let mut times = Vec::new();
        let subjects = self.by_subject(&columns);
        let is_only = subjects.len() == 1;
        for (subject, members) in subjects {
            let best =
                members.iter().map(|&(_, statistic)| statistic).min().unwrap_or(Statistic::Plain);
            // `min_heap` and `max_heap` are two things, while `min` and `max` describe one.
            let is_one_thing = best == Statistic::Repetition
                || !is_given
                    && (best <= Statistic::Mean || subject.is_empty() && best == Statistic::Least);
            let chosen = members.iter().filter(|member| !is_one_thing || member.1 == best);
            let mut chosen: Vec<usize> = chosen.map(|&(column, _)| column).collect();
            if is_one_thing && best != Statistic::Repetition && chosen.len() > 1 {
                if !chosen.iter().all(|&other| self.are_proportional(other, chosen[0])) {
                    return Err(self.ask_for_times(&chosen));
                }
                chosen.truncate(1);
            }
            let is_total = |&at: &usize| {
                subject.is_empty() && words(self.heading(at)).contains(&"total".into())
            };
            for column in chosen.into_iter().filter(|at| is_only || is_given || !is_total(at)) {
                let name = match unit_of_heading(self.heading(column)).0 {
                    _ if subject.is_empty() && is_only && (is_one_thing || members.len() == 1) => {
                        String::new()
                    }
                    _ if !subject.is_empty()
                        && is_one_thing
                        && (members.len() > 1 || self.table.is_sparse) =>
                    {
                        subject.clone()
                    }
                    _ if best == Statistic::Repetition && subject.is_empty() => "runs".into(),
                    "" if columns.len() == 1 => String::new(),
                    "" => format!("column {}", column + 1),
                    name => name.into(),
                };
                times.push((column, name));
            }
        }
        times.sort_unstable();
        self.free.retain(|at| times.binary_search_by_key(at, |time| time.0).is_err());
        Ok(times)
    }

    /// The columns that something shows to be times. A rate or a count serves where none is.
    fn candidates(&self, size: Option<usize>, settings: &[usize]) -> Outcome<Vec<usize>> {
        let is_index = |at: usize| {
            self.heading(at).is_empty()
                && self.profiles[at].counts_rows()
                && !self.table.lacks_header
        };
        let mut open = self.those(&|at| {
            let profile = &self.profiles[at];
            // A slow variant may have no time at all.
            let never_ran =
                !profile.has_words && (profile.has_failures || self.role(at) == Role::Time);
            profile.is_numeric || never_ran
        });
        narrow(&mut open, &|at| !is_index(at));
        // The last lines of a log often give the time of the whole run.
        let is_closing = |at: usize| {
            let mut rows =
                (0..self.table.rows()).filter(|&row| !self.table.cell(row, at).is_empty());
            rows.next().is_some_and(|row| row + 3 > self.table.rows()) && rows.next().is_none()
        };
        if self.table.is_sparse && size.is_some_and(|size| self.profiles[size].varies()) {
            narrow(&mut open, &|at| !is_closing(at));
        }
        let with = |is_wanted: &dyn Fn(usize) -> bool| -> Vec<usize> {
            open.iter().copied().filter(|&at| is_wanted(at)).collect()
        };
        if open.iter().any(|&at| self.is_timed(at)) {
            // Beside a time, so are its runs and statistics: `time_ms, median`.
            let is_statistic = |at: usize| {
                self.role(at) == Role::Unknown
                    && Summary::of(self.heading(at)).statistic == Statistic::Repetition
            };
            return Ok(with(&|at| {
                self.is_timed(at) || self.role(at) == Role::Time || is_statistic(at)
            }));
        }
        let mut unknown = with(&|at| match self.role(at) {
            Role::Unknown | Role::Time | Role::Size(3..) | Role::Variant => {
                !self.profiles[at].has_other_unit || self.table.is_settled
            }
            Role::Parameter => !self.profiles[at].is_whole && !self.profiles[at].has_time_unit,
            _ => false,
        });
        narrow(&mut unknown, &|at| !settings.contains(&at));
        let (rates, counts) = (
            with(&|at| self.role(at) == Role::Rate),
            with(&|at| matches!(self.role(at), Role::Count | Role::Size(2))),
        );
        let others = if rates.is_empty() { counts } else { rates };
        let is_measured = |at: usize| !size.is_some_and(|size| self.follows_from(at, size));
        let is_spread = |at: usize| Summary::of(self.heading(at)).statistic >= Statistic::Least;
        if others.is_empty() {
            narrow(&mut unknown, &is_measured);
        } else {
            unknown.retain(|&at| is_measured(at) && !is_spread(at));
        }
        let is_average = |at: usize| matches!(Summary::of(self.heading(at)), Summary { subject, statistic: Statistic::Mean | Statistic::Median, .. } if subject.is_empty());
        let is_case = |&at: &usize| {
            words(self.heading(at)).iter().any(|word| word == "best" || word == "worst")
        };
        if !unknown.iter().any(is_case) && unknown.iter().any(|&at| is_average(at)) {
            unknown.retain(|&at| Summary::of(self.heading(at)).subject.is_empty());
        }
        let subjects = self.by_subject(&unknown);
        let has_fractions = |members: &[(usize, Statistic)]| {
            members.iter().any(|&(at, _)| !self.profiles[at].is_whole)
        };
        let fractional = subjects.iter().filter(|(_, members)| has_fractions(members)).count();
        match subjects.len() {
            0 if others.is_empty() => Err(self.ask_for_times(&with(&|_| true))),
            0 => Ok(others),
            // Whole numbers beside counts may be one more count, and beside fractions anything.
            1 if fractional == 0 && !others.is_empty() => {
                Err(self.ask_for_times(&[unknown, others].concat()))
            }
            2.. if self.table.lacks_header || (1..subjects.len()).contains(&fractional) => {
                Err(self.ask_for_times(&unknown))
            }
            _ => Ok(unknown),
        }
    }

    /// The `columns` by what they time, each with the statistic that it holds.
    fn by_subject(&self, columns: &[usize]) -> Vec<(String, Vec<(usize, Statistic)>)> {
        let mut summaries: Vec<Summary> =
            columns.iter().map(|&at| Summary::of(self.heading(at))).collect();
        let stem = |at: usize| self.heading(at).replace(char::is_numeric, "");
        let mut numbered = HashMap::<String, Vec<usize>>::new();
        for (place, &at) in columns.iter().enumerate() {
            if stem(at) != self.heading(at) && is_timed(self.heading(at)) {
                numbered.entry(stem(at)).or_default().push(place);
            }
        }
        // `time1, time2, time3` may be runs or algorithms, and only their figures tell which.
        for (stem, places) in numbered.iter().filter(|(_, places)| places.len() > 2) {
            let number = |place: usize| {
                self.heading(columns[place])
                    .replace(|c: char| !c.is_numeric(), "")
                    .parse::<usize>()
                    .ok()
            };
            let counts_up = places
                .iter()
                .all(|&place| number(place).is_some_and(|number| number <= places.len()));
            if counts_up
                && places.iter().all(|&place| self.agree(columns[place], columns[places[0]]))
            {
                for &place in places {
                    summaries[place] =
                        Summary { statistic: Statistic::Repetition, ..Summary::of(stem) };
                }
            }
        }
        let (mut subjects, mut index) = (Vec::<(String, Vec<_>)>::new(), HashMap::new());
        for (&column, Summary { subject, key, statistic }) in columns.iter().zip(summaries) {
            let key = if self.heading(column).is_empty() { format!("\0{column}") } else { key };
            let at = *index.entry(key).or_insert(subjects.len());
            if at == subjects.len() {
                subjects.push((subject, Vec::new()));
            }
            subjects[at].1.push((column, statistic));
        }
        subjects
    }

    /// Whether `column` is constant or an exact formula of n, which no measurement is.
    fn follows_from(&self, column: usize, size: usize) -> bool {
        let (profile, sizes) = (&self.profiles[column], &self.profiles[size].values);
        let pairs =
            || sizes.iter().zip(&profile.values).filter(|(n, value)| **n > 1.0 && !value.is_nan());
        let different: HashSet<u64> = pairs().take(1000).map(|(n, _)| n.to_bits()).collect();
        let formulas: [fn(f64) -> f64; 8] = [
            |_| 1.0,
            f64::ln,
            |n| n,
            |n| n - 1.0,
            |n| n * n.ln(),
            |n| n * n,
            |n| n * (n - 1.0),
            |n| n * n * n,
        ];
        let is_multiple = |formula: &fn(f64) -> f64| {
            let mut factors = pairs().map(|(&n, value)| value / formula(n));
            factors.next().is_some_and(|first| {
                factors.all(|factor| (factor - first).abs() <= 1e-3 * first.abs())
            })
        };
        let names_a_formula =
            words(self.heading(column)).iter().any(|word| word == "n" || word.contains("log"));
        // Fractions that fit exactly are more often made-up times than a formula.
        let formulas =
            if profile.is_whole || names_a_formula { &formulas[..] } else { &formulas[..1] };
        different.len() >= 3 && formulas.iter().any(is_multiple)
    }

    fn ratios(&self, a: usize, b: usize) -> impl Iterator<Item = f64> {
        let pairs = self.profiles[a].values.iter().zip(&self.profiles[b].values);
        pairs.map(|(a, b)| a / b).filter(|ratio| ratio.is_normal())
    }

    /// Whether two columns could be runs of the same thing.
    fn agree(&self, a: usize, b: usize) -> bool {
        median(self.ratios(a, b).map(|ratio| ratio.ln().abs()))
            .is_some_and(|ln| ln < SAME_THING.ln())
    }

    /// Whether two columns hold the same times in different units.
    fn are_proportional(&self, a: usize, b: usize) -> bool {
        let Some(usual) = median(self.ratios(a, b)) else { return true };
        let is_unit = (usual.log10() / 3.0 - (usual.log10() / 3.0).round()).abs() < 0.01;
        is_unit && median(self.ratios(a, b).map(|ratio| (ratio / usual).ln().abs())) < Some(0.02)
    }

    /// Offers all of `columns` together, those with fractions, and each alone.
    fn ask_for_times(&self, columns: &[usize]) -> Error {
        let fractional: Vec<usize> =
            columns.iter().copied().filter(|&at| !self.profiles[at].is_whole).collect();
        let mut sets = vec![fractional, columns.to_vec()];
        sets.extend(columns.iter().take(8).map(|&at| vec![at]));
        let mut seen = HashSet::new();
        sets.retain(|set| (1..=20).contains(&set.len()) && seen.insert(set.clone()));
        let names = |set: Vec<usize>| {
            Setting::Times(set.into_iter().map(|at| self.table.flag_name(at)).collect())
        };
        let why = match columns {
            [] => format!(
                "there is no column of times among {}",
                self.table.describe(&Vec::from_iter(0..self.profiles.len()))
            ),
            _ => {
                format!("nothing says which of these hold times: {}", self.table.describe(columns))
            }
        };
        Error::new(why).offering(sets.into_iter().map(names).collect())
    }
}
