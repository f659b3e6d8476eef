"""Faults and bad input on the real platform, and kills of an embedded run."""
