;;; Strategy with the pieces
;;; Files, weak pawns, outposts, bad bishops and the king's walk.

;;; Rooks.

(define-rule rook-behind-a-break
  "Put a rook on a file that a trade of pawns may open."
  #:for strategy
  #:when ((ours ?rook) (rook ?rook) (quiet-move ?rook ?to) (= (rank ?to) (rank ?rook))
          (our-pawn ?pawn) (= (file ?pawn) (file ?to)) (> (rank ?pawn) (rank ?to))
          (their-pawn ?target) (or (attacks ?pawn ?target) (exists (can-move ?pawn ?square) (lever ?pawn ?square ?target))))
  #:plan ((move ?rook ?to))
  #:aim "be ready for the {?to:file}-file to open"
  #:idea "{?pawn} can come to grips with {?target}."
  #:say "puts the rook behind the pawn"
  #:example ("r5k1/pp3ppp/4p3/3p4/2PP4/8/PP3PPP/R5K1 w" "Rc1")
  #:near-miss ("r5k1/pp3ppp/4p3/3p4/2PP4/8/PP3PPP/R5K1 w" "Rb1"))

(define-rule take-a-half-open-file
  "Put a rook on a file where only they have a pawn."
  #:for strategy
  #:when ((ours ?rook) (rook ?rook) (quiet-move ?rook ?to) (= (rank ?to) (rank ?rook)) (clear-file ?to)
          (their-pawn ?target) (= (file ?target) (file ?to)))
  #:plan ((move ?rook ?to))
  #:aim "use the half-open {?to:file}-file"
  #:say "puts the rook on the file of {?target}, where {us} has no pawn"
  #:example ("r5k1/pp3ppp/2p5/3p4/3P4/4P3/PP3PPP/R5K1 w" "Rc1")
  #:near-miss ("r5k1/pp3ppp/2p5/3p4/3P4/4P3/PP3PPP/R5K1 w" "Rd1"))

