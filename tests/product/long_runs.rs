//! The commands that learn can be killed, shared out and given bad files.

use crate::*;

const SELFPLAY: &str = "selfplay --nodes 20 --weights terms --seed 3";
const ROUNDS: &str = "train --mode mcts --games 3 --playouts 6 --window 4 --batch 64";
const EVOLVE: &str =
    "evolve --start material --islands 2 --population 2 --migration 1 --rival-games 4 --nodes 10";

fn number_after(text: &str, word: &str) -> u64 {
    let rest = text.split(word).nth(1).unwrap_or_else(|| panic!("{text}"));
    rest.split([' ', ',']).next().unwrap().parse().unwrap()
}

#[test]
fn selfplay_goes_on_after_a_kill_even_in_the_middle_of_a_record() {
    for call in [SELFPLAY, "selfplay --mode mcts --playouts 6"] {
        let folder = Folder::with(&[]);
        folder.kill(&format!("{call} --games 1000000 --out killed"), "killed", 3000);
        std::fs::write(folder.path("killed"), [folder.bytes("killed"), vec![200, 0, 0]].concat())
            .unwrap();
        let kept = number_after(
            &folder.succeed(&format!("{call} --games 0 --out killed")).stdout,
            "games ",
        );
        folder.succeed(&format!("{call} --games {} --out killed", kept + 3));
        folder.succeed(&format!("{call} --games {} --out whole --jobs 1", kept + 3));
        folder.assert_same("killed", "whole");
    }
}

#[test]
fn training_on_files_goes_on_after_a_kill() {
    let folder = Folder::with(&[]);
    folder.succeed(&format!("{SELFPLAY} --games 12 --out games"));
    let call = "train games --width 64 --epochs 100 --batch 256";
    folder.succeed(&format!("{call} --out whole --jobs 1"));
    folder.kill(&format!("{call} --out killed"), "killed.checkpoint", 1);
    folder.refuse(
        &format!("{call} --out killed --seed 1"),
        "killed.checkpoint: it belongs to a run with other",
    );
    let resumed = folder.succeed(&format!("{call} --out killed"));
    assert!(!resumed.stderr.contains("epoch 1 of") && !folder.path("killed.checkpoint").exists());
    folder.assert_same("killed", "whole");
}

#[test]
fn learning_by_playing_goes_on_after_a_kill() {
    let folder = Folder::with(&[]);
    folder.kill(&format!("{ROUNDS} --rounds 100000 --out killed"), "killed.games", 14_000);
    let kept = number_after(
        &folder.succeed(&format!("{ROUNDS} --rounds 0 --out killed")).stdout,
        "round ",
    );
    assert!(kept > 0);
    folder.succeed(&format!("{ROUNDS} --rounds {} --out killed", kept + 2));
    folder.succeed(&format!("{ROUNDS} --rounds {} --out whole --jobs 1", kept + 2));
    for ending in ["", ".games", ".svg"] {
        folder.assert_same(&format!("killed{ending}"), &format!("whole{ending}"));
    }
}

#[test]
fn rounds_of_the_network_go_on_after_a_kill() {
    let folder = Folder::with(&[]);
    let call = "train --mode search --games 4 --nodes 20 --window 8 --batch 64 --epochs 1";
    folder.kill(&format!("{call} --rounds 100000 --out killed"), "killed.rounds/2.games", 1);
    let kept = number_after(
        folder.succeed(&format!("{call} --minutes 0 --out killed")).stdout.trim(),
        "round ",
    );
    assert!(kept > 0);
    std::fs::remove_file(folder.path("killed.rounds/1.games")).unwrap();
    folder.succeed(&format!("{call} --rounds {} --out killed", kept + 2));
    folder.succeed(&format!("{call} --rounds {} --out whole --jobs 1", kept + 2));
    folder.assert_same("killed", "whole");
    assert_ne!(folder.bytes("whole"), folder.bytes(&format!("whole.rounds/{}.net", kept + 2)));
    std::fs::remove_file(folder.path("whole.rounds/1.games")).unwrap();
    let other = format!("{call} --rounds 1 --rate 0.1 --out whole");
    folder.refuse(&other, "whole.rounds: it belongs to a run with other settings");
}

#[test]
fn evolution_goes_on_after_a_kill_and_in_shards_to_the_same_weights() {
    let folder = Folder::with(&[]);
    folder.kill(&format!("{EVOLVE} --generations 100000 --out killed"), "killed.svg", 1);
    let kept = number_after(
        &folder.succeed(&format!("{EVOLVE} --generations 0 --out killed")).stdout,
        "generation ",
    );
    let call = format!("{EVOLVE} --generations {}", kept + 3);
    folder.succeed(&format!("{call} --out killed"));
    folder.succeed(&format!("{call} --out whole --jobs 1"));
    std::thread::scope(|scope| {
        scope.spawn(|| folder.succeed(&format!("{call} --out shared --shard 1/2")));
        folder.succeed(&format!("{call} --out shared --shard 2/2"));
    });
    folder.succeed(&format!("{call} --out apart").replace("--migration 1", "--migration 1000"));
    for name in ["killed", "shared"] {
        folder.assert_same(name, "whole");
        folder.assert_same(&format!("{name}.svg"), "whole.svg");
    }
    assert_ne!(folder.text("apart"), folder.text("whole"));
    folder.refuse(
        &format!("{call} --out whole --seed 1"),
        "island-1: it belongs to a run with other",
    );
}

#[test]
fn shards_hold_the_games_of_the_whole_and_train_together() {
    let folder = Folder::with(&[]);
    let whole = folder.succeed(&format!("{SELFPLAY} --games 9 --out whole")).stdout;
    for part in [1, 2] {
        folder.succeed(&format!("{SELFPLAY} --games 9 --shard {part}/2 --out part{part}"));
    }
    assert_has(
        &folder.succeed("train part1 part2 --epochs 1 --out net").stderr,
        whole.trim_start_matches("whole: "),
    );
    folder.refuse("train part1 part1 --out net", "part1: an earlier file has the same games");
    folder.refuse(
        &format!("{SELFPLAY} --out part1"),
        "part1: its games have another mode, seed, shard",
    );
    folder.refuse("train part1 --out part1", "part1 is read by this call");
}

#[test]
fn a_file_that_is_cut_damaged_newer_or_foreign_is_refused_by_name() {
    let folder = Folder::with(&[("games.pgn", GAMES), ("newer", "stratagem games 2\n")]);
    folder.succeed(&format!("{SELFPLAY} --games 3 --out games"));
    folder.succeed("train games --epochs 1 --width 64 --out net");
    for (name, call) in
        [("games", "train bad --out other"), ("net", "explain --moves e4 --weights bad")]
    {
        let mut bytes = folder.bytes(name);
        for length in [30, bytes.len() / 2, bytes.len() - 1] {
            std::fs::write(folder.path("bad"), &bytes[..length]).unwrap();
            folder.refuse(call, "bad: it is cut short");
        }
        bytes[200] ^= 1;
        std::fs::write(folder.path("bad"), bytes).unwrap();
        folder.refuse(call, "damaged");
    }
    folder.refuse("train newer --out other", "newer: it has version 2, and only 1 is known");
    folder
        .refuse("train net --out other", "net: it is \"stratagem evaluation-network 2\", and not");
    folder.refuse("selfplay --out games.pgn", "games.pgn is left as it is");
    assert_eq!(folder.text("games.pgn"), GAMES);
}
