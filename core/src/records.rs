//! Files of positions: EPD, and tables such as Lichess's puzzles, as suites and spreadsheets have them.

use crate::epd::{self, Record};
use crate::text::{Lines, RawLine, decode, quoted};
use crate::{fen, pgn};

/// Spreadsheets save with one of these, by their locale.
const DELIMITERS: [u8; 3] = *b",;\t";
/// So many lines before the first position may be titles.
const MAX_TITLES: usize = 20;
const MAX_LINES_PER_ROW: usize = 20;
/// Lichess's own download has these columns and no header.
const LICHESS_COLUMNS: &str = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes";

/// A position, with its line. The other cells of a table's row are its operations, by column.
pub struct Row {
    pub line: usize,
    /// Its warnings say their lines, and include the titles that were skipped before it.
    pub record: Result<Record, String>,
}

/// Whether a stream holds games rather than positions, by its first lines. They stay to be read.
pub fn holds_games(lines: &mut Lines) -> bool {
    lines.skip_empty();
    let mut has_bare_fen = false;
    for index in 0..2 * MAX_TITLES {
        let Some((_, Ok(bytes))) = lines.peek_raw(index) else { break };
        let line = decode(bytes.clone());
        let line = line.trim();
        if line.starts_with(['[', '{']) || pgn::starts_with_numbered_move(line) {
            return true;
        } else if has_position(line) && !has_bare_fen && is_bare_fen(line) {
            // It may set up the moves that follow.
            has_bare_fen = true;
        } else if has_position(line) || CsvTable::with_header(line).is_some() {
            return false;
        }
    }
    !has_bare_fen
}

fn is_bare_fen(line: &str) -> bool {
    epd::read(line).is_ok_and(|record| record.operations.is_empty())
}

/// Whether a line has something like the ranks of a FEN, even if they are mistyped.
fn has_position(line: &str) -> bool {
    let is_in_ranks = |letter: char| letter.is_ascii_alphanumeric() || letter == '/';
    line.split(|letter| !is_in_ranks(letter)).any(|word| word.matches('/').count() >= 4)
}

/// The positions of a stream, in order. A bad line is a row with its error.
pub fn read(mut lines: Lines) -> impl Iterator<Item = Row> + Send {
    let mut reader = RecordReader { table: None, titles: Vec::new(), has_begun: false };
    std::iter::from_fn(move || {
        loop {
            let (line, text) = lines.next()?;
            let is_table = reader.table.is_some();
            let record = match text.map(|it| if is_table { whole_row(it, &mut lines) } else { it })
            {
                Ok(text) => reader.take(line, text.trim_matches([' ', '\u{a0}'])),
                Err(error) => Some(Err(error.to_string())),
            };
            if let Some(record) = record {
                return Some(Row {
                    line,
                    record: record.map_err(|cause| format!("line {line}: {cause}")),
                });
            }
        }
    })
}

/// A quoted cell may go on over lines. A stray quotation mark must not swallow the next position.
fn whole_row(mut row: String, lines: &mut Lines) -> String {
    let goes_on = |(_, next): &RawLine| {
        next.as_ref().is_ok_and(|bytes| !has_position(&String::from_utf8_lossy(bytes)))
    };
    for _ in 0..MAX_LINES_PER_ROW {
        if row.matches('"').count().is_multiple_of(2) || !lines.peek_raw(0).is_some_and(goes_on) {
            break;
        }
        row.extend(lines.next().and_then(|(_, next)| Some(format!(" {}", next.ok()?))));
    }
    row
}

struct RecordReader {
    table: Option<CsvTable>,
    titles: Vec<String>,
    has_begun: bool,
}

impl RecordReader {
    fn take(&mut self, number: usize, line: &str) -> Option<Result<Record, String>> {
        let is_empty = line.chars().all(|letter| letter.is_whitespace() || ",;\"".contains(letter));
        if is_empty || self.is_comment(line) || line.starts_with("sep=") {
            return None;
        } else if let Some(table) = CsvTable::with_header(line) {
            (self.table, self.has_begun) = (Some(table), true);
            return None;
        } else if !self.has_begun && !has_position(line) && self.titles.len() < MAX_TITLES {
            let title = quoted(line.trim_end_matches([',', ';', '\t']));
            self.titles.push(format!("line {number}: {title} is passed over as a title"));
            return None;
        }
        self.has_begun = true;
        Some(self.record(line).map(|mut record| {
            let own = record.reading.warnings.iter().map(|it| format!("line {number}: {it}"));
            record.reading.warnings = self.titles.drain(..).chain(own).collect();
            record
        }))
    }

