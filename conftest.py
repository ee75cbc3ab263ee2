"""Gives every test and doctest a fresh session in an empty folder."""

import os
import tempfile

import pytest
from hypothesis import settings

from tests.harness.replay import public_names, reset_session

_hypothesis_folder = tempfile.TemporaryDirectory()
os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = _hypothesis_folder.name
os.environ["MPLBACKEND"] = "Agg"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _star_import(doctest_namespace):
    doctest_namespace.update(public_names())


@pytest.fixture(autouse=True)
def _fresh_session(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reset_session()
