FROM grid
