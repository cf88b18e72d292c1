//! One board as patterns see it: its attacks and moves, the last move, and the threat in the air.
//!
//! Nothing here makes a move. "Would" questions are answered from attack tables, with one piece
//! imagined on another square.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::LazyLock;

use shakmaty::{
    Bitboard, Board, ByColor, Chess, Color, Move, Piece, Position as _, Role, Square, attacks,
};

use super::cache::Cache;
use super::fuel::{Fuel, Limits};
use stratagem_core::notation::{destination, origin};
use stratagem_core::{exchange, lines, maps, routes};

const UNKNOWN: i8 = i8::MIN;

/// What the opponent would do if it were its move.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Threat {
    /// Its moves in order, each as the square where the piece stands now and the square it goes to.
    pub moves: Vec<(Square, Square)>,
    pub is_mate: bool,
    /// When the moves refute a move of ours, that move.
    pub attempt: Option<(Square, Square)>,
}

impl Threat {
    /// From one side's moves in order.
    pub fn of(moves: impl IntoIterator<Item = Move>, is_mate: bool) -> Threat {
        let mut threat = Threat { is_mate, ..Threat::default() };
        moves.into_iter().for_each(|next| threat.add(next));
        threat
    }

    pub fn add(&mut self, next: Move) {
        let earlier = self.moves.iter().rev().find(|(_, to)| *to == origin(next));
        self.moves.push((earlier.map_or(origin(next), |(piece, _)| *piece), destination(next)));
    }
}

/// What a piece attacks from a square: by a step or a leap, and along lines until something is in the way.
#[derive(Clone, Copy)]
struct Reach {
    steps: Bitboard,
    lines: Bitboard,
}

/// By colour, role and square. A pawn on the last rank counts as a queen.
static REACH: LazyLock<[[[Reach; 64]; 6]; 2]> = LazyLock::new(|| {
    let reach = |color, role, square| {
        let role = exchange::role_on(role, square);
        let all = attacks::attacks(square, role.of(color), Bitboard::EMPTY);
        match role {
            Role::Bishop | Role::Rook | Role::Queen => Reach { steps: Bitboard::EMPTY, lines: all },
            _ => Reach { steps: all, lines: Bitboard::EMPTY },
        }
    };
    [Color::Black, Color::White]
        .map(|it| Role::ALL.map(|role| Square::ALL.map(|square| reach(it, role, square))))
});

/// What is kept for each square.
#[derive(Debug, Clone, Copy)]
pub(super) enum Row {
    Attacks,
    Attackers,
    Moves,
    Movers,
}

pub struct AttackTables {
    pub board: Board,
    pub turn: Color,
    pub last_move: Option<Move>,
    /// The move that a game goes on with.
    pub(super) played: Option<Move>,
    /// Where the board stands in a game, for clauses about other positions.
    pub(super) moment: Option<super::Moment>,
    pub(super) has_move: bool,
    pub(super) move_number: u32,
    /// The rooks that may still castle.
    pub castling_rooks: Bitboard,
    pub threat: Threat,
    /// Whether this is the position that was asked about, rather than one deeper in a line.
    pub is_root: bool,
    /// The `#:mark` of the advice that is being followed.
    pub mark: i32,
    /// In an assessment: what search makes of the position, in centipawns for the side to move.
    pub score: Option<i32>,
    /// Whether the advice has only this move left.
    pub is_last_try: bool,
    pub(super) pieces: [Option<Piece>; 64],
    pub(super) rows: [[Bitboard; 64]; 4],
    /// The pieces of each set of roles and of sides, by a bit for each.
    pub(super) by_roles: [Bitboard; 64],
    pub(super) by_sides: [Bitboard; 4],
    pub(super) kings: ByColor<Square>,
    pub(super) shields: ByColor<Bitboard>,
    exchanges: Box<[[Cell<i8>; 64]; 64]>,
    checks: [Cell<Option<Bitboard>>; 64],
    havens: [Cell<Option<Bitboard>>; 64],
    pub(super) fuel: Fuel,
    pub(super) cache: Cache,
}

impl AttackTables {
    pub fn new(chess: &Chess, last_move: Option<Move>) -> AttackTables {
        AttackTables::with_moves(chess, &chess.legal_moves(), last_move)
    }

