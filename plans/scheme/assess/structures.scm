;;; The pawn structures that have names
;;; Each is written as it usually arises, and is known with the colours exchanged too.

;; Of the queen's pawn

(define-structure gambit-tension
  "The pawns on c4 and d4 face the one on d5, and neither side has yet exchanged."
  #:name "a Queen's Gambit centre"
  #:when ((our-pawn c4) (our-pawn d4) (their-pawn d5) (or (their-pawn e6) (their-pawn c6)) (we-hold-file e1) (they-hold-file e1)
          (not (our-pawn e5)) (not (their-pawn c5)) (pieces-remain)
          (not (their-pawn f5)) (not (doubled-pawn _)))
  #:weight 40
  #:white "The pawn on {c4} presses on {d5}, which gives {us} a little more room."
  #:black "The pawn on {d5} holds the centre, but {them} needs a pawn break to free the pieces."
  #:example "r1bq1rk1/pp1nbppp/2p1pn2/3p4/2PP4/2NBPN2/PP3PPP/R1BQ1RK1 w"
  #:near-miss "rnbqkbnr/ppp1pppp/8/3p4/2PP4/8/PP2PPPP/RNBQKBNR b KQkq")

(define-structure carlsbad
  "White has traded the c-pawn for Black's e-pawn, and d4 faces d5."
  #:name "the Carlsbad structure"
  #:when ((our-pawn d4) (their-pawn d5) (clear-file c1) (they-lack-file e1) (or (our-pawn e3) (our-pawn e2))
          (or (their-pawn c6) (their-pawn c7)) (we-hold-file b1) (they-hold-file b1) (not (our-pawn f4)) (pieces-remain))
  #:weight 60
  #:white "The c-file is half open, so {us}'s natural play is on the queenside."
  #:black "The e-file is half open and {e4} is a post for a knight, so {them}'s play is on the kingside."
  #:example "r1bqr1k1/pp1nbpp1/2p2n1p/3p4/3P3B/2NBPN2/PPQ2PPP/R4RK1 b"
  #:near-miss "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq")

(define-structure isolated-d-pawn
  "White's pawn on d4 has no neighbour, and no pawn faces it."
  #:name "the isolated queen's pawn"
  #:when ((our-pawn d4) (clear-file c1) (clear-file e1) (they-lack-file d1) (not (doubled-pawn d4)) (not (their-pawn c5)) (not (their-pawn e5))
          (or (their-pawn e6) (their-pawn e7) (their-pawn c6) (their-pawn c7)) (>= (our-force) 11) (pieces-remain))
  #:weight 65
  #:white "The isolated pawn on {d4} gives {us} open lines and the squares {e5} and {c5}, but it grows weaker with every trade."
  #:black "No pawn can guard {d4} or drive a piece from {d5}, so {them} blockades there and welcomes trades."
  #:example "r1bq1rk1/pp2bppp/2n1pn2/8/2BP4/2N2N2/PP2QPPP/R1B2RK1 w"
  #:near-miss "rnbqkb1r/pp3ppp/4pn2/8/2Bp4/4PN2/PP3PPP/RNBQ1RK1 w kq")

