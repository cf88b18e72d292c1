//! No command that writes loses a file.

use crate::*;

const PRECIOUS: &str = "My only copy.\n";
const EVOLVE: &str =
    "evolve --start weights.txt --islands 1 --population 2 --rival-games 0 --nodes 5";

/// Each call, which writes OUT; a file that it reads; and what makes it last until it is killed.
#[rustfmt::skip]
const WRITERS: [(&str, &str, &str); 13] = [
    ("review g.pgn --nodes 1 --out OUT", "g.pgn", "--nodes 99999999"),
    ("review g.pgn --nodes 1 --html OUT", "g.pgn", "--nodes 99999999"),
    ("explain --moves e4 --nodes 1 --load s.scm --svg OUT", "s.scm", "--nodes 9999999999"),
    ("book build g.pgn --out OUT", "g.pgn", "-"),
    ("book avoid g.pgn --player Allies --out OUT", "g.pgn", "-"),
    ("match search search --nodes 1 --games 2 --json --openings o.pgn --pgn OUT", "o.pgn", "--games 1000000"),
    ("selfplay --nodes 5 --games 2 --weights weights.txt --out OUT", "weights.txt", "--games 1000000"),
    ("train search.games --epochs 1 --start evaluation.net --out OUT", "evaluation.net", "--epochs 1000000"),
    ("train --mode practical g.pgn --out OUT", "g.pgn", "-"),
    ("train --mode mcts --start sparse.net --games 1 --playouts 2 --rounds 1 --out OUT", "sparse.net", "--rounds 1000000"),
    ("EVOLVE --generations 1 --out OUT", "weights.txt", "--generations 1000000"),
    ("refit puzzles.csv masters.pgn --limit 3 --out OUT", "puzzles.csv", "--limit 1000000"),
    ("endgame build KBvK --tables .", "", ""),
];

fn folder() -> Folder {
    let folder = Folder::with_fixtures("0.1.0");
    // The last words get a warning.
    std::fs::write(folder.path("g.pgn"), format!("{}\nSent from home\n", folder.text("games.pgn")))
        .unwrap();
    std::fs::write(folder.path("o.pgn"), "1. e4 *\n\n1. e9 *\n").unwrap();
    std::fs::write(folder.path("s.scm"), "(displayln \"Loaded.\")").unwrap();
    fitting::write_refit_inputs(&folder);
    folder
}

/// The file that a call writes when OUT is this name. For `refit` that names a folder.
fn written(folder: &Folder, call: &str, name: &str) -> String {
    if !call.starts_with("refit") {
        return name.to_owned();
    }
    std::fs::create_dir_all(folder.path(name)).unwrap();
    format!("{name}/ranking.scm")
}

/// With nobody reading either output stream.
fn run_unheard(folder: &Folder, call: &str) -> Option<i32> {
    let (_, writer) = std::io::pipe().unwrap();
    let mut command = folder.command(&call.split(' ').collect::<Vec<_>>());
    command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().code()
}

/// The call with one option's value changed, or with the standard input as one more file.
fn endless(call: &str, change: &str) -> String {
    let Some((option, value)) = change.split_once(' ') else {
        return call.replace("g.pgn", "g.pgn -");
    };
    let mut words: Vec<&str> = call.split(' ').collect();
    let at = words.iter().position(|word| *word == option).unwrap();
    words[at + 1] = value;
    words.join(" ")
}

