rejected_by_reviewer:
  effect: reject
  when: decision = 'reject'
  reason: "Rejected by {reviewer} on {decided::DATE}{': ' || review_comment}."
  explanation: >-
    Flags a record that a reviewer rejected. The decision outranks every check and survives every reload.
    To undo it, import a row with the record's identifier and the decision `accept`.

edited_since_review:
  effect: review
  when: reopened IS NOT NULL
  reason: "{reviewer} decided to {reopened} it on {decided::DATE}, but its taxon, place or date has changed since."
  explanation: >-
    Flags a reviewed record whose taxon, place or date was edited at its source afterwards. The decision was
    about another claim, so it no longer applies. Review the record again.
