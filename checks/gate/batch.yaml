# May tonight's batch be published? A Great Expectations suite, in which each expectation's `meta` gives the
# query whose rows it tests and the reason to show for a row that fails. $names are the settings under `gate`.
name: batch
expectations:
  - type: expect_column_values_to_be_between
    kwargs: {column: share, max_value: {$PARAMETER: max_lost_fraction}}
    description: No source lost many of its records.
    meta:
      query: >-
        SELECT source, before, withdrawn, withdrawn / before AS share
        FROM deliveries WHERE withdrawn > $tolerated_records
      reason: >-
        Source {source} lost {withdrawn:,} of its {before:,} records ({share:.1%}; the limit is
        {max_lost_fraction:.1%}). Its export may be incomplete; if it holds only new records, use --append.

  - type: expect_column_values_to_be_in_set
    kwargs: {column: ends_mid_row, value_set: [false]}
    description: No file ends in mid-row.
    meta:
      query: SELECT file, ends_mid_row FROM inputs SEMI JOIN deliveries USING (source)
      reason: "{file} ends in mid-row. It may have been cut short, or still be being written."

  - type: expect_column_values_to_be_between
    kwargs: {column: share, max_value: {$PARAMETER: max_rekeyed_fraction}}
    description: Records kept their keys.
    meta:
      # Under --append nothing is withdrawn, and the old records show as duplicates of the new ones.
      query: >-
        SELECT source, before, greatest(least(added, withdrawn), least(added, coalesce(copies, 0))) AS rekeyed,
          rekeyed / before AS share
        FROM deliveries LEFT JOIN (
          SELECT copy.source, count(*) AS copies
          FROM measured_duplicates JOIN warehouse.versions AS copy USING (row_id)
          JOIN warehouse.versions AS original ON original.record_id = duplicate_of AND original.ended_run IS NULL
          WHERE original.source = copy.source AND original.first_run <> copy.first_run
            AND $run_id IN (original.first_run, copy.first_run)
          GROUP BY ALL
        ) USING (source)
        WHERE before > 0 AND rekeyed > $tolerated_records
      reason: >-
        {rekeyed:,} of the {before:,} records of source {source} seem to have come back under new keys
        ({share:.0%}; the limit is {max_rekeyed_fraction:.0%}), which would cut them off from their history.

  - type: expect_column_values_to_be_between
    kwargs: {column: share, max_value: {$PARAMETER: max_edited_fraction}}
    description: Most records kept their taxon, place and date.
    meta:
      query: >-
        SELECT source, before, count(*) AS rewritten, rewritten / before AS share
        FROM edits JOIN deliveries USING (source) WHERE new_claim GROUP BY source, before
        HAVING rewritten > $tolerated_records
      reason: >-
        {rewritten:,} of the {before:,} records of source {source} have another taxon, place or date ({share:.0%}; the
        limit is {max_edited_fraction:.0%}). A column may be missing or swapped, or keys may have been reused.

  - type: expect_column_values_to_be_between
    kwargs: {column: share, max_value: {$PARAMETER: max_quarantined_fraction}}
    description: Nearly all rows could be read.
    meta:
      query: >-
        SELECT source, rows_read, quarantined, quarantined / rows_read AS share
        FROM deliveries WHERE quarantined > least($tolerated_records, rows_read / 2)
      reason: >-
        {quarantined:,} of the {rows_read:,} rows of source {source} could not be read ({share:.1%}; the limit is
        {max_quarantined_fraction:.1%}). The report lists them.

  - type: expect_column_values_to_be_between
    kwargs: {column: share, max_value: {$PARAMETER: max_flagged_fraction}}
    description: No check suddenly flags most records.
    meta:
      query: >-
        WITH last AS (FROM warehouse.runs WHERE outcome <> 'held' AND run_id < $run_id ORDER BY run_id DESC LIMIT 1)
        SELECT tonight.check_name, tonight.flagged, tonight.flagged / (SELECT count(*) FROM records) AS share,
          coalesce(history.flagged / nullif(last.records, 0), 0) AS share_before
        FROM check_results AS tonight CROSS JOIN last
        LEFT JOIN warehouse.check_history AS history USING (run_id, check_name)
        WHERE effect <> 'note' AND stage <> 'spacing' AND tonight.flagged > $tolerated_records
          AND share_before < share / 2
      reason: >-
        The check {check_name} flags {flagged:,} records ({share:.0%}), against {share_before:.0%} in the last
        publication. A column or a setting may have changed.

  - type: expect_column_values_to_be_in_set
    kwargs: {column: still_sensitive, value_set: [true]}
    description: No taxon lost its sensitive mark.
    meta:
      # By record too, since a record loses the mark when the checklist drops the synonym that it was named by.
      query: >-
        SELECT taxon, bool_and(kept) AS still_sensitive FROM (
          SELECT was.taxon, coalesce(checklist.sensitive, false) AS kept
          FROM warehouse.sensitive_taxa AS was LEFT JOIN checklist USING (taxon)
          UNION ALL
          SELECT taxon, records.sensitive FROM records JOIN warehouse.verdicts AS was USING (row_id) WHERE was.sensitive
        ) GROUP BY ALL ORDER BY ALL
      reason: "{taxon} is no longer marked sensitive, so its exact places would be published."

  - type: expect_column_values_to_be_between
    kwargs: {column: unhidden, max_value: 1}
    description: Hidden records stay hidden.
    meta:
      # People do unhide records one by one. All of them at once means that the column is gone.
      query: >-
        SELECT source, count(*) AS unhidden FROM edits WHERE was_hidden AND NOT hidden GROUP BY source
        HAVING unhidden > $tolerated_records OR source NOT IN (SELECT source FROM records WHERE hidden)
      reason: >-
        {unhidden:,} records of source {source} are no longer marked hidden, so their exact places would be published.
        The export may lack a column.

  - type: expect_column_pair_values_to_be_equal
    kwargs: {column_A: before, column_B: tonight}
    description: Places are blurred to the same squares.
    meta:
      query: SELECT value::DOUBLE AS before, $blur_m AS tonight FROM warehouse.facts WHERE name = 'blur_m'
      reason: >-
        privacy.square_m is {tonight:g}, but was {before:g} in the last publication. Two different squares narrow a
        sensitive place down.
