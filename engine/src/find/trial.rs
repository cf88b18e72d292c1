//! Whether a move that a rule proposes works: search says that it is the move, and the planner why.

use shakmaty::{Move, Square};
use stratagem_core::exchange::of_legal;
use stratagem_core::{Budget, Position};
use stratagem_explain::narrate;
use stratagem_explain::reasons::is_sacrifice;
use stratagem_explain::scale::{self, Judgement};
use stratagem_planner::{Analysis, Evidence, NoScripts, Outcome, Planner};
use stratagem_rules::Rulebook;
use stratagem_search::{Report, Request, Score, Searcher, Weights};

use super::wanted::{Tactic, Test};

/// For each of two searches, in a first look that turns most moves away, and in a second.
const SEARCH_NODES: [u64; 2] = [1_500, 160_000];
/// In moves. A longer mate is no find where another move mates too.
const SHORT_MATE: i32 = 3;
const PLANNER_NODES: u64 = 800;
/// In points of winning chances: how much better than its rival a move must be at each look. Where
/// anything wins, the chances hardly differ, and there is nothing to find.
const MARGINS: [f64; 2] = [1.5, 12.0];
/// In points: a move that leaves less has not saved the game.
const LEAST_CHANCES: f64 = 42.0;

pub(super) type Bindings = Vec<(String, Square)>;

pub(super) struct Trial<'a> {
    tactic: &'a Tactic,
    searcher: Searcher,
}

impl<'a> Trial<'a> {
    pub fn new(tactic: &'a Tactic) -> Trial<'a> {
        let searcher = Searcher::for_budget(Weights::default(), &Budget::of_nodes(SEARCH_NODES[1]));
        Trial { tactic, searcher }
    }

    /// The best of some moves, if it works; with the variables of the plan that the line bears out, if any.
    pub fn working(&mut self, position: &Position, moves: &[Move]) -> Option<(Move, Bindings)> {
        // The answer must not depend on which games this thread has seen.
        self.searcher.clear();
        let chosen = self.outstanding(position, moves, 0)?;
        let bindings = self.shown(position, chosen)?;
        Some((self.outstanding(position, &[chosen], 1)?, bindings))
    }

    /// Its rival is the best of all the other moves.
    fn outstanding(&mut self, position: &Position, moves: &[Move], look: usize) -> Option<Move> {
        let (chosen, own) = self.best_of(position, moves, look)?;
        let is_quiet = matches!(self.tactic.test, Test::IsSound);
        if !is_quiet && scale::chances(own) < LEAST_CHANCES {
            return None;
        }
        let mut rivals = position.legal_moves();
        rivals.retain(|it| *it != chosen);
        let rival = self.best_of(position, &rivals, look).map(|it| it.1);
        let works = match rival {
            None => is_quiet || own.mate() == Some(1),
            Some(rival) if is_quiet && !self.tactic.is_missed => {
                !Judgement::of(rival.max(own), own).is_error()
            }
            Some(rival) if own.mate() > Some(0) => {
                own > rival && (rival.mate() <= Some(0) || own.mate() <= Some(SHORT_MATE))
                    || own.mate() == Some(1)
            }
            Some(rival) => scale::chances(own) - scale::chances(rival) >= MARGINS[look],
        };
        works.then_some(chosen)
    }

    fn best_of(
        &mut self,
        position: &Position,
        moves: &[Move],
        look: usize,
    ) -> Option<(Move, Score)> {
        self.search(position, moves, look).map(|report| (report.line[0], report.score))
    }

    fn search(&mut self, position: &Position, moves: &[Move], look: usize) -> Option<Report> {
        moves.first()?;
        let mut budget = Budget::of_nodes(SEARCH_NODES[look]);
        Some(self.searcher.search(&Request::new(position, moves), &mut budget, &mut |_| {}))
    }

    /// Whether the piece can be taken, and the next move does not win it back. Many a sound
    /// sacrifice is beyond what the planner can prove.
    fn is_given_up(&mut self, position: &Position, chosen: Move) -> bool {
        let after = position.play(chosen);
        let mut captures = after.legal_moves();
        captures.retain(|it| it.to() == chosen.to());
        self.search(&after, &captures, 1)
            .is_some_and(|Report { line, .. }| is_sacrifice(&[&[chosen], &line[..]].concat()))
    }

    fn shown(&mut self, position: &Position, chosen: Move) -> Option<Bindings> {
        let (book, budget) = (&*self.tactic.book, Budget::of_nodes(PLANNER_NODES));
        let examine = || Planner::new(book, &mut NoScripts, position, budget).examine(chosen);
        let is_shown = match &self.tactic.test {
            Test::Follows(rules) => return followed(book, rules, &examine()),
            Test::Gains(rules) => {
                let analysis = Some(examine()).filter(|it| !is_beside_the_point(it))?;
                return followed(book, rules, &analysis);
            }
            Test::Shows(motif) if motif == "sacrifice" => self.is_given_up(position, chosen),
            Test::Shows(motif) => narrate(book, &examine())[0].motifs.contains(motif),
            Test::Wins | Test::IsSound => true,
        };
        is_shown.then(Vec::new)
    }
}

/// Whether the line mates, or its first move takes a piece that hangs.
fn is_beside_the_point(analysis: &Analysis) -> bool {
    let is_mate = matches!(&analysis.best.evidence, Evidence::Search(it) if matches!(it.outcome, Outcome::Mates(_)));
    is_mate || of_legal(analysis.tree.root().position.board(), analysis.best.chosen) > 1
}

/// The match of one of some rules whose plan a winning line follows from its first move.
fn followed(book: &Rulebook, rules: &[usize], analysis: &Analysis) -> Option<Bindings> {
    let Evidence::Search(searched) = &analysis.best.evidence else { return None };
    // Where the first capture wins it all by itself, the later steps are no combination.
    let at_once = of_legal(analysis.tree.root().position.board(), analysis.best.chosen);
    let is_simple = matches!(searched.outcome, Outcome::Wins(pawns) if at_once > 0 && pawns as i32 - at_once < 2);
    let lines =
        std::iter::once(&searched.plans).chain(searched.acceptance.iter().map(|it| &it.plans));
    let mut plans = lines.flat_map(|plans| rules.iter().flat_map(|&rule| plans.of_rule(rule)));
    let plan = plans.find(|it| {
        searched.outcome.is_success() && it.start == 0 && !(is_simple && it.is_followed_up())
    })?;
    let instance = plan.proposal.plan.chain.iter().find(|it| rules.contains(&it.rule_index()))?;
    Some(instance.bindings(book))
}
