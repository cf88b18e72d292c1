//! FEN as people type and paste it. A refusal names what is wrong.

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, File, Piece, PositionError, PositionErrorKinds,
    Rank, Setup, Square,
};

use crate::Position;
use crate::notation::side_name;
use crate::text::quoted;

/// Move counters past this are mistakes, and could overflow.
const MAX_COUNTER: u32 = 1_000_000;
/// Move lists have room for 270 moves. A search for the most moves finds 271 with 28 pieces, and no
/// more than 270 with these.
const MAX_PIECES_PER_SIDE: usize = 27;
/// A side that is mostly pawns, as in some games at odds, may have any number.
const MAX_NON_PAWNS_IN_HORDE: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FenError(pub(crate) String);

/// A position read from text, with what was put right on the way.
#[derive(Debug, Clone)]
pub struct Reading {
    pub position: Position,
    pub warnings: Vec<String>,
}

/// Reads a FEN. Every field after the piece placement may be left out.
///
/// ```
/// let reading = stratagem_core::fen::read("4k3/8/8/8/8/8/8/4K2R w KQ").unwrap();
/// assert_eq!(reading.position.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
/// assert!(reading.warnings[0].contains("castling"));
/// ```
pub fn read(text: &str) -> Result<Reading, FenError> {
    crate::epd::read(text).map(|record| record.reading)
}

/// The same where the game is known to be Chess960, in which `KQkq` always means the outermost rooks.
pub fn read_chess960(text: &str) -> Result<Reading, FenError> {
    crate::epd::read_in(CastlingMode::Chess960, text).map(|record| record.reading)
}

/// Reads the position at the start of a text, and returns the text that follows it. A standard
/// game is still found to be Chess960 by its castling rights.
pub(crate) fn read_start(mode: CastlingMode, text: &str) -> Result<(Reading, &str), FenError> {
    let mut fields = Fields::new(unwrapped(text));
    let placement = fields.take(|field| Some(field.to_owned()));
    let placement = placement.ok_or_else(|| FenError("the FEN is empty".to_owned()))?;
    let mut setup = Setup { board: read_placement(&placement)?, ..Setup::empty() };
    let mut warnings = Vec::new();
    setup.turn = read_turn(&mut fields, &mut warnings)?;
    let castling = fields.take(|field| is_castling(field).then(|| field.to_owned()));
    setup.castling_rights =
        castling_rooks(&setup.board, mode, &castling.unwrap_or_default(), &mut warnings);
    let passant =
        |field: &str| if is_dash(field) { Some(None) } else { field.parse().ok().map(Some) };
    setup.ep_square = fields.take(passant).flatten();
    let counter = |field: &str| field.parse().ok().filter(|&count| count <= MAX_COUNTER);
    setup.halfmoves = fields.take(counter).unwrap_or(0);
    setup.fullmoves = fields.take(counter).and_then(NonZeroU32::new).unwrap_or(NonZeroU32::MIN);
    let position = Position::from(validate(setup, mode, &mut warnings)?);
    Ok((Reading { position, warnings }, fields.rest))
}

/// The text inside quotation marks, a PGN `[FEN "..."]` tag, or the address of an analysis board.
fn unwrapped(text: &str) -> &str {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let text = text.strip_prefix("[FEN").map_or(text, |tag| tag.trim_end_matches(']').trim());
    let quotes = ['"', '\'', '“', '”', '`'];
    let text = if text.starts_with(quotes) { text.trim_matches(quotes) } else { text };
    if !["http://", "https://", "lichess.org/"].iter().any(|start| text.starts_with(start)) {
        return text;
    }
    let path = text.split(['?', '#']).next().unwrap_or_default();
    path.rmatch_indices('/').nth(7).map_or(path, |(at, _)| &path[at + 1..])
}

struct Fields<'a> {
    rest: &'a str,
    /// An address has underscores for spaces. Elsewhere they belong to EPD's opcodes.
    delimiter: char,
}

