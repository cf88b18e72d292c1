;;; Passed pawns and races

(define-measure (moves-to-queen ?square) "The moves that a pawn of ours on the square needs to promote."
  (min 5 (- 8 (rank ?square))))

(define-measure (chase ?square)
  "The steps that their king needs to reach the queening square of a pawn of ours on the square."
  (most (max (abs (- (file ?king) (file ?square))) (- 8 (rank ?king))) (their-king ?king)))

(define-pattern (outruns-king ?square)
  "With them to move, their king cannot catch a pawn of ours that stands on the square."
  (> (chase ?square) (+ (moves-to-queen ?square) 1)))

(define-pattern (runner ?pawn) "A passed pawn of ours with nothing in its path, which their king cannot catch."
  (our-pawn ?pawn)
  (> (chase ?pawn) (+ (moves-to-queen ?pawn) (if (our-turn) 0 1)))
  (not (ahead ?pawn ?man) (man ?man))
  (clear-run ?pawn))

(define-measure (race-lead) "Six minus the moves to promotion of our fastest pawn that their king cannot catch, or 0."
  (most (- 6 (moves-to-queen ?pawn)) (runner ?pawn)))

(define-pattern (next-square ?pawn ?square) "The square right in front of a pawn of either side."
  (ahead ?pawn ?square) (adjacent ?pawn ?square))

(define-pattern (their-passer ?pawn) "A passed pawn of theirs."
  (for-them (passed-pawn ?pawn)))

(define-pattern (their-best-passer ?pawn) "Their most advanced passed pawn."
  (their-passer ?pawn) (not (their-pawn ?other) (< (rank ?other) (rank ?pawn)) (their-passer ?other)))

(define-pattern (bars ?man ?from ?pawn) "From ?from our piece would occupy or guard a square in the path of their pawn."
  (ahead ?pawn ?square) (or (same ?square ?from) (would-attack ?man ?from ?square)))

(define-pattern (pawn-guarded ?square) "A pawn of theirs guards the square."
  (guards ?pawn ?square) (pawn ?pawn))

(define-pattern (weak-pawn ?pawn) "A pawn of theirs that no pawn guards, so that a king could take it."
  (their-pawn ?pawn) (not (pawn-guarded ?pawn)))

(define-measure (nearness-to-prey ?square)
  "Eight minus the distance from the square to their nearest pawn that no pawn guards, or 0."
  (most (- 8 (distance ?square ?pawn)) (weak-pawn ?pawn)))

(define-pattern (opposes ?square) "A king on the square faces theirs, with one square between."
  (their-king ?king) (= (distance ?square ?king) 2)
  (or (= (file ?square) (file ?king)) (= (rank ?square) (rank ?king))))

(define-pattern (key-square ?pawn ?square) "A key square of our pawn: one from which our king can escort it to promotion."
  (<= (abs (- (file ?square) (file ?pawn))) 1)
  (>= (rank ?square) (+ (rank ?pawn) (if (>= (rank ?pawn) 5) 1 2)))
  (<= (rank ?square) (+ (rank ?pawn) 2)))

(define-pattern (king-may-roam)
  "Our king can come out: they have at most two minor pieces and rooks in all, or only a queen, besides king and pawns."
  (or (ending) (<= (count ?piece (theirs ?piece) (piece ?piece)) 1)))
