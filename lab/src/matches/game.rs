//! Referees one game.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use shakmaty::{ByColor, Color, KnownOutcome, Move, Outcome};
use stratagem_core::notation::{read_move, side_name};
use stratagem_core::pgn::{Game, Ply};
use stratagem_core::text::quoted;
use stratagem_core::{Ending, Position};

use super::Rules;
use super::adjudication::for_white;
use super::engine::{Reply, Seat, Table, Thought};
use super::fault::{Fault, FaultKind};
use super::limit::{Clock, Limit};
use super::openings::Opening;
use super::summary::Guesses;

/// A finished game.
pub struct Played {
    /// From 1. Games 1 and 2 are a pair, and the first player has White in the odd ones.
    pub number: usize,
    pub game: Game,
    /// Why it ended, in words.
    pub reason: String,
    /// The side that forfeited, and how.
    pub(super) fault: Option<(Color, FaultKind)>,
    pub(super) guesses: ByColor<Guesses>,
}

impl Played {
    pub fn is_forfeit(&self) -> bool {
        self.fault.is_some()
    }

    /// The same for two games only if the same player had White, and the moves were the same.
    pub(super) fn fingerprint(&self) -> u64 {
        let moves: Vec<Move> = self.game.moves().collect();
        let game =
            (self.side_of_first_player(), self.game.start.key(), moves, self.game.outcome.as_str());
        BuildHasherDefault::<DefaultHasher>::default().hash_one(game)
    }

    pub(super) fn side_of_first_player(&self) -> Color {
        Color::from_white(self.number % 2 == 1)
    }
}

enum End {
    Rule(Ending),
    Resignation(Color),
    Adjudication(KnownOutcome),
    Forfeit(Color, Fault),
}

impl End {
    /// The result, PGN's `Termination` tag, and the reason in words.
    fn described(&self) -> (KnownOutcome, &'static str, String) {
        let loss = |loser: Color, termination, cause: &str| {
            let outcome = KnownOutcome::Decisive { winner: !loser };
            (outcome, termination, format!("{} {cause}", side_name(loser)))
        };
        match *self {
            End::Rule(ending @ Ending::Checkmate { winner }) => {
                (KnownOutcome::Decisive { winner }, "normal", ending.to_string())
            }
            End::Rule(ending) => (KnownOutcome::Draw, "normal", ending.to_string()),
            End::Resignation(side) => loss(side, "normal", "resigns"),
            End::Adjudication(KnownOutcome::Decisive { winner }) => {
                loss(!winner, "adjudication", "loses by adjudication")
            }
            End::Adjudication(draw) => (draw, "adjudication", "Draw by adjudication".to_owned()),
            End::Forfeit(side, ref fault) => loss(side, fault.kind.termination(), &fault.cause),
        }
    }
}

/// Plays the game with this index in the match, unless the match ends first.
pub fn play(
    index: usize,
    opening: &Opening,
    [first, second]: &mut [Seat; 2],
    rules: &Rules,
    is_over: &AtomicBool,
) -> Option<Played> {
    let (white, black) = if index.is_multiple_of(2) { (first, second) } else { (second, first) };
    let mut referee = Referee::new(ByColor { white, black }, &opening.start, rules);
    opening.moves.iter().for_each(|&played| referee.play_opening_move(played));
    let mut progress = referee.begin();
    while progress.is_ok() && !is_over.load(Ordering::Relaxed) {
        progress = referee.play_turn();
    }
    progress.err().map(|end| referee.conclude(index + 1, &end))
}

struct Referee<'a, 'b> {
    seats: ByColor<&'a mut Seat<'b>>,
    rules: &'a Rules,
    table: Table,
    game: Game,
    /// White's view for each ply since the opening.
    scores: Vec<Option<i32>>,
    /// The move that the side not on move expects.
    guess: Option<Move>,
    guesses: ByColor<Guesses>,
}

impl<'a, 'b> Referee<'a, 'b> {
    fn new(seats: ByColor<&'a mut Seat<'b>>, start: &Position, rules: &'a Rules) -> Self {
        let clocks = ByColor::new_with(|side| match seats[side].limit {
            Limit::Clock(control) => Some(Clock::new(control)),
            Limit::Nodes(_) => None,
        });
        let (table, game) = (Table { position: start.clone(), clocks }, Game::new(start.clone()));
        let (scores, guess, guesses) = Default::default();
        Referee { seats, rules, table, game, scores, guess, guesses }
    }

    fn play_opening_move(&mut self, played: Move) {
        if let Some(clock) = &mut self.table.clocks[self.table.position.turn()] {
            clock.record_opening_move();
        }
        self.record(played, "book".to_owned());
    }

