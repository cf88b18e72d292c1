;;; Where a piece stands better
;;; Each feature must still hold two moves down the best line.

;;; Development.

(define-reason (develop-a-piece ?man ?to)
  "A knight or a bishop leaves the first rank in the opening."
  #:when ((undeveloped ?man) (> (rank ?to) 1) (middlegame) (empty ?to) (or (same ?man b1) (same ?man c1) (same ?man f1) (same ?man g1))
          (not (knight ?man) (or (same ?man c1) (same ?man f1))) (not (bishop ?man) (or (same ?man b1) (same ?man g1))) (time-to-develop))
  #:holding ((> (rank ?man) 1))
  #:theme development
  #:weight 44
  #:say "develops the {?man:role}"
  #:example ("8/7p/6kP/5p2/4q3/1P6/P1r4K/n1B2Q1R w" "Bd2")
  #:near-miss ("8/7p/6kP/5p2/4q3/1P6/P1r4K/n1B2Q1R w" "Qe2"))

(define-reason (develop-towards-the-centre ?man ?to)
  "A knight comes out to bear on a central square that they hold or want."
  #:when ((knight ?man) (or (same ?man b1) (same ?man g1)) (middlegame) (empty ?to) (would-attack ?man ?to ?square) (in-the-centre ?square)
          (not (holds-ours ?square)) (time-to-develop))
  #:holding ((> (rank ?man) 1))
  #:theme development
  #:weight (+ 45 (min 2 (guards-of ?square)))
  #:say "develops the knight towards the centre, eyeing {?square:man}"
  #:example ("rn1k1r2/ppp4p/2bp4/5q2/3p4/5PP1/PPP2K1P/RN1QR3 w" "Nd2")
  #:near-miss ("rn1k1r2/ppp4p/2bp4/5q2/3p4/5PP1/PPP2K1P/RN1QR3 w" "Na3"))

