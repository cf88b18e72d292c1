;;; Winning men that stand loose, underguarded or short of squares.

(define-rule take-loose-man
  "Take a man that nothing guards."
  #:effort free
  #:when ((our-capture ?man ?victim) (not (taker ?man ?victim _)))
  #:plan ((move ?man ?victim))
  #:gain (value ?victim)
  #:say "takes {?victim}")

(define-rule take-hanging-piece
  "Begin by taking a piece that nothing guards, and come out ahead."
  #:when ((at-root) (our-capture ?man ?victim) (piece ?victim) (loose ?victim)
          (not (theirs ?slider) (x-rays ?slider ?man ?victim))
          (< (last-gain) (value ?victim))
          (or (>= (+ (balance) (value ?victim)) 0) (checks ?man ?victim)))
  #:plan ((move ?man ?victim))
  #:gain (value ?victim)
  #:motif hangingPiece
  #:say "takes {?victim}, which nothing guards")

(define-rule win-the-exchange
  "Take a man that is dearer than ours, or guarded too little."
  #:effort free
  #:when ((our-capture ?man ?victim) (exists (taker ?man ?victim _)) (> (exchange ?man ?victim) 0))
  #:plan ((move ?man ?victim))
  #:gain (value ?victim)
  #:say "takes {?victim}")

(define-rule trade
  "Trade men of equal worth, which may leave something else unguarded."
  #:when ((our-capture ?man ?victim) (= (exchange ?man ?victim) 0))
  #:plan ((move ?man ?victim))
  #:gain (value ?victim)
  #:say "takes {?victim}")

(define-rule take-at-a-price
  "Take a guarded man with a dearer one, in case taking back costs them more."
  #:when ((our-capture ?man ?victim) (< (exchange ?man ?victim) 0))
  #:plan ((move ?man ?victim))
  #:gain (value ?victim)
  #:say "takes {?victim}")

(define-rule take-en-passant
  "Take a pawn that has just passed one of ours."
  #:effort free
  #:when ((our-pawn ?pawn) (= (rank ?pawn) 5) (attacks ?pawn ?to) (can-move ?pawn ?to) (empty ?to))
  #:plan ((move ?pawn ?to))
  #:gain 1
  #:say "takes en passant")

(define-rule win-a-guarded-man
  "We attack a man whom one guard is holding."
  #:when ((theirs ?victim) (not (king ?victim)) (exists (ours ?attacker) (attacks ?attacker ?victim))
          (guards ?guard ?victim) (> (loss-without ?victim ?guard) (loss ?victim)))
  #:needs ((off-duty ?guard ?victim))
  #:plan ((move ?man ?victim #:say "takes {?victim}, now short of a guard"))
  #:gain (value ?victim)
  #:idea "{?victim} is attacked.")

(define-rule check-and-take
  "Check and attack a man at once, where meeting the check takes his guard away."
  #:when ((our-check ?man ?to) (would-attack ?man ?to ?victim) (theirs ?victim) (not (king ?victim))
          (distinct ?victim ?to) (guards ?guard ?victim) (or (king ?guard) (blocker ?man ?to ?guard))
          (<= (prize ?man ?to ?victim) 0) (safe ?man ?to))
  #:plan ((move ?man ?to) (reply ?guard ?away (not (would-attack ?guard ?away ?victim))) (move ?man ?victim))
  #:gain (+ (value ?to) (value ?victim))
  #:motif deflection
  #:say "checks, and forces {?guard} to let go of {?victim}")

(define-rule check-and-cut
  "Check and attack a man at once, where meeting the check cuts his guard off."
  #:when ((our-check ?man ?to) (would-attack ?man ?to ?victim) (theirs ?victim) (not (king ?victim))
          (distinct ?victim ?to) (guards ?guard ?victim) (their-king ?king) (between ?guard ?victim ?crossing)
          (or (between ?to ?king ?crossing) (flight ?man ?to ?crossing)) (safe ?man ?to))
  #:plan ((move ?man ?to) (reply _ ?crossing) (move ?man ?victim))
  #:gain (+ (value ?to) (value ?victim))
  #:motif interference
  #:say "checks, so that their own man on {?crossing} cuts {?guard} off from {?victim}")

(define-rule lure-and-attack
  "Drag their queen or rook to a square where we can attack it."
  #:when ((theirs ?lured) (major ?lured) (attacks ?lured ?square)
          (exists (ours ?bait) (can-move ?bait ?square) (not (safe ?bait ?square)) (forcing ?bait ?square)))
  #:needs ((stands-on ?lured ?square))
  #:plan ((move ?man ?to (distinct ?to ?lured) (ours ?attacker) (attacks-if ?man ?to ?attacker ?lured) (forcing ?man ?to)) (move _ ?square))
  #:gain (value ?lured)
  #:idea "On {?square} {?lured} would be open to attack.")

(define-rule attack

  "Attack a piece so that it pays to take him."
  #:when ((theirs ?target) (piece ?target)
          (ours ?man) (not (attacks ?man ?target)) (can-move ?man ?to) (vantage ?man ?target ?to)
          (safe ?man ?to) (> (loss-if ?man ?to ?target) (loss ?target)))
  #:plan ((move ?man ?to) (move _ ?target))
  #:gain (loss-if ?man ?to ?target)
  #:say "attacks {?target}")

(define-pattern (cornered-by ?man ?to ?target)
  "With our man on that square, their piece has no move that saves him."
  (not (can-move ?target ?square) (not (between ?target ?square ?to))
       (>= (exchange-if ?man ?to ?target ?square) 0)))

(define-rule trap
  "Attack a piece who has no safe square."
  #:when ((theirs ?target) (piece ?target) (not (pinned ?target))
          (ours ?man) (can-move ?man ?to) (vantage ?man ?target ?to) (distinct ?to ?target) (safe ?man ?to)
          (not (checks ?man ?to)) (> (loss-if ?man ?to ?target) 0) (cornered-by ?man ?to ?target))
  #:plan ((move ?man ?to) (either (move _ ?target) ((reply ?target ?last) (move _ ?last))))
  #:gain (value ?target)
  #:motif trappedPiece
  #:say "traps {?target}, which has no safe square")

(define-rule shut-the-door
  "Take away the last safe square of a piece who is attacked already."
  #:when ((theirs ?target) (piece ?target) (hanging ?target) (can-flee ?target)
          (<= (count ?square (can-move ?target ?square) (safe ?target ?square)) 2)
          (our-move ?man ?to) (distinct ?to ?target) (safe ?man ?to)
          (> (loss-if ?man ?to ?target) 0) (cornered-by ?man ?to ?target))
  #:plan ((move ?man ?to) (either (move _ ?target) ((reply ?target ?last) (move _ ?last))))
  #:gain (value ?target)
  #:motif trappedPiece
  #:say "leaves {?target} no safe square")

(define-rule cut-and-attack
  "Step between a piece and his guard, and attack him from there."
  #:when ((theirs ?victim) (piece ?victim) (guards ?guard ?victim) (between ?guard ?victim ?to)
          (ours ?man) (can-move ?man ?to) (safe ?man ?to) (would-attack ?man ?to ?victim)
          (> (loss-if ?man ?to ?victim) (loss ?victim)) (>= (value ?man) (value ?victim)))
  #:plan ((move ?man ?to) (move _ ?victim))
  #:gain (value ?victim)
  #:motif interference
  #:say "attacks {?victim}, and cuts it off from {?guard}")

(define-rule attack-a-pawn
  "In an ending, or in front of their king, attack a pawn so that it pays to take it."
  #:when ((their-pawn ?target) (or (ending) (near-their-king ?target))
          (ours ?man) (not (attacks ?man ?target)) (can-move ?man ?to) (vantage ?man ?target ?to)
          (safe ?man ?to) (> (loss-if ?man ?to ?target) (loss ?target)))
  #:plan ((move ?man ?to) (move _ ?target))
  #:gain 1
  #:say "attacks {?target}")

(define-rule double-up
  "Put a slider behind another that attacks one of their pieces, or a square next to their king."
  #:when ((ours ?front) (slider ?front) (attacks ?front ?target)
          (or (and (holds-theirs ?target) (piece ?target)) (and (their-king ?king) (adjacent ?king ?target)))
          (beyond ?target ?front ?to) (ours ?man) (can-move ?man ?to) (distinct ?man ?front)
          (would-x-ray ?man ?to ?front ?target) (not (x-rays ?man ?front ?target)) (safe ?man ?to))
  #:plan ((move ?man ?to) (move ?front ?target))
  #:say "backs up {?front} against {?target:man}")

(define-rule offer
  "Put a man where he can be taken, but attacks their queen or a rook, or bears on their king."
  #:when ((our-move ?man ?to) (empty ?to) (not (checks ?man ?to)) (not (safe ?man ?to))
          (would-attack ?man ?to ?target)
          (or (and (theirs ?target) (>= (value ?target) 5) (<= (value ?man) (value ?target)))
              (and (their-king ?king) (adjacent ?king ?target) (not (attacks ?man ?target))
                   (exists (ours ?other) (attacks ?other ?target)))))
  #:plan ((move ?man ?to))
  #:say "offers the {?man:role}, which bears on {?target:man}")
