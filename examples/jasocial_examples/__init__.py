"""Three model-written example answer sets for the demo season. None is in the corpus."""
