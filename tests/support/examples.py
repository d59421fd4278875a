"""How many examples a property test tries."""

from hypothesis import settings

USUAL = 100
QUICK = 20


def is_a_long_run():
    """Returns whether this is `make fuzz`, which sweeps what other runs only sample."""
    return settings.default.max_examples > USUAL


def examples(count):
    """Returns the settings for `count` examples: a fifth under --quick, and more in a long run."""
    of_the_profile = settings.default.max_examples
    if of_the_profile < USUAL:
        return settings(max_examples=count * of_the_profile // USUAL)
    if is_a_long_run():
        return settings(max_examples=max(count, of_the_profile))
    return settings(max_examples=count)
