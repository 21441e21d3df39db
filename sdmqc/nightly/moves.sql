-- The commonest ways in which a run changed verdicts.
SELECT count(*) AS records, count(DISTINCT square) AS squares, array_to_string(min(record_id, 3), ', ') AS examples,
    coalesce(status_before || if(model_ready_before, ', model set', ''), 'new') AS before,
    coalesce(status || if(model_ready, ', model set', ''), 'withdrawn') AS after,
    coalesce(' (' || nullif(array_to_string(
        ['+' || flag FOR flag IN flags_gained] || ['-' || flag FOR flag IN flags_lost], ' '
    ), '') || ')', '') AS flags
FROM warehouse.changes WHERE run_id = ? GROUP BY ALL ORDER BY records DESC, examples LIMIT 10
