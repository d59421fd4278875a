"""The words of a line that are not about time, for `small_words` to read in each language."""

from recurring.i18n import pgettext


def everyone() -> str:
    # Translators: In each message of this context, | parts the ways to type it. Give as many as
    # your language needs, with the usual one first. This one follows an @.
    return pgettext("to type", "everyone")


def myself() -> str:
    # Translators: This follows an @.
    return pgettext("to type", "me")


def for_someone() -> str:
    # Translators: As in "Pack the bag for Mia".
    return pgettext("to type", "for")


def and_also() -> str:
    # Translators: As in "Mia and Leo". The first must be in the language's table.
    return pgettext("to type", "and")


def and_then() -> str:
    # Translators: As in "Mia then Leo". The first must be in the language's table.
    return pgettext("to type", "then")


def vacation() -> str:
    # Translators: These open a line such as "Vacation May 16-23".
    return pgettext(
        "to type", "vacation|holiday|away|family vacation|family holiday|on vacation|on holiday"
    )


def points() -> str:
    # Translators: As in "Piano 2 points".
    return pgettext("to type", "point|points|pt|pts")


def worth(amount: str) -> str:
    # Translators: As in "Wash the car worth $2". Give no words that also name a price.
    return pgettext("to type", "worth {amount}", amount=amount)


def before_a_titles_amount() -> str:
    # Translators: An amount straight after one of these completes the title: "Score 10 points".
    # List your language's own, with its articles and prepositions.
    return pgettext(
        "to type",
        "add|award|buy|collect|count|cover|cut|deduct|discuss|draw|earn|find|get|give|list|lose|"
        "make|need|order|paint|pick|prepare|raise|reach|read|redeem|remove|review|score|spend|use|"
        "win|write|is|are|has|have|all|first|last|next|top|only|those|these|over|under|least|most|"
        "than|up|down|out|off|my|our|your|his|her|their|me|us|him|them",
    )


def trades() -> str:
    # Translators: What a line that opens so is about has a worth of its own: "Buy a gift card
    # worth $20".
    return pgettext(
        "to type", "buy|sell|order|get|return|redeem|donate|insure|send|give|spend|use|win"
    )


def watching() -> str:
    # Translators: After these, a day may be a film's name, as in "Watch Friday the 13th".
    return pgettext("to type", "watch|rewatch")


def being() -> str:
    # Translators: This joins a day to the title, as in "Friday is bin day".
    return pgettext("to type", "is|are")


def moving() -> str:
    # Translators: These open or close a title such as "Move the meeting from Monday to Friday".
    return pgettext("to type", "move|reschedule|postpone|shift|push|change|switch")
