//! Syzygy tables at the root and in the tree, with real probes.

use crate::client::Client;
use crate::*;

/// Only 1. Rg4+ wins, and it takes 13 moves to win the bishop.
const WON: &str = "8/8/8/8/5R2/5K2/8/2b3k1 w - - 0 1";
const DRAWN: &str = "8/8/4k3/3b4/8/8/3R4/4K3 w - - 0 1";
/// White takes the knight, and the ending is drawn.
const BEFORE: &str = "8/8/4k3/3b4/8/8/3Rn3/4K3 w - - 0 1";
const TABLE_WIN: i64 = 24_000;

fn tables() -> Folder {
    Folder::with_fixtures("syzygy")
}

fn client(folder: &Folder) -> Client {
    let mut client = Client::start(folder, &["uci"]);
    client.ask("setoption name SyzygyPath value .; isready", "readyok");
    client
}

/// The move, and the score and the hits of the last best line.
fn search(client: &mut Client, fen: &str) -> (String, i64, i64) {
    let said = client.ask(&format!("position fen {fen}; go depth 3"), "bestmove");
    let best = said.iter().rfind(|line| line.contains(" multipv 1 ")).unwrap();
    let after =
        |line: &str, word| line.split(word).nth(1).unwrap().split(' ').next().unwrap().to_owned();
    let [score, hits] = [" cp ", " tbhits "].map(|word| after(best, word).parse().unwrap());
    (after(said.last().unwrap(), "bestmove "), score, hits)
}

#[test]
fn play_and_analysis_keep_the_result_and_score_it() {
    let folder = tables();
    let mut client = client(&folder);
    for option in ["UCI_AnalyseMode value false", "UCI_AnalyseMode value true", "MultiPV value 3"] {
        client.ask(&format!("setoption name {option}; isready"), "readyok");
        let (best, score, hits) = search(&mut client, WON);
        assert!(
            best == "f4g4" && score >= TABLE_WIN && hits > 0,
            "{option}: {best} {score} {hits}"
        );
        assert!(search(&mut client, &format!("{WON} moves f4g4")).1 <= -TABLE_WIN);
        assert_eq!(search(&mut client, DRAWN).1, 0);
        assert_eq!(search(&mut client, &WON.replace(" 0 1", " 90 60")).1, 0);
    }
}

#[test]
fn the_tree_is_probed_as_far_as_the_limit_allows() {
    let folder = tables();
    let mut client = client(&folder);
    assert_eq!(search(&mut client, BEFORE).1, 0);
    client.ask("setoption name SyzygyProbeLimit value 3; ucinewgame; isready", "readyok");
    assert!(search(&mut client, WON).1 < 1000);
}

#[test]
fn a_review_knows_when_a_win_is_thrown_away() {
    let folder = tables();
    std::fs::write(folder.path("g.pgn"), format!("[FEN \"{WON}\"] 1. Rc4 *")).unwrap();
    let verdict = folder.succeed("review g.pgn --nodes 200 --json --syzygy .").json().remove(0);
    assert_eq!((&verdict["judgement"], &verdict["better"]), (&"blunder".into(), &"f4g4".into()));
    assert_eq!(verdict["chances_after"], 50.0);
}

#[test]
fn a_bad_file_or_folder_is_named_and_costs_only_itself() {
    let folder = tables();
    std::fs::write(folder.path("KRvKB.rtbz"), [7; 80]).unwrap();
    std::fs::write(folder.path("KQvKR.rtbw"), "cut short").unwrap();
    let folders = std::env::join_paths(["absent", "."]).unwrap();
    let run =
        folder.succeed(&format!("explain --json --nodes 500 --syzygy {} {WON}", folders.display()));
    for name in ["tables in absent", "KQvKR.rtbw is not used", "KRvKB.rtbz is not used"] {
        assert_eq!(run.stderr.matches(name).count(), 1, "{name}: {run:?}");
    }
    let answer = run.json().remove(0);
    assert!(
        answer["move"] == "f4g4" && answer["score"]["centipawns"].as_i64() >= Some(TABLE_WIN),
        "{answer}"
    );
    assert_has(&answer["text"].as_str().unwrap().replace('\n', " "), "the fifty-move rule aside");
    Folder::with(&[]).refuse("explain --moves e4 --syzygy .", ". holds no Syzygy table");
}
