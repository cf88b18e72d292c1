//! Seeded lines of nearly right commands, after which both protocols must still answer.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::client::Client;
use crate::*;

const ARGUMENT: &str =
    "(-?[0-9]{1,2}|9{20}|1e308|nan|0:0?|e2e4|e7e5|O-O|é|\"|\\(|8/8/8/8/8/8/8/K6k|w";

fn noise(commands: &str, words: &str) -> Vec<String> {
    let shape = format!("({commands})([ \t]{ARGUMENT}|{words})){{0,6}}");
    let lines = prop::collection::vec(prop::string::string_regex(&shape).unwrap(), 400);
    lines.new_tree(&mut TestRunner::deterministic()).unwrap().current()
}

#[test]
fn uci_answers_after_any_line_and_then_plays_a_mate() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, &["uci", "--nodes", "30"]);
    let words = "startpos|fen|moves|name|value|MultiPV|Mode|wtime|btime|winc|movestogo|depth|nodes|mate|movetime|searchmoves|ponder|infinite";
    for line in noise("position|go|setoption|ucinewgame|ponderhit|debug|[ -~é]{0,3}", words) {
        client.ask(&format!("{line}; stop; isready"), "readyok");
    }
    client.ask("setoption name Mode value search; ucinewgame; position fen 6k1/5ppp/8/8/8/8/8/R3K3 w; isready", "readyok");
    client.ask("go searchmoves a1a8", "bestmove a1a8");
}

#[test]
fn xboard_echoes_a_ping_after_any_line() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, &["xboard", "--nodes", "30"]);
    let commands = "new|usermove|setboard|level|st|sd|nps|time|otim|go|force|undo|remove|variant|option|exclude|result|hint|bk|analyze|exit|[ -~é]{0,3}";
    for (number, line) in noise(commands, "fischerandom|all|Mode=|1-0").into_iter().enumerate() {
        assert_eq!(client.answer(&format!("{line}; ping {number}"), "pong"), number.to_string());
    }
}
