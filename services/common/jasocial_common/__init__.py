"""What the services share: events, topics, settings and wiring."""
