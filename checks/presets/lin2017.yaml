# The values of Lin et al. (2017), sections 2.1 to 2.4.
annealing:
  min_benchmark_cells: 16
  cooling_rate: 0.5
  steps: 100000
checks:
  unlike_benchmark:
    effect: exclude
evaluation:
  protocols: [lin2017]
  replicates: 1000
  screen_collinearity: false
