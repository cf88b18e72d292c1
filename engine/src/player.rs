//! Scripts as a player sees them, and the player as they see it. Several players may share one
//! interpreter, so whatever is a player's own travels with each call.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use stratagem_planner::Scripts;
use stratagem_rules::Rulebook;
use stratagem_search::Weights;
use stratagem_search::endgame::Tablebases;

use crate::Settings;

#[derive(Debug, Default)]
pub struct PlayerContext {
    pub weights: Weights,
    pub tablebases: Tablebases,
    pub opponent: Option<u16>,
    /// The part of its scripts' nodes that went on alpha-beta.
    searched: AtomicU64,
}

/// Where the rules and the scripts come from. The engine does not link an interpreter.
pub trait ScriptHost: Send + Sync {
    /// The rules as they are defined now.
    fn rulebook(&self) -> Arc<Rulebook>;

    /// The means to call scripts for one piece of a player's work.
    fn scripts(&self, player: Arc<PlayerContext>) -> Box<dyn Scripts>;
}

impl PlayerContext {
    pub fn new(settings: &Settings) -> PlayerContext {
        let Settings { weights, tablebases, opponent, .. } = settings.clone();
        PlayerContext { weights, tablebases, opponent, searched: AtomicU64::new(0) }
    }

    /// Marks nodes that a script has been charged with as nodes of search.
    pub fn count_as_search(&self, nodes: u64) {
        self.searched.fetch_add(nodes, Ordering::Relaxed);
    }

    pub(crate) fn searched(&self) -> u64 {
        self.searched.load(Ordering::Relaxed)
    }
}
