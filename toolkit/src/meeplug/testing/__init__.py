"""Conformance checks for plugins. pytest finds this package's own plugin by itself."""

from ._report import Finding, Report
from ._verify import verify

__all__ = ["Finding", "Report", "verify"]
