"""One mail's verdict."""
