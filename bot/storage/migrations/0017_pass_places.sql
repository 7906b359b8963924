-- Where a browser's link was asked for, so that the page can say so and open that channel's table.
ALTER TABLE passes ADD COLUMN channel BIGINT;
ALTER TABLE passes ADD COLUMN parent BIGINT;  -- a thread's channel
ALTER TABLE passes ADD COLUMN place TEXT NOT NULL DEFAULT '';  -- the server's name
