//! Logs that label their numbers, such as `merge: n=1000 took 0.5 ms`. Each label becomes a column,
//! and each line with a time becomes a row.

use super::numbered_lines;
use super::sections::Between;
use crate::import::collector::Collector;
use crate::import::table::Table;
use crate::import::text::table::{is_numeric, size_with};
use crate::import::text::{Mark, Outcome, failure, quote, seconds_in, split_figure};
use crate::import::values::{Role, has, role};
use crate::results::Reason;

/// A line with more numbers than this prints the data, and not its timing.
const MAX_FIGURES: usize = 40;
const MAX_LABELS: usize = 1000;

/// These join the words of a sentence, and name nothing.
const JOINERS: &str = "for with of on in at to a an the and by using array input list testing \
    running sorted sorting need needs is was";

/// A number with the words before it and the unit after it.
struct Labelled<'a> {
    words: Vec<&'a str>,
    figure: String,
}

/// Whether most lines with numbers have words between them.
pub(super) fn is_log(head: &str) -> bool {
    let (mut labelled, mut plain) = (0, 0);
    for line in head.lines().take(500) {
        let (figures, rest) = figures(line);
        let words =
            figures.iter().skip(1).map(|figure| figure.words.len()).sum::<usize>() + rest.len();
        let is_labelled = line.contains([':', '='])
            || words > 0
            || figures.len() == 1 && !figures[0].words.is_empty();
        let has_cells = line.split([',', ';', '\t', '|']).skip(1).any(|cell| {
            is_numeric(cell.trim())
                && !cell.starts_with(|c: char| c.is_ascii_digit() && line.contains(": "))
        });
        *(if is_labelled && !has_cells { &mut labelled } else { &mut plain }) +=
            usize::from(!figures.is_empty());
    }
    labelled > plain
}

pub(super) fn table(text: &str, collector: &mut Collector) -> Outcome<Table> {
    let mut table = Table::default();
    (table.is_sparse, table.points_may_group) = (true, Some(false));
    let (mut between, mut sizes) = (Between::default(), Vec::new());
    // What earlier lines have set, such as the size; and the line of a size that has no time yet.
    let (mut context, mut waiting) = (Vec::<(String, String)>::new(), None);
    let lines = numbered_lines(text)
        .flat_map(|(number, line)| one_size_each(line).into_iter().map(move |part| (number, part)));
    for (number, line) in lines {
        let (figures, rest) = figures(&line);
        let place = format_args!("line {number} ({})", quote(&line));
        let (settings, times) = cells(figures, &rest);
        let failure = failure::mentioned(&line)
            .filter(|_| times.is_empty() || failure::mentioned(&rest.join(" ")).is_some());
        if let Some(reason) = failure.filter(|_| table.rows() > 0) {
            collector.add_stray(reason, &place);
            waiting = None;
            continue;
        } else if settings.is_empty() && times.is_empty() {
            between.push(table.rows(), &line);
            continue;
        }
        let is_size = |(key, _): &&(String, String)| matches!(role(key), Role::Size(_));
        for setting in settings.iter().filter(|setting| times.is_empty() || is_size(setting)) {
            context.retain(|(key, _)| *key != setting.0);
            context.drain(..context.len().saturating_sub(MAX_FIGURES));
            context.push(setting.clone());
            waiting = waiting.or(is_size(&setting).then_some(number));
        }
        if times.is_empty() {
            continue;
        } else if table.columns.len() > MAX_LABELS {
            collector.add_stray(Reason::Unreadable, &place);
            continue;
        }
        table.add_row(number)?;
        context
            .iter()
            .chain(&settings)
            .chain(&times)
            .for_each(|(key, cell)| table.set_under(key, cell));
        table.set_under("words at the end", &rest.join(" "));
        let size =
            settings.iter().chain(context.iter().rev()).find(is_size).into_iter().chain(&settings);
        sizes.push(size.filter_map(|(_, cell)| size_with(cell, Mark::Point)).next().unwrap_or(0));
        waiting = None;
    }
    if let Some(number) = waiting.filter(|_| table.rows() > 0) {
        collector.add_stray(Reason::Blank, &format_args!("line {number}, whose size gets no time"));
    }
    // Unless a label names n, the order of the numbers is all that is known of them.
    table.lacks_header = !table.columns.iter().any(|column| matches!(column.role, Role::Size(_)));
    between.add_to(&mut table, &sizes);
    Ok(table)
}

/// `line`, or a line for each pair in one such as `merge: 1000 = 0.1s | 2000 = 0.2s`.
fn one_size_each(line: String) -> Vec<String> {
    let (figures, _) = figures(&line);
    let is_time = |figure: &Labelled| seconds_in(split_figure(&figure.figure).1).is_some();
    let is_pair = |[size, time]: &[Labelled; 2]| {
        !is_time(size) && is_time(time) && time.words == figures[1].words
    };
    let (pairs @ [_, _, ..], []) = figures.as_chunks() else { return vec![line] };
    if !pairs.iter().all(is_pair)
        || !pairs[1..].iter().all(|pair| figures[0].words.ends_with(&pair[0].words))
    {
        return vec![line];
    }
    let [name, label] = [0, 1].map(|at| figures[at].words.join(" "));
    pairs
        .iter()
        .map(|[size, time]| format!("{name} {} {label} {}", size.figure, time.figure))
        .collect()
}

