"""`sdmqc demo`: two nights of a simulated scheme whose errors are known."""
