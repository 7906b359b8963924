-- A player's streak also counts their own days, in the zone that they had at each move.
ALTER TABLE players ADD COLUMN earlier_zones TEXT;  -- JSON: [until when, zone], the oldest first
-- In a daily deal: the times of the first and last move in each quarter of an hour.
ALTER TABLE rounds ADD COLUMN moved_at TEXT NOT NULL DEFAULT '';
