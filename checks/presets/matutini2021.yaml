# The values of Matutini et al. (2021), section 1.2.
grid:
  cell_m: 500
checks:
  imprecise_coordinates:
    thresholds: {max_m: 50}
validation:
  min_visits: 3
  months: [2, 3, 4, 5, 6]
  cell_m: 500
  min_distance_m: 1000
# Sections 1.4 and 1.5: 50 splits for each of 10 draws.
evaluation:
  protocols: [matutini2021]
  replicates: 500
  pseudo_absence_draws: 10
  bootstraps: 100
