"""Verdicts, grades and leaderboards, laid out for a terminal."""
