//! Reads moves: leniently from people, and strictly from programs.

use shakmaty::san::San;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, File, Move, Position as _, Role};

use super::{Language, destination, origin, san, side_name};
use crate::Position;
use crate::text::quoted;

/// What may follow a move and says nothing about which it is.
const SIGNS: [char; 7] = ['+', '#', '†', '‡', '!', '?', ' '];
const SUFFIXES: [&str; 5] = ["e.p.", "e.p", "ep", "ch", "mate"];

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("{text} is not a move{hint}")]
    Unreadable { text: String, hint: String },
    #[error("{text} is not a legal move for {side} at move {number}")]
    Illegal { text: String, side: &'static str, number: u32 },
    #[error("{text} is ambiguous: it could be {choices}")]
    Ambiguous { text: String, choices: String },
}

impl MoveError {
    fn unreadable(language: Language, text: &str) -> MoveError {
        let is_foreign = || Language::FOREIGN.iter().any(|other| other.looks_like_move(text));
        let hint = match text.chars().find(|letter| letter.is_alphabetic() && !letter.is_ascii()) {
            _ if !language.is_english() => String::new(),
            Some(letter) => format!(", for {letter} is U+{:04X}", u32::from(letter)),
            None if is_foreign() => " in English algebraic notation".to_owned(),
            None => String::new(),
        };
        MoveError::Unreadable { text: quoted(text), hint }
    }

    fn illegal(chess: &Chess, text: &str) -> MoveError {
        let (side, number) = (side_name(chess.turn()), chess.fullmoves().get());
        MoveError::Illegal { text: quoted(text), side, number }
    }
}

/// Coordinates and nothing else, as UCI has them: `e2e4`, `e7e8q`.
pub fn read_coordinates(chess: &Chess, text: &str) -> Result<Move, MoveError> {
    let hint = " in coordinates".to_owned();
    let written: UciMove =
        text.parse().map_err(|_| MoveError::Unreadable { text: quoted(text), hint })?;
    written.to_move(chess).map_err(|_| MoveError::illegal(chess, text))
}

/// Coordinates, or else algebraic notation just as the standard has it. Both are xboard's.
pub fn read_standard(chess: &Chess, text: &str) -> Result<Move, MoveError> {
    let bare = text.trim_end_matches(['+', '#']);
    if bare.parse::<UciMove>().is_ok() {
        return read_coordinates(chess, bare);
    }
    let written = algebraic(&bare.replace(['0', 'o'], "O"));
    let written = written.ok_or_else(|| MoveError::unreadable(Language::ENGLISH, text))?;
    only_move(chess, text, |legal| written.matches(legal))
}

/// Reads one move: `Nf3`, `nf3`, `g1f3`, `Ng1-f3`, `♘f3`, `0-0`, `e8Q`, `ed5`, `12...Nf6!?` and the like.
pub fn read_move(chess: &Chess, text: &str) -> Result<Move, MoveError> {
    read_in(Language::ENGLISH, chess, text)
}

pub(super) fn read_in(language: Language, chess: &Chess, text: &str) -> Result<Move, MoveError> {
    let mut error = None;
    for (index, spelling) in spellings(language, text).enumerate() {
        // `bxc4` is a bishop's move only if that captures: one correction is enough.
        let is_second_guess = index > 0 && spelling.starts_with("Bx");
        match read_spelling(chess, &spelling, text, is_second_guess) {
            Some(Err(illegal @ MoveError::Illegal { .. })) => error = Some(illegal),
            Some(settled) => return settled,
            None => {}
        }
    }
    Err(error.unwrap_or_else(|| MoveError::unreadable(language, text)))
}

/// Whether [`read_move`] would take a text in some position, short captures aside.
pub fn looks_like_move(text: &str) -> bool {
    Language::ENGLISH.looks_like_move(text)
}

/// Whether a text is a pawn's capture by its two files alone, as `ed` or `exd`.
pub fn is_short_capture(text: &str) -> bool {
    capture_files(&with_plain_letters(without_signs(text))).is_some()
}

/// The text as it stands, and then in the case that its writer may have meant.
///
/// A capital that is no English piece is not lowered, since `Dxe5` is a German queen's move. Nor
/// are coordinates raised, since `b1b5` is no move of a bishop.
pub(super) fn spellings(language: Language, text: &str) -> impl Iterator<Item = String> {
    let english = language.in_english(without_signs(without_number(text.trim())));
    let normalised = english
        .map(|text| with_plain_letters(&text))
        .filter(|normalised| !normalised.starts_with('P'));
    let variants = normalised.as_deref().filter(|_| language.is_english()).map(|normalised| {
        let is_all_capitals =
            !normalised.contains(|letter: char| letter.is_ascii_lowercase() && letter != 'x');
        let lower = normalised.to_lowercase();
        let capital = coordinates(&lower).is_none().then(|| capitalised(&lower));
        [(is_all_capitals || normalised.starts_with('E')).then_some(lower), capital]
    });
    normalised.into_iter().chain(variants.into_iter().flatten().flatten())
}

