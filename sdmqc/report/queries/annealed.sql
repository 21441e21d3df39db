SELECT count(*) AS taxa FROM annealing WHERE status = 'annealed'
