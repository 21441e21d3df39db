-- Tonight's edited records beside what was published of them, for the gate's queries.
SELECT record_id, records.source, records.hidden, was.hidden AS was_hidden,
    {claim} <> was.claim AS new_claim
FROM (SELECT row_id, record_id FROM warehouse.versions WHERE ended_run = {run_id}) AS ended
JOIN warehouse.verdicts AS was USING (row_id) JOIN records USING (record_id)
