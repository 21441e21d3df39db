import numpy as np
import pytest
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.svm import SVC

from sdmqc.science.classifiers import MODELS, suitability

rng = np.random.default_rng(0)
X = np.column_stack([rng.normal(size=(1500, 3)), rng.random(1500) < 0.5])
TRUTH = expit(1 - 3 * (X[:, 0] - 0.5) ** 2 + X[:, 1] - X[:, 3])
PRESENT = rng.random(1500) < TRUTH


def predicted(model, seed=0):
    return suitability(model, X[:500], PRESENT[:500], X[500:], seed)


@pytest.mark.parametrize("model", MODELS)
def test_each_model_finds_a_humped_niche_and_repeats_itself(model):
    scores = predicted(model)
    assert roc_auc_score(PRESENT[500:], scores) > roc_auc_score(PRESENT[500:], TRUTH[500:]) - 0.04
    assert 0 <= scores.min() < scores.max() <= 1
    assert np.array_equal(scores, predicted(model))


@pytest.mark.parametrize("model", MODELS)
def test_a_few_separable_records_can_be_fitted(model):
    x = X[np.argsort(X[:, 0])[np.r_[:200, -8:0]]]
    assert roc_auc_score(x[:, 0] > 0, suitability(model, x, x[:, 0] > 0, x, 0)) == 1


def test_the_svm_predicts_as_scikit_learn_does():
    theirs = SVC(gamma="auto", class_weight="balanced").fit(X[:500], PRESENT[:500]).decision_function(X[500:])
    assert predicted("svm") == pytest.approx(expit(2 * theirs))


def test_the_forest_ranks_sites_as_scikit_learn_does():
    theirs = RandomForestClassifier(min_samples_leaf=3, class_weight="balanced", random_state=0)
    assert (
        np.corrcoef(predicted("forest"), theirs.fit(X[:500], PRESENT[:500]).predict_proba(X[500:])[:, 1])[0, 1] > 0.97
    )
