"""Measures whether Japanese e-mail fits who writes to whom."""
