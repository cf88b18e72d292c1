//! Whoever says what the best play in a position is.

use shakmaty::Move;
use stratagem_core::{Budget, Position};
use stratagem_search::endgame::Tablebases;
use stratagem_search::{Report, Request, Searcher};

use super::Look;

/// For reaching the least depth, whatever the limit.
const MOST_EXTRA_NODES: u64 = 50_000;
/// In plies. A move that takes the lead as the budget ends may have no line yet.
const SHORTEST_LINE: usize = 4;

pub trait Judge {
    /// The best of some legal moves, unless the budget is too small to tell.
    fn look(&mut self, position: &Position, moves: &[Move], budget: &mut Budget) -> Option<Look>;
}

/// Our own alpha-beta.
pub struct SearchJudge<'a> {
    pub searcher: &'a mut Searcher,
    pub tablebases: &'a Tablebases,
    /// It looks so many plies ahead even if that overdraws the budget.
    pub least_depth: u8,
}

impl Judge for SearchJudge<'_> {
    fn look(&mut self, position: &Position, moves: &[Move], budget: &mut Budget) -> Option<Look> {
        let request =
            Request { tablebases: Some(self.tablebases), ..Request::new(position, moves) };
        let mut finished: Option<Report> = None;
        let last = self.searcher.search(&request, budget, &mut |it| finished = Some(it.clone()));
        if finished.as_ref().map_or(0, |it| it.depth) < self.least_depth
            && last.score.mate().is_none()
        {
            let request = Request { depth: Some(self.least_depth), ..request };
            let mut extra = Budget::of_nodes(MOST_EXTRA_NODES);
            let report = self.searcher.search(&request, &mut extra, &mut |_| {});
            budget.charge(extra.spent());
            return Some(Look::from(&report));
        }
        let has_line = last.line.len() >= SHORTEST_LINE || last.score.mate().is_some();
        Some(Look::from(&if has_line { last } else { finished? }))
    }
}
