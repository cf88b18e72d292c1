//! What the command line, the prompt, the protocols and the library all call.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use crate::parallel;
use shakmaty::{Color, Move};
use stratagem_core::pgn::Game;
use stratagem_core::{Budget, Position, Stop, messages};
use stratagem_explain::assess::assess;
use stratagem_explain::evidence::{Allowance, Evidence, Judge, SearchJudge};
use stratagem_explain::reasons::Reasoner;
use stratagem_explain::review::{Review, ReviewSettings, Reviewer};
use stratagem_explain::{Assessment, Explanation};
use stratagem_planner::{Inspector, NoScripts, Planner, Scripts};
use stratagem_rules::Rulebook;
use stratagem_rules::pattern::PatternError;
use stratagem_search::{Report, Searcher, SoftTimeLimit};

use crate::choose::MoveChooser;
use crate::external::{ExternalJudge, Hired};
use crate::find::{Batch, Entry, Finder};
use crate::{Decision, Mode, PlayerContext, ScriptHost, Settings};

/// However small the limit, a review looks so many plies ahead. Less would call a move sound unseen.
const LEAST_REVIEW_DEPTH: u8 = 4;

/// A player at work. It is cheap to make, and any number may run at once on one host.
pub struct Session {
    host: Box<dyn ScriptHost>,
    settings: Settings,
    stop: Stop,
    warnings: Vec<String>,
    /// How the external judge has failed.
    fault: Option<String>,
}

/// What a caller may add to the settings for one choice.
#[derive(Default)]
pub struct Job<'a> {
    /// In place of the settings' limits and the session's stop flag.
    pub budget: Option<Budget>,
    /// The moves to choose from. If none of them is legal, all are.
    pub moves: &'a [Move],
    /// So many of the next best moves get a line too.
    pub alternatives: usize,
    /// Part of the budget goes on testing reasons. Otherwise they rest on what choosing has found.
    pub tests_reasons: bool,
    /// Neither a book nor a mate cuts the search short.
    pub is_analysis: bool,
    /// On a clock: the limit that ends the main search, and the time that the move should take.
    pub clock: Option<(SoftTimeLimit, Duration)>,
    /// There is no time to wait for a script that has to be interrupted.
    pub skips_scripts: bool,
    /// One whose transposition table outlives this move. It must have the settings' weights.
    pub searcher: Option<&'a mut Searcher>,
    pub observer: Option<&'a mut dyn FnMut(Progress)>,
}

/// What is told on the way to a decision.
#[derive(Debug, Clone)]
pub enum Progress {
    /// One line of a finished iteration of the main search.
    Iteration(Report),
    /// In analysis, what the rules or a script would play. Search has not seen it.
    Proposal(Box<Decision>),
}

impl Session {
    pub fn new(host: impl ScriptHost + 'static, settings: Settings) -> Session {
        Session {
            host: Box::new(host),
            settings,
            stop: Stop::default(),
            warnings: Vec::new(),
            fault: None,
        }
    }

    /// Has another thread's flag cancel the work. A choice then ends with the best move so far.
    pub fn stopped_by(self, stop: Stop) -> Session {
        Session { stop, ..self }
    }

    /// Chooses a move, if there is a legal one.
    pub fn choose(&mut self, position: &Position, job: Job) -> Option<Decision> {
        self.with_chooser(position, job, |chooser| chooser.choose())
    }

    /// Says what a given legal move achieves or allows.
    pub fn judge(&mut self, position: &Position, asked: Move, job: Job) -> Option<Decision> {
        self.with_chooser(position, job, |chooser| Some(chooser.judge(asked)))
    }

    /// Judges a move if one is asked about, and otherwise chooses one unless the game is over.
    pub fn explain(&mut self, position: &Position, asked: Option<Move>, job: Job) -> Explanation {
        let job = Job { tests_reasons: true, ..job };
        let decision = match asked {
            Some(asked) => self.judge(position, asked, job),
            None if position.ending().is_some() => None,
            None => self.choose(position, job),
        };
        Explanation::new(position, decision.as_ref())
    }

    /// Says what a position is about, for both sides or for one. A budget replaces the settings' limits.
    pub fn assess(
        &mut self,
        position: &Position,
        side: Option<Color>,
        budget: Option<Budget>,
    ) -> Assessment {
        let budget = budget.unwrap_or_else(|| self.settings.budget(self.stop.clone()));
        let sides = side.map_or(Color::ALL.to_vec(), |side| vec![side]);
        self.with_judge(&budget, 0, |book, scripts, judge| {
            let evidence =
                &mut Evidence::new(Some(judge), budget.clone(), Allowance::part_of(&budget, 1));
            assess(&mut Reasoner { book, scripts, evidence }, position, &sides)
        })
    }

