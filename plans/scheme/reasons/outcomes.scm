;;; What a line leaves a side with
;;; Each state comes about within three moves, lasts, and is not in the line of the move that it is compared with.
;;; "Ours" is the side that suffers it.

(define-reason (face-the-two-bishops)
  "A bishop of ours has gone for a knight, and they have both of theirs."
  #:kind leaves
  #:after ((= (their-bishops-left) 2) (< (bishops-left) 2) (= (count ?own (ours ?own) (minor ?own)) (count ?other (theirs ?other) (minor ?other))))
  #:theme bishopPair
  #:weight 58
  #:say "gives {them} the two bishops"
  #:example "4k3/pp2bb2/8/8/8/8/PP2BN2/4K3 w"
  #:near-miss "4k3/pp2bb2/8/8/8/8/PP2BB2/4K3 w")

(define-reason (part-with-the-two-bishops)
  "We had the two bishops and they did not, and one has been traded."
  #:kind leaves
  #:when ((= (bishops-left) 2) (< (their-bishops-left) 2))
  #:after ((< (bishops-left) 2))
  #:theme bishopPair
  #:weight 46
  #:say "costs {us} the bishop pair"
  #:example "4k3/pp2bn2/8/8/8/8/PP2BN2/4K3 w"
  #:near-miss "4k3/pp2bn2/8/8/8/8/PP2BB2/4K3 w")

(define-reason (be-left-with-an-isolated-pawn)
  "A pawn of ours has no neighbour, on a file that their rooks can use."
  #:kind leaves
  #:after ((isolated-pawn ?pawn) (not (doubled-pawn ?pawn)) (not (passed-pawn ?pawn)) (not (on-the-rim ?pawn)) (for-them (clear-file ?pawn))
           (exists (theirs ?rook) (rook ?rook)))
  #:theme structure
  #:weight 49
  #:say "leaves {us} with a weak pawn on {?pawn:square}"
  #:example "r3k3/pp2pp2/8/8/3P4/8/PP3P2/4K3 w"
  #:near-miss "r3k3/pp2pp2/8/8/3P4/4P3/PP3P2/4K3 w")

(define-reason (be-left-with-doubled-pawns)
  "Two pawns of ours share a file, and have no neighbour."
  #:kind leaves
  #:after ((isolated-pawn ?pawn) (ahead ?pawn ?front) (our-pawn ?front))
  #:theme structure
  #:weight 61
  #:say "leaves {us} with doubled, isolated {?pawn:file}-pawns"
  #:example "4k3/ppp5/8/8/8/2P5/P1P5/4K3 w"
  #:near-miss "4k3/ppp5/8/8/8/2P5/1PP5/4K3 w")

(define-reason (have-the-shelter-broken)
  "The pawn in front of our castled king has gone from its file, while they can attack."
  #:kind leaves
  #:when ((exists (our-king ?king) (not (central-file ?king))))
  #:after ((our-king ?king) (<= (rank ?king) 2) (for-them (we-can-attack))
           (or (and (>= (file ?king) g) (clear-file g1)) (and (<= (file ?king) c) (clear-file b1))))
  #:theme kingSafety
  #:weight 72
  #:say "breaks up the pawns in front of {us}'s king"
  #:example "r2qk3/ppp5/8/8/8/5P2/5P1P/6K1 w"
  #:near-miss "r2qk3/ppp5/8/8/8/8/5PPP/6K1 w")

(define-reason (be-kept-from-castling)
  "Our king could castle, and has had to move instead, while they can attack."
  #:kind leaves
  #:when ((our-king e1) (exists (ours ?rook) (may-castle ?rook)))
  #:after ((our-king ?king) (>= (file ?king) d) (<= (file ?king) f) (distinct ?king e1) (for-them (we-can-attack)))
  #:theme castling
  #:weight 70
  #:say "costs {us} the right to castle"
  #:example "r2qk3/ppp5/8/8/8/8/5PPP/5K1R w"
  #:near-miss "r2qk3/ppp5/8/8/8/8/5PPP/5RK1 w")

(define-reason (face-a-passed-pawn)
  "They have a passed pawn in our half, which we cannot simply take."
  #:kind leaves
  #:after ((their-passer ?pawn) (<= (rank ?pawn) 4) (not (hanging ?pawn)))
  #:theme passedPawn
  #:weight 63
  #:say "leaves {them} with a strong passed pawn on {?pawn:square}"
  #:example "4k3/8/8/8/2p5/8/5PPP/6K1 w"
  #:near-miss "4k3/8/8/8/2p5/8/1P3PPP/6K1 w")

(define-reason (face-a-knight-on-an-outpost)
  "A knight of theirs stands in our half, where no pawn can drive it off."
  #:kind leaves
  #:after ((theirs ?knight) (knight ?knight) (<= (rank ?knight) 4) (>= (rank ?knight) 3) (>= (centrality ?knight) 4) (for-them (hole ?knight))
           (not (ours ?man) (minor ?man) (attacks ?man ?knight)) (not (hanging ?knight)))
  #:theme outpost
  #:weight 59
  #:say "plants a {their} knight on {?knight:square}, where no pawn can drive it off"
  #:example "4k3/8/8/4p3/3n4/8/5PPP/6K1 w"
  #:near-miss "4k3/8/8/4p3/3n4/8/2P2PPP/6K1 w")

(define-reason (face-a-rook-on-the-second)
  "A rook of theirs has reached our second rank, among pawns."
  #:kind leaves
  #:after ((theirs ?rook) (rook ?rook) (= (rank ?rook) 2) (not (hanging ?rook)) (exists (our-pawn ?pawn) (= (rank ?pawn) 2)))
  #:theme seventhRank
  #:weight 62
  #:say "brings {them}'s rook to the {?rook:rank} rank"
  #:example "4k3/8/8/8/8/8/3r1PPP/6K1 w"
  #:near-miss "4k3/8/8/3r4/8/8/5PPP/6K1 w")

(define-reason (face-a-pawn-centre)
  "Their pawns stand side by side in the centre, and none of ours is there."
  #:kind leaves
  #:after ((their-pawn d5) (their-pawn e5) (not (our-pawn d4)) (not (our-pawn e4)) (middlegame))
  #:theme centre
  #:weight 53
  #:say "gives {them} the centre"
  #:example "r2qk3/8/8/3pp3/8/8/5PPP/6K1 w"
  #:near-miss "r2qk3/8/8/3pp3/4P3/8/5PPP/6K1 w")

(define-reason (be-cramped-by-a-pawn)
  "A centre pawn of theirs stands in our half, and no pawn of ours attacks it."
  #:kind leaves
  #:after ((their-pawn ?pawn) (central-file ?pawn) (<= (rank ?pawn) 4) (not (pawn-backed ?pawn)) (not (hanging ?pawn)) (not (their-passer ?pawn)) (middlegame))
  #:theme space
  #:weight 48
  #:say "leaves {us} cramped by the pawn on {?pawn:square}"
  #:example "r2qk3/8/8/3p4/4p3/4P3/3P1PPP/6K1 w"
  #:near-miss "r2qk3/8/8/3p4/4p3/4PP2/3P2PP/6K1 w")

(define-reason (come-under-attack)
  "Three of their pieces bear on the squares next to our king."
  #:kind leaves
  #:when ((<= (king-peril) 1))
  #:after ((>= (king-peril) 3) (for-them (we-can-attack)))
  #:theme kingSafety
  #:weight 74
  #:say "brings {them}'s pieces to bear on the king"
  #:example "4k3/8/3b4/8/6nq/8/5PPP/6K1 w"
  #:near-miss "4k3/8/8/8/7q/8/5PPP/6K1 w")

(define-reason (lose-the-queens-when-behind)
  "The queens are gone, while we are behind in material."
  #:kind leaves
  #:when ((<= (balance) -1))
  #:after ((not (queen _)) (<= (balance) -1))
  #:theme trade
  #:weight 60
  #:say "gets the queens off while {us} is behind in material"
  #:example "4k3/ppp5/8/8/8/8/PP6/6K1 w"
  #:near-miss "3qk3/ppp5/8/8/8/8/PP6/3Q2K1 w")

(define-reason (face-an-active-king)
  "In an ending their king has come into our half."
  #:kind leaves
  #:after ((their-king ?king) (<= (rank ?king) 4) (>= (centrality ?king) 3) (for-them (king-can-fight)) (exists (our-pawn _)))
  #:theme kingActivity
  #:weight 57
  #:say "brings {them}'s king in among {us}'s pawns"
  #:example "8/8/8/8/3k4/8/PP6/6K1 w"
  #:near-miss "8/8/3k4/8/8/8/PP6/6K1 w")
