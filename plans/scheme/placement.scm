;;; Strategy in single moves
;;; Moves that improve a piece, or guard against something. Of the strategic rules that propose a move,
;;; the last defined explains it. So these come first, and the long plans later.

(define-rule better-the-piece
  "Move a piece to where it has at least two more squares."
  #:for strategy
  #:when ((ours ?man) (piece ?man) (quiet-move ?man ?to) (>= (scope ?man ?to) (+ (scope ?man ?man) 2)))
  #:plan ((move ?man ?to))
  #:aim "give the {?man:role} more scope"
  #:say "brings it to {?to}, where it has more room"
  #:example ("6k1/5ppp/8/8/8/8/5PPP/N5K1 w" "Nb3")
  #:near-miss ("6k1/5ppp/8/8/8/1N6/5PPP/6K1 w" "Na1"))

(define-rule bear-on-the-centre
  "Bring a piece or a pawn to attack more of the centre."
  #:for strategy
  #:when ((middlegame) (ours ?man) (not (king ?man)) (quiet-move ?man ?to) (> (grip ?man ?to) (grip ?man ?man))
          (would-attack ?man ?to ?square) (= (centrality ?square) 6) (not (attacks ?man ?square))
          (exists (guards _ ?square)))
  #:plan ((move ?man ?to))
  #:aim "fight for {?square}"
  #:say "brings the {?man:role} to bear on {?square}, which {them} covers too"
  #:example ("rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq" "Nc3")
  #:near-miss ("rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq" "Na3"))

(define-rule add-a-guard
  "Guard a piece or pawn that is attacked at least as often as it is guarded."
  #:for strategy
  #:when ((ours ?ward) (not (king ?ward)) (>= (guards-of ?ward) (max 1 (attackers-of ?ward)))
          (ours ?man) (distinct ?man ?ward) (not (attacks ?man ?ward)) (vantage ?man ?ward ?to) (quiet-move ?man ?to))
  #:plan ((move ?man ?to))
  #:aim "secure {?ward}"
  #:idea "It is attacked at least as often as it is guarded."
  #:say "adds the {?man:role} to its guards"
  #:example ("3r2k1/5ppp/8/8/3P4/4B3/5PPP/R5K1 w" "Rd1")
  #:near-miss ("3r2k1/5ppp/8/8/3P4/4B3/5PPP/R5K1 w" "Rc1"))

(define-rule gain-space
  "Advance a pawn safely to attack more of their half, where it can be guarded or contests a square."
  #:for strategy
  #:when ((our-pawn ?pawn) (quiet-move ?pawn ?to) (>= (rank ?to) 4) (< (rank ?to) 8)
          (would-attack ?pawn ?to ?square) (empty ?square) (not (pawn-backed ?square))
          (or (can-be-backed ?to) (guards _ ?square)))
  #:plan ((move ?pawn ?to))
  #:aim "gain space"
  #:say "takes {?square} under a pawn's control"
  #:example ("6k1/pp3ppp/2n5/8/8/2N5/PP3PPP/6K1 w" "a4")
  #:near-miss ("6k1/pp3ppp/2n5/8/8/2N5/PP3PPP/6K1 w" "b3"))

(define-rule step-off-the-line
  "Take the king or the queen off a line on which their slider x-rays it."
  #:for strategy
  #:when ((theirs ?slider) (slider ?slider) (attacks ?slider ?screen) (man ?screen) (x-rays ?slider ?screen ?man) (ours ?man)
          (> (value ?man) (max 5 (value ?slider))) (quiet-move ?man ?to) (not (aims-at ?slider ?to)))
  #:plan ((move ?man ?to))
  #:aim "get the {?man:role} off the line of {?slider}"
  #:idea "Only {?screen} stands between them."
  #:say "steps aside"
  #:example ("r5k1/5ppp/1b6/8/8/8/5PPP/R5K1 w" "Kf1")
  #:near-miss ("r5k1/5ppp/2b5/8/8/8/5PPP/R5K1 w" "Kf1"))

(define-rule make-luft
  "While they have a rook or queen, give a flight square to our king that is shut in on the first rank."
  #:for strategy
  #:when ((our-king ?king) (= (rank ?king) 1) (exists (theirs ?enemy) (major ?enemy))
          (not (can-move ?king ?flight) (= (rank ?flight) 2))
          (shelter-pawn ?pawn) (adjacent ?king ?pawn) (not (guards _ ?pawn)) (quiet-move ?pawn ?to))
  #:plan ((move ?pawn ?to))
  #:aim "give the king air"
  #:idea "The king has no way off the {?king:rank} rank."
  #:say "frees {?pawn:square} for it"
  #:example ("r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w" "h3")
  #:near-miss ("r5k1/5ppp/8/8/8/6P1/5P1P/1R4K1 w" "h3"))

(define-rule centralise
  "Put a piece in the middle of the board, where no pawn can drive it off at once."
  #:for strategy
  #:when ((ours ?man) (piece ?man) (quiet-move ?man ?to) (>= (centrality ?to) 5) (> (centrality ?to) (centrality ?man))
          (not (can-be-kicked ?to)))
  #:plan ((move ?man ?to))
  #:aim "centralise the {?man:role}"
  #:say "stands on {?to}, where no pawn can safely attack it next move"
  #:example ("6k1/pp4pp/8/8/8/5N2/PP4PP/6K1 w" "Nd4")
  #:near-miss ("6k1/p1p3pp/1p6/8/8/5N2/PP4PP/6K1 w" "Nd4"))

(define-rule rally-to-the-king
  "When their pieces bear on our king, bring another guard."
  #:for strategy
  #:when ((middlegame) (>= (king-peril) 1) (our-king ?king) (ours ?man) (piece ?man) (quiet-move ?man ?to)
          (> (cover ?man ?to) (cover ?man ?man)) (adjacent ?king ?square) (would-attack ?man ?to ?square)
          (not (attacks ?man ?square)) (guards ?enemy ?square) (piece ?enemy))
  #:plan ((move ?man ?to))
  #:aim "strengthen the king's defence"
  #:idea "{?enemy} bears on {?square}, next to the king."
  #:say "guards {?square} with the {?man:role}"
  #:example ("r4rk1/pp3ppp/3b4/7q/3N4/8/PP3PPP/R2QR1K1 w" "Nf3")
  #:near-miss ("r4rk1/pp3ppp/3b4/7q/3N4/8/PP3PPP/R2QR1K1 w" "Nb3"))

(define-rule bring-up-an-attacker
  "Aim a piece at their king, when another attacks the king zone already."
  #:for strategy
  #:when ((for-them (middlegame)) (their-king ?king) (ours ?man) (piece ?man) (quiet-move ?man ?to)
          (> (siege ?man ?to) (siege ?man ?man)) (adjacent ?king ?square) (would-attack ?man ?to ?square) (not (attacks ?man ?square))
          (exists (ours ?other) (piece ?other) (distinct ?other ?man) (> (siege ?other ?other) 0)))
  #:plan ((move ?man ?to))
  #:aim "build up against the king"
  #:say "aims the {?man:role} at {?square}, next to the king"
  #:example ("r2q1rk1/pp3ppp/2n5/8/8/3B4/PP3PPP/R2Q1RK1 w" "Qh5")
  #:near-miss ("r2q1rk1/pp3ppp/2n5/8/8/3B4/PP3PPP/R2Q1RK1 w" "Qa4"))

(define-rule deny-a-square
  "Guard with a pawn a square in our half to which a knight or bishop of theirs could come."
  #:for strategy
  #:when ((theirs ?enemy) (minor ?enemy) (can-move ?enemy ?square) (empty ?square) (<= (rank ?square) 4) (safe ?enemy ?square)
          (our-pawn ?pawn) (vantage ?pawn ?square ?to) (quiet-move ?pawn ?to))
  #:plan ((move ?pawn ?to))
  #:aim "keep {?enemy} out of {?square}"
  #:say "guards {?square} with a pawn"
  #:example ("r1bqk2r/ppp2ppp/2np1n2/2b1p3/2B1P3/2NP1N2/PPP2PPP/R1BQK2R w KQkq" "h3")
  #:near-miss ("r1bqk2r/ppp2ppp/2np1n2/2b1p3/2B1P3/2NP1N2/PPP2PPP/R1BQK2R w KQkq" "g3"))

(define-rule drive-back
  "Attack one of their pieces with a pawn."
  #:for strategy
  #:when ((theirs ?enemy) (piece ?enemy) (our-pawn ?pawn) (vantage ?pawn ?enemy ?to) (< (rank ?to) 8) (quiet-move ?pawn ?to))
  #:plan ((move ?pawn ?to))
  #:aim "drive {?enemy} away"
  #:say "attacks it with a pawn"
  #:example ("6k1/5ppp/8/8/6b1/5N2/5PPP/6K1 w" "h3")
  #:near-miss ("6k1/5ppp/8/8/6b1/5N2/5PPP/6K1 w" "h4"))

(define-rule trade-their-best-piece
  "Offer a trade to a piece that attacks more squares than ours."
  #:for strategy
  #:when ((theirs ?enemy) (piece ?enemy) (attacks ?enemy ?to) (ours ?man) (quiet-move ?man ?to) (= (value ?man) (value ?enemy))
          (would-attack ?man ?to ?enemy) (> (count ?square (attacks ?enemy ?square)) (count ?square (attacks ?man ?square))))
  #:plan ((move ?man ?to))
  #:aim "challenge {?enemy}"
  #:idea "It sees more squares than {?man} does."
  #:say "offers the trade"
  #:example ("3r2k1/5ppp/8/8/8/8/P4PPP/R3K3 w" "Rd1")
  #:near-miss ("3r2k1/5ppp/8/8/8/8/P4PPP/R3K3 w" "Rc1"))

(define-rule trade-when-ahead
  "With more material, offer to trade pieces."
  #:for strategy
  #:when ((> (balance) 0) (theirs ?enemy) (piece ?enemy) (attacks ?enemy ?to) (ours ?man) (quiet-move ?man ?to)
          (= (value ?man) (value ?enemy)) (would-attack ?man ?to ?enemy))
  #:plan ((move ?man ?to))
  #:aim "trade pieces while ahead"
  #:idea "{us} leads by {balance} in material, which counts for more with fewer pieces."
  #:say "offers the {?man:role} for {?enemy}"
  #:example ("3r2k1/5ppp/8/8/8/8/P4PPP/R3K3 w" "Rd1")
  #:near-miss ("3r2k1/p4ppp/8/8/8/8/P4PPP/R3K3 w" "Rd1"))

;;; The opening.

(define-rule connect-the-rooks
  "Take the last piece from between two rooks on the first rank."
  #:for strategy
  #:when ((ours ?rook) (rook ?rook) (= (rank ?rook) 1) (attacks ?rook ?man) (ours ?man) (piece ?man) (= (rank ?man) 1)
          (x-rays ?rook ?man ?other) (ours ?other) (rook ?other) (< (file ?rook) (file ?other)) (quiet-move ?man ?to) (> (rank ?to) 1))
  #:plan ((move ?man ?to))
  #:aim "connect the rooks"
  #:say "clears the rank between {?rook:square} and {?other:square}"
  #:example ("r2q1rk1/ppp2ppp/3p4/8/8/8/PPP1PPPP/R2Q1RK1 w" "Qd2")
  #:near-miss ("r2q1rk1/ppp2ppp/3p4/8/8/8/PPP1PPPP/R1BQ1RK1 w" "Qd2"))

(define-rule open-a-diagonal
  "Move a central pawn that shuts in an undeveloped bishop."
  #:for strategy
  #:when ((undeveloped ?bishop) (bishop ?bishop) (attacks ?bishop ?pawn) (our-pawn ?pawn) (quiet-move ?pawn ?to)
          (central-file ?pawn))
  #:plan ((move ?pawn ?to))
  #:aim "let {?bishop} out"
  #:say "opens its diagonal through {?pawn:square}"
  #:example ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq" "e3")
  #:near-miss ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq" "f3"))

(define-rule take-the-centre
  "Put a pawn on one of the four central squares."
  #:for strategy
  #:when ((middlegame) (our-pawn ?pawn) (quiet-move ?pawn ?to) (= (centrality ?to) 6) (< (rank ?pawn) 4))
  #:plan ((move ?pawn ?to))
  #:aim "take the centre"
  #:say "puts a pawn on {?to}"
  #:example ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq" "e4")
  #:near-miss ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq" "e3"))

(define-rule develop
  "Bring a knight or a bishop off the first rank."
  #:for strategy
  #:when ((middlegame) (undeveloped ?man) (quiet-move ?man ?to))
  #:plan ((move ?man ?to))
  #:aim "develop the {?man:role}"
  #:say "brings it from {?man:square} to {?to}"
  #:example ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq" "Nf3")
  #:near-miss ("rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq" "Nd4"))

(define-rule fianchetto
  "Move the knight's pawn one step, and put the bishop behind it on the long diagonal."
  #:for strategy
  #:when ((undeveloped ?bishop) (bishop ?bishop) (attacks ?bishop ?pawn) (our-pawn ?pawn) (= (centrality ?pawn) 2) (same ?pawn ?post)
          (or (= (file ?pawn) b) (= (file ?pawn) g)) (next-square ?pawn ?to) (quiet-move ?pawn ?to))
  #:plan ((move ?pawn ?to #:say "makes room on {?post}") (move ?bishop ?post (safe ?bishop ?post) #:say "takes the long diagonal"))
  #:holding ((= (rank ?bishop) 1))
  #:aim "put the bishop on {?post}"
  #:failure "the bishop has gone another way"
  #:example ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq" "g3")
  #:near-miss ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq" "g4"))

(define-rule castle
  "Castle, to take the king out of the centre."
  #:for strategy
  #:when ((our-king ?king) (can-move ?king ?to) (>= (distance ?king ?to) 2))
  #:plan ((move ?king ?to))
  #:aim "shelter the king"
  #:say "takes the king to {?to}, and brings a rook to the middle"
  #:example ("r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2N2N2/PPPP1PPP/R1BQK2R w KQkq" "O-O")
  #:near-miss ("r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2N2N2/PPPP1PPP/R1BQK2R w KQkq" "Kf1"))
