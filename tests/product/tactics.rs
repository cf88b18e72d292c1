//! What the planner claims is true, and does not depend on the colour.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use shakmaty::Position as _;
use stratagem_core::notation::read_move;
use stratagem_core::{Budget, Position, exchange};
use stratagem_explain::narrate;
use stratagem_lisp::Host;
use stratagem_planner::Claim;
use stratagem_planner::NoScripts;
use stratagem_planner::Planner;
use stratagem_rules::pattern::{AttackTables, Body};

use crate::*;

/// Positions from seeded random games, which are full of tactics.
pub fn random_positions(count: usize) -> Vec<Position> {
    let (games, mut runner) =
        (prop::collection::vec(any::<prop::sample::Index>(), 20..120), TestRunner::deterministic());
    let play = |position: Position, pick: &prop::sample::Index| {
        let next = position.play(*pick.get(&position.legal_moves()));
        if next.ending().is_some() { position } else { next }
    };
    (0..count)
        .map(|_| {
            games.new_tree(&mut runner).unwrap().current().iter().fold(Position::default(), play)
        })
        .collect()
}

/// By trying every move of both sides.
fn mates_within(position: &Position, moves: u32) -> bool {
    position
        .legal_moves()
        .into_iter()
        .any(|legal| is_mated_within(&position.play(legal), moves - 1))
}

fn is_mated_within(position: &Position, moves: u32) -> bool {
    let replies = position.legal_moves();
    position.chess().is_checkmate()
        || (moves > 0
            && !replies.is_empty()
            && replies.into_iter().all(|reply| mates_within(&position.play(reply), moves)))
}

#[test]
fn claims_are_borne_out_by_their_lines_and_mates_by_brute_force() {
    let (book, mut mates, mut gains) = (Host::start(&[]).unwrap().rulebook(), 0, 0);
    for position in random_positions(120) {
        let narration = narrate(
            &book,
            &Planner::new(&book, &mut NoScripts, &position, Budget::of_nodes(300)).choose(0),
        )
        .remove(0);
        let end = narration.line.iter().fold(position.clone(), |position, &chosen| {
            assert!(position.chess().is_legal(chosen));
            position.play(chosen)
        });
        let gain = exchange::balance(end.board(), position.turn())
            - exchange::balance(position.board(), position.turn());
        match narration.claim {
            Claim::Mate { moves } => {
                assert!(
                    end.chess().is_checkmate() && narration.line.len() < 2 * moves as usize,
                    "{}",
                    position.fen()
                );
                assert!(
                    moves > 3 || is_mated_within(&position.play(narration.chosen()), moves - 1),
                    "{}",
                    position.fen()
                );
                mates += 1;
            }
            Claim::Material { pawns } => {
                assert!(pawns > 0 && gain >= pawns as i32, "{}", position.fen());
                gains += 1;
            }
            _ => {}
        }
    }
    assert!(mates >= 5 && gains >= 30, "{mates} mates and {gains} gains");
}

#[test]
fn every_pattern_matches_alike_with_the_colours_exchanged_and_with_no_optimiser() {
    let library = Host::start(&[]).unwrap().with_world(|world| world.knowledge().library().clone());
    let (positions, mut matched) = (random_positions(12), 0);
    for definition in
        library.definitions().filter(|definition| matches!(definition.body, Body::Clauses(_)))
    {
        let query = library.compile(&[definition.head()]).unwrap();
        let unoptimised = query.unoptimised();
        let matches = |position: &Position| {
            query.matches(&AttackTables::new(position.chess(), None), position.turn(), usize::MAX)
        };
        for position in &positions {
            let flip = |squares: Vec<shakmaty::Square>| {
                squares.into_iter().map(shakmaty::Square::flip_vertical).collect()
            };
            let mut flipped: Vec<Vec<_>> = matches(position).into_iter().map(flip).collect();
            flipped.sort();
            assert_eq!(
                flipped,
                matches(&position.mirrored()),
                "{} in {}",
                definition.name,
                position.fen()
            );
            let tables = AttackTables::new(position.chess(), None);
            let as_written = unoptimised.matches(&tables, position.turn(), usize::MAX);
            assert_eq!(matches(position), as_written, "{} in {}", definition.name, position.fen());
            matched += flipped.len();
        }
    }
    assert!(matched > 1000);
}

#[test]
fn no_mate_is_claimed_past_the_fifty_move_rule() {
    let answers = explain(&PLANS, &["7k/8/6K1/8/8/8/8/R7 w - - 99 80"]);
    assert_eq!(answers[0]["claim"], serde_json::json!({"kind": "mate", "moves": 1}));
    let clocked = |clock| {
        explain(&PLANS, &[&format!("6k1/3r1ppp/8/8/8/8/8/R5K1 w - - {clock} 80")])[0]["claim"]["kind"].clone()
    };
    assert_eq!((clocked(97), clocked(98) == "mate"), ("mate".into(), false));
}

