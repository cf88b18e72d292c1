;;; Winning men that stand loose, underguarded or short of squares.

(define-rule take-loose-man
  "Take a man that nothing guards."
  #:effort free
  #:when ((our-capture ?man ?victim) (not (taker ?man ?victim _)))
  #:plan ((move ?man ?victim))
  #:gain (value ?victim)
  #:say "takes {?victim}")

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

(define-rule attack
  "Attack a piece so that it pays to take him."
  #:when ((theirs ?target) (piece ?target)
          (ours ?man) (not (attacks ?man ?target)) (can-move ?man ?to) (vantage ?man ?target ?to)
          (safe ?man ?to) (> (loss-if ?man ?to ?target) (loss ?target)))
  #:plan ((move ?man ?to) (move _ ?target))
  #:gain (loss-if ?man ?to ?target)
  #:say "attacks {?target}")

(define-rule trap
  "Attack a piece who has no safe square."
  #:when ((theirs ?target) (piece ?target) (not (pinned ?target))
          (<= (count ?square (can-move ?target ?square) (safe ?target ?square)) 2)
          (our-move ?man ?to) (or (vantage ?man ?target ?to) (hanging ?target)) (safe ?man ?to)
          (not (can-move ?target ?square) (safe ?target ?square)
               (not (between ?target ?square ?to))
               (>= (exchange-if ?man ?to ?target ?square) 0))
          (> (loss-if ?man ?to ?target) 0)
          (or (vantage ?man ?target ?to) (can-flee ?target)))
  #:plan ((move ?man ?to) (either (move _ ?target) ((reply ?target ?last) (move _ ?last))))
  #:gain (value ?target)
  #:motif trappedPiece
  #:say "traps {?target}, which has no safe square")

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
