-- Over all seasons. Any sign of the taxon rules an absence out, but only the survey's own makes a presence.
CREATE OR REPLACE TABLE validation_results AS
SELECT site, taxon_id, bool_or(basis = 'detected') AS present,
    bool_or(basis IN ('other record', 'unsettled record')) AS doubtful,
    bool_or(basis = 'effort') AS by_effort, bool_or(vouched) AS by_target
FROM survey_verdicts JOIN survey_seasons USING (site_season) SEMI JOIN validation_candidates USING (site)
WHERE season BETWEEN getvariable('survey_years')[1] AND getvariable('survey_years')[2]
GROUP BY ALL
UNION ALL
SELECT site, taxon_id, false, false, true, true
FROM validation_declared JOIN validation_candidates USING (x_m, y_m)
JOIN survey_taxa ON coalesce(name = taxon, true)
WHERE site < 0;

CREATE OR REPLACE TABLE validation_sites AS
WITH sets AS (
    SELECT test_set, step,
        list_contains(getvariable('test_sets')[:step], 'effort') AS needs_effort,
        list_contains(getvariable('test_sets')[:step], 'target_species') AS needs_target
    FROM unnest(getvariable('test_sets')) WITH ORDINALITY AS listed(test_set, step)
), of_sites AS (
    SELECT test_set, locationID, taxon_id, present, row_id, decimalLongitude, decimalLatitude
    FROM validation_results JOIN validation_candidates USING (site)
    JOIN sets ON test_set = 'unfiltered' OR test_set = 'repeat_visits' AND repeated
    WHERE NOT added AND (present OR NOT doubtful)
), members AS (
    SELECT site, unit, sets.*, repeated OR added AS counts
    FROM validation_candidates JOIN validation_units USING (unit)
    JOIN sets ON if(test_set = 'completed', completed, own AND NOT added)
    WHERE test_set NOT IN ('unfiltered', 'repeat_visits')
), of_units AS (
    SELECT test_set, unit, taxon_id, bool_or(present) AS found
    FROM validation_results JOIN members USING (site)
    GROUP BY ALL
    HAVING found OR NOT bool_or(doubtful) AND bool_or(
        counts AND (needs_effort AND by_effort OR needs_target AND by_target OR NOT needs_effort AND NOT needs_target)
    )
)
SELECT * EXCLUDE (taxon_id) FROM (
    FROM of_sites
    UNION ALL
    SELECT test_set, locationID, taxon_id, found, row_id, decimalLongitude, decimalLatitude
    FROM of_units JOIN validation_units USING (unit)
) JOIN (SELECT taxon_id, taxon FROM survey_taxa) USING (taxon_id);

CREATE OR REPLACE TABLE validation_cells AS
SELECT x, y, bool_or(own OR completed) AS chosen
FROM validation_candidates JOIN validation_units USING (unit) GROUP BY ALL;

-- A site's own records go with it, even those that strayed over the edge of its cell.
CREATE OR REPLACE TABLE validation_rows AS
WITH strays AS (
    SELECT survey_rows.row_id, chosen AS site_chosen
    FROM survey_rows JOIN validation_candidates USING (site) JOIN validation_cells USING (x, y)
)
SELECT row_id, greatest(chosen, site_chosen) AS chosen
FROM measured_grid LEFT JOIN strays USING (row_id)
LEFT JOIN validation_cells ON x = floor(x_m / getvariable('side_m')) AND y = floor(y_m / getvariable('side_m'));
