import pytest

from legality.decide import pipeline


@pytest.fixture(autouse=True)
def no_proof_is_contradicted(monkeypatch):
    """For a user, a proof that its replay contradicts is `unknown`. A test must not take it for an ordinary one."""
    replay = pipeline.contradiction

    def checked(pair, proof):
        found = replay(pair, proof)
        if found:
            pytest.fail(f"a replay contradicts a proof: {found.scenario}")

    monkeypatch.setattr(pipeline, "contradiction", checked)
    return replay
