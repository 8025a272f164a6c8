//! The flags that a refusal offers. Each is tried on the file first, so that it is known to work.

use super::options::Options;
use super::text::{Error, Mark, Outcome, Setting};
use crate::results::Measurement;

/// Each try reads the whole file again.
const MAX_TRIES: usize = 24;
const MAX_OFFERS: usize = 6;

type Reader<'a> = &'a dyn Fn(&Options) -> Outcome<Vec<Measurement>>;

/// What `read` gives, or its error with the sets of flags under which it succeeds.
pub(super) fn read_or_advise(read: Reader, options: &Options) -> Outcome<Vec<Measurement>> {
    let error = match read(options) {
        Err(error) => error,
        read => return read,
    };
    let mut search = Search { read, tries: 0, offers: Vec::new() };
    search.follow(&error, options, "");
    Err(match &search.offers[..] {
        [] => error,
        [only] => Error::new(format!("{error}. The file can be read by adding:\n  {only}")),
        all => Error::new(format!("{error}. Add the flags that you mean:\n  {}", all.join("\n  "))),
    })
}

struct Search<'a> {
    read: Reader<'a>,
    tries: usize,
    offers: Vec<String>,
}

impl Search<'_> {
    /// Tries each answer to `error`. One answer may lead to the next question.
    fn follow(&mut self, error: &Error, options: &Options, earlier_flags: &str) {
        for setting in &error.choices {
            let Some(options) = options.with(setting) else { continue };
            if self.tries == MAX_TRIES || self.offers.len() == MAX_OFFERS {
                return;
            }
            self.tries += 1;
            let flags = format!("{earlier_flags}{}", spell(setting));
            match (self.read)(&options) {
                Ok(_) if options.unused().is_none() => self.offers.push(flags),
                Ok(_) => {}
                Err(next) => self.follow(&next, &options, &format!("{flags} ")),
            }
        }
    }
}

/// `setting` as it is typed in a shell.
fn spell(setting: &Setting) -> String {
    let flag = |name: &str, value: &str| {
        let gap = if value.starts_with('-') { '=' } else { ' ' };
        format!("--{name}{gap}{}", shlex::try_quote(value).unwrap_or_default())
    };
    match setting {
        Setting::Size(name) => flag("size-column", name),
        Setting::Times(names) => {
            names.iter().map(|name| flag("time-column", name)).collect::<Vec<_>>().join(" ")
        }
        Setting::Unit(name) => flag("unit", name),
        Setting::Mark(Mark::Point) => flag("decimal-mark", "point"),
        Setting::Mark(Mark::Comma) => flag("decimal-mark", "comma"),
        Setting::Baseline(name) => flag("baseline", name),
    }
}
