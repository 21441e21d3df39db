SELECT cause, count(*) AS records, count(DISTINCT square) AS squares, min(record_id, 3) AS examples,
    if(model_ready_before, 'model set', status_before) AS before, if(model_ready, 'model set', status) AS after,
    CASE WHEN status_before IS NOT NULL AND status IS NOT NULL THEN flags_gained ELSE [] END AS gained,
    CASE WHEN status_before IS NOT NULL AND status IS NOT NULL THEN flags_lost ELSE [] END AS lost
FROM tonight GROUP BY ALL ORDER BY records DESC, examples LIMIT 200
