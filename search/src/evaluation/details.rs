//! Inputs that only the network has. A weight of their own would say little, since each matters
//! only together with others.

use shakmaty::{Bitboard, Color, Rank, Role, Square, attacks};

use super::pieces::AttackMaps;
use super::{TermSink, Times, WEIGHT_COUNT, front_span};
use crate::board::Board;

#[derive(Clone, Copy)]
enum Detail {
    /// Knight to queen, by which of four kinds of piece it bears on.
    Contacts,
    /// Knight to queen, by the safe squares that the pieces of that type have.
    SafeMoves,
    /// By the enemy king's flight squares, and the squares beside it that we attack twice.
    KingRing,
    /// By the only piece between a slider of ours and the enemy king, and the enemy queen.
    KingBlocker,
    QueenBlocker,
    /// Safe moves that fork with a knight, and that attack the queen with a knight or a slider.
    NextThreats,
    /// Enemy pawns and pieces that we attack more often than they are guarded, those that our king
    /// can take, pieces with no guard, and pieces that a pawn guards.
    Targets,
    /// Squares that we hold alone or attack twice in the enemy half, and hold alone in ours.
    Control,
    /// For a bishop with an opposite number, and without: itself, and enemy pawns on its colour.
    BishopColour,
}

const LENGTHS: [usize; 9] = [4 * 16, 4 * 8, 5 * 5, 12, 12, 3, 5, 3, 4];
/// The terms, and then the details.
pub const INPUT_COUNT: usize = start(LENGTHS.len());

const fn start(detail: usize) -> usize {
    if detail == 0 { WEIGHT_COUNT } else { start(detail - 1) + LENGTHS[detail - 1] }
}

macro_rules! add {
    ($sink:expr, $side:expr, $detail:ident, $offset:expr, $times:expr) => {
        $sink.count($side, const { start(Detail::$detail as usize) } + $offset, $times.times())
    };
}

/// Of one piece that attacks some squares.
#[inline(always)]
pub(super) fn add_contacts(
    board: &Board,
    us: Color,
    role: Role,
    attacked: Bitboard,
    sink: &mut impl TermSink,
) {
    let majors = board.side(!us) & (board.role(Role::Rook) | board.role(Role::Queen));
    let touches = |pieces: Bitboard| usize::from((attacked & pieces).any());
    let contacts = touches(board.pieces(!us, Role::Pawn))
        | touches(board.non_pawn_pieces(!us) & !majors) << 1
        | touches(majors) << 2
        | touches(board.non_pawn_pieces(us)) << 3;
    add!(sink, us, Contacts, 16 * (role as usize - 2) + contacts, 1);
}

/// One side's view of the attack maps.
pub(super) struct Details<'a> {
    pub board: &'a Board,
    pub us: Color,
    pub ours: &'a AttackMaps,
    pub theirs: &'a AttackMaps,
}