(define-structure hanging-centre
  "White's pawns on c4 and d4 have no neighbours, and no pawns face them."
  #:name "hanging pawns"
  #:when ((our-pawn c4) (our-pawn d4) (clear-file b1) (clear-file e1) (they-lack-file c1) (they-lack-file d1) (they-hold-file e1) (pieces-remain))
  #:weight 65
  #:white "The pawns on {c4} and {d4} hold the centre and leave the b-file half open, but only pieces can guard them."
  #:black "{c4} and {d4} are targets on half-open files, and if either advances it leaves a hole beside it."
  #:example "2rq1rk1/pb2bppp/1pn1pn2/8/2PP4/3B1N2/PB1NQPPP/R4RK1 w"
  #:near-miss "rn1q1rk1/pb2bppp/1p2pn2/3p4/2PP4/1P1B1N2/PB2QPPP/RN3RK1 b")

(define-structure pawn-couple
  "White has pawns on c3 and d4 with no neighbours, as after a trade on c3 beside an isolated pawn."
  #:name "the isolated pawn couple"
  #:when ((our-pawn c3) (our-pawn d4) (clear-file b1) (clear-file e1) (they-lack-file c1) (they-lack-file d1) (they-hold-file e1) (pieces-remain))
  #:weight 62
  #:white "The pawn on {d4} is firm and gives {us} room, but the one on {c3} is backward."
  #:black "The pawn on {c3} is a target on the c-file, and {c4} and {d5} are the squares to hold."
  #:example "r2q1rk1/pb1n1ppp/1p2pn2/6B1/2BP4/2P2N2/P4PPP/R2QR1K1 w"
  #:near-miss "rn1q1rk1/pb3ppp/1p2pn2/6B1/2BP4/2b2N2/PP3PPP/R2QR1K1 w")

(define-structure caro-formation
  "White has a pawn on d4 and no e-pawn, against pawns on c6 and e6 and no d-pawn."
  #:name "the Caro formation"
  #:when ((our-pawn d4) (clear-file e1) (we-hold-file c1) (they-lack-file d1) (their-pawn c6) (or (their-pawn e6) (their-pawn e7)) (pieces-remain)
          (not (doubled-pawn d4)) (not (for-them (doubled-pawn c6))))
  #:weight 55
  #:white "The pawn on {d4} gives {us} more room, and the square {e5} for a knight."
  #:black "{them} is solid but has less room, and must challenge {d4} with a pawn."
  #:example "r2qk2r/pp1nbppp/2p1pn2/8/3P4/3Q1NN1/PPP2PPP/R1B1R1K1 w kq"
  #:near-miss "r2qkbnr/pp1npppp/2p5/8/3P4/3b1NN1/PPP2PPP/R1BQK2R w KQkq")

(define-structure rubinstein-centre
  "As the Caro formation, but with Black's c-pawn still on c7, as after ...dxe4 in the French."
  #:name "a small centre, with {d4} against {e6}"
  #:when ((our-pawn d4) (clear-file e1) (we-hold-file c1) (they-lack-file d1) (their-pawn c7) (their-pawn e6) (not (their-pawn c6)) (pieces-remain))
  #:weight 50
  #:white "The pawn on {d4} gives {us} more room, and the square {e5} for a knight."
  #:black "{them} is solid but has less room, and must challenge {d4} with a pawn."
  #:example "r1bq1rk1/ppp1bppp/4pn2/8/3P4/3B1N2/PPP2PPP/R1BQ1RK1 w"
  #:near-miss "r1bqkb1r/pppn1ppp/4pN2/8/3P4/5N2/PPP2PPP/R1BQKB1R b KQkq")

(define-structure slav-formation
  "White has pawns on d4 and the e-file and no c-pawn, against pawns on c6 and e6 and no d-pawn."
  #:name "the Slav formation"
  #:when ((our-pawn d4) (clear-file c1) (or (our-pawn e2) (our-pawn e3) (our-pawn e4)) (they-lack-file d1) (their-pawn c6) (their-pawn e6)
          (not (their-pawn c4)) (pieces-remain))
  #:weight 55
  #:white "{us} has two centre pawns against one, and so more room."
  #:black "{them} is solid, but needs {them c5} or {them e5} to get free."
  #:example "rn3rk1/pp2qppp/2p1pn2/5b2/PbBP4/1QN1PN2/1P3PPP/R1B2RK1 w"
  #:near-miss "rn1qkb1r/pp3ppp/2p1pn2/5b2/P1pP4/2N1PN2/1P3PPP/R1BQKB1R w KQkq")

(define-structure stonewall
  "White's pawns on d4, e3 and f4 hold e5, and leave a hole on e4."
  #:name "the Stonewall"
  #:when ((our-pawn d4) (our-pawn e3) (our-pawn f4) (their-pawn d5) (not (their-pawn e4)) (not (our-pawn e5)) (not (our-pawn f3)) (not (our-pawn f2))
          (pieces-remain))
  #:weight 66
  #:white "The wall on {d4}, {e3} and {f4} gives {us} a grip on {e5} and room on the kingside."
  #:black "{e4} is a hole that no pawn can guard, and {them} has the freer hand on the queenside."
  #:example "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1P2/2PBPN2/PP4PP/RNBQ1RK1 w"
  #:near-miss "rnbqkb1r/ppp2ppp/4pn2/3p4/3P4/3BP3/PPP2PPP/RNBQK1NR w KQkq")

(define-structure queens-pawn-triangle
  "White's pawns on c3, d4 and e3 face one on d5, as in the London and the Colle."
  #:name "a pawn triangle on {c3}, {d4} and {e3}"
  #:when ((our-pawn c3) (our-pawn d4) (our-pawn e3) (their-pawn d5) (not (our-pawn c4)) (we-hold-file b1) (they-hold-file e1) (they-hold-file c1)
          (not (their-pawn e4)) (pieces-remain)
          (not (their-pawn c4)) (not (their-pawn e5)) (not (their-pawn f5)) (not (for-them (doubled-pawn _))))
  #:weight (if (their-pawn c5) (if (our-bishop c1) 39 42) 42)
  #:white "The pawn on {d4} is very firm, which leaves {us} free to play for {e5} with a knight."
  #:black "{them} is free to choose, with play on the queenside or by {them e5}."
  #:example "r1bq1rk1/pp3ppp/2nbpn2/2pp4/3P4/2PBPN2/PP1N1PPP/R1BQ1RK1 w"
  #:near-miss "rnbqkb1r/ppp2ppp/4pn2/3p4/3P4/3BPN2/PPP2PPP/RNBQK2R b KQkq")

(define-structure exchange-slav-centre
  "Both c-pawns are gone, and d4 faces d5."
  #:name "a symmetrical centre with an open c-file"
  #:when ((our-pawn d4) (their-pawn d5) (open-file c1) (or (our-pawn e3) (our-pawn e2)) (or (their-pawn e6) (their-pawn e7)) (pieces-remain))
  #:weight 48
  #:white "The c-file is the only way in, and {c5} and {e5} are the squares for {us}'s knights."
  #:black "{them} has the same aims: the c-file, and {c4} or {e4} for a knight."
  #:example "r4rk1/pp3ppp/2nqpn2/3p4/3P4/2NQPN2/PP3PPP/R4RK1 w"
  #:near-miss "r2qk2r/pp3ppp/2nBpn2/3p4/3P4/2NQPN2/PP3PPP/R3K2R b KQkq")

;; Indian defences

(define-structure closed-kings-indian
  "White's pawns on d5 and e4 are locked against d6 and e5."
  #:name "the closed King's Indian structure"
  #:when ((our-pawn d5) (our-pawn e4) (their-pawn d6) (their-pawn e5) (or (their-pawn c7) (their-pawn c6)) (or (our-pawn c4) (our-pawn c5)) (pieces-remain))
  #:weight 60
  #:white "The centre is locked, and the pawn on {d5} gives {us} more room on the queenside."
  #:black "{them}'s pawns point to the kingside, so the play is there, and it is a race."
  #:example "r1bq1rk1/ppp1npbp/3p1np1/3Pp3/2P1P3/2N2N2/PP2BPPP/R1BQ1RK1 w"
  #:near-miss "rnbq1rk1/ppp1ppbp/3p1np1/8/2PPP3/2N2N2/PP2BPPP/R1BQK2R b KQ")

(define-structure open-c-file-chain
  "The chains on d5 and e4 against d6 and e5, after the c-pawns are traded."
  #:name "a locked centre with an open c-file"
  #:when ((our-pawn d5) (our-pawn e4) (their-pawn d6) (their-pawn e5) (open-file c1) (pieces-remain))
  #:weight 58
  #:white "The pawn on {d5} gives {us} more room, and the c-file is the way in."
  #:black "{them} has less room, and must contest the c-file while preparing play against {e4}."
  #:example "r1bq1rk1/1p1n1pbp/p2p1np1/3Pp3/4P3/2NBBP2/PP2N1PP/R2Q1RK1 b"
  #:near-miss "rnbq1rk1/ppp1ppbp/3p1np1/8/2PPP3/2N1BP2/PP4PP/R2QKBNR b KQ")

(define-structure open-kings-indian
  "Black has taken on d4 with the e-pawn, which leaves c4 and e4 against d6."
  #:name "the open King's Indian structure"
  #:when ((our-pawn c4) (our-pawn e4) (clear-file d1) (their-pawn d6) (they-lack-file e1) (or (their-pawn c6) (their-pawn c7)) (pieces-remain)
          (not (their-pawn c5)))
  #:weight 58
  #:white "The pawns on {c4} and {e4} give {us} more room, and {d6} lies on a half-open file."
  #:black "{them} is cramped, but has the half-open e-file and the squares {c5} and {e5}."
  #:example "r1bqr1k1/pp1n1pbp/2pp1np1/8/2PNP3/2N3PP/PP3PB1/R1BQ1RK1 w"
  #:near-miss "r1bq1rk1/pppn1pbp/3p1np1/4p3/2PP4/2N2NP1/PP2PPBP/R1BQ1RK1 w")

(define-structure modern-benoni
  "White has d5 and an e-pawn against c5 and d6, and each side has a majority."
  #:name "the Modern Benoni structure"
  #:when ((our-pawn d5) (clear-file c1) (we-hold-file e1) (their-pawn d6) (or (their-pawn c5) (their-pawn c4)) (they-lack-file e1)
          (they-hold-file b1) (pieces-remain))
  #:weight 62
  #:white "{us} has the extra pawn in the centre, and {d6} is a target."
  #:black "{them} has a majority on the queenside, the half-open e-file and the square {e5}."
  #:example "r1bq1rk1/1p1n1pbp/p2p1np1/2pP4/P3P3/2NB4/1P2NPPP/R1BQ1RK1 w"
  #:near-miss "rnbqkb1r/pp1p1ppp/5n2/2pP4/8/2N5/PP2PPPP/R1BQKBNR b KQkq")

(define-structure symmetrical-benoni
  "White has c4 and d5 against c5 and d6, and the e-file is open."
  #:name "the symmetrical Benoni structure"
  #:when ((our-pawn d5) (our-pawn c4) (their-pawn d6) (their-pawn c5) (open-file e1) (pieces-remain))
  #:weight 62
  #:white "The pawn on {d5} gives {us} more room, and {d6} is the one target."
  #:black "{them} is short of squares for the minor pieces, and wants {e4} and trades."
  #:example "r1bqr1k1/pp1n1pbp/3p1np1/2pP4/2P5/2NBBN1P/PP3PP1/R2Q1RK1 b"
  #:near-miss "rnbq1rk1/pp3pbp/3p1np1/2pp4/2P1P3/2NB1N1P/PP3PP1/R1BQK2R w KQ")

(define-structure czech-benoni
  "White's c4, d5 and e4 are locked against c5, d6 and e5."
  #:name "the closed Benoni structure"
  #:when ((our-pawn c4) (our-pawn d5) (our-pawn e4) (their-pawn c5) (their-pawn d6) (their-pawn e5) (pieces-remain))
  #:weight 62
  #:white "The centre is shut and {us} has more room, so the play is by pawn breaks on the wings."
  #:black "{them} is cramped but solid, and has only the breaks {them f5} and {them b5}."
  #:example "r1bq1rk1/pp1nbppp/3p1n2/2pPp3/2P1P3/2N2N2/PP2BPPP/R1BQ1RK1 b"
  #:near-miss "rnbqkb1r/pp3ppp/3p1n2/2pPp3/2P5/2N5/PP2PPPP/R1BQKBNR w KQkq")

(define-structure benko
  "Black has given up the a-pawn and the b-pawn for White's c-pawn."
  #:name "the Benko structure"
  #:when ((our-pawn d5) (clear-file c1) (we-hold-file a1) (we-hold-file b1) (their-pawn c5) (their-pawn d6) (they-lack-file a1) (they-lack-file b1)
          (they-hold-file e1) (pieces-remain))
  #:weight 66
  #:white "{us} has two pawns against one on the queenside, but they stand on open files and must be nursed."
  #:black "The a-file and the b-file give {them} pressure that lasts even into an ending."
  #:example "r2q1rk1/3nppbp/b2p1np1/2pP4/8/2N2NP1/PP2PPBP/R1BQ1RK1 w"
  #:near-miss "rn1qkb1r/3ppppp/b4n2/2pP4/8/2N5/PP2PPPP/R1BQKBNR b KQkq")

(define-structure grunfeld-centre
  "White has a pawn centre and no b-pawn, against a fianchetto with no d-pawn."
  #:name "the Grünfeld centre"
  #:when ((our-pawn d4) (or (our-pawn e4) (our-pawn e3)) (clear-file b1) (or (our-pawn c3) (clear-file c1)) (they-lack-file d1) (their-pawn g6)
          (or (their-pawn e7) (their-pawn e6)) (they-hold-file b1) (pieces-remain))
  #:weight 62
  #:white "{us} has the pawn centre, and must hold {d4} until it can advance."
  #:black "{d4} is {them}'s target, and the queenside pawns are an asset in an ending."
  #:example "r1bq1rk1/ppp1ppbp/2n3p1/8/2BPP3/2P5/P3NPPP/R1BQ1RK1 b"
  #:near-miss "rnbqkb1r/ppp1pp1p/6p1/8/3PP3/2n5/PP3PPP/R1BQKBNR w KQkq")

;; Sicilians

(define-pattern (open-sicilian) "We have traded our d-pawn for their c-pawn, and keep a pawn on the e-file."
  (clear-file d1) (they-lack-file c1) (we-hold-file c1) (we-hold-file e1) (they-hold-file d1) (pieces-remain))

(define-structure maroczy-bind
  "White's pawns on c4 and e4 hold d5, after the d-pawn is traded for Black's c-pawn."
  #:name "the Maróczy bind"
  #:when ((open-sicilian) (our-pawn c4) (our-pawn e4) (or (their-pawn d6) (their-pawn d7)) (or (their-pawn e7) (their-pawn e6)))
  #:weight 60
  #:white "The pawns on {c4} and {e4} give {us} more room and a firm hold on {d5}."
  #:black "{them} has less room, and looks to trades, to the {dark} squares, and to the breaks {them b5} and {them f5}."
  #:example "r2q1rk1/pp2ppbp/3pbnp1/8/2P1P3/2N1B3/PP1QBPPP/R4RK1 b"
  #:near-miss "r1bqkb1r/pp2pp1p/3p1np1/8/2PnP3/2N5/PP2BPPP/R1BQK2R w KQkq")

(define-structure hedgehog
  "Black's pawns crouch on a6, b6, d6 and e6, against White's on c4."
  #:name "the Hedgehog"
  #:when ((open-sicilian) (our-pawn c4) (their-pawn e6) (their-pawn b6) (or (their-pawn d6) (and (their-pawn a6) (their-pawn d7))))
  #:weight 64
  #:white "{us} has much more room, but must always watch the breaks on {b5} and {d5}."
  #:black "{them}'s pawns keep every piece out, while the pieces behind them prepare a break."
  #:example "r2q1rk1/1b1nbppp/pp1ppn2/8/2P1P3/1PN1QNP1/P4PBP/R1B2RK1 w"
  #:near-miss "rn1qk2r/pb1pbppp/1p2pn2/8/2PQ4/2N2NP1/PP2PPBP/R1B2RK1 b kq")

(define-structure scheveningen
  "Black's pawns on d6 and e6 face White's on e4, after the d-pawn is traded for the c-pawn."
  #:name "the Scheveningen structure"
  #:when ((open-sicilian) (our-pawn e4) (not (our-pawn c4)) (their-pawn d6) (their-pawn e6) (not (their-pawn e5)))
  #:weight 58
  #:white "{us} has more room, and the kingside is where to use it."
  #:black "The pawns on {d6} and {e6} guard the central squares, and the half-open c-file gives {them} play on the queenside."
  #:example "rnbq1rk1/1p2bppp/p2ppn2/8/3NP3/2N1B3/PPP1BPPP/R2Q1RK1 w"
  #:near-miss "rnbqkb1r/pp2pppp/3p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R b KQkq")

(define-structure paulsen
  "As the Scheveningen, but with Black's d-pawn still on d7."
  #:name "a Sicilian centre, with the d-pawn held back"
  #:when ((open-sicilian) (our-pawn e4) (not (our-pawn c4)) (their-pawn d7) (their-pawn e6))
  #:weight 54
  #:white "{us} has more room and the half-open d-file, and {d6} may become weak."
  #:black "{them} has two centre pawns against one, and the half-open c-file for play on the queenside."
  #:example "r1b1kb1r/1pqp1ppp/p1n1pn2/8/3NP3/2N5/PPP1BPPP/R1BQ1RK1 w kq"
  #:near-miss "rnbqkbnr/pp1p1ppp/4p3/2p5/3PP3/5N2/PPP2PPP/RNBQKB1R b KQkq")

(define-structure dragon
  "Black has d6, e7 and a fianchetto, after White's d-pawn is traded for the c-pawn."
  #:name "the Dragon structure"
  #:when ((open-sicilian) (our-pawn e4) (not (our-pawn c4)) (their-pawn d6) (their-pawn e7) (their-pawn g6))
  #:weight 60
  #:white "{us} has more room, and the square {d5} for a knight."
  #:black "The half-open c-file and the long diagonal both point at {us}'s queenside."
  #:example "r2q1rk1/pp1bppbp/2np1np1/8/3NP3/2N1BP2/PPPQ2PP/2KR1B1R w"
  #:near-miss "rnbqkb1r/pp2pppp/3p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R b KQkq")

(define-structure hole-on-d5
  "Black's pawns on d6 and e5 leave a hole on d5, after White's d-pawn is traded for the c-pawn."
  #:name "a Sicilian with a hole on {d5}"
  #:when ((open-sicilian) (our-pawn e4) (their-pawn d6) (their-pawn e5) (not (their-pawn e6))
          (not (our-pawn ?pawn) (>= (rank ?pawn) 6)))
  #:weight 62
  #:white "{d5} is an outpost for {us}, and the pawn on {d6} is backward."
  #:black "The pawn on {e5} holds {d4} and {f4}, and the c-file is half open, but {them} must keep watch over {d5}."
  #:example "r2q1rk1/pp2bppp/2npbn2/4p3/4P3/1NN1B3/PPP1BPPP/R2Q1RK1 w"
  #:near-miss "r1bqkb1r/pp2pppp/2np1n2/8/3NP3/2N5/PPP1BPPP/R1BQK2R b KQkq")

(define-structure closed-sicilian
  "White has kept the d-pawn on d3, behind e4, against Black's c5."
  #:name "a closed Sicilian centre"
  #:when ((our-pawn e4) (our-pawn d3) (their-pawn c5) (our-pawn c2) (not (our-king ?king) (<= (file ?king) d)) (or (their-pawn d6) (their-pawn d7))
          (or (their-pawn e6) (their-pawn e7)) (they-hold-file b1) (not (their-pawn c6)) (pieces-remain))
  #:weight 44
  #:white "The centre is quiet, and {us}'s pawns point to the kingside."
  #:black "{them} holds {d4}, and has more room on the queenside."
  #:example "r1bqk2r/pp2npbp/2npp1p1/2p5/4P3/2NP2P1/PPP1NPBP/R1BQ1RK1 w kq"
  #:near-miss "r1bqk1nr/pp1pppbp/2n3p1/2p5/4P3/2N3P1/PPPP1PBP/R1BQK1NR w KQkq")

;; Of the king's pawn

(define-structure french-chain
  "White's chain on d4 and e5 is locked against d5 and e6."
  #:name "the French pawn chain"
  #:when ((our-pawn d4) (our-pawn e5) (their-pawn d5) (their-pawn e6) (pieces-remain)
          (not (doubled-pawn e5)) (not (for-them (doubled-pawn e6))))
  #:weight 64
  #:white "The pawn on {e5} gives {us} space on the kingside, for as long as the chain's base on {d4} holds."
  #:black "{them} is cramped, and has to play against the chain of {d4} and {e5}."
  #:example "rnbq1rk1/pppnbppp/4p3/3pP3/3P4/2PB4/PP1NNPPP/R1BQK2R b KQ"
  #:near-miss "rnbqkb1r/ppp2ppp/4pn2/3p4/3PP3/8/PPPN1PPP/R1BQKBNR w KQkq")

(define-structure french-open-chain
  "The French chain after White's d-pawn is traded for the c-pawn."
  #:name "a French structure, with the pawn on {d4} traded"
  #:when ((our-pawn e5) (clear-file d1) (their-pawn d5) (their-pawn e6) (they-lack-file c1) (pieces-remain)
          (not (their-pawn d4)) (not (our-pawn c5)))
  #:weight 60
  #:white "The pawn on {e5} gives {us} space on the kingside, and {d4} is a fine square for a knight."
  #:black "{them} can use the c-file, and {e5} has lost its support from {d4}."
  #:example "r1bq1rk1/pp1n1ppp/4p3/3pP3/3Q1P2/2N5/PPP3PP/2KR1B1R b"
  #:near-miss "r1bq1rk1/pp1n1ppp/4p3/3pP3/3n1P2/2N5/PPPQ2PP/2KR1B1R w")

(define-structure french-backward-pawn
  "The French after ...f6 and the trades on f6 and d4, which leave Black's e6 backward."
  #:name "a French structure, opened by {them f6}"
  #:when ((our-pawn d4) (clear-file e1) (their-pawn d5) (their-pawn e6) (they-lack-file f1) (they-lack-file c1) (pieces-remain))
  #:weight 60
  #:white "The pawn on {e6} is backward, and {e5} in front of it is the square to hold."
  #:black "{them} has the half-open f-file, and free play for the pieces."
  #:example "r1bq1rk1/pp4pp/2nbpn2/3p4/3P4/3B1N2/PP2NPPP/R1BQ1RK1 w"
  #:near-miss "rnbqkb1r/pp1n1ppp/4p3/2ppP3/3P4/2PB4/PP1N1PPP/R1BQK1NR b KQkq")

(define-structure open-e-file
  "Both e-pawns are gone, and d4 faces d5, as in the Exchange French and the Petroff."
  #:name "a symmetrical centre with an open e-file"
  #:when ((our-pawn d4) (their-pawn d5) (open-file e1) (we-hold-file c1) (they-hold-file c1) (pieces-remain)
          (we-hold-file f1) (they-hold-file f1) (not (doubled-pawn _)) (not (for-them (doubled-pawn _))))
  #:weight 46
  #:white "The pawns give neither side an edge, so the e-file and the square {e5} count for {us}."
  #:black "{them} has the same aims: the e-file, and {e4} for a knight."
  #:example "r2q1rk1/pppn1ppp/3b1n2/3p2B1/3P2b1/3B1N2/PPPN1PPP/R2Q1RK1 w"
  #:near-miss "rnbqkbnr/ppp2ppp/4p3/3P4/3P4/8/PPP2PPP/RNBQKBNR b KQkq")

(define-structure slow-open-game
  "The pawns on e4 and d3 face one on e5, as in the quiet Italian."
  #:name "a quiet open-game centre, with {e4} against {e5}"
  #:when ((our-pawn e4) (our-pawn d3) (their-pawn e5) (or (their-pawn d6) (their-pawn d7)) (or (our-pawn c2) (our-pawn c3))
          (or (their-pawn c7) (their-pawn c6)) (or (our-pawn f2) (our-pawn f3)) (or (their-pawn f7) (their-pawn f6)) (pieces-remain))
  #:weight (if (our-pawn c3) 43 42)
  #:white "The centre is settled, so {us} places the pieces first, and then plays for {us d4}."
  #:black "{them} holds {e5}, and plays for {them d5} or for a knight on {f4}."
  #:example "r1bq1rk1/bpp2pp1/p1np1n1p/4p3/4P3/1BPP1N1P/PP1N1PP1/R1BQR1K1 b"
  #:near-miss "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2P2N2/PP1P1PPP/RNBQK2R w KQkq")

(define-structure closed-spanish
  "White has c3 and e4 against Black's a6, b5, d6 and e5."
  #:name "the closed Spanish structure"
  #:when ((our-pawn e4) (our-pawn c3) (we-hold-file d1) (their-pawn e5) (their-pawn d6) (their-pawn b5) (they-hold-file c1) (they-hold-file f1) (pieces-remain))
  #:weight 63
  #:white "{us} can play on either wing: against {b5}, or with a knight towards {f5}."
  #:black "{them} holds {e5} as a strong point, and has more room on the queenside."
  #:example "r2q1rk1/1bp1bppp/p2p1n2/np2p3/3PP3/2P2N1P/PPB2PP1/RNBQR1K1 b"
  #:near-miss "r1bqk2r/2ppbppp/p1n2n2/1p2p3/4P3/1B3N2/PPPP1PPP/RNBQR1K1 b kq")

(define-structure little-centre
  "Black has taken on d4 with the e-pawn, which leaves e4 against d6."
  #:name "a small centre, with {e4} against {d6}"
  #:when ((our-pawn e4) (clear-file d1) (or (our-pawn c2) (our-pawn c3)) (their-pawn d6) (they-lack-file e1) (they-hold-file c1) (pieces-remain)
          (not (their-pawn c5)))
  #:weight 46
  #:white "The pawn on {e4} gives {us} more room, and the squares {d5} and {f5}."
  #:black "{them} has less room, but can press on {e4} along the half-open file."
  #:example "r1bq1rk1/ppp1bppp/2np1n2/8/3NP3/2N5/PPP1BPPP/R1BQ1RK1 w"
  #:near-miss "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq")

(define-structure open-d-file-centre
  "Both d-pawns are gone, and e4 faces e5."
  #:name "a symmetrical centre with an open d-file"
  #:when ((our-pawn e4) (their-pawn e5) (open-file d1) (we-hold-file c1) (they-hold-file c1) (>= (our-force) 14) (pieces-remain)
          (not (their-pawn f5)) (not (our-pawn f4)) (not (our-pawn c5)) (not (their-pawn c4)))
  #:weight 44
  #:white "The d-file is the way in, and {f5} and {d5} are the squares that {us}'s knights look for."
  #:black "{them} has the same aims: the d-file, and {f4} or {d4} for a knight."
  #:example "r1b1k2r/ppqnbppp/2p2n2/4p3/2B1P3/5N2/PPP1QPPP/RNBR2K1 w kq"
  #:near-miss "rnbqkbnr/ppp2ppp/3p4/4p3/3PP3/5N2/PPP2PPP/RNBQKB1R b KQkq")

(define-structure central-tension
  "White's pawns on d4 and e4 press on e5, which Black holds with d6."
  #:name "central tension, with {d4} against {e5}"
  #:when ((our-pawn d4) (our-pawn e4) (their-pawn e5) (their-pawn d6) (pieces-remain))
  #:weight 44
  #:white "{us} has more room, and the choice between keeping the tension, closing with {us d5} and taking on {e5}."
  #:black "{them} holds {e5}, or takes on {d4} at a good moment for play against {e4}."
  #:example "r1bq1rk1/pp1nbppp/2pp1n2/4p3/P1BPP3/2N2N2/1PP2PPP/R1BQ1RK1 w"
  #:near-miss "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq")
