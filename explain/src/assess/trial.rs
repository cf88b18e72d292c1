//! Plays a plan out against the judge's replies, to see that it loses neither material nor ground.

use shakmaty::{Move, Position as _, Role};
use stratagem_core::notation::{destination, origin};
use stratagem_core::{Position, exchange};
use stratagem_rules::Theory;
use stratagem_search::Score;

use super::legs::{Leg, LegKind};
use super::sight::Way;
use crate::evidence::{Combination, Evidence, Look, played_out};
use crate::reasons::followed;
use crate::scale::{Standing, chances};

/// In points of winning chances: what a plan's first move may lose, and what all of them may.
const FIRST_TOLERANCE: f64 = 5.0;
const TOLERANCE: f64 = 9.5;
/// Searches this short differ by some points, so a plan that misses by so little is not refuted.
const NEAR_MISS: f64 = 12.0;
/// So many centipawns count as a point too, where the chances hardly move any more.
const CENTIPAWNS_PER_POINT: f64 = 16.0;
const DECIDED: i32 = 800;
/// In centipawns: search does not see that a fortress holds, and counts an advanced extra pawn in full.
const FORTRESS_LEAD: i32 = 250;
/// Of the plan's own moves; of those that prepare its key; and of those that the opponent forces.
const MOST_MOVES: usize = 5;
const MOST_PREPARATIONS: usize = 2;
const MOST_FORCED: usize = 3;
/// In plies: what is lost later is not the fault of one move.
const LONGEST_LOSS: usize = 6;

/// A plan that has stood the test.
#[derive(Debug, Clone)]
pub struct Trial {
    /// Without the legs that did not help.
    pub way: Way,
    pub start: Position,
    /// With the replies, and the moves in between.
    pub line: Vec<Move>,
    /// Of the first move.
    pub score: Score,
    pub loss: f64,
    /// How the key failed when it was first tried.
    pub setback: Option<Setback>,
    /// Whether the first move is the plan's own.
    pub begins_at_once: bool,
}

#[derive(Debug, Clone)]
pub struct Setback {
    /// Of the trial's line, where the best move was played instead.
    pub ply: usize,
    points: f64,
    /// What the hasty move loses, if that is more than ground.
    pub loss: Option<Combination>,
    /// Whether the move that was played instead bears on the hasty one's square.
    pub is_supported: bool,
    /// Whether the key could be made after all.
    pub is_overcome: bool,
}

/// How far one way has come.
#[derive(Clone)]
struct Attempt {
    way: Way,
    leg: usize,
    /// Into that leg's path.
    stop: usize,
}

struct Playout<'p, 'e> {
    evidence: &'p mut Evidence<'e>,
    best: &'p Look,
    trial: Trial,
    /// Those that agree with the moves so far.
    attempts: Vec<Attempt>,
    made: usize,
    forced: usize,
    preparations: usize,
}

/// What a line gives away beside the best one.
pub fn loss(best: &Look, own: &Look) -> f64 {
    let [best_lead, own_lead] = [best, own].map(|it| it.score.0.clamp(-DECIDED, DECIDED));
    (chances(best.score) - chances(own.score))
        .max(f64::from(best_lead - own_lead) / CENTIPAWNS_PER_POINT)
}

pub fn is_sound(best: &Look, own: &Look) -> bool {
    loss(best, own) <= FIRST_TOLERANCE
}

/// A slower win will do, and nothing is kept in a lost game.
pub fn keeps_result(best: &Look, own: &Look) -> bool {
    match Standing::of(own.score) {
        Standing::Winning => true,
        Standing::Lost => false,
        _ => is_sound(best, own),
    }
}

/// Whether a side's score agrees with what theory gives it.
pub fn bears_out(score: Score, theory: Theory) -> bool {
    match theory {
        Theory::Wins => Standing::of(score) == Standing::Winning,
        Theory::Draws => score.0.abs() <= FORTRESS_LEAD,
    }
}

/// Search cannot see that a fortress holds, so a score near that of its own best move will do as well.
pub fn keeps_theory(best: &Look, score: Score, theory: Theory) -> bool {
    let is_near = loss(best, &Look { score, ..best.clone() }) <= NEAR_MISS;
    bears_out(score, theory) || is_near && bears_out(best.score, theory)
}

/// The legal moves with which some ways begin.
pub fn first_moves(position: &Position, ways: &[Way]) -> Vec<Move> {
    next_moves(position, &ways.iter().map(Attempt::new).collect::<Vec<_>>())
}