(define-rule pile-up
  "Bring piece after piece to bear on a pawn that no pawn can guard."
  #:for strategy
  #:when ((lasting-weakness ?pawn) (<= (attackers-of ?pawn) (guards-of ?pawn)))
  #:plan ((move ?man ?to (piece ?man) (not (attacks ?man ?pawn)) (vantage ?man ?pawn ?to) (safe ?man ?to)
                #:say "adds the {?man:role} to its attackers"))
  #:within 4
  #:until ((> (attackers-of ?pawn) (guards-of ?pawn)))
  #:holding ((their-pawn ?pawn) (hole ?pawn))
  #:aim "pile up on the weak {?pawn:file}-pawn"
  #:failure "a pawn can now guard it"
  #:idea "No {their} pawn can guard {?pawn}."
  #:example ("3r2k1/pp3ppp/8/3p4/8/4P3/PP3PPP/R5K1 w" "Rd1")
  #:near-miss ("3r2k1/pp3ppp/4p3/3p4/8/4P3/PP3PPP/R5K1 w" "Rd1"))

(define-rule take-the-open-file
  "Put a rook on a file without pawns, and then on the seventh rank."
  #:for strategy
  #:when ((ours ?rook) (rook ?rook) (< (rank ?rook) 7) (quiet-move ?rook ?to) (= (rank ?to) (rank ?rook)) (open-file ?to)
          (square ?entry) (= (rank ?entry) 7) (= (file ?entry) (file ?to)) (exists (their-pawn ?pawn) (= (rank ?pawn) 7)))
  #:plan ((move ?rook ?to #:say "takes the {?to:file}-file")
          (move ?rook ?entry (safe ?rook ?entry) #:say "reaches the {?entry:rank} rank"))
  #:holding ((open-file ?entry) (= (file ?rook) (file ?entry)))
  #:aim "take the {?to:file}-file and enter on {?entry}"
  #:failure "the rook no longer has that open file"
  #:idea "No pawn stands on the {?to:file}-file."
  #:example ("r5k1/pp3ppp/4p3/8/8/4P3/PP3PPP/R5K1 w" "Rc1")
  #:near-miss ("r5k1/pp3ppp/4p3/8/8/4P3/PP3PPP/R5K1 w" "Re1"))

(define-rule double-on-the-file
  "Bring a second rook, or the queen, to a file that a rook holds."
  #:for strategy
  #:when ((ours ?rook) (rook ?rook) (clear-file ?rook) (attacks ?rook ?to) (= (file ?to) (file ?rook))
          (ours ?man) (major ?man) (not (= (file ?man) (file ?rook))) (quiet-move ?man ?to))
  #:plan ((move ?man ?to))
  #:aim "double on the {?to:file}-file"
  #:say "lines the {?man:role} up with {?rook}"
  #:example ("r4rk1/pp3ppp/4p3/8/8/4P3/PPR2PPP/5RK1 w" "Rfc1")
  #:near-miss ("r4rk1/pp3ppp/4p3/8/8/4P3/PPR2PPP/5RK1 w" "Rd1"))

(define-rule invade-the-seventh
  "Put a rook on the rank of their unmoved pawns."
  #:for strategy
  #:when ((ours ?rook) (rook ?rook) (< (rank ?rook) 7) (quiet-move ?rook ?to) (= (rank ?to) 7)
          (would-attack ?rook ?to ?target) (theirs ?target) (= (rank ?target) 7))
  #:plan ((move ?rook ?to))
  #:aim "invade the {?to:rank} rank"
  #:say "attacks {?target} from the side"
  #:example ("r5k1/pp3ppp/4p3/8/8/4P3/PP3PPP/2R3K1 w" "Rc7")
  #:near-miss ("r5k1/pp3ppp/4p3/8/8/4P3/PP3PPP/2R3K1 w" "Rc5"))

;;; Knights and bishops.

(define-rule pin-a-knight
  "Pin a knight to the king or the queen with a bishop."
  #:for strategy
  #:when ((ours ?bishop) (bishop ?bishop) (quiet-move ?bishop ?to) (would-line-up ?bishop ?to ?knight ?back)
          (knight ?knight) (>= (value ?back) 9) (not (lined-up ?bishop ?knight ?back)))
  #:plan ((move ?bishop ?to))
  #:aim "tie down {?knight}"
  #:say "pins it to {?back}"
  #:example ("rnbqkb1r/ppp2ppp/4pn2/3p4/2PP4/2N5/PP2PPPP/R1BQKBNR w KQkq" "Bg5")
  #:near-miss ("rnbqk2r/ppp1bppp/4pn2/3p4/2PP4/2N5/PP2PPPP/R1BQKBNR w KQkq" "Bg5"))

(define-rule trade-the-bad-bishop
  "Bring a bishop that our own pawns hem in to where it faces a bishop of theirs, and trade."
  #:for strategy
  #:when ((bad-bishop ?bishop) (theirs ?enemy) (bishop ?enemy) (attacks ?enemy ?post) (<= (journey ?bishop ?post) 2) (> (journey ?bishop ?post) 0))
  #:plan ((either (move ?bishop ?enemy #:say "makes the trade")
                  (move ?bishop ?to (heads-for ?bishop ?post ?to) #:say "follows the route {route ?bishop ?to ?post}")))
  #:within 3
  #:until ((or (not (ours ?bishop) (bishop ?bishop)) (same ?bishop ?enemy)))
  #:holding ((attacks ?enemy ?post))
  #:aim "trade the bad bishop"
  #:failure "their bishop no longer covers {?post}"
  #:idea "The bishop shares its colour with {us}'s middle pawns."
  #:example ("6k1/pp3ppp/3bp3/3p4/P2P1P2/1P2P3/6PP/R1B3K1 w" "Ba3")
  #:near-miss ("6k1/pp3ppp/3bp3/3p4/P2P4/1P3P2/4P1PP/R1B3K1 w" "Ba3"))

(define-rule guard-the-outpost
  "A knight of theirs is a move or two from an outpost: cover it with a knight or a bishop."
  #:for strategy
  #:when ((for-them (outpost ?post)) (empty ?post) (theirs ?knight) (knight ?knight) (<= (journey ?knight ?post) 2)
          (not (attacks ?other ?post) (ours ?other) (minor ?other))
          (ours ?man) (minor ?man) (vantage ?man ?post ?to) (quiet-move ?man ?to))
  #:plan ((move ?man ?to))
  #:aim "stop a knight from settling on {?post}"
  #:idea "{them} has {route ?knight ?post}, and no {our} pawn can guard {?post}."
  #:say "covers {?post}, ready to trade there"
  #:example ("6k1/pp3ppp/2n5/4p3/2P1P3/8/PP3PPP/2B3K1 w" "Be3")
  #:near-miss ("6k1/pp3ppp/2n5/4p3/4P3/8/PPP2PPP/2B3K1 w" "Be3"))

(define-rule blockade
  "Put a knight or a bishop in front of a passed or isolated pawn, where no pawn can drive it off."
  #:for strategy
  #:when ((for-them (or (passed-pawn ?pawn) (and (isolated-pawn ?pawn) (central-file ?pawn)))) (next-square ?pawn ?post) (empty ?post) (hole ?post)
          (ours ?man) (minor ?man) (<= (journey ?man ?post) (if (knight ?man) 3 1)))
  #:plan ((move ?man ?to (heads-for ?man ?post ?to) #:say "follows the route {route ?man ?to ?post}"))
  #:within 4
  #:until ((same ?man ?post))
  #:holding ((next-square ?pawn ?post) (hole ?post))
  #:aim "blockade the {?pawn:file}-pawn on {?post}"
  #:failure "{?post} is no longer a safe post in front of that pawn"
  #:idea "No {their} pawn can drive a {?man:role} from {?post}, where it stops {?pawn}."
  #:example ("6k1/pp3ppp/8/3p4/8/2N1P3/PP3PPP/6K1 w" "Ne2")
  #:near-miss ("6k1/pp3ppp/4p3/3p4/8/2N1P3/PP3PPP/6K1 w" "Ne2"))

(define-rule bishop-to-an-outpost
  "Put a bishop on a square in their half that a pawn of ours guards, and none of theirs can."
  #:for strategy
  #:when ((outpost ?post) (>= (rank ?post) 5) (ours ?bishop) (bishop ?bishop) (not (outpost ?bishop)) (quiet-move ?bishop ?post))
  #:plan ((move ?bishop ?post))
  #:aim "plant the bishop on {?post}"
  #:say "stands where a pawn guards it, and no {their} pawn can drive it off"
  #:example ("6k1/pp3ppp/3p4/4p3/4P3/1B6/PP3PPP/6K1 w" "Bd5")
  #:near-miss ("6k1/ppp2ppp/3p4/4p3/4P3/1B6/PP3PPP/6K1 w" "Bd5"))

(define-rule knight-to-an-outpost
  "Route a knight to a square that a pawn of ours guards, and none of theirs can."
  #:for strategy
  #:when ((outpost ?post) (>= (+ (rank ?post) (centrality ?post)) 9) (ours ?knight) (knight ?knight)
          (not (outpost ?knight) (>= (rank ?knight) (rank ?post))) (<= (journey ?knight ?post) 3) (distinct ?knight ?post))
  #:plan ((move ?knight ?to (heads-for ?knight ?post ?to) #:say "follows the route {route ?knight ?to ?post}"))
  #:within 4
  #:until ((same ?knight ?post))
  #:holding ((hole ?post) (pawn-backed ?post))
  #:aim "bring the knight to {?post}"
  #:failure "{?post} is no longer an outpost"
  #:idea "No {their} pawn can drive a knight from {?post}, and a {our} pawn guards it there."
  #:example ("r5k1/pp3ppp/3p4/4p3/4P3/8/PP1N1PPP/R5K1 w" "Nf1")
  #:near-miss ("r5k1/ppp2ppp/3p4/4p3/4P3/8/PP1N1PPP/R5K1 w" "Nf1"))

;;; The king.

(define-rule walk-the-king-in
  "When few pieces are left, walk the king to the centre."
  #:for strategy
  #:when ((not (middlegame)) (not (theirs ?queen) (queen ?queen)) (our-king ?king) (< (centrality ?king) 5))
  #:plan ((move ?king ?to (> (centrality ?to) (centrality ?king)) (= (distance ?king ?to) 1) #:say "steps nearer to the middle"))
  #:within 5
  #:until ((>= (centrality ?king) 5))
  #:holding ((not (theirs ?queen) (queen ?queen)))
  #:aim "walk the king to the centre"
  #:failure "{them} has a queen again"
  #:idea "{them} has no queen and few pieces, so the king can join in."
  #:example ("r5k1/pp3ppp/8/8/8/8/PP3PPP/R5K1 w" "Kf1")
  #:near-miss ("r2q2k1/pp3ppp/8/8/8/8/PP3PPP/R3Q1K1 w" "Kf1"))

(define-rule king-after-a-pawn
  "In an ending, walk a central king up to a pawn that no pawn guards."
  #:for strategy
  #:when ((ending) (our-king ?king) (>= (centrality ?king) 4) (weak-pawn ?pawn) (> (distance ?king ?pawn) 1) (<= (distance ?king ?pawn) 4)
          (adjacent ?pawn ?post) (<= (journey ?king ?post) (min 3 (distance ?king ?pawn))))
  #:plan ((move ?king ?to (heads-for ?king ?post ?to) #:say "follows the route {route ?king ?to ?post}"))
  #:within 4
  #:until ((adjacent ?king ?pawn))
  #:holding ((weak-pawn ?pawn) (adjacent ?pawn ?post))
  #:aim "attack the {?pawn:file}-pawn with the king"
  #:failure "the pawn has moved away, or a pawn guards it"
  #:idea "No pawn guards {?pawn}."
  #:example ("7k/8/1p6/1P6/8/4K3/8/8 w" "Kd4")
  #:near-miss ("7k/8/1p6/1P6/8/4K3/8/8 w" "Kf3"))
