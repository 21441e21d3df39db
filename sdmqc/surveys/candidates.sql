-- The places that could test a model. A unit is one of them or, on a grid, a cell of them.
-- A site with benchmark records has trained the models already.
CREATE OR REPLACE TABLE validation_candidates AS
WITH seasons AS (
    SELECT site, count(DISTINCT date) FILTER (
        len(getvariable('months')::INTEGER[]) = 0 OR list_contains(getvariable('months')::INTEGER[], month(date))
    ) AS days
    FROM survey_visits WHERE season BETWEEN getvariable('survey_years')[1] AND getvariable('survey_years')[2]
    GROUP BY site, season
), places AS (
    SELECT site, locationID, row_id, x_m, y_m, decimalLongitude, decimalLatitude,
        list_contains(getvariable('added_sources')::VARCHAR[], source) AS added,
        site IN (SELECT site FROM seasons WHERE days >= getvariable('min_visits')) AS repeated
    FROM survey_sites JOIN survey_points USING (site)
    WHERE NOT benchmark AND site IN (SELECT site FROM seasons) AND abs(x_m) < 1e8
    UNION ALL BY NAME
    SELECT -row_number() OVER (ORDER BY x_m, y_m) AS site, printf('E%.0fN%.0f', x_m, y_m) AS locationID, x_m, y_m,
        true AS added, false AS repeated
    FROM (SELECT DISTINCT x_m, y_m FROM validation_declared)
)
SELECT *, floor(x_m / getvariable('side_m')) AS x, floor(y_m / getvariable('side_m')) AS y,
    CASE WHEN getvariable('gridded') THEN dense_rank() OVER (ORDER BY x, y) ELSE site END AS unit
FROM places;

CREATE OR REPLACE TABLE validation_units AS
WITH sides AS (SELECT getvariable('side_m') AS side_m, getvariable('gridded') AS gridded)
SELECT unit, min(if(gridded, printf('E%.0fN%.0f', x * side_m, y * side_m), locationID)) AS locationID,
    arg_min(row_id, site) AS row_id,
    min(if(gridded, (x + 0.5) * side_m, x_m)) AS x_m, min(if(gridded, (y + 0.5) * side_m, y_m)) AS y_m,
    bool_or(repeated AND NOT added) AS own, bool_or(repeated OR added) AS completed
FROM validation_candidates, sides GROUP BY unit;
