-- A player is known by a key, which the spellings of a name share.
CREATE TABLE players (player TEXT PRIMARY KEY, name TEXT NOT NULL, games INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE own_names (player TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    white TEXT NOT NULL,
    black TEXT NOT NULL,
    white_elo TEXT,
    black_elo TEXT,
    result TEXT NOT NULL,
    date TEXT,
    time TEXT,
    round TEXT,
    event TEXT,
    opening TEXT,
    plies INTEGER NOT NULL,
    -- Of the players' keys, the start and the moves.
    checksum INTEGER NOT NULL,
    -- All that a search looks through.
    words TEXT NOT NULL,
    is_reviewed INTEGER NOT NULL DEFAULT 0,
    -- When its review was asked for, and when a process began it, in seconds since 1970.
    wanted INTEGER,
    begun INTEGER
);
CREATE INDEX games_by_checksum ON games (checksum);
CREATE INDEX games_by_date ON games (date, time);
CREATE TABLE texts (game INTEGER PRIMARY KEY REFERENCES games, identity TEXT NOT NULL, pgn TEXT NOT NULL);
-- The JSON of a game's page, packed with zstd.
CREATE TABLE reviews (game INTEGER PRIMARY KEY REFERENCES games, page BLOB NOT NULL);

CREATE TABLE sides (
    player TEXT NOT NULL,
    game INTEGER NOT NULL REFERENCES games,
    colour TEXT NOT NULL,
    -- 0, 0.5 or 1, or none if the game is unfinished.
    score REAL,
    opening TEXT,
    structure TEXT,
    -- The first moves, each followed by a space. None for a game from a set-up position.
    line TEXT,
    accuracy REAL,
    PRIMARY KEY (player, game, colour)
) WITHOUT ROWID;
CREATE INDEX sides_by_game ON sides (game);

-- A side's moves and errors in each phase of a game, and at each level of its clock.
CREATE TABLE tallies (
    player TEXT NOT NULL,
    topic TEXT NOT NULL,
    name TEXT NOT NULL,
    game INTEGER NOT NULL REFERENCES games,
    colour TEXT NOT NULL,
    moves INTEGER NOT NULL,
    errors INTEGER NOT NULL,
    PRIMARY KEY (player, topic, name, game, colour)
) WITHOUT ROWID;

-- Mistakes and blunders.
CREATE TABLE errors (
    game INTEGER NOT NULL REFERENCES games,
    ply INTEGER NOT NULL,
    fen TEXT NOT NULL,
    played TEXT NOT NULL,
    better TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (game, ply)
);

-- What an error is counted under: a motif that is allowed or missed, a phase, or a level of the clock.
CREATE TABLE labels (
    player TEXT NOT NULL,
    topic TEXT NOT NULL,
    name TEXT NOT NULL,
    game INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    loss REAL NOT NULL,
    PRIMARY KEY (player, topic, name, game, ply)
) WITHOUT ROWID;

CREATE TABLE exercises (
    id INTEGER PRIMARY KEY,
    player TEXT NOT NULL,
    game INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    -- The position, so that an error which is repeated makes one exercise.
    key INTEGER NOT NULL,
    -- Each with a space on either side.
    motifs TEXT NOT NULL,
    -- None until it has been tried.
    due INTEGER,
    UNIQUE (player, key),
    FOREIGN KEY (game, ply) REFERENCES errors
);
CREATE TABLE solutions (
    exercise INTEGER PRIMARY KEY REFERENCES exercises,
    sound TEXT NOT NULL,
    hints TEXT NOT NULL
);
-- The schedule is worked out from these, so another version of FSRS can take them over.
CREATE TABLE attempts (exercise INTEGER NOT NULL REFERENCES exercises, time INTEGER NOT NULL, grade TEXT NOT NULL);
CREATE INDEX attempts_by_exercise ON attempts (exercise);

-- JSON: the analysis board, the game in play, and how far each site has been read.
CREATE TABLE kept (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
