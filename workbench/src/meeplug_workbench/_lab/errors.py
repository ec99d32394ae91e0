"""What stops a run. A game that fails does not: it is recorded, and the run goes on."""

from meeplug import MeeplugError


class LabError(MeeplugError):
    """A journal, an output file, a worker or a cluster cannot be used."""