#[test]
fn every_command_that_writes_survives_a_foreign_file_its_input_a_closed_pipe_and_a_kill() {
    for (call, input, change) in WRITERS {
        let (folder, out) = (folder(), if input.is_empty() { "KBvK.dtm" } else { "out" });
        let with = |name: &str| call.replace("EVOLVE", EVOLVE).replace("OUT", name);
        let (file, link) = (&written(&folder, call, out), &written(&folder, call, "link"));
        std::fs::write(folder.path(file), PRECIOUS).unwrap();
        folder.refuse(&with(out), &format!("{file} is left as it is"));
        assert_eq!(folder.text(file), PRECIOUS, "{call}");
        assert_eq!(run_unheard(&folder, &format!("{} --force", with(out))), Some(0), "{call}");
        let whole = folder.bytes(file);
        assert!(
            whole.len() > 2 * PRECIOUS.len() && !whole.starts_with(PRECIOUS.as_bytes()),
            "{call}"
        );
        assert!(
            folder.names().iter().all(|name| !name.starts_with('.') && !name.contains("partial")),
            "{call}"
        );
        if !input.is_empty() {
            let before = folder.bytes(input);
            std::fs::hard_link(folder.path(input), folder.path(link)).unwrap();
            folder.refuse(
                &format!("{} --force", with("link")),
                &format!("{link} is read by this call"),
            );
            assert!(folder.bytes(input) == before, "{call}");
            kill_at_work(&folder, &endless(&with(out), change));
            // A long run has replaced its output or added to it, and any other has left it.
            let is_long = ["match", "selfplay", "EVOLVE", "train --mode mcts"]
                .iter()
                .any(|it| call.starts_with(it));
            assert!(
                folder.bytes(file) == whole
                    || (is_long && folder.bytes(file).len() > whole.len() / 2),
                "{call}"
            );
        }
        // The killed call had other settings.
        for name in ["out.checkpoint", "out.games"] {
            let _ = std::fs::remove_file(folder.path(name));
        }
        folder.succeed(&with(out));
    }
}

/// Each of these commands says something once it is at work.
fn kill_at_work(folder: &Folder, call: &str) {
    let call =
        if call.starts_with("review") { format!("{call} --load s.scm") } else { call.to_owned() };
    let mut child = folder.command(&call.split(' ').collect::<Vec<_>>()).spawn().unwrap();
    let mut said = String::new();
    std::io::BufRead::read_line(
        &mut std::io::BufReader::new(child.stderr.as_mut().unwrap()),
        &mut said,
    )
    .unwrap();
    assert!(!said.starts_with("error") && child.try_wait().unwrap().is_none(), "{call}: {said}");
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_match_adds_its_games_only_to_plain_pgn() {
    let folder = folder();
    let packed = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/0.1.0/KRvK.dtm.gz");
    std::fs::copy(packed, folder.path("games.pgn.gz")).unwrap();
    for name in ["book.bin", "games.pgn.gz", "anti-book.txt"] {
        folder
            .refuse(&format!("match search search --nodes 1 --pgn {name}"), "it is not plain PGN");
    }
}

#[test]
fn a_book_with_more_moves_and_an_edited_page_or_picture_are_kept() {
    let folder = folder();
    folder.succeed("book build g.pgn --out b.bin");
    folder.refuse("book build g.pgn --out b.bin --plies 2", "moves that the new book lacks");
    for call in ["review g.pgn --nodes 1 --html out", "explain --moves e4 --nodes 1 --svg out"] {
        folder.succeed(&format!("{call} --force"));
        std::fs::write(folder.path("out"), folder.text("out").replacen("</", "Mine</", 1)).unwrap();
        folder.refuse(call, "unedited");
    }
}

#[test]
fn two_runs_add_to_one_anti_book() {
    let games = ["a3", "b3", "c3", "d3"].map(|it| (it, format!("[White \"Ann\"] 1. {it} e5 0-1")));
    let folder = Folder::with(&games.each_ref().map(|(name, text)| (*name, text.as_str())));
    std::thread::scope(|scope| {
        for (name, _) in &games {
            scope
                .spawn(|| folder.succeed(&format!("book avoid {} --player Ann --out anti", *name)));
        }
    });
    assert_eq!(folder.succeed("book show anti").stdout.lines().count(), 4);
}

#[cfg(unix)]
#[test]
fn devices_are_written_to_and_links_are_followed() {
    let folder = folder();
    let printed = folder
        .succeed("review g.pgn --nodes 1 --summary --out /dev/stdout --html /dev/null")
        .stdout;
    assert!(printed.starts_with("[Event "), "{printed}");
    let evolved = folder.succeed(&format!("{EVOLVE} --generations 2 --out /dev/stdout")).stdout;
    assert_eq!(evolved.matches("stratagem weights").count(), 1);
    std::os::unix::fs::symlink("real.svg", folder.path("link.svg")).unwrap();
    folder.succeed("explain --moves e4 --nodes 1 --svg link.svg");
    assert!(folder.path("link.svg").is_symlink() && folder.text("real.svg").starts_with("<svg"));
}
