;;; Patterns that reasons share

(define-pattern (newly-attacks ?man ?to ?square) "From ?to the piece would attack or guard a square that it does not now."
  (would-attack ?man ?to ?square) (not (attacks ?man ?square)) (distinct ?square ?man))

(define-pattern (keeps-its-aim ?man ?to ?square) "The piece still stands on ?to, or still bears on the square."
  (or (same ?man ?to) (attacks ?man ?square)))

(define-pattern (castling-move ?man ?to) "The piece is a king, and castles by going to the square."
  (king ?man) (>= (distance ?man ?to) 2))

(define-pattern (time-to-develop) "So early in the game, a piece on its starting square has hardly been out and come back."
  (<= (move-number) 22))

(define-pattern (kings-step ?king ?to) "A king's move to an empty square beside it."
  (king ?king) (adjacent ?king ?to) (empty ?to))

(define-pattern (in-the-centre ?square) "The square is one of the four in the middle."
  (= (centrality ?square) 6))

(define-pattern (on-the-rim ?square) "The square is on the a-file or the h-file."
  (or (= (file ?square) a) (= (file ?square) h)))

(define-pattern (on-a-long-diagonal ?square) "The square is on one of the two longest diagonals."
  (or (= (file ?square) (rank ?square)) (= (+ (file ?square) (rank ?square)) 9)))

(define-pattern (on-one-file ?square ?other) "The two squares are on the same file."
  (= (file ?square) (file ?other)))

(define-pattern (we-can-attack) "We have a queen, and at least one other piece."
  (exists (ours ?queen) (queen ?queen)) (for-them (middlegame)))

(define-pattern (king-can-fight) "They have no queen, and at most three other pieces."
  (not (theirs ?queen) (queen ?queen)) (<= (count ?piece (theirs ?piece) (piece ?piece)) 3))

(define-pattern (true-pin ?pinner ?front ?back) "Our slider pins one of their pieces, which cannot take it, to the king, the queen or a rook."
  (pin ?pinner ?front ?back) (>= (value ?back) 5) (not (attacks ?front ?pinner)))

(define-measure (bishops-left) "How many bishops we have."
  (count ?bishop (ours ?bishop) (bishop ?bishop)))

(define-measure (their-bishops-left) "How many bishops they have."
  (count ?bishop (theirs ?bishop) (bishop ?bishop)))
