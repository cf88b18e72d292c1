//! Endgame advice, played out against the tables' longest defence.

use stratagem::Engine;

use crate::*;

/// Plays White by the advice, and gives how the game ended. Black is the tables, or where there are
/// none, the king's move that stays nearest the centre.
const PLAY_OUT: &str = r#"
    (define (centrality square) (+ (min (square-file square) (- 9 (square-file square))) (min (square-rank square) (- 9 (square-rank square)))))
    (define (stubbornness move) (+ (if (move-capture move) 100 0) (centrality (move-to move))))
    (define (defence p)
      (let ([known (probe-tables p)] [moves (legal-moves p)])
        (if known (caddr known) (foldl (lambda (move best) (if (> (stubbornness move) (stubbornness best)) move best)) (car moves) moves))))
    (define (play-out p)
      (cond [(game-over p) (game-over p)]
            [(equal? (side-to-move p) 'white) (play-out (play p (explanation-move (explain p #:mode 'plans #:nodes 40000))))]
            [else (play-out (play p (defence p)))]))"#;

#[test]
fn the_elementary_endings_are_won_against_the_longest_defence() {
    let engine = Engine::new().unwrap();
    engine.evaluate(PLAY_OUT).unwrap();
    for fen in [
        "8/8/8/5Q2/8/1k6/8/1K6 w",
        "8/7K/8/8/4k3/8/8/2R5 w",
        "8/8/8/8/3k4/8/1PK5/8 w",
        "8/6k1/8/8/8/8/1P5K/8 w",
        "8/8/1K1k4/8/8/8/P7/8 w",
        "8/B7/8/1K4k1/8/8/6B1/8 w",
        "7k/8/5K2/4N3/8/3B4/8/8 w",
    ] {
        let ending = engine.evaluate(&format!("(play-out (position {fen:?}))")).unwrap();
        assert_eq!(ending.as_deref(), Some("checkmate"), "{fen}");
    }
}

#[test]
fn advice_teaches_with_the_numbers_of_the_board() {
    let answers = explain(&PLANS, &["8/8/8/5k2/8/3K4/4R3/8 w", "k7/8/2K5/8/8/8/8/7R w"]);
    assert_has(answers[0]["text"].as_str().unwrap(), "Re4  shrinks the king's box to 12 squares");
    assert_eq!(
        (&answers[0]["source"], &answers[0]["nodes"]["search"]),
        (&"plan".into(), &0.into())
    );
    assert_eq!(answers[1]["claim"], serde_json::json!({"kind": "mate", "moves": 2}));
}

#[test]
fn the_known_positions_get_their_known_moves() {
    let cases = [
        ("1K6/1P2k3/8/8/8/8/r7/3R4 w", "Rd4", "lucena"),
        ("8/8/8/8/3k4/R3p3/7r/4K3 w", "Ra8", "philidor"),
        ("8/8/8/4p3/4k3/8/8/4K3 w", "Ke2", "hold-off-the-pawn"),
        ("8/8/3b4/8/2k4p/8/4K3/8 w", "Kf1", "hide-in-the-corner"),
    ];
    let answers = explain(&["--mode", "plans", "--nodes", "8000"], &cases.map(|(fen, ..)| fen));
    for ((_, san, rule), answer) in cases.into_iter().zip(answers) {
        assert_eq!(
            (&answer["san"], &answer["plan"]["steps"][0]["rule"]),
            (&san.into(), &rule.into()),
            "{answer}"
        );
    }
}

#[test]
fn advice_that_one_reply_breaks_is_not_followed() {
    let engine = Engine::new().unwrap();
    let script = r#"(apply disable-rule! (rules))
        (define-rule dash "d" #:for advice #:when ((our-pawn ?pawn)) #:plan ((move ?pawn _)) #:within 4
          #:until ((queen ?pawn) (not (hanging ?pawn))) #:aim "queen")
        (map (lambda (fen) (explanation-claim (explain (position fen) #:mode 'plans #:nodes 2000)))
             '("8/8/8/6k1/P7/8/8/7K w" "8/8/8/4k3/P7/8/8/7K w"))"#;
    assert_eq!(engine.evaluate(script).unwrap().as_deref(), Some("((positional) (none))"));
}
