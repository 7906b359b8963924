-- From a round's latest review: its accuracy, from 0 to 100, and the kind of each slip.
ALTER TABLE rounds ADD COLUMN accuracy INTEGER;
ALTER TABLE rounds ADD COLUMN slips TEXT;

-- A puzzle now has a row from the first wrong try or hint, and can still be solved after that.
-- Nobody noted whether the earlier ones were solved at the first try.
ALTER TABLE puzzles ADD COLUMN first_try INTEGER NOT NULL DEFAULT 0;
ALTER TABLE puzzles ADD COLUMN answer_seen INTEGER NOT NULL DEFAULT 0;
UPDATE puzzles SET answer_seen = 1 WHERE solved = 0;
