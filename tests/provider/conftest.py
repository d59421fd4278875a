from tests.support.provider import provider  # noqa: F401
