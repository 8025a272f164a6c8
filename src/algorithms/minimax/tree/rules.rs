//! The rules of alpha-beta that differ from one course to another.

use std::str::FromStr;

use super::error::ParseError;
use super::value::Value;

/// When a node gives up its remaining children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cutoff {
    /// When α ≥ β.
    #[default]
    Weak,
    /// When β < α, so that ties are searched.
    Strict,
}

impl Cutoff {
    fn fires(self, alpha: Value, beta: Value) -> bool {
        match self {
            Self::Weak => alpha >= beta,
            Self::Strict => beta < alpha,
        }
    }
}

/// The α and β that a search starts from: by default, −∞ and +∞. Its text form is `-5,5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    alpha: Value,
    beta: Value,
}

impl Window {
    /// `None` if `alpha` is above `beta`.
    pub fn new(alpha: Value, beta: Value) -> Option<Self> {
        (alpha <= beta).then_some(Self { alpha, beta })
    }

    /// The lower end.
    pub fn alpha(self) -> Value {
        self.alpha
    }

    /// The upper end.
    pub fn beta(self) -> Value {
        self.beta
    }
}

impl Default for Window {
    fn default() -> Self {
        Self { alpha: -Value::INFINITY, beta: Value::INFINITY }
    }
}

impl FromStr for Window {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let inside = text.trim().trim_start_matches(['[', '(']).trim_end_matches([']', ')']);
        let mut ends = inside.split([',', ';']).map(str::trim);
        let (Some(alpha), Some(beta), None) = (ends.next(), ends.next(), ends.next()) else {
            return Err(ParseError::new("a window is two numbers, such as -5,5 or -inf,2.5"));
        };
        let (alpha, beta) = (alpha.parse()?, beta.parse()?);
        Self::new(alpha, beta).ok_or_else(|| {
            ParseError::new(format_args!(
                "α = {alpha} is above β = {beta}: put the lower end first"
            ))
        })
    }
}

/// How to search. The default starts from (−∞, +∞), and cuts off when α ≥ β.
///
/// ```
/// use recurve::minimax::tree::{Cutoff, Rules, Tree};
///
/// let rules = Rules::default().with_cutoff(Cutoff::Strict).with_window("-inf,2".parse()?);
/// let answer = "[[3,12,8],[2,4,6]]".parse::<Tree>()?.explain(rules);
/// assert_eq!((answer.value, answer.minimax_value), (2.into(), 3.into()));
/// # Ok::<(), recurve::minimax::tree::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// When to cut off.
    pub cutoff: Cutoff,
    /// The root's α and β. The root's value is clamped into it; no other value is.
    pub window: Window,
    /// Plain minimax. Each node starts from the whole window, so that its α or β is the best value
    /// that it has seen, and no node cuts off.
    pub(crate) visits_all: bool,
}

impl Rules {
    /// Whether a node with this window gives up its remaining children.
    pub(crate) fn cuts_off(self, alpha: Value, beta: Value) -> bool {
        !self.visits_all && self.cutoff.fires(alpha, beta)
    }

    /// These rules with another cut-off.
    #[must_use]
    pub fn with_cutoff(self, cutoff: Cutoff) -> Self {
        Self { cutoff, ..self }
    }

    /// These rules with another starting window.
    #[must_use]
    pub fn with_window(self, window: Window) -> Self {
        Self { window, ..self }
    }
}
