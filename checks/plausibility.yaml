implausible_record:
  stage: evidence
  effect: review
  requires: [plausibility]
  thresholds: {min_plausibility: 0.55}
  when: plausibility < min_plausibility AND role <> 'benchmark'
  reason: >-
    Plausibility is {plain(floor(plausibility * 100) / 100)}, under the limit of
    {plain(min_plausibility)}{': ' || nullif(oddity, '')}.
  explanation: >-
    Flags a presence whose place, habitat, date or count makes an error about as likely as not, judged against the
    other records of its taxon and group. A wrong name or place distorts an atlas and a model, but a range expansion
    looks the same, so nothing is rejected. Ask the observer for a photograph or details, then accept or reject it.
    Benchmark records get a score and no flag.

too_few_records_to_judge:
  stage: evidence
  effect: note
  requires: [independent_records]
  when: plausibility IS NULL
  reason: >-
    The taxon has too few records by others to judge this one: {independent_records} in all, with an observer's repeats
    at a spot counted once.
  explanation: >-
    Notes a presence that has no plausibility, because its taxon has fewer than `plausibility.min_records` independent
    records, or none but the same observer's nearby. It has not passed that check: a first record for the region is
    just the kind that deserves a look. To review all of them, set this check's effect to review.
