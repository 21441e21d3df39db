SELECT row_id, hash(taxon) AS taxon, decimalLongitude, decimalLatitude,
    coalesce(cell, hash(record_id) >> 1)::BIGINT AS cell,
    -- Precision counts by powers of ten and plausibility by thirds, so that a slight change swaps no record.
    (4 * coalesce(9 - ceil(log10(greatest(coordinateUncertaintyInMeters, 10) + 0 * coordinateUncertaintyInMeters)), 0)
        + coalesce(floor(2.999 * {plausibility}), 1))::BIGINT AS merit,
    role <> 'opportunistic' AS trusted
FROM measured
WHERE status = 'accepted' AND occurrenceStatus = 'present' AND NOT excluded
    AND abs(decimalLatitude) <= 90 AND abs(decimalLongitude) <= 180
ORDER BY hash(taxon), hash(record_id)
