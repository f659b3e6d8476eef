"""A season of 200 grades against one of 2,000.

One session is really graded. The rest are copies of it with other scores, stored as the
aggregator stores a grade and ranked by the running aggregator.
"""

import random
import time
from statistics import fmean, median

import httpx

from benchmarks.speed.rig import running, usual_decks, wait_until
from benchmarks.speed.workload import Figures, Workload
from jasocial_aggregator.store import save_result
from jasocial_common.mongo import Database
from jasocial_common.results import Result
from jasocial_gateway.context import DEFAULT_PAGE
from jasocial_operator.run import run

SIZES, QUICK_SIZES = (200, 2000), (50, 100)
REQUESTS = 100


def measure(workload: Workload) -> Figures:
    with running(workload) as rig, httpx.Client(trust_env=False) as http:

        def fetch(season: str, offset: int) -> httpx.Response:
            query = {"season": season, "offset": str(offset)}
            return http.get(f"{rig.platform.url}/v1/leaderboard", params=query).raise_for_status()

        def fill(size: int) -> str:
            season = rig.start_season(usual_decks(workload)[0])
            rig.last_answer_to_grade(*rig.open(season))
            run(rig.platform.settings, _copy_grade, season, size - 1)
            wait_until(lambda: fetch(season, size).json()["total"] == size)
            return season

        seasons = {size: fill(size) for size in (QUICK_SIZES if workload.quick else SIZES)}
        for page in ("first", "last"):
            taken: dict[int, list[float]] = {size: [] for size in seasons}
            # In turns, so that a slow moment falls on both.
            for size in list(seasons) * REQUESTS:
                start = time.perf_counter()
                fetch(seasons[size], 0 if page == "first" else size - DEFAULT_PAGE)
                taken[size].append((time.perf_counter() - start) * 1e3)
            small, large = map(median, taken.values())
            yield f"{page} page", f"{small:.1f} and {large:.1f} ms; ratio {large / small:.2f}"
        for size, season in seasons.items():
            wait = rig.last_answer_to_grade(*rig.open(season, "newcomer"))
            yield f"last answer to grade among {size}", f"{wait:.2f} s"


async def _copy_grade(db: Database, season: str, copies: int) -> None:
    real = Result.model_validate(await db.grades.find_one({"grade.season": season}))
    chance = random.Random(0)
    for number in range(copies):
        name, worst = f"copy-{number}", chance.random()
        scores = {
            pair: [score * chance.uniform(worst, 1) for score in own]
            for pair, own in real.scores.items()
        }
        fitness = real.grade.fitness.model_copy(update={"mean": fmean(map(fmean, scores.values()))})
        grade = real.grade.model_copy(update={"alias": name, "fitness": fitness})
        fields = {"session": name, "model": name, "grade": grade, "scores": scores, "ranked": False}
        await save_result(db, real.model_copy(update=fields))
