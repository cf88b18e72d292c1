//! The search's interface, and Lazy SMP: all threads search the same root, and share a
//! transposition table that lasts between searches.

use std::sync::atomic::{AtomicU64, Ordering};

use shakmaty::Move;
use stratagem_core::{Budget, Position, Stop};

use crate::alphabeta::{SharedState, ThreadData, TranspositionTable, Worker};
use crate::endgame::Tablebases;
use crate::mcts::MctsTree;
use crate::{Score, SoftTimeLimit, Weights};

/// The result of an iteration.
#[derive(Debug, Clone)]
pub struct Report {
    /// 0 when the budget did not cover one move of one iteration: the move is then a guess.
    pub depth: u8,
    /// The deepest ply that was reached.
    pub seldepth: usize,
    /// The MultiPV number: 1 for the best line, 2 for the next best, and so on.
    pub rank: usize,
    pub score: Score,
    /// The principal variation. Never empty.
    pub line: Vec<Move>,
    /// By all threads.
    pub nodes: u64,
    /// The thousandths of the transposition table that this search has filled.
    pub hashfull: usize,
    /// The positions that tablebases have scored.
    pub tablebase_hits: u64,
}

impl Report {
    /// For a line and a score that came from elsewhere. Its depth is the length of the line.
    pub fn without_search(score: Score, line: Vec<Move>) -> Report {
        let depth = u8::try_from(line.len()).unwrap_or(u8::MAX);
        Report {
            depth,
            seldepth: line.len(),
            rank: 1,
            score,
            line,
            nodes: 0,
            hashfull: 0,
            tablebase_hits: 0,
        }
    }
}

/// From this score on no move gets a root bonus, since the quickest win matters more than its plan.
const DECIDED_SCORE: Score = Score(600);

#[derive(Debug, Clone)]
pub struct Request<'a> {
    pub position: &'a Position,
    /// The legal moves to choose from. There must be one.
    pub moves: &'a [Move],
    /// Without MultiPV, in a game that is not yet won, so many centipawns are added to a root
    /// move's score when it is compared with the others.
    pub root_bonuses: &'a [(Move, i32)],
    /// The last iteration.
    pub depth: Option<u8>,
    /// No iteration is begun once this thread has spent so many nodes.
    pub soft_node_limit: u64,
    /// MultiPV: how many of the best moves get an exact score and a line.
    pub lines: usize,
    /// Ends the search at a mate that more depth is unlikely to shorten.
    pub stops_at_mate: bool,
    pub soft_time_limit: SoftTimeLimit,
    /// They rank the root moves, and are probed in the tree.
    pub tablebases: Option<&'a Tablebases>,
}

impl<'a> Request<'a> {
    pub fn new(position: &'a Position, moves: &'a [Move]) -> Request<'a> {
        Request {
            position,
            moves,
            root_bonuses: &[],
            depth: None,
            soft_node_limit: u64::MAX,
            lines: 1,
            stops_at_mate: true,
            soft_time_limit: SoftTimeLimit::default(),
            tablebases: None,
        }
    }

    /// Whether root bonuses count in a search for so many lines, whose best move has this score.
    pub fn heeds_root_bonuses(lines: usize, best: Score) -> bool {
        lines <= 1 && best < DECIDED_SCORE
    }
}

/// What one search learns helps the next. A new one with one thread always gives the same answer.
pub struct Searcher {
    table: TranspositionTable,
    weights: Weights,
    /// One for each thread.
    threads_data: Vec<ThreadData>,
    /// The tree of the mode `mcts`, which lasts as long as the transposition table does.
    pub tree: MctsTree,
}

impl Searcher {
    pub const DEFAULT_MEGABYTES: usize = 16;
    /// What each thread needs beside the table.
    pub const MEGABYTES_PER_THREAD: usize = 3;

    /// Fails if there is not so much memory.
    pub fn new(weights: Weights, megabytes: usize, threads: usize) -> Result<Searcher, String> {
        let table = TranspositionTable::of_bytes(megabytes.saturating_mul(1 << 20))
            .ok_or_else(|| format!("there is no room for a hash table of {megabytes} MB"))?;
        Ok(Searcher::with_table(table, weights, threads))
    }

    /// One thread, and no larger a table than the budget can fill.
    pub fn for_budget(weights: Weights, budget: &Budget) -> Searcher {
        let bytes =
            budget.remaining().saturating_mul(32).min((Self::DEFAULT_MEGABYTES as u64) << 20);
        Searcher::with_table(
            TranspositionTable::of_bytes(bytes as usize).unwrap_or_default(),
            weights,
            1,
        )
    }

    fn with_table(table: TranspositionTable, weights: Weights, threads: usize) -> Searcher {
        let threads_data = (0..threads.max(1)).map(|_| ThreadData::new(weights.clone())).collect();
        Searcher { table, weights, threads_data, tree: MctsTree::default() }
    }

