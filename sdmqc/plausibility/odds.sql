-- The odds that each record is wrong, once it is known who made it.
WITH reviews AS (
    SELECT observer, count(*) AS reviewed, count_if(decision = 'reject') AS rejected
    FROM measured WHERE decision IS NOT NULL AND observer IS NOT NULL GROUP BY observer
),
-- Reviewers mostly see doubtful records, so an observer is compared with the others that they reviewed.
everyone AS (SELECT (coalesce(sum(rejected), 0) + 1) / (coalesce(sum(reviewed), 0) + 2) AS usual FROM reviews),
classed AS (
    SELECT weighed.*, role, observer, observer_class, decision, x_m, y_m,
        CASE observer_class WHEN 'novice' THEN $novice_odds WHEN 'expert' THEN $expert_odds ELSE 1 END AS by_class
    FROM weighed JOIN measured USING (row_id)
),
ranges AS (
    SELECT taxon_number, quantile_cont(nearest_m, 0.8) AS usual_m, sqrt(mad(x_m) ** 2 + mad(y_m) ** 2) AS radius_m
    FROM classed WHERE gauges_range GROUP BY taxon_number
),
-- The classes share the errors out. They do not add to them.
average AS (SELECT avg(by_class) AS average_class FROM classed WHERE role = 'opportunistic')
SELECT classed.* EXCLUDE (role, observer, decision, x_m, y_m, by_class), usual_m,
    -- Decoys stay within the region, and a lone error makes no share, so a record far from all others has its own odds.
    coalesce((nearest_m / (6 * (usual_m + radius_m / 8 + 1000))) ** 3, 0) AS astray,
    by_class / average_class AS inexperience,
    coalesce(reviewed - (decision IS NOT NULL)::INTEGER, 0) AS others_reviewed,
    coalesce(rejected - (decision IS NOT DISTINCT FROM 'reject')::INTEGER, 0) AS others_rejected,
    -- Four imagined reviews at the usual rate keep one decision from weighing too much.
    (others_rejected / usual + 4) / ((others_reviewed - others_rejected) / (1 - usual) + 4) AS history,
    (misnamed + misplaced + astray + misdated + miscounted) * history
        * CASE WHEN role = 'opportunistic' THEN inexperience ELSE $trusted_odds END AS odds
FROM classed LEFT JOIN ranges USING (taxon_number) LEFT JOIN reviews USING (observer), everyone, average
