"""What the compose file gives to each of Recurring's containers."""

import re

import yaml

from tests.support.processes import ROOT


def compose_environment():
    return yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["web"]["environment"]


def compose_defaults():
    """The optional settings, as they are when the operator leaves them out or empty."""
    found = (re.fullmatch(r"\$\{(\w+):-(.*)\}", each) for each in compose_environment().values())
    return dict(each.groups() for each in found if each)
