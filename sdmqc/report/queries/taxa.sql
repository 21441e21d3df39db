SELECT taxa.*, coalesce(squares, 0) AS squares
FROM taxa LEFT JOIN (SELECT taxon, count(*) AS squares FROM atlas GROUP BY taxon) USING (taxon)
ORDER BY records DESC, taxon
