import pytest

from tests.support.lab import Lab


@pytest.fixture
def lab(site, ada, receiver):
    site.stop_the_clock()
    return Lab(ada, receiver)
