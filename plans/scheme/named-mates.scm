;;; Named mating patterns

(define-pattern (on-edge-file ?square) "The square is on the a-file or the h-file."
  (or (= (file ?square) a) (= (file ?square) h)))

(define-pattern (mate-by ?man ?to ?king) "Our piece can mate their king by moving to ?to."
  (their-king ?king) (can-move ?man ?to) (would-mate ?man ?to))

(define-rule back-rank-mate
  "Mate along the back rank a king that its own pieces shut in."
  #:when ((their-king ?king) (= (rank ?king) 8)
          (not (adjacent ?king ?square) (= (rank ?square) 7) (not (holds-theirs ?square)))
          (ours ?man) (major ?man) (mate-by ?man ?to ?king) (= (rank ?to) 8) (not (adjacent ?king ?to)))
  #:plan ((move ?man ?to))
  #:gain mate
  #:motif backRankMate
  #:say "mates on the back rank, where the king's own pieces shut it in"
  #:example ("6k1/5ppp/8/8/8/8/5PPP/3R2K1 w" "Rd8#")
  #:near-miss ("6k1/4p1pp/8/8/8/8/5PPP/3R2K1 w" "Rd8+"))

(define-rule smothered-mate
  "Mate with a knight a king whose own pieces fill every square around it."
  #:when ((their-king ?king) (not (adjacent ?king ?square) (not (holds-theirs ?square)))
          (ours ?man) (knight ?man) (mate-by ?man ?to ?king))
  #:plan ((move ?man ?to))
  #:gain mate
  #:motif smotheredMate
  #:say "mates a king that its own pieces smother"
  #:example ("6rk/6pp/8/6N1/8/8/8/6K1 w" "Nf7#")
  #:near-miss ("6rk/7p/6p1/6N1/8/8/8/6K1 w" "Nf7+"))

(define-rule anastasia-mate
  "Mate down the edge file while a knight covers two flights and the king's own piece fills the third."
  #:when ((their-king ?king) (on-edge-file ?king)
          (ours ?knight) (knight ?knight) (= (rank ?knight) (rank ?king)) (= (distance ?knight ?king) 3)
          (adjacent ?king ?own) (theirs ?own) (= (rank ?own) (rank ?king))
          (ours ?man) (major ?man) (mate-by ?man ?to ?king) (= (file ?to) (file ?king)))
  #:plan ((move ?man ?to))
  #:gain mate
  #:motif anastasiaMate
  #:say "is Anastasia's mate: {?knight} and {?own} leave the king no square"
  #:example ("5r2/4Nppk/8/8/8/3R4/5PP1/6K1 w" "Rh3#")
  #:near-miss ("5r2/4Np1k/7p/8/8/3R4/5PP1/6K1 w" "Rh3"))

(define-rule arabian-mate
  "Mate a cornered king with a rook that a knight guards."
  #:when ((their-king ?king) (= (centrality ?king) 0)
          (ours ?man) (rook ?man) (mate-by ?man ?to ?king) (adjacent ?king ?to)
          (ours ?knight) (attacks ?knight ?to) (knight ?knight)
          (= (abs (- (file ?knight) (file ?king))) 2) (= (abs (- (rank ?knight) (rank ?king))) 2))
  #:plan ((move ?man ?to))
  #:gain mate
  #:motif arabianMate
  #:say "is the Arabian mate: {?knight} guards the rook and covers the last square"
  #:example ("7k/1R6/5N2/8/8/r7/5PPP/6K1 w" "Rh7#")
  #:near-miss ("7k/1R6/8/5N2/8/r7/5PPP/6K1 w" "Rh7+"))

(define-rule hook-mate
  "Mate with a rook that a knight guards, while a pawn guards the knight."
  #:when ((their-king ?king) (adjacent ?king ?knight) (ours ?knight) (knight ?knight)
          (our-pawn ?pawn) (attacks ?pawn ?knight)
          (ours ?man) (rook ?man) (mate-by ?man ?to ?king) (adjacent ?king ?to) (attacks ?knight ?to))
  #:plan ((move ?man ?to))
  #:gain mate
  #:motif hookMate
  #:say "is the hook mate: {?knight} guards the rook, and {?pawn} the knight"
  #:example ("2R5/4kp2/4pN2/4P3/8/r7/5PPP/6K1 w" "Re8#")
  #:near-miss ("2R5/4kp2/4pN2/8/4P3/r7/5PPP/6K1 w" "Re8+"))

(define-pattern (bishops-alone ?man ?to ?other ?king)
  "One bishop of ours can mate, and only our bishops cover the free squares around the king."
  (ours ?man) (bishop ?man) (mate-by ?man ?to ?king)
  (ours ?other) (bishop ?other) (distinct ?other ?man)
  (exists (adjacent ?king ?square) (empty ?square) (attacks ?other ?square))
  (not (adjacent ?king ?square) (not (holds-theirs ?square))
       (ours ?third) (not (bishop ?third)) (attacks ?third ?square)))

(define-rule boden-mate
  "Mate with two bishops on diagonals that cross."
  #:when ((bishops-alone ?man ?to ?other ?king)
          (< (* (- (file ?to) (file ?king)) (- (file ?other) (file ?king))) 0))
  #:plan ((move ?man ?to))
  #:gain mate
  #:motif bodenMate
  #:say "is Boden's mate: {?other} covers the other diagonal"
  #:example ("2kr4/3n4/8/8/5B2/8/4BPPP/6K1 w" "Ba6#")
  #:near-miss ("2kr4/3n4/8/5B2/8/8/4BPPP/6K1 w" "Ba6+"))

(define-rule double-bishop-mate
  "Mate with two bishops on neighbouring diagonals."
  #:when ((bishops-alone ?man ?to ?other ?king)
          (> (* (- (file ?to) (file ?king)) (- (file ?other) (file ?king))) 0))
  #:plan ((move ?man ?to))
  #:gain mate
  #:motif doubleBishopMate
  #:say "mates with two bishops: {?other} covers the next diagonal"
  #:example ("7k/7p/8/3B4/8/8/5BPP/6K1 w" "Bd4#")
  #:near-miss ("7k/8/6p1/3B4/8/8/5BPP/6K1 w" "Bd4+"))

(define-rule dovetail-mate
  "Mate with the queen on a diagonal next to the king, whose own pieces fill the two squares that it misses."
  #:when ((their-king ?king) (not (on-edge-file ?king)) (< 1 (rank ?king)) (< (rank ?king) 8)
          (ours ?man) (queen ?man) (mate-by ?man ?to ?king) (adjacent ?king ?to)
          (= (count ?own (adjacent ?king ?own) (theirs ?own)
                    (= (* (abs (- (file ?own) (file ?to))) (abs (- (rank ?own) (rank ?to)))) 2)) 2)
          (= (abs (* (- (file ?to) (file ?king)) (- (rank ?to) (rank ?king)))) 1))
  #:plan ((move ?man ?to))
  #:gain mate
  #:motif dovetailMate
  #:say "is the dovetail mate: the king's own pieces hold the two squares that the queen misses"
  #:example ("8/8/4p3/4kp2/8/2P5/3Q4/6K1 w" "Qd4#")
  #:near-miss ("8/8/3p4/4kp2/8/2P5/3Q4/6K1 w" "Qd4+"))
