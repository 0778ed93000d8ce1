from functools import partial

import pytest
from oracles import assert_agrees
from sklearn import metrics

ORACLES = {
    "accuracy": metrics.accuracy_score,
    "misclassification rate": metrics.zero_one_loss,
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
    "specificity": partial(metrics.recall_score, pos_label=0),
    "negative predictive value": partial(metrics.precision_score, pos_label=0),
    "F1 score": metrics.f1_score,
    "balanced accuracy": metrics.balanced_accuracy_score,
    "Matthews correlation coefficient": metrics.matthews_corrcoef,
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_scikit_learn(title):
    def oracle(TP, FP, FN, TN):
        return ORACLES[title]([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=[TP, FP, FN, TN])

    assert_agrees(title, oracle)
