-- The records that a sheet names, with what stands against accepting them and the decisions made on them so far.
SELECT *, {claim} AS claim FROM records
LEFT JOIN (
    SELECT record_id, min(reason) AS refusal FROM flags
    WHERE effect = 'reject' AND check_name <> 'rejected_by_reviewer' GROUP BY record_id
) USING (record_id)
LEFT JOIN (SELECT record_id, list(decisions ORDER BY run_id) AS history FROM decisions GROUP BY record_id) USING (record_id)
WHERE record_id IN (SELECT unnest(?::VARCHAR[]))
