"""Telling the sessions whose outputs take far longer to judge than mails do.

Size does not tell: pages of reasoning cost next to nothing, and 200 short sentences cost much.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

# Over what a mail takes on a slow core, and well under what 200 sentences take on a fast one.
OUTPUT_SECONDS = 0.1
# What one session may keep others waiting beyond that. A few looping replies stay within it.
OVERDRAFT_SECONDS = 1.0


@dataclass
class Allowance:
    """One session's account with one replica. It decides when a verdict comes, never what it is."""

    overdraft: float = 0

    @property
    def is_spent(self) -> bool:
        return self.overdraft > OVERDRAFT_SECONDS

    @contextmanager
    def charged(self) -> Iterator[None]:
        """For one output, in this thread's own time, so that a busy machine costs nobody."""
        start = time.thread_time()
        yield
        self.overdraft = max(0, self.overdraft + time.thread_time() - start - OUTPUT_SECONDS)
