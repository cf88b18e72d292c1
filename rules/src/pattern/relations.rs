//! The native relations. Each gives the set of squares that its last argument may hold.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use shakmaty::{Bitboard, Move, Role, Square, attacks};

use super::library::name_in;
use super::program::{Native, Needs, Pieces};
use super::{Kind, Scene};
use stratagem_core::notation::{destination, origin};
use stratagem_core::{lines, maps};

pub(super) const NO_LEGAL_MOVE: &str = "(no-legal-move)";

type Solver = Native<Bitboard>;

pub(super) struct Relation {
    /// An argument whose name starts with `square`, `from` or `to` is a square. The rest are men.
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
        names.map(move |name| if is_square(name) { Kind::Square } else { Kind::Man })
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

fn targets_of(moves: &[(Square, Square)], man: Square) -> Bitboard {
    moves.iter().filter(|(from, _)| *from == man).map(|(_, to)| *to).collect()
}

fn attacks_as(scene: &Scene, man: Square, from: Square, role: Role) -> Bitboard {
    let occupied = scene.board.occupied().without(man);
    scene
        .piece(man)
        .map_or(Bitboard::EMPTY, |piece| attacks::attacks(from, role.of(piece.color), occupied))
}

const ALL_PIECES: Pieces = Pieces { ours: true, theirs: true, roles: 0b11_1111 };
pub(super) const ANY_PIECE: Relation =
    bare("(man man)", "A man of either side.", |scene, _, _| scene.board.occupied())
        .of_roles(&Role::ALL);
pub(super) const ANY_SQUARE: Relation =
    geometric("(square square)", "Any square.", |_, _, _| Bitboard::FULL);

const IN_THE_THREAT: Relation = contextual("(in-the-threat man)", "", |scene, _, _| {
    scene.board.occupied() & scene.threat.moves.iter().map(|&(from, _)| from).collect::<Bitboard>()
});

#[rustfmt::skip]
pub(super) const RELATIONS: &[Relation] = &[
    bare("(ours man)", "The man belongs to the side for which the pattern is matched.",
        |scene, side, _| scene.board.by_color(side)).of_side(true),
    bare("(theirs man)", "The man belongs to the other side.",
        |scene, side, _| scene.board.by_color(!side)).of_side(false),
    ANY_PIECE,
    bare("(pawn man)", "A pawn of either side.", |scene, _, _| scene.board.pawns()).of_roles(&[Role::Pawn]),
    bare("(knight man)", "A knight of either side.", |scene, _, _| scene.board.knights()).of_roles(&[Role::Knight]),
    bare("(bishop man)", "A bishop of either side.", |scene, _, _| scene.board.bishops()).of_roles(&[Role::Bishop]),
    bare("(rook man)", "A rook of either side.", |scene, _, _| scene.board.rooks()).of_roles(&[Role::Rook]),
    bare("(queen man)", "A queen of either side.", |scene, _, _| scene.board.queens()).of_roles(&[Role::Queen]),
    bare("(king man)", "A king of either side.", |scene, _, _| scene.board.kings()).of_roles(&[Role::King]),
    bare("(slider man)", "A bishop, rook or queen.", |scene, _, _| scene.board.sliders())
        .of_roles(&[Role::Bishop, Role::Rook, Role::Queen]),
    bare("(piece man)", "A knight, bishop, rook or queen.",
        |scene, _, _| scene.board.sliders() | scene.board.knights())
        .of_roles(&[Role::Knight, Role::Bishop, Role::Rook, Role::Queen]),
    ANY_SQUARE,
    bare("(empty square)", "No man stands on the square.", |scene, _, _| !scene.board.occupied()),
    bare("(holds-ours square)", "One of our men stands on the square. Unlike ours, it leaves the variable a square.",
        |scene, side, _| scene.board.by_color(side)).of_side(true),
    bare("(holds-theirs square)", "One of their men stands on the square.",
        |scene, side, _| scene.board.by_color(!side)).of_side(false),
    geometric("(light square)", "The square has the colour of the one at our right hand: h1 for White, h8 for Black.",
        |_, side, _| side.fold_wb(Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES)),
    geometric("(same square square2)", "The two are the same man or square.", |_, _, [a, ..]| a.into())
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
    relation("(ahead man square)", "The square is in front of the man on his file, as his own side sees it.",
        |scene, _, [man, ..]| scene.piece(man).map_or(Bitboard::EMPTY, |piece| maps::front_span(piece.color, man.into()))),
    relation("(could-attack pawn square)", "The pawn attacks the square, or would after advancing on his file.",
        |scene, _, [man, ..]| scene.piece(man).map_or(Bitboard::EMPTY, |piece| maps::attack_span(piece.color, man.into()))),
    relation("(king-zone king square)", "The square is the king's own, next to it, or just in front of those.",
        |scene, _, [king, ..]| scene.piece(king).map_or(Bitboard::EMPTY, |piece| maps::king_zone(&scene.board, piece.color))),
    relation("(attacks man square)", "The man attacks or guards the square, even if he is pinned.",
        |scene, _, [man, ..]| scene.attacks[man as usize])
        .reversed(|scene, _, [_, square, ..]| scene.attackers[square as usize]),
    relation("(aims-at man square)", "The man would attack the square if nothing stood between.",
        |scene, _, [man, ..]| scene.attacks_among(man, man, Bitboard::EMPTY)),
    relation("(x-rays slider screen square)", "The slider attacks the screen, and would attack the square if the screen were gone.",
        |scene, _, [man, screen, ..]| scene.would_x_ray(man, man, screen)).costing(2),
    relation("(pinned man)", "The man stands alone between his king and an enemy slider.",
        |scene, _, _| scene.shields.zip_color().into_iter()
            .fold(Bitboard::EMPTY, |all, (side, shields)| all | (shields & scene.board.by_color(side)))),
    relation("(can-move man to)", "The move is legal. For the side that is not on move it is judged by attacks and pins.",
        |scene, _, [man, ..]| scene.moves[man as usize])
        .reversed(|scene, _, [_, to, ..]| scene.movers[to as usize]),
    relation("(would-attack man from square)", "The man would attack the square if he stood on from. A pawn on the last rank counts as a queen.",
        |scene, _, [man, from, ..]| scene.would_attack(man, from)).costing(2),
    relation("(would-attack-as-knight man from square)", "A knight on from would attack the square.",
        |scene, _, [man, from, ..]| attacks_as(scene, man, from, Role::Knight)),
    relation("(would-reach man from to)", "The man could go on to the square if he stood on from, pins and checks aside.",
        |scene, _, [man, from, ..]| scene.would_reach(man, from)).costing(2),
    relation("(heads-for man square to)", "To is the first stop on a shortest way of a piece or king to the square, over empty squares on which he is safe.",
        |scene, _, [man, goal, ..]| scene.journey(man, goal).map_or(Bitboard::EMPTY, |(_, stops)| stops)).costing(30),
    relation("(vantage man square from)", "From is a square from which the man would attack the square.",
        |scene, _, [man, target, ..]| scene.vantage_points(man, target)).costing(2),
    relation("(would-x-ray slider from screen square)", "The slider would x-ray the square through the screen if he stood on from.",
        |scene, _, [man, from, screen, _]| scene.would_x_ray(man, from, screen)).costing(2),
    relation("(attacks-if man to other square)", "With the man on to, the other man would attack the square.",
        |scene, _, [man, to, other, _]| scene.attacks_if(man, to, other)).costing(2),
    relation("(checks man to)", "On that square the man would give check, or uncover one.",
        |scene, _, [man, ..]| scene.checking_squares(man)),
    relation("(checker man to checker)", "With the man on to, the checker would attack the enemy king.",
        |scene, _, [man, to, ..]| scene.checkers_if(man, to)).costing(4),
    relation("(flight man to square)", "With the man on to, the enemy king could step to the square.",
        |scene, _, [man, to, ..]| scene.flights_if(man, to)).costing(16),
    relation("(taker man to enemy)", "The enemy could take the man on to. Pins count, and so do guards against the king.",
        |scene, _, [man, to, ..]| scene.takers_if(man, to)).costing(6),
    relation("(blocker man to enemy)", "The enemy could step in the way of the check that the man gives on to.",
        |scene, _, [man, to, ..]| scene.blockers_if(man, to)).costing(16),
    bare("(our-turn)", "It is our move.", |scene, side, _| all_if(scene.turn == side)),
    bare("(last-move from to)", "The move that led to this position.",
        |scene, _, [from, ..]| arrival(scene.last_move, from))
        .reversed(|scene, _, [_, to, ..]| departure(scene.last_move, to)),
    bare("(played man to)", "In a game that find searches: the move that is played from this position.",
        |scene, _, [man, ..]| arrival(scene.played, man))
        .reversed(|scene, _, [_, to, ..]| departure(scene.played, to)),
    bare(NO_LEGAL_MOVE, "The side to move is checkmated or stalemated.", |scene, _, _| all_if(!scene.has_move)),
    bare("(just-moved man)", "The man made the last move.",
        |scene, _, _| scene.last_move.map(destination).into_iter().collect()),
    contextual("(threat man to)", "The first move of the threat that a defence rule is asked to meet. In check: a checker and the king's square.",
        |scene, _, [man, ..]| targets_of(scene.threat.moves.get(..1).unwrap_or_default(), man)).of_the_threat(),
    contextual("(threat-step man to)", "Any move of that threat, the first or a later one.",
        |scene, _, [man, ..]| targets_of(&scene.threat.moves, man)).of_the_threat(),
    contextual("(attempt man to)", "The move that a repair rule is asked to make work. The threat is then its refutation.",
        |scene, _, [man, ..]| targets_of(scene.threat.attempt.as_slice(), man)),
    contextual("(at-root)", "This is the position that was asked about, not one deeper in a line.", |scene, _, _| all_if(scene.is_root)),
    contextual("(last-try)", "In the plan of advice: only this move is left to reach the goal.", |scene, _, _| all_if(scene.is_last_try)),
    contextual("(mate-threatened)", "That threat ends in mate.", |scene, _, _| all_if(scene.threat.is_mate)),
];
