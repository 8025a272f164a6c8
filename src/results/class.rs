//! Growth classes.

use serde::{Deserialize, Serialize};

/// A growth class: `n^k log^p n` or `b^n`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Class;
