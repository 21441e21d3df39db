-- The one step between the night's tables and `public/`. A column that is not listed here does not leave.

CREATE OR REPLACE VIEW accepted_records AS
    FROM records JOIN measured_verdict USING (row_id) LEFT JOIN measured_decisions USING (row_id) WHERE status = 'accepted';

CREATE OR REPLACE VIEW open_records AS FROM accepted_records ANTI JOIN measured_privacy USING (row_id);

CREATE OR REPLACE TABLE pseudonyms AS
    SELECT observer, 'observer-' || pseudonym(observer)[:12] AS alias FROM (SELECT DISTINCT observer FROM measured_observers);

CREATE OR REPLACE MACRO needs_credit(licence) AS
    regexp_matches(licence, '(?i)(^|[^a-z]|cc)by([^a-z]|nc|sa|nd|$)|attribution|\bogl\b|open government|ouverte|\bodbl');

CREATE OR REPLACE TABLE credited_licences AS
    SELECT license, needs_credit(license) AS credited FROM (SELECT DISTINCT license FROM records);

-- A review for which no public flag accounts would tell that the observer's class was the cause.
CREATE OR REPLACE MACRO verification_status(id, decision) AS
    CASE WHEN decision = 'accept' AND id IN (
        SELECT row_id FROM flags WHERE effect = 'review' AND NOT list_contains(private_checks(), check_name)
    ) THEN 'Accepted - confirmed by a reviewer' ELSE 'Accepted' END;

-- A pseudonym on the same record as its rights holder's name, or on another of that outing, would unmask it.
CREATE OR REPLACE TABLE named_outings AS
    SELECT DISTINCT observer, date_start, true AS named
    FROM records JOIN credited_licences USING (license) JOIN measured_observers USING (row_id)
    WHERE credited AND rightsHolder IS NOT NULL;

CREATE OR REPLACE VIEW shared_records AS
    SELECT record_id, occurrenceID, source AS datasetName, taxon AS scientificName, vernacularName,
        occurrenceStatus, try_cast(individualCount AS BIGINT) AS individualCount, basisOfRecord,
        CASE WHEN date_start = date_end THEN date_start::VARCHAR ELSE date_start || '/' || date_end END AS eventDate,
        decimalLatitude, decimalLongitude, coordinateUncertaintyInMeters, 'WGS84' AS geodeticDatum,
        countryCode, locality, locationID, samplingProtocol,
        CASE WHEN publish_remarks() THEN occurrenceRemarks END AS occurrenceRemarks,
        CASE WHEN credit_observers() THEN recordedBy WHEN named IS NULL THEN alias END AS recordedBy,
        CASE WHEN credit_observers() OR credited THEN rightsHolder END AS rightsHolder,
        license, link AS "references", verification_status(open_records.row_id, decision) AS identificationVerificationStatus,
        nullif(array_to_string(list_filter(flags, lambda flag: NOT list_contains(private_checks(), flag)), ' | '), '')
            AS flags,
        NULL::VARCHAR AS dataGeneralizations, NULL::VARCHAR AS informationWithheld
    FROM open_records JOIN measured_flags USING (row_id) LEFT JOIN measured_observers USING (row_id)
    LEFT JOIN pseudonyms USING (observer) LEFT JOIN credited_licences USING (license)
    LEFT JOIN (SELECT observer AS who, date_start AS day, named FROM named_outings)
        ON who = observer AND day IS NOT DISTINCT FROM date_start

    UNION ALL BY NAME

    -- The day, the observer, the source, the count and even the order of the rows could tie one of these
    -- to the exact records of the same visit.
    (SELECT 'withheld-' || pseudonym(record_id)[:20] AS record_id, 'withheld-' || pseudonym(record_id)[:20] AS occurrenceID,
        taxon AS scientificName, vernacularName, occurrenceStatus, basisOfRecord,
        CASE WHEN year(date_start) = year(date_end) THEN year(date_start)::VARCHAR
             ELSE year(date_start) || '/' || year(date_end) END AS eventDate,
        blurred.latitude AS decimalLatitude, blurred.longitude AS decimalLongitude,
        CASE WHEN blurred.latitude IS NOT NULL THEN
            ceil(blur_m() * (sqrt(0.5) + coalesce(round(accepted_records.coordinateUncertaintyInMeters / blur_m()), 0)))
        END AS coordinateUncertaintyInMeters,
        'WGS84' AS geodeticDatum, license, 'Accepted' AS identificationVerificationStatus,
        'Placed at the centre of a ' || metres(blur_m()) || ' square; dated to the year' AS dataGeneralizations,
        'Locality, observer, source, identifiers and remarks are withheld' AS informationWithheld
    FROM accepted_records SEMI JOIN measured_privacy USING (row_id) LEFT JOIN blurred USING (row_id)
    WHERE occurrenceStatus = 'present'
    ORDER BY 1);

-- Withheld records carry no name, so their rights holders are credited here, among all the others.
CREATE OR REPLACE VIEW shared_credits AS
    SELECT DISTINCT rightsHolder FROM accepted_records JOIN credited_licences USING (license)
    WHERE credited AND rightsHolder IS NOT NULL ORDER BY ALL;

CREATE OR REPLACE TABLE shared_model_points AS
    SELECT row_id, taxon, taxonGroup, cell, decimalLongitude AS longitude, decimalLatitude AS latitude
    FROM open_records JOIN measured_grid USING (row_id) WHERE model_ready;

-- A table of points may have been sampled at the records themselves.
CREATE OR REPLACE VIEW shared_background AS
    FROM background ANTI JOIN (FROM records SEMI JOIN measured_privacy USING (row_id)) AS secret
        ON round(background.decimalLongitude, 4) = round(secret.decimalLongitude, 4)
        AND round(background.decimalLatitude, 4) = round(secret.decimalLatitude, 4);

-- Confirmed absences, but none of a sensitive taxon, whose presences would show as the gaps between them,
-- and none at a site that its source hides.
CREATE OR REPLACE VIEW shared_absences AS
    SELECT taxon AS scientificName, 'absent' AS occurrenceStatus, source AS datasetName, locationID,
        decimalLatitude, decimalLongitude, season, first_visit, last_visit, visits,
        methods AS samplingProtocol, effort AS samplingEffort, basis, detection_probability, probability_present
    FROM site_status AS site
    WHERE status = 'absent'
        AND taxon NOT IN (SELECT taxon FROM checklist WHERE sensitive)
        AND NOT EXISTS (FROM records JOIN measured_privacy USING (row_id) WHERE records.taxon = site.taxon AND NOT hidden)
        AND NOT EXISTS (FROM records WHERE hidden AND records.source = site.source AND records.locationID = site.locationID)
        AND NOT EXISTS (
            FROM records WHERE hidden
                AND records.decimalLatitude = site.decimalLatitude AND records.decimalLongitude = site.decimalLongitude
        )
    ORDER BY taxon, locationID, season;
