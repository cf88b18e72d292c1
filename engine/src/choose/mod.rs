//! Decides between what the books and tables list, what the plans propose and what search finds.

mod alternatives;
mod analysis;
mod audit;
mod coached;
mod hybrid;
mod level;
mod mcts;
mod practical;
mod reasons;
mod shares;
mod tables;

use std::time::Duration;

use shakmaty::{Move, MoveList};
use stratagem_core::{Budget, Position};
use stratagem_explain::evidence::Look;
use stratagem_explain::{Narration, narrate};
use stratagem_planner::{GOAL_PLAYER, ScriptPlan, Scripts, Verdict};
use stratagem_rules::Rulebook;
use stratagem_search::{Report, Searcher, SoftTimeLimit};

use crate::external::Hired;
use crate::{Decision, Job, Mode, Nodes, Note, Progress, Settings, Source};
use reasons::{CHOOSING_PERCENT, Judged, LEAST_NODES_FOR_TESTS};
use shares::MOST_EXAMINING_NODES;

pub(crate) struct MoveChooser<'a> {
    book: &'a Rulebook,
    scripts: &'a mut dyn Scripts,
    position: &'a Position,
    settings: &'a Settings,
    /// For choosing. It is part of `whole`, whose rest goes on reasons.
    budget: Budget,
    whole: Budget,
    tests_reasons: bool,
    judge: Option<&'a mut Hired>,
    nodes: Nodes,
    /// The moves that may be chosen. It is empty only if there is no legal one.
    choices: MoveList,
    /// The same, before any table has narrowed them.
    allowed: MoveList,
    /// How many of the best moves the main search gives a line.
    lines: usize,
    last_iteration: Vec<Report>,
    is_analysis: bool,
    soft_time_limit: SoftTimeLimit,
    /// On a clock: the time that a move should take, and what is left of the planners' part of it.
    usual_time: Option<Duration>,
    planning_time: Option<Duration>,
    lasting_searcher: Option<&'a mut Searcher>,
    /// Without a lasting one: made when search is first asked, and kept for the audit.
    own_searcher: Option<Searcher>,
    observer: Option<&'a mut dyn FnMut(Progress)>,
}

