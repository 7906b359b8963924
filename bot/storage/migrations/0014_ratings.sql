-- A server's rating is replayed from its contests' rounds.
CREATE INDEX contests_played_in_a_server ON rounds (guild, contest) WHERE contest IS NOT NULL;
