"""The distribution models that the two papers compare.

Each takes scaled predictors and a mask of presences, gives the two classes equal weight, and returns a function from
predictors to a suitability between 0 and 1.
"""

import warnings
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Predict = Callable[[Floats], Floats]
TREES = 100
SPLINES = 10


def glm(x: Floats, present: Mask, seed: int) -> Predict:
    """Logistic regression on linear and quadratic terms. A weak ridge keeps separable classes finite."""
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(C=10, solver="newton-cholesky").fit(np.hstack([x, x**2]), present, _balanced(present))
    return lambda sites: model.predict_proba(np.hstack([sites, sites**2]))[:, 1]


def gam(x: Floats, present: Mask, seed: int) -> Predict:
    """A logistic GAM with a penalised spline for each predictor."""
    from pygam import LogisticGAM, l, s
    from pygam.terms import TermList

    smooth = {"n_splines": SPLINES, "penalties": ["derivative", "l2"], "lam": [1, 0.01]}
    terms = [s(k, **smooth) if len(np.unique(column)) > 2 else l(k) for k, column in enumerate(x.T)]
    model = LogisticGAM(TermList(*terms), tol=1e-3, callbacks=["diffs"])
    # From its own first guess, pygam diverges when presences are few. The last coefficient is the intercept.
    model.coef_ = np.zeros(model.terms.n_coefs + 1)
    model.fit(x, present, _balanced(present))
    if model.logs_["diffs"][-1] >= model.tol:
        raise ArithmeticError("the fit did not converge")
    return lambda sites: model.predict_proba(sites.clip(x.min(axis=0), x.max(axis=0)))


def maxent(x: Floats, present: Mask, seed: int) -> Predict:
    """Maxent with linear and quadratic features, on the complementary log-log scale."""
    from elapid import MaxentModel

    options = {"convergence_tolerance": 1e-4, "use_sklearn": True, "random_state": seed % 2**31}
    return MaxentModel(["linear", "quadratic"], **options).fit(x, present.astype(int)).predict


def svm(x: Floats, present: Mask, seed: int) -> Predict:
    """A support vector machine with a Gaussian kernel. Its margin is squeezed to between 0 and 1."""
    from sklearn.metrics.pairwise import rbf_kernel
    from sklearn.svm import SVC

    model = SVC(gamma="auto", class_weight="balanced").fit(x, present)

    def predict(sites: Floats) -> Floats:
        # The same sum as `decision_function`, several times faster as a matrix product.
        parts = np.array_split(sites, len(sites) // 1000 + 1)
        margins = [rbf_kernel(part, model.support_vectors_) @ model.dual_coef_[0] for part in parts]
        return expit(2 * (np.concatenate(margins) + model.intercept_))

    return predict


def forest(x: Floats, present: Mask, seed: int) -> Predict:
    """A random forest whose trees each see as many absences as presences (Chen, Liaw and Breiman 2004)."""
    from sklearn import config_context
    from sklearn.tree import DecisionTreeRegressor

    random, x32, y = np.random.RandomState(seed), x.astype(np.float32), present.astype(float)
    classes = np.flatnonzero(present), np.flatnonzero(~present)
    trees = []
    # On a few hundred records, RandomForestClassifier spends longer checking its input than growing trees.
    with config_context(skip_parameter_validation=True):
        for _ in range(TREES):
            bag = np.concatenate([random.choice(rows, min(map(len, classes))) for rows in classes])
            tree = DecisionTreeRegressor(max_features="sqrt", min_samples_leaf=3, random_state=random)
            trees.append(tree.fit(x32, y, np.bincount(bag, minlength=len(y)), check_input=False).tree_)

    def predict(sites: Floats) -> Floats:
        sites32 = np.ascontiguousarray(sites, np.float32)
        return np.mean([tree.predict(sites32).ravel() for tree in trees], axis=0)

    return predict


MODELS = {model.__name__: model for model in (glm, gam, maxent, svm, forest)}


def suitability(model: str, x: Floats, present: Mask, sites: Floats, seed: int) -> Floats:
    """Fit a model and predict at the sites. A fit that fails, or gives no number, raises an error.

    >>> x = np.linspace(-2, 2, 40)[:, None]
    >>> suitability("forest", x, x[:, 0] > 0, np.array([[-2.0], [2.0]]), seed=0)
    array([0., 1.])
    """
    with warnings.catch_warnings(action="ignore"):
        predicted = MODELS[model](x, present, seed)(sites)
    if not np.isfinite(predicted).all():
        raise ArithmeticError("the predictions are not finite")
    return predicted


def _balanced(present: Mask) -> Floats:
    return np.where(present, 1, present.sum() / (~present).sum())
