//! A position together with the game that led to it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use shakmaty::fen::Fen;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{
    Board, CastlingMode, Chess, Color, EnPassantMode, File, Move, MoveList, Position as _,
    PositionError,
};

/// Half-moves without a capture or a pawn move that draw the game.
pub const FIFTY_MOVES: u32 = 100;

/// How a game is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Checkmate { winner: Color },
    Stalemate,
    InsufficientMaterial,
    FiftyMoves,
    Repetition,
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Ending::Checkmate { winner: Color::White } => "White has won by checkmate",
            Ending::Checkmate { winner: Color::Black } => "Black has won by checkmate",
            Ending::Stalemate => "Draw by stalemate",
            Ending::InsufficientMaterial => "Draw by insufficient material",
            Ending::FiftyMoves => "Draw by the fifty-move rule",
            Ending::Repetition => "Draw by threefold repetition",
        })
    }
}

/// An immutable position that knows its history. Cloning is cheap.
///
/// Two positions are equal when their pieces, turn, castling rights and en passant captures are, as
/// in the repetition rule.
#[derive(Debug, Clone)]
pub struct Position(Arc<Link>);

#[derive(Debug)]
struct Link {
    chess: Chess,
    key: u64,
    previous: Option<(Position, Move)>,
}

impl Drop for Link {
    // The default would recurse once for each move of the game.
    fn drop(&mut self) {
        let mut previous = self.previous.take();
        while let Some((position, _)) = previous {
            previous = Arc::into_inner(position.0).and_then(|mut link| link.previous.take());
        }
    }
}

/// The Zobrist key, by which positions are compared for repetition.
pub fn key_of(chess: &Chess) -> u64 {
    chess.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}

/// The same pieces with the other side to move, unless the side to move is in check.
pub fn with_turn_swapped(chess: &Chess) -> Option<Chess> {
    chess.clone().swap_turn().or_else(PositionError::ignore_too_much_material).ok()
}

/// The same, with the move counters advanced as for a null move in a game.
pub fn after_null_move(chess: &Chess) -> Option<Chess> {
    let mut setup = with_turn_swapped(chess)?.to_setup(EnPassantMode::Legal);
    setup.halfmoves = setup.halfmoves.saturating_add(1);
    setup.fullmoves = setup.fullmoves.saturating_add(u32::from(chess.turn().is_black()));
    setup.position(chess.castles().mode()).or_else(PositionError::ignore_too_much_material).ok()
}

impl Position {
    fn link(chess: Chess, previous: Option<(Position, Move)>) -> Position {
        Position(Arc::new(Link { key: key_of(&chess), chess, previous }))
    }

    pub fn chess(&self) -> &Chess {
        &self.0.chess
    }

    pub fn board(&self) -> &Board {
        self.chess().board()
    }

    pub fn turn(&self) -> Color {
        self.chess().turn()
    }

    pub fn key(&self) -> u64 {
        self.0.key
    }

    pub fn castling_mode(&self) -> CastlingMode {
        self.chess().castles().mode()
    }

    pub fn legal_moves(&self) -> MoveList {
        self.chess().legal_moves()
    }

    /// The position after a legal move.
    pub fn play(&self, legal: Move) -> Position {
        let mut chess = self.chess().clone();
        chess.play_unchecked(legal);
        Position::link(chess, Some((self.clone(), legal)))
    }

    /// The position after a null move, without history. There is none in check.
    pub fn pass(&self) -> Option<Position> {
        with_turn_swapped(self.chess()).map(Position::from)
    }

    /// The colour-flipped position, without history.
    pub fn mirrored(&self) -> Position {
        let setup = self.chess().to_setup(EnPassantMode::Legal).into_mirrored();
        let chess: Result<Chess, _> = setup.position(self.castling_mode());
        let chess = chess
            .or_else(PositionError::ignore_too_much_material)
            .or_else(PositionError::ignore_impossible_check);
        Position::from(chess.expect("the mirror image of a legal position is legal"))
    }

    pub fn previous(&self) -> Option<&Position> {
        self.0.previous.as_ref().map(|(position, _)| position)
    }

    pub fn last_move(&self) -> Option<Move> {
        self.0.previous.as_ref().map(|(_, played)| *played)
    }

    /// This position and all before it, latest first.
    pub fn history(&self) -> impl Iterator<Item = &Position> {
        std::iter::successors(Some(self), |position| position.previous())
    }

    /// The first position of the game, and the moves from there to here.
    pub fn game(&self) -> (&Position, Vec<Move>) {
        let mut moves: Vec<Move> = self.history().filter_map(Position::last_move).collect();
        moves.reverse();
        (self.history().last().unwrap_or(self), moves)
    }

    /// The keys of the earlier positions that could still come again, earliest first.
    pub fn repeatable_keys(&self) -> Vec<u64> {
        let reversible = self.chess().halfmoves() as usize;
        let mut keys: Vec<u64> = self.history().skip(1).take(reversible).map(Self::key).collect();
        keys.reverse();
        keys
    }

    /// Whether some position has stood twice since the last capture or pawn move.
    pub fn has_repeated(&self) -> bool {
        let keys = [self.repeatable_keys(), vec![self.key()]].concat();
        (1..keys.len()).any(|index| keys[..index].contains(&keys[index]))
    }

    /// How the game is over, if it is. Draws that a player could claim count.
    pub fn ending(&self) -> Option<Ending> {
        let chess = self.chess();
        let earlier = || self.repeatable_keys().iter().filter(|&&key| key == self.key()).count();
        if chess.is_checkmate() {
            Some(Ending::Checkmate { winner: !self.turn() })
        } else if chess.is_stalemate() {
            Some(Ending::Stalemate)
        } else if chess.is_insufficient_material() {
            Some(Ending::InsufficientMaterial)
        } else if chess.halfmoves() >= FIFTY_MOVES {
            Some(Ending::FiftyMoves)
        } else {
            (earlier() >= 2).then_some(Ending::Repetition)
        }
    }

    /// The four fields of the FEN with which an EPD record begins.
    pub fn epd(&self) -> String {
        self.fen().split(' ').take(4).collect::<Vec<_>>().join(" ")
    }

    /// The FEN. Chess960 castling rights are written as the files of the rooks.
    pub fn fen(&self) -> String {
        let fen = Fen::from_position(self.chess(), EnPassantMode::Legal).to_string();
        let rooks = self.chess().castles().castling_rights();
        if self.castling_mode() == CastlingMode::Standard || rooks.is_empty() {
            return fen;
        }
        let files =
            |side: Color| (rooks & side.backrank()).into_iter().rev().map(|rook| rook.file());
        let white = files(Color::White).map(File::upper_char);
        let rights: String = white.chain(files(Color::Black).map(File::char)).collect();
        let mut fields: Vec<&str> = fen.split(' ').collect();
        fields[2] = &rights;
        fields.join(" ")
    }
}

impl From<Chess> for Position {
    fn from(chess: Chess) -> Position {
        Position::link(chess, None)
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::from(Chess::default())
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.key() == other.key() && self.board() == other.board()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::write_grid(out, |square| {
            self.board().piece_at(square).map_or('.', |piece| piece.char()).to_string()
        })?;
        write!(out, "\n{} to move", crate::notation::side_name(self.turn()))
    }
}
