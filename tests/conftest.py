import pytest


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path_factory, monkeypatch):
    """No test can reach the saves of whoever runs it."""
    monkeypatch.setenv("TAVERN_HOME", str(tmp_path_factory.mktemp("home")))
