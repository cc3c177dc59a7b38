"""The notation evaluated in floating point with NumPy and SciPy, sharing no code with `claims`."""

import math
import operator
from functools import reduce

import numpy as np
from scipy.linalg import fractional_matrix_power
from scipy.special import gamma
from scipy.stats import multivariate_normal, ortho_group

from exactcov import notation as n


def square(x):
    return np.atleast_2d(x)


def column(values):
    return np.reshape(values, (-1, 1))


def spectrum(m):
    return np.linalg.eigvalsh(square(m))[::-1]


def volume(m):
    return np.prod(spectrum(m)) ** (1 / len(square(m)))


def loglik(sigma, scatter, size):
    sigma = square(sigma)
    at_mean = multivariate_normal.logpdf(np.zeros(len(sigma)), cov=sigma)
    return size * at_mean - np.trace(np.linalg.solve(sigma, square(scatter))) / 2


def ellipsoid_volume(m, c):
    p = len(square(m))
    return np.pi ** (p / 2) / gamma(p / 2 + 1) * np.prod(np.sqrt(c * spectrum(m)))


def diag(*xs):
    return column(np.diag(xs[0])) if min(np.shape(xs[0]) or [1]) > 1 else np.diag(np.ravel(xs))


def principal_axes(m):
    axes = np.linalg.eigh(m)[1][:, ::-1]
    return axes * [np.sign(axis[abs(axis) > 1e-12][0]) for axis in axes.T]


FUNCTIONS = {
    "sqrt": np.sqrt,
    "root": lambda x, k: x ** (1 / k),
    "log": math.log,
    "exp": math.exp,
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
    "asin": math.asin,
    "acos": math.acos,
    "atan": math.atan,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda x, places: round(x, int(places)),
    "min": min,
    "max": max,
    "degrees": math.radians,
    "percent": lambda x: x / 100,
    "diag": diag,
    "I": lambda p: np.eye(int(p)),
    "transpose": np.transpose,
    "det": lambda m: np.linalg.det(square(m)),
    "tr": lambda m: np.trace(square(m)),
    "rotation": lambda t: np.array([[np.cos(t), -np.sin(t)], [np.sin(t), np.cos(t)]]),
    "volume": volume,
    "shape": lambda m: np.diag(spectrum(m)) / volume(m),
    "eigenvalues": lambda m: column(spectrum(m)),
    "principal_axes": principal_axes,
    "relative_volumes": lambda start, *data: start,  # the steps test it against its equations
    "semiaxes": lambda m, c=1: column(np.sqrt(c * spectrum(m))),
    "axis_ratio": lambda m: np.sqrt(spectrum(m)[0] / spectrum(m)[-1]),
    "ellipsoid_volume": ellipsoid_volume,
    "mahalanobis": lambda x, mu, m: np.vdot(x - mu, np.linalg.solve(square(m), column(x - mu))),
    "mean": lambda x: column(x.mean(axis=0)),
    "scatter": lambda x, mu: sum(np.outer(row - np.ravel(mu), row - np.ravel(mu)) for row in x),
    "density": lambda x, mu, m: multivariate_normal.pdf(np.ravel(x), np.ravel(mu), m),
    "loglik": loglik,
    "lik": lambda *arguments: math.exp(loglik(*arguments)),
}
ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def value(node, scope):
    result = _value(node, scope)
    return np.asarray(result, dtype=float).item() if np.size(result) == 1 else result


def _value(node, scope):
    if isinstance(node, n.Call) and node.function == "params":
        from exactcov.gaussian import cov_params

        model, *counts = node.arguments
        return cov_params(model.text, *(int(value(x, scope)) for x in counts))
    if isinstance(node, n.Call) and node.function == "common_axes":
        return value(node.arguments[1], scope)  # its start, which the steps test
    below = [value(child, scope) for child in n.children(node)]
    match node, below:
        case n.Number(text), _:
            return float(text)
        case n.Name(name), _:
            return {"pi": math.pi, "e": math.e, **scope}[name]
        case n.Neg(), [x]:
            return -x
        case n.Sum(), terms:
            return reduce(operator.add, terms)
        case n.Product(), [a, b]:
            return a @ b if np.ndim(a) and np.ndim(b) else a * b
        case n.Quotient(), [a, b]:
            return a / b
        case n.Power(), [a, b]:
            return fractional_matrix_power(a, b) if np.ndim(a) else a**b
        case n.Index(), [m, *place]:
            return m[tuple(int(i) - 1 for i in place)]
        case n.Vector(), entries:
            return column(entries)
        case n.Grid(rows), entries:
            return np.reshape(entries, (len(rows), -1))
        case n.Call(name), arguments:
            return FUNCTIONS[name](*arguments)


def holds(chain, scope):
    for left, relation, right in chain.links():
        a, b = value(left, scope), value(right, scope)
        close = np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=1e-9, atol=1e-9)
        if relation in ORDER:
            true = "=" in relation if close else ORDER[relation](a, b)
        elif relation == "≈":
            true = np.allclose(a, b, rtol=0, atol=half_unit(right))
        else:
            true = close == (relation == "=")
        if not true:
            return False
    return True


def half_unit(node):
    units = []
    for literal in (x for x in n.walk(node) if isinstance(x, n.Number)):
        mantissa, _, exponent = literal.text.partition("e")
        units.append(10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2])))
    return max(units) * 0.500001


def random_member(domain, rng):
    kind, _, size = domain.rstrip(")").partition("(")
    if not size:
        return rng.uniform(0.5, 3) if kind == "positive" else rng.normal()
    variances = rng.uniform(0.5, 3, int(size))
    turn = ortho_group.rvs(int(size), random_state=rng)
    return {
        "vector": turn[:, :1] * variances[0],
        "diagonal": np.diag(variances),
        "shape": np.diag(variances) / volume(np.diag(variances)),
        "covariance": turn @ np.diag(variances) @ turn.T,
        "orthogonal": turn,
    }[kind]


def false_steps(problem):
    """The claims of a problem that fail in floating point, its unknowns drawn at random."""
    rng = np.random.default_rng(0)
    scope = {name: random_member(domain, rng) for name, domain in problem.unknowns.items()}
    keys = {part.symbol: part.exact or part.answer for part in problem.parts if part.symbol}
    for name, text in (problem.givens | keys).items():
        scope[name] = value(n.read(text), scope)
    if "I" not in scope and ("p" in scope or "Sigma" in scope):
        scope["I"] = np.eye(int(scope["p"]) if "p" in scope else len(square(scope["Sigma"])))
    failed = []
    for claim in (n.read(step.claim) for step in problem.steps if step.claim):
        if isinstance(claim, n.Chain):
            for left, relation, right in reversed(list(claim.links())):
                if isinstance(left, n.Name) and relation == "=" and left.text not in scope:
                    scope[left.text] = value(right, scope)
            failed += [] if holds(claim, scope) else [n.to_text(claim)]
    return failed
