;;; Checks and mating nets
;;; These reason from the king's flight squares, and make no move.

(define-pattern (no-flight ?man ?to) "With our piece on ?to, their king would have no flight square, unless by capturing it."
  (not (flight ?man ?to ?square) (distinct ?square ?to)))

(define-pattern (would-mate ?man ?to)
  "Our piece would check from ?to, and they could not flee, capture it or block."
  (checks ?man ?to)
  (not (flight ?man ?to ?square))
  (not (taker ?man ?to ?taker))
  (not (blocker ?man ?to ?blocker)))

(define-pattern (mating-move ?man ?to) "A move of ours that is checkmate as far as the attack tables show."
  (our-move ?man ?to) (would-mate ?man ?to))

(define-pattern (checking-post ?man ?to)
  "A square from which our minor or major piece would check, whether or not it can get there."
  (their-king ?king) (ours ?man) (piece ?man) (vantage ?man ?king ?to) (distinct ?to ?man))

(define-pattern (near-their-king ?square) "The square is in the zone around their king."
  (their-king ?king) (king-zone ?king ?square))

(define-measure (king-pressure) "The number of our minor and major pieces that attack a square next to their king."
  (count ?man (their-king ?king) (adjacent ?king ?square)
         (ours ?man) (attacks ?man ?square) (piece ?man)))

(define-measure (king-room) "How many moves their king has."
  (count ?square (their-king ?king) (can-move ?king ?square)))
