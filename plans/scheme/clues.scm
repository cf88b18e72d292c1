;;; The words of learnt rules
;;; stratagem discover describes a move by every trait, by each branch of move-clue, and by each branch of
;;; link-clue with up to two of square-clue. A mate is described mainly by mate-clue. To add a word of your own,
;;; define one of the four again.

;;; Where a square lies.

(define-pattern (beside-their-king ?square) "The square is next to their king."
  (their-king ?king) (adjacent ?king ?square))
(define-pattern (on-kings-rank ?square) "The square is on the rank of their king."
  (their-king ?king) (= (rank ?square) (rank ?king)))
(define-pattern (on-kings-file ?square) "The square is on the file of their king."
  (their-king ?king) (= (file ?square) (file ?king)))
(define-pattern (on-kings-diagonal ?square) "The square is on a diagonal through their king."
  (their-king ?king) (= (abs (- (file ?square) (file ?king))) (abs (- (rank ?square) (rank ?king)))))
(define-measure (steps-from-their-king ?square) "The distance from the square to their king."
  (most (distance ?square ?king) (their-king ?king)))
(define-pattern (under-our-fire ?square) "A piece or pawn of ours attacks or guards the square."
  (ours ?man) (attacks ?man ?square))

;;; What a move has to do with other pieces and squares.

(define-pattern (supporter ?man ?to ?other) "Another piece of ours would guard the moved one."
  (ours ?other) (distinct ?other ?man) (attacks-if ?man ?to ?other ?to))
(define-pattern (net-piece ?man ?to ?other) "Another piece of ours would cover a square next to their king that the moved one does not."
  (ours ?other) (distinct ?other ?man)
  (exists (beside-their-king ?square) (not (holds-theirs ?square)) (distinct ?square ?to)
          (attacks-if ?man ?to ?other ?square) (not (would-attack ?man ?to ?square))))
(define-pattern (left-to-the-king ?man ?to ?square) "A square next to their king that the moved piece would neither hold nor attack."
  (beside-their-king ?square) (distinct ?square ?to) (not (would-attack ?man ?to ?square)))
(define-pattern (across-the-king ?man ?to ?other) "Another piece of ours stands on the other side of their king's file."
  (their-king ?king) (ours ?other) (distinct ?other ?man)
  (< (* (- (file ?to) (file ?king)) (- (file ?other) (file ?king))) 0))
(define-pattern (lets-go-of ?man ?to ?square) "The moved piece would give up its attack on a square, or its guard of it."
  (attacks ?man ?square) (distinct ?square ?to) (not (would-attack ?man ?to ?square)))
(define-pattern (uncovers ?man ?to ?square) "Once the piece has moved, a slider of ours attacks a square behind it."
  (ours ?slider) (slider ?slider) (attacks ?slider ?man) (x-rays ?slider ?man ?square) (attacks-if ?man ?to ?slider ?square))
(define-pattern (lines-up-with ?man ?to ?back) "The moved piece would x-ray a piece of theirs, through one of either side."
  (slider ?man) (would-attack ?man ?to ?screen) (man ?screen) (would-x-ray ?man ?to ?screen ?back) (theirs ?back))
(define-pattern (left-by-taker ?man ?to ?square) "A piece that could take the moved one would give up its guard of a square that we can go to."
  (taker ?man ?to ?taker) (attacks ?taker ?square) (distinct ?square ?to) (not (would-attack ?taker ?to ?square))
  (exists (ours ?other) (distinct ?other ?man) (can-move ?other ?square)))
(define-pattern (left-by-victim ?man ?to ?square) "The captured piece guards a square that another of ours can go to."
  (holds-theirs ?to) (attacks ?to ?square) (exists (ours ?other) (distinct ?other ?man) (can-move ?other ?square)))
(define-pattern (next-check ?man ?to ?square) "From its new square the piece could go on to a check that only their king could capture."
  (their-king ?king) (vantage ?man ?king ?square) (would-reach ?man ?to ?square)
  (not (guards ?guard ?square) (distinct ?guard ?king) (distinct ?guard ?to)))
(define-pattern (other-checker ?man ?other) "Another piece of ours can check."
  (ours ?other) (distinct ?other ?man) (exists (our-check ?other _)))
(define-pattern (checking-square ?square) "A piece of ours can check on the square."
  (our-check _ ?square))

;;; The clues.

