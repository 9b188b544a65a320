import pytest


@pytest.fixture
def own_modules(monkeypatch):
    """Modules that the test adds are forgotten when it ends."""
    monkeypatch.setenv("TABLESIDE_MODULES", "")
