"""A model's raw output, taken apart into subject, addressee, sentences and signature."""