/// None if the spelling is no move in any position.
fn read_spelling(
    chess: &Chess,
    spelling: &str,
    typed: &str,
    must_capture: bool,
) -> Option<Result<Move, MoveError>> {
    if let Some(legal) = coordinates(spelling).and_then(|written| written.to_move(chess).ok()) {
        return Some(Ok(legal));
    } else if let Some((from, to)) = capture_files(spelling) {
        let files = |legal: Move| (legal.role(), origin(legal).file(), destination(legal).file());
        return Some(only_move(chess, typed, |legal| files(legal) == (Role::Pawn, from, to)));
    }
    let written = algebraic(spelling)?;
    Some(match only_move(chess, typed, |legal| written.matches(legal)) {
        Err(MoveError::Illegal { .. }) if !must_capture => {
            let other = with_capture_sign_toggled(written);
            only_move(chess, typed, |legal| other.is_some_and(|other| other.matches(legal)))
        }
        settled => settled,
    })
}

fn only_move(chess: &Chess, typed: &str, fits: impl Fn(Move) -> bool) -> Result<Move, MoveError> {
    let mut fitting = chess.legal_moves();
    fitting.retain(|legal| fits(*legal));
    match fitting[..] {
        [] => Err(MoveError::illegal(chess, typed)),
        [legal] => Ok(legal),
        _ => {
            let choices: Vec<String> = fitting.iter().map(|&legal| san(chess, legal)).collect();
            Err(MoveError::Ambiguous { text: quoted(typed), choices: choices.join(" or ") })
        }
    }
}

/// People leave the `x` out, and put it where nothing is taken. But `d5` alone is never a capture.
fn with_capture_sign_toggled(written: San) -> Option<San> {
    let San::Normal { role, file, rank, capture, to, promotion } = written else { return None };
    (role != Role::Pawn || file.is_some()).then_some(San::Normal {
        role,
        file,
        rank,
        capture: !capture,
        to,
        promotion,
    })
}

fn coordinates(spelling: &str) -> Option<UciMove> {
    spelling.replacen('x', "", 1).parse().ok()
}

pub(super) fn algebraic(spelling: &str) -> Option<San> {
    let written = match spelling.as_bytes() {
        [.., b'1' | b'8', role] if role.is_ascii_alphabetic() => {
            format!("{}={}", &spelling[..spelling.len() - 1], role.to_ascii_uppercase() as char)
                .parse()
        }
        _ => spelling.parse(),
    };
    written.ok().filter(|written| matches!(written, San::Normal { .. } | San::Castle(_)))
}

fn capture_files(spelling: &str) -> Option<(File, File)> {
    let ([from, to] | [from, b'x', to]) = *spelling.as_bytes() else { return None };
    let files = File::from_char(from.into()).zip(File::from_char(to.into()));
    files.filter(|_| from.abs_diff(to) == 1)
}

fn without_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…', ' ']) } else { text }
}

fn without_signs(text: &str) -> &str {
    let text = text.trim_end_matches(SIGNS);
    let bare = SUFFIXES.iter().find_map(|suffix| text.strip_suffix(suffix));
    bare.unwrap_or(text).trim_end_matches(SIGNS)
}

fn with_plain_letters(text: &str) -> String {
    let letters = text.chars().filter_map(|letter| match letter {
        '-' | '–' | '—' | '‑' | '=' | '/' | '(' | ')' => None,
        '♙' | '♟' | '\u{fe0e}' | '\u{fe0f}' => None,
        '×' | ':' | 'X' => Some('x'),
        '0' | 'o' => Some('O'),
        '♔'..='♘' => "KQRBN".chars().nth(letter as usize - '♔' as usize),
        '♚'..='♞' => "KQRBN".chars().nth(letter as usize - '♚' as usize),
        _ => Some(letter),
    });
    // Some books put the sign of a capture last, as in `Nf3:`.
    match letters.collect::<String>().trim_end_matches('x') {
        "OO" => "O-O".to_owned(),
        "OOO" => "O-O-O".to_owned(),
        other => other.to_owned(),
    }
}

fn capitalised(lower: &str) -> String {
    let mut letters = lower.chars();
    let first = letters.next().filter(|&first| first != 'p').map(|it| it.to_ascii_uppercase());
    first.map_or_else(String::new, |first| std::iter::once(first).chain(letters).collect())
}

/// Whether a word among moves is a number, a result or a sign, and so no move itself.
pub fn is_filler(word: &str) -> bool {
    without_signs(without_number(word)).is_empty()
        || word.bytes().all(|byte| byte.is_ascii_digit()) && word != "00" && word != "000"
        || matches!(word, "1-0" | "0-1" | "1/2-1/2" | "½-½" | "*")
}

/// Plays a run of moves such as `1.e4 e5 2. Nf3 g8f6`, and returns the position after them. Letters
/// that are not English are read in the language that makes all the moves legal.
pub fn play_moves(start: &Position, text: &str) -> Result<Position, MoveError> {
    let play_in = |language: Language| {
        let words = text.split(|c: char| c.is_whitespace() || c == ',');
        words.filter(|word| !is_filler(word)).try_fold(start.clone(), |position, word| {
            Ok(position.play(language.read_move(position.chess(), word)?))
        })
    };
    play_in(Language::ENGLISH).or_else(|english_error| {
        let is_foreign = matches!(english_error, MoveError::Unreadable { .. });
        let languages = Language::FOREIGN.into_iter().filter(|_| is_foreign);
        let mut ends: Vec<Position> = languages.filter_map(|it| play_in(it).ok()).collect();
        ends.dedup_by(|one, other| one.game() == other.game());
        ends.pop().filter(|_| ends.is_empty()).ok_or(english_error)
    })
}
