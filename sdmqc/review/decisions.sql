-- The latest decision on each current record, and whether it still applies.
WITH latest AS (
    FROM warehouse.decisions QUALIFY row_number() OVER (PARTITION BY record_id ORDER BY run_id DESC) = 1
),
matched AS (
    SELECT records.row_id, latest AS made,
        (records.taxon = latest.taxon OR records.scientificName IS NOT DISTINCT FROM latest.scientificName)
        AND (round(records.decimalLatitude, 6), round(records.decimalLongitude, 6), records.date_start, records.date_end)
            IS NOT DISTINCT FROM
            (round(latest.decimalLatitude, 6), round(latest.decimalLongitude, 6), latest.date_start, latest.date_end)
        AS same_claim
    FROM records JOIN latest USING (record_id)
    UNION ALL
    -- A record without a key gets a new identifier from any edit, even of a remark or a spelling. Its decision follows it.
    SELECT records.row_id, latest, true
    FROM records
    JOIN (FROM latest ANTI JOIN records USING (record_id)) AS latest
        ON records.source = latest.source AND records.taxon = latest.taxon
        AND (records.decimalLatitude, records.decimalLongitude, records.date_start, records.date_end)
            IS NOT DISTINCT FROM
            (latest.decimalLatitude, latest.decimalLongitude, latest.date_start, latest.date_end)
    WHERE NOT EXISTS (
        FROM warehouse.versions WHERE versions.record_id = records.record_id AND versions.first_run <= latest.run_id
    )
)
SELECT row_id,
    CASE WHEN same_claim THEN made.decision END AS decision,
    CASE WHEN same_claim IS NOT TRUE THEN made.decision END AS reopened,
    made.reviewer, made.decided, made.review_comment
FROM matched
QUALIFY row_number() OVER (PARTITION BY row_id ORDER BY made.run_id DESC, made.decision DESC) = 1
