;;; The maps from which the goals are made.

;;; The empty board.

(define-map middle-files "From 0 on an edge file to 3." (min (- file 1) (- 8 file)))
(define-map middle-ground "From 0 in a corner to 6 in the centre." (+ middle-files (min (- rank 1) (- 8 rank))))
(define-map centre "The four central squares." (= middle-ground 6))
(define-map broad-centre "The sixteen squares from c3 to f6." (* (>= middle-files 2) (>= rank 3) (>= 6 rank)))
(define-map edge "The a-file and the h-file." (no middle-files))
(define-map advance "From 0 on our first rank to 7." (- rank 1))
(define-map home "Our first rank." (= rank 1))
(define-map their-half "Our fifth rank and beyond." (>= rank 5))
(define-map nearing-queen "Grows ever faster with the rank." (* advance advance 0.1))
(define-map dark "The dark squares." (no light))

;;; The men, and what they attack.

(define-map minors "Our knights and bishops." (+ knights bishops))
(define-map majors "Our rooks and queens." (+ rooks queens))
(define-map pieces "Our men but the king and the pawns." (+ minors majors))
(define-map our-men "All our men." (+ pieces pawns king))
(define-map all-men "The men of both sides." (+ our-men (their our-men)))
(define-map all-pawns "The pawns of both sides." (+ pawns (their pawns)))
(define-map force "The value of each of our pieces." (+ (* 3 minors) (* 5 rooks) (* 9 queens)))
(define-map lead-in-material "On every square, our material less theirs." (sum (- (+ force pawns) (their (+ force pawns)))))

(define-map pawn-attacks "How many of our pawns attack each square." (beside (forward pawns)))
(define-map knight-attacks "The same for knights." (leaps knights))
(define-map bishop-attacks "The same for bishops." (diagonals bishops all-men))
(define-map rook-attacks "The same for rooks." (straights rooks all-men))
(define-map queen-attacks "The same for queens." (+ (diagonals queens all-men) (straights queens all-men)))
(define-map king-attacks "The squares next to our king." (- (spread king) king))
(define-map minor-attacks "The attacks of our knights and bishops." (+ knight-attacks bishop-attacks))
(define-map piece-attacks "The attacks of our pieces." (+ minor-attacks rook-attacks queen-attacks))
(define-map all-attacks "The attacks of all our men." (+ pawn-attacks piece-attacks king-attacks))
(define-map control "Our attacks less theirs." (- all-attacks (their all-attacks)))
(define-map bishop-x-rays "What our bishops would attack if only the pawns stood." (diagonals bishops all-pawns))
(define-map major-x-rays "What our rooks and queens would attack on files and ranks if only the pawns stood." (straights majors all-pawns))

(define-map free "The squares to which a piece could go without a pawn taking him." (no (+ pawns king (their pawn-attacks))))
(define-map secure "The squares without a man of ours on which a piece could stand without loss, as far as counting shows."
  (* (no (+ our-men (their pawn-attacks))) (max (no (their all-attacks)) (any control))))
(define-map mobility "On each of our pieces, the free squares that he attacks." (* pieces (seen free)))
(define-map secure-moves "On each of our pieces, the secure squares that he attacks." (* pieces (seen secure)))
(define-map knight-reach "What our knights could attack after a secure move." (any (leaps (* knight-attacks secure))))
(define-map their-loose "Their men whom nothing guards." (their (* (- our-men king) (no all-attacks))))
(define-map bishop-reach "What our bishops could attack after a secure move." (any (diagonals (* bishop-attacks secure) all-men)))
(define-map fork-squares "The secure squares from which a knight of ours would attack two men worth taking."
  (* knight-attacks secure (> (leaps (+ (their (+ majors king)) their-loose)) 1)))
(define-map pinned-prey "Their pieces whom a bishop or rook of ours attacks, and who stand in line with a dearer man."
  (* (their pieces) (+ (* bishop-attacks (diagonals (their (+ king majors)) all-men)) (* rook-attacks (straights (their (+ king queens)) all-men)))))
(define-map their-targets "Their men whom no pawn guards." (their (* (- our-men king) (no pawn-attacks))))

;;; The pawns.

