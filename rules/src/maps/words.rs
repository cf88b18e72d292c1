//! The built-in words of maps.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use super::View;
use stratagem_core::{SymBoard, maps};

pub(super) type Reader = fn(&View, Color) -> SymBoard;
pub(super) type Unary = fn(&SymBoard, Color) -> SymBoard;
pub(super) type Gatherer = fn(&SymBoard, &View, Color) -> SymBoard;
/// Most steps are of this kind, so it writes in place.
pub(super) type Binary = fn(&mut SymBoard, [&SymBoard; 2]);

#[derive(Debug, Clone, Copy)]
pub(super) enum Meaning {
    /// Is the same on every board.
    Fixed(Reader),
    OfBoard(Reader),
    OfMove(Reader),
    Unary(Unary),
    /// Takes a map, and looks at the board too.
    Gather(Gatherer),
    /// Takes two maps or more, from the left.
    Binary(Binary),
    /// Takes more than maps, so the compiler knows it by name.
    Special,
}

pub(super) struct Word {
    pub usage: &'static str,
    pub help: &'static str,
    pub meaning: Meaning,
}

const fn word(usage: &'static str, help: &'static str, meaning: Meaning) -> Word {
    Word { usage, help, meaning }
}

impl Word {
    pub fn name(&self) -> &str {
        self.usage.trim_start_matches('(').split(' ').next().unwrap_or_default()
    }
}

use Meaning::{Fixed, OfBoard, OfMove, Special};

