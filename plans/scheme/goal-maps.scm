;;; Maps of the position
;;; The goal player's terms are made from these.

;;; The empty board.

(define-map middle-files "From 0 on an edge file to 3 on a central file." (min (- file 1) (- 8 file)))
(define-map middle-ground "From 0 in a corner to 6 in the centre." (+ middle-files (min (- rank 1) (- 8 rank))))
(define-map centre "The four central squares." (= middle-ground 6))
(define-map broad-centre "The sixteen squares from c3 to f6." (* (>= middle-files 2) (>= rank 3) (>= 6 rank)))
(define-map edge "The a-file and the h-file." (no middle-files))
(define-map advance "From 0 on our first rank to 7 on the last." (- rank 1))
(define-map home "Our first rank." (= rank 1))
(define-map their-half "Our fifth rank and beyond." (>= rank 5))
(define-map nearing-queen "A tenth of the square of the ranks beyond our first, so that it grows quickly towards promotion."
  (* advance advance 0.1))
(define-map dark "The dark squares." (no light))

;;; The pieces, and what they attack.

(define-map minors "Our knights and bishops." (+ knights bishops))
(define-map majors "Our rooks and queens." (+ rooks queens))
(define-map pieces "Our knights, bishops, rooks and queens." (+ minors majors))
(define-map our-men "All our pieces, with the king and the pawns." (+ pieces pawns king))
(define-map all-men "The occupied squares." (+ our-men (their our-men)))
(define-map all-pawns "The pawns of both sides." (+ pawns (their pawns)))
(define-map force "On each of our minor and major pieces, its value." (+ (* 3 minors) (* 5 rooks) (* 9 queens)))
(define-map lead-in-material "On every square, our material less theirs." (sum (- (+ force pawns) (their (+ force pawns)))))

(define-map pawn-attacks "How many of our pawns attack each square." (beside (forward pawns)))
(define-map knight-attacks "How many of our knights attack each square." (leaps knights))
(define-map bishop-attacks "How many of our bishops attack each square." (diagonals bishops all-men))
(define-map rook-attacks "How many of our rooks attack each square." (straights rooks all-men))
(define-map queen-attacks "How many of our queens attack each square." (+ (diagonals queens all-men) (straights queens all-men)))
(define-map king-attacks "The squares next to our king." (- (spread king) king))
(define-map minor-attacks "How many of our knights and bishops attack each square." (+ knight-attacks bishop-attacks))
(define-map piece-attacks "How many of our minor and major pieces attack each square."
  (+ minor-attacks rook-attacks queen-attacks))
(define-map all-attacks "How many of our pieces, of any kind, attack each square." (+ pawn-attacks piece-attacks king-attacks))
(define-map control "On each square, our attackers minus theirs." (- all-attacks (their all-attacks)))
(define-map bishop-x-rays "What our bishops would attack if only the pawns stood." (diagonals bishops all-pawns))
(define-map major-x-rays "What our rooks and queens would attack on files and ranks if only the pawns stood." (straights majors all-pawns))

(define-map free "The mobility area: the squares without our king or pawns that no pawn of theirs attacks."
  (no (+ pawns king (their pawn-attacks))))
(define-map secure "The squares that we do not occupy on which a piece of ours would be safe, by counting attackers and guards."
  (* (no (+ our-men (their pawn-attacks))) (max (no (their all-attacks)) (any control))))
(define-map mobility "On each of our minor and major pieces, the number of squares of the map free that it attacks."
  (* pieces (seen free)))
(define-map secure-moves "On each of our minor and major pieces, the number of safe squares (the map secure) that it attacks."
  (* pieces (seen secure)))
(define-map knight-reach "What our knights could attack after a safe move." (any (leaps (* knight-attacks secure))))
(define-map their-loose "Their pieces and pawns that nothing guards." (their (* (- our-men king) (no all-attacks))))
(define-map bishop-reach "What our bishops could attack after a safe move." (any (diagonals (* bishop-attacks secure) all-men)))
(define-map fork-squares "The safe squares in reach of our knights from which one would attack two pieces worth capturing."
  (* knight-attacks secure (> (leaps (+ (their (+ majors king)) their-loose)) 1)))
(define-map pinned-prey
  "Their minor and major pieces that our bishop or rook attacks, and that stand in line with their king or a major piece worth more than the attacker."
  (* (their pieces) (+ (* bishop-attacks (diagonals (their (+ king majors)) all-men)) (* rook-attacks (straights (their (+ king queens)) all-men)))))
(define-map their-targets "Their pieces and pawns that no pawn guards." (their (* (- our-men king) (no pawn-attacks))))

;;; The pawns.

