;;; Plans in the structures of the French and of the open games

(define-imbalance french-bishop
  "The queen's bishop is shut in behind the chain."
  #:in (french-chain french-open-chain french-backward-pawn) #:side black
  #:when ((our-bishop-of ?bishop c8) (<= (rank ?bishop) 2) (<= (file ?bishop) e))
  #:weight 70
  #:theme bishop
  #:say "{?bishop} is a bad bishop, shut in by the pawns on its colour, and trading it off would be a gain."
  #:example "r1bq1rk1/p2nb1pp/1p2p3/n1ppPp2/P2P1P2/2P5/1PBNN1PP/R1BQ1R1K b"
  #:near-miss "r2q1rk1/p2nb1pp/bp2p3/n1ppPp2/P2P1P2/2P5/1PBNN1PP/R1BQ1R1K w")

(define-imbalance french-second-break
  "The f-pawn can still attack the head of the chain."
  #:in french-chain #:side black
  #:when ((our-pawn f7) (empty f6) (not (their-knight g5)) (not (our-pawn c7)))
  #:weight 52
  #:say "The head of the chain on {e5} can be attacked with {us f6}."
  #:example "r2q1rk1/pp2bppp/1nn1p3/3pPb2/3P4/PBN4P/1P2NPP1/R1BQ1RK1 b"
  #:near-miss "r2q1rk1/pp2b1pp/1nn1pp2/3pPb2/3P4/PBN4P/1P2NPP1/R1BQ1RK1 w")

(define-plan french-kingside
  "Aim the bishop at h7, and advance the f-pawn."
  #:in (french-chain french-open-chain)
  #:name "the {us f5} break"
  #:when ((attacking-force) (not (our-knight f3) (our-pawn f2)))
  #:moves (Bd3 O-O f5)
  #:aim "attack {e6}, the base of {them}'s chain"
  #:counter (g6 f5)
  #:example "r1b2rk1/p1qn2pp/1p2pp2/3pP3/5P1P/2N5/PPPQ2P1/2KR1B1R w"
  #:near-miss "r1b2rk1/p1qn2pp/1p2pp2/3pPP2/7P/2N5/PPPQ2P1/2KR1B1R b")

(define-plan french-h-pawn
  "Gain more room on the kingside with the h-pawn."
  #:in french-chain
  #:name "more space on the kingside"
  #:moves (h4)
  #:aim "cramp {them} further, where the chain points"
  #:example "rnbq1rk1/3nbppp/1p2p3/p1ppP3/3P4/2PB1N2/PP2NPPP/R1BQ1RK1 w"
  #:near-miss "rnbq1rk1/3nbppp/1p2p3/p1ppP3/3P3P/2PB1N2/PP2NPP1/R1BQ1RK1 b")

(define-plan french-queenside-space
  "Make Black settle the pressure on d4 with b4."
  #:in french-chain
  #:name "the {us b4} advance"
  #:when ((our-pawn c3) (their-pawn c5) (our-pawn a3))
  #:moves (b4)
  #:aim "end the pressure on {d4} and gain room"
  #:example "r1b1kb1r/pp3ppp/1qn1p2n/2ppP3/3P4/P1P2N2/1P3PPP/RNBQKB1R w KQkq"
  #:near-miss "r1b1kb1r/pp3ppp/1qn1p2n/2ppP3/1P1P4/P1P2N2/5PPP/RNBQKB1R b KQkq")

(define-plan french-base
  "Attack d4 with the c-pawn."
  #:in french-chain #:side black
  #:name "the {us c5} break"
  #:moves (c5)
  #:aim "attack {d4}, the base of the chain"
  #:counter (c3)
  #:example "rnbqkbnr/ppp2ppp/4p3/3pP3/3P4/8/PPP2PPP/RNBQKBNR b KQkq"
  #:near-miss "rnbqkbnr/pp3ppp/4p3/2ppP3/3P4/8/PPP2PPP/RNBQKBNR w KQkq")

(define-plan french-siege
  "Bring the knights and the queen to bear on d4."
  #:in french-chain #:side black
  #:name "pressure on {d4}"
  #:when ((or (our-pawn c5) (clear-file c8)))
  #:moves (Nc6 Qb6 Nf5)
  #:aim "tie {them} to the base of the chain"
  #:counter (g4 Bd3)
  #:example "r1b1kb1r/pp3ppp/1qn1p2n/3pP3/1P1P4/P4N2/5PPP/RNBQKB1R b KQkq"
  #:near-miss "r1b1kb1r/pp3ppp/1qn1p3/3pPn2/1P1P4/P4N2/5PPP/RNBQKB1R w KQkq")

(define-plan french-head
  "Attack e5 with the f-pawn."
  #:in (french-chain french-open-chain) #:side black
  #:name "the {us f6} break"
  #:moves (Nc6 f6)
  #:aim "remove the pawn on {e5} and open the f-file"
  #:example "r1b2rk1/pp1n1ppp/4p3/2qpP3/5P1P/2N5/PPPQ2P1/2KR1B1R b"
  #:near-miss "r1b2rk1/pp1n2pp/4pp2/2qpP3/5P1P/2N5/PPPQ2P1/2KR1B1R w")

(define-plan french-blockade
  "Put a knight on d4."
  #:in french-open-chain
  #:name "the square {d4}"
  #:moves (f4 Nd4)
  #:aim "blockade the pawns and keep {them} cramped"
  #:example "r1b2rk1/pp1n2pp/4pp2/2qpP3/5P1P/2N5/PPPQ2P1/2KR1B1R w"
  #:near-miss "r1b2rk1/pp1n2pp/4pp2/2qpP3/N4P1P/8/PPPQ2P1/2KR1B1R b")

(define-plan french-c-file
  "Use the c-file."
  #:in french-open-chain #:side black
  #:name "play on the c-file"
  #:moves (Bd7 Rc8)
  #:aim "press on the queenside and use the square {c4}"
  #:example "r1bqkb1r/1p3pp1/2n1p1p1/pP1pP3/8/2P2N2/P4PPP/RNBQK2R b KQkq"
  #:near-miss "rnbqkb1r/1p3pp1/4p1p1/pP1pP3/8/2P2N2/P4PPP/RNBQK2R w KQkq")

(define-plan french-bishop-tour
  "Bring the bad bishop out by e8."
  #:in french-backward-pawn #:side black
  #:name "a way out for the bishop"
  #:when ((our-bishop-of ?bishop c8) (<= (rank ?bishop) 2))
  #:moves (Bd7 Be8)
  #:aim "bring the worst piece to {g6} or {h5}"
  #:example "r1bq1rk1/pp4pp/2nbpn2/3p4/3P4/3B1N2/PP2NPPP/R1BQ1RK1 b"
  #:near-miss "r2q1rk1/pp4pp/2nbpn2/3p3b/3P4/3B1N2/PP2NPPP/R1BQ1RK1 b")

(define-plan french-hold-e5
  "Take e5 with a knight."
  #:in french-backward-pawn
  #:name "the square {e5}"
  #:moves (Re1 Ne5)
  #:aim "fix the pawn on {e6}"
  #:trade ("Trading the {dark}-squared bishops strengthens the hold." (our-bishop-of _ e5) (their-bishop-of _ e5))
  #:example "r4rk1/1p1b2pp/2nqpn2/p2p4/P2P1N2/3B1NP1/1P2QP1P/R4RK1 w"
  #:near-miss "r4rk1/1p1b2pp/2nqpn2/p2pN3/P2P1N2/3B2P1/1P2QP1P/R4RK1 b")

(define-plan open-game-d-break
  "Support d4 with the c-pawn, and push."
  #:in (slow-open-game closed-spanish)
  #:name "the {us d4} break"
  #:moves (O-O c3 Re1 d4)
  #:aim "attack {e5} and take the larger share of the centre"
  #:example "r2q1rk1/1bp1bppp/p2p1n2/np2p3/4P3/2P2N1P/PPBP1PP1/RNBQR1K1 w"
  #:near-miss "r2q1rk1/1bp1bppp/p2p1n2/np2p3/3PP3/2P2N1P/PPB2PP1/RNBQR1K1 b")

(define-plan spanish-knight
  "Bring the queen's knight round to g3."
  #:in (slow-open-game closed-spanish)
  #:name "the knight's tour to the kingside"
  #:when ((or (our-knight d2) (our-knight f1) (our-knight e2) (our-knight b1)) (our-king g1))
  #:moves (Nd2 Re1 Ng3)
  #:aim "guard {e4} and aim at {f5}"
  #:example "r1bq1r1k/bpp2ppn/p1np3p/4p3/PP2P3/2PP1N1P/B2B1PP1/R2QRNK1 w"
  #:near-miss "r1bq1r1k/bpp2ppn/p1np3p/4p3/PP2P3/2PP1NNP/B2B1PP1/R2QR1K1 b")

(define-plan open-game-counter-break
  "Attack e4 with the d-pawn."
  #:in (slow-open-game little-centre) #:side black
  #:name "the {us d5} break"
  #:moves (O-O (either Re8 c6) d5)
  #:aim "challenge {e4} and free the pieces"
  #:example "r1bqk1nr/1pp2pp1/p1np3p/2b1p3/2B1P3/P1NP1N1P/1PP2PP1/R1BQK2R b KQkq"
  #:near-miss "r1bqk1nr/1pp2pp1/p1np3p/2b1p3/2B1P3/P1N2N1P/1PPP1PP1/R1BQK2R w KQkq")

(define-plan open-game-counter-knight
  "Bring the queen's knight round to g6."
  #:in slow-open-game #:side black
  #:name "the knight's tour to the kingside"
  #:when ((or (our-knight c6) (our-knight e7) (our-knight f8)) (our-king g8) (our-pawn d6))
  #:moves (Ng6)
  #:aim "guard {e5} and aim at {f4}"
  #:example "r1bq1rk1/bpp2pp1/p1np1n1p/4p3/4P3/1BPP1N1P/PP1N1PP1/R1BQR1K1 b"
  #:near-miss "r1bq1r1k/bpp2pp1/p1np1n1p/4p3/4P3/1BPP1N1P/PP1N1PP1/R1BQR1K1 w")

(define-plan spanish-a-break
  "Attack b5 with the a-pawn."
  #:in closed-spanish
  #:name "the {us a4} break"
  #:moves (a4)
  #:aim "open the a-file, or make {b5} a target"
  #:example "r2b1rk1/1bpq1ppp/p2p1n2/np1Pp3/4P3/2P2N1P/PPB2PP1/RNBQR1K1 w"
  #:near-miss "r2b1rk1/1bpq1ppp/p2p1n2/np1Pp3/P3P3/2P2N1P/1PB2PP1/RNBQR1K1 b")

(define-plan spanish-close-the-centre
  "Close the centre with the d-pawn."
  #:in closed-spanish
  #:name "closing the centre"
  #:when ((our-pawn d4))
  #:moves (d5)
  #:aim "gain room, and a free hand on the wings"
  #:example "1rb2r2/n1q2pbk/3p2pp/ppp1p3/3PP3/R1P1BN1P/1P2BPP1/3Q1RK1 w"
  #:near-miss "1rb2r2/n1q2pbk/3p2pp/pppPp3/4P3/R1P1BN1P/1P2BPP1/3Q1RK1 b")

(define-plan spanish-c-pawn
  "Free the c-pawn, and advance it."
  #:in closed-spanish #:side black
  #:name "the advance of the c-pawn"
  #:when ((not (their-pawn d5)))
  #:moves (O-O c5)
  #:aim "gain room on the queenside and fight for {d4}"
  #:example "r2q1rk1/1bp1bppp/p2p1n2/np2p3/3PP3/2P2N1P/PPB2PP1/RNBQR1K1 b"
  #:near-miss "r2q1rk1/1b2bppp/p2p1n2/npp1p3/3PP3/2P2N1P/PPB2PP1/RNBQR1K1 w")

(define-plan spanish-strong-point
  "Regroup behind e5, to press on e4."
  #:in closed-spanish #:side black
  #:name "the regrouping behind {e5}"
  #:when ((our-bishop e7))
  #:moves (O-O Re8 Bf8)
  #:aim "hold {e5} and press on {e4}"
  #:example "r4rk1/1bpqbppp/p2p1n2/np1Pp3/4P3/2P2N1P/PPB2PP1/RNBQR1K1 b"
  #:near-miss "r2b1rk1/1bpq1ppp/p2p1n2/np1Pp3/4P3/2P2N1P/PPB2PP1/RNBQR1K1 w")

(define-plan spanish-undermine
  "Attack the pawn on d5 with the c-pawn."
  #:in closed-spanish #:side black
  #:name "the {us c6} break"
  #:when ((their-pawn d5))
  #:moves (c6)
  #:aim "attack the pawn on {d5}, which cramps {us}"
  #:example "r4rk1/1bpqbppp/p2p1n2/np1Pp3/4P3/2P2N1P/PPB2PP1/RNBQR1K1 b"
  #:near-miss "r4rk1/1bpqbppp/p2p1n2/np2p3/3PP3/2P2N1P/PPB2PP1/RNBQR1K1 w")

(define-plan little-centre-f-pawn
  "Advance the f-pawn."
  #:in little-centre
  #:name "more room on the kingside"
  #:moves (O-O f4)
  #:aim "take {e5} from {them}'s pieces, and prepare {us e5}"
  #:example "r1bq1rk1/p1pnbppp/2pp4/8/4P3/2NB1P2/PPP1Q1PP/R1B2RK1 w"
  #:near-miss "r1bq1rk1/p1pnbppp/2pp4/8/4PP2/2NB4/PPP1Q1PP/R1B2RK1 b")

(define-plan little-centre-e-file
  "Press on e4."
  #:in little-centre #:side black
  #:name "pressure on {e4}"
  #:moves (O-O (key Re8) Bf8)
  #:aim "tie {them}'s pieces to the pawn"
  #:trade ("Trades of minor pieces ease the lack of room." (>= (their-force) 28))
  #:example "r1bq1rk1/ppp1bppp/2np1n2/8/P2NP3/2N5/1PP1BPPP/R1BQ1RK1 b"
  #:near-miss "r1bqr1k1/ppp1bppp/2np1n2/8/P2NP3/2N5/1PP1BPPP/R1BQ1RK1 w")

(define-plan tension-close
  "Close the centre."
  #:in central-tension
  #:name "closing the centre"
  #:moves (O-O d5)
  #:aim "gain room, and then play on the queenside"
  #:example "r2q1rk1/pp1bnppp/3p1n2/4p3/2pPP3/P1P3N1/2BQ1PPP/1RB2RK1 w"
  #:near-miss "r2q1rk1/pp1b1ppp/3p1n2/3np3/2pPP3/P1P3N1/2BQ1PPP/1RB2RK1 b")

(define-plan tension-release
  "Take on d4, and press on e4."
  #:in central-tension #:side black
  #:name "opening the e-file"
  #:moves (O-O (key exd4) Re8)
  #:aim "get play against {e4}"
  #:example "r1b3rk/1p1n3p/2pp1p1n/p3p3/P1PPP2N/1PN3P1/4B1P1/3RR1K1 b"
  #:near-miss "r1b3rk/1p1n3p/2pp1p1n/p7/P1PpP2N/1PN3P1/4B1P1/3RR1K1 w")
