"""The machine-learning facts tell a right note from a wrong one on the same term."""

import pytest

PAIRS = [
    (
        "K-means",
        "Unsupervised; labels each point with the index of its closest centroid.",
        "Always guaranteed to find the global optimum.",
    ),
    (
        "k-nearest neighbors",
        "Small k means high variance and a jagged boundary.",
        "Increasing k increases the variance.",
    ),
    (
        "Lasso",
        "With correlated features it picks one and does not keep the others.",
        "Never sets coefficients to zero.",
    ),
    ("Decision tree", "Shallow trees have high bias and low variance.", "A parametric model that splits on features."),
    ("Silhouette score", "Negative values suggest the point is in the wrong cluster.", "Ranges from 0 to 1."),
    (
        "Supervised learning",
        "Trains on labelled pairs and predicts labels for unlabeled data.",
        "Finds hidden structure in unlabeled data.",
    ),
    ("Regression", "A bug that brings back old broken behaviour.", "The model predicts a discrete class label."),
    (
        "SGD",
        "One example per update instead of the entire dataset.",
        "Computes the gradient over the entire dataset for each update.",
    ),
    ("Batch size", "Small batches give noisier gradients.", "A larger batch gives more gradient noise."),
    (
        "Max pooling",
        "Keeps the biggest value per window; nothing to learn.",
        "Has learnable parameters for each window.",
    ),
    ("Stride", "Stride 2 halves the feature map.", "A larger stride gives a larger output feature map."),
    ("GRU", "Merges the cell state and hidden state.", "A recurrent unit with three gates."),
    (
        "BERT",
        "Encoder stack trained to fill in masked tokens.",
        "A decoder-only autoregressive transformer that predicts the next token.",
    ),
    ("Beam search", "Width 1 is greedy decoding; not optimal.", "Guaranteed to find the optimal sequence."),
    ("Q-learning", "Learns the greedy policy while following another.", "An on-policy algorithm for action values."),
    ("Epsilon-greedy", "Decay epsilon to explore less over time.", "A larger epsilon gives less exploration."),
    ("PPO", "Clips the probability ratio.", "An off-policy method with a clipped objective."),
    ("Generative model", "Learns p(x, y).", "Directly learns the decision boundary between classes."),
]

RIGHT = [
    ("Bagging", "Fits trees on bootstrap resamples and averages, cutting variance without raising bias much."),
    ("Underfitting", "The model cannot even fit the training data."),
    ("Random forest", "Bagged trees plus random feature subsets to decorrelate them."),
    ("Linear regression", "Maximizes the Gaussian likelihood; inputs can be categorical."),
    ("SVM", "Minimizes the weight norm, which maximizes the margin."),
    ("t-SNE", "Good for plots; distances between clusters mean little."),
    ("DBSCAN", "Struggles when clusters have varying density."),
    ("Single linkage", "Distance of the two nearest members."),
    ("Recall", "Retrieving a memory without cues."),
    ("ROC curve", "TPR vs FPR as the threshold varies."),
    ("MSE", "Squares errors, so outliers dominate."),
    ("Batch normalization", "At test time it does not use the batch mean but running statistics."),
    ("ReLU", "Unbounded above and differentiable except at zero."),
    ("Vanishing gradient", "The deeper the net, the smaller the gradients in early layers."),
    ("Gradient clipping", "Rescales big gradients."),
    ("YOLO", "One-stage detector, faster than Faster R-CNN."),
    ("TF-IDF", "Downweights words common to many documents."),
    ("Skip-gram", "From the center word predict its context."),
    ("One-hot encoding", "For nominal categories with no order."),
    ("SMOTE", "Interpolates new minority points between existing examples."),
    ("VAE", "Minimizes the negative ELBO."),
    ("Reinforcement learning", "Learn from rewards, not labels."),
    ("Data augmentation", "Makes new data from old by flipping and cropping."),
]

OTHER_SENSES = [
    ("Transformer", "Steps voltage up or down using two coils."),
    ("Precision", "How close repeated measurements are to each other."),
    ("Regression", "A discrete change to the code that brings back an old bug."),
    ("Dropout", "A student who leaves school permanently."),
]


@pytest.fixture
def reported(check):
    def rules(term, body):
        return [finding["rule"] for finding in check(f"## {term}\n\n{body}\n", "--select", "fact")]

    return rules


@pytest.mark.parametrize(("term", "right", "wrong"), PAIRS, ids=[pair[0] for pair in PAIRS])
def test_only_the_wrong_note_is_reported(reported, term, right, wrong):
    assert reported(term, right) == []
    assert reported(term, wrong) == ["fact/contradicted"]


@pytest.mark.parametrize(("term", "body"), RIGHT + OTHER_SENSES)
def test_a_right_note_or_another_sense_of_a_name_is_left_alone(reported, term, body):
    assert reported(term, body) == []


def test_a_wrong_expansion_of_an_acronym_is_reported(reported):
    assert reported("RAG", "Retrieval-augmented generation, which looks up documents first.") == []
    assert reported("RAG", "Retrieval-assisted generation, which looks up documents first.") == ["fact/acronym"]


@pytest.mark.parametrize("term", ["How does k-means work?", "Properties of principal component analysis"])
def test_a_term_may_ask_about_one_side_of_a_concept(reported, term):
    assert reported(term, "An unsupervised method.") == []
    assert reported(term, "A supervised method.") == ["fact/contradicted"]


def test_an_acronym_may_be_spelled_out_after_the_opening(reported):
    assert reported("RAG", "Looks up documents first. Short for retrieval-augmented generation.") == []
    assert reported("RAG", "Looks up documents first. Short for retrieval-assisted generation.") == ["fact/acronym"]
