-- A survey's row that names no taxon and counts nothing describes a visit, and is not a record.
CREATE OR REPLACE TEMP TABLE surveyed_rows AS
SELECT row_id, source, records.eventID, parentEventID,
    taxon IS NULL AND coalesce(records.individualCount, 0) = 0 AS is_empty
FROM records JOIN (SELECT row_id, parentEventID FROM stated WHERE role = 'survey') USING (row_id);

-- Events that only group other events, or only detail one that has records, are not visits.
INSERT INTO empty_visits
FROM records WHERE row_id IN (
    SELECT row_id FROM surveyed_rows AS visit
    WHERE is_empty
        AND NOT EXISTS (FROM surveyed_rows WHERE source = visit.source AND parentEventID = visit.eventID)
        AND NOT EXISTS (
            FROM surveyed_rows WHERE source = visit.source AND eventID = visit.parentEventID AND NOT is_empty
        )
);

DELETE FROM records WHERE row_id IN (SELECT row_id FROM surveyed_rows WHERE is_empty);
DROP TABLE surveyed_rows;
