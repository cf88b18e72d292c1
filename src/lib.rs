//! Stratagem as a library: give it a position, and read which move wins and why.
//!
//! ```
//! use stratagem::{Engine, Options};
//!
//! let engine = Engine::new()?;
//! let options = Options::default().mode("plans").nodes(1000);
//! let explanation = engine.explain("6k1/pp3pp1/3q4/4N3/8/8/PP3PP1/1K5R w", &options)?;
//! assert_eq!(explanation.san(), Some("Rh8+"));
//! assert!(explanation.motifs().iter().any(|motif| motif == "attraction"));
//! println!("{explanation}");
//! # Ok::<(), stratagem::Error>(())
//! ```
//!
//! A [`Position`] keeps the moves that led to it, and any move in it can be asked about:
//!
//! ```
//! use stratagem::{Engine, Options, Position};
//!
//! let position = Position::default().play("e4 e5 Bc4 Nc6 Qh5")?;
//! let verdict = Engine::new()?.judge(&position, "Nf6", &Options::default().nodes(5000))?;
//! assert!(verdict.to_string().contains("Qxf7#"));
//! # Ok::<(), stratagem::Error>(())
//! ```
#![warn(missing_docs)]

use std::fmt;
use std::path::Path;
use std::time::Duration;

use shakmaty::Color;
use stratagem_core::text::Lines;
use stratagem_core::{fen, notation, pgn};
use stratagem_engine::{Job, Mode, Session, Settings};
use stratagem_lisp::Host;

/// A bad position, move, game, mode or script, or a review that was stopped. Its message names the cause and the place.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn error(cause: impl ToString) -> Error {
    Error(cause.to_string())
}

/// Who picks the move, and with how much effort. By default: `hybrid`, for under a second.
#[derive(Debug, Clone, Default)]
pub struct Options {
    settings: Settings,
    stop: Stop,
}

impl Options {
    /// `hybrid`, `plans`, `goals`, `search`, `mcts`, `practical`, or the name of a planner that a script has registered.
    #[must_use]
    pub fn mode(self, name: &str) -> Options {
        Options { settings: Settings { mode: Mode::named(name), ..self.settings }, ..self }
    }

    /// Has `hybrid` follow the plan of this name, for as long as it is sound.
    #[must_use]
    pub fn plan(self, name: &str) -> Options {
        Options { settings: Settings { plan: Some(name.to_owned()), ..self.settings }, ..self }
    }

    /// Limits the nodes. With this limit alone, the same question always gets the same answer.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Options {
        Options { settings: Settings { nodes: Some(nodes), ..self.settings }, ..self }
    }

    /// Limits the time.
    #[must_use]
    pub fn time(self, time: Duration) -> Options {
        Options { settings: Settings { time: Some(time), ..self.settings }, ..self }
    }

    /// Lets another thread end the work early.
    #[must_use]
    pub fn stop(self, stop: &Stop) -> Options {
        Options { stop: stop.clone(), ..self }
    }
}

/// A flag that ends work early. Clones share it.
#[derive(Debug, Clone, Default)]
pub struct Stop(stratagem_core::Stop);

impl Stop {
    /// Makes every choice that has this flag answer with its best move so far, and every review fail.
    /// The flag stays raised.
    pub fn raise(&self) {
        self.0.raise();
    }
}

/// A position with the moves that led to it, which repetitions and plans under way depend on.
/// The default is the start position.
#[derive(Debug, Clone, Default)]
pub struct Position(stratagem_core::Position);

impl Position {
    /// Reads a FEN or an EPD record.
    pub fn from_fen(text: &str) -> Result<Position, Error> {
        Ok(Position(fen::read(text).map_err(error)?.position))
    }

    /// The position after some moves, in algebraic notation or in coordinates, with or without their numbers.
    pub fn play(&self, moves: &str) -> Result<Position, Error> {
        notation::play_moves(&self.0, moves).map(Position).map_err(error)
    }

    /// Its FEN, which leaves the history out.
    pub fn fen(&self) -> String {
        self.0.fen()
    }
}

/// A Scheme environment with the built-in knowledge. Any number of threads may use one at once.
pub struct Engine(Host);

impl Engine {
    /// Starts an engine. It loads no start-up script of the user's.
    pub fn new() -> Result<Engine, Error> {
        let host = Host::start(&[]).map_err(error)?;
        host.wake().map(|()| Engine(host)).map_err(error)
    }

    /// Loads a script. Scripts are trusted code.
    pub fn load(&self, script: impl AsRef<Path>) -> Result<(), Error> {
        self.0.load(script.as_ref()).map_err(error)
    }

    /// Evaluates Scheme, and returns how its last value prints, if it has one.
    pub fn evaluate(&self, scheme: &str) -> Result<Option<String>, Error> {
        self.0.evaluate("expression", scheme).map_err(error)
    }

    /// Chooses a move in the position of a FEN or an EPD record, and gives the reasons.
    pub fn explain(&self, fen: &str, options: &Options) -> Result<Explanation, Error> {
        self.choose(&Position::from_fen(fen)?, options)
    }

    /// Chooses a move in a position with its history, and gives the reasons.
    pub fn choose(&self, position: &Position, options: &Options) -> Result<Explanation, Error> {
        self.in_session(options, |session| {
            Explanation(session.explain(&position.0, None, Job::default()))
        })
    }

