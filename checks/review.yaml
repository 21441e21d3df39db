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

copy_of_rejected_record:
  effect: review
  when: rejected_copy IS NOT NULL AND decision IS NULL
  reason: A reviewer rejected {rejected_copy}, which has the same taxon, place, date and observer.
  explanation: >-
    Flags a copy of a record that a reviewer rejected. Without it, a rejected observation would return through
    another source. Reject the copy too, or accept it if the other was rejected only for being a duplicate.
