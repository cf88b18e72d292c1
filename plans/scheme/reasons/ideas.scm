;;; What a move prepares and prevents
;;; These pick the moves that it bears on. The judge then says whether one is wanted, and whether the move makes the difference.

;;; Our next move is the idea. Its name comes last, since its own reason may follow.

(define-reason (go-on-with-the-piece ?man ?to ?next ?square)
  "The same piece goes on to a square that it could not reach at once."
  #:kind prepares
  #:when ((same ?next ?man) (piece ?man) (empty ?square) (or (knight ?man) (>= (rank ?square) 3)))
  #:weight (if (and (knight ?man) (not (undeveloped ?man))) 16 8)
  #:say "intends {idea}"
  #:example ("5Q2/8/8/8/7Q/1k3K1P/8/8 w" "Qg3")
  #:near-miss ("5Q2/8/8/8/7Q/1k3K1P/8/8 w" "Kg3"))

(define-reason (take-next-move ?man ?to ?next ?square)
  "The same piece goes on to take a knight or a bishop that guards their king."
  #:kind prepares
  #:when ((same ?next ?man) (minor ?man) (= (value ?square) 3) (near-their-king ?square))
  #:weight 24
  #:say "is ready to remove a defender of the king with {idea}"
  #:example ("8/8/8/7K/6P1/5k2/8/4B3 w" "Ba5")
  #:near-miss ("8/8/8/7K/6P1/5k2/8/4B3 w" "g5"))

(define-reason (go-on-with-the-pawn ?man ?to ?next ?square)
  "The same pawn goes on to attack something."
  #:kind prepares
  #:when ((same ?next ?man) (pawn ?man) (empty ?square) (or (clear-run ?square) (exists (would-attack ?man ?square ?target) (theirs ?target))))
  #:weight 18
  #:say "intends {idea}"
  #:example ("8/8/8/8/5P1Q/5K1P/8/2k5 w" "f5")
  #:near-miss ("8/8/8/8/5P1Q/5K1P/8/2k5 w" "Qg4"))

(define-reason (go-on-with-the-king ?man ?to ?next ?square)
  "In an ending the king walks on."
  #:kind prepares
  #:when ((same ?next ?man) (king ?man) (king-can-fight) (>= (rank ?square) (rank ?to)))
  #:weight 4
  #:say "sets the king walking, to follow with {idea}"
  #:example ("8/8/7K/8/4k1P1/8/8/4B3 w" "Kh5")
  #:near-miss ("8/8/7K/8/4k1P1/8/8/4B3 w" "g5"))

(define-reason (take-over-a-duty ?man ?to ?next ?square)
  "The piece guards something that was attacked, and so frees its guard."
  #:kind prepares
  #:when ((distinct ?next ?man) (attacks ?next ?ward) (ours ?ward) (not (king ?ward)) (newly-attacks ?man ?to ?ward)
          (>= (guards-of ?ward) (attackers-of ?ward)) (not (would-attack ?next ?square ?ward)))
  #:weight 24
  #:say "takes over the defence of {?ward}, to allow {idea}"
  #:example ("8/5k2/5n2/4Q3/4P3/6K1/8/8 w" "Kf3")
  #:near-miss ("8/5k2/5n2/4Q3/4P3/6K1/8/8 w" "Kf2"))

(define-reason (cover-a-landing ?man ?to ?next ?square)
  "The piece guards a square on which another would be attacked."
  #:kind prepares
  #:when ((distinct ?next ?man) (piece ?next) (empty ?square) (newly-attacks ?man ?to ?square) (>= (guards-of ?square) 1))
  #:weight 22
  #:say "covers {?square}, to prepare {idea}"
  #:example ("8/8/8/2Q5/8/5KQP/1k6/8 w" "Qgf2+")
  #:near-miss ("8/8/8/2Q5/8/5KQP/1k6/8 w" "Qg4"))

(define-reason (open-the-way ?man ?to ?next ?square)
  "The piece steps out of another's path."
  #:kind prepares
  #:when ((distinct ?next ?man) (between ?next ?square ?man) (not (king ?next)))
  #:weight (if (major ?next) 4 18)
  #:say "opens the way for {idea}"
  #:example ("8/8/8/8/5P1Q/5K1P/8/2k5 w" "f5")
  #:near-miss ("8/8/8/8/5P1Q/5K1P/8/2k5 w" "Qg4"))

(define-reason (vacate-a-square ?man ?to ?next ?square)
  "The piece leaves a square that another wants. No centre pawn moves to make room for a knight or a bishop."
  #:kind prepares
  #:when ((distinct ?next ?man) (same ?square ?man) (not (king ?next)) (not (pawn ?man) (= (rank ?man) 2) (central-file ?man) (minor ?next)))
  #:weight (if (major ?next) 4 22)
  #:say "makes room for {idea}"
  #:example ("8/8/8/8/5P1Q/5K1P/8/2k5 w" "f5")
  #:near-miss ("8/8/8/8/5P1Q/5K1P/8/2k5 w" "Ke4"))

(define-reason (clear-the-way-to-castle ?man ?to ?next ?square)
  "The last piece between the king and a rook leaves."
  #:kind prepares
  #:when ((castling-move ?next ?square) (= (rank ?man) 1) (piece ?man)
          (> (* (- (file ?man) (file ?next)) (- (file ?square) (file ?next))) 0))
  #:weight 1
  #:say "clears the way for {idea}"
  #:example ("r1bqkb1r/pppp1ppp/2n2n2/4p3/4P3/2N2N2/PPPP1PPP/R1BQKB1R w KQkq" "Bb5")
  #:near-miss ("r1b4k/2p1q2r/3p4/3Pp2P/4n1P1/P1Q3R1/1P6/R3KB2 w Q" "Bd3"))

(define-reason (free-a-pinned-piece ?man ?to ?next ?square)
  "The move ends a pin, so that the pinned piece can go."
  #:kind prepares
  #:when ((distinct ?next ?man) (for-them (pin _ ?next _)))
  #:after ((not (for-them (pin _ ?next _))))
  #:weight 28
  #:say "unpins {?next}, to prepare {idea}"
  #:example ("8/3n4/3k4/3p4/3QPKp1/8/8/8 b" "Ke7")
  #:near-miss ("8/3n4/3k4/3p4/3QPKp1/8/8/8 b" "Nf6"))

(define-reason (step-aside-before-a-push ?man ?to ?next ?square)
  "The king leaves a diagonal that a pawn's advance would open."
  #:kind prepares
  #:when ((kings-step ?man ?to) (pawn ?next) (adjacent ?man ?next) (not (on-one-file ?man ?next)) (not (adjacent ?to ?next)) (middlegame)
          (beyond ?man ?next ?post) (theirs ?slider) (slider ?slider) (not (rook ?slider)) (or (same ?post ?slider) (can-move ?slider ?post)))
  #:weight 24
  #:say "takes the king off the diagonal, to prepare {idea}"
  #:example ("r2q1rk1/pp3ppp/2n2n2/2b1p3/4P3/2NB4/PPP2PPP/R2Q1RK1 w" "Kh1")
  #:near-miss ("r2q1rk1/pp3ppp/2n2n2/2b1p3/4P3/2NB4/PPP2PPP/R2Q1RK1 w" "Re1"))

(define-reason (support-an-advance ?man ?to ?next ?square)
  "The piece guards, or backs up from behind, the square to which a pawn wants to advance."
  #:kind prepares
  #:when ((distinct ?next ?man) (pawn ?next) (empty ?square) (>= (rank ?square) 4) (>= (guards-of ?square) 1) (not (attacks ?man ?square)))
  #:after ((or (attacks ?man ?square) (x-rays ?man ?next ?square)))
  #:weight 28
  #:say "supports the advance {idea}"
  #:example ("8/8/7p/3k2p1/P7/5K1P/3B4/8 w" "Kg4")
  #:near-miss ("8/8/7p/3k2p1/P7/5K1P/3B4/8 w" "Ke2"))

;;; Their wanted move is the idea.

(define-reason (tie-to-a-duty ?man ?to ?enemy ?square)
  "The piece attacks something that only the piece that wants to move guards."
  #:kind prevents
  #:when ((newly-attacks ?man ?to ?ward) (theirs ?ward) (sole-guard ?enemy ?ward) (piece ?enemy) (not (attacks ?ward ?to)) (not (would-attack ?enemy ?square ?ward)))
  #:after ((> (loss-without ?ward ?enemy) 0))
  #:weight 22
  #:say "ties {?enemy} to {?ward}, and so stops {idea}"
  #:example ("1r1k4/8/8/8/8/8/1r6/R3K3 w Q" "O-O-O+")
  #:near-miss ("1r1k4/8/8/8/8/8/1r6/R3K3 w Q" "Kd1"))

(define-reason (cover-an-entry ?man ?to ?enemy ?square)
  "The piece guards a square in our half to which one of theirs wants to come."
  #:kind prevents
  #:when ((not (pawn ?enemy)) (empty ?square) (<= (rank ?square) 4) (newly-attacks ?man ?to ?square))
  #:weight (if (pawn ?man) 36 26)
  #:say "keeps {?enemy} out of {?square}"
  #:example ("8/5P2/8/8/7Q/5K1P/1k6/8 w" "f8=Q")
  #:near-miss ("8/5P2/8/8/7Q/5K1P/1k6/8 w" "Qd8"))

(define-reason (step-out-of-a-tempo ?man ?to ?enemy ?square)
  "The piece leaves a square on which it was about to be attacked, or traded."
  #:kind prevents
  #:when ((piece ?man) (empty ?square) (newly-attacks ?enemy ?square ?man) (<= (value ?enemy) (value ?man)) (not (would-attack ?enemy ?square ?to)))
  #:weight 20
  #:say "moves the {?man:role} away before {idea} can hit it"
  #:example ("4B3/4b3/8/5P2/3K3k/8/8/8 b" "Ba3")
  #:near-miss ("4B3/4b3/8/5P2/3K3k/8/8/8 b" "Kg3"))

(define-reason (block-an-advance ?man ?to ?enemy ?square)
  "The piece stands where a pawn of theirs wants to go. A pawn that hits a piece from there has a plainer point."
  #:kind prevents
  #:when ((pawn ?enemy) (same ?to ?square))
  #:after ((not (and (pawn ?man) (attacks ?man ?target) (theirs ?target) (piece ?target))))
  #:weight 30
  #:say "stops {idea} by standing in the pawn's way"
  #:example ("8/2p5/P7/8/2K2k2/8/1q6/8 w" "Kc5")
  #:near-miss ("8/2p5/P7/8/2K2k2/8/1q6/8 w" "Kd5"))

(define-reason (restrain-an-advance ?man ?to ?enemy ?square)
  "The piece bears on the square to which a pawn of theirs wants to advance."
  #:kind prevents
  #:when ((pawn ?enemy) (empty ?square) (not (attacks ?man ?square)) (<= (rank ?square) 5) (not (between ?enemy ?square ?to)))
  #:after ((or (attacks ?man ?square) (and (x-rays ?man ?screen ?square) (slider ?screen) (attacks ?screen ?square))))
  #:weight (if (or (central-file ?square) (exists (would-attack ?enemy ?square ?target) (ours ?target))) 33 24)
  #:say "holds back {idea}, by controlling that square"
  #:example ("8/2p3q1/P7/8/5k2/1K6/8/8 w" "Kc4")
  #:near-miss ("8/2p3q1/P7/8/5k2/1K6/8/8 w" "Ka2"))

(define-reason (stop-a-pin ?man ?to ?enemy ?square)
  "A pawn takes away the square from which a bishop would pin."
  #:kind prevents
  #:when ((bishop ?enemy) (pawn ?man) (newly-attacks ?man ?to ?square) (for-them (would-line-up ?enemy ?square ?front ?back))
          (knight ?front) (>= (value ?back) 9))
  #:weight 42
  #:say "stops {idea}, which would pin {?front}"
  #:example ("R7/2p1k3/1NPnpp2/3p2p1/1B1P2P1/4PP2/2b5/5BK1 b" "cxb6")
  #:near-miss ("R7/2p1k3/1NPnpp2/3p2p1/1B1P2P1/4PP2/2b5/5BK1 b" "Ba4"))

(define-reason (pin-the-mover ?man ?to ?enemy ?square)
  "The piece pins the one that wants to move."
  #:kind prevents
  #:when ((not (pin _ ?enemy _)))
  #:after ((true-pin ?man ?enemy ?back) (not (between ?man ?back ?square)))
  #:theme pin
  #:weight 42
  #:say "pins {?enemy} to {?back}, and so stops {idea}"
  #:example ("8/8/8/8/4P3/kp2K3/8/B4Q2 w" "Qd3")
  #:near-miss ("8/8/8/8/4P3/kp2K3/8/B4Q2 w" "Qe2"))

(define-reason (pin-the-supporter ?man ?to ?enemy ?square)
  "The piece pins one that would guard their advancing pawn."
  #:kind prevents
  #:when ((pawn ?enemy) (guards ?guard ?square) (piece ?guard) (not (pin _ ?guard _)))
  #:after ((true-pin ?man ?guard ?back))
  #:theme pin
  #:weight 52
  #:say "pins {?guard} to {?back}, and so stops {idea}"
  #:example ("8/PP1kp3/7p/7P/K2b1p2/5P2/8/1R6 w" "Rd1")
  #:near-miss ("8/PP1kp3/7p/7P/K2b1p2/5P2/8/1R6 w" "Rc1"))

(define-reason (stop-castling ?man ?to ?enemy ?square)
  "The piece attacks a square that their king would cross in castling."
  #:kind prevents
  #:when ((castling-move ?enemy ?square) (newly-attacks ?man ?to ?crossed) (or (between ?enemy ?square ?crossed) (same ?crossed ?square)))
  #:weight 55
  #:say "stops {them} from castling, by covering {?crossed:square}"
  #:example ("4k2r/5ppp/8/8/8/8/1B3PPP/6K1 w k" "Ba3")
  #:near-miss ("4k2r/5ppp/8/8/8/8/1B3PPP/6K1 w k" "Ba1"))
