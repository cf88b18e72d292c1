//! The lines that the engine sends.

use std::time::Duration;

use shakmaty::{CastlingMode, Move};
use stratagem_core::notation::{coordinates, numbered_line, san};
use stratagem_core::{Ending, Position};

use crate::driver::Engine;
use crate::driver::options::{Description, Kind, Listed, OPTIONS};
use crate::{Books, Report};

const MATE_SCORE: i32 = 100_000;
/// In bytes. xboard copies the parts of a line into buffers of 512.
const LONGEST_TEXT: usize = 460;
const MOST_PLIES: usize = 30;
/// Anywhere in a line, xboard takes these for a claim, for the refusal of a move, or for the last
/// words of an engine that failed to start.
const FATAL_PHRASES: [&str; 9] = [
    "game is a draw",
    "llegal move",
    "no matching move",
    "not found",
    "No such file",
    "unknown host",
    "No remote directory",
    "can't alloc",
    "Permission denied",
];

pub fn features(engine: &Engine) -> Vec<String> {
    let fixed = [
        concat!(
            "myname=\"Stratagem ",
            env!("CARGO_PKG_VERSION"),
            "\" variants=\"normal,fischerandom\""
        ),
        "ping=1 setboard=1 usermove=1 playother=1 sigint=0 colors=0 debug=1",
        "analyze=1 exclude=1 draw=1 nps=1 memory=1 smp=1 egt=\"syzygy\"",
    ];
    let options = OPTIONS.iter().filter(|option| option.listed != Listed::Uci);
    // Some clients misread a name that has a space.
    let options = options.map(|option| {
        format!("option=\"{} {}\"", option.name.replace(' ', ""), kind(option, engine))
    });
    let features = fixed.map(str::to_owned).into_iter().chain(options).chain(["done=1".to_owned()]);
    features.map(|feature| format!("feature {feature}")).collect()
}

fn kind(option: &Description, engine: &Engine) -> String {
    match option.listed_kind(engine) {
        Kind::Text(_) => {
            format!("-string {}", option.default_text(engine).replace(['"', '\\'], ""))
        }
        Kind::Number([default, least, most], _) => format!("-spin {default} {least} {most}"),
        Kind::Check(default, _) => format!("-check {}", u8::from(default)),
        Kind::Button(_) => "-button".to_owned(),
    }
}

/// Breaks up the phrases that xboard would act on wherever they stand, and cuts a long text short.
pub fn defused(text: &str) -> String {
    let text = text.replace(char::is_control, " ").replace("Draw", "draw");
    // As a line's second word, three full stops announce a move.
    let text = match text.trim_start().strip_prefix("... ") {
        Some(rest) => format!("...{}", rest.trim_start()),
        None => text,
    };
    let text = FATAL_PHRASES
        .iter()
        .fold(text, |text, phrase| text.replace(phrase, &phrase.replace(' ', "-")));
    let text = if text.contains("draw") { text.replace("offer", "of-fer") } else { text };
    text[..text.floor_char_boundary(LONGEST_TEXT)].to_owned()
}

pub fn written(position: &Position, legal: Move, is_chess960: bool) -> String {
    let is_chess960 = is_chess960 || position.castling_mode() == CastlingMode::Chess960;
    match legal.castling_side().filter(|_| is_chess960) {
        Some(side) => if side.is_king_side() { "O-O" } else { "O-O-O" }.to_owned(),
        None => coordinates(position.chess(), legal),
    }
}

pub fn result(ending: Ending) -> String {
    match ending {
        Ending::Checkmate { winner } => {
            winner.fold_wb("1-0 {White mates}", "0-1 {Black mates}").to_owned()
        }
        _ => format!("1/2-1/2 {{{ending}}}"),
    }
}

/// As many sentences as fit follow the moves in a comment, where clients stop looking for moves.
pub fn thinking(
    report: &Report,
    position: &Position,
    elapsed: Duration,
    sentences: &[String],
) -> String {
    let Report { depth, score, nodes, line, .. } = report;
    let score =
        score.mate().map_or(score.normalised(), |moves| moves + MATE_SCORE * score.0.signum());
    let line = numbered_line(position.chess(), &line[..line.len().min(MOST_PLIES)]);
    let figures = format!("{depth} {score} {} {nodes} {line}", elapsed.as_millis() / 10);
    let with_words = |count: usize| {
        let words = sentences[..count].join(" ").replace('{', "(").replace('}', ")");
        defused(&format!("{figures} {{{words}}}"))
    };
    let fitting = (1..=sentences.len()).rev().map(with_words).find(|line| line.ends_with('}'));
    fitting.unwrap_or(figures)
}

/// The answer to `bk`: indented lines, and then an empty one.
pub fn book_lines(books: &Books, position: &Position) -> Vec<String> {
    let (entries, forbidden) = (books.book.entries(position), books.anti_book.forbidden(position));
    let total: f64 = entries.iter().map(|entry| f64::from(entry.weight)).sum();
    let line = |legal: Move, note: &str| format!(" {:7} {note}", san(position.chess(), legal));
    let listed = entries.iter().filter(|entry| !forbidden.contains(&entry.played)).map(|entry| {
        line(entry.played, &format!("{:.1}%", 100.0 * f64::from(entry.weight) / total.max(1.0)))
    });
    let mut lines: Vec<String> =
        listed.chain(forbidden.iter().map(|&legal| line(legal, "forbidden"))).collect();
    lines.extend(lines.is_empty().then(|| " The books have nothing for this position.".to_owned()));
    lines.push(String::new());
    lines
}

/// A line that xboard ignores.
pub fn comment(text: &str) -> String {
    format!("# {}", defused(text))
}