    fn record(&mut self, played: Move, comment: String) {
        self.game.plies.push(Ply { comments: vec![comment], ..played.into() });
        self.table.position = self.table.position.play(played);
    }

    fn begin(&mut self) -> Result<(), End> {
        [Color::White, Color::Black].into_iter().try_for_each(|side| {
            let begun = self.seats[side].engine().and_then(|it| it.begin_game(&self.game.start));
            begun.map_err(|fault| End::Forfeit(side, fault))
        })
    }

    fn play_turn(&mut self) -> Result<(), End> {
        let (side, asked) = (self.table.position.turn(), Instant::now());
        let forfeit = |fault| End::Forfeit(side, fault);
        let Reply::Move { text, came, thought } = self.ask(asked).map_err(forfeit)? else {
            return Err(End::Resignation(side));
        };
        let illegal =
            |_| FaultKind::Illegal.because(format!("plays the illegal move {}", quoted(&text)));
        let engine = self.seats[side].engine().map_err(forfeit)?;
        let played = engine
            .read_move(self.table.position.chess(), &text)
            .map_err(illegal)
            .map_err(forfeit)?;
        let in_line = expected_reply(&self.table.position, played, &thought);
        self.accept(played, &thought, came.saturating_duration_since(asked));
        self.judge()?;
        let named = self.seats[side].engine().and_then(|engine| engine.rest(&self.table));
        self.guess = named.map_err(forfeit)?.or(in_line);
        Ok(())
    }

    fn ask(&mut self, asked: Instant) -> Result<Reply, Fault> {
        let side = self.table.position.turn();
        let clock = self.table.clocks[side];
        let time = clock.map_or(self.rules.patience, |clock| clock.remaining + self.rules.margin);
        let reply = self.seats[side].engine()?.think(&self.table, asked + time);
        reply.map_err(|fault| match fault.kind {
            FaultKind::Hang if clock.is_some() => FaultKind::Time.because("loses on time"),
            _ => fault,
        })
    }

    fn accept(&mut self, played: Move, thought: &Thought, spent: Duration) {
        let side = self.table.position.turn();
        if let Some(clock) = &mut self.table.clocks[side] {
            clock.record_move(spent);
        }
        if let Some(guess) = self.guess.take() {
            self.guesses[!side] += Guesses { made: 1, correct: u64::from(guess == played) };
        }
        self.scores.push(thought.score.map(|score| for_white(score, side)));
        let score = thought.score.map(|score| format!("{score}/{} ", thought.depth));
        self.record(played, format!("{}{:.3}s", score.unwrap_or_default(), spent.as_secs_f64()));
    }

    fn judge(&self) -> Result<(), End> {
        let adjudicated = || self.rules.adjudication.verdict(&self.scores).map(End::Adjudication);
        self.table.position.ending().map(End::Rule).or_else(adjudicated).map_or(Ok(()), Err)
    }

    fn conclude(mut self, number: usize, end: &End) -> Played {
        let (outcome, termination, reason) = end.described();
        self.game.outcome = Outcome::Known(outcome);
        self.write_tags(number, termination);
        let last = self.game.plies.last_mut();
        last.map_or(&mut self.game.comments, |ply| &mut ply.comments).push(reason.clone());
        let fault = match end {
            End::Forfeit(side, fault) => Some((*side, fault.kind)),
            _ => None,
        };
        for side in Color::ALL {
            let is_at_fault = fault.is_some_and(|(culprit, _)| culprit == side);
            self.seats[side].end_game(self.game.outcome, is_at_fault);
        }
        Played { number, game: self.game, reason, fault, guesses: self.guesses }
    }

    fn write_tags(&mut self, number: usize, termination: &str) {
        let (game, ByColor { white, black }) = (&mut self.game, &self.seats);
        game.set_tag("Event", "Stratagem match");
        game.set_tag("Date", chrono::Local::now().format("%Y.%m.%d"));
        game.set_tag("Round", number);
        game.set_tag("White", &white.name);
        game.set_tag("Black", &black.name);
        if white.limit == black.limit {
            game.set_tag("TimeControl", white.limit);
        } else {
            game.set_tag("WhiteTimeControl", white.limit);
            game.set_tag("BlackTimeControl", black.limit);
        }
        game.set_tag("Termination", termination);
    }
}

/// The second move of the engine's line, if the first is the one that it played.
fn expected_reply(before: &Position, played: Move, thought: &Thought) -> Option<Move> {
    let [first, second] = thought.line.as_slice() else { return None };
    read_move(before.chess(), first).ok().filter(|&first| first == played)?;
    read_move(before.play(played).chess(), second).ok()
}
