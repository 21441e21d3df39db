-- Why accepted records are not in the model set.
SELECT taxon, check_name, count(*) AS records
FROM accepted JOIN flags USING (record_id) WHERE effect = 'exclude' GROUP BY ALL ORDER BY ALL;
