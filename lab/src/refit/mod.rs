//! Refits all the planner's weights in one run. `recipe.rs` has the stages, and this file runs them.

mod recipe;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Cursor};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use stratagem_core::checksummed::FileError;
use stratagem_core::records::holds_games;
use stratagem_core::text::Lines;
use stratagem_core::unpack::unpacked;
use stratagem_engine::parallel::in_order;
use stratagem_lisp::{Host, ScriptError};
use stratagem_planner::Scripts;
use stratagem_rules::model::Occasion;

use crate::fit::{self, InitialWeights, Sample};
use crate::study::Labeller;
use crate::suite::{self, Problem, ProblemEntry};
pub use recipe::FILES;

/// The header is row 1.
const FIRST_PUZZLE_ROW: usize = 2;

/// The EPD records of each problem. They are far smaller than positions with a history, and are just what `study` writes.
type Studies = Vec<String>;

/// A file that is read several times.
#[derive(Clone, Copy)]
pub struct InputFile<'a> {
    /// For messages.
    pub name: &'a Path,
    /// The same, or else a copy of a pipe.
    pub path: &'a Path,
}

#[derive(Clone, Copy)]
pub struct RefitConfig<'a> {
    pub puzzles: InputFile<'a>,
    pub games: InputFile<'a>,
    /// The most problems that a stage takes from each of its sources.
    pub limit: usize,
    pub threads: usize,
}

pub enum RefitEvent {
    /// A piece of work begins, and this says which.
    Begun(String),
    ProblemDone,
    Warning(String),
    /// A line or a game could not be read, and is left out.
    BadInput(String),
}

#[derive(Debug, thiserror::Error)]
pub enum RefitError {
    #[error("the input holds no problem to fit {0} to; give more puzzles and games")]
    NoSamples(String),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Script(#[from] ScriptError),
    #[error(transparent)]
    Thread(#[from] io::Error),
}

/// The problems that a stage works on.
enum Selection {
    /// Those that pass a test, which is also given their row of the table.
    Puzzles(fn(&Problem, usize) -> bool),
    /// About one move in so many.
    Games {
        every: u64,
    },
    Studies(Studies),
}

pub struct Refit<'a> {
    host: &'a Host,
    config: RefitConfig<'a>,
    listener: &'a mut dyn FnMut(RefitEvent),
    /// Each input is read several times, and a fault in it is worth telling once.
    reported: HashSet<String>,
}

impl<'a> Refit<'a> {
    /// The run replaces the host's weights as it goes.
    pub fn new(
        host: &'a Host,
        config: RefitConfig<'a>,
        listener: &'a mut dyn FnMut(RefitEvent),
    ) -> Refit<'a> {
        Refit { host, config, listener, reported: HashSet::new() }
    }

    /// The games are first needed many minutes into a run.
    fn check_inputs(&self) -> Result<(), RefitError> {
        let RefitConfig { puzzles, games, .. } = self.config;
        if holds_games(&mut puzzles.lines()?) {
            Err(FileError::new(puzzles.name, "it holds games; name the puzzles first").into())
        } else if !holds_games(&mut games.lines()?) {
            Err(FileError::new(games.name, "it holds no games").into())
        } else {
            Ok(())
        }
    }

    /// Returns the script of the new weights, which the host has taken on.
    fn fit(
        &mut self,
        file: &str,
        data: &[Selection],
        occasion: Option<Occasion>,
        initial: InitialWeights,
    ) -> Result<String, RefitError> {
        self.begin(file, initial);
        let mut samples = Vec::new();
        for selection in data {
            samples.extend(self.samples(selection, occasion)?);
        }
        self.adopt(file, &samples, initial)
    }

    fn begin(&mut self, file: &str, initial: InitialWeights) {
        (self.listener)(RefitEvent::Begun(match initial {
            InitialWeights::Zero => format!("fitting {file}"),
            InitialWeights::Current => format!("refining {file}"),
        }));
    }

    fn adopt(
        &mut self,
        file: &str,
        samples: &[Sample],
        initial: InitialWeights,
    ) -> Result<String, RefitError> {
        if samples.is_empty() {
            return Err(RefitError::NoSamples(file.to_owned()));
        }
        let script = fit::fit(&self.host.rulebook(), samples, initial);
        self.host.evaluate(file, &script)?;
        Ok(script)
    }

    fn samples(
        &mut self,
        selection: &Selection,
        occasion: Option<Occasion>,
    ) -> Result<Vec<Sample>, RefitError> {
        let book = self.host.rulebook();
        self.collect(selection, |problem, scripts| fit::samples(&book, scripts, problem, occasion))
    }

    /// The studies of one problem are worked on together, since they share the surveys on their way.
    fn samples_of_studies(
        &mut self,
        studies: &[String],
        occasions: &[Occasion],
    ) -> Result<Vec<Sample>, RefitError> {
        let (host, book, mut samples) = (self.host, self.host.rulebook(), Vec::new());
        let work = |records: &String| {
            let entries = suite::read(Lines::new(Cursor::new(records.clone())), 1);
            let studies: Vec<Problem> = entries.flatten().map(|(study, _)| study).collect();
            let mut scripts = host.caller();
            let found = fit::study_samples(&book, &mut scripts, &studies, occasions);
            (found, scripts.take_complaints())
        };
        in_order(studies.iter(), self.config.threads, work, |result| {
            samples.extend(self.accept(Ok(result), "the studies"));
            Ok::<(), RefitError>(())
        })?;
        Ok(samples)
    }

