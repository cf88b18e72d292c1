;;; Strategy with the pawns
;;; Breaks, storms, majorities and minorities.

(define-rule prepare-a-break
  "Guard the square on which our pawn would attack one of theirs, and then advance it."
  #:for strategy
  #:when ((our-pawn ?pawn) (> (file ?pawn) a) (< (file ?pawn) h) (can-move ?pawn ?square) (lever ?pawn ?square ?target)
          (not (safe ?pawn ?square)) (>= (+ (attackers-of ?square) 1) (guards-of ?square))
          (ours ?man) (distinct ?man ?pawn) (not (king ?man)) (not (attacks ?man ?square)) (vantage ?man ?square ?to) (quiet-move ?man ?to))
  #:plan ((move ?man ?to #:say "adds a guard to {?square}")
          (move ?pawn ?square (safe ?pawn ?square) #:say "attacks {?target}"))
  #:holding ((lever ?pawn ?square ?target))
  #:aim "break with a pawn on {?square}"
  #:failure "a pawn on {?square} would no longer attack that pawn"
  #:example ("r1bqkbnr/ppp1pppp/2n5/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq" "Nc3")
  #:near-miss ("r1bqkbnr/ppp1pppp/2n5/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq" "Nh3"))

(define-rule stop-their-break
  "Guard the square on which a pawn of theirs could safely attack one of ours, so that the break would lose material."
  #:for strategy
  #:when ((their-pawn ?pawn) (can-move ?pawn ?square) (for-them (lever ?pawn ?square ?target)) (safe ?pawn ?square)
          (ours ?man) (distinct ?man ?target) (not (attacks ?man ?square)) (vantage ?man ?square ?to) (quiet-move ?man ?to)
          (< (exchange-if ?man ?to ?pawn ?square) 0))
  #:plan ((move ?man ?to))
  #:aim "stop the pawn break on {?square}"
  #:idea "{them} could attack {?target} with a pawn on {?square}."
  #:say "guards {?square} once more, so that the exchange there would lose the pawn"
  #:example ("2r3k1/2p2ppp/8/8/3P4/8/5PPP/R5K1 w" "Rc1")
  #:near-miss ("2r3k1/2p2ppp/8/8/3P4/8/5PPP/R5K1 w" "Rb1"))

(define-rule open-the-position
  "Attack a pawn of theirs with one of ours."
  #:for strategy
  #:when ((our-pawn ?pawn) (can-move ?pawn ?to) (empty ?to) (lever ?pawn ?to ?target) (>= (exchange ?pawn ?to) -1))
  #:plan ((move ?pawn ?to))
  #:aim "open lines with a pawn break"
  #:say "attacks {?target}"
  #:example ("rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq" "c4")
  #:near-miss ("rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq" "c3"))

(define-rule attack-the-chain
  "Strike with a pawn at the base of their chain."
  #:for strategy
  #:when ((for-them (chain-base ?base ?head)) (<= (rank ?base) 6) (our-pawn ?pawn) (vantage ?pawn ?base ?square) (free-road ?pawn ?square))
  #:plan ((move ?pawn ?to (ahead ?pawn ?to) (<= (rank ?to) (rank ?square)) (>= (exchange ?pawn ?to) (if (same ?to ?square) -1 0))))
  #:within 3
  #:until ((attacks ?pawn ?base))
  #:holding ((attacks ?base ?head) (vantage ?pawn ?base ?square))
  #:aim "attack the base of the pawn chain on {?base:square}"
  #:failure "the chain is no longer there"
  #:idea "{?base} holds up {?head}, and no pawn guards it. A pawn on {?square} attacks it."
  #:say "advances the {?pawn:file}-pawn against it"
  #:example ("6k1/pp3ppp/3p4/3Pp3/2P1P3/8/PP3PPP/6K1 w" "c5")
  #:near-miss ("6k1/pp3ppp/3p4/3Pp3/2P1P3/8/PP3PPP/6K1 w" "f4"))

(define-rule strike-at-hanging-pawns
  "Attack one of two hanging pawns with a pawn, so that they must advance or part."
  #:for strategy
  #:when ((for-them (hanging-pawns ?first ?second)) (our-pawn ?pawn) (can-move ?pawn ?to) (lever ?pawn ?to ?target)
          (or (same ?target ?first) (same ?target ?second)))
  #:plan ((move ?pawn ?to))
  #:aim "break up the hanging pawns"
  #:idea "The pawns on {?first:square} and {?second:square} have no neighbour to guard them."
  #:say "attacks {?target}"
  #:example ("6k1/p4ppp/8/2pp4/8/4P3/PP3PPP/6K1 w" "e4")
  #:near-miss ("6k1/p4ppp/4p3/2pp4/8/4P3/PP3PPP/6K1 w" "e4"))

(define-rule fix-a-backward-pawn
  "Guard with a pawn the square in front of their pawn that no neighbour can support, so that it cannot advance."
  #:for strategy
  #:when ((their-pawn ?target) (hole ?target) (next-square ?target ?stop) (empty ?stop) (hole ?stop) (not (pawn-backed ?stop))
          (our-pawn ?pawn) (vantage ?pawn ?stop ?to) (quiet-move ?pawn ?to))
  #:plan ((move ?pawn ?to))
  #:aim "hold {?target} back"
  #:idea "No {their} pawn can guard it, or {?stop} in front of it."
  #:say "guards {?stop} with a pawn"
  #:example ("6k1/pp3ppp/3p4/4p3/8/4P3/PP3PPP/6K1 w" "e4")
  #:near-miss ("6k1/ppp2ppp/3p4/4p3/8/4P3/PP3PPP/6K1 w" "e4"))

(define-rule minority-attack
  "Advance the b-pawn against their pawn on c6, on a file where we have none, to leave them a weakness."
  #:for strategy
  #:when ((same c6 ?target) (their-pawn ?target) (clear-file ?target) (< (wing-lead ?target) 0) (their-pawn d5)
          (our-pawn ?pawn) (= (file ?pawn) b) (same b5 ?square) (free-road ?pawn ?square))
  #:plan ((move ?pawn ?to (or (ahead ?pawn ?to) (same ?to ?target)) (<= (rank ?to) (rank ?target)) (not (same ?to b6)) (safe ?pawn ?to)))
  #:within 4
  #:until ((not (= (file ?pawn) b)))
  #:holding ((same ?target c6))
  #:aim "leave {them} a weak pawn by a minority attack"
  #:failure "the c-pawn has moved on"
  #:idea "The b-pawn heads for {?square}, to be traded for {?target}. {us} has no pawn on the c-file, so rooks can press there."
  #:say "carries the b-pawn forward"
  #:example ("r5k1/pp3ppp/2p5/3p4/3P4/4P3/PP3PPP/1R4K1 w" "b4")
  #:near-miss ("r5k1/pp3ppp/2p5/3p4/3P4/2P1P3/PP3PPP/1R4K1 w" "b4"))

(define-rule pawn-storm
  "With the kings on opposite wings, throw a pawn at the pawns of their king."
  #:for strategy
  #:when ((for-them (middlegame)) (their-king ?enemy) (not (central-file ?enemy)) (our-king ?king) (>= (abs (- (file ?king) (file ?enemy))) 2)
          (not (same-wing ?king ?enemy) (not (central-file ?king)))
          (our-pawn ?pawn) (<= (abs (- (file ?pawn) (file ?enemy))) 1) (not (would-attack ?pawn ?pawn ?other) (their-pawn ?other))
          (exists (lever ?pawn ?square ?target) (for-them (shelter-pawn ?target))) (or (>= (rank ?pawn) 3) (not (central-file ?king))))
  #:plan ((move ?pawn ?to (ahead ?pawn ?to) (>= (rank ?to) 4) (>= (exchange ?pawn ?to) -1)))
  #:within 4
  #:until ((attacks ?pawn ?target) (their-pawn ?target))
  #:holding ((<= (abs (- (file ?pawn) (file ?enemy))) 2))
  #:aim "storm the king with the {?pawn:file}-pawn"
  #:failure "the king has left that wing"
  #:idea "The kings are on {?king:square} and {?enemy:square}, so the pawn is no part of {us}'s own shelter."
  #:say "throws the pawn forward"
  #:example ("r2q1rk1/ppp2ppp/2n5/8/8/2N5/PPP1QPPP/2KR3R w" "h4")
  #:near-miss ("r2q1rk1/ppp2ppp/2n5/8/8/2N5/PPP1QPPP/R4RK1 w" "h4"))

(define-rule make-a-passed-pawn
  "Advance a majority, and first the pawn that has no pawn in front of it."
  #:for strategy
  #:when ((candidate-pawn ?pawn) (> (wing-lead ?pawn) 0) (not (middlegame)))
  #:plan ((either (move ?pawn ?to (safe ?pawn ?to) #:say "advances the pawn that has a free file")
                  (move ?helper ?to (pawn ?helper) (neighbours ?helper ?pawn) (< (rank ?helper) (rank ?pawn)) (safe ?helper ?to)
                        #:say "brings up its neighbour")))
  #:within 6
  #:until ((clear-run ?pawn))
  #:holding ((candidate-pawn ?pawn))
  #:aim "make a passed pawn on the {?pawn:file}-file"
  #:failure "the pawn can no longer be forced through"
  #:idea "{us} has more pawns on that wing, and no pawn stands in front of {?pawn}."
  #:example ("6k1/pp3ppp/8/8/8/8/PPP3PP/6K1 w" "c4")
  #:near-miss ("6k1/ppp2ppp/8/8/8/8/PPP3PP/6K1 w" "c4"))

(define-rule advance-the-passed-pawn
  "Push a passed pawn while it is safe."
  #:for strategy
  #:when ((passed-pawn ?pawn))
  #:plan ((move ?pawn ?to (ahead ?pawn ?to) (safe ?pawn ?to) #:say "brings the pawn a step nearer to queening"))
  #:within 6
  #:until ((>= (rank ?pawn) 7))
  #:holding ((clear-run ?pawn))
  #:aim "push the passed {?pawn:file}-pawn"
  #:failure "the pawn is no longer passed"
  #:idea "No {their} pawn can stop {?pawn}."
  #:example ("r5k1/5ppp/8/8/3P4/8/5PPP/3R2K1 w" "d5")
  #:near-miss ("r5k1/4pppp/8/8/3P4/8/5PPP/3R2K1 w" "d5"))