    pub fn with_moves(
        chess: &Chess,
        legal_moves: &[Move],
        last_move: Option<Move>,
    ) -> AttackTables {
        let board = chess.board();
        let mut tables = AttackTables {
            board: board.clone(),
            turn: chess.turn(),
            last_move,
            played: None,
            moment: None,
            has_move: !legal_moves.is_empty(),
            move_number: chess.fullmoves().get(),
            castling_rooks: chess.castles().castling_rights(),
            threat: Threat::default(),
            is_root: true,
            mark: 0,
            score: None,
            is_last_try: false,
            pieces: [None; 64],
            rows: [[Bitboard::EMPTY; 64]; 4],
            by_roles: by_roles(board),
            by_sides: by_sides(board),
            kings: ByColor::new_with(|side| board.king_of(side).unwrap_or(Square::A1)),
            shields: ByColor::new_with(|side| lines::king_blockers(board, side, board.occupied())),
            exchanges: Box::new([const { [const { Cell::new(UNKNOWN) }; 64] }; 64]),
            checks: [const { Cell::new(None) }; 64],
            havens: [const { Cell::new(None) }; 64],
            fuel: Fuel::default(),
            cache: Cache::new(),
        };
        board.clone().into_iter().for_each(|(square, piece)| tables.place(square, piece));
        legal_moves.iter().for_each(|&legal| tables.allow(origin(legal), destination(legal)));
        for mover in board.by_color(!tables.turn) {
            tables.waiting_moves(mover).for_each(|to| tables.allow(mover, to));
        }
        tables
    }

    /// Sets the pieces, and nothing that is worked out from their attacks.
    pub(super) fn show(&mut self, board: &Board) {
        // The board that was shown last is mostly the one before in the game.
        let differences = Role::ALL.map(|role| board.by_role(role) ^ self.board.by_role(role));
        let changed =
            differences.into_iter().fold(board.white() ^ self.board.white(), |all, it| all | it);
        changed.for_each(|square| self.pieces[square as usize] = board.piece_at(square));
        self.board.clone_from(board);
        (self.by_roles, self.by_sides) = (by_roles(board), by_sides(board));
    }

    fn place(&mut self, square: Square, piece: Piece) {
        self.pieces[square as usize] = Some(piece);
        self.rows[Row::Attacks as usize][square as usize] =
            self.attacks_among(square, square, self.board.occupied());
        self.rows[Row::Attacks as usize][square as usize]
            .for_each(|target| self.rows[Row::Attackers as usize][target as usize].add(square));
    }

    fn allow(&mut self, mover: Square, to: Square) {
        self.rows[Row::Moves as usize][mover as usize].add(to);
        self.rows[Row::Movers as usize][to as usize].add(mover);
    }

    /// Where a piece of the side that is not on move could go, by its attacks and pins.
    fn waiting_moves(&self, mover: Square) -> Bitboard {
        let side = !self.turn;
        let reach = self.would_reach(mover, mover) & !self.board.kings();
        if mover == self.kings[side] {
            let is_free = |to: &Square| {
                (self.rows[Row::Attackers as usize][*to as usize] & self.board.by_color(!side))
                    .is_empty()
            };
            reach.into_iter().filter(is_free).collect()
        } else if self.shields[side].contains(mover) {
            reach & attacks::ray(self.kings[side], mover)
        } else {
            reach
        }
    }

    /// Has matching obey a search's clock, and give up for good on a pattern that is too slow.
    pub fn obey(&mut self, limits: &Rc<Limits>) {
        self.fuel.limits = Some(limits.clone());
    }

    /// Whether a pattern has been cut short since this was last asked.
    pub fn was_cut_short(&self) -> bool {
        self.fuel.take_has_run_out()
    }

    #[inline]
    pub fn can_move(&self, from: Square, to: Square) -> bool {
        self.rows[Row::Moves as usize][from as usize].contains(to)
    }

    #[inline]
    pub fn piece(&self, square: Square) -> Option<Piece> {
        self.pieces[square as usize]
    }

    #[inline]
    fn occupied_if(&self, mover: Square, to: Square) -> Bitboard {
        self.board.occupied().without(mover).with(to)
    }

    /// The pieces with one of them imagined on another square.
    pub(super) fn imagined(&self, mover: Square, to: Square) -> Board {
        let mut board = self.board.clone();
        if let Some(piece) = board.remove_piece_at(mover) {
            board.set_piece_at(to, exchange::role_on(piece.role, to).of(piece.color));
        }
        board
    }

