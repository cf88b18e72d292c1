//! The options of both protocols: their names and types, and what setting each does.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use stratagem_core::text::{quoted, suggestion};
use stratagem_engine::Level;
use stratagem_search::Searcher;
use stratagem_search::endgame::{DtmTables, Syzygy};
use stratagem_search::practical::opponent::DEFAULT_RATING;

use super::{Engine, locked};
use crate::{Mode, Weights};

/// A script that is still loading after this long is stopped.
const LOADING_PATIENCE: Duration = Duration::from_secs(5);
const DEFAULT_OVERHEAD_MILLISECONDS: usize = 10;
pub const MOST_MEGABYTES: usize = 1 << 20;
pub const MOST_THREADS: usize = 256;
/// Further threads take their memory from the table, up to half, so that `Hash` bounds the process.
const THREADS_BESIDE_TABLE: usize = 16;

/// Those that are not among the player's [`crate::Settings`].
#[derive(Debug, Clone)]
pub struct Options {
    megabytes: usize,
    threads: usize,
    pub lines: usize,
    pub overhead: Duration,
    pub uses_book: bool,
    pub plays_best_book_move: bool,
    pub is_chess960: bool,
    pub shows_chances: bool,
    pub is_analysis: bool,
    pub limits_strength: bool,
    pub elo: u16,
    /// In centipawns. At 0 the engine never resigns.
    pub resigning_deficit: i32,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            megabytes: Searcher::DEFAULT_MEGABYTES,
            threads: 1,
            lines: 1,
            overhead: Duration::from_millis(DEFAULT_OVERHEAD_MILLISECONDS as u64),
            uses_book: true,
            plays_best_book_move: false,
            is_chess960: false,
            shows_chances: false,
            is_analysis: false,
            limits_strength: false,
            elo: DEFAULT_RATING,
            resigning_deficit: 0,
        }
    }
}

impl Options {
    /// Those that a call starts with.
    pub(super) fn at_level(level: Option<Level>) -> Options {
        let elo = level.map_or(DEFAULT_RATING, |it| it.elo);
        Options { limits_strength: level.is_some(), elo, ..Options::default() }
    }

    pub(super) fn searcher(&self, weights: &Weights) -> Result<Searcher, String> {
        let affordable = self.megabytes / 2 / Searcher::MEGABYTES_PER_THREAD;
        let threads = self.threads.min(THREADS_BESIDE_TABLE + affordable);
        let taken = threads.saturating_sub(THREADS_BESIDE_TABLE) * Searcher::MEGABYTES_PER_THREAD;
        Searcher::new(weights.clone(), self.megabytes - taken, threads)
    }
}

/// What to tell the user if the option did not take effect.
type Applied = Result<(), String>;

#[derive(Clone, Copy)]
pub enum Kind {
    Text(fn(&mut Engine, &str) -> Applied),
    /// The default, the least and the most.
    Number([usize; 3], fn(&mut Engine, usize) -> Applied),
    Check(bool, fn(&mut Options, bool)),
    Button(fn(&mut Engine)),
}

/// Who lists an option. xboard has commands of its own for most of those that only UCI lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Listed {
    Both,
    Uci,
    Xboard,
}

pub struct Description {
    pub name: &'static str,
    pub listed: Listed,
    pub kind: Kind,
}

const fn option(name: &'static str, listed: Listed, kind: Kind) -> Description {
    Description { name, listed, kind }
}

