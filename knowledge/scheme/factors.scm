;;; Position features
;;; The planner's static evaluation counts each twice: for the side to move, and for the other.
;;; Of several with words that a line gains, the last is named.

;;; Material, and what hangs.

(define-measure (best-capture) "The most that we win by one capture or promotion, by static exchange."
  (max (most (exchange ?man ?victim) (theirs ?victim) (ours ?man) (can-move ?man ?victim))
       (most (exchange ?pawn ?to) (promoting ?pawn ?to))
       0))

(define-factor (lead) "Our lead in material, or 0." (max 0 (balance)))
(define-factor (clear-lead) "Our lead in material beyond two pawns." (max 0 (- (balance) 2)))
(define-factor (prize-in-hand) "What our best capture or promotion wins." (best-capture))
(define-factor (lead-after-capture) "Our lead in material after our best capture." (max 0 (+ (balance) (best-capture))))
(define-factor (clear-lead-after-capture) "Our lead beyond one pawn after our best capture."
  (max 0 (+ (balance) (best-capture) -1)))
(define-factor (great-lead-after-capture) "Our lead beyond four pawns after our best capture."
  (max 0 (+ (balance) (best-capture) -4)))
(define-factor (deficit-after-capture) "The material that we are still down after our best capture."
  (max 0 (- 0 (balance) (best-capture))))
(define-factor (second-prize) "If two or more of their pieces hang, what the second best capture wins."
  (most (min (loss ?victim) (loss ?other))
        (theirs ?victim) (hanging ?victim) (theirs ?other) (distinct ?other ?victim) (hanging ?other)))
(define-factor (tied-prize) "The most that we win from a hanging piece of theirs that cannot step away."
  (most (loss ?victim) (theirs ?victim) (hanging ?victim) (for-them (tied-down ?victim))))
(define-factor (trade-on-offer) "The value of the most valuable minor or major piece that we can capture in an even trade."
  (most (value ?victim) (theirs ?victim) (piece ?victim) (ours ?man) (can-move ?man ?victim) (= (exchange ?man ?victim) 0)))
