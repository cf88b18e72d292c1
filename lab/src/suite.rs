//! Reads problems from EPD suites, from Lichess's puzzle CSV, and from games.

use shakmaty::{Move, Position as _};
use stratagem_core::epd::Record;
use stratagem_core::notation::{is_filler, play_moves, read_move};
use stratagem_core::records::{self, Row, whole_number};
use stratagem_core::text::{Lines, printable, quoted};
use stratagem_core::{Position, exchange, fen, pgn};

const OPENING_MOVES: u32 = 10;
const ROUTINE_RARITY: u64 = 4;

#[derive(Debug, Clone)]
pub enum Answer {
    /// The solver's moves with the replies between them. Each must be found.
    Line(Vec<Move>),
    /// One of the best moves, if any are given, and none of those to avoid.
    Choice { best: Vec<Move>, avoid: Vec<Move> },
    /// A mate proved in at most so many moves: against the side to move if the number is negative.
    Mate(i32),
    /// The move that was made in a game.
    Played(Move),
}

impl Answer {
    /// The right move, and what is known to follow it.
    pub fn line(&self) -> &[Move] {
        match self {
            Answer::Line(line) => line,
            Answer::Choice { best, .. } => best.get(..1).unwrap_or_default(),
            Answer::Played(played) => std::slice::from_ref(played),
            Answer::Mate(_) => &[],
        }
    }
}

#[derive(Debug, Clone)]
pub struct Problem {
    pub id: String,
    pub position: Position,
    pub answer: Answer,
    /// In centipawns for the side to move, from the opcode `ce`.
    pub score: Option<i32>,
    /// The best play for both sides, from the opcode `pv`, as far as it is legal.
    pub variation: Vec<Move>,
    /// What should have been played in place of the last move, from the opcode `instead`.
    pub instead: Option<Move>,
    pub rating: Option<u32>,
    pub themes: Vec<String>,
}

impl Problem {
    /// The solver's positions, each with its right move. They have no history, as when a user gives a FEN.
    pub fn turns(&self) -> impl Iterator<Item = (Position, Move)> {
        self.answer.line().chunks(2).scan(self.position.clone(), |position, turn| {
            let bare = Position::from(position.chess().clone());
            *position = turn.iter().fold(bare.clone(), |position, &it| position.play(it));
            Some((bare, turn[0]))
        })
    }
}

/// A problem with the warnings about its line, or a message that names a bad line.
pub type ProblemEntry = Result<(Problem, Vec<String>), String>;

/// The problems of a file of positions or of games, in order. Of games, about one in `every` moves is taken.
pub fn read(mut lines: Lines, every: u64) -> Box<dyn Iterator<Item = ProblemEntry> + Send> {
    if records::holds_games(&mut lines) {
        return Box::new(read_games(lines, every));
    }
    Box::new(records::read(lines).map(|Row { line, record }| {
        let record = record?;
        let is_puzzle = record.operands("moves").or(record.operands("puzzleid")).is_some();
        let problem = if is_puzzle { puzzle(&record, line) } else { exercise(&record, line) };
        Ok((problem.map_err(|fault| format!("line {line}: {fault}"))?, record.reading.warnings))
    }))
}

/// Fewer of the routine moves are taken. Half of the games lose their history, as a position that
/// is pasted has none.
fn read_games(lines: Lines, every: u64) -> impl Iterator<Item = ProblemEntry> + Send {
    pgn::read(lines).zip(1..).flat_map(move |(game, number)| {
        let game = match game {
            Ok(game) => game,
            Err(fault) => return vec![Err(fault.to_string())],
        };
        let mut random = fastrand::Rng::with_seed(number);
        let drawn = game.steps().zip(1..).filter(|((position, played), _)| {
            let rarity = if is_routine(position, *played) { ROUTINE_RARITY } else { 1 };
            random.u64(..every.saturating_mul(rarity)) == 0
        });
        let problems = drawn.map(|((position, played), count): (_, usize)| Problem {
            id: format!("game {number}, ply {count}"),
            position: if number % 2 == 0 {
                Position::from(position.chess().clone())
            } else {
                position
            },
            answer: Answer::Played(played),
            score: None,
            variation: Vec::new(),
            instead: None,
            rating: None,
            themes: Vec::new(),
        });
        let mut warnings = game.warnings.clone();
        problems.map(|problem| Ok((problem, std::mem::take(&mut warnings)))).collect()
    })
}

