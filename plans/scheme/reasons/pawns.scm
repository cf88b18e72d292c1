;;; What a pawn move gains
;;; Each feature must still hold two moves down the best line.

(define-pattern (plain-push ?pawn ?to) "A pawn's move that takes nothing."
  (pawn ?pawn) (on-one-file ?pawn ?to))

;;; The centre.

(define-reason (let-a-bishop-out ?man ?to)
  "A pawn opens the diagonal of a bishop that has not moved."
  #:when ((plain-push ?man ?to) (undeveloped ?bishop) (bishop ?bishop) (attacks ?bishop ?man) (or (central-file ?man) (= (centrality ?man) 2)) (<= (scope ?bishop ?bishop) 2))
  #:holding ((or (> (rank ?bishop) 1) (>= (scope ?bishop ?bishop) 2)))
  #:theme development
  #:weight 36
  #:say "opens a diagonal for {?bishop}"
  #:example ("Q4b1r/3qkppp/8/5p2/8/6P1/PPpP1P1P/n1B3KR w" "d4")
  #:near-miss ("Q4b1r/3qkppp/8/5p2/8/6P1/PPpP1P1P/n1B3KR w" "Qe4+"))

(define-reason (control-the-centre ?man ?to)
  "A pawn comes to guard a central square that no pawn of ours guarded."
  #:when ((plain-push ?man ?to) (middlegame) (would-attack ?man ?to ?square) (in-the-centre ?square) (empty ?square) (not (pawn-backed ?square)))
  #:holding ((or (pawn-backed ?square) (holds-ours ?square)))
  #:theme centre
  #:weight 31
  #:say "takes control of {?square}"
  #:example ("6k1/1p6/8/1P4P1/6P1/2K2P2/r7/3q4 w" "f4")
  #:near-miss ("6k1/1p6/8/1P4P1/6P1/2K2P2/r7/3q4 w" "g6"))

(define-reason (back-the-centre ?man ?to)
  "A pawn guards a centre pawn that no pawn guarded."
  #:when ((plain-push ?man ?to) (would-attack ?man ?to ?ward) (our-pawn ?ward) (in-the-centre ?ward) (not (pawn-backed ?ward)))
  #:holding ((same ?man ?to))
  #:theme guard
  #:weight (if (>= (guards-of ?ward) 1) 48 34)
  #:say "gives {?ward} firm support"
  #:example ("8/3kp2K/6p1/1p1p4/p6P/3RP1r1/8/8 b" "e6")
  #:near-miss ("8/3kp2K/6p1/1p1p4/p6P/3RP1r1/8/8 b" "e5"))

(define-reason (occupy-the-centre ?man ?to)
  "A pawn goes to one of our two central squares."
  #:when ((plain-push ?man ?to) (middlegame) (in-the-centre ?to) (= (rank ?to) 4))
  #:holding ((or (>= (rank ?man) 4) (not (ours ?man))))
  #:theme centre
  #:weight 45
  #:say "stakes a claim in the centre"
  #:example ("5bk1/8/3p2q1/3P2P1/8/2p1P3/R4KP1/1r6 w" "e4")
  #:near-miss ("5bk1/8/3p2q1/3P2P1/8/2p1P3/R4KP1/1r6 w" "Kf3"))

;;; Space.

(define-reason (gain-queenside-space ?man ?to)
  "A queenside pawn advances to the fourth rank or beyond."
  #:when ((plain-push ?man ?to) (>= (rank ?to) 4) (<= (file ?to) c) (not (clear-run ?man)))
  #:holding ((our-pawn ?man))
  #:theme space
  #:weight 26
  #:say "gains space on the queenside"
  #:example ("2R3R1/1p2r3/1k6/8/1P3K2/P7/8/8 w" "a4")
  #:near-miss ("2R3R1/1p2r3/1k6/8/1P3K2/P7/8/8 w" "Rc2"))

(define-reason (gain-kingside-space ?man ?to)
  "A kingside pawn advances to the fourth rank or beyond."
  #:when ((plain-push ?man ?to) (>= (rank ?to) 4) (>= (file ?to) f) (not (clear-run ?man)))
  #:holding ((our-pawn ?man))
  #:theme space
  #:weight 26
  #:say "gains space on the kingside"
  #:example ("8/5k2/3b4/6pP/4b3/2r4P/5K2/8 w" "h4")
  #:near-miss ("8/5k2/3b4/6pP/4b3/2r4P/5K2/8 w" "h6"))

(define-reason (gain-central-space ?man ?to)
  "A centre pawn crosses into their half."
  #:when ((plain-push ?man ?to) (>= (rank ?to) 5) (central-file ?to) (not (clear-run ?man)))
  #:holding ((our-pawn ?man))
  #:theme space
  #:weight 41
  #:say "gains space in the centre"
  #:example ("Q7/8/8/1k2p1p1/3P2P1/2p5/1bP5/1K6 w" "d5")
  #:near-miss ("Q7/8/8/1k2p1p1/3P2P1/2p5/1bP5/1K6 w" "dxe5"))

(define-reason (push-past ?man ?to)
  "A pawn declines a trade, and advances."
  #:when ((plain-push ?man ?to) (attacks ?man ?enemy) (their-pawn ?enemy))
  #:holding ((our-pawn ?man))
  #:theme space
  #:weight 46
  #:say "pushes past {?enemy}, to gain space and keep the position closed"
  #:example ("5k2/6R1/5B1p/6P1/8/7P/5PK1/8 b" "h5")
  #:near-miss ("5k2/6R1/5B1p/6P1/8/7P/5PK1/8 b" "hxg5"))

(define-reason (take-a-square-away ?man ?to)
  "A pawn guards a good square to which a knight or a bishop of theirs could go."
  #:when ((plain-push ?man ?to) (would-attack ?man ?to ?square) (empty ?square) (not (pawn-backed ?square)) (not (on-the-rim ?square))
          (theirs ?enemy) (or (minor ?enemy) (and (king ?enemy) (ending))) (can-move ?enemy ?square) (safe ?enemy ?square) (<= (rank ?square) (rank ?enemy)))
  #:holding ((pawn-backed ?square))
  #:theme prophylaxis
  #:weight (+ (if (knight ?enemy) 32 29) (centrality ?square))
  #:say "takes {?square} away from {?enemy}"
  #:example ("8/5k2/8/6KP/8/1r6/8/8 w" "h6")
  #:near-miss ("8/5k2/8/6KP/8/1r6/8/8 w" "Kh6"))

(define-reason (blunt-a-bishop ?man ?to)
  "A pawn that a pawn guards steps onto the diagonal of their bishop."
  #:when ((plain-push ?man ?to) (pawn-backed ?to) (guards ?bishop ?to) (bishop ?bishop) (beyond ?bishop ?to ?behind) (attacks ?bishop ?behind) (ours ?behind))
  #:holding ((same ?man ?to))
  #:theme restriction
  #:weight 35
  #:say "blunts {?bishop}"
  #:example ("8/8/6pp/3k4/P7/5K1P/3B4/8 b" "g5")
  #:near-miss ("8/8/6pp/3k4/P7/5K1P/3B4/8 b" "h5"))

(define-reason (fix-a-weakness ?man ?to)
  "A pawn holds back one of theirs that no pawn can guard."
  #:when ((plain-push ?man ?to) (their-pawn ?target) (hole ?target) (next-square ?target ?stop) (>= (rank ?to) 4)
          (or (same ?stop ?to) (and (empty ?stop) (would-attack ?man ?to ?stop) (hole ?stop))) (not (would-attack ?man ?to ?other) (their-pawn ?other)))
  #:holding ((same ?man ?to) (our-pawn ?man) (next-square ?target ?stop))
  #:theme structure
  #:weight 34
  #:say "fixes {?target}, which no pawn can guard"
  #:example ("2K3R1/kp6/4R3/1P6/P7/8/8/r7 w" "b6+")
  #:near-miss ("2K3R1/kp6/4R3/1P6/P7/8/8/r7 w" "Rb6"))

(define-reason (halt-a-pawn ?man ?to)
  "A pawn blocks one of theirs that had advanced."
  #:when ((plain-push ?man ?to) (their-pawn ?enemy) (next-square ?enemy ?to) (<= (rank ?enemy) 5) (not (lever ?man ?to _)))
  #:holding ((same ?man ?to) (our-pawn ?man))
  #:theme restriction
  #:weight 33
  #:say "stops {?enemy} from advancing any further"
  #:example ("3r4/6pk/p6p/8/P1Q5/4B2P/8/6K1 b" "a5")
  #:near-miss ("3r4/6pk/p6p/8/P1Q5/4B2P/8/6K1 b" "Rd2"))

(define-reason (restrain-a-lever ?man ?to)
  "A pawn guards the square to which a pawn of theirs could advance."
  #:when ((plain-push ?man ?to) (would-attack ?man ?to ?square) (not (pawn-backed ?square)) (empty ?square) (their-pawn ?enemy) (can-move ?enemy ?square)
          (= (rank ?to) 4) (not (on-the-rim ?square)) (>= (guards-of ?square) 1))
  #:holding ((same ?man ?to) (our-pawn ?man) (empty ?square))
  #:theme restriction
  #:weight 30
  #:say "restrains the advance of {?enemy} to {?square}"
  #:example ("8/5p2/6k1/8/4PK2/1R4P1/2N5/8 b" "f5")
  #:near-miss ("8/5p2/6k1/8/4PK2/1R4P1/2N5/8 b" "f6"))

(define-reason (move-a-pawn-to-safety ?man ?to)
  "A pawn that tied a piece to its defence goes where a pawn guards it."
  #:when ((plain-push ?man ?to) (guards ?enemy ?man) (piece ?enemy) (not (pawn-backed ?man)) (pawn-backed ?to) (not (aims-at ?enemy ?to)))
  #:holding ((pawn-backed ?man))
  #:theme guard
  #:weight 37
  #:say "takes the pawn out of the line of {?enemy}, so that no piece has to guard it"
  #:example ("8/7B/3n4/p2p1PPp/3k1P2/8/4K3/8 w" "f6")
  #:near-miss ("8/7B/3n4/p2p1PPp/3k1P2/8/4K3/8 w" "g6"))

(define-reason (anchor-a-piece ?man ?to)
  "A pawn guards a knight or a bishop that stands forward."
  #:when ((plain-push ?man ?to) (would-attack ?man ?to ?ward) (ours ?ward) (minor ?ward) (>= (rank ?ward) 4) (not (pawn-backed ?ward)))
  #:holding ((pawn-backed ?ward))
  #:theme guard
  #:weight 32
  #:say "anchors {?ward}"
  #:example ("8/8/6B1/3K4/5P1k/8/8/2b5 w" "f5")
  #:near-miss ("8/8/6B1/3K4/5P1k/8/8/2b5 w" "Bf5"))

(define-reason (link-the-pawns ?man ?to)
  "A pawn guards an advanced pawn that nothing guarded."
  #:when ((plain-push ?man ?to) (would-attack ?man ?to ?ward) (our-pawn ?ward) (>= (rank ?ward) 4) (= (attackers-of ?ward) 0))
  #:holding ((pawn-backed ?ward))
  #:theme guard
  #:weight 29
  #:say "guards {?ward}, which had no guard"
  #:example ("6k1/1R6/8/5P2/8/N4KP1/8/8 w" "g4")
  #:near-miss ("6k1/1R6/8/5P2/8/N4KP1/8/8 w" "Kg4"))

;;; Breaks.

(define-reason (break-with-a-pawn ?man ?to)
  "A pawn attacks one of theirs."
  #:when ((plain-push ?man ?to) (lever ?man ?to ?target))
  #:holding ()
  #:theme pawnBreak
  #:weight 42
  #:say "strikes at {?target}, to open lines"
  #:example ("8/5k2/3b4/6pP/4b3/2r4P/5K2/8 w" "h4")
  #:near-miss ("8/5k2/3b4/6pP/4b3/2r4P/5K2/8 w" "h6"))

(define-reason (break-for-a-rook ?man ?to)
  "A pawn with a rook behind it attacks one of theirs."
  #:when ((plain-push ?man ?to) (lever ?man ?to ?target) (ours ?rook) (rook ?rook) (on-one-file ?rook ?man))
  #:holding ()
  #:theme pawnBreak
  #:weight 48
  #:say "strikes at {?target}, to open the {?man:file}-file for the rook"
  #:example ("5k2/6R1/5B1p/8/6P1/7P/5PK1/8 w" "g5")
  #:near-miss ("5k2/6R1/5B1p/8/6P1/7P/5PK1/8 w" "Bg5"))

(define-reason (break-in-the-centre ?man ?to)
  "A pawn attacks one of their centre pawns."
  #:when ((plain-push ?man ?to) (lever ?man ?to ?target) (in-the-centre ?target))
  #:holding ()
  #:theme centre
  #:weight 54
  #:say "challenges {them}'s centre by attacking {?target}"
  #:example ("8/2k3PB/8/3p4/5P2/7K/8/Q7 w" "g8=Q")
  #:near-miss ("8/2k3PB/8/3p4/5P2/7K/8/Q7 w" "Bg8"))

(define-reason (undermine-a-chain ?man ?to)
  "A pawn attacks one of theirs that holds up another pawn, or a piece."
  #:when ((plain-push ?man ?to) (lever ?man ?to ?target) (attacks ?target ?head) (theirs ?head) (or (blocked-pawn ?head) (minor ?head)) (<= (rank ?head) 5))
  #:holding ()
  #:theme pawnBreak
  #:weight 52
  #:say "undermines {?head} by attacking {?target}"
  #:example ("8/5p2/5P2/3k2P1/6r1/3n4/2p5/5K2 b" "c1=Q+")
  #:near-miss ("8/5p2/5P2/3k2P1/6r1/3n4/2p5/5K2 b" "Nc1"))

(define-reason (prise-open-the-king ?man ?to)
  "A pawn attacks one that shelters their king."
  #:when ((plain-push ?man ?to) (we-can-attack) (lever ?man ?to ?target) (for-them (shelter-pawn ?target)))
  #:holding ()
  #:theme pawnBreak
  #:weight 57
  #:say "attacks {?target}, to open lines against the king"
  #:example ("8/2k3PB/8/3p4/5P2/7K/8/Q7 w" "g8=Q")
  #:near-miss ("8/2k3PB/8/3p4/5P2/7K/8/Q7 w" "Bg8"))

(define-reason (storm-the-king ?man ?to)
  "A pawn advances towards the shelter of their king."
  #:when ((plain-push ?man ?to) (we-can-attack) (>= (rank ?to) 4) (their-king ?king) (not (central-file ?king)) (not (central-file ?man))
          (<= (abs (- (file ?man) (file ?king))) 1) (our-king ?own) (not (lever ?man ?to _)))
  #:holding ((our-pawn ?man))
  #:theme space
  #:weight (if (same-wing ?own ?king) (if (>= (king-pressure) 1) 33 0) 47)
  #:say "sends the {?man:file}-pawn against the king"
  #:example ("3Q4/8/8/4RR2/7P/3K2P1/5P1k/8 w" "h5")
  #:near-miss ("3Q4/8/8/4RR2/7P/3K2P1/5P1k/8 w" "Rh5"))

(define-reason (attack-with-the-minority ?man ?to)
  "The b-pawn advances against their pawn on c6, on a file where we have none."
  #:when ((plain-push ?man ?to) (= (file ?man) b) (>= (rank ?to) 4) (their-pawn c6) (their-pawn d5) (clear-file c6) (< (wing-lead ?man) 0))
  #:holding ()
  #:theme space
  #:weight 55
  #:say "pursues the minority attack, to leave {them} with a weak c-pawn"
  #:example ("2r3k1/5p2/2p5/3p4/5NPp/1P5P/5P2/q4BK1 w" "b4")
  #:near-miss ("2r3k1/5p2/2p5/3p4/5NPp/1P5P/5P2/q4BK1 w" "Nd3"))

;;; Passed pawns.

(define-reason (roll-the-majority ?man ?to)
  "In an ending a pawn advances on the wing where we have more."
  #:when ((plain-push ?man ?to) (not (middlegame)) (> (wing-lead ?man) 0) (not (clear-run ?man)) (>= (rank ?to) 4) (not (lever ?man ?to _))
          (exists (candidate-pawn ?pawn) (same-wing ?pawn ?man)))
  #:holding ((> (wing-lead ?to) 0))
  #:theme space
  #:weight 40
  #:say "sets the pawn majority on that wing moving, to make a passed pawn"
  #:example ("2R3R1/1p2r3/1k6/8/1P3K2/P7/8/8 w" "a4")
  #:near-miss ("2R3R1/1p2r3/1k6/8/1P3K2/P7/8/8 w" "Rc2"))

(define-reason (make-a-passer ?man ?to)
  "A pawn goes past the last one that could stop it."
  #:when ((plain-push ?man ?to) (not (clear-run ?man)) (clear-run ?to))
  #:holding ((passed-pawn ?man))
  #:theme passedPawn
  #:weight 60
  #:say "makes a passed pawn"
  #:example ("Q7/8/8/1k2p1p1/3P2P1/2p5/1bP5/1K6 w" "d5")
  #:near-miss ("Q7/8/8/1k2p1p1/3P2P1/2p5/1bP5/1K6 w" "dxe5"))

(define-reason (push-a-passer ?man ?to)
  "A passed pawn advances, and survives."
  #:when ((plain-push ?man ?to) (clear-run ?man) (< (rank ?to) 8))
  #:holding ((ours ?man))
  #:theme passedPawn
  #:weight (+ (if (middlegame) 20 32) (* 6 (rank ?to)))
  #:say "pushes the passed pawn towards promotion"
  #:example ("8/8/8/8/5P1Q/5K1P/8/2k5 w" "f5")
  #:near-miss ("8/8/8/8/5P1Q/5K1P/8/2k5 w" "Qg4"))

;;; The king's pawns.

(define-reason (make-a-flight-square ?man ?to)
  "A pawn on the side frees a square for a king that is shut in, while they have a rook or a queen and an open file."
  #:when ((plain-push ?man ?to) (our-king ?king) (= (rank ?king) 1) (adjacent ?king ?man) (or (>= (file ?man) g) (<= (file ?man) b))
          (not (adjacent ?king ?flight) (= (rank ?flight) 2) (empty ?flight)) (theirs ?enemy) (major ?enemy) (open-file ?enemy))
  #:holding ((= (rank ?king) 1))
  #:theme kingSafety
  #:weight 36
  #:say "gives the king a flight square, against a mate on the back rank"
  #:example ("2r5/1p2p2p/p1np1kpB/8/8/1P6/P4PPP/R5K1 w" "h4")
  #:near-miss ("2r5/1p2p2p/p1np1kpB/8/8/1P6/P4PPP/R5K1 w" "Bg5+"))
