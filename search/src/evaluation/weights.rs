//! The weights of the terms, and their file.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use stratagem_core::text::{Lines, quoted, suggestion};

use super::terms::{Description, TERMS, Term, WEIGHT_COUNT};

const HEADER: &str = "stratagem weights";
const VERSION: &str = "1";
/// In centipawns. It keeps every sum far from overflow.
pub const LARGEST_WEIGHT: i32 = 10_000;
const PER_ROW: usize = 8;

/// A weight for the opening and one for the ending, in one word so that one addition serves both.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Pair(pub(super) i64);

impl Pair {
    pub fn new(early: i32, late: i32) -> Pair {
        Pair((i64::from(late) << 32) + i64::from(early))
    }

    #[inline(always)]
    pub fn early(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub fn late(self) -> i32 {
        ((self.0 + (1 << 31)) >> 32) as i32
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WeightsError(String);

/// Cloning is cheap. The default is the built-in, fitted set.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Weights(pub(super) Arc<[Pair; WEIGHT_COUNT]>);

impl Default for Weights {
    fn default() -> Weights {
        static BUILT_IN: LazyLock<Weights> = LazyLock::new(|| {
            Weights::read(include_str!("weights.txt").as_bytes()).expect("a test reads this file")
        });
        BUILT_IN.clone()
    }
}

impl Weights {
    pub fn new(pair_at: impl FnMut(usize) -> Pair) -> Weights {
        Weights(Arc::new(std::array::from_fn(pair_at)))
    }

    pub fn pairs(&self) -> &[Pair] {
        self.0.as_slice()
    }

    /// Bare piece values: 1, 3, 3, 5 and 9 pawns.
    pub fn material() -> Weights {
        let value = |index: usize| [100, 300, 300, 500, 900].get(index - Term::Material.start());
        Weights::new(|index| value(index).map_or(Pair(0), |&value| Pair::new(value, value)))
    }

    /// `terms` for the built-in weights, `material`, or the path of a file.
    pub fn named(name: &str) -> Result<Weights, WeightsError> {
        match name {
            "terms" => Ok(Weights::default()),
            "material" => Ok(Weights::material()),
            _ => std::fs::File::open(Path::new(name))
                .map_err(|fault| fault.to_string())
                .and_then(Weights::read)
                .map_err(|fault| WeightsError(format!("the weights {name}: {fault}"))),
        }
    }

    /// A term that the file leaves out counts for nothing, so a file keeps its meaning when terms
    /// are added.
    fn read(source: impl std::io::Read + Send + 'static) -> Result<Weights, String> {
        let mut reader = Reader { pairs: [None; WEIGHT_COUNT], term: None, next: 0 };
        let mut has_header = false;
        for (number, line) in Lines::new(source) {
            let line = line.map_err(|fault| format!("line {number}: {fault}"))?;
            let mut words =
                line.split('#').next().unwrap_or_default().split_whitespace().peekable();
            let result = match (has_header, words.peek()) {
                (_, None) => continue,
                (false, _) => check_header(&words.collect::<Vec<_>>().join(" ")),
                (true, _) => words.try_for_each(|word| reader.take(word)),
            };
            result.map_err(|fault| format!("line {number}: {fault}"))?;
            has_header = true;
        }
        if !has_header {
            return Err(format!("the file is empty; it should begin \"{HEADER} {VERSION}\""));
        }
        reader.finish_term().map_err(|fault| format!("at the end: {fault}"))?;
        Ok(Weights::new(|index| reader.pairs[index].unwrap_or_default()))
    }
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

struct Reader {
    pairs: [Option<Pair>; WEIGHT_COUNT],
    term: Option<&'static Description>,
    /// How many weights of that term have been read.
    next: usize,
}

impl Reader {
    fn take(&mut self, word: &str) -> Result<(), String> {
        if word.starts_with(char::is_alphabetic) {
            return self.begin_term(word);
        }
        let term = self.term.ok_or("a weight stands before the name of any term")?;
        if self.next == term.length {
            return Err(format!("{} takes only {} weights", term.name, term.length));
        }
        self.pairs[term.term.start() + self.next] = Some(read_pair(word)?);
        self.next += 1;
        Ok(())
    }

    fn begin_term(&mut self, name: &str) -> Result<(), String> {
        self.finish_term()?;
        let names = || TERMS.iter().map(|term| term.name);
        let term = TERMS.iter().find(|term| term.name == name).ok_or_else(|| {
            format!("there is no term {}{}", quoted(name), suggestion(name, names()))
        })?;
        if self.pairs[term.term.start()].is_some() {
            return Err(format!("{name} is given twice"));
        }
        (self.term, self.next) = (Some(term), 0);
        Ok(())
    }

    fn finish_term(&self) -> Result<(), String> {
        match self.term.filter(|term| self.next < term.length) {
            Some(term) => {
                Err(format!("{} takes {} weights, but has {}", term.name, term.length, self.next))
            }
            None => Ok(()),
        }
    }
}

/// `early/late`, or one number for both.
fn read_pair(word: &str) -> Result<Pair, String> {
    let (early, late) = word.split_once('/').unwrap_or((word, word));
    let read =
        |text: &str| text.parse().ok().filter(|n| (-LARGEST_WEIGHT..=LARGEST_WEIGHT).contains(n));
    read(early).zip(read(late)).map(|(early, late)| Pair::new(early, late)).ok_or_else(|| {
        format!(
            "{} is not a weight such as 30/-5, in whole numbers up to {LARGEST_WEIGHT}",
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
        for term in TERMS {
            writeln!(out, "\n# {}\n{}", term.meaning, term.name)?;
            for row in self.0[term.indices()].chunks(PER_ROW) {
                let cell =
                    |pair: &Pair| format!(" {:>9}", format!("{}/{}", pair.early(), pair.late()));
                writeln!(out, "{}", row.iter().map(cell).collect::<String>())?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn weights_survive_their_file_however_it_is_saved() {
        let text = Weights::default().to_string();
        let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(Weights::read(Cursor::new(from_windows)), Ok(Weights::default()));
        let by_hand = "stratagem weights 1\nmaterial 100 300 300/300 500 900 # plain";
        assert_eq!(Weights::read(by_hand.as_bytes()), Ok(Weights::material()));
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (body, fault) in [
            ("1\ntempoo 3", "line 2: there is no term"),
            ("1\ntempo 3 4", "line 2: tempo takes only 1"),
            ("1\noutpost 3\ntempo 1", "line 3: outpost takes 2 weights, but has 1"),
            ("1\noutpost 3", "at the end: outpost takes 2"),
            ("1\ntempo 1\ntempo 2", "line 3: tempo is given twice"),
            ("1\n\ntempo -2147483648", "line 3: "),
            ("2\n", "line 1: this is version"),
        ] {
            let error = Weights::read(Cursor::new(format!("{HEADER} {body}"))).unwrap_err();
            assert!(error.starts_with(fault), "{error}");
        }
    }
}
