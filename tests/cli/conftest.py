from typing import NamedTuple

import pytest

from legality.cli import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*args):
        try:
            code = main([str(arg) for arg in args])
        except SystemExit as stop:
            code = stop.code
        return Ran(code, *capsys.readouterr())

    return run


@pytest.fixture
def refused(cli):
    """Gives the one message of a command that must end in exit code 2."""

    def run(*args):
        code, out, err = cli(*args)
        assert (code, out) == (2, "")
        assert err.startswith("error: ") and err.count("\nerror: ") == 0
        assert "Traceback" not in err and "internal error" not in err
        return err

    return run


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write
