//! Scheme as its users expect it: the standard forms, a live prompt, errors, packs and files.

use crate::*;

#[test]
fn the_standard_forms_give_the_standard_results() {
    let cases = [
        (
            "(let ([a 1]) (let-values ([(a b) (values 2 3)] [(c) (values a)]) (list a b c)))",
            "(2 3 1)",
        ),
        ("(let*-values ([(a . more) (values 1 2 3)] [(b) (+ a 1)]) (list b more))", "(2 (2 3))"),
        ("(guard (e [(number? e) e]) (guard (e [(string? e) 'inner]) (raise 42)))", "42"),
        ("(guard (e [else (error-object-message e)]) (guard (e [#f 1]) (error \"a\" 1)))", "a 1"),
        (
            "(list (any > '(1 3) '(2 2)) (every odd? '()) (filter-map (lambda (n) (and (odd? n) (* n n))) (iota 3 1)))",
            "(#t #t (1 9))",
        ),
        (
            "(list (fold-right cons '() '(1 2)) (fold-left - 0 '(1 2)) (delete-duplicates '(1 2 1)))",
            "((1 2) -3 (1 2))",
        ),
        ("(format \"~a ~s~~\" \"x\" \"y\")", "x \"y\"~"),
        (
            "(let ([draw (lambda () (random-seed! 7) (list (random 1000) (random 1000)))]) (equal? (draw) (draw)))",
            "#t",
        ),
        ("((lambda (numbers) (+ 0 (apply + 1 2 (cdr numbers)))) (list 10 20 30))", "53"),
        (
            "(list (reduce max 0 '(-1 -2)) (fold + 0 '(1) '(2)) (receive (a b) (split-at '(1 2) 1) (zip a b)) (vector->list (vector-map - #(1))))",
            "(-1 3 ((1 2)) (-1))",
        ),
        ("(let loop ([guard 1] [time 2]) (+ guard time))", "3"),
        (
            "(define-record-type <p> (make-p x) p? (x p-x set-p-x!)) (define p (make-p 1)) (set-p-x! p 5) (list (p? p) (p? 1) (p-x p))",
            "(#t #f 5)",
        ),
    ];
    let engine = stratagem::Engine::new().unwrap();
    for (text, result) in cases {
        assert_eq!(engine.evaluate(text).unwrap().as_deref(), Some(result), "{text}");
    }
}

#[test]
fn the_prompt_is_live() {
    let folder =
        Folder::with(&[("f.scm", "(define (inner) 'old)\n(define (outer) (list (inner)))")]);
    let run = folder.run(&[],
        "load f.scm\n(define (inner) \"Says what is new.\" 'new)\n(outer)\n(define (early) (late))\n(early)\n(define (late) 7)\n(early)\n\
         (define (material . _) 'mine)\n(display \"open\")\nhelp inner\napropos what new\ncar\nouter\n",
    );
    for part in ["(new)\n7\nopen\n", "Says what is new.", "first element", "Defined at f.scm:2"] {
        assert_has(&run.stdout, part);
    }
    assert!(!run.stdout.contains("#<"), "{run:?}");
    assert_has(&run.stderr, "error: late is not defined");
    assert_has(&run.stderr, "material hides the built-in function");
}

#[test]
fn reload_forgets_what_a_script_no_longer_defines_and_keeps_what_was_typed() {
    let rule = |name| {
        format!(
            "(define-rule {name} \"Mine.\" #:when ((our-move ?man ?to)) #:plan ((move ?man ?to)))"
        )
    };
    let (first, second) =
        (format!("(replaces fork) {} {}", rule("gone"), rule("fork")), rule("kept"));
    let folder = Folder::with(&[("r.scm", &first), ("second.txt", &second)]);
    let rewrite = |text: &str| {
        format!(
            "(let ([port (open-output-file \"r.scm\" #:exists 'truncate)]) (display {text:?} port) (close-output-port port))"
        )
    };
    let states =
        "(list (map rule-enabled? '(gone kept typed)) (equal? (rule-help 'fork) \"Mine.\"))";
    let input = [
        "load r.scm",
        &rule("typed"),
        states,
        &rewrite("(oops"),
        "reload",
        states,
        &rewrite(&second),
        "reload",
        states,
    ];
    let run = folder.run(&[], &input.join("\n"));
    assert_eq!(
        run.stdout,
        "Loaded r.scm.\n((#t #f #t) #t)\n((#t #f #t) #t)\nLoaded r.scm.\n((#f #t #t) #f)\n",
        "{run:?}"
    );
    assert!(!run.stderr.contains("warning"), "{run:?}");
}

