//! Expectimax against a fallible opponent: our move is a max node, and the opponent's reply a
//! chance node.

pub mod opponent;
mod skill;

use shakmaty::{Move, Position as _};
use stratagem_core::{Budget, Exhausted, Position};

use crate::{Report, Request, Searcher};
pub use opponent::OpponentModel;
pub use skill::Skill;

/// The depth of the second look at a reply, which the opponent model knows it by.
const REPLY_DEPTH: u8 = 3;
/// A reply that is less likely is not searched deeper.
const MIN_PROBABILITY: f32 = 0.02;
/// A trap is a reply that is so likely, and loses so many centipawns.
const TRAP_PROBABILITY: f32 = 0.05;
const TRAP_LOSS: i32 = 100;
const MAX_DEPTH: u8 = 31;
/// A lead of so many centipawns makes the odds of the result e to 1.
const LOGISTIC_SCALE: f32 = 250.0;
/// What the opponent's later mistakes are worth in centipawns, at the default rating. It is in
/// proportion to how far the rating is below that of a player who makes none.
const LATER_MISTAKES: f32 = 400.0;
const FAULTLESS_RATING: f32 = 3300.0;

/// A move of the opponent. Scores are in centipawns, for the opponent.
#[derive(Debug, Clone)]
pub struct OpponentReply {
    /// The move, and the best play after it.
    pub line: Vec<Move>,
    /// Its score at depth 1, with quiescence search.
    pub shallow_score: i32,
    /// By a search to `depth`, and its centipawn loss against the best reply.
    pub score: i32,
    pub loss: i32,
    pub depth: u8,
    /// The chance that it is played.
    pub probability: f32,
    /// Whether its line ends in a draw by rule, which leaves no room for later mistakes.
    is_draw: bool,
    /// The chance that one draw from the model gives it.
    prior: f32,
    /// Its loss as far as the opponent looks ahead.
    seen_loss: i32,
}

/// A move that search finds sound.
pub struct ExpectimaxCandidate {
    pub report: Report,
    /// How likely the replies are, in any unit, if the model is not to say.
    pub likelihoods: Option<Vec<(Move, f32)>>,
}

/// One of our moves, with the opponent's replies and their probabilities.
#[derive(Debug, Clone)]
pub struct ChanceNode {
    pub report: Report,
    after: Position,
    pub replies: Vec<OpponentReply>,
    rating: u16,
    skill: Skill,
}

fn later_mistakes(rating: u16) -> f32 {
    let default_gap = FAULTLESS_RATING - f32::from(opponent::DEFAULT_RATING);
    LATER_MISTAKES * (FAULTLESS_RATING - f32::from(rating)).max(0.0) / default_gap
}

/// The expected result of a score against a rating, from 0 to 1.
fn expected_score(score: i32, rating: u16) -> f32 {
    1.0 / (1.0 + (-(score as f32 + later_mistakes(rating)) / LOGISTIC_SCALE).exp())
}

impl ChanceNode {
    /// The centipawns that the replies add to the move's score: with so many more and no chance
    /// node, the same result would be expected.
    pub fn expected_gain(&self) -> f32 {
        let points = self.expected().clamp(f32::EPSILON, 1.0 - f32::EPSILON);
        let lead = LOGISTIC_SCALE * (points / (1.0 - points)).ln();
        lead - later_mistakes(self.rating) - self.report.score.0 as f32
    }

    /// Of the likely replies that lose much, the one that we have most to expect from.
    pub fn trap(&self) -> Option<&OpponentReply> {
        let worth = |reply: &OpponentReply| {
            reply.probability * (reply.loss as f32).min(4.0 * LOGISTIC_SCALE)
        };
        // The search of our move is the deeper one, so its best reply is no mistake.
        let others = self.replies.iter().filter(|it| it.line.first() != self.report.line.get(1));
        let traps = others.filter(|it| it.probability >= TRAP_PROBABILITY && it.loss >= TRAP_LOSS);
        traps.max_by(|first, second| worth(first).total_cmp(&worth(second)))
    }

    /// The points that we expect, from 0 to 1: the mean over the replies, weighted by probability.
    pub fn expected(&self) -> f32 {
        if self.replies.is_empty() {
            return if self.after.chess().is_checkmate() { 1.0 } else { 0.5 };
        }
        let worth = |reply: &OpponentReply| match reply.is_draw {
            true => 0.5,
            false => expected_score(self.report.score.0 + reply.loss, self.rating),
        };
        self.replies.iter().map(|reply| reply.probability * worth(reply)).sum()
    }

    /// So a trap works only if few of the moves that come to mind escape it, or if it lies deeper
    /// than the opponent looks.
    fn set_probabilities(&mut self) {
        self.replies.sort_by_key(|reply| reply.seen_loss);
        let priors: Vec<f32> = self.replies.iter().map(|reply| reply.prior).collect();
        for (reply, it) in self.replies.iter_mut().zip(self.skill.choices(priors.into_iter())) {
            reply.probability = it;
        }
    }
}

pub struct Expectimax<'a> {
    pub searcher: &'a mut Searcher,
    pub budget: &'a mut Budget,
    pub opponent: &'a OpponentModel,
    pub rating: u16,
}

