;;; Mating with two bishops
;;; Side by side the bishops wall the king into a pen, and the wall moves towards an edge one line at a time.
;;; Each advice has a fixed goal, and the nearest to mate is tried first, so no progress is lost.

(define-pattern (two-bishops ?first ?second ?king ?enemy) "We have bishops of both colours against a lone king."
  (lone-king ?enemy) (ours ?first) (bishop ?first) (light ?first) (ours ?second) (bishop ?second) (not (light ?second)) (our-king ?king))

(define-pattern (bishops-are-safe ?first ?second) "With them to move, neither bishop can be taken."
  (or (our-turn) (not (or (hanging ?first) (hanging ?second)))))

;; Advice is chosen afresh for each move, so what its #:when asks for must hold at each of our turns.
(define-pattern (stays-in-touch ?king ?enemy) "With us to move, the kings are three steps apart at most."
  (or (not (our-turn)) (<= (distance ?king ?enemy) 3)))

(define-measure (lines-behind ?post ?enemy)
  "The fewest ranks or files from the post to an edge, where their king is at least two lines that way from the post; or 9."
  (min (if (> (rank ?enemy) (+ (rank ?post) 1)) (- 8 (rank ?post)) 9) (if (< (rank ?enemy) (- (rank ?post) 1)) (- (rank ?post) 1) 9)
       (if (> (file ?enemy) (+ (file ?post) 1)) (- 8 (file ?post)) 9) (if (< (file ?enemy) (- (file ?post) 1)) (- (file ?post) 1) 9)))

(define-measure (pen ?first ?second ?enemy)
  "For two bishops side by side that wall in their king, the ranks or files from them to the edge behind it; or 9."
  (if (adjacent ?first ?second)
      (min (if (and (= (rank ?first) (rank ?second))
                    (<= (abs (- (* 2 (file ?enemy)) (file ?first) (file ?second))) (- (* 2 (abs (- (rank ?enemy) (rank ?first)))) 3)))
               (if (> (rank ?enemy) (rank ?first)) (- 8 (rank ?first)) (- (rank ?first) 1))
               9)
           (if (and (= (file ?first) (file ?second))
                    (<= (abs (- (* 2 (rank ?enemy)) (rank ?first) (rank ?second))) (- (* 2 (abs (- (file ?enemy) (file ?first)))) 3)))
               (if (> (file ?enemy) (file ?first)) (- 8 (file ?first)) (- (file ?first) 1))
               9))
      9))

(define-pattern (is-penned ?first ?second ?enemy)
  "The bishops wall in their king at most (mark) lines from the edge, and our own king leaves no gap in the wall."
  (<= (pen ?first ?second ?enemy) (mark)) (<= (room ?enemy) (* (mark) (- (mark) 1))))

(define-pattern (closes-the-pen ?man ?to ?enemy)
  "On ?to the bishop would stand beside the other, and wall in their king at most (mark) lines from the edge."
  (bishop ?man) (adjacent ?to ?other) (bishop ?other) (distinct ?other ?man) (<= (pen ?to ?other ?enemy) (mark)))

(define-pattern (starts-the-pen ?man ?to ?enemy)
  "The bishop goes to a line at most (mark) from the edge behind their king, and a move is left to bring the other beside it."
  (not (last-try)) (bishop ?man) (<= (lines-behind ?to ?enemy) (mark)))

(define-pattern (presses ?king ?to ?enemy) "Our king steps close to theirs, or waits while the bishops already wall it in."
  (or (and (not (last-try)) (<= (distance ?to ?enemy) (if (> (mark) 3) 2 3)))
      (exists (bishop ?first) (adjacent ?first ?second) (bishop ?second) (<= (pen ?first ?second ?enemy) (mark)))))

(define-measure (corner-steps ?square) "A king's steps from the square to the nearest corner."
  (max (min (- (file ?square) 1) (- 8 (file ?square))) (min (- (rank ?square) 1) (- 8 (rank ?square)))))

(define-pattern (guards-the-corner ?king ?enemy) "Our king is a knight's move from the corner that their king is on or beside."
  (<= (corner-steps ?enemy) 1) (on-the-edge ?enemy) (= (corner-steps ?king) 2) (= (centrality ?king) 3) (<= (distance ?king ?enemy) 2))

(define-pattern (keeps-on-the-edge ?man ?to) "With our piece on ?to, their king could step only along the edge."
  (not (flight ?man ?to ?square) (not (on-the-edge ?square))))