    /// It looks up both kinds of line and masks them, since a branch on the role is often mispredicted.
    #[inline]
    pub(super) fn attacks_among(
        &self,
        mover: Square,
        from: Square,
        occupied: Bitboard,
    ) -> Bitboard {
        let Some(piece) = self.piece(mover) else { return Bitboard::EMPTY };
        let Reach { steps, lines } =
            REACH[piece.color as usize][piece.role as usize - 1][from as usize];
        steps | (lines & attacks::queen_attacks(from, occupied))
    }

    #[inline]
    pub(super) fn would_attack(&self, mover: Square, from: Square) -> Bitboard {
        self.attacks_among(mover, from, self.occupied_if(mover, from))
    }

    pub(super) fn would_reach(&self, mover: Square, from: Square) -> Bitboard {
        let Some(piece) = self.piece(mover) else { return Bitboard::EMPTY };
        let attacked = self.would_attack(mover, from);
        if exchange::role_on(piece.role, from) == Role::Pawn {
            let pushes = maps::pawn_pushes(piece.color, from, self.occupied_if(mover, from));
            pushes | (attacked & self.board.by_color(!piece.color))
        } else {
            attacked & !self.board.by_color(piece.color).without(mover)
        }
    }

    pub(super) fn would_x_ray(&self, mover: Square, from: Square, through: Square) -> Bitboard {
        let seen = self.attacks_among(mover, from, self.occupied_if(mover, from).without(through));
        if seen.contains(through) { seen & lines::beyond(from, through) } else { Bitboard::EMPTY }
    }

    /// The squares that `other` attacks with `piece` imagined on `to`.
    pub(super) fn attacks_if(&self, mover: Square, to: Square, other: Square) -> Bitboard {
        match (other == mover, other == to) {
            (true, _) => self.would_attack(mover, to),
            (_, true) => Bitboard::EMPTY,
            _ => self.attacks_among(other, other, self.occupied_if(mover, to)),
        }
    }

    /// The squares from which a piece would attack a target.
    pub(super) fn vantage_points(&self, mover: Square, target: Square) -> Bitboard {
        let Some(piece) = self.piece(mover) else { return Bitboard::EMPTY };
        let seen_as = |role: Role| {
            attacks::attacks(target, role.of(!piece.color), self.board.occupied().without(mover))
        };
        match piece.role {
            Role::Pawn => {
                (seen_as(Role::Pawn) & !Bitboard::BACKRANKS)
                    | (seen_as(Role::Queen) & (!piece.color).backrank())
            }
            role => seen_as(role),
        }
    }

    /// The squares on which a piece would give check, or uncover one.
    pub fn checking_squares(&self, mover: Square) -> Bitboard {
        let Some(piece) = self.piece(mover) else { return Bitboard::EMPTY };
        let known = &self.checks[mover as usize];
        known.get().unwrap_or_else(|| {
            let king = self.kings[!piece.color];
            let direct = if piece.role == Role::King {
                Bitboard::EMPTY
            } else {
                self.vantage_points(mover, king)
            };
            let uncovers = self.shields[!piece.color].contains(mover);
            let squares = if uncovers { direct | !attacks::ray(king, mover) } else { direct };
            known.set(Some(squares));
            squares
        })
    }

    /// The pieces that would attack the enemy king with a piece on `to`, each by its present square.
    pub(super) fn checkers_if(&self, mover: Square, to: Square) -> Bitboard {
        let Some(piece) = self.piece(mover) else { return Bitboard::EMPTY };
        let king = self.kings[!piece.color];
        let others =
            self.board.attacks_to(king, piece.color, self.occupied_if(mover, to)).without(mover);
        if self.would_attack(mover, to).contains(king) { others.with(mover) } else { others }
    }

    /// The squares to which the enemy king could step with a piece on `to`.
    pub(super) fn flights_if(&self, mover: Square, to: Square) -> Bitboard {
        let Some(piece) = self.piece(mover) else { return Bitboard::EMPTY };
        let king = self.kings[!piece.color];
        let occupied = self.occupied_if(mover, to).without(king);
        let open = attacks::king_attacks(king) & !self.board.by_color(!piece.color).without(to);
        let is_free = |square: &Square| {
            self.board.attacks_to(*square, piece.color, occupied).without(mover).is_empty()
        };
        (open & !self.attacks_among(mover, to, occupied)).into_iter().filter(is_free).collect()
    }

