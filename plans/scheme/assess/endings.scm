;;; Types of ending, with what theory says of each
;;; A result is told only where search or the tables bear it out.

(define-pattern (forces ?ours ?theirs) "Each side has one piece besides its king and pawns."
  (only-piece ?ours) (for-them (only-piece ?theirs)))

(define-pattern (pawnless) "No pawn is left."
  (not (pawn _)))

(define-structure rook-and-minor-ending
  "Each side has a rook and a minor piece."
  #:name "an ending with a rook and a minor piece each"
  #:when ((= (our-force) 8) (= (their-force) 8) (exists (pawn _)))
  #:theme ending #:weight 30
  #:example "3r2k1/pp3ppp/2n5/8/8/2B5/PP3PPP/4R1K1 w"
  #:near-miss "3r2k1/pp3ppp/2n5/7n/8/2B5/PP3PPP/4R1K1 w")

(define-structure double-rook-ending
  "Each side has two rooks."
  #:name "a double rook ending"
  #:when ((= (our-force) 10) (= (their-force) 10) (exists (pawn _)))
  #:theme ending #:weight 70
  #:theory "Activity counts for more than a pawn, and two rooks on the seventh rank often decide."
  #:example "2rr2k1/pp3ppp/8/8/8/8/PP3PPP/R3R1K1 w"
  #:near-miss "2rr2k1/pp3ppp/8/7n/8/8/PP3PPP/R3R1K1 w")

(define-structure minor-piece-ending
  "Each side has two minor pieces."
  #:name "a minor-piece ending"
  #:when ((= (our-force) 6) (= (their-force) 6) (exists (pawn _)))
  #:theme ending #:weight 70
  #:example "6k1/pp2bppp/2n5/8/8/2B2N2/PP3PPP/6K1 w"
  #:near-miss "6k1/pp2bppp/2n5/7n/8/2B2N2/PP3PPP/6K1 w")

(define-structure exchange-ending
  "A rook against a minor piece, with pawns."
  #:name "a rook against a minor piece"
  #:when ((forces ?rook ?enemy) (rook ?rook) (minor ?enemy) (exists (our-pawn _)))
  #:theme ending #:weight 70
  #:theory "The rook needs open lines and targets on both wings, and often gives the exchange back for a won pawn ending."
  #:example "6k1/pp3ppp/2n5/8/8/8/PP3PPP/4R1K1 w"
  #:near-miss "6k1/pp3ppp/2n5/7n/8/8/PP3PPP/4R1K1 w")

(define-structure ending-of-rooks
  "Each side has one rook."
  #:name "a rook ending"
  #:when ((rook-ending ?rook ?enemy) (exists (pawn _)))
  #:theme ending #:weight 70
  #:theory "Keep the rook active, even at the cost of a pawn. It belongs behind a passed pawn, of either side."
  #:example "3r2k1/pp3ppp/8/8/8/8/PP3PPP/4R1K1 w"
  #:near-miss "3r2k1/pp3ppp/8/7n/8/8/PP3PPP/4R1K1 w")

(define-structure one-wing-rook-ending
  "A rook ending with an extra pawn, and all the pawns on one wing."
  #:name "a rook ending with all the pawns on one wing"
  #:when ((rook-ending-a-pawn-up ?rook ?enemy) (exists (their-pawn _)) (not (passed-pawn _))
          (or (not (pawn ?pawn) (<= (file ?pawn) d)) (not (pawn ?pawn) (>= (file ?pawn) e))))
  #:theme ending #:weight 74
  #:result draws
  #:theory "One extra pawn is not enough here. {them} keeps the rook active, and trades pawns."
  #:example "6k1/5p2/6p1/7p/r6P/6P1/4PP2/1R4K1 w"
  #:near-miss "6k1/5p2/6p1/7p/r6P/6Pn/4PP2/1R4K1 w")

(define-structure rook-and-pawn-against-rook
  "A rook and a pawn against a rook."
  #:name "rook and pawn against rook"
  #:when ((rook-and-pawn ?pawn ?rook ?king ?guard ?enemy))
  #:theme ending #:weight 76
  #:theory "It is usually a draw if the defending king gets in front of the pawn, and often a win if that king is cut off."
  #:example "8/6k1/8/8/2KP4/8/r7/5R2 w"
  #:near-miss "8/6k1/8/7n/2KP4/8/r7/5R2 w")

(define-structure lucena-position
  "Our king stands in front of our pawn on the seventh rank, and theirs is cut off."
  #:name "the Lucena position"
  #:when ((rook-and-pawn ?pawn ?rook ?king ?guard ?enemy) (= (rank ?pawn) 7) (not (on-edge-file ?pawn)) (ahead ?pawn ?king)
          (>= (files-apart ?enemy ?pawn) 2))
  #:theme ending #:weight 80
  #:result wins
  #:theory "It is a win. {us} drives the king a file further off, and builds a bridge: the rook goes to the fourth rank from its own side, and the king walks down to shelter behind it."
  #:example "3K4/3P1k2/8/8/8/8/2r5/4R3 w"
  #:near-miss "3K4/3P1k2/8/7n/8/8/2r5/4R3 w")

(define-structure philidor-position
  "Their king stands in front of our pawn, which has not reached the sixth rank."
  #:name "the Philidor position"
  #:when ((rook-and-pawn ?pawn ?rook ?king ?guard ?enemy) (>= (rank ?pawn) 4) (<= (rank ?pawn) 5) (<= (rank ?king) 5) (>= (rank ?enemy) 7)
          (<= (files-apart ?enemy ?pawn) 1))
  #:theme ending #:weight 80
  #:result draws
  #:theory "It is a draw. {them}'s rook holds its third rank to keep the king out, and checks from behind as soon as the pawn steps there."
  #:example "4k3/7R/r7/3KP3/8/8/8/8 w"
  #:near-miss "4k3/7R/r7/3KP2n/8/8/8/8 w")

(define-structure vancura-position
  "Our rook stands in front of our rook's pawn, and their king is on the far wing."
  #:name "the Vancura position"
  #:when ((rook-and-pawn ?pawn ?rook ?king ?guard ?enemy) (on-edge-file ?pawn) (>= (rank ?pawn) 5) (<= (rank ?pawn) 6) (ahead ?pawn ?rook)
          (>= (files-apart ?enemy ?pawn) 6) (>= (rank ?enemy) 6))
  #:theme ending #:weight 80
  #:result draws
  #:theory "It is a draw. {them}'s rook attacks the pawn from the side and checks any king that comes to guard it. If the pawn advances to the seventh, the rook goes behind it."
  #:example "R7/6k1/P4r2/8/2K5/8/8/8 w"
  #:near-miss "R7/6k1/P4r2/7n/2K5/8/8/8 w")

(define-structure ending-of-queens
  "Each side has only the queen."
  #:name "a queen ending"
  #:when ((forces ?queen ?enemy) (queen ?queen) (queen ?enemy) (exists (pawn _)))
  #:theme ending #:weight 70
  #:theory "An extra pawn seldom wins unless it becomes a passed one, and the weaker side's hope is perpetual check."
  #:example "3q2k1/pp3ppp/8/8/8/8/PP3PPP/4Q1K1 w"
  #:near-miss "3q2k1/pp3ppp/8/7n/8/8/PP3PPP/4Q1K1 w")

(define-structure ending-of-knights
  "Each side has one knight."
  #:name "a knight ending"
  #:when ((forces ?knight ?enemy) (knight ?knight) (knight ?enemy) (exists (pawn _)))
  #:theme ending #:weight 70
  #:theory "It is played much like a pawn ending: an active king or an outside passed pawn usually decides."
  #:example "6k1/pp3ppp/2n5/8/8/5N2/PP3PPP/6K1 w"
  #:near-miss "6k1/pp3ppp/2n5/7n/8/5N2/PP3PPP/6K1 w")

(define-structure ending-of-like-bishops
  "Each side has one bishop, on the same colour."
  #:name "an ending with bishops of the same colour"
  #:when ((forces ?bishop ?enemy) (bishop ?bishop) (bishop ?enemy) (same-colour ?bishop ?enemy) (exists (pawn _)))
  #:theme ending #:weight 70
  #:theory "Pawns on {?bishop:shade} squares are targets, so each side keeps its own off that colour and fixes the other's on it."
  #:example "6k1/pp2bppp/8/8/8/2B5/PP3PPP/6K1 w"
  #:near-miss "6k1/pp2bppp/8/7n/8/2B5/PP3PPP/6K1 w")

(define-structure ending-of-opposite-bishops
  "Each side has one bishop, on opposite colours."
  #:name "an ending with opposite-coloured bishops"
  #:when ((opposite-bishops ?bishop ?enemy) (exists (pawn _)))
  #:theme ending #:weight 70
  #:theory "It is usually a draw, even a pawn or two down, since the defender blockades on the bishop's colour. Winning takes two passed pawns that are far apart."
  #:example "6k1/p2b1ppp/8/8/8/2B5/PP3PPP/6K1 w"
  #:near-miss "6k1/p2b1ppp/8/7n/8/2B5/PP3PPP/6K1 w")

(define-structure bishop-against-knight
  "A bishop against a knight."
  #:name "a bishop against a knight"
  #:when ((forces ?bishop ?enemy) (bishop ?bishop) (knight ?enemy) (exists (pawn _)))
  #:theme ending #:weight 70
  #:theory "The bishop likes open play on both wings, and the knight fixed pawns or play on one wing."
  #:example "6k1/pp3ppp/2n5/8/8/2B5/PP3PPP/6K1 w"
  #:near-miss "6k1/pp3ppp/2n5/7n/8/2B5/PP3PPP/6K1 w")

(define-structure ending-of-pawns
  "Only kings and pawns are left."
  #:name "a pawn ending"
  #:when ((not (piece _)) (exists (pawn _)))
  #:theme ending #:weight 70
  #:theory "The more active king, an outside passed pawn or a spare pawn move usually decides, so every tempo has to be counted."
  #:example "6k1/pp3ppp/8/8/8/8/PP3PPP/6K1 w"
  #:near-miss "6k1/pp3ppp/8/7n/8/8/PP3PPP/6K1 w")

(define-structure king-and-pawn
  "A king and a pawn against a king."
  #:name "king and pawn against king"
  #:when ((lone-pawn ?pawn ?king ?enemy) (not (on-edge-file ?pawn)))
  #:theme ending #:weight 76
  #:theory "It is a win if the pawn outruns the king, or its own king reaches a key square ahead of it. Otherwise the defender draws by taking the opposition."
  #:example "8/8/4k3/8/4K3/8/4P3/8 w"
  #:near-miss "8/8/4k3/7n/4K3/8/4P3/8 w")

(define-structure king-and-rooks-pawn
  "A king and a rook's pawn against a king."
  #:name "king and rook's pawn against king"
  #:when ((lone-pawn ?pawn ?king ?enemy) (on-edge-file ?pawn))
  #:theme ending #:weight 76
  #:theory "It is a draw if the defending king reaches the corner, or shuts the other king in on the edge."
  #:example "8/8/2k5/8/K7/8/P7/8 w"
  #:near-miss "8/8/2k5/7n/K7/8/P7/8 w")

(define-pattern (queen-against-a-pawn ?queen ?pawn ?king ?enemy) "We have only the queen, and they only a pawn."
  (= (count ?man (man ?man)) 4) (our-queen ?queen) (their-pawn ?pawn) (our-king ?king) (their-king ?enemy))

(define-structure queen-against-pawn
  "A queen against a pawn."
  #:name "queen against pawn"
  #:when ((queen-against-a-pawn ?queen ?pawn ?king ?enemy))
  #:theme ending #:weight 76
  #:result wins
  #:theory "It is a win. The queen comes nearer with checks and pins until the king has to stand in front of its pawn, and each time {us}'s king gains a step."
  #:example "8/8/K7/8/7Q/8/3pk3/8 w"
  #:near-miss "8/8/K7/7n/7Q/8/3pk3/8 w")

(define-structure queen-against-stalemating-pawn
  "A queen against a rook's or a bishop's pawn that is about to promote, with our king far off."
  #:name "queen against pawn"
  #:when ((queen-against-a-pawn ?queen ?pawn ?king ?enemy) (= (rank ?pawn) 2) (adjacent ?enemy ?pawn) (> (distance ?king ?pawn) 4)
          (or (on-edge-file ?pawn) (= (file ?pawn) c) (= (file ?pawn) f)) (not (ahead ?pawn ?queen)))
  #:theme ending #:weight 78
  #:result draws
  #:theory "With this pawn it is a draw while {us}'s king is far away. The defending king goes to the corner, where it is stalemated."
  #:example "8/7K/8/8/7Q/8/1kp5/8 w"
  #:near-miss "8/7K/8/7n/7Q/8/1kp5/8 w")

(define-structure rook-against-pawn
  "A rook against a pawn."
  #:name "rook against pawn"
  #:when ((= (count ?man (man ?man)) 4) (our-rook ?rook) (their-pawn ?pawn))
  #:theme ending #:weight 76
  #:theory "The rook wins if its king gets back in time, or if it cuts the other king off from the pawn. Otherwise it must be given up."
  #:example "R7/6K1/8/8/3kp3/8/8/8 w"
  #:near-miss "R7/6K1/8/7n/3kp3/8/8/8 w")

(define-structure wrong-bishop-ending
  "A rook's pawn, and a bishop that does not guard its corner."
  #:name "a rook's pawn with the wrong bishop"
  #:when ((wrong-bishop ?bishop ?pawn ?corner ?enemy))
  #:theme ending #:weight 76
  #:theory "It is a draw if the defending king reaches {?corner:square}, from which nothing can drive it."
  #:example "8/6k1/8/7P/2B2K2/8/8/8 w"
  #:near-miss "8/6k1/8/7P/2B2K2/7n/8/8 w")

(define-structure queen-mate
  "A queen against a bare king."
  #:name "the mate with the queen"
  #:when ((lone-king ?enemy) (only-piece ?queen) (queen ?queen) (pawnless))
  #:theme ending #:weight 76
  #:result wins
  #:theory "It is a win. The queen boxes the king in on an edge and leaves it a move, and then {us}'s king comes up."
  #:example "8/8/8/4k3/8/8/8/K2Q4 w"
  #:near-miss "8/8/8/4k2p/8/8/8/K2Q4 w")

(define-structure rook-mate
  "A rook against a bare king."
  #:name "the mate with the rook"
  #:when ((lone-king ?enemy) (only-piece ?rook) (rook ?rook) (pawnless))
  #:theme ending #:weight 76
  #:result wins
  #:theory "It is a win. The rook boxes the king in, and {us}'s king guards the rook as the box shrinks to an edge."
  #:example "8/8/8/5k2/8/3K4/4R3/8 w"
  #:near-miss "8/8/8/5k1p/8/3K4/4R3/8 w")

(define-structure two-bishops-mate
  "Two bishops against a bare king."
  #:name "the mate with two bishops"
  #:when ((two-bishops ?first ?second ?king ?enemy) (= (count ?man (man ?man)) 4))
  #:theme ending #:weight 76
  #:result wins
  #:theory "It is a win. Side by side the bishops make a wall, which drives the king to an edge and then to any corner."
  #:example "8/8/8/4k3/8/8/8/K1BB4 w"
  #:near-miss "8/8/8/4k2p/8/8/8/K1BB4 w")

(define-structure bishop-and-knight-mate
  "A bishop and a knight against a bare king."
  #:name "the mate with bishop and knight"
  #:when ((bishop-and-knight ?bishop ?knight ?king ?enemy) (mating-corner ?bishop ?corner) (= (file ?corner) a)
          (mating-corner ?bishop ?other) (= (file ?other) h))
  #:theme ending #:weight 76
  #:result wins
  #:theory "It is a win, but mate is possible only in a corner of the bishop's colour, {?corner:square} or {?other:square}. The king is driven to the edge, and then along it, while the knight zigzags in a W."
  #:example "8/8/8/4k3/8/8/8/KNB5 w"
  #:near-miss "8/8/8/4k2p/8/8/8/KNB5 w")

(define-structure two-knights-draw
  "Two knights against a bare king."
  #:name "two knights against a king"
  #:when ((lone-king ?enemy) (= (count ?man (man ?man)) 4) (= (count ?man (our-knight ?man)) 2))
  #:theme ending #:weight 76
  #:result draws
  #:theory "It is a draw: any net ends in stalemate a move before the mate."
  #:example "8/8/8/4k3/8/8/8/KNN5 w"
  #:near-miss "8/8/8/4k2p/8/8/8/KNN5 w")

(define-structure queen-against-rook
  "A queen against a rook, with no pawns."
  #:name "queen against rook"
  #:when ((forces ?queen ?rook) (queen ?queen) (rook ?rook) (pawnless))
  #:theme ending #:weight 76
  #:result wins
  #:theory "It is a win. {us} drives the king to the edge, until zugzwang parts the rook from it and a fork wins the rook."
  #:example "8/8/8/4k3/4r3/8/8/KQ6 w"
  #:near-miss "8/8/8/4k2n/4r3/8/8/KQ6 w")

(define-structure rook-against-minor-piece
  "A rook against a minor piece, with no pawns."
  #:name "a rook against a minor piece"
  #:when ((forces ?rook ?enemy) (rook ?rook) (minor ?enemy) (pawnless))
  #:theme ending #:weight 76
  #:result draws
  #:theory "It is normally a draw. A knight must stay beside its king, and with a bishop the king makes for a corner of the other colour."
  #:example "8/8/8/4k3/4n3/8/8/KR6 w"
  #:near-miss "8/8/8/4k2n/4n3/8/8/KR6 w")

(define-structure rook-and-minor-against-rook
  "A rook and a minor piece against a rook, with no pawns."
  #:name "rook and minor piece against rook"
  #:when ((= (our-force) 8) (= (their-force) 5) (pawnless))
  #:theme ending #:weight 76
  #:result draws
  #:theory "It is normally a draw, if the defending king stays off the edge or its rook pins the minor piece."
  #:example "8/8/8/4k3/4r3/8/8/KRB5 w"
  #:near-miss "8/8/8/4k2n/4r3/8/8/KRB5 w")
