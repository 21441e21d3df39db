"""Extra trees whose leaves hold only what is asked of them, so that one taxon's map does not pay for all taxa."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.ensemble import ExtraTreesClassifier

from sdmqc.plausibility.claims import Floats
from sdmqc.plausibility.habitat import Lesson
from sdmqc.science.network import Singles

# A tree can find no record of a taxon among similar places. That makes the taxon rare there, not impossible.
FLOOR = 0.05


@dataclass(frozen=True)
class Forest:
    trees: list[Any]
    leaves: Singles
    """A row for each leaf of each tree."""

    @classmethod
    def grow(cls, lesson: Lesson, contrast: Singles, seed: int) -> "Forest":
        """`contrast` has a row for each class. The votes are the probabilities of the classes times that matrix."""
        forest = ExtraTreesClassifier(80, min_samples_leaf=4, max_features=2, max_leaf_nodes=2000, random_state=seed)
        forest.fit(np.hstack([lesson.place, lesson.values]), lesson.labels, lesson.weights)
        trees = [tree.tree_ for tree in forest.estimators_]
        shares = np.vstack([tree.value[tree.children_left < 0, 0] for tree in trees], dtype=np.float32)
        leaves = shares @ contrast[forest.classes_]
        leaves += FLOOR * lesson.seen / lesson.seen.sum() @ contrast
        return cls(trees, leaves)

    def votes(self, features: Floats) -> Singles:
        singles, count = np.ascontiguousarray(features, np.float32), len(self.trees)
        is_leaf = np.concatenate([tree.children_left < 0 for tree in self.trees])
        roots = np.cumsum([0] + [tree.node_count for tree in self.trees[:-1]])
        nodes = np.array([tree.apply(singles) for tree in self.trees]).T + roots
        reached = (is_leaf.cumsum() - 1)[nodes.ravel()]
        weights, starts = np.full(len(reached), 1 / count, np.float32), np.arange(len(nodes) + 1) * count
        return csr_array((weights, reached, starts), shape=(len(nodes), len(self.leaves))) @ self.leaves
