;;; Winning material
;;; Captures and attacks on pieces that are loose, underguarded or short of squares.

(define-rule take-loose-man
  "Capture a piece or pawn where they cannot recapture."
  #:effort free
  #:when ((our-capture ?man ?victim) (not (taker ?man ?victim _)))
  #:plan ((move ?man ?victim))
  #:gain (value ?victim)
  #:say "takes {?victim}"
  #:example ("6k1/pp3ppp/8/3p4/8/8/PP3PPP/3R2K1 w" "Rxd5")
  #:near-miss ("6k1/pp3ppp/8/3p4/8/5b2/PP3PPP/3R2K1 w" "Rxd5"))

(define-rule take-hanging-piece
  "As the first move, capture a minor or major piece that nothing guards."
  #:when ((at-root) (our-capture ?man ?victim) (piece ?victim) (loose ?victim)
          (not (theirs ?slider) (x-rays ?slider ?man ?victim))
          (< (last-gain) (value ?victim))
          (or (>= (+ (balance) (value ?victim)) 0) (checks ?man ?victim)))
  #:plan ((move ?man ?victim))
  #:gain (value ?victim)
  #:motif hangingPiece
  #:say "takes {?victim}, which nothing guards"
  #:example ("6k1/pp3ppp/8/3b4/8/8/PP3PPP/3R2K1 w" "Rxd5")
  #:near-miss ("6k1/pp2nppp/8/3b4/8/8/PP3PPP/3R2K1 w" "Rxd5"))

(define-rule win-the-exchange
  "Capture a guarded piece that is worth more than ours, or has too few guards."
  #:effort free
  #:when ((our-capture ?man ?victim) (exists (taker ?man ?victim _)) (> (exchange ?man ?victim) 0))
  #:plan ((move ?man ?victim))
  #:gain (value ?victim)
  #:say "takes {?victim}"
  #:example ("6k1/p7/3p4/4n3/5P2/8/8/6K1 w" "fxe5")
  #:near-miss ("6k1/p2p4/8/4n3/5P2/8/8/6K1 w" "fxe5"))

(define-rule trade
  "Make an even trade, which may leave something else unguarded."
  #:when ((our-capture ?man ?victim) (= (exchange ?man ?victim) 0))
  #:plan ((move ?man ?victim))
  #:gain (value ?victim)
  #:say "takes {?victim}"
  #:example ("3r1rk1/5ppp/8/8/8/8/5PPP/3R1RK1 w" "Rxd8")
  #:near-miss ("3r2k1/4rppp/8/8/8/8/5PPP/3R1RK1 w" "Rxd8+"))

(define-rule take-at-a-price
  "Make a capture that loses by static exchange, in case recapturing costs them more."
  #:when ((our-capture ?man ?victim) (< (exchange ?man ?victim) 0))
  #:plan ((move ?man ?victim))
  #:gain (value ?victim)
  #:say "takes {?victim}"
  #:example ("8/3R4/3nk1P1/1p2p3/1p6/4K3/8/8 w" "Rxd6+")
  #:near-miss ("8/3R4/3n1kP1/1p2p3/1p6/4K3/8/8 w" "Rxd6+"))

(define-rule take-en-passant
  "Take a pawn that has just passed one of ours."
  #:effort free
  #:when ((our-pawn ?pawn) (= (rank ?pawn) 5) (attacks ?pawn ?to) (can-move ?pawn ?to) (empty ?to))
  #:plan ((move ?pawn ?to))
  #:gain 1
  #:say "takes en passant"
  #:example ("6k1/8/8/3pP3/8/8/8/6K1 w - d6" "exd6")
  #:near-miss "6k1/8/8/3pP3/8/8/8/6K1 w - -")

(define-rule win-a-guarded-man
  "Win an attacked piece by first removing a guard that it depends on."
  #:when ((theirs ?victim) (not (king ?victim)) (exists (ours ?attacker) (attacks ?attacker ?victim))
          (guards ?guard ?victim) (> (loss-without ?victim ?guard) (loss ?victim)))
  #:needs ((off-duty ?guard ?victim))
  #:plan ((move ?man ?victim #:say "takes {?victim}, now short of a guard"))
  #:gain (value ?victim)
  #:idea "{?victim} is attacked."
  #:example ("6k1/pp3ppp/5n2/3b2B1/8/8/PP3PPP/3R2K1 w" "Bxf6")
  #:near-miss ("6k1/pp3ppp/1n3n2/3b2B1/8/8/PP3PPP/3R2K1 w" "Bxf6"))

(define-rule check-and-take
  "Check and attack a piece at once, where meeting the check takes its guard away."
  #:when ((our-check ?man ?to) (would-attack ?man ?to ?victim) (theirs ?victim) (not (king ?victim))
          (distinct ?victim ?to) (guards ?guard ?victim) (or (king ?guard) (blocker ?man ?to ?guard))
          (<= (prize ?man ?to ?victim) 0) (safe ?man ?to))
  #:plan ((move ?man ?to) (reply ?guard ?away (not (would-attack ?guard ?away ?victim))) (move ?man ?victim))
  #:gain (+ (value ?to) (value ?victim))
  #:motif deflection
  #:say "checks, and forces {?guard} to let go of {?victim}"
  #:example ("7k/2r2q1p/1p1p4/5PQ1/2P1P3/4R3/8/5K2 w" "Qd8+")
  #:near-miss ("7k/5q1p/1prp4/5PQ1/2P1P3/4R3/8/5K2 w" "Qd8+"))

(define-rule check-and-cut
  "Check and attack a piece at once, where meeting the check cuts its guard off."
  #:when ((our-check ?man ?to) (would-attack ?man ?to ?victim) (theirs ?victim) (not (king ?victim))
          (distinct ?victim ?to) (guards ?guard ?victim) (their-king ?king) (between ?guard ?victim ?crossing)
          (or (between ?to ?king ?crossing) (flight ?man ?to ?crossing)) (safe ?man ?to))
  #:plan ((move ?man ?to) (reply _ ?crossing) (move ?man ?victim))
  #:gain (+ (value ?to) (value ?victim))
  #:motif interference
  #:say "checks, so that their own piece on {?crossing} cuts {?guard} off from {?victim}"
  #:example ("5bkn/3Nr2q/p3p3/4p3/3P4/5P2/8/6K1 w" "Nf6+")
  #:near-miss ("6k1/3N3q/p2rp3/8/3P4/5P2/8/6K1 w" "Nf6+"))

(define-rule lure-and-attack
  "Drag their queen or rook to a square where we can attack it."
  #:when ((theirs ?lured) (major ?lured) (attacks ?lured ?square)
          (exists (ours ?bait) (can-move ?bait ?square) (not (safe ?bait ?square)) (forcing ?bait ?square)))
  #:needs ((stands-on ?lured ?square))
  #:plan ((move ?man ?to (distinct ?to ?lured) (ours ?attacker) (attacks-if ?man ?to ?attacker ?lured) (forcing ?man ?to)) (move _ ?square))
  #:gain (value ?lured)
  #:example ("3n3r/1ppk3p/8/4Pn2/8/2PB1P2/8/2B1K2R w" "Rxh7+")
  #:near-miss ("3n2r1/1ppk3p/8/4Pn2/8/2PB1P2/8/2B1K2R w" "Rxh7+"))

(define-rule attack
  "Attack a minor or major piece so that it pays to capture it."
  #:when ((theirs ?target) (piece ?target)
          (ours ?man) (not (attacks ?man ?target)) (can-move ?man ?to) (vantage ?man ?target ?to)
          (safe ?man ?to) (> (loss-if ?man ?to ?target) (loss ?target)))
  #:plan ((move ?man ?to) (move _ ?target))
  #:gain (loss-if ?man ?to ?target)
  #:say "attacks {?target}"
  #:example ("6k1/5ppp/3p4/4n3/8/8/5PPP/6K1 w" "f4")
  #:near-miss ("6k1/5ppp/3p4/8/3n4/8/5PPP/6K1 w" "f4"))

(define-pattern (cornered-by ?man ?to ?target)
  "With our piece on ?to, their piece has no move that saves it."
  (not (can-move ?target ?square) (not (between ?target ?square ?to))
       (>= (exchange-if ?man ?to ?target ?square) 0)))

(define-rule trap
  "Attack a piece that has no safe square."
  #:when ((theirs ?target) (piece ?target) (not (pinned ?target))
          (ours ?man) (can-move ?man ?to) (vantage ?man ?target ?to) (distinct ?to ?target) (safe ?man ?to)
          (not (checks ?man ?to)) (> (loss-if ?man ?to ?target) 0) (cornered-by ?man ?to ?target))
  #:plan ((move ?man ?to) (either (move _ ?target) ((reply ?target ?last) (move _ ?last))))
  #:gain (value ?target)
  #:motif trappedPiece
  #:say "traps {?target}, which has no safe square"
  #:example ("6k1/5ppp/8/8/8/1P6/b1P2PPP/2K5 w" "Kb2")
  #:near-miss ("6k1/5ppp/8/8/8/P7/b1P2PPP/2K5 w" "Kb2"))

(define-rule shut-the-door
  "Cut off the retreat of a piece that has strayed into our camp with a pawn, and then attack it."
  #:when ((theirs ?target) (piece ?target) (<= (rank ?target) 3) (can-flee ?target)
          (our-pawn ?pawn) (can-move ?pawn ?to) (not (would-attack ?pawn ?to ?target)) (distinct ?to ?target)
          (safe ?pawn ?to) (cornered-by ?pawn ?to ?target))
  #:plan ((move ?pawn ?to)
          (either ((reply ?target ?last) (move _ ?last))
                  ((move ?man ?post (vantage ?man ?target ?post) #:say "attacks the trapped {?target:role}")
                   (either (move _ ?target) ((reply ?target ?last) (move _ ?last))))))
  #:gain (value ?target)
  #:motif trappedPiece
  #:say "leaves {?target} no safe square"
  #:example ("6k1/pp3ppp/8/8/8/8/PP3PPb/5K2 w" "g3")
  #:near-miss ("6k1/pp3ppp/8/8/8/8/PP4Pb/5K2 w" "g3"))

(define-rule attack-a-pawn
  "In an ending, or in front of their king, attack a pawn so that it pays to take it."
  #:when ((their-pawn ?target) (or (ending) (near-their-king ?target))
          (ours ?man) (not (attacks ?man ?target)) (can-move ?man ?to) (vantage ?man ?target ?to)
          (safe ?man ?to) (> (loss-if ?man ?to ?target) (loss ?target)))
  #:plan ((move ?man ?to) (move _ ?target))
  #:gain 1
  #:say "attacks {?target}"
  #:example ("8/7R/8/3n4/k2p4/8/4K3/8 w" "Kd3")
  #:near-miss ("8/7R/4n3/8/k2p4/8/4K3/8 w" "Kd3"))

(define-rule double-up
  "Put a slider behind another that attacks one of their pieces, or a square next to their king."
  #:when ((ours ?front) (slider ?front) (attacks ?front ?target)
          (or (and (holds-theirs ?target) (piece ?target)) (and (their-king ?king) (adjacent ?king ?target)))
          (beyond ?target ?front ?to) (ours ?man) (can-move ?man ?to) (distinct ?man ?front)
          (would-x-ray ?man ?to ?front ?target) (not (x-rays ?man ?front ?target)) (safe ?man ?to))
  #:plan ((move ?man ?to) (move ?front ?target))
  #:say "backs up {?front} against {?target:man}"
  #:example ("r6r/p2k3p/1p1b4/3R4/2P5/1P5P/P4P2/1K5R w" "Rhd1")
  #:near-miss ("r6r/p2k3p/1p1bR3/8/2P5/1P5P/P4P2/1K5R w" "Rd1"))

(define-rule offer
  "Put a piece where it can be captured, but attacks one of theirs or a square next to their king."
  #:when ((our-move ?man ?to) (empty ?to) (not (checks ?man ?to)) (not (safe ?man ?to))
          (would-attack ?man ?to ?target)
          (or (and (theirs ?target) (piece ?target) (or (<= (value ?man) (value ?target)) (loose ?target)))
              (and (their-king ?king) (adjacent ?king ?target) (not (attacks ?man ?target))
                   (exists (ours ?other) (attacks ?other ?target)))))
  #:plan ((move ?man ?to))
  #:say "offers the {?man:role}, which bears on {?target:man}"
  #:example ("2r3k1/5ppp/8/8/3q4/8/2Q2PPP/3R2K1 w" "Qc4")
  #:near-miss ("2r3k1/6pp/6p1/8/3q4/8/2Q2PPP/3R2K1 w" "Qc4+"))
