//! Playing the board games with the searches of the catalogue: against the clock, and against a
//! student's program.

mod deepening;
pub(crate) mod engine;
pub(crate) mod limits;
pub(crate) mod player;
pub(crate) mod referee;
