"""The Rat's seat. His place in the order, his draws, PP and dial are data: see `data/rat.toml`."""

RAT = "horned-rat"
