//! The matches of one game, written in each format.

use serde_json::{Map, Value, json};
use shakmaty::Position as _;
use stratagem_core::Position;
use stratagem_core::epd::Record;
use stratagem_core::fen::Reading;
use stratagem_core::notation::{coordinates, numbered, numbered_line, san, side_name};
use stratagem_core::pgn::Game;
use stratagem_core::text::printable;

use super::Hit;
use stratagem_explain::games::heading;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    List,
    Json,
    Count,
    Pgn,
    Epd,
    /// No text, but each game's first hit as an [`Exercise`].
    Exercises,
}

/// A position in which a move works.
#[derive(Debug, Clone)]
pub struct Exercise {
    pub position: Position,
    pub solution: shakmaty::Move,
    /// Of its game.
    pub heading: String,
}

/// A game with at least one match.
pub struct Finding<'a> {
    pub file: &'a str,
    pub number: usize,
    pub game: Game,
    /// What the game was made from, if it is only a position.
    pub record: Option<Record>,
    pub hits: Vec<Hit>,
}

impl Hit {
    fn bindings_in_words(&self) -> String {
        let pairs = self.bindings.iter().map(|(name, square)| format!(", {name} {square}"));
        let missed = self
            .missed
            .map(|it| format!("missed {}, ", numbered(&self.chess, it)))
            .unwrap_or_default();
        format!("{missed}for {}{}", side_name(self.side), pairs.collect::<String>())
    }

    fn variation_in_words(&self) -> Option<String> {
        self.variation.as_ref().map(|(start, moves)| numbered_line(start, moves))
    }
}

impl Finding<'_> {
    pub fn written(self, format: Format) -> String {
        let each = |line: fn(&Self, &Hit) -> String| {
            self.hits.iter().map(|hit| line(&self, hit) + "\n").collect()
        };
        match format {
            Format::Count | Format::Exercises => String::new(),
            Format::List => self.runs().map(|run| printable(&self.listed(run)) + "\n").collect(),
            Format::Json => each(Self::json),
            Format::Epd => each(Self::epd),
            Format::Pgn => self.marked().to_string(),
        }
    }

    pub fn exercise(&self) -> Option<Exercise> {
        let hit = self.hits.first()?;
        let solution = hit.missed.or(hit.played.flatten())?;
        Some(Exercise {
            position: hit.chess.clone().into(),
            solution,
            heading: heading(&self.game),
        })
    }

    /// A pawn structure stands for many moves, and is worth one mention.
    fn runs(&self) -> impl Iterator<Item = &[Hit]> {
        self.hits.chunk_by(|first, second| {
            second.ply <= first.ply + 2
                && (first.side, &first.path, first.missed)
                    == (second.side, &second.path, second.missed)
        })
    }

    fn listed(&self, run: &[Hit]) -> String {
        let (file, number, first) = (self.file, self.number, &run[0]);
        if self.record.is_some() {
            let name = self.game.tag("id").map_or_else(|| self.game.start.fen(), str::to_owned);
            return format!("{file}, position {number}: {name}: {}", first.bindings_in_words());
        }
        let place = match first.played {
            Some(Some(played)) => format!("before {}", numbered(&first.chess, played)),
            Some(None) => format!("at move {}", first.chess.fullmoves()),
            None => "at the end".to_owned(),
        };
        let last = run[run.len() - 1].chess.fullmoves();
        let until = if last > first.chess.fullmoves() {
            format!(" and up to move {last}")
        } else {
            String::new()
        };
        let (heading, bindings) = (heading(&self.game), first.bindings_in_words());
        let variation = first
            .variation_in_words()
            .map(|it| format!("in the variation {it}, "))
            .unwrap_or_default();
        format!("{file}, game {number}: {heading}: {variation}{place}{until}, {bindings}")
    }

    fn json(&self, hit: &Hit) -> String {
        let bindings =
            hit.bindings.iter().map(|(name, square)| (name.clone(), square.to_string().into()));
        let bindings: Map<String, Value> = bindings.collect();
        let fen = Position::from(hit.chess.clone()).fen();
        let side = hit.side.fold_wb("white", "black");
        let mut object = json!({ "file": self.file, "game": self.number, "ply": hit.ply, "fen": fen, "side": side, "bindings": bindings });
        let missed = hit.missed.map(|it| coordinates(&hit.chess, it));
        for (key, value) in [("missed", missed), ("variation", hit.variation_in_words())] {
            value.into_iter().for_each(|value| object[key] = value.into());
        }
        object.to_string()
    }

    fn epd(&self, hit: &Hit) -> String {
        if let Some(record) = &self.record {
            return record.to_string();
        }
        let operations = [
            ("hmvc", Some(hit.chess.halfmoves().to_string())),
            ("fmvn", Some(hit.chess.fullmoves().to_string())),
            ("sm", hit.played.flatten().map(|played| san(&hit.chess, played))),
            ("bm", hit.missed.map(|missed| san(&hit.chess, missed))),
            ("id", Some(format!("{}, game {}, ply {}", self.file, self.number, hit.ply))),
        ];
        let given = operations
            .into_iter()
            .filter_map(|(name, value)| Some((name.to_owned(), vec![value?])));
        let reading = Reading { position: hit.chess.clone().into(), warnings: Vec::new() };
        Record { reading, operations: given.collect() }.to_string()
    }

    /// The game with a comment and coloured squares where each run of matches begins.
    fn marked(&self) -> Game {
        let mut game = self.game.clone();
        for hit in self.runs().map(|run| &run[0]) {
            let squares: Vec<String> =
                hit.bindings.iter().map(|(_, square)| format!("G{square}")).collect();
            let colours = if squares.is_empty() {
                String::new()
            } else {
                format!(" [%csl {}]", squares.join(","))
            };
            comments_at(&mut game, hit).push(format!("MATCH {}{colours}", hit.bindings_in_words()));
        }
        game
    }
}

/// Those that stand just before the next move of a hit's line.
fn comments_at<'a>(game: &'a mut Game, hit: &Hit) -> &'a mut Vec<String> {
    let (mut first, mut plies, mut ply) = (&mut game.comments, &mut game.plies, hit.ply);
    for &(index, which) in &hit.path {
        let variation = &mut plies[index].variations[which];
        (first, plies, ply) = (&mut variation.comments, &mut variation.plies, ply - index);
    }
    ply.checked_sub(1).map_or(first, |last| &mut plies[last].comments)
}
