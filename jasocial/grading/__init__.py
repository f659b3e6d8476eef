"""One model's grade."""
