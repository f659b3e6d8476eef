"""Japanese that is broken, or reads as a translation."""
