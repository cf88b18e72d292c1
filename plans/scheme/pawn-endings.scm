;;; Endings with one pawn
;;; Advice for king and pawn, for rook and pawn against rook, and for the wrong bishop.

(define-pattern (queening-square ?pawn ?square) "The last square of the file of a pawn of ours."
  (ahead ?pawn ?square) (= (rank ?square) 8))

(define-pattern (lone-pawn ?pawn ?king ?enemy) "We have a king and one pawn, against a lone king."
  (lone-king ?enemy) (our-pawn ?pawn) (our-king ?king) (= (count ?man (ours ?man)) 2))

(define-pattern (shepherds ?king ?pawn ?enemy)
  "With them to move, our king is placed to see the pawn through: on a key square, or just short of one with the opposition."
  (or (and (not (on-edge-file ?pawn))
           (or (key-square ?pawn ?king)
               (and (adjacent ?king ?pawn) (> (rank ?king) (rank ?pawn)) (= (file ?king) (file ?enemy)) (= (rank ?enemy) (+ (rank ?king) 2)))))
      (and (on-edge-file ?pawn) (neighbours ?king ?pawn) (>= (rank ?king) 7)
           (or (>= (rank ?pawn) 5) (> (max (abs (- (file ?enemy) (file ?pawn))) (abs (- (rank ?enemy) 5))) (min 3 (- 6 (rank ?pawn))))))))

(define-pattern (pawn-wins ?pawn ?king ?enemy)
  "With them to move, our pawn is safe, and has promoted, is outside their king's square, or is escorted by our king."
  (not (hanging ?pawn))
  (or (not (pawn ?pawn)) (and (outruns-king ?pawn) (not (ahead ?pawn ?king))) (shepherds ?king ?pawn ?enemy)))

(define-measure (way-to-the-key ?square ?pawn)
  "How far the square is from the key squares of the pawn: by king's steps first, and then by Manhattan distance."
  (- (most (- (+ (* 16 (distance ?square ?key)) (blocks-apart ?square ?key)))
           (square ?key) (or (and (not (on-edge-file ?pawn)) (key-square ?pawn ?key))
                             (and (on-edge-file ?pawn) (neighbours ?key ?pawn) (= (rank ?key) 7))))))

(define-pattern (stays-with-the-pawn ?king ?to ?pawn)
  "The king's step does not take it away from the pawn, unless it is going ahead of the pawn."
  (<= (abs (- (file ?to) (file ?pawn))) (max 2 (abs (- (file ?king) (file ?pawn)))))
  (or (and (> (rank ?to) (rank ?king)) (or (on-edge-file ?pawn) (<= (rank ?to) (+ (rank ?pawn) 4))))
      (<= (distance ?to ?pawn) (max 3 (distance ?king ?pawn)))))

