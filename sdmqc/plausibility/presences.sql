-- The presences to judge, in an order that depends on their content alone and keeps neighbours together.
WITH placed AS (
    SELECT row_id, record_id, taxon, role, decision, observer, observer_class, duplicate_of, captive, verification,
        decimalLongitude, decimalLatitude, x_m, y_m, date_start, date_end, individualCount
    {measured}
    -- What a reviewer rejected vouches for nothing, but still shows how many records are wrong.
    WHERE (status <> 'rejected' OR decision = 'reject') AND occurrenceStatus = 'present'
        AND taxon IS NOT NULL AND x_m IS NOT NULL
)
SELECT row_id, taxon_number AS taxon, decimalLongitude, decimalLatitude,
    hash(record_id, $seed) AS key,
    CASE WHEN observer IS NULL THEN 0 ELSE (hash(observer) >> 1)::BIGINT | 1 END AS observer,
    CASE WHEN observer IS NULL THEN hash(floor(x_m / $spot_m), floor(y_m / $spot_m))
         ELSE hash(observer, floor(x_m / $patch_m), floor(y_m / $patch_m)) END AS spot,
    CASE WHEN observer IS NULL THEN hash(floor(x_m / $spot_m), floor(y_m / $spot_m), $seed)
         ELSE hash(observer, floor(x_m / $district_m), floor(y_m / $district_m), $seed) END AS district,
    CASE WHEN date_end - date_start < 14 THEN least((dayofyear(date_start) - 1) // 7, 51) ELSE -1 END AS week,
    CASE WHEN individualCount >= 1 THEN least(floor(log2(individualCount)), 23) ELSE -1 END::BIGINT AS octave,
    decision IS DISTINCT FROM 'reject' AND duplicate_of IS NULL AND captive IS NOT TRUE AS vouches,
    role <> 'opportunistic' AS trusted,
    verification IS NOT DISTINCT FROM 'accepted' AS verified,
    CASE observer_class WHEN 'novice' THEN $novice_odds WHEN 'expert' THEN $expert_odds ELSE 1 END::DOUBLE AS by_class
FROM placed JOIN numbered_taxa USING (taxon)
ORDER BY taxon_number, floor(x_m / 20000), floor(y_m / 20000), key
