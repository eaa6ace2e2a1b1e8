"""`porteira demo`."""

from porteira.core.settings import load_settings


def demo() -> None:
    """Write an invented sample, land it and build everything, in a home of its own."""
    from porteira.sample.demo import run_demo

    run_demo(load_settings())
