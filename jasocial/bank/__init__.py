"""Scenarios, seasons and the blind deal."""