#[rustfmt::skip]
pub(super) const WORDS: &[Word] = &[
    word("file", "From 1 for the a-file to 8.", Fixed(|_, _| SymBoard::from_fn(|square| square.file() as u8 as f32 + 1.0))),
    word("rank", "From 1 to 8, counted from our side of the board.",
        Fixed(|_, side| SymBoard::from_fn(|square| side.relative_rank(square.rank()) as u8 as f32 + 1.0))),
    word("light", "1 on the light squares.", Fixed(|_, _| Bitboard::LIGHT_SQUARES.into())),
    word("pawns", "1 on each of our pawns.", OfBoard(|view, side| pieces(view, side, Role::Pawn))),
    word("knights", "1 on each of our knights.", OfBoard(|view, side| pieces(view, side, Role::Knight))),
    word("bishops", "1 on each of our bishops.", OfBoard(|view, side| pieces(view, side, Role::Bishop))),
    word("rooks", "1 on each of our rooks.", OfBoard(|view, side| pieces(view, side, Role::Rook))),
    word("queens", "1 on each of our queens.", OfBoard(|view, side| pieces(view, side, Role::Queen))),
    word("king", "1 on our king.", OfBoard(|view, side| pieces(view, side, Role::King))),
    word("losses", "What each of our pieces stands to lose by an exchange on its square.", OfBoard(|view, side| maps::losses(&view.board, side))),
    word("may-castle", "1 on each of our rooks that has the right to castle.",
        OfBoard(|view, side| (view.castling & view.board.by_color(side)).into())),
    word("our-turn", "1 on every square if we are to move. For the goal player we never are.",
        OfBoard(|view, side| SymBoard::filled((view.turn == side).into()))),
    word("from", "1 where the piece that has been moved stood. Before a move it is 0.", OfMove(|view, _| view.from.into())),
    word("to", "1 where the piece that has been moved stands now. Before a move it is 0.", OfMove(|view, _| view.to.into())),
    word("exchange", "On every square, what the move wins when both sides take on its square while that pays.",
        OfMove(|view, _| SymBoard::filled(view.exchange as f32))),
    word("drawn", "1 on every square if the move draws the game.", OfMove(|view, _| SymBoard::filled(view.is_drawn.into()))),
    word("(+ map map ...)", "The sum, square by square. A number is a map with that number on every square.", Meaning::Binary(|out, maps| out.combine(maps, |a, b| a + b))),
    word("(- map map ...)", "The first less the others, or the negative of a single one.", Meaning::Binary(|out, maps| out.combine(maps, |a, b| a - b))),
    word("(* map map ...)", "The product.", Meaning::Binary(|out, maps| out.combine(maps, |a, b| a * b))),
    word("(min map map ...)", "The smallest.", Meaning::Binary(|out, maps| out.combine(maps, |a, b| if a < b { a } else { b }))),
    word("(max map map ...)", "The largest.", Meaning::Binary(|out, maps| out.combine(maps, |a, b| if a > b { a } else { b }))),
    word("(= map map)", "1 where they are equal, and 0 elsewhere.", Meaning::Binary(|out, maps| out.combine(maps, |a, b| f32::from(a == b)))),
    word("(> map map)", "1 where the first is larger.", Meaning::Binary(|out, maps| out.combine(maps, |a, b| f32::from(a > b)))),
    word("(>= map map)", "1 where the first is not smaller.", Meaning::Binary(|out, maps| out.combine(maps, |a, b| f32::from(a >= b)))),
    word("(any map)", "1 where the map is above 0.", Meaning::Unary(|map, _| map.map(|cell| f32::from(cell > 0.0)))),
    word("(no map)", "1 where it is not.", Meaning::Unary(|map, _| map.map(|cell| f32::from(cell <= 0.0)))),
    word("(root map)", "The square root, or 0 of a negative number.", Meaning::Unary(|map, _| map.map(|cell| cell.max(0.0).sqrt()))),
    word("(sum map)", "On every square, the sum of all.", Meaning::Unary(|map, _| SymBoard::filled(map.quick_sum()))),
    word("(largest map)", "The largest number on its square, and 0 elsewhere.", Meaning::Unary(|map, _| largest(map))),
    word("(forward map)", "Every number moved a rank towards their side.", Meaning::Unary(|map, side| map.shift(0, side.fold_wb(1, -1)))),
    word("(back map)", "Every number moved a rank towards ours.", Meaning::Unary(|map, side| map.shift(0, side.fold_wb(-1, 1)))),
    word("(beside map)", "On each square, the sum of its neighbours on the rank.", Meaning::Unary(|map, _| map.shift(1, 0) + map.shift(-1, 0))),
    word("(ahead map)", "On each square, the largest number behind it on its file, or 0.", Meaning::Unary(|map, side| map.trail(side.fold_wb(1, -1)))),
    word("(spread map)", "Each square raised to the largest of its neighbours.", Meaning::Unary(|map, _| map.spread())),
    word("(leaps map)", "What knights on the squares of a map attack: each adds its number to the squares.",
        Meaning::Unary(|map, _| radiated(map, attacks::knight_attacks))),
    word("(diagonals map blockers)", "What bishops on the squares of a map attack, as far as the first square that is not 0 in blockers: each adds its number to the squares.",
        Meaning::Binary(|out, maps| *out = slid(maps, attacks::bishop_attacks))),
    word("(straights map blockers)", "What rooks on the squares of a map attack, as far as the first square that is not 0 in blockers: each adds its number to the squares.",
        Meaning::Binary(|out, maps| *out = slid(maps, attacks::rook_attacks))),
    word("(seen map)", "On each of our pieces, the sum of the map over the squares that it attacks.", Meaning::Gather(seen)),
    word("(squares square ...)", "1 on some squares, which are named as White sees the board.", Special),
    word("(their map)", "The map as the other side would draw it.", Special),
    word("(before map)", "The map as it was before the move.", Special),
];

/// Each word's usage and help.
pub fn usages() -> impl Iterator<Item = (&'static str, &'static str)> {
    WORDS.iter().map(|word| (word.usage, word.help))
}

pub(super) fn is_built_in(name: &str) -> bool {
    WORDS.iter().any(|word| word.name() == name)
}

fn pieces(view: &View, side: Color, role: Role) -> SymBoard {
    view.board.by_piece(role.of(side)).into()
}

fn seen(map: &SymBoard, View { board, .. }: &View, side: Color) -> SymBoard {
    let mut sums = SymBoard::filled(0.0);
    for piece in board.by_color(side) & !board.pawns() & !board.kings() {
        sums[piece] = board.attacks_from(piece).into_iter().map(|square| map[square]).sum();
    }
    sums
}

fn largest(map: &SymBoard) -> SymBoard {
    let (square, mut only) = (map.best(), SymBoard::filled(0.0));
    only[square] = map[square];
    only
}

fn slid([map, blockers]: [&SymBoard; 2], reach: impl Fn(Square, Bitboard) -> Bitboard) -> SymBoard {
    let occupied = blockers.squares();
    radiated(map, |from| reach(from, occupied))
}

fn radiated(map: &SymBoard, reach: impl Fn(Square) -> Bitboard) -> SymBoard {
    let mut total = SymBoard::filled(0.0);
    map.squares().for_each(|from| reach(from).for_each(|square| total[square] += map[from]));
    total
}
