;;; Factors of a position. The outlook weighs each twice: for the side to move, and for the other.
;;; Of several with words that a line gains, the last is named.

;;; Material, and what hangs.

(define-measure (best-capture) "The most that we win by one capture or promotion."
  (max (most (exchange ?man ?victim) (theirs ?victim) (ours ?man) (can-move ?man ?victim))
       (most (exchange ?pawn ?to) (promoting ?pawn ?to))
       0))

(define-factor (lead) "The material that we are up." (max 0 (balance)))
(define-factor (clear-lead) "The same beyond two pawns." (max 0 (- (balance) 2)))
(define-factor (prize-in-hand) "What we win by a capture." (best-capture))
(define-factor (lead-after-capture) "Our lead after that capture." (max 0 (+ (balance) (best-capture))))
(define-factor (clear-lead-after-capture) "The same beyond one pawn." (max 0 (+ (balance) (best-capture) -1)))
(define-factor (great-lead-after-capture) "The same beyond four pawns." (max 0 (+ (balance) (best-capture) -4)))
(define-factor (deficit-after-capture) "What we are still down after it." (max 0 (- 0 (balance) (best-capture))))
(define-factor (second-prize) "The lesser prize, if two of their men hang."
  (most (min (loss ?victim) (loss ?other))
        (theirs ?victim) (hanging ?victim) (theirs ?other) (distinct ?other ?victim) (hanging ?other)))
(define-factor (tied-prize) "What a man of theirs stands to lose who cannot step away."
  (most (loss ?victim) (theirs ?victim) (hanging ?victim) (for-them (tied-down ?victim))))
(define-factor (trade-on-offer) "The dearest piece of theirs that we can trade off."
  (most (value ?victim) (theirs ?victim) (piece ?victim) (ours ?man) (can-move ?man ?victim) (= (exchange ?man ?victim) 0)))
