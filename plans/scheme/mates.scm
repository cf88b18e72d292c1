;;; Mating attacks
;;; Checkmate, and mates that one obstacle holds back.

(define-rule mate
  "Give a check that they cannot flee from, take or block."
  #:effort free
  #:when ((mating-move ?man ?to))
  #:plan ((move ?man ?to))
  #:gain mate
  #:say "mates: the king has no square, and nothing can take or block"
  #:example ("7k/8/6K1/8/8/8/8/R7 w" "Ra8#")
  #:near-miss ("7k/8/5K2/8/8/8/8/R7 w" "Ra8+"))

(define-rule supported-mate
  "Mate from a square next to the king, where another piece guards the checker."
  #:when ((their-king ?king) (adjacent ?king ?to) (ours ?man) (can-move ?man ?to) (would-mate ?man ?to)
          (ours ?helper) (distinct ?helper ?man) (attacks-if ?man ?to ?helper ?to))
  #:plan ((move ?man ?to))
  #:gain mate
  #:say "mates: {?helper} guards the {?man:role}, and the king has no other square"
  #:example ("5rk1/5ppp/8/7Q/8/3B4/5PPP/6K1 w" "Qxh7#")
  #:near-miss ("5rk1/5ppp/8/7Q/8/8/4BPPP/6K1 w" "Qxh7+"))

(define-rule check
  "Give check: they have few replies, so little is lost by looking."
  #:when ((our-check ?man ?to))
  #:plan ((move ?man ?to))
  #:example ("6k1/5pp1/7p/8/8/8/5PPP/3R2K1 w" "Rd8+")
  #:near-miss ("5nk1/5pp1/7p/8/8/8/5PPP/3R2K1 w" "Rd8"))

(define-rule mate-on-a-guarded-square
  "A check would be mate, but for one piece that can take the checker."
  #:when ((our-check ?man ?to) (no-flight ?man ?to)
          (taker ?man ?to ?guard) (not (king ?guard))
          (not (taker ?man ?to ?other) (distinct ?other ?guard) (not (king ?other))))
  #:needs ((off-duty ?guard ?to))
  #:plan ((move ?man ?to))
  #:gain mate
  #:idea "{?man} would leave the king no escape by checking on {?to}."
  #:example ("3r2k1/pp1n1ppp/8/8/8/7B/PP3PPP/4R1K1 w" "Bxd7")
  #:near-miss ("3r2k1/pp1nnppp/8/8/8/7B/PP3PPP/4R1K1 w" "Bxd7"))

(define-rule mate-past-a-blocker
  "A check would be mate, but for one piece that can block it."
  #:when ((our-check ?man ?to) (not (flight ?man ?to _)) (not (taker ?man ?to _))
          (blocker ?man ?to ?guard) (not (blocker ?man ?to ?other) (distinct ?other ?guard))
          (their-king ?king) (between ?to ?king ?crossing) (attacks ?guard ?crossing))
  #:needs ((off-duty ?guard ?crossing))
  #:plan ((move ?man ?to))
  #:gain mate
  #:idea "{?man} would mate on {?to} if nothing could block on {?crossing}."
  #:example ("4k3/4p3/4n3/4N3/8/1p6/8/R3K2R w" "Ra8+")
  #:near-miss ("4k3/8/3pn3/4N3/8/1p6/8/R3K2R w" "Ra8+"))

(define-rule mate-with-support
  "A check next to the king would be mate if the checker were guarded."
  #:when ((their-king ?king) (adjacent ?king ?to) (ours ?man) (can-move ?man ?to) (checks ?man ?to)
          (<= (count ?flight (flight ?man ?to ?flight)) 2) (flight ?man ?to ?to)
          (not (taker ?man ?to ?other) (distinct ?other ?king)))
  #:needs ((backed-up ?man ?to))
  #:plan ((move ?man ?to))
  #:gain mate
  #:idea "{?man} aims at {?to}, next to the king."
  #:example ("5rk1/5ppp/8/7Q/8/8/4BPPP/6K1 w" "Bd3")
  #:near-miss ("5rk1/5p1p/6p1/7Q/8/8/4BPPP/6K1 w" "Bd3"))

(define-rule mate-but-for-a-flight
  "A check would be mate if one flight square were covered."
  #:when ((our-check ?man ?to) (not (taker ?man ?to _))
          (flight ?man ?to ?flight) (not (flight ?man ?to ?other) (distinct ?other ?flight))
          (not (blocker ?man ?to _)))
  #:needs ((backed-up ?man ?flight))
  #:plan ((move ?man ?to))
  #:gain mate
  #:idea "{?man} would mate on {?to} if the king could not go to {?flight}."
  #:example ("8/8/R7/8/4B3/Pk4B1/8/2R3K1 w" "Be5")
  #:near-miss ("8/8/R7/8/4B3/Pk4B1/8/3R2K1 w" "Be5"))

(define-rule mate-out-of-reach
  "A piece would mate on a square that it cannot get to yet."
  #:when ((checking-post ?man ?to) (not (can-move ?man ?to))
          (not (guards ?guard ?to) (not (king ?guard)) (not (pinned ?guard)))
          (would-mate ?man ?to))
  #:needs ((reaches ?man ?to))
  #:plan ((move ?man ?to))
  #:gain mate
  #:idea "A {?man:role} on {?to} would be mate."
  #:example ("5rk1/5p1p/5Pp1/8/8/4Q3/6PP/6K1 w" "Qh6")
  #:near-miss ("5rk1/5p1p/6p1/5P2/8/4Q3/6PP/6K1 w" "Qh6"))

(define-rule king-hunt
  "Drag their king onto a square where another piece checks it."
  #:when ((their-king ?king) (adjacent ?king ?square)
          (exists (ours ?bait) (can-move ?bait ?square) (forcing ?bait ?square)))
  #:needs ((stands-on ?king ?square))
  #:plan ((move ?man ?to (checks ?man ?to)))
  #:example ("5Q2/3k4/1R1P4/8/7P/8/8/6K1 w" "Qe7+")
  #:near-miss ("5Q2/3k4/1R1P4/3n4/7P/8/8/6K1 w" "Qe7+"))

(define-rule mate-through-a-pin
  "Mate with a check that a pinned piece may neither take nor block."
  #:when ((pin ?pinner ?guard ?king) (king ?king) (mating-move ?man ?to)
          (or (and (attacks ?guard ?to) (distinct ?man ?pinner))
              (and (between ?to ?king ?square) (would-reach ?guard ?guard ?square) (distinct ?man ?pinner))))
  #:plan ((move ?man ?to))
  #:gain mate
  #:motif pin
  #:say "mates, since {?guard} is pinned by {?pinner}"
  #:example ("6rk/6p1/7p/8/8/4Q3/1B6/6K1 w" "Qxh6#")
  #:near-miss ("6rk/6p1/5b1p/8/8/4Q3/1B6/6K1 w" "Qxh6+"))

(define-rule join-the-attack
  "Bring another piece to bear on a king that is already short of room."
  #:when ((>= (- (* 2 (king-pressure)) (king-room)) 0)
          (their-king ?king) (ours ?man) (can-move ?man ?to) (not (checks ?man ?to))
          (exists (would-attack ?man ?to ?square) (adjacent ?king ?square) (not (attacks ?man ?square))
                  (or (queen ?man) (can-move ?king ?square)
                      (and (ours ?other) (attacks ?other ?square) (distinct ?other ?man))))
          (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:gain mate
  #:say "brings the {?man:role} into the attack on the king"
  #:example ("8/6R1/8/4P1P1/1p2Q3/4K1k1/8/8 w" "Rh7")
  #:near-miss ("8/6R1/8/6P1/1p2QP2/4K1k1/8/8 w" "Rh7"))

(define-rule prepare-a-check
  "Bring a piece to where it threatens a safe check that would cramp the king or attack another piece."
  #:when ((checking-post ?man ?post) (not (can-move ?man ?post)) (not (holds-ours ?post))
          (not (guards ?guard ?post) (not (pinned ?guard)) (or (not (king ?guard)) (not (backed-up ?man ?post))))
          (or (<= (count ?flight (flight ?man ?post ?flight)) 1)
              (and (would-attack ?man ?post ?target) (theirs ?target) (piece ?target) (hits ?man ?post ?target))))
  #:needs ((reaches ?man ?post))
  #:plan ((move ?man ?post))
  #:idea "A {?man:role} on {?post:square} would give a dangerous check."
  #:example ("6k1/5p1p/4p1p1/3r4/8/8/3N1PPP/6K1 w" "Ne4")
  #:near-miss ("6k1/5pbp/4p1p1/3r4/8/8/3N1PPP/6K1 w" "Ne4"))

(define-rule aim-at-the-king
  "While we have a queen, add a rook or queen to the attackers of a piece or pawn in their king zone."
  #:when ((>= (king-pressure) 1) (exists (ours ?queen) (queen ?queen))
          (their-king ?king) (ours ?man) (major ?man) (can-move ?man ?to) (empty ?to) (not (checks ?man ?to))
          (exists (would-attack ?man ?to ?square) (king-zone ?king ?square) (not (attacks ?man ?square))
                  (holds-theirs ?square) (ours ?other) (attacks ?other ?square) (distinct ?other ?man)))
  #:plan ((move ?man ?to))
  #:say "aims the {?man:role} at the king's shelter"
  #:example ("5rk1/5ppp/8/8/8/R7/1B3PPP/3Q2K1 w" "Rg3")
  #:near-miss ("5rk1/5ppp/8/8/8/R7/2B2PPP/3Q2K1 w" "Rg3"))

(define-rule pawn-lever
  "Attack a pawn in front of their king with a pawn, to open lines."
  #:when ((their-pawn ?shelter) (near-their-king ?shelter)
          (our-pawn ?pawn) (can-move ?pawn ?to) (would-attack ?pawn ?to ?shelter))
  #:plan ((move ?pawn ?to))
  #:say "levers against {?shelter}"
  #:example ("6k1/5p1p/6p1/8/7P/8/5PP1/6K1 w" "h5")
  #:near-miss ("6k1/5ppp/8/8/7P/8/5PP1/6K1 w" "h5"))
