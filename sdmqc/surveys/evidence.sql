-- What speaks against an absence, besides the site's own detections.

CREATE OR REPLACE MACRO site_cell(x, y) AS (floor(x / getvariable('site_m')), floor(y / getvariable('site_m')));

-- Other sources' records, and the survey's rows that belong to no visit. One may be at a site if its circle of
-- uncertainty reaches it; past 1 km it says too little about any one site. A site without a name is a grid cell,
-- whose edge may cut a pond in two, so there the survey's own visits next door count as well.
CREATE OR REPLACE TABLE survey_neighbours AS
WITH sites AS (
    SELECT *, locationID IN (SELECT place FROM survey_places) AS is_cell
    FROM survey_sites LEFT JOIN survey_points USING (site)
), outsiders AS (
    SELECT source, locationID, taxon, taxonRank, suggested_name, outcome, x_m, y_m,
        coalesce(coordinateUncertaintyInMeters, 0) AS error_m,
        season_of(date_start) AS first_season, season_of(date_end) AS last_season,
        row_id IN (SELECT row_id FROM survey_rows WHERE visit IS NOT NULL AND row_id IS NOT NULL) AS on_visit
    FROM survey_sightings
    WHERE outcome IN ('detected', 'unsettled')
        AND (NOT on_visit OR (SELECT count(DISTINCT source) > 1 OR bool_or(is_cell) FROM sites))
), around AS (
    SELECT *, floor(x_m / getvariable('reach_m')) + east AS x, floor(y_m / getvariable('reach_m')) + north AS y,
        if(is_cell, least(getvariable('site_m'), 100), getvariable('site_m')) AS radius_m
    FROM sites, range(-1, 2) AS e(east), range(-1, 2) AS n(north)
), near AS (
    SELECT site, outsiders.*, is_cell, radius_m, on_visit AND outsiders.source = around.source AS own,
        CASE WHEN is_cell AND site_cell(around.x_m, around.y_m) = site_cell(outsiders.x_m, outsiders.y_m) THEN 0
            ELSE sqrt((outsiders.x_m - around.x_m) ** 2 + (outsiders.y_m - around.y_m) ** 2) END AS apart_m
    FROM outsiders JOIN around
    ON x = floor(outsiders.x_m / getvariable('reach_m')) AND y = floor(outsiders.y_m / getvariable('reach_m'))
), pairs AS (
    SELECT *, NOT own AND apart_m <= radius_m AND error_m <= getvariable('site_m') AS certain FROM near
    WHERE error_m <= 1000 AND apart_m <= radius_m + error_m AND (is_cell OR NOT own)
    UNION ALL BY NAME
    -- Two sources may mean different places by one name, so that alone is no proof.
    SELECT site, outsiders.*, outsiders.source = sites.source AS certain
    FROM outsiders JOIN sites USING (locationID)
    WHERE CASE WHEN outsiders.source = sites.source THEN NOT on_visit
        ELSE coalesce(greatest(abs(outsiders.x_m - sites.x_m), abs(outsiders.y_m - sites.y_m)) <= 1000, true) END
)
SELECT site_season, taxon, taxonRank, suggested_name,
    certain AND outcome = 'detected' AND first_season = last_season AS proves
FROM pairs JOIN survey_seasons USING (site)
WHERE season BETWEEN first_season AND last_season;

-- A name that may be misspelt, or that stops at the genus, may be any taxon that it fits.
-- An aggregate may be there as any species of its genus.
CREATE OR REPLACE TABLE survey_evidence AS
WITH records AS (
    FROM survey_neighbours
    UNION ALL BY NAME
    SELECT site_season, taxon, taxonRank, suggested_name, false AS proves FROM survey_rows
    WHERE visit IS NOT NULL AND outcome IN ('detected', 'unsettled')
        AND (outcome = 'unsettled' OR suggested_name IS NOT NULL OR taxonRank IN ('genus', 'aggregate'))
    UNION ALL BY NAME
    SELECT survey_seasons.site_season, taxon, false AS proves
    FROM (FROM survey_rows WHERE season IS NULL AND outcome IN ('detected', 'unsettled')) AS undated
    JOIN survey_sites AS sites USING (source, locationID) JOIN survey_seasons ON survey_seasons.site = sites.site
    WHERE date_start IS NULL
)
SELECT site_season, taxon_id, bool_or(proves) AS proves FROM (
    SELECT site_season, taxon_id, proves FROM records JOIN survey_taxa USING (taxon)
    UNION ALL
    SELECT site_season, taxon_id, false FROM records JOIN survey_taxa ON survey_taxa.taxon = suggested_name
    UNION ALL
    SELECT site_season, taxon_id, false FROM records
    JOIN survey_taxa ON split_part(survey_taxa.taxon, ' ', 1) = split_part(records.taxon, ' ', 1)
    WHERE taxonRank IN ('genus', 'aggregate')
    UNION ALL
    SELECT site_season, aggregate.taxon_id, false FROM survey_rows
    JOIN survey_taxa AS aggregate ON split_part(aggregate.taxon, ' ', 1) = split_part(survey_rows.taxon, ' ', 1)
    WHERE outcome = 'detected' AND aggregate.taxon IN (SELECT taxon FROM survey_rows WHERE taxonRank = 'aggregate')
) GROUP BY ALL;

-- Matutini et al.'s third filter: the visit that found a target species would have found this taxon too.
CREATE OR REPLACE TABLE survey_vouched AS
WITH taxa AS (
    SELECT DISTINCT taxon_id, taxon, taxonGroup, ease(detectability_group) AS ease
    FROM survey_taxa JOIN detectability USING (taxon)
), pairs AS (
    SELECT taxa.taxon_id, target.taxon_id AS target_id
    FROM survey_targets AS listed JOIN taxa AS target ON target.taxon = listed.target
    JOIN taxa
    ON coalesce(taxa.taxon = listed.taxon, taxa.ease >= target.ease AND taxa.taxonGroup = target.taxonGroup)
), found AS (
    SELECT pairs.taxon_id, visit, protocol FROM pairs JOIN survey_outcomes AS o ON o.taxon_id = target_id WHERE detected
)
SELECT DISTINCT taxon_id, site_season FROM (
    FROM found SEMI JOIN survey_scopes USING (taxon_id, protocol)
    UNION ALL
    FROM found SEMI JOIN survey_outcomes USING (taxon_id, visit)
) JOIN survey_visits USING (visit);
