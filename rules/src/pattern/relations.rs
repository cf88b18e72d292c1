//! The native relations. Each gives the set of squares that its last argument may hold.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use shakmaty::{Bitboard, Move, Role, Square, attacks};

use super::library::name_in;
use super::program::{Native, Needs, Pieces, Set, Slot};
use super::sequence::BEGAN_ON;
use super::tables::Row;
use super::{AttackTables, Kind};
use stratagem_core::notation::{destination, origin};
use stratagem_core::{lines, maps, routes};

pub(super) const NO_LEGAL_MOVE: &str = "(no-legal-move)";

type Solver = Native<Bitboard>;

pub(super) struct Relation {
    /// An argument whose name starts with `square`, `from` or `to` is a square. The rest are pieces.
    pub usage: &'static str,
    pub help: &'static str,
    pub solve: Solver,
    /// The set for the first argument, given the others.
    pub reverse: Option<Solver>,
    pub needs: Needs,
    /// In lookups of a table, roughly.
    cost: u32,
    /// The same set, in a form that the optimiser can merge with others.
    pub pieces: Option<Pieces>,
    /// Holds for each piece that can be its first argument, if those are few.
    pub subjects: Option<&'static Relation>,
}

impl Relation {
    const fn reversed(self, reverse: Solver) -> Relation {
        Relation { reverse: Some(reverse), ..self }
    }

    const fn of_the_threat(self) -> Relation {
        Relation { subjects: Some(&IN_THE_THREAT), ..self }
    }

    const fn of_the_mover(self) -> Relation {
        Relation { subjects: Some(&THE_MOVER), ..self }
    }

    const fn costing(self, cost: u32) -> Relation {
        Relation { cost, ..self }
    }

    const fn of_roles(self, roles: &[Role]) -> Relation {
        let (mut bits, mut left) = (0, roles);
        while let [role, rest @ ..] = left {
            (bits, left) = (bits | 1 << (*role as u8 - 1), rest);
        }
        Relation { pieces: Some(Pieces { roles: bits, ..ALL_PIECES }), ..self }
    }

    const fn of_side(self, is_ours: bool) -> Relation {
        Relation { pieces: Some(Pieces { ours: is_ours, theirs: !is_ours, ..ALL_PIECES }), ..self }
    }

    pub fn named(name: &str) -> Option<&'static Relation> {
        static BY_NAME: LazyLock<HashMap<&str, &Relation>> =
            LazyLock::new(|| RELATIONS.iter().map(|it| (name_in(it.usage), it)).collect());
        BY_NAME.get(name).copied()
    }

    /// The set for the first argument or the last, if it is a plain lookup by the other.
    pub fn lookup(&self, is_last: bool, other: Slot) -> Option<Set> {
        Some(match (name_in(self.usage), is_last) {
            ("attacks", true) => Set::Row(Row::Attacks, other),
            ("attacks", false) => Set::Row(Row::Attackers, other),
            ("can-move", true) => Set::Row(Row::Moves, other),
            ("can-move", false) => Set::Row(Row::Movers, other),
            ("same", _) => Set::Square(other),
            ("distinct", _) => Set::AllBut(other),
            _ => return None,
        })
    }

    pub fn is_every_square(&self) -> bool {
        self.usage == ANY_SQUARE.usage
    }

    pub fn summary(&self) -> (&str, Needs, u32) {
        (self.usage, self.needs, self.cost)
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        let names = self.usage.trim_end_matches(')').split(' ').skip(1);
        let is_square =
            |name: &str| ["square", "from", "to"].iter().any(|start| name.starts_with(start));
        names.map(move |name| if is_square(name) { Kind::Square } else { Kind::Piece })
    }
}

impl fmt::Debug for Relation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.usage)
    }
}

const fn relation(usage: &'static str, help: &'static str, solve: Solver) -> Relation {
    Relation {
        usage,
        help,
        solve,
        reverse: None,
        needs: Needs::AttackTables,
        cost: 1,
        pieces: None,
        subjects: None,
    }
}

const fn bare(usage: &'static str, help: &'static str, solve: Solver) -> Relation {
    Relation { needs: Needs::Board, ..relation(usage, help, solve) }
}

