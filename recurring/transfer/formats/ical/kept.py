"""Which properties of a VTODO are ours, and which are kept as a CalDAV client wrote them."""

BASE = "X-RECURRING-BASE"
# We read these into a to-do's fields, or write them ourselves. A kept copy would be served twice.
OUR_PROPERTIES = {
    *("UID", "DTSTAMP", "LAST-MODIFIED", "SUMMARY", "DESCRIPTION", "DUE", "DURATION", "DTSTART"),
    *("STATUS", "COMPLETED", "PERCENT-COMPLETE", "PRIORITY", BASE),
    *("RRULE", "RDATE", "EXDATE", "EXRULE", "RECURRENCE-ID"),
}
# Values that match these patterns are kept all the same, and so is a DTSTART, because they say more
# than our fields do. PRIORITY:5 is an example, since we have only a flag.
REFINING = {
    "PRIORITY": "[2-9]",
    "PERCENT-COMPLETE": "[1-9][0-9]?",
    "STATUS": "IN-PROCESS",
}
