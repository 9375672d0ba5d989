import gc

from hypothesis import HealthCheck, settings

# Seeded, and with no deadline because an example may be the one that compiles a kernel.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

pytest_plugins = ["tests.browser"]

# As in the command itself. At the usual threshold, a fifth of the suite's time goes on looking for
# cycles among modules, word lists and compiled kernels.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()