const fn geometric(usage: &'static str, help: &'static str, solve: Solver) -> Relation {
    Relation { needs: Needs::Geometry, ..relation(usage, help, solve) }
}

const fn contextual(usage: &'static str, help: &'static str, solve: Solver) -> Relation {
    Relation { needs: Needs::Context, ..relation(usage, help, solve) }
}

/// Where a move goes if it leaves a square.
fn arrival(made: Option<Move>, from: Square) -> Bitboard {
    made.filter(|&made| origin(made) == from).map(destination).into_iter().collect()
}

fn departure(made: Option<Move>, to: Square) -> Bitboard {
    made.filter(|&made| destination(made) == to).map(origin).into_iter().collect()
}

fn all_if(holds: bool) -> Bitboard {
    if holds { Bitboard::FULL } else { Bitboard::EMPTY }
}

fn targets_of(moves: &[(Square, Square)], mover: Square) -> Bitboard {
    moves.iter().filter(|(from, _)| *from == mover).map(|(_, to)| *to).collect()
}

fn attacks_as(tables: &AttackTables, mover: Square, from: Square, role: Role) -> Bitboard {
    let occupied = tables.board.occupied().without(mover);
    tables
        .piece(mover)
        .map_or(Bitboard::EMPTY, |piece| attacks::attacks(from, role.of(piece.color), occupied))
}

const ALL_PIECES: Pieces = Pieces { ours: true, theirs: true, roles: 0b11_1111 };
pub(super) const ANY_PIECE: Relation =
    bare("(man piece)", "A piece of either side, pawns and kings included.", |tables, _, _| {
        tables.board.occupied()
    })
    .of_roles(&Role::ALL);
pub(super) const ANY_SQUARE: Relation =
    geometric("(square square)", "Any square.", |_, _, _| Bitboard::FULL);

const THE_MOVER: Relation =
    bare("(the-mover piece)", "", |tables, _, _| tables.played.map(origin).into_iter().collect());
const IN_THE_THREAT: Relation = contextual("(in-the-threat piece)", "", |tables, _, _| {
    tables.board.occupied()
        & tables.threat.moves.iter().map(|&(from, _)| from).collect::<Bitboard>()
});

