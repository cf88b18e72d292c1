//! Fetches a player's games from Lichess or Chess.com. Only the name leaves the machine, and only for that site.

mod chesscom;
mod lichess;

use std::io::Read;
use std::time::Duration;

use serde::Deserialize;
use stratagem_core::text::quoted;
use stratagem_rules::Rulebook;
use ureq::Agent;

use crate::library::{Imported, Library};
use crate::{Fault, Result};

/// Lichess asks for a full minute after it has refused a request.
const USUAL_WAIT: u64 = 60;
const LONGEST_WAIT: u64 = 600;
const MOST_TRIES: usize = 3;
const MOST_BYTES: u64 = 64 << 20;
const LONGEST_NAME: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    Lichess,
    Chesscom,
}

/// What is told on the way.
pub enum News<'a> {
    Stored(&'a Imported),
    /// The site has asked for a pause of so many seconds.
    Waiting(u64),
}

/// One visit to a site. Requests go one at a time, as both ask.
struct Visit<'a> {
    site: Site,
    /// In lower case, and safe in an address.
    name: String,
    agent: Agent,
    library: &'a mut Library,
    book: &'a Rulebook,
    total: &'a mut Imported,
    observer: &'a mut dyn FnMut(News),
}

impl Site {
    pub fn title(self) -> &'static str {
        ["Lichess", "Chess.com"][self as usize]
    }

    /// The environment may name a stand-in, for tests.
    fn address(self) -> String {
        let (variable, usual) = match self {
            Site::Lichess => ("STRATAGEM_LICHESS", "https://lichess.org"),
            Site::Chesscom => ("STRATAGEM_CHESSCOM", "https://api.chess.com"),
        };
        std::env::var(variable).unwrap_or_else(|_| usual.to_owned())
    }

    pub(crate) fn check(self, name: &str) -> Result<()> {
        let is_name = (1..=LONGEST_NAME).contains(&name.len())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it));
        let fault = || {
            Fault::Input(format!(
                "{} is not a name on {}, which has letters, digits, _ and -",
                quoted(name),
                self.title()
            ))
        };
        is_name.then_some(()).ok_or_else(fault)
    }

    /// Adds the games that earlier visits have not. Whatever has been stored stays if it fails.
    pub fn fetch(
        self,
        name: &str,
        library: &mut Library,
        book: &Rulebook,
        total: &mut Imported,
        observer: &mut dyn FnMut(News),
    ) -> Result<()> {
        self.check(name)?;
        let config = Agent::config_builder()
            .user_agent(concat!("Stratagem/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(Duration::from_secs(20)))
            .timeout_global(Some(Duration::from_secs(180)));
        let mut visit = Visit {
            site: self,
            name: name.to_lowercase(),
            agent: config.build().into(),
            library,
            book,
            total,
            observer,
        };
        match self {
            Site::Lichess => lichess::fetch(&mut visit),
            Site::Chesscom => chesscom::fetch(&mut visit),
        }
    }
}

impl Visit<'_> {
    fn fault(&self, cause: impl std::fmt::Display) -> Fault {
        Fault::Outside(format!("{}: {cause}", self.site.title()))
    }

    /// None if the site has no such thing.
    fn get(&mut self, path: &str, accepted: &str) -> Result<Option<String>> {
        for tries in 1..=MOST_TRIES {
            let request = self.agent.get(self.site.address() + path).header("Accept", accepted);
            let response = request
                .call()
                .map_err(|it| self.fault(format_args!("it cannot be reached: {it}")))?;
            let wait =
                response.headers().get("Retry-After").and_then(|it| it.to_str().ok()?.parse().ok());
            match (response.status().as_u16(), wait.unwrap_or(USUAL_WAIT)) {
                (200, _) => return self.text(response.into_body().into_reader()).map(Some),
                (404 | 410, _) => return Ok(None),
                (429, wait) if tries < MOST_TRIES && wait <= LONGEST_WAIT => {
                    (self.observer)(News::Waiting(wait));
                    std::thread::sleep(Duration::from_secs(wait));
                }
                (429, _) => break,
                _ => return Err(self.fault(format_args!("it answers {}", response.status()))),
            }
        }
        Err(self.fault("it takes no more requests for now; try again later"))
    }

    fn text(&self, body: impl Read) -> Result<String> {
        let text = std::io::read_to_string(body.take(MOST_BYTES));
        text.map_err(|it| self.fault(format_args!("its answer broke off: {it}")))
    }

    fn parsed<T: serde::de::DeserializeOwned>(&self, text: &str) -> Result<T> {
        serde_json::from_str(text)
            .map_err(|it| self.fault(format_args!("its answer cannot be read: {it}")))
    }

    fn no_player(&self) -> Fault {
        Fault::Missing(format!("{} has no player {}", self.site.title(), quoted(&self.name)))
    }

    /// Under which the library keeps how far this player's games have been read.
    fn bookmark(&self) -> String {
        format!("{} {}", self.site.title(), self.name)
    }

    /// The bookmark moves only after the games are safe. A kill between the two costs one request.
    fn store(&mut self, texts: Vec<String>, bookmark: &impl serde::Serialize) -> Result<()> {
        let read = |text| {
            crate::variations::first_game(text).map_err(|it| self.total.note_broken(it)).ok()
        };
        let games = texts.into_iter().filter_map(read).collect();
        self.library.add_games(games, self.book, self.total)?;
        self.library.keep(&self.bookmark(), bookmark)?;
        (self.observer)(News::Stored(self.total));
        Ok(())
    }
}
