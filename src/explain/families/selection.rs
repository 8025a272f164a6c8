//! Quickselect explained: each split around a pivot, and the one part that is searched further.

use std::ops::Range;

use serde_json::json;

use super::array::{Array, plain};
use crate::algorithms::fork::record;
use crate::algorithms::selection::textbook;
use crate::error::Error;
use crate::explain::calls::Visit;
use crate::explain::explained::{Explained, json_number, raw};
use crate::explain::scene::{Row, Scene, Tone, counted};

/// Explains the search for the key of a `rank`, by default the median. `spell` writes a key.
pub(crate) fn explain(
    mut keys: Vec<i128>,
    spell: &dyn Fn(i128) -> String,
    rank: Option<usize>,
    depth: Option<usize>,
) -> Result<Explained, Error> {
    let wanted = rank.unwrap_or(keys.len() / 2);
    let (found, recording) = record(|fork| textbook(fork, &keys, wanted));
    let found = spell(found.map_err(Error::invalid)?);
    let mut scene = Scene {
        title: format!(
            "Quickselect of rank {wanted} among {}",
            counted(keys.len() as u64, "number")
        ),
        outcome: found.clone(),
        captions: vec![
            "A number's rank is its place in sorted order, counted from 0. Each call picks a pivot \
             at random, and compares every number with it twice, to collect the smaller and the \
             larger ones. The search goes on only in the part that holds the rank."
                .into(),
        ],
        footnote: "Each box shows the rank and the numbers that the call is given, and under them \
                   its split. The pivot is orange, and the part that holds the rank is blue.",
        ..Scene::default()
    };
    let (mut next, mut rank) = (Some(Visit::first(&recording, depth)), wanted);
    let (mut parent, mut calls) = (None, Vec::new());
    while let Some(visit) = next {
        let figure = scene.add_call(parent, visit);
        let Some(&place) = visit.observed::<usize>().next() else { break };
        let (pivot, all) = (keys[place], 0..keys.len());
        let text = |at: usize| spell(keys[at]);
        scene.write(figure, 0, Row::Text(format!("rank {rank} of"), Tone::Plain));
        scene.write(figure, 1, Row::Cells("", Array(&text).in_row(all.clone(), &plain)));

        let marked = |at| if at == place { Tone::Marked } else { Tone::Plain };
        let close_up = Array(&text).near(all.clone(), place, &[], &marked);
        let step =
            scene.step(figure, format!("find rank {rank} of {}", Array(&text).list(all.clone())));
        step.result(format!("the pivot is {}", spell(pivot))).panel(vec![Row::Cells("", close_up)]);
        scene.write(figure, 1, Row::Cells("", Array(&text).in_row(all, &marked)));

        // A stable sort by side keeps each part in its order, as the recursion does.
        keys.sort_by_key(|key| key.cmp(&pivot));
        let equal =
            keys.partition_point(|&key| key < pivot)..keys.partition_point(|&key| key <= pivot);
        let parts = [
            ("smaller", 0..equal.start),
            ("equal", equal.clone()),
            ("larger", equal.end..keys.len()),
        ];
        let (side, kept) =
            parts.iter().find(|part| part.1.contains(&rank)).expect("a rank").clone();
        let tone = |at| match at {
            _ if equal.contains(&at) => Tone::Marked,
            _ if kept.contains(&at) => Tone::Chosen,
            _ => Tone::Faded,
        };
        let text = |at: usize| spell(keys[at]);
        let list = |(_, part): (_, Range<usize>)| {
            if part.is_empty() { "none".into() } else { Array(&text).list(part) }
        };
        let lists = parts.clone().map(list).join(" | ");
        let rows = parts.map(|(name, part)| (name.into(), Array(&text).in_row(part, &tone)));
        let sizes = format!(
            "{} smaller, {} equal, {} larger",
            equal.start,
            equal.len(),
            keys.len() - equal.end
        );
        let step = scene.step(figure, format!("split into {lists}")).indented();
        step.result(sizes).panel(vec![Row::Grid(rows.to_vec())]);
        scene.write(figure, 2, Row::Grid(rows.to_vec()));

        let (before, rank_there) = (kept.start, rank - kept.start);
        let result = match side {
            "equal" => format!("the answer is the pivot, {found}"),
            "smaller" => format!("go on there with rank {rank}"),
            _ => format!("go on there with rank {rank} − {before} = {rank_there}"),
        };
        let step =
            scene.step(figure, format!("rank {rank} is among the {side} numbers")).indented();
        step.result(result).panel(vec![Row::Grid(rows.into())]);
        calls.push(json!({
            "depth": visit.depth, "size": keys.len(), "rank": rank, "smaller": equal.start,
            "equal": equal.len(), "comparisons": visit.call.operations,
        }));
        (keys, rank, parent) = (keys[kept].to_vec(), rank_there, Some(figure));
        next = visit.children().pop();
    }
    scene.conclusions.push(format!("The number of rank {wanted} is {found}."));
    let explained = Explained::new(scene, recording.levels(), "comparisons", &raw(&calls));
    Ok(explained.with_answer(json_number(found)))
}
