//! EPD records: a position followed by operations such as `bm Nf3; id "one";`.

use std::fmt;

use shakmaty::CastlingMode;

use crate::fen::{self, FenError, Reading};
use crate::text::{printable, quoted};

#[derive(Debug, Clone)]
pub struct Record {
    pub reading: Reading,
    /// Each opcode with its operands, in the order written.
    pub operations: Vec<(String, Vec<String>)>,
}

impl Record {
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        let found = self.operations.iter().find(|(name, _)| name == opcode);
        found.map(|(_, operands)| operands.as_slice())
    }
}

/// The four fields of the position, and then the operations.
impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.reading.position.epd())?;
        for (opcode, operands) in &self.operations {
            write!(out, " {opcode}")?;
            for operand in operands {
                let is_word =
                    |letter: char| letter.is_ascii_alphanumeric() || "+#=-".contains(letter);
                match opcode != "id" && !operand.is_empty() && operand.chars().all(is_word) {
                    true => write!(out, " {operand}")?,
                    // EPD has no escape for a quotation mark.
                    false => write!(out, " \"{}\"", printable(operand).replace('"', "'"))?,
                }
            }
            out.write_str(";")?;
        }
        Ok(())
    }
}

/// Reads a line that holds a FEN or an EPD record.
pub fn read(line: &str) -> Result<Record, FenError> {
    read_in(CastlingMode::Standard, line)
}

pub(crate) fn read_in(mode: CastlingMode, line: &str) -> Result<Record, FenError> {
    let (reading, rest) = fen::read_start(mode, line)?;
    let mut operations = Vec::new();
    for mut words in split_operations(rest).into_iter().filter(|words| !words.is_empty()) {
        let opcode = words.remove(0);
        if !is_opcode(&opcode, &words) {
            let field = quoted(&opcode);
            return Err(FenError(format!(
                "{field} is no castling right, en passant square, move counter or EPD operation"
            )));
        }
        operations.push((opcode, words));
    }
    let mut record = Record { reading, operations };
    apply_counters(&mut record)?;
    Ok(record)
}

/// A mistyped FEN field must not pass for an operation, or the fields after it would be lost.
fn is_opcode(word: &str, operands: &[String]) -> bool {
    let is_name = word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let is_counter = |operand: &String| operand.parse::<u32>().is_ok();
    let fields_follow = match operands {
        [] => !word.contains('_') && !matches!(word, "noop" | "resign") && !word.starts_with('c'),
        [clock, number] => is_counter(clock) && is_counter(number),
        [first, ..] => first == "-",
    };
    is_name && !fields_follow
}

/// EPD gives the move counters as the operations `hmvc` and `fmvn`.
fn apply_counters(record: &mut Record) -> Result<(), FenError> {
    let counter = |opcode| record.operands(opcode)?.first()?.parse::<u32>().ok();
    let (clock, number) = (counter("hmvc"), counter("fmvn"));
    if clock.is_some() || number.is_some() {
        let fields = record.reading.position.epd();
        let counted = format!("{fields} {} {}", clock.unwrap_or(0), number.unwrap_or(1));
        record.reading.position =
            fen::read_start(record.reading.position.castling_mode(), &counted)?.0.position;
    }
    Ok(())
}

/// Splits at semicolons and then at spaces, but not inside quotation marks.
fn split_operations(text: &str) -> Vec<Vec<String>> {
    let (mut operations, mut words, mut word) = (Vec::new(), Vec::new(), String::new());
    let mut in_string = false;
    for letter in text.chars() {
        match letter {
            '"' if in_string => {
                in_string = false;
                words.push(std::mem::take(&mut word));
            }
            '"' => {
                // Old suites leave out the semicolon in `bm Nf3 id "one"`.
                let is_opcode =
                    |word: &mut String| matches!(word.as_bytes(), b"id" | [b'c', b'0'..=b'9']);
                if let Some(opcode) = words.pop_if(is_opcode) {
                    operations.push(std::mem::replace(&mut words, vec![opcode]));
                }
                in_string = true;
            }
            _ if in_string || !(letter == ';' || letter.is_whitespace()) => word.push(letter),
            _ => {
                words.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
                operations.extend((letter == ';').then(|| std::mem::take(&mut words)));
            }
        }
    }
    words.extend((!word.is_empty()).then_some(word));
    operations.push(words);
    operations
}
