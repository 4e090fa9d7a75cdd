"""Benchmarks. `make bench` runs them all, and `python -m benchmarks NAME` runs one."""
