;;; Mating a lone king
;;; Advice for the queen and for the rook. The first advice that has a forcing tree is followed.

(define-pattern (lone-king ?enemy) "They have nothing but their king."
  (their-king ?enemy) (not (theirs ?man) (distinct ?man ?enemy)))

(define-pattern (on-the-edge ?square) "The square is on the first or last rank or file."
  (or (= (file ?square) a) (= (file ?square) h) (= (rank ?square) 1) (= (rank ?square) 8)))

(define-measure (blocks-apart ?square ?other) "The Manhattan distance between two squares: files plus ranks."
  (+ (abs (- (file ?square) (file ?other))) (abs (- (rank ?square) (rank ?other)))))

(define-measure (gap ?square ?other) "The squared Euclidean distance between two squares."
  (+ (* (- (file ?square) (file ?other)) (- (file ?square) (file ?other))) (* (- (rank ?square) (rank ?other)) (- (rank ?square) (rank ?other)))))

(define-measure (box ?rook ?enemy)
  "The number of squares to which a rook on ?rook confines their king, or 64 if the two share a line."
  (if (or (= (file ?rook) (file ?enemy)) (= (rank ?rook) (rank ?enemy)))
      64
      (* (if (> (file ?enemy) (file ?rook)) (- 8 (file ?rook)) (- (file ?rook) 1))
         (if (> (rank ?enemy) (rank ?rook)) (- 8 (rank ?rook)) (- (rank ?rook) 1)))))

