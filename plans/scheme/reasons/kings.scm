;;; What a king's move gains
;;; Each feature must still hold two moves down the best line.

(define-reason (castle-into-safety ?man ?to)
  "The king castles."
  #:when ((castling-move ?man ?to))
  #:holding ((not (central-file ?man)))
  #:theme kingSafety
  #:weight (if (middlegame) 60 30)
  #:say "gets the king out of the centre and brings the rook into play"
  #:example ("1r1k4/8/8/8/8/8/1r6/R3K3 w Q" "O-O-O+")
  #:near-miss ("1r1k4/8/8/8/8/8/1r6/R3K3 w Q" "Kd1"))

(define-reason (keep-the-king-in-the-centre ?man ?to)
  "A bishop or the queen covers the square that their king would cross to castle short."
  #:when ((slider ?man) (empty ?to) (same f8 ?crossed) (their-king e8) (may-castle h8) (empty ?crossed) (newly-attacks ?man ?to ?crossed)
          (= (attackers-of ?crossed) 0) (we-can-attack))
  #:holding ((their-king ?king) (central-file ?king))
  #:theme kingInTheCentre
  #:weight 62
  #:say "covers {?crossed:square}, so that {them} cannot castle short"
  #:example ("r2qk2r/pp3ppp/2n1pn2/3p4/8/1P1BP3/P4PPP/R1BQ1RK1 w kq" "Ba3")
  #:near-miss ("r2qk2r/pp3ppp/2n1pn2/3p4/8/1P1BP3/P4PPP/R1BQ1RK1 w kq" "Bb2"))

(define-reason (leave-a-masked-line ?man ?to)
  "The king leaves a line on which they could give a discovered check."
  #:when ((kings-step ?man ?to) (for-them (masked-attack ?slider ?mask ?man)) (can-move ?mask ?away) (not (between ?slider ?man ?away)))
  #:after ((not (for-them (masked-attack _ _ ?man))))
  #:holding ((not (for-them (masked-attack ?slider _ ?man))))
  #:theme kingSafety
  #:weight 58
  #:say "takes the king off the line of {?slider}, where a move of {?mask} would uncover a check"
  #:example ("3r2k1/5ppp/1q6/2p5/8/8/6PP/R2Q2K1 w" "Kh1")
  #:near-miss ("3r2k1/5ppp/1q6/2p5/8/8/6PP/R2Q2K1 w" "Kf2"))

(define-reason (tuck-the-king-away ?man ?to)
  "With queens on, the king steps further from the centre."
  #:when ((kings-step ?man ?to) (middlegame) (not (king-can-fight)) (<= (rank ?to) 2)
          (> (abs (- (* 2 (file ?to)) 9)) (abs (- (* 2 (file ?man)) 9))))
  #:holding ((not (central-file ?man)))
  #:theme kingSafety
  #:weight 25
  #:say "tucks the king away, further from the centre"
  #:example ("8/3k4/5QP1/8/8/8/6K1/4B3 b" "Kc8")
  #:near-miss ("8/3k4/5QP1/8/8/8/6K1/4B3 b" "Ke8"))

(define-reason (avoid-a-check ?man ?to)
  "The king leaves a square on which it could safely be checked."
  #:when ((kings-step ?man ?to) (not (in-check)) (theirs ?enemy) (piece ?enemy) (can-move ?enemy ?post) (would-attack ?enemy ?post ?man) (safe ?enemy ?post)
          (not (would-attack ?enemy ?post ?to)))
  #:holding ((same ?man ?to))
  #:theme kingSafety
  #:weight 32
  #:say "steps away from a check on {?post:square}"
  #:example ("8/2p3q1/P7/8/5k2/1K6/8/8 w" "Kc4")
  #:near-miss ("8/2p3q1/P7/8/5k2/1K6/8/8 w" "a7"))

(define-reason (walk-to-the-centre ?man ?to)
  "In an ending the king steps nearer to the middle."
  #:when ((kings-step ?man ?to) (king-can-fight) (> (centrality ?to) (centrality ?man)) (not (on-edge-file ?to))
          (>= (rank ?to) (min 4 (rank ?man))))
  #:holding ((>= (centrality ?man) (centrality ?to)))
  #:theme kingActivity
  #:weight 44
  #:say "brings the king towards the centre, where it belongs in an ending"
  #:example ("8/8/7K/8/4k1P1/8/8/4B3 w" "Kg6")
  #:near-miss ("8/8/7K/8/4k1P1/8/8/4B3 w" "Kh7"))

(define-reason (walk-forward ?man ?to)
  "In an ending the king advances."
  #:when ((kings-step ?man ?to) (king-can-fight) (> (rank ?to) (rank ?man)))
  #:holding ((>= (rank ?man) (rank ?to)))
  #:theme kingActivity
  #:weight 33
  #:say "makes the king more active"
  #:example ("8/8/1p6/4r3/2k5/8/8/1K6 w" "Kb2")
  #:near-miss ("8/8/1p6/4r3/2k5/8/8/1K6 w" "Ka1"))

(define-reason (keep-their-king-out ?man ?to)
  "The king guards a square by which theirs could advance."
  #:when ((kings-step ?man ?to) (ending) (their-king ?enemy) (can-move ?enemy ?square) (< (rank ?square) (rank ?enemy)) (adjacent ?to ?square))
  #:holding ((distinct ?enemy ?square))
  #:theme restriction
  #:weight 45
  #:say "keeps {them}'s king out of {?square}"
  #:example ("8/2r5/1p6/1P2k3/8/3K4/8/8 w" "Ke3")
  #:near-miss ("8/2r5/1p6/1P2k3/8/3K4/8/8 w" "Kd2"))

(define-reason (walk-to-a-pawn ?man ?to)
  "In an ending the king nears a pawn that no pawn guards."
  #:when ((kings-step ?man ?to) (king-can-fight) (weak-pawn ?pawn) (< (distance ?to ?pawn) (distance ?man ?pawn)) (<= (distance ?to ?pawn) 2) (>= (rank ?to) 4))
  #:holding ((<= (distance ?man ?pawn) 2))
  #:theme kingActivity
  #:weight (- 50 (distance ?to ?pawn))
  #:say "brings the king up against {?pawn}"
  #:example ("8/8/8/7K/4k1P1/8/8/4B3 b" "Kf3")
  #:near-miss ("8/8/8/7K/4k1P1/8/8/4B3 b" "Ke3"))

(define-reason (walk-with-a-passer ?man ?to)
  "In an ending the king nears the square in front of our passed pawn."
  #:when ((kings-step ?man ?to) (ending) (passed-pawn ?pawn) (next-square ?pawn ?stop) (< (distance ?to ?stop) (distance ?man ?stop)) (<= (distance ?to ?stop) 2))
  #:holding ((<= (distance ?man ?pawn) 3))
  #:theme kingActivity
  #:weight 52
  #:say "brings the king up to support the passed {?pawn:file}-pawn"
  #:example ("8/8/8/8/P7/2B3P1/2k5/6K1 w" "Kg2")
  #:near-miss ("8/8/8/8/P7/2B3P1/2k5/6K1 w" "Kf1"))

(define-reason (walk-against-a-passer ?man ?to)
  "In an ending the king nears the path of their passed pawn."
  #:when ((kings-step ?man ?to) (king-can-fight) (their-best-passer ?pawn) (<= (rank ?pawn) 5) (next-square ?pawn ?stop)
          (< (distance ?to ?stop) (distance ?man ?stop)) (<= (distance ?to ?stop) 3) (<= (rank ?to) (+ (rank ?pawn) 1)))
  #:holding ((<= (distance ?man ?pawn) 4))
  #:theme kingActivity
  #:weight 54
  #:say "brings the king over to stop the passed {?pawn:file}-pawn"
  #:example ("8/2B5/8/7K/6P1/8/4k3/8 b" "Kf3")
  #:near-miss ("8/2B5/8/7K/6P1/8/4k3/8 b" "Kf2"))

(define-reason (take-the-opposition ?man ?to)
  "With only pawns left, the king faces theirs with one square between."
  #:when ((kings-step ?man ?to) (pawn-ending) (for-them (pawn-ending)) (opposes ?to))
  #:holding ()
  #:theme opposition
  #:weight 66
  #:say "takes the opposition"
  #:example ("4k3/8/8/4K3/4P3/8/8/8 w" "Ke6")
  #:near-miss ("4k3/8/8/4K3/4P3/8/8/8 w" "Kd5"))

(define-reason (take-a-key-square ?man ?to)
  "The king reaches a square from which it can see our only pawn through."
  #:when ((kings-step ?man ?to) (lone-pawn ?pawn ?man ?enemy) (not (on-the-rim ?pawn)) (key-square ?pawn ?to))
  #:holding ((ours ?pawn))
  #:theme keySquare
  #:weight 80
  #:say "takes a key square, from which the king sees the pawn through"
  #:example ("4k3/8/8/4K3/4P3/8/8/8 w" "Ke6")
  #:near-miss ("4k3/8/8/4K3/4P3/8/8/8 w" "Kd5"))
