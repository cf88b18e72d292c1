//! The standings of a match, from the first player's side, as text and as JSON.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::ops::AddAssign;

use serde::Serialize;
use stratagem_engine::external::FaultKind;

use super::FinishedGame;
use super::statistics::{Hypothesis, Pentanomial, Sprt};

/// With few openings, players whose games vary may still repeat some by chance.
const LEAST_REPEATS_TO_END: usize = 10;

#[derive(Debug, Clone, Default, Serialize)]
pub struct MatchSummary {
    players: [PlayerSummary; 2],
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    pairs: Pentanomial,
    /// Those with a game that had been played before, move for move. They tell nothing new.
    repeated_pairs: u64,
    elo: Option<f64>,
    elo_error: Option<f64>,
    sprt: Option<SprtStatus>,
    /// The half points of each game that waits for the other of its pair, and whether it was new.
    #[serde(skip)]
    unpaired: HashMap<usize, (usize, bool)>,
    /// The other pairs, on which the Elo and the test rest.
    #[serde(skip)]
    evidence: Pentanomial,
    #[serde(skip)]
    fingerprints: HashSet<u64>,
    #[serde(skip)]
    repeats_running: usize,
}

#[derive(Debug, Clone, Default, Serialize)]
struct PlayerSummary {
    name: String,
    faults: Faults,
    guesses: PonderStats,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
struct Faults {
    crash: u64,
    hang: u64,
    illegal: u64,
    time: u64,
}

/// A player's guesses at the opponent's next move: those that it would ponder on.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub(super) struct PonderStats {
    pub made: u64,
    pub correct: u64,
}

impl AddAssign for PonderStats {
    fn add_assign(&mut self, more: PonderStats) {
        self.made += more.made;
        self.correct += more.correct;
    }
}

#[derive(Debug, Clone, Serialize)]
struct SprtStatus {
    #[serde(flatten)]
    hypotheses: Sprt,
    llr: f64,
    bound: f64,
    accepted: Option<Hypothesis>,
}

impl SprtStatus {
    fn new(hypotheses: Sprt, pairs: &Pentanomial) -> SprtStatus {
        let (llr, accepted) = (hypotheses.log_likelihood_ratio(pairs), hypotheses.accepted(pairs));
        SprtStatus { hypotheses, llr, bound: Sprt::bound(), accepted }
    }
}

impl MatchSummary {
    pub(super) fn new(names: [String; 2], sprt: Option<Sprt>) -> MatchSummary {
        let players = names.map(|name| PlayerSummary { name, ..PlayerSummary::default() });
        let sprt = sprt.map(|sprt| SprtStatus::new(sprt, &Pentanomial::default()));
        MatchSummary { players, sprt, ..MatchSummary::default() }
    }

    pub(super) fn add(&mut self, played: &FinishedGame) {
        let first = played.side_of_first_player();
        let (count, half_points) = match played.game.outcome.winner() {
            Some(winner) if winner == first => (&mut self.wins, 2),
            Some(_) => (&mut self.losses, 0),
            None => (&mut self.draws, 1),
        };
        *count += 1;
        self.games += 1;
        let is_new = self.fingerprints.insert(played.fingerprint());
        self.add_to_pair(played.number.div_ceil(2), half_points, is_new);
        for (player, side) in self.players.iter_mut().zip([first, !first]) {
            player.guesses += played.guesses[side];
            if let Some((_, kind)) = played.fault.filter(|(culprit, _)| *culprit == side) {
                player.faults.add(kind);
            }
        }
    }

