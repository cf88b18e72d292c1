;;; How a move threatens, defends, or gets away with an offer
;;; The judge has found the threat. Of the reasons that match, the weightiest says how the move works.

;;; Our capture is the idea. A theme here is a motif, and also names the point of a win.

(define-reason (attack-a-piece ?man ?to ?attacker ?target)
  "The piece attacks something that it pays to take."
  #:kind threatens
  #:when ((same ?attacker ?man) (theirs ?target))
  #:weight 20
  #:say "attacks {?target}"
  #:example ("5Q2/8/8/8/8/2k2KQP/8/8 w" "Qc5+")
  #:near-miss ("5Q2/8/8/8/8/2k2KQP/8/8 w" "Qfd6"))

(define-reason (add-an-attacker ?man ?to ?attacker ?target)
  "The piece joins another in attacking something of no greater value."
  #:kind threatens
  #:when ((theirs ?target) (>= (attackers-of ?target) 1) (<= (value ?target) (value ?man)) (not (attacks ?man ?target)))
  #:after ((or (attacks ?man ?target) (x-rays ?man _ ?target)))
  #:weight 25
  #:say "piles up on {?target}, threatening {idea}"
  #:example ("8/3q4/1K4kP/8/5P2/8/8/8 b" "Qe6+")
  #:near-miss ("8/3q4/1K4kP/8/5P2/8/8/8 b" "Qd5"))

(define-reason (attack-a-loose-piece ?man ?to ?attacker ?target)
  "The piece attacks something that nothing guards."
  #:kind threatens
  #:when ((same ?attacker ?man) (<= (value ?target) (value ?man)))
  #:after ((loose ?target))
  #:weight 30
  #:say "attacks {?target}, which nothing guards"
  #:example ("8/8/3b4/4K3/2B2P2/6k1/8/8 w" "Kd5")
  #:near-miss ("8/8/3b4/4K3/2B2P2/6k1/8/8 w" "Kd4"))

(define-reason (pin-its-guard ?man ?to ?attacker ?target)
  "The piece pins a guard of what we attack."
  #:kind threatens
  #:when ((theirs ?target) (guards ?guard ?target) (not (pin _ ?guard _)) (>= (attackers-of ?target) 1))
  #:after ((true-pin ?man ?guard ?back))
  #:theme pin
  #:weight 45
  #:say "pins {?guard} to {?back}, so that it no longer guards {?target}"
  #:example ("8/b3pk2/4np2/7p/R6P/4P3/5P1K/2r5 b" "Rc2")
  #:near-miss ("8/b3pk2/4np2/7p/R6P/4P3/5P1K/2r5 b" "Rb1"))

(define-reason (skewer-a-piece ?man ?to ?attacker ?target)
  "The piece attacks one that cannot leave without losing the one behind it."
  #:kind threatens
  #:when ((same ?attacker ?man) (theirs ?target) (slider ?man))
  #:after ((x-rays ?man ?target ?back) (theirs ?back) (> (value ?target) (value ?back)) (> (value ?back) (value ?man)))
  #:theme skewer
  #:weight 48
  #:say "skewers {?target} and {?back}"
  #:example ("2b3k1/5ppp/8/7p/8/5Q2/6PP/3R2K1 b" "Bg4")
  #:near-miss ("2b3k1/5ppp/8/7p/8/5Q2/6PP/R5K1 b" "Bg4"))

(define-reason (pin-and-win ?man ?to ?attacker ?target)
  "The piece pins what we are going to take."
  #:kind threatens
  #:when ((theirs ?target) (piece ?target))
  #:after ((true-pin ?man ?target ?back))
  #:theme pin
  #:weight 50
  #:say "pins {?target} to {?back}"
  #:example ("8/8/6p1/3R1nk1/8/1r6/3N1p2/3K4 w" "Ra5")
  #:near-miss ("8/8/6p1/3R1nk1/8/1r6/3N1p2/3K4 w" "Rd3"))

(define-reason (uncover-an-attack ?man ?to ?attacker ?target)
  "The move opens the line of another piece, as a capture en passant may do twice over."
  #:kind threatens
  #:when ((distinct ?attacker ?man) (slider ?attacker) (theirs ?target) (not (attacks ?attacker ?target)) (not (castling-move ?man ?to)))
  #:after ((attacks ?attacker ?target))
  #:theme discoveredAttack
  #:weight 55
  #:say "uncovers an attack by {?attacker} on {?target}"
  #:example ("8/2k3PR/8/7p/7P/6P1/4K3/8 w" "g8=Q+")
  #:near-miss ("8/2k3PR/8/7p/7P/6P1/4K3/8 w" "Rh8"))

(define-reason (attack-a-pinned-piece ?man ?to ?attacker ?target)
  "The piece attacks one that is pinned."
  #:kind threatens
  #:when ((true-pin ?pinner ?target ?back) (distinct ?pinner ?man) (piece ?target) (newly-attacks ?man ?to ?target))
  #:after ((true-pin ?pinner ?target ?back))
  #:theme pin
  #:weight 58
  #:say "attacks {?target}, which is pinned to {?back}"
  #:example ("4k2K/6R1/4p3/3pq3/1r6/8/8/8 b" "Rg4")
  #:near-miss ("4k2K/6R1/4p3/3pq3/1r6/8/8/8 b" "Rf4"))

(define-reason (attack-two-at-once ?man ?to ?attacker ?target)
  "The piece, perhaps just promoted, attacks the king or something that hangs, beside its target."
  #:kind threatens
  #:when ((same ?attacker ?man) (theirs ?target))
  #:after ((attacks ?man ?target) (attacks ?man ?other) (theirs ?other) (distinct ?other ?target)
           (or (king ?other) (> (exchange ?man ?other) 0)))
  #:theme fork
  #:weight 60
  #:say "attacks {?other} and {?target} at once"
  #:example ("8/4k3/5n2/3Q4/4P3/6K1/8/8 w" "Qe5+")
  #:near-miss ("8/4k3/5n2/3Q4/4P3/6K1/8/8 w" "Qd4"))

(define-reason (castle-with-a-double-attack ?man ?to ?attacker ?target)
  "After castling the rook gives check, and the king or the rook attacks something else."
  #:kind threatens
  #:when ((castling-move ?man ?to) (theirs ?target) (their-king ?king) (not (attacks ?attacker ?target)))
  #:after ((attacks ?attacker ?target) (ours ?rook) (attacks ?rook ?king))
  #:theme fork
  #:weight 62
  #:say "castles with check, and attacks {?target} at the same time"
  #:example ("1r1k4/8/8/8/8/8/1r6/R3K3 w Q" "O-O-O+")
  #:near-miss ("1r1k4/8/8/8/8/8/1r6/R3K3 w Q" "Kd1"))

(define-reason (uncover-a-check ?man ?to ?attacker ?target)
  "The move opens a line to the king, and attacks something else."
  #:kind threatens
  #:when ((same ?attacker ?man) (theirs ?target) (their-king ?king) (not (castling-move ?man ?to)))
  #:after ((attacks ?man ?target) (ours ?slider) (attacks ?slider ?king) (distinct ?slider ?man))
  #:theme discoveredAttack
  #:weight 65
  #:say "uncovers check from {?slider}, and attacks {?target}"
  #:example ("8/1k2qp2/8/3pP3/8/7P/5PB1/6K1 w - d6" "exd6+")
  #:near-miss ("8/1k2qp2/8/3pP3/8/7P/5PB1/6K1 w - d6" "e6"))

(define-reason (trap-a-piece ?man ?to ?attacker ?target)
  "The piece attacks one that has nowhere to go."
  #:kind threatens
  #:when ((theirs ?target) (piece ?target) (newly-attacks ?man ?to ?target) (not (checks ?man ?to)) (or (not (slider ?man)) (< (value ?target) 9)))
  #:after ((hanging ?target) (not (can-flee ?target)) (not (pinned ?target)) (not (for-them (in-check))))
  #:theme trappedPiece
  #:weight 70
  #:say "attacks {?target}, which has nowhere to go"
  #:example ("5R2/7p/5p2/1N6/1PP1n1PP/5R2/1k6/3K4 w" "Re8")
  #:near-miss ("5R2/7p/5p2/1N6/1PP1n1PP/5R2/1k6/3K4 w" "Rf7"))

;;; Their threat is the idea.

(define-reason (take-the-king-away ?man ?to ?enemy ?square)
  "The king leaves a square on which the threat would check it."
  #:kind defends
  #:when ((king ?man) (threat-step ?checker ?post) (checks ?checker ?post))
  #:weight 45
  #:say "takes the king away from {?man:square}"
  #:example ("8/2p3q1/P7/8/5k2/1K6/8/8 w" "Kc4")
  #:near-miss ("8/2p3q1/P7/8/5k2/1K6/8/8 w" "a7"))

(define-reason (guard-a-later-square ?man ?to ?enemy ?square)
  "The piece guards a square that the threat needs after its first move."
  #:kind defends
  #:when ((threat-step _ ?later) (newly-attacks ?man ?to ?later) (not (holds-theirs ?later)))
  #:weight 48
  #:say "guards {?later:man}"
  #:example ("8/5P2/8/8/7Q/5K1P/1k6/8 w" "f8=Q")
  #:near-miss ("8/5P2/8/8/7Q/5K1P/1k6/8 w" "Qd8"))

(define-reason (make-room-for-the-king ?man ?to ?enemy ?square)
  "Against a mate, a piece leaves a square that the king can then use."
  #:kind defends
  #:when ((mate-threatened) (our-king ?king) (adjacent ?king ?man) (same ?man ?flight))
  #:after ((not (guards _ ?flight)))
  #:weight 50
  #:say "frees {?man:square} for the king"
  #:example ("8/8/8/8/k3P3/1pBQK3/8/8 b" "b2")
  #:near-miss ("8/8/8/8/k3P3/1pBQK3/8/8 b" "Ka3"))

(define-reason (occupy-its-square ?man ?to ?enemy ?square)
  "The piece goes where the threat would begin."
  #:kind defends
  #:when ((same ?to ?square))
  #:weight 52
  #:say "occupies {?square}"
  #:example ("8/2p5/P7/8/2K2k2/8/1q6/8 w" "Kc5")
  #:near-miss ("8/2p5/P7/8/2K2k2/8/1q6/8 w" "Kd5"))

(define-reason (close-the-line-to-the-king ?man ?to ?enemy ?square)
  "The piece steps into the line of the check that was coming."
  #:kind defends
  #:when ((our-king ?king) (would-attack ?enemy ?square ?king) (between ?square ?king ?to))
  #:weight 53
  #:say "closes the line from {?square:square} to the king"
  #:example ("8/2p3q1/P7/8/5k2/1K6/8/8 w" "Kc4")
  #:near-miss ("8/2p3q1/P7/8/5k2/1K6/8/8 w" "Kb4"))

(define-reason (uncover-a-guard ?man ?to ?enemy ?square)
  "The move opens the line of a piece, which then guards the square."
  #:kind defends
  #:when ((ours ?guard) (distinct ?guard ?man) (distinct ?guard ?square) (not (attacks ?guard ?square)))
  #:after ((attacks ?guard ?square))
  #:weight 58
  #:say "lets {?guard} guard {?square:man}"
  #:example ("1r1k4/8/8/8/8/8/1r6/R3K3 w Q" "O-O-O+")
  #:near-miss ("1r1k4/8/8/8/8/8/1r6/R3K3 w Q" "Kd1"))

(define-reason (leave-before-the-blow ?man ?to ?enemy ?square)
  "A piece leaves that the threat would have hit or taken later."
  #:kind defends
  #:when ((not (king ?man)) (or (threat-step _ ?man) (and (piece ?man) (would-attack ?enemy ?square ?man))))
  #:weight 57
  #:say "takes the {?man:role} away from {?man:square} in time"
  #:example ("8/8/8/7K/6P1/5k2/8/4B3 w" "Ba5")
  #:near-miss ("8/8/8/7K/6P1/5k2/8/4B3 w" "g5"))

(define-reason (guard-the-square ?man ?to ?enemy ?square)
  "The piece guards what was to be taken, or the square that the threat needs."
  #:kind defends
  #:when ((distinct ?man ?square) (not (attacks ?man ?square)))
  #:after ((or (attacks ?man ?square) (and (x-rays ?man ?screen ?square) (slider ?screen) (attacks ?screen ?square))))
  #:weight 60
  #:say "guards {?square:man}"
  #:example ("8/5P2/8/8/7Q/5K1P/1k6/8 w" "f8=Q")
  #:near-miss ("8/5P2/8/8/7Q/5K1P/1k6/8 w" "f8=R"))

(define-reason (undo-the-pin ?man ?to ?enemy ?square)
  "The move ends a pin that the threat rests on."
  #:kind defends
  #:when ((for-them (true-pin ?pinner ?pinned ?back)) (distinct ?pinned ?man) (or (same ?square ?pinned) (attacks ?pinned ?square)))
  #:after ((not (for-them (pin _ ?pinned _))))
  #:weight 56
  #:say "unpins {?pinned}"
  #:example ("7k/8/4B3/R7/3r2PK/7P/8/8 w" "Kg5")
  #:near-miss ("7k/8/4B3/R7/3r2PK/7P/8/8 w" "Rg5"))

(define-reason (cut-off-a-helper ?man ?to ?enemy ?square)
  "The piece steps between the square of the threat and a piece that bears on it."
  #:kind defends
  #:when ((theirs ?helper) (distinct ?helper ?enemy) (slider ?helper) (attacks ?helper ?square) (between ?helper ?square ?to))
  #:weight 63
  #:say "cuts {?helper} off from {?square:square}"
  #:example ("6rk/1q6/8/8/8/8/4NPPP/5RK1 w" "Ng3")
  #:near-miss ("6rk/1q6/8/8/8/8/4NPPP/5RK1 w" "Nc3"))

(define-reason (pin-the-aggressor ?man ?to ?enemy ?square)
  "The piece pins the one that makes the threat."
  #:kind defends
  #:when ((not (pin _ ?enemy _)))
  #:after ((true-pin ?man ?enemy ?back))
  #:weight 65
  #:say "pins {?enemy} to {?back}"
  #:example ("8/8/8/8/4P3/kp2K3/8/B4Q2 w" "Qd3")
  #:near-miss ("8/8/8/8/4P3/kp2K3/8/B4Q2 w" "Qe2"))

(define-reason (block-the-line ?man ?to ?enemy ?square)
  "The piece steps between the attacker and its goal."
  #:kind defends
  #:when ((between ?enemy ?square ?to))
  #:weight 70
  #:say "shields {?square:man} from {?enemy}"
  #:example ("8/8/3k4/5Q1p/2r4P/P7/5P1K/8 w" "f4")
  #:near-miss ("8/8/3k4/5Q1p/2r4P/P7/5P1K/8 w" "f3"))

(define-reason (leave-the-attack ?man ?to ?enemy ?square)
  "The piece that was to be taken moves away."
  #:kind defends
  #:when ((same ?man ?square) (theirs ?enemy) (empty ?to))
  #:weight 80
  #:say "saves the {?man:role} from the attack by {?enemy}"
  #:example ("8/8/8/4B1PK/4k3/8/8/8 w" "Bd6")
  #:near-miss ("8/8/8/4B1PK/4k3/8/8/8 w" "g6"))

(define-reason (take-before-being-taken ?man ?to ?enemy ?square)
  "The piece that was to be taken takes something itself."
  #:kind defends
  #:when ((same ?man ?square) (holds-theirs ?to))
  #:weight 92
  #:say "answers the attack on the {?man:role} by {?enemy}"
  #:example ("8/5k2/5n2/4Q3/4P3/5K2/8/8 b" "Nxe4")
  #:near-miss ("8/5k2/5n2/4Q3/4P3/5K2/8/8 b" "Nd5"))

(define-reason (remove-a-helper ?man ?to ?enemy ?square)
  "The move takes a piece that bears on the square of the threat."
  #:kind defends
  #:when ((same ?to ?helper) (theirs ?helper) (distinct ?helper ?enemy) (attacks ?helper ?square))
  #:weight 85
  #:say "removes {?helper}, which bore on {?square:square}"
  #:example ("8/5k2/5n2/4Q3/4P3/5K2/8/8 b" "Nxe4")
  #:near-miss ("8/5k2/5n2/4Q3/4P3/5K2/8/8 b" "Nd5"))

(define-reason (remove-the-aggressor ?man ?to ?enemy ?square)
  "The move takes the piece that makes the threat."
  #:kind defends
  #:when ((same ?to ?enemy) (theirs ?enemy))
  #:weight 90
  #:say "ends the threat from {?enemy} to {?square:man}"
  #:example ("8/5k2/8/4Q3/4n3/5K2/8/8 w" "Kxe4")
  #:near-miss ("8/5k2/8/4Q3/4n3/5K2/8/8 w" "Ke3"))

;;; Their capture of what we offer is the idea.

(define-reason (lean-on-a-pin ?man ?to ?taker ?square)
  "The piece that could take shields something that we would then take."
  #:kind offers
  #:after ((lined-up ?pinner ?taker ?back) (not (between ?pinner ?back ?square)) (distinct ?pinner ?square) (not (pawn ?back))
           (> (loss-without ?back ?taker) 0))
  #:theme pin
  #:weight 30
  #:say "uses the pin on {?taker}"
  #:example ("4q1k1/4n3/8/8/8/2N5/8/4R1K1 w" "Nd5")
  #:near-miss ("2q3k1/4n3/8/8/8/2N5/8/4R1K1 w" "Nd5"))
