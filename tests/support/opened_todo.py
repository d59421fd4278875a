"""Using an opened to-do in the browser, whose controls show only once they are asked for."""


def control(tab, label):
    """Returns the control with this label, after pressing the words that it is behind."""
    field = tab.locator("#editor").get_by_label(label, exact=True).first
    field.wait_for(state="attached")
    if not field.is_visible():
        field.locator("xpath=ancestor::details[1]/summary").click()
    return field


def later(tab, choice):
    tab.locator(".acting > [popovertarget=editor-later]").click()
    tab.press(choice)


def more(tab, choice):
    tab.press("More actions")
    tab.press(choice)
