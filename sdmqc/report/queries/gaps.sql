-- Squares with far fewer taxa than those around them. Five recorded neighbours keep the sea and the border out.
WITH around AS (
    SELECT x + dx AS x, y + dy AS y, count(*) AS neighbours, avg(taxa) AS expected
    FROM squares, range(-1, 2) AS east(dx), range(-1, 2) AS north(dy)
    WHERE (dx, dy) <> (0, 0) GROUP BY ALL HAVING neighbours >= 5
)
SELECT x, y, square_name(x, y) AS square, coalesce(records, 0) AS records, coalesce(taxa, 0) AS taxa, expected
FROM around LEFT JOIN squares USING (x, y)
WHERE coalesce(taxa, 0) < expected / 2
ORDER BY expected - coalesce(taxa, 0) DESC, neighbours DESC, x, y LIMIT 50
