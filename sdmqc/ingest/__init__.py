"""From delivered files to interpreted records."""
