//! The search's own bitboard position, with an incremental Zobrist key. shakmaty generates all
//! moves at once and hashes from scratch, so the search makes its moves here, on shakmaty's attack
//! tables. Perft shows that the two agree.

mod compact;
mod generate;
mod packed;
mod perspective;
mod see;
mod threats;
mod zobrist;

use shakmaty::{
    Bitboard, CastlingMode, Chess, Color, File, Piece, Position as _, Role, Setup, Square, attacks,
};

pub use compact::CompactBoard;
use packed::MoveKind;
pub use packed::PackedMove;
pub(crate) use see::value_of;
pub(crate) use threats::Threats;

/// Copy-make: it is small enough to copy for each move, so there is no unmake.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Board {
    roles: [Bitboard; 6],
    sides: [Bitboard; 2],
    mailbox: [Option<Role>; 64],
    /// The rooks that may still castle.
    castling: Bitboard,
    /// Set only when the capture is legal.
    en_passant: Option<Square>,
    pub turn: Color,
    pub halfmoves: u16,
    pub key: u64,
    /// Four keys of 16 bits, each for some of the pieces: see [`Board::partial_keys`].
    partial_keys: u64,
    pub checkers: Bitboard,
    /// The pieces of the side to move that are pinned to their king.
    pinned: Bitboard,
}

impl From<&Chess> for Board {
    fn from(chess: &Chess) -> Board {
        let castling = chess.castles().castling_rights();
        let mut board = Board {
            castling,
            turn: chess.turn(),
            halfmoves: chess.halfmoves().min(1000) as u16,
            key: zobrist::castling(castling) ^ chess.turn().fold_wb(0, zobrist::TURN),
            ..Board::EMPTY
        };
        chess.board().iter().for_each(|(square, piece)| board.put(piece.color, piece.role, square));
        board.find_checks();
        chess.legal_ep_square().into_iter().for_each(|square| board.allow_en_passant(square));
        board
    }
}

impl Board {
    pub(crate) const EMPTY: Board = Board {
        roles: [Bitboard::EMPTY; 6],
        sides: [Bitboard::EMPTY; 2],
        mailbox: [None; 64],
        castling: Bitboard::EMPTY,
        en_passant: None,
        turn: Color::White,
        halfmoves: 0,
        key: 0,
        partial_keys: 0,
        checkers: Bitboard::EMPTY,
        pinned: Bitboard::EMPTY,
    };

    #[inline(always)]
    pub fn role(&self, role: Role) -> Bitboard {
        self.roles[role as usize - 1]
    }

    #[inline(always)]
    pub fn side(&self, side: Color) -> Bitboard {
        self.sides[side as usize]
    }

    #[inline(always)]
    pub fn pieces(&self, side: Color, role: Role) -> Bitboard {
        self.side(side) & self.role(role)
    }