(define-rule bishops-mate-in-the-corner
  "When their king has only the squares by a corner, check with one bishop and mate with the other."
  #:for advice
  #:when ((two-bishops ?first ?second ?king ?enemy) (<= (corner-steps ?enemy) 2) (on-the-edge ?enemy) (<= (distance ?king ?enemy) 3)
          (= (corner-steps ?king) 2) (= (centrality ?king) 3))
  #:plan ((either (move ?man ?to (bishop ?man) (checks ?man ?to) (<= (room-if ?man ?to ?enemy) (if (last-try) 0 2))
                        #:say "drives the king into the corner")
                  (move ?man ?to (not (last-try)) (bishop ?man) (<= (room-if ?man ?to ?enemy) 3) #:prefer (- (room-if ?man ?to ?enemy))
                        #:say "keeps the king to {room-if ?man ?to ?enemy} squares")))
  #:within 5
  #:holding ((bishops-are-safe ?first ?second) (<= (corner-steps ?enemy) 2) (on-the-edge ?enemy))
  #:gain mate
  #:aim "give mate"
  #:example ("k7/8/1K6/8/8/4B3/4B3/8 w" "Ba6")
  #:near-miss ("k7/8/1K6/8/8/4B3/4B3/8 w" "Bf4"))

(define-rule bishops-drive-along-the-edge
  "With two bishops, take the edge squares from their king one by one, until it is by a corner that ours guards."
  #:for advice
  #:when ((two-bishops ?first ?second ?king ?enemy) (on-the-edge ?enemy) (<= (distance ?king ?enemy) 3))
  #:plan ((either (move ?king ?to (<= (distance ?to ?enemy) 2) (keeps-on-the-edge ?king ?to) #:prefer (- (centrality ?to))
                        #:say "keeps the king on the edge")
                  (move ?man ?to (bishop ?man) (<= (distance ?to ?enemy) 3) (or (<= (distance ?man ?to) 1) (last-try)) (keeps-on-the-edge ?man ?to)
                        (or (not (last-try)) (guards-the-corner ?king ?enemy))
                        #:prefer (- (room-if ?man ?to ?enemy)) #:say "keeps the king on the edge")))
  #:within 6
  #:holding ((bishops-are-safe ?first ?second) (stays-in-touch ?king ?enemy))
  #:until ((guards-the-corner ?king ?enemy) (<= (room ?enemy) 3))
  #:aim "drive the king to a corner"
  #:idea "Two bishops can mate only in or beside a corner."
  #:example ("4k3/8/3BBK2/8/8/8/8/8 w" "Bc7")
  #:near-miss ("4k3/8/3BBK2/8/8/8/8/8 w" "Bh3"))

(define-rule bishops-pen-on-the-edge
  "Advance the wall of two bishops, so that their king has only two squares of the edge."
  #:for advice
  #:when ((two-bishops ?first ?second ?king ?enemy) (> (pen ?first ?second ?enemy) 2) (<= (distance ?king ?enemy) 3))
  #:mark 2
  #:plan ((either (move ?man ?to (closes-the-pen ?man ?to ?enemy) #:say "pens the king in {room-if ?man ?to ?enemy} squares")
                  (move ?man ?to (starts-the-pen ?man ?to ?enemy) #:prefer (- (room-if ?man ?to ?enemy)) #:say "takes one of the new posts")
                  (move ?king ?to (presses ?king ?to ?enemy) #:prefer (- (room-if ?king ?to ?enemy)) #:say "crowds the king back")))
  #:within 4
  #:holding ((bishops-are-safe ?first ?second) (stays-in-touch ?king ?enemy))
  #:until ((is-penned ?first ?second ?enemy))
  #:aim "pen the king in the last line"
  #:idea "Bishops side by side make a wall that the king can neither cross nor touch."
  #:example ("3k4/8/5K2/3BB3/8/8/8/8 w" "Be6")
  #:near-miss ("3k4/8/5K2/3BB3/8/8/8/8 w" "Bh1"))

(define-rule bishops-pen-in-two-lines
  "Advance the wall of two bishops, so that their king is confined to the last two lines."
  #:for advice
  #:when ((two-bishops ?first ?second ?king ?enemy) (> (pen ?first ?second ?enemy) 3) (<= (distance ?king ?enemy) 3))
  #:mark 3
  #:plan ((either (move ?man ?to (closes-the-pen ?man ?to ?enemy) #:say "pens the king in {room-if ?man ?to ?enemy} squares")
                  (move ?man ?to (starts-the-pen ?man ?to ?enemy) #:prefer (- (room-if ?man ?to ?enemy)) #:say "takes one of the new posts")
                  (move ?king ?to (presses ?king ?to ?enemy) #:prefer (- (room-if ?king ?to ?enemy)) #:say "crowds the king back")))
  #:within 4
  #:holding ((bishops-are-safe ?first ?second) (stays-in-touch ?king ?enemy))
  #:until ((is-penned ?first ?second ?enemy))
  #:aim "pen the king in the last two lines"
  #:idea "Bishops side by side make a wall that the king can neither cross nor touch."
  #:example ("8/3k4/5K2/8/3BB3/8/8/8 w" "Be5")
  #:near-miss ("8/3k4/5K2/8/3BB3/8/8/8 w" "Bh1"))

(define-rule bishops-pen-in-three-lines
  "Advance the wall of two bishops, so that their king is confined to the last three lines."
  #:for advice
  #:when ((two-bishops ?first ?second ?king ?enemy) (> (pen ?first ?second ?enemy) 4) (<= (distance ?king ?enemy) 3))
  #:mark 4
  #:plan ((either (move ?man ?to (closes-the-pen ?man ?to ?enemy) #:say "pens the king in {room-if ?man ?to ?enemy} squares")
                  (move ?man ?to (starts-the-pen ?man ?to ?enemy) #:prefer (- (room-if ?man ?to ?enemy)) #:say "takes one of the new posts")
                  (move ?king ?to (presses ?king ?to ?enemy) #:prefer (- (room-if ?king ?to ?enemy)) #:say "crowds the king back")))
  #:within 4
  #:holding ((bishops-are-safe ?first ?second) (stays-in-touch ?king ?enemy))
  #:until ((is-penned ?first ?second ?enemy))
  #:aim "pen the king in the last three lines"
  #:idea "Bishops side by side make a wall that the king can neither cross nor touch."
  #:example ("8/4k3/8/5K2/8/3BB3/8/8 w" "Be4")
  #:near-miss ("8/4k3/8/5K2/8/3BB3/8/8 w" "Bb1"))

(define-rule bishops-pen-in-four-lines
  "With two bishops side by side, confine their king to one half of the board."
  #:for advice
  #:when ((two-bishops ?first ?second ?king ?enemy) (> (pen ?first ?second ?enemy) 5) (<= (distance ?king ?enemy) 3))
  #:mark 5
  #:plan ((either (move ?man ?to (closes-the-pen ?man ?to ?enemy) #:say "pens the king in {room-if ?man ?to ?enemy} squares")
                  (move ?man ?to (starts-the-pen ?man ?to ?enemy) #:prefer (- (room-if ?man ?to ?enemy)) #:say "takes one of the new posts")
                  (move ?king ?to (presses ?king ?to ?enemy) #:prefer (- (room-if ?king ?to ?enemy)) #:say "crowds the king back")))
  #:within 3
  #:holding ((bishops-are-safe ?first ?second) (stays-in-touch ?king ?enemy))
  #:until ((is-penned ?first ?second ?enemy))
  #:aim "pen the king in the last four lines"
  #:idea "Bishops side by side make a wall that the king can neither cross nor touch."
  #:example ("8/8/4k3/8/5K2/8/3BB3/8 w" "Be3")
  #:near-miss ("8/8/4k3/8/5K2/8/3BB3/8 w" "Ba5"))

(define-measure (way-to-the-corner ?square ?first ?second)
  "The squared distance from the square to the nearest one that is a knight's move from a corner, in line with the bishops and close to them."
  (- (most (- (gap ?square ?post))
           (or (beyond ?first ?second ?post) (beyond ?second ?first ?post)) (= (corner-steps ?post) 2) (= (centrality ?post) 3)
           (<= (+ (distance ?post ?first) (distance ?post ?second)) 5))))

(define-rule king-heads-for-the-corner
  "When two bishops confine their king to the edge, bring ours to a knight's move from the corner."
  #:for advice
  #:when ((two-bishops ?first ?second ?king ?enemy) (<= (pen ?first ?second ?enemy) 2))
  #:mark 2
  #:plan ((move ?king ?to (< (way-to-the-corner ?to ?first ?second) (way-to-the-corner ?king ?first ?second))
                #:prefer (- (way-to-the-corner ?to ?first ?second)) #:say "brings the king to {?to}"))
  #:until ((is-penned ?first ?second ?enemy))
  #:aim "bring the king to a knight's move from the corner"
  #:idea "From there it guards the squares by which their king would leave the corner."
  #:example ("2k5/8/2BBK3/8/8/8/8/8 w" "Kd5")
  #:near-miss ("2k5/8/2BBK3/8/8/8/8/8 w" "Kf7"))

(define-rule king-rounds-the-pen
  "When two bishops confine their king to two lines, walk ours round them until it stands close to theirs."
  #:for advice
  #:when ((two-bishops ?first ?second ?king ?enemy) (= (pen ?first ?second ?enemy) 3))
  #:mark 3
  #:plan ((move ?king ?to (or (<= (distance ?to ?first) (max 2 (distance ?king ?first))) (<= (distance ?to ?second) 2))
                #:prefer (- (centrality ?to) (gap ?to ?enemy)) #:say "brings the king to {?to}"))
  #:within 7
  #:holding ((or (our-turn) (is-penned ?first ?second ?enemy)))
  #:until ((<= (distance ?king ?enemy) 2) (not (on-the-edge ?king)))
  #:aim "bring up the king"
  #:idea "The bishops hold a pen of {room ?enemy} squares, and need the king to make it smaller."
  #:example ("4K3/4B1k1/4B3/8/8/8/8/8 w" "Kd7")
  #:near-miss ("4K3/4B1k1/4B3/8/8/8/8/8 w" "Bd5"))

(define-rule king-joins-the-bishops
  "While two bishops wall in their king, bring up ours."
  #:for advice
  #:when ((two-bishops ?first ?second ?king ?enemy) (< (pen ?first ?second ?enemy) 9))
  #:mark (pen ?first ?second ?enemy)
  #:plan ((move ?king ?to #:prefer (- (* 4 (centrality ?to)) (gap ?to ?enemy)) #:say "brings the king to {?to}"))
  #:until ((or (is-penned ?first ?second ?enemy) (and (>= (mark) 5) (bishops-are-safe ?first ?second))))
  #:aim "bring up the king"
  #:idea "The bishops hold a pen of {room ?enemy} squares, and need the king to make it smaller."
  #:example ("8/4k3/8/4BB2/8/8/8/K7 w" "Kb2")
  #:near-miss ("8/4k3/8/4BB2/8/8/8/K7 w" "Bd4"))

(define-rule bishops-make-a-pen
  "Put the bishops side by side, with their king in front of them."
  #:for advice
  #:when ((two-bishops ?first ?second ?king ?enemy))
  #:mark 7
  #:plan ((either (move ?man ?to (closes-the-pen ?man ?to ?enemy) #:prefer (- (room-if ?man ?to ?enemy))
                        #:say "pens the king in {room-if ?man ?to ?enemy} squares")
                  (move ?man ?to (starts-the-pen ?man ?to ?enemy) #:prefer (centrality ?to) #:say "takes one of the posts")))
  #:within 4
  #:holding ((bishops-are-safe ?first ?second))
  #:until ((is-penned ?first ?second ?enemy))
  #:aim "put the bishops side by side"
  #:idea "Bishops side by side make a wall that the king can neither cross nor touch."
  #:example ("8/8/4k3/8/8/3B4/8/K1B5 w" "Be3")
  #:near-miss ("8/8/4k3/8/8/3B4/8/K1B5 w" "Ka2"))

(define-rule king-nears-the-lone-king
  "When two bishops cannot wall in their king, bring up ours, and keep the bishops safe."
  #:for advice
  #:when ((two-bishops ?first ?second ?king ?enemy))
  #:plan ((either (move ?king ?to (< (gap ?to ?enemy) (gap ?king ?enemy)) #:prefer (- (gap ?to ?enemy)) #:say "brings the king nearer")
                  (move ?man ?to (bishop ?man) #:prefer (+ (centrality ?to) (distance ?to ?enemy)) #:say "finds the bishop a safer square")))
  #:until ((bishops-are-safe ?first ?second))
  #:aim "bring up the king"
  #:example ("8/8/8/8/3k4/8/8/K1B2B2 w" "Kb2")
  #:near-miss ("8/8/8/8/3k4/8/1K6/2B2B2 w" "Ka1"))
