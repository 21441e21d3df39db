-- Rows of one site, day and method are one visit unless eventIDs part them: two observers' lists may be one walk.
-- An eventID may be used again at another site or in another season.
CREATE OR REPLACE TABLE survey_rows AS
WITH sited AS (
    SELECT survey_rows.* REPLACE (coalesce(locationID, place, locality) AS locationID)
    FROM survey_rows LEFT JOIN survey_places USING (decimalLongitude, decimalLatitude)
), events AS (
    SELECT source, min(taxon) <> max(taxon) OR bool_or(complete_list OR states_zeros) AS is_list
    FROM sited WHERE taxon IS NOT NULL AND NOT casual GROUP BY source, locationID, eventID, date_start
), sources AS (
    -- Where hardly any event has two taxa, each encounter along a transect has an eventID of its own.
    SELECT source, 20 * count(*) FILTER (is_list) > count(*) AS events_are_visits FROM events GROUP BY source
)
SELECT sited.*,
    CASE WHEN coalesce(events_are_visits, true) THEN eventID END AS visit_name,
    CASE WHEN NOT casual AND locationID IS NOT NULL AND season IS NOT NULL
        THEN hash(sited.source, locationID, season, method, coalesce(visit_name, date_start::VARCHAR)) END AS visit_key
FROM sited LEFT JOIN sources USING (source);

-- A visit whose rows were all rejected cannot be trusted to have happened there and then.
CREATE OR REPLACE TABLE survey_visits AS
WITH visits AS (
    SELECT visit_key, source, states_zeros, locationID, season, method, min(visit_name) AS eventID,
        min(date_start) AS date, max(date_end) AS last_date,
        max((sampleSizeUnit, sampleSizeValue)) FILTER (sampleSizeValue > 0) AS size,
        list(DISTINCT observer_id) AS teams, coalesce(bool_or(complete_list), false) AS complete,
        count(DISTINCT taxon) FILTER (outcome = 'detected') AS taxa_detected
    FROM survey_rows WHERE visit_key IS NOT NULL
    GROUP BY ALL HAVING bool_or(status <> 'rejected')
)
SELECT * EXCLUDE (size), size[2] AS effort, size[1] AS effort_unit,
    (dense_rank() OVER (ORDER BY source, locationID, season) - 1)::INTEGER AS site_season,
    (dense_rank() OVER (ORDER BY source, locationID) - 1)::INTEGER AS site,
    (dense_rank() OVER (ORDER BY source, method, complete) - 1)::INTEGER AS protocol,
    (row_number() OVER (ORDER BY source, locationID, season, date, method, eventID) - 1)::INTEGER AS visit
FROM visits ORDER BY visit;

CREATE OR REPLACE TABLE survey_rows AS
SELECT survey_rows.*, visit, site, site_season, protocol FROM survey_rows LEFT JOIN survey_visits USING (visit_key);

-- A site lies where most of its accepted rows put it; a mean could fall between two ponds.
CREATE OR REPLACE TABLE survey_sites AS
WITH places AS (
    SELECT DISTINCT ON (site) site, decimalLongitude, decimalLatitude FROM survey_rows
    WHERE placed AND status = 'accepted'
    GROUP BY ALL ORDER BY count(*) DESC, decimalLongitude, decimalLatitude
)
SELECT site, source, locationID, decimalLongitude, decimalLatitude,
    arg_min(row_id, record_id) AS row_id, coalesce(bool_or(role = 'benchmark'), false) AS benchmark
FROM (SELECT site, source, locationID, row_id, record_id, role FROM survey_rows WHERE site IS NOT NULL)
LEFT JOIN places USING (site)
GROUP BY ALL;

CREATE OR REPLACE TABLE survey_seasons AS
WITH efforts AS (
    SELECT site_season, string_agg(amount, ' + ' ORDER BY amount) AS effort
    FROM (
        SELECT site_season, concat_ws(' ', printf('%.10g', fsum(effort)), effort_unit) AS amount
        FROM survey_visits WHERE effort IS NOT NULL GROUP BY site_season, effort_unit
    ) GROUP BY ALL
)
SELECT site_season, site, season, first_visit, last_visit, methods, effort
FROM (
    SELECT site_season, site, season, min(date) AS first_visit, max(last_date) AS last_visit,
        string_agg(DISTINCT method, ' | ' ORDER BY method) AS methods
    FROM survey_visits GROUP BY ALL
) LEFT JOIN efforts USING (site_season);

CREATE OR REPLACE TABLE visits AS
WITH named AS (
    SELECT visit, string_agg(DISTINCT observer, ' | ' ORDER BY observer) AS observer
    FROM (SELECT visit, unnest(teams) AS observer_id FROM survey_visits) JOIN observer_members USING (observer_id)
    GROUP BY ALL
)
SELECT source, eventID, locationID, season, date, method, effort, effort_unit, observer, taxa_detected
FROM survey_visits LEFT JOIN named USING (visit) ORDER BY visit;
