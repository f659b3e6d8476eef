"""The dispenser: deals each session its deck."""
