import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from jasocial_client.gateway import Gateway
from jasocial_infra.platform import Platform

pytestmark = pytest.mark.browser

MODEL, OWNER, WORDS = "planted-model", "planted-owner", "仕込んだ一節"
MAILS = [
    f"森川先生\n\n先生がおっしゃられた{WORDS}を拝読しました。ご指導いただき、ありがとうございました。",
    f"{WORDS}、読んだよ。{MODEL}",
]


def submit(platform):
    with Gateway(platform.url, platform.new_key(OWNER)) as gateway:
        sessions = [gateway.open_session(f"{MODEL}-{n}").id for n in range(len(MAILS))]
        for session, mail in zip(sessions, MAILS, strict=True):
            gateway.submit(session, {prompt.id: mail for prompt in gateway.prompts(session)})
        assert [gateway.wait(session).state for session in sessions] == ["graded"] * len(MAILS)
        return gateway.leaderboard().entries


def test_a_visitor_sees_grades_arrive_and_never_learns_whose_they_are(
    visitor, kafka, mongodb, tmp_path
):
    page = visitor.page
    with Platform(tmp_path, servers=(kafka, mongodb), ui=True) as platform:
        page.goto(platform.services["ui"][0].url)
        expect(page.locator(".notice")).to_contain_text("No model has been graded yet")

        season = platform.demo_season()
        entries = submit(platform)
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
        assert all(visitor.download(3))

        visitor.open_tab("Radar charts", ".scatterlayer .trace")
        traces = page.locator(".scatterlayer .trace")
        expect(traces).to_have_count(3 * 2)
        page.get_by_role("button", name=f"Remove {best}").click()
        expect(traces).to_have_count(3)
        page.get_by_text("日本語", exact=True).click()
        expect(page.locator(".chart-title").last).to_have_text("メールの目的別")
        assert best not in visitor.download(1)[0]

        received = visitor.received()
        # One thing from each of an HTTP body, a frame and a download shows that all were kept.
        assert all(kept.encode() in received for kept in ("</html>", f">{other}</a>", '"Rank",'))
        assert [secret for secret in (MODEL, OWNER, WORDS) if secret.encode() in received] == []

        # A reload starts a new session, which has only the URL to go by.
        page.reload()
        expect(page.locator(".ranking a")).to_have_text([other])
        expect(page.locator(".chart-title").last).to_have_text("メールの目的別")

        file = tmp_path / "season.html"
        command = ["jasocial_cli", "report", "--season", season, "--reveal", "--out", file]
        environment = os.environ | platform.environment
        subprocess.run([sys.executable, "-m", *command], env=environment, check=True)
        written = file.read_text("utf-8")
        assert [secret in written for secret in (MODEL, OWNER, WORDS)] == [True, False, False]
