import pytest

from tests.support.listening import Listener


@pytest.fixture
def told(ada, receiver):
    return Listener(ada, receiver)