    /// Forgets all earlier searches, as for a new game.
    pub fn clear(&mut self) {
        self.table.clear();
        self.tree = MctsTree::default();
        self.threads_data.fill_with(|| ThreadData::new(self.weights.clone()));
    }

    /// Returns the best line, and charges the budget with the nodes of all threads. Each line of
    /// each finished iteration is reported.
    pub fn search(
        &mut self,
        request: &Request,
        budget: &mut Budget,
        observer: &mut dyn FnMut(&Report),
    ) -> Report {
        self.table.age();
        let mut left = Budget::of_nodes(budget.remaining());
        let ranking = request
            .tablebases
            .and_then(|it| it.rank_root_moves(request.position, request.moves, &mut left));
        let is_exact = ranking.as_ref().is_some_and(|ranking| ranking.is_exact);
        let own_tables = request
            .tablebases
            .filter(|_| is_exact)
            .map(|it| Tablebases { syzygy: None, ..it.clone() });
        let shared = SharedState {
            table: &self.table,
            tablebases: own_tables.as_ref().or(request.tablebases),
            nodes: AtomicU64::new(left.spent()),
            tablebase_hits: AtomicU64::new(ranking.as_ref().map_or(0, |it| it.len() as u64)),
            ranking,
        };
        let (each, helpers_stop) =
            (left.remaining() / self.threads_data.len() as u64, Stop::default());
        let share = |stop: &Stop| Budget::new(Some(each), budget.deadline(), stop.clone());
        let (first, others) = self.threads_data.split_at_mut(1);
        let best = std::thread::scope(|scope| {
            let helpers = others.iter_mut().filter_map(|thread_data| {
                let worker =
                    Worker::new(&shared, thread_data, share(&helpers_stop), request.position);
                let request =
                    Request { soft_time_limit: SoftTimeLimit::default(), ..request.clone() };
                // Where the system has no thread to give, the search does without.
                let help = move || worker.iterative_deepening(&request, &mut |_| {});
                std::thread::Builder::new().spawn_scoped(scope, help).ok()
            });
            let helpers: Vec<_> = helpers.collect();
            let worker =
                Worker::new(&shared, &mut first[0], share(budget.stop()), request.position);
            let own = worker.iterative_deepening(request, observer);
            helpers_stop.raise();
            helpers.into_iter().filter_map(|helper| helper.join().ok()).fold(own, better)
        });
        let nodes = shared.nodes.load(Ordering::Relaxed);
        budget.charge(nodes);
        Report { nodes, tablebase_hits: shared.tablebase_hits.into_inner(), ..best }
    }
}

/// Another thread's result counts if it is no shallower and better, or deeper and as good a mate.
fn better(held: Report, other: Report) -> Report {
    let is_deeper = other.depth > held.depth && held.score.mate().is_none();
    if is_deeper || (other.depth >= held.depth && other.score > held.score) { other } else { held }
}

#[cfg(test)]
mod tests {
    use stratagem_core::{fen, notation};

    use super::*;
    use crate::testing::random_positions;

    fn reports(text: &str, threads: usize, depth: u8, lines: usize) -> (Position, Vec<Report>) {
        let position = fen::read(text).unwrap().position;
        let (moves, mut reports) = (position.legal_moves(), Vec::new());
        let request = Request { depth: Some(depth), lines, ..Request::new(&position, &moves) };
        let mut searcher = Searcher::new(Weights::default(), 1, threads).unwrap();
        let best = searcher.search(&request, &mut Budget::of_nodes(u64::MAX), &mut |report| {
            reports.push(report.clone())
        });
        reports.push(best);
        (position, reports)
    }

    fn best_move(text: &str, threads: usize, depth: u8) -> (String, Score) {
        let (position, mut reports) = reports(text, threads, depth, 1);
        let best = reports.pop().unwrap();
        (notation::san(position.chess(), best.line[0]), best.score)
    }

    #[test]
    fn a_search_stopped_at_any_node_gives_a_legal_line() {
        for position in random_positions(3, 240).step_by(80) {
            let moves = position.legal_moves();
            for nodes in 0..400 {
                let mut budget = Budget::of_nodes(nodes);
                let mut searcher = Searcher::for_budget(Weights::default(), &budget);
                let request =
                    Request { lines: 1 + nodes as usize % 3, ..Request::new(&position, &moves) };
                let report = searcher.search(&request, &mut budget, &mut |_| {});
                assert!(moves.contains(&report.line[0]));
                assert_eq!((report.nodes, budget.spent()), (nodes, nodes));
            }
        }
    }

    #[test]
    fn mates_are_counted_in_moves_with_any_number_of_threads() {
        for threads in [1, 3] {
            let (san, score) = best_move("5r1k/6pp/7N/8/2Q5/8/8/K7 w", threads, 20);
            assert_eq!((san.as_str(), score.mate()), ("Qg8+", Some(2)));
            let (san, score) = best_move("5rQk/6pp/7N/8/8/8/8/K7 b", threads, 20);
            assert_eq!((san.as_str(), score.mate()), ("Rxg8", Some(-1)));
        }
    }

