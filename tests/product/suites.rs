//! `stratagem solve` and `stratagem fit`.

use crate::*;

const PUZZLES: &str = "PuzzleId,FEN,Moves,Rating,Themes
one,6k1/pp3pp1/1q6/4N3/8/8/PP3PP1/1K5R b - - 0 1,b6d6 h1h8 g8h8 e5f7 h8g8 f7d6,1500,fork attraction
two,7k/5ppp/8/8/8/8/8/R3K3 b - - 0 1,h8g8 a1a2,900,odd
";

#[test]
fn puzzles_are_scored_by_theme_however_the_file_was_saved() {
    let saved = "\u{feff}".to_owned() + &PUZZLES.replace(',', ";").replace('\n', "\r\n");
    let folder = Folder::with(&[("clean.csv", PUZZLES), ("saved.csv", &saved)]);
    for file in ["clean.csv", "saved.csv"] {
        let answers = folder.run(&[&["solve", "--json", file], &PLANS[..]].concat(), "").json();
        // Any checkmate is right, whatever the file's solution.
        assert_eq!(answers[2]["totals"]["solved"], 2);
        assert_eq!(
            answers[2]["totals"]["themes"]["fork"],
            serde_json::json!({"solved": 1, "total": 1})
        );
    }
}

#[test]
fn a_suite_names_its_misses_and_its_bad_lines() {
    let suite = format!(
        "{ATTRACTION} - - bm Rh8+;\n{ATTRACTION} - - bm g3; id \"odd\";\n{ATTRACTION} - - am Rh8;\n{ATTRACTION} - - bm Qh5;\n6k1/5ppp/8/8/8/8/8/R3K3 w - - dm 1;\n7k/8/6K1/8/8/8/8/R7 b - - bm #-1;"
    );
    let run = Folder::with(&[("suite.epd", &suite)])
        .run(&[&["solve", "suite.epd"], &PLANS[..]].concat(), "");
    assert_has(&run.stdout, "odd: played Rh8+, not g3 (ranked too low)");
    assert_has(&run.stdout, "solved 3 of 5");
    assert_has(&run.stderr, "suite.epd, line 4: in bm: \"Qh5\"");
    assert_eq!(run.status, 1);
}

#[test]
fn fitted_weights_favour_the_rules_of_the_solutions_and_load_again() {
    let lines: Vec<&str> = PUZZLES.lines().collect();
    let folder =
        Folder::with(&[("puzzles.csv", &[lines[0], &[lines[1]; 20].join("\n")].join("\n"))]);
    let weights = folder.run(&["fit", "puzzles.csv"], "").stdout;
    let own_weight = |rule: &str| {
        weights
            .split(&format!("\n  ({rule} "))
            .nth(1)
            .unwrap()
            .split([' ', ')'])
            .next()
            .unwrap()
            .parse::<f32>()
            .unwrap()
    };
    assert!(own_weight("attraction") > 0.0 && own_weight("attack") < 0.0, "{weights}");
    let answer = &Folder::with(&[("weights.scm", &weights)])
        .explain(&[&["--load", "weights.scm"], &PLANS[..]].concat(), &[ATTRACTION])[0];
    assert_eq!(answer["san"], "Rh8+");
}

#[test]
fn a_comparison_lists_what_a_script_wins_and_loses() {
    let gift = "r1bq1rk1/pp1n1ppp/2n1p3/3pP3/1b1P4/2NB1N2/PP3PPP/R1BQK2R w KQ -";
    let suite = format!(
        "{gift} bm Bxh7+; id \"a\";\n{gift} am Bxh7+; id \"b\";\n{ATTRACTION} - - bm Rh8+;"
    );
    let folder =
        Folder::with(&[("s.epd", &suite), ("gift.scm", &project_file("examples/greek-gift.scm"))]);
    let run = folder.run(&[&["solve", "s.epd", "--compare", "gift.scm"], &PLANS[..]].concat(), "");
    for part in ["won  a: played", "lost b: played Bxh7+", "gift.scm wins 1 and loses 1."] {
        assert_has(&run.stdout, part);
    }
}

#[test]
fn suites_read_alike_as_spreadsheets_and_old_programs_save_them() {
    let (fen, moves) = ("r3k3/pp4pp/n7/3N4/8/8/PP4PP/R3K3 b - - 0 20", "a6c5 d5c7");
    let solved = |text: &str| {
        let run = Folder::with(&[("f", text)]).succeed("solve f --json --mode search --nodes 2000");
        let first = run.json().remove(0);
        serde_json::json!([first["id"], first["solved"], first["rating"], first["themes"]])
    };
    for text in [
        format!("one,{fen},{moves},1700,80,90,100,fork\n"),
        format!("PuzzleId,FEN,Moves,Rating,Themes\none,{fen},{moves},\"1,700\",\"\nfork\"\n"),
        format!("one;{fen};{moves};1700,0;80;90;100;fork\n;;;;;;;\n"),
        format!(
            "My puzzles;;;\n\n\"Puzzle Id\";Rating;FEN;Moves;Themes\none;1700.0;{fen};{moves};\u{1b}fork\0\0"
        ),
    ] {
        assert_eq!(solved(&text), serde_json::json!(["one", true, 1700, ["fork"]]), "{text}");
    }
    let numbered = format!("PuzzleId,FEN,Moves,Themes\n# None\n#1,{fen},{moves},\"fork, short\"");
    assert_eq!(solved(&numbered), serde_json::json!(["#1", true, null, ["fork", "short"]]));
    let fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    for text in [
        format!("Win at chess\n{fen} bm Ra8 + id \"one\"\0\n\0\0\u{1a}"),
        format!("\"{fen} bm Ra8; id \"\"one\"\";\",,\n"),
        format!("{fen} bm Ra8;\" id \"\"one\"\"\";;\n"),
        format!("id\tfen\tbm\none\t{fen}\tRa8#\n"),
    ] {
        assert_eq!(solved(&text), serde_json::json!(["one", true, null, []]), "{text}");
    }
}
