-- The rows whose place needs more than reading two numbers. What SQL can read is read here.
SELECT
    row_id, crs, gridReference,
    number(decimalLongitude) AS x, number(decimalLatitude) AS y,
    CASE WHEN x IS NULL THEN decimalLongitude END AS longitude_text,
    CASE WHEN y IS NULL THEN decimalLatitude END AS latitude_text,
    CASE WHEN x IS NULL OR y IS NULL THEN footprintWKT END AS footprintWKT,
    greatest(
        CASE WHEN x IS NOT NULL THEN decimals_of(decimalLongitude) END,
        CASE WHEN y IS NOT NULL THEN decimals_of(decimalLatitude) END
    )::DOUBLE AS decimals
FROM stated
WHERE needs_locating(decimalLatitude, decimalLongitude, crs, stated.gridReference, stated.footprintWKT)
