-- Practice is kept only while it lasts. It has ended if it was left, or won before a later one.
CREATE TABLE ended_practice AS
SELECT id FROM rounds WHERE kind = 'practice' AND (
    replaced = 1 OR (outcome = 'won' AND id NOT IN (
        SELECT MAX(id) FROM rounds WHERE kind = 'practice' GROUP BY player
    ))
);
DELETE FROM steps WHERE round IN (SELECT id FROM ended_practice);
DELETE FROM rounds WHERE id IN (SELECT id FROM ended_practice);
UPDATE players SET shown = ordinary WHERE shown IN (SELECT id FROM ended_practice);
DROP TABLE ended_practice;
