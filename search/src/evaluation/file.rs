//! The text file of the terms' weights and the scripts' genes.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use stratagem_core::text::{Lines, quoted, suggestion};

use super::terms::{TERMS, TermInfo, WEIGHT_COUNT};
use crate::Weights;

const HEADER: &str = "stratagem weights";
const VERSION: &str = "1";
/// In centipawns. It keeps every sum far from overflow.
pub const MAX_WEIGHT: i32 = 10_000;
const PER_ROW: usize = 8;
/// Begins a gene: its name and its values follow.
const GENE: &str = "gene";
/// A file with the first of these words must have the second, which shows that it was not cut short.
const DELIMITERS: [&str; 2] = ["begin", "end"];
/// One number, a table, or a table for each colour.
const GENE_LENGTHS: [usize; 3] = [1, 64, 128];

/// An opening and an endgame value for tapered evaluation, packed in one word so that one addition
/// serves both.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TaperedScore(pub(super) i64);

impl TaperedScore {
    pub fn new(opening: i32, endgame: i32) -> TaperedScore {
        TaperedScore((i64::from(endgame) << 32) + i64::from(opening))
    }

    #[inline(always)]
    pub fn opening(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub fn endgame(self) -> i32 {
        ((self.0 + (1 << 31)) >> 32) as i32
    }
}

/// A term that the file leaves out counts for nothing, so a file keeps its meaning when terms are
/// added. A gene that it leaves out has the value that its script declares. Genes alone leave the
/// evaluation as it is by default.
pub(crate) fn read(source: impl std::io::Read + Send + 'static) -> Result<Weights, String> {
    let (pairs, genes) = ([None; WEIGHT_COUNT], BTreeMap::new());
    let (mut reader, mut has_header) =
        (WeightsReader { pairs, genes, place: Place::Start, is_open: false }, false);
    for (number, line) in Lines::new(source) {
        let line = line.map_err(|error| format!("line {number}: {error}"))?;
        let mut words = line.split('#').next().unwrap_or_default().split_whitespace().peekable();
        let result = match (has_header, words.peek()) {
            (_, None) => continue,
            (false, _) => check_header(&words.collect::<Vec<_>>().join(" ")),
            (true, _) => words.try_for_each(|word| reader.take(word)),
        };
        result.map_err(|error| format!("line {number}: {error}"))?;
        has_header = true;
    }
    if !has_header {
        return Err(format!("the file is empty; it should begin \"{HEADER} {VERSION}\""));
    }
    reader.finish().map_err(|error| format!("at the end: {error}"))?;
    let mut weights = match reader.pairs.iter().any(Option::is_some) {
        _ if reader.is_open => {
            return Err(format!("it is cut short, with no \"{}\"", DELIMITERS[1]));
        }
        true => Weights::new(|index| reader.pairs[index].unwrap_or_default()),
        false if reader.genes.is_empty() => return Err("it has no term and no gene".to_owned()),
        false => Weights::default(),
    };
    weights.genes = Arc::new(reader.genes);
    Ok(weights)
}

fn check_header(line: &str) -> Result<(), String> {
    match line.strip_prefix(HEADER).map(str::trim) {
        Some(VERSION) => Ok(()),
        Some(other) => {
            Err(format!("this is version {}, and only {VERSION} is known", quoted(other)))
        }
        None => Err(format!("a file of weights begins \"{HEADER} {VERSION}\"")),
    }
}

enum Place {
    Start,
    /// With how many of its weights have been read.
    Term(&'static TermInfo, usize),
    BeforeGeneName,
    Gene(String, Vec<f32>),
}

struct WeightsReader {
    pairs: [Option<TaperedScore>; WEIGHT_COUNT],
    genes: BTreeMap<String, Vec<f32>>,
    place: Place,
    is_open: bool,
}

impl WeightsReader {
    fn take(&mut self, word: &str) -> Result<(), String> {
        match &mut self.place {
            Place::BeforeGeneName => self.place = Place::Gene(word.to_owned(), Vec::new()),
            _ if DELIMITERS.contains(&word) => {
                self.finish()?;
                self.is_open = word == DELIMITERS[0];
            }
            _ if word.starts_with(char::is_alphabetic) => {
                self.finish()?;
                self.place = self.place_named(word)?;
            }
            Place::Start => return Err("a weight stands before the name of any term".to_owned()),
            Place::Term(term, count) if *count == term.length => {
                return Err(format!("{} takes only {} weights", term.name, term.length));
            }
            Place::Term(term, count) => {
                self.pairs[term.term.start() + *count] = Some(read_pair(word)?);
                *count += 1;
            }
            Place::Gene(_, values) => {
                let value = word.parse().ok().filter(|value: &f32| value.is_finite());
                values.push(value.ok_or_else(|| format!("{} is not a number", quoted(word)))?);
            }
        }
        Ok(())
    }