    /// Judges some sides' moves in the game of a number, and calls `progress` after each ply.
    /// There is no review if it is cancelled, or the external judge fails.
    pub fn review(
        &mut self,
        number: usize,
        game: Game,
        sides: Vec<Color>,
        progress: impl FnMut(),
    ) -> Option<Review> {
        let Settings { nodes, time, finds_sound_moves, .. } = self.settings;
        let settings = &ReviewSettings { nodes, time, finds_sound_moves, stop: self.stop.clone() };
        self.with_judge(&Budget::of_nodes(u64::MAX), LEAST_REVIEW_DEPTH, |book, scripts, judge| {
            Reviewer { book, scripts, judge, settings }.review(number, game, sides, progress)
        })
    }

    /// Searches the games of a file on several threads, and hands over what each batch gave, in order.
    pub fn find<E: From<io::Error> + From<PatternError>>(
        &self,
        finder: &Finder,
        file: &str,
        entries: impl Iterator<Item = Entry> + Send,
        threads: usize,
        mut consume: impl FnMut(Batch) -> Result<(), E>,
    ) -> Result<(), E> {
        let stop = &self.stop;
        let batches = crate::find::batches(entries.take_while(|_| !stop.is_raised()));
        parallel::in_order(batches, threads, |batch| finder.search(file, batch), |it| consume(it?))
    }

    /// Puts questions to the rules, within so many nodes.
    pub fn inspect<T>(
        &mut self,
        position: &Position,
        nodes: u64,
        work: impl FnOnce(&mut Inspector) -> T,
    ) -> T {
        let budget = Budget::new(Some(nodes), None, self.stop.clone());
        self.with_scripts(|_, book, scripts, _, _| {
            work(&mut Planner::new(book, scripts, position, budget).into())
        })
    }

    /// Says how the external judge has failed, if it has. What was worked out meanwhile is void.
    pub fn check_judge(&mut self) -> Result<(), String> {
        self.fault.take().map_or(Ok(()), Err)
    }

    /// The faults of scripts since this was last asked.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Writes those to the error output.
    pub fn warn(&mut self) {
        self.take_warnings().iter().for_each(messages::warn);
    }

    fn with_chooser(
        &mut self,
        position: &Position,
        job: Job,
        work: impl FnOnce(MoveChooser) -> Option<Decision>,
    ) -> Option<Decision> {
        // A mode is checked only now, since its script may be named after it.
        if let Err(fault) = self.settings.mode.check(&self.host.rulebook()) {
            self.warnings.push(format!("{fault}; playing as hybrid"));
            self.settings.mode = Mode::Hybrid;
        }
        if let Err(fault) = self.settings.check(&self.host.rulebook()) {
            self.warnings.push(format!("{fault}; following no plan"));
            self.settings.plan = None;
        }
        self.with_scripts(|session, book, scripts, player, judge| {
            let budget =
                job.budget.clone().unwrap_or_else(|| session.settings.budget(session.stop.clone()));
            let scripts: &mut dyn Scripts =
                if job.skips_scripts { &mut NoScripts } else { scripts };
            let mut decision = work(
                MoveChooser::new(book, scripts, position, &session.settings, budget, job)
                    .with_judge(judge),
            )?;
            let searched = player.searched().min(decision.nodes.planner);
            decision.nodes.planner -= searched;
            decision.nodes.search += searched;
            Some(decision)
        })
    }

    /// The external judge, or else a fresh searcher, so that no answer depends on an earlier one.
    fn with_judge<T>(
        &mut self,
        budget: &Budget,
        least_depth: u8,
        work: impl FnOnce(&Rulebook, &mut dyn Scripts, &mut dyn Judge) -> T,
    ) -> T {
        self.with_scripts(|Session { settings, .. }, book, scripts, _, external| match external {
            Some(external) => work(book, scripts, external),
            None => {
                let searcher = &mut Searcher::for_budget(settings.weights.clone(), budget);
                work(
                    book,
                    scripts,
                    &mut SearchJudge { searcher, tablebases: &settings.tablebases, least_depth },
                )
            }
        })
    }

    fn with_scripts<T>(
        &mut self,
        work: impl FnOnce(
            &Session,
            &Rulebook,
            &mut dyn Scripts,
            &PlayerContext,
            Option<&mut Hired>,
        ) -> T,
    ) -> T {
        let player = Arc::new(PlayerContext::new(&self.settings));
        let mut scripts = self.host.scripts(player.clone());
        let mut judge = self.settings.judge.as_ref().map(ExternalJudge::hire);
        let result = work(self, &self.host.rulebook(), &mut *scripts, &player, judge.as_mut());
        self.fault = judge.and_then(|judge| judge.dismiss().err());
        self.warnings.extend(scripts.take_complaints());
        result
    }
}
