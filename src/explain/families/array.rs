//! Parts of an array, as cells and as text, shortened to the room that there is.

use std::ops::Range;

use serde_json::value::RawValue;

use crate::explain::calls::Visit;
use crate::explain::explained::json_number;
use crate::explain::scene::{Cell, Tone};

/// An array of up to this many numbers is always spelled out.
pub(super) const WHOLE: usize = 64;

/// The steps that are shown of a call's own work on a longer array.
pub(super) const FIRST_STEPS: usize = 4;

/// How many elements of a longer array are shown in a line of text.
const SHORTENED: usize = 7;

/// How many elements a close-up shows, so that it fits a phone's screen.
const CLOSE_UP: usize = 14;

/// The cells for the box of a call that has no others under it.
const LOWEST_BOX: usize = 4;

/// The text of each element, by its index.
#[derive(Clone, Copy)]
pub(super) struct Array<'a>(pub(super) &'a dyn Fn(usize) -> String);

impl Array<'_> {
    /// `5, 4, -7`, or `5, 4, …, -1`.
    pub(super) fn list(self, range: Range<usize>) -> String {
        let room = if range.len() <= WHOLE { WHOLE } else { SHORTENED };
        let cells = self.cells(range, room, &|_| Tone::Plain);
        Vec::from_iter(cells.into_iter().map(|cell| cell.text)).join(", ")
    }

    /// At most `room` cells: the first ones, and the last.
    fn cells(self, range: Range<usize>, room: usize, tone: &dyn Fn(usize) -> Tone) -> Vec<Cell> {
        let cell = |index| Cell::new(self.0(index), tone(index));
        if range.len() <= room {
            return range.map(cell).collect();
        }
        let first = (range.start..range.start + room - 2).map(cell);
        first.chain([ellipsis(), cell(range.end - 1)]).collect()
    }

    /// The cells for the box of a call, which is about as wide as the boxes under it. Any `cut`
    /// is marked.
    pub(super) fn in_box(
        self,
        visit: Visit<'_>,
        range: Range<usize>,
        cut: Option<usize>,
        tone: &dyn Fn(usize) -> Tone,
    ) -> Vec<Cell> {
        let room = box_room(visit);
        match cut {
            Some(cut) => self.halves(range, cut, room, tone),
            None => self.cells(range, room, tone),
        }
    }

    /// The same for a box in which the element at `index` must be seen.
    pub(super) fn in_box_around(
        self,
        visit: Visit<'_>,
        range: Range<usize>,
        index: usize,
        tone: &dyn Fn(usize) -> Tone,
    ) -> Vec<Cell> {
        if range.len() <= box_room(visit) {
            return self.cells(range, WHOLE, tone);
        }
        let room = (box_room(visit) / 2).max(3);
        let parts = [range.start..index, index..index + 1, index + 1..range.end];
        parts.into_iter().flat_map(|part| self.cells(part, room, tone)).collect()
    }

    /// The cells for a row that fits a phone.
    pub(super) fn in_row(self, range: Range<usize>, tone: &dyn Fn(usize) -> Tone) -> Vec<Cell> {
        self.cells(range, CLOSE_UP, tone)
    }

    /// The cells of a close-up of both sides of a cut.
    pub(super) fn around_cut(
        self,
        range: Range<usize>,
        cut: usize,
        tone: &dyn Fn(usize) -> Tone,
    ) -> Vec<Cell> {
        self.halves(range, cut, 2 * CLOSE_UP, tone)
    }

    fn halves(
        self,
        range: Range<usize>,
        cut: usize,
        room: usize,
        tone: &dyn Fn(usize) -> Tone,
    ) -> Vec<Cell> {
        let mut cells = self.cells(range.start..cut, room / 2, tone);
        let left = cells.len();
        cells.extend(self.cells(cut..range.end, room / 2, tone));
        cells[left].follows_cut = true;
        cells
    }

    /// The cells of a close-up of the elements near `index`, with named `pointers` at some.
    pub(super) fn near(
        self,
        range: Range<usize>,
        index: usize,
        pointers: &[(usize, &'static str)],
        tone: &dyn Fn(usize) -> Tone,
    ) -> Vec<Cell> {
        let end = (index + CLOSE_UP / 2).max(range.start + CLOSE_UP).min(range.end);
        let start = end.saturating_sub(CLOSE_UP).max(range.start);
        let cell = |at| Cell {
            pointer: pointers.iter().find(|pointer| pointer.0 == at).map(|pointer| pointer.1),
            ..Cell::new(self.0(at), tone(at))
        };
        let (before, after) =
            ((start > range.start).then(ellipsis), (end < range.end).then(ellipsis));
        before.into_iter().chain((start..end).map(cell)).chain(after).collect()
    }
}

fn box_room(visit: Visit<'_>) -> usize {
    (LOWEST_BOX << visit.levels_below().min(4)).min(WHOLE)
}

pub(super) fn plain(_index: usize) -> Tone {
    Tone::Plain
}

/// `keys` for the JSON, with all their digits.
pub(super) fn numbers(keys: &[i128], spell: &dyn Fn(i128) -> String) -> Vec<Box<RawValue>> {
    keys.iter().map(|&key| json_number(spell(key))).collect()
}

fn ellipsis() -> Cell {
    Cell::new("…".into(), Tone::Faded)
}

/// Where a call on `range` cut it, and its calls on both sides, if those are shown.
pub(super) fn halves<'a>(
    visit: Visit<'a>,
    range: &Range<usize>,
) -> Option<(usize, [Visit<'a>; 2])> {
    let [left, right] = visit.children()[..] else { return None };
    // A call on one element makes no join, and so has no recorded size.
    Some((range.start + left.call.size.unwrap_or(1), [left, right]))
}
