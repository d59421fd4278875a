"""The check's own words of time, as regular expressions. None is shared with the grammar."""

import re

DAY_NAMES = "monday tuesday wednesday thursday friday saturday sunday".split()
MONTH_NAMES = (
    "january february march april may june july august september october november december".split()
)
FULL_DAY = f"(?:{'|'.join(DAY_NAMES)})"
ANY_DAY = rf"(?:{FULL_DAY}|mon|tues?|weds?|thu|thurs?|fri|sat|sun)"
MONTH = rf"(?:{'|'.join(MONTH_NAMES)}|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)"
NEAR_DAY = (
    r"(?:today|tonight|tomorrow|tomoz|tomo|tmrw?|tmw|tmoro?|tomoro|tmrow|tmz|tdy|tonit?e|tonght"
    r"|tnite|tngt|2(?:day|nite|night|nyt|moro|morrow|morow|moz|mrw?|mo?rro?w?))"
)
FEAST = r"(?:christmas|xmas|easter|halloween|thanksgiving|new year['’]?s?|payday)"
_AFTERNOON = r"(?:mid|late)?afternoon"
PART = rf"(?:morning|{_AFTERNOON}|evening|night|arvo|lunchtime)"
LONG_UNIT = (
    r"(?:(?:work|working|business|week|school) ?)?"
    r"(?:day|night|week|wk|fortnight|month|mth|quarter|year|yr)"
)
UNIT = rf"(?:{LONG_UNIT}|hour|hr|minute|min|weekend)"
COUNT = (
    r"(?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fourteen|fifteen"
    r"|twenty|thirty|(?:a )?few|(?:a )?couple(?: of)?|several|half an?)"
)
HOUR = r"(?:\d\d?(?:[:.]\d\d)?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
NTH = r"(?:\d\d?(?:st|nd|rd|th)|first|second|third|fourth|fifth|last)"
ADVERB = (
    r"(?:(?:bi|semi|half)-?)?"
    r"(?:hourly|daily|nightly|weekly|fortnightly|monthly|quarterly|yearly|annually)"
)
SEASON = r"(?:spring|summer|autumn|fall|winter|term|term[- ]time|semester|holidays|season|lent)"
TIME_WORD = rf"(?:\d\w*|(?:{ANY_DAY}|{MONTH}|{NEAR_DAY}|{FEAST}|{PART}|{UNIT}|{SEASON})s?|noon)\b"
# Words that go on with a sentence. Any other word after a word of time may be its noun.
LINKS = set(
    "to with about re for at in on from and or so if unless before after until till when while by "
    "via then please the a an my our is are of every each starting except only but not also too "
    "am pm onwards through thru next this that i we as".split()
)


def pattern(*alternatives: str) -> re.Pattern[str]:
    """Returns a pattern that finds any of the alternatives as whole words, in either case."""
    return re.compile(rf"(?<![\w$#@+{{])(?:{'|'.join(alternatives)})(?!\w)", re.IGNORECASE)


