"""The aggregator: turns verdicts into grades."""
