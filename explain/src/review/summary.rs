//! How each player did, over all the games of a file.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use serde::Serialize;
use shakmaty::Color;
use stratagem_core::notation::numbered;
use stratagem_core::pgn::glyph_sign;
use stratagem_core::text::printable;

use super::record::tenths;
use super::{Review, Verdict};
use crate::english::{filled, in_words};
use crate::games::player;
use crate::players::is_same_player;
use crate::scale::{self, Judgement};

const MOST_TURNING_POINTS: usize = 3;
const MOST_MOTIFS: usize = 5;

/// The players in the order of their first games.
#[derive(Default)]
pub struct Summary {
    players: Vec<Scorecard>,
    places: HashMap<String, usize>,
    /// Whether spellings that may be of one person count as one.
    joins_spellings: bool,
}

/// Its fields are the JSON of `stratagem review --summary`.
#[derive(Default, Serialize)]
pub struct Scorecard {
    player: String,
    games: usize,
    moves: usize,
    /// The mean of the games'.
    accuracy: f64,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
    finds: usize,
    allowed: BTreeMap<String, usize>,
    missed: BTreeMap<String, usize>,
    pub(super) turning_points: Vec<TurningPoint>,
    /// The sum of the games' accuracies, and how many have one.
    #[serde(skip)]
    accuracies: (f64, usize),
}

/// An error that changed how the player stood.
#[derive(Serialize)]
pub(super) struct TurningPoint {
    game: usize,
    ply: usize,
    text: String,
    loss: f64,
}

impl Summary {
    /// For the games of a player that was asked for by name, however they spell it.
    pub fn of_one_player() -> Summary {
        Summary { joins_spellings: true, ..Summary::default() }
    }

    pub fn add(&mut self, review: &Review) {
        for &side in &review.sides {
            let name = player(&review.game, side);
            let mut known = self.players.iter().take_while(|_| self.joins_spellings);
            let alike = || {
                known.position(|it| is_same_player(&it.player, name)).unwrap_or(self.players.len())
            };
            let place = *self.places.entry(name.to_owned()).or_insert_with(alike);
            if place == self.players.len() {
                self.players.push(Scorecard { player: name.to_owned(), ..Scorecard::default() });
            }
            self.players[place].add(review, side);
        }
    }

    /// Those with the most games first.
    pub fn players(&self) -> Vec<&Scorecard> {
        let mut players: Vec<&Scorecard> = self.players.iter().collect();
        players.sort_by_key(|card| std::cmp::Reverse(card.games));
        players
    }
}

impl Scorecard {
    pub(super) fn in_game(review: &Review, side: Color) -> Scorecard {
        let mut card =
            Scorecard { player: player(&review.game, side).to_owned(), ..Scorecard::default() };
        card.add(review, side);
        card
    }

    fn add(&mut self, review: &Review, side: Color) {
        self.games += 1;
        for verdict in review.verdicts.iter().filter(|verdict| verdict.position.turn() == side) {
            self.count(verdict);
            self.turning_points.extend(turning_point(review.number, verdict));
        }
        if let Some(accuracy) = review.accuracy(side) {
            self.accuracies = (self.accuracies.0 + accuracy, self.accuracies.1 + 1);
            self.accuracy = tenths(self.accuracies.0 / self.accuracies.1 as f64);
        }
        self.turning_points.sort_by(|first, second| second.loss.total_cmp(&first.loss));
        self.turning_points.truncate(MOST_TURNING_POINTS);
    }

    fn count(&mut self, verdict: &Verdict) {
        self.moves += 1;
        self.finds += usize::from(verdict.is_find());
        let counts = [&mut self.inaccuracies, &mut self.mistakes, &mut self.blunders];
        for (count, judgement) in counts.into_iter().zip(Judgement::ERRORS) {
            *count += usize::from(verdict.judgement == judgement);
        }
        let told = &verdict.commentary;
        for (tally, shown) in
            [(&mut self.allowed, &told.punishment), (&mut self.missed, &told.better)]
        {
            shown.motifs.iter().for_each(|motif| *tally.entry(motif.clone()).or_default() += 1);
        }
    }
}

fn turning_point(game: usize, verdict: &Verdict) -> Option<TurningPoint> {
    let [from, to] = [&verdict.comparison.best, &verdict.comparison.played]
        .map(|it| crate::english::verdict::standing(scale::Standing::of(it.score)));
    let mark = glyph_sign(verdict.judgement.glyph()?);
    (from != to && verdict.judgement >= Judgement::Mistake).then(|| TurningPoint {
        game,
        ply: verdict.index + 1,
        text: format!(
            "{}{mark} from {from} to {to}",
            numbered(verdict.position.chess(), verdict.played())
        ),
        loss: tenths(verdict.comparison.loss()),
    })
}

fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

fn commonest(tally: &BTreeMap<String, usize>) -> String {
    let mut motifs: Vec<(&String, &usize)> = tally.iter().collect();
    motifs.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let entries = motifs
        .iter()
        .take(MOST_MOTIFS)
        .map(|(motif, count)| format!("{} {count}", in_words(motif)));
    entries.collect::<Vec<_>>().join(", ")
}

impl Scorecard {
    pub(super) const TURNING_POINTS: &str = "Turning points";

    /// Labelled lines, without those that would be empty.
    pub(super) fn rows(&self) -> Vec<(&'static str, String)> {
        let errors = [
            counted(self.inaccuracies, "inaccuracy", "inaccuracies"),
            counted(self.mistakes, "mistake", "mistakes"),
            counted(self.blunders, "blunder", "blunders"),
        ];
        let place = |point: &TurningPoint| match self.games {
            1 => point.text.clone(),
            _ => format!("{} (game {})", point.text, point.game),
        };
        let games =
            if self.games > 1 { format!(" of {} games", self.games) } else { String::new() };
        let moves = counted(self.moves, "move", "moves");
        let mut rows = vec![
            ("Accuracy", format!("{:.0}% in {moves}{games}", self.accuracy)),
            ("Errors", errors.join(", ")),
            ("Found", counted(self.finds, "combination", "combinations")),
            ("Allowed", commonest(&self.allowed)),
            ("Missed", commonest(&self.missed)),
            (
                Scorecard::TURNING_POINTS,
                self.turning_points.iter().map(place).collect::<Vec<_>>().join("; "),
            ),
        ];
        let is_idle = |label: &str| self.moves == 0 || (label == "Found" && self.finds == 0);
        rows.retain(|(label, text)| !text.is_empty() && !is_idle(label));
        rows
    }

    pub(super) fn name(&self) -> &str {
        &self.player
    }
}

impl fmt::Display for Scorecard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", printable(&self.player))?;
        self.rows().iter().try_for_each(|(label, text)| {
            let lead = format!("  {label:16}");
            writeln!(out, "{}", filled(text, &lead, lead.len()))
        })
    }
}
