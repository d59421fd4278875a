import pytest

from tests.support.sharing import Home


@pytest.fixture
def shop(ada, bob):
    """A list of ada's, in which bob may only tick."""
    made = Home(ada, bob, names=["Mia"], name="Shop")
    made.set_access("bob", "tick")
    return made
