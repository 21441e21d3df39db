SELECT check_results.*, coalesce(examples, []) AS examples, before.flagged AS flagged_before
FROM check_results
LEFT JOIN (
    SELECT check_name, arg_min({record_id: record_id, reason: reason}, hash(record_id), 5) AS examples
    FROM flags GROUP BY check_name
) USING (check_name)
LEFT JOIN (
    FROM check_history
    WHERE run_id = (SELECT max(run_id) FROM check_history WHERE run_id < (SELECT max(run_id) FROM runs))
) AS before USING (check_name)
ORDER BY check_results.flagged = 0, not_run IS NULL,
    list_position(['reject', 'review', 'exclude', 'note'], effect), check_results.flagged DESC, check_name
