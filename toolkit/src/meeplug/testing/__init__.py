"""Conformance checks for plugins. pytest finds this package's own plugin by itself."""

from ._combinations import Matrix
from ._frames import debug, own_frames
from ._report import Finding, Report
from ._rulings import check_combinations
from ._verify import verify

__all__ = ["Finding", "Matrix", "Report", "check_combinations", "debug", "own_frames", "verify"]
