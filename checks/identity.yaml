duplicate_record:
  effect: exclude
  requires: [taxon]
  when: duplicate_of IS NOT NULL
  reason: It has the same taxon, place, date and observer as {duplicate_of}.
  explanation: >-
    Flags every record of one observation but the most trusted and precise. Copies arise when a record is entered
    twice, reaches you through two platforms, or is split by sex or age, and they would give their place double weight in a model.
    Nothing needs doing: the copy still stands in the atlas.

shared_key:
  effect: note
  when: shares_key
  reason: Another, different row of {source} has the same key.
  explanation: >-
    Flags different rows of one source that claim the same identifier. Both are kept, but an edit to either
    looks like a withdrawal and a new record. Ask the source to give each record a key of its own.
