;;; Pins, skewers and discovered attacks
;;; The tactics of sliders, with x-rays and clearance.

(define-rule pin
  "Attack a piece that cannot move without losing a more valuable one behind it."
  #:when ((ours ?man) (slider ?man) (can-move ?man ?to) (would-line-up ?man ?to ?front ?back)
          (piece ?front) (> (value ?back) (value ?front))
          (or (> (value ?back) (value ?man)) (loose ?back))
          (not (x-rays ?man ?front ?back)) (or (safe ?man ?to) (king ?back)))
  #:plan ((move ?man ?to)
          (either (move _ ?front)
                  ((reply ?front ?to) (move _ ?to))
                  ((reply ?front _) (move ?man ?back))
                  ((move ?other ?post (vantage ?other ?front ?post) (safe ?other ?post)
                         #:say "attacks the pinned {?front:role} on {?front:square} again")
                   (move _ ?front))))
  #:gain (+ (value ?to) (value ?front))
  #:motif pin
  #:say "pins {?front} to {?back}"
  #:example ("4k3/pp3ppp/8/4q3/8/8/PP3PPP/R4K2 w" "Re1")
  #:near-miss ("4k3/pp4pp/4p3/4q3/8/8/PP3PPP/R4K2 w" "Re1"))

(define-rule attack-the-pinned-man
  "Attack a pinned piece once more, since it cannot run."
  #:when ((pin ?pinner ?front ?back)
          (ours ?man) (distinct ?man ?pinner) (not (attacks ?man ?front))
          (can-move ?man ?to) (vantage ?man ?front ?to)
          (> (loss-if ?man ?to ?front) (loss ?front)) (or (safe ?man ?to) (pawn ?man)))
  #:plan ((move ?man ?to) (either (move _ ?front) ((reply ?front _) (move ?pinner ?back))))
  #:gain (value ?front)
  #:motif pin
  #:idea "{?pinner} pins {?front} to {?back}."
  #:say "attacks the pinned {?front:role} on {?front:square} again"
  #:example ("4k3/pp3ppp/3p4/4n3/8/8/PP3PPP/4R1K1 w" "f4")
  #:near-miss ("4k3/pp3ppp/3p4/8/4n3/8/PP3PPP/4R1K1 w" "f4"))

(define-pattern (falsely-guarded ?man ?to ?guard ?back)
  "A forcing move of ours to a square whose guard is pinned, and would otherwise win by taking there."
  (pin ?pinner ?guard ?back) (attacks ?guard ?to) (distinct ?to ?pinner) (not (between ?pinner ?back ?to))
  (ours ?man) (can-move ?man ?to) (or (distinct ?man ?pinner) (beyond ?back ?man ?to))
  (forcing ?man ?to) (< (value ?to) (value ?man))
  (or (< (value ?guard) (value ?man)) (not (backed-up ?man ?to))))

