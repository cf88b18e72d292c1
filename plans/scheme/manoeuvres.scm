;;; Manoeuvres and quiet moves
;;; Moves that win nothing at once. Where no win is clear, the planner's PUCT search tries them beside
;;; the attacks and defences, and scores where they lead by the static evaluation.

;;; The king.

(define-rule take-the-opposition
  "When they have only king and pawns, face their king so that it has to give way."
  #:for manoeuvre
  #:when ((pawn-ending) (our-king ?king) (can-move ?king ?to) (opposes ?to))
  #:plan ((move ?king ?to))
  #:say "takes the opposition"
  #:example ("8/8/3k4/8/8/4K3/3P4/8 w" "Kd4")
  #:near-miss ("8/8/3k4/8/8/4K3/3P4/8 w" "Ke4"))

(define-rule chase-the-pawn
  "Bring the king nearer to the path of their best passed pawn."
  #:for manoeuvre
  #:when ((king-may-roam) (their-best-passer ?pawn) (next-square ?pawn ?next)
          (our-king ?king) (can-move ?king ?to) (< (distance ?to ?next) (distance ?king ?next)))
  #:plan ((move ?king ?to))
  #:say "goes after {?pawn}"
  #:example ("7k/8/8/p7/8/4K3/7P/8 w" "Kd3")
  #:near-miss ("7k/8/8/p7/8/4K3/1P6/8 w" "Kd3"))

(define-rule walk-with-the-pawn
  "Bring the king nearer to the path of our own passed pawn."
  #:for manoeuvre
  #:when ((king-may-roam) (passed-pawn ?pawn) (next-square ?pawn ?next)
          (our-king ?king) (can-move ?king ?to) (< (distance ?to ?next) (distance ?king ?next)))
  #:plan ((move ?king ?to))
  #:say "comes to the help of {?pawn}"
  #:example ("7k/8/8/1P6/8/4K3/8/8 w" "Kd4")
  #:near-miss ("7k/1p6/8/1P6/8/4K3/8/8 w" "Kd4"))

(define-rule raid
  "Walk the king towards a pawn that no pawn guards."
  #:for manoeuvre
  #:when ((king-may-roam) (our-king ?king) (weak-pawn ?pawn) (= (nearness-to-prey ?king) (- 8 (distance ?king ?pawn)))
          (can-move ?king ?to) (< (distance ?to ?pawn) (distance ?king ?pawn)))
  #:plan ((move ?king ?to))
  #:say "heads for {?pawn}"
  #:example ("7k/1p6/8/1P6/8/4K3/8/8 w" "Kd4")
  #:near-miss ("7k/1p6/8/1P6/8/4K3/8/8 w" "Kf3"))

(define-rule keep-in-touch
  "In an ending, move the king so that it stays in touch with their king or with some pawn."
  #:for manoeuvre
  #:when ((ending) (our-king ?king) (can-move ?king ?to)
          (exists (or (their-king ?mark) (pawn ?mark)) (<= (distance ?to ?mark) (max 2 (distance ?king ?mark)))))
  #:plan ((move ?king ?to))
  #:example ("7k/1p6/8/1P6/8/4K3/8/8 w" "Kd3")
  #:near-miss ("7k/1p6/8/1P6/8/4K3/8/8 w" "Kf2"))

(define-rule leave-the-checks
  "Move a king that can be checked, or castle."
  #:for manoeuvre
  #:when ((not (ending)) (our-king ?king) (can-move ?king ?to)
          (or (= (distance ?king ?to) 2) (exists (for-them (our-check _ _)))))
  #:plan ((move ?king ?to))
  #:example ("3q2k1/5ppp/8/8/8/8/Q4PPP/6K1 w" "Kf1")
  #:near-miss ("qb4k1/pp3ppp/8/8/8/6P1/2Q2P1P/6K1 w" "Kf1"))

;;; Pawns.

(define-rule pawn-break
  "Attack one of their pawns with one of ours."
  #:for manoeuvre
  #:when ((our-pawn ?pawn) (can-move ?pawn ?to) (empty ?to) (would-attack ?pawn ?to ?target) (their-pawn ?target))
  #:plan ((move ?pawn ?to))
  #:say "challenges {?target}"
  #:example ("7k/8/2p5/8/1P6/8/8/7K w" "b5")
  #:near-miss ("7k/2p5/8/8/1P6/8/8/7K w" "b5"))

(define-rule fix-the-pawn
  "In an ending, stop one of their pawns with one of ours."
  #:for manoeuvre
  #:when ((ending) (their-pawn ?target) (next-square ?target ?to) (our-pawn ?pawn) (can-move ?pawn ?to))
  #:plan ((move ?pawn ?to))
  #:say "blocks {?target}"
  #:example ("7k/8/1p6/8/1P6/8/8/7K w" "b5")
  #:near-miss ("7k/1p6/8/8/1P6/8/8/7K w" "b5"))

(define-rule gain-ground
  "Advance a pawn: any in an ending, and before that one that crosses the middle or attacks a piece."
  #:for manoeuvre
  #:when ((our-pawn ?pawn) (can-move ?pawn ?to) (empty ?to) (< (rank ?to) 8)
          (or (king-may-roam) (>= (rank ?to) 5) (and (would-attack ?pawn ?to ?target) (theirs ?target))))
  #:plan ((move ?pawn ?to))
  #:example ("7k/1p6/8/8/8/1P6/8/7K w" "b4")
  #:near-miss ("r2q3k/1p6/8/8/8/1P6/8/1R2Q2K w" "b4"))

;;; Pieces.

(define-rule stop-the-pawn
  "Occupy or guard the path of their passed pawn with a piece."
  #:for manoeuvre
  #:when ((their-passer ?pawn) (<= (rank ?pawn) 5)
          (ours ?man) (piece ?man) (can-move ?man ?to) (bars ?man ?to ?pawn) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "watches the way of {?pawn}"
  #:example ("7k/8/8/8/8/1p6/8/5B1K w" "Bd3")
  #:near-miss ("7k/8/8/8/8/1p6/8/5B1K w" "Bh3"))

(define-rule rook-behind-the-pawn
  "Put a rook behind a passed pawn of either side."
  #:for manoeuvre
  #:when ((or (passed-pawn ?pawn) (their-passer ?pawn))
          (ours ?man) (rook ?man) (can-move ?man ?to) (= (file ?to) (file ?pawn)) (not (ahead ?pawn ?to))
          (would-attack ?man ?to ?pawn) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "puts the rook behind {?pawn}"
  #:example ("7k/8/8/P7/8/8/8/4R2K w" "Ra1")
  #:near-miss ("7k/1p6/8/P7/8/8/8/4R2K w" "Ra1"))

(define-rule cut-off-the-king
  "In an ending, take squares from their king with a rook or the queen."
  #:for manoeuvre
  #:when ((ending) (their-king ?king) (ours ?man) (major ?man) (can-move ?man ?to) (not (checks ?man ?to))
          (exists (can-move ?king ?square) (would-attack ?man ?to ?square) (not (attacks ?man ?square)))
          (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "takes squares from their king"
  #:example ("8/8/6k1/8/8/8/8/R6K w" "Rf1")
  #:near-miss ("8/8/6k1/8/8/8/8/R6K w" "Re1"))

(define-rule press-a-pawn
  "Bring a piece to bear on a pawn that no pawn guards."
  #:for manoeuvre
  #:when ((weak-pawn ?pawn) (ours ?man) (piece ?man) (not (attacks ?man ?pawn))
          (can-move ?man ?to) (vantage ?man ?pawn ?to) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "bears on {?pawn}"
  #:example ("7k/8/1p6/8/8/8/8/R6K w" "Rb1")
  #:near-miss ("7k/2p5/1p6/8/8/8/8/R6K w" "Rb1"))

(define-rule offer-a-trade
  "When not behind, oppose one of their pieces with one of the same worth."
  #:for manoeuvre
  #:when ((>= (balance) 0) (theirs ?target) (piece ?target) (attacks ?target ?to) (empty ?to)
          (ours ?man) (can-move ?man ?to) (= (value ?man) (value ?target)) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "offers to trade for {?target}"
  #:example ("3r3k/8/8/8/8/8/P7/R3K3 w" "Rd1")
  #:near-miss ("3r3k/8/8/8/8/8/P7/R5K1 w" "Rd1"))

(define-rule activate
  "Move a piece to a safe square from which it attacks more squares, or forward in their half."
  #:for manoeuvre
  #:when ((ours ?man) (piece ?man) (can-move ?man ?to) (empty ?to)
          (or (> (count ?square (would-attack ?man ?to ?square)) (count ?square (attacks ?man ?square)))
              (and (>= (rank ?to) 5) (> (rank ?to) (rank ?man))))
          (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:example ("7k/8/8/8/8/8/P7/1N5K w" "Nc3")
  #:near-miss ("7k/8/8/8/8/2N5/P7/7K w" "Nb1"))
