"""The driver for `recurring worker`: rq-scheduler keeps time and RQ workers do the work."""