(define-factor (pins) "The value of the most valuable piece that we pin." (most (value ?pinned) (pin _ ?pinned _))
  #:say "a pin")
(define-factor (masked-attacks) "The value of the best target of a discovered attack of ours, with 12 for the king."
  (most (min 12 (value ?target)) (masked-attack _ ?mask ?target) (exists (can-move ?mask _))))

(define-factor (trapped-piece) "The value of their most valuable minor or major piece that has no safe move."
  (most (value ?man) (theirs ?man) (piece ?man) (not (can-flee ?man))))
(define-factor (overloads) "The value of the lesser of two attacked pieces that one piece of theirs alone guards."
  (most (min (value ?first) (value ?second))
        (theirs ?first) (piece ?first) (exists (ours ?man) (attacks ?man ?first)) (sole-guard ?guard ?first) (attacks ?guard ?second)
        (theirs ?second) (distinct ?second ?first) (not (king ?second)) (exists (ours ?man) (attacks ?man ?second))
        (sole-guard ?guard ?second)))
(define-factor (free-prize) "The value of the most valuable piece that we can capture with check, or with no recapture."
  (most (value ?victim) (our-capture ?man ?victim) (or (checks ?man ?victim) (not (taker ?man ?victim _)))))
(define-factor (pressed-pin) "The value of the most valuable piece that is pinned to their king, and that a cheaper one attacks."
  (most (value ?victim) (theirs ?victim) (pinned ?victim) (ours ?man) (attacks ?man ?victim) (< (value ?man) (value ?victim))))

(define-factor (queens) "The number of our queens." (count ?man (ours ?man) (queen ?man)))
(define-factor (rooks) "The number of our rooks." (count ?man (ours ?man) (rook ?man)))
(define-factor (bishops) "The number of our bishops." (count ?man (ours ?man) (bishop ?man)))
(define-factor (knights) "The number of our knights." (count ?man (ours ?man) (knight ?man)))
(define-factor (pawns) "The number of our pawns." (count ?man (our-pawn ?man)))
(define-factor (no-pawns) "1 if we have no pawn." (if (our-pawn _) 0 1))
(define-factor (no-pieces) "1 if we have no minor or major piece." (if (for-them (pawn-ending)) 1 0))
(define-factor (cannot-mate) "1 if we have only the king and at most one minor piece."
  (if (or (our-pawn _) (and (ours ?man) (major ?man)) (> (count ?man (ours ?man)) 2)) 0 1))
(define-factor (only-rook-pawns) "1 if we have pawns, and all are on the a-file or the h-file."
  (if (and (our-pawn ?pawn) (> (file ?pawn) a) (< (file ?pawn) h)) 0 (if (our-pawn _) 1 0)))

;;; The attack on their king.

(define-factor (checking) "1 if their king is in check." (if (for-them (in-check)) 1 0))
(define-factor (mate-at-hand) "1 if we seem to have a mate in one." (if (mating-move _ _) 1 0))
(define-factor (safe-checks) "The number of squares on which we can check safely."
  (count ?to (our-check ?man ?to) (safe ?man ?to)))
(define-factor (tight-check) "Three minus the flight squares that our tightest safe check leaves, or 0."
  (most (max 0 (- 3 (count ?flight (flight ?man ?to ?flight)))) (our-check ?man ?to) (safe ?man ?to)))
(define-factor (checking-fork) "The most that one safe check of ours would capture and attack together."
  (most (+ (value ?to) (max 0 (biggest-hit ?man ?to))) (our-check ?man ?to) (safe ?man ?to)))
(define-factor (near-mates) "The number of squares on which a check of ours would leave their king no flight."
  (count ?to (our-check ?man ?to) (no-flight ?man ?to)))
(define-factor (contact-check) "1 if our queen can check safely from next to their king."
  (if (and (ours ?man) (queen ?man) (their-king ?king) (adjacent ?king ?to) (can-move ?man ?to) (safe ?man ?to)) 1 0))
(define-factor (checkers) "The number of our pieces that can check." (count ?man (our-check ?man _)))
(define-factor (answers-to-check) "If their king is in check, the number of their other pieces that can move."
  (if (for-them (in-check)) (count ?man (theirs ?man) (not (king ?man)) (can-move ?man _)) 0))
(define-factor (king-in-the-open) "The number of empty squares from which our queen would check."
  (count ?square (ours ?queen) (queen ?queen) (their-king ?king) (vantage ?queen ?king ?square) (empty ?square)))
(define-factor (king-on-edge) "1 if their king is on the edge of the board, and 2 in a corner."
  (most (+ (if (or (= (file ?king) a) (= (file ?king) h)) 1 0) (if (or (= (rank ?king) 1) (= (rank ?king) 8)) 1 0))
        (their-king ?king)))
(define-factor (king-shut-in) "1 if their king stands on its back rank, and cannot leave it."
  (if (and (their-king ?king) (= (rank ?king) 8) (not (can-move ?king ?square) (= (rank ?square) 7))) 1 0))
(define-factor (king-unguarded) "Three minus the number of their minor and major pieces that guard a square next to their king, or 0."
  (max 0 (- 3 (count ?guard (their-king ?king) (adjacent ?king ?square) (guards ?guard ?square) (piece ?guard)))))
(define-factor (besiegers) "The number of our minor and major pieces that attack a square next to their king." (king-pressure))
(define-factor (breaches) "The number of squares next to their king that we attack and only the king guards."
  (count ?square (their-king ?king) (adjacent ?king ?square) (exists (ours ?man) (attacks ?man ?square))
         (not (guards ?guard ?square) (distinct ?guard ?king))))
(define-factor (king-hemmed) "Four minus the number of their king's moves, or 0." (max 0 (- 4 (king-room))))
(define-factor (king-bare) "Four minus the number of their own pieces and pawns next to their king, or 0."
  (max 0 (- 4 (count ?man (their-king ?king) (adjacent ?king ?man) (theirs ?man)))))
(define-factor (queen-close) "Five minus the distance from our queen to their king, or 0."
  (most (max 0 (- 5 (distance ?queen ?king))) (ours ?queen) (queen ?queen) (their-king ?king)))
(define-factor (men-close) "The number of our pieces, of any kind, within three steps of their king."
  (count ?man (their-king ?king) (ours ?man) (<= (distance ?man ?king) 3)))

;;; The pieces.

(define-factor (inroads) "The number of empty squares in their half that our minor and major pieces attack."
  (count ?square (ours ?man) (piece ?man) (attacks ?man ?square) (empty ?square) (>= (rank ?square) 5)))
(define-factor (idle-pieces) "The number of our minor and major pieces with three moves at most."
  (count ?man (ours ?man) (piece ?man) (<= (count ?to (can-move ?man ?to)) 3)))
(define-factor (deep-rooks) "The number of our rooks and queens on the seventh and eighth ranks."
  (count ?man (ours ?man) (major ?man) (>= (rank ?man) 7)))
(define-factor (loose-pieces) "The number of their minor and major pieces that nothing guards."
  (count ?man (theirs ?man) (piece ?man) (loose ?man)))

;;; Passed pawns.

(define-factor (passers) "The number of our passed pawns." (count ?pawn (passed-pawn ?pawn))
  #:say "a passed pawn")
(define-factor (passer-rank) "The ranks that our most advanced passed pawn has gained."
  (most (- (rank ?pawn) 2) (passed-pawn ?pawn)))
(define-factor (passer-near) "The square of the ranks by which our most advanced passed pawn is beyond the fifth."
  (most (* (- (rank ?pawn) 5) (- (rank ?pawn) 5)) (our-pawn ?pawn) (> (rank ?pawn) 5) (clear-run ?pawn))
  #:say "a passed pawn within two steps of queening")
(define-factor (second-passer) "How far our second most advanced passed pawn has come, counting one to a file."
  (most (- (min (rank ?pawn) (rank ?other)) 1) (passed-pawn ?pawn) (passed-pawn ?other) (< (file ?pawn) (file ?other))))
(define-factor (linked-passers) "For our connected passed pawns, the sum of their ranks beyond the fourth, and at least 1."
  (most (max 1 (+ (rank ?pawn) (rank ?other) -8))
        (passed-pawn ?pawn) (our-pawn ?other) (= (file ?other) (+ (file ?pawn) 1)) (clear-run ?other))
  #:say "passed pawns on neighbouring files")
(define-factor (split-passers) "The number of files between our two passed pawns that are furthest apart."
  (most (max 0 (- (file ?other) (file ?pawn) 1)) (passed-pawn ?pawn) (passed-pawn ?other)))
(define-factor (protected-passer) "How far our best protected passed pawn has come."
  (most (- (rank ?pawn) 2) (passed-pawn ?pawn) (for-them (pawn-guarded ?pawn)))
  #:say "a protected passed pawn")
(define-factor (mobile-passer) "For our best passed pawn that has a safe move, the square of its ranks beyond the third."
  (most (* (- (rank ?pawn) 3) (- (rank ?pawn) 3))
        (passed-pawn ?pawn) (> (rank ?pawn) 3) (can-move ?pawn ?to) (safe ?pawn ?to)))
(define-factor (open-road) "How far our best passed pawn has come whose path they neither occupy nor guard."
  (most (- (rank ?pawn) 1) (passed-pawn ?pawn) (not (ahead ?pawn ?square) (or (holds-theirs ?square) (guards _ ?square)))))
(define-factor (blockaded-passer) "How far our best passed pawn has come that has their king or knight in its path."
  (most (- (rank ?pawn) 1) (passed-pawn ?pawn) (ahead ?pawn ?man) (theirs ?man) (or (king ?man) (knight ?man))))
(define-factor (escorted-passer) "How far our best passed pawn has come whose next square is nearer to our king than to theirs."
  (most (- (rank ?pawn) 1) (passed-pawn ?pawn) (next-square ?pawn ?next) (our-king ?king) (their-king ?enemy)
        (< (distance ?king ?next) (distance ?enemy ?next))))
(define-factor (backed-passer) "How far our best passed pawn has come that has our rook or queen behind it."
  (most (- (rank ?pawn) 1) (passed-pawn ?pawn) (ours ?man) (attacks ?man ?pawn) (major ?man)
        (= (file ?man) (file ?pawn)) (< (rank ?man) (rank ?pawn)))
  #:say "a heavy piece behind a passed pawn")
(define-factor (passer-under-fire) "How far our best passed pawn has come that hangs, or whose next square is not safe for it."
  (most (- (rank ?pawn) 1) (passed-pawn ?pawn) (> (rank ?pawn) 4) (next-square ?pawn ?next)
        (or (> (loss ?pawn) 0) (not (safe ?pawn ?next)))))
(define-factor (queens-with-check) "How far our best passed pawn has come that would promote with check."
  (most (- (rank ?pawn) 1) (passed-pawn ?pawn) (> (rank ?pawn) 4) (ahead ?pawn ?square) (= (rank ?square) 8) (checks ?pawn ?square)))
(define-factor (distant-passer) "The greatest distance in files from a passed pawn of ours to their king."
  (most (abs (- (file ?pawn) (file ?king))) (passed-pawn ?pawn) (their-king ?king)))
(define-factor (past-the-king) "Six minus the moves to promotion of our fastest pawn that their king cannot catch, or 0."
  (race-lead))
(define-factor (unstoppable)
  "If they have only king and pawns, six minus the moves to promotion of our fastest pawn that their king cannot catch."
  (if (pawn-ending) (race-lead) 0)
  #:say "a pawn that the king cannot catch")
(define-factor (wins-the-race)
  "If they have only king and pawns, the plies by which our unstoppable pawn promotes before any of theirs, up to four."
  (if (and (pawn-ending) (runner _))
      (max 0 (min 4 (+ (* 2 (- (race-lead) (most (- 6 (min 5 (- (rank ?pawn) 1))) (their-passer ?pawn)))) (if (our-turn) 1 -1))))
      0))

;;; The other pawns.

(define-factor (candidate) "How far our best candidate passed pawn has come."
  (most (- (rank ?pawn) 1) (our-pawn ?pawn) (not (ahead ?pawn ?other) (pawn ?other)) (not (clear-run ?pawn))
        (>= (count ?helper (our-pawn ?helper) (= (abs (- (file ?helper) (file ?pawn))) 1))
            (count ?sentry (could-attack ?pawn ?sentry) (their-pawn ?sentry)))))
(define-factor (spearhead) "For our pawns that are not passed, 1 for each on the fifth rank and 3 for each beyond it."
  (+ (count ?pawn (our-pawn ?pawn) (>= (rank ?pawn) 5) (not (clear-run ?pawn)))
     (* 2 (count ?pawn (our-pawn ?pawn) (>= (rank ?pawn) 6) (not (clear-run ?pawn))))))
(define-factor (doubled-pawns) "The number of our pawns with another of ours ahead on the file."
  (count ?pawn (our-pawn ?pawn) (ahead ?pawn ?other) (our-pawn ?other)))
(define-factor (spare-moves) "If they have only king and pawns, the number of unguarded squares to which our pawns can move."
  (if (pawn-ending) (count ?to (our-pawn ?pawn) (can-move ?pawn ?to) (not (guards _ ?to))) 0))

;;; King activity.

(define-factor (king-central) "The centrality of our king, from 0 to 6." (most (centrality ?king) (our-king ?king)))
(define-factor (king-forward) "The ranks that our king has advanced." (most (- (rank ?king) 1) (our-king ?king)))
(define-factor (king-raid) "In an ending, five minus the distance from our king to their nearest weak pawn, or 0."
  (if (ending) (most (max 0 (- (nearness-to-prey ?king) 3)) (our-king ?king)) 0))
(define-factor (king-first) "In an ending, by how many steps our king is nearer than theirs to a weak pawn of theirs."
  (if (ending)
      (most (max 0 (- (distance ?enemy ?pawn) (distance ?king ?pawn))) (our-king ?king) (their-king ?enemy) (weak-pawn ?pawn))
      0))
(define-factor (king-beside-prey)
  "1 in an ending if our king is within two steps of a weak pawn of theirs, and level with it or past it."
  (if (and (ending) (our-king ?king) (weak-pawn ?pawn) (>= (rank ?king) (rank ?pawn)) (<= (distance ?king ?pawn) 2)) 1 0))
(define-factor (king-on-key-square) "1 if our king is on a key square of a passed pawn of ours."
  (if (and (our-king ?king) (passed-pawn ?pawn) (key-square ?pawn ?king)) 1 0)
  #:say "the king ahead of a passed pawn")
(define-factor (few-moves) "In an ending, five minus the number of squares to which they can move safely, or 0."
  (if (ending) (max 0 (- 5 (count ?to (theirs ?man) (can-move ?man ?to) (safe ?man ?to)))) 0))
(define-factor (has-opposition) "1 if we have the direct opposition: the kings face each other and it is their move."
  (if (and (not (our-turn)) (our-king ?king) (opposes ?king)) 1 0))
