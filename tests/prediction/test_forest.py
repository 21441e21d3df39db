import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesClassifier

from sdmqc.plausibility.habitat import Lesson
from sdmqc.prediction.forest import FLOOR, Forest


def test_the_votes_are_scikit_learns_probabilities_times_the_contrast():
    """Of four classes, the third has no rows."""
    random = np.random.default_rng(0)
    x, labels, contrast = random.random((300, 5)), random.choice([0, 1, 3], 300), random.random((4, 2), np.float32)
    unused = dict.fromkeys(["taxa", "encoding", "keys", "fold", "class_of", "class_group"])
    lesson = Lesson(place=x[:, :3], values=x[:, 3:], labels=labels, weights=np.ones(300), class_size=[1] * 3, **unused)

    plain = ExtraTreesClassifier(80, min_samples_leaf=4, max_features=2, max_leaf_nodes=2000, random_state=1)
    expected = np.insert(plain.fit(x, labels).predict_proba(x), 2, 0, axis=1) + FLOOR * lesson.seen / lesson.seen.sum()
    assert Forest.grow(lesson, contrast, seed=1).votes(x) == pytest.approx(expected @ contrast, rel=1e-5)
