"""Made-up libraries, and the paper's two problems written out for independent solvers."""

import numpy as np
from scipy.sparse import csc_array
from sklearn.linear_model import Lasso


def themed_library(photos, tags, seed=0, width=24):
    """Unit features and dense states. Photos of one theme look alike and share tags."""
    rng = np.random.default_rng(seed)
    theme = rng.integers(6, size=photos)
    features = rng.normal(size=(6, width))[theme] + rng.normal(size=(photos, width))
    features /= np.linalg.norm(features, axis=1, keepdims=True)
    chance = np.where(rng.random((6, tags)) < 0.2, 0.5, 0.02)[theme]
    states = (rng.random((photos, tags)) < chance).astype(np.int8)
    states[(rng.random((photos, tags)) < 0.05) & (states == 0)] = -1
    return features.astype(np.float32), states


def equation_11(f, own, neighbour_features, neighbour_states, p):
    """X₁, y₁ and the groups (a row of booleans each) for one photo."""
    T, t = (neighbour_states > 0).T.astype(float), (own > 0).astype(float)
    W = np.where(own != 0, np.e, 1.0)
    s = t @ T / np.linalg.norm(T, axis=0) / (np.linalg.norm(t) or 1)
    rows = T.any(axis=1) | (t > 0)
    X = np.vstack(
        [
            p.feature_scale * neighbour_features.T,
            np.sqrt(p.mu) * W[rows, None] * T[rows],
            np.sqrt(p.omega) * s,
        ]
    )
    y = np.concatenate([p.feature_scale * f, np.sqrt(p.mu) * (W * t)[rows], [0]])
    return X, y, T[T.any(axis=1)] > 0


def theta(X, y, groups, lam, alpha):
    penalty = np.abs(alpha).sum() + np.sqrt(groups @ alpha**2).sum()
    return np.sum((X @ alpha - y) ** 2) + lam * penalty


def lasso_loop(states, xi, **options):
    """B as a dense array, a column at a time from scikit-learn's sparse Lasso."""
    states = csc_array(states)
    R = (states > 0).astype(float)
    photos, tags = R.shape
    B = np.zeros((tags, tags))
    for h in range(tags):
        own = states[:, [h]].toarray().ravel()
        W = np.where(own != 0, np.e, 1.0)
        X = R.copy()
        X.data *= W[X.indices]
        X.data[X.indptr[h] : X.indptr[h + 1]] = 0
        lasso = Lasso(xi / (2 * photos), fit_intercept=False, **options)
        B[:, h] = lasso.fit(X, W * (own > 0)).coef_
    return B
