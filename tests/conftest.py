import pytest

from program import Oprig


@pytest.fixture
def oprig(tmp_path):
    program = Oprig(tmp_path)
    yield program
    assert program.processes_left() == []
