//! Expectimax against a fallible opponent: our move is a choice, and his reply a chance node.

pub mod opponent;

use shakmaty::{Move, Position as _};
use stratagem_core::{Budget, Exhausted, Position};

use crate::{Report, Request, Searcher};
pub use opponent::Opponent;

/// The plies of the second look, at which every reply is scored.
const LOOK_DEPTH: u8 = 3;
/// A reply that is less likely is not looked into further.
const LEAST_CHANCE: f32 = 0.02;
/// A trap is a reply that is so likely, and loses so many centipawns.
const TRAP_CHANCE: f32 = 0.05;
const TRAP_LOSS: i32 = 100;
const DEEPEST: u8 = 31;
/// A lead of so many centipawns makes the odds of the result e to 1.
const CENTIPAWNS_PER_ODDS: f32 = 250.0;
/// What the opponent's later mistakes are worth in centipawns, at the usual rating. It is in
/// proportion to how far his rating is below that of a player who makes none.
const LATER_MISTAKES: f32 = 400.0;
const FAULTLESS_RATING: f32 = 3300.0;

/// A move of the opponent. Scores are in centipawns, for him.
#[derive(Debug, Clone)]
pub struct Reply {
    /// The move, and the best play after it.
    pub line: Vec<Move>,
    /// Its score by one ply and the captures after it.
    pub glance: i32,
    /// By a search of so many plies, and what that is less than his best reply's.
    pub score: i32,
    pub loss: i32,
    pub depth: u8,
    pub chance: f32,
}

/// A move that search finds sound.
pub struct Candidate {
    pub report: Report,
    /// How likely the replies are, in any unit, if the model is not to say.
    pub likelihoods: Option<Vec<(Move, f32)>>,
}

#[derive(Debug, Clone)]
pub struct Prospect {
    pub report: Report,
    after: Position,
    pub replies: Vec<Reply>,
    /// The points that we expect, from 0 to 1.
    pub expected: f32,
}

/// The points that a score promises against a rating.
fn promise(score: i32, rating: u16) -> f32 {
    // Search gives exactly 0 to a draw by rule, which leaves him no later mistakes.
    if score == 0 {
        return 0.5;
    }
    let usual_gap = FAULTLESS_RATING - f32::from(opponent::USUAL_RATING);
    let fallibility = (FAULTLESS_RATING - f32::from(rating)).max(0.0) / usual_gap;
    let lead = score as f32 + LATER_MISTAKES * fallibility;
    1.0 / (1.0 + (-lead / CENTIPAWNS_PER_ODDS).exp())
}

impl Prospect {
    /// Of the likely replies that lose much, the one that we have most to expect from.
    pub fn trap(&self) -> Option<&Reply> {
        let hope =
            |reply: &Reply| reply.chance * (reply.loss as f32).min(4.0 * CENTIPAWNS_PER_ODDS);
        let traps = self
            .replies
            .iter()
            .filter(|reply| reply.chance >= TRAP_CHANCE && reply.loss >= TRAP_LOSS);
        traps.max_by(|first, second| hope(first).total_cmp(&hope(second)))
    }

    /// The chance node: the mean of what each reply leaves.
    fn expectation(&self, rating: u16) -> f32 {
        if self.replies.is_empty() {
            return if self.after.chess().is_checkmate() { 1.0 } else { 0.5 };
        }
        let worth = |reply: &Reply| promise(self.report.score.0 + reply.loss, rating);
        self.replies.iter().map(|reply| reply.chance * worth(reply)).sum()
    }
}

pub struct Expectimax<'a> {
    pub searcher: &'a mut Searcher,
    pub budget: &'a mut Budget,
    pub opponent: &'a Opponent,
    pub rating: u16,
}