impl<'a> MoveChooser<'a> {
    pub fn new<'j: 'a>(
        book: &'a Rulebook,
        scripts: &'a mut dyn Scripts,
        position: &'a Position,
        settings: &'a Settings,
        budget: Budget,
        job: Job<'j>,
    ) -> MoveChooser<'a> {
        let allowed = settings.books.choices(position, job.moves);
        let (soft_time_limit, usual_time) = job.clock.unzip();
        MoveChooser {
            book,
            scripts,
            position,
            settings,
            budget: budget.clone(),
            whole: budget,
            tests_reasons: job.tests_reasons,
            judge: None,
            nodes: Nodes::default(),
            choices: allowed.clone(),
            allowed,
            last_iteration: Vec::new(),
            lines: job.alternatives + 1,
            is_analysis: job.is_analysis,
            soft_time_limit: soft_time_limit.unwrap_or_default(),
            usual_time,
            planning_time: usual_time.map(|usual| planning_time(&settings.mode, usual)),
            lasting_searcher: job.searcher,
            own_searcher: None,
            observer: job.observer.map(|observer| observer as _),
        }
    }

    pub fn with_judge(self, judge: Option<&'a mut Hired>) -> MoveChooser<'a> {
        MoveChooser { judge, ..self }
    }

    /// Chooses a move, if there is a legal one.
    pub fn choose(mut self) -> Option<Decision> {
        self.choices.first()?;
        let is_searched = self.settings.mode.searches();
        self.reserve_for_reasons(is_searched);
        let mut decision = if self.is_analysis { self.analysed() } else { self.by_mode() };
        decision.is_restricted = self.is_restricted() && decision.source != Source::Book;
        self.add_lesson(&mut decision);
        decision.alternatives = self.alternatives(decision.narration.chosen());
        let was_compared = (is_searched || self.settings.mode == Mode::Plans)
            && decision.source != Source::Book
            && !self.is_restricted();
        let is_best = was_compared
            && !decision
                .notes
                .iter()
                .any(|it| matches!(it, Note::Practical { .. } | Note::Level(_)));
        let best = is_best.then(|| decision.look(self.position));
        Some(self.conclude((decision, best)))
    }

    /// Says what a given legal move achieves or allows.
    pub fn judge(mut self, asked: Move) -> Decision {
        self.reserve_for_reasons(self.settings.mode != Mode::Plans);
        let judged = self.compare(asked);
        self.conclude(judged)
    }

    fn reserve_for_reasons(&mut self, is_searched: bool) {
        let has_judge = is_searched || self.judge.is_some();
        if self.tests_reasons && has_judge && self.whole.remaining() >= LEAST_NODES_FOR_TESTS {
            self.budget = self.whole.share(CHOOSING_PERCENT);
        }
    }

    /// Whether the client or the anti-book has ruled out a legal move.
    fn is_restricted(&self) -> bool {
        self.allowed.len() < self.position.legal_moves().len()
    }

    fn conclude(mut self, judged: Judged) -> Decision {
        let decision = self.add_reasons(judged);
        Decision { nodes: self.nodes, ..decision }
    }

    fn by_mode(&mut self) -> Decision {
        if let Some(level) = self.settings.level {
            return self.by_book().unwrap_or_else(|| self.by_level(level));
        }
        match &self.settings.mode {
            Mode::Hybrid | Mode::Search if self.judge.is_some() => {
                self.by_book().unwrap_or_else(|| self.by_tables_or(Self::by_judge))
            }
            Mode::Hybrid => self.by_book().unwrap_or_else(|| self.by_tables_or(Self::hybrid)),
            Mode::Plans => self.by_plans(),
            Mode::Search => self.by_book().unwrap_or_else(|| self.by_tables_or(Self::by_search)),
            Mode::Mcts => self.by_tree(100, &self.choices.clone()),
            Mode::Practical => {
                self.by_book().unwrap_or_else(|| self.by_tables_or(Self::by_expectimax))
            }
            Mode::Goals => self.by_script(GOAL_PLAYER),
            Mode::Script(name) => self.by_script(name),
        }
    }

    fn by_book(&mut self) -> Option<Decision> {
        let listed = self.settings.books.pick(self.position, &self.choices)?;
        let report = Some(self.glance_at(listed)).filter(|report| report.depth > 0);
        Some(Decision {
            report,
            notes: vec![Note::Book],
            ..Decision::new(Narration::bare(listed), Source::Book)
        })
    }

    fn by_plans(&mut self) -> Decision {
        let analysis = self.with_planner(100, u64::MAX, true, |planner| planner.choose(0));
        let narration = narrate(self.book, &analysis).swap_remove(0);
        Decision { fates: analysis.fates, ..planned(narration) }
    }

    fn by_search(&mut self) -> Decision {
        let report = self.search(100);
        self.searched(report)
    }

    /// A decision that rests on search alone.
    fn searched(&self, report: Report) -> Decision {
        let mut narration = Narration::bare(report.line[0]);
        narration.rest_on(self.position, &Look::from(&report));
        Decision { report: Some(report), ..Decision::new(narration, Source::Search) }
    }

    fn by_script(&mut self, name: &str) -> Decision {
        match self.ask_planner(name) {
            Some(advice) if self.choices.contains(&advice.line[0]) => self.advised(name, advice),
            Some(advice) => {
                let (planner, proposed) = (name.to_owned(), advice.line[0]);
                let is_forbidden =
                    self.settings.books.anti_book.forbidden(self.position).contains(&proposed);
                Decision {
                    notes: vec![Note::Refused { planner, proposed, is_forbidden }],
                    ..self.by_search()
                }
            }
            None => self.by_search(),
        }
    }

    fn advised(&mut self, name: &str, advice: ScriptPlan) -> Decision {
        if name == GOAL_PLAYER {
            return Decision::new(Narration::of_goal(advice), Source::Goal);
        }
        let mut notes = vec![Note::Script(name.to_owned())];
        let analysis = self.with_planner(100, MOST_EXAMINING_NODES, false, |planner| {
            let (analysis, verdict) = planner.check(name, &advice);
            notes.extend(
                (verdict != Verdict::Holds).then(|| Note::Unconfirmed(name.to_owned(), verdict)),
            );
            analysis
        });
        let mut narration = narrate(self.book, &analysis).swap_remove(0).advised(advice);
        notes.extend(narration.rejected.take().map(|(loss, _)| Note::Refuted(loss)));
        Decision { notes, ..Decision::new(narration, Source::Plan) }
    }
}

/// The planner's own choice.
fn planned(narration: Narration) -> Decision {
    let source = if narration.is_planned { Source::Plan } else { Source::Goal };
    Decision::new(narration, source)
}

/// The planners' part of the time that a move should take.
fn planning_time(mode: &Mode, usual: Duration) -> Duration {
    match mode {
        Mode::Hybrid | Mode::Search | Mode::Mcts => usual / 20,
        Mode::Practical => usual / 4,
        // Search needs the rest if the script fails.
        Mode::Goals | Mode::Script(_) => usual * 3 / 4,
        Mode::Plans => usual,
    }
}
