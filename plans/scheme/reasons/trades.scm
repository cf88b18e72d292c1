;;; Who gains by a trade
;;; The second board is the one after the exchange. The words follow "trades knights on d4, and".

(define-reason (take-with-development ?man ?to)
  "A piece comes off the first rank by taking, and stays."
  #:kind trades
  #:when ((undeveloped ?man) (middlegame))
  #:after ((ours ?man))
  #:theme development
  #:weight 18
  #:say "brings the {?man:role} into play"
  #:example ("4n2Q/7B/6P1/3p4/3k1P2/8/p6K/8 b" "Ng7")
  #:near-miss ("4n2Q/7B/6P1/3p4/3k1P2/8/p6K/8 b" "Ke4"))

(define-reason (take-towards-the-centre ?man ?to)
  "Of two pawns that could take, the outer one does."
  #:kind trades
  #:when ((pawn ?man) (our-pawn ?other) (attacks ?other ?to) (> (centrality ?other) (centrality ?man)))
  #:after ((ours ?man))
  #:theme centre
  #:weight 20
  #:say "brings a pawn nearer to the centre"
  #:example ("2k5/1R6/5PP1/8/8/4NK2/8/8 w" "g7")
  #:near-miss ("2k5/1R6/5PP1/8/8/4NK2/8/8 w" "Rg7"))

(define-reason (open-a-diagonal-by-trade ?man ?to)
  "A pawn's capture lengthens the diagonal of a bishop of ours."
  #:kind trades
  #:when ((pawn ?man) (ours ?bishop) (bishop ?bishop) (x-rays ?bishop ?man ?far) (>= (distance ?man ?far) 2) (> (rank ?far) (rank ?man)))
  #:after ((attacks ?bishop ?far))
  #:theme diagonal
  #:weight 23
  #:say "opens the diagonal of {?bishop}"
  #:example ("8/2b5/8/3PK3/2B2P2/6k1/8/8 w" "d6")
  #:near-miss ("8/2b5/8/3PK3/2B2P2/6k1/8/8 w" "Ke6"))

(define-reason (keep-the-pawns-whole ?man ?to)
  "A piece takes where a pawn could have, but would have been doubled."
  #:kind trades
  #:when ((piece ?man) (our-pawn ?pawn) (attacks ?pawn ?to) (our-pawn ?other) (on-one-file ?other ?to))
  #:after ((ours ?man))
  #:theme structure
  #:weight 24
  #:say "avoids doubled pawns"
  #:example ("8/3k4/4p1K1/3p4/R6P/1p2r3/8/8 b" "Re4")
  #:near-miss ("8/3k4/4p1K1/3p4/R6P/1p2r3/8/8 b" "Rd3"))

(define-reason (trade-rather-than-retreat ?man ?to)
  "A piece that another of theirs was about to win takes first."
  #:kind trades
  #:when ((piece ?man) (> (loss ?man) 0) (guards ?enemy ?man) (distinct ?enemy ?to))
  #:theme tempo
  #:weight 35
  #:say "so loses no time in retreating from the attack by {?enemy}"
  #:example ("rn1qkb1r/1p1bpppp/p4n2/1B6/4P3/2N5/PPPP1PPP/R1BQK1NR w KQkq" "Bxd7+")
  #:near-miss ("rn1qkb1r/pp1bpppp/5n2/1B6/4P3/2N5/PPPP1PPP/R1BQK1NR w KQkq" "Bxd7+"))

(define-reason (open-a-file-by-trade ?man ?to)
  "A pawn's capture leaves its file free of our pawns, while we have a rook."
  #:kind trades
  #:when ((pawn ?man) (same ?man ?left) (ours ?rook) (rook ?rook) (not (theirs ?enemy) (rook ?enemy) (on-one-file ?enemy ?man))
          (not (shelter-pawn ?man) (middlegame)))
  #:after ((clear-file ?left))
  #:theme file
  #:weight (if (on-one-file ?rook ?man) 36 22)
  #:say "opens the {?man:file}-file for a rook"
  #:example ("8/5P1k/5K2/R7/8/7P/8/8 w" "f8=R")
  #:near-miss ("8/5P1k/5K2/R7/8/7P/8/8 w" "Ke7"))

(define-reason (open-a-file-at-the-king ?man ?to)
  "A pawn's capture clears a file next to their king, and away from ours, while we can attack."
  #:kind trades
  #:when ((pawn ?man) (same ?man ?left) (their-king ?king) (<= (abs (- (file ?man) (file ?king))) 1) (not (central-file ?king))
          (our-king ?own) (not (same-wing ?own ?king)) (ours ?rook) (rook ?rook) (not (theirs ?rival) (rook ?rival) (on-one-file ?rival ?man)))
  #:after ((clear-file ?left) (we-can-attack))
  #:theme kingAttack
  #:weight 56
  #:say "opens the {?man:file}-file against the king"
  #:example ("6k1/8/3p4/3P1q2/2K5/8/2p5/4r3 b" "c1=Q+")
  #:near-miss ("6k1/8/3p4/3P1q2/2K5/8/2p5/4r3 b" "Rc1"))

(define-reason (enter-an-ending ?man ?to)
  "The queens go, and few pieces are left."
  #:kind trades
  #:when ((queen ?man) (= (value ?to) 9))
  #:after ((king-can-fight) (not (ours ?man)))
  #:theme simplification
  #:weight 21
  #:say "takes the game into an ending"
  #:example ("8/4k3/p7/5p2/2P1q3/1P2Q3/5PKP/8 w" "Qxe4+")
  #:near-miss ("8/4k3/p7/5p2/2P1q3/1P2Q3/5PKP/8 w" "Qf3"))

(define-reason (swap-for-a-centre-pawn ?man ?to)
  "A side pawn goes for one of their centre pawns."
  #:kind trades
  #:when ((pawn ?man) (not (central-file ?man)) (central-file ?to) (= (value ?to) 1) (middlegame))
  #:after ((not (ours ?man)) (not (their-pawn ?to)))
  #:theme centre
  #:weight 27
  #:say "removes a centre pawn at the price of a side pawn"
  #:example ("2r2rk1/p3q3/7p/1pN2pp1/2nPP3/6PP/4Q2K/2R2R2 b" "fxe4")
  #:near-miss ("2r2rk1/p3q3/7p/1pN2pp1/2nPP3/6PP/4Q2K/2R2R2 b" "f4"))

(define-reason (break-the-bishop-pair ?man ?to)
  "One of their two bishops goes."
  #:kind trades
  #:when ((= (their-bishops-left) 2) (< (bishops-left) 2) (minor ?man))
  #:after ((= (their-bishops-left) 1))
  #:theme bishopPair
  #:weight 26
  #:say "takes away {them}'s bishop pair"
  #:example ("6k1/R7/p3p3/4P3/P5PB/7P/6BK/1r2n3 b" "Nxg2")
  #:near-miss ("6k1/R7/p3p3/4P3/P5PB/7P/6BK/1r2n3 b" "Nf3+"))

(define-reason (trade-off-a-guard ?man ?to)
  "The piece that goes was guarding a pawn that another of ours attacks."
  #:kind trades
  #:when ((same ?to ?victim) (piece ?victim) (attacks ?victim ?ward) (their-pawn ?ward)
          (ours ?attacker) (distinct ?attacker ?man) (attacks ?attacker ?ward))
  #:after ((> (attackers-of ?ward) (guards-of ?ward)) (hanging ?ward))
  #:theme pressure
  #:weight 29
  #:say "removes a guard of {?ward}"
  #:example ("r5k1/8/8/8/6K1/P4P1P/1Bq5/8 b" "Qxb2")
  #:near-miss ("6k1/8/8/8/6K1/P4P1P/1Bq5/8 b" "Qxb2"))

(define-reason (trade-off-a-king-guard ?man ?to)
  "The minor piece that goes stood by their king, which we can attack."
  #:kind trades
  #:when ((same ?to ?victim) (minor ?victim) (near-their-king ?victim) (their-king ?king) (not (central-file ?king)))
  #:after ((we-can-attack))
  #:theme kingAttack
  #:weight 30
  #:say "removes a defender of the king"
  #:example ("8/r6k/2p2Q2/4p3/2P1P1N1/5PP1/4N1K1/q4B2 b" "Qxf1+")
  #:near-miss ("8/r6k/2p2Q2/4p3/2P1P1N1/5PP1/4N1K1/q4B2 b" "Qe1"))

(define-reason (drag-the-king-out ?man ?to)
  "Their king has to take back, from its first square."
  #:kind trades
  #:when ((their-king ?king) (same ?king e8) (for-them (middlegame)))
  #:after ((same ?king ?to))
  #:theme kingAttack
  #:weight 31
  #:say "drags the king to {?to:square}, so that it cannot castle"
  #:example ("r3kb1r/p1p2pp1/2p1bn1p/8/2P1p3/BP4P1/P3PP1P/RN2K1NR w kq" "Bxf8")
  #:near-miss ("r3kb1r/p1p2pp1/2p1bn1p/8/2P1p3/BP4P1/P3PP1P/RN2K1NR w kq" "Be7"))

(define-reason (trade-off-a-weak-pawn ?man ?to)
  "An isolated, doubled or backward pawn of ours goes for one of theirs."
  #:kind trades
  #:when ((= (value ?to) 1) (or (isolated-pawn ?man) (doubled-pawn ?man) (backward-pawn ?man)))
  #:after ((not (ours ?man)))
  #:theme structure
  #:weight 32
  #:say "gets rid of the weak {?man:file}-pawn"
  #:example ("4r3/7p/5k2/4p3/p4P1K/P7/1r4bB/8 w" "fxe5+")
  #:near-miss ("4r3/7p/5k2/4p3/p4P1K/P7/1r4bB/8 w" "f5"))

(define-reason (trade-off-an-active-piece ?man ?to)
  "The piece that goes stood in our half, or in the centre."
  #:kind trades
  #:when ((same ?to ?victim) (piece ?victim) (not (queen ?victim)) (or (<= (rank ?to) 4) (in-the-centre ?to)) (piece ?man))
  #:after ((not (ours ?man)))
  #:theme activity
  #:weight 33
  #:say "gets rid of a well-placed piece"
  #:example ("r7/7P/4p1k1/2R5/8/b6R/4K3/8 w" "Rxa3")
  #:near-miss ("r7/7P/4p1k1/2R5/8/b6R/4K3/8 w" "Rb3"))

(define-reason (gain-the-bishop-pair ?man ?to)
  "A knight goes for a bishop, and only we still have two."
  #:kind trades
  #:when ((knight ?man) (= (their-bishops-left) 2))
  #:after ((= (bishops-left) 2) (= (their-bishops-left) 1))
  #:theme bishopPair
  #:weight 36
  #:say "gains the bishop pair"
  #:example ("r5k1/1Bp2ppp/4n3/2b1N3/p1P3P1/2nb2BP/PP3P2/5RK1 w" "Nxd3")
  #:near-miss ("r5k1/1Bp2ppp/4n3/2b1N3/p1P3P1/2nb2BP/PP3P2/5RK1 w" "Nxf7"))

(define-reason (trade-off-the-bad-bishop ?man ?to)
  "A bishop that our own pawns hem in goes."
  #:kind trades
  #:when ((bad-bishop ?man) (= (value ?to) 3) (<= (rank ?man) 3) (not (= (rank ?man) 3) (on-the-rim ?man)))
  #:after ((not (ours ?man)))
  #:theme badBishop
  #:weight 37
  #:say "gets rid of a bishop that its own pawns hem in"
  #:example ("6k1/5ppp/4p3/p2pP3/1b1P1P2/4P3/3B3P/6K1 w" "Bxb4")
  #:near-miss ("6k1/5ppp/4p3/p2pP3/1b1P1P2/4P3/3B3P/6K1 w" "Bc3"))

(define-reason (double-their-pawns ?man ?to)
  "The pawn that takes back is doubled."
  #:kind trades
  #:when ((their-pawn ?pawn) (attacks ?pawn ?to) (> (value ?to) 1))
  #:after ((same ?pawn ?to) (for-them (doubled-pawn ?pawn)))
  #:theme structure
  #:weight 40
  #:say "doubles {them}'s {?to:file}-pawns"
  #:example ("2r3k1/5pp1/4pq2/1n6/p1p4Q/8/1P1R3P/4K3 w" "Qxf6")
  #:near-miss ("2r3k1/5pp1/4pq2/1n6/p1p4Q/8/1P1R3P/4K3 w" "Qxc4"))

(define-reason (isolate-their-pawn ?man ?to)
  "The pawn that takes back is isolated."
  #:kind trades
  #:when ((their-pawn ?pawn) (attacks ?pawn ?to) (not (for-them (isolated-pawn ?pawn))))
  #:after ((same ?pawn ?to) (for-them (isolated-pawn ?pawn)))
  #:theme structure
  #:weight 39
  #:say "leaves {them} with an isolated pawn on {?to:square}"
  #:example ("5r1k/5B2/5KP1/R7/8/7P/8/8 b" "Rxf7+")
  #:near-miss ("5r1k/5B2/5KP1/R7/8/7P/8/8 b" "Re8"))

(define-reason (trade-off-an-attacker ?man ?to)
  "The piece that goes was one of several that bear on our king."
  #:kind trades
  #:when ((>= (king-peril) 2) (middlegame) (same ?to ?victim) (piece ?victim) (our-king ?king) (<= (distance ?victim ?king) 3)
          (exists (adjacent ?king ?square) (attacks ?victim ?square)))
  #:after ((not (ours ?man)) (< (king-peril) 2))
  #:theme kingSafety
  #:weight 41
  #:say "takes the sting out of the attack on the king"
  #:example ("8/4Q3/2k2p2/4R1p1/3P2P1/2p5/1bP5/1K6 b" "fxe5")
  #:near-miss ("8/4Q3/2k2p2/4R1p1/3P2P1/2p5/1bP5/1K6 b" "f5"))

(define-reason (trade-off-a-passer ?man ?to)
  "An advanced passed pawn of theirs goes."
  #:kind trades
  #:when ((same ?to ?victim) (their-passer ?victim) (<= (rank ?to) 4))
  #:theme passedPawn
  #:weight 43
  #:say "gets rid of a dangerous passed pawn"
  #:example ("8/2p5/P7/8/5k2/2K5/4q3/8 b" "Qxa6")
  #:near-miss ("8/2p5/P7/8/5k2/2K5/4q3/8 b" "Qb5"))

(define-reason (simplify-when-ahead ?man ?to)
  "Pieces go while we are ahead in material."
  #:kind trades
  #:when ((>= (balance) 1) (> (value ?to) 1))
  #:after ((not (ours ?man)) (>= (balance) 1))
  #:theme simplification
  #:weight (if (>= (balance) 2) 48 34)
  #:say "simplifies, so that {us}'s extra material counts for more"
  #:example ("8/2p3R1/7P/P7/6r1/1K4k1/8/6q1 b" "Rxg7")
  #:near-miss ("8/2p3R1/7P/P7/6r1/1K4k1/8/6q1 b" "Rg6"))

(define-reason (pass-a-pawn-by-trade ?man ?to)
  "A pawn of ours is passed after the exchange."
  #:kind trades
  #:when ((our-pawn ?pawn) (not (clear-run ?pawn)) (distinct ?pawn ?man))
  #:after ((passed-pawn ?pawn))
  #:theme passedPawn
  #:weight 44
  #:say "makes {?pawn} a passed pawn"
  #:example ("8/8/1p6/1Pr5/3k4/8/3K4/8 b" "Rxb5")
  #:near-miss ("8/8/1p6/1Pr5/3k4/8/3K4/8 b" "Rc4"))

(define-reason (break-up-the-shelter ?man ?to)
  "A pawn has to leave their king to take back."
  #:kind trades
  #:when ((for-them (shelter-pawn ?pawn)) (attacks ?pawn ?to) (> (value ?to) 1) (not (on-the-rim ?pawn)))
  #:after ((same ?pawn ?to) (we-can-attack))
  #:theme kingAttack
  #:weight 55
  #:say "breaks up the pawns in front of the king"
  #:example ("3k1N2/3b4/7p/3p2p1/2p1p2P/4PQ2/rq4P1/4R1K1 b" "exf3")
  #:near-miss ("3k1N2/3b4/7p/3p2p1/2p1p2P/4PQ2/rq4P1/4R1K1 b" "Qxg2+"))
