"""The gateway's client, and the models under test."""
