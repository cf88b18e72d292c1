;;; Move order and last resources
;;; In-between moves, tempo moves, and the ways to save a lost game.

(define-rule intermezzo
  "A capture is due, but a check or a trade comes first."
  #:when ((at-root) (our-capture ?taker ?victim) (piece ?victim) (>= (exchange ?taker ?victim) 2)
          (our-move ?man ?to)  (distinct ?to ?victim) (distinct ?man ?taker)
          (or (and (checks ?man ?to) (or (holds-theirs ?to) (hanging ?man)))
              (and (holds-theirs ?to) (piece ?to) (safe ?man ?to) (hanging ?man))))
  #:plan ((move ?man ?to) (move ?taker ?victim))
  #:gain (+ (value ?to) (value ?victim))
  #:motif intermezzo
  #:idea "{?victim} can be taken at once, but a forcing move comes first."
  #:example ("6k1/pp3pp1/7p/4p3/3R4/2b5/PP3PPP/5K2 w" "Rd8+")
  #:near-miss "8/pp3ppk/7p/4p3/3R4/2b5/PP3PPP/5K2 w")

(define-rule desperado
  "When a piece of each side is doomed, let ours take something before we take theirs."
  #:when ((ours ?man) (piece ?man) (hanging ?man) (can-move ?man ?to) (holds-theirs ?to) (not (safe ?man ?to))
          (our-capture ?taker ?victim) (distinct ?taker ?man) (distinct ?victim ?to)
          (>= (exchange ?taker ?victim) (- (loss ?man) 1)) (piece ?victim))
  #:plan ((move ?man ?to) (reply _ ?to) (move ?taker ?victim))
  #:gain (+ (value ?to) (value ?victim))
  #:motif desperado
  #:idea "{?man} and {?victim} are both attacked."
  #:say "takes {?to:man}, since the {?man:role} would be traded anyway"
  #:example ("N5r1/p2k2p1/1p6/8/3P2n1/7P/P7/R3K3 w" "Nxb6+")
  #:near-miss ("N5r1/3k2p1/pp6/8/3P2n1/7P/P7/R3K3 w" "Nxb6+"))

(define-rule lose-a-move
  "When they have only a few king and pawn moves, wait with a pawn so that they must give way."
  #:when ((pawn-ending) (<= (count ?square (theirs ?enemy) (can-move ?enemy ?square)) 7)
          (our-pawn ?pawn) (can-move ?pawn ?to) (empty ?to))
  #:plan ((move ?pawn ?to))
  #:say "hands the move to the opponent"
  #:example ("8/8/4k3/8/4K3/8/4P3/8 w" "e3")
  #:near-miss ("8/5k2/8/8/4K3/8/4P3/8 w" "e3"))

(define-rule perpetual-check
  "When far behind, keep checking with a queen or a rook that cannot be taken."
  #:when ((<= (balance) -2) (ours ?man) (major ?man) (our-check ?man ?to) (not (taker ?man ?to _)))
  #:plan ((move ?man ?to) (repeat 3 (move ?man ?next (checks ?man ?next))))
  #:example ("6k1/6p1/8/7Q/8/8/qr6/6K1 w" "Qe8+")
  #:near-miss ("5k2/6p1/8/7Q/8/8/qr6/6K1 w" "Qe8+"))

(define-rule play-for-stalemate
  "When far behind and with no other move, give the last piece away."
  #:effort free
  #:when ((<= (balance) -2) (our-king ?king) (not (can-move ?king _))
          (ours ?man) (piece ?man) (not (ours ?other) (distinct ?other ?man) (can-move ?other _))
          (can-move ?man ?to) (exists (taker ?man ?to _)) (forcing ?man ?to))
  #:plan ((move ?man ?to) (reply _ ?to))
  #:idea "Only {?man} can move: without it, the game is stalemate."
  #:say "offers the {?man:role}"
  #:example ("7k/7p/8/8/8/8/2q5/K5R1 w" "Rg8+")
  #:near-miss ("7k/7p/8/8/8/8/3q4/K5R1 w" "Rg8+"))
