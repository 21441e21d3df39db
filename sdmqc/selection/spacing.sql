SELECT row_id, hash(taxon) AS taxon, decimalLongitude, decimalLatitude,
    coalesce(cell, hash(record_id) >> 1)::BIGINT AS cell,
    -- Precision by powers of ten; then plausibility by thirds, so that a slight change swaps no record; then precision.
    (-4e8 * floor(log10(10 + uncertainty_m)) + 1e8 * coalesce(floor(2.999 * {plausibility}), 1) - uncertainty_m)::BIGINT
        AS merit,
    -- A withheld record that displaced an open one would show in public as a gap beside it.
    if(withheld, 2, 0) + if(role = 'opportunistic', 1, 0) AS tier
FROM (SELECT *, least(coordinateUncertaintyInMeters, 5e7) AS uncertainty_m {measured})  -- Unknown is worst.
WHERE status = 'accepted' AND occurrenceStatus = 'present' AND NOT excluded
    AND abs(decimalLatitude) <= 90 AND abs(decimalLongitude) <= 180
ORDER BY hash(taxon), hash(record_id)