    fn study(&mut self, selection: Selection, nodes: u64) -> Result<Studies, RefitError> {
        let (book, name) = (self.host.rulebook(), self.name_of(&selection));
        (self.listener)(RefitEvent::Begun(format!("studying {name}")));
        self.collect(&selection, |problem, scripts| {
            let studies = Labeller::new(&book, scripts, nodes).study(problem);
            vec![studies.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")]
        })
    }

    /// The limit counts the moves that are found, since few of those tried are clearly best.
    fn clearly_best(
        &mut self,
        selection: Selection,
        nodes: u64,
        margin: i32,
        most: usize,
    ) -> Result<Studies, RefitError> {
        let (book, name) = (self.host.rulebook(), self.name_of(&selection));
        (self.listener)(RefitEvent::Begun(format!("finding the clearly best moves of {name}")));
        let (entries, most) = (self.read(&selection)?, most.min(self.config.limit));
        self.work_through(entries, &name, most, |problem, scripts| {
            let study = Labeller::new(&book, scripts, nodes).clearly_best(problem, margin);
            study.iter().map(ToString::to_string).collect()
        })
    }

    fn collect<T: Send>(
        &mut self,
        selection: &Selection,
        work: impl Fn(&Problem, &mut dyn Scripts) -> Vec<T> + Sync,
    ) -> Result<Vec<T>, RefitError> {
        let entries = self.read(selection)?.take(self.config.limit);
        self.work_through(entries, &self.name_of(selection), usize::MAX, work)
    }

    /// The results in the order of the problems, whatever the threads, until there are enough.
    fn work_through<T: Send>(
        &mut self,
        entries: impl Iterator<Item = ProblemEntry> + Send,
        name: &str,
        enough: usize,
        work: impl Fn(&Problem, &mut dyn Scripts) -> Vec<T> + Sync,
    ) -> Result<Vec<T>, RefitError> {
        let (host, is_full, mut results) = (self.host, AtomicBool::new(false), Vec::new());
        let entries = entries.take_while(|_| !is_full.load(Ordering::Relaxed));
        let work = |entry: ProblemEntry| {
            let ((problem, mut warnings), mut scripts) = (entry?, host.caller());
            let found = work(&problem, &mut scripts);
            let complaints = scripts.take_complaints().into_iter();
            warnings.extend(complaints.map(|complaint| format!("{}: {complaint}", problem.id)));
            Ok((found, warnings))
        };
        in_order(entries, self.config.threads, work, |result| {
            // The threads run ahead, and what they find past the end must not count.
            if results.len() < enough {
                results.extend(self.accept(result, name));
            }
            is_full.store(results.len() >= enough, Ordering::Relaxed);
            Ok::<(), RefitError>(())
        })?;
        Ok(results)
    }

    /// One problem's results, after its fault or its warnings have been reported.
    fn accept<T>(&mut self, result: Result<(Vec<T>, Vec<String>), String>, name: &str) -> Vec<T> {
        let (found, warnings) = result.unwrap_or_else(|fault| {
            self.report_once(RefitEvent::BadInput, format!("{name}, {fault}"));
            Default::default()
        });
        for warning in warnings {
            self.report_once(RefitEvent::Warning, format!("{name}, {warning}"));
        }
        (self.listener)(RefitEvent::ProblemDone);
        found
    }

    fn report_once(&mut self, event: fn(String) -> RefitEvent, message: String) {
        if self.reported.insert(message.clone()) {
            (self.listener)(event(message));
        }
    }

    fn read(
        &self,
        selection: &Selection,
    ) -> Result<Box<dyn Iterator<Item = ProblemEntry> + Send>, FileError> {
        Ok(match *selection {
            Selection::Puzzles(is_wanted) => {
                let rows = suite::read(self.config.puzzles.lines()?, 1).zip(FIRST_PUZZLE_ROW..);
                Box::new(rows.filter_map(move |(entry, row)| match entry {
                    Ok((puzzle, _)) if !is_wanted(&puzzle, row) => None,
                    entry => Some(entry),
                }))
            }
            Selection::Games { every } => suite::read(self.config.games.lines()?, every),
            Selection::Studies(ref studies) => {
                suite::read(Lines::new(Cursor::new(studies.join("\n"))), 1)
            }
        })
    }

    fn name_of(&self, selection: &Selection) -> String {
        match selection {
            Selection::Puzzles(_) => self.config.puzzles.name.display().to_string(),
            Selection::Games { .. } => self.config.games.name.display().to_string(),
            Selection::Studies(_) => "the studies".to_owned(),
        }
    }
}

impl InputFile<'_> {
    fn lines(self) -> Result<Lines, FileError> {
        let bytes = File::open(self.path).and_then(unpacked);
        bytes.map(Lines::new).map_err(|cause| FileError::new(self.name, cause))
    }
}