(define-rule exploit-the-pin
  "Take or check on a square whose guard is pinned to its king."
  #:when ((falsely-guarded ?man ?to ?guard ?king) (king ?king))
  #:plan ((move ?man ?to))
  #:motif pin
  #:idea "{?guard} is pinned to the king, so it does not really guard {?to}."
  #:example ("3r2k1/pp3pp1/6n1/8/2B5/8/PPQ2PPP/5K2 w" "Qxg6")
  #:near-miss ("3r3k/pp3pp1/6n1/8/2B5/8/PPQ2PPP/5K2 w" "Qxg6"))

(define-rule exploit-the-relative-pin
  "Take or check on a square whose guard shields a more valuable piece."
  #:when ((falsely-guarded ?man ?to ?guard ?back) (not (king ?back)))
  #:plan ((move ?man ?to) (reply ?guard ?to) (move _ ?back))
  #:gain (+ (value ?to) (value ?back))
  #:motif pin
  #:idea "{?guard} cannot take on {?to} without exposing {?back}."
  #:example ("3q2k1/1p3ppp/1p3n2/1R5b/7B/7P/PP3PPK/8 w" "Rxh5")
  #:near-miss ("2q3k1/1p3ppp/1p3n2/1R5b/7B/7P/PP3PPK/8 w" "Rxh5"))

(define-rule skewer
  "Attack a piece that has to move, and take the one behind it."
  #:when ((ours ?man) (slider ?man) (can-move ?man ?to) (would-line-up ?man ?to ?front ?back)
          (>= (value ?front) (value ?back)) (> (value ?front) 1) (not (x-rays ?man ?front ?back))
          (safe ?man ?to) (> (prize ?man ?to ?front) 0))
  #:plan ((move ?man ?to) (reply ?front _) (move ?man ?back))
  #:gain (+ (value ?to) (value ?back))
  #:motif skewer
  #:say "skewers {?front} and {?back}"
  #:example ("7r/pp6/5k2/8/8/8/PP1B2PP/6K1 w" "Bc3+")
  #:near-miss ("8/pp5r/5k2/8/8/8/PP1B2PP/6K1 w" "Bc3+"))

(define-rule skewer-after-luring
  "A skewer or a pin would work if their king or queen stood on another square."
  #:when ((lure ?lured ?square) (>= (value ?lured) 9)
          (theirs ?back) (>= (value ?back) 5) (distinct ?back ?lured) (beyond ?back ?square ?to)
          (ours ?man) (can-move ?man ?to) (would-x-ray ?man ?to ?square ?back)
          (not (guards ?guard ?to) (distinct ?guard ?lured)))
  #:needs ((stands-on ?lured ?square))
  #:plan ((move ?man ?to) (either (move ?man ?back) (move ?man ?lured) ((reply ?lured ?to) (move _ ?to))))
  #:gain (min (value ?lured) (value ?back))
  #:motif skewer
  #:idea "A {?lured:role} on {?square:square} would stand in line with {?back}."
  #:say "attacks {?lured}, with {?back} behind"
  #:example ("1R6/3k3p/3Bq1p1/4p3/4P3/1P2Pn2/8/2R4K w" "Rc7+")
  #:near-miss ("1R6/3k3p/3Bq1p1/3np3/4P3/1P2Pn2/8/2R4K w" "Rc7+"))

(define-rule discovered-attack
  "Move a piece with a threat of its own, and uncover an attack by the slider behind it."
  #:when ((masked-attack ?slider ?man ?target) (not (king ?target))
          (unmasks ?man ?to ?slider ?target)
          (or (forcing ?man ?to) (and (piece ?target) (safe ?man ?to)))
          (or (> (exchange-if ?man ?to ?slider ?target) 0) (and (checks ?man ?to) (piece ?target))))
  #:plan ((move ?man ?to)
          (either (move ?slider ?target)
                  ((reply ?target _) (move ?man ?other (theirs ?other)))))
  #:gain (+ (value ?to) (value ?target))
  #:motif discoveredAttack
  #:say "uncovers an attack by {?slider} on {?target}"
  #:example ("6k1/pp3ppp/3q4/8/8/3B4/PP3PPP/3R2K1 w" "Bxh7+")
  #:near-miss ("6k1/pp2qppp/8/8/8/3B4/PP3PPP/3R2K1 w" "Bxh7+"))

(define-rule discover-and-deflect
  "Uncover an attack on a guarded piece, with a move that its guard has to take."
  #:when ((masked-attack ?slider ?man ?target) (guards ?guard ?target) (not (king ?target))
          (attacks ?guard ?to) (unmasks ?man ?to ?slider ?target) (distinct ?to ?target)
          (not (would-attack ?guard ?to ?target)) (forcing ?man ?to))
  #:plan ((move ?man ?to) (reply ?guard ?to) (move ?slider ?target))
  #:gain (+ (value ?to) (value ?target))
  #:motif (discoveredAttack deflection)
  #:say "unmasks {?slider}, and drags {?guard} away from {?target}"
  #:example ("3qk3/1p2pppp/2p5/3B4/8/8/5PPP/3Q2K1 w" "Bxf7+")
  #:near-miss ("3qk3/1p2pppp/2p5/3B4/8/8/5PPP/2Q3K1 w" "Bxf7+"))

(define-rule discovered-check
  "Uncover a check: the piece that moves can go almost anywhere."
  #:when ((masked-attack ?slider ?man ?king) (king ?king) (unmasks ?man ?to ?slider ?king)
          (not (would-attack ?man ?to ?king)))
  #:plan ((move ?man ?to))
  #:motif discoveredAttack
  #:say "uncovers check from {?slider}"
  #:example ("1b6/3R4/8/3B4/3kP3/5K1p/r7/8 w" "Bxa2+")
  #:near-miss ("1b6/3R4/8/2kB4/4P3/5K1p/r7/8 w" "Bxa2"))

(define-rule discovered-check-with-attack
  "Uncover a check, and attack a piece with the one that moves."
  #:when ((masked-attack ?slider ?man ?king) (king ?king) (unmasks ?man ?to ?slider ?king)
          (hits ?man ?to ?target) (piece ?target))
  #:plan ((move ?man ?to) (move ?man ?target))
  #:gain (+ (value ?to) (value ?target))
  #:motif discoveredAttack
  #:say "uncovers check from {?slider}, and attacks {?target}"
  #:example ("4k3/p4ppp/q7/8/4B3/8/PP3PPP/4R1K1 w" "Bd3+")
  #:near-miss ("3k4/p4ppp/q7/8/4B3/8/PP3PPP/4R1K1 w" "Bd3"))

(define-rule double-check
  "Check with two pieces at once: only a king move will do."
  #:when ((masked-attack ?slider ?man ?king) (king ?king) (unmasks ?man ?to ?slider ?king)
          (would-attack ?man ?to ?king))
  #:plan ((move ?man ?to))
  #:motif doubleCheck
  #:say "is double check, with {?slider}"
  #:example ("3qkb2/pp1p1ppp/8/8/4N3/8/PP3PPP/4R1K1 w" "Nf6#")
  #:near-miss ("3qkb2/pp1pp1pp/8/8/4N3/8/PP3PPP/4R1K1 w" "Nf6+"))

(define-rule clear-with-tempo
  "Take or offer something with a piece that stands in the way of our slider, which then uses the line."
  #:when ((ours ?slider) (slider ?slider) (attacks ?slider ?man) (ours ?man) (not (king ?man))
          (square ?gate) (same ?gate ?man) (can-move ?man ?to) (not (beyond ?slider ?man ?to))
          (forcing ?man ?to) (exists (taker ?man ?to _)))
  #:plan ((move ?man ?to) (reply _ ?to)
          (move ?slider ?post (empty ?post) (or (same ?post ?gate) (between ?slider ?post ?gate))
                (forcing ?slider ?post)))
  #:motif clearance
  #:say "clears {?gate} for {?slider}"
  #:example ("6k1/5ppp/p7/2r4n/1QNqP3/1P1p1P2/P5PP/2R4K b" "Ng3+")
  #:near-miss ("6k1/5ppp/p7/7n/1QNqP3/1P1p1P2/P5PP/2R4K b" "Ng3+"))

