;;; Imbalances: what one side has, and what follows from it
;;; A weak pawn is told as the attacker's asset, and a bad piece or an exposed king as its owner's trouble.

(define-imbalance extra-material
  "We are two pawns or more ahead."
  #:when ((>= (balance) 2) (>= (search-score) 100) (>= (their-force) 5))
  #:weight (min 90 (+ 50 (* 8 (balance))))
  #:theme material
  #:say "With the extra material, {us} should keep everything guarded and trade pieces rather than pawns."
  #:example "7k/5r2/5KP1/R7/8/7P/8/8 w"
  #:near-miss "7k/5P2/5K2/R7/8/7P/8/8 b")

(define-imbalance extra-pawn
  "We are a pawn ahead, with equal pieces."
  #:when ((= (balance) 1) (>= (search-score) 50) (= (our-force) (their-force)) (>= (their-force) 5) (>= (count ?pawn (our-pawn ?pawn)) 3))
  #:weight 40
  #:theme material
  #:say "The extra pawn will count for more as pieces are traded."
  #:example "8/8/6PR/2k5/p4K1p/P5r1/2P5/8 w"
  #:near-miss "8/8/2k3PR/2P5/p4K1p/P5r1/2P5/8 b")

(define-imbalance material-down
  "We are well behind, and still have the queen."
  #:when ((<= (balance) -3) (<= (search-score) -200) (exists (our-queen _)) (not (exposed-king _)))
  #:weight 66
  #:theme material
  #:say "Being behind, {us} must keep the queen on and look for complications, since any quiet ending is lost."
  #:example "r4k2/7Q/p7/5p2/2P5/1P6/5PKP/4q3 w"
  #:near-miss "r4k2/7Q/p3q3/5p2/2P5/1P6/5PKP/4R3 b")

(define-imbalance uncastled-king
  "Our king is still in the middle, with a central file open to it."
  #:when ((king-in-the-middle ?king) (our-rook ?rook) (may-castle ?rook) (exists (central-file ?square) (= (rank ?square) 1) (they-lack-file ?square))
          (not (their-king ?enemy) (central-file ?enemy)))
  #:weight (if (clear-file ?king) 68 52)
  #:theme king
  #:say "The king is still in the centre, where lines are opening, so it should castle soon."
  #:with castling
  #:example "N1b3kr/ppPp1ppp/8/8/8/5P2/3Q1PPP/q3KB1R w K"
  #:near-miss "N1b3kr/ppPp1ppp/8/8/8/5P2/3QKPPP/q4B1R b")

(define-imbalance stranded-king
  "Our king is in the middle, and may no longer castle."
  #:when ((king-in-the-middle ?king) (not (our-rook ?rook) (may-castle ?rook)) (<= (search-score) (* 100 (balance)))
          (exists (central-file ?square) (= (rank ?square) 1) (they-lack-file ?square)))
  #:weight 70
  #:theme king
  #:say "The king on {?king:square} can no longer castle, and lines to it are open, so {us} would welcome a trade of queens."
  #:example "7k/6rP/3K4/8/8/2b5/8/1q6 w"
  #:near-miss "7k/6rP/2K5/8/8/2b5/8/1q6 b")

(define-imbalance buried-rook
  "The king has stepped aside without castling, and shuts a rook in."
  #:when ((our-rook ?rook) (= (centrality ?rook) 0) (= (rank ?rook) 1) (our-king ?king) (= (rank ?king) 1) (<= (distance ?king ?rook) 2) (not (may-castle ?rook))
          (not (can-move ?rook ?to) (>= (rank ?to) 3)) (>= (their-force) 11))
  #:weight 55
  #:theme badPiece
  #:say "The king shuts in {?rook}, and it will take time to bring that into play."
  #:example "2r5/1p4k1/8/p5rp/2p2Q2/4PP2/8/2q2KRR w"
  #:near-miss "2r5/1p4k1/8/p5rp/2p2Q2/4PP2/5K2/2q3RR b")

(define-imbalance open-king
  "Our king has lost its pawn cover."
  #:when ((exposed-king ?king) (<= (search-score) (min 120 (* 100 (balance)))) (>= (king-peril) 1))
  #:weight 70
  #:theme king
  #:say "The king on {?king:square} is short of pawn cover, so it needs defenders near it, or a trade of queens."
  #:example "8/1K6/5k1p/7q/8/8/8/5q2 w"
  #:near-miss "8/1K6/5k1p/7q/8/8/5p2/8 b")

(define-imbalance lead-in-development
  "We have at least two more minor pieces out."
  #:when ((early-in-the-game) (>= (- (their-pieces-at-home) (pieces-at-home)) 2) (>= (our-force) 14) (>= (+ (search-score) (* -100 (balance))) 0))
  #:weight (+ 42 (* 8 (- (their-pieces-at-home) (pieces-at-home))))
  #:theme development
  #:say "{us} is ahead in development, which counts only until {them} catches up, so opening lines is welcome."
  #:example "rnq1kbnr/5ppp/p3p3/1p6/3P4/PNp1P3/2P1BPPP/R1BRN2K w kq"
  #:near-miss "rnq1kb1r/5ppp/p3pn2/1p6/3P4/PNp1P3/2P1BPPP/R1BRN2K b kq")

(define-imbalance sleeping-queenside
  "The queen's knight and bishop have not moved, and shut the rook in."
  #:when ((our-knight b1) (our-bishop c1) (our-rook a1) (not (our-king e1)))
  #:weight 56
  #:theme development
  #:say "The knight on {b1} and the bishop on {c1} have not moved, and keep the rook out of the game."
  #:example "3rkbnr/pBp1qppp/8/8/2pn4/P7/1P3PPP/RNBQ1K1R w k"
  #:near-miss "3rkbnr/pBp1qppp/8/8/2pn4/P3B3/1P3PPP/RN1Q1K1R b k")

(define-imbalance last-piece-at-home
  "One minor piece has still to come out."
  #:when ((at-home ?man) (<= (file ?man) c) (= (pieces-at-home) 1) (our-rook a1) (our-rook ?other) (distinct ?other a1) (not (our-king e1)))
  #:weight 37
  #:theme development
  #:say "{?man} has still to come out, and until then the rooks are not connected."
  #:with mobilisation
  #:example "8/1p3kp1/p4pbp/P7/2p1P3/8/6KP/R1B1R3 w"
  #:near-miss "8/1p3kp1/p4pbp/P7/2p1P3/R7/6KP/2B1R3 b")

(define-imbalance pair-of-bishops
  "We have two bishops and they do not, with the centre not locked."
  #:when ((= (bishops-left) 2) (< (their-bishops-left) 2) (exists (theirs ?man) (minor ?man))
          (< (count ?pawn (our-pawn ?pawn) (blocked-pawn ?pawn) (>= (file ?pawn) c) (<= (file ?pawn) f)) 2))
  #:weight (- 62 (count ?pawn (pawn ?pawn)))
  #:theme bishops
  #:say "{us} has the two bishops, which grow stronger as pawns are traded and the position opens."
  #:example "4k3/8/7p/4B3/6Pp/3B4/2R2b2/6K1 w"
  #:near-miss "4k3/8/7p/4B3/6Pp/3B4/2R2K2/8 b")

(define-imbalance poor-bishop
  "A bishop is shut in by its own pawns."
  #:when ((hemmed-bishop ?bishop) (not (at-home ?bishop) (>= (pieces-at-home) 2)))
  #:weight 47
  #:theme bishop
  #:say "{?bishop} is a bad bishop, hemmed in by its own pawns, so it needs a new diagonal or a trade."
  #:example "r7/1b2kn2/pp1p4/2pP2pp/2Pb2n1/3P2P1/P4PB1/5RK1 w"
  #:near-miss "r7/1b2kn2/pp1p4/2pP2pp/2PbB1n1/3P2P1/P4P2/5RK1 b")

(define-imbalance doubled-target
  "They have doubled pawns, of which the rear one has no pawn to guard it."
  #:when ((their-pawn ?pawn) (next-square ?pawn ?front) (their-pawn ?front) (not (for-them (isolated-pawn ?pawn))) (hole ?pawn) (clear-file ?pawn)
          (>= (search-score) 0) (both-have-play))
  #:weight 30
  #:theme weakPawn
  #:say "{them}'s doubled pawns on the {?pawn:file}-file can hardly make a passed pawn, and {?pawn:square} is a target."
  #:example "8/4k3/8/3K1p2/3P1ppP/3N4/P6b/8 w"
  #:near-miss "8/4kp2/8/3K4/3P1ppP/3N4/P6b/8 b")

(define-imbalance opposite-coloured-bishops
  "Each side has one bishop, on opposite colours, and the queens are on."
  #:when ((our-bishop ?bishop) (= (bishops-left) 1) (their-bishop ?enemy) (= (their-bishops-left) 1) (not (same-colour ?bishop ?enemy))
          (not (knight _)) (>= (our-force) 8) (> (search-score) 0))
  #:weight 58
  #:theme bishops
  #:say "The bishops are on opposite colours. That helps an attack on the {?bishop:shade} squares, but with every trade a draw comes nearer."
  #:example "2R5/2bP1K1k/8/8/8/6p1/6B1/8 w"
  #:near-miss "8/2RP1K1k/8/8/8/6p1/6B1/8 b")

(define-imbalance one-wing-left
  "With few pieces, all the pawns are on one wing, and neither side is much better."
  #:when ((few-pieces) (both-have-play) (exists (piece _)) (<= (abs (search-score)) 70) (>= (search-score) 0)
          (or (not (pawn ?pawn) (<= (file ?pawn) d)) (not (pawn ?pawn) (>= (file ?pawn) e))))
  #:weight 64
  #:theme material
  #:say "All the pawns are on one wing, so there is little to play for, and a draw is likely."
  #:example "8/6k1/5p1p/4pp2/8/r3P2P/1R3PPK/8 w"
  #:near-miss "r7/6k1/5p1p/4pp2/8/P3P2P/1R3PPK/8 b")

(define-imbalance strong-knight
  "A knight stands on an outpost in their half."
  #:when ((our-knight ?knight) (good-post ?knight))
  #:weight (+ 54 (rank ?knight))
  #:theme outpost
  #:say "{?knight} has an outpost from which no pawn can drive it, and should not be traded lightly."
  #:example "8/4p3/6k1/2N3P1/2qP4/4K3/8/8 w"
  #:near-miss "8/4p3/6k1/6P1/2qPN3/4K3/8/8 b")

(define-imbalance entrenched-knight
  "A knight stands on our sixth rank, where no pawn can attack it."
  #:when ((our-knight ?knight) (= (rank ?knight) 6) (hole ?knight) (not (on-the-rim ?knight)) (not (hanging ?knight)) (>= (their-force) 11))
  #:weight 62
  #:theme outpost
  #:say "{?knight} is deep in {them}'s camp, where no pawn can drive it off."
  #:example "8/1K5p/1Np5/1nPb1k2/8/8/1p6/r7 w"
  #:near-miss "8/1K5p/2p5/1nPN1k2/8/8/1p6/r7 b")

(define-imbalance free-outpost
  "An outpost is within a knight's reach."
  #:when ((good-post ?post) (empty ?post) (our-knight ?knight) (<= (journey ?knight ?post) 3))
  #:weight (- (+ 44 (centrality ?post)) (* 3 (journey ?knight ?post)))
  #:theme outpost
  #:say "{?post:square} is a hole that no {their} pawn can guard, and a fine square for a knight."
  #:with outpost
  #:example "6k1/1R6/5P2/8/6P1/N4K2/8/8 w"
  #:near-miss "6k1/1R6/5P2/6P1/8/N4K2/8/8 b")

(define-imbalance offside-knight
  "A knight on the edge has hardly a move."
  #:when ((our-knight ?knight) (on-the-rim ?knight) (<= (scope ?knight ?knight) 2) (not (attacks ?knight ?man) (theirs ?man)) (pieces-remain))
  #:weight 36
  #:theme badPiece
  #:say "{?knight} is out of play on the edge, and needs a way back."
  #:example "4r3/p7/6kp/1p4pN/2nP4/6PP/8/2R4K w"
  #:near-miss "4r3/p7/6kp/1p4p1/2nP1N2/6PP/8/2R4K b")

(define-imbalance isolated-target
  "They have an isolated pawn on a file that our rooks can use."
  #:when ((file-target ?pawn) (for-them (isolated-pawn ?pawn)) (exists (our-rook _)) (>= (search-score) -40) (>= (count ?any (pawn ?any)) 6))
  #:weight (+ (if (on-the-rim ?pawn) 34 46) (* 4 (attackers-of ?pawn)))
  #:theme weakPawn
  #:say "{them}'s pawn on {?pawn:square} is isolated on a half-open file, so it is a lasting target."
  #:example "7R/5k2/2P3p1/7p/7P/4p1P1/4KP2/8 w"
  #:near-miss "7R/5k2/2P3p1/7p/5P1P/4p1P1/4K3/8 b")

(define-imbalance falling-pawn
  "We attack a pawn more than they guard it."
  #:when ((their-pawn ?pawn) (hanging ?pawn) (both-have-play))
  #:weight 66
  #:theme gain
  #:say "{them}'s pawn on {?pawn:square} is short of defenders, and hard to keep."
  #:example "4r1k1/5ppp/1p6/p7/8/8/5PPP/1R3K2 w"
  #:near-miss "4r1k1/p4ppp/1p6/8/8/8/5PPP/1R3K2 w")

(define-imbalance backward-target
  "They have a backward pawn on a file that our rooks can use."
  #:when ((file-target ?pawn) (for-them (backward-pawn ?pawn)) (>= (file ?pawn) b) (<= (file ?pawn) f) (exists (our-rook _)) (>= (search-score) -60))
  #:weight (+ 44 (* 4 (attackers-of ?pawn)))
  #:theme weakPawn
  #:say "{them}'s pawn on {?pawn:square} is backward on a half-open file, so pieces have to guard it."
  #:example "7Q/4n3/8/8/1pk2P2/8/P1p4P/2RK4 w"
  #:near-miss "7Q/4n3/8/8/1pk2P2/8/P1R4P/3K4 b")

(define-imbalance doubled-isolated-target
  "They have doubled pawns with no neighbour."
  #:when ((their-pawn ?pawn) (for-them (isolated-pawn ?pawn)) (next-square ?pawn ?front) (their-pawn ?front) (not (their-passer ?front)) (both-have-play)
          (>= (search-score) -60))
  #:weight (if (clear-file ?pawn) 54 47)
  #:theme weakPawn
  #:say "{them}'s pawns on {?pawn:square} and {?front:square} are doubled and isolated, and will be weak for the rest of the game."
  #:example "8/P6k/8/2K3p1/1P4p1/1NR4P/8/8 w"
  #:near-miss "8/P6k/8/2K3p1/1P4P1/1NR5/8/8 b")

(define-imbalance strong-passer
  "A passed pawn that another pawn guards."
  #:when ((passed-pawn ?pawn) (pawn-backed ?pawn) (>= (rank ?pawn) 4) (both-have-play))
  #:weight (+ 32 (* 6 (rank ?pawn)))
  #:theme passer
  #:say "{?pawn} is a protected passed pawn, which {them} must watch for the rest of the game."
  #:example "7k/3r4/4BK2/R7/6P1/7P/8/8 w"
  #:near-miss "7k/3r4/4BK2/R5P1/8/7P/8/8 b")

(define-imbalance free-passer
  "A passed pawn."
  #:when ((passed-pawn ?pawn) (not (ahead ?pawn ?other) (or (pawn ?other) (and (theirs ?other) (adjacent ?other ?pawn)))) (not (hanging ?pawn)) (both-have-play)
          (>= (attackers-of ?pawn) (guards-of ?pawn)) (>= (search-score) (if (>= (rank ?pawn) 5) -60 40)) (>= (rank ?pawn) (if (<= (their-force) 8) 2 4)))
  #:weight (+ (if (few-pieces) 32 16) (* 6 (rank ?pawn)))
  #:theme passer
  #:say "The passed pawn on {?pawn:square} is an asset, and ties {them} down more with each step."
  #:example "7k/5r2/5KP1/R7/8/7P/8/8 w"
  #:near-miss "7k/5P2/5K2/R7/8/7P/8/8 b")

(define-imbalance far-passer
  "A passed pawn within two steps of queening, which a piece has to stop."
  #:when ((passed-pawn ?pawn) (>= (rank ?pawn) 6) (ahead ?pawn ?stopper) (theirs ?stopper) (not (pawn-backed ?pawn)) (>= (search-score) 0)
          (both-have-play))
  #:weight (+ 16 (* 7 (rank ?pawn)))
  #:theme passer
  #:say "The passed pawn on {?pawn:square} is close to queening, and ties {?stopper} down."
  #:example "3r2k1/3P1ppp/8/8/8/8/5PPP/3R2K1 w"
  #:near-miss "3r2k1/5ppp/8/3P4/8/8/5PPP/3R2K1 w")

(define-imbalance wing-majority
  "We have a healthy majority on one wing, with few pieces left."
  #:when ((candidate-pawn ?pawn) (<= (file ?pawn) c) (> (wing-lead ?pawn) 0) (not (doubled-pawn ?other) (same-wing ?other ?pawn)) (<= (their-force) 19))
  #:weight 42
  #:theme passer
  #:say "The majority on the queenside can make a passed pawn on the {?pawn:file}-file."
  #:with majority
  #:example "8/8/8/p4k2/1PP5/8/5PKP/8 w"
  #:near-miss "8/8/8/P4k2/2P5/8/5PKP/8 b")

(define-imbalance owned-file
  "Our rook holds an open file that none of theirs contests."
  #:when ((our-rook ?rook) (open-file ?rook) (<= (rank ?rook) 3) (not (on-the-rim ?rook)) (exists (their-rook _)) (>= (count ?pawn (pawn ?pawn)) 8)
          (not (theirs ?enemy) (major ?enemy) (on-one-file ?enemy ?rook)) (sees-up-the-file ?rook ?rook))
  #:weight 45
  #:theme file
  #:say "{?rook} holds the open {?rook:file}-file, which is {us}'s way into the position."
  #:example "8/8/5pkp/r3pp2/8/4P1PP/1R3P1K/8 w"
  #:near-miss "1R6/8/5pkp/r3pp2/8/4P1PP/5P1K/8 b")

(define-imbalance half-open-file
  "A rook of ours presses on a pawn along a half-open file."
  #:when ((our-rook ?rook) (clear-file ?rook) (ahead ?rook ?pawn) (their-pawn ?pawn) (attacks ?rook ?pawn) (not (pawn-guarded ?pawn)) (not (on-the-rim ?pawn)))
  #:weight (+ 30 (* 4 (attackers-of ?pawn)))
  #:theme file
  #:say "{?rook} presses on {?pawn:square} along the half-open file, and ties a piece to it."
  #:example "8/1R4Bb/p7/P6k/4p3/5K2/7P/4R3 w"
  #:near-miss "8/1R4Bb/p7/P6k/4R3/5K2/7P/8 b")

(define-imbalance invading-rook
  "A rook stands on their second rank, among pawns."
  #:when ((our-rook ?rook) (= (rank ?rook) 7) (not (hanging ?rook)) (attacks ?rook ?pawn) (their-pawn ?pawn) (= (rank ?pawn) 7))
  #:weight 58
  #:theme file
  #:say "{?rook} attacks {them}'s pawns from the side, and ties pieces to them."
  #:example "r7/6Rp/8/4k1P1/1r3p1P/8/5K2/8 w"
  #:near-miss "r7/R6p/8/4k1P1/1r3p1P/8/5K2/8 b")

(define-imbalance room-on-the-queenside
  "An advanced pawn on the queenside, which another guards."
  #:when ((our-pawn ?pawn) (<= (file ?pawn) c) (= (rank ?pawn) 5) (pawn-backed ?pawn) (not (pawn-guarded ?pawn)) (not (clear-run ?pawn)) (>= (their-force) 17)
          (>= (search-score) -30) (not (our-king ?king) (<= (file ?king) c)))
  #:weight 38
  #:theme space
  #:say "{?pawn} gives {us} more room on the queenside."
  #:example "4r1k1/1b3p2/1p5p/pP2r2q/P2QP1p1/6P1/5PBP/1R2R1K1 w"
  #:near-miss "4r1k1/1b3p2/1Q5p/pP2r2q/P3P1p1/6P1/5PBP/1R2R1K1 b")

(define-imbalance better-bishop
  "Each side has one bishop on the same colour, and their fixed pawns stand on it."
  #:when ((our-bishop ?bishop) (= (bishops-left) 1) (= (their-bishops-left) 1) (their-bishop-of ?enemy ?bishop)
          (their-pawn ?pawn) (blocked-pawn ?pawn) (central-file ?pawn) (same-colour ?pawn ?bishop)
          (not (our-pawn ?own) (blocked-pawn ?own) (central-file ?own) (same-colour ?own ?bishop)) (= (balance) 0) (>= (search-score) 0))
  #:weight 41
  #:theme bishop
  #:say "{us} has the better bishop: {them}'s pawn on {?pawn:square} is fixed on its colour, where it is a target and hampers {?enemy}."
  #:example "6k1/5p1p/b5p1/p1Pp4/3P3P/P7/R1B1rrP1/1R4K1 w"
  #:near-miss "6k1/5p1p/b4rp1/p1Pp4/3P3P/P7/R1B1rPP1/1R4K1 b")

(define-imbalance more-space
  "A fixed centre pawn stands in their half."
  #:when ((our-pawn ?pawn) (central-file ?pawn) (= (rank ?pawn) 5) (or (pawn-backed ?pawn) (blocked-pawn ?pawn)) (not (clear-run ?pawn))
          (not (pawn-guarded ?pawn)) (>= (their-force) 20) (>= (search-score) -60) (< (balance) 2)
          (not (their-pawn ?other) (central-file ?other) (= (rank ?other) 4)))
  #:weight 46
  #:theme space
  #:say "{?pawn} gives {us} more room, so keeping pieces on leaves {them} cramped."
  #:example "r1bq1rk1/ppp1bppp/3p1n2/3Pp3/4P3/2N2N2/PPP2PPP/R1BQ1RK1 w"
  #:near-miss "r1bq1rk1/ppp1bppp/3p1n2/4p3/3PP3/2N2N2/PPP2PPP/R1BQ1RK1 w")

(define-imbalance pawn-centre
  "Our pawns stand on d4 and e4, and none of theirs is in the centre."
  #:when ((our-pawn d4) (our-pawn e4) (not (their-pawn d5)) (not (their-pawn e5)) (not (their-pawn c6) (they-lack-file d1)) (we-hold-file b1)
          (pieces-remain))
  #:weight 52
  #:theme space
  #:say "The pawns on {d4} and {e4} give {us} the centre, and more room for the pieces."
  #:example "r5k1/1p2ppbp/r3b1p1/Pp6/1p1PP3/5NP1/1PR2PBP/R5K1 w"
  #:near-miss "r5k1/1p2ppbp/r3b1p1/Pp1P4/1p2P3/5NP1/1PR2PBP/R5K1 b")

(define-imbalance better-king
  "In an ending, our king is much further forward."
  #:when ((few-pieces) (<= (their-force) 8) (our-king ?king) (their-king ?enemy) (>= (centrality ?king) 4) (<= (centrality ?enemy) 2)
          (both-have-play))
  #:weight 52
  #:theme king
  #:say "The king on {?king:square} is far more active than {them}'s, and that is worth a lot in an ending."
  #:example "7k/5r2/5KP1/R7/8/7P/8/8 w"
  #:near-miss "7k/5P2/5K2/R7/8/7P/8/8 b")
