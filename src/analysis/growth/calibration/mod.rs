//! The recorded series, the fitter that chooses the model's numbers from them, and the accuracy
//! that results.

mod accuracy;
mod backtest;
mod corpus;
mod fitter;

pub(super) use corpus::{is_right, point};
