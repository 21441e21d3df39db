-- Verdicts that differ from the last publication's, each put down to the first cause that fits.
-- Most rows and verdicts stand, and are set aside before the costly join on record_id.
WITH standing AS MATERIALIZED (SELECT row_id FROM warehouse.verdicts JOIN measured_verdict USING (row_id, status, model_ready)),
before AS (
    SELECT record_id, verdicts.* FROM warehouse.verdicts ANTI JOIN standing USING (row_id) JOIN warehouse.versions USING (row_id)
),
now AS (
    FROM records ANTI JOIN standing USING (row_id) JOIN measured_verdict USING (row_id) JOIN measured_flags USING (row_id)
    LEFT JOIN measured_decisions USING (row_id) LEFT JOIN measured_grid USING (row_id)
),
changed AS (
    SELECT record_id, now.taxon, now.square,
        before.status AS status_before, now.status, before.model_ready AS model_ready_before, now.model_ready,
        list_filter(now.flags, lambda flag: NOT list_contains(coalesce(before.flags, []), flag)) AS flags_gained,
        list_filter(before.flags, lambda flag: NOT list_contains(coalesce(now.flags, []), flag)) AS flags_lost,
        before.row_id <> now.row_id AS edited,
        before.decision IS DISTINCT FROM now.decision AS decided
    FROM now FULL JOIN before USING (record_id)
    WHERE before.status IS DISTINCT FROM now.status OR before.model_ready <> now.model_ready
)
SELECT $run_id AS run_id, * EXCLUDE (edited, decided),
    CASE WHEN status_before IS NULL THEN 'new data'
         WHEN status IS NULL THEN 'withdrawal'
         WHEN edited THEN 'edit'
         WHEN decided THEN 'reviewer'
         WHEN $only_settings OR list_has_any(flags_gained || flags_lost, $reset_checks::VARCHAR[]) THEN 'setting'
         ELSE 'other records' END AS cause
FROM changed
