//! Endgame tables at the root: ours give the move, and Syzygy's narrow the choice.

use shakmaty::{Move, Position as _};
use stratagem_core::notation::{numbered_line, side_name};
use stratagem_core::{Budget, Ending};
use stratagem_explain::Narration;
use stratagem_planner::Claim;
use stratagem_search::Report;
use stratagem_search::endgame::{Dtm, RootRanking};

use super::MoveChooser;
use crate::{Decision, Source};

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
        let (chess, name) = (self.position.chess(), self.name(line[0]));
        let (claim, words) = match verdict {
            Dtm::Win(1) => (Claim::Mate { moves: 1 }, "is checkmate".to_owned()),
            Dtm::Win(plies) => {
                let moves = u32::from(plies.div_ceil(2));
                (
                    if is_shown { Claim::Mate { moves } } else { Claim::None },
                    format!("mates in {moves}"),
                )
            }
            Dtm::Draw if self.is_restricted() => (Claim::Draw, "draws".to_owned()),
            Dtm::Loss(plies) if self.is_restricted() => {
                (Claim::None, format!("is mated in {}", plies / 2))
            }
            Dtm::Draw => (Claim::Draw, "draws, and no move does better".to_owned()),
            Dtm::Loss(plies) => {
                (Claim::None, format!("holds out longest, until mate in {}", plies / 2))
            }
        };
        let caveat = if verdict.beats_fifty_move_rule(chess.halfmoves()) {
            ""
        } else {
            ", the fifty-move rule aside"
        };
        let headline = format!("By the endgame tables, {name} {words}{caveat}.");
        let audit =
            (line.len() > 1).then(|| format!("Best play is {}.", numbered_line(chess, &line)));
        let tablebase_hits = self.choices.len() as u64;
        let report =
            Report { tablebase_hits, ..Report::without_search(verdict.score(0), line.clone()) };
        let narration =
            Narration { claim, headline, line: line.clone(), ..Narration::bare(line[0]) };
        Decision {
            report: Some(report),
            audit: audit.into_iter().collect(),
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
        let (side, is_best) = (
            side_name(self.position.turn()),
            ranked.result == ranking.result() && !self.is_restricted(),
        );
        let caveat =
            if ranked.respects_fifty_move_rule { "" } else { ", the fifty-move rule aside" };
        let words = ranked.result.map(|result| match (result, is_best) {
            (1, _) => format!("{side} wins, and the move keeps the win{caveat}"),
            (0, true) => "the game is drawn, and the move keeps the draw".to_owned(),
            (0, false) => "the move draws".to_owned(),
            (_, true) => format!("{side} loses{caveat}"),
            (_, false) => format!("the move loses{caveat}"),
        });
        decision.audit.extend(words.map(|words| format!("By the Syzygy tables {words}.")));
        decision
    }
}
