-- What the latest run changed, by cause.
SELECT cause, status_before, status, count(*) AS records
FROM changes WHERE run_id = (SELECT max(run_id) FROM runs) GROUP BY ALL ORDER BY records DESC;
