//! Moves as text, read leniently and written in the standard forms.

use shakmaty::san::{San, SanError, SanPlus};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Color, Move, Position as _, Role, Square};

use crate::Position;
use crate::text::quoted;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("{0} is not a move")]
    Unreadable(String),
    #[error("{text} is not a legal move for {side} at move {number}")]
    Illegal { text: String, side: &'static str, number: u32 },
    #[error("{text} is ambiguous: it could be {choices}")]
    Ambiguous { text: String, choices: String },
}

pub fn side_name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

pub fn role_name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

pub fn role_named(name: &str) -> Option<Role> {
    Role::ALL.into_iter().find(|&role| role_name(role) == name)
}

/// The square that the moving man leaves.
pub fn origin(played: Move) -> Square {
    played.from().unwrap_or(played.to())
}

/// The square that the moving man reaches. shakmaty's `to` is the rook's square in castling.
pub fn destination(played: Move) -> Square {
    match played.castling_side() {
        Some(side) => Square::from_coords(side.king_to_file(), played.to().rank()),
        None => played.to(),
    }
}

pub fn is_underpromotion(played: Move) -> bool {
    played.promotion().is_some_and(|role| role != Role::Queen)
}

/// The square of the man that a move takes.
pub fn victim_square(played: Move) -> Option<Square> {
    match played {
        Move::EnPassant { from, to } => Some(Square::from_coords(to.file(), from.rank())),
        _ => played.is_capture().then(|| played.to()),
    }
}

/// Standard algebraic notation, with its `+` or `#`.
pub fn san(chess: &Chess, legal: Move) -> String {
    SanPlus::from_move(chess.clone(), legal).to_string()
}

/// Coordinates, as `e2e4`. In Chess960 the king castles by taking its rook.
pub fn coordinates(chess: &Chess, legal: Move) -> String {
    legal.to_uci(chess.castles().mode()).to_string()
}

/// The number of the next move, as `1.` or `1...`.
pub fn number(chess: &Chess) -> String {
    format!("{}{}", chess.fullmoves(), chess.turn().fold_wb(".", "..."))
}

/// A move with its number, as `1. e4` or `1... e5`.
pub fn numbered(chess: &Chess, legal: Move) -> String {
    format!("{} {}", number(chess), san(chess, legal))
}

/// A move outside any line, as `Qxe5` for White or `...Qxe5` for Black.
pub fn unnumbered(chess: &Chess, legal: Move) -> String {
    format!("{}{}", chess.turn().fold_wb("", "..."), san(chess, legal))
}

/// A run of legal moves, as `1... e5 2. Nf3 Nc6`.
pub fn numbered_line(start: &Chess, line: &[Move]) -> String {
    let mut chess = start.clone();
    let words = line.iter().enumerate().map(|(index, &legal)| {
        let is_numbered = index == 0 || chess.turn().is_white();
        let word = if is_numbered { numbered(&chess, legal) } else { san(&chess, legal) };
        chess.play_unchecked(legal);
        word
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Reads one move: `Nf3`, `nf3`, `g1f3`, `Ng1-f3`, `♘f3`, `0-0`, `e8Q`, `12...Nf6!?` and the like.
pub fn read_move(chess: &Chess, text: &str) -> Result<Move, MoveError> {
    let mut error = None;
    for spelling in spellings(text) {
        match read_spelling(chess, &spelling, text) {
            Ok(legal) => return Ok(legal),
            Err(MoveError::Unreadable(_)) => {}
            Err(ambiguous @ MoveError::Ambiguous { .. }) => return Err(ambiguous),
            Err(illegal) => error = Some(illegal),
        }
    }
    Err(error.unwrap_or_else(|| MoveError::Unreadable(quoted(text))))
}

/// Whether [`read_move`] would take a text in some position.
pub fn looks_like_move(text: &str) -> bool {
    let is_move = |san: San| matches!(san, San::Normal { .. } | San::Castle(_));
    spellings(text).any(|spelling| with_promotion_sign(&spelling).parse().is_ok_and(is_move))
}

/// A capital B is a bishop and nothing else, or an illegal move would pass for the b-pawn's.
fn spellings(text: &str) -> impl Iterator<Item = String> {
    let tidy = tidied(without_number(text.trim()));
    let is_shouted = !tidy.contains(|letter: char| letter.is_ascii_lowercase() && letter != 'x');
    let may_be_pawn = is_shouted || !tidy.starts_with('B');
    (0..3).filter_map(move |way| match way {
        0 => Some(tidy.clone()),
        1 => may_be_pawn.then(|| tidy.to_lowercase()),
        _ => Some(capitalised(&tidy)),
    })
}

fn read_spelling(chess: &Chess, spelling: &str, typed: &str) -> Result<Move, MoveError> {
    if let Some(legal) = spelling.parse::<UciMove>().ok().and_then(|uci| uci.to_move(chess).ok()) {
        return Ok(legal);
    }
    let text = quoted(typed);
    let Ok(written) = with_promotion_sign(spelling).parse::<San>() else {
        return Err(MoveError::Unreadable(text));
    };
    match written.to_move(chess) {
        Ok(legal) => Ok(legal),
        Err(SanError::AmbiguousSan) => {
            let fitting = chess.legal_moves().into_iter().filter(|&legal| written.matches(legal));
            let choices: Vec<String> = fitting.map(|legal| san(chess, legal)).collect();
            Err(MoveError::Ambiguous { text, choices: choices.join(" or ") })
        }
        Err(_) => {
            let (side, number) = (side_name(chess.turn()), chess.fullmoves().get());
            Err(MoveError::Illegal { text, side, number })
        }
    }
}

fn without_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…', ' ']) } else { text }
}

fn tidied(text: &str) -> String {
    let text = text.trim_end_matches("e.p.").trim_end_matches(['+', '#', '†', '‡', '!', '?', ' ']);
    let letters = text.chars().filter_map(|letter| match letter {
        '-' | '–' | '—' | '‑' | '=' | '(' | ')' | '♙' | '♟' | '\u{fe0e}' | '\u{fe0f}' => {
            None
        }
        '×' | ':' | 'X' => Some('x'),
        '0' | 'o' => Some('O'),
        '♔'..='♘' => "KQRBN".chars().nth(letter as usize - '♔' as usize),
        '♚'..='♞' => "KQRBN".chars().nth(letter as usize - '♚' as usize),
        _ => Some(letter),
    });
    match letters.collect::<String>().as_str() {
        "OO" => "O-O".to_owned(),
        "OOO" => "O-O-O".to_owned(),
        other => other.to_owned(),
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars().map(|letter| letter.to_ascii_lowercase());
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

fn with_promotion_sign(text: &str) -> String {
    match text.as_bytes() {
        [.., b'1' | b'8', role] if role.is_ascii_alphabetic() => {
            format!("{}={}", &text[..text.len() - 1], role.to_ascii_uppercase() as char)
        }
        _ => text.to_owned(),
    }
}

/// Plays a run of moves such as `1.e4 e5 2. Nf3 g8f6`, and returns the position after them.
pub fn play_moves(start: &Position, text: &str) -> Result<Position, MoveError> {
    let is_filler = |word: &str| {
        without_number(word).is_empty()
            || word.bytes().all(|byte| byte.is_ascii_digit()) && word != "00" && word != "000"
            || matches!(word, "1-0" | "0-1" | "1/2-1/2" | "½-½" | "*" | "e.p.")
    };
    text.split(|c: char| c.is_whitespace() || c == ',')
        .filter(|word| !is_filler(word))
        .try_fold(start.clone(), |position, word| {
            Ok(position.play(read_move(position.chess(), word)?))
        })
}
