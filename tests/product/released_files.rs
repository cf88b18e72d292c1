//! What users stored with a release opens whole.

use serde_json::json;
use stratagem_core::fen;
use stratagem_search::Simd;
use stratagem_search::board::Board;
use stratagem_search::evaluation::Evaluator;
use stratagem_search::network::Network;

use crate::*;

const FORK: &str = "r3k3/pp4pp/8/2nN4/8/8/PP4PP/R3K3 w";

fn released() -> Folder {
    Folder::with_fixtures("0.1.0")
}

#[test]
fn tables_and_books_give_what_they_held() {
    let folder = released();
    let built = folder.succeed("endgame build KRvK --tables .");
    assert_eq!(built.stdout, "KRvK   found: the longest mate is in 16\n");
    let position = "4kb1r/p2rqppp/5n2/1B2p1B1/4P3/1Q6/PPP2PPP/2KR4 b k";
    let forbidden = folder.succeed(&format!("book show --json anti-book.txt {position}")).json();
    assert_eq!(forbidden, [json!({"move": "e7e6", "san": "Qe6", "forbidden": true})]);
    assert_eq!(folder.succeed("book show --json book.bin").json()[0]["san"], "e4");
}

#[test]
fn weights_networks_and_rankings_load_and_are_used() {
    let folder = released();
    for (flags, mode, field) in [
        (["--weights", "weights.txt"], "search", "score"),
        (["--weights", "evaluation.net"], "search", "score"),
        (["--weights", "mcts.net"], "mcts", "visits"),
        (["--weights", "opponent.net"], "practical", "prospects"),
        (["--load", "ranking.scm"], "plans", "nodes"),
    ] {
        let nodes = if mode == "practical" { "30000" } else { "1000" };
        let usual = ["--mode", mode, "--nodes", nodes];
        let position = if mode == "practical" { Position::default().fen() } else { FORK.into() };
        let answer = |flags: &[&str]| folder.explain(flags, &[&position])[0][field].clone();
        assert_ne!(answer(&[usual.as_slice(), &flags].concat()), answer(&usual), "{flags:?}");
    }
}

fn evaluations(folder: &Folder) -> [i32; 3] {
    let network = Network::read(&folder.path("evaluation.net"));
    let mut evaluator = Evaluator::new(network.unwrap().into(), Simd::best());
    [FORK, ATTRACTION, "r2q1rk1/pp2bppp/2n1bn2/3p2B1/3N4/2N3P1/PP2PPBP/R2Q1RK1 b"]
        .map(|text| evaluator.evaluate(&Board::from(fen::read(text).unwrap().position.chess())))
}

/// The numbers are those of 0.1.0 itself.
#[test]
fn a_network_without_a_term_layer_evaluates_as_it_did() {
    assert_eq!(evaluations(&released()), [12, -182, 38]);
}

/// Its rows stand for the terms and inputs, so a change to those needs a new version of the format.
#[test]
fn a_network_with_a_term_layer_evaluates_as_it_was_trained() {
    assert_eq!(evaluations(&Folder::with_fixtures("network-2")), [-46, -168, -12]);
}

#[test]
fn long_runs_go_on_where_they_were() {
    let folder = released();
    let selfplay = "selfplay --nodes 20 --weights terms --seed 3 --games 3 --out search.games";
    assert_eq!(folder.succeed(selfplay).stdout, "search.games: games 3, positions 248\n");
    let course = "train search.games --start evaluation.net --epochs 40 --out course.net";
    let epochs = folder.succeed(course).stderr;
    assert!(epochs.contains("epoch 40 of") && !epochs.contains("epoch 1 of"), "{epochs}");
    let rounds = "train --mode mcts --start sparse.net --games 1 --playouts 2 --window 4 --batch 64 \
        --penalty 0 --rounds 1 --out mcts.net";
    let (network, resumed) = (folder.bytes("mcts.net"), folder.succeed(rounds));
    assert_has(&resumed.stdout, "round 1, games 1, loss 2.885");
    assert!(resumed.stderr.is_empty() && folder.bytes("mcts.net") == network);
    let evolve = "evolve --start material --islands 2 --population 2 --migration 1 --rival-games 4 \
        --nodes 10 --patience 0 --out weights.txt --generations";
    let weights = folder.text("weights.txt");
    assert_eq!(folder.succeed(&format!("{evolve} 1")).stderr, "");
    assert_eq!(folder.text("weights.txt"), weights);
    assert_has(&folder.succeed(&format!("{evolve} 2")).stdout, "generation 2");
    assert!(!folder.path("weights.txt.islands/migrant-1-1").exists());
}

#[test]
fn pictures_and_pages_that_have_no_checksum_may_have_been_edited_and_are_kept() {
    let folder = released();
    let calls = [
        "explain --moves d4 --nodes 100 --svg board.svg",
        "review games.pgn --nodes 100 --html review.html",
    ];
    for (call, file) in calls.into_iter().zip(["board.svg", "review.html"]) {
        let before = folder.bytes(file);
        assert_has(&folder.run(&call.split(' ').collect::<Vec<_>>(), "").stderr, "--force");
        assert_eq!(folder.bytes(file), before);
        folder.succeed(&format!("{call} --force"));
        folder.succeed(call);
    }
}

#[test]
fn a_library_gives_its_games_and_its_reviews() {
    let folder = Folder::with_fixtures("library-1");
    assert_has(&folder.succeed("export --library library.db").stdout, "30. Nf4 {Mine.}");
    let found = folder.succeed("insights --json --library library.db").json().remove(0);
    assert_eq!((&found["player"], &found["missed"][0]["name"]), (&json!("Ann"), &json!("fork")));
}
