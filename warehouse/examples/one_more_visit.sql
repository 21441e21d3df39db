-- Sites at which one more visit would confirm an absence.
SELECT locationID, season, list(taxon ORDER BY taxon) AS taxa
FROM site_status WHERE status = 'unconfirmed' AND visits_needed = 1 GROUP BY ALL ORDER BY len(taxa) DESC, locationID;
