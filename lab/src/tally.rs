//! Sums up attempts: in all, by rating, by theme, and by the cause of each miss.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use stratagem_planner::Fate;

use crate::solve::Attempt;

const RATING_BAND: u32 = 400;

#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Count {
    pub solved: u64,
    pub total: u64,
}

impl Count {
    fn add(&mut self, solved: bool) {
        self.solved += u64::from(solved);
        self.total += 1;
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{} of {} ({:.1}%)",
            self.solved,
            self.total,
            100.0 * self.solved as f64 / self.total.max(1) as f64
        )
    }
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Tally {
    #[serde(flatten)]
    pub all: Count,
    /// By the lowest rating of each band.
    ratings: BTreeMap<u32, Count>,
    themes: BTreeMap<String, Count>,
    causes: BTreeMap<Fate, u64>,
    moves: u64,
    seconds: f64,
    /// How many moves took each number of nodes.
    #[serde(skip)]
    node_counts: BTreeMap<u64, u64>,
}

pub fn cause_in_words(cause: Fate) -> &'static str {
    match cause {
        Fate::NeverProposed => "never proposed",
        Fate::RankedTooLow => "ranked too low",
        Fate::Refuted => "wrongly refuted",
        Fate::OutOfNodes => "out of nodes",
    }
}

impl Tally {
    pub fn add(&mut self, attempt: &Attempt) {
        self.all.add(attempt.solved);
        if let Some(rating) = attempt.rating {
            self.ratings.entry(rating - rating % RATING_BAND).or_default().add(attempt.solved);
        }
        attempt
            .themes
            .iter()
            .for_each(|theme| self.themes.entry(theme.clone()).or_default().add(attempt.solved));
        if let Some(cause) = attempt.miss.as_ref().and_then(|miss| miss.cause) {
            *self.causes.entry(cause).or_default() += 1;
        }
        attempt.nodes.iter().for_each(|&nodes| *self.node_counts.entry(nodes).or_default() += 1);
        self.moves += attempt.nodes.len() as u64;
        self.seconds += attempt.seconds;
    }

    fn median_nodes(&self) -> u64 {
        let mut seen = 0;
        let middle = self.node_counts.iter().find(|(_, count)| {
            seen += **count;
            2 * seen >= self.moves
        });
        middle.map_or(0, |(nodes, _)| *nodes)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (theme, count) in &self.themes {
            writeln!(out, "theme   {theme:20} {count}")?;
        }
        for (lowest, count) in &self.ratings {
            writeln!(
                out,
                "rating  {:20} {count}",
                format!("{lowest} to {}", lowest.saturating_add(RATING_BAND - 1))
            )?;
        }
        for (cause, count) in &self.causes {
            writeln!(out, "missed  {:20} {count}", cause_in_words(*cause))?;
        }
        let millis = 1000.0 * self.seconds / self.moves.max(1) as f64;
        write!(
            out,
            "solved {}, with a median of {} nodes and a mean of {millis:.0} ms a move",
            self.all,
            self.median_nodes()
        )
    }
}
