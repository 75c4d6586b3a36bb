"""The report row and the timing helpers that all benchmarks use."""

import time
from typing import NamedTuple

# OpenBLAS's threads spin for about 0.1 s after a call, and SciPy has a pool apart from NumPy's.
# A shorter turn would time a function while its rival still occupies the cores.
MIN_TURN_SECONDS = 0.2


class Row(NamedTuple):
    description: str
    measured: str
    baseline: str
    result: str
    target: str
    is_met: bool


def measure_best_times(*functions, min_seconds=1.0, min_rounds=3):
    """Return each function's minimum time in seconds, taking turns so that load affects all."""
    best_seconds = [float("inf")] * len(functions)
    deadline = time.perf_counter() + min_seconds
    while min_rounds > 0 or time.perf_counter() < deadline:
        min_rounds -= 1
        for index, function in enumerate(functions):
            turn_end = time.perf_counter() + MIN_TURN_SECONDS
            while (start := time.perf_counter()) < turn_end:
                function()
                best_seconds[index] = min(best_seconds[index], time.perf_counter() - start)
    return best_seconds


def format_duration(seconds):
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"
