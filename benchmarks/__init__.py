"""Measures the real server over HTTP, on this machine alone: ``python -m benchmarks``."""
