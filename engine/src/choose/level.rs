//! Play at a rating. As a person does, it thinks of a few moves, works those out, and plays the best
//! of them. The model of the opponent says which come to mind, so what is overlooked is what people overlook.

use shakmaty::{Move, Position as _};
use stratagem_core::Exhausted;
use stratagem_search::Request;
use stratagem_search::practical::{Expectimax, Skill, opponent};

use super::MoveChooser;
use crate::{Decision, Level, Note};

/// People know their first moves by heart, and the stronger they are the more. Those are played at this rating at least.
const KNOWING_RATING: u16 = 1870;
const RATING_PER_KNOWN_MOVE: u16 = 350;
const FEWEST_OPENING_PIECES: usize = 30;
const THINKING_PERCENT: u32 = 70;

impl MoveChooser<'_> {
    pub(super) fn by_level(&mut self, level: Level) -> Decision {
        // What an earlier search has left in a table would be seen at any depth.
        self.lasting_searcher = None;
        let mut random = fastrand::Rng::with_seed(level.seed ^ self.position.key());
        let is_known = self.position.chess().fullmoves().get()
            <= u32::from(level.elo / RATING_PER_KNOWN_MOVE)
            && self.position.board().occupied().count() >= FEWEST_OPENING_PIECES;
        let elo = if is_known { level.elo.max(KNOWING_RATING) } else { level.elo };
        let skill = Skill::of(elo);
        let [draws, depth] = [skill.draws, skill.depth].map(|it| (it + random.f32()) as u8);
        let mut moves = match self.likelihoods(level.elo) {
            Ok(all) => (0..draws).filter_map(|_| drawn(&all, &mut random)).collect(),
            Err(Exhausted) => Vec::new(),
        };
        moves = self
            .choices
            .iter()
            .copied()
            .filter(|it| moves.is_empty() || moves.contains(it))
            .collect();
        let request = Request {
            depth: self.settings.depth.into_iter().chain([depth]).min(),
            soft_time_limit: self.soft_time_limit.clone(),
            ..Request::new(self.position, &moves)
        };
        self.searcher().clear();
        let report = self.run_search(&request, self.search_share(100), &mut |_| {});
        Decision { notes: vec![Note::Level(level.elo)], ..self.searched(report) }
    }

    /// How likely a player of a rating is to make each of the choices.
    fn likelihoods(&mut self, rating: u16) -> Result<Vec<(Move, f32)>, Exhausted> {
        let (mut budget, position) = (self.search_share(THINKING_PERCENT), self.position);
        let opponent = &*self.settings.weights.opponent();
        let replies =
            Expectimax { searcher: self.searcher(), budget: &mut budget, opponent, rating }
                .replies(position);
        self.charge_search(budget.spent());
        let replies = replies?;
        let shares = opponent.probabilities(&opponent::move_features(position, &replies), rating);
        let all = replies.iter().map(|it| it.line[0]).zip(shares);
        Ok(all.filter(|(it, _)| self.choices.contains(it)).collect())
    }
}

fn drawn(moves: &[(Move, f32)], random: &mut fastrand::Rng) -> Option<Move> {
    let mut rest = random.f32() * moves.iter().map(|it| it.1).sum::<f32>();
    let is_hit = |it: &&(Move, f32)| {
        rest -= it.1;
        rest < 0.0
    };
    moves.iter().find(is_hit).map(|it| it.0)
}
