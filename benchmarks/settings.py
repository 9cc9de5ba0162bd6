"""The real settings, with the routes that only a benchmark needs."""

from thurnsite.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
