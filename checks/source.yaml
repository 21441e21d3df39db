refused_by_source:
  effect: reject
  requires: [verification]
  when: verification = 'rejected'
  reason: The source has refused the record ({coalesce(verbatimVerification, verification)}).
  explanation: >-
    Flags a record that its source's verifiers found to be wrong. They saw evidence that an export does not carry.
    If they were mistaken, have the status changed at the source.

doubted_by_source:
  effect: review
  requires: [verification]
  when: verification = 'doubtful'
  reason: The source doubts the record ({coalesce(verbatimVerification, verification)}).
  explanation: >-
    Flags a record that its source's verifiers have queried or called doubtful. Their question is still open.
    Wait for their answer, or decide it yourself.

unconfirmed_by_source:
  effect: note
  requires: [verification]
  when: verification = 'unconfirmed'
  reason: The source has not confirmed the record ({coalesce(verbatimVerification, verification)}).
  explanation: >-
    Flags a record that nobody has verified at its source. Most such records are right and only wait their turn.
    To model only confirmed records, make the effect `exclude`.

captive_or_cultivated:
  effect: exclude
  when: captive OR basisOfRecord = 'LIVING_SPECIMEN'
  reason: >-
    The source marks the organism as {if(captive, 'captive or cultivated', 'part of a living collection')}.
  explanation: >-
    Flags an animal or plant that people keep. It shows where they put it, not where it can live. If it was wild,
    correct the source.

fossil:
  effect: exclude
  requires: [basisOfRecord]
  when: basisOfRecord = 'FOSSIL_SPECIMEN'
  reason: The record is of a fossil.
  explanation: >-
    Flags a fossil specimen. It lived in another climate than the one that is modelled. For a model of the past, turn
    the check off.

count_against_status:
  effect: review
  requires: [individualCount]
  when: if(occurrenceStatus = 'present', individualCount <= 0, individualCount > 0)
  reason: The taxon is recorded as {occurrenceStatus}, but with a count of {plain(individualCount)}.
  explanation: >-
    Flags a presence with a count of zero or less, and an absence with a count above zero. The stated status is kept,
    because many systems write 0 for "not counted". Correct whichever is wrong.
