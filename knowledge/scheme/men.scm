;;; Pieces and moves
;;; The words that all other knowledge is written in. In names, man is a piece of any kind,
;;; and piece is a knight, bishop, rook or queen.

(define-pattern (our-king ?king) "Our king."
  (ours ?king) (king ?king))

(define-pattern (their-king ?king) "Their king."
  (theirs ?king) (king ?king))

(define-pattern (major ?man) "A rook or a queen of either side."
  (piece ?man) (>= (value ?man) 5))

(define-pattern (our-move ?man ?to) "A move of ours."
  (ours ?man) (can-move ?man ?to))

(define-pattern (our-check ?man ?to) "A move of ours that gives check."
  (our-move ?man ?to) (checks ?man ?to))

(define-pattern (our-capture ?man ?victim) "A piece of ours can capture one of theirs."
  (our-move ?man ?victim) (theirs ?victim))

(define-pattern (in-check) "Our king is attacked."
  (our-king ?king) (theirs ?checker) (attacks ?checker ?king))

(define-pattern (safe ?man ?to) "By static exchange, the piece loses nothing by going to the square."
  (>= (exchange ?man ?to) 0))

(define-pattern (guards ?guard ?square) "One of their pieces attacks or guards the square."
  (theirs ?guard) (attacks ?guard ?square))

(define-pattern (sole-guard ?guard ?square) "Exactly one of their pieces attacks or guards the square."
  (guards ?guard ?square)
  (not (guards ?other ?square) (distinct ?other ?guard)))

(define-pattern (loose ?man) "A piece or pawn of theirs that nothing guards. The king does not count."
  (theirs ?man) (not (king ?man)) (not (guards ?guard ?man)))

(define-pattern (underguarded ?man) "A piece of theirs that has more attackers than guards."
  (theirs ?man)
  (> (count ?attacker (ours ?attacker) (attacks ?attacker ?man))
     (count ?guard (guards ?guard ?man))))

(define-pattern (hanging ?man) "A piece or pawn of either side that the enemy wins material by capturing."
  (man ?man) (> (loss ?man) 0) (not (king ?man)))

(define-pattern (can-flee ?man) "The piece has a move that loses nothing by static exchange."
  (can-move ?man ?to) (safe ?man ?to))

(define-measure (prize ?man ?to ?target)
  "What the piece would win by capturing the target from ?to. A king counts 100."
  (if (king ?target) 100 (exchange-if ?man ?to ?man ?target)))

(define-pattern (hits ?man ?to ?target)
  "From ?to our piece would check, or attack a piece that it pays to capture."
  (would-attack ?man ?to ?target) (theirs ?target) (distinct ?target ?to)
  (> (prize ?man ?to ?target) 0))

(define-measure (biggest-hit ?man ?to)
  "The most that the piece would threaten to win from ?to, checks aside."
  (most (prize ?man ?to ?target) (would-attack ?man ?to ?target) (theirs ?target) (not (king ?target))))

(define-pattern (forcing ?man ?to)
  "The move checks, captures, promotes, or attacks a minor or major piece that is loose or worth at least the mover."
  (or (checks ?man ?to)
      (holds-theirs ?to)
      (and (pawn ?man) (= (rank ?to) 8))
      (and (would-attack ?man ?to ?target) (theirs ?target) (piece ?target)
           (or (>= (value ?target) (value ?man)) (loose ?target)))))

(define-pattern (ending) "They have no queen, and at most two rooks and minor pieces in all."
  (not (theirs ?queen) (queen ?queen))
  (<= (count ?piece (theirs ?piece) (piece ?piece)) 2))

(define-pattern (pawn-ending) "They have only a king and pawns."
  (not (theirs ?piece) (piece ?piece)))
