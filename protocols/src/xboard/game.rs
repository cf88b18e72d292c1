//! The game on the board, and what the engine thinks of its prospects in it.

use shakmaty::{Move, Position as _};
use stratagem_core::Position;
use stratagem_core::notation::read_standard;

use crate::Score;

/// The engine resigns or agrees to a draw only when so many searches running say that it should.
const CONFIRMATIONS: usize = 3;
/// In centipawns. It takes a draw when it is so far behind, or late in the game when not ahead.
const DRAWING_DEFICIT: i32 = 50;
const LATE_MOVE: u32 = 40;

pub struct Game {
    position: Position,
    /// Kept apart from the position's own history, which a null move cuts.
    earlier: Vec<Position>,
    /// False after an illegal set-up, when `position` is only the start for an `edit`.
    pub is_legal: bool,
    /// The moves of this position that the user has ruled out.
    excluded: Vec<Move>,
    /// The reply that the engine expects in this position.
    pub guess: Option<Move>,
    /// What search made of the engine's moves, latest last.
    pub scores: Vec<Score>,
    pub is_draw_offered: bool,
}

impl Game {
    pub fn new(position: Position) -> Game {
        Game {
            position,
            earlier: Vec::new(),
            is_legal: true,
            excluded: Vec::new(),
            guess: None,
            scores: Vec::new(),
            is_draw_offered: false,
        }
    }

    pub fn position(&self) -> Option<&Position> {
        self.is_legal.then_some(&self.position)
    }

    pub fn last_legal_position(&self) -> &Position {
        &self.position
    }

    pub fn ply(&self) -> usize {
        self.earlier.len()
    }

    pub fn advance(&mut self, after: Position) {
        self.earlier.push(std::mem::replace(&mut self.position, after));
        (self.excluded, self.guess) = (Vec::new(), None);
    }

    /// None if there are not so many moves.
    pub fn take_back(&mut self, plies: usize) -> Option<()> {
        let kept = self.earlier.len().checked_sub(plies).filter(|_| self.is_legal)?;
        let position = self.earlier.drain(kept..).next()?;
        *self = Game { earlier: std::mem::take(&mut self.earlier), ..Game::new(position) };
        Some(())
    }

    /// Rules a move or `all` out, or in again. None if it is no legal move.
    pub fn exclude(&mut self, text: &str, is_excluded: bool) -> Option<()> {
        let moves = match text {
            "all" => self.position.legal_moves().to_vec(),
            _ => vec![read_standard(self.position.chess(), text).ok()?],
        };
        self.excluded.retain(|excluded| !moves.contains(excluded));
        self.excluded.extend(moves.into_iter().filter(|_| is_excluded));
        Some(())
    }

    pub fn included(&self) -> Vec<Move> {
        self.position
            .legal_moves()
            .into_iter()
            .filter(|legal| !self.excluded.contains(legal))
            .collect()
    }

    pub fn is_hopeless(&self, deficit: i32) -> bool {
        deficit > 0 && self.has_stayed_at_or_under(-deficit)
    }

    pub fn welcomes_draw(&self) -> bool {
        let is_late = self.position.chess().fullmoves().get() >= LATE_MOVE;
        self.has_stayed_at_or_under(if is_late { 0 } else { -DRAWING_DEFICIT })
    }

    fn has_stayed_at_or_under(&self, centipawns: i32) -> bool {
        let latest = self.scores.last_chunk::<CONFIRMATIONS>();
        latest.is_some_and(|latest| latest.iter().all(|score| score.normalised() <= centipawns))
    }
}
