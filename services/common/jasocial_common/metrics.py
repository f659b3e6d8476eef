"""The Prometheus metrics of the message bus."""

from prometheus_client import Counter, Gauge, Histogram

CONSUMED = Counter("jasocial_events_consumed", "Messages handled", ["topic"])
PUBLISHED = Counter("jasocial_events_published", "Messages that Kafka acknowledged", ["topic"])
DEAD = Counter("jasocial_dead_letters", "Messages given up on", ["topic"])
HANDLING = Histogram("jasocial_batch_seconds", "Time to handle one batch", ["topic"])
LAG = Gauge(
    "jasocial_consumer_lag", "Messages waiting in this replica's partitions", ["topic", "group"]
)
