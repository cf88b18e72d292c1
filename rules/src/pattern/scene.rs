//! One board as patterns see it: its attacks and moves, the last move, and the threat in the air.
//!
//! Nothing here makes a move. "Would" questions are answered from attack tables, with one man
//! imagined on another square.

use std::cell::Cell;
use std::rc::Rc;

use shakmaty::{
    Bitboard, Board, ByColor, Chess, Color, Move, Piece, Position as _, Role, Square, attacks,
};

use super::cache::Cache;
use super::fuel::{Fuel, Limits};
use stratagem_core::notation::{destination, origin};
use stratagem_core::{exchange, lines, maps, routes};

const UNKNOWN: i8 = i8::MIN;

/// What the opponent would do if it were his move.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Threat {
    /// His moves in order, each as the square where the man stands now and the square he goes to.
    pub moves: Vec<(Square, Square)>,
    pub is_mate: bool,
    /// When the moves refute a move of ours, that move.
    pub attempt: Option<(Square, Square)>,
}

pub struct Scene {
    pub board: Board,
    pub turn: Color,
    pub last_move: Option<Move>,
    /// The move that a game goes on with.
    pub(super) played: Option<Move>,
    pub(super) has_move: bool,
    pub(super) move_number: u32,
    pub threat: Threat,
    /// Whether this is the position that was asked about, rather than one deeper in a line.
    pub is_root: bool,
    /// The `#:mark` of the advice that is being followed.
    pub mark: i32,
    /// Whether that advice has only this move left.
    pub is_last_try: bool,
    pub(super) pieces: [Option<Piece>; 64],
    pub(super) attacks: [Bitboard; 64],
    pub(super) attackers: [Bitboard; 64],
    pub(super) moves: [Bitboard; 64],
    pub(super) movers: [Bitboard; 64],
    pub(super) kings: ByColor<Square>,
    pub(super) shields: ByColor<Bitboard>,
    exchanges: Box<[[Cell<i8>; 64]; 64]>,
    checks: [Cell<Option<Bitboard>>; 64],
    havens: [Cell<Option<Bitboard>>; 64],
    pub(super) fuel: Fuel,
    pub(super) cache: Cache,
}

impl Scene {
    pub fn new(chess: &Chess, last_move: Option<Move>) -> Scene {
        Scene::with_moves(chess, &chess.legal_moves(), last_move)
    }

    pub fn with_moves(chess: &Chess, legal_moves: &[Move], last_move: Option<Move>) -> Scene {
        let board = chess.board();
        let mut scene = Scene {
            board: board.clone(),
            turn: chess.turn(),
            last_move,
            played: None,
            has_move: !legal_moves.is_empty(),
            move_number: chess.fullmoves().get(),
            threat: Threat::default(),
            is_root: true,
            mark: 0,
            is_last_try: false,
            pieces: [None; 64],
            attacks: [Bitboard::EMPTY; 64],
            attackers: [Bitboard::EMPTY; 64],
            moves: [Bitboard::EMPTY; 64],
            movers: [Bitboard::EMPTY; 64],
            kings: ByColor::new_with(|side| board.king_of(side).unwrap_or(Square::A1)),
            shields: ByColor::new_with(|side| lines::king_blockers(board, side, board.occupied())),
            exchanges: Box::new([const { [const { Cell::new(UNKNOWN) }; 64] }; 64]),
            checks: [const { Cell::new(None) }; 64],
            havens: [const { Cell::new(None) }; 64],
            fuel: Fuel::default(),
            cache: Cache::new(),
        };
        board.clone().into_iter().for_each(|(square, piece)| scene.place(square, piece));
        legal_moves.iter().for_each(|&legal| scene.allow(origin(legal), destination(legal)));
        for man in board.by_color(!scene.turn) {
            scene.waiting_moves(man).for_each(|to| scene.allow(man, to));
        }
        scene
    }

    fn place(&mut self, square: Square, piece: Piece) {
        self.pieces[square as usize] = Some(piece);
        self.attacks[square as usize] = attacks::attacks(square, piece, self.board.occupied());
        self.attacks[square as usize]
            .for_each(|target| self.attackers[target as usize].add(square));
    }

    fn allow(&mut self, man: Square, to: Square) {
        self.moves[man as usize].add(to);
        self.movers[to as usize].add(man);
    }

