;;; Features of a move beside one that has been refuted
;;; The refuted move is the attempt, and the line that refutes it is the threat. A move that touches
;;; nothing in that line mostly fails to it too.

;;; How the move bears on the refutation.

(define-trait (same-piece ?man ?to) "1 if the piece of the refuted move moves."
  (if (attempt ?man _) 1 0) #:for repair)
(define-trait (same-square ?man ?to) "1 for going to the square of the refuted move."
  (if (attempt _ ?to) 1 0) #:for repair)
(define-trait (refuter-stays ?man ?to) "1 if the first move of the refutation could still be made."
  (if (and (threat ?enemy ?square) (distinct ?enemy ?to) (attacks-if ?man ?to ?enemy ?square)) 1 0) #:for repair)
(define-trait (refuter-wins ?man ?to) "What that move would then win by static exchange, or if it is negative, lose."
  (most (exchange-if ?man ?to ?enemy ?square) (threat ?enemy ?square) (attacks-if ?man ?to ?enemy ?square)) #:for repair)
(define-trait (hits-refuter ?man ?to) "1 for a new attack on a piece of the refutation."
  (if (and (threat-step ?enemy _) (would-attack ?man ?to ?enemy) (not (attacks ?man ?enemy))) 1 0) #:for repair)
(define-trait (offers-to-refuter ?man ?to) "1 for going to a square that the first piece of the refutation attacks."
  (if (and (threat ?enemy _) (attacks ?enemy ?to)) 1 0) #:for repair)
(define-trait (watches-refutation ?man ?to) "The number of squares of the refutation that the moved piece then attacks."
  (count ?square (threat-step _ ?square) (would-attack ?man ?to ?square)) #:for repair)
(define-trait (watched-refutation ?man ?to) "The number of squares of the refutation that the piece attacks before it moves."
  (count ?square (threat-step _ ?square) (attacks ?man ?square)) #:for repair)
(define-trait (other-checks ?man ?to) "1 for a check." (if (checks ?man ?to) 1 0) #:for repair)
(define-trait (other-takes ?man ?to) "The value of the captured piece." (value ?to) #:for repair)
(define-trait (other-is-unsafe ?man ?to) "1 if the move loses material by static exchange."
  (if (safe ?man ?to) 0 1) #:for repair)
(define-trait (other-by-king ?man ?to) "1 if the king moves." (if (king ?man) 1 0) #:for repair)

;;; What kind of failure it was. These are the same for every move.

(define-trait (refuted-by-mate ?man ?to) "1 if the refutation ends in mate." (if (mate-threatened) 1 0) #:for repair)
(define-trait (refuted-by-check ?man ?to) "1 if the refutation begins with a check."
  (if (and (threat ?enemy ?square) (checks ?enemy ?square)) 1 0) #:for repair)
(define-trait (refuted-by-king ?man ?to) "1 if the refutation begins with a king move."
  (if (and (threat ?enemy _) (king ?enemy)) 1 0) #:for repair)
(define-trait (refuted-by-taking ?man ?to) "1 if the refutation begins by taking the piece that moved."
  (if (and (attempt _ ?square) (threat _ ?square)) 1 0) #:for repair)
(define-trait (refuted-elsewhere ?man ?to) "The most valuable piece of ours that the refutation takes where it stands now."
  (most (value ?square) (threat-step _ ?square) (holds-ours ?square)) #:for repair)
(define-trait (attempt-checked ?man ?to) "1 if the refuted move was a check."
  (if (and (ours ?piece) (attempt ?piece ?square) (checks ?piece ?square)) 1 0) #:for repair)
(define-trait (attempt-unguarded ?man ?to) "1 if the refuted move gave up a guard of a square of the refutation."
  (if (and (ours ?piece) (attempt ?piece ?post) (threat-step _ ?square) (distinct ?square ?post)
           (attacks ?piece ?square) (not (would-attack ?piece ?post ?square))) 1 0) #:for repair)