impl Details<'_> {
    #[inline(always)]
    pub fn add_to(&self, sink: &mut impl TermSink) {
        let Details { board, us, ours, theirs } = *self;
        let safe = !board.side(us) & !theirs.of(Role::Pawn) & (!theirs.all | ours.twice);
        self.safe_moves(safe, sink);
        self.against_king(sink);
        let majors = board.side(!us) & (board.role(Role::Rook) | board.role(Role::Queen));
        let victims = majors
            | board.pieces(!us, Role::King)
            | (board.pieces(!us, Role::Bishop) & !theirs.all);
        add!(
            sink,
            us,
            NextThreats,
            0,
            (fork_squares(victims) & ours.of(Role::Knight) & safe).any()
        );
        if let Some(queen) = board.pieces(!us, Role::Queen).single_square() {
            self.against_queen(queen, safe, sink);
        }
        self.targets(sink);
        self.control(sink);
        self.bishop_colour(Bitboard::LIGHT_SQUARES, sink);
        self.bishop_colour(Bitboard::DARK_SQUARES, sink);
    }

    #[inline(always)]
    fn safe_moves(&self, safe: Bitboard, sink: &mut impl TermSink) {
        let for_rooks = safe & !self.theirs.of(Role::Knight) & !self.theirs.of(Role::Bishop);
        let for_queens = for_rooks & !self.theirs.of(Role::Rook);
        for (kind, safe) in [safe, safe, for_rooks, for_queens].into_iter().enumerate() {
            let role = Role::ALL[kind + 1];
            let moves = (self.ours.of(role) & safe).count().min(7);
            add!(
                sink,
                self.us,
                SafeMoves,
                8 * kind + moves,
                self.board.pieces(self.us, role).any()
            );
        }
    }

    #[inline(always)]
    fn against_king(&self, sink: &mut impl TermSink) {
        let Details { board, us, ours, theirs } = *self;
        let flights = (theirs.of(Role::King) & !ours.all & !board.side(!us)).count().min(4);
        let pressed = (theirs.of(Role::King) & ours.twice).count().min(4);
        add!(sink, us, KingRing, 5 * flights + pressed, 1);
        for blocker in self.blockers(board.king(!us), board.role(Role::Queen)) {
            add!(sink, us, KingBlocker, board.kind_at(blocker, us), 1);
        }
    }

    #[inline(always)]
    fn against_queen(&self, queen: Square, safe: Bitboard, sink: &mut impl TermSink) {
        let Details { board, us, ours, .. } = *self;
        let by_knights = attacks::knight_attacks(queen) & ours.of(Role::Knight);
        let by_sliders = self.theirs.of(Role::Queen)
            & ours.twice
            & ((attacks::bishop_attacks(queen, Bitboard::EMPTY) & ours.of(Role::Bishop))
                | (attacks::rook_attacks(queen, Bitboard::EMPTY) & ours.of(Role::Rook)));
        add!(sink, us, NextThreats, 1, by_knights & safe);
        add!(sink, us, NextThreats, 2, by_sliders & safe);
        for blocker in self.blockers(queen, Bitboard::EMPTY) {
            add!(sink, us, QueenBlocker, board.kind_at(blocker, us), 1);
        }
    }

    /// The pieces that stand alone between a target and our bishops, our rooks or some queens.
    #[inline(always)]
    fn blockers(&self, target: Square, queens: Bitboard) -> Bitboard {
        let (board, none) = (self.board, Bitboard::EMPTY);
        let snipers = (attacks::bishop_attacks(target, none) & (board.role(Role::Bishop) | queens))
            | (attacks::rook_attacks(target, none) & (board.role(Role::Rook) | queens));
        let mut blockers = none;
        for sniper in snipers & board.side(self.us) {
            let between = attacks::between(target, sniper) & board.occupied();
            blockers |= if between.more_than_one() { none } else { between };
        }
        blockers
    }

    #[inline(always)]
    fn targets(&self, sink: &mut impl TermSink) {
        let Details { board, us, ours, theirs } = *self;
        let (pawns, pieces) = (board.pieces(!us, Role::Pawn), board.non_pawn_pieces(!us));
        let outnumbered = ours.twice & !theirs.twice & !theirs.of(Role::Pawn);
        add!(sink, us, Targets, 0, pawns & outnumbered);
        add!(sink, us, Targets, 1, pieces & outnumbered);
        add!(sink, us, Targets, 2, (pawns | pieces) & ours.of(Role::King) & !theirs.all);
        add!(sink, us, Targets, 3, pieces & !theirs.all);
        add!(sink, us, Targets, 4, pieces & theirs.of(Role::Pawn));
    }

    /// The counts are divided, so that no input is much larger than the others.
    #[inline(always)]
    fn control(&self, sink: &mut impl TermSink) {
        let Details { us, ours, theirs, .. } = *self;
        let enemy_half = front_span(us, us.relative_rank(Rank::Fourth).into());
        let held = ours.all & !theirs.all;
        add!(sink, us, Control, 0, (held & enemy_half).times() / 2);
        add!(sink, us, Control, 1, (ours.twice & enemy_half).times() / 2);
        add!(sink, us, Control, 2, (held & !enemy_half).times() / 4);
    }

    #[inline(always)]
    fn bishop_colour(&self, colour: Bitboard, sink: &mut impl TermSink) {
        let (board, us) = (self.board, self.us);
        let has_bishop = (board.pieces(us, Role::Bishop) & colour).any().times();
        let is_alone = usize::from((board.pieces(!us, Role::Bishop) & colour).is_empty());
        let pawns = (board.pieces(!us, Role::Pawn) & colour).times();
        add!(sink, us, BishopColour, 2 * is_alone, has_bishop);
        add!(sink, us, BishopColour, 2 * is_alone + 1, has_bishop * pawns);
    }
}

/// The squares from which a knight attacks two of some pieces.
#[inline(always)]
fn fork_squares(pieces: Bitboard) -> Bitboard {
    let left = |bits: u64| bits >> 1 & !Bitboard::from_file(shakmaty::File::H).0;
    let right = |bits: u64| bits << 1 & !Bitboard::from_file(shakmaty::File::A).0;
    let (west, east) = (left(pieces.0), right(pieces.0));
    let (mut once, mut twice) = (0, 0);
    for (beside, ranks) in [(west, 16), (east, 16), (left(west), 8), (right(east), 8)] {
        for squares in [beside << ranks, beside >> ranks] {
            twice |= once & squares;
            once |= squares;
        }
    }
    Bitboard(twice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fork_squares_are_those_from_which_a_knight_attacks_two() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let pieces = Bitboard(random.u64(..) & random.u64(..) & random.u64(..));
            let forks =
                |square: &Square| (attacks::knight_attacks(*square) & pieces).more_than_one();
            assert_eq!(fork_squares(pieces), Square::ALL.into_iter().filter(forks).collect());
        }
    }
}
