"""Builds a judge folder from a labelled corpus."""
