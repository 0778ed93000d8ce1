import numpy as np
from packs.held import derived
from packs.held.tools import (
    average,
)
from rapidfuzz.distance import Levenshtein
from scipy import special, stats
from sklearn import metrics, preprocessing
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.naive_bayes import MultinomialNB


def idf(total, DF, smooth=False):
    counts = (np.arange(total) < DF)[:, None].astype(float)
    return TfidfTransformer(smooth_idf=smooth).fit(counts).idf_[0]


def smoothed(c, total, V, alpha):
    counts = np.zeros((1, int(V)))
    counts[0, :2] = c, total - c
    return np.exp(MultinomialNB(alpha=alpha).fit(counts, [0]).feature_log_prob_[0, 0])


def reciprocal_rank(rank):
    """With one relevant item for each query, it is the label ranking average precision."""
    places = np.arange(1, max(rank) + 2)
    return metrics.label_ranking_average_precision_score(rank[:, None] == places, [-places] * len(rank))


def idfs(N, DF):
    """Smoothed above, below or both, with or without one added; the odds against a match; and the bare ratio."""
    ratios = [
        idf(N + above, DF + below) - less for above, below in ((0, 0), (0, 1), (1, 1), (DF, 0)) for less in (0, 1)
    ]
    smoothed_share = stats.beta.mean(DF + 0.5, N - DF + 0.5)
    return [*ratios, -special.logit(DF / N), -special.logit(smoothed_share), -np.log(smoothed_share), np.exp(ratios[1])]


def sublinear(counts):
    return TfidfTransformer(norm=None, use_idf=False, sublinear_tf=True).fit_transform([np.ravel(counts)]).toarray()[0]


def saturated(TF, k_1, b, D, avgdl):
    """A hyperbola that is half way up where the count is k_1, for a document of the mean length."""
    return stats.fisk.cdf(TF, 1, scale=k_1 * average(D / avgdl, 1, b))


def word_errors(S, D, I, C):
    """The edit distance of two texts whose errors lie too far apart to be aligned any other way."""
    gap = "abcdefghijklmnopqrstuvwxyz" * 9
    said, heard = "S" * int(S) + gap + "D" * int(D) + gap.upper(), "s" * int(S) + gap + gap.upper() + "!" * int(I)
    return Levenshtein.distance(said, heard) / (len(said) - 2 * len(gap) + C)


ORACLES = {
    "term frequency": lambda f: preprocessing.normalize([f], "l1")[0],
    "inverse document frequency": lambda N, DF: idf(N, DF) - 1,
    "perplexity": lambda p: 1 / stats.gmean(p),
    "Laplace smoothing": smoothed,
    "BLEU": lambda BP, p, w: BP * stats.gmean(p, weights=w),
    "mean reciprocal rank": reciprocal_rank,
    "discounted cumulative gain": lambda rel: metrics.dcg_score([rel], [-np.arange(len(rel))]),
    "TF-IDF": lambda TF, N, DF: TF * (idf(N, DF) - 1),
    # A single match in a document of the mean length scores its IDF.
    "BM25": lambda idf, TF, k_1, b, D, avgdl: (
        idf @ saturated(TF, k_1, b, D, avgdl) / saturated(1, k_1, b, avgdl, avgdl)
    ),
    # The items seen c times share what those seen once more had.
    "Good-Turing smoothing": lambda c, A, B: np.full(int(A), c + 1).sum() / B,
    "brevity penalty": lambda r, c: stats.expon.sf(r, loc=c, scale=c),
    "word error rate": word_errors,
    "normalized discounted cumulative gain": lambda DCG, IDCG: np.polyval(np.polyfit([0, IDCG], [0, 1], 1), DCG),
    "mean average precision": lambda AP: stats.tmean(AP),
    "average precision": lambda P, D: metrics.auc(np.repeat(np.r_[0, np.cumsum(D)], 2)[1:-1], np.repeat(P, 2)),
    "precision at k": lambda r, k: r * derived("precision", 1, k - 1, 1, 1),
}

CONVENTIONS = {
    "term frequency": lambda f: [
        sublinear(f),
        sublinear(f + 1) - 1,
        share := preprocessing.maxabs_scale(f),
        np.interp(share, [0, 1], [0.5, 1]),
    ],
    "inverse document frequency": idfs,
    "TF-IDF": lambda TF, N, DF: np.outer([TF, *sublinear(TF), *sublinear(TF + 1) - 1], idfs(N, DF)).ravel(),
    "BM25": lambda at, idf, k_1: [[at(idf=row) for row in np.diag(idf)], at() / (k_1 + 1)],
    # From an entropy in nats or bits, for each word or in all; a bare log is checked as the natural one.
    "perplexity": lambda first, p, H, N: [
        base**entropy for base in (2, np.e) for entropy in (np.log(first), H, H / N, special.entr(p).sum())
    ],
    # For two outcomes, with an unknown word, and as a count.
    "Laplace smoothing": lambda at, total, V: [at(V=2), at(V=V + 1), total * at()],
    "brevity penalty": lambda r, c: [stats.expon.sf(r / c) / stats.expon.sf(1), stats.uniform.cdf(c, 0, r)],
    "BLEU": lambda at: [at(w=None)],
    "discounted cumulative gain": lambda at, rel: [
        at(rel=gains) / k for gains in (rel, special.powm1(2, rel)) for k in (1, np.log(2))
    ],
    # Recall rises by an equal step at each relevant item, or at each of eleven levels.
    "average precision": lambda at, rel, R: [
        at(D=steps) for steps in (rel / R, rel / rel.sum(), np.full(4, 1 / R), np.full(4, 1 / 11))
    ],
}