#[test]
fn lost_games_are_saved_and_zugzwang_is_seen() {
    let answers = explain(
        &PLANS,
        &["6k1/6p1/8/7Q/8/8/qr6/6K1 w", "7k/7p/8/8/8/8/2q5/K5R1 w", "8/8/8/3pK2p/2kP4/7P/8/8 w"],
    );
    assert!(
        names(&answers[0], "perpetualCheck") && answers[0]["claim"]["kind"] == "draw",
        "{}",
        answers[0]
    );
    assert!(names(&answers[1], "stalemate") && answers[1]["san"] == "Rg8+", "{}", answers[1]);
    assert!(names(&answers[2], "zugzwang") && answers[2]["claim"]["pawns"] == 1, "{}", answers[2]);
}

#[test]
fn without_its_rules_the_planner_finds_nothing() {
    let folder = Folder::with(&[(
        "off.scm",
        "(apply disable-rule! (rules)) (register-planner! 'goals (lambda (p) #f))",
    )]);
    for answer in folder.explain(
        &[&["--load", "off.scm"], &PLANS[..]].concat(),
        &[ATTRACTION, "6k1/5ppp/8/8/8/8/8/R3K3 w"],
    ) {
        assert_eq!((&answer["source"], &answer["claim"]["kind"]), (&"goal".into(), &"none".into()));
    }
}

#[test]
fn the_planner_tries_a_defence_that_search_hands_it() {
    let host = Host::start(&[]).unwrap();
    host.evaluate("test", "(apply disable-rule! (rules)) (enable-rule! 'attack 'take-loose-man)")
        .unwrap();
    let (book, position) =
        (host.rulebook(), stratagem_core::fen::read("7k/p7/8/4n3/8/8/P4P2/K7 w").unwrap().position);
    let push = read_move(position.chess(), "f4").unwrap();
    let flight = read_move(position.play(push).chess(), "Nc6").unwrap();
    let believes_in_push = |warning: &[shakmaty::Move]| {
        let mut scripts = NoScripts;
        let planner = Planner::new(&book, &mut scripts, &position, Budget::of_nodes(200));
        let narration = narrate(&book, &planner.warned_of(warning).choose(0)).remove(0);
        narration.is_planned && narration.chosen() == push
    };
    assert!(believes_in_push(&[]) && !believes_in_push(&[push, flight]));
}

#[test]
fn goals_chain_as_deep_as_the_obstacles_go_and_circles_end() {
    let script = r#"(apply disable-rule! (rules))
        (define-goal (arrives ?man ?square) "There." #:when ((ours ?man) (same ?man ?square)) #:obstacle "not yet")
        (define-rule step "One step, from a neighbouring square." #:serves (arrives ?man ?square)
          #:when ((ours ?man) (adjacent ?square ?before) (= (file ?before) (file ?square)))
          #:needs ((arrives ?man ?before)) #:plan ((move ?man ?square)))
        (define-rule corner "Walk to a8." #:when ((our-king ?king) (square ?goal) (same ?goal a8))
          #:needs ((arrives ?king ?goal)) #:plan ((move ?king b8)))"#;
    let host = Host::start(&[]).unwrap();
    host.evaluate("test", script).unwrap();
    let position = stratagem_core::fen::read("8/8/8/7k/7p/8/8/K7 w").unwrap().position;
    let (book, mut scripts) = (host.rulebook(), NoScripts);
    let proposals = stratagem_planner::Inspector::from(Planner::new(
        &book,
        &mut scripts,
        &position,
        Budget::of_nodes(10),
    ))
    .survey();
    let shortest = proposals.iter().min_by_key(|it| it.plan.chain.len()).unwrap();
    assert_eq!(shortest.chosen, read_move(position.chess(), "Ka2").unwrap());
    assert_eq!(shortest.plan.chain.len(), 8);
}

/// The positions are from seeded games of Stockfish against itself, with random moves mixed in. In each,
/// one move that takes nothing wins by its judgement. The floor leaves room for chance.
#[test]
fn the_planner_solves_nearly_all_of_our_own_puzzles() {
    let folder = Folder::with(&[("puzzles.epd", &project_file("tests/product/puzzles.epd"))]);
    let attempts =
        folder.run(&[&["solve", "--json", "puzzles.epd"], &PLANS[..]].concat(), "").json();
    let solved = attempts.iter().filter(|attempt| attempt["solved"] == true).count();
    assert!(solved >= 45, "{solved} of 48");
}
