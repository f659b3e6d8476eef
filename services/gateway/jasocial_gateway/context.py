"""What the routes share, and the parameters that several of them take."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Query, Request

from jasocial_common.api import MAX_PAGE
from jasocial_common.chore import Chore
from jasocial_common.mongo import Database
from jasocial_gateway.body import Bodies
from jasocial_gateway.roll_call import RollCall
from jasocial_gateway.store import create_indexes

DEFAULT_PAGE = 50
# Well within the 32 bits that MongoDB takes for a position.
MAX_OFFSET = 10**9


@dataclass
class Context:
    db: Database
    outbox: Chore
    roll: RollCall
    public_rate: int
    bodies: Bodies = field(default_factory=Bodies)
    _indexed: bool = False

    async def prepare(self) -> None:
        """Quotas rest on a unique index, so no session opens before it exists."""
        if not self._indexed:
            await create_indexes(self.db)
            self._indexed = True


async def _context(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


Gateway = Annotated[Context, Depends(_context)]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE, description="How many to return.")]
Offset = Annotated[int, Query(ge=0, le=MAX_OFFSET, description="How many to skip.")]
