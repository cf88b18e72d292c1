;;; Men and moves: the words that all other knowledge is written in.

(define-pattern (our-king ?king) "Our king."
  (ours ?king) (king ?king))

(define-pattern (their-king ?king) "Their king."
  (theirs ?king) (king ?king))

(define-pattern (major ?man) "A rook or a queen."
  (piece ?man) (>= (value ?man) 5))

(define-pattern (our-move ?man ?to) "A move of ours."
  (ours ?man) (can-move ?man ?to))

(define-pattern (our-check ?man ?to) "A move of ours that gives check."
  (our-move ?man ?to) (checks ?man ?to))

(define-pattern (our-capture ?man ?victim) "A man of ours can take one of theirs."
  (our-move ?man ?victim) (theirs ?victim))

(define-pattern (in-check) "Our king is attacked."
  (our-king ?king) (theirs ?checker) (attacks ?checker ?king))

(define-pattern (safe ?man ?to) "The man loses nothing by going to the square."
  (>= (exchange ?man ?to) 0))

(define-pattern (guards ?guard ?square) "One of their men attacks or guards the square."
  (theirs ?guard) (attacks ?guard ?square))

(define-pattern (sole-guard ?guard ?square) "Only one of their men attacks or guards the square."
  (guards ?guard ?square)
  (not (guards ?other ?square) (distinct ?other ?guard)))

(define-pattern (loose ?man) "One of their men that no other guards."
  (theirs ?man) (not (king ?man)) (not (guards ?guard ?man)))

(define-pattern (underguarded ?man) "One of their men that we attack more often than they guard."
  (theirs ?man)
  (> (count ?attacker (ours ?attacker) (attacks ?attacker ?man))
     (count ?guard (guards ?guard ?man))))

(define-pattern (hanging ?man) "A man whom his enemy wins something by taking."
  (man ?man) (> (loss ?man) 0) (not (king ?man)))

(define-pattern (can-flee ?man) "The man has a move that loses nothing."
  (can-move ?man ?to) (safe ?man ?to))

(define-measure (prize ?man ?to ?target)
  "What the man would win by taking the target from that square. A king counts 100."
  (if (king ?target) 100 (exchange-if ?man ?to ?man ?target)))

(define-pattern (hits ?man ?to ?target)
  "From that square our man would check, or attack a man whom it pays to take."
  (would-attack ?man ?to ?target) (theirs ?target) (distinct ?target ?to)
  (> (prize ?man ?to ?target) 0))

(define-measure (biggest-hit ?man ?to)
  "The most that the man would threaten to win from that square, checks aside."
  (most (prize ?man ?to ?target) (would-attack ?man ?to ?target) (theirs ?target) (not (king ?target))))

(define-pattern (forcing ?man ?to) "The move checks, takes, promotes, or attacks a piece."
  (or (checks ?man ?to)
      (holds-theirs ?to)
      (and (pawn ?man) (= (rank ?to) 8))
      (and (would-attack ?man ?to ?target) (theirs ?target) (piece ?target)
           (or (>= (value ?target) (value ?man)) (loose ?target)))))

(define-pattern (ending) "Few pieces are left: they have at most two, and no queen."
  (not (theirs ?queen) (queen ?queen))
  (<= (count ?piece (theirs ?piece) (piece ?piece)) 2))

(define-pattern (pawn-ending) "They have only a king and pawns."
  (not (theirs ?piece) (piece ?piece)))
