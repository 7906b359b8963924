-- One row each time that a player's or a server's data is deleted, so that a restore can repeat it.
CREATE TABLE deletions (
    mark TEXT NOT NULL,  -- a hash of the id
    token TEXT NOT NULL,  -- random: it tells one deletion from the next, without a time
    PRIMARY KEY (mark, token)
);

-- What was known of rounds and contests that a restore took away. A later one may bring them back.
CREATE TABLE held_over (
    id BIGINT NOT NULL,
    fact TEXT NOT NULL,  -- of a round: shown, struck. Of a contest: revealed, cancelled
    since BIGINT NOT NULL,  -- when a contest closed, or else 0
    PRIMARY KEY (id, fact)
);
