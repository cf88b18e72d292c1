//! Reads problems from EPD suites, from Lichess's puzzle CSV, and from games.

use shakmaty::{Move, Position as _};
use stratagem_core::epd::{self, Record};
use stratagem_core::notation::read_move;
use stratagem_core::text::Lines;
use stratagem_core::{Position, exchange, fen, pgn};

const OPENING_MOVES: u32 = 10;
const ROUTINE_RARITY: u64 = 4;

/// Lichess's own download has these columns and no header.
const LICHESS_COLUMNS: Columns =
    Columns { divider: b',', id: Some(0), fen: 1, moves: 2, rating: Some(3), themes: Some(7) };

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
    pub rating: Option<u32>,
    pub themes: Vec<String>,
}

#[derive(Debug, Clone, Copy)]
struct Columns {
    divider: u8,
    id: Option<usize>,
    fen: usize,
    moves: usize,
    rating: Option<usize>,
    themes: Option<usize>,
}

/// The problems of a file, in order. A bad line gives a message that names it.
pub fn read(lines: Lines) -> impl Iterator<Item = Result<Problem, String>> + Send {
    let mut columns = None;
    lines.filter_map(move |(number, line)| {
        let problem = line
            .map_err(|error| error.to_string())
            .and_then(|line| read_line(line.trim(), number, &mut columns));
        problem.map_err(|fault| format!("line {number}: {fault}")).transpose()
    })
}

/// About one in `every` moves of each game, and fewer of the routine ones, as a problem.
/// Half of the games lose their history, as
/// a position that is pasted has none.
pub fn read_games(
    lines: Lines,
    every: u64,
) -> impl Iterator<Item = Result<Problem, String>> + Send {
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
            rating: None,
            themes: Vec::new(),
        });
        problems.map(Ok).collect()
    })
}

/// Openings are played from memory, and a capture that wins needs no judgement.
fn is_routine(position: &Position, played: Move) -> bool {
    position.chess().fullmoves().get() <= OPENING_MOVES
        || exchange::of_legal(position.board(), played) > 0
}

fn read_line(
    line: &str,
    number: usize,
    columns: &mut Option<Columns>,
) -> Result<Option<Problem>, String> {
    if line.is_empty() || line.starts_with('#') {
        return Ok(None);
    }
    if let Some(found) = header(line) {
        *columns = Some(found);
        return Ok(None);
    }
    let is_row = line.split(['/', ' ']).next().is_some_and(|start| start.contains(','));
    match columns.or(is_row.then_some(LICHESS_COLUMNS)) {
        Some(columns) => puzzle(&fields(line, columns.divider), columns, number).map(Some),
        None => record(&epd::read(line).map_err(|fault| fault.to_string())?, number).map(Some),
    }
}

fn fields(line: &str, divider: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(divider)
        .buffer_capacity(256)
        .from_reader(line.as_bytes());
    let row = reader.records().next().and_then(Result::ok).unwrap_or_default();
    row.iter().map(|field| field.trim().to_owned()).collect()
}

/// Spreadsheets save with commas, semicolons or tabs, by their locale.
fn header(line: &str) -> Option<Columns> {
    let dividers = if line.contains('/') { &[][..] } else { b",;\t" };
    dividers.iter().find_map(|&divider| {
        let names = fields(line, divider);
        let find = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        Some(Columns {
            divider,
            id: find("PuzzleId"),
            fen: find("FEN")?,
            moves: find("Moves")?,
            rating: find("Rating"),
            themes: find("Themes"),
        })
    })
}

/// The first of a puzzle's moves is the opponent's.
fn puzzle(row: &[String], columns: Columns, number: usize) -> Result<Problem, String> {
    let field = |index: Option<usize>| row.get(index?).map(String::as_str);
    let needed = |index, name| field(Some(index)).ok_or_else(|| format!("the row has no {name}"));
    let mut position =
        fen::read(needed(columns.fen, "FEN")?).map_err(|fault| fault.to_string())?.position;
    let (mut start, mut line) = (None, Vec::new());
    for text in needed(columns.moves, "Moves")?.split_whitespace() {
        let legal = read_move(position.chess(), text).map_err(|fault| fault.to_string())?;
        position = position.play(legal);
        line.extend(start.is_some().then_some(legal));
        start.get_or_insert_with(|| position.clone());
    }
    Ok(Problem {
        id: field(columns.id).map_or_else(|| format!("line {number}"), str::to_owned),
        position: start
            .filter(|_| !line.is_empty())
            .ok_or("a puzzle has the opponent's move, and then the solution")?,
        answer: Answer::Line(line),
        score: None,
        rating: field(columns.rating).and_then(|rating| rating.parse().ok()),
        themes: field(columns.themes)
            .unwrap_or_default()
            .split_whitespace()
            .map(str::to_owned)
            .collect(),
    })
}

fn record(record: &Record, number: usize) -> Result<Problem, String> {
    let position = record.reading.position.clone();
    let first = |opcode| record.operands(opcode).and_then(<[String]>::first);
    let moves = |opcode| {
        let texts = record
            .operands(opcode)
            .unwrap_or_default()
            .iter()
            .flat_map(|text| text.split(','))
            .filter(|text| !text.is_empty());
        texts
            .map(|text| {
                read_move(position.chess(), text).map_err(|fault| format!("in {opcode}: {fault}"))
            })
            .collect::<Result<Vec<_>, _>>()
    };
    let mate = first("bm")
        .and_then(|text| text.strip_prefix('#'))
        .or(first("dm").filter(|_| first("bm").is_none()).map(String::as_str));
    let answer = match mate {
        Some(count) => Answer::Mate(
            count.parse().map_err(|_| format!("#{count} is no number of moves to mate"))?,
        ),
        None if first("bm").or(first("am")).is_none() => {
            return Err("the record has no bm, am or dm to score against".to_owned());
        }
        None => Answer::Choice { best: moves("bm")?, avoid: moves("am")? },
    };
    let id = first("id").cloned().unwrap_or_else(|| format!("line {number}"));
    let score = first("ce").and_then(|text| text.parse().ok());
    Ok(Problem { id, position, answer, score, rating: None, themes: Vec::new() })
}