    /// Says what a given move achieves or allows.
    pub fn judge(
        &self,
        position: &Position,
        asked: &str,
        options: &Options,
    ) -> Result<Explanation, Error> {
        let asked = Some(notation::read_move(position.0.chess(), asked).map_err(error)?);
        self.in_session(options, |session| {
            Explanation(session.explain(&position.0, asked, Job::default()))
        })
    }

    /// Says what a position is about, and what each side should play for. The mode plays no part.
    ///
    /// ```
    /// use stratagem::{Engine, Options, Position};
    ///
    /// let position = Position::default().play("d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7")?;
    /// let assessment = Engine::new()?.assess(&position, &Options::default().nodes(100_000))?;
    /// assert_eq!(assessment.structures(), ["carlsbad"]);
    /// # Ok::<(), stratagem::Error>(())
    /// ```
    pub fn assess(&self, position: &Position, options: &Options) -> Result<Assessment, Error> {
        self.in_session(options, |session| Assessment(session.assess(&position.0, None, None)))
    }

    /// Reviews each game of a PGN text, as `stratagem review` does. The limits are for each position,
    /// and the mode plays no part. `progress` is told the plies that are done, and how many there are in all.
    ///
    /// ```
    /// use stratagem::{Engine, Options};
    ///
    /// let game = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
    /// let reviews = Engine::new()?.review(game, &Options::default().nodes(2000), |_, _| {})?;
    /// assert!(reviews[0].to_string().contains("Nf6??"));
    /// # Ok::<(), stratagem::Error>(())
    /// ```
    pub fn review(
        &self,
        pgn: &str,
        options: &Options,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Vec<Review>, Error> {
        let texts = pgn::split(Lines::new(std::io::Cursor::new(pgn.to_owned())));
        let games: Vec<pgn::Game> =
            texts.map(|text| text.parse().map_err(error)).collect::<Result<_, _>>()?;
        let (mut done, total) = (0, games.iter().map(|game| game.plies.len()).sum());
        let mut count = || {
            done += 1;
            progress(done, total);
        };
        let reviews: Option<Vec<Review>> = self.in_session(options, |session| {
            let review = |(game, number)| {
                session.review(number, game, Color::ALL.to_vec(), &mut count).map(Review)
            };
            games.into_iter().zip(1..).map(review).collect()
        })?;
        reviews.ok_or_else(|| error("the review was stopped"))
    }

    /// The faults of scripts go to the error output.
    fn in_session<T>(
        &self,
        options: &Options,
        work: impl FnOnce(&mut Session) -> T,
    ) -> Result<T, Error> {
        options.settings.check(&self.0.rulebook()).map_err(error)?;
        let mut session = Session::new(self.0.clone(), options.settings.clone())
            .stopped_by(options.stop.0.clone());
        let result = work(&mut session);
        session.warn();
        Ok(result)
    }
}

/// A position's structure, imbalances and plans. It displays as their text, and serialises as `assess --json` does.
#[derive(Debug, Clone, serde::Serialize)]
#[serde(transparent)]
pub struct Assessment(stratagem_explain::Assessment);

impl Assessment {
    /// The names of the structures that stand, as `stratagem find` takes them.
    pub fn structures(&self) -> Vec<&str> {
        self.0.structures.iter().map(|it| it.name.as_str()).collect()
    }

    /// The names of White's plans and of Black's, the best first, as [`Options::plan`] takes them.
    pub fn plans(&self) -> [Vec<&str>; 2] {
        [&self.0.white, &self.0.black]
            .map(|side| side.iter().flat_map(|it| &it.plans).map(|it| it.name.as_str()).collect())
    }

    /// The board with the plans' arrows, as the text of an SVG file.
    pub fn svg(&self) -> String {
        self.0.svg()
    }
}

impl fmt::Display for Assessment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.text)
    }
}

/// A game with a verdict on each move. It displays as `stratagem review` prints a game.
pub struct Review(stratagem_explain::review::Review);

impl Review {
    /// A few sentences on the opening, the structure, and what decided the game.
    pub fn story(&self) -> String {
        self.0.story()
    }

    /// The game with its marks, comments and better lines, as PGN.
    pub fn pgn(&self) -> String {
        self.0.annotated().to_string()
    }

    /// One JSON object for each move, a line each, as `review --json` writes them.
    pub fn json_lines(&self) -> Result<String, Error> {
        self.0.json_lines().map_err(error)
    }
}

impl fmt::Display for Review {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.for_terminal())
    }
}

/// A move with its reasons. It displays as their text, and serialises as `explain --json` does.
#[derive(Debug, Clone, serde::Serialize)]
#[serde(transparent)]
pub struct Explanation(stratagem_explain::Explanation);

impl Explanation {
    /// The move in standard algebraic notation, unless the game is over.
    pub fn san(&self) -> Option<&str> {
        self.0.san.as_deref()
    }

    /// The move and the best play after it, in coordinates.
    pub fn line(&self) -> &[String] {
        &self.0.line
    }

    /// The motifs, by Lichess's names where it has one.
    pub fn motifs(&self) -> &[String] {
        &self.0.motifs
    }

    /// The board with the plan's arrows, as the text of an SVG file.
    pub fn svg(&self) -> String {
        self.0.svg()
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.text)
    }
}
