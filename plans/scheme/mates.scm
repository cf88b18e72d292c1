;;; Checkmate, and mates that one obstacle holds back.

(define-rule mate
  "Give a check that they cannot flee from, take or block."
  #:effort free
  #:when ((mating-move ?man ?to))
  #:plan ((move ?man ?to))
  #:gain mate
  #:say "mates: the king has no square, and nothing can take or block")

(define-rule supported-mate
  "Mate from a square next to the king, where another man guards the checker."
  #:when ((their-king ?king) (adjacent ?king ?to) (ours ?man) (can-move ?man ?to) (would-mate ?man ?to)
          (ours ?helper) (distinct ?helper ?man) (attacks-if ?man ?to ?helper ?to))
  #:plan ((move ?man ?to))
  #:gain mate
  #:say "mates: {?helper} guards the {?man:role}, and the king has no other square")

(define-rule check
  "Give check: they have few replies, so little is lost by looking."
  #:when ((our-check ?man ?to))
  #:plan ((move ?man ?to)))

(define-rule mate-on-a-guarded-square
  "A check would be mate, but for one man who can take the checker."
  #:when ((our-check ?man ?to) (no-flight ?man ?to)
          (taker ?man ?to ?guard) (not (king ?guard))
          (not (taker ?man ?to ?other) (distinct ?other ?guard) (not (king ?other))))
  #:needs ((off-duty ?guard ?to))
  #:plan ((move ?man ?to))
  #:gain mate
  #:idea "{?man} would leave the king no escape by checking on {?to}.")

(define-rule mate-past-a-blocker
  "A check would be mate, but for one man who can block it."
  #:when ((our-check ?man ?to) (not (flight ?man ?to _)) (not (taker ?man ?to _))
          (blocker ?man ?to ?guard) (not (blocker ?man ?to ?other) (distinct ?other ?guard))
          (their-king ?king) (between ?to ?king ?crossing) (attacks ?guard ?crossing))
  #:needs ((off-duty ?guard ?crossing))
  #:plan ((move ?man ?to))
  #:gain mate
  #:idea "{?man} would mate on {?to} if nothing could block on {?crossing}.")

(define-rule mate-with-support
  "A check next to the king would be mate if the checker were guarded."
  #:when ((their-king ?king) (adjacent ?king ?to) (ours ?man) (can-move ?man ?to) (checks ?man ?to)
          (<= (count ?flight (flight ?man ?to ?flight)) 2) (flight ?man ?to ?to)
          (not (taker ?man ?to ?other) (distinct ?other ?king)))
  #:needs ((backed-up ?man ?to))
  #:plan ((move ?man ?to))
  #:gain mate
  #:idea "{?man} aims at {?to}, next to the king.")

(define-rule mate-but-for-a-flight
  "A check would be mate if one flight square were covered."
  #:when ((our-check ?man ?to) (not (taker ?man ?to _))
          (flight ?man ?to ?flight) (not (flight ?man ?to ?other) (distinct ?other ?flight))
          (not (blocker ?man ?to _)))
  #:needs ((backed-up ?man ?flight))
  #:plan ((move ?man ?to))
  #:gain mate
  #:idea "{?man} would mate on {?to} if the king could not go to {?flight}.")

(define-rule mate-out-of-reach
  "A piece would mate on a square that he cannot get to yet."
  #:when ((checking-post ?man ?to) (not (can-move ?man ?to))
          (not (guards ?guard ?to) (not (king ?guard)) (not (pinned ?guard)))
          (would-mate ?man ?to))
  #:needs ((reaches ?man ?to))
  #:plan ((move ?man ?to))
  #:gain mate
  #:idea "A {?man:role} on {?to} would be mate.")

(define-rule king-hunt
  "Drag the king onto a square where another man checks him."
  #:when ((their-king ?king) (adjacent ?king ?square)
          (exists (ours ?bait) (can-move ?bait ?square) (forcing ?bait ?square)))
  #:needs ((stands-on ?king ?square))
  #:plan ((move ?man ?to (checks ?man ?to)))
  #:idea "On {?square} the king would be open to checks.")

(define-rule mate-through-a-pin
  "Mate with a check that a pinned man may neither take nor block."
  #:when ((pin ?pinner ?guard ?king) (king ?king) (mating-move ?man ?to)
          (or (and (attacks ?guard ?to) (distinct ?man ?pinner))
              (and (between ?to ?king ?square) (would-reach ?guard ?guard ?square) (distinct ?man ?pinner))))
  #:plan ((move ?man ?to))
  #:gain mate
  #:motif pin
  #:say "mates, since {?guard} is pinned by {?pinner}")

(define-rule join-the-attack
  "Bring another man to bear on a king who is already short of room."
  #:when ((>= (- (* 2 (king-pressure)) (king-room)) 0)
          (their-king ?king) (ours ?man) (can-move ?man ?to) (not (checks ?man ?to))
          (exists (would-attack ?man ?to ?square) (adjacent ?king ?square) (not (attacks ?man ?square))
                  (or (queen ?man) (can-move ?king ?square)
                      (and (ours ?other) (attacks ?other ?square) (distinct ?other ?man))))
          (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:gain mate
  #:say "brings the {?man:role} into the attack on the king")