(define-pattern (move-clue ?man ?to) "Each branch is something that stratagem discover may say of a move."
  (or (would-mate ?man ?to) (checks ?man ?to) (forcing ?man ?to) (no-flight ?man ?to)
      (hanging ?man) (exists (mating-move _ _))  (in-check)))

(define-pattern (mate-clue ?man ?to) "Each branch is something that stratagem discover may say of a mate."
  (or (pawn ?man) (knight ?man) (bishop ?man) (rook ?man) (queen ?man) (major ?man)
      (beside-their-king ?to) (on-kings-rank ?to) (on-kings-file ?to) (on-kings-diagonal ?to)
      (exists (their-king ?king) (= (rank ?king) 8))
      (exists (their-king ?king) (on-edge-file ?king))
      (exists (their-king ?king) (on-the-edge ?king))
      (exists (their-king ?king) (= (centrality ?king) 0))
      (exists (beside-their-king ?to) (supporter ?man ?to ?other) (pawn ?other))
      (exists (beside-their-king ?to) (supporter ?man ?to ?other) (knight ?other))
      (exists (beside-their-king ?to) (supporter ?man ?to ?other) (bishop ?other))
      (exists (beside-their-king ?to) (supporter ?man ?to ?other) (major ?other))
      (exists (supporter ?man ?to ?other) (beside-their-king ?other) (pawn-backed ?other))
      (exists (supporter ?man ?to ?other) (knight ?other) (on-kings-diagonal ?other))
      (exists (net-piece ?man ?to _))
      (exists (net-piece ?man ?to ?other) (pawn ?other))
      (exists (net-piece ?man ?to ?other) (knight ?other))
      (exists (net-piece ?man ?to ?other) (bishop ?other))
      (exists (net-piece ?man ?to ?other) (major ?other))
      (exists (net-piece ?man ?to ?other) (king ?other))
      (exists (net-piece ?man ?to ?other) (not (bishop ?other)))
      (exists (net-piece ?man ?to ?other) (on-kings-rank ?other))
      (exists (net-piece ?man ?to ?other) (across-the-king ?man ?to ?other))
      (exists (beside-their-king ?square) (not (holds-theirs ?square)))
      (exists (their-king ?king) (adjacent ?king ?square) (< (rank ?square) (rank ?king)) (not (holds-theirs ?square)))
      (exists (left-to-the-king ?man ?to ?square) (holds-theirs ?square))
      (exists (left-to-the-king ?man ?to ?square) (holds-theirs ?square) (on-kings-rank ?square))
      (>= (count ?square (left-to-the-king ?man ?to ?square) (holds-theirs ?square)) 2)))

(define-pattern (link-clue ?man ?to ?it) "Each branch finds pieces or squares that stratagem discover may describe."
  (or (same ?man ?it) (same ?to ?it) (their-king ?it)
      (supporter ?man ?to ?it) (net-piece ?man ?to ?it) (left-to-the-king ?man ?to ?it) (across-the-king ?man ?to ?it)
      (taker ?man ?to ?it) (blocker ?man ?to ?it) (flight ?man ?to ?it) (hits ?man ?to ?it)
      (newly-attacks ?man ?to ?it) (lets-go-of ?man ?to ?it) (uncovers ?man ?to ?it) (lines-up-with ?man ?to ?it)
      (left-by-taker ?man ?to ?it) (left-by-victim ?man ?to ?it) (next-check ?man ?to ?it) (other-checker ?man ?it)))

(define-pattern (square-clue ?it) "Each branch is something that stratagem discover may say of a piece or a square."
  (or (pawn ?it) (knight ?it) (bishop ?it) (rook ?it) (queen ?it) (king ?it) (major ?it) (piece ?it)
      (empty ?it) (holds-ours ?it) (holds-theirs ?it)
      (loose ?it) (hanging ?it) (pinned ?it) (pawn-backed ?it) (under-our-fire ?it) (checking-square ?it)
      (passed-pawn ?it) (their-passer ?it)
      (= (rank ?it) 8) (= (rank ?it) 7) (on-edge-file ?it) (on-the-edge ?it) (= (centrality ?it) 0)
      (beside-their-king ?it) (on-kings-rank ?it) (on-kings-file ?it) (on-kings-diagonal ?it)
      (= (steps-from-their-king ?it) 2) (= (steps-from-their-king ?it) 3)))