impl Fields<'_> {
    fn new(text: &str) -> Fields<'_> {
        let has_underscores = text.split_whitespace().next().is_some_and(|it| it.contains('_'));
        Fields { rest: text, delimiter: if has_underscores { '_' } else { ' ' } }
    }

    /// Consumes the next field if it reads as wanted.
    fn take<T>(&mut self, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let divides = |letter: char| letter.is_whitespace() || letter == self.delimiter;
        let text = self.rest.trim_start_matches(divides);
        let end = text.find(|letter| divides(letter) || letter == ';').unwrap_or(text.len());
        let value = read(Some(&text[..end]).filter(|field| !field.is_empty())?)?;
        self.rest = &text[end..];
        Some(value)
    }
}

// Word processors turn a lone hyphen into a dash.
fn is_dash(field: &str) -> bool {
    matches!(field, "-" | "–" | "—")
}

fn is_castling(field: &str) -> bool {
    let is_right = |c: char| matches!(c.to_ascii_lowercase(), 'k' | 'q' | 'a'..='h');
    // "ce" is an EPD operation, not Black's rooks on the c- and e-files.
    is_dash(field) || (field.len() <= 4 && field.chars().all(is_right) && field != "ce")
}

fn read_placement(field: &str) -> Result<Board, FenError> {
    let ranks: Vec<&str> = field.trim_end_matches('/').split('/').collect();
    if ranks.len() != 8 {
        let (field, count) = (quoted(field), ranks.len());
        return Err(FenError(format!("a FEN has 8 ranks divided by /, but {field} has {count}")));
    }
    let mut board = Board::empty();
    for (rank, text) in Rank::ALL.into_iter().rev().zip(ranks) {
        read_rank(&mut board, rank, text)
            .map_err(|error| FenError(format!("rank {rank} ({}) {error}", quoted(text))))?;
    }
    Ok(board)
}

fn read_rank(board: &mut Board, rank: Rank, text: &str) -> Result<(), String> {
    let mut squares = 0;
    for letter in text.chars() {
        if let Some(empty @ 1..) = letter.to_digit(10) {
            squares += empty as usize;
            continue;
        }
        let piece =
            Piece::from_char(letter).ok_or_else(|| format!("has {letter:?}, which is no man"))?;
        if let Some(&file) = File::ALL.get(squares) {
            board.set_piece_at(Square::from_coords(file, rank), piece);
        }
        squares += 1;
    }
    if squares == 8 { Ok(()) } else { Err(format!("has {squares} squares instead of 8")) }
}

fn read_turn(fields: &mut Fields, warnings: &mut Vec<String>) -> Result<Color, FenError> {
    match fields.take(|field| Some(field.to_lowercase())).as_deref() {
        Some("w" | "white") => Ok(Color::White),
        Some("b" | "black") => Ok(Color::Black),
        Some(other) => Err(FenError(format!("the side to move is w or b, not {}", quoted(other)))),
        None => {
            warnings.push("the FEN names no side to move, so White moves".to_owned());
            Ok(Color::White)
        }
    }
}

fn castling_rooks(
    board: &Board,
    mode: CastlingMode,
    field: &str,
    warnings: &mut Vec<String>,
) -> Bitboard {
    let mut rooks = Bitboard::EMPTY;
    for right in field.chars().filter(char::is_ascii_alphabetic) {
        match castling_rook(board, mode, right) {
            Some(rook) => rooks.add(rook),
            None => warnings.push(format!(
                "the castling right {right} is ignored: its king or rook is not at home"
            )),
        }
    }
    rooks
}

fn castling_rook(board: &Board, mode: CastlingMode, right: char) -> Option<Square> {
    let side = Color::from_white(right.is_ascii_uppercase());
    let home = Bitboard::from(side.backrank());
    let king = board.king_of(side).filter(|&king| home.contains(king))?;
    let mut rooks = (board.by_piece(side.rook()) & home).into_iter();
    let rook = match right.to_ascii_lowercase() {
        'k' => rooks.next_back().filter(|&rook| rook > king),
        'q' => rooks.next().filter(|&rook| rook < king),
        file => return rooks.find(|rook| rook.file().char() == file),
    }?;
    // K and Q also spell Chess960 rights, but far more often they are left over from the start
    // position. They are believed where the other side's home rank has the same arrangement, or
    // where a side's pieces are all still at home.
    let is_standard = king.file() == File::E && Bitboard::CORNERS.contains(rook);
    let is_faced = |square: Square| board.role_at(square.flip_vertical()) == board.role_at(square);
    let files_agree = board.king_of(!side) == Some(king.flip_vertical()) && is_faced(rook);
    let is_undeveloped = (board.by_color(side) & home).count() == 8 && king.file() != File::E;
    let is_shuffled = (files_agree || is_undeveloped) && looks_shuffled(board, side);
    (is_standard || is_shuffled || mode == CastlingMode::Chess960).then_some(rook)
}

