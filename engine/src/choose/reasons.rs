//! Gathers the evidence for a move once it is chosen or asked about, and has its reasons tested.

use shakmaty::Move;
use stratagem_core::Budget;
use stratagem_explain::evidence::{Allowance, Evidence, Judge, Look, SearchJudge};
use stratagem_explain::reasons::Reasoner;
use stratagem_explain::{Narration, scale};
use stratagem_search::{Report, Searcher};

use super::MoveChooser;
use super::shares::MOST_EXAMINING_NODES;
use crate::{Decision, Mode, Note, Source};

/// The hundredths of the budget that go on choosing, where reasons are to be tested after it.
pub(super) const CHOOSING_PERCENT: u32 = 58;
/// Of fewer nodes than this, none is set aside: tests so shallow would prove nothing.
pub(super) const LEAST_NODES_FOR_TESTS: u64 = 4_000;
/// About so many questions go to the judge, for a sound move and for an error.
const QUESTIONS: [u32; 2] = [18, 30];
/// For the best move, beside one that is asked about.
const BEST_PERCENT: u32 = 55;
const TREE_PERCENT: u32 = 30;
const ASKED_PLANNING_PERCENT: u32 = 25;
const MOST_ASKED_PLANNING_NODES: u64 = 2_500;

/// An asked move's decision, with the best play beside it.
pub(super) type Judged = (Decision, Option<Look>);

impl MoveChooser<'_> {
    pub(super) fn compare(&mut self, asked: Move) -> Judged {
        if self.settings.mode == Mode::Plans && self.judge.is_none() {
            let best = self.plan(50, u64::MAX, None);
            let own = if best.chosen() == asked {
                best.clone()
            } else {
                self.plan(100, u64::MAX, Some(asked))
            };
            let decision =
                Decision::new(Narration { threat: best.threat.clone(), ..own }, Source::User);
            return (decision, Some(best.look(self.position)));
        }
        let mut decision = match self.settings.mode {
            Mode::Search | Mode::Practical => Decision::new(Narration::bare(asked), Source::User),
            Mode::Mcts => Decision { source: Source::User, ..self.by_tree(TREE_PERCENT, &[asked]) },
            _ => {
                let advice = self.advice_among(&[asked]);
                let plan =
                    || self.plan(ASKED_PLANNING_PERCENT, MOST_ASKED_PLANNING_NODES, Some(asked));
                Decision::new(advice.unwrap_or_else(plan), Source::User)
            }
        };
        let best = self.verdict_on(BEST_PERCENT, &self.position.legal_moves(), None);
        let own = if best.line[0] == asked {
            best.clone()
        } else {
            self.verdict_on(100, &[asked], Some(best.depth))
        };
        if !decision.narration.is_tactical() || !self.supports(&own, &decision.narration) {
            let advice = Some(decision.narration.clone()).filter(|it| it.is_advice);
            decision.narration.rest_on(self.position, &Look::from(&own));
            // A long mate has taken its place.
            let lesson = advice.filter(|_| !decision.narration.is_advice);
            decision.notes.extend(lesson.map(|it| Note::Lesson(Box::new(it))));
        }
        (Decision { report: Some(own), ..decision }, Some(Look::from(&best)))
    }

    /// The external judge's move, with the planner's account of it if that stands.
    pub(super) fn by_judge(&mut self) -> Decision {
        let best = self.verdict_on(100, &self.choices.clone(), None);
        let mut narration = Narration::bare(best.line[0]);
        if self.settings.mode == Mode::Hybrid {
            narration = self.plan_within(self.whole_share(MOST_EXAMINING_NODES), best.line[0]);
        }
        if !narration.is_tactical() || !self.supports(&best, &narration) {
            narration.rest_on(self.position, &Look::from(&best));
        }
        Decision { report: Some(best), ..Decision::new(narration, Source::Judge) }
    }

    /// The best of some moves, by the external judge if there is one. Should that fail, the session says so.
    fn verdict_on(&mut self, percent: u32, moves: &[Move], depth: Option<u8>) -> Report {
        let mut share = self.budget.share(percent);
        let look = self.judge.as_mut().and_then(|it| it.look(self.position, moves, &mut share));
        self.charge_search(share.spent());
        match look {
            Some(look) => {
                Report { depth: look.depth, ..Report::without_search(look.score, look.line) }
            }
            None => self.search_among(percent, moves, depth),
        }
    }

    /// What is left of all the budget, with the part that was set aside.
    pub(super) fn whole_share(&self, most_nodes: u64) -> Budget {
        let mut whole = self.whole.clone();
        whole.charge(self.nodes.planner + self.nodes.search);
        whole.share(100).at_most(most_nodes)
    }

    /// In play nothing more is searched, and on a clock not even a line is followed.
    pub(super) fn add_reasons(&mut self, (mut decision, best): Judged) -> Decision {
        let budget = self.whole_share(
            if self.usual_time.is_some()
                || decision.source == Source::Goal && self.settings.mode == Mode::Goals
            {
                0
            } else {
                u64::MAX
            },
        );
        let own = decision.look(self.position);
        let is_error = best
            .as_ref()
            .is_some_and(|best| scale::Judgement::of(best.score, own.score).is_error());
        let allowance = Allowance::part_of(&budget, QUESTIONS[usize::from(is_error)]);
        let is_searched = self.tests_reasons
            && (decision.source == Source::User && self.settings.mode != Mode::Plans
                || self.settings.mode.searches());
        let fresh = || Searcher::for_budget(self.settings.weights.clone(), &budget);
        let mut own_judge = (is_searched && self.judge.is_none()).then(|| SearchJudge {
            searcher: self.own_searcher.get_or_insert_with(fresh),
            tablebases: &self.settings.tablebases,
            least_depth: 0,
        });
        let external = self.judge.as_deref_mut().map(|it| it as &mut dyn Judge);
        let mut evidence =
            Evidence::new(external.or(own_judge.as_mut().map(|it| it as _)), budget, allowance);
        let mut reasoner =
            Reasoner { book: self.book, scripts: self.scripts, evidence: &mut evidence };
        decision.add_reasons(&mut reasoner, self.position, best);
        self.nodes.planner += evidence.spent().planner;
        self.nodes.search += evidence.spent().search;
        decision
    }
}