(define-reason (develop-on-the-long-diagonal ?man ?to)
  "A bishop is fianchettoed."
  #:when ((ours ?man) (bishop ?man) (or (same ?man c1) (same ?man f1)) (or (same ?to b2) (same ?to g2)) (empty ?to) (time-to-develop))
  #:holding ((on-a-long-diagonal ?man))
  #:theme development
  #:weight 50
  #:say "develops the bishop on the long diagonal"
  #:example ("2r5/7p/5pkP/5pp1/4q3/1P4Q1/P1p2P1K/n1B4R w" "Bb2")
  #:near-miss ("2r5/7p/5pkP/5pp1/4q3/1P4Q1/P1p2P1K/n1B4R w" "Ba3"))

(define-reason (link-the-rooks ?man ?to)
  "The last piece between the rooks leaves the first rank."
  #:when ((= (rank ?man) 1) (> (rank ?to) 1) (not (rook ?man)) (ours ?rook) (rook ?rook) (= (rank ?rook) 1) (x-rays ?rook ?man ?other) (ours ?other) (rook ?other))
  #:holding ((> (rank ?man) 1))
  #:theme rooks
  #:weight 31
  #:say "connects the rooks"
  #:example ("5k2/1p3p1p/r2n2p1/1p6/4P3/1P3P2/P5PP/R3K2R w KQ" "Ke2")
  #:near-miss ("5k2/1p3p1p/r2n2p1/1p6/4P3/1P3P2/P5PP/R3K2R w KQ" "Kd1"))

;;; Rooks.

(define-reason (centralise-a-rook ?man ?to)
  "A rook comes from the side to a central file."
  #:when ((rook ?man) (= (rank ?to) 1) (central-file ?to) (not (central-file ?man)) (middlegame))
  #:holding ((on-one-file ?man ?to))
  #:theme file
  #:weight 22
  #:say "brings the rook to the centre"
  #:example ("r6k/5n1P/4Q1p1/8/6P1/2P1b3/1B6/3K4 b" "Rd8+")
  #:near-miss ("r6k/5n1P/4Q1p1/8/6P1/2P1b3/1B6/3K4 b" "Rc8"))

(define-reason (rook-behind-the-lever ?man ?to)
  "A rook goes behind a pawn that can be traded."
  #:when ((rook ?man) (not (on-one-file ?man ?to)) (our-pawn ?pawn) (on-one-file ?pawn ?to) (> (rank ?pawn) (rank ?to))
          (their-pawn ?target) (attacks ?pawn ?target))
  #:holding ((on-one-file ?man ?to))
  #:theme file
  #:weight 39
  #:say "puts the rook on the {?to:file}-file, which a trade of pawns may open"
  #:example ("5rk1/2r2pp1/8/4p2p/3bPPn1/3P1BP1/7P/R6K w" "Rf1")
  #:near-miss ("5rk1/2r2pp1/8/4p2p/3bPPn1/3P1BP1/7P/R6K w" "Re1"))

(define-reason (rook-opposite-the-queen ?man ?to)
  "A rook goes to the file of their queen or their uncastled king."
  #:when ((rook ?man) (not (on-one-file ?man ?to)) (theirs ?target) (>= (value ?target) 9) (on-one-file ?target ?to) (middlegame)
          (<= (count ?pawn (between ?to ?target ?pawn) (pawn ?pawn)) 1))
  #:holding ((on-one-file ?man ?to))
  #:theme file
  #:weight 35
  #:say "puts the rook on the same file as {?target}"
  #:example ("4k2K/2R5/4p3/3p3q/1r6/8/8/8 w" "Rh7")
  #:near-miss ("4k2K/2R5/4p3/3p3q/1r6/8/8/8 w" "Kg7"))

(define-reason (rook-on-a-half-open-file ?man ?to)
  "A rook goes to a file on which only they have a pawn."
  #:when ((rook ?man) (empty ?to) (not (on-one-file ?man ?to)) (clear-file ?to) (their-pawn ?target) (on-one-file ?target ?to) (> (rank ?target) (rank ?to))
          (<= (count ?screen (between ?to ?target ?screen) (man ?screen)) 1))
  #:holding ((on-one-file ?man ?to))
  #:theme file
  #:weight 43
  #:say "puts the rook on the half-open {?to:file}-file, facing {?target}"
  #:example ("8/3kp2K/6p1/1p1p4/p6P/R3P1r1/8/8 w" "Rd3")
  #:near-miss ("8/3kp2K/6p1/1p1p4/p6P/R3P1r1/8/8 w" "Rc3"))

(define-reason (rook-on-an-open-file ?man ?to)
  "A rook goes to a file without pawns."
  #:when ((rook ?man) (empty ?to) (not (on-one-file ?man ?to)) (open-file ?to) (<= (rank ?to) 3) (>= (count ?pawn (pawn ?pawn)) 7))
  #:holding ((on-one-file ?man ?to))
  #:theme file
  #:weight (if (open-file ?man) 28 49)
  #:say "takes the open {?to:file}-file"
  #:example ("8/PP1kp3/7p/7P/K2b1p2/5P2/8/1R6 w" "Rd1")
  #:near-miss ("8/PP1kp3/7p/7P/K2b1p2/5P2/8/1R6 w" "Re1"))

(define-reason (contest-a-file ?man ?to)
  "A rook goes to an open file that a rook of theirs holds."
  #:when ((rook ?man) (empty ?to) (not (on-one-file ?man ?to)) (open-file ?to) (theirs ?enemy) (rook ?enemy) (on-one-file ?enemy ?to))
  #:holding ((on-one-file ?man ?to))
  #:theme file
  #:weight 51
  #:say "contests the open {?to:file}-file with {?enemy}"
  #:example ("2R3R1/1p1r4/1k6/8/PP6/6K1/8/8 w" "Rcd8")
  #:near-miss ("2R3R1/1p1r4/1k6/8/PP6/6K1/8/8 w" "Rc7"))

(define-reason (double-on-a-file ?man ?to)
  "A rook or the queen joins a rook on a file where we have no pawn."
  #:when ((major ?man) (empty ?to) (not (on-one-file ?man ?to)) (clear-file ?to) (ours ?rook) (rook ?rook) (on-one-file ?rook ?to) (would-attack ?man ?to ?rook))
  #:holding ((on-one-file ?man ?to))
  #:theme file
  #:weight (if (rook ?man) 53 33)
  #:say "doubles up on the {?to:file}-file"
  #:example ("7Q/R7/8/2R1p1k1/8/4K3/8/8 w" "Rac7")
  #:near-miss ("7Q/R7/8/2R1p1k1/8/4K3/8/8 w" "Rb7"))

(define-reason (lift-a-rook ?man ?to)
  "A rook goes up to a rank along which it can reach their king's side."
  #:when ((rook ?man) (<= (rank ?man) 2) (>= (rank ?to) 3) (<= (rank ?to) 4) (empty ?to) (we-can-attack) (their-king ?king)
          (would-reach ?man ?to ?post) (= (rank ?post) (rank ?to)) (on-one-file ?post ?king) (safe ?man ?to))
  #:holding ((>= (rank ?man) 3))
  #:theme kingAttack
  #:weight 37
  #:say "lifts the rook, which can swing across to {?post}"
  #:example ("3r3r/p4k2/4pp2/2P5/1q5P/4Q2K/PP6/2R3R1 w" "Rg4")
  #:near-miss ("3r3r/p4k2/4pp2/2P5/1q5P/4Q2K/PP6/2R3R1 w" "Rg5"))

(define-reason (activate-a-rook ?man ?to)
  "In an ending a rook goes into their half."
  #:when ((rook ?man) (<= (rank ?man) 4) (>= (rank ?to) 5) (empty ?to) (not (middlegame)) (not (checks ?man ?to)))
  #:holding ((>= (rank ?man) 5))
  #:theme activity
  #:weight 29
  #:say "makes the rook active in {them}'s half"
  #:example ("8/5k2/5r2/6K1/7P/8/8/8 b" "Rf3")
  #:near-miss ("8/5k2/5r2/6K1/7P/8/8/8 b" "Rf5+"))

(define-reason (rook-on-the-seventh ?man ?to)
  "A rook reaches the rank of their unmoved pawns, or shuts their king on the last."
  #:when ((rook ?man) (= (rank ?to) 7) (not (= (rank ?man) 7)) (empty ?to)
          (or (exists (their-pawn ?pawn) (= (rank ?pawn) 7)) (exists (their-king ?king) (= (rank ?king) 8))))
  #:holding ((>= (rank ?man) 7))
  #:theme seventhRank
  #:weight 56
  #:say "invades the {?to:rank} rank"
  #:example ("8/2p5/6RP/P7/6r1/1K4k1/8/6q1 w" "Rg7")
  #:near-miss ("8/2p5/6RP/P7/6r1/1K4k1/8/6q1 w" "Rf6"))

(define-reason (rook-behind-our-passer ?man ?to)
  "A rook goes behind a passed pawn of ours."
  #:when ((rook ?man) (passed-pawn ?pawn) (on-one-file ?pawn ?to) (< (rank ?to) (rank ?pawn)) (newly-attacks ?man ?to ?pawn))
  #:holding ((on-one-file ?man ?to))
  #:theme passedPawn
  #:weight 55
  #:say "puts the rook behind the passed {?pawn:file}-pawn, to support its advance"
  #:example ("4k3/R7/4p3/3p2K1/4r2P/1p6/8/8 b" "Rb4")
  #:near-miss ("4k3/R7/4p3/3p2K1/4r2P/1p6/8/8 b" "Ra4"))

(define-reason (rook-behind-their-passer ?man ?to)
  "A rook goes behind a passed pawn of theirs."
  #:when ((rook ?man) (their-passer ?pawn) (on-one-file ?pawn ?to) (> (rank ?to) (rank ?pawn)) (newly-attacks ?man ?to ?pawn))
  #:holding ((on-one-file ?man ?to))
  #:theme passedPawn
  #:weight 56
  #:say "gets the rook behind {them}'s passed {?pawn:file}-pawn, to hold it back"
  #:example ("8/5P2/3k4/7p/4Q2P/P3K3/3r4/8 b" "Rf2")
  #:near-miss ("8/5P2/3k4/7p/4Q2P/P3K3/3r4/8 b" "Re2+"))

(define-reason (cut-off-the-king ?man ?to)
  "In an ending a rook fences their king off from a passed pawn."
  #:when ((rook ?man) (ending) (not (on-one-file ?man ?to)) (open-file ?to) (their-king ?king) (passed-pawn ?pawn) (= (count ?rook (ours ?rook) (piece ?rook)) 1)
          (not (their-passer ?other) (>= (- 9 (rank ?other)) (rank ?pawn)))
          (< (* (- (file ?king) (file ?to)) (- (file ?pawn) (file ?to))) 0))
  #:holding ((on-one-file ?man ?to))
  #:theme file
  #:weight 54
  #:say "cuts the king off from {?pawn}"
  #:example ("8/5k2/8/P7/8/8/r7/1R4K1 w" "Re1")
  #:near-miss ("8/5k2/8/P7/8/8/r7/1R4K1 w" "Rb2"))

;;; Posts.

(define-reason (widen-the-scope ?man ?to)
  "A piece that had few squares gets several more."
  #:when ((piece ?man) (empty ?to) (<= (scope ?man ?man) (if (queen ?man) 8 4)) (>= (scope ?man ?to) (+ (scope ?man ?man) 2))
          (>= (rank ?to) (min 3 (rank ?man))))
  #:holding ((>= (scope ?man ?man) 4))
  #:theme activity
  #:weight 16
  #:say "brings the {?man:role}, which did little on {?man:square}, into play"
  #:example ("6k1/5ppp/8/8/8/8/5PPP/N5K1 w" "Nb3")
  #:near-miss ("6k1/5ppp/8/8/3N4/8/5PPP/6K1 w" "Nb3"))

(define-reason (fight-for-a-square ?man ?to)
  "A piece bears on an empty central square that they cover too."
  #:when ((piece ?man) (empty ?to) (middlegame) (newly-attacks ?man ?to ?square) (in-the-centre ?square) (empty ?square)
          (>= (guards-of ?square) 1) (>= (attackers-of ?square) 1))
  #:holding ((keeps-its-aim ?man ?to ?square))
  #:theme centre
  #:weight (if (for-them (hole ?square)) 25 21)
  #:say "adds to {us}'s control of {?square}"
  #:example ("8/pp3k2/6p1/3q4/P5Q1/4R3/3B4/4n2K w" "Re4")
  #:near-miss ("8/pp3k2/6p1/3q4/P5Q1/4R3/3B4/4n2K w" "Rf3+"))

(define-reason (centralise-a-piece ?man ?to)
  "A knight, a bishop or the queen takes a central post from which no pawn can drive it at once."
  #:when ((piece ?man) (not (rook ?man)) (empty ?to) (>= (centrality ?to) (if (knight ?man) 5 6)) (>= (rank ?to) 4)
          (> (centrality ?to) (centrality ?man)))
  #:holding ((>= (centrality ?man) 5))
  #:theme activity
  #:weight (if (can-be-kicked ?to) 27 38)
  #:say "centralises the {?man:role}"
  #:example ("8/8/8/2Q5/8/5K1P/2Q5/k7 w" "Qe5#")
  #:near-miss ("8/8/8/2Q5/8/5K1P/2Q5/k7 w" "Q5f5"))

(define-reason (come-back-from-the-rim ?man ?to)
  "A knight on the edge heads for the middle."
  #:when ((knight ?man) (or (on-the-rim ?man) (= (rank ?man) 1)) (empty ?to) (> (centrality ?to) (centrality ?man)) (not (on-the-rim ?to)))
  #:holding ((not (on-the-rim ?man)) (> (rank ?man) 1))
  #:theme development
  #:weight 34
  #:say "brings the knight back into play"
  #:example ("8/2B5/8/p7/P7/2p2kP1/8/N5K1 w" "Nc2")
  #:near-miss ("8/2B5/8/p7/P7/2p2kP1/8/N5K1 w" "Bf4"))

(define-reason (take-the-long-diagonal ?man ?to)
  "A bishop goes to a long diagonal that is open to the centre."
  #:when ((bishop ?man) (empty ?to) (on-a-long-diagonal ?to) (not (on-a-long-diagonal ?man)) (>= (grip ?man ?to) 1))
  #:holding ((on-a-long-diagonal ?man))
  #:theme development
  #:weight 36
  #:say "puts the bishop on the long diagonal"
  #:example ("8/2B5/8/7K/6P1/5k2/8/8 w" "Be5")
  #:near-miss ("8/2B5/8/7K/6P1/5k2/8/8 w" "Bf4"))

(define-reason (free-the-bad-bishop ?man ?to)
  "A bishop that our pawns hem in gets outside them."
  #:when ((bad-bishop ?man) (empty ?to) (>= (scope ?man ?to) (+ (scope ?man ?man) 2)) (> (rank ?man) 1))
  #:holding ((>= (scope ?man ?man) 4))
  #:theme activity
  #:weight 35
  #:say "finds a better diagonal for the bishop that its own pawns hem in"
  #:example ("8/5Nk1/p2p2p1/2pBb3/2PpN1PP/PP1P4/1B2K3/8 b" "Bf4")
  #:near-miss ("8/5Nk1/p2p2p1/2pBb3/2PpN1PP/PP1P4/1B2K3/8 b" "Bh2"))

(define-reason (head-for-an-outpost ?man ?to)
  "A knight comes within one move of an outpost."
  #:when ((knight ?man) (empty ?to) (outpost ?post) (not (holds-ours ?post)) (empty ?post) (newly-attacks ?man ?to ?post) (not (outpost ?to))
          (>= (+ (rank ?post) (centrality ?post)) 9))
  #:holding ((or (same ?man ?post) (attacks ?man ?post)))
  #:theme outpost
  #:weight (+ 38 (rank ?post))
  #:say "heads for the outpost on {?post}"
  #:example ("8/5p2/6k1/R2N4/4PK2/6P1/8/5b2 w" "Ne3")
  #:near-miss ("8/5p2/6k1/R2N4/4PK2/6P1/8/5b2 w" "Nc3"))

(define-reason (settle-in-a-hole ?man ?to)
  "A knight goes to a square in their half that no pawn of theirs can attack."
  #:when ((knight ?man) (empty ?to) (>= (rank ?to) 5) (<= (rank ?to) 6) (not (on-the-rim ?to)) (hole ?to))
  #:holding ((same ?man ?to))
  #:theme outpost
  #:weight 44
  #:say "plants the knight where no pawn can drive it off"
  #:example ("8/5pk1/3R4/8/b3PN2/4K1P1/8/8 w" "Nd5")
  #:near-miss ("8/5pk1/3R4/8/b3PN2/4K1P1/8/8 w" "Ne6+"))

(define-reason (take-an-outpost ?man ?to)
  "A knight or a bishop goes to an outpost."
  #:when ((minor ?man) (empty ?to) (outpost ?to))
  #:holding ((same ?man ?to))
  #:theme outpost
  #:weight (if (knight ?man) 58 (if (>= (rank ?to) 5) 45 32))
  #:say "puts the {?man:role} on an outpost, where no pawn can drive it off"
  #:example ("7k/8/8/R7/6PK/7P/8/1Br5 w" "Bf5")
  #:near-miss ("7k/8/8/R7/6PK/7P/8/1Br5 w" "Be4"))

(define-reason (blockade-a-pawn ?man ?to)
  "A piece stands in front of a passed pawn or an isolated centre pawn."
  #:when ((not (pawn ?man)) (empty ?to) (their-pawn ?pawn) (next-square ?pawn ?to)
          (for-them (or (passed-pawn ?pawn) (and (isolated-pawn ?pawn) (central-file ?pawn)))))
  #:holding ((same ?man ?to))
  #:theme blockade
  #:weight (if (minor ?man) 59 50)
  #:say "blockades {?pawn}"
  #:example ("8/3r4/1p3k2/1P6/3pK3/8/8/8 w" "Kd3")
  #:near-miss ("8/3r4/1p3k2/1P6/3pK3/8/8/8 w" "Kf3"))

;;; Pressure.

(define-reason (eye-a-pawn ?man ?to)
  "A piece attacks a pawn that no pawn guards, or a centre pawn."
  #:when ((piece ?man) (empty ?to) (newly-attacks ?man ?to ?pawn) (their-pawn ?pawn) (or (not (pawn-guarded ?pawn)) (and (in-the-centre ?pawn) (pawn-backed ?pawn))))
  #:holding ((keeps-its-aim ?man ?to ?pawn))
  #:theme pressure
  #:weight (+ 24 (centrality ?pawn) (* 7 (min 2 (attackers-of ?pawn))))
  #:say "puts pressure on {?pawn}"
  #:example ("8/8/6B1/3K4/5P1k/8/1b6/8 b" "Bc1")
  #:near-miss ("8/8/6B1/3K4/5P1k/8/1b6/8 b" "Ba1"))

(define-reason (press-a-pinned-piece ?man ?to)
  "A piece joins in against one that is pinned."
  #:when ((piece ?man) (empty ?to) (true-pin ?pinner ?front ?back) (distinct ?pinner ?man) (piece ?front) (newly-attacks ?man ?to ?front))
  #:holding ((keeps-its-aim ?man ?to ?front))
  #:theme pressure
  #:weight 52
  #:say "adds pressure on {?front}, which is pinned to {?back}"
  #:example ("4k3/5p2/4n3/8/8/8/8/K3RB2 w" "Bc4")
  #:near-miss ("4k3/5p2/4n3/8/8/8/8/K3RB2 w" "Bd3"))

(define-reason (tie-down-a-guard ?man ?to)
  "A piece attacks a pawn that only one piece guards."
  #:when ((piece ?man) (empty ?to) (newly-attacks ?man ?to ?pawn) (their-pawn ?pawn) (sole-guard ?guard ?pawn) (piece ?guard)
          (not (theirs ?backer) (x-rays ?backer ?guard ?pawn)))
  #:holding ((keeps-its-aim ?man ?to ?pawn))
  #:theme pressure
  #:weight (if (middlegame) 36 43)
  #:say "ties {?guard} to the defence of {?pawn}"
  #:example ("8/3nk3/8/3Q4/4P3/6K1/8/8 b" "Nf6")
  #:near-miss ("8/3nk3/8/3Q4/4P3/6K1/8/8 b" "Ne5"))

(define-reason (besiege-a-weak-pawn ?man ?to)
  "A piece attacks a pawn that is isolated or backward."
  #:when ((piece ?man) (empty ?to) (newly-attacks ?man ?to ?pawn) (their-pawn ?pawn) (for-them (or (isolated-pawn ?pawn) (backward-pawn ?pawn))))
  #:holding ((keeps-its-aim ?man ?to ?pawn))
  #:theme pressure
  #:weight (+ (if (clear-file ?pawn) 42 30) (* 5 (min 2 (attackers-of ?pawn))))
  #:say "bears down on the weak pawn on {?pawn:square}"
  #:example ("8/8/6B1/3K4/5P1k/8/1b6/8 b" "Bc1")
  #:near-miss ("8/8/6B1/3K4/5P1k/8/1b6/8 b" "Ba1"))

(define-reason (open-a-line ?man ?to)
  "The piece steps out of the way of a bishop or a rook, which then attacks something."
  #:when ((not (pawn ?man)) (masked-attack ?slider ?man ?target) (not (queen ?slider)) (not (pawn-guarded ?target)) (not (king ?target)))
  #:after ((attacks ?slider ?target))
  #:holding ((attacks ?slider ?target))
  #:theme discovery
  #:weight 35
  #:say "opens the line of {?slider} against {?target}"
  #:example ("5rk1/1R2Qp2/5Ppp/8/1p6/7P/7K/8 w" "Qxf8+")
  #:near-miss ("5rk1/1R2Qp2/5Ppp/8/1p6/7P/7K/8 w" "Qd7"))

(define-reason (pin-a-piece ?man ?to)
  "A piece pins a knight or a bishop to the king or the queen."
  #:when ((empty ?to) (slider ?man) (theirs ?front) (piece ?front) (not (pin _ ?front _)))
  #:after ((true-pin ?man ?front ?back) (>= (value ?back) 9))
  #:holding ((keeps-its-aim ?man ?to ?front))
  #:theme pin
  #:weight 48
  #:say "pins {?front} to {?back}"
  #:example ("4k3/8/2n5/8/8/8/8/K4B2 w" "Bb5")
  #:near-miss ("4k3/8/2n5/8/8/8/8/K4B2 w" "Bc4"))

(define-reason (join-the-attack ?man ?to)
  "A piece aims at a square next to their king, which another attacks too."
  #:when ((piece ?man) (empty ?to) (we-can-attack) (their-king ?king) (adjacent ?king ?square) (newly-attacks ?man ?to ?square)
          (> (siege ?man ?to) (siege ?man ?man)) (not (checks ?man ?to)))
  #:holding ((keeps-its-aim ?man ?to ?square))
  #:theme kingAttack
  #:weight (+ 26 (* 9 (min 2 (king-pressure))) (* 7 (min 1 (attackers-of ?square))))
  #:say "aims the {?man:role} at {?square:square}, next to the king"
  #:example ("Q7/8/4k3/8/6P1/8/6K1/4B3 w" "Qa1")
  #:near-miss ("Q7/8/4k3/8/6P1/8/6K1/4B3 w" "Qa2+"))

(define-reason (form-a-battery ?man ?to)
  "The queen and a bishop line up against a square next to their king."
  #:when ((empty ?to) (or (queen ?man) (bishop ?man)) (their-king ?king))
  #:after ((ours ?partner) (or (queen ?partner) (bishop ?partner)) (attacks ?man ?partner) (attacks ?partner ?man) (adjacent ?king ?square)
           (or (x-rays ?man ?partner ?square) (x-rays ?partner ?man ?square)))
  #:holding ((keeps-its-aim ?man ?to ?square))
  #:theme kingAttack
  #:weight 47
  #:say "lines up with {?partner} against {?square:square}"
  #:example ("8/8/8/2Q5/8/5K1P/5Q2/1k6 w" "Qfc2+")
  #:near-miss ("8/8/8/2Q5/8/5K1P/5Q2/1k6 w" "Qb2+"))

(define-reason (approach-their-king ?man ?to)
  "The queen or a knight comes over to their king's wing."
  #:when ((or (queen ?man) (knight ?man)) (empty ?to) (we-can-attack) (their-king ?king) (not (central-file ?king)) (same-wing ?to ?king)
          (>= (rank ?to) 3) (<= (distance ?to ?king) (if (queen ?man) 5 3)) (< (distance ?to ?king) (distance ?man ?king)) (not (central-file ?to)))
  #:holding ((same-wing ?man ?king))
  #:theme kingAttack
  #:weight 30
  #:say "brings the {?man:role} over towards {them}'s king"
  #:example ("5Q2/8/8/8/8/2k2KQP/8/8 w" "Qc5+")
  #:near-miss ("5Q2/8/8/8/8/2k2KQP/8/8 w" "Qfd6"))

;;; Support.

(define-reason (guard-a-loose-piece ?man ?to)
  "A piece guards a pawn or a piece that had no guard, and that is attacked or can be."
  #:when ((not (pawn ?man)) (empty ?to) (newly-attacks ?man ?to ?ward) (ours ?ward) (not (king ?ward)) (not (major ?ward)) (= (attackers-of ?ward) 0)
          (theirs ?enemy) (piece ?enemy) (aims-at ?enemy ?ward))
  #:holding ((keeps-its-aim ?man ?to ?ward))
  #:theme guard
  #:weight 24
  #:say "guards {?ward}, which had no guard"
  #:example ("8/7p/5k2/6r1/p5K1/P7/1r5B/8 w" "Kh3")
  #:near-miss ("8/7p/5k2/6r1/p5K1/P7/1r5B/8 w" "Kh4"))

(define-reason (relieve-the-pressure ?man ?to)
  "A piece or a pawn guards something that is attacked as often as it is guarded."
  #:when ((empty ?to) (newly-attacks ?man ?to ?ward) (ours ?ward) (not (king ?ward)) (not (queen ?ward)) (guards ?enemy ?ward)
          (>= (guards-of ?ward) (attackers-of ?ward)) (or (not (pawn-backed ?ward)) (pawn ?enemy)))
  #:holding ((keeps-its-aim ?man ?to ?ward))
  #:theme guard
  #:weight (+ 35 (centrality ?ward) (if (pawn ?man) 4 0))
  #:say "supports {?ward} against the pressure of {?enemy}"
  #:example ("8/5k2/5n2/4Q3/4P3/6K1/8/8 w" "Kf3")
  #:near-miss ("8/5k2/5n2/4Q3/4P3/6K1/8/8 w" "Kf2"))

(define-reason (cover-the-king ?man ?to)
  "A piece guards a square next to our king on which their pieces bear."
  #:when ((piece ?man) (empty ?to) (middlegame) (our-king ?king) (adjacent ?king ?square) (newly-attacks ?man ?to ?square) (guards ?enemy ?square) (piece ?enemy)
          (> (cover ?man ?to) (cover ?man ?man)))
  #:holding ((keeps-its-aim ?man ?to ?square))
  #:theme kingSafety
  #:weight (+ 18 (* 11 (min 3 (king-peril))))
  #:say "shores up the king, by guarding {?square:square}"
  #:example ("3k4/p1r4p/3K4/1P3p2/8/8/4N3/3q4 w" "Nd4")
  #:near-miss ("3k4/p1r4p/3K4/1P3p2/8/8/4N3/3q4 w" "Ke5"))

(define-reason (guard-an-entry-square ?man ?to)
  "A piece covers a square in our half to which a rook or a knight of theirs could safely come."
  #:when ((not (pawn ?man)) (empty ?to) (newly-attacks ?man ?to ?square) (empty ?square) (<= (rank ?square) 4) (>= (rank ?square) 2)
          (theirs ?enemy) (can-move ?enemy ?square) (or (and (rook ?enemy) (= (rank ?square) 2)) (and (knight ?enemy) (for-them (hole ?square)) (not (on-the-rim ?square))))
          (= (attackers-of ?square) 0))
  #:holding ((keeps-its-aim ?man ?to ?square))
  #:theme prophylaxis
  #:weight 33
  #:say "covers {?square}, where {?enemy} could have come in"
  #:example ("8/8/1p6/1P2k3/8/2r1K3/8/8 w" "Kd2")
  #:near-miss ("8/8/1p6/1P2k3/8/2r1K3/8/8 w" "Ke2"))

(define-reason (break-a-pin ?man ?to)
  "A knight or a bishop of ours was pinned, and no longer is."
  #:when ((for-them (true-pin ?pinner ?front ?back)) (piece ?front) (>= (value ?back) 9) (distinct ?front ?man) (empty ?to))
  #:after ((not (for-them (pin _ ?front _))))
  #:holding ((not (for-them (pin _ ?front _))))
  #:theme pin
  #:weight 47
  #:say "breaks the pin on {?front}"
  #:example ("8/8/6p1/R4nk1/8/4r3/2KN1p2/8 b" "Kg4")
  #:near-miss ("8/8/6p1/R4nk1/8/4r3/2KN1p2/8 b" "Kh5"))

(define-reason (leave-the-line ?man ?to)
  "The queen or the king leaves a line on which one piece screens it from their rook or bishop."
  #:when ((>= (value ?man) 9) (empty ?to) (theirs ?slider) (< (value ?slider) 9) (x-rays ?slider ?screen ?man) (not (aims-at ?slider ?to)) (not (castling-move ?man ?to)))
  #:holding ((not (aims-at ?slider ?man)))
  #:theme prophylaxis
  #:weight (if (pawn ?screen) 31 39)
  #:say "takes the {?man:role} off the line of {?slider}"
  #:example ("7k/8/4B3/R7/3r2PK/7P/8/8 w" "Kg5")
  #:near-miss ("7k/8/4B3/R7/3r2PK/7P/8/8 w" "Rg5"))

(define-reason (hold-up-a-passer ?man ?to)
  "A piece covers a square in the path of their advanced passed pawn."
  #:when ((piece ?man) (empty ?to) (their-passer ?pawn) (<= (rank ?pawn) 4) (ahead ?pawn ?square) (empty ?square) (newly-attacks ?man ?to ?square)
          (not (bars ?man ?man ?pawn)))
  #:holding ((exists (ahead ?pawn ?stop) (keeps-its-aim ?man ?to ?stop)))
  #:theme passedPawn
  #:weight (- 66 (* 5 (rank ?pawn)) (distance ?pawn ?square))
  #:say "holds up the passed {?pawn:file}-pawn by covering {?square}"
  #:example ("8/8/6B1/3K1P2/7k/8/8/2b5 b" "Bg5")
  #:near-miss ("8/8/6B1/3K1P2/7k/8/8/2b5 b" "Bf4"))

(define-reason (escort-a-passer ?man ?to)
  "A piece covers the next square of our advanced passed pawn."
  #:when ((piece ?man) (empty ?to) (passed-pawn ?pawn) (>= (rank ?pawn) 5) (next-square ?pawn ?square) (newly-attacks ?man ?to ?square))
  #:holding ((keeps-its-aim ?man ?to ?square))
  #:theme passedPawn
  #:weight (+ 18 (* 5 (rank ?pawn)))
  #:say "helps the passed {?pawn:file}-pawn on by covering {?square:square}"
  #:example ("8/8/4k3/6P1/8/8/6K1/Q3B3 w" "Qf6+")
  #:near-miss ("8/8/4k3/6P1/8/8/6K1/Q3B3 w" "Qe5+"))

;;; Trades that are sought or shunned.

(define-reason (challenge-a-piece ?man ?to)
  "A piece offers itself for one of theirs that stands better."
  #:when ((piece ?man) (empty ?to) (newly-attacks ?man ?to ?enemy) (theirs ?enemy) (= (value ?enemy) (value ?man)) (<= (rank ?enemy) 5))
  #:holding ((or (keeps-its-aim ?man ?to ?enemy) (not (ours ?man))))
  #:theme trade
  #:weight (if (<= (rank ?enemy) 4) 50 42)
  #:say "challenges the active {?enemy:role} on {?enemy:square}"
  #:example ("8/5p2/6k1/R2N4/4P3/4K1P1/8/3b4 w" "Nc3")
  #:near-miss ("8/5p2/6k1/R2N4/4P3/4K1P1/8/3b4 w" "Nb4"))

(define-reason (offer-a-trade ?man ?to)
  "A piece faces its like, which has more squares."
  #:when ((piece ?man) (empty ?to) (newly-attacks ?man ?to ?enemy) (theirs ?enemy) (attacks ?enemy ?to) (= (value ?enemy) (value ?man))
          (> (scope ?enemy ?enemy) (scope ?man ?man)))
  #:holding ((or (keeps-its-aim ?man ?to ?enemy) (not (ours ?man))))
  #:theme trade
  #:weight 41
  #:say "offers to trade the {?man:role} for {?enemy}, which has more room"
  #:example ("2R3R1/1p1r4/1k6/8/PP6/6K1/8/8 w" "Rcd8")
  #:near-miss ("2R3R1/1p1r4/1k6/8/PP6/6K1/8/8 w" "Rce8"))

(define-reason (aim-to-double-pawns ?man ?to)
  "A knight or a bishop attacks one that only a pawn can avenge, and that pawn would be doubled."
  #:when ((minor ?man) (empty ?to) (newly-attacks ?man ?to ?enemy) (theirs ?enemy) (minor ?enemy) (pawn-guarded ?enemy)
          (not (guards ?guard ?enemy) (not (pawn ?guard))) (their-pawn ?pawn) (on-one-file ?pawn ?enemy))
  #:holding ((or (keeps-its-aim ?man ?to ?enemy) (not (ours ?man))))
  #:theme trade
  #:weight 40
  #:say "is ready to take {?enemy} and double {them}'s pawns"
  #:example ("5R2/6k1/pn6/1pppN2p/3b4/PP2r2P/2P3P1/3Q2K1 w" "Nf3")
  #:near-miss ("5R2/6k1/pn6/1pppN2p/3b4/PP2r2P/2P3P1/3Q2K1 w" "Ng4"))

(define-reason (gain-time ?man ?to)
  "A piece or a pawn attacks a more valuable one, which then leaves."
  #:when ((empty ?to) (newly-attacks ?man ?to ?enemy) (theirs ?enemy) (piece ?enemy) (> (value ?enemy) (value ?man)) (same ?enemy ?post))
  #:holding ((or (distinct ?enemy ?post) (not (theirs ?enemy))))
  #:theme tempo
  #:weight 45
  #:say "gains time by attacking {?enemy}"
  #:example ("8/3nk3/8/3Q4/4P3/6K1/8/8 b" "Nf6")
  #:near-miss ("8/3nk3/8/3Q4/4P3/6K1/8/8 b" "Ne5"))

(define-reason (offer-a-trade-when-ahead ?man ?to)
  "With more material, a piece offers itself for its like."
  #:when ((piece ?man) (empty ?to) (>= (balance) 1) (newly-attacks ?man ?to ?enemy) (theirs ?enemy) (= (value ?enemy) (value ?man)) (attacks ?enemy ?to))
  #:holding ((>= (balance) 1))
  #:theme trade
  #:weight (if (>= (balance) 2) 57 46)
  #:say "offers to trade off {?enemy}, since {us} is ahead in material"
  #:example ("2R3R1/1p1r4/1k6/8/PP6/6K1/8/8 w" "Rcd8")
  #:near-miss ("2R3R1/1p1r4/1k6/8/PP6/6K1/8/8 w" "Rce8"))

(define-reason (keep-a-piece ?man ?to)
  "A bishop or the queen steps away from a trade."
  #:when ((empty ?to) (guards ?enemy ?man) (piece ?man) (= (value ?enemy) (value ?man)) (= (loss ?man) 0) (not (attacks ?enemy ?to)))
  #:holding ((ours ?man) (piece ?man))
  #:theme trade
  #:weight (if (and (bishop ?man) (knight ?enemy)) 54 (if (queen ?man) 49 37))
  #:say "keeps the {?man:role} from being traded for {?enemy}"
  #:example ("2R3R1/1pr5/1k6/8/PP4K1/8/8/8 b" "Re7")
  #:near-miss ("2R3R1/1pr5/1k6/8/PP4K1/8/8/8 b" "Rxc8"))

;;; Checks.

(define-reason (chase-the-king ?man ?to)
  "A check makes their king move."
  #:when ((checks ?man ?to) (empty ?to) (not (blocker ?man ?to _)) (their-king ?king) (same ?king ?home))
  #:holding ((distinct ?king ?home))
  #:theme check
  #:weight 40
  #:say "drives the king from {?home} with check"
  #:example ("5Q2/8/8/8/8/2k2KQP/8/8 w" "Qc5+")
  #:near-miss ("5Q2/8/8/8/8/2k2KQP/8/8 w" "Qfd6"))

(define-reason (force-a-block ?man ?to)
  "A check leaves their king no move, so that a piece has to go into a pin."
  #:when ((checks ?man ?to) (empty ?to) (not (flight ?man ?to _)) (blocker ?man ?to ?blocker) (piece ?blocker))
  #:holding ((pin ?man ?blocker _))
  #:theme check
  #:weight 50
  #:say "forces {?blocker} into a pin"
  #:example ("3k4/7p/8/1r4P1/8/2R5/r7/5K2 b" "Rb1+")
  #:near-miss ("3k4/7p/8/1r4P1/8/2R5/r7/5K2 b" "Rbb2"))

(define-reason (gain-time-by-check ?man ?to)
  "A check brings a piece forward."
  #:when ((checks ?man ?to) (empty ?to) (piece ?man))
  #:holding ((ours ?man))
  #:theme check
  #:weight 23
  #:say "brings the {?man:role} to {?to} with gain of time"
  #:example ("5Q2/8/8/8/8/2k2KQP/8/8 w" "Qc5+")
  #:near-miss ("5Q2/8/8/8/8/2k2KQP/8/8 w" "Qfd6"))

(define-reason (interpose ?man ?to)
  "A piece blocks a check."
  #:when ((our-king ?king) (guards ?checker ?king) (between ?checker ?king ?to))
  #:holding ()
  #:theme evasion
  #:weight 170
  #:say "blocks the check from {?checker}"
  #:example ("4k2K/2R5/4p3/3p3q/1r6/8/8/8 w" "Rh7")
  #:near-miss ("4k2K/2R5/4p3/3p3q/1r6/8/8/8 w" "Kg7"))

(define-reason (step-out-of-check ?man ?to)
  "The king leaves a check."
  #:when ((king ?man) (empty ?to) (guards ?checker ?man))
  #:holding ()
  #:theme evasion
  #:weight 170
  #:say "steps out of the check from {?checker}"
  #:example ("8/8/3b4/4K3/2B2P2/6k1/8/8 w" "Kd5")
  #:near-miss ("8/8/3b4/4K3/2B2P2/6k1/8/8 w" "Kxd6"))
