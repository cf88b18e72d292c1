//! Knights, bishops, rooks and queens: their squares, their mobility and what they attack.

use shakmaty::{Bitboard, Color, Rank, Role, Square, attacks};

use super::{Tally, Term, Times, in_front, kings, table_view};
use crate::board::{Board, ahead, beside};

/// The squares that one side attacks.
pub(super) struct Reach {
    by_role: [Bitboard; 6],
    pub all: Bitboard,
    pub twice: Bitboard,
    /// Its pieces that attack a square around the enemy king, and how many such attacks they make.
    pub king_attackers: i32,
    pub zone_attacks: i32,
}

impl Reach {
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
struct Ground<'a> {
    board: &'a Board,
    us: Color,
    view: usize,
    blocked_pawns: Bitboard,
    open_to_us: Bitboard,
    outposts: Bitboard,
    king_zone: Bitboard,
}

#[inline(always)]
pub(super) fn tally(board: &Board, us: Color, tally: &mut impl Tally) -> Reach {
    let pawns = board.men(us, Role::Pawn);
    let (guarded, denied) =
        (ahead(us, beside(pawns)), ahead(!us, beside(board.men(!us, Role::Pawn))));
    let blocked_pawns = pawns & ahead(!us, board.occupied());
    let enemy_half = in_front(us, us.relative_rank(Rank::Third).into());
    let ground = Ground {
        board,
        us,
        view: table_view(board, us),
        blocked_pawns,
        open_to_us: !(denied | blocked_pawns).with(board.king(us)),
        outposts: guarded & enemy_half & !(denied | in_front(!us, denied)),
        king_zone: kings::zone(board.king(!us)),
    };
    let (by_role, none) = ([Bitboard::EMPTY; 6], Bitboard::EMPTY);
    let mut reach = Reach { by_role, all: none, twice: none, king_attackers: 0, zone_attacks: 0 };
    reach.add(Role::Pawn, guarded);
    reach.add(Role::King, attacks::king_attacks(board.king(us)));
    ground.tally_role(Role::Knight, Term::KnightSquares, Term::KnightMobility, &mut reach, tally);
    ground.tally_role(Role::Bishop, Term::BishopSquares, Term::BishopMobility, &mut reach, tally);
    ground.tally_role(Role::Rook, Term::RookSquares, Term::RookMobility, &mut reach, tally);
    ground.tally_role(Role::Queen, Term::QueenSquares, Term::QueenMobility, &mut reach, tally);
    tally.add(us, Term::BishopPair, 0, board.men(us, Role::Bishop).more_than_one());
    reach
}

impl Ground<'_> {
    #[inline(always)]
    fn tally_role(
        &self,
        role: Role,
        squares: Term,
        mobility: Term,
        reach: &mut Reach,
        tally: &mut impl Tally,
    ) {
        let (board, us, kind) = (self.board, self.us, role as usize - 2);
        let men = board.men(us, role);
        tally.add(us, Term::Material, kind + 1, men);

        if role <= Role::Bishop {
            tally.add(us, Term::Outpost, kind, men & self.outposts);
            tally.add(us, Term::BehindPawn, kind, men & ahead(!us, board.role(Role::Pawn)));
        }
        for square in men {
            let attacked = self.attacks(role, square);
            let near_king = (attacked & self.king_zone).times();
            reach.add(role, attacked);
            reach.king_attackers += i32::from(near_king > 0);
            reach.zone_attacks += near_king;
            tally.add(us, squares, square as usize ^ self.view, 1);
            tally.add(us, mobility, (attacked & self.open_to_us).count(), 1);
            tally.add(us, Term::ZoneAttacks, kind, near_king);
            tally.add(us, Term::FromOwnKing, kind, kings::steps(square, board.king(us)));
            tally.add(us, Term::FromEnemyKing, kind, kings::steps(square, board.king(!us)));
            self.tally_pawns_around(role, square, tally);
        }
    }

    /// A slider sees through the men that would back him up.
    #[inline(always)]
    fn attacks(&self, role: Role, square: Square) -> Bitboard {
        let past_queen = self.board.occupied() ^ self.board.men(self.us, Role::Queen);
        match role {
            Role::Knight => attacks::knight_attacks(square),
            Role::Bishop => attacks::bishop_attacks(square, past_queen),
            Role::Rook => attacks::rook_attacks(square, past_queen ^ self.board.men(self.us, role)),
            _ => attacks::queen_attacks(square, self.board.occupied()),
        }
    }

    #[inline(always)]
    fn tally_pawns_around(&self, role: Role, square: Square, tally: &mut impl Tally) {
        let (us, pawns) = (self.us, self.board.role(Role::Pawn));
        if role == Role::Bishop {
            let light = Bitboard::LIGHT_SQUARES;
            let colour = if light.contains(square) { light } else { !light };
            tally.add(us, Term::BadBishop, 0, pawns & self.board.side(us) & colour);
            tally.add(us, Term::BadBishop, 1, self.blocked_pawns & colour);
        } else if role == Role::Rook {
            let on_file = pawns & square.file();
            let is_free = (on_file & self.board.side(us)).is_empty();
            tally.add(us, Term::RookFile, usize::from(on_file.is_empty()), is_free);
        }
    }
}