(define-rule queen-the-pawn
  "Promote safely: to a rook, if a queen would give stalemate."
  #:for advice
  #:when ((lone-pawn ?pawn ?king ?enemy) (= (rank ?pawn) 7))
  #:plan ((either (move ?pawn _ #:say "makes a queen") (move ?pawn _ #:promote rook #:say "makes a rook, since a queen would give stalemate")
                  (move ?king ?to (adjacent ?to ?pawn) #:say "stays with the pawn")))
  #:within 2
  #:until ((not (pawn ?pawn)) (not (hanging ?pawn)))
  #:aim "promote the pawn"
  #:example ("8/1P6/k7/8/1K6/8/8/8 w" "b8=R")
  #:near-miss ("8/1P6/k7/8/1K6/8/8/8 w" "b8=Q"))

(define-rule outrun-the-king
  "The rule of the square: push a pawn that their king cannot catch."
  #:for advice
  #:when ((lone-pawn ?pawn ?king ?enemy) (not (ahead ?pawn ?king)) (< (rank ?pawn) 7))
  #:plan ((move ?pawn ?to (outruns-king ?to) #:prefer (rank ?to)
                #:say "has {moves-to-queen ?to} to go, and the king is {chase ?to} steps from the queening square"))
  #:until ((not (hanging ?pawn)))
  #:aim "run with the pawn"
  #:idea "The king cannot step into the square of the pawn."
  #:example ("8/8/8/6k1/P7/8/8/7K w" "a5")
  #:near-miss ("8/8/8/4k3/P7/8/8/7K w" "a5"))

(define-rule shepherd-the-pawn
  "Advance the pawn only when the king keeps a key square or the opposition, and move the king until then."
  #:for advice
  #:when ((lone-pawn ?pawn ?king ?enemy) (same ?pawn ?start))
  #:plan ((either (move ?pawn ?to #:prefer (rank ?to) #:say "advances the pawn")
                  (move ?king ?to (not (last-try)) (stays-with-the-pawn ?king ?to ?pawn) (opposes ?to) #:say "takes the opposition")
                  (move ?king ?to (not (last-try)) (stays-with-the-pawn ?king ?to ?pawn) (key-square ?pawn ?to) (not (on-edge-file ?pawn))
                        #:prefer (rank ?to) #:say "takes the key square {?to}")
                  (move ?king ?to (not (last-try)) (stays-with-the-pawn ?king ?to ?pawn) #:prefer (- (way-to-the-key ?to ?pawn)))))
  #:within 4
  #:holding ((or (our-turn) (not (hanging ?pawn))))
  #:until ((distinct ?pawn ?start) (pawn-wins ?pawn ?king ?enemy))
  #:aim "advance the pawn behind its king"
  #:idea "The pawn moves only when the king is far enough ahead to see it through, or {them}'s king is too far to catch it."
  #:example ("8/8/4k3/8/4K3/8/4P3/8 w" "e3")
  #:near-miss ("8/8/4k3/8/4K3/4P3/8/8 w" "Kd4"))

(define-rule win-a-key-square
  "Walk the king to a key square, from which it escorts the pawn through whoever is to move."
  #:for advice
  #:when ((lone-pawn ?pawn ?king ?enemy))
  #:plan ((either (move ?king ?to (stays-with-the-pawn ?king ?to ?pawn) #:prefer (- (way-to-the-key ?to ?pawn)))
                  (move ?pawn ?to #:say "advances the pawn")))
  #:within 9
  #:holding ((or (our-turn) (not (hanging ?pawn))))
  #:until ((pawn-wins ?pawn ?king ?enemy))
  #:aim "get the king in front of the pawn"
  #:idea "The king must reach a key square ahead of {?pawn}, or take the opposition just short of one."
  #:example ("8/8/8/7k/8/8/1P6/3K4 w" "Kc2")
  #:near-miss ("8/8/8/3k4/8/3P4/8/3K4 w" "Ke2"))

(define-rule hold-off-the-pawn
  "With a lone king, stay in the square of the pawn, and keep their king from its key squares."
  #:for advice
  #:when ((for-them (lone-pawn ?pawn ?enemy ?king)))
  #:plan ((either (move ?king ?pawn)
                  (move ?king ?to (opposes ?to) (< (rank ?to) (rank ?enemy)) #:say "takes the opposition")
                  (move ?king ?to (ahead ?pawn ?to) #:prefer (rank ?to) #:say "stands in the way of the pawn")
                  (move ?king ?to #:prefer (- (most (gap ?to ?goal) (for-them (queening-square ?pawn ?goal)))) #:say "keeps in the square of the pawn")))
  #:within 4
  #:holding ((or (not (our-turn)) (not (for-them (pawn-wins ?pawn ?enemy ?king)))))
  #:aim "hold off the pawn"
  #:idea "For the next four moves their king gets no key square, and the pawn cannot run."
  #:example ("8/8/8/4p3/4k3/8/8/4K3 w" "Ke2")
  #:near-miss ("8/8/8/4p3/4k3/8/8/4K3 w" "Kd2"))

;;; Rook and pawn against rook.

(define-pattern (rook-and-pawn ?pawn ?rook ?king ?guard ?enemy) "We have a rook and a pawn against a rook."
  (= (count ?man (man ?man)) 5) (our-pawn ?pawn) (ours ?rook) (rook ?rook) (our-king ?king) (theirs ?guard) (rook ?guard) (their-king ?enemy))

(define-pattern (cuts-off ?rook ?pawn ?enemy) "The file of the square lies between the pawn and their king."
  (< (* (- (file ?pawn) (file ?rook)) (- (file ?enemy) (file ?rook))) 0))

(define-rule lucena
  "With the pawn on the seventh and our king in front of it: drive their king off, put the rook on the fourth rank, and walk out to it."
  #:for advice
  #:when ((rook-and-pawn ?pawn ?rook ?king ?guard ?enemy) (= (rank ?pawn) 7) (not (on-edge-file ?pawn))
          (>= (rank ?king) 5) (<= (files-apart ?king ?pawn) 1) (or (ahead ?pawn ?king) (= (rank ?rook) 4)) (>= (files-apart ?enemy ?pawn) 2))
  #:plan ((either (move ?rook ?to (in-check) (adjacent ?to ?king) (empty ?to) #:say "ends the checks: the bridge is built")
                  (move ?king ?to (= (rank ?rook) 4) (cuts-off ?rook ?pawn ?enemy) (or (ahead ?pawn ?king) (in-check))
                        (<= (files-apart ?to ?pawn) 1) (not (ahead ?pawn ?to)) (>= (rank ?to) 5) (or (adjacent ?to ?pawn) (= (file ?to) (file ?pawn)))
                        #:prefer (- (+ (* 4 (rank ?to)) (files-apart ?to ?rook))) #:say "walks towards the rook's shelter")
                  (move ?rook ?to (>= (files-apart ?enemy ?pawn) 3) (= (rank ?to) 4) (not (= (rank ?rook) 4)) (cuts-off ?to ?pawn ?enemy)
                        #:say "lifts the rook to the {?to:rank} rank, where it will block the checks")
                  (move ?rook ?to (= (files-apart ?enemy ?pawn) 2) (= (file ?to) (file ?enemy)) (checks ?rook ?to) (<= (rank ?to) 4)
                        #:say "checks the king, to drive it a file further off")))
  #:until ((not (hanging ?rook)) (not (hanging ?pawn)))
  #:aim "build a bridge, as in the Lucena position"
  #:idea "The king must leave the queening square, and then needs the rook as a shield against checks."
  #:example ("1K6/1P2k3/8/8/8/8/r7/3R4 w" "Rd4")
  #:example ("1K1k4/1P6/8/8/8/8/r7/2R5 w" "Rd1+")
  #:near-miss ("1K6/1P2k3/8/8/8/8/r7/3R4 w" "Rd3"))

(define-rule philidor
  "With our king in front of their pawn: hold the third rank until the pawn steps on it, and then check from behind."
  #:for advice
  #:when ((for-them (rook-and-pawn ?pawn ?attacker ?enemy ?rook ?king)) (>= (rank ?pawn) 3) (<= (rank ?king) 2) (<= (files-apart ?king ?pawn) 1)
          (or (>= (rank ?enemy) 4) (= (rank ?pawn) 3)))
  #:plan ((either (move ?rook ?to (>= (rank ?pawn) 4) (= (rank ?to) 3) #:prefer (files-apart ?to ?pawn)
                        #:say "holds the {?to:rank} rank, which keeps their king out")
                  (move ?rook ?to (= (rank ?pawn) 3) (>= (rank ?rook) 7) (>= (rank ?to) 7) (checks ?rook ?to)
                        #:say "checks from behind, where the pawn gives no shelter")
                  (move ?rook ?to (= (rank ?pawn) 3) (>= (rank ?to) 7) #:prefer (rank ?to) #:say "goes to the far end, to check from behind")
                  (move ?king ?to (in-check) (<= (rank ?to) 2) (<= (files-apart ?to ?pawn) 1) #:prefer (- (files-apart ?to ?pawn))
                        #:say "stays in front of the pawn")))
  #:until ((not (hanging ?rook)))
  #:aim "defend as in the Philidor position"
  #:idea "Their king can only hide from checks in front of the pawn."
  #:example ("8/8/8/8/3kp3/R7/7r/4K3 w" "Rb3")
  #:example ("8/8/8/8/3k4/R3p3/7r/4K3 w" "Ra8")
  #:near-miss ("8/8/8/8/3kp3/R7/7r/4K3 w" "Ra8"))

;;; The wrong bishop.

(define-pattern (wrong-bishop ?bishop ?pawn ?corner ?enemy)
  "Against a lone king we have only rook's pawns of one file, and a bishop that cannot attack their queening corner."
  (lone-king ?enemy) (our-pawn ?pawn) (on-edge-file ?pawn) (queening-square ?pawn ?corner)
  (ours ?bishop) (bishop ?bishop) (not (same-colour ?bishop ?corner))
  (not (ours ?other) (distinct ?other ?bishop) (not (king ?other)) (not (pawn ?other) (= (file ?other) (file ?pawn)))))

(define-pattern (shut-out ?enemy ?corner)
  "None of our pieces hangs, and their king has no way to the corner or a square beside it."
  (not (ours ?man) (hanging ?man))
  (not (square ?gate) (<= (distance ?gate ?corner) 1) (< (journey ?enemy ?gate) 99)))

(define-rule race-to-the-corner
  "With the wrong bishop, keep their king off until the pawn can run out of its reach."
  #:for advice
  #:when ((wrong-bishop ?bishop ?pawn ?corner ?enemy) (our-king ?king) (same ?pawn ?start) (> (distance ?enemy ?corner) 1))
  #:plan ((either (move ?pawn ?to #:prefer (rank ?to) #:say "advances the pawn")
                  (move ?king ?to (not (last-try)) (<= (distance ?to ?corner) (distance ?king ?corner)) #:prefer (- (gap ?to ?corner))
                        #:say "shoulders their king away")
                  (move ?bishop ?to (not (last-try)) (ahead ?pawn ?bishop) #:say "makes way for the pawn")))
  #:within 3
  #:holding ((ours ?pawn) (> (distance ?enemy ?corner) 1))
  #:until ((distinct ?pawn ?start) (not (hanging ?pawn))
           (or (not (pawn ?pawn)) (and (free-road ?pawn ?corner) (outruns-king ?pawn))))
  #:aim "queen the pawn before their king reaches {?corner}"
  #:idea "{?bishop} can never attack {?corner}, so a king who got there could not be driven out."
  #:example ("8/3k4/8/7P/2B2K2/8/8/8 w" "h6")
  #:near-miss ("8/6k1/8/7P/2B2K2/8/8/8 w" "h6"))

(define-rule bar-the-corner
  "With the wrong bishop, take away the squares by which their king would reach the corner."
  #:for advice
  #:when ((wrong-bishop ?bishop ?pawn ?corner ?enemy) (our-king ?king) (> (distance ?enemy ?corner) 1) (>= (rank ?pawn) 5))
  #:plan ((either (move ?king ?to (< (gap ?to ?corner) (gap ?king ?corner)) (not (ahead ?pawn ?to))
                        #:prefer (- (gap ?to ?corner)) #:say "shoulders their king away")
                  (move ?bishop ?to (would-attack ?bishop ?to ?gate) (<= (distance ?gate ?corner) 2) (< (distance ?gate ?corner) (distance ?enemy ?corner))
                        (not (attacks ?bishop ?gate)) #:prefer (- (distance ?gate ?corner)) #:say "takes {?gate} from their king")))
  #:within 2
  #:holding ((pawn ?pawn) (> (distance ?enemy ?corner) 1))
  #:until ((shut-out ?enemy ?corner))
  #:aim "keep their king from {?corner}"
  #:idea "{?bishop} can never attack {?corner}, so a king who got there could not be driven out."
  #:example ("5k2/8/7P/8/5K2/3B4/8/8 w" "Bh7")
  #:near-miss ("6k1/8/7P/8/5K2/3B4/8/8 w" "Bc4+"))

(define-rule hide-in-the-corner
  "Against a bishop and rook's pawns, go to the queening corner if the bishop is of the other colour."
  #:for advice
  #:when ((for-them (wrong-bishop ?bishop ?pawn ?corner ?king)) (<= (distance ?king ?corner) 3))
  #:plan ((move ?king ?to (<= (distance ?to ?corner) (max 1 (- (distance ?king ?corner) 1))) #:prefer (- (gap ?to ?corner))
                #:say "keeps to the corner"))
  #:within 2
  #:holding ((pawn ?pawn))
  #:aim "hold the corner on {?corner}"
  #:idea "{?bishop} can never attack {?corner}, where the pawn would queen."
  #:example ("8/8/3b4/8/2k4p/8/4K3/8 w" "Kf2")
  #:near-miss ("8/8/3b4/8/2k4p/8/4K3/8 w" "Ke3"))
