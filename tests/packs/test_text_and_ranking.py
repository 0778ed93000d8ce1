import numpy as np
import pytest
from oracles import assert_agrees
from scipy import stats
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


ORACLES = {
    "term frequency": lambda f: preprocessing.normalize([f], "l1")[0],
    "inverse document frequency": lambda N, DF: idf(N, DF) - 1,
    "perplexity": lambda p: 1 / stats.gmean(p),
    "Laplace smoothing": smoothed,
    "BLEU": lambda BP, p, w: BP * stats.gmean(p, weights=w),
    "mean reciprocal rank": reciprocal_rank,
    "discounted cumulative gain": lambda rel: metrics.dcg_score([rel], [-np.arange(len(rel))]),
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_libraries(title):
    assert_agrees(title, ORACLES[title])


def test_smoothed_inverse_document_frequency():
    assert_agrees("inverse document frequency", lambda N, DF: idf(N, DF, smooth=True), form=3)
