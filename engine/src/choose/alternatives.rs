//! The next best moves, for a client that asks for several lines.

use shakmaty::Move;
use stratagem_search::{Report, Request};

use super::MoveChooser;

impl MoveChooser<'_> {
    /// Those of the main search. Where a book, a table or a proved mate has spared that search or
    /// narrowed it, the rest are searched now.
    pub(super) fn alternatives(&mut self, chosen: Move) -> Vec<Report> {
        let has_lines = self.settings.mode.searches();
        let wanted = if has_lines { self.lines - 1 } else { 0 };
        let mut found = std::mem::take(&mut self.last_iteration);
        found.retain(|report| report.line[0] != chosen);
        found.truncate(wanted);
        let mut rest = self.allowed.clone();
        rest.retain(|legal| {
            *legal != chosen && found.iter().all(|report| report.line[0] != *legal)
        });
        if found.len() < wanted && !rest.is_empty() {
            let (depth, lines, soft_time_limit) =
                (self.settings.depth, wanted - found.len(), self.soft_time_limit.clone());
            let request =
                Request { depth, lines, soft_time_limit, ..Request::new(self.position, &rest) };
            let mut more = Vec::new();
            self.run_search(&request, self.search_share(100), &mut |report| {
                keep_latest(&mut more, report)
            });
            found.extend(more);
        }
        found.into_iter().zip(2..).map(|(report, rank)| Report { rank, ..report }).collect()
    }
}

/// Gathers the lines of an iteration, in place of those of the one before.
pub(super) fn keep_latest(lines: &mut Vec<Report>, report: &Report) {
    lines.truncate(report.rank - 1);
    lines.push(report.clone());
}