    /// Where a man of the side that is not on move could go, by his attacks and pins.
    fn waiting_moves(&self, man: Square) -> Bitboard {
        let side = !self.turn;
        let reach = self.would_reach(man, man) & !self.board.kings();
        if man == self.kings[side] {
            let is_free = |to: &Square| {
                (self.attackers[*to as usize] & self.board.by_color(!side)).is_empty()
            };
            reach.into_iter().filter(is_free).collect()
        } else if self.shields[side].contains(man) {
            reach & attacks::ray(self.kings[side], man)
        } else {
            reach
        }
    }

    /// Has matching obey a search's clock, and give up for good on a pattern that is too slow.
    pub fn within(mut self, limits: &Rc<Limits>) -> Scene {
        self.fuel.limits = Some(limits.clone());
        self
    }

    /// Whether a pattern has been cut short since this was last asked.
    pub fn was_cut_short(&self) -> bool {
        self.fuel.take_has_run_out()
    }

    #[inline]
    pub fn can_move(&self, from: Square, to: Square) -> bool {
        self.moves[from as usize].contains(to)
    }

    #[inline]
    pub fn piece(&self, square: Square) -> Option<Piece> {
        self.pieces[square as usize]
    }

    #[inline]
    fn occupied_if(&self, man: Square, to: Square) -> Bitboard {
        self.board.occupied().without(man).with(to)
    }

    /// The men with one of them imagined on another square.
    pub(super) fn imagined(&self, man: Square, to: Square) -> Board {
        let mut board = self.board.clone();
        if let Some(piece) = board.remove_piece_at(man) {
            board.set_piece_at(to, exchange::role_on(piece.role, to).of(piece.color));
        }
        board
    }

    #[inline]
    pub(super) fn attacks_among(&self, man: Square, from: Square, occupied: Bitboard) -> Bitboard {
        self.piece(man).map_or(Bitboard::EMPTY, |piece| {
            attacks::attacks(from, exchange::role_on(piece.role, from).of(piece.color), occupied)
        })
    }

    #[inline]
    pub(super) fn would_attack(&self, man: Square, from: Square) -> Bitboard {
        self.attacks_among(man, from, self.occupied_if(man, from))
    }

    pub(super) fn would_reach(&self, man: Square, from: Square) -> Bitboard {
        let Some(piece) = self.piece(man) else { return Bitboard::EMPTY };
        let attacked = self.would_attack(man, from);
        if exchange::role_on(piece.role, from) == Role::Pawn {
            let pushes = maps::pawn_pushes(piece.color, from, self.occupied_if(man, from));
            pushes | (attacked & self.board.by_color(!piece.color))
        } else {
            attacked & !self.board.by_color(piece.color).without(man)
        }
    }

    pub(super) fn would_x_ray(&self, man: Square, from: Square, through: Square) -> Bitboard {
        let seen = self.attacks_among(man, from, self.occupied_if(man, from).without(through));
        if seen.contains(through) { seen & lines::beyond(from, through) } else { Bitboard::EMPTY }
    }

    /// The squares that `other` attacks with `man` imagined on `to`.
    pub(super) fn attacks_if(&self, man: Square, to: Square, other: Square) -> Bitboard {
        match (other == man, other == to) {
            (true, _) => self.would_attack(man, to),
            (_, true) => Bitboard::EMPTY,
            _ => self.attacks_among(other, other, self.occupied_if(man, to)),
        }
    }

    /// The squares from which a man would attack a target.
    pub(super) fn vantage_points(&self, man: Square, target: Square) -> Bitboard {
        let Some(piece) = self.piece(man) else { return Bitboard::EMPTY };
        let seen_as = |role: Role| {
            attacks::attacks(target, role.of(!piece.color), self.board.occupied().without(man))
        };
        match piece.role {
            Role::Pawn => {
                (seen_as(Role::Pawn) & !Bitboard::BACKRANKS)
                    | (seen_as(Role::Queen) & (!piece.color).backrank())
            }
            role => seen_as(role),
        }
    }

    /// The squares on which a man would give check, or uncover one.
    pub fn checking_squares(&self, man: Square) -> Bitboard {
        let Some(piece) = self.piece(man) else { return Bitboard::EMPTY };
        let known = &self.checks[man as usize];
        known.get().unwrap_or_else(|| {
            let king = self.kings[!piece.color];
            let direct = if piece.role == Role::King {
                Bitboard::EMPTY
            } else {
                self.vantage_points(man, king)
            };
            let uncovers = self.shields[!piece.color].contains(man);
            let squares = if uncovers { direct | !attacks::ray(king, man) } else { direct };
            known.set(Some(squares));
            squares
        })
    }