#[rustfmt::skip]
pub(super) const RELATIONS: &[Relation] = &[
    bare("(ours piece)", "The piece belongs to the side for which the pattern is matched.",
        |tables, side, _| tables.board.by_color(side)).of_side(true),
    bare("(theirs piece)", "The piece belongs to the other side.",
        |tables, side, _| tables.board.by_color(!side)).of_side(false),
    ANY_PIECE,
    bare("(pawn piece)", "A pawn of either side.", |tables, _, _| tables.board.pawns()).of_roles(&[Role::Pawn]),
    bare("(knight piece)", "A knight of either side.", |tables, _, _| tables.board.knights()).of_roles(&[Role::Knight]),
    bare("(bishop piece)", "A bishop of either side.", |tables, _, _| tables.board.bishops()).of_roles(&[Role::Bishop]),
    bare("(rook piece)", "A rook of either side.", |tables, _, _| tables.board.rooks()).of_roles(&[Role::Rook]),
    bare("(queen piece)", "A queen of either side.", |tables, _, _| tables.board.queens()).of_roles(&[Role::Queen]),
    bare("(king piece)", "A king of either side.", |tables, _, _| tables.board.kings()).of_roles(&[Role::King]),
    bare("(slider piece)", "A bishop, rook or queen.", |tables, _, _| tables.board.sliders())
        .of_roles(&[Role::Bishop, Role::Rook, Role::Queen]),
    bare("(piece piece)", "A knight, bishop, rook or queen.",
        |tables, _, _| tables.board.sliders() | tables.board.knights())
        .of_roles(&[Role::Knight, Role::Bishop, Role::Rook, Role::Queen]),
    ANY_SQUARE,
    bare("(empty square)", "No piece stands on the square.", |tables, _, _| !tables.board.occupied()),
    bare("(holds-ours square)", "One of our pieces stands on the square. Unlike ours, it leaves the variable a square.",
        |tables, side, _| tables.board.by_color(side)).of_side(true),
    bare("(holds-theirs square)", "One of their pieces stands on the square.",
        |tables, side, _| tables.board.by_color(!side)).of_side(false),
    geometric("(light square)", "The square has the colour of the one at our right hand: h1 for White, h8 for Black.",
        |_, side, _| side.fold_wb(Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES)),
    geometric("(same square square2)", "The two are the same piece or square.", |_, _, [a, ..]| a.into())
        .reversed(|_, _, [_, b, ..]| b.into()),
    geometric("(distinct square square2)", "The two are not the same.", |_, _, [a, ..]| !Bitboard::from(a))
        .reversed(|_, _, [_, b, ..]| !Bitboard::from(b)),
    geometric("(adjacent square square2)", "The two are a king's step apart.",
        |_, _, [a, ..]| attacks::king_attacks(a))
        .reversed(|_, _, [_, b, ..]| attacks::king_attacks(b)),
    geometric("(between from to square)", "The square lies on a line strictly between the other two.",
        |_, _, [from, to, ..]| attacks::between(from, to)),
    geometric("(beyond from to square)", "The square lies further along the line from one through the other.",
        |_, _, [from, to, ..]| lines::beyond(from, to)),
    relation("(ahead piece square)", "The square is in front of the piece on its file, as its own side sees it.",
        |tables, _, [mover, ..]| tables.piece(mover).map_or(Bitboard::EMPTY, |piece| maps::front_span(piece.color, mover.into()))),
    relation("(could-attack pawn square)", "The pawn attacks the square, or would after advancing on its file.",
        |tables, _, [mover, ..]| tables.piece(mover).map_or(Bitboard::EMPTY, |piece| maps::attack_span(piece.color, mover.into()))),
    relation("(king-zone king square)", "The square is the king's own, next to it, or just in front of those.",
        |tables, _, [king, ..]| tables.piece(king).map_or(Bitboard::EMPTY, |piece| maps::king_zone(&tables.board, piece.color))),
    relation("(attacks piece square)", "The piece attacks or guards the square, even if it is pinned.",
        |tables, _, [mover, ..]| tables.rows[Row::Attacks as usize][mover as usize])
        .reversed(|tables, _, [_, square, ..]| tables.rows[Row::Attackers as usize][square as usize]),
    relation("(aims-at piece square)", "The piece would attack the square if nothing stood between.",
        |tables, _, [mover, ..]| tables.attacks_among(mover, mover, Bitboard::EMPTY)),
    relation("(x-rays slider screen square)", "The slider attacks the screen, and would attack the square if the screen were gone.",
        |tables, _, [mover, screen, ..]| tables.would_x_ray(mover, mover, screen)).costing(2),
    relation("(pinned piece)", "The piece stands alone between its king and an enemy slider.",
        |tables, _, _| tables.shields.zip_color().into_iter()
            .fold(Bitboard::EMPTY, |all, (side, shields)| all | (shields & tables.board.by_color(side)))),
    relation("(can-move piece to)", "The move is legal. For the side that is not on move it is judged by attacks and pins.",
        |tables, _, [mover, ..]| tables.rows[Row::Moves as usize][mover as usize])
        .reversed(|tables, _, [_, to, ..]| tables.rows[Row::Movers as usize][to as usize]),
    relation("(would-attack piece from square)", "The piece would attack the square if it stood on from. A pawn on the last rank counts as a queen.",
        |tables, _, [mover, from, ..]| tables.would_attack(mover, from)).costing(2),
    relation("(would-attack-as-knight piece from square)", "A knight on from would attack the square.",
        |tables, _, [mover, from, ..]| attacks_as(tables, mover, from, Role::Knight)),
    relation("(would-reach piece from to)", "The piece could go on to the square if it stood on from, pins and checks aside.",
        |tables, _, [mover, from, ..]| tables.would_reach(mover, from)).costing(2),
    relation("(heads-for piece square to)", "To is the first stop on a shortest way of a piece or king to the square, over empty squares on which it is safe.",
        |tables, _, [mover, goal, ..]| tables.journey(mover, goal).map_or(Bitboard::EMPTY, |(_, stops)| stops)).costing(30),
    relation("(can-walk king square)", "The king could walk to the square without taking anything, while all other pieces stand still.",
        |tables, _, [king, ..]| routes::king_region(&tables.board, king)).costing(30),
    relation("(vantage piece square from)", "From is a square from which the piece would attack the square.",
        |tables, _, [mover, target, ..]| tables.vantage_points(mover, target)).costing(2),
    relation("(would-x-ray slider from screen square)", "The slider would x-ray the square through the screen if it stood on from.",
        |tables, _, [mover, from, screen, _]| tables.would_x_ray(mover, from, screen)).costing(2),
    relation("(attacks-if piece to other square)", "With the piece on to, the other piece would attack the square.",
        |tables, _, [mover, to, other, _]| tables.attacks_if(mover, to, other)).costing(2),
    relation("(checks piece to)", "On that square the piece would give check, or uncover one.",
        |tables, _, [mover, ..]| tables.checking_squares(mover)),
    relation("(checker piece to checker)", "With the piece on to, the checker would attack the enemy king.",
        |tables, _, [mover, to, ..]| tables.checkers_if(mover, to)).costing(4),
    relation("(flight piece to square)", "With the piece on to, the enemy king could step to the square.",
        |tables, _, [mover, to, ..]| tables.flights_if(mover, to)).costing(16),
    relation("(taker piece to enemy)", "The enemy could take the piece on to. Pins count, and so do guards against the king.",
        |tables, _, [mover, to, ..]| tables.takers_if(mover, to)).costing(6),
    relation("(blocker piece to enemy)", "The enemy could step in the way of the check that the piece gives on to.",
        |tables, _, [mover, to, ..]| tables.blockers_if(mover, to)).costing(16),
    bare("(may-castle rook)", "A rook of either side that has kept its right to castle.", |tables, _, _| tables.castling_rooks),
    bare("(our-turn)", "It is our move.", |tables, side, _| all_if(tables.turn == side)),
    bare("(last-move from to)", "The move that led to this position.",
        |tables, _, [from, ..]| arrival(tables.last_move, from))
        .reversed(|tables, _, [_, to, ..]| departure(tables.last_move, to)),
    bare("(played piece to)", "In a game that find searches: the move that is played from this position.",
        |tables, _, [mover, ..]| arrival(tables.played, mover))
        .reversed(|tables, _, [_, to, ..]| departure(tables.played, to)).of_the_mover(),
    bare(BEGAN_ON, "The piece stood on that square when the game began.",
        |tables, _, [piece, ..]| tables.moment.as_ref().and_then(|now| now.follow(piece, 0)).into_iter().collect()).costing(40),
    bare(NO_LEGAL_MOVE, "The side to move is checkmated or stalemated.", |tables, _, _| all_if(!tables.has_move)),
    bare("(just-moved piece)", "The piece made the last move.",
        |tables, _, _| tables.last_move.map(destination).into_iter().collect()),
    contextual("(threat piece to)", "The first move of the threat that a defence rule is asked to meet. In check: a checker and the king's square.",
        |tables, _, [mover, ..]| targets_of(tables.threat.moves.get(..1).unwrap_or_default(), mover)).of_the_threat(),
    contextual("(threat-step piece to)", "Any move of that threat, the first or a later one.",
        |tables, _, [mover, ..]| targets_of(&tables.threat.moves, mover)).of_the_threat(),
    contextual("(attempt piece to)", "The move that a repair rule is asked to make work. The threat is then its refutation.",
        |tables, _, [mover, ..]| targets_of(tables.threat.attempt.as_slice(), mover)),
    contextual("(at-root)", "This is the position that was asked about, not one deeper in a line.", |tables, _, _| all_if(tables.is_root)),
    contextual("(last-try)", "In the plan of advice: only this move is left to reach the goal.", |tables, _, _| all_if(tables.is_last_try)),
    contextual("(mate-threatened)", "That threat ends in mate.", |tables, _, _| all_if(tables.threat.is_mate)),
];
