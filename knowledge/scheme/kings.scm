;;; Mating nets, reasoned from the king's flight squares.

(define-pattern (no-flight ?man ?to) "With our man on that square, their king could not step away."
  (not (flight ?man ?to ?square) (distinct ?square ?to)))

(define-pattern (would-mate ?man ?to)
  "Our man would check from that square, and they could not flee, take him or block."
  (checks ?man ?to)
  (not (flight ?man ?to ?square))
  (not (taker ?man ?to ?taker))
  (not (blocker ?man ?to ?blocker)))

(define-pattern (mating-move ?man ?to) "A move of ours that looks like checkmate."
  (our-move ?man ?to) (would-mate ?man ?to))

(define-pattern (checking-post ?man ?to)
  "A square from which our piece would check, whether or not he can get there."
  (their-king ?king) (ours ?man) (piece ?man) (vantage ?man ?king ?to) (distinct ?to ?man))

(define-pattern (near-their-king ?square) "The square is in the zone around their king."
  (their-king ?king) (king-zone ?king ?square))

(define-measure (king-pressure) "How many of our pieces attack a square next to their king."
  (count ?man (their-king ?king) (adjacent ?king ?square)
         (ours ?man) (attacks ?man ?square) (piece ?man)))

(define-measure (king-room) "How many moves their king has."
  (count ?square (their-king ?king) (can-move ?king ?square)))
