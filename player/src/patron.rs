//! A player as the scripts that run for it see it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use stratagem_search::Weights;
use stratagem_search::endgame::Tablebases;

use crate::Settings;

#[derive(Debug, Default)]
pub struct Patron {
    pub weights: Weights,
    pub endgames: Tablebases,
    pub opponent: Option<u16>,
    /// The part of its scripts' nodes that went on alpha-beta.
    searched: AtomicU64,
}

impl stratagem_lisp::Patronage for Patron {
    fn gene(&self, name: &str) -> Option<&[f32]> {
        self.weights.genes.get(name).map(Vec::as_slice)
    }
}

impl Patron {
    pub fn new(settings: &Settings) -> Patron {
        let Settings { weights, endgames, opponent, .. } = settings.clone();
        Patron { weights, endgames, opponent, searched: AtomicU64::new(0) }
    }

    /// For a native function: the patron of the script that called it.
    pub fn of_script() -> Arc<Patron> {
        stratagem_lisp::patron().unwrap_or_default()
    }

    /// Marks nodes that a script has been charged with as nodes of search.
    pub fn count_as_search(&self, nodes: u64) {
        self.searched.fetch_add(nodes, Ordering::Relaxed);
    }

    pub(crate) fn searched(&self) -> u64 {
        self.searched.load(Ordering::Relaxed)
    }
}
