;;; Move features
;;; The policy has a weight for each. None of them proposes a move.

;;; What the move takes and risks.

(define-trait (takes ?man ?to) "The value of the captured piece." (value ?to))
(define-trait (is-capture ?man ?to) "1 for a capture." (if (holds-theirs ?to) 1 0))
(define-trait (wins ?man ?to) "What the move wins by static exchange, or 0." (max 0 (exchange ?man ?to)))
(define-trait (gives ?man ?to) "What the move loses by static exchange, or 0." (max 0 (- (exchange ?man ?to))))
(define-trait (is-unsafe ?man ?to) "1 if the move loses material by static exchange." (if (safe ?man ?to) 0 1))
(define-trait (can-be-taken ?man ?to) "1 if they can capture the moved piece." (if (taker ?man ?to _) 1 0))
(define-trait (recaptures ?man ?to) "1 for capturing the piece that has just captured."
  (if (and (just-moved ?victim) (same ?victim ?to) (> (last-gain) 0)) 1 0))
(define-trait (gets-ahead ?man ?to) "1 if the move's static exchange takes our lead to two pawns or more."
  (if (and (< (balance) 2) (>= (+ (balance) (exchange ?man ?to)) 2)) 1 0))
(define-trait (stays-behind ?man ?to) "1 for a move without check that leaves us three pawns or more down."
  (if (and (not (checks ?man ?to)) (<= (+ (balance) (exchange ?man ?to)) -3)) 1 0))
(define-trait (takes-with-dearer ?man ?to) "1 if a cheaper piece could make the same capture."
  (if (and (holds-theirs ?to) (ours ?other) (can-move ?other ?to) (< (value ?other) (value ?man))) 1 0))
(define-trait (saves ?man ?to) "What the piece stood to lose on the square that it leaves." (if (king ?man) 0 (loss ?man)))
(define-trait (leaves-hanging ?man ?to) "The most that another piece of ours then stands to lose, unless the move checks."
  (if (checks ?man ?to) 0
      (most (loss-if ?man ?to ?other)
            (ours ?other) (distinct ?other ?man) (exists (guards _ ?other)) (not (king ?other)))))
(define-trait (unguards ?man ?to) "How much more a piece that the mover guarded then stands to lose."
  (most (- (loss-if ?man ?to ?other) (loss ?other))
        (attacks ?man ?other) (ours ?other) (exists (guards _ ?other)) (not (king ?other))))

;;; Which piece moves, and where.

(define-trait (by-pawn ?man ?to) "1 if a pawn moves." (if (pawn ?man) 1 0))
(define-trait (by-knight ?man ?to) "1 if a knight moves." (if (knight ?man) 1 0))
(define-trait (by-rook ?man ?to) "1 if a rook moves." (if (rook ?man) 1 0))
(define-trait (by-queen ?man ?to) "1 if a queen moves." (if (queen ?man) 1 0))
(define-trait (by-king ?man ?to) "1 if the king moves." (if (king ?man) 1 0))
(define-trait (retreats ?man ?to) "1 for a move backwards." (if (< (rank ?to) (rank ?man)) 1 0))
(define-trait (centralises ?man ?to) "How much nearer to the centre the moved piece comes."
  (- (centrality ?to) (centrality ?man)))
(define-trait (king-distance ?man ?to) "The distance from the destination to their king, while either side has a queen."
  (if (queen _) (most (distance ?to ?king) (their-king ?king)) 0))
(define-trait (exploits-last-move ?man ?to) "1 if their last move gave up that piece's guard of the destination."
  (if (and (just-moved ?mover) (last-move ?from ?mover) (would-attack ?mover ?from ?to) (not (attacks ?mover ?to))) 1 0))
(define-trait (hits-last-mover ?man ?to) "1 for attacking the piece that has just moved."
  (if (and (just-moved ?mover) (would-attack ?man ?to ?mover)) 1 0))

;;; What the move threatens.

