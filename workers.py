"""The worker dyno: the same as `recurring worker`."""

from recurring.cli import main

if __name__ == "__main__":
    main(["worker"])
