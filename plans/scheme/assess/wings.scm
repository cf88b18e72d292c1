;;; Structures of the wings: doubled pawns, majorities, and kings on opposite sides

(define-structure doubled-c-pawns
  "White has taken back on c3 with a pawn, and has two on the c-file."
  #:name "doubled c-pawns"
  #:when ((our-pawn c3) (or (our-pawn c4) (our-pawn c2)) (>= (our-force) 17) (pieces-remain))
  #:theme pawns
  #:weight 47
  #:example "r1bq1rk1/pp3ppp/2nppn2/2p5/2PP4/P1PBP3/4NPPP/R1BQK2R w KQ"
  #:near-miss "rnbqk2r/pppp1ppp/4pn2/8/2PP4/P1b5/1P2PPPP/R1BQKBNR w KQkq")

(define-imbalance doubled-pawns-with-bishops
  "The bishop pair makes up for the doubled pawns."
  #:in doubled-c-pawns
  #:when ((= (bishops-left) 2) (< (their-bishops-left) 2))
  #:weight 62
  #:theme bishops
  #:say "The two bishops make up for the doubled pawns, so {us} wants the position opened."
  #:example "2rq1rk1/p2b2pn/1p1Pp2p/n4p2/2Pp4/P1PB1PQ1/4N1PP/1RB2RK1 w"
  #:near-miss "2rq1rk1/p2b2pn/1p1Pp2p/n4p2/2PP4/P2B1PQ1/4N1PP/1RB2RK1 b")

(define-imbalance doubled-pawns-as-a-target
  "The front pawn cannot be guarded by another."
  #:in doubled-c-pawns #:side black
  #:when ((their-pawn c4) (they-lack-file b1) (not (their-pawn d3)) (not (their-pawn d2)))
  #:weight 62
  #:theme weakPawn
  #:say "No pawn can guard the doubled pawn on {c4}, so {us} keeps the position closed and attacks it."
  #:example "4Nk1r/1pp2pp1/p2p2qp/P7/2P2P2/2P1P2P/Q3K3/2B2B1b b"
  #:near-miss "4k2r/1pp2pp1/p2p2qp/P7/2P2P2/2P1P2P/Q3K3/2B2B1b w")

(define-plan doubled-pawns-centre
  "Build a centre with the e-pawn."
  #:in doubled-c-pawns
  #:name "the big centre"
  #:when ((our-pawn d4) (our-pawn c4) (attacking-force))
  #:moves (Bd3 f3 e4)
  #:aim "gain room for an attack before the weak pawn tells"
  #:counter (e5)
  #:example "2rq1rk1/pp1b1ppp/3ppn2/n1p5/2PP4/P1PBPP2/4N1PP/1RBQ1RK1 w"
  #:near-miss "2rq1rk1/pp1b1ppp/3ppn2/n1p5/2PPP3/P1PB1P2/4N1PP/1RBQ1RK1 b")

(define-plan doubled-pawns-siege
  "Attack the front pawn with a bishop and a knight."
  #:in doubled-c-pawns #:side black
  #:name "the siege of {c4}"
  #:when ((their-pawn c4) (they-lack-file b1) (not (their-pawn d3)))
  #:moves (b6 Ba6 Na5)
  #:aim "win the pawn, or tie {them} to it"
  #:example "r1bq1rk1/pp3ppp/2nppn2/2p5/2PP4/P1PBP3/4NPPP/R1BQ1RK1 b"
  #:near-miss "r1bq1rk1/pp3ppp/3ppn2/n1p5/2PP4/P1PBP3/4NPPP/R1BQ1RK1 w")

(define-structure opposite-majorities
  "White has more pawns on the queenside, and Black on the kingside, with the d-file open."
  #:name "majorities on opposite wings"
  #:when ((open-file d1) (= (wing-lead a1) 1) (= (wing-lead h1) -1) (>= (count ?pawn (our-pawn ?pawn) (<= (file ?pawn) c)) 2)
          (>= (count ?pawn (our-pawn ?pawn) (>= (file ?pawn) e)) 2) (not (doubled-pawn _)) (not (for-them (doubled-pawn _)))
          (not (passed-pawn _)) (not (their-passer _)) (not (isolated-pawn _)) (not (for-them (isolated-pawn _))))
  #:weight 45
  #:white "{us} has the extra pawn on the queenside, which can become a passed pawn."
  #:black "{them} has the extra pawn on the kingside, which gains room as it advances."
  #:example "r3kb1r/1p1b1ppp/p2qpn2/8/2BN4/8/PPP2PPP/R1BQR1K1 w kq"
  #:near-miss "r1b1kb1r/pp3ppp/2nqpn2/8/2Bp4/1N3N2/PPP2PPP/R1BQ1RK1 w kq")

(define-plan queenside-majority
  "Advance the majority, with the pawn that has no opponent first."
  #:in opposite-majorities
  #:name "the advance of the majority"
  #:moves ((key c4) b4)
  #:aim "make a passed pawn on the queenside"
  #:theme majority
  #:example "2rq1rk1/pp1nbpp1/4pn1p/8/5B2/2P2NN1/PP3PPP/3RRQK1 w"
  #:near-miss "2rq1rk1/pp1nbpp1/4pn1p/8/2P2B2/5NN1/PP3PPP/3RRQK1 b")

(define-plan kingside-majority
  "Advance the e-pawn, and the f-pawn behind it."
  #:in opposite-majorities #:side black
  #:name "the advance of the majority"
  #:moves ((either e5 f5))
  #:aim "gain room in the centre and on the kingside"
  #:theme majority
  #:example "r1bq1rk1/1p3pp1/4p2p/p7/1bP1Q3/3B1N2/PP3PPP/R3R1K1 b"
  #:near-miss "r1bq1rk1/1p4p1/4p2p/p4p2/1bP1Q3/3B1N2/PP3PPP/R3R1K1 w")

(define-structure opposite-castling
  "White's king is on the queenside and Black's on the kingside, with the queens on the board."
  #:name "kings on opposite wings"
  #:when ((our-king ?king) (<= (file ?king) c) (<= (rank ?king) 2) (their-king ?enemy) (>= (file ?enemy) g) (>= (rank ?enemy) 7)
          (attacking-force) (for-them (attacking-force)) (pieces-remain))
  #:theme kings
  #:weight 52
  #:white "With the kings apart, {us}'s attack belongs on the kingside, and speed counts most."
  #:black "{them}'s attack belongs on the queenside, against the king on {?king:square}."
  #:example "rnbq1rk1/pp2ppbp/2pp1np1/8/3PP3/2N1BP2/PPPQ2PP/2KR1BNR b"
  #:near-miss "rnbq1rk1/ppp1ppbp/3p1np1/8/3PP3/2N1B3/PPPQ1PPP/R3KBNR w KQ")

(define-plan kingside-storm
  "Advance a pawn until it meets those of the king."
  #:in opposite-castling
  #:name "the pawn storm"
  #:when ((our-pawn ?pawn) (>= (file ?pawn) g) (lever ?pawn ?to ?target) (>= (rank ?to) 5) (>= (file ?target) f) (free-road ?pawn ?to))
  #:weight (+ 60 (* 4 (rank ?pawn)) (* -8 (rank ?to)) 32)
  #:moves ((move ?pawn ?to))
  #:aim "open a file against {them}'s king"
  #:trade ("The queens should stay on." (<= (balance) 0) (not (exposed-king _)))
  #:theme storm
  #:example "r1b2rk1/p3q1pp/1p2p3/3pQ3/3N1Pn1/P2B4/1PP3PP/2KRR3 w"
  #:near-miss "r1b2rk1/p3q1pp/1p2p3/3p3Q/3N1Pn1/P2B4/1PP3PP/2KRR3 b")

(define-plan queenside-storm
  "Advance a pawn until it meets those of the king."
  #:in opposite-castling #:side black
  #:name "the pawn storm"
  #:when ((our-pawn ?pawn) (<= (file ?pawn) b) (ahead ?pawn ?to) (>= (rank ?to) 5) (free-road ?pawn ?to)
          (would-attack ?pawn ?to ?target) (theirs ?target))
  #:weight (+ 60 (* 4 (rank ?pawn)) (* -8 (rank ?to)) 32)
  #:moves ((move ?pawn ?to))
  #:aim "open lines against {them}'s king"
  #:trade ("The queens should stay on." (<= (balance) 0) (not (exposed-king _)))
  #:theme storm
  #:example "r1b2rk1/p3q1pp/1p2pn2/3pQ3/3N1P2/P2B4/1PP3PP/2KRR3 b"
  #:near-miss "r1b2rk1/p3q1pp/1p2pn2/1N1pQ3/5P2/P2B4/1PP3PP/2KRR3 w")
