"""How often the judge is right. `python -m benchmarks.accuracy --help` lists the inputs."""
