"""From environmental variables to the predictors of a model: scaling, PCA and the screen for collinearity."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
MIN_CATEGORY_SHARE = 0.01


def inflation_factors(x: ArrayLike) -> Floats:
    """Each column's VIF, 1 / (1 - R²) of its regression on the others.

    >>> inflation_factors([[1, 1], [2, 3], [3, 2]]).round(3)  # r = 0.5
    array([1.333, 1.333])
    """
    correlation = np.atleast_2d(np.corrcoef(np.asarray(x, float), rowvar=False))
    # The ridge turns an exact dependence into a huge factor instead of an error.
    return np.diag(np.linalg.inv(correlation + 1e-10 * np.eye(len(correlation))))


def screen(x: Floats, max_correlation: float, max_vif: float) -> Mask:
    """The columns to keep so that |r| and VIF stay under their limits (Matutini et al. 2021, section 1.3).

    Of the closest pair, the column that the others explain better goes first; in a tie, the later one.

    >>> screen(np.array([[1, 2, 1], [2, 4, -1], [3, 6, -1], [4, 8, 1]]), 0.6, 6)
    array([ True, False,  True])
    """
    kept = np.ones(x.shape[1], bool)
    while len(columns := np.flatnonzero(kept)) > 1:
        closeness = np.triu(np.abs(np.corrcoef(x[:, columns], rowvar=False)), 1)
        vif = inflation_factors(x[:, columns]).astype(np.float32)
        if closeness.max() >= max_correlation:
            suspects = np.array(np.unravel_index(closeness.argmax(), closeness.shape))[::-1]
        elif vif.max() >= max_vif:
            suspects = np.arange(len(columns))[::-1]
        else:
            break
        kept[columns[suspects[vif[suspects].argmax()]]] = False
    return kept


@dataclass(frozen=True)
class Predictors:
    """Centred and scaled continuous predictors, then a 0/1 column for each common category."""

    centre: Floats
    loadings: Floats
    categories: list[tuple[int, float]]

    @classmethod
    def fit(
        cls, background: Floats, categorical: Mask, in_pca: Mask, axes: int, limits: tuple[float, float] | None
    ) -> "Predictors":
        """Learn from the background alone, so that no record has a say. `limits` are those of `screen`.

        >>> x = np.array([[0.0, 7], [2, 8]])
        >>> Predictors.fit(x, np.array([False, True]), np.array([False, False]), 0, None).transform(x)
        array([[-1.,  1.,  0.],
               [ 1.,  0.,  1.]])
        """
        varies = np.ptp(background, axis=0) > 0
        centre, continuous = background.mean(axis=0), varies & ~categorical
        scaling = np.diag(1 / np.where(varies, background.std(axis=0), 1))
        centred, rotated = background - centre, scaling[:, continuous & in_pca]
        _, spread, directions = np.linalg.svd(centred @ rotated / np.sqrt(len(centred)), full_matrices=False)
        components = rotated @ (directions[spread > 1e-6].T / spread[spread > 1e-6])[:, :axes]
        loadings = np.hstack([components, scaling[:, continuous & ~in_pca]])
        if limits:
            loadings = loadings[:, screen(centred @ loadings, *limits)]
        categories = [
            (int(column), float(code))
            for column in np.flatnonzero(varies & categorical)
            for code, count in zip(*np.unique(background[:, column], return_counts=True), strict=True)
            if count >= MIN_CATEGORY_SHARE * len(background)
        ]
        return cls(centre, loadings, categories)

    @property
    def used(self) -> Mask:
        """The variables that reach a model."""
        return self.loadings.any(axis=1) | np.isin(
            np.arange(len(self.centre)), [column for column, _ in self.categories]
        )

    def transform(self, x: Floats) -> Floats:
        return np.column_stack([(x - self.centre) @ self.loadings, *(x[:, k] == code for k, code in self.categories)])
