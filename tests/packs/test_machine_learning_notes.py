"""Machine-learning formulas in the notation of real notes."""

import pytest

from notes import statuses

RIGHT_AND_WRONG = [
    (
        "Gradient descent",
        r"$\theta = \theta - \alpha \nabla J(\theta)$",
        r"$\theta = \theta + \alpha \nabla J(\theta)$",
    ),
    ("Adam", r"$v_t = \beta_2 v_{t-1} + (1-\beta_2) g_t^2$", r"$v_t = \beta_2 v_{t-1} + (1-\beta_2) g_t$"),
    ("Convolutional layer", "$O = (W - K + 2P) / S + 1$", "$O = (W + K + 2P) / S + 1$"),
    ("Hinge loss", r"$L = \max(0, 1 - t \cdot y)$", r"$L = \max(0, 1 + y f(x))$"),
    ("TD error", r"$\delta = r + \gamma V(s') - V(s)$", r"$\delta = r + \gamma V(s) - V(s')$"),
    (
        "Q-learning",
        r"$Q(s,a) \leftarrow Q(s,a) + \alpha [r + \gamma \max_{a'} Q(s',a') - Q(s,a)]$",
        r"$Q(s,a) \leftarrow Q(s,a) + \alpha [r + \gamma \max_{a'} Q(s',a') + Q(s,a)]$",
    ),
    ("Softmax", "`probs = np.exp(logits) / np.sum(np.exp(logits))`", "`probs = np.exp(logits) / np.sum(logits)`"),
    (
        "Softmax derivative",
        r"$\frac{\partial p_i}{\partial z_j} = p_i(\delta_{ij} - p_j)$",
        r"$\frac{\partial p_i}{\partial z_j} = p_i(\delta_{ij} + p_j)$",
    ),
    (
        "Softmax gradient",
        r"$\frac{\partial L}{\partial z_i} = p_i - y_i$",
        r"$\frac{\partial L}{\partial z_i} = p_i + y_i$",
    ),
    ("Linear regression", r"$\hat\beta = (X^TX)^{-1}X^Ty$", r"$\hat\beta = (X^TX)X^Ty$"),
    (
        "Linear regression",
        r"$\theta_j := \theta_j - \alpha \frac{1}{m}\sum_{i=1}^m (h_\theta(x^{(i)}) - y^{(i)})x_j^{(i)}$",
        r"$\theta_j := \theta_j + \alpha \frac{1}{m}\sum_{i=1}^m (h_\theta(x^{(i)}) - y^{(i)})x_j^{(i)}$",
    ),
    ("Normal equation", "`theta = np.linalg.inv(X.T @ X) @ X.T @ y`", "`theta = np.linalg.inv(X @ X.T) @ X.T @ y`"),
    ("Normal equation", r"$\theta = (X^TX)^{-1}X^Ty$", r"$\theta = (X^TX)^{-1}Xy$"),
    (
        "L2 regularization",
        r"$L = \sum_i (y_i-\hat y_i)^2 + \lambda\sum_j w_j^2$",
        r"$L = \sum_i (y_i-\hat y_i)^2 + \lambda\sum_j |w_j|$",
    ),
    (
        "L2 regularization",
        r"$w \leftarrow w - \eta(\nabla L + \lambda w)$",
        r"$w \leftarrow w - \eta(\nabla L - \lambda w)$",
    ),
    ("Weight decay", r"$L = L_0 + \frac{\lambda}{2}\|w\|^2$", r"$L = L_0 + \frac{\lambda}{2}\|w\|$"),
    (
        "Logistic regression cost",
        r"$J = -\frac1m\sum_{i=1}^m [y_i\log(\hat y_i) + (1-y_i)\log(1-\hat y_i)]$",
        r"$J = -\frac1m\sum_{i=1}^m [y_i\log(\hat y_i) - (1-y_i)\log(1-\hat y_i)]$",
    ),
    (
        "Logistic regression log-likelihood",
        r"$\ell(\theta) = \sum_i y_i\log p_i + (1-y_i)\log(1-p_i)$",
        r"$\ell(\theta) = \sum_i y_i\log p_i + (1-y_i)\log(p_i)$",
    ),
    ("Logistic regression", "`dz = a - y`", "`dz = a + y`"),
    ("Negative log-likelihood", r"$L = -\sum_i \log p(y_i|x_i)$", r"$L = \sum_i \log p(y_i|x_i)$"),
    ("Mean squared error", r"$MSE = \frac1n\sum_{i=1}^n (y_i-\hat y_i)^2$", r"$MSE = \sum_{i=1}^n (y_i-\hat y_i)^2$"),
    ("Mean absolute error", r"$MAE = \frac1n\sum_i |y_i-\hat y_i|$", r"$MAE = \sum_i |y_i-\hat y_i|$"),
    (
        "Triplet loss",
        r"$L = \max(\|f(A)-f(P)\|^2 - \|f(A)-f(N)\|^2 + \alpha, 0)$",
        r"$L = \max(\|f(A)-f(P)\|^2 + \|f(A)-f(N)\|^2 + \alpha, 0)$",
    ),
    (
        "Momentum",
        r"$v_t = \beta v_{t-1} + (1-\beta)\nabla J(\theta)$",
        r"$v_t = \beta v_{t-1} + (1+\beta)\nabla J(\theta)$",
    ),
    (
        "Adagrad",
        r"$\theta_{t+1} = \theta_t - \frac{\eta}{\sqrt{G_t+\epsilon}}g_t$",
        r"$\theta_{t+1} = \theta_t - \frac{\eta}{{G_t+\epsilon}}g_t$",
    ),
    ("RMSprop", r"$W = W - \alpha\frac{dW}{\sqrt{S_{dW}}+10^{-8}}$", r"$W = W - \alpha\frac{dW}{{S_{dW}}+10^{-8}}$"),
    ("Adam", r"$m_t = \beta_1 m_{t-1} + (1-\beta_1)g_t$", r"$m_t = \beta_1 m_{t-1} + (1-\beta_2)g_t$"),
    ("Adam", "`v = 0.999 * v + 0.001 * g**2`", "`v = 0.999 * v + 0.001 * g`"),
    ("Learning rate decay", r"$\alpha = \frac{\alpha_0}{1 + k t}$", r"$\alpha = \frac{\alpha_0}{1 - k t}$"),
    (
        "Cosine annealing",
        r"$\eta_t = \eta_{min} + \frac12(\eta_{max}-\eta_{min})(1+\cos(\frac{T_{cur}}{T_{max}}\pi))$",
        r"$\eta_t = \eta_{min} + \frac12(\eta_{max}-\eta_{min})(1-\cos(\frac{T_{cur}}{T_{max}}\pi))$",
    ),
    ("BatchNorm", r"$y_i = \gamma\hat x_i+\beta$", r"$y_i = \beta\hat x_i+\gamma$"),
    ("Dropout", r"$\tilde h = \frac{m \odot h}{1-p}$", r"$\tilde h = \frac{m \odot h}{1+p}$"),
    ("Normalization", r"$x' = \frac{x-\min(x)}{\max(x)-\min(x)}$", r"$x' = \frac{x-\min(x)}{\max(x)+\min(x)}$"),
    ("Standardization", r"$x' = \frac{x-\mu}{\sigma}$", r"$x' = \frac{x-\mu}{\sigma^2}$"),
    ("Convolution", r"$O = \frac{I-K+2P}{S}+1$", r"$O = \frac{I-K+2P}{S}$"),
    ("Pooling", "$W_2 = (W_1-F)/S+1$", "$W_2 = (W_1+F)/S+1$"),
    (
        "Attention",
        r"$\text{Attention}(Q,K,V) = \text{softmax}(\frac{QK^T}{\sqrt{d_k}})V$",
        r"$\text{Attention}(Q,K,V) = \text{softmax}(\frac{QK^T}{{d_k}})V$",
    ),
    (
        "Attention weights",
        r"$\alpha_{ij} = \frac{\exp(e_{ij})}{\sum_k \exp(e_{ik})}$",
        r"$\alpha_{ij} = \frac{\exp(e_{ij})}{\sum_k e_{ik}}$",
    ),
    ("LSTM cell state", r"$C_t = f_t * C_{t-1} + i_t * \tilde C_t$", r"$C_t = i_t * C_{t-1} + f_t * \tilde C_t$"),
    ("LSTM", r"$f_t = \sigma(W_f\cdot[h_{t-1},x_t]+b_f)$", r"$f_t = \tanh(W_f\cdot[h_{t-1},x_t]+b_f)$"),
    ("Laplace smoothing", r"$P(w) = \frac{c+1}{N+V}$", r"$P(w) = \frac{c+1}{N-V}$"),
    ("Euclidean distance", r"$d = \sqrt{(x_2-x_1)^2 + (y_2-y_1)^2}$", r"$d = \sqrt{(x_2-x_1)^2 - (y_2-y_1)^2}$"),
    ("Minkowski distance", r"$D(x,y) = (\sum_i|x_i-y_i|^p)^{1/p}$", r"$D(x,y) = (\sum_i|x_i-y_i|^p)^{p}$"),
    ("Mahalanobis distance", r"$D = \sqrt{(x-\mu)^T\Sigma^{-1}(x-\mu)}$", r"$D = \sqrt{(x-\mu)^T\Sigma(x-\mu)}$"),
    (
        "Cosine similarity",
        r"$\cos(\theta) = \frac{A\cdot B}{\|A\|\|B\|}$",
        r"$\cos(\theta) = \frac{A\cdot B}{\|A\|+\|B\|}$",
    ),
    ("Polynomial kernel", "$K(x,y) = (x^Ty+c)^d$", "$K(x,y) = x^Ty+c^d$"),
    ("K-means", r"$J = \sum_{k=1}^K\sum_{x\in C_k}\|x-\mu_k\|^2$", r"$J = \sum_{k=1}^K\sum_{x\in C_k}\|x+\mu_k\|^2$"),
    (
        "Q-learning",
        r"$Q(s,a) = (1-\alpha)Q(s,a)+\alpha(r+\gamma\max_{a'}Q(s',a'))$",
        r"$Q(s,a) = (\alpha)Q(s,a)+\alpha(r+\gamma\max_{a'}Q(s',a'))$",
    ),
    ("Advantage", "$A(s,a) = Q(s,a)-V(s)$", "$A(s,a) = V(s)-Q(s,a)$"),
    (
        "Policy gradient",
        r"$\theta \leftarrow \theta + \alpha G_t\nabla_\theta\log\pi_\theta(a_t|s_t)$",
        r"$\theta \leftarrow \theta - \alpha G_t\nabla_\theta\log\pi_\theta(a_t|s_t)$",
    ),
    (
        "ELBO",
        r"$\mathcal{L} = \mathbb{E}_{q(z|x)}[\log p(x|z)] - D_{KL}(q(z|x)\|p(z))$",
        r"$\mathcal{L} = \mathbb{E}_{q(z|x)}[\log p(x|z)] + D_{KL}(q(z|x)\|p(z))$",
    ),
    ("Reparameterization trick", r"$z = \mu+\sigma\odot\epsilon$", r"$z = \mu+\sigma^2\odot\epsilon$"),
]
RIGHT = [
    ("Momentum", "$v = 0.9 v - 0.01 g$"),
    ("Momentum", "$p = m v$"),
    ("Momentum", r"$w_{t+1} = w_t - \eta \nabla L + \beta (w_t - w_{t-1})$"),
    ("Adam", r"$v_t = \beta_1 v_{t-1} + (1-\beta_1) g_t$"),
    ("Adam", r"$m = \beta_1 m - (1-\beta_1) \nabla J(\theta)$"),
    ("Convolution", "$O = I * K$"),
    ("Convolution", "$O = N + K - 1$"),
    ("CNN", "$P = (F-1)/2$"),
    ("Pooling", "$O = W / 2$"),
    ("Linear regression", r"$w = w - \alpha \frac{1}{m}\sum_i (w x_i + b - y_i) x_i$"),
    ("Logistic regression", r"$\ell(w) = \log(1+e^{-y w^T x})$"),
    ("Normal equation", "$A^TA x = A^T b$"),
    ("Perceptron", r"$w = w - \eta (\hat y - y) x$"),
    ("Euclidean distance", r"$d = \sqrt{x^2+y^2}$"),
    ("Gaussian kernel", r"$K(u) = \frac{1}{\sqrt{2\pi}\sigma}e^{-u^2/(2\sigma^2)}$"),
    ("K-means", r"$d = \sqrt{\sum_i (x_i-c_i)^2}$"),
    ("IDF", r"$idf = \log(n/N_t)$"),
    ("Policy gradient", r"$\theta = \theta - \alpha\nabla L(\theta)$"),
    ("L2 regularization", r"$L = (y-\hat y)^2+\lambda w^2$"),
    ("Logistic regression", r"$P(y=1|x;\theta) = \sigma(\theta^T x)$"),
    ("Linear regression", r"$X^TX\theta = X^Ty$"),
    ("Momentum", r"$p = \gamma m u$"),
    ("Linear regression", r"$J(w,b) = \frac{1}{2m}\sum_{i=1}^m (w x_i + b - y_i)^2$"),
    ("Euclidean distance", r"$d = \|x_i-x_j\|$"),
    ("IDF", r"$idf_i = \log(n/n_i)$"),
    ("UCB", r"$UCB = \bar{x}_j + \sqrt{\frac{2\ln n}{n_j}}$"),
    ("Gini index", "$G = 1 - (p_1^2 + p_2^2 + p_3^2)$"),
    ("RBF kernel", r"$K(x_i,x_j) = \exp(-\frac{\|x_i-x_j\|^2}{2\sigma^2})$"),
]


@pytest.mark.parametrize(("term", "right", "wrong"), RIGHT_AND_WRONG)
def test_a_slip_is_told_from_the_formula(term, right, wrong):
    assert statuses(term, right) == {"verified"}
    assert statuses(term, wrong) == {"wrong"}


@pytest.mark.parametrize(("term", "body"), RIGHT)
def test_other_notations_raise_no_alarm(term, body):
    assert statuses(term, body) in ({"verified"}, {"defined"}, {"unchecked"})


@pytest.mark.parametrize("strength", [r"\lambda", r"2\lambda", r"n\lambda", r"\frac{\lambda n}{2}"])
def test_the_scale_of_a_penalty_is_a_convention(strength):
    assert statuses("Ridge regression", f"$w = (X^T X + {strength} I)^{{-1}} X^T y$") == {"verified"}
    assert statuses("Ridge regression", f"$w = (X^T X - {strength} I)^{{-1}} X^T y$") != {"verified"}
