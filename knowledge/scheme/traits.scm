;;; Traits of a proposed move. The ranking weighs each; none of them proposes anything.

;;; What the move takes and risks.

(define-trait (takes ?man ?to) "The value of the man taken." (value ?to))
(define-trait (is-capture ?man ?to) "1 for a capture." (if (holds-theirs ?to) 1 0))
(define-trait (wins ?man ?to) "What the exchange on the square wins." (max 0 (exchange ?man ?to)))
(define-trait (gives ?man ?to) "What the exchange on the square loses." (max 0 (- (exchange ?man ?to))))
(define-trait (is-unsafe ?man ?to) "1 if the exchange loses." (if (safe ?man ?to) 0 1))
(define-trait (can-be-taken ?man ?to) "1 if they can take the man." (if (taker ?man ?to _) 1 0))
(define-trait (recaptures ?man ?to) "1 for taking the man who has just taken."
  (if (and (just-moved ?victim) (same ?victim ?to) (> (last-gain) 0)) 1 0))
(define-trait (gets-ahead ?man ?to) "1 if the exchange leaves us two pawns up, which we were not."
  (if (and (< (balance) 2) (>= (+ (balance) (exchange ?man ?to)) 2)) 1 0))
(define-trait (stays-behind ?man ?to) "1 for a move without check that leaves us a piece down."
  (if (and (not (checks ?man ?to)) (<= (+ (balance) (exchange ?man ?to)) -3)) 1 0))
(define-trait (takes-with-dearer ?man ?to) "1 if a cheaper man could make the same capture."
  (if (and (holds-theirs ?to) (ours ?other) (can-move ?other ?to) (< (value ?other) (value ?man))) 1 0))
(define-trait (saves ?man ?to) "What the man stood to lose where he was." (if (king ?man) 0 (loss ?man)))
(define-trait (leaves-hanging ?man ?to) "The most that another man of ours stands to lose, unless the move checks."
  (if (checks ?man ?to) 0
      (most (loss-if ?man ?to ?other)
            (ours ?other) (distinct ?other ?man) (exists (guards _ ?other)) (not (king ?other)))))
(define-trait (unguards ?man ?to) "What a man whom the mover guarded stands to lose."
  (most (- (loss-if ?man ?to ?other) (loss ?other))
        (attacks ?man ?other) (ours ?other) (exists (guards _ ?other)) (not (king ?other))))

;;; Who moves, and where.

(define-trait (by-pawn ?man ?to) "1 for a pawn." (if (pawn ?man) 1 0))
(define-trait (by-knight ?man ?to) "1 for a knight." (if (knight ?man) 1 0))
(define-trait (by-rook ?man ?to) "1 for a rook." (if (rook ?man) 1 0))
(define-trait (by-queen ?man ?to) "1 for a queen." (if (queen ?man) 1 0))
(define-trait (by-king ?man ?to) "1 for the king." (if (king ?man) 1 0))
(define-trait (retreats ?man ?to) "1 for a move backwards." (if (< (rank ?to) (rank ?man)) 1 0))
(define-trait (centralises ?man ?to) "How much nearer the centre the man comes." (- (centrality ?to) (centrality ?man)))
(define-trait (king-distance ?man ?to) "The distance to their king, while they have a queen or we do."
  (if (queen _) (most (distance ?to ?king) (their-king ?king)) 0))
(define-trait (exploits-last-move ?man ?to) "1 if the man who has just moved used to guard the square."
  (if (and (just-moved ?mover) (last-move ?from ?mover) (would-attack ?mover ?from ?to) (not (attacks ?mover ?to))) 1 0))
(define-trait (hits-last-mover ?man ?to) "1 for attacking the man who has just moved."
  (if (and (just-moved ?mover) (would-attack ?man ?to ?mover)) 1 0))

;;; What the move threatens.

(define-trait (threatens ?man ?to) "The most that the man then attacks, if he is safe."
  (if (safe ?man ?to) (max 0 (biggest-hit ?man ?to)) 0))
(define-trait (check-flights ?man ?to) "For a check, the king's flight squares."
  (if (checks ?man ?to) (count ?square (flight ?man ?to ?square) (distinct ?square ?to)) 0))
(define-trait (check-without-flight ?man ?to) "1 for a check that the king cannot step out of."
  (if (and (checks ?man ?to) (no-flight ?man ?to)) 1 0))
(define-trait (check-takers ?man ?to) "For a check, the men who can take the checker."
  (if (checks ?man ?to) (count ?taker (taker ?man ?to ?taker)) 0))
(define-trait (check-blockers ?man ?to) "For a check, the men who can block it."
  (if (checks ?man ?to) (count ?blocker (blocker ?man ?to ?blocker)) 0))
(define-trait (safe-check ?man ?to) "1 for a check that loses nothing."
  (if (and (checks ?man ?to) (safe ?man ?to)) 1 0))
(define-trait (capture-with-check ?man ?to) "1 for a capture that checks."
  (if (and (checks ?man ?to) (holds-theirs ?to)) 1 0))