(define-map pawn-ways "The squares in front of our pawns." (ahead pawns))
(define-map pawn-files "The files with a pawn of ours." (any (+ pawn-ways pawns (their (ahead (their pawns))))))
(define-map open-files "The files with no pawn." (no (+ pawn-files (their pawn-files))))
(define-map half-open-files "The files with a pawn of theirs, and none of ours." (> (their pawn-files) pawn-files))
(define-map pawn-reach "What our pawns attack, or could after advancing." (any (beside pawn-ways)))
(define-map holes "What no pawn of theirs can ever attack." (no (their pawn-reach)))
(define-map outposts "The holes on our fourth to sixth rank that our pawns guard." (* holes (any pawn-attacks) (>= rank 4) (>= 6 rank)))
(define-map single-steps "The squares to which our pawns can step." (* (forward pawns) (no all-men)))
(define-map pawn-steps "The squares to which our pawns can advance." (+ single-steps (* (forward single-steps) (= rank 4) (no all-men))))
(define-map sound-steps "Those of them on which a pawn would not just be lost."
  (* pawn-steps (>= (+ control pawn-attacks) 0) (>= pawn-attacks (their pawn-attacks))))
(define-map stings "What our pawns could attack after a sound step." (any (beside (forward sound-steps))))
(define-map breaks "The steps by which a pawn of ours would attack one of theirs." (* pawn-steps (any (their pawn-attacks))))
(define-map blocked "Our pawns with a pawn of theirs in front." (* pawns (back (their pawns))))
(define-map isolated "Our pawns with none on the next files." (* pawns (no (beside pawn-files))))
(define-map backward "Our pawns whom none can guard, and whose next square a pawn guards."
  (* (- pawns isolated) (no (back pawn-reach)) (any (back (their pawn-attacks)))))
(define-map unopposed "The squares with no pawn of theirs in front." (no (their pawn-ways)))
(define-map passed "Our passed pawns." (* pawns holes unopposed))
(define-map passers-by-rank "Our passed pawns, each by how near he is to queening." (* passed nearing-queen))
(define-map tension "Our pawns who can take a pawn." (* pawns (any (their pawn-attacks))))
(define-map tense-files "The files on which a pawn of ours can take a pawn, or that he would take onto."
  (any (+ (ahead (+ tension (their tension))) (their (ahead (+ tension (their tension)))))))
(define-map own-colour-load "On each square, our pawns of its colour." (+ (* light (sum (* pawns light))) (* dark (sum (* pawns dark)))))
(define-map bishop-colours "On each square, our bishops of its colour." (+ (* light (sum (* bishops light))) (* dark (sum (* bishops dark)))))

;;; The kings.

(define-map kings-wing "The half of the board with our king." (= (>= file 5) (sum (* king (>= file 5)))))

(define-map zone "Our king's square, its neighbours, and the three in front of those." (any (+ (spread king) (forward (spread king)))))
(define-map near-king "From 4 next to our king to 0 five steps away."
  (+ (spread king) (spread (spread king)) (spread (spread (spread king))) (spread (spread (spread (spread king))))))
(define-map king-files "Our king's file and the two beside it, from his rank on." (any (+ (ahead (spread king)) (* king-attacks home))))
(define-map has-queen "1 on every square if we have a queen." (any (sum queens)))
(define-map breaches "The squares next to their king that we attack, and that at most he and the queen guard."
  (* (their king-attacks) (any all-attacks) (no (their (+ pawn-attacks minor-attacks rook-attacks)))))
(define-map king-diagonals "The squares from which a bishop would check their king." (diagonals (their king) all-men))
(define-map king-straights "The squares from which a rook would." (straights (their king) all-men))
(define-map checks-at-hand "The squares on which a piece of ours can check."
  (* (no our-men) (any (+ (* knight-attacks (leaps (their king))) (* (+ bishop-attacks queen-attacks) king-diagonals)
                          (* (+ rook-attacks queen-attacks) king-straights)))))
(define-map secure-checks "Those of them that they do not guard, or that are breaches twice attacked."
  (* checks-at-hand (max (no (their all-attacks)) (* breaches (> all-attacks 1)))))
(define-map besiegers "Our pieces that attack the zone of their king." (* pieces (any (seen (their zone)))))
(define-map onslaught "On every square, the weight of our attack on their king."
  (* 0.1 (sum (+ (* piece-attacks (their zone)) (* 2 besiegers) (* 2 breaches) (* 3 secure-checks) checks-at-hand))))

;;; The move.

(define-map victims "The man whom the move has taken." (- (before (their our-men)) (their our-men)))
(define-map is-trade "1 on every square if a piece has been taken for his worth." (* (sum (* victims (before (their pieces)))) (= exchange 0)))
