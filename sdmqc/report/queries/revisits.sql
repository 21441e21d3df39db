-- The sites of the latest season at which one more visit would settle most.
SELECT locationID, season, max(visits) AS visits, count(*) AS unconfirmed,
    count(*) FILTER (visits_needed = 1) AS settled_by_one, min(visits_needed) AS fewest_needed
FROM site_status
WHERE status = 'unconfirmed' AND visits_needed > 0 AND season IS NOT DISTINCT FROM (SELECT max(season) FROM site_status)
GROUP BY ALL ORDER BY settled_by_one DESC, fewest_needed, locationID LIMIT 200
