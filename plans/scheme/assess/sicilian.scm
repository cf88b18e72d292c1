;;; Plans in the structures of the Sicilian

(define-plan maroczy-knight
  "Secure the queenside, and put a knight on d5."
  #:in maroczy-bind
  #:name "the knight on {d5}"
  #:when ((their-pawn e7))
  #:moves (O-O Rc1 Nd5)
  #:aim "force a trade that opens a file, or stay there"
  #:trade ("With more room, {us} should avoid needless trades." (>= (our-force) 28))
  #:example "r3k2r/1p1nppbp/p1np2p1/q7/2P1P3/2N5/PP1QBPPP/R1BR2K1 w kq"
  #:near-miss "r3k2r/1p1nppbp/p1np2p1/q2N4/2P1P3/8/PP1QBPPP/R1BR2K1 b kq")

(define-plan maroczy-queenside
  "Gain more room with the b-pawn."
  #:in (maroczy-bind hedgehog)
  #:name "more room on the queenside"
  #:moves (O-O (either Rb1 Rc1) b4)
  #:aim "take {c5} from {them}'s pieces"
  #:counter (a5)
  #:example "2rr2k1/q3bpp1/ppbppn1p/2nN4/2P1P3/1P4P1/PB2QPBP/2RR1NK1 w"
  #:near-miss "2rr2k1/q3bpp1/ppbppn1p/2nN4/1PP1P3/6P1/PB2QPBP/2RR1NK1 b")

(define-plan maroczy-dark-squares
  "Secure c5 with the a-pawn, and bring a knight there."
  #:in maroczy-bind #:side black
  #:name "play on the {dark} squares"
  #:when ((not (their-pawn b4)))
  #:moves (O-O a5 Nc5)
  #:aim "hold the squares that {them}'s pawns have left"
  #:trade ("Trading the {dark}-squared bishops would leave {them} the bad one." (our-bishop-of _ g7) (their-bishop-of _ g7) (their-bishop-of _ c8))
  #:example "r4rk1/ppq1ppbp/3pbnp1/8/2P1P3/1PN1B3/P2QBPPP/R4RK1 b"
  #:near-miss "r4rk1/ppq1ppbp/3pb1p1/8/2P1P1n1/1PN1B3/P2QBPPP/R4RK1 w")

(define-plan maroczy-b-break
  "Attack c4 with the b-pawn."
  #:in (maroczy-bind hedgehog) #:side black
  #:name "the {us b5} break"
  #:moves (O-O a6 Rc8 b5)
  #:aim "break the bind by attacking {c4}"
  #:counter (a4)
  #:example "r4rk1/1p2ppbp/p1qpb1p1/8/2PBP1n1/1PN5/P2QBPPP/R4RK1 b"
  #:near-miss "r4rk1/1p2ppbp/p1qpb1p1/1N6/2PBP1n1/1P6/P2QBPPP/R4RK1 w")

(define-plan hedgehog-d-break
  "Line the pieces up, and open the centre with the d-pawn."
  #:in hedgehog #:side black
  #:name "the {us d5} break"
  #:moves (O-O Qc7 Rc8 Re8 d5)
  #:aim "open the centre once every piece is ready"
  #:example "2rr2k1/1bq1bpp1/pp1ppn1p/2n5/2P1P3/1PN3P1/PB2QPBP/2RR1NK1 b"
  #:near-miss "2rr2k1/2q1bpp1/ppbppn1p/2nN4/2P1P3/1P4P1/PB2QPBP/2RR1NK1 b")

(define-plan hedgehog-set-up
  "Put the queen and a rook on the c-file."
  #:in hedgehog #:side black
  #:name "pressure on the c-file"
  #:moves (Nd7 O-O Qc7 Rc8)
  #:aim "tie {them} to {c4} and get ready for a break"
  #:example "r4rk1/1bqnbpp1/pp1ppn1p/8/2P1P3/1PN2NP1/PB2QPBP/R2R2K1 b"
  #:near-miss "2r2rk1/1bqnbpp1/pp1ppn1p/8/2P1P3/1PN2NP1/PB2QPBP/R2R2K1 w")

(define-plan scheveningen-f-pawn
  "Advance the f-pawn, for a break on e5 or f5."
  #:in (scheveningen paulsen)
  #:name "the advance of the f-pawn"
  #:moves ((either O-O O-O-O) Be3 f4)
  #:aim "prepare {us e5} or {us f5}"
  #:example "rnbq1rk1/1p2bppp/p2ppn2/8/3NP3/2N1B3/PPP1BPPP/R2Q1RK1 w"
  #:near-miss "rnbq1rk1/1p2bppp/p2ppn2/8/3NPP2/2N1B3/PPP1B1PP/R2Q1RK1 b")

(define-plan scheveningen-break
  "Attack the small centre with a pawn."
  #:in scheveningen
  #:name "a break in the centre"
  #:when ((our-pawn f4) (attacking-force))
  #:moves ((either e5 f5))
  #:aim "open lines towards {them}'s king"
  #:example "rnb2rk1/2qnbppp/p2pp3/1p4P1/3NPP2/2N1B3/PPP1B2P/R2Q1RK1 w"
  #:near-miss "rnb2rk1/2qnbppp/p2pp3/1p3PP1/3NP3/2N1B3/PPP1B2P/R2Q1RK1 b")

(define-plan scheveningen-g-pawn
  "Drive the knight from f6 with the g-pawn."
  #:in scheveningen
  #:name "the advance of the g-pawn"
  #:when ((their-knight f6) (attacking-force) (or (our-pawn f3) (our-pawn f4) (our-pawn g4)))
  #:moves (g5)
  #:aim "drive the knight from {f6} and start an attack"
  #:counter (b5 d5)
  #:example "rnb2rk1/2q1bppp/p2ppn2/1p6/3NPPP1/2N1B3/PPP1B2P/R2Q1RK1 w"
  #:near-miss "rnb2rk1/2q1bppp/p2ppn2/1p4P1/3NPP2/2N1B3/PPP1B2P/R2Q1RK1 b")

(define-plan sicilian-b-pawn
  "Advance the b-pawn against the knight that guards e4."
  #:in (scheveningen paulsen hole-on-d5 dragon) #:side black
  #:name "the advance on the queenside"
  #:when ((not (their-pawn a4)) (not (their-pawn a5)))
  #:moves (a6 b5)
  #:aim "gain room, and with {us b4} loosen {them}'s hold on {e4} and {d5}"
  #:counter (a4 a3)
  #:example "r4rk1/1pq1ppbp/p1npbnp1/8/4P1PP/1NN1BP2/PPPQB3/2KR3R b"
  #:near-miss "r4rk1/2q1ppbp/p1npbnp1/1p6/4P1PP/1NN1BP2/PPPQB3/2KR3R w")

(define-plan sicilian-c-file
  "Put the heavy pieces on the half-open c-file."
  #:in (scheveningen paulsen hole-on-d5) #:side black
  #:name "play on the c-file"
  #:moves ((either Bd7 Be6 Bb7) Qc7 Rc8)
  #:aim "press on {c2} and use the square {c4}"
  #:example "rnbq1rk1/1p2bppp/p2ppn2/8/3NP3/2N1B3/PPP1BPPP/R2Q1R1K b"
  #:near-miss "r1bq1rk1/1p1nbppp/p2ppn2/8/3NP3/2N1B3/PPP1BPPP/R2Q1R1K w")

(define-plan sicilian-d-break
  "Free the game with the d-pawn."
  #:in (scheveningen paulsen hole-on-d5) #:side black
  #:name "the {us d5} break"
  #:when ((not (our-king e8)))
  #:moves (Be6 d5)
  #:aim "remove {them}'s last centre pawn and free the pieces"
  #:example "r2q1rk1/pp1b1pb1/3p2p1/4p2n/4P2P/2N2P2/PPPQ3R/2KR1BB1 b"
  #:near-miss "r2q1rk1/pp1b1pb1/3p2p1/3Np2n/4P2P/5P2/PPPQ3R/2KR1BB1 w")

(define-plan dragon-h-file
  "Open the h-file with the pawn."
  #:in dragon
  #:name "the attack on the h-file"
  #:when ((kingside-target) (our-king ?king) (<= (file ?king) e))
  #:moves (O-O-O h5)
  #:aim "open the file against {them}'s king"
  #:trade ("{us Bh6} should then trade off the bishop on {g7}, its best defender." (their-bishop g7) (our-bishop-of _ h6))
  #:counter (h5)
  #:theme storm
  #:example "r4rk1/1q2ppbp/p1np1np1/1p6/2b1PNPP/1N2BP2/PPPQB3/2KR3R w"
  #:near-miss "r4rk1/1q2ppbp/p1np1np1/1p5P/2b1PNP1/1N2BP2/PPPQB3/2KR3R b")

(define-plan dragon-knight-to-d5
  "Put a knight on d5."
  #:in dragon
  #:name "the knight on {d5}"
  #:moves (Re1 Nd5)
  #:aim "press on {e7}, or open the e-file by a trade"
  #:example "r4rk1/2q1ppbp/p1npbnp1/1p6/4P1PP/1NN1BP2/PPPQB3/2KR3R w"
  #:near-miss "r4rk1/2q1ppbp/p1npbnp1/1p1N4/4P1PP/1N2BP2/PPPQB3/2KR3R b")

(define-plan dragon-c-file
  "Put a rook on the c-file, and a knight on c4."
  #:in dragon #:side black
  #:name "play on the c-file"
  #:moves (O-O (either Bd7 Be6) Rc8 Nc4)
  #:aim "attack {them}'s queenside"
  #:example "3q1rk1/1p1bpp2/p2p1npQ/4n2p/3NPP1P/2P5/P1P3P1/2KR1B1R b"
  #:near-miss "3q1rk1/1p1bpp2/p2p1npQ/7p/3NPPnP/2P5/P1P3P1/2KR1B1R w")

(define-plan hole-on-d5-knight
  "Remove the guards of d5, and put a knight there."
  #:in hole-on-d5
  #:name "the outpost on {d5}"
  #:moves (O-O Bg5 Nd5)
  #:aim "leave a piece there that no pawn can drive off"
  #:trade ("Trading the bishop for the knight on {f6} removes a guard of that square." (their-knight f6) (our-bishop-of _ g5))
  #:counter (Be6)
  #:example "r4rk1/ppqb1pb1/3p2p1/4p2n/4P2P/2N2P2/PPPQ4/2KR1BBR w"
  #:near-miss "r4rk1/ppqb1pb1/3p2p1/3Np2n/4P2P/5P2/PPPQ4/2KR1BBR b")

(define-plan hole-on-d5-a-pawn
  "Restrain the queenside with the a-pawn."
  #:in hole-on-d5
  #:name "play on the queenside"
  #:when ((their-pawn a6) (not (our-king ?king) (<= (file ?king) d)))
  #:moves (a4)
  #:aim "hold back or break up {them}'s pawns there"
  #:example "r1b3k1/1q2rppp/p1np1n2/4pP2/1p2P1P1/PN2BB2/1PP4P/R2Q1RK1 w"
  #:near-miss "r1b1r1k1/1q2Nppp/p1np1n2/4pP2/1p2P1P1/PN2BB2/1PP4P/R2Q1RK1 b")

(define-plan closed-sicilian-f-pawn
  "Advance the f-pawn."
  #:in closed-sicilian
  #:name "the advance of the f-pawn"
  #:moves (O-O f4)
  #:aim "gain room on the kingside, with {us f5} to follow"
  #:counter (f5)
  #:example "r2q1rk1/3bnpbp/p2pp1p1/1pp5/3nP3/1P1P2P1/PBPQNPBP/1R1N1RK1 w"
  #:near-miss "r2q1rk1/3bnpbp/p2pp1p1/1pp5/3nPP2/1P1P2P1/PBPQN1BP/1R1N1RK1 b")

(define-plan closed-sicilian-b-pawn
  "Advance the b-pawn."
  #:in closed-sicilian #:side black
  #:name "the advance on the queenside"
  #:moves (Rb8 b4)
  #:aim "open lines on that wing"
  #:counter (a4 a3)
  #:example "r1bq1rk1/p3npbp/1pnpp1p1/2p5/4P3/2NPB1P1/PPPQNPBP/1R3RK1 b"
  #:near-miss "r1bq1rk1/p3npbp/1pn1p1p1/2pp4/4P3/2NPB1P1/PPPQNPBP/1R3RK1 w")
