//! Gives each man an identity that lasts while he moves, promotes and is taken.

use shakmaty::{Board, Move, Piece, Role, Square};
use slotmap::SlotMap;

use crate::Position;
use crate::notation::{destination, origin, victim_square};

slotmap::new_key_type! {
    /// One man, for as long as his tracker lives.
    pub struct ManId;
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Man {
    piece: Piece,
    origin: Square,
    square: Option<Square>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Memory {
    played: Move,
    taken: Option<ManId>,
}

/// Follows the men through moves, and takes the moves back.
///
/// ```
/// use shakmaty::Square;
/// use stratagem_core::{Position, Tracker, notation::read_move};
///
/// let start = Position::default();
/// let mut tracker = Tracker::new(start.board());
/// let knight = tracker.id(Square::G1).unwrap();
/// tracker.play(read_move(start.chess(), "Nf3").unwrap());
/// assert_eq!(tracker.square(knight), Some(Square::F3));
/// tracker.undo();
/// assert_eq!(tracker.square(knight), Some(Square::G1));
/// ```
#[derive(Debug, Clone)]
pub struct Tracker {
    men: SlotMap<ManId, Man>,
    ids: [Option<ManId>; 64],
    memory: Vec<Memory>,
}

impl Tracker {
    pub fn new(board: &Board) -> Tracker {
        let mut tracker = Tracker { men: SlotMap::with_key(), ids: [None; 64], memory: Vec::new() };
        for (square, piece) in board.clone() {
            let man = Man { piece, origin: square, square: Some(square) };
            tracker.ids[square as usize] = Some(tracker.men.insert(man));
        }
        tracker
    }

    /// A tracker that has followed a game from its first position.
    pub fn of_game(position: &Position) -> Tracker {
        let (start, moves) = position.game();
        let mut tracker = Tracker::new(start.board());
        moves.into_iter().for_each(|played| tracker.play(played));
        tracker
    }

    pub fn id(&self, square: Square) -> Option<ManId> {
        self.ids[square as usize]
    }

    /// All the men, taken or not, in the order of their origins.
    pub fn men(&self) -> impl Iterator<Item = ManId> + '_ {
        self.men.keys()
    }

    /// Where a man stands, unless he was taken.
    pub fn square(&self, id: ManId) -> Option<Square> {
        self.men.get(id)?.square
    }

    /// Where a man stood when tracking began.
    pub fn origin(&self, id: ManId) -> Option<Square> {
        Some(self.men.get(id)?.origin)
    }

    /// What a man is now, or was when he was taken.
    pub fn piece(&self, id: ManId) -> Option<Piece> {
        Some(self.men.get(id)?.piece)
    }

    /// Follows a move that is legal in the tracked position.
    #[inline]
    pub fn play(&mut self, played: Move) {
        let taken = victim_square(played).and_then(|square| self.lift(square));
        // In Chess960 the king and rook may land on each other's squares, so lift both first.
        let mover = self.lift(origin(played));
        if let Some((from, to)) = rook_path(played) {
            let rook = self.lift(from);
            self.place(rook, to, None);
        }
        self.place(mover, destination(played), played.promotion());
        self.memory.push(Memory { played, taken });
    }

    /// Takes back the last move and returns it.
    #[inline]
    pub fn undo(&mut self) -> Option<Move> {
        let Memory { played, taken } = self.memory.pop()?;
        let mover = self.lift(destination(played));
        if let Some((from, to)) = rook_path(played) {
            let rook = self.lift(to);
            self.place(rook, from, None);
        }
        self.place(mover, origin(played), Some(played.role()));
        if let Some(square) = victim_square(played) {
            self.place(taken, square, None);
        }
        Some(played)
    }

    #[inline]
    fn lift(&mut self, square: Square) -> Option<ManId> {
        let id = self.ids[square as usize].take()?;
        self.men[id].square = None;
        Some(id)
    }

    #[inline]
    fn place(&mut self, id: Option<ManId>, square: Square, role: Option<Role>) {
        self.ids[square as usize] = id;
        if let Some(man) = id.and_then(|id| self.men.get_mut(id)) {
            man.square = Some(square);
            man.piece.role = role.unwrap_or(man.piece.role);
        }
    }
}

/// Where the rook comes from and goes to in castling.
#[inline]
pub fn rook_path(played: Move) -> Option<(Square, Square)> {
    let (side, rook) = (played.castling_side()?, played.to());
    Some((rook, Square::from_coords(side.rook_to_file(), rook.rank())))
}

impl PartialEq for Tracker {
    fn eq(&self, other: &Tracker) -> bool {
        self.ids == other.ids && self.memory == other.memory && self.men.iter().eq(other.men.iter())
    }
}
