//! The library from the command line: importing, exporting, insights and worksheets.

use crate::*;

#[test]
fn a_game_is_stored_once_however_it_is_written_and_comes_out_whole() {
    let respelt = "[White \"LEE, Ann\"]\n[Black \"bob\"]\n[Date \"1999.03.14\"]\n\n1.e4 e5 2.Bc4 Nc6 3.Qh5 Nf6 4.Qxf7 1-0\n";
    let rematch = respelt.replace("1999", "2001");
    let folder =
        Folder::with(&[("g.pgn", GAMES), ("again.pgn", &format!("{respelt}\n{rematch}\n1. e5 *"))]);
    assert_has(&folder.succeed("import g.pgn g.pgn").stdout, "Games added: 3. Already there: 3.");
    let run = folder.call("import --json again.pgn");
    assert_has(&run.stderr, "again.pgn, game 3, line 13");
    assert_eq!(
        (run.status, ["added", "known", "broken"].map(|it| run.json()[0][it] == 1)),
        (1, [true; 3])
    );
    let exported = folder.succeed("export").stdout;
    assert_has(&exported, "1. e4 {Mine.} 1... e5 (1... c5 $1) 2. Bc4");
    let finished = exported.replace("[Result \"*\"]", "[Result \"0-1\"]").replace(" *", " 0-1");
    assert_has(
        &folder.run(&["import", "-"], &finished).stdout,
        "Games added: 0. Already there: 4.",
    );
    assert_eq!(folder.succeed("export").stdout, finished);
    assert_has(&folder.succeed("import --me Bob").stdout, "Bob.");
}

#[test]
fn a_file_that_is_no_library_of_this_version_is_left_as_it_is() {
    let folder = Folder::with(&[("g.pgn", GAMES)]);
    folder.refuse("import g.pgn --library g.pgn", "it is not a library");
    folder.refuse("insights --library none.db", "there is no library");
    assert_eq!((folder.text("g.pgn"), folder.names().len()), (GAMES.to_owned(), 1));
    folder.succeed("import g.pgn --library later.db");
    let mut bytes = folder.bytes("later.db");
    // The last byte of the version in SQLite's header.
    bytes[63] = 9;
    std::fs::write(folder.path("later.db"), &bytes).unwrap();
    folder.refuse("import g.pgn --library later.db", "version 9");
    assert_eq!(folder.bytes("later.db"), bytes);
}

#[test]
fn insights_count_the_motifs_and_conclude_nothing_from_two_games() {
    let folder = Folder::with(&[("g.pgn", GAMES)]);
    folder.succeed("import g.pgn");
    folder.refuse("insights", "--me NAME");
    folder.refuse("insights --player Zed", "no game by");
    folder.succeed("import --me Bob");
    let found = folder.succeed("insights --json --review 5 --nodes 3000").json().remove(0);
    assert_eq!(
        (&found["reviewed"], &found["allowed"][0]["name"], &found["colours"][0]["wins"]),
        (&2.into(), &"mate".into(), &0.into())
    );
    assert!(found["advice"].as_array().unwrap().is_empty() && found["caveat"].is_string());
    assert_has(&folder.succeed("insights --player Lee").stdout, "fork");
}

#[test]
fn a_worksheet_has_its_answers_apart_and_replaces_only_a_worksheet() {
    let folder = Folder::with(&[("g.pgn", &GAMES.replace("Bob", "<b>ob")), ("mine.html", "Mine")]);
    assert_has(&folder.succeed("worksheet fork g.pgn --out a.html").stderr, "only 1 of the 6");
    let page = folder.text("a.html");
    let (problems, answers) = page.split_once("<h2>Answers").unwrap();
    assert!(problems.contains("White to move") && !problems.contains("Nc7"));
    assert!(answers.contains("21. Nc7+") && answers.contains("&lt;b&gt;ob"), "{answers}");
    folder.succeed("import g.pgn");
    folder.succeed("worksheet fork --out a.html");
    assert_eq!(folder.text("a.html"), page);
    folder.refuse("worksheet fork --out mine.html", "is left as it is");
    folder.refuse("worksheet frok", "there is no motif");
    folder.refuse("worksheet skewer", "no position");
}
