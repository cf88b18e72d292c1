//! The options that several commands share, and the Scheme environment that they describe.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use stratagem_core::budget;
use stratagem_core::{Position, fen, messages};
use stratagem_engine::external::ExternalJudge;
use stratagem_engine::{Books, Level, Mode, PlayerContext, Settings};
use stratagem_lisp::Host;
use stratagem_search::Weights;
use stratagem_search::endgame::{DtmTables, Syzygy, Tablebases};

/// A fault in how the command was called, rather than in its input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongCall(pub String);

#[derive(Args)]
pub struct ScriptOptions {
    /// Load a script first; may be given more than once
    #[arg(long, value_name = "FILE")]
    load: Vec<PathBuf>,
    /// Skip your own start-up scripts, the .scm files under stratagem in your configuration folder
    #[arg(long)]
    no_init: bool,
}

impl ScriptOptions {
    /// The start-up scripts, and then those asked for.
    pub fn scripts(&self) -> Vec<PathBuf> {
        let folder = dirs::config_dir().filter(|_| !self.no_init).map(|it| it.join("stratagem"));
        folder.iter().flat_map(|folder| start_up_scripts(folder)).chain(self.load.clone()).collect()
    }

    pub fn start(&self) -> Result<Host> {
        self.start_with(&Settings { tablebases: tablebases(None), ..Settings::default() })
    }

    /// Scripts use the weights and tables of the settings where no player has called them.
    fn start_with(&self, settings: &Settings) -> Result<Host> {
        let host = Host::start(&[&stratagem_repl::SECTION])?;
        host.with_world(|world| world.player = Arc::new(PlayerContext::new(settings)));
        self.scripts().iter().try_for_each(|script| host.load(script))?;
        Ok(host)
    }
}

/// `init.scm`, and then the other scripts of a folder by name. Editors hide their copies with a dot.
fn start_up_scripts(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let is_script =
        |path: &PathBuf| path.is_file() && path.extension().is_some_and(|it| it == "scm");
    let mut scripts: Vec<PathBuf> = shown.map(|entry| entry.path()).filter(is_script).collect();
    scripts.sort_by_key(|path| (!path.ends_with("init.scm"), path.clone()));
    scripts
}

#[derive(Args)]
pub struct JudgeOptions {
    /// Take the lines and scores from this UCI engine; the reasons and the words are still ours
    #[arg(long, value_name = "COMMAND")]
    judge: Option<String>,
}

impl JudgeOptions {
    pub fn added_to(&self, settings: Settings) -> Result<Settings> {
        let judge = self.judge.as_deref().map(ExternalJudge::start).transpose();
        Ok(Settings { judge: judge.map_err(anyhow::Error::msg)?, ..settings })
    }
}

#[derive(Args)]
pub struct PlayerOptions {
    /// Who picks the move: hybrid, plans, goals, search, mcts, practical, paradise, or a planner that a script registers
    #[arg(long, default_value = "hybrid")]
    mode: String,
    /// Follow this plan for as long as it is sound, in the mode hybrid
    #[arg(long, value_name = "NAME")]
    plan: Option<String>,
    /// Play from this Polyglot book, in the modes hybrid, search and practical
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Never choose a move that this anti-book lists
    #[arg(long, value_name = "FILE")]
    anti_book: Option<PathBuf>,
    /// The opponent's rating, for the mode practical [default: 1500]
    #[arg(long, value_name = "ELO", value_parser = clap::value_parser!(u16).range(800..=3300))]
    opponent: Option<u16>,
    /// Play at this rating, from 800 to 2800, and err as people do
    #[arg(long, value_name = "N", value_parser = level)]
    elo: Option<Level>,
    #[command(flatten)]
    pub engine: EngineOptions,
}

/// What it takes to judge positions, whoever then picks a move.
#[derive(Args)]
pub struct EngineOptions {
    /// Limit the nodes for each position; with this limit alone, answers are repeatable
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Limit the time for each position [default without --nodes: under a second]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// What evaluates: network (the built-in one), terms (the named terms), material, or a file of tune, evolve or train
    #[arg(long, default_value = "network")]
    weights: String,
    /// The folder of the endgame tables [default: stratagem/tables in your data folder]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Use the Syzygy tables of these folders, listed as in PATH
    #[arg(long, value_name = "DIRS")]
    syzygy: Option<String>,
    #[command(flatten)]
    pub scripts: ScriptOptions,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse().ok().and_then(budget::duration).ok_or("expected a number of seconds, from 0 up")
}

