;;; Good and bad men, space, and the shelter of the kings.

(define-pattern (minor ?man) "A knight or a bishop."
  (piece ?man) (= (value ?man) 3))

(define-pattern (same-colour ?square ?other) "The two squares are both light or both dark."
  (or (and (light ?square) (light ?other)) (not (or (light ?square) (light ?other)))))

(define-pattern (undeveloped ?man) "A knight or bishop of ours on our first rank."
  (ours ?man) (minor ?man) (= (rank ?man) 1))

(define-measure (scope ?man ?from) "The squares to which the piece could go from that square without a pawn taking him."
  (count ?square (would-reach ?man ?from ?square) (not (pawn-guarded ?square))))

(define-measure (own-colour-pawns ?bishop) "Our pawns from the c-file to the f-file on the colour of the square."
  (count ?pawn (our-pawn ?pawn) (>= (file ?pawn) c) (<= (file ?pawn) f) (same-colour ?pawn ?bishop)))

(define-pattern (bad-bishop ?bishop) "A bishop of ours with three central pawns of ours on his colour, one of them blocked."
  (ours ?bishop) (bishop ?bishop) (>= (own-colour-pawns ?bishop) 3)
  (our-pawn ?pawn) (central-file ?pawn) (same-colour ?pawn ?bishop) (blocked-pawn ?pawn))

(define-pattern (well-posted ?man) "A knight or bishop of ours on an outpost."
  (ours ?man) (minor ?man) (outpost ?man))

(define-pattern (can-be-kicked ?square) "With one move, a pawn of theirs could attack the square."
  (their-pawn ?pawn) (can-move ?pawn ?to) (would-attack ?pawn ?to ?square) (safe ?pawn ?to))

(define-measure (grip ?man ?from) "How many of the four central squares the man would attack from that square."
  (count ?square (would-attack ?man ?from ?square) (= (centrality ?square) 6)))

(define-measure (space) "The squares of their half that our pawns attack."
  (count ?square (our-pawn ?pawn) (attacks ?pawn ?square) (>= (rank ?square) 5)))

(define-measure (attackers-of ?square) "Our men who attack or guard the square."
  (count ?man (attacks ?man ?square) (ours ?man)))

(define-measure (guards-of ?square) "Their men who attack or guard the square."
  (count ?man (attacks ?man ?square) (theirs ?man)))

(define-pattern (middlegame) "They have a queen and another piece, or four pieces."
  (>= (+ (count ?piece (theirs ?piece) (piece ?piece)) (* 2 (count ?queen (theirs ?queen) (queen ?queen)))) 4))

(define-pattern (shelter-pawn ?pawn) "A pawn of ours in the zone of our king, who stands on a wing."
  (our-king ?king) (not (central-file ?king)) (king-zone ?king ?pawn) (our-pawn ?pawn))

(define-measure (siege ?man ?from) "The squares around their king that the man would attack from that square."
  (count ?square (their-king ?king) (king-zone ?king ?square) (would-attack ?man ?from ?square)))

(define-measure (cover ?man ?from) "The squares next to our king that the man would guard from that square."
  (count ?square (our-king ?king) (adjacent ?king ?square) (would-attack ?man ?from ?square)))

(define-measure (king-peril) "How many of their pieces attack a square next to our king."
  (count ?man (our-king ?king) (adjacent ?king ?square) (guards ?man ?square) (piece ?man)))

(define-pattern (quiet-move ?man ?to) "A move of ours to an empty square, which loses nothing there."
  (our-move ?man ?to) (empty ?to) (safe ?man ?to))