impl Expectimax<'_> {
    /// The first candidates, as many as the budget covers, with the best expected result first.
    pub fn weigh(&mut self, position: &Position, candidates: Vec<Candidate>) -> Vec<Prospect> {
        let surveyed =
            candidates.into_iter().map_while(|candidate| self.survey(position, candidate).ok());
        let mut prospects: Vec<Prospect> = surveyed.collect();
        // Deeper than our own move was searched, the two scores would not belong together.
        let deepest = prospects.first().map_or(0, |best| best.report.depth.min(DEEPEST));
        for depth in (LOOK_DEPTH + 2..deepest).step_by(2) {
            // All are compared at one depth, so a round that is cut short is dropped.
            match prospects.iter().map(|prospect| self.deepened(prospect, depth)).collect() {
                Ok(deeper) => prospects = deeper,
                Err(Exhausted) => break,
            }
        }
        prospects
            .iter_mut()
            .for_each(|prospect| prospect.expected = prospect.expectation(self.rating));
        prospects.sort_by(|first, second| second.expected.total_cmp(&first.expected));
        prospects
    }

    fn survey(&mut self, position: &Position, candidate: Candidate) -> Result<Prospect, Exhausted> {
        let after = self.budget.advance(position, candidate.report.line[0])?;
        let mut replies = if after.ending().is_some() { Vec::new() } else { self.replies(&after)? };
        let chances = match &candidate.likelihoods {
            None => self.opponent.chances(&opponent::traits(&after, &replies), self.rating),
            Some(given) => replies.iter().map(|reply| share_of(reply.line[0], given)).collect(),
        };
        replies.iter_mut().zip(chances).for_each(|(reply, chance)| reply.chance = chance);
        Ok(Prospect { report: candidate.report, after, replies, expected: 0.0 })
    }

    /// Every move of a position, as the model sees it. None has a chance yet.
    pub fn replies(&mut self, position: &Position) -> Result<Vec<Reply>, Exhausted> {
        let moves = position.legal_moves().into_iter();
        let mut scored: Vec<_> = moves
            .map(|played| self.score(position, played, LOOK_DEPTH))
            .collect::<Result<_, _>>()?;
        settle_losses(&mut scored);
        Ok(scored)
    }

    fn deepened(&mut self, prospect: &Prospect, depth: u8) -> Result<Prospect, Exhausted> {
        let best_reply = prospect.report.line.get(1);
        let matters = |reply: &&Reply| {
            reply.chance >= LEAST_CHANCE || reply.loss == 0 || reply.line.first() == best_reply
        };
        let mut scored = Vec::new();
        for reply in prospect.replies.iter().filter(matters) {
            let deeper = self.score(&prospect.after, reply.line[0], depth)?;
            scored.push(Reply { chance: reply.chance, ..deeper });
        }
        settle_losses(&mut scored);
        let others = prospect.replies.iter().filter(|reply| !matters(reply)).cloned();
        let replies = scored.into_iter().chain(others).collect();
        Ok(Prospect {
            replies,
            report: prospect.report.clone(),
            after: prospect.after.clone(),
            ..*prospect
        })
    }

    fn score(&mut self, position: &Position, played: Move, depth: u8) -> Result<Reply, Exhausted> {
        let (moves, mut scores) = ([played], Vec::new());
        let request =
            Request { depth: Some(depth), stops_at_mate: false, ..Request::new(position, &moves) };
        let report =
            self.searcher.search(&request, self.budget, &mut |report| scores.push(report.score.0));
        let score = *scores.get(usize::from(depth) - 1).ok_or(Exhausted)?;
        Ok(Reply { line: report.line, glance: scores[0], score, loss: 0, depth, chance: 0.0 })
    }
}

fn settle_losses(replies: &mut [Reply]) {
    let best = replies.iter().map(|reply| reply.score).max().unwrap_or(0);
    replies.iter_mut().for_each(|reply| reply.loss = best - reply.score);
}

fn share_of(played: Move, likelihoods: &[(Move, f32)]) -> f32 {
    let own = likelihoods.iter().filter(|(other, _)| *other == played);
    let total: f32 = likelihoods.iter().map(|(_, likelihood)| likelihood).sum();
    own.map(|(_, likelihood)| likelihood / total).sum()
}

#[cfg(test)]
mod tests;
