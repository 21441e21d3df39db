-- The odds that each record is wrong, once it is known who made it.
WITH reviews AS (
    SELECT observer, count(*) AS reviewed, count_if(decision = 'reject') AS rejected
    FROM measured_decisions JOIN measured_observers USING (row_id)
    WHERE decision IS NOT NULL AND observer IS NOT NULL GROUP BY observer
),
-- Reviewers mostly see doubtful records, so an observer is compared with the others that they reviewed.
everyone AS (SELECT (sum(rejected) + 1) / (sum(reviewed) + 2) AS usual FROM reviews),
histories AS (
    SELECT row_id,
        reviewed - (decision IS NOT NULL)::INTEGER AS others_reviewed,
        rejected - (decision IS NOT DISTINCT FROM 'reject')::INTEGER AS others_rejected,
        -- Four imagined reviews at the usual rate keep one decision from weighing too much.
        (others_rejected / usual + 4) / ((others_reviewed - others_rejected) / (1 - usual) + 4) AS history
    FROM measured_observers JOIN reviews USING (observer) LEFT JOIN measured_decisions USING (row_id), everyone
),
ranges AS (
    SELECT taxon_number, quantile_cont(nearest_m, 0.8) AS usual_m, sqrt(mad(x_m) ** 2 + mad(y_m) ** 2) AS radius_m
    FROM weighed JOIN measured_grid USING (row_id) WHERE gauges_range GROUP BY taxon_number
),
-- Decoys stay within the region, and a lone error makes no share, so a record far from all others has its own odds.
-- So have a few that may be one observer's.
reaches AS NOT MATERIALIZED (
    SELECT *, greatest(nearest_m, borne_out_m / 2) / (6 * (usual_m + radius_m / 8 + 1000)) AS reach
    FROM weighed LEFT JOIN ranges USING (taxon_number)
),
-- Where many lie far out, as with a home patch and holidays, it takes more to stand out.
spread AS (
    SELECT greatest(1, least(quantile_disc(reach, 0.9), coalesce(max(reach, 30)[30], 0)) / 0.25) AS usual_reach
    FROM reaches WHERE gauges_range
)
SELECT row_id, misnamed, misplaced, misdated, miscounted, nearest_m, borne_out_m, usual_m, independent_records, prior,
    others_reviewed, others_rejected, history,
    coalesce((reach / usual_reach) ** 3, 0) AS astray,
    (misnamed + misplaced + astray + misdated + miscounted) * prior * coalesce(history, 1) AS odds
FROM reaches LEFT JOIN histories USING (row_id), spread
