//! What each rule costs the planner, and how often its plan is the one behind the chosen move.

use std::fmt;

use serde::Serialize;
use stratagem_planner::{Analysis, Evidence};
use stratagem_rules::Rulebook;

#[derive(Debug, Clone, Default, Serialize)]
pub struct Row<'a> {
    rule: &'a str,
    milliseconds: f64,
    calls: u64,
    matches: u64,
    decided: u64,
}

pub struct Profile<'a> {
    /// In the order of the rules.
    rows: Vec<Row<'a>>,
    positions: usize,
}

impl<'a> Profile<'a> {
    pub fn new(book: &'a Rulebook) -> Profile<'a> {
        let rows = book.rules.iter().map(|rule| Row { rule: &rule.name, ..Row::default() });
        Profile { rows: rows.collect(), positions: 0 }
    }

    /// The analysis must be that of a profiled planner.
    pub fn add(&mut self, analysis: &Analysis) {
        for (row, cost) in self.rows.iter_mut().zip(analysis.tree.costs()) {
            row.milliseconds += 1e3 * cost.time.as_secs_f64();
            (row.calls, row.matches) = (row.calls + cost.calls, row.matches + cost.matches);
        }
        let chain = match &analysis.best.evidence {
            Evidence::Search(it) if it.outcome.is_success() => {
                it.plans.leading(0).map(|it| &it.proposal.plan.chain[..])
            }
            _ => analysis.best.plan().map(std::slice::from_ref),
        };
        chain.into_iter().flatten().for_each(|it| self.rows[it.rule_index()].decided += 1);
        self.positions += 1;
    }

    /// Those of the rules that were asked or decided a move, the costliest first.
    pub fn rows(&self) -> Vec<Row<'a>> {
        let mut rows: Vec<Row> =
            self.rows.iter().filter(|it| it.calls + it.decided > 0).cloned().collect();
        rows.sort_by(|one, other| other.milliseconds.total_cmp(&one.milliseconds));
        rows
    }
}

impl fmt::Display for Profile<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total: f64 = self.rows.iter().map(|it| it.milliseconds).sum();
        writeln!(
            out,
            "{:>9} {:>6} {:>9} {:>9} {:>8}  rule",
            "ms", "share", "calls", "matches", "decided"
        )?;
        for Row { rule, milliseconds, calls, matches, decided } in self.rows() {
            let share = 100.0 * milliseconds / total;
            writeln!(
                out,
                "{milliseconds:9.1} {share:5.1}% {calls:9} {matches:9} {decided:8}  {rule}"
            )?;
        }
        writeln!(out, "{} positions, and {total:.0} ms of matching.", self.positions)
    }
}
