"""Wordings for a run's target and result, and for why a task was stopped.

Admins and the server log see these, so no value may contain a secret.
"""

WORDINGS: dict[str, str | tuple[str, str]] = {
    "target.request": "{method} {host}",
    "target.script": "script {name}",
    "target.monitor": "monitor",
    "target.todo": "to-do",
    "target.ping": "ping",
    # A request, whether an automation's or a channel's
    "http.status": "HTTP {status}",
    "http.redirect": "HTTP {status}, and redirects are not followed",
    "http.timeout": "no whole answer came in time",
    "http.given_up": "it was given up",
    "http.not_made": "the request could not be made",
    "http.bad_certificate": "bad certificate: {error}",
    "http.cut_short": "the answer was cut short",
    "http.connection_failed": "the connection failed",
    "http.invalid": "the answer was not valid HTTP",
    "http.private_address": (
        "the address is private, and the operator has not listed it in RECURRING_ALLOWED_NETWORKS"
    ),
    "run.exit_status": "exit status {status}",
    "run.reported_success": "it reported success",
    "run.reported_failure": "it reported a failure",
    "run.short": "{done} of {wanted} done",
    "run.timeout": "not finished after {seconds} s",
    "run.cancelled": "it was cancelled",
    "run.abandoned": "its worker never reported back",
    "run.given_up": "its worker had to give it up",
    "run.lost_database": "its worker lost touch with the database",
    "run.not_allowed": "its owner may not run it",
    "run.no_script": "the script is not in this worker’s scripts folder",
    "run.fault": "Recurring could not run it ({error})",
    "stop.failed": "It is set to stop when it fails, and it did: {result}.",
    "stop.unworkable": "Its schedule could not be worked out: {schedule:fault}",
    "stop.leader_gone": (
        "The task that it follows has been deleted or moved away. "
        "Bring that back, or give this another schedule."
    ),
    "stop.leader_unfit": (
        "The task that it follows is no longer an automation or a monitor. "
        "Change that back, or give this another schedule."
    ),
    "stop.leader_chain": (
        "It is in a circle, or in too long a chain, of tasks that follow each other. "
        "Give it another schedule."
    ),
    "stop.disabled": "The account was disabled.",
    "stop.no_ping_yet": "It is waiting for its first ping, and starts to watch when that comes.",
}
