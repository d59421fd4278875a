import pytest

from tests.support.sharing import Home


@pytest.fixture
def home(ada, bob):
    return Home(ada, bob, names=["Mia", "Leo"])