    /// The enemy pieces that could take a piece on `to`.
    pub(super) fn takers_if(&self, mover: Square, to: Square) -> Bitboard {
        let Some(piece) = self.piece(mover) else { return Bitboard::EMPTY };
        let (king, occupied) = (self.kings[!piece.color], self.occupied_if(mover, to));
        let mut takers = lines::unpinned_attackers(&self.board, to, !piece.color, occupied);
        if takers.contains(king)
            && self.board.attacks_to(to, piece.color, occupied.without(king)).without(mover).any()
        {
            takers.discard(king);
        }
        let uncovers =
            self.shields[!piece.color].contains(mover) && !attacks::aligned(king, mover, to);
        if uncovers { takers & king } else { takers }
    }

    /// The enemy pieces that could step in the way of the check of a piece on `to`.
    pub(super) fn blockers_if(&self, mover: Square, to: Square) -> Bitboard {
        let (Some(piece), Some(checker)) =
            (self.piece(mover), self.checkers_if(mover, to).single_square())
        else {
            return Bitboard::EMPTY;
        };
        let (side, occupied) = (!piece.color, self.occupied_if(mover, to));
        let line = attacks::between(if checker == mover { to } else { checker }, self.kings[side]);
        if line.is_empty() {
            return line;
        }
        let pinned = lines::king_blockers(&self.board, side, occupied.without(mover)).without(to);
        let can_block = |&blocker: &Square| match self.board.pawns().contains(blocker) {
            true => maps::pawn_pushes(side, blocker, occupied).intersects(line),
            false => self.attacks_among(blocker, blocker, occupied).intersects(line),
        };
        let pieces = (self.board.by_color(side) & !self.board.kings() & !pinned).without(to);
        pieces.into_iter().filter(can_block).collect()
    }

    /// The moves of a piece's shortest safe way to a square, and the squares that it can begin with.
    pub(super) fn journey(&self, mover: Square, goal: Square) -> Option<(usize, Bitboard)> {
        let known = &self.havens[mover as usize];
        let havens = known.get().unwrap_or_else(|| routes::safe_stops(&self.board, mover));
        known.set(Some(havens));
        let stages = routes::distance_layers(&self.board, mover, havens, (mover, goal))?;
        Some((stages.len(), stages.last().copied().unwrap_or_default()))
    }

    /// What a piece wins by going to a square; on its own square, the negative of its loss.
    pub fn exchange(&self, mover: Square, to: Square) -> i32 {
        let known = &self.exchanges[mover as usize][to as usize];
        if known.get() == UNKNOWN {
            known.set(self.work_out_exchange(mover, to).clamp(-127, 127) as i8);
        }
        i32::from(known.get())
    }

    fn work_out_exchange(&self, mover: Square, to: Square) -> i32 {
        let Some(piece) = self.piece(mover) else { return 0 };
        if mover == to {
            let is_attacked = self.rows[Row::Attackers as usize][mover as usize]
                .intersects(self.board.by_color(!piece.color));
            return if is_attacked { -exchange::loss(&self.board, mover) } else { 0 };
        }
        // Behind an uncovered check a piece is safe from all but the king.
        if piece.role != Role::King
            && self.shields[!piece.color].contains(mover)
            && self.takers_if(mover, to).is_empty()
        {
            let promotion =
                exchange::value(exchange::role_on(piece.role, to)) - exchange::value(piece.role);
            return self.board.role_at(to).map_or(0, exchange::value) + promotion;
        }
        exchange::of_move(&self.board, mover, to)
    }
}

fn by_roles(board: &Board) -> [Bitboard; 64] {
    let mut unions = [Bitboard::EMPTY; 64];
    for (bit, role) in Role::ALL.into_iter().enumerate() {
        (0..1 << bit)
            .for_each(|lower| unions[1 << bit | lower] = unions[lower] | board.by_role(role));
    }
    unions
}

fn by_sides(board: &Board) -> [Bitboard; 4] {
    [Bitboard::EMPTY, board.black(), board.white(), board.occupied()]
}
