-- What a row says about its taxon. `refused`: someone judged the sighting itself to be wrong. Any other presence that
-- is not accepted, such as one with a bad coordinate, is `unsettled`: it proves neither presence nor absence.
CREATE OR REPLACE VIEW survey_sightings AS
SELECT *, CASE
        WHEN occurrenceStatus = 'absent' THEN CASE WHEN status = 'accepted' THEN 'zero' END
        WHEN status = 'accepted' THEN 'detected'
        WHEN decision = 'reject' OR verification = 'rejected' THEN 'refused'
        ELSE 'unsettled' END AS outcome
FROM survey_records;

CREATE OR REPLACE MACRO season_of(day) AS
    (year(day) - (month(day) < getvariable('season_start_month'))::INTEGER)::INTEGER;

-- No check has seen an empty visit, so its date and place are tested here.
CREATE OR REPLACE TABLE survey_rows AS
WITH given AS (
    SELECT row_id, record_id, source, role, taxon, taxonRank, taxonGroup, suggested_name, individualCount, outcome,
        occurrenceStatus, status, eventID, locationID, locality, decimalLongitude, decimalLatitude,
        date_start, date_end, observer_id, samplingProtocol, sampleSizeValue, sampleSizeUnit, complete_list
    FROM survey_sightings WHERE source IN (FROM survey_sources)
    UNION ALL BY NAME
    SELECT record_id, source, 'empty' AS outcome, eventID, locationID, locality, decimalLongitude, decimalLatitude,
        CASE WHEN date_start <= getvariable('survey_today') THEN 'accepted' ELSE 'rejected' END AS status,
        date_start, date_end, observer_id, samplingProtocol, sampleSizeValue, sampleSizeUnit, complete_list
    FROM empty_visits
), spellings AS (
    SELECT lower(samplingProtocol) AS folded, min(samplingProtocol) AS method,
        list_contains(getvariable('casual_methods'), regexp_replace(folded, '[^\pL\pN]', '', 'g')) AS casual_method
    FROM given GROUP BY folded
), spelt AS (
    FROM given LEFT JOIN spellings ON folded = lower(samplingProtocol)
), habits AS (
    -- A survey that writes zeros says what it looked for; a cell that it left blank is no non-detection.
    SELECT source, coalesce(
        getvariable('survey_zeros') = 'stated', 20 * count(*) FILTER (occurrenceStatus = 'absent') > count(taxon)
    ) AS states_zeros
    FROM spelt WHERE casual_method IS NOT TRUE GROUP BY source
)
SELECT * EXCLUDE (occurrenceStatus, samplingProtocol, folded, casual_method),
    CASE WHEN season_of(date_start) = season_of(date_end) THEN season_of(date_start) END AS season,
    coalesce(abs(decimalLatitude) <= 90 AND abs(decimalLongitude) <= 180
        AND (decimalLatitude, decimalLongitude) <> (0, 0), false) AS placed,
    CASE WHEN complete_list THEN false
         WHEN NOT complete_list AND states_zeros IS NOT TRUE THEN true
         ELSE casual_method IS TRUE END AS casual
FROM spelt LEFT JOIN habits USING (source);
