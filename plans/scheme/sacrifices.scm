;;; Sacrifices
;;; Plans that give something up first. Each says what the board will be like once it has been taken.

;;; Against the king.

(define-measure (flights-on ?square ?bait ?man ?post)
  "The moves that their king would have on ?square, once it has taken the bait there and our piece checks from ?post."
  (count ?flight (adjacent ?square ?flight) (or (not (holds-theirs ?flight)) (king ?flight))
         (not (would-attack ?man ?post ?flight)) (not (and (slider ?man) (beyond ?post ?square ?flight)))
         (not (ours ?other) (distinct ?other ?man) (distinct ?other ?bait) (attacks-if ?bait ?square ?other ?flight))))

(define-pattern (drawn-into-check ?bait ?square ?king ?man ?post)
  "Their king can take a bait, and another piece of ours could then check it from a square that nothing else guards."
  (their-king ?king) (adjacent ?king ?square) (ours ?bait) (can-move ?bait ?square) (taker ?bait ?square ?king)
  (ours ?man) (distinct ?man ?bait) (not (king ?man)) (vantage ?man ?square ?post)
  (or (can-move ?man ?post) (x-rays ?man ?bait ?post)) (distinct ?post ?square) (not (holds-ours ?post))
  (not (guards ?guard ?post) (distinct ?guard ?king) (distinct ?guard ?square)))

(define-rule draw-into-a-mate
  "Give a piece to their king, which is then checked with no square to go to."
  #:when ((drawn-into-check ?bait ?square ?king ?man ?post) (= (flights-on ?square ?bait ?man ?post) 0))
  #:plan ((move ?bait ?square) (reply ?king ?square) (move ?man ?post))
  #:gain mate
  #:motif attraction
  #:say "drags {?king} to {?square:square}"
  #:example ("8/5k2/8/3p4/6p1/5NP1/4KP2/1q6 b" "gxf3+")
  #:near-miss ("8/5k2/8/3p4/6p1/5NP1/3K1P2/1q6 b" "gxf3"))

(define-rule draw-into-a-hunt
  "Give a piece to their king, and then keep checking it: it has two squares at most."
  #:when ((drawn-into-check ?bait ?square ?king ?man ?post) (checks ?bait ?square)
          (exists (ours ?queen) (major ?queen) (distinct ?queen ?bait))
          (<= (flights-on ?square ?bait ?man ?post) (if (queen ?man) 2 1)))
  #:plan ((move ?bait ?square) (reply ?king ?square) (move ?man ?post)
          (repeat up-to 5 (move ?hunter ?next (checks ?hunter ?next))))
  #:gain mate
  #:motif attraction
  #:say "drags {?king} to {?square:square}"
  #:example ("6rk/1p1N1R2/4n2p/8/8/8/8/1K4R1 w" "Rh7+")
  #:near-miss ("6rk/1p1N1R2/4n3/6p1/8/8/8/1K4R1 w" "Rh7+"))

(define-rule open-the-shelter
  "Offer something to a piece or pawn that shields their king, and check along the line that it leaves."
  #:when ((their-king ?king) (adjacent ?king ?shield) (theirs ?shield) (attacks ?shield ?square)
          (ours ?bait) (can-move ?bait ?square) (taker ?bait ?square ?shield) (forcing ?bait ?square)
          (beyond ?king ?shield ?post) (not (between ?king ?post ?square)) (distinct ?post ?square)
          (ours ?man) (distinct ?man ?bait) (can-move ?man ?post) (would-x-ray ?man ?post ?shield ?king)
          (not (guards ?guard ?post) (distinct ?guard ?shield) (distinct ?guard ?square))
          (not (would-attack ?shield ?square ?post)))
  #:plan ((move ?bait ?square) (reply ?shield ?square) (move ?man ?post))
  #:say "draws {?shield} away from its king"
  #:example ("8/5pk1/6p1/8/5NQ1/3R4/8/5K2 w" "Ne6+")
  #:near-miss ("8/6k1/5pp1/8/5NQ1/3R4/8/5K2 w" "Ne6+"))

(define-rule mate-past-two-defenders
  "A check would leave the king no square, and only two pieces can take or block it."
  #:when ((our-check ?man ?to) (not (flight ?man ?to _)) (their-king ?king)
          (= (count ?defender (or (taker ?man ?to ?defender) (blocker ?man ?to ?defender))) 2)
          (or (and (taker ?man ?to ?guard) (same ?to ?square))
              (and (blocker ?man ?to ?guard) (between ?to ?king ?square) (attacks ?guard ?square))))
  #:needs ((off-duty ?guard ?square))
  #:plan ((move ?man ?to))
  #:gain mate
  #:idea "{?man} would leave the king no escape by checking on {?to}."
  #:example ("4r2k/4R3/3P4/8/5q2/2n5/8/4KQ2 b" "Rxe7+")
  #:near-miss ("4r2k/4R3/8/4P3/5q2/2n5/8/4KQ2 b" "Rxe7"))

(define-rule mate-behind-a-screen
  "A rook or queen would check with no square for the king, if one piece were out of its way."
  #:when ((ours ?man) (major ?man) (attacks ?man ?screen) (man ?screen) (not (king ?screen))
          (x-rays ?man ?screen ?to) (checks ?man ?to) (not (holds-ours ?to))
          (not (flight ?man ?to _)) (not (would-mate ?man ?to))
          (<= (count ?taker (taker ?man ?to ?taker) (distinct ?taker ?screen)) (if (backed-up ?man ?to) 1 0)))
  #:needs ((reaches ?man ?to))
  #:plan ((move ?man ?to))
  #:gain mate
  #:idea "A {?man:role} on {?to:square} would leave the king no escape."
  #:example ("7k/p3r1pp/5q2/8/Q7/8/8/4R2K w" "Qe8+")
  #:near-miss ("7k/p5pp/3r1q2/8/Q7/8/8/4R2K w" "Qe8+"))

