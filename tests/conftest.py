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
