-- Times are milliseconds since 1970, UTC. Flags are 0 or 1. "Guild" is Discord's word for a server.

CREATE TABLE players (
    player BIGINT PRIMARY KEY,
    last_suits BIGINT NOT NULL DEFAULT 1,
    ordinary BIGINT,  -- the round that a new deal replaces
    shown BIGINT,  -- the round that slash commands act on
    two_taps BIGINT NOT NULL DEFAULT 0,
    four_colour BIGINT NOT NULL DEFAULT 0,
    theme TEXT NOT NULL DEFAULT 'green',
    text_board BIGINT NOT NULL DEFAULT 0,
    private_boards BIGINT NOT NULL DEFAULT 0
);

-- A name for each server, so that a nickname never shows in another.
CREATE TABLE names (
    player BIGINT NOT NULL,
    guild BIGINT NOT NULL,  -- 0 outside servers
    name TEXT NOT NULL,
    PRIMARY KEY (player, guild)
);
CREATE INDEX names_by_guild ON names (guild);

CREATE TABLE guilds (
    guild BIGINT PRIMARY KEY,
    fresh_at BIGINT NOT NULL DEFAULT 0,  -- the leaderboards count rounds that ended since
    channels TEXT NOT NULL DEFAULT ''  -- ids with spaces between; if any, play elsewhere is private
);

CREATE TABLE removals (
    player BIGINT NOT NULL,
    guild BIGINT NOT NULL,
    PRIMARY KEY (player, guild)
);
CREATE INDEX removals_by_guild ON removals (guild);

CREATE TABLE contests (
    id BIGINT PRIMARY KEY,
    kind TEXT NOT NULL,  -- daily, challenge
    suits BIGINT NOT NULL,
    number TEXT NOT NULL,
    closes_at BIGINT NOT NULL,
    guild BIGINT,
    creator BIGINT
);
CREATE UNIQUE INDEX one_daily_deal ON contests (closes_at, suits) WHERE kind = 'daily';
CREATE INDEX contests_by_closing ON contests (closes_at);
CREATE INDEX contests_by_creator ON contests (creator) WHERE creator IS NOT NULL;

-- Left by deleting one's data during a contest, so that it cannot be entered twice, and so that a
-- challenge still counts towards the limit of the player who started it.
CREATE TABLE spent_entries (
    player BIGINT NOT NULL,
    contest BIGINT NOT NULL,
    role TEXT NOT NULL DEFAULT 'entrant',  -- entrant, creator
    closes_at BIGINT NOT NULL,
    PRIMARY KEY (player, contest, role)
);

CREATE TABLE rounds (
    id BIGINT PRIMARY KEY,
    player BIGINT NOT NULL,
    guild BIGINT,  -- where it was dealt
    kind TEXT NOT NULL,  -- random, chosen (by the player), daily, challenge
    suits BIGINT NOT NULL,
    number TEXT NOT NULL,
    contest BIGINT,
    closes_at BIGINT,
    private BIGINT,  -- null follows the player's setting
    position TEXT NOT NULL,
    moves BIGINT NOT NULL,
    active_ms BIGINT NOT NULL,
    outcome TEXT NOT NULL,  -- playing, won, lost, abandoned
    outlook TEXT NOT NULL,  -- open, dead_end, unknown
    replaced BIGINT NOT NULL,  -- by a new deal: nothing more can be played in it
    revision BIGINT NOT NULL,
    logged BIGINT NOT NULL,  -- how many rows it has in steps
    head BIGINT NOT NULL,  -- the step that undo takes back next, or 0
    last_step TEXT,  -- to mark on the picture
    started_at BIGINT NOT NULL,
    acted_at BIGINT NOT NULL,
    ended_at BIGINT,
    ranked BIGINT NOT NULL,
    clean BIGINT NOT NULL,
    helped TEXT NOT NULL,  -- fingerprints of the first few positions in which help was used
    solver_help BIGINT NOT NULL,
    advice TEXT,  -- JSON: the hints for this revision, with their plans
    trail TEXT NOT NULL,  -- fingerprints of the positions that hints have just led through
    best_runs BIGINT,  -- in a contest: the best position reached
    best_hidden BIGINT,
    best_moves BIGINT,
    best_ms BIGINT,
    best_at BIGINT,
    won_seconds BIGINT,  -- the counters again, written once at the win, for the index below
    won_moves BIGINT
);
CREATE INDEX rounds_by_player ON rounds (player, id);
-- Leaderboards are counted from this alone. It leaves out every column that an ordinary move
-- changes, since PostgreSQL would then write to all of the table's indexes at each tap.
CREATE INDEX rounds_by_guild ON rounds (
    guild, suits, player, ended_at, id,
    outcome, ranked, closes_at, kind, won_seconds, won_moves, clean
) WHERE guild IS NOT NULL AND kind <> 'chosen';
CREATE UNIQUE INDEX one_round_a_contest ON rounds (player, contest) WHERE contest IS NOT NULL;
CREATE INDEX rounds_by_contest ON rounds (contest, guild) WHERE contest IS NOT NULL;

-- Append-only. Following `parent` from a round's head gives what undo can take back.
CREATE TABLE steps (
    round BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    parent BIGINT NOT NULL,  -- the round's head before this row
    record TEXT NOT NULL,  -- engine.moves.Step.record, or "u3" for three steps undone
    PRIMARY KEY (round, seq)
);

-- Each player's last unfinished public board in a channel, which the next one removes.
CREATE TABLE boards (
    player BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    message BIGINT NOT NULL,
    PRIMARY KEY (player, channel)
);

-- Recent interactions, so that one that reaches two processes is played once.
CREATE TABLE interactions (
    id BIGINT PRIMARY KEY,
    seen_at BIGINT NOT NULL
);
CREATE INDEX interactions_by_age ON interactions (seen_at);

CREATE TABLE winnable_deals (
    number TEXT PRIMARY KEY,
    suits BIGINT NOT NULL,
    secret BIGINT NOT NULL  -- 20 digits, for a contest
);

CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
