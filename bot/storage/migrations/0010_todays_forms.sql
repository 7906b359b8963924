-- 1.0.0 showed a contest's number from its closing time on, and stored no other time for that. A
-- daily deal that is still open stays secret for the twelve hours more that the last zone needs.
UPDATE contests SET secret_until = closes_at
    + CASE WHEN kind = 'daily' AND closes_at > {now} THEN 43200000 ELSE 0 END
WHERE secret_until IS NULL;
UPDATE rounds SET
    secret_until = COALESCE((SELECT secret_until FROM contests WHERE id = contest), closes_at),
    revealed = COALESCE((SELECT revealed FROM contests WHERE id = contest), revealed)
WHERE secret_until IS NULL AND contest IS NOT NULL;

-- It stored a hint's reason in English. "empties column 3" becomes ["empty", {"column": 3}]: first
-- the start of each sentence, and then its end.
UPDATE rounds SET advice = REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(
    advice,
    '], "empties column ', '], ["empty", {"column": '),
    '], "fills column ', '], ["fill", {"column": '),
    '], "finishes a run of ', '], ["finish", {"suit": '),
    '], "joins the ', '], ["join", {"suit": '),
    '], "leads nowhere that can be seen', '], ["nowhere_seen", {'),
    '], "leads nowhere', '], ["nowhere", {'),
    '], "no move is worth more than a draw', '], ["draw_is_best", {'),
    '], "nothing useful is left: draw', '], ["draw_is_left", {')
WHERE advice LIKE '%], "%';
UPDATE rounds SET advice = REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(
    advice,
    '], "prepares to finish a run of ', '], ["later_finish", {"suit": '),
    '], "prepares to empty column ', '], ["later_empty", {"column": '),
    '], "prepares to turn a card', '], ["later_turn", {'),
    '], "prepares to join the ', '], ["later_join", {"suit": '),
    '], "puts the cards in better order', '], ["better_order", {'),
    '], "the solver''s winning line', '], ["winning_line", {'),
    '], "tidies up before the draw', '], ["tidy", {'),
    '], "turns a card', '], ["turn", {')
WHERE advice LIKE '%], "%';
UPDATE rounds SET advice = REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(
    advice,
    'spades"', '"S""'),
    'hearts"', '"H""'),
    'diamonds"', '"D""'),
    'clubs"', '"C""'),
    ', so that you can draw', ''),
    '", true]', '}], true]'),
    '", false]', '}], false]')
WHERE advice LIKE '%", true]%' OR advice LIKE '%", false]%';