REPEAT = pattern(
    rf"(?:every|each|per|alternate|alternating)[ -](?:(?:other|single|{COUNT}|{NTH}) )*{TIME_WORD}",
    r"every (?:other|so often|now and)",
    r"(?:once|twice|thrice) (?:in|an?|per|every|each)",
    rf"(?:{COUNT} times|\d+ ?x|x ?\d+)(?: (?:an?|per|each) | ?/ ?){UNIT}",
    rf"{ADVERB}|everyday|biannual|(?:{FULL_DAY}|weekday|weeknight|weekend|(?<!\d )workday)s",
    rf"(?:{ANY_DAY}|weekday|weekend|school|most|all|on) {PART}s|mornings|evenings|{_AFTERNOON}s",
    rf"{ANY_DAY} ?(?:-|–|/|thru|through) ?{ANY_DAY}|m ?- ?f|mwf|m/w/f|t/th|tu/th|tth",
    r"(?:all|most|odd|even) (?:the )?(?:days|weeks|months)|recurring|regularly",
    r"q ?\d+ ?[hdw]|qid|qhs|qd|qod|tid|am (?:and|&) pm",
)
# "20 pages a day" speaks of repeating, but is no schedule beside one that does repeat.
RATE = pattern(r"\d\S* (?:\w+ ){0,3}(?:an?|per) (?:day|week|month|year|night)(?! before| after)")
LATE_IN_THE_DAY = pattern(r"evening|night|tonight|dinner|supper|bed|bedtime|drinks|pub|party|movie")
DAY = pattern(
    rf"{FULL_DAY}|tues?|weds|thu|thurs?|fri|{NEAR_DAY}",
    r"(?:on|next|this|by|and|or) (?:mon|wed|sat|sun)|(?<!the )(?:mon|wed|(?-i:[Ss]at)|sun)(?= ¦|$)",
    rf"(?:mon|wed|sat|sun)(?= (?:\d|[ap]m\b|at\b|{PART}))",
    rf"{NTH}(?: of)? {MONTH}|\d\d?[ -]?{MONTH}|{MONTH}\.? (?:the )?\d\d?(?:st|nd|rd|th)?",
    r"\d{4}-\d\d-\d\d|\d\d?[/.-]\d\d?[/.-]\d{2,4}|(?:on|by|due|from) \d\d?[/.]\d\d?",
    rf"(?:next|this|coming|following) (?:{UNIT}|{PART}|{MONTH})|(?:the|at|on) weekend",
    rf"(?:in|within|after) (?:about |another )?{COUNT}(?: more)? ?{UNIT}s?",
    rf"(?:end|start|beginning|middle) of (?:the |this |next |each |every )?(?:{UNIT}|{MONTH})",
    rf"(?:mid|early|late)[ -]?(?:{MONTH}|month|week)|(?:month|quarter|year)[ -]end|eo[dwmqy]|cob",
    rf"{NTH} (?:full )?{UNIT}|(?:on|by|before|after|at) {FEAST}",
)
# With a noun after it, this is no date: "the 3rd floor".
DAY_OF_MONTH = pattern(
    r"\d\d?(?:st|nd|rd|th)|(?:on|by) the (?:first|last|\d\d?)|day \d\d?(?= of| ¦)",
    r"(?:at|in|near|towards?|by) the (?:very )?(?:end|start|beginning|middle)(?! of \w)",
)
CLOCK = pattern(
    rf"{HOUR} ?(?:[ap]\.?m|o['’]? ?clock)|\d\d?:\d[05]|\d\d?h\d\d|noon|midday|midnight",
    rf"(?:half|quarter|ten|five|twenty) (?:past|to) {HOUR}|(?:at|by) half {HOUR}|\d\d?ish",
    r"(?<![£€$])(?:[0-2]?\d\.[0-5][05]|0\d[0-5][05])(?= ¦)|(?<=¦ )[0-2]?\d\.[0-5][05]$",
)
# With a noun after it, this is no time: "at 22 Station Road".
BARE_HOUR = pattern(rf"(?:at|by|around|after|before|@) ?(?:about |around )?{HOUR}(?![\d,.]\d|%)")
TIME_OF_DAY = pattern(
    rf"(?:in the|at|before|after|by) {PART}|{PART},? (?:and|&) (?:at )?{PART}|first thing",
    rf"(?<=¦ )(?:{PART}|nights|am|pm|teatime)",
)
# Short forms that are seldom anything else. Those that are also names count only beside a time.
SHORTHAND = pattern(
    r"evry|evy|nxt|wkly|mthly|mnthly|yrly|qtrly|dly|wkdays?|wkends?|wknds?|eod|eow|eom|tonite",
    r"(?-i:ea|abt|alt|morn|nite|aft|arvo|wk|mth)(?= ¦)|(?<=\w )(?-i:tom)(?= ¦|$)",
    r"(?:(?<=¦ )|(?:every|each|ea|this) )(?:morns?|eves?|nites?|aft|arvo|wks?|mths?)",
)


def gives_a_time(phrase: str) -> bool:
    return bool(CLOCK.search(phrase) or BARE_HOUR.search(phrase))
