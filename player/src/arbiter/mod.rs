//! Decides between what the books and tables list, what the plans propose and what search finds.

mod alternatives;
mod analysis;
mod audit;
mod effort;
mod hybrid;
mod practical;
mod tables;
mod visits;

use std::sync::Arc;
use std::time::Duration;

use shakmaty::{Move, MoveList, Position as _};
use stratagem_core::notation::numbered;
use stratagem_core::{Budget, Position};
use stratagem_planner::narrate::{Account, Claim};
use stratagem_planner::{Advice, GOAL_PLAYER, Rulebook, Scripts};
use stratagem_search::{SoftTimeLimit, Report, Searcher};

use crate::{Decision, Mode, Nodes, Patron, Progress, Settings, Source, Survey};
use effort::MOST_ACCOUNTING_NODES;

pub struct Arbiter<'a> {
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
    /// The line by which search refuted a plan, for the explorer to take into account.
    refutation: Vec<Move>,
    observer: Option<&'a mut dyn FnMut(Progress)>,
}

impl<'a> Arbiter<'a> {
    pub fn new(
        book: &'a Rulebook,
        scripts: &'a mut dyn Scripts,
        position: &'a Position,
        settings: &'a Settings,
        budget: Budget,
    ) -> Arbiter<'a> {
        Arbiter {
            book,
            scripts,
            position,
            settings,
            budget,
            nodes: Nodes::default(),
            choices: settings.books.choices(position, &[]),
            allowed: settings.books.choices(position, &[]),
            last_iteration: Vec::new(),
            lines: 1,
            is_analysis: false,
            soft_time_limit: SoftTimeLimit::default(),
            usual_time: None,
            planning_time: None,
            lasting_searcher: None,
            own_searcher: None,
            refutation: Vec::new(),
            observer: None,
        }
    }

    /// Searches with a table that outlives this move. It must have the settings' weights.
    pub fn with_searcher(self, searcher: &'a mut Searcher) -> Arbiter<'a> {
        Arbiter { lasting_searcher: Some(searcher), ..self }
    }

    /// Limits the choice to some moves, unless none of them is legal.
    pub fn among(self, moves: &[Move]) -> Arbiter<'a> {
        let choices = self.settings.books.choices(self.position, moves);
        Arbiter { allowed: choices.clone(), choices, ..self }
    }

    /// Has the main search report so many of the best moves.
    pub fn with_lines(self, lines: usize) -> Arbiter<'a> {
        Arbiter { lines, ..self }
    }

    /// Aims at a usual time for the move, whereas the budget is the limit. The pace ends the main
    /// search; the caller sets it, which while pondering is later.
    pub fn paced(self, soft_time_limit: SoftTimeLimit, usual: Duration) -> Arbiter<'a> {
        let planning = match self.settings.mode {
            Mode::Hybrid | Mode::Search | Mode::Mcts => usual / 20,
            Mode::Practical => usual / 4,
            // Search needs the rest if the script fails.
            Mode::Goals | Mode::Script(_) => usual * 3 / 4,
            Mode::Plans => usual,
        };
        Arbiter { soft_time_limit, usual_time: Some(usual), planning_time: Some(planning), ..self }
    }

    pub fn observed(self, observer: &'a mut dyn FnMut(Progress)) -> Arbiter<'a> {
        Arbiter { observer: Some(observer), ..self }
    }

    /// Chooses a move, if there is a legal one.
    pub fn decide(self) -> Option<Decision> {
        (!self.choices.is_empty()).then(|| self.conclude_choice(Self::choose))
    }

    /// Says what a given legal move achieves or allows.
    pub fn judge(self, asked: Move) -> Decision {
        self.conclude(|arbiter| match arbiter.settings.mode {
            Mode::Plans => decided(arbiter.explore(100, u64::MAX, Some(asked)), Source::User),
            Mode::Mcts => {
                let mut decision = arbiter.by_tree(&[asked]);
                decision.account.headline =
                    format!("Tree search was asked about {}.", arbiter.name(asked));
                Decision { source: Source::User, ..decision }
            }
            Mode::Search | Mode::Practical => {
                let report = arbiter.search_move(100, asked, None);
                let headline = format!("Search was asked about {}.", arbiter.name(asked));
                Decision { source: Source::User, ..arbiter.searched(report, headline) }
            }
            _ => arbiter.judge_by_both(asked),
        })
    }

    /// Whether the client or the anti-book has ruled out a legal move.
    fn is_restricted(&self) -> bool {
        self.allowed.len() < self.position.legal_moves().len()
    }

    fn conclude_choice(self, choose: fn(&mut Self) -> Decision) -> Decision {
        self.conclude(|arbiter| {
            let mut decision = choose(arbiter);
            if arbiter.is_restricted() && decision.source != Source::Book {
                // Whatever is called best is so only among these.
                decision.account.headline.insert_str(0, "Among the moves allowed: ");
            }
            Decision { alternatives: arbiter.alternatives(decision.account.chosen()), ..decision }
        })
    }

    /// Does the work as the patron of any script that it calls, and adds up the nodes.
    fn conclude(mut self, work: impl FnOnce(&mut Self) -> Decision) -> Decision {
        let patron = Arc::new(Patron::new(self.settings));
        let decision = stratagem_lisp::on_behalf_of(Some(patron.clone()), || work(&mut self));
        let Nodes { planner, search } = self.nodes;
        let searched = patron.searched().min(planner);
        Decision {
            nodes: Nodes { planner: planner - searched, search: search + searched },
            ..decision
        }
    }

    fn choose(&mut self) -> Decision {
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
            ..decided(Account { headline, ..Account::bare(listed) }, Source::Book)
        })
    }

    fn by_plans(&mut self) -> Decision {
        planned(self.explore(100, u64::MAX, None))
    }

    fn by_search(&mut self) -> Decision {
        let report = self.search(100);
        let headline = format!("Search found {}.", self.name(report.line[0]));
        self.searched(report, headline)
    }

    /// A decision that rests on search alone. It claims a mate only if its line shows one.
    fn searched(&self, report: Report, headline: String) -> Decision {
        let mut account =
            Account { line: report.line.clone(), headline, ..Account::bare(report.line[0]) };
        let end =
            report.line.iter().fold(self.position.clone(), |position, &legal| position.play(legal));
        if let Some(moves @ 1..) = report.score.mate().filter(|_| end.chess().is_checkmate()) {
            account.claim = Claim::Mate { moves: moves.unsigned_abs() };
        }
        Decision { report: Some(report), ..decided(account, Source::Search) }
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

    fn advised(&mut self, name: &str, advice: Advice) -> Decision {
        if name == GOAL_PLAYER {
            return decided(Account::of_goal(self.position.chess(), advice), Source::Goal);
        }
        let mut account = self.explore(100, MOST_ACCOUNTING_NODES, Some(advice.line[0]));
        let words = if advice.words.is_empty() {
            String::new()
        } else {
            format!(", which {}", advice.words)
        };
        let headline = format!("The planner {name} plays {}{words}.", self.name(advice.line[0]));
        let audit = vec![std::mem::replace(&mut account.headline, headline)];
        if !account.is_tactical() {
            account.line = advice.line;
        }
        account.motifs.retain(|motif| !advice.motifs.contains(motif));
        account.motifs.splice(0..0, advice.motifs);
        Decision { audit, ..decided(account, Source::Plan) }
    }
}

/// The explorer's own choice.
fn planned(account: Account) -> Decision {
    let source = if account.is_planned { Source::Plan } else { Source::Goal };
    decided(account, source)
}

pub(crate) fn decided(account: Account, source: Source) -> Decision {
    Decision {
        account,
        source,
        nodes: Nodes::default(),
        report: None,
        alternatives: Vec::new(),
        audit: Vec::new(),
        survey: Survey::None,
    }
}
