import pytest

from tests.support.cafe import Cafe
from tests.support.listening import Listener


@pytest.fixture
def cafe(site, ada, bob):
    return Cafe(ada, bob)


@pytest.fixture
def told(ada, receiver):
    return Listener(ada, receiver, kinds=["alert"])