(define-trait (threatens ?man ?to) "The most that the moved piece then threatens to win, if it is safe."
  (if (safe ?man ?to) (max 0 (biggest-hit ?man ?to)) 0))
(define-trait (check-flights ?man ?to) "For a check, the number of their king's flight squares."
  (if (checks ?man ?to) (count ?square (flight ?man ?to ?square) (distinct ?square ?to)) 0))
(define-trait (check-without-flight ?man ?to) "1 for a check that the king cannot step out of."
  (if (and (checks ?man ?to) (no-flight ?man ?to)) 1 0))
(define-trait (check-takers ?man ?to) "For a check, the number of pieces that can capture the moved piece."
  (if (checks ?man ?to) (count ?taker (taker ?man ?to ?taker)) 0))
(define-trait (check-blockers ?man ?to) "For a check, the number of pieces that can block it."
  (if (checks ?man ?to) (count ?blocker (blocker ?man ?to ?blocker)) 0))
(define-trait (safe-check ?man ?to) "1 for a check that loses nothing."
  (if (and (checks ?man ?to) (safe ?man ?to)) 1 0))
(define-trait (capture-with-check ?man ?to) "1 for a capture that checks."
  (if (and (checks ?man ?to) (holds-theirs ?to)) 1 0))
(define-trait (check-with-pressure ?man ?to)
  "For a check, the number of our minor and major pieces that attack a square next to their king."
  (if (checks ?man ?to) (king-pressure) 0))
(define-trait (check-when-behind ?man ?to) "1 for a check while we are three pawns or more down."
  (if (and (checks ?man ?to) (<= (balance) -3)) 1 0))
(define-trait (only-king-takes ?man ?to) "1 if only their king can capture the moved piece."
  (if (and (taker ?man ?to ?taker) (king ?taker) (not (taker ?man ?to ?other) (distinct ?other ?taker))) 1 0))
(define-trait (backed-offer ?man ?to) "1 if the moved piece can be captured, and we can recapture."
  (if (and (exists (taker ?man ?to _)) (ours ?other) (distinct ?other ?man)
           (or (attacks ?other ?to) (x-rays ?other ?man ?to))) 1 0))
(define-trait (closes-in ?man ?to)
  "For a move without check, the number of squares next to their king that the piece newly attacks."
  (if (checks ?man ?to) 0
      (count ?square (their-king ?king) (adjacent ?king ?square) (would-attack ?man ?to ?square) (not (attacks ?man ?square)))))
(define-trait (takes-shelter ?man ?to) "1 for capturing a pawn in their king zone."
  (if (and (their-pawn ?to) (near-their-king ?to)) 1 0))
(define-trait (free-runner ?man ?to) "For a move of a passed pawn, how far past the fourth rank it goes."
  (if (and (pawn ?man) (clear-run ?to)) (max 0 (- (rank ?to) 4)) 0))
(define-trait (trades-down ?man ?to) "1 for capturing their last minor or major piece."
  (if (and (theirs ?to) (piece ?to) (not (theirs ?other) (piece ?other) (distinct ?other ?to))) 1 0))

;;; Pieces and passed pawns.

(define-trait (gains-scope ?man ?to) "How many more empty squares a minor or major piece attacks after the move."
  (if (piece ?man)
      (- (count ?square (would-attack ?man ?to ?square) (empty ?square)) (count ?square (attacks ?man ?square) (empty ?square)))
      0))
(define-trait (rescues ?man ?to) "How much less another, hanging piece of ours stands to lose after the move."
  (most (max 0 (- (loss ?other) (loss-if ?man ?to ?other))) (ours ?other) (distinct ?other ?man) (hanging ?other)))
(define-trait (hits-weak-pawn ?man ?to) "1 for a new attack on a pawn that nothing guards."
  (if (and (would-attack ?man ?to ?pawn) (their-pawn ?pawn) (not (attacks ?man ?pawn)) (loose ?pawn)) 1 0))