(define-trait (check-with-pressure ?man ?to) "For a check, our pieces that bear on their king."
  (if (checks ?man ?to) (king-pressure) 0))
(define-trait (check-when-behind ?man ?to) "1 for a check while we are a piece or more down."
  (if (and (checks ?man ?to) (<= (balance) -3)) 1 0))
(define-trait (only-king-takes ?man ?to) "1 if only their king can take the man."
  (if (and (taker ?man ?to ?taker) (king ?taker) (not (taker ?man ?to ?other) (distinct ?other ?taker))) 1 0))
(define-trait (backed-offer ?man ?to) "1 if the man can be taken, and we can take back."
  (if (and (exists (taker ?man ?to _)) (ours ?other) (distinct ?other ?man)
           (or (attacks ?other ?to) (x-rays ?other ?man ?to))) 1 0))
(define-trait (closes-in ?man ?to) "The squares next to their king that the man newly attacks, without check."
  (if (checks ?man ?to) 0
      (count ?square (their-king ?king) (adjacent ?king ?square) (would-attack ?man ?to ?square) (not (attacks ?man ?square)))))
(define-trait (takes-shelter ?man ?to) "1 for taking a pawn in front of their king."
  (if (and (their-pawn ?to) (near-their-king ?to)) 1 0))
(define-trait (free-runner ?man ?to) "For a passed pawn, how far past the fourth rank it goes."
  (if (and (pawn ?man) (clear-run ?to)) (max 0 (- (rank ?to) 4)) 0))
(define-trait (trades-down ?man ?to) "1 for taking their last piece."
  (if (and (theirs ?to) (piece ?to) (not (theirs ?other) (piece ?other) (distinct ?other ?to))) 1 0))

;;; Pieces and passed pawns.

(define-trait (gains-scope ?man ?to) "How many more empty squares a piece attacks from his new square."
  (if (piece ?man)
      (- (count ?square (would-attack ?man ?to ?square) (empty ?square)) (count ?square (attacks ?man ?square) (empty ?square)))
      0))
(define-trait (rescues ?man ?to) "How much less another man of ours then stands to lose."
  (most (max 0 (- (loss ?other) (loss-if ?man ?to ?other))) (ours ?other) (distinct ?other ?man) (hanging ?other)))
(define-trait (hits-weak-pawn ?man ?to) "1 for a new attack on a pawn that nothing guards."
  (if (and (would-attack ?man ?to ?pawn) (their-pawn ?pawn) (not (attacks ?man ?pawn)) (loose ?pawn)) 1 0))
(define-trait (stops-passer ?man ?to) "How far a passed pawn has come whose way the man newly holds or guards."
  (most (- 6 (rank ?pawn)) (their-pawn ?pawn) (<= (rank ?pawn) 5) (their-passer ?pawn)
        (bars ?man ?to ?pawn) (not (bars ?man ?man ?pawn))))
(define-trait (frees-passer ?man ?to) "The same for one whose way he lets go of."
  (most (- 6 (rank ?pawn)) (their-pawn ?pawn) (<= (rank ?pawn) 5) (their-passer ?pawn)
        (bars ?man ?man ?pawn) (not (bars ?man ?to ?pawn))))
(define-trait (behind-passer ?man ?to) "1 for a rook that gets behind a passed pawn of either side."
  (if (and (rook ?man) (would-attack ?man ?to ?pawn) (pawn ?pawn) (= (file ?pawn) (file ?to))
           (not (ahead ?pawn ?to)) (or (passed-pawn ?pawn) (their-passer ?pawn))) 1 0))
(define-trait (ignores-runner ?man ?to) "How far past their fifth rank their best passed pawn is."
  (most (- 4 (rank ?pawn)) (their-pawn ?pawn) (<= (rank ?pawn) 3) (distinct ?pawn ?to) (their-passer ?pawn)))
(define-trait (restricts-king ?man ?to) "In an ending, the moves of their king that the man newly denies."
  (if (ending) (count ?square (their-king ?king) (can-move ?king ?square) (would-attack ?man ?to ?square)) 0))

;;; Kings and pawns in the ending.

(define-trait (in-pawn-ending ?man ?to) "1 if they have no piece." (if (pawn-ending) 1 0))
(define-trait (nears-prey ?man ?to) "How much nearer the king comes to a weak pawn."
  (if (and (king ?man) (ending)) (- (nearness-to-prey ?to) (nearness-to-prey ?man)) 0))
(define-trait (nears-their-passer ?man ?to) "How much nearer the king comes to the way of their best passed pawn."
  (if (and (king ?man) (their-best-passer ?pawn) (next-square ?pawn ?next)) (- (distance ?man ?next) (distance ?to ?next)) 0))
(define-trait (nears-our-passer ?man ?to) "How much nearer the king comes to the way of a passed pawn of ours."
  (if (king ?man) (most (- (distance ?man ?next) (distance ?to ?next)) (passed-pawn ?pawn) (next-square ?pawn ?next)) 0))
