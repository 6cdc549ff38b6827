"""The teacher's server, on loopback."""

import pytest
from live_class import CourseServer


@pytest.fixture
def server(tmp_path):
    with CourseServer(tmp_path) as server:
        yield server
