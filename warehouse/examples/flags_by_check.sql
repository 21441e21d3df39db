-- Which checks flag most, with one reason each.
SELECT check_name, effect, count(*) AS records, min(reason) AS example
FROM flags GROUP BY ALL ORDER BY records DESC;