(define-rule win-a-screened-man
  "Our slider would win a piece, but for one of theirs that stands between."
  #:when ((lined-up ?man ?screen ?victim) (piece ?victim) (not (king ?screen))
          (or (> (value ?victim) (value ?man)) (not (guards ?guard ?victim) (distinct ?guard ?screen))))
  #:needs ((reaches ?man ?victim))
  #:plan ((move ?man ?victim))
  #:gain (value ?victim)
  #:idea "{?man} aims at {?victim}, behind {?screen}."
  #:example ("5rk1/6pp/8/2n5/8/5R2/5R1P/2K5 b" "Nd3+")
  #:near-miss ("4r1k1/6pp/8/2n5/8/5R2/5R1P/2K5 b" "Nd3+"))

(define-rule x-ray
  "Go to a square that our slider guards through the very piece that would take there."
  #:when ((ours ?slider) (slider ?slider) (attacks ?slider ?screen) (theirs ?screen) (slider ?screen)
          (x-rays ?slider ?screen ?to) (attacks ?screen ?to)
          (ours ?man) (can-move ?man ?to) (distinct ?man ?slider) (forcing ?man ?to))
  #:plan ((move ?man ?to) (reply ?screen ?to) (move ?slider ?to))
  #:motif xRayAttack
  #:idea "{?slider} bears on {?to} through {?screen}."
  #:example ("R1r3k1/1q3ppp/8/8/8/8/4QPPP/6K1 w" "Qe8+")
  #:near-miss ("R1r2nk1/1q3ppp/8/8/8/8/4QPPP/6K1 w" "Qe8"))
