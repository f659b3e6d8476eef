"""The judge service: turns outputs into verdicts."""
