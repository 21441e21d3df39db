-- The odds that each record is wrong, once it is known who made it.
WITH reviews AS (
    SELECT observer, count(*) AS reviewed, count_if(decision = 'reject') AS rejected
    FROM measured WHERE decision IS NOT NULL AND observer IS NOT NULL GROUP BY observer
),
-- Reviewers mostly see doubtful records, so an observer is compared with the others that they reviewed.
everyone AS (SELECT (coalesce(sum(rejected), 0) + 1) / (coalesce(sum(reviewed), 0) + 2) AS usual FROM reviews),
classed AS (
    SELECT weighed.*, role, observer, observer_class, decision,
        CASE observer_class WHEN 'novice' THEN $novice_odds WHEN 'expert' THEN $expert_odds ELSE 1 END AS by_class
    FROM weighed JOIN measured USING (row_id)
),
-- The classes share the errors out. They do not add to them.
average AS (SELECT avg(by_class) AS average_class FROM classed WHERE role = 'opportunistic')
SELECT classed.* EXCLUDE (role, observer, decision, by_class),
    coalesce(reviewed - (decision IS NOT NULL)::INTEGER, 0) AS others_reviewed,
    coalesce(rejected - (decision IS NOT DISTINCT FROM 'reject')::INTEGER, 0) AS others_rejected,
    -- Four imagined reviews at the usual rate keep one decision from weighing too much.
    (others_rejected / usual + 4) / ((others_reviewed - others_rejected) / (1 - usual) + 4) AS history,
    (misnamed + misplaced + misdated + miscounted) * history
        * CASE WHEN role = 'opportunistic' THEN by_class / average_class ELSE $trusted_odds END AS odds
FROM classed LEFT JOIN reviews USING (observer), everyone, average
