from functools import partial
from operator import truediv

import pytest
from oracles import assert_agrees
from sklearn import metrics


def rate(normalize, actual, predicted, *labels, **weights):
    return metrics.confusion_matrix(*labels, normalize=normalize, **weights)[actual, predicted]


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


@pytest.mark.parametrize("title", ORACLES)
def test_against_scikit_learn(title):
    def oracle(TP, FP, FN, TN):
        return ORACLES[title]([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=[TP, FP, FN, TN])

    assert_agrees(title, oracle)


def test_f_beta_against_scikit_learn():
    def oracle(TP, FP, FN, TN, beta):
        return metrics.fbeta_score([1, 0, 1, 0], [1, 1, 0, 0], beta=beta, sample_weight=[TP, FP, FN, TN])

    assert_agrees("F-beta score", oracle)
