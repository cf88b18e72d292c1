;;; Promoting a pawn

(define-rule promote
  "Promote a pawn to a queen."
  #:effort free
  #:when ((promoting ?pawn ?to))
  #:plan ((move ?pawn ?to))
  #:gain (+ 8 (value ?to))
  #:motif promotion
  #:say "makes a queen"
  #:example ("8/1P3k2/8/8/8/8/6PP/6K1 w" "b8=Q")
  #:near-miss "1n6/1P3k2/8/8/8/8/6PP/6K1 w")

(define-rule promote-to-a-knight
  "Promote to a knight, where that checks or attacks the queen."
  #:when ((promoting ?pawn ?to) (would-attack-as-knight ?pawn ?to ?target) (theirs ?target) (>= (value ?target) 9))
  #:plan ((move ?pawn ?to #:promote knight))
  #:motif (promotion underPromotion)
  #:say "makes a knight, which attacks {?target}"
  #:example ("8/2q1P1k1/8/8/8/8/5PPP/6K1 w" "e8=N+")
  #:near-miss ("8/4P3/7k/8/8/8/q4PPP/6K1 w" "e8=N"))

(define-rule promote-to-a-rook
  "Promote to a rook, where a queen might give stalemate."
  #:when ((promoting ?pawn ?to) (pawn-ending) (not (checks ?pawn ?to)) (not (flight ?pawn ?to _)))
  #:plan ((move ?pawn ?to #:promote rook))
  #:gain (+ 4 (value ?to))
  #:motif (promotion underPromotion)
  #:say "makes a rook, since a queen would leave the king no move"
  #:example ("8/1P6/k7/8/1K6/7p/7P/8 w" "b8=R")
  #:near-miss ("8/1P6/1k6/8/1K6/8/8/8 w" "b8=R+"))

(define-rule promote-on-a-guarded-square
  "A pawn would queen, but for a guard of the square."
  #:when ((promoting ?pawn ?to) (not (> (exchange ?pawn ?to) 3))
          (or (guards ?guard ?to) (and (theirs ?guard) (x-rays ?guard ?pawn ?to))))
  #:needs ((off-duty ?guard ?to))
  #:plan ((move ?pawn ?to))
  #:gain 8
  #:motif promotion
  #:idea "{?pawn} is ready to queen on {?to}."
  #:say "makes a queen"
  #:example ("8/1P2k3/2Rb2p1/6p1/P2K4/5p2/8/8 w" "Rxd6")
  #:near-miss ("8/1P2k3/2Rb2p1/3K2p1/P7/5p2/8/8 w" "Rxd6"))

(define-rule draw-off-the-rear-guard
  "Their rook or queen watches our pawn from behind: offer it something off the file."
  #:when ((promoting ?pawn ?square) (theirs ?guard) (x-rays ?guard ?pawn ?square)
          (attacks ?guard ?to) (not (= (file ?to) (file ?pawn)))
          (ours ?bait) (can-move ?bait ?to) (forcing ?bait ?to))
  #:plan ((move ?bait ?to) (reply ?guard ?to) (move ?pawn ?square))
  #:gain 8
  #:motif (deflection promotion)
  #:say "drags {?guard} from behind {?pawn}"
  #:example ("8/7P/2pk3r/1p2pRp1/p3P1P1/3P4/2P3K1/8 w" "Rf6+")
  #:near-miss ("7r/7P/2pk4/1p2pRp1/p3P1P1/3P4/2P3K1/8 w" "Rf6+"))

(define-rule run-the-pawn
  "Push a passed pawn that is near enough to queen, or that only a king can chase."
  #:when ((our-pawn ?pawn) (can-move ?pawn ?to) (< (rank ?to) 8)
          (or (>= (rank ?to) 5) (ending))
          (clear-run ?to))
  #:plan ((move ?pawn ?to) (repeat 5 (move ?pawn _)))
  #:until ((queen ?pawn))
  #:gain 8
  #:say "runs for the queening square"
  #:example ("7k/8/8/P7/8/8/8/6K1 w" "a6")
  #:near-miss ("7k/1p6/8/P7/8/8/8/6K1 w" "a6"))

(define-rule escort-the-pawn
  "Cover a square on the path of a passed pawn, or clear it."
  #:when ((our-pawn ?pawn) (>= (rank ?pawn) 6) (ahead ?pawn ?square)
          (ours ?man) (distinct ?man ?pawn) (can-move ?man ?to)
          (or (same ?man ?square) (and (vantage ?man ?square ?to) (not (attacks ?man ?square))))
          (or (safe ?man ?to) (checks ?man ?to)))
  #:plan ((move ?man ?to) (move ?pawn _))
  #:gain 8
  #:say "helps {?pawn} to get past {?square}"
  #:example ("8/3kP3/5K2/8/8/8/8/8 w" "Kf7")
  #:near-miss ("8/3k4/3P1K2/8/8/8/8/8 w" "Kf7"))

(define-rule breakthrough
  "Offer a pawn or a piece to the pawn that holds ours back."
  #:when ((our-pawn ?pawn) (or (>= (rank ?pawn) 5) (and (= (rank ?pawn) 4) (pawn-ending)))
          (their-pawn ?stopper) (> (rank ?stopper) (rank ?pawn)) (<= (abs (- (file ?stopper) (file ?pawn))) 1)
          (ending) (attacks ?stopper ?to) (ours ?man) (can-move ?man ?to)
          (or (pawn ?man) (holds-theirs ?to)))
  #:plan ((move ?man ?to) (reply ?stopper ?to) (move ?pawn _))
  #:gain 8
  #:say "drags {?stopper} out of the way of {?pawn}"
  #:example ("7k/ppp5/8/PPP5/8/8/8/7K w" "b6")
  #:near-miss ("7k/ppp5/8/8/PPP5/8/8/7K w" "b5"))

(define-rule march-the-king
  "When they have one minor piece at most, walk the king towards a pawn of either side."
  #:when ((<= (count ?piece (theirs ?piece) (piece ?piece)) 1) (not (theirs ?piece) (major ?piece))
          (our-king ?king) (can-move ?king ?to)
          (exists (pawn ?pawn) (< (distance ?to ?pawn) (+ (distance ?king ?pawn) 1))))
  #:plan ((move ?king ?to))
  #:gain 8
  #:say "brings the king to {?to}"
  #:example ("8/8/4k3/p7/P7/8/3K4/8 w" "Kc3")
  #:near-miss ("7r/8/4k3/p7/P7/8/3K4/8 w" "Kc3"))
