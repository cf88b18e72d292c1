//! Endgame tables at the root: ours give the move, and Syzygy's narrow the choice.

use shakmaty::{Move, Position as _};
use stratagem_core::{Budget, Ending};
use stratagem_explain::Narration;
use stratagem_planner::Claim;
use stratagem_search::Report;
use stratagem_search::endgame::{Dtm, RootRanking};

use super::MoveChooser;
use crate::{Decision, Note, Source};

impl MoveChooser<'_> {
    /// The tables' move, or else that of another way of choosing among the moves that they leave.
    pub(super) fn by_tables_or(&mut self, choose: fn(&mut Self) -> Decision) -> Decision {
        if let Some(decision) = self.as_search(Self::by_distance) {
            return decision;
        }
        let Some(ranking) = self.as_search(Self::ranking) else { return choose(self) };
        self.choices = ranking.best_moves().collect();
        let decision = choose(self);
        self.in_agreement(decision, &ranking)
    }

    /// In analysis every move gets its line, so the choice is not narrowed: search ranks them itself.
    pub(super) fn beside_tables(&mut self, choose: fn(&mut Self) -> Decision) -> Decision {
        let (ranking, decision) = (self.as_search(Self::ranking), choose(self));
        ranking
            .into_iter()
            .fold(decision, |decision, ranking| self.in_agreement(decision, &ranking))
    }

    fn as_search<T>(&mut self, work: fn(&mut Self, &mut Budget) -> T) -> T {
        let mut share = self.budget.share(100);
        let result = work(self, &mut share);
        self.charge_search(share.spent());
        result
    }

    /// Where a draw by rule may come before the mate, search decides, and keeps a win if it can.
    fn by_distance(&mut self, budget: &mut Budget) -> Option<Decision> {
        let (tables, chess) = (&self.settings.tablebases.tables, self.position.chess());
        tables.probe(chess, budget).ok()??;
        let (chosen, verdict) = tables.best_move(chess, &self.choices, budget).ok()??;
        let next = budget.play(chess, chosen).ok()?;
        let after = tables.probe(&next, budget).ok()??;
        let line = [vec![chosen], tables.line(next, after, budget)].concat();
        let (ending, is_in_time) =
            (self.first_ending(&line), verdict.beats_fifty_move_rule(chess.halfmoves()));
        let is_mate = matches!(ending, Some(Ending::Checkmate { .. }));
        let stands = (is_mate || (ending.is_none() && is_in_time)) && !self.position.has_repeated();
        if verdict == Dtm::Draw || stands {
            return Some(self.tabled(verdict, line, is_mate && is_in_time));
        }
        let rated = tables.probe_moves(chess, &self.choices, budget).ok()??;
        let is_kept = |&(_, other): &(Move, Dtm)| verdict < Dtm::Draw || other > Dtm::Draw;
        self.choices = rated.into_iter().filter(is_kept).map(|(legal, _)| legal).collect();
        None
    }

    fn first_ending(&self, line: &[Move]) -> Option<Ending> {
        let mut position = self.position.clone();
        line.iter().find_map(|&legal| {
            position = position.play(legal);
            position.ending()
        })
    }

    fn tabled(&self, verdict: Dtm, line: Vec<Move>, is_shown: bool) -> Decision {
        let claim = match verdict {
            Dtm::Win(plies) if is_shown || plies == 1 => {
                Claim::Mate { moves: plies.div_ceil(2).into() }
            }
            Dtm::Draw => Claim::Draw,
            _ => Claim::None,
        };
        let is_in_time = verdict.beats_fifty_move_rule(self.position.chess().halfmoves());
        let tablebase_hits = self.choices.len() as u64;
        let report =
            Report { tablebase_hits, ..Report::without_search(verdict.score(0), line.clone()) };
        let narration = Narration { claim, line: line.clone(), ..Narration::bare(line[0]) };
        Decision {
            report: Some(report),
            notes: vec![Note::Tables { verdict, is_best: !self.is_restricted(), is_in_time }],
            ..Decision::new(narration, Source::Table)
        }
    }

    fn ranking(&mut self, budget: &mut Budget) -> Option<RootRanking> {
        self.settings.tablebases.rank_root_moves(self.position, &self.choices, budget)
    }

    /// With the verdict of the Syzygy tables in its words and in its score.
    fn in_agreement(&self, mut decision: Decision, ranking: &RootRanking) -> Decision {
        let ranked = ranking.of(decision.narration.chosen());
        if decision.report.is_some() || !matches!(decision.narration.claim, Claim::Mate { .. }) {
            let report = decision.as_report(self.position);
            decision.report = Some(Report {
                score: ranked.adjusted_score(report.score),
                ..decision.report.unwrap_or(report)
            });
        }
        let is_best = ranked.result == ranking.result() && !self.is_restricted();
        let is_in_time = ranked.respects_fifty_move_rule;
        decision.notes.extend(ranked.result.map(|result| Note::Syzygy {
            result,
            is_best,
            is_in_time,
        }));
        decision
    }
}