#[rustfmt::skip]
pub const OPTIONS: &[Description] = &[
    option("Mode", Listed::Both, Kind::Text(Engine::set_mode)),
    option("Script", Listed::Both, Kind::Text(Engine::load_script)),
    option("Plan", Listed::Both, Kind::Text(Engine::set_plan)),
    option("Weights", Listed::Both, Kind::Text(Engine::set_weights)),
    option("Opponent Elo", Listed::Both, Kind::Number([DEFAULT_RATING as usize, 800, 3300], Engine::set_opponent)),
    option("Hash", Listed::Uci, Kind::Number([Searcher::DEFAULT_MEGABYTES, 1, MOST_MEGABYTES], Engine::set_megabytes)),
    option("Threads", Listed::Uci, Kind::Number([1, 1, MOST_THREADS], Engine::set_threads)),
    option("Clear Hash", Listed::Both, Kind::Button(|engine| locked(&engine.searcher).clear())),
    option("MultiPV", Listed::Both, Kind::Number([1, 1, 256], Engine::set_lines)),
    option("Move Overhead", Listed::Both, Kind::Number([DEFAULT_OVERHEAD_MILLISECONDS, 0, 10_000], Engine::set_overhead)),
    option("OwnBook", Listed::Both, Kind::Check(true, |options, is_on| options.uses_book = is_on)),
    option("Book", Listed::Both, Kind::Text(Engine::set_book)),
    option("BestBookMove", Listed::Both, Kind::Check(false, |options, is_on| options.plays_best_book_move = is_on)),
    option("AntiBook", Listed::Both, Kind::Text(Engine::set_anti_book)),
    option("Tables", Listed::Both, Kind::Text(Engine::set_tables)),
    option("Resign", Listed::Xboard, Kind::Number([0, 0, 10_000], Engine::set_resigning_deficit)),
    // It tells a client that it may send `go ponder`, and changes nothing here.
    option("Ponder", Listed::Uci, Kind::Check(false, |_, _| {})),
    option("SyzygyPath", Listed::Uci, Kind::Text(Engine::set_syzygy)),
    option("SyzygyProbeLimit", Listed::Both, Kind::Number([7, 0, 7], Engine::set_probe_limit)),
    option("UCI_AnalyseMode", Listed::Uci, Kind::Check(false, |options, is_on| options.is_analysis = is_on)),
    option("UCI_Chess960", Listed::Uci, Kind::Check(false, |options, is_on| options.is_chess960 = is_on)),
    option("UCI_LimitStrength", Listed::Both, Kind::Check(false, |options, is_on| options.limits_strength = is_on)),
    option("UCI_Elo", Listed::Both, Kind::Number([DEFAULT_RATING as usize, *Level::RATINGS.start() as usize, *Level::RATINGS.end() as usize], Engine::set_elo)),
    option("UCI_ShowWDL", Listed::Uci, Kind::Check(false, |options, is_on| options.shows_chances = is_on)),
];

impl Description {
    /// Neither case nor spaces count.
    pub fn named(name: &str) -> Result<&'static Description, String> {
        let plain = |name: &str| name.replace(char::is_whitespace, "").to_lowercase();
        OPTIONS.iter().find(|option| plain(option.name) == plain(name)).ok_or_else(|| {
            let nearest = suggestion(name, OPTIONS.iter().map(|option| option.name));
            format!("there is no option {}{nearest}", quoted(name))
        })
    }

    /// The default of a text. All but the mode's are empty, which stands for the command line's.
    pub fn default_text(&self, engine: &Engine) -> String {
        if self.name == "Mode" { engine.first_settings.mode.to_string() } else { String::new() }
    }

    /// The level that a call starts with is listed as the default, since clients send the defaults back.
    pub fn listed_kind(&self, engine: &Engine) -> Kind {
        match (self.name, self.kind, engine.first_settings.level) {
            ("UCI_LimitStrength", Kind::Check(_, set), Some(_)) => Kind::Check(true, set),
            ("UCI_Elo", Kind::Number([_, least, most], set), Some(level)) => {
                Kind::Number([level.elo.into(), least, most], set)
            }
            _ => self.kind,
        }
    }

    /// The engine must not be thinking.
    pub fn set(&self, engine: &mut Engine, value: &str) -> Applied {
        let refusal = |wanted: &str| format!("{} takes {wanted}, not {}", self.name, quoted(value));
        match self.kind {
            Kind::Text(set) => set(engine, value)?,
            Kind::Number([_, least, most], set) => {
                let number = value.parse().ok().filter(|number| (least..=most).contains(number));
                set(engine, number.ok_or_else(|| refusal(&format!("{least} to {most}")))?)?
            }
            Kind::Check(_, set) => match value.to_lowercase().as_str() {
                "true" | "1" => set(&mut engine.options, true),
                "false" | "0" => set(&mut engine.options, false),
                _ => return Err(refusal("true or false")),
            },
            Kind::Button(press) => press(engine),
        }
        Ok(())
    }
}

impl Engine {
    fn set_mode(&mut self, name: &str) -> Applied {
        self.settings.mode =
            if name.is_empty() { self.first_settings.mode.clone() } else { Mode::named(name) };
        if self.settings.mode == Mode::Mcts {
            // Unpacking the network now keeps it off the clock.
            self.settings.weights.policy_value_network();
        }
        Ok(())
    }