/// Openings are played from memory, and a capture that wins needs no judgement.
fn is_routine(position: &Position, played: Move) -> bool {
    position.chess().fullmoves().get() <= OPENING_MOVES
        || exchange::of_legal(position.board(), played) > 0
}

fn first<'a>(record: &'a Record, opcode: &str) -> Option<&'a str> {
    record.operands(opcode)?.first().map(String::as_str)
}

/// The words of an operation that are meant for moves.
fn move_words<'a>(record: &'a Record, opcode: &str) -> impl Iterator<Item = &'a str> {
    let operands = record.operands(opcode).unwrap_or_default().iter();
    let words = operands.flat_map(|text| text.split(|it: char| it == ',' || it.is_whitespace()));
    words.filter(|word| !is_filler(word) && *word != "or")
}

fn name(record: &Record, number: usize) -> String {
    let own = first(record, "id").or(first(record, "puzzleid"));
    own.map_or_else(|| format!("line {number}"), str::to_owned)
}

/// The first of a puzzle's moves is the opponent's.
fn puzzle(record: &Record, number: usize) -> Result<Problem, String> {
    let (mut position, mut start, mut line) = (record.reading.position.clone(), None, Vec::new());
    for text in move_words(record, "moves") {
        let legal = read_move(position.chess(), text).map_err(|fault| fault.to_string())?;
        position = position.play(legal);
        line.extend(start.is_some().then_some(legal));
        start.get_or_insert_with(|| position.clone());
    }
    let start = start.filter(|_| !line.is_empty());
    let themes = first(record, "themes").unwrap_or_default();
    Ok(Problem {
        id: name(record, number),
        position: start.ok_or("a puzzle has the opponent's move, and then the solution")?,
        answer: Answer::Line(line),
        score: None,
        variation: Vec::new(),
        instead: None,
        rating: rating(record)?,
        themes: printable(themes)
            .replace([',', ';'], " ")
            .split_whitespace()
            .map(str::to_owned)
            .collect(),
    })
}

/// A cell without a digit, such as `n/a`, says that there is none.
fn rating(record: &Record) -> Result<Option<u32>, String> {
    let text = first(record, "rating").filter(|text| text.contains(|it: char| it.is_ascii_digit()));
    let read = |text| {
        let number = whole_number(text).and_then(|number| u32::try_from(number).ok());
        number.ok_or_else(|| format!("the rating {} is no number", quoted(text)))
    };
    text.map(read).transpose()
}

fn exercise(record: &Record, number: usize) -> Result<Problem, String> {
    let (position, best) = (with_history(record)?, first(record, "bm"));
    let moves = |opcode| {
        let read =
            |text| read_move(position.chess(), text).map_err(|it| format!("in {opcode}: {it}"));
        move_words(record, opcode).map(read).collect::<Result<Vec<_>, _>>()
    };
    let mate = best.map_or(first(record, "dm"), |text| text.strip_prefix('#'));
    let answer = match mate {
        Some(count) => Answer::Mate(
            whole_number(count).ok_or_else(|| format!("#{count} is no number of moves to mate"))?,
        ),
        None => match (moves("bm")?, moves("am")?) {
            (best, avoid) if best.is_empty() && avoid.is_empty() => {
                return Err("the record has no bm, am or dm to score against".to_owned());
            }
            (best, avoid) => Answer::Choice { best, avoid },
        },
    };
    let (id, score) = (name(record, number), first(record, "ce").and_then(whole_number));
    let variation = move_words(record, "pv").scan(position.clone(), |position, text| {
        read_move(position.chess(), text).ok().inspect(|&legal| *position = position.play(legal))
    });
    let variation = variation.collect();
    let instead = position.previous().zip(first(record, "instead"));
    let instead = instead.map(|(before, text)| read_move(before.chess(), text)).transpose();
    let instead = instead.map_err(|fault| format!("in instead: {fault}"))?;
    Ok(Problem {
        id,
        position,
        answer,
        score,
        variation,
        instead,
        rating: None,
        themes: Vec::new(),
    })
}

/// A study says by `via` how it came about: a FEN, and the moves from there.
fn with_history(record: &Record) -> Result<Position, String> {
    let Some([start, moves @ ..]) = record.operands("via") else {
        return Ok(record.reading.position.clone());
    };
    let start = fen::read(start).map_err(|fault| format!("in via: {fault}"))?.position;
    let end = play_moves(&start, &moves.join(" ")).map_err(|fault| format!("in via: {fault}"))?;
    let is_right = end == record.reading.position;
    is_right.then_some(end).ok_or_else(|| "the moves of via lead to another position".to_owned())
}
