imprecise_coordinates:
  effect: exclude
  requires: [coordinateUncertaintyInMeters]
  thresholds: {max_m: cell_m, benchmark_max_m: 10000}
  when: coordinateUncertaintyInMeters > if(role = 'benchmark', benchmark_max_m, max_m)
  reason: >-
    The uncertainty of {metres(coordinateUncertaintyInMeters)} is over the limit of
    {metres(if(role = 'benchmark', benchmark_max_m, max_m))}.
  explanation: >-
    Flags a place that is less certain than a model cell is wide, so that the model would read the environment
    somewhere else. Benchmark records, often old specimens, have a limit of their own. The record still counts in the
    atlas. For a coarser model, raise `grid.cell_m`.

unknown_uncertainty:
  effect: note
  requires: [decimalLatitude, decimalLongitude]
  when: coordinateUncertaintyInMeters IS NULL AND role <> 'benchmark'
  reason: >-
    {coalesce('The uncertainty "' || verbatimUncertainty || '" is a placeholder or not a usable distance.',
    'The uncertainty of the place is not given.')}
  explanation: >-
    Flags a place with no uncertainty, or with a value such as 0 or 9999 that software writes for none. It may be exact
    or kilometres off. Benchmark records pass. To model only places of known precision, make the effect `exclude`.
  bdq: VALIDATION_COORDINATEUNCERTAINTY_INRANGE

rounded_coordinates:
  effect: exclude
  requires: [rounding_m]
  thresholds: {max_m: cell_m, benchmark_max_m: 10000}
  when: rounding_m > if(role = 'benchmark', benchmark_max_m, max_m)
  reason: >-
    Written to {coordinate_decimals} decimal{if(coordinate_decimals = 1, '', 's')}, the place may be
    {metres(rounding_m)} off, over the limit of {metres(if(role = 'benchmark', benchmark_max_m, max_m))}.
  explanation: >-
    Flags degrees written with too few decimals to fix a model cell, whatever uncertainty is stated. Decimals are
    counted as written, on the longer axis: 47.50 has two. If a spreadsheet rounded them, export the records again.

gridded_coordinates:
  effect: exclude
  requires: [lattice_m]
  thresholds: {max_m: cell_m, benchmark_max_m: 10000, exact_m: 100}
  when: >-
    lattice_m / sqrt(2) > if(role = 'benchmark', benchmark_max_m, max_m)
    AND coalesce(coordinateUncertaintyInMeters > exact_m AND coordinateUncertaintyInMeters < lattice_m * 0.7, true)
  reason: >-
    The places of this data set lie on a grid of {metres(lattice_m)}, so this one may be {metres(lattice_m / sqrt(2))}
    off, over the limit of {metres(if(role = 'benchmark', benchmark_max_m, max_m))}.
  explanation: >-
    Flags the centres of atlas squares given as points, with no uncertainty or too small a one. The taxon was anywhere
    in the square. Ask the provider for the original places, or model at the size of the squares.

gridded_exact_coordinates:
  effect: note
  requires: [lattice_m, coordinateUncertaintyInMeters]
  thresholds: {min_m: cell_m, exact_m: 100}
  when: lattice_m / sqrt(2) > min_m AND coordinateUncertaintyInMeters <= exact_m
  reason: >-
    The places of this data set lie on a grid of {metres(lattice_m)}, yet this one is said to be within
    {metres(coordinateUncertaintyInMeters)}.
  explanation: >-
    Flags points on a regular grid that claim to be exact. They are plots laid out by design, as in a forest inventory,
    or centres of squares with a wrong uncertainty. In the second case, make the effect `exclude`.