    /// Knights, bishops, rooks and queens.
    #[inline(always)]
    pub fn non_pawn_pieces(&self, side: Color) -> Bitboard {
        self.side(side) & !self.role(Role::Pawn) & !self.role(Role::King)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    pub fn king(&self, side: Color) -> Square {
        Square::new(self.pieces(side, Role::King).0.trailing_zeros() & 63)
    }

    #[inline(always)]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.mailbox[square as usize]
    }

    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.checkers.any()
    }

    #[inline(always)]
    fn diagonal_sliders(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Queen)
    }

    #[inline(always)]
    fn orthogonal_sliders(&self) -> Bitboard {
        self.role(Role::Rook) | self.role(Role::Queen)
    }

    /// The pieces of a side that attack a square when only these squares are occupied.
    #[inline(always)]
    fn attackers(&self, square: Square, side: Color, occupied: Bitboard) -> Bitboard {
        self.side(side)
            & ((attacks::pawn_attacks(!side, square) & self.role(Role::Pawn))
                | (attacks::knight_attacks(square) & self.role(Role::Knight))
                | (attacks::bishop_attacks(square, occupied) & self.diagonal_sliders())
                | (attacks::rook_attacks(square, occupied) & self.orthogonal_sliders())
                | (attacks::king_attacks(square) & self.role(Role::King)))
    }

    pub fn placed_pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        let side = |square| Color::from_white(self.side(Color::White).contains(square));
        self.occupied()
            .into_iter()
            .filter_map(move |square| Some((square, self.role_at(square)?.of(side(square)))))
    }

    /// Of the pawns, Black's other pieces, White's, and the kings with the minor pieces.
    #[inline(always)]
    pub(crate) fn partial_keys(&self) -> [u16; 4] {
        [0, 16, 32, 48].map(|shift| (self.partial_keys >> shift) as u16)
    }

    /// Whether a side may still castle, or the mover take en passant.
    pub fn has_special_moves(&self) -> bool {
        self.castling.any() || self.en_passant.is_some()
    }

    /// The pieces and the turn alone.
    pub fn to_chess(self) -> Option<Chess> {
        let setup =
            Setup { board: self.placed_pieces().collect(), turn: self.turn, ..Setup::empty() };
        setup.position(CastlingMode::Standard).ok()
    }

    /// Bare kings, one minor piece, or bishops all on one colour.
    pub fn is_insufficient_material(&self) -> bool {
        let (knights, bishops) = (self.role(Role::Knight), self.role(Role::Bishop));
        let is_one_colour = (bishops & Bitboard::DARK_SQUARES).is_empty()
            || (bishops & Bitboard::LIGHT_SQUARES).is_empty();
        (self.role(Role::Pawn) | self.orthogonal_sliders()).is_empty()
            && (!(knights | bishops).more_than_one() || (knights.is_empty() && is_one_colour))
    }

    #[inline(always)]
    fn toggle(&mut self, side: Color, role: Role, square: Square) {
        self.roles[role as usize - 1].toggle(square);
        self.sides[side as usize].toggle(square);
        self.key ^= zobrist::piece(side, role, square);
        self.partial_keys ^= zobrist::partial(side, role, square);
    }

    #[inline(always)]
    fn put(&mut self, side: Color, role: Role, square: Square) {
        self.toggle(side, role, square);
        self.mailbox[square as usize] = Some(role);
    }

    #[inline(always)]
    fn remove(&mut self, side: Color, square: Square) -> Option<Role> {
        let role = self.mailbox[square as usize].take()?;
        self.toggle(side, role, square);
        Some(role)
    }

    /// The key after a move without making it, for prefetching the TT. It is wrong for the few
    /// moves that promote or have to do with castling or en passant.
    #[inline(always)]
    pub(crate) fn key_after(&self, legal: PackedMove) -> u64 {
        let (us, from, to) = (self.turn, legal.from(), legal.to());
        let mover = self.role_at(from).unwrap_or(Role::King);
        let victim = self.role_at(to).map_or(0, |role| zobrist::piece(!us, role, to));
        self.key
            ^ zobrist::TURN
            ^ zobrist::piece(us, mover, from)
            ^ zobrist::piece(us, mover, to)
            ^ victim
    }

    /// Makes a legal move.
    #[inline(always)]
    pub fn play(&mut self, legal: PackedMove) {
        let (us, from, to) = (self.turn, legal.from(), legal.to());
        let role = self.remove(us, from).unwrap_or(Role::King);
        let mut is_irreversible = role == Role::Pawn;
        if legal.kind() == MoveKind::Castle {
            let (king_to, rook_to) = castled_squares(from, to);
            self.remove(us, to);
            self.put(us, Role::King, king_to);
            self.put(us, Role::Rook, rook_to);
        } else {
            is_irreversible |= self.remove(!us, legal.victim_square()).is_some();
            self.put(us, legal.promotion().unwrap_or(role), to);
        }
        let home = if role == Role::King { us.backrank().into() } else { Bitboard::from(from) };
        let lost = self.castling & home.with(to);
        self.castling ^= lost;
        self.key ^= zobrist::castling(lost);
        self.halfmoves = if is_irreversible { 0 } else { self.halfmoves + 1 };
        self.play_null_move();
        if role == Role::Pawn && (from as u8).abs_diff(to as u8) == 16 {
            self.allow_en_passant(Square::new((from as u32 + to as u32) / 2));
        }
    }

    /// Changes the side to move, which must not be in check.
    #[inline(always)]
    pub fn play_null_move(&mut self) {
        self.key ^= zobrist::TURN ^ self.en_passant.take().map_or(0, zobrist::en_passant);
        self.turn = !self.turn;
        self.find_checks();
    }

    fn allow_en_passant(&mut self, square: Square) {
        let attackers =
            attacks::pawn_attacks(!self.turn, square) & self.pieces(self.turn, Role::Pawn);
        if attackers.into_iter().any(|from| self.is_legal(PackedMove::en_passant(from, square))) {
            self.en_passant = Some(square);
            self.key ^= zobrist::en_passant(square);
        }
    }

    #[inline(always)]
    fn find_checks(&mut self) {
        let (king, theirs) = (self.king(self.turn), self.side(!self.turn));
        let snipers = (attacks::bishop_attacks(king, theirs) & self.diagonal_sliders())
            | (attacks::rook_attacks(king, theirs) & self.orthogonal_sliders());
        let leapers = (attacks::pawn_attacks(self.turn, king) & self.role(Role::Pawn))
            | (attacks::knight_attacks(king) & self.role(Role::Knight));
        (self.checkers, self.pinned) = (leapers & theirs, Bitboard::EMPTY);
        for sniper in snipers & theirs {
            let blockers = attacks::between(king, sniper) & self.side(self.turn);
            if blockers.is_empty() {
                self.checkers.add(sniper);
            } else if !blockers.more_than_one() {
                self.pinned |= blockers;
            }
        }
    }

    /// The piece that a move takes.
    #[inline(always)]
    pub fn victim(&self, legal: PackedMove) -> Option<Role> {
        self.role_at(legal.victim_square()).filter(|_| legal.kind() != MoveKind::Castle)
    }

    /// Whether the moved piece attacks the king from its new square. Discovered checks do not
    /// count.
    #[inline(always)]
    pub fn gives_direct_check(&self, legal: PackedMove) -> bool {
        let attacked =
            |role: Role| attacks::attacks(legal.to(), role.of(self.turn), self.occupied());
        self.role_at(legal.from())
            .is_some_and(|role| attacked(role).contains(self.king(!self.turn)))
    }

    /// Captures and queen promotions are noisy.
    #[inline(always)]
    pub fn is_noisy(&self, legal: PackedMove) -> bool {
        legal.promotion().map_or(self.victim(legal).is_some(), |role| role == Role::Queen)
    }
}

/// Where the king and the rook end up.
fn castled_squares(king: Square, rook: Square) -> (Square, Square) {
    let files = if rook > king { (File::G, File::F) } else { (File::C, File::D) };
    (Square::from_coords(files.0, king.rank()), Square::from_coords(files.1, king.rank()))
}

/// The squares one step ahead of some pawns.
#[inline(always)]
pub(crate) fn ahead(side: Color, pawns: Bitboard) -> Bitboard {
    Bitboard(side.fold_wb(pawns.0 << 8, pawns.0 >> 8))
}

/// The squares to the left and right of some squares.
#[inline(always)]
pub(crate) fn beside(squares: Bitboard) -> Bitboard {
    let (not_a, not_h) = (!Bitboard::from_file(File::A), !Bitboard::from_file(File::H));
    Bitboard((squares & not_a).0 >> 1 | (squares & not_h).0 << 1)
}

#[cfg(test)]
mod tests;