fn next_moves(position: &Position, attempts: &[Attempt]) -> Vec<Move> {
    // A piece that only has to make way does not offer itself.
    let is_calm = |it: &Attempt, legal: Move| {
        it.current().kind != LegKind::MakingWay
            || position
                .board()
                .attacks_to(legal.to(), !position.turn(), position.board().occupied())
                .is_empty()
    };
    let is_next =
        |legal: &Move| attempts.iter().any(|it| it.is_next(*legal) && is_calm(it, *legal));
    position.legal_moves().into_iter().filter(is_next).collect()
}

/// `best` is the best play at the start, where the plan's side is to move. There must be a way.
pub fn run(evidence: &mut Evidence, start: &Position, best: &Look, ways: &[Way]) -> Option<Trial> {
    let trial = Trial::of_line(ways[0].clone(), start, Vec::new(), best.score);
    let mut playout = Playout {
        evidence,
        best,
        trial,
        attempts: ways.iter().map(Attempt::new).collect(),
        made: 0,
        forced: 0,
        preparations: 0,
    };
    while playout.made < MOST_MOVES
        && !playout.attempts.iter().any(Attempt::is_finished)
        && playout.turn()?
    {}
    let Playout { attempts, mut trial, made, .. } = playout;
    let attempt = attempts.iter().find(|it| it.is_finished()).or(attempts.first())?;
    trial.setback.iter_mut().for_each(|it| it.is_overcome = attempt.has_made_key());
    let is_near =
        trial.setback.as_ref().is_some_and(|it| it.loss.is_none() && it.points <= NEAR_MISS);
    (made > 0 || is_near).then(|| Trial { way: attempt.way.clone(), ..trial })
}

impl Trial {
    /// For a line that needs no trying.
    pub fn of_line(way: Way, start: &Position, line: Vec<Move>, score: Score) -> Trial {
        Trial {
            way,
            start: start.clone(),
            line,
            score,
            loss: 0.0,
            setback: None,
            begins_at_once: true,
        }
    }
}

impl Trial {
    /// The best reply to the first move, if it is a quiet one that comes to bear on the key's square.
    pub fn hindrance(&self) -> Option<Leg> {
        let (&reply, goal) = (self.line.get(1)?, self.way.key().goal());
        let [before, after] = [1, 2].map(|plies| played_out(&self.start, &self.line[..plies]));
        let is_new = after.board().attacks_from(reply.to()).contains(goal)
            && !before.board().attacks_from(origin(reply)).contains(goal);
        (self.begins_at_once && is_new && !reply.is_capture() && !reply.is_castle())
            .then(|| Leg::of(reply, true))
    }
}

impl Playout<'_, '_> {
    /// One move of the plan's side. It says whether the play goes on, and nothing if the plan has failed.
    fn turn(&mut self) -> Option<bool> {
        let position = played_out(&self.trial.start, &self.trial.line);
        if position.turn() != self.trial.start.turn() || position.ending().is_some() {
            return Some(false);
        }
        let own = self.evidence.best_of(&position, &next_moves(&position, &self.attempts));
        let tolerance = if self.trial.line.is_empty() { FIRST_TOLERANCE } else { TOLERANCE };
        if let Some(own) = own
            .as_ref()
            .filter(|it| loss(self.best, it) <= tolerance && !self.is_gambit(&position, it))
        {
            self.play(&position, own);
            return Some(true);
        }
        let best = self.evidence.best(&position)?;
        if loss(self.best, &best) > TOLERANCE {
            return (loss(self.best, &best) <= NEAR_MISS).then_some(false);
        }
        if is_pressed(&position, &best) && self.forced < MOST_FORCED {
            self.forced += 1;
        } else if self.attempts.iter().any(|it| !it.is_needed()) {
            self.attempts.retain(|it| !it.is_needed());
            self.attempts.iter_mut().for_each(Attempt::give_up_leg);
            return Some(true);
        } else if let Some(own) = own.filter(|_| self.preparations < MOST_PREPARATIONS) {
            self.preparations += 1;
            let ply = self.trial.line.len();
            self.trial.setback.get_or_insert_with(|| Setback::new(&position, ply, &own, &best));
        } else {
            // The key has been stopped, or is still too early. That is no fault of the moves so far.
            return Some(false);
        }
        self.play(&position, &best);
        Some(true)
    }

