"""The engine that runs the checks declared in `checks/`, and the verdict that follows from their flags."""
