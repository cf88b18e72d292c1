;;; Plans in the structures of the Queen's Gambit

(define-plan gambit-centre-break
  "Castle, and open the centre with e4."
  #:in gambit-tension
  #:name "the {us e4} break"
  #:when ((not (their-pawn f5)))
  #:moves (Nc3 Bd3 O-O e4)
  #:aim "open the centre while {us} has more room"
  #:counter (dxc4 c5)
  #:example "r1bq1rk1/pp1nbppp/2p1pn2/3p4/2PP4/2NBPN2/PP3PPP/R1BQ1RK1 w"
  #:near-miss "r1bq1rk1/pp1nbppp/2p1pn2/3p4/2PPP3/2NB1N2/PP3PPP/R1BQ1RK1 b")

(define-plan gambit-c-file
  "Bring a rook to the c-file, and open it by taking on d5."
  #:in gambit-tension
  #:name "play on the c-file"
  #:when ((exists (our-rook _)))
  #:moves (Rc1 cxd5)
  #:aim "open the file for the rook and fix the centre"
  #:example "rnbqkbnr/pp2pppp/2p5/3p4/2PP4/8/PP2PPPP/RNBQKBNR w KQkq"
  #:near-miss "rnbqkbnr/pp1ppppp/2p5/8/2PP4/8/PP2PPPP/RNBQKBNR b KQkq")

(define-plan gambit-e-break
  "Attack d4 with the e-pawn."
  #:in gambit-tension #:side black
  #:name "the {us e5} break"
  #:when ((our-pawn c6) (our-bishop d6))
  #:moves (Nd7 O-O e5)
  #:aim "challenge {d4} and free the queen's bishop"
  #:example "r1bq1rk1/pp1n1ppp/2pbpn2/3p4/2PP4/2NBPN2/PPQ2PPP/R1B2RK1 b"
  #:near-miss "r1bq1rk1/pp1n1ppp/2pb1n2/3pp3/2PP4/2NBPN2/PPQ2PPP/R1B2RK1 w")

(define-imbalance carlsbad-minority
  "The b-pawn can still attack c6."
  #:in carlsbad
  #:when ((their-pawn c6) (our-pawn ?pawn) (= (file ?pawn) b) (<= (rank ?pawn) 4) (not (their-pawn b5)) (our-king ?king) (>= (file ?king) e) (<= (rank ?king) 1)
          (not (our-pawn f3)) (exists (our-rook _)))
  #:weight 60
  #:say "The pawn on {c6} is the hook for a minority attack, with {us b4-b5}."
  #:example "4r1k1/pp3qb1/2p3pp/3p2pn/P2Pn3/1P2P2P/2Q2P1N/R1B2RK1 w"
  #:near-miss "4r1k1/pp3qb1/2p3pp/3p2pn/P2Pn3/1P2PP1P/2Q4N/R1B2RK1 b")

(define-plan minority-attack
  "Advance the b-pawn, and trade it for the pawn on c6."
  #:in carlsbad
  #:name "the minority attack"
  #:when ((their-pawn c6) (not (their-pawn b5)) (not (our-king ?king) (<= (file ?king) c)))
  #:moves (O-O Rb1 (key b5) bxc6)
  #:aim "leave {them} a weak pawn on {c6}"
  #:trade ("Trades of pieces help, since the weak pawn counts most in an ending." (attacking-force))
  #:counter (a5 a6 Ne4)
  #:weight 66
  #:theme space
  #:example "rnbqkb1r/pp3ppp/2p2n2/3p2B1/3P4/2N5/PP2PPPP/R2QKBNR w KQkq"
  #:near-miss "rnbqkb1r/ppp2ppp/5n2/3p2B1/3P4/2N5/PP2PPPP/R2QKBNR b KQkq")

(define-plan carlsbad-centre
  "Support e4 with the f-pawn, and build a full centre."
  #:in carlsbad
  #:name "the central advance"
  #:when ((attacking-force) (our-pawn f3))
  #:moves (O-O Re1 e4)
  #:aim "build a pawn centre that can roll on towards the king"
  #:counter (c5)
  #:example "4r1k1/pp3qb1/2p3pp/3p2pn/P2P4/1P2PPnP/2Q4N/R1B2RK1 w"
  #:near-miss "4r1k1/pp3qb1/2p3pp/3p2pn/P2Pn3/1P2PP1P/2Q4N/R1B2RK1 b")

(define-plan carlsbad-knight-to-e5
  "Post a knight on e5, and back it with the f-pawn."
  #:in carlsbad
  #:name "the knight on {e5}"
  #:when ((not (their-pawn f6)) (kingside-target))
  #:moves ((key Ne5) f4)
  #:aim "take a central post and gain room"
  #:counter (Nd7)
  #:example "r1bqr1k1/pp3p2/2pb1n1B/3p4/3P4/2NQPN2/PP3PPP/R4RK1 w"
  #:near-miss "r1bqr1k1/pp3p2/2pb1n1B/3pN3/3P4/2NQP3/PP3PPP/R4RK1 b")

(define-plan carlsbad-kingside
  "Put a knight on e4, and bring the other pieces over behind it."
  #:in carlsbad #:side black
  #:name "play on the kingside"
  #:when ((not (their-pawn f3)))
  #:moves (O-O Re8 Ng6 Ne4)
  #:aim "gather pieces in front of {them}'s king"
  #:trade ("Trading the {light}-squared bishops helps, for {them}'s is the better one." (our-bishop-of _ c8) (their-bishop-of _ c8))
  #:example "r1bqr1k1/pp3p2/2pb1n1B/3pN3/3P4/2NQP3/PP3PPP/R4RK1 b"
  #:near-miss "r1bqr1k1/pp3p2/2pb3B/3pN2n/3P4/2NQP3/PP3PPP/R4RK1 w")

(define-plan carlsbad-hold-the-b-pawn
  "Put a pawn on a5, so that the minority attack costs time or opens the a-file."
  #:in carlsbad #:side black
  #:name "holding up the minority attack"
  #:when ((our-pawn c6) (or (their-pawn b2) (their-pawn b3)) (not (their-king ?king) (<= (file ?king) e)))
  #:moves (a5)
  #:aim "make {them b4} harder to play"
  #:example "r5k1/pp1n1qbp/2p3p1/3p2pn/P2P4/1P2P2P/3N1P2/R1BQ1RK1 b"
  #:near-miss "r5k1/pp1n1qbp/2p3p1/3p2pn/P2P4/1P2P2P/3N1P2/R1BQK2R w KQ")

(define-plan carlsbad-c-break
  "Attack d4 with the c-pawn, at the price of an isolated or a hanging pawn."
  #:in carlsbad #:side black
  #:name "the {us c5} break"
  #:when ((or (our-pawn b6) (their-pawn f3)))
  #:moves (Bb7 c5)
  #:aim "attack {d4} and free the pieces"
  #:example "4r1k1/pp3qb1/2p3pp/3p2pn/P2Pn3/1P2PP1P/2Q4N/R1B2RK1 b"
  #:near-miss "4r1k1/pp3qb1/2p3pp/3p2pn/P2Pn3/1P2P2P/2Q2P1N/R1B2RK1 w")

(define-plan isolani-attack
  "Use e5 and the diagonal to h7 for an attack on the king."
  #:in isolated-d-pawn
  #:name "the attack on the king"
  #:when ((kingside-target) (their-pawn e6))
  #:moves (Re1 (either Bc2 Bd3) (either Qd3 Bg5) Ne5)
  #:aim "use the extra room before the pawn becomes weak"
  #:trade ("{us} should keep the pieces on.")
  #:counter (Nd5 g6)
  #:example "rnbq1rk1/pp2bppp/4pn2/8/2BP4/2N2N2/PP3PPP/R1BQ1RK1 w"
  #:near-miss "rnbqk2r/pp2bppp/4pn2/8/2BP4/2N2N2/PP3PPP/R1BQ1RK1 b kq")

(define-plan isolani-active-pieces
  "Bring the rooks to the open files, and a knight to e5."
  #:in isolated-d-pawn
  #:name "active play for the pieces"
  #:when ((not (and (kingside-target) (their-pawn e6))) (not (their-pawn f6)))
  #:moves (O-O Re1 (either Ne5 Nc5))
  #:aim "make use of the squares that the pawn guards"
  #:trade ("{us} should keep the pieces on." (attacking-force))
  #:example "rn2kbnr/pppq1ppp/4p3/8/3P4/2N2PP1/PP3P1P/R1BQKB1R w KQkq"
  #:near-miss "rn2kbnr/ppp2ppp/4p3/3q4/3P4/2N2PP1/PP3P1P/R1BQKB1R b KQkq")

(define-plan isolani-advance
  "Push the pawn to d5 before it is blockaded."
  #:in isolated-d-pawn
  #:name "the {us d5} break"
  #:when ((empty d5))
  #:moves (Rd1 d5)
  #:aim "be rid of the weak pawn and open the centre"
  #:counter (Nd5)
  #:example "r1b2rk1/pp2qppp/2n1p3/8/2BP1n2/2N2N2/PP2QPPP/R3R1K1 w"
  #:near-miss "r1b2rk1/pp2qppp/2n1p3/3n4/2BP4/2N2N2/PP2QPPP/R3R1K1 b")

(define-plan isolani-blockade
  "Put a knight in front of the pawn."
  #:in isolated-d-pawn #:side black
  #:name "the blockade"
  #:moves (O-O (either b6 Bd7) Nd5)
  #:aim "stop the pawn for good, and attack it later"
  #:trade ("Each trade of minor pieces brings a better ending nearer." (theirs ?man) (minor ?man))
  #:example "r1b2rk1/pp3ppp/2n1p3/8/2BPNn1q/2Q1R3/PP3PPP/R3N1K1 b"
  #:near-miss "r1b2rk1/pp3ppp/2n1p3/3n4/2BPN2q/2Q1R3/PP3PPP/R3N1K1 w")

(define-plan isolani-siege
  "Attack the pawn along the d-file."
  #:in isolated-d-pawn #:side black
  #:name "the siege of {d4}"
  #:moves (Nc6 Bf6 Rd8)
  #:aim "tie {them}'s pieces to the pawn"
  #:example "rn2kb1r/pppq1ppp/4p3/3n4/3P1P2/2N3PB/PP3P1P/R1BQ1RK1 b kq"
  #:near-miss "rn2kb1r/pp1q1ppp/2p1p3/3n4/3P1P2/2N3PB/PP3P1P/R1BQ1RK1 w kq")

(define-plan isolani-long-diagonal
  "Bring the queen's bishop to the long diagonal, where it holds d5."
  #:in isolated-d-pawn #:side black
  #:name "the long diagonal"
  #:when ((our-bishop c8) (our-pawn e6))
  #:moves ((either b6 b5) Bb7)
  #:aim "finish developing and tighten the hold on {d5}"
  #:example "rnbq1rk1/p4ppp/1p2pn2/6B1/1bBP4/2N2N2/PP3PPP/R2Q1RK1 b"
  #:near-miss "rn1q1rk1/pb3ppp/1p2pn2/6B1/1bBP4/2N2N2/PP3PPP/R2Q1RK1 w")

(define-plan hanging-pawns-advance
  "Back the d-pawn with a rook, and push it."
  #:in hanging-centre
  #:name "the {us d5} break"
  #:moves (Rd1 d5)
  #:aim "open lines, or make a passed pawn"
  #:trade ("{us} should keep the pieces on." (attacking-force))
  #:example "2r2rk1/pbqn1ppp/1p2pn2/4N1B1/2PP4/3B4/P3QPPP/R3R1K1 w"
  #:near-miss "2r2rk1/pbqn1ppp/1p2p3/3nN1B1/2PP4/3B4/P3QPPP/R3R1K1 b")

(define-plan hanging-pawns-b-file
  "Press along the half-open b-file."
  #:in hanging-centre
  #:name "play on the b-file"
  #:when ((they-hold-file b1))
  #:moves ((key Rb1) a4)
  #:aim "give {them} a pawn to look after too"
  #:example "2r2rk1/1bqnbppp/pp2pn2/8/2PP4/P2B1N2/1B1NQPPP/R3R1K1 w"
  #:near-miss "2r2rk1/1bqnbppp/pp2pn2/8/2PP4/P2B1N2/1B1NQPPP/1R2R1K1 b")

(define-plan hanging-pawns-pressure
  "Put the rooks on the files of the pawns."
  #:in (hanging-centre pawn-couple) #:side black
  #:name "pressure on the pawns"
  #:moves (Rc8 Rd8)
  #:aim "tie {them} down, or force one of them forward"
  #:trade ("Trades of minor pieces make the pawns weaker." (theirs ?man) (minor ?man))
  #:example "r4r1k/p2b1ppp/1p2pq2/8/2PPQ2P/5N2/P2R1PP1/R5K1 b"
  #:near-miss "r2r3k/p2b1ppp/1p2pq2/8/2PPQ2P/5N2/P2R1PP1/R5K1 w")

(define-plan pawn-couple-advance
  "Bring the c-pawn up beside the other."
  #:in pawn-couple
  #:name "the advance of the c-pawn"
  #:moves (Rc1 c4)
  #:aim "take {d5} from {them} before the pawns are blockaded"
  #:example "r4rk1/1q1n1pp1/4pn1p/p7/R2P3B/1bP1RN1P/2BQ1PP1/6K1 w"
  #:near-miss "r4rk1/1q1n1pp1/4pn1p/p7/R1bP3B/2P1RN1P/2BQ1PP1/6K1 b")

(define-plan pawn-couple-attack
  "Post a knight on e5, for an attack on the king."
  #:in pawn-couple
  #:name "play on the kingside"
  #:when ((kingside-target) (not (their-pawn f6)))
  #:moves (Bd3 Re1 Ne5)
  #:aim "attack while the centre is firm"
  #:trade ("{us} should keep the pieces on.")
  #:example "r2q1rk1/pb1n1ppp/1p2pn2/6B1/2BP4/2P2N2/P4PPP/R2QR1K1 w"
  #:near-miss "r2q1rk1/pb1n1ppp/1p2pn2/4N1B1/2BP4/2P5/P4PPP/R2QR1K1 b")

(define-plan caro-knight-to-e5
  "Put a knight on e5."
  #:in (caro-formation rubinstein-centre)
  #:name "the knight on {e5}"
  #:when ((not (their-pawn f6)))
  #:moves (Qe2 Ne5)
  #:aim "cramp {them} and bear on the kingside"
  #:trade ("With more room, {us} should avoid needless trades." (attacking-force))
  #:counter (c5)
  #:example "r1bq1rk1/ppp2ppp/4pn2/8/1b1P4/3B1N2/PPP2PPP/R1BQR1K1 w"
  #:near-miss "r1bq1rk1/ppp2ppp/4pn2/4R3/1b1P4/3B1N2/PPP2PPP/R1BQ2K1 b")

(define-plan caro-central-pawns
  "Take d5 away with the c-pawn, and put a rook behind the d-pawn."
  #:in (caro-formation rubinstein-centre)
  #:name "more room in the centre"
  #:moves ((key c4) Rd1)
  #:aim "take {d5} from {them}'s pieces, and prepare {us d5}"
  #:counter (c5)
  #:example "r1bq1rk1/1pp1bppp/4pn2/p7/3P4/3B1N2/PPP2PPP/R1BQR1K1 w"
  #:near-miss "r1bq1rk1/1pp1bppp/4pn2/p7/2PP4/3B1N2/PP3PPP/R1BQR1K1 b")

(define-plan caro-c-break
  "Castle, and attack d4 with the c-pawn."
  #:in (caro-formation slav-formation rubinstein-centre) #:side black
  #:name "the {us c5} break"
  #:moves (Nd7 O-O c5)
  #:aim "trade off the pawn on {d4} and free the game"
  #:trade ("Trades of minor pieces ease the lack of room." (>= (their-force) 25))
  #:example "1r3rk1/p1q2ppp/N1p1pn2/p4b2/P2P4/Q3P3/1P2NPPP/R1R3K1 b"
  #:near-miss "1r3rk1/p1q2ppp/2p1pn2/p1N2b2/P2P4/Q3P3/1P2NPPP/R1R3K1 w")

(define-plan caro-d-file
  "Press on d4 along the half-open file."
  #:in (caro-formation rubinstein-centre) #:side black
  #:name "play on the d-file"
  #:moves (O-O Qc7 Rd8)
  #:aim "press on {d4}"
  #:example "2rq1rk1/4bpp1/bnp1p2p/ppBn4/3PN3/P1N3P1/1PPQ1PBP/R3R1K1 b"
  #:near-miss "2rq1rk1/4bpp1/bnpBp2p/pp1n4/3PN3/P1N3P1/1PPQ1PBP/R3R1K1 w")

(define-plan slav-full-centre
  "Advance the e-pawn."
  #:in slav-formation
  #:name "the full centre"
  #:moves (O-O (either Qe2 Qc2) e4)
  #:aim "gain room, with {us e5} or {us d5} to follow"
  #:counter (e5 c5)
  #:example "r1r3k1/1p2qpp1/n1pbpn1p/p3Nb2/P1BP4/1QN1PP2/1P4PP/R1R1B1K1 w"
  #:near-miss "r1r3k1/1p2qpp1/n1pbpn1p/p3Nb2/P1BPP3/1QN2P2/1P4PP/R1R1B1K1 b")

(define-plan slav-e5-wedge
  "Push on to e5, which drives the knight from the king."
  #:in slav-formation
  #:name "the advance to {e5}"
  #:when ((our-pawn e4) (kingside-target))
  #:moves (Rd1 e5)
  #:aim "gain room on the kingside, and free {e4} for a piece"
  #:example "r1bq1rk1/pp1nbppp/2p1pn2/8/2BPP3/2N2N2/PP3PPP/R1BQ1RK1 b"
  #:near-miss "r1bq1rk1/pp1nbppp/4pn2/2p5/2BPP3/2N2N2/PP3PPP/R1BQ1RK1 w")

(define-plan slav-e-break
  "Attack d4 with the e-pawn."
  #:in slav-formation #:side black
  #:name "the {us e5} break"
  #:moves (Nd7 O-O (either Qc7 Qe7) e5)
  #:aim "challenge {d4} and open a way for the pieces"
  #:example "r3k2r/pbqnnppp/2p1p3/1P6/R1BPN3/Q3PN2/1P3PPP/5RK1 b kq"
  #:near-miss "r1n1k2r/pbqn1ppp/2p1p3/1P2N3/R1BPN3/Q3P3/1P3PPP/5RK1 b kq")

(define-plan stonewall-knight
  "Plant a knight on e5, and attack behind it."
  #:in stonewall
  #:name "the knight on {e5}"
  #:moves (O-O Nd2 Ne5)
  #:aim "build an attack on the kingside behind it"
  #:trade ("{?bishop} is the good one, and should be kept." (our-bishop-of ?bishop d3))
  #:counter (Ne4)
  #:example "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1P2/2PBPN2/PP4PP/RNBQ1RK1 w"
  #:near-miss "r1bq1rk1/pp2bppp/2n1pn2/2ppN3/3P1P2/2PBP3/PP4PP/RNBQ1RK1 b")

(define-plan stonewall-storm
  "Advance the g-pawn behind the closed centre."
  #:in stonewall
  #:name "the advance of the g-pawn"
  #:when ((kingside-target))
  #:moves (Ne5 g4)
  #:aim "open lines at the king while the centre stays closed"
  #:example "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1P2/2PBPN2/PP4PP/RNBQ1RK1 w"
  #:near-miss "r1bqk2r/pp2bppp/2n1pn2/2pp4/3P1P2/2PBPN2/PP4PP/RNBQ1RK1 b kq")

(define-plan stonewall-hole
  "Put a knight in the hole."
  #:in stonewall #:side black
  #:name "the hole on {e4}"
  #:moves (O-O Ne4)
  #:aim "settle where no pawn can drive the knight off"
  #:trade ("Trading the {light}-squared bishops leaves {them} the bad one." (our-bishop-of _ c8) (their-bishop-of _ c8) (their-bishop-of _ c1))
  #:example "r1bq1rk1/pp2bppp/2n1pn2/2ppN3/3P1P2/2PBP3/PP4PP/RNBQ1RK1 b"
  #:near-miss "r1bq1rk1/pp2bppp/2n1p3/2ppN3/3PnP2/2PBP3/PP4PP/RNBQ1RK1 w")

(define-plan stonewall-queenside
  "Advance the b-pawn against c3."
  #:in stonewall #:side black
  #:name "the advance on the queenside"
  #:when ((their-pawn c3))
  #:moves (c5 Rb8 b4)
  #:aim "open files on that wing"
  #:example "rnbqkb1r/pp3ppp/4pn2/2pp4/3P1P2/2PBP3/PP4PP/RNBQK1NR b KQkq"
  #:near-miss "rnbqkb1r/pp3ppp/4pn2/2pp4/3P1P2/3BP3/PPP3PP/RNBQK1NR w KQkq")

(define-plan triangle-knight
  "Put a knight on e5."
  #:in (queens-pawn-triangle exchange-slav-centre)
  #:name "the knight on {e5}"
  #:when ((not (their-pawn f6)))
  #:moves (Bd3 Ne5)
  #:aim "gain room, and turn towards the kingside"
  #:example "r1r3k1/1p3ppp/q3pn2/1N1p4/Pp1P4/1n1QPN2/5PPP/1R3RK1 w"
  #:near-miss "r1r3k1/1p3ppp/q3pn2/1N1pN3/Pp1P4/1n1QP3/5PPP/1R3RK1 b")

(define-plan triangle-counter-break
  "Attack d4 with the e-pawn."
  #:in queens-pawn-triangle #:side black
  #:name "the {us e5} break"
  #:moves (O-O (either Nc6 Nd7) Re8 e5)
  #:aim "take the larger share of the centre"
  #:example "r2qkbnr/pp3ppp/2p1p3/3p1b2/1n1P4/N1P1PN2/PP2BPPP/R1BQK2R b KQkq"
  #:near-miss "r2qkbnr/pp3ppp/2p1p3/3p1b2/1n1P4/N3PN2/PPP1BPPP/R1BQK2R w KQkq")
