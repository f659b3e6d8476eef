"""A run in one process: dealing, keeping answers, judging and grading, in a run folder."""
