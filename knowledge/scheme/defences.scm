;;; Defences against threats
;;; These rules are asked against a check, or against a threat that a null move or menace has shown.
;;; Of several that propose the same move, the first gives the words.

(define-rule take-the-attacker
  "Capture a piece that takes part in the threat."
  #:for defence
  #:effort free
  #:when ((threat-step ?enemy _) (ours ?man) (can-move ?man ?enemy))
  #:plan ((move ?man ?enemy))
  #:say "takes {?enemy}"
  #:example ("6k1/5pp1/7p/8/1p6/2n5/1P3PPP/3R2K1 w" "bxc3")
  #:near-miss ("6k1/5pp1/7p/8/1p6/n7/1P3PPP/3R2K1 w" "bxa3"))

(define-rule flee
  "Move a threatened piece to a safe square."
  #:for defence
  #:effort free
  #:when ((ours ?man)
          (or (threat-step _ ?man) (hanging ?man))
          (can-move ?man ?to) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "moves the {?man:role} away from {?man:square}"
  #:example ("4k2r/7p/2p5/8/3pP2p/2N5/P1P5/R3K3 w" "Ne2")
  #:near-miss ("4k2r/7p/2p5/8/3pP2p/2N5/P1P5/1R2K3 w" "Ne2"))

(define-rule block
  "Put a piece in the way of the attacker, or of the check that it would give."
  #:for defence
  #:effort free
  #:when ((threat-step ?enemy ?square)
          (or (between ?enemy ?square ?to)
              (and (our-king ?king) (would-attack ?enemy ?square ?king) (between ?square ?king ?to))
              (and (pawn ?enemy) (same ?square ?to) (empty ?to)))
          (ours ?man) (can-move ?man ?to))
  #:plan ((move ?man ?to))
  #:say "gets in the way of {?enemy}"
  #:example ("5rk1/5ppp/8/r7/4Pp2/2pB1P1b/P4K2/1R1Q4 w" "a4")
  #:near-miss ("5rk1/5ppp/8/r7/4Pp2/2pB1P1b/P1Q2K2/1R6 w" "a4"))

(define-rule guard
  "Add a guard to a square that the threat uses."
  #:for defence
  #:effort free
  #:when ((not (in-check))
          (threat-step _ ?square)
          (ours ?man) (distinct ?man ?square) (not (attacks ?man ?square))
          (can-move ?man ?to) (vantage ?man ?square ?to) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "guards {?square:man}"
  #:example ("8/3k4/1p4p1/4p1P1/P1P2r1P/3P4/6K1/8 w" "Kg3")
  #:near-miss ("8/3k4/1p4p1/6P1/P1P1pr1P/3P4/6K1/8 w" "Kg3"))

(define-rule unmask-a-guard
  "Move a piece so that the slider behind it guards a square that the threat uses."
  #:for defence
  #:effort free
  #:when ((not (in-check))
          (threat-step _ ?square)
          (ours ?slider) (slider ?slider) (aims-at ?slider ?square)
          (between ?slider ?square ?man) (ours ?man) (x-rays ?slider ?man ?square)
          (unmasks ?man ?to ?slider ?square) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "lets {?slider} guard {?square:man}"
  #:example ("8/r7/P5k1/8/8/8/4P1K1/5B2 w" "e3")
  #:near-miss ("8/1r6/P5k1/8/8/8/4P1K1/5B2 w" "e3"))

(define-rule step-aside
  "Move the king when they threaten a mate, a check, or a move of their king or a pawn."
  #:for defence
  #:effort free
  #:when ((not (in-check))
          (or (mate-threatened)
              (and (threat-step ?enemy ?square) (or (checks ?enemy ?square) (pawn ?enemy) (king ?enemy))))
          (our-king ?king) (can-move ?king ?to))
  #:plan ((move ?king ?to))
  #:say "brings the king to {?to} in good time"
  #:example ("8/2p2k1p/5P2/3b4/p2P4/2K5/2P5/8 w" "Kb4")
  #:near-miss ("8/2p2k1p/5P2/3bP3/p7/2K5/2P5/8 w" "Kb4"))

(define-rule make-room
  "Against a threat of mate, move a piece that hems our king in."
  #:for defence
  #:effort free
  #:when ((mate-threatened)
          (our-king ?king) (adjacent ?king ?man) (ours ?man) (can-move ?man ?to) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "frees {?man:square} for the king"
  #:example ("5kr1/1p6/8/4p3/8/P3p3/1PP5/1RK5 w" "c4")
  #:near-miss ("5kr1/1p6/8/4p3/8/P3p3/1PPn4/1RK5 w" "c4"))

(define-rule break-the-pin
  "Break a pin that bears on the threat: move the piece behind, interpose, or capture the pinner."
  #:for defence
  #:effort free
  #:when ((not (in-check))
          (for-them (pin ?pinner ?pinned ?back))
          (exists (threat-step _ ?square) (or (same ?square ?pinned) (attacks ?pinned ?square) (same ?square ?back)))
          (or (and (same ?back ?man) (can-move ?man ?to))
              (and (between ?pinner ?back ?to) (empty ?to) (ours ?man) (can-move ?man ?to))
              (and (same ?pinner ?to) (ours ?man) (can-move ?man ?to)))
          (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "breaks the pin on {?pinned}"
  #:example ("5r2/5P2/5R2/6k1/4P3/3b4/8/4K2B w" "Rf5+")
  #:near-miss ("5r2/5P2/5R2/6k1/8/3bP3/8/4K2B w" "Rf5+"))

(define-rule pin-the-attacker
  "Pin the piece that makes the threat to its king or queen."
  #:for defence
  #:effort free
  #:when ((not (in-check))
          (threat ?enemy _)
          (ours ?man) (slider ?man) (can-move ?man ?to) (vantage ?man ?enemy ?to)
          (would-x-ray ?man ?to ?enemy ?back) (theirs ?back) (>= (value ?back) 9) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "pins {?enemy} to {?back}"
  #:example ("r7/p7/1kp5/2q3B1/8/5Q1B/8/4K3 w" "Be3")
  #:near-miss ("r7/p7/1kpq4/6B1/8/5Q1B/8/4K3 w" "Be3+"))

(define-rule counter-threat
  "Answer a threat by threatening to win at least as much."
  #:for defence
  #:effort free
  #:when ((not (in-check)) (not (mate-threatened))
          (theirs ?target) (piece ?target)
          (>= (value ?target) (max 3 (most (loss ?victim) (ours ?victim) (hanging ?victim))))
          (ours ?man) (not (attacks ?man ?target)) (can-move ?man ?to) (vantage ?man ?target ?to)
          (safe ?man ?to)
          (>= (prize ?man ?to ?target) (max 2 (most (loss ?victim) (ours ?victim) (hanging ?victim)))))
  #:plan ((move ?man ?to))
  #:say "answers by attacking {?target}"
  #:example ("rk6/5N1p/8/2p5/8/7P/4PP2/4KB2 w" "Bg2")
  #:near-miss ("rk6/7p/6N1/2p5/8/7P/4PP2/4KB2 w" "Bg2"))
