//! Any other JSON: a list of records, objects nested by name and size, or lists side by side.

use std::collections::{BTreeMap, HashSet};

use serde_json::value::RawValue;

use crate::import::names::size_in_label;
use crate::import::table::Table;
use crate::import::text::{Error, Outcome, printable};
use crate::import::values::{Role, role};

/// Each level is parsed once more, and its fields are copied into each record below it.
const MAX_DEPTH: usize = 8;
const MAX_FIELDS: usize = 12_000_000;

/// Cells under their headings.
type Record = Vec<(String, String)>;

/// What a value gives.
#[derive(Default)]
struct Part {
    records: Vec<Record>,
    /// It is one or more lists of plain values, which go with other such lists place by place.
    is_columns: bool,
    /// It is a list, or holds one, so that even a single record stands for a row.
    is_rows: bool,
}

pub(super) fn table(text: &str) -> Outcome<Table> {
    let mut table = Table::default();
    (table.is_json, table.is_sparse, table.points_may_group) = (true, true, Some(false));
    let mut budget = MAX_FIELDS;
    let text = super::json::without_non_finite(text);
    for document in serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>() {
        for record in flatten(document.map_err(Error::new)?, "", 0, &mut budget)?.records {
            table.add_row(table.rows() as u64 + 1)?;
            record.iter().for_each(|(heading, cell)| table.set_under(heading, cell));
        }
    }
    // In a list of like records, one that lacks its time is a gap.
    let share = |at: usize| table.cells(at).filter(|cell| !cell.is_empty()).count();
    let times: Vec<usize> =
        (0..table.columns.len()).filter(|&at| table.columns[at].role == Role::Time).collect();
    table.is_sparse = !matches!(times[..], [time] if 2 * share(time) > table.rows());
    if table.rows() == 0 { Err(Error::new("there are no timings in this JSON")) } else { Ok(table) }
}

fn flatten(value: &RawValue, key: &str, depth: usize, budget: &mut usize) -> Outcome<Part> {
    let text = value.get();
    if depth > MAX_DEPTH {
        return Err(Error::new(format!("the JSON is nested deeper than the limit of {MAX_DEPTH}")));
    } else if text.starts_with('{') {
        let members: BTreeMap<String, &RawValue> =
            serde_json::from_str(text).map_err(Error::new)?;
        let mut members = Vec::from_iter(members);
        members.sort_by_key(|(_, value)| value.get().as_ptr());
        return object(members, depth, budget);
    } else if !text.starts_with('[') {
        let cell = serde_json::from_str(text)
            .map_or_else(|_| text.into(), |text: String| printable(&text));
        return Ok(Part { records: vec![vec![(key.into(), cell)]], ..Part::default() });
    }
    let items: Vec<&RawValue> = serde_json::from_str(text).map_err(Error::new)?;
    let is_columns = !items.iter().any(|item| item.get().starts_with(['{', '[']));
    let mut all = Part { is_columns, is_rows: true, ..Part::default() };
    for item in items {
        let mut part = flatten(item, key, depth + 1, budget)?;
        // A pair in a list is a size and a time.
        if let ([size, time], true) =
            (&mut part.records[..], part.is_columns && item.get().starts_with('['))
        {
            part.records =
                vec![vec![("n".into(), size.remove(0).1), ("value".into(), time.remove(0).1)]];
        }
        all.records.append(&mut part.records);
    }
    Ok(all)
}

fn object(members: Vec<(String, &RawValue)>, depth: usize, budget: &mut usize) -> Outcome<Part> {
    let is_size = |key: &str| {
        size_in_label(key)
            .is_some_and(|(_, rest)| rest.is_empty() || matches!(role(&rest), Role::Size(_)))
    };
    let by_size = members.iter().all(|(key, _)| is_size(key));
    let (mut fields, mut lists) = (Record::new(), Vec::new());
    for (key, value) in members {
        let mut part = flatten(value, if by_size { "value" } else { &key }, depth + 1, budget)?;
        if by_size || part.is_rows {
            lists.extend((!part.records.is_empty()).then_some((key, part)));
        } else {
            let prefix =
                if value.get().starts_with('{') { format!("{key} ") } else { String::new() };
            fields.extend(
                part.records
                    .pop()
                    .into_iter()
                    .flatten()
                    .map(|(heading, cell)| (format!("{prefix}{heading}"), cell)),
            );
        }
    }
    if lists.is_empty() {
        return Ok(Part {
            records: Vec::from_iter((!fields.is_empty()).then_some(fields)),
            ..Part::default()
        });
    }
    // Beside records, a plain list describes the run, and so do the numbers at the top.
    if lists.iter().any(|(_, part)| !part.is_columns) && !by_size {
        lists.retain(|(_, part)| !part.is_columns);
    }
    fields.retain(|(heading, _)| {
        depth > 0 || matches!(role(heading), Role::Unit | Role::Variant | Role::Size(_))
    });
    let mut headings = HashSet::new();
    let is_columns = !by_size
        && lists.iter().all(|(_, part)| {
            part.is_columns
                && part.records[0].iter().all(|(heading, _)| headings.insert(heading.clone()))
        });
    let (mut records, is_only) = (Vec::<Record>::new(), lists.len() == 1);
    for (key, part) in lists {
        let name =
            (if by_size { "n".into() } else { format!("name {}", depth + 1) }, printable(&key));
        let is_named = by_size || !(is_columns || is_only && is_wrapper(&key));
        let length = part.records.len();
        spend(budget, if is_columns { records.len() } else { 0 })?;
        for (place, mut record) in part.records.into_iter().enumerate() {
            if is_columns && place < records.len() {
                records[place].append(&mut record);
                continue;
            }
            spend(budget, fields.len() + record.len())?;
            records.push(
                fields
                    .iter()
                    .cloned()
                    .chain(is_named.then(|| name.clone()))
                    .chain(record)
                    .collect(),
            );
        }
        records
            .iter_mut()
            .skip(length)
            .filter(|_| is_columns)
            .for_each(|record| record.push((key.clone(), "null".into())));
    }
    Ok(Part { records, is_columns: is_columns && fields.is_empty(), is_rows: true })
}

/// Whether `key` only says that the timings follow.
fn is_wrapper(key: &str) -> bool {
    key.to_lowercase().contains("result")
        || ["data", "benchmarks", "measurements", "runs", "points"].contains(&key)
        || role(key) == Role::Time
}

fn spend(budget: &mut usize, cells: usize) -> Outcome {
    let too_many =
        || Error::new(format!("the JSON gives more than the limit of {MAX_FIELDS} cells"));
    *budget = budget.checked_sub(cells).ok_or_else(too_many)?;
    Ok(())
}