(define-trait (nears-their-king ?man ?to) "How much nearer the king comes to theirs, by files and ranks."
  (if (and (king ?man) (their-king ?king))
      (- (+ (abs (- (file ?man) (file ?king))) (abs (- (rank ?man) (rank ?king))))
         (+ (abs (- (file ?to) (file ?king))) (abs (- (rank ?to) (rank ?king)))))
      0))
(define-trait (king-advances ?man ?to) "The ranks that the king advances." (if (king ?man) (- (rank ?to) (rank ?man)) 0))
(define-trait (takes-opposition ?man ?to) "1 if the king faces theirs." (if (and (king ?man) (opposes ?to)) 1 0))
(define-trait (outside-the-square ?man ?to) "1 if the king is then too late for a passed pawn of theirs."
  (if (and (king ?man) (their-passer ?pawn)
           (> (max (abs (- (file ?to) (file ?pawn))) (- (rank ?to) 1)) (- (rank ?pawn) 1))) 1 0))
(define-trait (blocks-own-pawn ?man ?to) "1 for stepping in front of a passed pawn of ours."
  (if (and (adjacent ?to ?pawn) (our-pawn ?pawn) (ahead ?pawn ?to) (distinct ?pawn ?man) (clear-run ?pawn)) 1 0))
(define-trait (outruns ?man ?to) "1 for a passed pawn whom their king then cannot catch."
  (if (and (pawn ?man) (outruns-king ?to) (clear-run ?to)) 1 0))
(define-trait (pawn-rank ?man ?to) "The ranks beyond the third that a pawn reaches." (if (pawn ?man) (- (rank ?to) 3) 0))
(define-trait (levers ?man ?to) "1 for a pawn who comes to attack a pawn."
  (if (and (pawn ?man) (would-attack ?man ?to ?pawn) (their-pawn ?pawn)) 1 0))
(define-trait (fixes ?man ?to) "1 for a pawn who comes to stand against a pawn."
  (if (and (pawn ?man) (adjacent ?to ?pawn) (their-pawn ?pawn) (next-square ?pawn ?to)) 1 0))
(define-trait (leads-majority ?man ?to) "For a pawn, how many more pawns we have than they on his file and the two beside it."
  (if (pawn ?man)
      (- (count ?pawn (our-pawn ?pawn) (<= (abs (- (file ?pawn) (file ?to))) 1))
         (count ?pawn (their-pawn ?pawn) (<= (abs (- (file ?pawn) (file ?to))) 1)))
      0))
(define-trait (far-from-king ?man ?to) "For a pawn in an ending, the files between him and their king."
  (if (and (pawn ?man) (ending) (their-king ?king)) (abs (- (file ?to) (file ?king))) 0))

;;; Our own king.

(define-trait (ignores-mate ?man ?to) "1 for a move without check while they seem to threaten mate."
  (if (and (not (checks ?man ?to)) (for-them (ours ?enemy) (>= (value ?enemy) 5) (mating-move ?enemy _))) 1 0))
(define-trait (king-exposure ?man ?to) "For a king move, the squares next to his new one that they attack."
  (if (king ?man) (count ?square (adjacent ?to ?square) (exists (guards _ ?square))) 0))
(define-trait (king-steps-up ?man ?to) "For a king move with a queen against him, the ranks that he advances."
  (if (and (king ?man) (theirs ?queen) (queen ?queen)) (- (rank ?to) (rank ?man)) 0))
(define-trait (covers-threat ?man ?to) "The squares of the threat that the man then guards."
  (count ?square (threat-step _ ?square) (would-attack ?man ?to ?square)))
(define-trait (shields-king ?man ?to) "The men of ours that guard a man who goes next to our king."
  (if (and (our-king ?king) (adjacent ?king ?to))
      (count ?guard (ours ?guard) (attacks ?guard ?to) (distinct ?guard ?man)) 0))

;;; The position as a whole. These tell the ranking when to expect a combination at all.

(define-trait (pressure ?man ?to) "Our pieces that bear on their king." (king-pressure))
(define-trait (cramped-king ?man ?to) "How many moves their king is short of three." (max 0 (- 3 (king-room))))
(define-trait (behind ?man ?to) "The material that we are down." (max 0 (- (balance))))
(define-trait (ahead-by ?man ?to) "The material that we are up." (max 0 (balance)))
(define-trait (in-ending ?man ?to) "1 in an ending." (if (ending) 1 0))
(define-trait (queen-near ?man ?to) "How much nearer than five steps another queen of ours is to their king."
  (most (max 0 (- 5 (distance ?queen ?king))) (ours ?queen) (queen ?queen) (distinct ?queen ?man) (their-king ?king)))
(define-trait (follow-up-checks ?man ?to) "For a move near their king, our other pieces that have a check or could get one."
  (if (near-their-king ?to)
      (count ?other (their-king ?king) (ours ?other) (piece ?other) (distinct ?other ?man)
             (exists (attacks-if ?man ?to ?other ?square) (king-zone ?king ?square)))
      0))
(define-trait (king-defenders ?man ?to) "Their pieces that guard a square next to their king."
  (count ?guard (their-king ?king) (adjacent ?king ?square) (guards ?guard ?square) (piece ?guard)))
