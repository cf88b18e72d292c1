;;; What a move gives up
;;; These are asked only of an error that loses no material. The better move must not share the theme.
;;; Where the move begins an exchange, the second board is the one after it.

(define-reason (neglect-development ?man ?to)
  "A side pawn, or a piece that has moved already, moves while two pieces are at home."
  #:kind concedes
  #:when ((middlegame) (empty ?to) (<= (move-number) 14) (>= (count ?piece (undeveloped ?piece)) 2)
          (or (and (pawn ?man) (on-the-rim ?man)) (and (piece ?man) (> (rank ?man) 1))) (= (loss ?man) 0))
  #:holding ((exists (undeveloped ?piece)))
  #:theme development
  #:weight 30
  #:say "spends time on the {?man:role} while {us}'s pieces are still at home"
  #:example ("6k1/4np1n/p2Rb3/5Pp1/4P1Pp/7P/P1r3B1/BN5K w" "Rd8+")
  #:near-miss ("6k1/4np1n/p2Rb3/5Pp1/4P1Pp/7P/P1r3B1/BN5K w" "Rxe6"))

(define-reason (retreat-into-passivity ?man ?to)
  "A knight or a bishop goes back to where it has far fewer squares."
  #:kind concedes
  #:when ((minor ?man) (empty ?to) (< (rank ?to) (rank ?man)) (<= (scope ?man ?to) 3) (<= (scope ?man ?to) (- (scope ?man ?man) 2)))
  #:holding ((<= (rank ?man) (+ (rank ?to) 1)))
  #:theme activity
  #:weight 36
  #:say "puts the {?man:role} on a passive square"
  #:example ("8/8/8/3K4/2B2P2/b5k1/8/8 w" "Ba2")
  #:near-miss ("8/8/8/3K4/2B2P2/b5k1/8/8 w" "Bb3"))

(define-reason (leave-an-open-file ?man ?to)
  "A rook leaves an open file to a rook of theirs."
  #:kind concedes
  #:when ((rook ?man) (empty ?to) (open-file ?man) (same ?man ?left) (not (clear-file ?to)))
  #:holding ((theirs ?enemy) (rook ?enemy) (on-one-file ?enemy ?left) (not (ours ?rook) (rook ?rook) (on-one-file ?rook ?left)))
  #:theme file
  #:weight 42
  #:say "leaves the open {?man:file}-file to {them}"
  #:example ("7k/7p/8/3B2b1/3P4/6P1/5P1P/1r2R1K1 w" "Rf1")
  #:near-miss ("7k/7p/8/3B2b1/3P4/6P1/5P1P/1r2R1K1 w" "Rd1"))

(define-reason (stray-to-the-rim ?man ?to)
  "A knight goes to the edge, and stays there."
  #:kind concedes
  #:when ((knight ?man) (on-the-rim ?to) (empty ?to))
  #:holding ((on-the-rim ?man))
  #:theme activity
  #:weight 41
  #:say "leaves the knight out of play on the edge"
  #:example ("8/5k2/8/5P2/5K2/1R4P1/2N5/8 w" "Na3")
  #:near-miss ("8/5k2/8/5P2/5K2/1R4P1/2N5/8 w" "Nb4"))

(define-reason (shut-in-a-bishop ?man ?to)
  "A piece or a pawn closes the diagonal of our own bishop."
  #:kind concedes
  #:when ((ours ?bishop) (bishop ?bishop) (distinct ?bishop ?man) (attacks ?bishop ?to) (empty ?to) (> (rank ?to) (rank ?bishop)) (>= (scope ?bishop ?bishop) 4))
  #:holding ((<= (scope ?bishop ?bishop) 2))
  #:theme activity
  #:weight 43
  #:say "shuts in {?bishop}"
  #:example ("8/7p/5k2/7r/p7/P6K/1r5B/8 w" "Kg3")
  #:near-miss ("8/7p/5k2/7r/p7/P6K/1r5B/8 w" "Kg4"))

(define-reason (help-their-piece-forward ?man ?to)
  "The piece that takes back comes to a better square."
  #:kind concedes
  #:when ((holds-theirs ?to) (guards ?taker ?to) (not (pawn ?taker)) (>= (rank ?taker) 6) (> (centrality ?to) (centrality ?taker)))
  #:after ((same ?taker ?to))
  #:holding ((<= (rank ?taker) (rank ?to)))
  #:theme trade
  #:weight 40
  #:say "makes a trade that only helps {?taker} to {?to:square}"
  #:example ("8/5k2/5n2/4Q3/4P3/5K2/8/8 b" "Nxe4")
  #:near-miss ("8/5k2/5n2/4Q3/4P3/5K2/8/8 b" "Nd5"))

(define-reason (open-a-file-for-them ?man ?to)
  "The pawn that takes back opens a file for a rook of theirs."
  #:kind concedes
  #:when ((their-pawn ?pawn) (attacks ?pawn ?to) (holds-theirs ?to) (same ?pawn ?left) (theirs ?rook) (rook ?rook) (on-one-file ?rook ?pawn))
  #:after ((same ?pawn ?to))
  #:holding ((for-them (clear-file ?left)))
  #:theme trade
  #:weight 44
  #:say "makes a trade that opens the {?pawn:file}-file for {?rook}"
  #:example ("3R2R1/1pk5/8/4rr1P/1P4P1/P6K/8/8 b" "Rxh5+")
  #:near-miss ("3R2R1/1pk5/8/4rr1P/1P4P1/P6K/8/8 b" "Rg5"))

(define-reason (mend-their-pawns ?man ?to)
  "A weak pawn of theirs is traded, or takes back and is weak no more."
  #:kind concedes
  #:when ((their-pawn ?pawn) (attacks ?pawn ?to) (holds-theirs ?to) (for-them (or (doubled-pawn ?pawn) (isolated-pawn ?pawn))))
  #:after ((same ?pawn ?to) (not (for-them (or (doubled-pawn ?pawn) (isolated-pawn ?pawn)))))
  #:holding ((their-pawn ?pawn))
  #:theme trade
  #:weight 46
  #:say "makes a trade that mends {them}'s pawns"
  #:example ("7r/2R5/3N2p1/3Pp3/1PN2bk1/2P3P1/1B4K1/8 w" "gxf4")
  #:near-miss ("7r/2R5/3N2p1/3Pp3/1PN2bk1/2P3P1/1B4K1/8 w" "Nxe5+"))

(define-reason (give-up-the-bishop-pair ?man ?to)
  "One of our two bishops goes for a knight."
  #:kind concedes
  #:when ((bishop ?man) (= (bishops-left) 2) (same ?to ?victim) (knight ?victim))
  #:holding ((< (bishops-left) 2))
  #:theme trade
  #:weight 47
  #:say "gives up the bishop pair"
  #:example ("R7/2Pk4/1p1npp2/3p2p1/1B1P2P1/4PP2/2b5/5BK1 w" "Bxd6")
  #:near-miss ("R7/2Pk4/1p1npp2/3p2p1/1B1P2P1/4PP2/2b5/5BK1 w" "Bc5"))

(define-reason (trade-when-behind ?man ?to)
  "Pieces go while we are behind in material."
  #:kind concedes
  #:when ((<= (balance) -1) (> (value ?to) 1) (= (value ?to) (value ?man)))
  #:after ((not (ours ?man)))
  #:holding ((<= (balance) -1))
  #:theme trade
  #:weight 52
  #:say "trades pieces, which helps {them}, who has more material"
  #:example ("1R1r2k1/4p3/4np2/7p/4PP1P/8/7K/8 w" "Rxd8+")
  #:near-miss ("1R1r2k1/4p3/4np2/7p/4PP1P/8/7K/8 w" "Rc8"))

(define-reason (trade-away-the-attack ?man ?to)
  "The queens go while our pieces bear on their king."
  #:kind concedes
  #:when ((queen ?man) (= (value ?to) 9) (>= (king-pressure) 2))
  #:holding ((not (we-can-attack)))
  #:theme trade
  #:weight 53
  #:say "trades queens, which ends the attack"
  #:example ("r4rk1/p6p/2p1pPp1/4N3/PQ2N3/1q4KP/5BP1/R2b4 w" "Qxb3")
  #:near-miss ("r4rk1/p6p/2p1pPp1/4N3/PQ2N3/1q4KP/5BP1/R2b4 w" "Qc3"))

(define-reason (spoil-our-pawns ?man ?to)
  "A pawn's capture leaves it doubled and isolated."
  #:kind concedes
  #:when ((pawn ?man) (holds-theirs ?to) (not (isolated-pawn ?man)))
  #:holding ((doubled-pawn ?man) (isolated-pawn ?man))
  #:theme structure
  #:weight 48
  #:say "leaves {us} with doubled, isolated {?to:file}-pawns"
  #:example ("8/8/2N2R2/2k5/8/p7/PP6/6K1 w" "bxa3")
  #:near-miss ("8/8/2N2R2/2k5/8/p7/PP6/6K1 w" "b3"))

(define-reason (leave-a-hole ?man ?to)
  "A pawn goes past a square that no other can guard, and that a knight or a bishop of theirs can use."
  #:kind concedes
  #:when ((pawn ?man) (could-attack ?man ?square) (empty ?square) (<= (rank ?square) (rank ?to)) (>= (rank ?square) 3) (<= (rank ?square) 5)
          (>= (centrality ?square) 4) (theirs ?enemy) (minor ?enemy) (<= (journey ?enemy ?square) 2))
  #:after ((for-them (hole ?square)))
  #:holding ((or (same ?enemy ?square) (attacks ?enemy ?square)))
  #:theme hole
  #:weight (+ 40 (centrality ?square))
  #:say "gives up {?square} for good, since no pawn can guard it now"
  #:example ("8/1p6/8/5PK1/8/3kP3/8/B7 b" "b5")
  #:near-miss ("8/1p6/8/5PK1/8/3kP3/8/B7 b" "b6"))

(define-reason (walk-into-a-pin ?man ?to)
  "A piece goes where it is pinned."
  #:kind concedes
  #:when ((piece ?man) (empty ?to))
  #:after ((for-them (true-pin ?pinner ?man ?back)))
  #:holding ((for-them (pin _ ?man _)))
  #:theme pin
  #:weight 50
  #:say "puts the {?man:role} into a pin by {?pinner}"
  #:example ("4k2K/7R/4p3/3pq3/1r6/8/8/8 w" "Rg7")
  #:near-miss ("4k2K/7R/4p3/3pq3/1r6/8/8/8 w" "Kg8"))

(define-reason (loosen-the-king ?man ?to)
  "A pawn leaves our king while they can attack it."
  #:kind concedes
  #:when ((pawn ?man) (our-king ?king) (king-zone ?king ?man) (or (not (central-file ?king)) (= (file ?man) f))
          (or (not (on-the-rim ?man)) (>= (rank ?to) 4)) (not (central-file ?man)))
  #:holding ((for-them (we-can-attack)) (>= (king-peril) 1))
  #:theme kingSafety
  #:weight 55
  #:say "weakens the king's shelter"
  #:example ("8/8/7K/3Q2p1/5k2/7P/8/4B3 b" "g4")
  #:near-miss ("8/8/7K/3Q2p1/5k2/7P/8/4B3 b" "Ke3"))

(define-reason (give-them-a-passer ?man ?to)
  "A pawn of theirs is passed after our pawn has moved."
  #:kind concedes
  #:when ((pawn ?man) (their-pawn ?pawn) (not (their-passer ?pawn)) (distinct ?pawn ?to))
  #:after ((their-passer ?pawn))
  #:holding ((their-passer ?pawn))
  #:theme passedPawn
  #:weight 56
  #:say "gives {them} a passed pawn"
  #:example ("5k2/6R1/5B1p/6P1/8/7P/5PK1/8 b" "h5")
  #:near-miss ("5k2/6R1/5B1p/6P1/8/7P/5PK1/8 b" "Ke8"))

(define-reason (lift-the-blockade ?man ?to)
  "A piece leaves the square in front of their passed pawn, which then advances."
  #:kind concedes
  #:when ((their-passer ?pawn) (next-square ?pawn ?man) (same ?pawn ?start))
  #:holding ((theirs ?pawn) (distinct ?pawn ?start))
  #:theme passedPawn
  #:weight 57
  #:say "stops blockading {?pawn}"
  #:example ("8/7r/1p3k2/1P6/3p4/3K4/8/8 w" "Ke4")
  #:near-miss ("8/7r/1p3k2/1P6/3p4/3K4/8/8 w" "Kxd4"))

(define-reason (lose-castling ?man ?to)
  "The king leaves its first square with a rook still in the corner."
  #:kind concedes
  #:when ((kings-step ?man ?to) (same ?man e1) (middlegame) (not (king-can-fight)) (<= (move-number) 20) (ours h1) (rook h1))
  #:holding ((middlegame))
  #:theme castling
  #:weight 58
  #:say "gives up castling"
  #:example ("4k2r/p4p2/4p1p1/4P2p/7n/Nr1bPP2/3B2PP/R3K2R w KQk" "Kf2")
  #:near-miss ("4k2r/p4p2/4p1p1/4P2p/7n/Nr1bPP2/3B2PP/R3K2R w KQk" "O-O-O"))

(define-reason (walk-away ?man ?to)
  "In an ending the king steps back from the middle."
  #:kind concedes
  #:when ((kings-step ?man ?to) (ending) (< (centrality ?to) (centrality ?man)) (< (rank ?to) (rank ?man)))
  #:holding ((<= (rank ?man) (+ (rank ?to) 1)))
  #:theme kingActivity
  #:weight 44
  #:say "makes the king passive"
  #:example ("8/8/5P2/8/2K2k2/b2B4/8/8 w" "Kb3")
  #:near-miss ("8/8/5P2/8/2K2k2/b2B4/8/8 w" "Kd4"))

(define-reason (fall-behind-the-pawn ?man ?to)
  "With one pawn left, the king gives up its place in front of it."
  #:kind concedes
  #:when ((lone-pawn ?pawn ?king ?enemy) (> (rank ?king) (rank ?pawn)))
  #:after ((<= (rank ?king) (rank ?pawn)))
  #:holding ((not (key-square ?pawn ?king)))
  #:theme keySquare
  #:weight 70
  #:say "lets the king fall behind, so that it cannot reach the pawn's key squares"
  #:example ("4k3/8/8/4K3/4P3/8/8/8 w" "Kd4")
  #:near-miss ("4k3/8/8/4K3/4P3/8/8/8 w" "Kd5"))