    /// In a table, `#` may also head a column, and `#1` name a row.
    fn is_comment(&self, line: &str) -> bool {
        let Some(rest) = line.trim_start().strip_prefix('#') else { return false };
        let is_row = rest.starts_with(|next: char| next.is_ascii_digit())
            && self.table.as_ref().is_some_and(|table| table.record(line).is_ok());
        !is_row && CsvTable::with_header(line).is_none()
    }

    fn record(&self, line: &str) -> Result<Record, String> {
        match (&self.table, CsvTable::of_lichess(line)) {
            (Some(table), _) => table.record(line),
            (None, Some(table)) => table.record(line),
            (None, None) => epd::read(&without_cells(line)).map_err(|error| error.to_string()),
        }
    }
}

/// An EPD record that a spreadsheet has cut into cells and saved, as it was before.
fn without_cells(line: &str) -> String {
    let opens_cell = |delimiter: &&u8| line.contains(&format!("{}\"", char::from(**delimiter)));
    let delimiter = DELIMITERS.iter().find(opens_cell).filter(|_| line.contains("\"\""));
    let after_first_cell = || line.trim_end_matches([',', ';', '\t']).starts_with('"');
    match delimiter {
        Some(&delimiter) if !line.starts_with('"') => cells(line, delimiter).join(";"),
        _ if after_first_cell() => cells(line, delimiter_after_first_cell(line)).join(";"),
        _ => line.trim_end_matches([',', '\t']).to_owned(),
    }
}

fn delimiter_after_first_cell(line: &str) -> u8 {
    let has_cells = |delimiter: &u8| cells(line, *delimiter).len() > 1;
    DELIMITERS.into_iter().rev().find(has_cells).unwrap_or(b',')
}

fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .buffer_capacity(256)
        .from_reader(line.as_bytes());
    let row = reader.records().next().and_then(Result::ok).unwrap_or_default();
    row.iter().map(|cell| cell.trim().to_owned()).collect()
}

struct CsvTable {
    delimiter: u8,
    /// In lower case, as opcodes.
    columns: Vec<String>,
}

impl CsvTable {
    fn new(delimiter: u8, names: Vec<String>) -> CsvTable {
        let opcode =
            |name: String| name.to_lowercase().replace(|it: char| !it.is_ascii_alphanumeric(), "");
        CsvTable { delimiter, columns: names.into_iter().map(opcode).collect() }
    }

    fn with_header(line: &str) -> Option<CsvTable> {
        let dividers = DELIMITERS.into_iter().filter(|_| !has_position(line));
        let mut tables = dividers.map(|delimiter| CsvTable::new(delimiter, cells(line, delimiter)));
        tables.find(|table| table.columns.iter().any(|name| name == "fen"))
    }

    /// For a row that has a puzzle's name and then its FEN.
    fn of_lichess(line: &str) -> Option<CsvTable> {
        let start = line.split('/').next()?;
        let delimiter =
            DELIMITERS.into_iter().find(|delimiter| start.contains(char::from(*delimiter)))?;
        Some(CsvTable::new(delimiter, LICHESS_COLUMNS.split(',').map(str::to_owned).collect()))
    }

    fn record(&self, line: &str) -> Result<Record, String> {
        let named = self.columns.iter().zip(cells(line, self.delimiter));
        let (fens, others): (Vec<_>, Vec<_>) = named.partition(|(name, _)| *name == "fen");
        let (_, text) = fens.first().ok_or("the row has no FEN")?;
        let reading = fen::read(text).map_err(|error| error.to_string())?;
        let filled = others.into_iter().filter(|(name, cell)| !name.is_empty() && !cell.is_empty());
        let operations = filled.map(|(name, cell)| (name.clone(), vec![cell])).collect();
        Ok(Record { reading, operations })
    }
}

/// A whole number as spreadsheets write it: `1700`, `1700.0`, `1700,00`, `1,700` or `1 700`.
pub fn whole_number(text: &str) -> Option<i32> {
    let text = text.replace([' ', '\u{a0}', '\u{202f}', '\''], "");
    let mut groups: Vec<&str> = text.split(['.', ',']).collect();
    let has_fraction = groups.len() > 1 && groups.last().is_some_and(|last| last.len() != 3)
        || groups.len() == 2 && groups[0].len() > 3;
    let fraction = has_fraction.then(|| groups.pop()).flatten().unwrap_or("0");
    let number: f64 = format!("{}.{fraction}", groups.concat()).parse().ok()?;
    Some(number.round() as i32)
}
