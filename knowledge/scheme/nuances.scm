;;; Traits of a move that only the strategic ranking weighs. It also weighs them in pairs, so that
;;; "by a knight" with "to the edge" can count for more than the two apart.

;;; Where from, and where to.

(define-trait (by-bishop ?man ?to) "1 for a bishop." (if (bishop ?man) 1 0) #:for strategy)
(define-trait (castles ?man ?to) "1 for castling." (if (and (king ?man) (= (distance ?man ?to) 2)) 1 0) #:for strategy)
(define-trait (from-first-rank ?man ?to) "1 from our first rank." (if (= (rank ?man) 1) 1 0) #:for strategy)
(define-trait (from-second-rank ?man ?to) "1 from our second rank." (if (= (rank ?man) 2) 1 0) #:for strategy)
(define-trait (from-their-half ?man ?to) "1 from their half." (if (>= (rank ?man) 5) 1 0) #:for strategy)
(define-trait (from-edge-file ?man ?to) "1 from the a-file or the h-file." (if (or (= (file ?man) a) (= (file ?man) h)) 1 0) #:for strategy)
(define-trait (from-central-file ?man ?to) "1 from the d-file or the e-file." (if (central-file ?man) 1 0) #:for strategy)
(define-trait (to-first-rank ?man ?to) "1 to our first rank." (if (= (rank ?to) 1) 1 0) #:for strategy)
(define-trait (to-second-rank ?man ?to) "1 to our second rank." (if (= (rank ?to) 2) 1 0) #:for strategy)
(define-trait (to-third-rank ?man ?to) "1 to our third rank." (if (= (rank ?to) 3) 1 0) #:for strategy)
(define-trait (to-fourth-rank ?man ?to) "1 to our fourth rank." (if (= (rank ?to) 4) 1 0) #:for strategy)
(define-trait (to-fifth-rank ?man ?to) "1 to our fifth rank." (if (= (rank ?to) 5) 1 0) #:for strategy)
(define-trait (to-sixth-rank ?man ?to) "1 to our sixth rank." (if (= (rank ?to) 6) 1 0) #:for strategy)
(define-trait (to-seventh-rank ?man ?to) "1 to our seventh rank." (if (= (rank ?to) 7) 1 0) #:for strategy)
(define-trait (to-edge-file ?man ?to) "1 to the a-file or the h-file." (if (or (= (file ?to) a) (= (file ?to) h)) 1 0) #:for strategy)
(define-trait (to-knights-file ?man ?to) "1 to the b-file or the g-file." (if (or (= (file ?to) b) (= (file ?to) g)) 1 0) #:for strategy)
(define-trait (to-bishops-file ?man ?to) "1 to the c-file or the f-file." (if (or (= (file ?to) c) (= (file ?to) f)) 1 0) #:for strategy)
(define-trait (to-central-file ?man ?to) "1 to the d-file or the e-file." (if (central-file ?to) 1 0) #:for strategy)
(define-trait (on-our-kings-wing ?man ?to) "1 to the half of the board with our king."
  (if (and (our-king ?king) (same-wing ?king ?to)) 1 0) #:for strategy)
(define-trait (on-their-kings-wing ?man ?to) "1 to the half of the board with their king."
  (if (and (their-king ?king) (same-wing ?king ?to)) 1 0) #:for strategy)
(define-trait (strides ?man ?to) "The steps beyond the first." (- (distance ?man ?to) 1) #:for strategy)
(define-trait (sidesteps ?man ?to) "1 along a rank." (if (= (rank ?man) (rank ?to)) 1 0) #:for strategy)
(define-trait (nears-the-enemy-king ?man ?to) "How much nearer to their king the man comes."
  (most (- (distance ?man ?king) (distance ?to ?king)) (their-king ?king)) #:for strategy)

;;; How secure the man is.

(define-trait (lands-guarded ?man ?to) "Our other men who guard the square."
  (count ?other (attacks ?other ?to) (ours ?other) (distinct ?other ?man)) #:for strategy)
(define-trait (lands-backed ?man ?to) "1 if another pawn of ours guards the square."
  (if (and (attacks ?pawn ?to) (our-pawn ?pawn) (distinct ?pawn ?man)) 1 0) #:for strategy)
(define-trait (lands-before-a-pawn ?man ?to) "1 if a pawn of theirs could take the man." (if (pawn-guarded ?to) 1 0) #:for strategy)
(define-trait (was-loose ?man ?to) "1 if nothing guarded the man." (if (for-them (loose ?man)) 1 0) #:for strategy)
(define-trait (was-attacked ?man ?to) "Their men who attacked him." (guards-of ?man) #:for strategy)
(define-trait (invites-a-kick ?man ?to) "1 if a pawn could then come to attack the man." (if (can-be-kicked ?to) 1 0) #:for strategy)
(define-trait (avoids-a-kick ?man ?to) "1 if one could where he stood." (if (can-be-kicked ?man) 1 0) #:for strategy)
(define-trait (invites-a-hit ?man ?to) "1 if a cheaper piece could then come safely to attack the man."
  (if (and (theirs ?enemy) (piece ?enemy) (< (value ?enemy) (value ?man)) (not (king ?man))
           (vantage ?enemy ?to ?post) (can-move ?enemy ?post) (safe ?enemy ?post)) 1 0) #:for strategy)
(define-trait (leaves-a-line ?man ?to) "For the king or queen, how many fewer rooks and bishops of theirs then aim at the man."
  (if (>= (value ?man) 9)
      (- (count ?enemy (theirs ?enemy) (slider ?enemy) (< (value ?enemy) 9) (aims-at ?enemy ?man))
         (count ?enemy (theirs ?enemy) (slider ?enemy) (< (value ?enemy) 9) (aims-at ?enemy ?to)))
      0) #:for strategy)
(define-trait (to-a-hole ?man ?to) "1 if no pawn of theirs can ever attack the square." (if (hole ?to) 1 0) #:for strategy)
(define-trait (to-an-outpost ?man ?to) "1 to an outpost." (if (outpost ?to) 1 0) #:for strategy)
(define-trait (from-an-outpost ?man ?to) "1 from an outpost." (if (outpost ?man) 1 0) #:for strategy)
(define-trait (eyes-outposts ?man ?to) "How many more outposts the man then attacks."
  (- (count ?post (outpost ?post) (would-attack ?man ?to ?post)) (count ?post (outpost ?post) (attacks ?man ?post))) #:for strategy)

;;; What he sees.

(define-trait (gains-safe-scope ?man ?to) "The scope that a piece gains."
  (if (piece ?man) (max 0 (- (scope ?man ?to) (scope ?man ?man))) 0) #:for strategy)
(define-trait (loses-safe-scope ?man ?to) "The scope that a piece loses."
  (if (piece ?man) (max 0 (- (scope ?man ?man) (scope ?man ?to))) 0) #:for strategy)
(define-trait (was-cramped ?man ?to) "How many squares the scope of a piece was short of five."
  (if (piece ?man) (max 0 (- 5 (scope ?man ?man))) 0) #:for strategy)
(define-trait (gains-inroads ?man ?to) "How many more squares of their half the man attacks."
  (- (count ?square (would-attack ?man ?to ?square) (>= (rank ?square) 5)) (count ?square (attacks ?man ?square) (>= (rank ?square) 5)))
  #:for strategy)
(define-trait (gains-grip ?man ?to) "How many more central squares he attacks." (- (grip ?man ?to) (grip ?man ?man)) #:for strategy)
(define-trait (gains-siege ?man ?to) "How many more squares around their king he attacks." (- (siege ?man ?to) (siege ?man ?man)) #:for strategy)
(define-trait (gains-cover ?man ?to) "How many more squares next to our king he guards." (- (cover ?man ?to) (cover ?man ?man)) #:for strategy)
(define-trait (opens-lines ?man ?to) "The squares that our sliders newly see."
  (count ?square (attacks ?other ?man) (ours ?other) (slider ?other) (attacks-if ?man ?to ?other ?square) (not (attacks ?other ?square)))
  #:for strategy)
(define-trait (shuts-lines ?man ?to) "The squares that our other sliders no longer see."
  (count ?square (attacks ?other ?to) (ours ?other) (slider ?other) (distinct ?other ?man)
         (attacks ?other ?square) (not (attacks-if ?man ?to ?other ?square))) #:for strategy)
(define-trait (opens-their-lines ?man ?to) "The squares that their sliders newly see."
  (count ?square (guards ?other ?man) (slider ?other) (attacks-if ?man ?to ?other ?square) (not (attacks ?other ?square))) #:for strategy)
(define-trait (shuts-their-lines ?man ?to) "The squares that their sliders no longer see."
  (count ?square (guards ?other ?to) (slider ?other) (attacks ?other ?square) (not (attacks-if ?man ?to ?other ?square))) #:for strategy)
(define-trait (frees-a-square ?man ?to) "1 if another piece of ours could go where the man stood, and gain scope by it."
  (if (and (attacks ?other ?man) (ours ?other) (minor ?other) (> (scope ?other ?man) (scope ?other ?other))) 1 0) #:for strategy)
(define-trait (hits-more-men ?man ?to) "How many more men of theirs he attacks whom no pawn guards."
  (- (count ?enemy (would-attack ?man ?to ?enemy) (theirs ?enemy) (not (pawn-guarded ?enemy)))
     (count ?enemy (attacks ?man ?enemy) (theirs ?enemy) (not (pawn-guarded ?enemy)))) #:for strategy)
(define-trait (adds-pressure ?man ?to) "1 for a new attack on a man whom we already attack."
  (if (and (would-attack ?man ?to ?enemy) (theirs ?enemy) (not (attacks ?man ?enemy)) (> (attackers-of ?enemy) 0)) 1 0) #:for strategy)
(define-trait (drops-a-threat ?man ?to) "What the man could have won by taking, and no longer attacks."
  (most (max 0 (exchange ?man ?enemy)) (attacks ?man ?enemy) (theirs ?enemy) (distinct ?enemy ?to)) #:for strategy)
(define-trait (supports-more-men ?man ?to) "How many more attacked men of ours he guards."
  (- (count ?friend (would-attack ?man ?to ?friend) (ours ?friend) (distinct ?friend ?man) (exists (guards _ ?friend)))
     (count ?friend (attacks ?man ?friend) (ours ?friend) (exists (guards _ ?friend)))) #:for strategy)
(define-trait (ties-up-loose-men ?man ?to) "The loose men of ours that he comes to guard, less those that he leaves loose."
  (- (count ?friend (would-attack ?man ?to ?friend) (distinct ?friend ?man) (for-them (loose ?friend)))
     (count ?friend (attacks ?man ?friend) (ours ?friend) (not (king ?friend)) (= (attackers-of ?friend) 1) (not (would-attack ?man ?to ?friend))))
  #:for strategy)
(define-trait (aims-at-royalty ?man ?to) "For a slider, how many more of their king and queen he aims at through one man."
  (if (slider ?man)
      (- (count ?back (would-attack ?man ?to ?front) (man ?front) (would-x-ray ?man ?to ?front ?back) (theirs ?back) (>= (value ?back) 9))
         (count ?back (attacks ?man ?front) (man ?front) (x-rays ?man ?front ?back) (theirs ?back) (>= (value ?back) 9)))
      0) #:for strategy)
(define-trait (forms-a-battery ?man ?to) "1 for a slider who comes to stand in line with another that moves alike."
  (if (and (slider ?man) (would-attack ?man ?to ?other) (ours ?other) (slider ?other) (distinct ?other ?man) (attacks ?other ?to)
           (not (attacks ?man ?other))) 1 0) #:for strategy)
(define-trait (takes-their-squares ?man ?to) "The squares of their knights and bishops that he newly attacks, less those that he lets go."
  (- (count ?square (would-attack ?man ?to ?square) (empty ?square) (guards ?enemy ?square) (minor ?enemy) (not (attacks ?man ?square)))
     (count ?square (attacks ?man ?square) (empty ?square) (guards ?enemy ?square) (minor ?enemy) (not (would-attack ?man ?to ?square))))
  #:for strategy)
(define-trait (backs-a-break ?man ?to) "1 if he comes to guard a square on which a pawn of ours could attack a pawn."
  (if (and (our-pawn ?pawn) (distinct ?pawn ?man) (can-move ?pawn ?square) (would-attack ?man ?to ?square) (not (attacks ?man ?square))
           (lever ?pawn ?square _)) 1 0) #:for strategy)
(define-trait (meets-a-break ?man ?to) "The same for a pawn of theirs."
  (if (and (their-pawn ?pawn) (can-move ?pawn ?square) (would-attack ?man ?to ?square) (not (attacks ?man ?square))
           (for-them (lever ?pawn ?square _))) 1 0) #:for strategy)

;;; Files.

(define-trait (to-an-open-file ?man ?to) "1 to an open file from another." (if (and (open-file ?to) (not (= (file ?man) (file ?to)))) 1 0) #:for strategy)
(define-trait (to-a-clear-file ?man ?to) "1 to a file without a pawn of ours from another."
  (if (and (clear-file ?to) (not (= (file ?man) (file ?to)))) 1 0) #:for strategy)
(define-trait (off-a-clear-file ?man ?to) "1 for leaving such a file." (if (and (clear-file ?man) (not (= (file ?man) (file ?to)))) 1 0) #:for strategy)
(define-trait (to-a-tense-file ?man ?to) "1 to a file on which a pawn can take a pawn."
  (if (and (our-pawn ?pawn) (attacks ?pawn ?enemy) (their-pawn ?enemy) (not (= (file ?man) (file ?to)))
           (or (= (file ?pawn) (file ?to)) (= (file ?enemy) (file ?to)))) 1 0) #:for strategy)
(define-trait (shuts-in-a-rook ?man ?to) "1 if another rook of ours is then caught between the man and the edge of our first rank."
  (if (and (= (rank ?to) 1) (ours ?rook) (rook ?rook) (distinct ?rook ?man) (= (rank ?rook) 1) (same-wing ?rook ?to)
           (< (centrality ?rook) (centrality ?to))) 1 0) #:for strategy)
(define-trait (stands-before-our-pawn ?man ?to) "1 for stepping right in front of a pawn of ours, and -1 for stepping away."
  (- (if (and (adjacent ?to ?pawn) (our-pawn ?pawn) (distinct ?pawn ?man) (ahead ?pawn ?to)) 1 0)
     (if (and (adjacent ?man ?pawn) (our-pawn ?pawn) (ahead ?pawn ?man)) 1 0)) #:for strategy)
(define-trait (stands-before-their-pawn ?man ?to) "The same for a pawn of theirs."
  (- (if (and (adjacent ?to ?pawn) (their-pawn ?pawn) (ahead ?pawn ?to)) 1 0)
     (if (and (adjacent ?man ?pawn) (their-pawn ?pawn) (ahead ?pawn ?man)) 1 0)) #:for strategy)

;;; Pawn moves and trades.

(define-trait (was-in-tension ?man ?to) "1 for a man who could be taken by a pawn." (if (pawn-guarded ?man) 1 0) #:for strategy)
(define-trait (forms-a-phalanx ?man ?to) "The pawns of ours that the man then stands beside, less those that he stood beside."
  (- (count ?pawn (adjacent ?to ?pawn) (our-pawn ?pawn) (= (rank ?pawn) (rank ?to)) (distinct ?pawn ?man))
     (count ?pawn (adjacent ?man ?pawn) (our-pawn ?pawn) (= (rank ?pawn) (rank ?man)))) #:for strategy)
(define-trait (leaves-holes ?man ?to) "The squares of our third and fourth ranks that no pawn of ours can then guard."
  (if (pawn ?man)
      (count ?square (could-attack ?man ?square) (<= (rank ?square) (min 4 (rank ?to)))
             (not (our-pawn ?other) (distinct ?other ?man) (could-attack ?other ?square)))
      0) #:for strategy)
(define-trait (outruns-support ?man ?to) "1 for a pawn whom no other could then come to guard." (if (and (pawn ?man) (not (can-be-backed ?to))) 1 0) #:for strategy)
(define-trait (moves-a-weak-pawn ?man ?to) "1 for an isolated or backward pawn." (if (or (isolated-pawn ?man) (backward-pawn ?man)) 1 0) #:for strategy)
(define-trait (undoubles ?man ?to) "1 for a doubled pawn." (if (doubled-pawn ?man) 1 0) #:for strategy)
(define-trait (doubles-our-pawns ?man ?to) "1 for a pawn who takes onto a file with another of ours."
  (if (and (pawn ?man) (holds-theirs ?to) (not (clear-file ?to))) 1 0) #:for strategy)
(define-trait (loosens-shelter ?man ?to) "1 for a pawn of our king's shelter, in a middlegame." (if (and (shelter-pawn ?man) (middlegame)) 1 0) #:for strategy)
(define-trait (suits-our-bishop ?man ?to) "For a pawn, our bishops on the other colour less those on that of the square."
  (if (pawn ?man)
      (- (count ?bishop (ours ?bishop) (bishop ?bishop)) (* 2 (count ?bishop (ours ?bishop) (bishop ?bishop) (same-colour ?bishop ?to))))
      0) #:for strategy)
(define-trait (hits-a-supporting-pawn ?man ?to) "1 for attacking or taking a pawn who guards a man."
  (if (and (their-pawn ?pawn) (or (same ?pawn ?to) (would-attack ?man ?to ?pawn)) (attacks ?pawn ?ward) (theirs ?ward)) 1 0) #:for strategy)
(define-trait (takes-a-bishop ?man ?to) "1 for taking a bishop." (if (and (bishop ?victim) (same ?victim ?to)) 1 0) #:for strategy)
(define-trait (takes-a-knight ?man ?to) "1 for taking a knight." (if (and (knight ?victim) (same ?victim ?to)) 1 0) #:for strategy)
(define-trait (trades-up ?man ?to) "For a piece who can be traded for one of his worth, how much more scope that one has."
  (most (- (count ?square (attacks ?enemy ?square) (not (theirs ?square)) (not (pawn-backed ?square))) (scope ?man ?man))
        (piece ?man) (theirs ?enemy) (= (value ?enemy) (value ?man)) (or (same ?enemy ?to) (attacks ?enemy ?to))) #:for strategy)
(define-trait (meets-an-equal ?man ?to) "1 if a piece of his own worth could then take him."
  (if (and (piece ?man) (guards ?enemy ?to) (= (value ?enemy) (value ?man))) 1 0) #:for strategy)
(define-trait (declines-a-trade ?man ?to) "1 if one could where he stood, and he takes nothing."
  (if (and (piece ?man) (empty ?to) (guards ?enemy ?man) (= (value ?enemy) (value ?man))) 1 0) #:for strategy)
(define-trait (spoils-their-pawns ?man ?to) "1 for a capture that only a pawn can answer, who is then doubled."
  (if (and (holds-theirs ?to) (pawn-guarded ?to) (not (guards ?guard ?to) (not (pawn ?guard)))
           (their-pawn ?other) (distinct ?other ?to) (= (file ?other) (file ?to))) 1 0) #:for strategy)

;;; The position as a whole. These count only in pairs.

(define-trait (men-at-home ?man ?to) "Our undeveloped knights and bishops." (count ?piece (undeveloped ?piece)) #:for strategy)
(define-trait (king-in-the-centre ?man ?to) "1 if our king is on a central file in a middlegame."
  (if (and (our-king ?king) (central-file ?king) (middlegame)) 1 0) #:for strategy)
(define-trait (opposite-wings ?man ?to) "1 if the kings are three files apart or more."
  (if (and (our-king ?king) (their-king ?enemy) (>= (abs (- (file ?king) (file ?enemy))) 3)) 1 0) #:for strategy)
(define-trait (queens-off ?man ?to) "1 if they have no queen." (if (and (theirs ?queen) (queen ?queen)) 0 1) #:for strategy)
(define-trait (pieces-gone ?man ?to) "How many pieces the board is short of twelve." (max 0 (- 12 (count ?piece (piece ?piece)))) #:for strategy)
(define-trait (locked-centre ?man ?to) "Our blocked pawns on the central files."
  (count ?pawn (our-pawn ?pawn) (central-file ?pawn) (blocked-pawn ?pawn)) #:for strategy)
(define-trait (king-under-fire ?man ?to) "Their pieces that bear on our king." (king-peril) #:for strategy)
