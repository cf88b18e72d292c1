;;; Mating with bishop and knight
;;; Their king is pushed to any corner, and from the wrong one along the edge by the knight's W.
;;; One measure ranks the stages, so that no move gives progress away.

(define-pattern (bishop-and-knight ?bishop ?knight ?king ?enemy) "We have a bishop and a knight against a lone king."
  (lone-king ?enemy) (= (count ?man (man ?man)) 4) (ours ?bishop) (bishop ?bishop) (ours ?knight) (knight ?knight) (our-king ?king))

(define-pattern (mating-corner ?bishop ?corner) "A corner of the bishop's colour."
  (square ?corner) (= (centrality ?corner) 0) (same-colour ?corner ?bishop))

(define-measure (from-the-corner ?square ?bishop) "The files and ranks from the square to the nearer corner of the bishop's colour."
  (- 7 (if (light ?bishop) (abs (- (file ?square) (rank ?square))) (abs (- (+ (file ?square) (rank ?square)) 9)))))

(define-measure (from-the-edge ?square) "A king's steps from the square to the edge."
  (min (- (file ?square) 1) (- 8 (file ?square)) (- (rank ?square) 1) (- 8 (rank ?square))))

(define-measure (furthest-walk ?enemy ?bishop) "How far from a mating corner their king could get, if our pieces stood still."
  (most (from-the-corner ?square ?bishop) (can-walk ?enemy ?square)))

(define-measure (furthest-step ?enemy ?bishop) "How far from a mating corner their king can be after its next move."
  (most (from-the-corner ?square ?bishop) (can-move ?enemy ?square)))

;; Seen from the wrong corner h8, the tips of the W are f7 and d7, and the knight passes e5 between them.
(define-pattern (at-a-tip ?knight ?king ?bishop) "The knight is on a tip of the W, with our king beside it on the third line."
  (= (from-the-edge ?king) 2) (= (from-the-edge ?knight) 1) (adjacent ?king ?knight) (same-colour ?knight ?bishop))

(define-pattern (at-the-first-tip ?bishop ?knight ?king ?enemy) "The knight has taken the wrong corner from their king, which is on the edge."
  (bishop-and-knight ?bishop ?knight ?king ?enemy) (at-a-tip ?knight ?king ?bishop)
  (= (from-the-corner ?knight ?bishop) 6) (= (from-the-corner ?king ?bishop) 7) (on-the-edge ?enemy)
  (<= (distance ?king ?enemy) 2) (<= (distance ?knight ?enemy) 2) (not (can-move ?enemy ?square) (> (from-the-edge ?square) 1)))

(define-pattern (at-the-second-tip ?bishop ?knight ?king ?enemy) "The knight has gone on along the edge, and their king cannot turn back."
  (bishop-and-knight ?bishop ?knight ?king ?enemy) (at-a-tip ?knight ?king ?bishop)
  (= (from-the-corner ?knight ?bishop) 4) (>= (from-the-corner ?king ?bishop) 5)
  (<= (distance ?king ?enemy) 3) (<= (distance ?knight ?enemy) 2) (<= (furthest-step ?enemy ?bishop) 4))

(define-pattern (in-the-net ?bishop ?king ?enemy) "Their king is shut in by a mating corner, with ours close outside."
  (bishop ?bishop) (our-king ?king) (their-king ?enemy)
  (<= (from-the-corner ?enemy ?bishop) 4) (<= (distance ?king ?enemy) 3) (>= (from-the-corner ?king ?bishop) 3)
  (<= (furthest-walk ?enemy ?bishop) (if (on-the-edge ?king) (if (= (from-the-corner ?king ?bishop) 3) 2 -1) 3)))

(define-measure (slack-in-the-net ?bishop ?knight ?king ?enemy) "How loosely their king is held on its way to the mating corner."
  (+ (* 40 (furthest-step ?enemy ?bishop)) (* 10 (furthest-walk ?enemy ?bishop))
     (* 6 (blocks-apart ?king ?enemy)) (* 6 (from-the-corner ?king ?bishop)) (* 2 (distance ?knight ?king))))

(define-measure (freedom-of-the-king ?knight ?king ?enemy) "How far their king is from being held in any corner, with our pieces together."
  (+ (* 24 (most (centrality ?square) (can-move ?enemy ?square))) (* 10 (centrality ?enemy))
     (* 8 (blocks-apart ?king ?enemy)) (* 8 (distance ?king ?enemy)) (* 3 (distance ?knight ?king))
     (* -10 (min 2 (from-the-edge ?king))) (if (on-the-edge ?knight) 8 0)))