    /// Whether a move just hands over its piece, for less than the best line gives anyway.
    fn is_gambit(&self, position: &Position, own: &Look) -> bool {
        let is_taken = |it: &Combination| {
            it.line.len() <= LONGEST_LOSS && followed(own.line[0].to(), &it.line[1..]).is_none()
        };
        loss(self.best, own) > 1.0
            && Combination::lost(position, own).is_some_and(|it| is_taken(&it))
    }

    fn play(&mut self, position: &Position, look: &Look) {
        let played = look.line[0];
        let is_own = self.attempts.iter().any(|it| it.is_next(played));
        if self.trial.line.is_empty() {
            (self.trial.score, self.trial.loss, self.trial.begins_at_once) =
                (look.score, loss(self.best, look), is_own);
        }
        if is_own {
            self.made += 1;
            self.attempts.retain(|it| it.is_next(played));
            self.attempts.iter_mut().for_each(|it| it.advance(played));
        }
        let reply = look
            .line
            .get(1)
            .copied()
            .or_else(|| Some(self.evidence.best(&position.play(played))?.line[0]));
        self.trial.line.extend([played].into_iter().chain(reply));
    }
}

impl Setback {
    fn new(position: &Position, ply: usize, hasty: &Look, best: &Look) -> Setback {
        let (instead, points) = (best.line[0], loss(best, hasty));
        let board = position.play(instead).board().clone();
        let occupied = board.occupied().without(origin(hasty.line[0]));
        let supporters = board.attacks_to(hasty.line[0].to(), position.turn(), occupied);
        let loss = Combination::lost(position, hasty).filter(|it| it.line.len() <= LONGEST_LOSS);
        Setback {
            ply,
            points,
            loss,
            is_supported: supporters.contains(destination(instead)),
            is_overcome: false,
        }
    }
}

/// Whether a check, a capture or an attack has to be dealt with before any plan goes on.
fn is_pressed(position: &Position, best: &Look) -> bool {
    let board = position.board();
    let mut own = (board.by_color(position.turn()) & !board.kings()).into_iter();
    position.chess().is_check()
        || best.line[0].is_capture()
        || own.any(|piece| exchange::loss(board, piece) > 0)
}

impl Attempt {
    fn new(way: &Way) -> Attempt {
        Attempt { way: way.clone(), leg: 0, stop: 0 }
    }

    fn current(&self) -> &Leg {
        &self.way.legs[self.leg]
    }

    fn has_made_key(&self) -> bool {
        self.way.legs[..self.leg].iter().any(|leg| leg.is_key)
    }

    /// A capture after the key depends on the reply, so it is not tried.
    fn is_finished(&self) -> bool {
        self.has_made_key()
            && self.way.legs.get(self.leg).is_none_or(|it| it.kind == LegKind::Capture)
    }

    fn is_needed(&self) -> bool {
        !self.current().is_optional && !self.has_made_key()
    }

    fn is_next(&self, legal: Move) -> bool {
        let Leg { role, path, kind, .. } = self.current();
        let is_leaving = legal.role() == *role && origin(legal) == path[self.stop];
        match kind {
            LegKind::MakingWay => {
                is_leaving && legal.to().file() != path[0].file() && !legal.is_capture()
            }
            LegKind::Castling(wing) => legal.castling_side() == Some(*wing),
            _ => {
                is_leaving
                    && destination(legal) == path[self.stop + 1]
                    && legal.promotion().is_none_or(|it| it == Role::Queen)
            }
        }
    }

    fn advance(&mut self, played: Move) {
        let leg = &mut self.way.legs[self.leg];
        if leg.kind == LegKind::MakingWay {
            leg.path.push(destination(played));
            leg.kind = LegKind::Quiet;
        }
        self.stop += 1;
        if self.stop + 1 == leg.path.len() {
            (self.leg, self.stop) = (self.leg + 1, 0);
        }
    }

    /// It keeps the moves that have been made. A later leg of the same piece starts from where that is.
    fn give_up_leg(&mut self) {
        let (goal, at) = (self.current().goal(), self.current().path[self.stop]);
        self.way.legs[self.leg].path.truncate(self.stop + 1);
        match self.stop {
            0 => drop(self.way.legs.remove(self.leg)),
            _ => (self.leg, self.stop) = (self.leg + 1, 0),
        }
        let later = self.way.legs[self.leg..]
            .iter_mut()
            .find(|it| it.path[0] == goal && it.kind != LegKind::MakingWay);
        later.into_iter().for_each(|leg| leg.path.insert(0, at));
    }
}
