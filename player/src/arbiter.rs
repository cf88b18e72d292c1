//! Decides between what the plans propose and what search finds.

use shakmaty::{Move, Position as _};
use stratagem_core::notation::{numbered, numbered_line};
use stratagem_core::{Budget, Position, exchange};
use stratagem_planner::explore::Explorer;
use stratagem_planner::narrate::{Account, Claim};
use stratagem_planner::{Rulebook, Scripts};
use stratagem_search::{Report, Request, Searcher};

use crate::{Decision, Mode, Nodes, Settings, Source};

/// Shares of what is left of the budget at each stage, in hundredths.
const PLANNING_PERCENT: u32 = 35;
const SCRIPT_PERCENT: u32 = 70;
const SEARCH_PERCENT: u32 = 75;
const AUDIT_PERCENT: u32 = 60;
/// Beside search, the explorer gains little from more nodes than this.
const MOST_PLANNING_NODES: u64 = 5_000;
/// The nodes for putting words to a move that was chosen otherwise.
const MOST_ACCOUNTING_NODES: u64 = 600;
/// A plan's move is played if search finds it no more centipawns worse than its own.
const MARGIN: i32 = 35;
/// A plan that search cannot confirm must promise this many centipawns more than search's move.
const APPEAL_MARGIN: i32 = 150;
/// Search must see a claimed gain to within this many centipawns.
const CLAIM_TOLERANCE: i32 = 80;

