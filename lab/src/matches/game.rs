//! Referees one game.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use shakmaty::{ByColor, Color, KnownOutcome, Move, Outcome};
use stratagem_core::notation::{read_move, side_name};
use stratagem_core::pgn::{Game, Ply};
use stratagem_core::text::quoted;
use stratagem_core::{Ending, Position};
use stratagem_engine::external::{Fault, FaultKind};

use super::MatchRules;
use super::adjudication::for_white;
use super::engine::{EngineReply, EngineSlot, GameState, SearchInfo};
use super::limit::{Limit, RefereeClock};
use super::openings::Opening;
use super::summary::PonderStats;

/// A finished game.
pub struct FinishedGame {
    /// From 1. Games 1 and 2 are a pair, and the first player has White in the odd ones.
    pub number: usize,
    pub game: Game,
    /// Why it ended, in words.
    pub reason: String,
    /// The side that forfeited, and how.
    pub(super) fault: Option<(Color, FaultKind)>,
    pub(super) guesses: ByColor<PonderStats>,
}

impl FinishedGame {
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

enum GameEnd {
    Rule(Ending),
    Resignation(Color),
    Adjudication(KnownOutcome),
    Forfeit(Color, Fault),
}

impl GameEnd {
    /// The result, PGN's `Termination` tag, and the reason in words.
    fn described(&self) -> (KnownOutcome, &'static str, String) {
        let loss = |loser: Color, termination, cause: &str| {
            let outcome = KnownOutcome::Decisive { winner: !loser };
            (outcome, termination, format!("{} {cause}", side_name(loser)))
        };
        match *self {
            GameEnd::Rule(ending @ Ending::Checkmate { winner }) => {
                (KnownOutcome::Decisive { winner }, "normal", ending.to_string())
            }
            GameEnd::Rule(ending) => (KnownOutcome::Draw, "normal", ending.to_string()),
            GameEnd::Resignation(side) => loss(side, "normal", "resigns"),
            GameEnd::Adjudication(KnownOutcome::Decisive { winner }) => {
                loss(!winner, "adjudication", "loses by adjudication")
            }
            GameEnd::Adjudication(draw) => {
                (draw, "adjudication", "Draw by adjudication".to_owned())
            }
            GameEnd::Forfeit(side, ref fault) => loss(side, fault.kind.termination(), &fault.cause),
        }
    }
}

/// Plays the game with this index in the match, unless the match ends first.
pub fn play(
    index: usize,
    opening: &Opening,
    [first, second]: &mut [EngineSlot; 2],
    rules: &MatchRules,
    is_over: &AtomicBool,
) -> Option<FinishedGame> {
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
    slots: ByColor<&'a mut EngineSlot<'b>>,
    rules: &'a MatchRules,
    state: GameState,
    game: Game,
    /// White's view for each ply since the opening.
    scores: Vec<Option<i32>>,
    /// The move that the side not on move expects.
    guess: Option<Move>,
    guesses: ByColor<PonderStats>,
}

impl<'a, 'b> Referee<'a, 'b> {
    fn new(
        slots: ByColor<&'a mut EngineSlot<'b>>,
        start: &Position,
        rules: &'a MatchRules,
    ) -> Self {
        let clocks = ByColor::new_with(|side| match slots[side].limit {
            Limit::Clock(control) => Some(RefereeClock::new(control)),
            Limit::Nodes(_) => None,
        });
        let (state, game) =
            (GameState { position: start.clone(), clocks }, Game::new(start.clone()));
        let (scores, guess, guesses) = Default::default();
        Referee { slots, rules, state, game, scores, guess, guesses }
    }

    fn play_opening_move(&mut self, played: Move) {
        if let Some(clock) = &mut self.state.clocks[self.state.position.turn()] {
            clock.record_opening_move();
        }
        self.record(played, "book".to_owned());
    }

    fn record(&mut self, played: Move, comment: String) {
        self.game.plies.push(Ply { comments: vec![comment], ..played.into() });
        self.state.position = self.state.position.play(played);
    }