    fn add_to_pair(&mut self, pair: usize, half_points: usize, is_new: bool) {
        let Some((other, is_other_new)) = self.unpaired.remove(&pair) else {
            self.unpaired.insert(pair, (half_points, is_new));
            return;
        };
        self.pairs.0[half_points + other] += 1;
        if !(is_new && is_other_new) {
            (self.repeated_pairs, self.repeats_running) =
                (self.repeated_pairs + 1, self.repeats_running + 1);
            return;
        }
        self.evidence.0[half_points + other] += 1;
        self.repeats_running = 0;
        (self.elo, self.elo_error) = (self.evidence.elo(), self.evidence.elo_error());
        self.sprt = self.sprt.take().map(|test| SprtStatus::new(test.hypotheses, &self.evidence));
    }

    /// A test also ends, undecided, once a whole round of the openings has brought no new pair.
    pub(super) fn is_over(&self, openings: usize) -> bool {
        let is_stale = self.repeats_running >= openings.max(LEAST_REPEATS_TO_END);
        self.sprt.as_ref().is_some_and(|test| test.accepted.is_some() || is_stale)
    }

    /// The standings on one line.
    pub fn progress(&self) -> String {
        let test = self.sprt.as_ref().map(|test| format!(", LLR {:.2}", test.llr));
        format!("{}, Elo {}{}", self.score(), self.elo_in_words(), test.unwrap_or_default())
    }

    fn score(&self) -> String {
        let MatchSummary { wins, draws, losses, games, .. } = *self;
        let share = percentage(2 * wins + draws, 2 * games);
        format!("+{wins} ={draws} -{losses} of {games}, {share}")
    }

    fn elo_in_words(&self) -> String {
        match (self.elo, self.elo_error) {
            (Some(elo), Some(error)) => format!("{elo:+.1} ± {error:.1}"),
            (Some(elo), None) => format!("{elo:+.1} with an unknown error"),
            (None, _) => "unknown".to_owned(),
        }
    }
}

fn percentage(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

impl Faults {
    fn add(&mut self, kind: FaultKind) {
        *match kind {
            FaultKind::Crash => &mut self.crash,
            FaultKind::Hang => &mut self.hang,
            FaultKind::Illegal => &mut self.illegal,
            FaultKind::Time => &mut self.time,
        } += 1;
    }
}

impl fmt::Display for MatchSummary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = &self.players;
        writeln!(out, "{} against {}", first.name, second.name)?;
        writeln!(out, "Score  {}", self.score())?;
        writeln!(out, "Pairs  {:?} with 0, ½, 1, 1½ and 2 points", self.pairs.0)?;
        if self.repeated_pairs > 0 {
            let (count, advice) = (self.repeated_pairs, "give more --openings");
            writeln!(
                out,
                "       {count} of them repeat earlier games, and do not count below; {advice}"
            )?;
        }
        writeln!(out, "Elo    {}", self.elo_in_words())?;
        if let Some(test) = &self.sprt {
            writeln!(out, "SPRT   {test}")?;
        }
        write!(out, "{first}\n{second}")
    }
}

impl fmt::Display for SprtStatus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sprt { elo0, elo1 } = self.hypotheses;
        write!(out, "LLR {:.2} of ±{:.2}: ", self.llr, self.bound)?;
        match self.accepted {
            Some(Hypothesis::H0) => write!(out, "H0 is accepted, {elo0} Elo rather than {elo1}"),
            Some(Hypothesis::H1) => write!(out, "H1 is accepted, {elo1} Elo rather than {elo0}"),
            None => write!(out, "undecided between {elo0} and {elo1} Elo"),
        }
    }
}

impl fmt::Display for PlayerSummary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Faults { crash, hang, illegal, time }, name) = (&self.faults, &self.name);
        if self.faults == Faults::default() {
            write!(out, "{name}: no faults")?;
        } else {
            write!(
                out,
                "{name}: faults: {crash} crash, {hang} hang, {illegal} illegal, {time} time"
            )?;
        }
        match self.guesses {
            PonderStats { made: 0, .. } => Ok(()),
            PonderStats { made, correct } => {
                write!(out, "; {} of {made} ponder guesses correct", percentage(correct, made))
            }
        }
    }
}
