;;; Plans that need no structure

(define-plan castle-short
  "Bring the kingside pieces out, and castle."
  #:name "castling"
  #:when ((king-in-the-middle ?king) (>= (count ?pawn (our-pawn ?pawn) (>= (file ?pawn) f) (<= (rank ?pawn) 3)) 2))
  #:weight 62
  #:moves ((either Ngf3 Nge2) (either Bfg2 Bfe2 Bfd3 Bfc4) O-O)
  #:aim "get the king safe and bring the rook into play"
  #:theme castling
  #:example "N1b3kr/ppPp1ppp/8/8/8/5P2/3Q1PPP/q3KB1R w K"
  #:near-miss "N1b3kr/ppPp1ppp/8/8/8/5P2/3QKPPP/q4B1R b")

(define-plan castle-long
  "Bring the queenside pieces out, and castle on that wing."
  #:name "castling long"
  #:when ((king-in-the-middle ?king) (our-pawn b2) (or (our-pawn c2) (our-pawn c3)) (not (our-knight b1)) (not (our-bishop c1)))
  #:weight (if (our-queen d1) 40 56)
  #:moves ((either Qd2 Qe2) O-O-O)
  #:aim "get the king safe and bring a rook to the d-file"
  #:theme castling
  #:example "4rrk1/1p3ppp/p1n5/2p1N3/4qP1P/2P5/PP1B1n2/R3K3 w Q"
  #:near-miss "4rrk1/1p3ppp/p1n5/2p1N3/4qP1P/2P5/PP1B1K2/R7 b")

(define-pattern (developing-square ?man ?to) "A safe square off the first rank to which a minor piece of ours can go, and for a knight not on the edge."
  (quiet-move ?man ?to) (> (rank ?to) 1) (not (on-the-rim ?to)))

(define-plan develop-two-pieces
  "Bring out a knight and a bishop that have not moved."
  #:name "development"
  #:when ((at-home ?knight) (knight ?knight) (developing-square ?knight ?post) (at-home ?bishop) (bishop ?bishop) (developing-square ?bishop ?to)
          (distinct ?to ?post) (not (between ?bishop ?to ?post)) (>= (our-force) 8))
  #:weight 62
  #:moves ((move ?knight ?post) (move ?bishop ?to))
  #:aim "bring the idle pieces into the game"
  #:theme mobilisation
  #:example "3rkbnr/pBp1qppp/8/8/2pn4/P7/1P3PPP/RNBQ1K1R w k"
  #:near-miss "3rkbnr/pBp1qppp/8/8/2pn4/P3B3/1P3PPP/RN1Q1K1R b k")

(define-plan develop-and-connect
  "Bring out the queen's bishop, and the rook behind it."
  #:name "completing development"
  #:when ((our-bishop c1) (same c1 ?bishop) (= (pieces-at-home) 1) (developing-square ?bishop ?to) (same a1 ?rook) (our-rook ?rook) (not (our-king e1))
          (or (same ?post c1) (and (same ?post d1) (empty d1))) (not (our-pawn ?pawn) (on-one-file ?pawn ?post) (or (<= (rank ?pawn) 3) (blocked-pawn ?pawn))))
  #:weight 62
  #:moves ((key (move ?bishop ?to)) (move ?rook ?post))
  #:aim "bring the last pieces into play, with the rook on the {?post:file}-file"
  #:theme mobilisation
  #:example "8/1p3kp1/p4pbp/P7/2p1P3/8/6KP/R1B1R3 w"
  #:near-miss "8/1p3kp1/p4pbp/P7/2p1P3/R7/6KP/2B1R3 b")

(define-plan develop-the-last-piece
  "Bring out a minor piece that has not moved."
  #:name "development"
  #:when ((at-home ?man) (developing-square ?man ?to) (>= (our-force) 8) (or (<= (file ?man) c) (our-king e1)))
  #:weight 54
  #:moves ((move ?man ?to))
  #:aim "bring {?man} into the game"
  #:theme mobilisation
  #:example "8/3Rn3/1k2P3/2bPp3/PpP1r3/8/P1K5/2B5 w"
  #:near-miss "8/3Rn3/1k2P3/2bPp1B1/PpP1r3/8/P1K5/8 b")

(define-plan free-a-bishop
  "Move the pawn that shuts a bishop in, and bring it out."
  #:name "development"
  #:when ((at-home ?bishop) (bishop ?bishop) (<= (scope ?bishop ?bishop) 1) (attacks ?bishop ?pawn) (our-pawn ?pawn) (next-square ?pawn ?to)
          (quiet-move ?pawn ?to) (or (and (not (central-file ?pawn)) (same ?out ?pawn))
                                     (and (central-file ?pawn) (beyond ?bishop ?pawn ?out) (<= (rank ?out) 5) (not (on-the-rim ?out))))
          (>= (our-force) 8) (or (<= (file ?bishop) c) (our-king e1)))
  #:weight 55
  #:moves ((key (move ?pawn ?to)) (move ?bishop ?out))
  #:aim "bring {?bishop} into the game"
  #:theme mobilisation
  #:example "Q4b1r/3qkppp/8/5p2/8/6P1/PPpP1P1P/n1B3KR w"
  #:near-miss "Q4b1r/3qkppp/8/5p2/3P4/6P1/PPp2P1P/n1B3KR b")

(define-plan occupy-the-centre
  "Put a pawn on a central square that is free for it."
  #:name "the centre"
  #:when ((our-pawn ?pawn) (central-file ?pawn) (quiet-move ?pawn ?to) (= (rank ?to) 4) (not (lever ?pawn ?to _)) (>= (our-force) 20))
  #:weight 42
  #:moves ((move ?pawn ?to))
  #:aim "gain room there and give the pieces more scope"
  #:theme pawnBreak
  #:example "R4bk1/5p2/Q5p1/4qn1p/7P/4P1P1/1r3PB1/5RK1 w"
  #:near-miss "R4bk1/5p2/Q2n2p1/4q2p/7P/4P1P1/1r3PB1/5RK1 b")

(define-plan central-break
  "Attack one of their centre pawns with a pawn."
  #:name "the {?pawn:file}-pawn's break"
  #:when ((our-pawn ?pawn) (>= (file ?pawn) c) (<= (file ?pawn) f) (lever ?pawn ?to ?target) (central-file ?target) (free-road ?pawn ?to)
          (<= (rank ?to) (max 4 (+ (rank ?pawn) 1))) (<= (rank ?to) 5) (>= (our-force) 8) (< (balance) 3) (not (lever ?pawn ?pawn _))
          (not (= (file ?pawn) f) (our-king ?king) (central-file ?king)))
  #:weight (+ (if (= (file ?pawn) f) 34 44) (if (>= (- (their-pieces-at-home) (pieces-at-home)) 2) 10 0))
  #:moves ((move ?pawn ?to))
  #:aim "challenge {?target} and open lines"
  #:theme pawnBreak
  #:example "r1bq1rk1/ppp1bppp/2n1pn2/3p4/3P4/2N1PN2/PPP1BPPP/R1BQ1RK1 w"
  #:near-miss "r1bq1rk1/ppp1bppp/2n2n2/8/3P4/2N1PN2/PPP1BPPP/R1BQ1RK1 w")

(define-plan open-lines-at-the-king
  "With our king safe and theirs in the middle, open the centre."
  #:name "opening the centre"
  #:when ((for-them (king-in-the-middle ?enemy)) (our-king ?king) (not (central-file ?king))
          (our-pawn ?pawn) (central-file ?pawn) (can-move ?pawn ?to) (lever ?pawn ?to ?target) (central-file ?target))
  #:weight 58
  #:moves ((move ?pawn ?to))
  #:aim "get at the king while it is still on {?enemy:square}"
  #:theme pawnBreak
  #:example "4k1r1/p2p3p/2qbpp2/1R5P/3P4/P3BN2/1P1QBPP1/6K1 w"
  #:near-miss "4k1r1/p2p3p/2qbpp2/1R1P3P/8/P3BN2/1P1QBPP1/6K1 b")

(define-plan rook-against-the-king
  "Put a rook on the file of a king in the middle."
  #:name "pressure on the king"
  #:when ((for-them (king-in-the-middle ?enemy)) (open-file ?enemy) (our-rook ?rook) (quiet-move ?rook ?to) (on-one-file ?to ?enemy) (= (rank ?to) 1)
          (not (our-rook ?other) (on-one-file ?other ?enemy)) (not (our-king ?king) (central-file ?king)))
  #:weight 52
  #:moves ((move ?rook ?to))
  #:aim "use the {?to:file}-file while the king stands on it"
  #:theme file
  #:example "r2qk2r/ppp1bppp/2n5/8/8/2N5/PPP2PPP/R1BQ1RK1 w kq"
  #:near-miss "r2q1rk1/ppp1bppp/2n5/8/8/2N5/PPP2PPP/R1BQ1RK1 w")

(define-plan seize-the-open-file
  "Put a rook on an open file."
  #:name "the open {?to:file}-file"
  #:when ((our-rook ?rook) (not (open-file ?rook)) (quiet-move ?rook ?to) (= (rank ?to) (rank ?rook)) (open-file ?to) (not (on-the-rim ?to))
          (sees-up-the-file ?rook ?to) (>= (our-force) 8) (not (rook ?other) (on-one-file ?other ?to)) (>= (count ?pawn (pawn ?pawn)) 7) (not (may-castle ?rook) (king-in-the-middle _)))
  #:weight (+ 44 (if (central-file ?to) 4 0))
  #:moves ((move ?rook ?to))
  #:aim "take it before {them} does, as a way into the position"
  #:theme file
  #:example "2R5/5pp1/8/p2Pk3/8/R7/5PPP/4K3 w"
  #:near-miss "2R5/5pp1/8/R2Pk3/8/8/5PPP/4K3 b")

(define-plan contest-the-open-file
  "Oppose their rook on an open file."
  #:name "the fight for the {?to:file}-file"
  #:when ((their-rook ?enemy) (open-file ?enemy) (our-rook ?rook) (not (open-file ?rook)) (quiet-move ?rook ?to) (on-one-file ?to ?enemy) (<= (rank ?to) 2)
          (not (our-rook ?other) (on-one-file ?other ?to)) (>= (count ?pawn (pawn ?pawn)) 7))
  #:weight 44
  #:moves ((move ?rook ?to))
  #:aim "keep {?enemy} from owning it"
  #:theme file
  #:example "8/4r1k1/1PP4p/6p1/4N1P1/4Kp2/5P2/2R5 w"
  #:near-miss "8/4r1k1/1PP4p/2R3p1/4N1P1/4Kp2/5P2/8 b")

(define-plan double-the-rooks
  "Double the rooks on an open file."
  #:name "doubling on the {?rook:file}-file"
  #:when ((our-rook ?rook) (open-file ?rook) (= (rank ?rook) 1) (same ?rook ?base) (our-rook ?other) (distinct ?other ?rook) (attacks ?other ?rook)
          (quiet-move ?rook ?to) (on-one-file ?to ?rook) (<= (rank ?to) 4) (>= (count ?pawn (pawn ?pawn)) 7) (not (open-file ?other)))
  #:weight 38
  #:moves ((move ?rook ?to) (move ?other ?base))
  #:aim "take full control of the file with both rooks"
  #:theme file
  #:example "3r3r/p4k2/4pp2/2P5/1q5P/4Q2K/PP6/2R3R1 w"
  #:near-miss "3r3r/p4k2/4pp2/2P5/1q4RP/4Q2K/PP6/2R5 b")

(define-plan rook-invasion
  "Bring a rook to their second rank."
  #:name "the rook's invasion"
  #:when ((our-rook ?rook) (< (rank ?rook) 7) (open-file ?rook) (ahead ?rook ?to) (= (rank ?to) 7) (quiet-move ?rook ?to)
          (would-attack ?rook ?to ?pawn) (their-pawn ?pawn))
  #:weight 56
  #:moves ((move ?rook ?to))
  #:aim "attack the pawns from the side"
  #:theme seventhRank
  #:example "8/2p5/6RP/P7/6r1/1K4k1/8/6q1 w"
  #:near-miss "8/2p3R1/7P/P7/6r1/1K4k1/8/6q1 b")

(define-plan use-the-half-open-file
  "Put a rook on a half-open file."
  #:name "the half-open {?to:file}-file"
  #:when ((their-pawn ?pawn) (clear-file ?pawn) (not (on-the-rim ?pawn)) (not (our-rook ?other) (on-one-file ?other ?pawn))
          (our-rook ?rook) (not (clear-file ?rook) (not (on-the-rim ?rook))) (quiet-move ?rook ?to) (on-one-file ?to ?pawn) (= (rank ?to) 1)
          (would-attack ?rook ?to ?pawn) (>= (our-force) 8)
          (not (may-castle ?rook) (king-in-the-middle _)))
  #:weight (+ (if (pawn-guarded ?pawn) 8 30) (if (central-file ?to) 4 0))
  #:moves ((move ?rook ?to))
  #:aim "bring the rook to bear on {?pawn:square}"
  #:theme file
  #:example "8/5R2/8/5Pkp/4K1p1/8/r6P/R7 w"
  #:near-miss "8/5R2/8/5Pkp/4K1p1/8/R6P/8 b")

(define-plan besiege-the-weak-pawn
  "Attack an isolated or backward pawn along its file."
  #:name "the attack on {?pawn:square}"
  #:when ((file-target ?pawn) (our-rook ?rook) (not (on-one-file ?rook ?pawn)) (ahead ?pawn ?to) (empty ?to) (= (rank ?to) (rank ?rook))
          (quiet-move ?rook ?to) (would-attack ?rook ?to ?pawn) (not (may-castle ?rook) (king-in-the-middle _)))
  #:weight (if (on-the-rim ?pawn) 36 52)
  #:moves ((move ?rook ?to))
  #:aim "tie {them}'s pieces to a pawn that no other pawn guards"
  #:theme pressure
  #:example "2r2k2/8/8/8/1R4p1/8/R6P/3K4 w"
  #:near-miss "2r2k2/R7/8/8/1R4p1/8/7P/3K4 b")

(define-plan attack-the-weak-pawn
  "Bring a minor piece to bear on a weak pawn that is attacked already."
  #:name "the attack on {?pawn:square}"
  #:when ((their-pawn ?pawn) (hole ?pawn) (for-them (or (isolated-pawn ?pawn) (backward-pawn ?pawn))) (>= (attackers-of ?pawn) 1)
          (ours ?man) (piece ?man) (not (attacks ?man ?pawn)) (vantage ?man ?pawn ?to) (quiet-move ?man ?to))
  #:weight 48
  #:moves ((move ?man ?to))
  #:aim "add an attacker against a pawn that no other pawn guards"
  #:theme pressure
  #:example "8/b7/B5K1/5p2/3k4/8/8/8 w"
  #:near-miss "8/b7/B7/5p1K/3k4/8/8/8 b")

(define-plan rook-goes-hunting
  "In an ending, attack a pawn that no pawn guards from the side or from behind."
  #:name "the active rook"
  #:when ((few-pieces) (both-have-play) (weak-pawn ?pawn) (our-rook ?rook) (not (attacks ?rook ?pawn)) (vantage ?rook ?pawn ?to) (>= (rank ?to) (rank ?pawn))
          (quiet-move ?rook ?to))
  #:weight 44
  #:moves ((move ?rook ?to))
  #:aim "attack {?pawn} and tie {them} to its defence"
  #:theme pressure
  #:example "8/8/7p/8/r7/4bkp1/8/3R3K w"
  #:near-miss "8/8/7p/8/r7/4bkp1/8/5R1K b")

(define-plan round-up-the-passer
  "Attack a passed pawn of theirs that no pawn guards."
  #:name "rounding up the passed pawn"
  #:when ((their-best-passer ?pawn) (<= (rank ?pawn) 4) (not (pawn-guarded ?pawn)) (ours ?man) (not (pawn ?man)) (not (attacks ?man ?pawn))
          (vantage ?man ?pawn ?to) (quiet-move ?man ?to) (both-have-play))
  #:weight 50
  #:moves ((move ?man ?to))
  #:aim "attack {?pawn} before it gets further"
  #:theme blockade
  #:example "8/8/1PB5/8/8/6R1/5k1p/7K w"
  #:near-miss "8/8/1PB5/8/8/8/5kRp/7K b")

(define-plan challenge-their-knight
  "Attack a knight that has settled in our half with a minor piece."
  #:name "challenging the knight on {?enemy:square}"
  #:when ((their-knight ?enemy) (<= (rank ?enemy) 4) (>= (centrality ?enemy) 5) (ours ?man) (minor ?man) (not (ours ?other) (minor ?other) (attacks ?other ?enemy))
          (vantage ?man ?enemy ?to) (quiet-move ?man ?to))
  #:weight 44
  #:moves ((move ?man ?to))
  #:aim "trade off {them}'s best piece"
  #:theme simplification
  #:example "7B/P7/8/NP6/2p5/2Pkn1K1/7P/8 w"
  #:near-miss "7B/P7/8/NP6/2p5/2Pk2K1/7P/3n4 b")

(define-plan walk-to-safety
  "Bring a king that cannot castle out of the middle."
  #:name "castling by hand"
  #:when ((king-in-the-middle ?king) (not (our-rook ?rook) (may-castle ?rook)) (square ?post) (<= (rank ?post) 2) (or (= (file ?post) g) (= (file ?post) b))
          (empty ?post) (our-pawn ?pawn) (on-one-file ?pawn ?post) (= (rank ?pawn) (+ (rank ?post) 1)) (<= (journey ?king ?post) 3))
  #:weight (- 66 (* 4 (journey ?king ?post)))
  #:moves ((move ?king ?post))
  #:aim "get the king behind pawns"
  #:theme castling
  #:example "r3r3/pp6/6kp/q4Np1/3PP3/1PRK1P1P/8/8 w"
  #:near-miss "r3r3/pp6/6kp/5Np1/3PP3/1PRK1P1P/q7/8 b")

(define-plan occupy-the-outpost
  "Route a knight to a square from which no pawn can drive it."
  #:name "the outpost on {?post:square}"
  #:when ((good-post ?post) (empty ?post) (our-knight ?knight) (not (good-post ?knight)) (<= (journey ?knight ?post) 3))
  #:weight (- (+ 58 (centrality ?post)) (* 7 (journey ?knight ?post)))
  #:moves ((move ?knight ?post))
  #:aim "plant the knight where no pawn can drive it off"
  #:theme outpost
  #:example "6k1/1R6/5P2/8/6P1/N4K2/8/8 w"
  #:near-miss "6k1/1R6/5P2/6P1/8/N4K2/8/8 b")

(define-plan knight-to-the-centre
  "Bring a knight to a central square that no pawn guards now."
  #:name "a better square for the knight"
  #:when ((our-knight ?knight) (not (at-home ?knight)) (<= (centrality ?knight) 4) (square ?post) (>= (centrality ?post) 5) (>= (rank ?post) 4) (<= (rank ?post) 5)
          (empty ?post) (not (pawn-guarded ?post)) (not (can-be-kicked ?post)) (<= (journey ?knight ?post) 2) (both-have-play))
  #:weight (- (+ 42 (centrality ?post)) (* 6 (journey ?knight ?post)) (* 2 (centrality ?knight)))
  #:moves ((move ?knight ?post))
  #:aim "bring it to the centre, where it does most"
  #:theme outpost
  #:example "8/8/8/3qpkP1/3P4/3K4/3N4/8 w"
  #:near-miss "8/8/8/3qpkP1/3P4/8/3NK3/8 b")

(define-plan activate-the-bishop
  "Move a bishop with few moves to an open diagonal."
  #:name "a better diagonal for the bishop"
  #:when ((our-bishop ?bishop) (not (at-home ?bishop)) (<= (scope ?bishop ?bishop) 3) (quiet-move ?bishop ?to) (not (on-a-long-diagonal ?bishop))
          (>= (scope ?bishop ?to) (+ (scope ?bishop ?bishop) 4)) (both-have-play))
  #:weight 32
  #:moves ((move ?bishop ?to))
  #:aim "give more scope to {?bishop}"
  #:theme activity
  #:example "8/4b3/6pk/5p2/3p4/5K2/8/1B6 w"
  #:near-miss "8/4b3/6pk/5p2/3p4/5K2/2B5/8 b")

(define-plan attack-the-open-king
  "Bring another piece to bear on a king that has lost its cover."
  #:name "the attack on the king"
  #:when ((for-them (exposed-king ?enemy)) (ours ?man) (piece ?man) (not (bishop ?man)) (quiet-move ?man ?to) (> (siege ?man ?to) (+ (siege ?man ?man) 1)))
  #:weight (+ 54 (min 4 (siege ?man ?to)))
  #:moves ((move ?man ?to))
  #:aim "bring more force against a king that has little cover"
  #:trade ("The queens should stay on." (<= (balance) 0) (not (exposed-king _)))
  #:theme kingAttack
  #:example "1Q6/8/2B5/8/8/2k5/6Rp/7K w"
  #:near-miss "1Q6/8/2B5/8/8/3k4/6Rp/7K b")

(define-plan gather-on-the-kingside
  "With a pawn on e5 or a knight on f5, bring the queen over."
  #:name "the attack on the kingside"
  #:when ((kingside-target) (or (our-pawn e5) (our-knight f5) (our-knight e5) (our-pawn f5)) (not (their-knight f6))
          (our-queen ?queen) (<= (file ?queen) e) (quiet-move ?queen ?to) (>= (file ?to) g) (>= (rank ?to) 3))
  #:weight 50
  #:moves ((move ?queen ?to))
  #:aim "bring the queen to where {us} has more room, and {them}'s king has no knight on {f6}"
  #:trade ("The queens should stay on." (<= (balance) 0) (not (exposed-king _)))
  #:theme kingAttack
  #:example "2Q2n2/pp5k/5Rp1/4N1pP/8/3P4/7P/2K5 w"
  #:near-miss "5Q2/pp5k/5Rp1/4N1pP/8/3P4/7P/2K5 b")

(define-plan trade-the-queens
  "Offer the queens when ahead, or when our king is the more exposed."
  #:name "a trade of queens"
  #:when ((or (and (>= (balance) 2) (>= (search-score) 100)) (and (>= (balance) 0) (exposed-king _) (not (for-them (exposed-king _)))))
          (our-queen ?queen) (their-queen ?enemy) (not (attacks ?queen ?enemy)) (vantage ?queen ?enemy ?to) (quiet-move ?queen ?to))
  #:weight 62
  #:moves ((move ?queen ?to))
  #:aim "take away {them}'s best hope of counterplay"
  #:theme simplification
  #:example "Q7/4k3/p7/5p2/2P5/1P6/4qPKP/8 w"
  #:near-miss "8/4k3/p7/5p2/2P5/1P3Q2/4qPKP/8 b")

(define-plan simplify
  "Offer to trade a rook or a minor piece for its like."
  #:name "simplifying"
  #:when ((>= (balance) 2) (>= (search-score) 100) (exists (our-pawn _)) (theirs ?enemy) (piece ?enemy) (not (queen ?enemy)) (ours ?man) (= (value ?man) (value ?enemy))
          (not (attacks ?man ?enemy)) (vantage ?man ?enemy ?to) (attacks ?enemy ?to) (quiet-move ?man ?to))
  #:weight 52
  #:moves ((move ?man ?to))
  #:aim "trade off {?enemy}, since every trade makes the extra material count for more"
  #:theme simplification
  #:example "7k/8/4B3/R7/3r2PK/7P/8/8 w"
  #:near-miss "7k/8/4B3/R7/4r1PK/7P/8/8 b")

(define-plan push-the-passer
  "Advance a passed pawn."
  #:name "the passed {?pawn:file}-pawn"
  #:when ((passed-pawn ?pawn) (ahead ?pawn ?to) (free-road ?pawn ?to) (= (rank ?to) (min 7 (+ (rank ?pawn) 2))) (both-have-play)
          (not (shelter-pawn ?pawn) (for-them (attacking-force))) (>= (search-score) -60))
  #:weight (+ (if (few-pieces) 40 22) (* 5 (rank ?pawn)))
  #:moves ((move ?pawn ?to))
  #:aim "make {them} spend pieces on stopping it"
  #:theme passedPawn
  #:example "7k/5r2/5KP1/R7/8/7P/8/8 w"
  #:near-miss "7k/5P2/5K2/R7/8/7P/8/8 b")

(define-plan blockade-the-passer
  "Put a minor piece or the king in front of their passed pawn."
  #:name "the blockade"
  #:when ((their-best-passer ?pawn) (<= (rank ?pawn) 5) (next-square ?pawn ?to) (empty ?to)
          (ours ?man) (or (minor ?man) (and (king ?man) (few-pieces))) (<= (journey ?man ?to) 2))
  #:weight (- 72 (* 4 (rank ?pawn)) (* 4 (journey ?man ?to)))
  #:moves ((move ?man ?to))
  #:aim "stop the passed pawn on {?pawn:square}"
  #:theme blockade
  #:example "8/8/1R6/8/6k1/7p/5K2/8 w"
  #:near-miss "8/8/1R6/8/6kp/8/5K2/8 b")

(define-plan advance-the-majority
  "Advance the pawn of a majority that has no pawn in front of it."
  #:name "the advance of the majority"
  #:when ((candidate-pawn ?pawn) (> (wing-lead ?pawn) 0) (<= (their-force) 19) (not (shelter-pawn ?pawn) (their-queen _))
          (not (doubled-pawn ?other) (same-wing ?other ?pawn)) (ahead ?pawn ?to) (free-road ?pawn ?to) (= (rank ?to) (max 4 (+ (rank ?pawn) 1))))
  #:weight 42
  #:moves ((move ?pawn ?to))
  #:aim "make a passed pawn on that wing"
  #:theme majority
  #:example "8/3b4/7p/p7/2K3Pk/7P/8/8 w"
  #:near-miss "8/3b4/7p/p5k1/2K3P1/7P/8/8 b")

(define-plan queenside-lever
  "Attack an advanced queenside pawn with a wing pawn."
  #:name "play on the queenside"
  #:when ((our-pawn ?pawn) (<= (file ?pawn) b) (lever ?pawn ?to ?target) (free-road ?pawn ?to) (<= (rank ?to) 5) (<= (rank ?to) (max 4 (+ (rank ?pawn) 1)))
          (not (lever ?pawn ?pawn _)) (not (our-king ?king) (<= (file ?king) c) (their-queen _)) (exists (our-rook _)))
  #:weight 36
  #:moves ((move ?pawn ?to))
  #:aim "attack {?target} and open a file for the rooks"
  #:theme space
  #:example "8/8/8/8/1p1k1P2/1Q6/P3R2P/3K4 w"
  #:near-miss "8/8/8/8/1Q1k1P2/8/P3R2P/3K4 b")

(define-plan queenside-space
  "Advance the b-pawn, where the centre is settled."
  #:name "more room on the queenside"
  #:when ((our-king ?king) (>= (file ?king) f) (<= (pieces-at-home) 1) (or (our-pawn a3) (our-pawn c3) (our-pawn c4)) (>= (our-force) 17)
          (not (their-pawn a4)) (not (their-pawn c4)))
  #:weight 22
  #:moves (b4)
  #:aim "gain ground there, away from {us}'s own king"
  #:theme space
  #:example "1r1q4/p6k/3pp2P/4bp2/2P3p1/1P2P3/P2Q1K2/6RR w"
  #:near-miss "1r1q4/p6k/3pp2P/4bp2/2P3p1/1P2P3/P2QK3/6RR b")

(define-plan a-pawn-lever
  "Advance the a-pawn against a pawn on b6."
  #:name "the advance of the a-pawn"
  #:when ((their-pawn b6) (not (their-pawn a5)) (exists (our-rook _)) (not (our-king ?king) (<= (file ?king) c)) (<= (pieces-at-home) 1))
  #:weight 30
  #:moves (a5)
  #:aim "attack {b6}, and open a file or leave a weak pawn"
  #:theme space
  #:example "8/p7/1p3kp1/8/P5Q1/3R4/2n4K/2q5 w"
  #:near-miss "8/pp6/5kp1/8/P5Q1/3R4/2n4K/2q5 b")

(define-plan queenside-clamp
  "Advance the a-pawn, to hold two of theirs with one."
  #:name "the clamp on the queenside"
  #:when ((their-pawn a6) (their-pawn b7) (our-pawn a4))
  #:weight 34
  #:moves (a5)
  #:aim "hold the pawn on {b7} back, and take hold of {b6}"
  #:theme space
  #:example "2kr4/1pp2p1p/p3q3/8/P1N2Qp1/1P6/1P4PP/1K5R w"
  #:near-miss "2kr4/ppp2p1p/4q3/8/P1N2Qp1/1P6/1P4PP/1K5R b")

(define-plan kingside-lever
  "Attack a pawn that has advanced on the kingside."
  #:name "play on the kingside"
  #:when ((our-pawn ?pawn) (>= (file ?pawn) f) (can-move ?pawn ?to) (lever ?pawn ?to ?target) (>= (file ?target) f) (<= (rank ?target) 5) (not (lever ?pawn ?pawn _))
          (not (our-king ?king) (>= (file ?king) f) (their-queen _)))
  #:weight 34
  #:moves ((move ?pawn ?to))
  #:aim "attack {?target} and open lines on that wing"
  #:theme storm
  #:example "8/5k2/5P1K/6p1/8/7P/5r2/8 w"
  #:near-miss "8/5k2/5P2/6K1/8/7P/5r2/8 b")

(define-plan h-pawn-lever
  "Advance the h-pawn against a pawn on g6."
  #:name "the advance of the h-pawn"
  #:when ((their-pawn g6) (not (their-pawn h5)) (not (their-knight f6)) (kingside-target) (<= (pieces-at-home) 1))
  #:weight 36
  #:moves (h5)
  #:aim "attack {g6} and loosen the king's cover"
  #:theme storm
  #:example "6k1/pp6/6pp/2Bq4/P5p1/3p1n1P/6Q1/4R2K w"
  #:near-miss "6k1/pp6/6pp/2Bq4/P5P1/3p1n2/6Q1/4R2K b")

(define-plan f-pawn-advance
  "Behind a centre pawn that has gained room, advance the f-pawn."
  #:name "the advance of the f-pawn"
  #:when ((kingside-target) (or (our-pawn e5) (our-pawn e4)) (or (their-pawn e6) (their-pawn g6)) (not (our-knight f3) (our-pawn f2)))
  #:weight 36
  #:moves (f5)
  #:aim "open lines towards {them}'s king"
  #:theme storm
  #:example "5bk1/3qnp2/1p4pp/1r2P3/3P3P/2P5/5PQ1/1RB1R1K1 w"
  #:near-miss "5bk1/3qnp2/1p2P1pp/1r6/3P3P/2P5/5PQ1/1RB1R1K1 b")

(define-plan activate-the-king
  "In an ending, walk the king to the centre."
  #:name "the active king"
  #:when ((few-pieces) (exists (pawn _)) (both-have-play) (our-king ?king) (<= (centrality ?king) 3) (<= (rank ?king) 3)
          (square ?post) (>= (centrality ?post) 4) (>= (file ?post) c) (<= (file ?post) f) (>= (rank ?post) 2) (<= (rank ?post) 4) (empty ?post)
          (> (centrality ?post) (+ (centrality ?king) 1)) (<= (journey ?king ?post) 3))
  #:weight (+ (if (<= (their-force) 5) 50 34) (* 3 (centrality ?post)) (* -2 (journey ?king ?post)))
  #:moves ((move ?king ?post))
  #:aim "use it as a fighting piece, now that there is little to fear"
  #:theme kingActivity
  #:example "8/8/4k1pp/8/P7/2B3KP/8/8 w"
  #:near-miss "8/8/4k1pp/8/P7/2B2K1P/8/8 b")

(define-plan king-goes-hunting
  "In an ending, walk the king to a pawn that no pawn guards."
  #:name "the king's raid"
  #:when ((few-pieces) (both-have-play) (<= (their-force) 5) (our-king ?king) (weak-pawn ?pawn) (hole ?pawn) (not (adjacent ?king ?pawn)) (adjacent ?pawn ?post)
          (empty ?post) (<= (journey ?king ?post) 3))
  #:weight (- 62 (* 5 (journey ?king ?post)))
  #:moves ((move ?king ?post))
  #:aim "attack {?pawn}"
  #:theme kingActivity
  #:example "8/6p1/4k2p/B7/P7/6KP/8/8 w"
  #:near-miss "8/6p1/5k1p/B7/P7/6KP/8/8 b")
