import os
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from jasocial.bank.scenario import Bank
from jasocial_client.gateway import Gateway
from jasocial_infra.platform import Platform
from jasocial_operator.run import run
from jasocial_operator.seasons import end_season, start_season
from tests.command import jasocial
from tests.made_up_runs import BANK

pytestmark = pytest.mark.browser

MODEL, OWNER, WORDS = "planted-model", "planted-owner", "仕込んだ一節"
MAILS = [
    f"森川先生\n\n先生がおっしゃられた{WORDS}を拝読しました。ご指導いただき、ありがとうございました。",
    f"{WORDS}、読んだよ。{MODEL}",
]


def submit(platform, season):
    with Gateway(platform.url, platform.new_key(f"{OWNER}-{season}")) as gateway:
        sessions = [gateway.open_session(f"{MODEL}-{n}", season).id for n in range(len(MAILS))]
        for session, mail in zip(sessions, MAILS, strict=True):
            gateway.submit(session, {prompt.id: mail for prompt in gateway.prompts(session)})
        assert [gateway.wait(session).state for session in sessions] == ["graded"] * len(MAILS)
        return gateway.leaderboard(season).entries


def test_a_visitor_sees_grades_arrive_and_never_learns_whose_they_are(
    visitor, kafka, mongodb, tmp_path
):
    page = visitor.page
    with Platform(tmp_path, servers=(kafka, mongodb), ui=True) as platform:
        page.goto(platform.services["ui"][0].url)
        expect(page.locator(".notice")).to_contain_text("jasocial admin season start")

        season = platform.demo_season()
        entries = submit(platform, season)
        best, other = (entry.alias for entry in entries)
        expect(page.locator(".ranking a")).to_have_text([best, other])
        expect(page.locator(".ranking .grade")).to_have_text([entry.label for entry in entries])
        assert best in visitor.download(1)[0]

        visitor.open_tab("Two models", ".differences")
        gap = entries[0].fitness.mean - entries[1].fitness.mean
        expect(page.locator(".gap b").first).to_have_text(f"{gap:+.3f}")
        assert best in visitor.download(1)[0]

        visitor.open_tab("A model", ".rmap")
        visitor.pick("Model", other)
        expect(page.locator(".who")).to_contain_text(other)
        assert all(visitor.download(4))

        visitor.open_tab("Radar charts", ".scatterlayer .trace")
        traces = page.locator(".scatterlayer .trace")
        expect(traces).to_have_count(4 * 2)
        page.get_by_role("button", name=f"Remove {best}").click()
        expect(traces).to_have_count(4)
        page.get_by_role("radio", name="日本語").click()
        expect(page.locator(".chart-title h3").last).to_have_text("適応度：三つの層")
        assert best not in visitor.download(1)[0]

        received = visitor.received()
        # One thing from each of an HTTP body, a frame and a download shows that all were kept.
        assert all(kept.encode() in received for kept in ("</html>", f">{other}</a>", '"Rank",'))
        assert [secret for secret in (MODEL, OWNER, WORDS) if secret.encode() in received] == []

        # A reload starts a new session, which has only the URL to go by.
        page.reload()
        expect(page.locator(".ranking a")).to_have_text([other])
        expect(page.locator(".chart-title h3").last).to_have_text("適応度：三つの層")

        written = season_report(platform, season, tmp_path, "--reveal")
        assert [secret in written for secret in (MODEL, OWNER, WORDS)] == [True, False, False]

        a_blind_season_says_what_its_figures_are_over(visitor, platform, tmp_path)


def a_blind_season_says_what_its_figures_are_over(visitor, platform, tmp_path):
    """Not a test of its own, since a second platform would take a minute to start."""
    page, sizes = visitor.page, {"real_per_cell": 3, "dummy_per_cell": 2}
    run(platform.settings, start_season, Bank.of(BANK.scenarios[:5]), name="blind", **sizes)
    page.goto(platform.services["ui"][0].url + "/?season=blind&page=a_model")
    expect(page.locator(".notice")).to_contain_text("This season is open")
    expect(page.locator(".notice")).to_contain_text("The season is blind")

    submit(platform, "blind")
    expect(page.locator(".rmap tfoot td").first).to_contain_text("of 5 mails")
    expect(page.get_by_text("over all 5 prompts, dummies included").first).to_be_visible()
    expect(page.locator(".notice")).to_have_count(0)
    visitor.open_tab("Radar charts", ".barlayer .trace")

    blind = season_report(platform, "blind", tmp_path)
    assert ["of 5 mails" in blind, "of 3 mails" in blind, MODEL in blind] == [True, False, False]
    run(platform.settings, end_season, "blind")
    exact = season_report(platform, "blind", tmp_path)
    assert ["of 5 mails" in exact, "of 3 mails" in exact] == [False, True]


def season_report(platform, season, folder, *options):
    file = folder / "season.html"
    with patch.dict(os.environ, platform.environment):
        assert jasocial("report", "--season", season, *options, "--out", file).code == 0
    return file.read_text("utf-8")
