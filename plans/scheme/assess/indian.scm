;;; Plans in the structures of the Indian defences

(define-plan kings-indian-c-break
  "Attack d6, the base of the chain, with the c-pawn."
  #:in closed-kings-indian
  #:name "the {us c5} break"
  #:moves ((either b4 Nd3) c5)
  #:aim "open the queenside against {d6}, the base of the chain"
  #:counter (a5 f5)
  #:example "r2q1rk1/1ppbnpbp/3p2p1/p2Pp2n/2P1P3/1PN1BN1P/P1Q1BPP1/R4RK1 w"
  #:near-miss "r2q1rk1/1ppbnpbp/3p2p1/p1PPp2n/4P3/1PN1BN1P/P1Q1BPP1/R4RK1 b")

(define-plan kings-indian-open-the-file
  "Trade on d6, and come in by the c-file."
  #:in closed-kings-indian
  #:name "opening the c-file"
  #:when ((our-pawn c5))
  #:moves (Rc1 cxd6)
  #:aim "get into {them}'s queenside"
  #:example "r1bq1rk1/ppp3bp/3p1nn1/2PPp1p1/4Pp2/2NN1P2/PP2BBPP/R2Q1RK1 w"
  #:near-miss "r1bq1rk1/ppp3bp/3P1nn1/3Pp1p1/4Pp2/2NN1P2/PP2BBPP/R2Q1RK1 b")

(define-plan kings-indian-f-break
  "Move the knight from f6, and attack e4 with the f-pawn."
  #:in (closed-kings-indian open-c-file-chain czech-benoni) #:side black
  #:name "the {us f5} break"
  #:when ((our-king ?king) (>= (file ?king) f))
  #:moves (g6 f5)
  #:aim "attack {e4} and gain room on the kingside"
  #:counter (f3)
  #:example "r1bq1rk1/1p3pbp/3p2p1/pPnPp2n/4P3/P1NBBP2/4N1PP/R2Q1RK1 b"
  #:near-miss "r1bq1rk1/1p4bp/3p2p1/pPnPpp1n/4P3/P1NBBP2/4N1PP/R2Q1RK1 w")

(define-plan kings-indian-storm
  "Close the centre with the f-pawn, and bring the g-pawn to g4."
  #:in (closed-kings-indian open-c-file-chain) #:side black
  #:name "the pawn storm on the kingside"
  #:when ((or (our-pawn f5) (our-pawn f4)) (their-pawn f3) (kingside-target))
  #:moves (f4 g5 h5 g4)
  #:aim "open lines against {them}'s king"
  #:trade ("{?bishop} must be kept, since it supports {g4}." (our-bishop-of ?bishop c8))
  #:example "r1bq1rk1/pp4b1/3p1nn1/1N1Pp1pp/4Pp2/3N1P2/PP2BBPP/2RQ1RK1 b"
  #:near-miss "r1bq1rk1/pp4b1/3p1nn1/1N1Pp2p/4Ppp1/3N1P2/PP2BBPP/2RQ1RK1 w")

(define-plan kings-indian-knight-to-c5
  "Secure c5 for a knight with the a-pawn."
  #:in closed-kings-indian #:side black
  #:name "the post on {c5}"
  #:when ((not (their-pawn b4)) (their-pawn c4) (not (our-pawn f4)))
  #:moves (a5 Nc5)
  #:aim "slow {them} down on the queenside, and press on {e4}"
  #:example "r1bq1rk1/ppp1npbp/3p1np1/3Pp3/2P1P3/2N1BN2/PP2BPPP/R2Q1RK1 b"
  #:near-miss "r1bq1rk1/ppp1npbp/3p2p1/3Pp3/2P1P1n1/2N1BN2/PP2BPPP/R2Q1RK1 w")

(define-plan open-indian-d-file
  "Press on d6."
  #:in (open-kings-indian hedgehog)
  #:name "pressure on the d-file"
  #:moves (Be3 (either Qd2 Qc2) Rd1)
  #:aim "tie {them} to {d6}, and keep {them d5} from being played"
  #:trade ("With more room, {us} should avoid needless trades." (attacking-force))
  #:example "r4rk1/1bqnbpp1/pp1ppn1p/8/2P1P3/1PN2NP1/PB2QPBP/R4RK1 w"
  #:near-miss "r4rk1/1bqnbpp1/pp1ppn1p/8/2P1P3/1PN2NP1/PB2QPBP/R2R2K1 b")

(define-plan open-indian-f-pawn
  "Take e5 away with the f-pawn."
  #:in open-kings-indian
  #:name "more room on the kingside"
  #:moves (f4)
  #:aim "take {e5} from {them}'s pieces"
  #:example "rnbqk2r/pp3pp1/2pp3p/4n3/N1PpP3/6PP/PPQ2PB1/R1B1K2R w KQkq"
  #:near-miss "rnbqk2r/pp3pp1/2pp3p/4n3/N1PpPP2/6PP/PPQ3B1/R1B1K2R b KQkq")

(define-plan open-indian-e-pawn
  "Attack e4 with a rook and a knight."
  #:in open-kings-indian #:side black
  #:name "play against {e4}"
  #:moves (Re8 a5 Nc5)
  #:aim "tie {them} to the pawn, and gain {dark} squares on the queenside"
  #:counter (f3)
  #:example "r4rk1/1p3pp1/n1pp1q1p/8/1bP1P3/pPN2PPb/P1QBNR1P/R6K b"
  #:near-miss "r4rk1/1p3pp1/n1pp1q1p/2b5/2P1P3/pPN2PPb/P1QBNR1P/R6K w")

(define-plan benoni-centre-break
  "Prepare e5 with the f-pawn."
  #:in modern-benoni
  #:name "the {us e5} break"
  #:moves (O-O e4 f4 e5)
  #:aim "use the central majority, for a passed d-pawn or an attack"
  #:counter (Re8 Nd7)
  #:example "r1bq1rk1/1p1n1pbp/p2p1np1/2pP4/P3P3/2NB4/1P2NPPP/R1BQ1RK1 w"
  #:near-miss "r1bq1rk1/1p3pbp/p2p1np1/2pPn3/P3P3/2NB3P/1P2NPP1/R1BQ1RK1 w")

(define-plan benoni-knight-to-c4
  "Hold the b-pawn back, and bring a knight to c4."
  #:in modern-benoni
  #:name "the knight on {c4}"
  #:when ((not (their-pawn b5)))
  #:moves (a4 Nc4)
  #:aim "press on {d6} and support {us e5}"
  #:counter (Ne5)
  #:example "1rbqr1k1/pp1n1p2/3p2pp/2pP4/4P3/bP4PP/2Q1NPB1/1R1N1RK1 w"
  #:near-miss "1rbqr1k1/p2n1p2/3p2pp/1ppP4/4P3/bP4PP/2Q1NPBK/1R1N1R2 w")

(define-plan benoni-majority
  "Prepare b5 with the a-pawn and a rook."
  #:in modern-benoni #:side black
  #:name "the advance of the queenside majority"
  #:moves (Nc7 a6 Rb8 b5)
  #:aim "gain room there, and in time a passed pawn"
  #:trade ("Trading a pair of minor pieces eases the lack of room." (>= (our-force) 31))
  #:counter (a4)
  #:example "1rbqr1k1/pp1n1p2/3p2pp/2pP4/4P3/bP4PP/2Q1NPBK/1R1N1R2 b"
  #:near-miss "1rbqr1k1/p2n1p2/3p2pp/1ppP4/4P3/bP4PP/2Q1NPBK/1R1N1R2 w")

(define-plan benoni-knight-to-e5
  "Press on the e-file, and use e5."
  #:in modern-benoni #:side black
  #:name "the square {e5}"
  #:when ((not (their-pawn f4)))
  #:moves (Re8 Ne5)
  #:aim "hold the e-pawn back and give the knight a central post"
  #:counter (f4)
  #:example "r1bq1rk1/1p1n1pbp/p2p1np1/2pP4/P3P3/2NB3P/1P2NPP1/R1BQ1RK1 b"
  #:near-miss "r1bq1rk1/1p3pbp/p2p1np1/2pPn3/P3P3/2NB3P/1P2NPP1/R1BQ1RK1 w")

(define-plan symmetrical-benoni-space
  "Gain room with the f-pawn."
  #:in symmetrical-benoni
  #:name "more room on the kingside"
  #:moves (O-O f4)
  #:aim "take {e5} from {them}'s pieces"
  #:trade ("{us} should keep the minor pieces on.")
  #:example "r1bqr1k1/1p1n1pbp/p2p1np1/2pP4/2P5/2NBBN1P/PP3PP1/R2Q1RK1 w"
  #:near-miss "r1bqr1k1/1p1n1pbp/p2p1np1/2pP4/2P2B2/2NB1N1P/PP3PP1/R2Q1RK1 b")

(define-plan symmetrical-benoni-trades
  "Contest the e-file, to trade pieces."
  #:in symmetrical-benoni #:side black
  #:name "the e-file"
  #:moves (O-O Re8)
  #:aim "trade pieces and ease the cramp"
  #:example "r4b1r/pp1k1ppp/q2p1n2/2pP4/b1P5/N3Q3/PP2NPPP/R1B1K2R b KQ"
  #:near-miss "4rb1r/pp1k1ppp/q2p1n2/2pP4/b1P5/N3Q3/PP2NPPP/R1B1K2R w KQ")

(define-plan benoni-b-break
  "Attack c4 with the b-pawn."
  #:in (symmetrical-benoni czech-benoni) #:side black
  #:name "the {us b5} break"
  #:moves (a6 (either Nc7 Bd7) Rb8 b5)
  #:aim "open the queenside and loosen {d5}"
  #:counter (a4)
  #:example "1rb1r1k1/1pq2pb1/p2p1npp/2pP4/2P5/1P1BBN1P/P1Q2PP1/R4RK1 b"
  #:near-miss "1rb1r1k1/2q2pb1/p2p1npp/1ppP4/2P5/1P1BBN1P/P1Q2PP1/R4RK1 w")

(define-plan czech-benoni-b-break
  "Attack c5 with the b-pawn."
  #:in czech-benoni
  #:name "the {us b4} break"
  #:moves (a3 Rb1 b4)
  #:aim "open the b-file"
  #:counter (b6)
  #:example "1rb2r2/n1q3bk/3p2pp/1ppPpp2/p1P1P3/R3BN1P/1P2BPP1/3Q1RK1 w"
  #:near-miss "1rb2r2/n1q3bk/3p2pp/1ppPpP2/p1P5/R3BN1P/1P2BPP1/3Q1RK1 b")

(define-plan benko-files
  "Put the heavy pieces on the a-file and the b-file."
  #:in benko #:side black
  #:name "pressure on the open files"
  #:moves (O-O Nd7 (either Qa5 Qb6) Rfb8)
  #:aim "tie {them} to the queenside pawns"
  #:trade ("A trade of queens only adds to the pressure." (our-queen _) (their-queen _))
  #:counter (Rb1 b3)
  #:example "r4rk1/3nppb1/b2p1npp/q1pP4/8/P1N2NPP/1P2PPB1/1RBQ1RK1 b"
  #:near-miss "r1r3k1/3nppb1/b2p1npp/q1pP4/8/P1N2NPP/1P2PPB1/1RBQ1RK1 w")

(define-plan benko-consolidate
  "Take the pawns and the rook off the long diagonal."
  #:in benko
  #:name "making the queenside safe"
  #:moves (Rb1 Qc2 b3)
  #:aim "blunt the files before using the extra pawn there"
  #:example "r4rk1/q2nppbp/b2p1np1/2pP4/N4B2/5NP1/PP2PPBP/R2Q1RK1 w"
  #:near-miss "r4rk1/q2nppbp/b2p1np1/2pP4/N4B2/1P3NP1/P3PPBP/R2Q1RK1 b")

(define-plan benko-centre
  "Advance the e-pawn."
  #:in benko
  #:name "the advance in the centre"
  #:moves (Re1 e4)
  #:aim "prepare {us e5}, while {them}'s pieces are on the queenside"
  #:example "r4rk1/3nppbp/b2p1np1/1NpP4/5P2/2N3PP/PP1BPqB1/R2QR2K w"
  #:near-miss "r4rk1/3nppbp/b2p1np1/1NpP4/4PP2/2N3PP/PP1B1qB1/R2QR2K b")

(define-plan grunfeld-advance
  "Push the d-pawn."
  #:in grunfeld-centre
  #:name "the advance of the d-pawn"
  #:moves (O-O (either Rc1 Rb1) Rd1 d5)
  #:aim "gain room, and in time a passed pawn"
  #:counter (e6)
  #:example "r2q1rk1/2pbppbp/ppn3p1/8/3PP3/2PB4/P3NPPP/R1BQ1RK1 w"
  #:near-miss "r2q1rk1/2pbppbp/ppn3p1/4P3/3P4/2PB4/P3NPPP/R1BQ1RK1 b")

(define-plan grunfeld-h-pawn
  "Attack the fianchetto with the h-pawn."
  #:in grunfeld-centre
  #:name "the advance of the h-pawn"
  #:when ((kingside-target))
  #:moves (h5)
  #:aim "loosen {them}'s king, which has no knight to guard it"
  #:example "rnbq1rk1/ppp1ppbp/6p1/8/2BPP3/2P5/P4PPP/R1BQK1NR w KQ"
  #:near-miss "rnbqk2r/ppp1ppbp/6p1/8/2BPP3/2P5/P4PPP/R1BQK1NR b KQkq")

(define-plan grunfeld-c-break
  "Attack d4 with the c-pawn."
  #:in grunfeld-centre #:side black
  #:name "the {us c5} break"
  #:moves (O-O c5)
  #:aim "attack {d4} and lengthen the long diagonal"
  #:counter (Be3)
  #:example "r1bq1rk1/ppp1ppbp/6p1/nB6/3PP3/2P5/P3NPPP/R1BQ1RK1 b"
  #:near-miss "r1bq1rk1/pp2ppbp/6p1/nBp5/3PP3/2P5/P3NPPP/R1BQ1RK1 w")

(define-plan grunfeld-pressure
  "Bring the pieces to bear on d4."
  #:in grunfeld-centre #:side black
  #:name "pressure on {d4}"
  #:moves (Nc6 Bg4 (either Qa5 Qc7) Rd8)
  #:aim "make the centre advance or give way"
  #:example "r1bq1rk1/pp2ppbp/6p1/nBp5/3PP3/2P1B3/P3NPPP/R2Q1RK1 b"
  #:near-miss "r1bq1rk1/ppp1ppbp/6p1/nB6/3PP3/2P5/P3NPPP/R1BQ1RK1 b")