impl Expectimax<'_> {
    /// The first candidates, as many as the budget covers.
    pub fn evaluate(
        &mut self,
        position: &Position,
        candidates: Vec<ExpectimaxCandidate>,
    ) -> Vec<ChanceNode> {
        let expanded =
            candidates.into_iter().map_while(|candidate| self.expand(position, candidate).ok());
        let mut nodes: Vec<ChanceNode> = expanded.collect();
        // Deeper than our own move was searched, the two scores would not belong together.
        let max_depth = nodes.first().map_or(0, |best| best.report.depth.min(MAX_DEPTH));
        for depth in (REPLY_DEPTH + 2..max_depth).step_by(2) {
            // All are compared at one depth, so an iteration that is cut short is dropped.
            match nodes.iter().map(|node| self.deepened(node, depth)).collect() {
                Ok(deeper) => nodes = deeper,
                Err(Exhausted) => break,
            }
        }
        nodes
    }

    fn expand(
        &mut self,
        position: &Position,
        candidate: ExpectimaxCandidate,
    ) -> Result<ChanceNode, Exhausted> {
        let after = self.budget.advance(position, candidate.report.line[0])?;
        let moves = if after.ending().is_some() { Default::default() } else { after.legal_moves() };
        let replies = self.scored(&after, &moves, 1)?;
        // A script's model says what is played.
        let skill =
            if candidate.likelihoods.is_some() { Skill::ONE_DRAW } else { Skill::of(self.rating) };
        let (report, rating) = (candidate.report, self.rating);
        let mut node = ChanceNode { report, after, replies, rating, skill };
        // A glance rules most replies out, so only the others get the second look that the model wants.
        self.set_priors(&mut node, candidate.likelihoods.as_deref());
        node = self.deepened(&node, REPLY_DEPTH)?;
        self.set_priors(&mut node, candidate.likelihoods.as_deref());
        Ok(node)
    }

    fn set_priors(&self, node: &mut ChanceNode, likelihoods: Option<&[(Move, f32)]>) {
        let probabilities = match likelihoods {
            None => self
                .opponent
                .probabilities(&opponent::move_features(&node.after, &node.replies), self.rating),
            Some(given) => {
                node.replies.iter().map(|reply| share_of(reply.line[0], given)).collect()
            }
        };
        node.replies.iter_mut().zip(probabilities).for_each(|(reply, it)| reply.prior = it);
        node.set_probabilities();
    }

    /// Every move of a position, scored for the model. None has a probability yet.
    pub fn replies(&mut self, position: &Position) -> Result<Vec<OpponentReply>, Exhausted> {
        self.scored(position, &position.legal_moves(), REPLY_DEPTH)
    }

    fn scored(
        &mut self,
        position: &Position,
        moves: &[Move],
        depth: u8,
    ) -> Result<Vec<OpponentReply>, Exhausted> {
        let mut scored: Vec<_> = moves
            .iter()
            .map(|&played| self.score(position, played, depth))
            .collect::<Result<_, _>>()?;
        set_losses(&mut scored, true);
        Ok(scored)
    }

    fn deepened(&mut self, node: &ChanceNode, depth: u8) -> Result<ChanceNode, Exhausted> {
        let best_reply = node.report.line.get(1);
        let matters = |reply: &&OpponentReply| {
            reply.probability >= MIN_PROBABILITY
                || (depth == REPLY_DEPTH && reply.prior >= MIN_PROBABILITY)
                || reply.loss == 0
                || reply.line.first() == best_reply
        };
        let mut scored = Vec::new();
        for reply in node.replies.iter().filter(matters) {
            let deeper = self.score(&node.after, reply.line[0], depth)?;
            scored.push(OpponentReply { prior: reply.prior, seen_loss: reply.seen_loss, ..deeper });
        }
        set_losses(&mut scored, f32::from(depth) <= node.skill.depth + 1.0);
        let others = node.replies.iter().filter(|reply| !matters(reply)).cloned();
        let replies = scored.into_iter().chain(others).collect();
        let (report, after) = (node.report.clone(), node.after.clone());
        let mut deeper = ChanceNode { replies, report, after, ..*node };
        deeper.set_probabilities();
        Ok(deeper)
    }

    fn score(
        &mut self,
        position: &Position,
        played: Move,
        depth: u8,
    ) -> Result<OpponentReply, Exhausted> {
        let (moves, mut scores) = ([played], Vec::new());
        let request =
            Request { depth: Some(depth), stops_at_mate: false, ..Request::new(position, &moves) };
        let report =
            self.searcher.search(&request, self.budget, &mut |report| scores.push(report.score.0));
        let score = *scores.get(usize::from(depth) - 1).ok_or(Exhausted)?;
        Ok(OpponentReply {
            is_draw: score == 0 && ends_in_draw(position, &report.line),
            line: report.line,
            shallow_score: scores[0],
            score,
            loss: 0,
            depth,
            probability: 0.0,
            prior: 0.0,
            seen_loss: 0,
        })
    }
}

/// As in the search, one repetition is enough.
fn ends_in_draw(position: &Position, line: &[Move]) -> bool {
    let end = line.iter().fold(position.clone(), |position, &played| position.play(played));
    end.ending().is_some() || end.repeatable_keys().contains(&end.key())
}

/// `is_seen` says whether the opponent looks as far as these replies were searched.
fn set_losses(replies: &mut [OpponentReply], is_seen: bool) {
    let best = replies.iter().map(|reply| reply.score).max().unwrap_or(0);
    for reply in replies {
        reply.loss = best - reply.score;
        if is_seen {
            reply.seen_loss = reply.loss;
        }
    }
}

fn share_of(played: Move, likelihoods: &[(Move, f32)]) -> f32 {
    let own = likelihoods.iter().filter(|(other, _)| *other == played);
    let total: f32 = likelihoods.iter().map(|(_, likelihood)| likelihood).sum();
    own.map(|(_, likelihood)| likelihood / total).sum()
}

#[cfg(test)]
mod tests;
