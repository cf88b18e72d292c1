//! Rules that `discover` learns hold beyond their examples.

use shakmaty::Position as _;
use stratagem_core::notation::san;

use crate::*;

const SMOTHERED: &str = "6rk/6pp/8/6N1/8/8/8/6K1 w - - bm Nf7#;
kr6/pp6/8/1N6/8/8/8/6K1 w - - bm Nc7#;
6rk/6pp/3N4/8/8/8/8/6K1 w - - bm Nf7#;
2rkr3/2ppp3/8/4N3/8/8/8/6K1 w - - bm Nf7#;
5rkr/5ppp/8/3N4/8/8/8/6K1 w - - bm Ne7#;
6k1/8/8/8/3n4/8/PP6/KR6 b - - bm Nc2#;
";
/// A planner that knows nothing: it has every move, and no weight.
const IGNORANT: &str = r#"(apply disable-rule! (rules))
(for-each (lambda (name) (use-ranking! 1 name '())) '(attack evasion manoeuvre))
(define-rule any-move "Any move." #:when ((our-move ?man ?to)) #:plan ((move ?man ?to)) #:weight 0)"#;

/// Mates in one from random games.
fn mates() -> String {
    let record = |position: &stratagem_core::Position| {
        let mate = position
            .legal_moves()
            .into_iter()
            .find(|&it| position.play(it).chess().is_checkmate())?;
        let fen = position.epd();
        Some(format!("{fen} bm {};\n", san(position.chess(), mate)))
    };
    tactics::random_positions(2_500).iter().filter_map(record).collect()
}

#[test]
fn six_examples_give_a_rule_that_finds_their_like_and_no_other_mate() {
    let folder = Folder::with(&[("six.epd", SMOTHERED), ("mates.epd", &mates())]);
    let rule = folder.succeed("discover six.epd --on mates.epd --name stifled").stdout;
    assert_has(&rule, "It covers 6 of the examples");
    let unseen = r#"#:example ("3rkb2/3ppp2/8/1N6/8/8/8/6K1 w" "Nc7#")
        #:near-miss ("6k1/5ppp/8/8/8/8/8/3R2K1 w" "Rd8#") #:near-miss ("6rk/7p/6p1/6N1/8/8/8/6K1 w" "Nf7+") #:plan"#;
    Folder::with(&[("rule.scm", &rule.replace("#:plan", unseen))]).succeed("test rule.scm");
    folder.refuse("discover six.epd", "name others with --on");
    assert_has(&folder.run(&["discover", "six.epd", "--name", "a)b"], "").stderr, "only letters");
}

#[test]
fn the_misses_of_a_planner_teach_it_a_rule_that_solves_them() {
    let folder = Folder::with(&[("mates.epd", &mates()), ("ignorant.scm", IGNORANT)]);
    let solve = |more| {
        folder
            .succeed(&format!(
                "solve mates.epd --mode plans --nodes 4 --epd --load ignorant.scm{more}"
            ))
            .stdout
    };
    let misses = solve("");
    assert!(
        misses.lines().count() > 30 && misses.lines().all(|it| it.contains("; am ")),
        "{misses}"
    );
    std::fs::write(folder.path("misses.epd"), &misses).unwrap();
    let rules =
        folder.succeed("discover misses.epd --on mates.epd --load ignorant.scm --rules 1").stdout;
    std::fs::write(folder.path("learnt.scm"), &rules).unwrap();
    assert!(solve(" --load learnt.scm").lines().count() < misses.lines().count() / 2, "{rules}");
}
