import pytest

from tests.support.lab import Lab


@pytest.fixture
def lab(site, ada, receiver):
    return Lab(ada, receiver)
