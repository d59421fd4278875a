"""Wordings for a run's target and result, and for why a task was stopped.

Admins and the server log see these, so no value may contain a secret.
"""

from recurring.i18n import N_

WORDINGS: dict[str, str | tuple[str, str]] = {
    "target.request": N_("{method} {host}"),
    "target.script": N_("script {name}"),
    "target.monitor": N_("monitor"),
    "target.todo": N_("to-do"),
    "target.ping": N_("ping"),
    "target.log": N_("note"),
    # A request, whether an automation's or a channel's
    "http.status": N_("HTTP {status}"),
    "http.redirect": N_("HTTP {status}, and redirects are not followed"),
    "http.timeout": N_("no full answer came in time"),
    "http.given_up": N_("it was given up"),
    "http.not_made": N_("the request could not be made"),
    "http.bad_certificate": N_("bad certificate: {error}"),
    "http.cut_short": N_("the answer was cut short"),
    "http.connection_failed": N_("the connection failed"),
    "http.invalid": N_("the answer was not valid HTTP"),
    "http.private_address": N_(
        "the address is private, and the operator has not listed it in RECURRING_ALLOWED_NETWORKS"
    ),
    "run.exit_status": N_("exit status {status}"),
    "run.reported_success": N_("it reported success"),
    "run.reported_failure": N_("it reported a failure"),
    "run.short": N_("{done} of {wanted} done"),
    "run.timeout": N_("not finished after {seconds} s"),
    "run.cancelled": N_("it was canceled"),
    "run.abandoned": N_("its worker never reported back"),
    "run.given_up": N_("its worker had to give it up"),
    "run.lost_database": N_("its worker lost touch with the database"),
    "run.not_allowed": N_("its owner may not run it"),
    "run.no_script": N_("the script is not in this worker’s scripts folder"),
    "run.fault": N_("Recurring could not run it ({error})"),
    "stop.failed": N_("It is set to stop when it fails, and it did: {result}."),
    "stop.unworkable": N_("Its schedule could not be worked out: {schedule:fault}"),
    "stop.leader_gone": N_(
        "What it comes after has been deleted or moved away. Bring that back, or give this "
        "another schedule."
    ),
    "stop.leader_unfit": N_(
        "What it comes after is no longer an automation or a monitor. Change that back, or "
        "give this another schedule."
    ),
    "stop.leader_chain": N_(
        "It is in a circle, or in too long a chain, of schedules that come after each other. "
        "Give it another schedule."
    ),
    "stop.disabled": N_("The account was disabled."),
    "stop.no_ping_yet": N_(
        "It is waiting for its first ping, and starts to watch when that comes."
    ),
}
