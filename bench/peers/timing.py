import resource
import statistics
import time


def timed(work, runs):
    """The median of the runs in milliseconds, and what the last one gave."""
    times = []
    for _ in range(runs):
        value = None  # frees the last run's frame first
        start = time.perf_counter()
        value = work()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times), value


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
