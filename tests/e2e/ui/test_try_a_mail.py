import re

import pytest
from playwright.sync_api import expect

from jasocial_infra.ports import free_port

pytestmark = pytest.mark.browser

DRAFT = "森川先生様\n\n先生がおっしゃられた本の件で、7月9日に面談をお願いできますでしょうか。"
SITUATION = "森川先生に、本の件で7月8日に面談をお願いするメールを書いてください。"


def test_with_the_gateway_down_a_mail_can_still_be_tried_and_mended_on_a_phone(
    visitor, serve, tmp_path
):
    page = visitor.page
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto(serve("jasocial_ui", "--gateway", f"http://127.0.0.1:{free_port()}"))
    expect(page.locator(".notice")).to_contain_text("can't be fetched")
    expect(page.locator(".st-key-tabs")).not_to_contain_text("Mails")

    visitor.open_tab("Try a mail", "textarea")
    mail, judge = page.locator("textarea").first, page.get_by_role("button", name="Judge it")
    judge.click()
    expect(page.locator(".notice")).to_contain_text("nothing to judge")
    mail.fill("あ" * 10_001)
    judge.click()
    expect(page.locator(".notice")).to_contain_text("the limit is 10,000")

    mail.fill(DRAFT)
    page.locator("textarea").last.fill(SITUATION)
    judge.click()
    expect(page.locator(".marked", has_text="7月9日")).to_be_visible()
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    expect(page.locator(".marked").first).to_have_text("森川先生様")
    # Other findings may come and go with the judge's weights.
    mended = DRAFT
    for wrong, right in (("森川先生様", "森川先生"), ("7月9日", "7月8日")):
        visitor.settle()
        spot = page.locator("[class*=st-key-spot-]", has=page.locator(".wrong", has_text=wrong))
        spot.get_by_role("button", name="Apply").click()
        expect(mail).to_have_value(mended := mended.replace(wrong, right))
        expect(page.locator(".marked", has_text=wrong)).to_have_count(0)

    page.get_by_text("日本語", exact=True).first.click()
    expect(page.locator(".scores")).to_contain_text("適応度")
    expect(page.locator(".marked", has_text="おっしゃ")).to_be_visible()
    assert set(re.findall(r"[?&](\w+)=", page.url)) == {"page", "lang"}
    assert "面談" not in (tmp_path / "ui.log").read_text()


def test_a_draft_survives_tabs_links_back_and_the_example(visitor, viewed):
    page = visitor.page
    page.goto(viewed.url)
    visitor.open_tab("Try a mail", "textarea")
    mail = page.locator("textarea").first
    mail.fill(DRAFT)
    visitor.open_tab("Leaderboard", ".ranking")
    page.locator(".ranking a").click()
    expect(page.locator(".rmap")).to_be_visible()
    visitor.settle()
    page.go_back()
    expect(page.locator(".rmap")).to_have_count(0)
    visitor.settle()
    page.go_back()
    expect(mail).to_have_value(DRAFT)

    # Back, with the cursor still in the box.
    visitor.settle()
    mail.fill(edited := f"{DRAFT}\n\n岡部")
    page.go_back()
    expect(page.locator(".ranking")).to_be_visible()
    visitor.settle()
    page.go_forward()
    expect(mail).to_have_value(edited)

    visitor.settle()
    page.get_by_role("button", name="Use an example").click()
    expect(page.locator(".marked", has_text="6月12日")).to_be_visible()
    page.get_by_role("button", name="Bring back the earlier text").click()
    expect(mail).to_have_value(edited)
    expect(page.locator("textarea").last).to_be_empty()