    fn begin(&mut self) -> Result<(), GameEnd> {
        [Color::White, Color::Black].into_iter().try_for_each(|side| {
            let begun = self.slots[side].engine().and_then(|it| it.begin_game(&self.game.start));
            begun.map_err(|fault| GameEnd::Forfeit(side, fault))
        })
    }

    fn play_turn(&mut self) -> Result<(), GameEnd> {
        let (side, asked) = (self.state.position.turn(), Instant::now());
        let forfeit = |fault| GameEnd::Forfeit(side, fault);
        let EngineReply::Move { text, came, info } = self.ask(asked).map_err(forfeit)? else {
            return Err(GameEnd::Resignation(side));
        };
        let illegal =
            |_| FaultKind::Illegal.because(format!("plays the illegal move {}", quoted(&text)));
        let engine = self.slots[side].engine().map_err(forfeit)?;
        let played = engine
            .read_move(self.state.position.chess(), &text)
            .map_err(illegal)
            .map_err(forfeit)?;
        let in_line = expected_reply(&self.state.position, played, &info);
        self.accept(played, &info, came.saturating_duration_since(asked));
        self.judge()?;
        let named = self.slots[side].engine().and_then(|engine| engine.ponder(&self.state));
        self.guess = named.map_err(forfeit)?.or(in_line);
        Ok(())
    }

    fn ask(&mut self, asked: Instant) -> Result<EngineReply, Fault> {
        let side = self.state.position.turn();
        let clock = self.state.clocks[side];
        let time = clock.map_or(self.rules.timeout, |clock| clock.remaining + self.rules.margin);
        let reply = self.slots[side].engine()?.think(&self.state, asked + time);
        reply.map_err(|fault| match fault.kind {
            FaultKind::Hang if clock.is_some() => FaultKind::Time.because("loses on time"),
            _ => fault,
        })
    }

    fn accept(&mut self, played: Move, info: &SearchInfo, spent: Duration) {
        let side = self.state.position.turn();
        if let Some(clock) = &mut self.state.clocks[side] {
            clock.record_move(spent);
        }
        if let Some(guess) = self.guess.take() {
            self.guesses[!side] += PonderStats { made: 1, correct: u64::from(guess == played) };
        }
        self.scores.push(info.score.map(|score| for_white(score, side)));
        let score = info.score.map(|score| format!("{score}/{} ", info.depth));
        self.record(played, format!("{}{:.3}s", score.unwrap_or_default(), spent.as_secs_f64()));
    }

    fn judge(&self) -> Result<(), GameEnd> {
        let adjudicated =
            || self.rules.adjudication.verdict(&self.scores).map(GameEnd::Adjudication);
        self.state.position.ending().map(GameEnd::Rule).or_else(adjudicated).map_or(Ok(()), Err)
    }

    fn conclude(mut self, number: usize, end: &GameEnd) -> FinishedGame {
        let (outcome, termination, reason) = end.described();
        self.game.outcome = Outcome::Known(outcome);
        self.write_tags(number, termination);
        let last = self.game.plies.last_mut();
        last.map_or(&mut self.game.comments, |ply| &mut ply.comments).push(reason.clone());
        let fault = match end {
            GameEnd::Forfeit(side, fault) => Some((*side, fault.kind)),
            _ => None,
        };
        for side in Color::ALL {
            let is_at_fault = fault.is_some_and(|(culprit, _)| culprit == side);
            self.slots[side].end_game(self.game.outcome, is_at_fault);
        }
        FinishedGame { number, game: self.game, reason, fault, guesses: self.guesses }
    }

    fn write_tags(&mut self, number: usize, termination: &str) {
        let (game, ByColor { white, black }) = (&mut self.game, &self.slots);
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
fn expected_reply(before: &Position, played: Move, info: &SearchInfo) -> Option<Move> {
    let [first, second] = info.line.as_slice() else { return None };
    read_move(before.chess(), first).ok().filter(|&first| first == played)?;
    read_move(before.play(played).chess(), second).ok()
}