(define-rule mate-the-lone-king
  "When their lone king is on the edge and ours is near, look for a mate in two."
  #:for advice
  #:when ((lone-king ?enemy) (on-the-edge ?enemy) (our-king ?king) (<= (distance ?king ?enemy) 3) (exists (ours ?man) (piece ?man)))
  #:plan ((either (move ?man ?to (checks ?man ?to))
                  (move ?man ?to (not (last-try)) (<= (count ?square (flight ?man ?to ?square)) 2) #:say "leaves the king no way out of the net")))
  #:within 2
  #:gain mate
  #:aim "give mate"
  #:example ("k7/8/2K5/8/8/8/8/7R w" "Kb6")
  #:near-miss ("k7/8/2K5/8/8/8/8/7R w" "Kc5"))

;;; The queen.

(define-rule queen-shrinks-the-box
  "Move the queen so that it confines the lone king to a smaller box, but leaves it a move."
  #:for advice
  #:when ((lone-king ?enemy) (ours ?queen) (queen ?queen))
  #:plan ((move ?queen ?to (< (box ?to ?enemy) (box ?queen ?enemy)) (> (box ?to ?enemy) 1) #:prefer (- (box ?to ?enemy))
                #:say "shrinks the king's box to {box ?to ?enemy} squares"))
  #:until ((not (hanging ?queen)))
  #:aim "box the king in"
  #:idea "The queen's file and rank are walls that the king cannot cross."
  #:example ("8/8/8/4k3/8/8/8/K2Q4 w" "Qd3")
  #:near-miss ("7k/8/8/6Q1/8/8/8/K7 w" "Qg6"))

(define-rule king-joins-the-queen
  "When the queen cannot confine the lone king further, bring up our king."
  #:for advice
  #:when ((lone-king ?enemy) (ours ?queen) (queen ?queen) (our-king ?king))
  #:plan ((move ?king ?to (< (gap ?to ?enemy) (gap ?king ?enemy)) #:prefer (- (gap ?to ?enemy)) #:say "brings the king nearer"))
  #:until ((not (hanging ?queen)))
  #:aim "bring up the king"
  #:idea "The queen holds a box of {box ?queen ?enemy} squares, but cannot mate alone."
  #:example ("7k/8/8/6Q1/8/8/8/K7 w" "Kb2")
  #:near-miss ("7k/8/8/6Q1/8/8/1K6/8 w" "Ka1"))

(define-rule king-makes-way
  "With a queen against a lone king, when nothing else helps, wait with a king move that stays close."
  #:for advice
  #:when ((lone-king ?enemy) (ours ?queen) (queen ?queen) (our-king ?king))
  #:plan ((move ?king ?to #:prefer (- (centrality ?to) (gap ?to ?enemy)) #:say "waits, and keeps close"))
  #:until ((not (hanging ?queen)))
  #:aim "hand over the move"
  #:example ("8/8/1Q6/8/8/k7/8/K7 w" "Kb1")
  #:near-miss ("8/8/8/8/8/k7/1Q6/7K b" "Ka4"))

;;; The rook, by Bratko's method.

(define-pattern (divides ?rook ?king ?enemy) "The rook's file or rank lies between the kings."
  (or (< (* (- (file ?king) (file ?rook)) (- (file ?enemy) (file ?rook))) 0)
      (< (* (- (rank ?king) (rank ?rook)) (- (rank ?enemy) (rank ?rook))) 0)))

(define-pattern (sheltered ?rook ?king ?enemy) "With them to move, their king cannot get at the rook before ours guards it."
  (<= (distance ?king ?rook) (distance ?enemy ?rook)))

(define-pattern (leaves-a-move ?rook ?king ?enemy)
  "Our king is off the edge, or the rook leaves theirs more than two squares, so that ours is not in the way."
  (or (> (box ?rook ?enemy) 2) (not (on-the-edge ?king))))

(define-measure (way-into-the-box ?square ?rook ?enemy) "The files and ranks from the square to the corner of the box that is next to the rook."
  (+ (abs (- (file ?square) (file ?rook) (if (< (file ?enemy) (file ?rook)) -1 1)))
     (abs (- (rank ?square) (rank ?rook) (if (< (rank ?enemy) (rank ?rook)) -1 1)))))

(define-rule rook-shrinks-the-box
  "Move the rook so that it confines the lone king to a smaller box, and stays between the kings and in reach of ours."
  #:for advice
  #:when ((lone-king ?enemy) (ours ?rook) (rook ?rook) (our-king ?king))
  #:plan ((move ?rook ?to (< (box ?to ?enemy) (box ?rook ?enemy)) (divides ?to ?king ?enemy) #:prefer (- (box ?to ?enemy))
                #:say "shrinks the king's box to {box ?to ?enemy} squares"))
  #:until ((sheltered ?rook ?king ?enemy))
  #:aim "box the king in"
  #:idea "The rook's file and rank are walls that the king cannot cross."
  #:example ("8/8/8/5k2/8/3K4/4R3/8 w" "Re4")
  #:near-miss ("8/8/8/5k2/8/8/4R3/K7 w" "Re4"))

(define-rule king-joins-the-rook
  "When the rook cannot confine the lone king further, walk our king towards the corner of the box."
  #:for advice
  #:when ((lone-king ?enemy) (ours ?rook) (rook ?rook) (our-king ?king))
  #:plan ((move ?king ?to (< (way-into-the-box ?to ?rook ?enemy) (way-into-the-box ?king ?rook ?enemy))
                #:prefer (- (way-into-the-box ?to ?rook ?enemy)) #:say "brings the king up to the rook"))
  #:until ((sheltered ?rook ?king ?enemy) (leaves-a-move ?rook ?king ?enemy)
           (or (divides ?rook ?king ?enemy) (and (= (blocks-apart ?king ?enemy) 2) (= (blocks-apart ?rook ?enemy) 3))))
  #:aim "bring up the king"
  #:idea "The rook holds a box of {box ?rook ?enemy} squares, and needs the king to make it smaller."
  #:example ("8/8/6k1/8/4R3/8/2K5/8 w" "Kd3")
  #:near-miss ("8/8/6k1/8/4R3/8/2K5/8 w" "Kb1"))

(define-rule keep-the-box
  "With a rook against a lone king, wait with our king so that theirs has to give way."
  #:for advice
  #:when ((lone-king ?enemy) (ours ?rook) (rook ?rook) (our-king ?king))
  #:plan ((move ?king ?to (<= (distance ?to ?rook) (distance ?king ?rook)) #:prefer (blocks-apart ?to ?king)
                #:say "waits, and keeps the box at {box ?rook ?enemy} squares"))
  #:until ((sheltered ?rook ?king ?enemy) (divides ?rook ?king ?enemy) (leaves-a-move ?rook ?king ?enemy))
  #:aim "hand over the move"
  #:example ("8/8/8/5k2/4R3/3K4/8/8 w" "Kd4")
  #:near-miss ("8/8/8/5k2/4R3/3K4/8/8 w" "Kc3"))

(define-rule divide-the-kings
  "Against a lone king, get the rook between the kings, and in reach of ours."
  #:for advice
  #:when ((lone-king ?enemy) (ours ?rook) (rook ?rook) (our-king ?king))
  #:plan ((either (move ?rook ?to #:prefer (- (box ?to ?enemy))) (move ?king ?to #:prefer (- (distance ?to ?rook)))))
  #:within 3
  #:holding ((or (our-turn) (not (hanging ?rook))))
  #:until ((divides ?rook ?king ?enemy) (sheltered ?rook ?king ?enemy))
  #:aim "put the rook between the kings"
  #:example ("8/8/8/5k2/8/8/K7/7R w" "Rb1")
  #:near-miss ("8/8/8/5k2/6R1/8/8/K7 w" "Kb2"))
