;;; Repairs
;;; When a move is refuted, at any depth, what the refutation used becomes a subgoal: deal with that
;;; first, and then play the move.

(define-rule prepare-the-attempt
  "A move fails because one defender captures: deal with that defender first, and then play the move."
  #:for repair
  #:when ((attempt ?man ?to) (theirs ?defender) (threat ?defender ?to) (attacks ?defender ?to))
  #:needs ((off-duty ?defender ?to))
  #:plan ((move ?man ?to))
  #:idea "{?man} wants to go to {?to}."
  #:example ("2q3k1/1p3ppp/2n5/3N4/8/7P/5PP1/2R3K1 w" "Rxc6")
  #:near-miss ("2q3k1/1p3ppp/2n5/8/4N3/7P/5PP1/2R3K1 w" "Rxc6"))

(define-rule forestall-the-defence
  "A move fails because a piece comes to a square in time: deal with that piece first."
  #:for repair
  #:when ((attempt ?man ?to) (threat-step ?defender ?square) (distinct ?square ?to) (not (king ?defender))
          (attacks ?defender ?square))
  #:needs ((off-duty ?defender ?square))
  #:plan ((move ?man ?to))
  #:idea "{?man} wants to go to {?to}, but {?defender} would come to {?square}."
  #:example ("8/8/P5R1/4k1p1/5p2/5K2/r7/8 b" "Kf5")
  #:near-miss ("8/8/P5R1/4k2p/5p2/5K2/r7/8 b" "Kf5"))

(define-rule close-the-exit
  "A check fails because the king walks away: cover that square first."
  #:for repair
  #:when ((attempt ?man ?to) (their-king ?king) (threat-step ?king ?flight) (adjacent ?king ?flight))
  #:needs ((backed-up ?man ?flight))
  #:plan ((move ?man ?to))
  #:idea "{?man} wants to go to {?to}, but the king would go to {?flight}."
  #:example ("8/8/8/R7/7k/P7/r7/7K b" "Kg3")
  #:near-miss ("8/8/8/R7/7k/8/rP6/7K b" "Kg3"))

(define-rule reinforce-the-attempt
  "A move fails because the piece is taken: bring another to bear on the square first."
  #:for repair
  #:when ((attempt ?man ?square) (threat _ ?square)
          (ours ?helper) (distinct ?helper ?man) (not (attacks ?helper ?square)) (can-move ?helper ?to)
          (or (vantage ?helper ?square ?to) (and (beyond ?square ?man ?to) (would-x-ray ?helper ?to ?man ?square)))
          (or (safe ?helper ?to) (forcing ?helper ?to)))
  #:plan ((move ?helper ?to) (move ?man ?square))
  #:say "brings the {?helper:role} to bear on {?square}"
  #:example ("4r2k/2Q5/8/8/8/8/2p5/6K1 b" "Re1+")
  #:near-miss ("4r2k/2Q5/8/8/8/8/2p2K2/8 b" "Re1"))

(define-rule check-first
  "A move fails to a defence by the king: check first, so that the king stands elsewhere."
  #:for repair
  #:when ((attempt ?man ?square) (their-king ?king) (threat-step ?king _)
          (our-check ?checker ?to) (distinct ?checker ?man) (safe ?checker ?to))
  #:plan ((move ?checker ?to) (reply ?king _) (move ?man ?square))
  #:say "checks first"
  #:example ("6k1/2Q2p2/6pp/8/5K2/3q2P1/6P1/8 b" "g5+")
  #:near-miss ("6k1/2Q2p2/6pp/8/6K1/3q2P1/6P1/8 b" "g5"))
