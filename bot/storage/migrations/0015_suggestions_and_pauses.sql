-- Whether a player's boards in chat mark good moves in green.
ALTER TABLE players ADD COLUMN suggestions INTEGER NOT NULL DEFAULT 1;
-- A round that began before suggestions cost a clean win finishes under the rule that it began with.
ALTER TABLE rounds ADD COLUMN free_suggestions INTEGER NOT NULL DEFAULT 0;
UPDATE rounds SET free_suggestions = 1 WHERE replaced = 0 AND outcome <> 'won';
-- Its clock stands still, and its cards are hidden.
ALTER TABLE rounds ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
-- JSON: what the solver said of this revision.
ALTER TABLE rounds ADD COLUMN verdict TEXT;

-- The lessons that a newcomer's board still gives, as bits. Whoever has played needs none.
ALTER TABLE players ADD COLUMN to_learn INTEGER NOT NULL DEFAULT 31;
UPDATE players SET to_learn = 0 WHERE player IN (SELECT player FROM rounds WHERE logged > 0);
ALTER TABLE players ADD COLUMN used_browser INTEGER NOT NULL DEFAULT 0;
UPDATE players SET used_browser = 1 WHERE player IN (SELECT player FROM rounds WHERE browser = 1);

-- JSON: for each of a player's latest channels, the round or the puzzle that they last saw there.
ALTER TABLE players ADD COLUMN seen_in TEXT;
-- The ids of their latest practice rounds, which are deleted when they end.
ALTER TABLE players ADD COLUMN ended_practice TEXT NOT NULL DEFAULT '';

-- In a race: the length of its player's bar.
ALTER TABLE rounds ADD COLUMN progress BIGINT NOT NULL DEFAULT 0;
