"""Decides when each request may work."""

from recurring.admission.slots import THREADS, had_to_wait

__all__ = ["THREADS", "had_to_wait"]
