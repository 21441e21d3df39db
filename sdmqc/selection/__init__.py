"""Which accepted records suit a model: the annealing and the spacing."""