    #[test]
    fn a_quiet_rook_lift_that_begins_a_mating_attack_is_not_pruned() {
        let (san, score) = best_move("1n2r1k1/3q3p/3p1QpB/2pP4/1p2B3/1P6/r4PPP/4R1K1 w", 1, 13);
        assert!(san == "Re3" && score.0 > 300, "{san} {score}");
    }

    #[test]
    fn a_search_that_stops_at_a_mate_has_the_shortest() {
        for text in ["8/8/8/2K5/8/3k4/p7/6rq b", "8/3Q4/4R1K1/8/2k5/8/8/8 w"] {
            assert_eq!(best_move(text, 1, 40).1.mate(), Some(3), "{text}");
        }
    }

    #[test]
    fn a_short_mate_by_quiet_moves_replaces_a_longer_one() {
        for text in [
            "8/8/8/4k3/1Q6/5BP1/5PK1/8 w",
            "1k3b2/8/1BPP2p1/P5p1/P5P1/5P2/5K2/8 w",
            "7Q/1P6/8/3k4/2p5/8/K7/8 w",
        ] {
            assert_eq!(best_move(text, 1, 40).1.mate(), Some(4), "{text}");
        }
    }

    #[test]
    fn mate_outranks_the_fifty_move_rule() {
        assert_eq!(best_move("7k/8/6K1/8/8/8/8/R7 w - - 99 80", 1, 4).1.mate(), Some(1));
        assert_eq!(best_move("7k/8/8/6K1/8/8/8/R7 w - - 99 80", 1, 4).1, Score(0));
    }

    #[test]
    fn the_null_move_does_not_hide_a_zugzwang() {
        let (san, score) = best_move("kbK5/pp6/1P6/8/8/8/8/R7 w", 1, 30);
        assert_eq!((san.as_str(), score.mate()), ("Ra6", Some(2)));
    }

    #[test]
    fn a_move_is_chosen_within_its_root_bonus_and_keeps_its_own_score() {
        let position = fen::read("4k3/pp6/8/7p/8/8/PP6/3BK3 w").unwrap().position;
        let (moves, favourite) =
            (position.legal_moves(), notation::read_move(position.chess(), "a3").unwrap());
        let search = |root_bonus| {
            let request = Request {
                depth: Some(1),
                root_bonuses: &[(favourite, root_bonus)],
                ..Request::new(&position, &moves)
            };
            let mut searcher = Searcher::new(Weights::material(), 1, 1).unwrap();
            let best = searcher.search(&request, &mut Budget::of_nodes(u64::MAX), &mut |_| {});
            (notation::san(position.chess(), best.line[0]), best.score.0)
        };
        let ((taken, more), (favoured, less)) = (search(10), search(200));
        assert_eq!((taken.as_str(), favoured.as_str()), ("Bxh5+", "a3"));
        assert!((11..200).contains(&(more - less)), "{more} {less}");
    }

    #[test]
    fn a_root_bonus_does_not_carry_a_mate_out_of_the_window() {
        let position = fen::read("6k1/5ppp/8/8/8/8/8/R3K3 w").unwrap().position;
        let (moves, mate) = (position.legal_moves(), notation::read_move(position.chess(), "Ra8"));
        let request =
            Request { root_bonuses: &[(mate.unwrap(), 50)], ..Request::new(&position, &moves) };
        let mut searcher = Searcher::new(Weights::material(), 1, 1).unwrap();
        let best = searcher.search(&request, &mut Budget::of_nodes(100_000), &mut |_| {});
        assert_eq!(best.score.mate(), Some(1));
        assert!(best.nodes < 10_000, "{}", best.nodes);
    }

    #[test]
    fn a_shallow_search_does_not_expect_the_opponent_to_hang_a_piece() {
        let text = "rn1q1rk1/pbppb1pp/1p2p3/5p2/2PPn3/5NP1/PP1BPPBP/2RQ1RK1 b";
        let position = fen::read(text).unwrap().position;
        let mut searcher = Searcher::new(Weights::default(), 1, 1).unwrap();
        for played in position.legal_moves() {
            let (moves, mut scores) = ([played], Vec::new());
            let request = Request { depth: Some(3), ..Request::new(&position, &moves) };
            searcher.search(&request, &mut Budget::of_nodes(u64::MAX), &mut |report| {
                scores.push(report.score.0)
            });
            assert!(scores[2] < scores[0] + 100, "{played}: {scores:?}");
        }
    }

    #[test]
    fn several_lines_begin_differently_and_come_best_first() {
        let (_, reports) = reports("4k3/8/8/1q1r1n2/2P1P3/8/7R/6K1 w", 1, 6, 3);
        let last: Vec<&Report> =
            reports.iter().filter(|report| report.depth == 6).take(3).collect();
        assert_eq!(last.iter().map(|report| report.rank).collect::<Vec<_>>(), [1, 2, 3]);
        assert!(
            last.windows(2)
                .all(|two| two[0].score >= two[1].score && two[0].line[0] != two[1].line[0])
        );
    }
}
