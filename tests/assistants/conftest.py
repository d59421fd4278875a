import pytest

from tests.support.assistant import Assistant


@pytest.fixture
def ask(ada):
    """Calls a tool with ada's full token."""
    return Assistant(ada)