#[test]
fn a_fault_is_placed_and_named() {
    for (script, parts) in [
        (
            "(define (inner x)\n  (+ 1 (car x)))\n(define (outer x)\n  (+ 1 (inner x)))\n(display (outer 1))",
            &["t.scm:2: car", "in inner", "called from outer, t.scm:4"][..],
        ),
        (
            "(define (f)\n  (my-let ([a 1] [b 2])\n    (+ a b)))",
            &["t.scm:2: my-let is not defined"],
        ),
        (
            "(define-rule r \"R.\"\n  #:when ((ours ?a)\n    (not (atacks ?a ?a)))\n  #:plan ((move ?a _)))",
            &["t.scm:3:", "did you mean attacks?"],
        ),
        ("(define (f)\n  (let ([y 1) y))", &["t.scm:2: the bracket"]),
        ("(require \"nope.scm\")", &["t.scm:1: cannot read nope.scm"]),
        ("(load \"t.scm\")", &["loads itself"]),
        ("(define (f) (g))\n(load \"empty.scm\")", &["t.scm:1: g is not defined"]),
        ("\n(load \"missing.scm\")", &["t.scm:2: cannot read missing.scm"]),
    ] {
        let run = Folder::with(&[("t.scm", script), ("empty.scm", "")]).run(&["run", "t.scm"], "");
        assert_eq!(run.status, 1, "{script}");
        parts.iter().for_each(|part| assert_has(&run.stderr, part));
    }
}

#[test]
fn slips_that_still_compile_get_a_warning() {
    let script = "(define-rule hop \"H.\"\n  #:when ((ours ?knight)\n    (knight ?knigth) (our-move ?knight ?to))\n  #:plan ((move ?knight ?to)))\n(define-pattern (loose ?man) \"L.\" (ours ?man))";
    let run = Folder::with(&[("t.scm", script)]).run(&["run", "t.scm"], "");
    assert_has(&run.stderr, "t.scm:3: hop uses ?knigth only once");
    assert_has(&run.stderr, "t.scm:5: this replaces the built-in loose");
    assert_eq!((run.status, run.stderr.lines().count()), (0, 2));
}

#[test]
fn two_packs_keep_their_helpers_apart() {
    let pack = |role: &str| {
        format!(
            "(private mover size) (define (size) (length (matches (position) 'mover))) (define (count-{role}) (size)) (load \"helpers.scm\") (define-rule move-{role} \"M.\" #:when ((mover ?man) (our-move ?man ?to)) #:plan ((move ?man ?to)))"
        )
    };
    let helper = |role: &str| format!("(define-pattern (mover ?man) \"M.\" ({role} ?man))");
    let main = "(load \"a/pack.scm\") (load \"b/pack.scm\") (require \"a/module.scm\")
        (define (moves rule) (length (proposals (position) #:rule rule)))
        (display (list (moves 'move-knight) (moves 'move-pawn) (count-knight) (count-pawn) (shared) (guard (e [else 'hidden]) (matches (position) 'mover))))";
    let folder = Folder::with(&[
        ("a/pack.scm", &pack("knight")),
        ("a/helpers.scm", &helper("knight")),
        (
            "a/module.scm",
            "(provide shared) (define (own) (iota 2)) (define (shared) (append-map list (own)))",
        ),
        ("b/pack.scm", &pack("pawn")),
        ("b/helpers.scm", &helper("pawn")),
        ("main.scm", main),
    ]);
    let run = folder.run(&["run", "main.scm"], "");
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("(4 16 4 16 (0 1) hidden)", ""));
}

#[test]
fn a_script_reads_its_arguments_games_and_positions() {
    let script = "(for-each (lambda (file) (for-each-game file (lambda (game)
        (display (list (game-moves game) (length (game-positions game)) (or (game-tag game \"White\") (game-tag game \"bm\"))))))) (cdr (command-line)))";
    let games =
        "[White \"A\"]\n\n1. e4 e5 *\n\n[White \"B\"]\n\n1. e5 *\n\n[White \"C\"]\n\n1. d4 *\n";
    let folder = Folder::with(&[
        ("t.scm", script),
        ("g.pgn", games),
        ("p.epd", "4k3/8/8/8/8/8/8/R3K3 w - - bm Ra7;"),
    ]);
    let run = folder.run(&["run", "t.scm", "g.pgn", "p.epd"], "");
    assert_eq!(run.stdout, "((e4 e5) 3 A)((d4) 2 C)(() 1 Ra7)");
    assert_has(&run.stderr, "g.pgn, game 2");
}