/// Whether a side still has both rooks at home with the king between them, as Chess960 starts.
fn looks_shuffled(board: &Board, side: Color) -> bool {
    let rooks = board.by_piece(side.rook()) & side.backrank();
    let king = board.king_of(side);
    rooks.first() < king && king < rooks.last() && rooks.more_than_one()
}

fn validate(
    setup: Setup,
    mode: CastlingMode,
    warnings: &mut Vec<String>,
) -> Result<Chess, FenError> {
    check_material(&setup.board)?;
    let mode = if mode == CastlingMode::Chess960 { mode } else { CastlingMode::detect(&setup) };
    let read: Result<Chess, _> = setup.clone().position(mode);
    let kinds = read.as_ref().err().map_or(PositionErrorKinds::empty(), PositionError::kinds);
    if kinds.contains(PositionErrorKinds::INVALID_CASTLING_RIGHTS) {
        warnings.push("castling rights that cannot all hold are ignored".to_owned());
    }
    if let (true, Some(square)) =
        (kinds.contains(PositionErrorKinds::INVALID_EP_SQUARE), setup.ep_square)
    {
        warnings
            .push(format!("the en passant square {square} is ignored: no pawn has just passed it"));
    }
    let mut read = read
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square);
    if read.is_err()
        && kinds.contains(PositionErrorKinds::IMPOSSIBLE_CHECK)
        && is_plain_double_check(&setup)
    {
        warnings.push(describe(&setup, PositionErrorKinds::IMPOSSIBLE_CHECK));
        read = read.or_else(PositionError::ignore_impossible_check);
    }
    read.map_err(|error| FenError(describe(&setup, error.kinds())))
}

/// No game leads to a check by two knights, but it can be played from, and tablebases hold it.
fn is_plain_double_check(setup: &Setup) -> bool {
    let (board, Some(king)) = (&setup.board, setup.board.king_of(setup.turn)) else { return false };
    let checkers: Vec<Square> =
        board.attacks_to(king, !setup.turn, board.occupied()).into_iter().collect();
    matches!(checkers[..], [first, second] if !shakmaty::attacks::aligned(first, king, second))
}

fn check_material(board: &Board) -> Result<(), FenError> {
    for side in [Color::White, Color::Black] {
        let (kings, pieces, name) =
            (board.by_piece(side.king()), board.by_color(side), side_name(side));
        if kings.is_empty() {
            return Err(FenError(format!("{name} has no king")));
        } else if kings.more_than_one() {
            return Err(FenError(format!("{name} has more than one king: on {}", listed(kings))));
        } else if pieces.count() > MAX_PIECES_PER_SIDE
            && (pieces & !board.pawns()).count() > MAX_NON_PAWNS_IN_HORDE
        {
            return Err(FenError(format!("{name} has more than {MAX_PIECES_PER_SIDE} pieces")));
        }
    }
    Ok(())
}

fn listed(squares: Bitboard) -> String {
    squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" and ")
}

fn describe(setup: &Setup, kinds: PositionErrorKinds) -> String {
    let (board, mover, opponent) = (&setup.board, side_name(setup.turn), side_name(!setup.turn));
    if kinds.contains(PositionErrorKinds::PAWNS_ON_BACKRANK) {
        let pawns = listed(board.pawns() & Bitboard::BACKRANKS);
        format!("a pawn cannot stand on the first or last rank, as on {pawns}")
    } else if kinds.contains(PositionErrorKinds::OPPOSITE_CHECK) {
        format!("{opponent}'s king is in check, but it is {mover}'s move")
    } else if kinds.contains(PositionErrorKinds::IMPOSSIBLE_CHECK) {
        let king = board.king_of(setup.turn).unwrap_or(Square::A1);
        let checkers = listed(board.attacks_to(king, !setup.turn, board.occupied()));
        format!("no move could have put {mover}'s king in check from {checkers}")
    } else {
        "the position is not one of chess".to_owned()
    }
}
