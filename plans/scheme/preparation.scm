;;; Preparing a combination
;;; Rules that serve goals: each removes one kind of obstacle from the way of another plan.

;;; Removing a guard.

(define-rule capture-the-guard
  "Capture the guard of a square that another plan needs, even at a price."
  #:serves (off-duty ?guard ?square)
  #:when ((theirs ?guard) (ours ?man) (can-move ?man ?guard) (<= (exchange ?man ?guard) 1))
  #:plan ((move ?man ?guard))
  #:motif capturingDefender
  #:say "removes {?guard}, the guard of {?square}"
  #:example ("6k1/pp3ppp/5n2/3b2B1/8/8/PP3PPP/3R2K1 w" "Bxf6")
  #:near-miss ("6k1/pp3ppp/5n2/3b2B1/8/8/PP1p1PPP/3R2K1 w" "Bxf6"))

(define-rule deflection
  "Offer the guard of a square something that it has to take."
  #:serves (off-duty ?guard ?square)
  #:when ((attacks ?guard ?to) (distinct ?to ?square)
          (ours ?bait) (can-move ?bait ?to)
          (not (would-attack ?guard ?to ?square))
          (forcing ?bait ?to) (taker ?bait ?to ?guard))
  #:plan ((move ?bait ?to) (reply ?guard ?to))
  #:motif deflection
  #:say "drags {?guard} away from {?square}"
  #:example ("3qk3/4pppp/p1p5/1p6/8/1B6/PP3PPP/3Q2K1 w" "Bxf7+")
  #:near-miss ("r2qk3/4pppp/p1n5/1p6/8/1B6/PP3PPP/3Q2K1 w" "Bxf7+"))

(define-rule overloading
  "Take on one of two squares that a piece guards: it cannot recapture and still guard the other."
  #:serves (off-duty ?guard ?square)
  #:when ((attacks ?guard ?victim) (theirs ?victim) (distinct ?victim ?square)
          (ours ?man) (can-move ?man ?victim) (not (would-attack ?guard ?victim ?square))
          (taker ?man ?victim ?guard) (not (taker ?man ?victim ?other) (distinct ?other ?guard))
          (>= (value ?victim) (- (value ?man) 2)))
  #:plan ((move ?man ?victim) (reply ?guard ?victim))
  #:motif (overloading deflection)
  #:say "takes {?victim}: {?guard} cannot both take back and guard {?square}"
  #:example ("3r2k1/pp1n1ppp/8/8/8/3P3B/PP3PPP/4R1K1 w" "Bxd7")
  #:near-miss ("3r2k1/pp1n1ppp/5n2/8/8/3P3B/PP3PPP/4R1K1 w" "Bxd7"))

(define-rule deflection-by-check
  "Give a check that the guard of a square has to meet, by stepping away or by blocking."
  #:serves (off-duty ?guard ?square)
  #:when ((theirs ?guard) (our-check ?man ?to) (distinct ?to ?square) (safe ?man ?to)
          (or (king ?guard) (blocker ?man ?to ?guard)))
  #:plan ((move ?man ?to) (reply ?guard ?away (not (would-attack ?guard ?away ?square))))
  #:motif deflection
  #:say "checks, and forces {?guard} to leave {?square} unguarded"
  #:example ("6R1/R7/4p3/1p3k2/6q1/8/8/2K5 w" "Rf7+")
  #:near-miss ("6R1/R7/5p2/1p3k2/6q1/8/8/2K5 w" "Rf7"))

(define-rule chase-the-guard
  "Attack the guard of a square, so that it has to leave its post or be taken."
  #:serves (off-duty ?guard ?square)
  #:when ((theirs ?guard) (piece ?guard)
          (ours ?man) (not (attacks ?man ?guard)) (can-move ?man ?to) (vantage ?man ?guard ?to)
          (distinct ?to ?square) (safe ?man ?to) (> (prize ?man ?to ?guard) 0))
  #:plan ((move ?man ?to) (reply ?guard ?away (not (would-attack ?guard ?away ?square))))
  #:say "drives {?guard} away from {?square}"
  #:example ("6k1/pp3ppp/2n5/4b3/1P6/8/P4PPP/4R1K1 w" "b5")
  #:near-miss ("6k1/pp3ppp/3n4/4b3/1P6/8/P4PPP/4R1K1 w" "b5"))

(define-rule interference
  "Put a piece between a guard and the square that it guards."
  #:serves (off-duty ?guard ?square)
  #:when ((theirs ?guard) (between ?guard ?square ?to) (ours ?man) (can-move ?man ?to))
  #:plan ((move ?man ?to))
  #:motif interference
  #:say "cuts {?guard} off from {?square}"
  #:example ("8/P1R5/6p1/2P4p/3kb3/8/3K4/8 w" "c6")
  #:near-miss ("8/P1R5/6p1/2P2b1p/3k4/8/3K4/8 w" "c6"))

(define-rule interference-by-check
  "Give a check that is met by stepping between a guard and the square that it guards."
  #:serves (off-duty ?guard ?square)
  #:when ((theirs ?guard) (slider ?guard) (their-king ?king)
          (our-check ?man ?to) (between ?guard ?square ?crossing)
          (or (and (between ?to ?king ?crossing) (exists (blocker ?man ?to _))) (flight ?man ?to ?crossing)))
  #:plan ((move ?man ?to) (reply ?blocker ?crossing (distinct ?blocker ?guard)))
  #:motif interference
  #:say "checks, so that their own piece on {?crossing} cuts {?guard} off from {?square}"
  #:example ("1K3b2/2Pk4/8/P1n2p2/1B5p/8/8/R7 w" "c8=Q+")
  #:near-miss ("1K3b2/2Pk4/8/P4p2/1B1n3p/8/8/R7 w" "c8=Q#"))

(define-rule pin-the-guard
  "Pin the guard of a square to its king."
  #:serves (off-duty ?guard ?square)
  #:when ((theirs ?guard) (their-king ?king) (beyond ?king ?guard ?to)
          (ours ?man) (can-move ?man ?to) (would-x-ray ?man ?to ?guard ?king) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "pins {?guard}, the guard of {?square}"
  #:example ("4k3/pp3pp1/2b1n2p/2b5/8/8/PPQ2PPP/R4K2 w" "Re1")
  #:near-miss ("3k4/pp3pp1/2b1n2p/2b5/8/8/PPQ2PPP/R4K2 w" "Re1"))

;;; Bringing one of their pieces to a square.

(define-rule attraction
  "Draw their piece to a square by putting something there that it has to take."
  #:serves (stands-on ?man ?square)
  #:when ((attacks ?man ?square) (ours ?bait) (can-move ?bait ?square)
          (forcing ?bait ?square) (taker ?bait ?square ?man))
  #:plan ((move ?bait ?square) (reply ?man ?square))
  #:motif attraction
  #:say "drags {?man} to {?square}"
  #:example ("3q2k1/pp3pp1/8/6N1/8/8/PP3PP1/K6R w" "Rh8+")
  #:near-miss ("3q1k2/pp3pp1/8/6N1/8/8/PP3PP1/K6R w" "Rh8+"))

(define-rule drive-the-king
  "Check so that their king has little choice but the square where another plan needs it."
  #:serves (stands-on ?king ?square)
  #:when ((king ?king) (our-check ?man ?to) (distinct ?to ?square) (flight ?man ?to ?square)
          (safe ?man ?to) (<= (count ?flight (flight ?man ?to ?flight)) 2))
  #:plan ((move ?man ?to) (reply ?king ?square))
  #:say "drives the king towards {?square}"
  #:example ("1R6/3k3p/3Bq1p1/4p3/4P3/1P2Pn2/8/2R4K w" "Rc7+")
  #:near-miss ("1R6/1n1k3p/3Bq1p1/4p3/4P3/1P2Pn2/8/2R4K w" "Rc7+"))

;;; Bringing one of our pieces within reach of a square.

(define-rule approach
  "Bring a piece to within one move of the square where another plan needs it."
  #:serves (reaches ?man ?square)
  #:when ((ours ?man) (can-move ?man ?to) (vantage ?man ?square ?to)
          (not (holds-ours ?square)) (not (checks ?man ?to)) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "heads for {?square}"
  #:example ("5rk1/5p1p/5Pp1/8/8/8/3Q2PP/6K1 w" "Qh6")
  #:near-miss ("4nrk1/5p1p/5Pp1/8/8/8/3Q2PP/6K1 w" "Qh6"))

(define-rule clearance
  "Move a piece of our own off a line or a square that another needs."
  #:serves (reaches ?man ?square)
  #:when ((ours ?man) (aims-at ?man ?square)
          (or (and (same ?square ?own) (attacks ?man ?square))
              (and (between ?man ?square ?own) (x-rays ?man ?own ?square) (not (holds-ours ?square))))
          (ours ?own) (unmasks ?own ?to ?man ?square) (or (forcing ?own ?to) (pawn ?own)))
  #:plan ((move ?own ?to))
  #:motif clearance
  #:say "clears the way for {?man} to {?square}"
  #:example ("5r1k/6Rp/5P2/8/8/q7/6QP/6K1 w" "Rxh7+")
  #:near-miss ("5r1k/6Rp/8/5P2/8/q7/6QP/6K1 w" "Rxh7+"))

(define-rule open-the-line
  "Offer their piece that blocks our line something that it has to take."
  #:serves (reaches ?man ?square)
  #:when ((ours ?man) (aims-at ?man ?square) (between ?man ?square ?screen) (theirs ?screen)
          (x-rays ?man ?screen ?square)
          (attacks ?screen ?to) (not (between ?man ?square ?to))
          (ours ?bait) (can-move ?bait ?to) (distinct ?bait ?man) (forcing ?bait ?to))
  #:plan ((move ?bait ?to) (reply ?screen ?to))
  #:say "drags {?screen} out of the way of {?man}"
  #:example ("5r1k/3R2R1/r5b1/7p/8/2P4P/6Q1/6K1 w" "Rh7+")
  #:near-miss ("5r1k/6R1/r5b1/7p/8/2PR3P/6Q1/6K1 w" "Rh7+"))

;;; Covering a square.

(define-rule bring-support
  "Bring another piece to bear on a square that a plan needs covered, directly or from behind."
  #:serves (backed-up ?man ?square)
  #:when ((ours ?man) (ours ?helper) (distinct ?helper ?man) (can-move ?helper ?to)
          (or (vantage ?helper ?square ?to)
              (and (beyond ?square ?man ?to) (would-x-ray ?helper ?to ?man ?square)))
          (not (checks ?helper ?to)) (or (safe ?helper ?to) (holds-theirs ?to)))
  #:plan ((move ?helper ?to))
  #:say "brings the {?helper:role} to bear on {?square}"
  #:example ("5rk1/5ppp/8/7Q/8/5N2/5PPP/6K1 w" "Ng5")
  #:near-miss ("5rk1/5ppp/6b1/7Q/8/5N2/5PPP/6K1 w" "Ng5"))

(define-rule unmask-support
  "Move a piece so that the slider behind it covers a square that a plan needs covered."
  #:serves (backed-up ?man ?square)
  #:when ((ours ?man) (ours ?slider) (slider ?slider) (distinct ?slider ?man) (aims-at ?slider ?square)
          (between ?slider ?square ?mask) (ours ?mask) (distinct ?mask ?man)
          (x-rays ?slider ?mask ?square) (unmasks ?mask ?to ?slider ?square))
  #:plan ((move ?mask ?to))
  #:say "opens the line of {?slider} to {?square}"
  #:example ("5rk1/5ppp/3b4/7Q/4P3/3B4/5PPP/6K1 w" "e5")
  #:near-miss ("5rk1/5ppp/3b4/7Q/4P3/4B3/5PPP/6K1 w" "e5"))
