;;; Piece activity and king shelter
;;; Good and bad pieces, mobility, space, and the squares around the kings.

(define-pattern (minor ?man) "A knight or a bishop of either side."
  (piece ?man) (= (value ?man) 3))

(define-pattern (same-colour ?square ?other) "The two squares are both light or both dark."
  (or (and (light ?square) (light ?other)) (not (or (light ?square) (light ?other)))))

(define-pattern (undeveloped ?man) "A knight or bishop of ours on our first rank."
  (ours ?man) (minor ?man) (= (rank ?man) 1))

(define-measure (scope ?man ?from)
  "Safe mobility: the number of squares to which the piece could go from ?from that no pawn of theirs guards."
  (count ?square (would-reach ?man ?from ?square) (not (pawn-guarded ?square))))

(define-measure (own-colour-pawns ?bishop)
  "The number of our pawns on the c- to f-files that stand on the colour of the given square."
  (count ?pawn (our-pawn ?pawn) (>= (file ?pawn) c) (<= (file ?pawn) f) (same-colour ?pawn ?bishop)))

(define-pattern (bad-bishop ?bishop)
  "A bishop of ours with three or more of our c- to f-pawns on its colour, among them a blocked d- or e-pawn."
  (ours ?bishop) (bishop ?bishop) (>= (own-colour-pawns ?bishop) 3)
  (our-pawn ?pawn) (central-file ?pawn) (same-colour ?pawn ?bishop) (blocked-pawn ?pawn))

(define-pattern (well-posted ?man) "A knight or bishop of ours on an outpost."
  (ours ?man) (minor ?man) (outpost ?man))

(define-pattern (can-be-kicked ?square) "With one safe move, a pawn of theirs could attack the square."
  (their-pawn ?pawn) (can-move ?pawn ?to) (would-attack ?pawn ?to ?square) (safe ?pawn ?to))

(define-measure (grip ?man ?from) "How many of the four central squares the piece would attack from ?from."
  (count ?square (would-attack ?man ?from ?square) (= (centrality ?square) 6)))

(define-measure (space) "The number of squares in their half that our pawns attack."
  (count ?square (our-pawn ?pawn) (attacks ?pawn ?square) (>= (rank ?square) 5)))

(define-measure (attackers-of ?square) "The number of our pieces, of any kind, that attack or guard the square."
  (count ?man (attacks ?man ?square) (ours ?man)))

(define-measure (guards-of ?square) "The number of their pieces, of any kind, that attack or guard the square."
  (count ?man (attacks ?man ?square) (theirs ?man)))

(define-pattern (middlegame) "They have at least four minor and major pieces, where a queen counts as three."
  (>= (+ (count ?piece (theirs ?piece) (piece ?piece)) (* 2 (count ?queen (theirs ?queen) (queen ?queen)))) 4))

(define-pattern (shelter-pawn ?pawn) "A pawn of ours in our king zone, while the king is off the d-file and the e-file."
  (our-king ?king) (not (central-file ?king)) (king-zone ?king ?pawn) (our-pawn ?pawn))

(define-measure (siege ?man ?from) "The number of squares of their king zone that the piece would attack from ?from."
  (count ?square (their-king ?king) (king-zone ?king ?square) (would-attack ?man ?from ?square)))

(define-measure (cover ?man ?from) "The number of squares next to our king that the piece would guard from ?from."
  (count ?square (our-king ?king) (adjacent ?king ?square) (would-attack ?man ?from ?square)))

(define-measure (king-peril) "The number of their minor and major pieces that attack a square next to our king."
  (count ?man (our-king ?king) (adjacent ?king ?square) (guards ?man ?square) (piece ?man)))

(define-pattern (quiet-move ?man ?to) "A move of ours to an empty square, which loses nothing there."
  (our-move ?man ?to) (empty ?to) (safe ?man ?to))
