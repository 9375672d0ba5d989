"""A small case, and what statsmodels makes of it. Run this to write statsmodels.json again.

statsmodels is not a test dependency because it brings SciPy, which slows every start of Numba.
"""

import json
from pathlib import Path

import numpy as np

RECORDED = Path(__file__).with_name("statsmodels.json")
PLAYERS, BOARDS, LIMIT = 14, 6, 0.9


def record():
    import statsmodels.api as sm
    from scipy.stats import norm
    from statsmodels.base.model import GenericLikelihoodModel

    random = np.random.default_rng(5)
    players = np.arange(PLAYERS).repeat(4)
    boards = np.concatenate([random.permutation(BOARDS)[:4] for _ in range(PLAYERS)])
    values = (random.normal(0, 0.3, PLAYERS)[players] + 0.25 * boards).round(3)
    values = (values + random.normal(0, 0.3, len(values)) - 0.3).round(3)
    contrasts = np.vstack([np.eye(BOARDS - 1), -np.ones(BOARDS - 1)])  # the boards add up to 0
    design = np.hstack([np.eye(PLAYERS)[players], contrasts[boards]])
    wanted = np.hstack([np.zeros((BOARDS, PLAYERS)), contrasts])
    plain = sm.OLS(values, design).fit()

    class Tobit(GenericLikelihoodModel):
        """With the noise's likelihood raised by one power for each unknown, as REML has it."""

        def loglike(self, params):
            z = (self.endog - design @ params[:-1]) / np.exp(params[-1])
            each = np.where(values < LIMIT, norm.logpdf(z) - params[-1], norm.logsf(z))
            return each.sum() + design.shape[1] * params[-1]

    tobit = Tobit(values.clip(max=LIMIT), design, extra_params_names=["log noise"])
    cut = tobit.fit([*plain.params, -1], method="bfgs", maxiter=2000, gtol=1e-7, disp=False)
    covariance = np.linalg.inv(-tobit.hessian(cut.params)[:-1, :-1])
    found = {
        "players": players,
        "boards": boards,
        "values": values,
        "plain": plain.t_test(wanted).effect,
        "plain_errors": plain.t_test(wanted).sd,
        "cut": wanted @ cut.params[:-1],
        "cut_errors": np.sqrt((wanted @ covariance @ wanted.T).diagonal()),
    }
    lines = (f'  "{name}": {json.dumps(each.round(6).tolist())}' for name, each in found.items())
    RECORDED.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    record()
