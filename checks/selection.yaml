outside_environment:
  effect: note
  requires: [has_environment]
  when: NOT has_environment
  reason: The environment has no value of {missing_variable} at this place.
  explanation: >-
    Notes records that lie beyond the environmental layers or in one of their gaps, as coastal records often do. They
    are not annealed or compared with their taxon's niche, and a model on these layers will leave them out. If there
    are many, give layers that cover the whole study region.

unlike_benchmark:
  stage: selection
  effect: "off"
  requires: [benchmark_selected]
  when: NOT benchmark_selected
  reason: >-
    The annealing did not select it. The benchmark's model makes its place
    {printf('%.2g', benchmark_likelihood)} times as likely as an average one.
  explanation: >-
    Flags opportunistic records that the annealing of Lin et al. (2017) did not select. That method keeps only records
    above the mean likelihood, so it leaves out most true records too, and a biased benchmark biases it. The preset
    `lin2017` turns this check on to define the model set as the paper does. Taxa that were not annealed are not tested.

crowded_record:
  stage: spacing
  effect: exclude
  requires: [spacing_m]
  when: displaced_by IS NOT NULL
  reason: >-
    The model set keeps {displaced_by} instead, {metres(displaced_at_m)} away
    {if(displaced_at_m < spacing_m, 'where the least spacing is ' || metres(spacing_m), 'in the same cell')}.
  explanation: >-
    Keeps a record out of the model set when a kept record of its taxon lies in the same cell or within
    `spacing.min_distance_m`. Clusters of records show where people go, and a model would take them for the taxon's
    preference. Nothing is wrong with the record, and it still counts in the atlas.