    fn place_named(&self, name: &str) -> Result<Place, String> {
        let names = || TERMS.iter().map(|term| term.name);
        match TERMS.iter().find(|term| term.name == name) {
            None if name == GENE => Ok(Place::BeforeGeneName),
            None => Err(format!("there is no term {}{}", quoted(name), suggestion(name, names()))),
            Some(term) if self.pairs[term.term.start()].is_some() => {
                Err(format!("{name} is given twice"))
            }
            Some(term) => Ok(Place::Term(term, 0)),
        }
    }

    fn finish(&mut self) -> Result<(), String> {
        match std::mem::replace(&mut self.place, Place::Start) {
            Place::Term(term, count) if count < term.length => {
                Err(format!("{} takes {} weights, but has {count}", term.name, term.length))
            }
            Place::BeforeGeneName => Err("a gene has no name".to_owned()),
            Place::Gene(name, values) if !GENE_LENGTHS.contains(&values.len()) => Err(format!(
                "the gene {} has {} values, not 1, 64 or 128",
                quoted(&name),
                values.len()
            )),
            Place::Gene(name, values) => match self.genes.insert(name.clone(), values) {
                Some(_) => Err(format!("the gene {} is given twice", quoted(&name))),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }
}

/// `opening/endgame`, or one number for both.
fn read_pair(word: &str) -> Result<TaperedScore, String> {
    let (opening, endgame) = word.split_once('/').unwrap_or((word, word));
    let read = |text: &str| text.parse().ok().filter(|n| (-MAX_WEIGHT..=MAX_WEIGHT).contains(n));
    read(opening)
        .zip(read(endgame))
        .map(|(opening, endgame)| TaperedScore::new(opening, endgame))
        .ok_or_else(|| {
            format!(
                "{} is not a weight such as 30/-5, in whole numbers up to {MAX_WEIGHT}",
                quoted(word)
            )
        })
}

impl fmt::Display for Weights {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{HEADER} {VERSION}")?;
        writeln!(
            out,
            "# Centipawns, as opening/ending. A term that is left out counts for nothing."
        )?;
        writeln!(out, "{}", DELIMITERS[0])?;
        for term in TERMS {
            writeln!(out, "\n# {}\n{}", term.meaning, term.name)?;
            for row in self.terms[term.indices()].chunks(PER_ROW) {
                let cell = |pair: &TaperedScore| {
                    format!(" {:>9}", format!("{}/{}", pair.opening(), pair.endgame()))
                };
                writeln!(out, "{}", row.iter().map(cell).collect::<String>())?;
            }
        }
        for (name, values) in self.genes.iter() {
            writeln!(out, "\n{GENE} {name}")?;
            for row in values.chunks(PER_ROW) {
                writeln!(
                    out,
                    "{}",
                    row.iter().map(|value| format!(" {value:>9}")).collect::<String>()
                )?;
            }
        }
        writeln!(out, "\n{}", DELIMITERS[1])
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn weights_survive_their_file_however_it_is_saved() {
        let mut weights = Weights::terms();
        weights.genes =
            Arc::new([("a/b".into(), vec![-0.25]), ("gene".into(), vec![1.5; 64])].into());
        let text = weights.to_string();
        let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(read(Cursor::new(from_windows)), Ok(weights));
        let by_hand = "stratagem weights 1\nmaterial 100 300 300/300 500 900 # plain";
        assert_eq!(read(by_hand.as_bytes()), Ok(Weights::material()));
    }

    #[test]
    fn a_written_file_is_refused_wherever_it_is_cut() {
        let text = Weights::material().to_string();
        let ends = (0..200)
            .chain(text.match_indices("\n\n").map(|(at, _)| at))
            .chain(text.len() - 30..text.len() - 1);
        assert!(ends.into_iter().all(|end| read(Cursor::new(text[..end].to_owned())).is_err()));
    }

    #[test]
    fn an_error_is_named_with_its_line() {
        for (body, expected) in [
            ("1\ntempoo 3", "line 2: there is no term"),
            ("1\ntempo 3 4", "line 2: tempo takes only 1"),
            ("1\noutpost 3\ntempo 1", "line 3: outpost takes 2 weights, but has 1"),
            ("1\noutpost 3", "at the end: outpost takes 2"),
            ("1\ntempo 1\ntempo 2", "line 3: tempo is given twice"),
            ("1\n\ntempo -2147483648", "line 3: "),
            ("1\ngene mine 1 2", "at the end: the gene"),
            ("1\ngene mine 1e99", "line 2: "),
            ("2\n", "line 1: this is version"),
        ] {
            let error = read(Cursor::new(format!("{HEADER} {body}"))).unwrap_err();
            assert!(error.starts_with(expected), "{error}");
        }
    }
}
