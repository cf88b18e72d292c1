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
#![warn(missing_docs)]

use std::fmt;
use std::path::Path;
use std::time::Duration;

use stratagem_coach::Question;
use stratagem_core::{Stop, fen};
use stratagem_lisp::Host;
use stratagem_player::{Mode, Settings};

/// A bad position, mode or script. Its message names the cause and the place.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn error(cause: impl ToString) -> Error {
    Error(cause.to_string())
}

/// Who picks the move, and with how much effort. By default: `hybrid`, for under a second.
#[derive(Debug, Clone, Default)]
pub struct Options(Settings);

impl Options {
    /// `hybrid`, `plans`, `goals`, `search`, `mcts`, `practical`, or the name of a planner that a script has registered.
    #[must_use]
    pub fn mode(self, name: &str) -> Options {
        Options(Settings { mode: Mode::named(name), ..self.0 })
    }

    /// Limits the nodes. With this limit alone, the same question always gets the same answer.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Options {
        Options(Settings { nodes: Some(nodes), ..self.0 })
    }

    /// Limits the time.
    #[must_use]
    pub fn time(self, time: Duration) -> Options {
        Options(Settings { time: Some(time), ..self.0 })
    }
}

/// A Scheme environment with the built-in knowledge. Starting one takes most of a second.
pub struct Engine(Host);

impl Engine {
    /// Starts an engine. It loads no start-up script of the user's.
    pub fn new() -> Result<Engine, Error> {
        let host =
            Host::start(&[&stratagem_player::SECTION, &stratagem_coach::SECTION]).map_err(error)?;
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
        let position = fen::read(fen).map_err(error)?.position;
        options.0.mode.check(&self.0.rulebook()).map_err(error)?;
        Ok(Explanation(
            Question { position: &position, asked: None, settings: &options.0 }
                .put_to(&self.0, Stop::default()),
        ))
    }
}

/// A move with its reasons. It displays as their text, and serialises as `explain --json` does.
#[derive(Debug, Clone, serde::Serialize)]
#[serde(transparent)]
pub struct Explanation(stratagem_coach::Explanation);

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
