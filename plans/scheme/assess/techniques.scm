;;; Techniques of the ending
;;; One that has a #:result is told only if its first move is shown to win, or to hold.

(define-pattern (only-pawns) "Only kings and pawns are left."
  (not (piece _)))

(define-plan build-the-bridge
  "Lift the rook to the fourth rank, where it will block the checks."
  #:in lucena-position
  #:name "the bridge"
  #:when ((rook-and-pawn ?pawn ?rook ?king ?guard ?enemy) (not (= (rank ?rook) 4)) (quiet-move ?rook ?to) (= (rank ?to) 4) (cuts-off ?to ?pawn ?enemy)
          (on-one-file ?rook ?to) (>= (files-apart ?enemy ?pawn) 3))
  #:moves ((move ?rook ?to))
  #:aim "shield the king from checks when it walks out"
  #:result wins
  #:example ("1K6/1P2k3/8/8/8/8/r7/3R4 w" "Rd4")
  #:near-miss ("1K6/1P2k3/8/8/8/8/r7/3R4 w" "Rd3"))

(define-plan hold-the-third-rank
  "Keep the rook on the third rank, so that their king cannot come forward."
  #:in philidor-position #:side black
  #:name "the third-rank defence"
  #:when ((our-rook ?rook) (quiet-move ?rook ?to) (= (rank ?to) 3))
  #:moves ((move ?rook ?to))
  #:aim "keep {them}'s king from coming forward"
  #:result draws
  #:example ("4k3/7R/8/3KP3/8/8/8/r7 b" "Ra6")
  #:near-miss ("4k3/7R/8/3KP3/8/8/8/r7 b" "Ra2"))

(define-plan attack-from-the-side
  "Put the rook on the rank of their rook's pawn."
  #:in vancura-position #:side black
  #:name "Vancura's defence"
  #:when ((our-rook ?rook) (their-pawn ?pawn) (not (attacks ?rook ?pawn) (= (rank ?rook) (rank ?pawn))) (square ?to) (= (rank ?to) (rank ?pawn))
          (= (files-apart ?to ?pawn) 5) (empty ?to))
  #:moves ((move ?rook ?to))
  #:aim "attack the pawn from the side, which ties {them}'s rook to it"
  #:result draws
  #:example ("R7/6k1/P7/8/8/2K5/8/5r2 b" "Rf6")
  #:near-miss ("R7/6k1/P7/8/8/2K5/8/5r2 b" "Ra1"))

(define-plan check-from-the-side
  "Check the king that has come to guard the rook's pawn."
  #:in vancura-position #:side black
  #:name "Vancura's defence"
  #:when ((our-rook ?rook) (their-pawn ?pawn) (their-king ?enemy) (adjacent ?enemy ?pawn) (our-check ?rook ?to) (= (rank ?to) (rank ?enemy)))
  #:moves ((move ?rook ?to))
  #:aim "drive the king from the pawn, for it has nowhere to hide"
  #:result draws
  #:example ("R7/6k1/P4r2/1K6/8/8/8/8 b" "Rf5+")
  #:near-miss ("R7/6k1/P4r2/1K6/8/8/8/8 b" "Rg6"))

(define-plan cut-the-king-off
  "Put the rook on a file between their king and our passed pawn."
  #:name "cutting the king off"
  #:when ((only-piece ?rook) (rook ?rook) (<= (their-force) 5) (passed-pawn ?pawn) (their-king ?enemy) (not (cuts-off ?rook ?pawn ?enemy) (open-file ?rook))
          (quiet-move ?rook ?to) (cuts-off ?to ?pawn ?enemy) (= (files-apart ?to ?enemy) 1) (open-file ?to) (<= (count ?any (pawn ?any)) 5))
  #:weight (if (both-have-play) 62 100)
  #:moves ((move ?rook ?to))
  #:aim "keep {them}'s king away from the passed pawn"
  #:example ("8/6k1/8/8/2KP4/8/r7/1R6 w" "Rf1")
  #:near-miss ("8/6k1/8/8/2KP4/8/r7/1R6 w" "Rh1"))

(define-pattern (trails ?pawn ?square) "The square is on the pawn's file, on the side that it has come from."
  (on-one-file ?square ?pawn) (distinct ?square ?pawn) (not (ahead ?pawn ?square)))

(define-plan back-our-passer
  "Put the rook behind our passed pawn."
  #:name "the rook behind the passed pawn"
  #:when ((few-pieces) (<= (our-force) 10) (passed-pawn ?pawn) (>= (rank ?pawn) 4) (our-rook ?rook) (not (our-rook ?other) (trails ?pawn ?other))
          (vantage ?rook ?pawn ?to) (trails ?pawn ?to) (empty ?to) (<= (journey ?rook ?to) 2) (both-have-play))
  #:weight (- 78 (* 8 (journey ?rook ?to)))
  #:moves ((move ?rook ?to))
  #:aim "back {?pawn} all the way, while {them}'s pieces grow more passive with each step"
  #:theme rookBehind
  #:example ("1r4k1/5ppp/8/8/P7/8/5PPP/4R1K1 w" "Ra1")
  #:near-miss ("1r4k1/5ppp/8/8/P7/8/5PPP/4R1K1 w" "Re4"))

(define-plan chase-their-passer
  "Put the rook behind their passed pawn."
  #:name "the rook behind the passed pawn"
  #:when ((few-pieces) (<= (our-force) 10) (their-best-passer ?pawn) (<= (rank ?pawn) 5) (our-rook ?rook) (not (our-rook ?other) (trails ?pawn ?other))
          (vantage ?rook ?pawn ?to) (trails ?pawn ?to) (empty ?to) (<= (journey ?rook ?to) 2) (both-have-play))
  #:weight (- 76 (* 8 (journey ?rook ?to)))
  #:moves ((move ?rook ?to))
  #:aim "hold {?pawn} back and stay active"
  #:theme rookBehind
  #:example ("6k1/3R1ppp/8/8/p3r3/8/5PPP/5K2 w" "Ra7")
  #:near-miss ("6k1/3R1ppp/8/8/p3r3/8/5PPP/5K2 w" "Rd1"))

(define-pattern (faces ?square ?enemy) "A king on the square would share a file or a rank with theirs."
  (or (on-one-file ?square ?enemy) (= (rank ?square) (rank ?enemy))))

(define-plan win-the-opposition
  "Face their king with one square between, when they have no pawn move to spare."
  #:in ending-of-pawns
  #:name "the opposition"
  #:when ((our-king ?king) (quiet-move ?king ?to) (opposes ?to) (not (their-pawn ?pawn) (can-flee ?pawn))
          (>= (search-score) -150))
  #:weight 70
  #:moves ((move ?king ?to))
  #:aim "make {them}'s king give way"
  #:theme opposition
  #:example ("8/4k3/8/1p3K2/1P6/8/8/8 w" "Ke5")
  #:near-miss ("8/4k3/8/1p3K2/1P6/8/8/8 w" "Kg5"))

(define-plan distant-opposition
  "Face their king with three or five squares between, when they have no pawn move to spare."
  #:name "the distant opposition"
  #:when ((only-pawns) (our-king ?king) (their-king ?enemy) (quiet-move ?king ?to) (faces ?to ?enemy)
          (or (= (distance ?to ?enemy) 4) (= (distance ?to ?enemy) 6)) (not (for-them (runner _))) (not (runner _))
          (<= (count ?pawn (their-pawn ?pawn) (can-move ?pawn _)) 1) (exists (blocked-pawn _)) (>= (search-score) -150))
  #:weight 100
  #:moves ((move ?king ?to))
  #:aim "have the opposition still when the kings meet"
  #:idea "With an odd number of squares between the kings, whoever has to move loses ground."
  #:theme opposition
  #:example ("4k3/8/8/1p5p/1P5P/8/8/4K3 w" "Ke2")
  #:near-miss ("4k3/8/8/1p5p/1P5P/8/8/4K3 w" "Kd2"))

(define-plan triangulation
  "With no pawn moves left, take three king moves to come back to the same square."
  #:in ending-of-pawns
  #:name "triangulation"
  #:when ((our-turn) (our-king ?king) (same ?king ?start) (their-king ?enemy) (<= (distance ?king ?enemy) 3) (>= (rank ?enemy) 7)
          (our-pawn ?pawn) (>= (rank ?pawn) 6) (<= (distance ?pawn ?enemy) 2) (not (pawn ?any) (can-flee ?any))
          (quiet-move ?king ?first) (<= (rank ?first) (rank ?king)) (adjacent ?first ?second) (adjacent ?king ?second) (empty ?second) (< (rank ?second) (rank ?king)))
  #:weight 80
  #:moves ((move ?king ?first) (move ?king ?second) (move ?king ?start))
  #:aim "reach the same position with {them} to move"
  #:idea "{?pawn} takes squares from {them}'s king, which cannot lose a move in the same way."
  #:result wins
  #:example ("8/1p1k4/1P6/2PK4/8/8/8/8 w" "Ke5")
  #:near-miss ("8/1p1k4/1P6/2PK4/8/8/8/8 w" "c6+"))

(define-plan two-aims
  "Réti's idea: walk the king so that it nears their runaway pawn and our own at once."
  #:name "Réti's manoeuvre with two aims"
  #:when ((only-pawns) (our-king ?king) (their-passer ?runner) (passed-pawn ?pawn) (not (runner ?pawn)) (not (adjacent ?king ?pawn))
          (for-them (> (chase ?runner) (moves-to-queen ?runner))) (quiet-move ?king ?to) (not (faces ?to ?king))
          (< (distance ?to ?pawn) (distance ?king ?pawn)) (< (rank ?to) (rank ?king)))
  #:weight 110
  #:moves ((move ?king ?to))
  #:aim "chase {?runner} and come to the help of {?pawn} at once"
  #:idea "The king cannot catch the pawn directly, but on the diagonal it loses no time towards either."
  #:result draws
  #:example ("7K/8/k1P5/7p/8/8/8/8 w" "Kg7")
  #:near-miss ("7K/8/k1P5/7p/8/8/8/8 w" "Kh7"))

(define-plan outside-passer
  "Push the passed pawn that is furthest from the other pawns, as a decoy."
  #:name "the outside passed pawn"
  #:when ((<= (their-force) 3) (passed-pawn ?pawn) (or (<= (file ?pawn) b) (>= (file ?pawn) g)) (not (runner ?pawn) (only-pawns))
          (exists (their-pawn ?far) (>= (files-apart ?far ?pawn) 4)) (exists (our-pawn ?far) (>= (files-apart ?far ?pawn) 4))
          (not (their-pawn ?near) (<= (files-apart ?near ?pawn) 1)) (ahead ?pawn ?to) (can-move ?pawn ?to))
  #:weight 92
  #:moves ((move ?pawn ?to))
  #:aim "lure {them}'s king away, while {us}'s own takes the pawns on the other wing"
  #:result wins
  #:theme passedPawn
  #:example ("8/6p1/1k5p/2p4P/P1K3P1/8/8/8 w" "a5+")
  #:near-miss ("8/6p1/1k5p/2p4P/P1K3P1/8/8/8 w" "g5"))

(define-plan pawn-breakthrough
  "Give up pawns to clear the way for one that their king cannot catch."
  #:in ending-of-pawns
  #:name "the breakthrough"
  #:when ((our-pawn ?pawn) (can-move ?pawn ?to) (>= (rank ?to) 5) (lever ?pawn ?to ?target) (not (safe ?pawn ?to) (not (pawn-backed ?to)))
          (our-pawn ?other) (neighbours ?other ?pawn) (>= (rank ?other) 4) (their-king ?enemy) (>= (files-apart ?enemy ?pawn) 4)
          (not (our-king ?king) (<= (distance ?king ?to) 2)))
  #:weight 80
  #:moves ((move ?pawn ?to))
  #:aim "give up pawns until one of them is through"
  #:idea "{them}'s king is too far away to catch it."
  #:result wins
  #:example ("7k/ppp5/8/PPP5/8/8/8/7K w" "b6")
  #:near-miss ("7k/ppp5/8/PPP5/8/8/8/7K w" "Kg2"))

(define-plan drive-the-king-in-front
  "Bring the queen nearer with a check or a pin, until their king must block its own pawn."
  #:in queen-against-pawn
  #:name "the queen's approach"
  #:when ((queen-against-a-pawn ?queen ?pawn ?king ?enemy) (<= (rank ?pawn) 3) (not (ahead ?pawn ?enemy)) (not (ahead ?pawn ?queen)) (quiet-move ?queen ?to)
          (or (checks ?queen ?to) (would-attack ?queen ?to ?pawn)) (<= (distance ?to ?pawn) (distance ?queen ?pawn)))
  #:moves ((move ?queen ?to))
  #:aim "force the king in front of its own pawn"
  #:result wins
  #:example ("8/8/K7/8/7Q/8/3pk3/8 w" "Qe4+")
  #:near-miss ("8/8/K7/8/7Q/8/3pk3/8 w" "Kb5"))

(define-plan gain-a-step
  "While their king blocks its own pawn, bring ours a step nearer."
  #:in queen-against-pawn
  #:name "the king's approach"
  #:when ((queen-against-a-pawn ?queen ?pawn ?king ?enemy) (or (ahead ?pawn ?enemy) (ahead ?pawn ?queen)) (quiet-move ?king ?to)
          (< (distance ?to ?pawn) (distance ?king ?pawn)))
  #:moves ((move ?king ?to))
  #:aim "come nearer while the pawn cannot promote"
  #:result wins
  #:example ("8/8/K7/8/8/4Q3/3p4/3k4 w" "Kb5")
  #:near-miss ("8/8/K7/8/8/4Q3/3p4/3k4 w" "Ka7"))

(define-plan blockade-on-our-colour
  "With opposite bishops, put the king in the way of their pawn, on a square that their bishop cannot attack."
  #:name "the blockade on the {?bishop:shade} squares"
  #:when ((opposite-bishops ?bishop ?enemy) (< (balance) 0) (our-king ?king) (their-passer ?pawn) (not (ahead ?pawn ?king) (same-colour ?king ?bishop))
          (ahead ?pawn ?post) (same-colour ?post ?bishop) (empty ?post) (<= (journey ?king ?post) 3))
  #:weight (- 100 (* 4 (journey ?king ?post)))
  #:moves ((move ?king ?post))
  #:aim "stop {?pawn} on a square that {them}'s bishop can never attack"
  #:result draws
  #:theme blockade
  #:example ("8/8/4k3/2bp4/8/5B2/5K2/8 w" "Ke2")
  #:near-miss ("8/8/4k3/2bp4/8/5B2/5K2/8 w" "Kg3"))
