"""What a run has found: as figures for `--json`, and as words, rows and charts."""

import attrs

from ..comparison import compare
from ..impact import impact as measured
from ..journal import Journal
from ..summary import summarise
from ..sweep import sweep as swept
from ..tuning import tuned
from .comparison import of_comparison
from .findings import Findings
from .impact import of_impact
from .simulation import of_summary
from .sweep import of_sweep
from .tuning import of_tuning


def analysed(journal: Journal) -> tuple[attrs.AttrsInstance, Findings]:
    about, seeds = journal.about, journal.reached()
    match about.kind:
        case "simulate":
            summary = summarise(about.sides[0], journal.outcomes(0))
            return summary, of_summary(summary, seeds)
        case "compare":
            comparison = compare(journal)
            return comparison, of_comparison(comparison, about, seeds)
        case "vary":
            values = swept(journal)
            return values, of_sweep(values, seeds)
        case "impact":
            effects = measured(journal)
            return effects, of_impact(effects, seeds)
        case "tune":
            edits = tuned(journal)
            return edits, of_tuning(edits, seeds)