(define-factor (pins) "The dearest man whom we pin." (most (value ?pinned) (pin _ ?pinned _))
  #:say "a pin")
(define-factor (masked-attacks) "The dearest man whom we could unmask an attack on."
  (most (min 12 (value ?target)) (masked-attack _ ?mask ?target) (exists (can-move ?mask _))))

(define-factor (queens) "Our queens." (count ?man (ours ?man) (queen ?man)))
(define-factor (rooks) "Our rooks." (count ?man (ours ?man) (rook ?man)))
(define-factor (bishops) "Our bishops." (count ?man (ours ?man) (bishop ?man)))
(define-factor (knights) "Our knights." (count ?man (ours ?man) (knight ?man)))
(define-factor (pawns) "Our pawns." (count ?man (our-pawn ?man)))
(define-factor (no-pawns) "1 if we have no pawn." (if (our-pawn _) 0 1))
(define-factor (no-pieces) "1 if we have no piece." (if (for-them (pawn-ending)) 1 0))
(define-factor (cannot-mate) "1 if we have a minor piece at most, and no pawn."
  (if (or (our-pawn _) (and (ours ?man) (major ?man)) (> (count ?man (ours ?man)) 2)) 0 1))
(define-factor (only-rook-pawns) "1 if all our pawns are on the edge."
  (if (and (our-pawn ?pawn) (> (file ?pawn) a) (< (file ?pawn) h)) 0 (if (our-pawn _) 1 0)))

;;; The attack on their king.

(define-factor (checking) "1 if their king is in check." (if (for-them (in-check)) 1 0))
(define-factor (mate-at-hand) "1 if we seem to have a mate in one." (if (mating-move _ _) 1 0))
(define-factor (safe-checks) "The squares on which we can check safely."
  (count ?to (our-check ?man ?to) (safe ?man ?to)))
(define-factor (tight-check) "How many flights fewer than three our best safe check leaves."
  (most (max 0 (- 3 (count ?flight (flight ?man ?to ?flight)))) (our-check ?man ?to) (safe ?man ?to)))
(define-factor (checking-fork) "The most that a safe check would take or attack."
  (most (+ (value ?to) (max 0 (biggest-hit ?man ?to))) (our-check ?man ?to) (safe ?man ?to)))
(define-factor (besiegers) "Our pieces that bear on their king." (king-pressure))
(define-factor (breaches) "The squares next to their king that we attack and only he guards."
  (count ?square (their-king ?king) (adjacent ?king ?square) (exists (ours ?man) (attacks ?man ?square))
         (not (guards ?guard ?square) (distinct ?guard ?king))))
(define-factor (king-hemmed) "How many moves their king is short of four." (max 0 (- 4 (king-room))))
(define-factor (king-bare) "How many men their king is short of four around him."
  (max 0 (- 4 (count ?man (their-king ?king) (adjacent ?king ?man) (theirs ?man)))))
(define-factor (queen-close) "How much nearer than five steps our queen is to their king."
  (most (max 0 (- 5 (distance ?queen ?king))) (ours ?queen) (queen ?queen) (their-king ?king)))
(define-factor (men-close) "Our men within three steps of their king."
  (count ?man (their-king ?king) (ours ?man) (<= (distance ?man ?king) 3)))

;;; The pieces.

(define-factor (inroads) "The empty squares in their half that our pieces attack."
  (count ?square (ours ?man) (piece ?man) (attacks ?man ?square) (empty ?square) (>= (rank ?square) 5)))
(define-factor (idle-pieces) "Our pieces with three moves at most."
  (count ?man (ours ?man) (piece ?man) (<= (count ?to (can-move ?man ?to)) 3)))
(define-factor (deep-rooks) "Our rooks and queens on the last two ranks."
  (count ?man (ours ?man) (major ?man) (>= (rank ?man) 7)))
(define-factor (loose-pieces) "Their pieces that nothing guards." (count ?man (theirs ?man) (piece ?man) (loose ?man)))

;;; Passed pawns.

(define-factor (passers) "Our passed pawns." (count ?pawn (passed-pawn ?pawn))
  #:say "a passed pawn")
(define-factor (passer-rank) "How far our best passed pawn has come." (most (- (rank ?pawn) 2) (passed-pawn ?pawn)))
(define-factor (passer-near) "The same beyond the fifth rank, squared."
  (most (* (- (rank ?pawn) 5) (- (rank ?pawn) 5)) (our-pawn ?pawn) (> (rank ?pawn) 5) (clear-run ?pawn))
  #:say "a passed pawn within two steps of queening")
(define-factor (second-passer) "How far the lesser of two passed pawns has come."
  (most (- (min (rank ?pawn) (rank ?other)) 1) (passed-pawn ?pawn) (passed-pawn ?other) (< (file ?pawn) (file ?other))))
(define-factor (linked-passers) "For two on neighbouring files, their ranks beyond the fourth."
  (most (max 1 (+ (rank ?pawn) (rank ?other) -8))
        (passed-pawn ?pawn) (our-pawn ?other) (= (file ?other) (+ (file ?pawn) 1)) (clear-run ?other))
  #:say "passed pawns on neighbouring files")
(define-factor (split-passers) "The files between our two passed pawns that are furthest apart."
  (most (max 0 (- (file ?other) (file ?pawn) 1)) (passed-pawn ?pawn) (passed-pawn ?other)))
(define-factor (protected-passer) "How far a passed pawn has come whom a pawn guards."
  (most (- (rank ?pawn) 2) (passed-pawn ?pawn) (for-them (pawn-guarded ?pawn)))
  #:say "a protected passed pawn")
(define-factor (mobile-passer) "For a passed pawn who can step on safely, his ranks beyond the third, squared."
  (most (* (- (rank ?pawn) 3) (- (rank ?pawn) 3))
        (passed-pawn ?pawn) (> (rank ?pawn) 3) (can-move ?pawn ?to) (safe ?pawn ?to)))
(define-factor (open-road) "How far a passed pawn has come whose way they neither hold nor guard."
  (most (- (rank ?pawn) 1) (passed-pawn ?pawn) (not (ahead ?pawn ?square) (or (holds-theirs ?square) (guards _ ?square)))))
(define-factor (blockaded-passer) "How far a passed pawn has come who has their king or knight in front of him."
  (most (- (rank ?pawn) 1) (passed-pawn ?pawn) (ahead ?pawn ?man) (theirs ?man) (or (king ?man) (knight ?man))))
(define-factor (escorted-passer) "How far a passed pawn has come whose next square our king is nearer to than theirs."
  (most (- (rank ?pawn) 1) (passed-pawn ?pawn) (next-square ?pawn ?next) (our-king ?king) (their-king ?enemy)
        (< (distance ?king ?next) (distance ?enemy ?next))))
(define-factor (backed-passer) "How far a passed pawn has come who has our rook or queen behind him."
  (most (- (rank ?pawn) 1) (passed-pawn ?pawn) (ours ?man) (attacks ?man ?pawn) (major ?man)
        (= (file ?man) (file ?pawn)) (< (rank ?man) (rank ?pawn)))
  #:say "a heavy piece behind a passed pawn")
(define-factor (distant-passer) "The most files between a passed pawn and their king."
  (most (abs (- (file ?pawn) (file ?king))) (passed-pawn ?pawn) (their-king ?king)))
(define-factor (past-the-king) "For a pawn whom their king is too late for, how many moves fewer than six he needs." (race-lead))
(define-factor (unstoppable) "The same when they have no piece." (if (pawn-ending) (race-lead) 0)
  #:say "a pawn that the king cannot catch")
(define-factor (wins-the-race) "By how many plies that pawn queens before any of theirs, up to four."
  (if (and (pawn-ending) (runner _))
      (max 0 (min 4 (+ (* 2 (- (race-lead) (most (- 6 (min 5 (- (rank ?pawn) 1))) (their-passer ?pawn)))) (if (our-turn) 1 -1))))
      0))

;;; The other pawns.

(define-factor (candidate) "How far a pawn has come who has a free file and as many helpers as sentries."
  (most (- (rank ?pawn) 1) (our-pawn ?pawn) (not (ahead ?pawn ?other) (pawn ?other)) (not (clear-run ?pawn))
        (>= (count ?helper (our-pawn ?helper) (= (abs (- (file ?helper) (file ?pawn))) 1))
            (count ?sentry (could-attack ?pawn ?sentry) (their-pawn ?sentry)))))
(define-factor (spearhead) "The ranks beyond the fourth of all our pawns that are not passed."
  (+ (count ?pawn (our-pawn ?pawn) (>= (rank ?pawn) 5) (not (clear-run ?pawn)))
     (* 2 (count ?pawn (our-pawn ?pawn) (>= (rank ?pawn) 6) (not (clear-run ?pawn))))))
(define-factor (doubled-pawns) "Our pawns with another of ours ahead."
  (count ?pawn (our-pawn ?pawn) (ahead ?pawn ?other) (our-pawn ?other)))
(define-factor (spare-moves) "The pawn moves that we can make without loss, when they have no piece."
  (if (pawn-ending) (count ?to (our-pawn ?pawn) (can-move ?pawn ?to) (not (guards _ ?to))) 0))

;;; The king as a fighter.

(define-factor (king-central) "How central our king is." (most (centrality ?king) (our-king ?king)))
(define-factor (king-forward) "The ranks that our king has advanced." (most (- (rank ?king) 1) (our-king ?king)))
(define-factor (king-raid) "In an ending, how much nearer than five steps our king is to a weak pawn."
  (if (ending) (most (max 0 (- (nearness-to-prey ?king) 3)) (our-king ?king)) 0))
(define-factor (king-first) "In an ending, by how many steps our king is nearer to a weak pawn than their king."
  (if (ending)
      (most (max 0 (- (distance ?enemy ?pawn) (distance ?king ?pawn))) (our-king ?king) (their-king ?enemy) (weak-pawn ?pawn))
      0))
(define-factor (king-beside-prey) "1 if our king is level with a weak pawn or past him, and two files away at most."
  (if (and (ending) (our-king ?king) (weak-pawn ?pawn) (>= (rank ?king) (rank ?pawn)) (<= (distance ?king ?pawn) 2)) 1 0))
(define-factor (king-on-key-square) "1 if our king is on a key square of a passed pawn."
  (if (and (our-king ?king) (passed-pawn ?pawn) (key-square ?pawn ?king)) 1 0)
  #:say "the king ahead of a passed pawn")
(define-factor (has-opposition) "1 if the kings face each other and it is their move."
  (if (and (not (our-turn)) (our-king ?king) (opposes ?king)) 1 0))