(define-map pawn-ways "The squares in front of our pawns." (ahead pawns))
(define-map pawn-files "The files with a pawn of ours." (any (+ pawn-ways pawns (their (ahead (their pawns))))))
(define-map open-files "The files with no pawn." (no (+ pawn-files (their pawn-files))))
(define-map half-open-files "The files with a pawn of theirs, and none of ours." (> (their pawn-files) pawn-files))
(define-map pawn-reach "What our pawns attack, or could after advancing." (any (beside pawn-ways)))
(define-map holes "The squares that no pawn of theirs can ever attack." (no (their pawn-reach)))
(define-map outposts "The squares on our fourth to sixth rank that our pawns guard, and no pawn of theirs can ever attack."
  (* holes (any pawn-attacks) (>= rank 4) (>= 6 rank)))
(define-map single-steps "The squares to which our pawns can advance by one step." (* (forward pawns) (no all-men)))
(define-map pawn-steps "The squares to which our pawns can advance by one step or two."
  (+ single-steps (* (forward single-steps) (= rank 4) (no all-men))))
(define-map sound-steps "The squares to which our pawns can advance without simply being lost."
  (* pawn-steps (>= (+ control pawn-attacks) 0) (>= pawn-attacks (their pawn-attacks))))
(define-map stings "What our pawns could attack after a safe advance." (any (beside (forward sound-steps))))
(define-map breaks "The squares to which a pawn of ours can advance to attack one of theirs."
  (* pawn-steps (any (their pawn-attacks))))
(define-map blocked "Our pawns with a pawn of theirs in front." (* pawns (back (their pawns))))
(define-map isolated "Our pawns with no pawn of ours on the adjacent files." (* pawns (no (beside pawn-files))))
(define-map backward "Our backward pawns: their neighbours have gone past them, and a pawn of theirs guards the next square."
  (* (- pawns isolated) (no (back pawn-reach)) (any (back (their pawn-attacks)))))
(define-map unopposed "The squares with no pawn of theirs in front." (no (their pawn-ways)))
(define-map passed "Our passed pawns." (* pawns holes unopposed))
(define-map passers-by-rank "Our passed pawns, each weighted by how near it is to promotion." (* passed nearing-queen))
(define-map tension "Our pawns that can capture a pawn." (* pawns (any (their pawn-attacks))))
(define-map tense-files "The files of the pawns, of either side, that can capture a pawn."
  (any (+ (ahead (+ tension (their tension))) (their (ahead (+ tension (their tension)))))))
(define-map own-colour-load "On each square, the number of our pawns on its colour."
  (+ (* light (sum (* pawns light))) (* dark (sum (* pawns dark)))))
(define-map bishop-colours "On each square, the number of our bishops on its colour."
  (+ (* light (sum (* bishops light))) (* dark (sum (* bishops dark)))))

;;; The kings.

(define-map kings-wing "The wing that our king is on." (= (>= file 5) (sum (* king (>= file 5)))))

(define-map zone "Our king's square, its neighbours, and the three in front of those." (any (+ (spread king) (forward (spread king)))))
(define-map near-king "From 4 next to our king to 0 five steps away."
  (+ (spread king) (spread (spread king)) (spread (spread (spread king))) (spread (spread (spread (spread king))))))
(define-map king-files "Our king's file and the two beside it, from its rank on."
  (any (+ (ahead (spread king)) (* king-attacks home))))
(define-map has-queen "1 on every square if we have a queen." (any (sum queens)))
(define-map breaches "The squares next to their king that we attack, and that at most their king and queen guard."
  (* (their king-attacks) (any all-attacks) (no (their (+ pawn-attacks minor-attacks rook-attacks)))))
(define-map king-diagonals "The squares from which a bishop would check their king." (diagonals (their king) all-men))
(define-map king-straights "The squares from which a rook would check their king." (straights (their king) all-men))
(define-map checks-at-hand "The squares on which a minor or major piece of ours can check."
  (* (no our-men) (any (+ (* knight-attacks (leaps (their king))) (* (+ bishop-attacks queen-attacks) king-diagonals)
                          (* (+ rook-attacks queen-attacks) king-straights)))))
(define-map secure-checks
  "The squares on which we can check safely: unguarded ones, and those next to their king that we attack twice and at most king and queen guard."
  (* checks-at-hand (max (no (their all-attacks)) (* breaches (> all-attacks 1)))))
(define-map besiegers "Our minor and major pieces that attack their king zone." (* pieces (any (seen (their zone)))))
(define-map onslaught "On every square, the weight of our attack on their king."
  (* 0.1 (sum (+ (* piece-attacks (their zone)) (* 2 besiegers) (* 2 breaches) (* 3 secure-checks) checks-at-hand))))

;;; The move.

(define-map victims "The piece that the move has captured." (- (before (their our-men)) (their our-men)))
(define-map is-trade "1 on every square if the move has captured a minor or major piece in an even trade."
  (* (sum (* victims (before (their pieces)))) (= exchange 0)))