(define-trait (stops-passer ?man ?to) "How far their passed pawn has come whose path the moved piece newly occupies or guards."
  (most (- 6 (rank ?pawn)) (their-pawn ?pawn) (<= (rank ?pawn) 5) (their-passer ?pawn)
        (bars ?man ?to ?pawn) (not (bars ?man ?man ?pawn))))
(define-trait (frees-passer ?man ?to)
  "How far their passed pawn has come whose path the moved piece no longer occupies or guards."
  (most (- 6 (rank ?pawn)) (their-pawn ?pawn) (<= (rank ?pawn) 5) (their-passer ?pawn)
        (bars ?man ?man ?pawn) (not (bars ?man ?to ?pawn))))
(define-trait (behind-passer ?man ?to) "1 for a rook that gets behind a passed pawn of either side."
  (if (and (rook ?man) (would-attack ?man ?to ?pawn) (pawn ?pawn) (= (file ?pawn) (file ?to))
           (not (ahead ?pawn ?to)) (or (passed-pawn ?pawn) (their-passer ?pawn))) 1 0))
(define-trait (ignores-runner ?man ?to) "How far past their fifth rank their best passed pawn is, unless the move captures it."
  (most (- 4 (rank ?pawn)) (their-pawn ?pawn) (<= (rank ?pawn) 3) (distinct ?pawn ?to) (their-passer ?pawn)))
(define-trait (restricts-king ?man ?to) "In an ending, the number of their king's moves that the moved piece takes away."
  (if (ending) (count ?square (their-king ?king) (can-move ?king ?square) (would-attack ?man ?to ?square)) 0))

;;; Kings and pawns in the ending.

(define-trait (in-pawn-ending ?man ?to) "1 if they have only a king and pawns." (if (pawn-ending) 1 0))
(define-trait (nears-prey ?man ?to) "In an ending, how much nearer our king comes to a weak pawn of theirs."
  (if (and (king ?man) (ending)) (- (nearness-to-prey ?to) (nearness-to-prey ?man)) 0))
(define-trait (nears-their-passer ?man ?to) "How much nearer our king comes to the square in front of their best passed pawn."
  (if (and (king ?man) (their-best-passer ?pawn) (next-square ?pawn ?next)) (- (distance ?man ?next) (distance ?to ?next)) 0))
(define-trait (nears-our-passer ?man ?to) "How much nearer our king comes to the square in front of a passed pawn of ours."
  (if (king ?man) (most (- (distance ?man ?next) (distance ?to ?next)) (passed-pawn ?pawn) (next-square ?pawn ?next)) 0))
(define-trait (nears-their-king ?man ?to) "How much nearer our king comes to theirs, by Manhattan distance."
  (if (and (king ?man) (their-king ?king))
      (- (+ (abs (- (file ?man) (file ?king))) (abs (- (rank ?man) (rank ?king))))
         (+ (abs (- (file ?to) (file ?king))) (abs (- (rank ?to) (rank ?king)))))
      0))
(define-trait (king-advances ?man ?to) "For a king move, the ranks that it advances."
  (if (king ?man) (- (rank ?to) (rank ?man)) 0))
(define-trait (takes-opposition ?man ?to) "1 if our king moves to face theirs, with one square between."
  (if (and (king ?man) (opposes ?to)) 1 0))
(define-trait (outside-the-square ?man ?to) "1 if our king moves to outside the square of a passed pawn of theirs."
  (if (and (king ?man) (their-passer ?pawn)
           (> (max (abs (- (file ?to) (file ?pawn))) (- (rank ?to) 1)) (- (rank ?pawn) 1))) 1 0))
(define-trait (blocks-own-pawn ?man ?to) "1 for stepping in front of a passed pawn of ours."
  (if (and (adjacent ?to ?pawn) (our-pawn ?pawn) (ahead ?pawn ?to) (distinct ?pawn ?man) (clear-run ?pawn)) 1 0))
(define-trait (outruns ?man ?to) "1 for a move of a passed pawn that their king then cannot catch."
  (if (and (pawn ?man) (outruns-king ?to) (clear-run ?to)) 1 0))
