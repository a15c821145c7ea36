"""The fuzz targets keep up with the package. Fuzzing itself is not run here."""

import runpy
from pathlib import Path

import pytest

from legality.errors import InputError

TARGETS = runpy.run_path(str(Path(__file__).parent.parent / "fuzz" / "targets.py"))["TARGETS"]


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_takes_a_seed_and_refuses_nonsense(name):
    run, seeds = TARGETS[name]
    run(next(seeds()))
    with pytest.raises(InputError):
        run("{ nonsense")
