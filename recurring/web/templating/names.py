"""The filters, tests and globals that every template can use."""

from flask import Flask

from recurring.activity.tally import tally_falls_at
from recurring.forecast.upcoming import Coming
from recurring.i18n import durations, ordinals, places
from recurring.i18n.messages import listed
from recurring.notices.jobs import health_in_words
from recurring.notices.stopped import must_stay
from recurring.outages import is_outage
from recurring.schedule import words, zone_names
from recurring.tasks.action import target_of
from recurring.tasks.description import describe
from recurring.tasks.due_within import within_in_words
from recurring.todos.checklist import number_as_read, out_of_range_in, progress
from recurring.todos.progress import progress_in_words
from recurring.web.htmx.replies import here, shown, unshown, way_back
from recurring.web.reminder_form import escalation_choices, nag_choices
from recurring.web.templating import controls, feast_labels, fixed, flexible, wording
from recurring.web.templating.markdown import markdown
from recurring.web.visitor import at_a_glance, from_script, is_refresh, me, now


def install(app: Flask) -> None:
    controls.install(app)
    fixed.install(app)
    for each in (
        wording.day_name,
        wording.days_in_words,
        wording.when,
        wording.local,
        progress,
        within_in_words,
        number_as_read,
        out_of_range_in,
        progress_in_words,
        health_in_words,
        durations.period,
        wording.as_it_will_read,
        wording.filled,
        markdown,
        wording.to_the_second,
        durations.duration,
        wording.imported_value,
        wording.browser_name,
        places.zone_in_words,
        ordinals.ordinal,
        ordinals.day_number,
        target_of,
        words.sentence_case,
    ):
        app.add_template_filter(each)
    app.add_template_filter(
        lambda task, *more: describe(task, me(), *more, with_range=True), "described"
    )
    app.add_template_filter(listed, "and_listed")
    app.add_template_filter(zip)
    app.add_template_test(lambda item: isinstance(item, Coming), "expected")
    app.add_template_test(must_stay, "staying")
    app.add_template_test(wording.waits_for_done, "waiting_for_done")
    app.add_template_test(wording.is_flexible, "flexible")
    app.add_template_test(wording.counts_from_ping, "counting_from_ping")
    app.add_template_test(wording.is_quota, "quota")
    app.jinja_env.globals.update(
        bar_of=flexible.bar_of,
        last_day_of=flexible.last_day_of,
        last_done=flexible.last_done,
        next_window=flexible.next_window,
        tally_falls_at=tally_falls_at,
        from_script=from_script,
        is_refresh=is_refresh,
        zone_names=zone_names,
        today=wording.today,
        language_choices=wording.language_choices,
        week_start_choices=wording.week_start_choices,
        calendar=lambda: me().calendar,
        at_a_glance=at_a_glance,
        clock_is_down=lambda: is_outage(at_a_glance().last_tick_at, now()),
        way_back=way_back,
        here=here,
        shown=shown,
        unshown=unshown,
        url_with=wording.url_with,
        is_to_come=lambda moment: moment is not None and moment > now(),
        nag_choices=nag_choices,
        escalation_choices=escalation_choices,
        has_mail=app.config["SETTINGS"].mail is not None,
        has_passwords=app.config["SETTINGS"].passwords,
        provider_name=app.config["SETTINGS"].oidc and app.config["SETTINGS"].oidc.name,
        FEASTS=feast_labels.FEASTS,
        CHOICES=wording.CHOICES,
        WEEKDAYS=words.WEEKDAYS,
        MONTHS=words.MONTHS,
    )
