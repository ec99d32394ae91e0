"""The Drowned God: a fifth power. He is mostly data; the modules add the effects that it names."""

from meeplug import Manifest

manifest = Manifest(
    id="drowned-god",
    title="The Drowned God",
    version="0.1.0",
    game="old-world",
    description="A fifth power, who floods the land and grows where no enemy stands.",
    conflicts=["horned-rat"],
    data=["data/*.toml"],
)
