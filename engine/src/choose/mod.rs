//! Decides between what the books and tables list, what the plans propose and what search finds.

mod alternatives;
mod analysis;
mod audit;
mod hybrid;
mod mcts;
mod practical;
mod shares;
mod tables;

use std::time::Duration;

use shakmaty::{Move, MoveList, Position as _};
use stratagem_core::notation::numbered;
use stratagem_core::{Budget, Position};
use stratagem_explain::{Narration, narrate};
use stratagem_planner::Claim;
use stratagem_planner::{GOAL_PLAYER, ScriptPlan, Scripts};
use stratagem_rules::Rulebook;
use stratagem_search::{Report, Searcher, SoftTimeLimit};

use crate::{Decision, Job, Mode, Nodes, Progress, Settings, Source};
use shares::MOST_EXAMINING_NODES;

pub(crate) struct MoveChooser<'a> {
    book: &'a Rulebook,
    scripts: &'a mut dyn Scripts,
    position: &'a Position,
    settings: &'a Settings,
    budget: Budget,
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
            budget,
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

    /// Chooses a move, if there is a legal one.
    pub fn choose(self) -> Option<Decision> {
        let choose = if self.is_analysis { Self::analysed } else { Self::by_mode };
        (!self.choices.is_empty()).then(|| self.conclude_choice(choose))
    }

    /// Says what a given legal move achieves or allows.
    pub fn judge(self, asked: Move) -> Decision {
        self.conclude(|chooser| match chooser.settings.mode {
            Mode::Plans => Decision::new(chooser.plan(100, u64::MAX, Some(asked)), Source::User),
            Mode::Mcts => {
                let mut decision = chooser.by_tree(&[asked]);
                decision.narration.headline =
                    format!("Tree search was asked about {}.", chooser.name(asked));
                Decision { source: Source::User, ..decision }
            }
            Mode::Search | Mode::Practical => {
                let report = chooser.search_move(100, asked, None);
                let headline = format!("Search was asked about {}.", chooser.name(asked));
                Decision { source: Source::User, ..chooser.searched(report, headline) }
            }
            _ => chooser.judge_by_both(asked),
        })
    }

    /// Whether the client or the anti-book has ruled out a legal move.
    fn is_restricted(&self) -> bool {
        self.allowed.len() < self.position.legal_moves().len()
    }

    fn conclude_choice(self, choose: fn(&mut Self) -> Decision) -> Decision {
        self.conclude(|chooser| {
            let mut decision = choose(chooser);
            if chooser.is_restricted() && decision.source != Source::Book {
                // Whatever is called best is so only among these.
                decision.narration.headline.insert_str(0, "Among the moves allowed: ");
            }
            Decision { alternatives: chooser.alternatives(decision.narration.chosen()), ..decision }
        })
    }

    fn conclude(mut self, work: impl FnOnce(&mut Self) -> Decision) -> Decision {
        let decision = work(&mut self);
        Decision { nodes: self.nodes, ..decision }
    }

    fn by_mode(&mut self) -> Decision {
        match &self.settings.mode {
            Mode::Hybrid => self.by_book().unwrap_or_else(|| self.by_tables_or(Self::hybrid)),
            Mode::Plans => self.by_plans(),
            Mode::Search => self.by_book().unwrap_or_else(|| self.by_tables_or(Self::by_search)),
            Mode::Mcts => self.by_tree(&self.choices.clone()),
            Mode::Practical => {
                self.by_book().unwrap_or_else(|| self.by_tables_or(Self::by_expectimax))
            }
            Mode::Goals => self.by_script(GOAL_PLAYER),
            Mode::Script(name) => self.by_script(name),
        }
    }

    fn name(&self, legal: Move) -> String {
        numbered(self.position.chess(), legal)
    }

    fn by_book(&mut self) -> Option<Decision> {
        let listed = self.settings.books.pick(self.position, &self.choices)?;
        let headline = format!("The book has {}.", self.name(listed));
        let report = Some(self.glance_at(listed)).filter(|report| report.depth > 0);
        Some(Decision {
            report,
            ..Decision::new(Narration { headline, ..Narration::bare(listed) }, Source::Book)
        })
    }

    fn by_plans(&mut self) -> Decision {
        let analysis = self.with_planner(100, u64::MAX, true, |planner| planner.choose(0));
        let narration = narrate(self.book, &analysis).swap_remove(0);
        Decision { fates: analysis.fates, ..planned(narration) }
    }

    fn by_search(&mut self) -> Decision {
        let report = self.search(100);
        let headline = format!("Search found {}.", self.name(report.line[0]));
        self.searched(report, headline)
    }

    /// A decision that rests on search alone. It claims a mate only if its line shows one.
    fn searched(&self, report: Report, headline: String) -> Decision {
        let mut narration =
            Narration { line: report.line.clone(), headline, ..Narration::bare(report.line[0]) };
        let end =
            report.line.iter().fold(self.position.clone(), |position, &legal| position.play(legal));
        if let Some(moves @ 1..) = report.score.mate().filter(|_| end.chess().is_checkmate()) {
            narration.claim = Claim::Mate { moves: moves.unsigned_abs() };
        }
        Decision { report: Some(report), ..Decision::new(narration, Source::Search) }
    }

    fn by_script(&mut self, name: &str) -> Decision {
        match self.ask_planner(name) {
            Some(advice) if self.choices.contains(&advice.line[0]) => self.advised(name, advice),
            Some(advice) => {
                let remark = self.refusal(name, advice.line[0]);
                Decision { audit: vec![remark], ..self.by_search() }
            }
            None => self.by_search(),
        }
    }

    fn refusal(&self, planner: &str, proposed: Move) -> String {
        let is_forbidden =
            self.settings.books.anti_book.forbidden(self.position).contains(&proposed);
        let reason = if is_forbidden { "the anti-book forbids" } else { "is excluded" };
        format!("The planner {planner} proposed {}, which {reason}.", self.name(proposed))
    }

    fn advised(&mut self, name: &str, advice: ScriptPlan) -> Decision {
        if name == GOAL_PLAYER {
            return Decision::new(Narration::of_goal(self.position.chess(), advice), Source::Goal);
        }
        let mut narration = self.plan(100, MOST_EXAMINING_NODES, Some(advice.line[0]));
        let words = if advice.words.is_empty() {
            String::new()
        } else {
            format!(", which {}", advice.words)
        };
        let headline = format!("The planner {name} plays {}{words}.", self.name(advice.line[0]));
        let audit = vec![std::mem::replace(&mut narration.headline, headline)];
        if !narration.is_tactical() {
            narration.line = advice.line;
        }
        narration.motifs.retain(|motif| !advice.motifs.contains(motif));
        narration.motifs.splice(0..0, advice.motifs);
        Decision { audit, ..Decision::new(narration, Source::Plan) }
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
