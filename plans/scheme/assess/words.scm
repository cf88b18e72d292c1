;;; Patterns that assessments share

(define-pattern (our-knight ?knight) "A knight of ours."
  (ours ?knight) (knight ?knight))

(define-pattern (our-bishop ?bishop) "A bishop of ours."
  (ours ?bishop) (bishop ?bishop))

(define-pattern (our-rook ?rook) "A rook of ours."
  (ours ?rook) (rook ?rook))

(define-pattern (our-queen ?queen) "A queen of ours."
  (ours ?queen) (queen ?queen))

(define-pattern (their-knight ?knight) "A knight of theirs."
  (theirs ?knight) (knight ?knight))

(define-pattern (their-bishop ?bishop) "A bishop of theirs."
  (theirs ?bishop) (bishop ?bishop))

(define-pattern (their-rook ?rook) "A rook of theirs."
  (theirs ?rook) (rook ?rook))

(define-pattern (their-queen ?queen) "A queen of theirs."
  (theirs ?queen) (queen ?queen))

(define-pattern (we-hold-file ?square) "We have a pawn on the file of the square."
  (our-pawn ?pawn) (on-one-file ?pawn ?square))

(define-pattern (they-hold-file ?square) "They have a pawn on the file of the square."
  (their-pawn ?pawn) (on-one-file ?pawn ?square))

(define-pattern (they-lack-file ?square) "They have no pawn on the file of the square."
  (not (they-hold-file ?square)))

(define-pattern (our-bishop-of ?bishop ?square) "A bishop of ours on the colour of the square."
  (our-bishop ?bishop) (same-colour ?bishop ?square))

(define-pattern (their-bishop-of ?bishop ?square) "A bishop of theirs on the colour of the square."
  (their-bishop ?bishop) (same-colour ?bishop ?square))

(define-measure (our-force) "The value of our knights, bishops, rooks and queens."
  (+ (* 3 (count ?man (ours ?man) (minor ?man))) (* 5 (count ?man (our-rook ?man))) (* 9 (count ?man (our-queen ?man)))))

(define-measure (their-force) "The value of their knights, bishops, rooks and queens."
  (+ (* 3 (count ?man (theirs ?man) (minor ?man))) (* 5 (count ?man (their-rook ?man))) (* 9 (count ?man (their-queen ?man)))))

(define-pattern (attacking-force) "We have the queen, and enough beside it to attack a king."
  (exists (our-queen _)) (>= (our-force) 17))

(define-pattern (kingside-target) "Their king is on the kingside, and we have the force to attack it."
  (their-king ?king) (>= (file ?king) f) (attacking-force))

(define-pattern (pieces-remain) "Each side has at least a rook and a minor piece's worth, and neither is a piece up, so that the pawns still shape the plans."
  (>= (our-force) 8) (>= (their-force) 8) (<= (abs (balance)) 2) (<= (abs (- (our-force) (their-force))) 2))

(define-measure (pieces-at-home) "How many of our knights and bishops are on the squares where they began."
  (+ (count ?man (our-knight ?man) (or (same ?man b1) (same ?man g1))) (count ?man (our-bishop ?man) (or (same ?man c1) (same ?man f1)))))

(define-measure (their-pieces-at-home) "How many of their knights and bishops are on the squares where they began."
  (+ (count ?man (their-knight ?man) (or (same ?man b8) (same ?man g8))) (count ?man (their-bishop ?man) (or (same ?man c8) (same ?man f8)))))

(define-pattern (early-in-the-game) "It is not past move 20, so a piece on its first square has most likely not moved."
  (<= (move-number) 20))

(define-pattern (at-home ?man) "A knight or bishop of ours on the square where it began, early in the game."
  (early-in-the-game)
  (or (and (our-knight ?man) (or (same ?man b1) (same ?man g1))) (and (our-bishop ?man) (or (same ?man c1) (same ?man f1)))))

(define-pattern (sees-up-the-file ?rook ?from) "From ?from our rook would reach our sixth rank along its file."
  (would-attack ?rook ?from ?square) (on-one-file ?square ?from) (>= (rank ?square) 6))

(define-pattern (king-in-the-middle ?king) "Our king is on the d-file or the e-file, and they have the force to attack it."
  (our-king ?king) (central-file ?king) (for-them (attacking-force)))

(define-measure (shield-pawns ?king) "On how many of the three files by our king we have a pawn that is at most two ranks ahead of it."
  (count ?square (adjacent ?king ?square) (> (rank ?square) (rank ?king))
         (our-pawn ?pawn) (on-one-file ?pawn ?square) (>= (rank ?pawn) (rank ?king)) (<= (rank ?pawn) (+ (rank ?king) 2))))

(define-pattern (exposed-king ?king)
  "Our king is on a wing with no pawn near it on the knight's file, and they have the force to attack it."
  (our-king ?king) (not (central-file ?king)) (for-them (attacking-force))
  (or (= (shield-pawns ?king) 0)
      (and (>= (file ?king) g) (not (our-pawn ?pawn) (= (file ?pawn) g) (<= (rank ?pawn) (if (>= (shield-pawns ?king) 2) 4 3))))
      (and (<= (file ?king) b) (not (our-pawn ?pawn) (= (file ?pawn) b) (<= (rank ?pawn) (if (>= (shield-pawns ?king) 2) 4 3)))))
  (not (our-bishop ?bishop) (adjacent ?bishop ?king) (>= (shield-pawns ?king) 2)))

(define-pattern (file-target ?pawn) "An isolated or backward pawn of theirs, on a file where we have none."
  (their-pawn ?pawn) (clear-file ?pawn) (for-them (or (isolated-pawn ?pawn) (backward-pawn ?pawn)))
  (not (their-passer ?pawn)) (not (ahead ?pawn ?other) (pawn ?other)))

(define-pattern (good-post ?square) "An outpost in their half of the c- to f-files, on which no pawn stands."
  (outpost ?square) (>= (rank ?square) 5) (>= (file ?square) c) (<= (file ?square) f) (not (pawn ?square)))

(define-pattern (hemmed-bishop ?bishop) "A bad bishop of ours that stands behind its pawns, and has few moves."
  (bad-bishop ?bishop) (>= (count ?pawn (our-pawn ?pawn) (blocked-pawn ?pawn) (same-colour ?pawn ?bishop)) 2)
  (not (on-a-long-diagonal ?bishop) (attacks ?bishop ?man) (piece ?man) (ours ?man) (> (rank ?man) 2))
  (<= (rank ?bishop) 2) (<= (count ?to (can-move ?bishop ?to)) (if (at-home ?bishop) 1 4)))

(define-pattern (few-pieces) "Neither side has a queen, or more than two rooks and a minor piece."
  (not (queen _)) (<= (our-force) 13) (<= (their-force) 13))

(define-pattern (both-have-play) "More is left than an ending of the textbooks has, and neither king is bare."
  (>= (count ?man (man ?man)) 6) (not (lone-king _)) (not (for-them (lone-king _))))
