"""From survey visits to detectability, absences and validation sets."""
