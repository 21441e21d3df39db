"""Free-text posts as Darwin Core records, offline (the first step of Lin et al. 2017)."""
