;;; Strategic move features
;;; Only the strategic policy uses these. It also has weights for pairs of them, so that
;;; "by a knight" with "to the edge" can count for more than the two apart.

;;; Where from, and where to.

(define-trait (by-bishop ?man ?to) "1 if a bishop moves." (if (bishop ?man) 1 0) #:for strategy)
(define-trait (castles ?man ?to) "1 for castling." (if (and (king ?man) (= (distance ?man ?to) 2)) 1 0) #:for strategy)
(define-trait (from-first-rank ?man ?to) "1 for a move from our first rank." (if (= (rank ?man) 1) 1 0) #:for strategy)
(define-trait (from-second-rank ?man ?to) "1 for a move from our second rank." (if (= (rank ?man) 2) 1 0) #:for strategy)
(define-trait (from-their-half ?man ?to) "1 for a move from their half of the board." (if (>= (rank ?man) 5) 1 0) #:for strategy)
(define-trait (from-edge-file ?man ?to) "1 for a move from the a-file or the h-file."
  (if (or (= (file ?man) a) (= (file ?man) h)) 1 0) #:for strategy)
(define-trait (from-central-file ?man ?to) "1 for a move from the d-file or the e-file."
  (if (central-file ?man) 1 0) #:for strategy)
(define-trait (to-first-rank ?man ?to) "1 for a move to our first rank." (if (= (rank ?to) 1) 1 0) #:for strategy)
(define-trait (to-second-rank ?man ?to) "1 for a move to our second rank." (if (= (rank ?to) 2) 1 0) #:for strategy)
(define-trait (to-third-rank ?man ?to) "1 for a move to our third rank." (if (= (rank ?to) 3) 1 0) #:for strategy)
(define-trait (to-fourth-rank ?man ?to) "1 for a move to our fourth rank." (if (= (rank ?to) 4) 1 0) #:for strategy)
(define-trait (to-fifth-rank ?man ?to) "1 for a move to our fifth rank." (if (= (rank ?to) 5) 1 0) #:for strategy)
(define-trait (to-sixth-rank ?man ?to) "1 for a move to our sixth rank." (if (= (rank ?to) 6) 1 0) #:for strategy)
(define-trait (to-seventh-rank ?man ?to) "1 for a move to our seventh rank." (if (= (rank ?to) 7) 1 0) #:for strategy)
(define-trait (to-edge-file ?man ?to) "1 for a move to the a-file or the h-file."
  (if (or (= (file ?to) a) (= (file ?to) h)) 1 0) #:for strategy)
(define-trait (to-knights-file ?man ?to) "1 for a move to the b-file or the g-file."
  (if (or (= (file ?to) b) (= (file ?to) g)) 1 0) #:for strategy)
(define-trait (to-bishops-file ?man ?to) "1 for a move to the c-file or the f-file."
  (if (or (= (file ?to) c) (= (file ?to) f)) 1 0) #:for strategy)
(define-trait (to-central-file ?man ?to) "1 for a move to the d-file or the e-file." (if (central-file ?to) 1 0) #:for strategy)
(define-trait (on-our-kings-wing ?man ?to) "1 for a move to the wing that our king is on."
  (if (and (our-king ?king) (same-wing ?king ?to)) 1 0) #:for strategy)
(define-trait (on-their-kings-wing ?man ?to) "1 for a move to the wing that their king is on."
  (if (and (their-king ?king) (same-wing ?king ?to)) 1 0) #:for strategy)
(define-trait (strides ?man ?to) "The length of the move in king's steps, minus one." (- (distance ?man ?to) 1) #:for strategy)
(define-trait (sidesteps ?man ?to) "1 for a move along a rank." (if (= (rank ?man) (rank ?to)) 1 0) #:for strategy)
(define-trait (nears-the-enemy-king ?man ?to) "How much nearer to their king the moved piece comes."
  (most (- (distance ?man ?king) (distance ?to ?king)) (their-king ?king)) #:for strategy)

;;; How secure the piece is.

(define-trait (lands-guarded ?man ?to) "The number of our other pieces that guard the destination."
  (count ?other (attacks ?other ?to) (ours ?other) (distinct ?other ?man)) #:for strategy)
(define-trait (lands-backed ?man ?to) "1 if another pawn of ours guards the destination."
  (if (and (attacks ?pawn ?to) (our-pawn ?pawn) (distinct ?pawn ?man)) 1 0) #:for strategy)
(define-trait (lands-before-a-pawn ?man ?to) "1 if a pawn of theirs attacks the destination."
  (if (pawn-guarded ?to) 1 0) #:for strategy)
(define-trait (was-loose ?man ?to) "1 if nothing guarded the piece before it moved."
  (if (for-them (loose ?man)) 1 0) #:for strategy)
(define-trait (was-attacked ?man ?to) "The number of their pieces that attacked the piece before it moved."
  (guards-of ?man) #:for strategy)
(define-trait (invites-a-kick ?man ?to) "1 if a pawn of theirs could safely come to attack the destination."
  (if (can-be-kicked ?to) 1 0) #:for strategy)
(define-trait (avoids-a-kick ?man ?to) "1 if a pawn of theirs could safely come to attack the square that the piece leaves."
  (if (can-be-kicked ?man) 1 0) #:for strategy)
(define-trait (invites-a-hit ?man ?to) "1 if a cheaper minor or major piece could then come safely to attack the moved piece."
  (if (and (theirs ?enemy) (piece ?enemy) (< (value ?enemy) (value ?man)) (not (king ?man))
           (vantage ?enemy ?to ?post) (can-move ?enemy ?post) (safe ?enemy ?post)) 1 0) #:for strategy)
(define-trait (leaves-a-line ?man ?to)
  "For a king or queen move, how many fewer rooks and bishops of theirs are then in line with the piece."
  (if (>= (value ?man) 9)
      (- (count ?enemy (theirs ?enemy) (slider ?enemy) (< (value ?enemy) 9) (aims-at ?enemy ?man))
         (count ?enemy (theirs ?enemy) (slider ?enemy) (< (value ?enemy) 9) (aims-at ?enemy ?to)))
      0) #:for strategy)
(define-trait (to-a-hole ?man ?to) "1 if no pawn of theirs can ever attack the destination." (if (hole ?to) 1 0) #:for strategy)
(define-trait (to-an-outpost ?man ?to) "1 for a move to an outpost." (if (outpost ?to) 1 0) #:for strategy)
(define-trait (from-an-outpost ?man ?to) "1 for a move from an outpost." (if (outpost ?man) 1 0) #:for strategy)
(define-trait (eyes-outposts ?man ?to) "How many more outposts the piece attacks after the move."
  (- (count ?post (outpost ?post) (would-attack ?man ?to ?post)) (count ?post (outpost ?post) (attacks ?man ?post))) #:for strategy)

;;; What the piece attacks.

(define-trait (gains-safe-scope ?man ?to) "The safe mobility (scope) that a minor or major piece gains by the move."
  (if (piece ?man) (max 0 (- (scope ?man ?to) (scope ?man ?man))) 0) #:for strategy)
(define-trait (loses-safe-scope ?man ?to) "The safe mobility (scope) that a minor or major piece loses by the move."
  (if (piece ?man) (max 0 (- (scope ?man ?man) (scope ?man ?to))) 0) #:for strategy)
(define-trait (was-cramped ?man ?to) "For a minor or major piece, five minus its safe mobility (scope) before the move, or 0."
  (if (piece ?man) (max 0 (- 5 (scope ?man ?man))) 0) #:for strategy)
(define-trait (gains-inroads ?man ?to) "How many more squares of their half the piece attacks after the move."
  (- (count ?square (would-attack ?man ?to ?square) (>= (rank ?square) 5)) (count ?square (attacks ?man ?square) (>= (rank ?square) 5)))
  #:for strategy)
(define-trait (gains-grip ?man ?to) "How many more of the four central squares the piece attacks after the move."
  (- (grip ?man ?to) (grip ?man ?man)) #:for strategy)
(define-trait (gains-siege ?man ?to) "How many more squares of their king zone the piece attacks after the move."
  (- (siege ?man ?to) (siege ?man ?man)) #:for strategy)
(define-trait (gains-cover ?man ?to) "How many more squares next to our king the piece guards after the move."
  (- (cover ?man ?to) (cover ?man ?man)) #:for strategy)
(define-trait (opens-lines ?man ?to) "The number of squares that the move opens to our other sliders."
  (count ?square (attacks ?other ?man) (ours ?other) (slider ?other) (attacks-if ?man ?to ?other ?square) (not (attacks ?other ?square)))
  #:for strategy)
(define-trait (shuts-lines ?man ?to) "The number of squares that the move closes to our other sliders."
  (count ?square (attacks ?other ?to) (ours ?other) (slider ?other) (distinct ?other ?man)
         (attacks ?other ?square) (not (attacks-if ?man ?to ?other ?square))) #:for strategy)
(define-trait (opens-their-lines ?man ?to) "The number of squares that the move opens to their sliders."
  (count ?square (guards ?other ?man) (slider ?other) (attacks-if ?man ?to ?other ?square) (not (attacks ?other ?square))) #:for strategy)
(define-trait (shuts-their-lines ?man ?to) "The number of squares that the move closes to their sliders."
  (count ?square (guards ?other ?to) (slider ?other) (attacks ?other ?square) (not (attacks-if ?man ?to ?other ?square))) #:for strategy)
(define-trait (frees-a-square ?man ?to) "1 if a knight or bishop of ours could go to the vacated square, and gain mobility by it."
  (if (and (attacks ?other ?man) (ours ?other) (minor ?other) (> (scope ?other ?man) (scope ?other ?other))) 1 0) #:for strategy)
(define-trait (hits-more-men ?man ?to) "How many more of their pieces that no pawn guards the piece attacks after the move."
  (- (count ?enemy (would-attack ?man ?to ?enemy) (theirs ?enemy) (not (pawn-guarded ?enemy)))
     (count ?enemy (attacks ?man ?enemy) (theirs ?enemy) (not (pawn-guarded ?enemy)))) #:for strategy)
(define-trait (adds-pressure ?man ?to) "1 for a new attack on a piece that we already attack."
  (if (and (would-attack ?man ?to ?enemy) (theirs ?enemy) (not (attacks ?man ?enemy)) (> (attackers-of ?enemy) 0)) 1 0) #:for strategy)
(define-trait (drops-a-threat ?man ?to) "The most that the piece could have won by a capture that it passes up."
  (most (max 0 (exchange ?man ?enemy)) (attacks ?man ?enemy) (theirs ?enemy) (distinct ?enemy ?to)) #:for strategy)
(define-trait (supports-more-men ?man ?to) "How many more attacked pieces of ours the piece guards after the move."
  (- (count ?friend (would-attack ?man ?to ?friend) (ours ?friend) (distinct ?friend ?man) (exists (guards _ ?friend)))
     (count ?friend (attacks ?man ?friend) (ours ?friend) (exists (guards _ ?friend)))) #:for strategy)
(define-trait (ties-up-loose-men ?man ?to)
  "The number of our loose pieces that the moved piece comes to guard, minus those that it leaves loose."
  (- (count ?friend (would-attack ?man ?to ?friend) (distinct ?friend ?man) (for-them (loose ?friend)))
     (count ?friend (attacks ?man ?friend) (ours ?friend) (not (king ?friend)) (= (attackers-of ?friend) 1) (not (would-attack ?man ?to ?friend))))
  #:for strategy)
(define-trait (aims-at-royalty ?man ?to) "For a slider, how many more of their king and queens it x-rays after the move."
  (if (slider ?man)
      (- (count ?back (would-attack ?man ?to ?front) (man ?front) (would-x-ray ?man ?to ?front ?back) (theirs ?back) (>= (value ?back) 9))
         (count ?back (attacks ?man ?front) (man ?front) (x-rays ?man ?front ?back) (theirs ?back) (>= (value ?back) 9)))
      0) #:for strategy)
(define-trait (forms-a-battery ?man ?to) "1 if a slider forms a new battery with another that moves along the same line."
  (if (and (slider ?man) (would-attack ?man ?to ?other) (ours ?other) (slider ?other) (distinct ?other ?man) (attacks ?other ?to)
           (not (attacks ?man ?other))) 1 0) #:for strategy)
(define-trait (takes-their-squares ?man ?to)
  "The number of empty squares in reach of their minor pieces that the piece newly attacks, minus those that it gives up."
  (- (count ?square (would-attack ?man ?to ?square) (empty ?square) (guards ?enemy ?square) (minor ?enemy) (not (attacks ?man ?square)))
     (count ?square (attacks ?man ?square) (empty ?square) (guards ?enemy ?square) (minor ?enemy) (not (would-attack ?man ?to ?square))))
  #:for strategy)
(define-trait (backs-a-break ?man ?to) "1 if the piece comes to guard the square of a pawn break of ours."
  (if (and (our-pawn ?pawn) (distinct ?pawn ?man) (can-move ?pawn ?square) (would-attack ?man ?to ?square) (not (attacks ?man ?square))
           (lever ?pawn ?square _)) 1 0) #:for strategy)
(define-trait (meets-a-break ?man ?to) "1 if the piece comes to guard the square of a pawn break of theirs."
  (if (and (their-pawn ?pawn) (can-move ?pawn ?square) (would-attack ?man ?to ?square) (not (attacks ?man ?square))
           (for-them (lever ?pawn ?square _))) 1 0) #:for strategy)

;;; Files.

(define-trait (to-an-open-file ?man ?to) "1 for a move from another file to an open file."
  (if (and (open-file ?to) (not (= (file ?man) (file ?to)))) 1 0) #:for strategy)
(define-trait (to-a-clear-file ?man ?to) "1 for a move from another file to one without a pawn of ours."
  (if (and (clear-file ?to) (not (= (file ?man) (file ?to)))) 1 0) #:for strategy)
(define-trait (off-a-clear-file ?man ?to) "1 for leaving a file without a pawn of ours."
  (if (and (clear-file ?man) (not (= (file ?man) (file ?to)))) 1 0) #:for strategy)
(define-trait (to-a-tense-file ?man ?to) "1 for a move from another file to one on which a pawn can capture a pawn."
  (if (and (our-pawn ?pawn) (attacks ?pawn ?enemy) (their-pawn ?enemy) (not (= (file ?man) (file ?to)))
           (or (= (file ?pawn) (file ?to)) (= (file ?enemy) (file ?to)))) 1 0) #:for strategy)
(define-trait (shuts-in-a-rook ?man ?to)
  "1 if the move leaves a rook of ours between the moved piece and the corner on our first rank."
  (if (and (= (rank ?to) 1) (ours ?rook) (rook ?rook) (distinct ?rook ?man) (= (rank ?rook) 1) (same-wing ?rook ?to)
           (< (centrality ?rook) (centrality ?to))) 1 0) #:for strategy)
(define-trait (stands-before-our-pawn ?man ?to) "1 for stepping right in front of a pawn of ours, and -1 for stepping away."
  (- (if (and (adjacent ?to ?pawn) (our-pawn ?pawn) (distinct ?pawn ?man) (ahead ?pawn ?to)) 1 0)
     (if (and (adjacent ?man ?pawn) (our-pawn ?pawn) (ahead ?pawn ?man)) 1 0)) #:for strategy)
(define-trait (stands-before-their-pawn ?man ?to) "1 for stepping right in front of a pawn of theirs, and -1 for stepping away."
  (- (if (and (adjacent ?to ?pawn) (their-pawn ?pawn) (ahead ?pawn ?to)) 1 0)
     (if (and (adjacent ?man ?pawn) (their-pawn ?pawn) (ahead ?pawn ?man)) 1 0)) #:for strategy)

;;; Pawn moves and trades.

(define-trait (was-in-tension ?man ?to) "1 if a pawn of theirs attacked the piece before it moved."
  (if (pawn-guarded ?man) 1 0) #:for strategy)
(define-trait (forms-a-phalanx ?man ?to) "How many more pawns of ours stand beside the piece on its rank after the move."
  (- (count ?pawn (adjacent ?to ?pawn) (our-pawn ?pawn) (= (rank ?pawn) (rank ?to)) (distinct ?pawn ?man))
     (count ?pawn (adjacent ?man ?pawn) (our-pawn ?pawn) (= (rank ?pawn) (rank ?man)))) #:for strategy)
(define-trait (leaves-holes ?man ?to)
  "For a pawn move, the number of squares on our third and fourth ranks that no pawn of ours can guard any more."
  (if (pawn ?man)
      (count ?square (could-attack ?man ?square) (<= (rank ?square) (min 4 (rank ?to)))
             (not (our-pawn ?other) (distinct ?other ?man) (could-attack ?other ?square)))
      0) #:for strategy)
(define-trait (outruns-support ?man ?to) "1 if a pawn moves to where no pawn of ours could come to guard it."
  (if (and (pawn ?man) (not (can-be-backed ?to))) 1 0) #:for strategy)
(define-trait (moves-a-weak-pawn ?man ?to) "1 if an isolated or backward pawn moves."
  (if (or (isolated-pawn ?man) (backward-pawn ?man)) 1 0) #:for strategy)
(define-trait (undoubles ?man ?to) "1 if a doubled pawn moves." (if (doubled-pawn ?man) 1 0) #:for strategy)
(define-trait (doubles-our-pawns ?man ?to) "1 if a pawn captures onto a file with another pawn of ours."
  (if (and (pawn ?man) (holds-theirs ?to) (not (clear-file ?to))) 1 0) #:for strategy)
(define-trait (loosens-shelter ?man ?to) "1 if a pawn of our king's shelter moves in a middlegame."
  (if (and (shelter-pawn ?man) (middlegame)) 1 0) #:for strategy)
(define-trait (suits-our-bishop ?man ?to)
  "For a pawn move, our bishops on the other colour than the destination, minus those on its colour."
  (if (pawn ?man)
      (- (count ?bishop (ours ?bishop) (bishop ?bishop)) (* 2 (count ?bishop (ours ?bishop) (bishop ?bishop) (same-colour ?bishop ?to))))
      0) #:for strategy)
(define-trait (hits-a-supporting-pawn ?man ?to) "1 for attacking or capturing a pawn that guards a piece or pawn."
  (if (and (their-pawn ?pawn) (or (same ?pawn ?to) (would-attack ?man ?to ?pawn)) (attacks ?pawn ?ward) (theirs ?ward)) 1 0) #:for strategy)
(define-trait (takes-a-bishop ?man ?to) "1 for taking a bishop." (if (and (bishop ?victim) (same ?victim ?to)) 1 0) #:for strategy)
(define-trait (takes-a-knight ?man ?to) "1 for taking a knight." (if (and (knight ?victim) (same ?victim ?to)) 1 0) #:for strategy)
(define-trait (trades-up ?man ?to)
  "If the move makes or offers an even trade of minor or major pieces, how much more safe mobility theirs has than ours."
  (most (- (count ?square (attacks ?enemy ?square) (not (theirs ?square)) (not (pawn-backed ?square))) (scope ?man ?man))
        (piece ?man) (theirs ?enemy) (= (value ?enemy) (value ?man)) (or (same ?enemy ?to) (attacks ?enemy ?to))) #:for strategy)
(define-trait (meets-an-equal ?man ?to) "1 if a minor or major piece moves to where one of equal value attacks it."
  (if (and (piece ?man) (guards ?enemy ?to) (= (value ?enemy) (value ?man))) 1 0) #:for strategy)
(define-trait (declines-a-trade ?man ?to) "1 if a minor or major piece that one of equal value attacks moves without capturing."
  (if (and (piece ?man) (empty ?to) (guards ?enemy ?man) (= (value ?enemy) (value ?man))) 1 0) #:for strategy)
(define-trait (spoils-their-pawns ?man ?to) "1 for a capture that only a pawn can recapture, which is then doubled."
  (if (and (holds-theirs ?to) (pawn-guarded ?to) (not (guards ?guard ?to) (not (pawn ?guard)))
           (their-pawn ?other) (distinct ?other ?to) (= (file ?other) (file ?to))) 1 0) #:for strategy)

;;; The position as a whole. These count only in pairs.

(define-trait (men-at-home ?man ?to) "The number of our undeveloped knights and bishops."
  (count ?piece (undeveloped ?piece)) #:for strategy)
(define-trait (king-in-the-centre ?man ?to) "1 if our king is on a central file in a middlegame."
  (if (and (our-king ?king) (central-file ?king) (middlegame)) 1 0) #:for strategy)
(define-trait (opposite-wings ?man ?to) "1 if the kings are three files apart or more."
  (if (and (our-king ?king) (their-king ?enemy) (>= (abs (- (file ?king) (file ?enemy))) 3)) 1 0) #:for strategy)
(define-trait (queens-off ?man ?to) "1 if they have no queen." (if (and (theirs ?queen) (queen ?queen)) 0 1) #:for strategy)
(define-trait (pieces-gone ?man ?to) "Twelve minus the number of minor and major pieces on the board, or 0."
  (max 0 (- 12 (count ?piece (piece ?piece)))) #:for strategy)
(define-trait (locked-centre ?man ?to) "The number of our blocked pawns on the d-file and the e-file."
  (count ?pawn (our-pawn ?pawn) (central-file ?pawn) (blocked-pawn ?pawn)) #:for strategy)
(define-trait (king-under-fire ?man ?to) "The number of their minor and major pieces that attack a square next to our king."
  (king-peril) #:for strategy)
