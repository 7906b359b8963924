-- Every ranked round now has a secret number, so the kinds 'random' and 'strict' are one.
ALTER TABLE rounds ADD COLUMN secret BIGINT NOT NULL DEFAULT 0;  -- its number is secret while it ranks
ALTER TABLE rounds ADD COLUMN unlisted BIGINT NOT NULL DEFAULT 0;  -- its server left it out for a shown number
ALTER TABLE rounds ADD COLUMN struck BIGINT NOT NULL DEFAULT 0;  -- by a moderator, who can put it back

DROP INDEX rounds_by_guild;
UPDATE rounds SET unlisted = 1
WHERE kind = 'random' AND guild IN (SELECT guild FROM guilds WHERE strict_ranks = 1);
UPDATE rounds SET kind = 'random', secret = 1 WHERE kind = 'strict';
-- Leaderboards are counted from this alone. It leaves out every column that an ordinary move
-- changes, since PostgreSQL would then write to all of the table's indexes at each tap.
CREATE INDEX rounds_by_guild ON rounds (
    guild, suits, player, ended_at, id,
    outcome, ranked, closes_at, kind, won_seconds, won_moves, clean, unlisted, struck
) WHERE guild IS NOT NULL AND kind <> 'chosen';

-- The table is made again without strict_ranks, since SQLite 3.34 can restore but not drop a column.
CREATE TABLE guilds_before AS SELECT * FROM guilds;
DROP TABLE guilds;
CREATE TABLE guilds (
    guild BIGINT PRIMARY KEY,
    fresh_at BIGINT NOT NULL DEFAULT 0,  -- the leaderboards count rounds that ended since
    channels TEXT NOT NULL DEFAULT '',  -- ids with spaces between; if any, play elsewhere is private
    all_private BIGINT NOT NULL DEFAULT 0,
    shrink_idle BIGINT NOT NULL DEFAULT 0
);
INSERT INTO guilds SELECT guild, fresh_at, channels, all_private, shrink_idle FROM guilds_before;
DROP TABLE guilds_before;
