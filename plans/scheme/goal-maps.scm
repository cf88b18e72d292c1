;;; The maps that the goal player draws of each position. We are White. Beside these it knows the move
;;; that led here: from and to as maps, and its exchange, what it takes, our lead before it, and any ending.

(let* ([add! add-goal-map!]
       [table (lambda (cell) (list->symboard (map (lambda (square) (cell (square-file square) (square-rank square))) (all-squares))))]
       [fixed! (lambda (name cell) (let ([board (table cell)]) (add! name (lambda (position see) board))))]
       [men! (lambda (name side role) (add! name (lambda (position see) (men-map position side role))))]
       [attacks! (lambda (name side role) (add! name (lambda (position see) (attack-map position side role))))]
       [files (lambda (men) (symboard-fill (symboard-fill men 1) -1))]
       [beside (lambda (board) (symboard-max (symboard-shift board 1 0) (symboard-shift board -1 0)))]
       [nearness (lambda (king) (let* ([one (symboard-spread king)] [two (symboard-spread one)] [three (symboard-spread two)])
                                  (symboard+ one two three (symboard-spread three))))])

  (fixed! 'centrality (lambda (file rank) (+ (min (- file 1) (- 8 file)) (min (- rank 1) (- 8 rank)))))
  (fixed! 'centre (lambda (file rank) (if (and (<= 4 file 5) (<= 4 rank 5)) 1 0)))
  (fixed! 'middle-files (lambda (file rank) (min (- file 1) (- 8 file))))
  (fixed! 'advance (lambda (file rank) (- rank 1)))
  (fixed! 'nearing-queen (lambda (file rank) (/ (* (- rank 1) (- rank 1)) 10.0)))
  (fixed! 'home (lambda (file rank) (if (= rank 1) 1 0)))
  (fixed! 'seventh (lambda (file rank) (if (= rank 7) 1 0)))
  (fixed! 'their-half (lambda (file rank) (if (>= rank 5) 1 0)))
  (fixed! 'castled (lambda (file rank) (if (and (= rank 1) (or (<= file 3) (>= file 7))) 1 0)))

  (add! 'ours (lambda (position see) (men-map position 'white)))
  (add! 'theirs (lambda (position see) (men-map position 'black)))
  (men! 'pawns 'white 'pawn)
  (men! 'knights 'white 'knight)
  (men! 'bishops 'white 'bishop)
  (men! 'rooks 'white 'rook)
  (men! 'queens 'white 'queen)
  (men! 'king 'white 'king)
  (men! 'their-pawns 'black 'pawn)
  (men! 'their-bishops 'black 'bishop)
  (men! 'their-king 'black 'king)
  (add! 'minors (lambda (position see) (symboard+ (see 'knights) (see 'bishops))))
  (add! 'pieces (lambda (position see) (symboard- (see 'ours) (see 'pawns) (see 'king))))

  (add! 'attacks (lambda (position see) (attack-map position 'white)))
  (add! 'their-attacks (lambda (position see) (attack-map position 'black)))
  (attacks! 'pawn-attacks 'white 'pawn)
  (attacks! 'knight-attacks 'white 'knight)
  (attacks! 'bishop-attacks 'white 'bishop)
  (attacks! 'rook-attacks 'white 'rook)
  (attacks! 'queen-attacks 'white 'queen)
  (attacks! 'their-pawn-attacks 'black 'pawn)
  (add! 'losses (lambda (position see) (loss-map position 'white)))
  (add! 'their-losses (lambda (position see) (loss-map position 'black)))
  (add! 'free (lambda (position see) (symboard= (symboard+ (see 'ours) (see 'their-pawn-attacks)) 0)))

  (add! 'zone (lambda (position see) (king-zone-map position 'white)))
  (add! 'their-zone (lambda (position see) (king-zone-map position 'black)))
  (add! 'near-king (lambda (position see) (nearness (see 'king))))
  (add! 'near-their-king (lambda (position see) (nearness (see 'their-king))))

  (add! 'pawn-files (lambda (position see) (files (see 'pawns))))
  (add! 'their-pawn-files (lambda (position see) (files (see 'their-pawns))))
  (add! 'pawn-ways (lambda (position see) (pawn-span-map position 'white)))
  (add! 'their-pawn-ways (lambda (position see) (pawn-span-map position 'black)))
  (add! 'pawn-reach (lambda (position see) (pawn-attack-span-map position 'white)))
  (add! 'holes (lambda (position see) (symboard= (pawn-attack-span-map position 'black) 0)))
  (add! 'isolated (lambda (position see) (symboard> (see 'pawns) (beside (see 'pawn-files)))))
  (add! 'their-isolated (lambda (position see) (symboard> (see 'their-pawns) (beside (see 'their-pawn-files)))))
  (add! 'passed (lambda (position see) (symboard> (symboard* (see 'pawns) (see 'holes)) (see 'their-pawn-ways))))
  (add! 'their-passed (lambda (position see) (symboard> (see 'their-pawns) (symboard+ (see 'pawn-reach) (see 'pawn-ways))))))
