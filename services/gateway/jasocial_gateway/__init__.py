"""The gateway: the platform's HTTP API."""