(define-rule approach-under-fire
  "Bring a piece to within one move of the square where another plan needs it, although it can be taken on the way."
  #:serves (reaches ?man ?square)
  #:when ((ours ?man) (can-move ?man ?to) (vantage ?man ?square ?to)
          (not (holds-ours ?square)) (not (checks ?man ?to)) (not (safe ?man ?to))
          (<= (count ?taker (taker ?man ?to ?taker)) 1))
  #:plan ((move ?man ?to))
  #:say "heads for {?square}"
  #:example ("3r2k1/5pp1/q1p5/p7/8/1Q6/1PRr4/2K1R3 b" "Qe2")
  #:near-miss ("3r2k1/5pp1/q1p5/p7/8/1Q6/1PRr4/2KR4 b" "Qe2"))

(define-rule block-the-shelter
  "With the queen near their king, plant a piece in front of a pawn that shields it."
  #:when ((their-king ?king) (ours ?queen) (queen ?queen) (<= (distance ?queen ?king) 4)
          (adjacent ?king ?pawn) (their-pawn ?pawn) (next-square ?pawn ?to) (empty ?to)
          (ours ?man) (piece ?man) (distinct ?man ?queen) (can-move ?man ?to) (not (checks ?man ?to)))
  #:plan ((move ?man ?to))
  #:say "plants the {?man:role} in front of {?pawn}"
  #:example ("6k1/5p2/3q4/6B1/5P1Q/1p6/7K/8 w" "Bf6")
  #:near-miss ("6k1/8/3qp3/6B1/5P1Q/1p6/7K/8 w" "Bf6"))

;;; For material.

(define-rule lure-into-a-checking-fork
  "Make a piece take on a square that a check of ours then attacks."
  #:when ((our-check ?man ?post) (would-attack ?man ?post ?square) (ours ?bait) (can-move ?bait ?square)
          (distinct ?bait ?man) (taker ?bait ?square ?lured) (piece ?lured) (forcing ?bait ?square)
          (not (guards ?guard ?post) (distinct ?guard ?lured) (distinct ?guard ?square))
          (not (would-attack ?lured ?square ?post))
          (or (< (value ?man) (value ?lured)) (not (guards ?guard ?square) (distinct ?guard ?lured))))
  #:plan ((move ?bait ?square) (reply ?lured ?square) (move ?man ?post) (move ?man ?lured))
  #:gain (- (+ (value ?square) (value ?lured) (value ?post)) (value ?bait))
  #:motif fork
  #:idea "A {?man:role} on {?post:square} would check and attack {?square:square}."
  #:say "draws {?lured} to {?square:square}"
  #:example ("8/2r3k1/6p1/4q1N1/8/8/8/2Q4K w" "Qxc7+")
  #:near-miss ("8/2r3k1/6p1/6N1/3q4/8/8/2Q4K w" "Qxc7+"))

(define-rule check-past-a-guard
  "A queen's check would attack a loose piece, but for a guard of the square."
  #:when ((ours ?man) (queen ?man) (our-check ?man ?to) (not (safe ?man ?to)) (sole-guard ?guard ?to)
          (or (and (holds-theirs ?to) (same ?to ?target))
              (and (would-attack ?man ?to ?target) (theirs ?target) (piece ?target) (distinct ?target ?guard)
                   (not (guards ?other ?target) (distinct ?other ?guard)))))
  #:needs ((off-duty ?guard ?to))
  #:plan ((move ?man ?to))
  #:gain (value ?target)
  #:idea "{?man} wants to check on {?to}."
  #:example ("6k1/2Q2p2/6pp/8/5K2/3q2P1/6P1/8 b" "g5+")
  #:near-miss ("6k1/2Q2p2/6pp/8/6K1/3q2P1/6P1/8 b" "g5"))

(define-rule run-past-a-guard
  "A pawn two steps from queening would get there, but for a guard of its path."
  #:when ((passed-pawn ?pawn) (= (rank ?pawn) 6) (ahead ?pawn ?square) (sole-guard ?guard ?square))
  #:needs ((off-duty ?guard ?square))
  #:plan ((move ?pawn _) (move ?pawn _))
  #:gain 8
  #:idea "{?pawn} is two steps from queening."
  #:example ("8/4k3/8/2n5/3N1K2/2p5/8/8 b" "Ne6+")
  #:near-miss ("8/4k3/8/2n5/5K2/2pN4/8/8 b" "Ne6+"))

(define-rule remove-the-stopper
  "In an ending, give a piece for the pawn that holds back one of ours which is far advanced."
  #:when ((our-pawn ?pawn) (>= (rank ?pawn) 5) (ending) (their-pawn ?stopper)
          (or (ahead ?pawn ?stopper) (could-attack ?pawn ?stopper))
          (ours ?man) (piece ?man) (can-move ?man ?stopper))
  #:plan ((move ?man ?stopper) (move ?pawn _))
  #:gain 8
  #:say "takes {?stopper}, which holds {?pawn} back"
  #:example ("1r6/8/1p2k3/1RP5/4P3/5K2/8/8 w" "Rxb6+")
  #:near-miss ("1r6/8/1p2k3/1R6/1P2P3/5K2/8/8 w" "Rxb6+"))
