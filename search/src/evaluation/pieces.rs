//! Knights, bishops, rooks and queens: piece-square tables, mobility, outposts and attack maps.

use shakmaty::{Bitboard, Color, Rank, Role, Square, attacks};

use super::{Term, TermSink, Times, details, front_span, kings, psqt_flip};
use crate::board::{Board, ahead, beside};

/// The squares that one side attacks.
pub(super) struct AttackMaps {
    by_role: [Bitboard; 6],
    pub all: Bitboard,
    pub twice: Bitboard,
    /// Its pieces that attack a square around the enemy king, and how many such attacks they make.
    pub king_attackers: i32,
    pub zone_attacks: i32,
}

impl AttackMaps {
    #[inline(always)]
    pub fn of(&self, role: Role) -> Bitboard {
        self.by_role[role as usize - 1]
    }

    #[inline(always)]
    fn add(&mut self, role: Role, squares: Bitboard) {
        self.by_role[role as usize - 1] |= squares;
        self.twice |= self.all & squares;
        self.all |= squares;
    }
}

/// What all pieces of a side are judged against.
struct PieceContext<'a> {
    board: &'a Board,
    us: Color,
    flip: usize,
    blocked_pawns: Bitboard,
    mobility_area: Bitboard,
    outposts: Bitboard,
    king_zone: Bitboard,
}

#[inline(always)]
pub(super) fn evaluate(board: &Board, us: Color, sink: &mut impl TermSink) -> AttackMaps {
    let pawns = board.pieces(us, Role::Pawn);
    let (guarded, enemy_pawn_attacks) =
        (ahead(us, beside(pawns)), ahead(!us, beside(board.pieces(!us, Role::Pawn))));
    let blocked_pawns = pawns & ahead(!us, board.occupied());
    let enemy_half = front_span(us, us.relative_rank(Rank::Third).into());
    let context = PieceContext {
        board,
        us,
        flip: psqt_flip(board, us),
        blocked_pawns,
        mobility_area: !(enemy_pawn_attacks | blocked_pawns).with(board.king(us)),
        outposts: guarded
            & enemy_half
            & !(enemy_pawn_attacks | front_span(!us, enemy_pawn_attacks)),
        king_zone: kings::zone(board.king(!us)),
    };
    let (by_role, none) = ([Bitboard::EMPTY; 6], Bitboard::EMPTY);
    let mut maps =
        AttackMaps { by_role, all: none, twice: none, king_attackers: 0, zone_attacks: 0 };
    maps.add(Role::Pawn, guarded);
    maps.add(Role::King, attacks::king_attacks(board.king(us)));
    context.evaluate_role(Role::Knight, Term::KnightSquares, Term::KnightMobility, &mut maps, sink);
    context.evaluate_role(Role::Bishop, Term::BishopSquares, Term::BishopMobility, &mut maps, sink);
    context.evaluate_role(Role::Rook, Term::RookSquares, Term::RookMobility, &mut maps, sink);
    context.evaluate_role(Role::Queen, Term::QueenSquares, Term::QueenMobility, &mut maps, sink);
    sink.add(us, Term::BishopPair, 0, board.pieces(us, Role::Bishop).more_than_one());
    maps
}

impl PieceContext<'_> {
    #[inline(always)]
    fn evaluate_role<Sink: TermSink>(
        &self,
        role: Role,
        squares: Term,
        mobility: Term,
        maps: &mut AttackMaps,
        sink: &mut Sink,
    ) {
        let (board, us, kind) = (self.board, self.us, role as usize - 2);
        let pieces = board.pieces(us, role);
        sink.add(us, Term::Material, kind + 1, pieces);

        if role <= Role::Bishop {
            sink.add(us, Term::Outpost, kind, pieces & self.outposts);
            sink.add(us, Term::BehindPawn, kind, pieces & ahead(!us, board.role(Role::Pawn)));
        }
        for square in pieces {
            let attacked = self.attacks(role, square);
            let near_king = (attacked & self.king_zone).times();
            maps.add(role, attacked);
            maps.king_attackers += i32::from(near_king > 0);
            maps.zone_attacks += near_king;
            sink.add(us, squares, square as usize ^ self.flip, 1);
            sink.add(us, mobility, (attacked & self.mobility_area).count(), 1);
            sink.add(us, Term::ZoneAttacks, kind, near_king);
            sink.add(us, Term::FromOwnKing, kind, kings::distance(square, board.king(us)));
            sink.add(us, Term::FromEnemyKing, kind, kings::distance(square, board.king(!us)));
            self.evaluate_pawn_context(role, square, sink);
            if Sink::TAKES_DETAILS {
                details::add_contacts(board, us, role, attacked, sink);
            }
        }
    }

    /// A slider x-rays through the pieces that would form a battery with it.
    #[inline(always)]
    fn attacks(&self, role: Role, square: Square) -> Bitboard {
        let past_queen = self.board.occupied() ^ self.board.pieces(self.us, Role::Queen);
        match role {
            Role::Knight => attacks::knight_attacks(square),
            Role::Bishop => attacks::bishop_attacks(square, past_queen),
            Role::Rook => {
                attacks::rook_attacks(square, past_queen ^ self.board.pieces(self.us, role))
            }
            _ => attacks::queen_attacks(square, self.board.occupied()),
        }
    }

    #[inline(always)]
    fn evaluate_pawn_context(&self, role: Role, square: Square, sink: &mut impl TermSink) {
        let (us, pawns) = (self.us, self.board.role(Role::Pawn));
        if role == Role::Bishop {
            let light = Bitboard::LIGHT_SQUARES;
            let colour = if light.contains(square) { light } else { !light };
            sink.add(us, Term::BadBishop, 0, pawns & self.board.side(us) & colour);
            sink.add(us, Term::BadBishop, 1, self.blocked_pawns & colour);
        } else if role == Role::Rook {
            let on_file = pawns & square.file();
            let is_free = (on_file & self.board.side(us)).is_empty();
            sink.add(us, Term::RookFile, usize::from(on_file.is_empty()), is_free);
        }
    }
}