fn level(text: &str) -> Result<Level, String> {
    Level::new(text.parse().unwrap_or_default())
}

impl EngineOptions {
    /// The files that are read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.scripts.scripts().into_iter().chain(weights_file(&self.weights)).collect()
    }

    pub fn start(&self) -> Result<(Host, Settings)> {
        let (weights, tablebases) = (Weights::named(&self.weights)?, self.tablebases()?);
        let settings = Settings {
            nodes: self.nodes,
            time: self.time,
            weights,
            tablebases,
            ..Settings::default()
        };
        Ok((self.scripts.start_with(&settings)?, settings))
    }

    fn tablebases(&self) -> Result<Tablebases> {
        let named = self.tables.as_deref().map(DtmTables::in_existing_folder).transpose();
        let (syzygy, faults) = self.syzygy.as_deref().map(Syzygy::open).unwrap_or_default();
        ensure!(syzygy.is_some() || faults.is_empty(), faults.join("; "));
        faults.iter().for_each(messages::warn);
        let syzygy = syzygy.map(Arc::new);
        Ok(Tablebases { syzygy, ..tablebases(named.map_err(anyhow::Error::msg)?) })
    }
}

impl PlayerOptions {
    /// The files that are read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let books = [&self.book, &self.anti_book].into_iter().flatten().cloned();
        books.chain(self.engine.inputs()).collect()
    }

    pub fn start(&self) -> Result<(Host, Settings)> {
        self.start_with(None)
    }

    /// For a front end in which the mode and the clock may change at any time.
    pub fn start_awake(&self) -> Result<(Host, Settings)> {
        let (host, settings) = self.start()?;
        host.wake()?;
        Ok((host, settings))
    }

    /// With one more script, after all the others.
    pub fn start_with(&self, script: Option<&Path>) -> Result<(Host, Settings)> {
        let (host, settings) = self.engine.start()?;
        script.into_iter().try_for_each(|script| host.load(script))?;
        let settings =
            Settings { mode: Mode::named(&self.mode), plan: self.plan.clone(), ..settings };
        settings.check(&host.rulebook()).map_err(WrongCall)?;
        let is_timed = settings.nodes.is_none() || settings.time.is_some();
        if is_timed && matches!(settings.mode, Mode::Plans | Mode::Goals) {
            host.wake()?;
        }
        let level = self.elo.map(|it| if is_timed { it } else { Level { seed: 0, ..it } });
        Ok((host, Settings { books: self.books(), opponent: self.opponent, level, ..settings }))
    }

    /// A damaged book costs an error message, and not the game.
    fn books(&self) -> Books {
        let mut books = Books::default();
        let results = [
            self.book.as_deref().map(|path| books.open_book(path)),
            self.anti_book.as_deref().map(|path| books.open_anti_book(path)),
        ];
        results.into_iter().filter_map(|result| result?.err()).for_each(messages::error);
        books
    }
}

/// The file that some weights are read from, unless they are built in.
pub fn weights_file(name: &str) -> Option<PathBuf> {
    (!Weights::BUILT_IN.contains(&name)).then(|| name.into())
}

/// Where the endgame tables are unless the call says otherwise.
pub fn tables_folder() -> Option<PathBuf> {
    dirs::data_dir().map(|folder| folder.join("stratagem").join("tables"))
}

fn tablebases(named: Option<DtmTables>) -> Tablebases {
    let tables = named.or_else(|| Some(DtmTables::in_folder(&tables_folder()?)));
    Tablebases { tables: Arc::new(tables.unwrap_or_default()), ..Tablebases::default() }
}

/// The position of a FEN that may have come as several arguments, or the start position.
pub fn position_from(words: &[String]) -> Result<Position> {
    if words.is_empty() {
        return Ok(Position::default());
    }
    let reading = fen::read(&words.join(" "))?;
    reading.warnings.iter().for_each(messages::warn);
    Ok(reading.position)
}
