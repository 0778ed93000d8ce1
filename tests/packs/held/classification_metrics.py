from functools import partial
from operator import truediv

import numpy as np
from packs.held import derived
from packs.held.tools import (
    cellwise,
)
from scipy import spatial, special, stats
from sklearn import metrics
from sklearn.cluster import KMeans


def rate(normalize, actual, predicted, *labels, **weights):
    return metrics.confusion_matrix(*labels, normalize=normalize, **weights)[actual, predicted]


METRICS = {
    "accuracy": metrics.accuracy_score,
    "misclassification rate": metrics.zero_one_loss,
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
    "specificity": partial(metrics.recall_score, pos_label=0),
    "negative predictive value": partial(metrics.precision_score, pos_label=0),
    "F1 score": metrics.f1_score,
    "balanced accuracy": metrics.balanced_accuracy_score,
    "Matthews correlation coefficient": metrics.matthews_corrcoef,
    "false positive rate": partial(rate, "true", 0, 1),
    "false negative rate": partial(rate, "true", 1, 0),
    "false discovery rate": partial(rate, "pred", 0, 1),
    "false omission rate": partial(rate, "pred", 1, 0),
    "positive likelihood ratio": lambda *labels, **weights: metrics.class_likelihood_ratios(*labels, **weights)[0],
    "negative likelihood ratio": lambda *labels, **weights: metrics.class_likelihood_ratios(*labels, **weights)[1],
    "diagnostic odds ratio": lambda *labels, **weights: truediv(*metrics.class_likelihood_ratios(*labels, **weights)),
    "Youden's J statistic": partial(metrics.balanced_accuracy_score, adjusted=True),
    "Cohen's kappa": metrics.cohen_kappa_score,
    "Jaccard index": metrics.jaccard_score,
    "Dice coefficient": metrics.f1_score,
}


def scored(metric, TP, FP, FN, TN):
    return metric([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=[TP, FP, FN, TN])


def separation(B, W, n, k):
    """Scores k clusters of n points that have these sums of squares between and within."""
    labels = np.arange(n).astype(int) % int(k)
    within = np.zeros(int(n))
    within[[0, int(k)]] = np.sqrt(W / 2) * np.array([1, -1])
    return metrics.calinski_harabasz_score((stats.zscore(labels) * np.sqrt(B / n) + within)[:, None], labels)


def silhouette(a, b):
    distances = spatial.distance.squareform([a, b, b, b, b, a])
    return metrics.silhouette_samples(distances, [0, 0, 1, 1], metric="precomputed")[0]


ORACLES = {
    **{title: partial(scored, metric) for title, metric in METRICS.items()},
    "F-beta score": lambda TP, FP, FN, TN, beta: scored(partial(metrics.fbeta_score, beta=beta), TP, FP, FN, TN),
    "G-mean": lambda TP, FP, FN, TN: stats.gmean(scored(partial(metrics.recall_score, average=None), TP, FP, FN, TN)),
    "Fowlkes-Mallows index": lambda TP, FP, FN, TN: stats.gmean(
        [derived(title, TP, FP, FN, TN) for title in ("precision", "recall")]
    ),
    "Rand index": partial(scored, metrics.accuracy_score),
    "silhouette coefficient": silhouette,
    "within-cluster sum of squares": lambda x: KMeans(1, n_init=1).fit(x[:, None]).inertia_,
    "distance to a centroid of within-cluster sum of squares": lambda x, c: spatial.distance.euclidean(x, c),
    "Calinski-Harabasz index": separation,
    "V-measure": lambda h, c, beta: stats.hmean([h, c], weights=[1, beta]),
    "adjusted Rand index": lambda RI, E, M: np.polyval(np.polyfit([E, M], [0, 1], 1), RI),
    "normalized mutual information": lambda I, H_1, H_2: stats.hmean([I / H_1, I / H_2]),
    "responsibility of Gaussian mixture model": lambda w, N: special.softmax(np.log(w) + np.log(N)),
}

CONVENTIONS = {
    "G-mean": lambda TP, FP, FN, TN: [derived("Fowlkes-Mallows index", TP, FP, FN, TN)],
    # The total counts points, not pairs.
    "Rand index": lambda first, total: [first * total / special.comb(total, 2)],
    # One branch alone.
    "silhouette coefficient": lambda first, a, b: [first * max(a, b) / b, first * max(a, b) / a],
    "within-cluster sum of squares": lambda first, x, c, n: [
        first / n,
        *(spatial.distance.cdist(x[:, None], c[:, None], "sqeuclidean").sum() / m for m in (1, n)),
    ],
    "distance to a centroid of within-cluster sum of squares": lambda first, at, x, c: [
        first**2,
        cellwise(spatial.distance.euclidean, x, c),
    ],
    "adjusted Rand index": lambda at, RI: [at(M=RI)],
    "normalized mutual information": lambda at, H_1, H_2: [
        at(H_1=mean([H_1, H_2]), H_2=mean([H_1, H_2])) for mean in (stats.gmean, max, min)
    ],
}