pub struct Arbiter<'a> {
    book: &'a Rulebook,
    scripts: &'a mut dyn Scripts,
    position: &'a Position,
    settings: &'a Settings,
    budget: Budget,
    nodes: Nodes,
    /// Made when search is first asked, and kept for the audit.
    searcher: Option<Searcher>,
    /// The line by which search refuted a plan, for the explorer to take into account.
    refutation: Vec<Move>,
    /// Is told of each finished iteration of the main search.
    observer: Option<&'a mut dyn FnMut(&Report)>,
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
            searcher: None,
            refutation: Vec::new(),
            observer: None,
        }
    }

    pub fn observed(self, observer: &'a mut dyn FnMut(&Report)) -> Arbiter<'a> {
        Arbiter { observer: Some(observer), ..self }
    }

    /// Chooses a move, if there is a legal one.
    pub fn decide(mut self) -> Option<Decision> {
        if self.position.legal_moves().is_empty() {
            return None;
        }
        let decision = match &self.settings.mode {
            Mode::Hybrid => self.hybrid(),
            Mode::Plans => self.by_plans(),
            Mode::Search => self.by_search(),
            Mode::Script(name) => self.by_script(name).unwrap_or_else(|| self.by_search()),
        };
        Some(Decision { nodes: self.nodes, ..decision })
    }

    /// Says what a given legal move achieves or allows.
    pub fn judge(mut self, asked: Move) -> Decision {
        let mut decision = match self.settings.mode {
            Mode::Plans => decided(self.explore(100, u64::MAX, Some(asked)), Source::User),
            Mode::Search => {
                let report = self.search(100, &[asked], None);
                let headline = format!("Search was asked about {}.", self.name(asked));
                Decision { source: Source::User, ..self.searched(report, headline) }
            }
            _ => self.judge_by_both(asked),
        };
        decision.nodes = self.nodes;
        decision
    }

    fn judge_by_both(&mut self, asked: Move) -> Decision {
        let mut account = self.explore(PLANNING_PERCENT, MOST_PLANNING_NODES, Some(asked));
        let best = self.search(AUDIT_PERCENT, &self.position.legal_moves(), self.settings.depth);
        let report = if best.line[0] == asked {
            best.clone()
        } else {
            self.search(100, &[asked], Some(best.depth))
        };
        if account.is_tactical() && !self.supports(&report, &account) {
            account = Account {
                headline: format!(
                    "{} looks good to the rules, but search finds a defence.",
                    self.name(asked)
                ),
                ..Account::bare(asked)
            };
        }
        let better = (best.score.0 > report.score.0 + MARGIN)
            .then(|| format!("Search prefers {}, at {}.", self.name(best.line[0]), best.score));
        Decision {
            report: Some(report),
            audit: better.into_iter().collect(),
            ..decided(account, Source::User)
        }
    }

    fn name(&self, legal: Move) -> String {
        numbered(self.position.chess(), legal)
    }

    /// Has the explorer choose a move, or account for a given one, on a share of the budget.
    fn explore(&mut self, percent: u32, most_nodes: u64, given: Option<Move>) -> Account {
        let share = self.budget.share(percent).at_most(most_nodes);
        let mut explorer = Explorer::new(self.book, self.scripts, self.position, share);
        explorer.warn_of(&self.refutation);
        let account = match given {
            Some(given) => explorer.account_for(given),
            None => explorer.choose_move(),
        };
        self.nodes.planner += explorer.nodes();
        self.budget.charge(explorer.nodes());
        account
    }

    fn search(&mut self, percent: u32, moves: &[Move], depth: Option<u8>) -> Report {
        let weights = &self.settings.weights;
        let searcher = self
            .searcher
            .get_or_insert_with(|| Searcher::for_budget(weights.clone(), &self.budget));
        let (mut share, mut observer) = (self.budget.share(percent), self.observer.take());
        let request = Request { depth, ..Request::new(self.position, moves) };
        let report = searcher.search(&request, &mut share, &mut |report| {
            observer.iter_mut().for_each(|observer| observer(report))
        });
        self.nodes.search += share.spent();
        self.budget.charge(share.spent());
        report
    }

    fn by_plans(&mut self) -> Decision {
        let account = self.explore(100, u64::MAX, None);
        let source = if account.is_planned { Source::Plan } else { Source::Goal };
        decided(account, source)
    }

    fn by_search(&mut self) -> Decision {
        let report = self.search(100, &self.position.legal_moves(), self.settings.depth);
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

    fn by_script(&mut self, name: &str) -> Option<Decision> {
        let mut share = self.budget.share(SCRIPT_PERCENT);
        let advice = self.scripts.planner(name, self.position, &mut share);
        self.nodes.planner += share.spent();
        self.budget.charge(share.spent());
        let advice = advice?;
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
        Some(Decision { audit, ..decided(account, Source::Plan) })
    }

    fn hybrid(&mut self) -> Decision {
        let plan = self.explore(PLANNING_PERCENT, MOST_PLANNING_NODES, None);
        if matches!(plan.claim, Claim::Mate { .. }) {
            return decided(plan, Source::Plan);
        }
        let best = self.search(SEARCH_PERCENT, &self.position.legal_moves(), self.settings.depth);
        let is_agreed = best.line[0] == plan.chosen();
        if !plan.is_planned || !(is_agreed || plan.claim != Claim::None) {
            return self.overrule(plan, best, None);
        }
        let audit = if is_agreed {
            best.clone()
        } else {
            self.search(AUDIT_PERCENT, &[plan.chosen()], Some(best.depth))
        };
        if audit.score.0 >= best.score.0 - MARGIN && self.supports(&audit, &plan) {
            return Decision { report: Some(audit), ..decided(plan, Source::Plan) };
        }
        if let Some(plan) = self.appeal(&plan, &audit, &best) {
            let remark = format!(
                "Search reached only depth {}. The plan has an answer to its best defence.",
                audit.depth
            );
            return Decision { audit: vec![remark], ..decided(plan, Source::Plan) };
        }
        let line = numbered_line(self.position.chess(), &audit.line);
        let remark = (!is_agreed).then(|| {
            format!(
                "The rules proposed {}, but search gives it {}: {line}.",
                self.name(plan.chosen()),
                audit.score
            )
        });
        self.overrule(plan, best, remark)
    }

    /// A search that stops short of a plan's point cannot settle it. Its defence goes back to the
    /// explorer, and the plan stands if it still wins clearly more than search's own move.
    fn appeal(&mut self, plan: &Account, audit: &Report, best: &Report) -> Option<Account> {
        let outdoes = |plan: &Account| {
            plan.is_tactical()
                && plan.value.is_some_and(|value| value * 100 > best.score.0 + APPEAL_MARGIN)
        };
        if usize::from(audit.depth) >= plan.line.len()
            || audit.score.mate().is_some()
            || !outdoes(plan)
        {
            return None;
        }
        self.refutation.clone_from(&audit.line);
        let second = self.explore(100, MOST_PLANNING_NODES, None);
        self.refutation.clear();
        (second.chosen() == plan.chosen() && outdoes(&second)).then_some(second)
    }

    /// Plays search's move, in a plan's words if one accounts for it.
    fn overrule(&mut self, plan: Account, best: Report, remark: Option<String>) -> Decision {
        let (chosen, name) = (best.line[0], self.name(best.line[0]));
        let is_gain = best.score.0
            >= 100 * exchange::balance(self.position.board(), self.position.turn()) + 100
                - CLAIM_TOLERANCE;
        let account = (is_gain && chosen != plan.chosen())
            .then(|| self.explore(100, MOST_ACCOUNTING_NODES, Some(chosen)));
        let is_all_of_it = |account: &Account| {
            best.score.mate().is_none() || matches!(account.claim, Claim::Mate { .. })
        };
        let mut decision = match account.filter(|account| {
            account.is_tactical() && self.supports(&best, account) && is_all_of_it(account)
        }) {
            Some(account) => {
                let headline = format!(
                    "Search found {name}, and a plan accounts for it: {}",
                    account.headline
                );
                Decision {
                    report: Some(best),
                    ..decided(Account { headline, ..account }, Source::Search)
                }
            }
            None => self.searched(best, format!("Search found {name}; no plan accounts for it.")),
        };
        decision.account.threat = plan.threat;
        decision.audit.extend(remark);
        decision
    }

    /// Whether search's score for a move bears out what is claimed for it.
    fn supports(&self, report: &Report, account: &Account) -> bool {
        let material = 100 * exchange::balance(self.position.board(), self.position.turn());
        match account.claim {
            // The search counts men a little differently, and so may differ more over a large gain.
            Claim::Material { pawns } => {
                report.score.0 >= material + 85 * pawns as i32 - CLAIM_TOLERANCE
            }
            Claim::Draw => report.score.0 >= -CLAIM_TOLERANCE,
            _ => true,
        }
    }
}

fn decided(account: Account, source: Source) -> Decision {
    Decision { account, source, nodes: Nodes::default(), report: None, audit: Vec::new() }
}
