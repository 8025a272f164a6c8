//! The game searches by name. The experiments and the commands all take them from here.

use std::fmt;

use crate::algorithms::fork::{Parallel, Sequential};
use crate::algorithms::minimax::{
    Analysis, GRAIN, Game, Limit, Search, Table, alpha_beta, minimax, par_alpha_beta, par_tuned,
    tuned,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Minimax,
    AlphaBeta,
    Tuned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variant {
    pub(crate) name: &'static str,
    pub(crate) method: Method,
    pub(crate) parallel: bool,
}

pub(crate) const VARIANTS: [Variant; 6] = [
    Variant { name: "minimax", method: Method::Minimax, parallel: false },
    Variant { name: "minimax-par", method: Method::Minimax, parallel: true },
    Variant { name: "alpha-beta", method: Method::AlphaBeta, parallel: false },
    Variant { name: "alpha-beta-par", method: Method::AlphaBeta, parallel: true },
    Variant { name: "tuned", method: Method::Tuned, parallel: false },
    Variant { name: "tuned-par", method: Method::Tuned, parallel: true },
];

impl Method {
    /// On one thread, and on all.
    pub(crate) fn variants(self) -> [Variant; 2] {
        [false, true].map(|parallel| {
            let listed = VARIANTS.into_iter().find(|v| (v.method, v.parallel) == (self, parallel));
            listed.expect("every method has both")
        })
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Minimax => {
                "Searches every move, and takes the best for the player whose turn it is."
            }
            Self::AlphaBeta => "Minimax that skips the moves which cannot change the result.",
            Self::Tuned => {
                "Our fastest search: alpha-beta that remembers positions and tries good moves first."
            }
        }
    }

    /// Its place in the palette.
    pub(crate) fn colour(self) -> u8 {
        match self {
            Self::Minimax => 0,
            Self::Tuned => 1,
            Self::AlphaBeta => 2,
        }
    }
}

impl Variant {
    /// One search without a table. A tuned variant falls back to plain alpha-beta.
    pub(crate) fn plain<G: Game>(self, position: &G, depth: u32) -> Search<G::Move> {
        match (self.method, self.parallel) {
            (Method::Minimax, false) => minimax(Sequential, position, depth),
            (Method::Minimax, true) => minimax(Parallel::with_grain(GRAIN), position, depth),
            (_, false) => alpha_beta(position, depth),
            (_, true) => par_alpha_beta(position, depth),
        }
    }

    /// The tuned search, on as many threads as this variant uses.
    pub(crate) fn tuned<G: Game>(
        self,
        position: &G,
        limit: Limit,
        table: &mut Table,
    ) -> Analysis<G::Move> {
        if self.parallel {
            par_tuned(position, limit, table)
        } else {
            tuned(position, limit, table)
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