    fn set_plan(&mut self, name: &str) -> Applied {
        let named = (!name.is_empty()).then(|| name.to_owned());
        self.settings.plan = named.or_else(|| self.first_settings.plan.clone());
        Ok(())
    }

    fn load_script(&mut self, path: &str) -> Applied {
        if path.is_empty() {
            return Ok(());
        }
        let loaded = self.host.load_within(Path::new(path), LOADING_PATIENCE);
        // Compiling the rules now keeps it off the clock.
        self.host.rulebook();
        loaded.map_err(|fault| format!("the script did not load: {fault}"))
    }

    fn set_weights(&mut self, name: &str) -> Applied {
        let weights = match name {
            "" => self.first_settings.weights.clone(),
            _ => Weights::named(name).map_err(|fault| fault.to_string())?,
        };
        if weights == self.settings.weights {
            return Ok(());
        }
        self.settings.weights = weights;
        self.rebuild_searcher()
    }

    fn set_opponent(&mut self, rating: usize) -> Applied {
        self.settings.opponent = Some(rating as u16);
        Ok(())
    }

    fn set_elo(&mut self, rating: usize) -> Applied {
        self.options.elo = rating as u16;
        Ok(())
    }

    fn set_book(&mut self, path: &str) -> Applied {
        self.settings.books.book = self.first_settings.books.book.clone();
        if path.is_empty() { Ok(()) } else { self.settings.books.open_book(Path::new(path)) }
    }

    fn set_anti_book(&mut self, path: &str) -> Applied {
        self.settings.books.anti_book = self.first_settings.books.anti_book.clone();
        if path.is_empty() { Ok(()) } else { self.settings.books.open_anti_book(Path::new(path)) }
    }

    fn set_tables(&mut self, folder: &str) -> Applied {
        self.settings.tablebases.tables = match folder {
            "" => self.first_settings.tablebases.tables.clone(),
            _ => Arc::new(DtmTables::in_existing_folder(Path::new(folder))?),
        };
        self.prepare_tables();
        Ok(())
    }

    /// In the background, so that neither the start nor a move waits for it.
    pub(super) fn prepare_tables(&self) {
        let tables = self.settings.tablebases.tables.clone();
        // Without a thread, each table is prepared when it is needed.
        let _ = std::thread::Builder::new().spawn(move || tables.prepare());
    }

    pub fn set_syzygy(&mut self, folders: &str) -> Applied {
        self.settings.tablebases.syzygy = self.first_settings.tablebases.syzygy.clone();
        let (syzygy, faults) = Syzygy::open(folders);
        self.settings.tablebases.syzygy =
            syzygy.map(Arc::new).or(self.settings.tablebases.syzygy.take());
        if faults.is_empty() { Ok(()) } else { Err(faults.join("; ")) }
    }

    fn set_probe_limit(&mut self, pieces: usize) -> Applied {
        self.settings.tablebases.probe_limit = Some(pieces);
        Ok(())
    }

    fn set_lines(&mut self, lines: usize) -> Applied {
        self.options.lines = lines;
        Ok(())
    }

    fn set_overhead(&mut self, milliseconds: usize) -> Applied {
        self.options.overhead = Duration::from_millis(milliseconds as u64);
        Ok(())
    }

    fn set_resigning_deficit(&mut self, centipawns: usize) -> Applied {
        self.options.resigning_deficit = centipawns as i32;
        Ok(())
    }

    pub fn set_megabytes(&mut self, megabytes: usize) -> Applied {
        let is_same = std::mem::replace(&mut self.options.megabytes, megabytes) == megabytes;
        if is_same { Ok(()) } else { self.rebuild_searcher() }
    }

    pub fn set_threads(&mut self, threads: usize) -> Applied {
        let is_same = std::mem::replace(&mut self.options.threads, threads) == threads;
        if is_same { Ok(()) } else { self.rebuild_searcher() }
    }

    fn rebuild_searcher(&mut self) -> Applied {
        let (mut searcher, weights) = (locked(&self.searcher), &self.settings.weights);
        // The old table goes first, so that two never exist at once.
        *searcher = Searcher::new(weights.clone(), 0, 1)?;
        match self.options.searcher(weights) {
            Ok(built) => *searcher = built,
            Err(fault) => {
                self.options.megabytes = Searcher::DEFAULT_MEGABYTES;
                *searcher = self.options.searcher(weights)?;
                return Err(format!("{fault}; using {} MB", self.options.megabytes));
            }
        }
        Ok(())
    }
}
