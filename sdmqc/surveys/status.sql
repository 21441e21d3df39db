CREATE OR REPLACE TABLE survey_verdicts AS
SELECT chances.* EXCLUDE (given), vouched.taxon_id IS NOT NULL AS vouched,
    CASE WHEN detections > 0 THEN 'detected'
         WHEN proves THEN 'other record'
         WHEN NOT proves THEN 'unsettled record'
         WHEN detection_probability >= getvariable('confidence')
            AND (given OR probability_present <= getvariable('max_probability_present')) THEN 'effort'
         WHEN vouched.taxon_id IS NOT NULL THEN 'target species'
         WHEN detection_probability >= getvariable('confidence') THEN 'probably overlooked'
         ELSE 'too little effort'
    END::ENUM (
        'detected', 'other record', 'effort', 'target species',
        'unsettled record', 'probably overlooked', 'too little effort'
    ) AS basis
FROM survey_chances AS chances
LEFT JOIN survey_evidence USING (taxon_id, site_season)
LEFT JOIN survey_vouched AS vouched USING (taxon_id, site_season);

DROP TABLE survey_chances;

-- A view, because the text would take ten times the memory of the verdicts.
CREATE OR REPLACE VIEW site_status AS
SELECT locationID, taxon, season,
    CASE WHEN basis IN ('detected', 'other record') THEN 'present'
         WHEN basis IN ('effort', 'target species') THEN 'absent'
         ELSE 'unconfirmed' END AS status,
    basis::VARCHAR AS basis, detection_probability,
    CASE WHEN status = 'present' THEN 1 ELSE probability_present END AS probability_present, visits, detections,
    CASE WHEN status = 'unconfirmed' THEN greatest(visits_needed, 1) ELSE 0 END AS visits_needed,
    methods, effort, first_visit, last_visit, decimalLongitude, decimalLatitude, source
FROM survey_verdicts JOIN survey_taxa USING (taxon_id)
JOIN survey_seasons USING (site_season) JOIN survey_sites USING (site);
