-- A contest, and its rounds, may now be of the kind 'race'. Until it starts, its closes_at is when
-- its lobby goes away. Its rounds' closes_at is when each player was done.
CREATE TABLE races (
    contest BIGINT PRIMARY KEY,
    starts_at BIGINT,  -- null while it is a lobby
    dealt BIGINT NOT NULL DEFAULT 0,  -- its players have been given their rounds
    duel BIGINT NOT NULL DEFAULT 0,  -- only the invited player may join
    strength BIGINT,  -- 1 to 3, in a race against the bot
    bot_course TEXT,  -- the length of the bot's bar after each of its moves
    bot_best TEXT,  -- its best position: runs, cards face down, moves
    language TEXT NOT NULL DEFAULT '',  -- of its messages
    by_channel BIGINT NOT NULL DEFAULT 0,  -- the bot can reach them without an interaction's token
    showing BIGINT NOT NULL DEFAULT 0,  -- a checksum of what its post shows
    edit_after BIGINT  -- no process touches its messages until then; null once they are finished
);
CREATE INDEX races_to_post ON races (edit_after) WHERE edit_after IS NOT NULL;

-- Kept only until the race is dealt, or its lobby goes away.
CREATE TABLE race_lobbies (
    contest BIGINT NOT NULL,
    player BIGINT NOT NULL,
    joined_at BIGINT,  -- null for a player who is invited, and has not joined
    PRIMARY KEY (contest, player)
);

-- The closing message of a challenge or a race may have been sent.
ALTER TABLE contests ADD COLUMN announced BIGINT NOT NULL DEFAULT 0;
