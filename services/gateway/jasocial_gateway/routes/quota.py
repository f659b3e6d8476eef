"""The route that tells a key what it has left."""

from fastapi import APIRouter

from jasocial_common.api import Quotas
from jasocial_common.seasons import list_seasons
from jasocial_gateway.auth import Caller
from jasocial_gateway.context import Gateway
from jasocial_gateway.problems import DOCUMENTED
from jasocial_gateway.sessions import load_quota

router = APIRouter(prefix="/v1/quota", tags=["sessions"], responses=DOCUMENTED)


@router.get("")
async def get_quotas(gateway: Gateway, key: Caller) -> Quotas:
    """How many sessions the key has opened, and has left, in each open season."""
    seasons = await list_seasons(gateway.db, {"open": True})
    return Quotas(quotas=[await load_quota(gateway.db, key, terms) for terms in seasons])