/// The cells of a line under their headings: first its names and settings, and then its times.
type Cells = Vec<(String, String)>;

fn cells(mut figures: Vec<Labelled>, rest: &[&str]) -> (Cells, Cells) {
    let (mut settings, mut times, mut name) = (Cells::new(), Cells::new(), Vec::new());
    let is_key =
        |word: &str| !matches!(role(word), Role::Unknown | Role::Variant | Role::Time | Role::Unit);
    for at in 0..figures.len() {
        let is_last = at + 1 == figures.len();
        let Labelled { mut words, figure } = std::mem::replace(
            &mut figures[at],
            Labelled { words: Vec::new(), figure: String::new() },
        );
        let (label, unit) = (words.join(" "), split_figure(&figure).1);
        let following = if is_last { rest.first() } else { figures[at + 1].words.first() }.copied();
        let own_key = words.last().copied().filter(|word| is_key(word));
        // In `1000 elements` and `7 moves`, the label follows the number.
        let key_after = following.filter(|word| {
            own_key.is_none() && is_key(word) && word.len() > 1 && (word.ends_with('s') || is_last)
        });
        let has_unit = unit.split('/').any(|part| seconds_in(part).is_some());
        let is_fraction = figure.contains('.') && size_with(&figure, Mark::Point).is_none();
        if has_unit
            || own_key.or(key_after).is_none()
                && (role(&label) == Role::Time || is_fraction && is_last)
        {
            // A label such as `sort/1000` is a name, in which n may be found later.
            if at == 0 && label.contains(char::is_numeric) && is_last {
                return (vec![("name".into(), label)], vec![("time".into(), figure)]);
            }
            let is_repeated = times.iter().any(|(earlier, _)| *earlier == label);
            let label = if label.is_empty() || is_repeated {
                format!("{label} time{}", "+".repeat(times.len()))
            } else {
                label
            };
            times.push((label.trim().into(), figure));
            continue;
        }
        let key = match (own_key, key_after) {
            (Some(key), _) => words.pop().map_or(key, |_| key).to_owned(),
            (_, Some(key)) => {
                figures.get_mut(at + 1).map(|next| next.words.remove(0));
                key.into()
            }
            _ if at > 0 && !words.is_empty() || is_last && at == 0 => {
                std::mem::take(&mut words).join(" ")
            }
            _ => format!("figure {}", at + 1),
        };
        name.extend(words.into_iter().filter(|word| {
            !has(JOINERS, &word.to_lowercase())
                && role(word) != Role::Variant
                && !matches!(role(word), Role::Size(_))
        }));
        if is_last && at > 0 && times.is_empty() && role(&key) == Role::Count {
            times.push((key, figure));
        } else {
            settings.push((key, figure));
        }
    }
    if let Some((first, _)) = settings.first() {
        settings.insert(
            0,
            (
                format!("words before {}", quote(first))
                    .replace(|c: char| c != ' ' && !c.is_alphanumeric(), ""),
                name.join(" "),
            ),
        );
    }
    (settings, times)
}

/// The numbers in `line`, and the words after the last of them.
fn figures(line: &str) -> (Vec<Labelled<'_>>, Vec<&str>) {
    let (mut figures, mut words) = (Vec::<Labelled>::new(), Vec::new());
    let mut is_spread = false;
    for word in tokens(line) {
        let is_unit = word.split('/').any(|part| seconds_in(part).is_some());
        let is_shape = word.split(['x', '×']).all(|side| side.parse::<u64>().is_ok());
        match figures.last_mut().filter(|_| words.is_empty()) {
            Some(_) if ["±", "+/-"].contains(&word) => is_spread = true,
            Some(_) if is_spread && is_numeric(word) => is_spread = false,
            Some(last)
                if is_unit && split_figure(&last.figure).1.is_empty() && !is_numeric(word) =>
            {
                last.figure.extend([" ", word])
            }
            _ if is_numeric(word) || is_shape => {
                figures.push(Labelled { words: std::mem::take(&mut words), figure: word.into() })
            }
            // A time of day, a date or a percentage.
            _ if word.starts_with(char::is_numeric) && !word.contains(char::is_alphabetic) => {}
            _ if word.contains(char::is_alphanumeric) => words.push(word),
            _ => {}
        }
        if figures.len() > MAX_FIGURES {
            return (Vec::new(), Vec::new());
        }
    }
    (figures, words)
}

/// The words of `line`. A comma or a colon between two digits is part of its word.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let is_digit = |at: Option<usize>| {
        at.and_then(|at| line.as_bytes().get(at)).is_some_and(u8::is_ascii_digit)
    };
    let is_break = move |&(at, c): &(usize, char)| match c {
        ',' | ':' => {
            !(is_digit(at.checked_sub(1)) && is_digit(Some(at + 1)))
                && !line[at..].starts_with("::")
                && !line[..at].ends_with(':')
        }
        _ => c.is_whitespace() || "=;|()[]{}\"'>".contains(c),
    };
    let mut start = 0;
    let words =
        line.char_indices().filter(is_break).chain([(line.len(), ' ')]).map(move |(at, c)| {
            let word = &line[start..at];
            start = at + c.len_utf8();
            word.trim_end_matches(['.', '!'])
        });
    words.filter(|word| !word.is_empty())
}
