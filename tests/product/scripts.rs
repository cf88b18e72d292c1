//! Scheme: the bindings, the faults that scripts can have, and what those cost.

use stratagem::Engine;

use crate::*;

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w";

#[test]
fn the_bindings_give_the_right_values() {
    let engine = Engine::new().unwrap();
    engine.evaluate(r#"(define p (position "4k3/8/4n3/8/2B5/8/4R1P1/4K3 w")) (define b (squares->symboard '(a1 b2)))"#).unwrap();
    for (expression, expected) in [
        (
            r#"(equal? (play (position) "Nf3" "Nf6" "Nc3") (play (position) "b1c3" "g8f6" "g1f3"))"#,
            "#t",
        ),
        ("(equal? p (position))", "#f"),
        ("(hash-ref (hash (position) 'start p 'other) (position))", "start"),
        ("(length (matches p '((clear-run ?square) (= (file ?square) a))))", "8"),
        ("(pinned-men p 'black)", "(e6)"),
        ("(x-ray p 'e2 'e6)", "(e7 e8)"),
        ("(exchange-loss p 'e6)", "3"),
        ("(material p 'white)", "6"),
        ("(symboard-ref (cheapest-attacker-map p 'white) 'e6)", "3"),
        ("(symboard-ref (control-map p 'black) 'e6)", "-2"),
        ("(symboard-ref (distance-map p 'c4) 'c5)", "99"),
        ("(symboard-sum (pawn-span-map p 'white))", "6"),
        ("(symboard-sum (pawn-attack-span-map p 'white))", "12"),
        ("(symboard-sum (king-zone-map p 'white))", "9"),
        ("(symboard->squares (symboard-shift b -1 2))", "(a4)"),
        ("(symboard->squares (symboard-flip-files (symboard-flip-ranks b)))", "(g7 h8)"),
        ("(symboard-sum (symboard-spread b))", "9"),
        ("(symboard-sum (symboard/ (symboard-max (symboard- b 2) -1.5) 2))", "-47.5"),
        ("(symboard-sum (symboard-mask 7 (symboard< 0 b)))", "14"),
        ("(equal? b (list->symboard (symboard->list b)))", "#t"),
        (
            "(map (lambda (match) (bound match '?man)) (matches p '((ours ?man) (attacks ?man e6))))",
            "(e2 c4)",
        ),
        (r#"(game-over (play (position) "f3" "e5" "g4" "Qh4"))"#, "checkmate"),
    ] {
        assert_eq!(engine.evaluate(expression).unwrap().as_deref(), Some(expected), "{expression}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_changes_nothing() {
    let engine = Engine::new().unwrap();
    let deep = "(".repeat(600) + &")".repeat(600);
    for (text, message) in [
        ("1\n(legal-movs (position))", ":2: legal-movs is not defined; did you mean legal-moves?"),
        ("\n\n(play (position) \"Nf6\")", ":3: play: \"Nf6\" is not a legal move for White"),
        ("(attack-map (position) 'green)", "argument 2 should be 'white or 'black, not green"),
        ("(symboard-ref 1)", "it is called as (symboard-ref board square)"),
        ("(symboard/ 1 0)", "divided by zero"),
        ("(tracker-undo! (make-tracker (position)))", "no move to take back"),
        ("(tracker-square (make-tracker (position)) -1)", "no piece with the ID -1"),
        (
            "\n(define-pattern (p ?x) \"d\" (atacks ?x ?y))",
            ":2: in p: no relation or pattern is named atacks; did you mean attacks?",
        ),
        ("(define-pattern (p ?x) \"d\" (p ?x))", "defined in terms of itself"),
        ("(define-pattern (p ?x) \"d\" (> (value ?y) 1))", "needs ?y"),
        ("(define-pattern (loose ?a ?b) \"d\" (ours ?a))", "takes 2 arguments, not 1"),
        ("(define-rule r \"d\" #:wen ((ours ?x)))", "#:wen is no option; did you mean #:when?"),
        ("(define-rule r \"d\" #:plan ((move ?x ?y)) #:say \"{?z}\")", "{?z}"),
        ("(define-rule r \"d\" #:plan ((repeat 1000000 (move _ _))))", "more than 200 steps"),
        ("(define-rule fork \"d\" #:plan ((reply any)))", "must start with a move of ours"),
        ("(use-ranking! 2 'attack '())", "version 2"),
        ("(display 1)\n(car", ":2: the list, string or comment that starts here is never closed"),
        (&deep, "nested more than 500 deep"),
    ] {
        assert_has(&engine.evaluate(text).unwrap_err().to_string(), message);
    }
    let options = stratagem::Options::default().mode("plans").nodes(1000);
    assert_eq!(engine.explain(ATTRACTION, &options).unwrap().san(), Some("Rh8+"));
}

#[test]
fn a_faulty_planner_costs_only_its_proposal() {
    for (body, message) in [
        ("(car '())", "faulty.scm:3"),
        ("(let spin () (spin))", "ran out of time"),
        ("(time/sleep-ms 60000)", "ran out of time"),
        ("\"Qh5\"", "not a legal move"),
        ("(begin (displayln \"thinking\") #f)", "thinking"),
    ] {
        let script = format!(
            "(require-builtin steel/time)\n(register-planner! 'faulty\n  (lambda (p) {body}))"
        );
        let run = Folder::with(&[("faulty.scm", &script)]).run(
            &[
                "explain",
                "--json",
                "--load",
                "faulty.scm",
                "--mode",
                "faulty",
                "--time",
                "1",
                BACK_RANK,
            ],
            "",
        );
        assert_eq!(
            (run.status, &run.json()[0]["move"], &run.json()[0]["source"]),
            (0, &"a1a8".into(), &"search".into()),
            "{run:?}"
        );
        assert_has(&run.stderr, message);
    }
}

#[test]
fn a_faulty_guard_is_reported_once_and_the_other_rules_play_on() {
    let script = "(define-rule odd \"d\" #:when ((our-move ?man ?to)) #:guard (lambda (only) #t) #:plan ((move ?man ?to)))";
    let run = Folder::with(&[("odd.scm", script)])
        .run(&[&["explain", "--json", "--load", "odd.scm", ATTRACTION], &PLANS[..]].concat(), "");
    assert_eq!(run.json()[0]["san"], "Rh8+");
    assert_eq!(
        run.stderr.matches("the guard of the rule odd (odd.scm:1) failed").count(),
        1,
        "{run:?}"
    );
}

#[test]
fn guards_and_sources_steer_the_explorer_from_rust_and_from_scheme() {
    let engine = Engine::new().unwrap();
    let script = r#"(apply disable-rule! (rules)) (register-planner! 'goals (lambda (position) #f))
        (define-rule rook-up "d" #:when ((our-move ?man ?to) (rook ?man))
          #:guard (lambda (position match) (equal? (bound match '?to) 'a8)) #:plan ((move ?man ?to)))"#;
    engine.evaluate(script).unwrap();
    let (options, position) = (
        stratagem::Options::default().mode("plans").nodes(200),
        format!("(position {BACK_RANK:?})"),
    );
    assert_eq!(engine.explain(BACK_RANK, &options).unwrap().san(), Some("Ra8#"));
    assert_eq!(
        engine.evaluate(&format!("(map plan-move (proposals {position}))")).unwrap().as_deref(),
        Some("(Ra8#)")
    );
    engine.evaluate("(disable-rule! 'rook-up)").unwrap();
    assert_ne!(engine.explain(BACK_RANK, &options).unwrap().san(), Some("Ra8#"));
    engine.evaluate(r#"(register-source! 'hint "d" (lambda (p) (filter (lambda (move) move) (list (find-move p "Ra8")))))"#).unwrap();
    assert_eq!(
        engine.evaluate(&format!("(plan-move (explore {position}))")).unwrap().as_deref(),
        Some("Ra8#")
    );
}

#[test]
fn the_moves_that_a_script_makes_are_counted_and_capped() {
    let script = "(register-planner! 'busy (lambda (p) (let loop () (play p \"Ra2\") (loop))))";
    let answer = &Folder::with(&[("busy.scm", script)])
        .explain(&["--load", "busy.scm", "--mode", "busy", "--nodes", "1000"], &[BACK_RANK])[0];
    // One more node goes on naming the mate.
    assert_eq!((&answer["nodes"]["planner"], &answer["move"]), (&701.into(), &"a1a8".into()));
}

#[test]
fn test_fails_a_rule_that_misses_its_example_or_fires_on_its_near_miss() {
    let script = format!(
        "\n(define-rule wrong \"d\" #:when ((our-check ?man ?to)) #:plan ((move ?man ?to)) #:example ({BACK_RANK:?} \"Ra7\") #:near-miss {BACK_RANK:?})"
    );
    let run = Folder::with(&[("wrong.scm", &script)]).run(&["test", "wrong.scm"], "");
    assert_eq!(run.status, 1);
    assert_has(&run.stdout, "wrong.scm:2: wrong does not propose Ra7");
    assert_has(&run.stdout, "wrong proposes Ra8# in its near miss");
}

#[cfg(target_os = "linux")]
#[test]
fn only_the_start_up_scripts_are_loaded_unasked() {
    let folder = Folder::with(&[
        (".config/stratagem/init.scm", "(define first 6)"),
        (".config/stratagem/after.scm", "(define mine (+ first 1))"),
        (".config/stratagem/.after.scm", "(car '())"),
        ("init.scm", "(car '())"),
    ]);
    assert_eq!(folder.run(&["eval", "mine"], "").stdout, "7\n");
    assert_eq!(folder.run(&["eval", "--no-init", "mine"], "").status, 1);
}

#[test]
fn a_rule_that_serves_a_goal_can_need_one_in_turn() {
    let engine = Engine::new().unwrap();
    let script = r#"(apply disable-rule! (rules)) (enable-rule! 'capture-the-guard)
        (define-goal (evicted ?man) "d" #:when ((not (theirs ?man))) #:obstacle "{?man} is there")
        (define-rule evict "d" #:serves (evicted ?man) #:when ((guards ?guard ?man))
          #:needs ((off-duty ?guard ?man)) #:plan ((move _ ?man)))
        (define-rule invade "d" #:when ((ours ?rook) (rook ?rook) (x-rays ?rook ?screen d8))
          #:needs ((evicted ?screen)) #:plan ((move ?rook d8)))
        (map plan-rules (proposals (position "6k1/5ppp/5n2/3b2B1/8/8/5PPP/3R2K1 w")))"#;
    assert_eq!(
        engine.evaluate(script).unwrap().as_deref(),
        Some("((invade evict capture-the-guard))")
    );
}

#[test]
fn a_rule_that_does_not_fire_is_told_its_first_failing_condition() {
    let engine = Engine::new().unwrap();
    let answer = |options: &str| {
        let script = format!(
            r#"(define-rule mine "d" {options})
            (why-not 'mine (position "4k3/8/3p4/4n3/8/5N2/8/K7 w"))"#
        );
        engine.evaluate(&script).unwrap().unwrap()
    };
    let takes = "#:plan ((move ?man ?it))";
    for (options, reason) in [
        ("#:when ((our-capture ?man ?it))", "mine fires, and proposes Nxe5."),
        (
            "#:when ((our-capture ?man ?it) (rook ?it) (queen ?man))",
            "(rook ?it) fails for ?man f3, ?it e5.",
        ),
        (
            "#:when ((our-capture ?man ?it) (loose ?it))",
            "(loose ?it) fails, because (not (guards ?guard ?it)) fails",
        ),
        (
            "#:when ((our-king ?man) (their-king ?it))",
            "first step (can-move ?man ?it) fails for ?man a1, ?it e8.",
        ),
        ("#:when ((our-capture ?man ?it)) #:guard (lambda (p m) #f)", "#:guard accepts no match"),
        (
            "#:when ((our-capture ?man ?it)) #:needs ((stands-on ?it ?man) (off-duty ?it ?man))",
            "it needs stands-on, but",
        ),
    ] {
        assert_has(&answer(&format!("{options} {takes}")), reason);
    }
}

#[test]
fn the_symbols_that_we_return_are_the_interpreters_own() {
    let checks = "(list (eq? (side-to-move (position)) 'white) (car (memq (role-at (position) 'e1) '(queen king)))
        (assq (side-to-move (position)) '((black . 1) (white . 2))) (assv (role-at (position) 'a1) '((rook 5))))";
    assert_eq!(run(&["eval", checks]).stdout, "(#t king (white . 2) (rook 5))\n");
    let module = "(provide white?) (define (white? p) (eq? (side-to-move p) 'white))";
    let folder = Folder::with(&[
        ("m.scm", module),
        ("use.scm", "(require \"m.scm\") (display (white? (position)))"),
    ]);
    assert_eq!(folder.succeed("run use.scm").stdout, "#true");
}

const HOPELESS: &str = "(ours ?a) (ours ?b) (ours ?c) (ours ?d) (ours ?e) (ours ?f) (ours ?g) (ours ?h) (ours ?i)
    (> (+ (rank ?a) (rank ?b) (rank ?c) (rank ?d) (rank ?e) (rank ?f) (rank ?g) (rank ?h) (rank ?i)) 99)";

#[test]
fn a_hopeless_pattern_is_given_up() {
    let rule = format!(
        "(define-rule slow \"Slow.\" #:when ({HOPELESS} (our-move ?man ?to)) #:plan ((move ?man ?to)) #:say \"waits\")"
    );
    let folder = Folder::with(&[("slow.scm", &rule), ("g.pgn", GAMES)]);
    let run =
        folder.succeed(&format!("explain --load slow.scm --mode plans --time 0.5 {ATTRACTION}"));
    assert_has(&run.stderr, "the rule slow takes too long to match");
    let found = folder.run(&["find", HOPELESS, "g.pgn"], "");
    assert_eq!(found.status, 1);
    assert_has(&found.stderr, "g.pgn, game 1: the pattern takes too long to match");
}
