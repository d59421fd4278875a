import pytest

from tests.support.dav import Dav


@pytest.fixture
def dav(ada):
    return Dav(ada)
