import subprocess
import sys

import numpy as np

from tests.decks import ROOT


def test_the_same_seed_learns_the_same_weights(tmp_path):
    def learned(seed):
        flags = ["--kinds", "duel", "--share", "0", "--seed", str(seed), "--out", tmp_path / "weights.npz"]
        subprocess.run([sys.executable, "-m", "tools.train_expert", *flags], cwd=ROOT, check=True)
        with np.load(tmp_path / "weights.npz") as stored:
            return stored["duel"]

    first = learned(1)
    assert np.isfinite(first).all()
    assert (first == learned(1)).all()
    assert (first != learned(2)).any()
