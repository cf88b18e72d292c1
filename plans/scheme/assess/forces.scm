;;; Imbalances of unlike material, and of pieces that stand well or badly

(define-measure (our-minors) "How many knights and bishops we have."
  (count ?man (ours ?man) (minor ?man)))

(define-measure (their-minors) "How many knights and bishops they have."
  (count ?man (theirs ?man) (minor ?man)))

(define-measure (extra-rooks) "Our number of rooks minus theirs."
  (- (count ?rook (our-rook ?rook)) (count ?enemy (their-rook ?enemy))))

(define-pattern (queens-alike) "Each side has as many queens as the other."
  (= (count ?queen (our-queen ?queen)) (count ?enemy (their-queen ?enemy))))

(define-imbalance rook-for-a-minor
  "We have a rook for a knight or a bishop."
  #:when ((queens-alike) (= (extra-rooks) 1) (= (- (their-minors) (our-minors)) 1) (>= (search-score) 0) (>= (count ?pawn (pawn ?pawn)) 6))
  #:weight 68
  #:theme material
  #:say "The extra exchange tells only on open files, so {us} wants to open one and bring a rook in."
  #:example "r5k1/pp3ppp/2n5/8/8/8/PP3PPP/R4RK1 w"
  #:near-miss "r4rk1/pp3ppp/8/8/8/8/PP3PPP/R4RK1 w")

(define-imbalance minor-for-a-rook
  "We have a knight or a bishop for a rook."
  #:when ((queens-alike) (= (extra-rooks) -1) (= (- (our-minors) (their-minors)) 1) (>= (count ?pawn (pawn ?pawn)) 6) (>= (search-score) -350))
  #:weight 60
  #:theme material
  #:say "With a minor piece against a rook, {us} needs firm squares for it, and the files kept shut."
  #:example "r4rk1/pp3ppp/8/8/8/2N5/PP3PPP/R5K1 w"
  #:near-miss "r4rk1/pp3ppp/8/8/8/8/PP3PPP/R4RK1 w")

(define-imbalance two-minors-for-a-rook
  "We have two minor pieces for a rook."
  #:when ((queens-alike) (= (extra-rooks) -1) (= (- (our-minors) (their-minors)) 2) (>= (search-score) 0))
  #:weight 68
  #:theme material
  #:say "Two minor pieces can attack a pawn that a rook guards only once, so {us} wants them to work together."
  #:example "r4rk1/pp3ppp/8/8/8/2N2B2/PP3PPP/R5K1 w"
  #:near-miss "r4rk1/pp3ppp/8/8/8/2N5/PP3PPP/R5K1 w")

(define-imbalance pawns-for-a-piece
  "We have two pawns or more for a minor piece."
  #:when ((queens-alike) (= (extra-rooks) 0) (= (- (their-minors) (our-minors)) 1) (>= (balance) -1) (>= (count ?pawn (their-pawn ?pawn)) 1)
          (<= (search-score) 0))
  #:weight 58
  #:theme material
  #:say "{us} has only pawns for the piece, so every trade of pawns helps, as does a passed pawn."
  #:example "r5k1/p5pp/2n5/8/8/8/PP3PPP/R5K1 w"
  #:near-miss "r5k1/pp3ppp/2n5/8/8/8/PP3PPP/R5K1 w")

(define-imbalance attack-for-the-material
  "We are behind, and the queen is near their king. It has weight only where search finds us no worse."
  #:when ((< (balance) 0) (their-king ?king) (our-queen ?queen) (or (>= (king-pressure) 2) (<= (distance ?queen ?king) 3)))
  #:weight (if (>= (search-score) 0) 80 1)
  #:theme attack
  #:say "{us}'s play against the king on {?king:square} makes up for the material, so the queens must stay on and no time be lost."
  #:example "r1bq1rk1/pp3pp1/2n1pb2/6NQ/3P3P/8/PP3PP1/R1B1K2R w KQ"
  #:near-miss "r1bq1rk1/pp3pp1/2n1pb2/6NQ/3P3P/2N5/PP3PP1/R1B1K2R w KQ")

(define-imbalance pawn-down
  "We are a pawn behind with equal pieces, and have nothing for it."
  #:when ((= (balance) -1) (= (our-force) (their-force)) (<= (search-score) -90) (>= (our-force) 5))
  #:weight 38
  #:theme material
  #:say "A pawn down, {us} needs active pieces, and would rather trade pawns than pieces."
  #:example "r5k1/pp3ppp/8/8/8/8/P4PPP/R5K1 w"
  #:near-miss "r5k1/pp3ppp/8/8/8/8/PP3PPP/R5K1 w")

(define-imbalance bishop-against-knight
  "Our one minor piece is a bishop and theirs a knight, with pawns on both wings and an open centre."
  #:when ((= (our-minors) 1) (= (their-minors) 1) (our-bishop ?bishop) (exists (their-knight _)) (not (bad-bishop ?bishop)) (>= (search-score) 0)
          (exists (our-pawn ?left) (<= (file ?left) c)) (exists (our-pawn ?right) (>= (file ?right) f)) (not (blocked-pawn ?pawn) (central-file ?pawn)))
  #:weight 44
  #:theme bishop
  #:say "With an open centre and pawns on both wings, {?bishop} reaches further than the knight."
  #:example "r5k1/pp3ppp/2n5/8/8/4B3/PP3PPP/R5K1 w"
  #:near-miss "r5k1/5ppp/2n5/8/8/4B3/5PPP/R5K1 w")

(define-imbalance central-knight
  "A knight stands in the centre or beyond, guarded by a pawn, and no pawn attacks it."
  #:when ((our-knight ?knight) (>= (rank ?knight) 5) (>= (centrality ?knight) 5) (pawn-backed ?knight) (not (pawn-guarded ?knight)) (>= (search-score) -50))
  #:weight 39
  #:theme outpost
  #:say "{?knight} is {us}'s best piece, and {them} has to reckon with it or trade it off."
  #:example "r5k1/pp3ppp/5n2/4N3/3P4/8/PP3PPP/R5K1 w"
  #:near-miss "r5k1/pp3ppp/5n2/8/3P4/5N2/PP3PPP/R5K1 w")

(define-imbalance forward-rook
  "A rook has got in among their pawns by an open file."
  #:when ((our-rook ?rook) (= (rank ?rook) 6) (not (hanging ?rook)) (attacks ?rook ?pawn) (their-pawn ?pawn) (= (rank ?pawn) 6) (>= (search-score) -50))
  #:weight 43
  #:theme file
  #:say "{?rook} has got in, and presses on {?pawn:square} from the side."
  #:example "r5k1/5ppp/p1R5/8/8/8/PP3PPP/6K1 w"
  #:near-miss "r5k1/5ppp/p7/8/8/8/PP3PPP/2R3K1 w")

(define-imbalance misplaced-rook
  "A rook has left the first rank, and is shut in by its own pawns."
  #:when ((our-rook ?rook) (= (rank ?rook) 2) (not (clear-file ?rook)) (<= (count ?to (can-move ?rook ?to)) 2) (>= (our-force) 10)
          (not (our-rook ?other) (attacks ?other ?rook)))
  #:weight 42
  #:theme badPiece
  #:say "{?rook} is shut in by its own pawns, and has to be brought back into play."
  #:example "r4rk1/pp3ppp/8/8/8/P7/RP3PPP/5RK1 w"
  #:near-miss "r4rk1/pp3ppp/8/8/8/P7/1P3PPP/R4RK1 w")

(define-imbalance strong-long-bishop
  "A bishop has the long diagonal open through the centre."
  #:when ((our-bishop ?bishop) (on-a-long-diagonal ?bishop) (<= (rank ?bishop) 3) (= (grip ?bishop ?bishop) 2) (attacks ?bishop ?target) (theirs ?target)
          (on-a-long-diagonal ?target) (>= (rank ?target) 6) (not (bishop ?target)) (>= (their-force) 11))
  #:weight 37
  #:theme bishop
  #:say "{?bishop} has the long diagonal, and bears on {?target:square}."
  #:example "r4rk1/pp3ppp/4n3/8/8/6P1/PP3PBP/R4RK1 w"
  #:near-miss "r4rk1/pp3ppp/4n3/8/4P3/6P1/PP3PBP/R4RK1 w")

(define-imbalance lasting-pin
  "A bishop pins a knight to the queen or the king."
  #:when ((true-pin ?bishop ?knight ?back) (bishop ?bishop) (knight ?knight) (>= (value ?back) 9))
  #:weight 35
  #:theme pin
  #:say "{?bishop} pins {?knight}, which cannot help in the centre while that lasts."
  #:example "r2q1rk1/pp3ppp/5n2/6B1/8/8/PP3PPP/R2Q1RK1 w"
  #:near-miss "r2q1rk1/pp2bppp/5n2/6B1/8/8/PP3PPP/R2Q1RK1 w")

(define-imbalance gathering-attack
  "The queen and two more pieces bear on their king, and search finds us no worse than the material says."
  #:when ((attacking-force) (>= (king-pressure) 3) (their-king ?king) (>= (search-score) (* 100 (balance))) (our-queen ?queen) (>= (siege ?queen ?queen) 1))
  #:weight 72
  #:theme attack
  #:say "{us}'s pieces bear on the king on {?king:square}, so the queens should stay on and the attack be fed."
  #:example "r1bq1rk1/pp3ppp/2n1p3/6NQ/8/3B4/PP3PPP/R1B2RK1 w"
  #:near-miss "r1bq1rk1/pp3ppp/2n1p3/8/8/3B1N2/PP3PPP/R1BQ1RK1 w")

(define-imbalance central-majority
  "We have both centre pawns, and they have one at most."
  #:when ((we-hold-file d1) (we-hold-file e1) (or (they-lack-file d1) (they-lack-file e1)) (not (doubled-pawn ?pawn) (central-file ?pawn))
          (= (balance) 0) (>= (their-force) 14) (>= (search-score) -50))
  #:weight 33
  #:theme space
  #:say "{us} has more centre pawns, which can gain room once the pieces are ready to support them."
  #:example "r2q1rk1/ppp2ppp/4pn2/8/3P4/4PN2/PP3PPP/R2Q1RK1 w"
  #:near-miss "r2q1rk1/pp3ppp/4pn2/3p4/3P4/4PN2/PP3PPP/R2Q1RK1 w")

(define-imbalance connected-passers
  "Two passed pawns on neighbouring files."
  #:when ((passed-pawn ?pawn) (passed-pawn ?other) (= (file ?other) (+ (file ?pawn) 1)) (>= (search-score) -80) (both-have-play))
  #:weight (+ 50 (* 3 (max (rank ?pawn) (rank ?other))))
  #:theme passer
  #:say "The connected passed pawns on {?pawn:square} and {?other:square} are {us}'s long-term trump, and grow stronger with every trade."
  #:example "r5k1/4pppp/3p4/8/P7/8/1P3PPP/R5K1 w"
  #:near-miss "r5k1/4pppp/2p5/8/P7/8/1P3PPP/R5K1 w")

(define-imbalance file-to-be-had
  "The one open file has no rook of ours on it yet, and we are the side to move."
  #:when ((our-turn) (square ?base) (= (rank ?base) 1) (open-file ?base) (not (on-the-rim ?base)) (= (count ?other (square ?other) (= (rank ?other) 1) (open-file ?other)) 1)
          (exists (our-rook _)) (not (our-rook ?rook) (on-one-file ?rook ?base)) (>= (count ?pawn (pawn ?pawn)) 10))
  #:weight 34
  #:theme file
  #:say "The {?base:file}-file is the only open one, so it matters who gets it."
  #:with file
  #:example "r4rk1/pp3ppp/4p3/3p4/3P4/4P3/PP3PPP/R4RK1 w"
  #:near-miss "r4rk1/pp3ppp/4p3/3p4/3P4/4P3/PP3PPP/2R2RK1 w")

(define-imbalance loosened-king
  "The pawn in front of our castled king has advanced, while they have the queen and a rook."
  #:when ((our-king ?king) (>= (file ?king) g) (their-queen ?queen) (>= (their-force) 14) (not (our-pawn g2)) (not (our-pawn g3)) (not (our-pawn f2))
          (<= (search-score) (* 100 (balance))))
  #:weight 45
  #:theme king
  #:say "The pawns in front of the king on {?king:square} have moved, so {us} has to mind checks for as long as the queens are on."
  #:example "3r2k1/1q3ppp/8/8/6P1/5P1P/4Q3/3R2K1 w"
  #:near-miss "3r2k1/1q3ppp/8/8/8/7P/4QPP1/3R2K1 w")
