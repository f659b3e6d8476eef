"""Public names that say nothing of the model behind them."""

import secrets

# Birds: easy to say in both languages, and none is better than another.
BIRDS = (
    "Hibari", "Kamome", "Kiji", "Mejiro", "Mozu", "Sagi", "Shigi", "Suzume",
    "Tobi", "Toki", "Tsubame", "Tsugumi", "Tsuru", "Uguisu", "Uzura", "Chidori",
)  # fmt: skip


def new_alias() -> str:
    """One of 144,000 names. Whoever keeps many of them checks for a repeat."""
    return f"{secrets.choice(BIRDS)}-{1000 + secrets.randbelow(9000)}"
