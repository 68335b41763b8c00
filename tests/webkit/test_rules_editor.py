"""The row of fourteen cards in Safari's engine."""


def test_a_card_is_given_a_power_and_the_sheet_follows(webkit, live_server):
    webkit.goto(f"{live_server}/rules/")
    webkit.press("Other rules", among="summary")
    webkit.press("Glass eights", among="label")
    webkit.see("Eight is invisible.", among="#guide")
    webkit.press("Burn", among=".ranks button")
    webkit.press("Nothing", among=".card-power label")
    webkit.see("Ten has no power.", among="#guide")
    webkit.check_width()
    webkit.press("Show these rules")
    webkit.see("Tens: have no power", among="#heading")
