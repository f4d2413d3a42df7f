"""What the page says of a ready hand that cannot win on a discard."""

from tests.support.pages import expect


def test_advice_says_that_an_own_discard_bars_a_win(page):
    page.goto("/#/analyse?rules=korean&hand=234m678m23p678p55mN&discards=4p")
    reason = page.locator(".findings .reason")
    expect(reason).to_contain_text("among your discards, only a self-draw can win on")
    expect(reason).not_to_contain_text("Ready to win")