(define-trait (pawn-rank ?man ?to) "For a pawn move, the ranks beyond the third that it reaches."
  (if (pawn ?man) (- (rank ?to) 3) 0))
(define-trait (levers ?man ?to) "1 if a pawn moves to attack a pawn."
  (if (and (pawn ?man) (would-attack ?man ?to ?pawn) (their-pawn ?pawn)) 1 0))
(define-trait (fixes ?man ?to) "1 if a pawn moves to block a pawn of theirs."
  (if (and (pawn ?man) (adjacent ?to ?pawn) (their-pawn ?pawn) (next-square ?pawn ?to)) 1 0))
(define-trait (leads-majority ?man ?to) "For a pawn move, our pawns minus theirs on the destination's file and the two beside it."
  (if (pawn ?man)
      (- (count ?pawn (our-pawn ?pawn) (<= (abs (- (file ?pawn) (file ?to))) 1))
         (count ?pawn (their-pawn ?pawn) (<= (abs (- (file ?pawn) (file ?to))) 1)))
      0))
(define-trait (far-from-king ?man ?to) "For a pawn move in an ending, the distance in files to their king."
  (if (and (pawn ?man) (ending) (their-king ?king)) (abs (- (file ?to) (file ?king))) 0))

;;; Our own king.

(define-trait (ignores-mate ?man ?to) "1 for a move without check while they seem to threaten mate."
  (if (and (not (checks ?man ?to)) (for-them (ours ?enemy) (>= (value ?enemy) 5) (mating-move ?enemy _))) 1 0))
(define-trait (king-exposure ?man ?to) "For a king move, the number of squares next to the destination that they attack."
  (if (king ?man) (count ?square (adjacent ?to ?square) (exists (guards _ ?square))) 0))
(define-trait (king-steps-up ?man ?to) "For a king move while they have a queen, the ranks that it advances."
  (if (and (king ?man) (theirs ?queen) (queen ?queen)) (- (rank ?to) (rank ?man)) 0))
(define-trait (covers-threat ?man ?to) "The number of squares used by their threat that the moved piece then guards."
  (count ?square (threat-step _ ?square) (would-attack ?man ?to ?square)))
(define-trait (shields-king ?man ?to) "For a move to a square next to our king, the number of our other pieces that guard it."
  (if (and (our-king ?king) (adjacent ?king ?to))
      (count ?guard (ours ?guard) (attacks ?guard ?to) (distinct ?guard ?man)) 0))

;;; The position as a whole. These tell the policy when to expect a combination at all.

(define-trait (pressure ?man ?to) "The number of our minor and major pieces that attack a square next to their king."
  (king-pressure))
(define-trait (cramped-king ?man ?to) "Three minus the number of their king's moves, or 0." (max 0 (- 3 (king-room))))
(define-trait (behind ?man ?to) "The material that we are down." (max 0 (- (balance))))
(define-trait (ahead-by ?man ?to) "The material that we are up." (max 0 (balance)))
(define-trait (in-ending ?man ?to) "1 in an ending." (if (ending) 1 0))
(define-trait (queen-near ?man ?to) "Five minus the distance to their king from a queen of ours that does not move, or 0."
  (most (max 0 (- 5 (distance ?queen ?king))) (ours ?queen) (queen ?queen) (distinct ?queen ?man) (their-king ?king)))
(define-trait (follow-up-checks ?man ?to)
  "For a move into their king zone, the number of our other minor and major pieces that then attack that zone."
  (if (near-their-king ?to)
      (count ?other (their-king ?king) (ours ?other) (piece ?other) (distinct ?other ?man)
             (exists (attacks-if ?man ?to ?other ?square) (king-zone ?king ?square)))
      0))
(define-trait (king-defenders ?man ?to) "The number of their minor and major pieces that guard a square next to their king."
  (count ?guard (their-king ?king) (adjacent ?king ?square) (guards ?guard ?square) (piece ?guard)))