(define-measure (work-to-mate ?bishop ?knight ?king ?enemy) "With them to move: the stage of the method in thousands, and then what is left of it."
  (if (in-the-net ?bishop ?king ?enemy) (+ 1000 (slack-in-the-net ?bishop ?knight ?king ?enemy))
      (if (at-the-second-tip ?bishop ?knight ?king ?enemy) (+ 2000 (slack-in-the-net ?bishop ?knight ?king ?enemy))
          (if (at-the-first-tip ?bishop ?knight ?king ?enemy) (+ 3000 (slack-in-the-net ?bishop ?knight ?king ?enemy))
              (+ 4000 (freedom-of-the-king ?knight ?king ?enemy))))))

(define-pattern (keeps-together ?man ?to ?king ?enemy) "The move keeps the piece by our king, or our king by theirs, or comes nearer. Any first move will do."
  (our-king ?king) (their-king ?enemy) (not (adjacent ?to ?enemy) (not (adjacent ?to ?king)))
  (or (at-root)
      (and (king ?man) (or (<= (distance ?to ?enemy) 2) (< (blocks-apart ?to ?enemy) (blocks-apart ?king ?enemy))
                           (exists (adjacent ?enemy ?other) (piece ?other))))
      (and (piece ?man) (or (< (distance ?to ?king) (distance ?man ?king)) (adjacent ?man ?enemy)
                            (and (bishop ?man) (<= (distance ?to ?king) 3))
                            (and (<= (distance ?to ?king) 2) (not (on-the-edge ?to)))))))

(define-measure (directness ?man ?to ?enemy) "Orders moves that do equally well: checks first, and then those that end near their king."
  (- (if (checks ?man ?to) 8 0) (distance ?to ?enemy)))

(define-pattern (is-held-at-the-edge ?knight ?king ?enemy) "Their king is on or beside the edge, and our king and knight are at work on it."
  (<= (from-the-edge ?enemy) 1) (<= (distance ?king ?enemy) 2) (<= (distance ?knight ?king) 2))

(define-rule close-the-net
  "With their king shut in by a corner of the bishop's colour, take its squares one by one."
  #:for advice
  #:when ((bishop-and-knight ?bishop ?knight ?king ?enemy) (<= (furthest-walk ?enemy ?bishop) 4))
  #:plan ((move ?man ?to (keeps-together ?man ?to ?king ?enemy) #:prefer (directness ?man ?to ?enemy)))
  #:within 4
  #:holding ((bishops-are-safe ?bishop ?knight))
  #:minimise (work-to-mate ?bishop ?knight ?king ?enemy)
  #:aim "tighten the net in the corner of the bishop's colour"
  #:idea "King and bishop hold the king in, while the knight comes round to check it into the corner."
  #:example ("1k6/3B4/1K6/2N5/8/8/8/8 w" "Na6+")
  #:near-miss ("8/8/8/4k3/8/8/8/KNB5 w" "Kb2"))

(define-rule drive-along-the-edge
  "Take the wrong corner from their king with the knight, and drive it to the right one while the knight draws a W."
  #:for advice
  #:when ((bishop-and-knight ?bishop ?knight ?king ?enemy) (> (furthest-walk ?enemy ?bishop) 4) (is-held-at-the-edge ?knight ?king ?enemy))
  #:plan ((move ?man ?to (keeps-together ?man ?to ?king ?enemy) #:prefer (directness ?man ?to ?enemy)))
  #:within 4
  #:holding ((bishops-are-safe ?bishop ?knight))
  #:minimise (work-to-mate ?bishop ?knight ?king ?enemy)
  #:aim "drive the king along the edge to a corner of the bishop's colour"
  #:idea "Mate is possible only on a {?bishop:shade} corner. The knight takes the edge squares of the other colour, zigzagging in a W, and the bishop takes the rest."
  #:example ("7k/8/5K2/4N3/8/3B4/8/8 w" "Nf7+")
  #:near-miss ("8/8/8/4k3/8/8/8/KNB5 w" "Kb2"))

(define-rule drive-to-the-edge
  "Bring all three pieces together, and push their king out of the centre."
  #:for advice
  #:when ((bishop-and-knight ?bishop ?knight ?king ?enemy) (> (furthest-walk ?enemy ?bishop) 4) (not (is-held-at-the-edge ?knight ?king ?enemy)))
  #:plan ((move ?man ?to (keeps-together ?man ?to ?king ?enemy) #:prefer (directness ?man ?to ?enemy)))
  #:within 4
  #:holding ((bishops-are-safe ?bishop ?knight))
  #:minimise (work-to-mate ?bishop ?knight ?king ?enemy)
  #:aim "keep the pieces together and press the king towards an edge"
  #:idea "It takes all three pieces. Any corner will do at first, though mate is possible only on a {?bishop:shade} one."
  #:example ("8/8/8/4k3/8/8/8/KNB5 w" "Kb2")
  #:near-miss ("7k/8/5K2/4N3/8/3B4/8/8 w" "Nf7+"))