    /// The men that would attack the enemy king with a man on `to`, each by its present square.
    pub(super) fn checkers_if(&self, man: Square, to: Square) -> Bitboard {
        let Some(piece) = self.piece(man) else { return Bitboard::EMPTY };
        let king = self.kings[!piece.color];
        let others =
            self.board.attacks_to(king, piece.color, self.occupied_if(man, to)).without(man);
        if self.would_attack(man, to).contains(king) { others.with(man) } else { others }
    }

    /// The squares to which the enemy king could step with a man on `to`.
    pub(super) fn flights_if(&self, man: Square, to: Square) -> Bitboard {
        let Some(piece) = self.piece(man) else { return Bitboard::EMPTY };
        let king = self.kings[!piece.color];
        let occupied = self.occupied_if(man, to).without(king);
        let open = attacks::king_attacks(king) & !self.board.by_color(!piece.color).without(to);
        let is_free = |square: &Square| {
            self.board.attacks_to(*square, piece.color, occupied).without(man).is_empty()
        };
        (open & !self.attacks_among(man, to, occupied)).into_iter().filter(is_free).collect()
    }

    /// The enemy men that could take a man on `to`.
    pub(super) fn takers_if(&self, man: Square, to: Square) -> Bitboard {
        let Some(piece) = self.piece(man) else { return Bitboard::EMPTY };
        let (king, occupied) = (self.kings[!piece.color], self.occupied_if(man, to));
        let mut takers = lines::unpinned_attackers(&self.board, to, !piece.color, occupied);
        if takers.contains(king)
            && self.board.attacks_to(to, piece.color, occupied.without(king)).without(man).any()
        {
            takers.discard(king);
        }
        let uncovers = self.shields[!piece.color].contains(man) && !attacks::aligned(king, man, to);
        if uncovers { takers & king } else { takers }
    }

    /// The enemy men that could step in the way of the check of a man on `to`.
    pub(super) fn blockers_if(&self, man: Square, to: Square) -> Bitboard {
        let (Some(piece), Some(checker)) =
            (self.piece(man), self.checkers_if(man, to).single_square())
        else {
            return Bitboard::EMPTY;
        };
        let (side, occupied) = (!piece.color, self.occupied_if(man, to));
        let line = attacks::between(if checker == man { to } else { checker }, self.kings[side]);
        if line.is_empty() {
            return line;
        }
        let pinned = lines::king_blockers(&self.board, side, occupied.without(man)).without(to);
        let can_block = |&blocker: &Square| match self.board.pawns().contains(blocker) {
            true => maps::pawn_pushes(side, blocker, occupied).intersects(line),
            false => self.attacks_among(blocker, blocker, occupied).intersects(line),
        };
        let men = (self.board.by_color(side) & !self.board.kings() & !pinned).without(to);
        men.into_iter().filter(can_block).collect()
    }

    /// The moves of a man's shortest safe way to a square, and the squares that it can begin with.
    pub(super) fn journey(&self, man: Square, goal: Square) -> Option<(usize, Bitboard)> {
        let known = &self.havens[man as usize];
        let havens = known.get().unwrap_or_else(|| routes::safe_stops(&self.board, man));
        known.set(Some(havens));
        let stages = routes::distance_layers(&self.board, man, havens, (man, goal))?;
        Some((stages.len(), stages.last().copied().unwrap_or_default()))
    }

    /// What a man wins by going to a square; on his own square, the negative of his loss.
    pub fn exchange(&self, man: Square, to: Square) -> i32 {
        let known = &self.exchanges[man as usize][to as usize];
        if known.get() == UNKNOWN {
            known.set(self.work_out_exchange(man, to).clamp(-127, 127) as i8);
        }
        i32::from(known.get())
    }

    fn work_out_exchange(&self, man: Square, to: Square) -> i32 {
        let Some(piece) = self.piece(man) else { return 0 };
        if man == to {
            let is_attacked =
                self.attackers[man as usize].intersects(self.board.by_color(!piece.color));
            return if is_attacked { -exchange::loss(&self.board, man) } else { 0 };
        }
        // Behind an uncovered check a man is safe from all but the king.
        if piece.role != Role::King
            && self.shields[!piece.color].contains(man)
            && self.takers_if(man, to).is_empty()
        {
            let promotion =
                exchange::value(exchange::role_on(piece.role, to)) - exchange::value(piece.role);
            return self.board.role_at(to).map_or(0, exchange::value) + promotion;
        }
        exchange::of_move(&self.board, man, to)
    }
}
