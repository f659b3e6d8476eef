"""A model team on plain HTTP, and what its answers should earn."""

import asyncio
import time
from collections import defaultdict
from functools import cache

import httpx
import pytest

from jasocial import Judge
from jasocial.bank.deal import deal
from jasocial.bank.scenario import Bank
from jasocial.grading.grade import grade
from jasocial.grading.mark import Mark
from jasocial.tags import Purpose
from jasocial_aggregator.handlers import grade_all_prompts
from jasocial_common.blind import blind_grade

PATIENCE_SECONDS = 90
# Judging is most of these tests' time, so a season has 12 cells, with one real prompt and one dummy.
PURPOSES = (Purpose.APOLOGY, Purpose.REQUEST)
CELLS, PROMPTS = 12, 24
# Enough for a significant difference, and for 98% to be answered with one left out.
LARGER_PROMPTS = 60
in_a_larger_season = pytest.mark.parametrize(
    "season", [{"real_per_cell": 3, "dummy_per_cell": 2}], indirect=True, ids=["larger"]
)
MAILS = [
    "佐藤先生\n\nお世話になっております。\n昨日はご指導いただき、ありがとうございました。\n来週までに原稿をお送りいたします。",
    "田中さん\n\nお疲れ様です。\n明日の会議は十時に変更になりました。\n資料の確認をお願いします。",
    "ゆうた\n\n昨日はごめんね。\n今度ランチおごるから、空いてる日を教えて！",
]


def mail_for(prompt, style=0):
    """A function of the prompt's text alone, as a model is. It names the topic, to be on it."""
    return f"{MAILS[(len(prompt) + style) % len(MAILS)]}\n{prompt[20:60]}の件です。"


@cache
def public_cells(size):
    """The first scenarios of each cell of the public bank."""
    held = defaultdict(list)
    for scenario in Bank.public().scenarios:
        held[scenario.role_pair, scenario.purpose].append(scenario)
    return {cell: scenarios[:size] for cell, scenarios in held.items()}


@cache
def bank():
    cells = public_cells(LARGER_PROMPTS // CELLS).values()
    return Bank.of(s for scenarios in cells for s in scenarios if s.purpose in PURPOSES)


@cache
def judge(folder=None):
    return Judge(folder)


def grade_without_platform(season, secret, answer, alias, folder=None, *, of=None, blind=True):
    """As it is served: by default while the season is blind."""
    cards = deal(season, of or bank(), secret=secret, session="elsewhere")
    marks = {
        card.key.prompt_id: Mark.of(judge(folder).judge(text, card.scenario))
        for card in cards
        if (text := answer(card.scenario.situation)) is not None
    }
    keys = [card.key for card in cards]
    exact = grade(season, keys, marks, alias=alias).grade
    shown = blind_grade(exact, grade_all_prompts(season, keys, marks).grade) if blind else exact
    return shown.model_dump(mode="json")


async def eventually(probe):
    """The first true result of an async probe."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := await probe()):
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.1)
    return result


class Team(httpx.AsyncClient):
    def __init__(self, url, name, token, season):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(base_url=url, headers=headers, timeout=60, trust_env=False, verify=False)
        self.name, self.token, self.season = name, token, season

    async def ok(self, path, **params):
        response = await self.get(path, params=params)
        assert response.status_code == 200, response.text
        return response.json()

    async def ask_to_open(self, model="model", **options):
        return await self.post(
            "/v1/sessions", json={"model": model, "season": self.season}, **options
        )

    async def open(self, model="model"):
        """The session's path, and its prompts by id."""
        response = await self.ask_to_open(model)
        assert response.status_code == 201, response.text
        path = f"/v1/sessions/{response.json()['id']}"
        await self.until(path, lambda session: session["state"] != "dealing")
        return path, {p["id"]: p["text"] for p in (await self.ok(f"{path}/prompts"))["prompts"]}

    async def submit(self, path, texts):
        outputs = [{"prompt_id": id_, "text": text} for id_, text in texts.items()]
        return await self.post(f"{path}/outputs", json={"outputs": outputs})

    async def answer(self, path, prompts, answer=mail_for):
        response = await self.submit(path, {id_: answer(text) for id_, text in prompts.items()})
        assert response.status_code == 202, response.text

    async def until(self, path, holds):
        async def probe():
            response = await self.get(path)
            return response.is_success and holds(response.json()) and response.json()

        return await eventually(probe)

    async def report(self, path):
        await self.until(path, lambda session: session["state"] == "graded")
        return await self.ok(f"{path}/report")

    async def take_part(self, model="model", answer=mail_for):
        path, prompts = await self.open(model)
        await self.answer(path, prompts, answer)
        return await self.report(path)

    async def leaderboard(self, **params):
        return await self.ok("/v1/leaderboard", season=self.season, **params)


def refusal(response):
    """The status and code of a problem document."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    problem = response.json()
    assert problem["status"] == response.status_code
    assert problem["title"] and problem["detail"]
    return response.status_code, problem["code"]
