from hill_fixtures import *  # noqa: F403
