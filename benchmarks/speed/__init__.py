"""How fast the judge and the platform are. Linux only: it pins cores and reads /proc."""
