missing_name:
  effect: reject
  when: taxon IS NULL
  reason: The record names no taxon.
  explanation: >-
    Flags a record without a scientific name, common name or code. It cannot count for any taxon.
    Add the name at the source; if every record is flagged, map the name column in the settings.
  bdq: VALIDATION_SCIENTIFICNAME_NOTEMPTY

off_checklist:
  effect: review
  requires: [on_checklist]
  when: NOT on_checklist AND coalesce(taxonRank, '') NOT IN ('genus', 'higher')
  reason: >-
    {taxon} is not on the checklist.{coalesce(' Did you mean ' || suggested_name || '?', '')}
  explanation: >-
    Flags a species that is neither a name, a synonym nor a common name on the checklist. It is a misspelling, a
    misidentification or a species new to the scheme. A close name is suggested but never applied: correct the record,
    or add the name to the checklist.

above_species_rank:
  effect: exclude
  requires: [taxonRank]
  when: taxonRank IN ('genus', 'higher')
  reason: The name {taxon} is of a genus or a higher rank, not of a species.
  explanation: >-
    Flags a record identified to a genus or a higher rank. It mixes species with different niches, so no model should
    learn from it. Aggregates and hybrids pass, as taxa of their own. Ask for a finer identification.

doubtful_identification:
  effect: review
  when: identification_doubt IS NOT NULL
  reason: The identification as {coalesce(taxon, 'this taxon')} is marked as uncertain ({identification_doubt}).
  explanation: >-
    Flags a name that carries "cf.", "aff." or a question mark, or that its recorder marked as uncertain. Accepting it
    would state more than the recorder did. Look at the evidence, then accept or reject it.
