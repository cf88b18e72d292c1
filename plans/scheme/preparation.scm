;;; Rules that serve goals: each removes one kind of obstacle from the way of another plan.

;;; Removing a guard.

(define-rule capture-the-guard
  "Take the guard, even at a price."
  #:serves (off-duty ?guard ?square)
  #:when ((theirs ?guard) (ours ?man) (can-move ?man ?guard) (<= (exchange ?man ?guard) 1))
  #:plan ((move ?man ?guard))
  #:motif capturingDefender
  #:say "removes {?guard}, the guard of {?square}")

(define-rule deflection
  "Offer the guard something that he has to take."
  #:serves (off-duty ?guard ?square)
  #:when ((attacks ?guard ?to) (distinct ?to ?square)
          (ours ?bait) (can-move ?bait ?to)
          (not (would-attack ?guard ?to ?square))
          (forcing ?bait ?to) (taker ?bait ?to ?guard))
  #:plan ((move ?bait ?to) (reply ?guard ?to))
  #:motif deflection
  #:say "drags {?guard} away from {?square}")

(define-rule overloading
  "Take on one square that the guard is holding: he cannot take back and still hold the other."
  #:serves (off-duty ?guard ?square)
  #:when ((attacks ?guard ?victim) (theirs ?victim) (distinct ?victim ?square)
          (ours ?man) (can-move ?man ?victim) (not (would-attack ?guard ?victim ?square))
          (taker ?man ?victim ?guard) (not (taker ?man ?victim ?other) (distinct ?other ?guard))
          (>= (value ?victim) (- (value ?man) 2)))
  #:plan ((move ?man ?victim) (reply ?guard ?victim))
  #:motif (overloading deflection)
  #:say "takes {?victim}: {?guard} cannot both take back and guard {?square}")

(define-rule deflection-by-check
  "Give a check that the guard has to meet, by stepping away or by blocking."
  #:serves (off-duty ?guard ?square)
  #:when ((theirs ?guard) (our-check ?man ?to) (distinct ?to ?square) (safe ?man ?to)
          (or (king ?guard) (blocker ?man ?to ?guard)))
  #:plan ((move ?man ?to) (reply ?guard ?away (not (would-attack ?guard ?away ?square))))
  #:motif deflection
  #:say "checks, and forces {?guard} to leave {?square} unguarded")

(define-rule chase-the-guard
  "Attack the guard, so that he has to leave his post or be taken."
  #:serves (off-duty ?guard ?square)
  #:when ((theirs ?guard) (piece ?guard)
          (ours ?man) (not (attacks ?man ?guard)) (can-move ?man ?to) (vantage ?man ?guard ?to)
          (distinct ?to ?square) (safe ?man ?to) (> (prize ?man ?to ?guard) 0))
  #:plan ((move ?man ?to) (reply ?guard ?away (not (would-attack ?guard ?away ?square))))
  #:motif deflection
  #:say "drives {?guard} away from {?square}")

(define-rule interference
  "Put a man between the guard and the square."
  #:serves (off-duty ?guard ?square)
  #:when ((theirs ?guard) (between ?guard ?square ?to) (ours ?man) (can-move ?man ?to))
  #:plan ((move ?man ?to))
  #:motif interference
  #:say "cuts {?guard} off from {?square}")

(define-rule interference-by-check
  "Give a check that is met by stepping onto the guard's line."
  #:serves (off-duty ?guard ?square)
  #:when ((theirs ?guard) (slider ?guard) (their-king ?king)
          (our-check ?man ?to) (between ?guard ?square ?crossing)
          (or (and (between ?to ?king ?crossing) (exists (blocker ?man ?to _))) (flight ?man ?to ?crossing)))
  #:plan ((move ?man ?to) (reply ?blocker ?crossing (distinct ?blocker ?guard)))
  #:motif interference
  #:say "checks, so that their own man on {?crossing} cuts {?guard} off from {?square}")

(define-rule pin-the-guard
  "Pin the guard to his king."
  #:serves (off-duty ?guard ?square)
  #:when ((theirs ?guard) (their-king ?king) (beyond ?king ?guard ?to)
          (ours ?man) (can-move ?man ?to) (would-x-ray ?man ?to ?guard ?king) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:motif pin
  #:say "pins {?guard}, the guard of {?square}")

;;; Bringing one of their men to a square.

(define-rule attraction
  "Put something on the square that their man has to take."
  #:serves (stands-on ?man ?square)
  #:when ((attacks ?man ?square) (ours ?bait) (can-move ?bait ?square)
          (forcing ?bait ?square) (taker ?bait ?square ?man))
  #:plan ((move ?bait ?square) (reply ?man ?square))
  #:motif attraction
  #:say "drags {?man} to {?square}")

(define-rule drive-the-king
  "Check so that the king has little choice but the square."
  #:serves (stands-on ?king ?square)
  #:when ((king ?king) (our-check ?man ?to) (distinct ?to ?square) (flight ?man ?to ?square)
          (safe ?man ?to) (<= (count ?flight (flight ?man ?to ?flight)) 2))
  #:plan ((move ?man ?to) (reply ?king ?square))
  #:say "drives the king towards {?square}")

;;; Bringing one of ours within reach of a square.

(define-rule approach
  "Go where the square is one move away."
  #:serves (reaches ?man ?square)
  #:when ((ours ?man) (can-move ?man ?to) (vantage ?man ?square ?to)
          (not (holds-ours ?square)) (not (checks ?man ?to)) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "heads for {?square}")

(define-rule clearance
  "Move a man of our own off the line or off the square."
  #:serves (reaches ?man ?square)
  #:when ((ours ?man) (aims-at ?man ?square)
          (or (and (same ?square ?own) (attacks ?man ?square))
              (and (between ?man ?square ?own) (x-rays ?man ?own ?square) (not (holds-ours ?square))))
          (ours ?own) (unmasks ?own ?to ?man ?square) (forcing ?own ?to))
  #:plan ((move ?own ?to))
  #:motif clearance
  #:say "clears the way for {?man} to {?square}")

(define-rule open-the-line
  "Offer the man in the way something that he has to take."
  #:serves (reaches ?man ?square)
  #:when ((ours ?man) (aims-at ?man ?square) (between ?man ?square ?screen) (theirs ?screen)
          (x-rays ?man ?screen ?square)
          (attacks ?screen ?to) (not (between ?man ?square ?to))
          (ours ?bait) (can-move ?bait ?to) (distinct ?bait ?man) (forcing ?bait ?to))
  #:plan ((move ?bait ?to) (reply ?screen ?to))
  #:motif deflection
  #:say "drags {?screen} out of the way of {?man}")

;;; Covering a square.

(define-rule bring-support
  "Bring another man to bear on the square, directly or from behind."
  #:serves (backed-up ?man ?square)
  #:when ((ours ?man) (ours ?helper) (distinct ?helper ?man) (can-move ?helper ?to)
          (or (vantage ?helper ?square ?to)
              (and (beyond ?square ?man ?to) (would-x-ray ?helper ?to ?man ?square)))
          (not (checks ?helper ?to)) (or (safe ?helper ?to) (holds-theirs ?to)))
  #:plan ((move ?helper ?to))
  #:say "brings the {?helper:role} to bear on {?square}")

(define-rule unmask-support
  "Move a man so that the slider behind him covers the square."
  #:serves (backed-up ?man ?square)
  #:when ((ours ?man) (ours ?slider) (slider ?slider) (distinct ?slider ?man) (aims-at ?slider ?square)
          (between ?slider ?square ?mask) (ours ?mask) (distinct ?mask ?man)
          (x-rays ?slider ?mask ?square) (unmasks ?mask ?to ?slider ?square))
  #:plan ((move ?mask ?to))
  #:motif clearance
  #:say "opens the line of {?slider} to {?square}")
