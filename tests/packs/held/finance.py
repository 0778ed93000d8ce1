from functools import reduce

import numpy as np
from packs.held import derived
from packs.held.tools import (
    average,
    root,
    sample,
    slope,
    stationary,
)
from scipy import signal, stats


def worth(r, payments):
    """What must be put in an account now to meet payments at the end of each period."""
    return root(lambda balance: reduce(lambda left, paid: left * (1 + r) - paid, payments, balance), -99, 999)


def annuity(C, r, n):
    return worth(r, [C] * int(n))


def due(at, r):
    """Paid at the start of each period."""
    return [derived("compound interest", at(), r, 1, 1)]


def growing(C, r, g):
    return np.polyval(np.full(3000, C / (1 + r)), (1 + g) / (1 + r))


def market_line(R_f, beta, R_m):
    """The return of a mix of the market and the safe asset that has this beta."""
    return average(R_m, R_f, beta)


def parity(P, S, K, r, t):
    """The put's price, and the discounted mean of what the call pays beyond the put."""
    ends = derived("continuous compounding", S, r, t) * np.array([0.1, 0.5, 1.5, 1.9])
    return P + np.mean(np.maximum(ends - K, 0) - np.maximum(K - ends, 0)) / derived("continuous compounding", 1, r, t)


def rounds(share):
    """Each round passes on this share of the last."""
    return derived("infinite geometric series", share, 1)


ORACLES = {
    "present value of an annuity": annuity,
    "future value of an annuity": lambda C, r, n: signal.lfilter([1], [1, -1 - r], np.full(int(n), C))[-1],
    "net present value": lambda C, r, C_0: worth(r, C) - C_0,
    "present value of a perpetuity": growing,
    "Gordon growth model": lambda D_1, r, g: growing(D_1, r, g),
    "loan payment": lambda P, r, n: root(lambda C: annuity(C, r, n) - P, 0, 9),
    "compound annual growth rate": lambda V_f, V_0, n: root(lambda r: derived("compound interest", V_0, r, 1, n) - V_f),
    "Fisher equation": lambda r, p: derived("compound interest", derived("compound interest", 1, r, 1, 1), p, 1, 1) - 1,
    "capital asset pricing model": market_line,
    "Sharpe ratio": lambda R_p, R_f, sigma, T: stats.ttest_1samp(sample(R_p, sigma, T), R_f).statistic,
    "weighted average cost of capital": lambda E, D, R_e, R_d, T: np.average([R_e, average(0, R_d, T)], weights=[E, D]),
    "two-asset portfolio variance": lambda w_1, w_2, sigma_1, sigma_2, c: np.var(
        [w_1, w_2] @ np.linalg.cholesky([[sigma_1**2, c], [c, sigma_2**2]]) @ [[1, 1, -1, -1], [1, -1, 1, -1]]
    ),
    "put-call parity": parity,
    "break-even quantity": lambda F, P, V: root(lambda Q: P * Q - np.polyval([V, F], Q)),
    "economic order quantity": lambda D, S, H: stationary(lambda Q: S * D / Q + H * stats.uniform.mean(0, Q), 0.1, 99),
    "spending multiplier": lambda MPC, t, m: rounds(MPC * (1 - t) - m),
    "tax multiplier": lambda MPC: 1 - rounds(MPC),
    "money multiplier": lambda r, c, x: rounds((1 - r - x) / (1 + c)),
}

CONVENTIONS = {
    "present value of an annuity": due,
    "future value of an annuity": due,
    "net present value": lambda at, C_0: [at(C_0=-C_0)],
    "present value of a perpetuity": lambda at, C, g: [at(C=C * (1 + g))],
    # To first order.
    "Fisher equation": lambda at, r, p: [slope(lambda t: at(r=t * r, p=t * p), 0)],
    "put-call parity": lambda at, r: [at(r=np.log1p(r))],
    # With no tax, and with tax as a share of income that leaks.
    "spending multiplier": lambda at, t, m: [at(t=0), at(t=0, m=m + t)],
}
