"""Benchmarks. Each figure is a ratio of two things that are timed by turns in the same run."""
