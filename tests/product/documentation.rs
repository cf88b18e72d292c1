//! The manual and the examples say what the product does.

use stratagem::Engine;

use crate::*;

/// Evaluates a page's Scheme in order, checks each `; =>`, and then its rules' own examples.
fn follow(page: &str) {
    let (engine, page) = (Engine::new().unwrap(), project_file(page));
    let blocks: Vec<&str> =
        page.split("```scheme\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    let (mut pending, mut checked) = (String::new(), 0);
    for line in blocks.iter().flat_map(|block| block.lines()) {
        pending = pending + line + "\n";
        if let Some((_, expected)) = line.split_once("; => ") {
            assert_eq!(
                engine.evaluate(&std::mem::take(&mut pending)).unwrap().as_deref(),
                Some(expected),
                "{line}"
            );
            checked += 1;
        }
    }
    assert!(checked >= 2);
    let tested = Folder::with(&[("page.scm", &blocks.concat())]).run(&["test", "page.scm"], "");
    assert_eq!((tested.status, tested.stderr.as_str()), (0, ""), "{tested:?}");
}

#[test]
fn the_tutorial_gives_its_results() {
    follow("docs/tutorial.md");
}

#[test]
fn the_planner_tutorial_and_the_page_on_scheme_give_their_results() {
    follow("docs/planners.md");
    follow("docs/scheme.md");
}

#[test]
fn the_language_manual_gives_its_results() {
    follow("docs/language.md");
}

#[test]
fn the_manual_of_reasons_gives_its_results() {
    follow("docs/reasons.md");
}

#[test]
fn the_manual_of_assessments_gives_its_results() {
    follow("docs/assess.md");
}

#[test]
fn the_strategy_manual_gives_its_results() {
    follow("docs/strategy.md");
}

#[test]
fn the_endings_manual_gives_its_results() {
    follow("docs/endings.md");
}

#[test]
fn the_manuals_of_learning_and_practical_play_give_their_results() {
    follow("docs/learning.md");
    follow("docs/practical.md");
}

#[test]
fn the_generated_pages_are_current() {
    assert!(
        run(&["eval", "(reference)"]).stdout == project_file("docs/reference.md"),
        "docs/reference.md is out of date"
    );
    assert!(
        run(&["eval", "(structures-page)"]).stdout == project_file("docs/structures.md"),
        "docs/structures.md is out of date"
    );
    let motifs = Folder::with(&[("motifs.scm", &project_file("docs/motifs.scm"))])
        .run(&["run", "motifs.scm"], "");
    assert!(motifs.stdout == project_file("docs/motifs.md"), "docs/motifs.md is out of date");
}

#[test]
fn the_readme_shows_a_real_explanation() {
    assert_has(
        &project_file("README.md"),
        &run(&[&["explain", ATTRACTION], &PLANS[..]].concat()).stdout,
    );
}

#[test]
fn every_built_in_rule_passes_an_example_and_a_near_miss() {
    let tested = run(&["test"]);
    assert_eq!((tested.status, tested.stderr.as_str()), (0, ""), "{tested:?}");
    for (file, text) in stratagem_lisp::built_in_scripts() {
        for rule in [
            "(define-rule ",
            "(define-reason ",
            "(define-structure ",
            "(define-imbalance ",
            "(define-plan ",
        ]
        .iter()
        .flat_map(|it| text.split(it).skip(1))
        {
            assert!(rule.contains("#:example") && rule.contains("#:near-miss"), "{file}: {rule}");
        }
    }
}

#[test]
fn the_example_motif_changes_the_move_and_is_named() {
    let folder = Folder::with(&[("motif.scm", &project_file("examples/greek-gift.scm"))]);
    let position = ["r1bq1rk1/pp1n1ppp/2n1p3/3pP3/1b1P4/2NB1N2/PP3PPP/R1BQK2R w KQ"];
    let before = &folder.explain(&PLANS, &position)[0];
    let after = &folder.explain(&[&["--load", "motif.scm"], &PLANS[..]].concat(), &position)[0];
    assert_ne!(before["move"], after["move"]);
    assert!(names(after, "greekGift") && !names(before, "greekGift"), "{after}");
    assert_eq!(folder.run(&["test", "motif.scm"], "").status, 0);
}

#[test]
fn the_example_planner_wins_what_it_can_and_otherwise_takes_space() {
    let folder = Folder::with(&[("planner.scm", &project_file("examples/territory.scm"))]);
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
    let answers = folder.explain(
        &["--load", "planner.scm", "--mode", "territory", "--nodes", "2000"],
        &[ATTRACTION, start],
    );
    assert_eq!(answers[0]["san"], "Rh8+");
    assert_has(answers[1]["text"].as_str().unwrap(), "controls the most squares");
}

#[test]
fn each_motif_is_named_in_the_example_of_its_rule() {
    let script = "(filter (lambda (rule)
          (let ([named (explanation-motifs (explain (car (rule-examples rule)) #:mode 'plans #:nodes 1000))])
            (not (member (car (rule-motifs rule)) named))))
        (filter (lambda (rule) (not (or (null? (rule-motifs rule)) (commentary-rule? rule)))) (rules)))";
    assert_eq!(run(&["eval", script]).stdout, "()\n");
}

#[test]
fn the_tutorials_motif_is_played_explained_reviewed_and_found() {
    let page = project_file("docs/tutorial.md");
    let block = |start: &str| {
        format!("{start}{}", page.split(start).nth(1).unwrap().split("```").next().unwrap())
    };
    let (script, games) = (block(";;; ram.scm"), block("[White \"Misses it\"]"));
    assert!(script.lines().count() < 20);
    let folder = Folder::with(&[("ram.scm", &script), ("two.pgn", &games)]);
    let run = |arguments: &[&str]| {
        folder.run(&[arguments, &["--json", "--load", "ram.scm"]].concat(), "").json()
    };
    let fen = "2rr2k1/5ppp/8/8/8/8/3Q1PPP/3R2K1 w";
    let played = &run(&[&["explain", fen], &PLANS[..]].concat())[0];
    assert_eq!(
        (&played["san"], &played["plan"]["steps"][0]["rule"]),
        (&"Qxd8+".into(), &"battering-ram".into())
    );
    assert!(
        names(played, "batteringRam") && !names(&folder.explain(&PLANS, &[fen])[0], "batteringRam")
    );
    assert_has(played["text"].as_str().unwrap(), "gives itself for the rook on d8");
    let missed = &run(&["review", "two.pgn"])[0];
    assert!(names(missed, "batteringRam"), "{missed}");
    assert_has(
        &page.split_whitespace().collect::<Vec<_>>().join(" "),
        missed["text"].as_str().unwrap(),
    );
    let found = run(&["find", "batteringRam", "two.pgn"]);
    assert_eq!(
        (found.len(), &found[0]["game"], &found[0]["bindings"]["back"]),
        (1, &2.into(), &"d1".into())
    );
}

#[test]
fn no_built_in_definition_replaces_another() {
    let mut seen = std::collections::HashSet::new();
    for line in stratagem_lisp::built_in_scripts().flat_map(|(_, text)| text.lines()) {
        let words: Vec<&str> = line.split([' ', '(', ')']).filter(|it| !it.is_empty()).collect();
        let kind = match words
            .first()
            .and_then(|it| it.strip_prefix("define-"))
            .filter(|_| line.starts_with('('))
        {
            Some("pattern" | "measure" | "trait" | "factor" | "goal") => "pattern",
            Some(kind @ ("rule" | "reason" | "structure" | "imbalance" | "plan")) => kind,
            _ => continue,
        };
        assert!(seen.insert((kind, words[1])), "{line}");
    }
    assert!(seen.len() > 500);
}
