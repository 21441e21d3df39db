"""How believable each presence is, given the other records."""
