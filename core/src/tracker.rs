//! A piece list: gives each piece an identity that lasts while it moves, promotes and is captured.

use shakmaty::{Board, Move, Piece, Role, Square};
use slotmap::SlotMap;

use crate::Position;
use crate::notation::{destination, origin, victim_square};

slotmap::new_key_type! {
    /// One piece, for as long as its tracker lives.
    pub struct PieceId;
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct TrackedPiece {
    piece: Piece,
    origin: Square,
    square: Option<Square>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct UndoRecord {
    played: Move,
    captured: Option<PieceId>,
}

/// Follows the pieces through make and unmake.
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
    pieces: SlotMap<PieceId, TrackedPiece>,
    ids: [Option<PieceId>; 64],
    undo_stack: Vec<UndoRecord>,
}

impl Tracker {
    pub fn new(board: &Board) -> Tracker {
        let mut tracker =
            Tracker { pieces: SlotMap::with_key(), ids: [None; 64], undo_stack: Vec::new() };
        for (square, piece) in board.clone() {
            let tracked = TrackedPiece { piece, origin: square, square: Some(square) };
            tracker.ids[square as usize] = Some(tracker.pieces.insert(tracked));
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

    pub fn id(&self, square: Square) -> Option<PieceId> {
        self.ids[square as usize]
    }

    /// All the pieces, captured or not, in the order of their origins.
    pub fn pieces(&self) -> impl Iterator<Item = PieceId> + '_ {
        self.pieces.keys()
    }

    /// Where a piece stands, unless it was captured.
    pub fn square(&self, id: PieceId) -> Option<Square> {
        self.pieces.get(id)?.square
    }

    /// Where a piece stood when tracking began.
    pub fn origin(&self, id: PieceId) -> Option<Square> {
        Some(self.pieces.get(id)?.origin)
    }

    /// What a piece is now, or was when it was captured.
    pub fn piece(&self, id: PieceId) -> Option<Piece> {
        Some(self.pieces.get(id)?.piece)
    }

    /// Follows a move that is legal in the tracked position.
    #[inline]
    pub fn play(&mut self, played: Move) {
        let captured = victim_square(played).and_then(|square| self.remove(square));
        // In Chess960 the king and rook may land on each other's squares, so lift both first.
        let mover = self.remove(origin(played));
        if let Some((from, to)) = rook_path(played) {
            let rook = self.remove(from);
            self.place(rook, to, None);
        }
        self.place(mover, destination(played), played.promotion());
        self.undo_stack.push(UndoRecord { played, captured });
    }

    /// Takes back the last move and returns it.
    #[inline]
    pub fn undo(&mut self) -> Option<Move> {
        let UndoRecord { played, captured } = self.undo_stack.pop()?;
        let mover = self.remove(destination(played));
        if let Some((from, to)) = rook_path(played) {
            let rook = self.remove(to);
            self.place(rook, from, None);
        }
        self.place(mover, origin(played), Some(played.role()));
        if let Some(square) = victim_square(played) {
            self.place(captured, square, None);
        }
        Some(played)
    }

    #[inline]
    fn remove(&mut self, square: Square) -> Option<PieceId> {
        let id = self.ids[square as usize].take()?;
        self.pieces[id].square = None;
        Some(id)
    }

    #[inline]
    fn place(&mut self, id: Option<PieceId>, square: Square, role: Option<Role>) {
        self.ids[square as usize] = id;
        if let Some(tracked) = id.and_then(|id| self.pieces.get_mut(id)) {
            tracked.square = Some(square);
            tracked.piece.role = role.unwrap_or(tracked.piece.role);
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
        self.ids == other.ids
            && self.undo_stack == other.undo_stack
            && self.pieces.iter().eq(other.pieces.iter())
    }
}
