SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.answers (
    key text NOT NULL,
    user_id bigint,
    created_at timestamp without time zone NOT NULL,
    sealed text NOT NULL
);
CREATE TABLE public.changes (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    at timestamp without time zone NOT NULL,
    said text,
    undoes bigint
);
CREATE SEQUENCE public.changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.changes_id_seq OWNED BY public.changes.id;
CREATE TABLE public.channels (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    type text NOT NULL,
    name text NOT NULL,
    url text,
    secrets json NOT NULL,
    kinds json NOT NULL,
    site text NOT NULL,
    login_id bigint,
    created_at timestamp without time zone NOT NULL,
    listening_since timestamp without time zone,
    summary_day date,
    wake_at timestamp without time zone,
    notice_id bigint
);
CREATE SEQUENCE public.channels_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.channels_id_seq OWNED BY public.channels.id;
CREATE TABLE public.clock_processes (
    id text NOT NULL,
    command text NOT NULL,
    host text NOT NULL,
    pid bigint NOT NULL,
    started_at timestamp without time zone NOT NULL,
    seen_at timestamp without time zone NOT NULL
);
CREATE TABLE public.dav_calendars (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    list_id bigint,
    slug text,
    properties json NOT NULL
);
CREATE SEQUENCE public.dav_calendars_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.dav_calendars_id_seq OWNED BY public.dav_calendars.id;
CREATE TABLE public.dav_hidden (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    todo_id bigint NOT NULL,
    closed_at timestamp without time zone,
    token_id bigint NOT NULL,
    was_open boolean NOT NULL
);
CREATE SEQUENCE public.dav_hidden_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.dav_hidden_id_seq OWNED BY public.dav_hidden.id;
CREATE TABLE public.dav_readings (
    id bigint NOT NULL,
    token_id bigint NOT NULL,
    uid text NOT NULL,
    versions text NOT NULL,
    read_at timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.dav_readings_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.dav_readings_id_seq OWNED BY public.dav_readings.id;
CREATE TABLE public.dav_resources (
    id bigint NOT NULL,
    key text NOT NULL,
    todo_id bigint,
    task_id bigint,
    uid text,
    name text,
    kept text NOT NULL,
    puts bigint NOT NULL,
    sent json NOT NULL
);
CREATE SEQUENCE public.dav_resources_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.dav_resources_id_seq OWNED BY public.dav_resources.id;
CREATE TABLE public.dav_snapshots (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    slug text NOT NULL,
    token text NOT NULL,
    ctag text NOT NULL,
    etags bytea NOT NULL,
    created_at timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.dav_snapshots_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.dav_snapshots_id_seq OWNED BY public.dav_snapshots.id;
CREATE TABLE public.deliveries (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    channel_id bigint,
    todo_id bigint,
    type text NOT NULL,
    occasion text,
    said text,
    part_of bigint,
    status text NOT NULL,
    reason text,
    result text,
    attempts bigint DEFAULT '0'::bigint NOT NULL,
    created_at timestamp without time zone NOT NULL,
    due_at timestamp without time zone NOT NULL,
    expires_at timestamp without time zone,
    sending_until timestamp without time zone,
    tried_at timestamp without time zone
);
CREATE SEQUENCE public.deliveries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.deliveries_id_seq OWNED BY public.deliveries.id;
CREATE TABLE public.edits (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    change_id bigint,
    at timestamp without time zone NOT NULL,
    by_name text NOT NULL,
    table_name text NOT NULL,
    row_id bigint NOT NULL,
    kind text NOT NULL,
    fields json NOT NULL,
    title text
);
CREATE SEQUENCE public.edits_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.edits_id_seq OWNED BY public.edits.id;
CREATE TABLE public.feeds (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    secret_hash text NOT NULL,
    created_at timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.feeds_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.feeds_id_seq OWNED BY public.feeds.id;
CREATE TABLE public.handovers (
    id bigint NOT NULL,
    task_id bigint NOT NULL,
    user_id bigint,
    at timestamp without time zone NOT NULL,
    day date NOT NULL
);
CREATE SEQUENCE public.handovers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.handovers_id_seq OWNED BY public.handovers.id;
CREATE TABLE public.held_days (
    id bigint NOT NULL,
    task_id bigint NOT NULL,
    day date NOT NULL
);
CREATE SEQUENCE public.held_days_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.held_days_id_seq OWNED BY public.held_days.id;
CREATE TABLE public.imported (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    fingerprint text NOT NULL,
    task_id bigint
);
CREATE SEQUENCE public.imported_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.imported_id_seq OWNED BY public.imported.id;
CREATE TABLE public.installation (
    id bigint NOT NULL,
    name text NOT NULL
);
CREATE SEQUENCE public.installation_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.installation_id_seq OWNED BY public.installation.id;
CREATE TABLE public.invitations (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    secret_hash text NOT NULL,
    created_at timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.invitations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.invitations_id_seq OWNED BY public.invitations.id;
CREATE TABLE public.list_invitations (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    list_id bigint NOT NULL,
    secret_hash text NOT NULL,
    created_at timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.list_invitations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.list_invitations_id_seq OWNED BY public.list_invitations.id;
CREATE TABLE public.lists (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    name text NOT NULL,
    colour text
);
CREATE SEQUENCE public.lists_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.lists_id_seq OWNED BY public.lists.id;
CREATE TABLE public.logins (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    last_used_at timestamp without time zone NOT NULL,
    browser text NOT NULL,
    zone text,
    secret_hash text NOT NULL,
    created_at timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.logins_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.logins_id_seq OWNED BY public.logins.id;
CREATE TABLE public.members (
    id bigint NOT NULL,
    list_id bigint NOT NULL,
    household_id bigint,
    user_id bigint,
    name text NOT NULL,
    owner boolean NOT NULL,
    left_at timestamp without time zone
);
CREATE SEQUENCE public.members_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.members_id_seq OWNED BY public.members.id;
CREATE TABLE public.outages (
    id bigint NOT NULL,
    started_at timestamp without time zone NOT NULL,
    ended_at timestamp without time zone NOT NULL,
    restart boolean NOT NULL
);
CREATE SEQUENCE public.outages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.outages_id_seq OWNED BY public.outages.id;
CREATE TABLE public.pauses (
    id bigint NOT NULL,
    task_id bigint NOT NULL,
    state text NOT NULL,
    started_at timestamp without time zone NOT NULL,
    ended_at timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.pauses_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pauses_id_seq OWNED BY public.pauses.id;
CREATE TABLE public.pulse (
    id bigint NOT NULL,
    last_tick_at timestamp without time zone,
    last_catch_up_at timestamp without time zone,
    outage_ended_at timestamp without time zone,
    zone_rules text
);
CREATE SEQUENCE public.pulse_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.pulse_id_seq OWNED BY public.pulse.id;
CREATE TABLE public.push_key (
    id bigint NOT NULL,
    secret text NOT NULL
);
CREATE SEQUENCE public.push_key_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.push_key_id_seq OWNED BY public.push_key.id;
CREATE TABLE public.reminders (
    id bigint NOT NULL,
    at timestamp without time zone NOT NULL,
    key text NOT NULL,
    held timestamp without time zone
);
CREATE TABLE public.reset_links (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    secret_hash text NOT NULL,
    created_at timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.reset_links_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.reset_links_id_seq OWNED BY public.reset_links.id;
CREATE TABLE public.runs (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    task_id bigint NOT NULL,
    scheduled_for timestamp without time zone,
    due_at timestamp without time zone NOT NULL,
    through timestamp without time zone,
    status text NOT NULL,
    reason text,
    created_at timestamp without time zone NOT NULL,
    started_at timestamp without time zone,
    ended_at timestamp without time zone,
    deadline_at timestamp without time zone,
    target text,
    worker text,
    result text,
    output text,
    wall timestamp without time zone,
    seen timestamp without time zone,
    seen_through timestamp without time zone,
    ahead boolean DEFAULT false NOT NULL,
    whole_day boolean,
    alive_at timestamp without time zone
);
CREATE SEQUENCE public.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.runs_id_seq OWNED BY public.runs.id;
CREATE TABLE public.tasks (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    title text NOT NULL,
    notes text NOT NULL,
    checklist text NOT NULL,
    list_id bigint,
    schedule text NOT NULL,
    schedule_set_at timestamp without time zone NOT NULL,
    cron text NOT NULL,
    zone text,
    missed text NOT NULL,
    if_open text NOT NULL,
    days_early bigint NOT NULL,
    essential boolean NOT NULL,
    automation boolean NOT NULL,
    action json NOT NULL,
    signing_secret text,
    stop_on_fail boolean NOT NULL,
    state text NOT NULL,
    stopped_because text,
    halted_at timestamp without time zone,
    paused_until date,
    wake_at timestamp without time zone,
    next_run_at timestamp without time zone,
    next_run_wall timestamp without time zone,
    next_run_owed boolean NOT NULL,
    dormant boolean NOT NULL,
    created_at timestamp without time zone NOT NULL,
    deleted_at timestamp without time zone,
    version bigint DEFAULT '1'::bigint NOT NULL,
    handled text,
    health text,
    trouble text,
    troubles bigint DEFAULT '0'::bigint NOT NULL,
    due_within text,
    flagged boolean DEFAULT false NOT NULL,
    grace bigint,
    ping_secret text,
    ping_started_at timestamp without time zone,
    remind_before text,
    nag_every bigint,
    reminders_set_at timestamp without time zone,
    turns text,
    turn_by text DEFAULT 'each'::text NOT NULL,
    turn_progress text,
    escalate_after bigint,
    daily_todos bigint,
    daily_bytes bigint
);
CREATE SEQUENCE public.tasks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.tasks_id_seq OWNED BY public.tasks.id;
CREATE TABLE public.todos (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    title text NOT NULL,
    notes text DEFAULT ''::text NOT NULL,
    checklist text DEFAULT ''::text NOT NULL,
    flagged boolean DEFAULT false NOT NULL,
    list_id bigint,
    "position" double precision,
    state text DEFAULT 'open'::text NOT NULL,
    due_date date,
    due_time time without time zone,
    shows_on date,
    task_id bigint,
    scheduled_for timestamp without time zone,
    filled_for timestamp without time zone,
    edited boolean DEFAULT false NOT NULL,
    notice boolean DEFAULT false NOT NULL,
    created_at timestamp without time zone NOT NULL,
    touched_at timestamp without time zone,
    closed_at timestamp without time zone,
    deleted_at timestamp without time zone,
    version bigint DEFAULT '1'::bigint NOT NULL,
    import_key text,
    remind_before text,
    nag_every bigint,
    snoozed_until timestamp without time zone,
    escalate_after bigint,
    assignee_id bigint,
    closed_by text,
    credited_id bigint,
    occurrence_key text
);
CREATE SEQUENCE public.todos_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.todos_id_seq OWNED BY public.todos.id;
CREATE TABLE public.tokens (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    name text NOT NULL,
    last_used_at timestamp without time zone,
    secret_hash text NOT NULL,
    created_at timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.tokens_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.tokens_id_seq OWNED BY public.tokens.id;
CREATE TABLE public.uploads (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    name text NOT NULL,
    content bytea NOT NULL,
    created_at timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.uploads_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.uploads_id_seq OWNED BY public.uploads.id;
CREATE TABLE public.users (
    id bigint NOT NULL,
    email text NOT NULL,
    password_hash text NOT NULL,
    admin boolean NOT NULL,
    disabled boolean NOT NULL,
    zone text NOT NULL,
    zone_fixed boolean NOT NULL,
    previous_zone text,
    date_format text NOT NULL,
    holidays text,
    away_from date,
    away_until date,
    created_at timestamp without time zone NOT NULL,
    last_seen_at timestamp without time zone NOT NULL,
    returned_at timestamp without time zone,
    welcomed_at timestamp without time zone,
    left_at timestamp without time zone,
    summary_at time without time zone DEFAULT '08:00:00'::time without time zone,
    has_channel boolean DEFAULT false NOT NULL,
    was_offered_channel boolean DEFAULT false NOT NULL,
    kind text DEFAULT 'account'::text NOT NULL,
    chosen_name text,
    absences text,
    synced_at timestamp without time zone
);
CREATE SEQUENCE public.users_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.users_id_seq OWNED BY public.users.id;
ALTER TABLE ONLY public.changes ALTER COLUMN id SET DEFAULT nextval('public.changes_id_seq'::regclass);
ALTER TABLE ONLY public.channels ALTER COLUMN id SET DEFAULT nextval('public.channels_id_seq'::regclass);
ALTER TABLE ONLY public.dav_calendars ALTER COLUMN id SET DEFAULT nextval('public.dav_calendars_id_seq'::regclass);
ALTER TABLE ONLY public.dav_hidden ALTER COLUMN id SET DEFAULT nextval('public.dav_hidden_id_seq'::regclass);
ALTER TABLE ONLY public.dav_readings ALTER COLUMN id SET DEFAULT nextval('public.dav_readings_id_seq'::regclass);
ALTER TABLE ONLY public.dav_resources ALTER COLUMN id SET DEFAULT nextval('public.dav_resources_id_seq'::regclass);
ALTER TABLE ONLY public.dav_snapshots ALTER COLUMN id SET DEFAULT nextval('public.dav_snapshots_id_seq'::regclass);
ALTER TABLE ONLY public.deliveries ALTER COLUMN id SET DEFAULT nextval('public.deliveries_id_seq'::regclass);
ALTER TABLE ONLY public.edits ALTER COLUMN id SET DEFAULT nextval('public.edits_id_seq'::regclass);
ALTER TABLE ONLY public.feeds ALTER COLUMN id SET DEFAULT nextval('public.feeds_id_seq'::regclass);
ALTER TABLE ONLY public.handovers ALTER COLUMN id SET DEFAULT nextval('public.handovers_id_seq'::regclass);
ALTER TABLE ONLY public.held_days ALTER COLUMN id SET DEFAULT nextval('public.held_days_id_seq'::regclass);
ALTER TABLE ONLY public.imported ALTER COLUMN id SET DEFAULT nextval('public.imported_id_seq'::regclass);
ALTER TABLE ONLY public.installation ALTER COLUMN id SET DEFAULT nextval('public.installation_id_seq'::regclass);
ALTER TABLE ONLY public.invitations ALTER COLUMN id SET DEFAULT nextval('public.invitations_id_seq'::regclass);
ALTER TABLE ONLY public.list_invitations ALTER COLUMN id SET DEFAULT nextval('public.list_invitations_id_seq'::regclass);
ALTER TABLE ONLY public.lists ALTER COLUMN id SET DEFAULT nextval('public.lists_id_seq'::regclass);
ALTER TABLE ONLY public.logins ALTER COLUMN id SET DEFAULT nextval('public.logins_id_seq'::regclass);
ALTER TABLE ONLY public.members ALTER COLUMN id SET DEFAULT nextval('public.members_id_seq'::regclass);
ALTER TABLE ONLY public.outages ALTER COLUMN id SET DEFAULT nextval('public.outages_id_seq'::regclass);
ALTER TABLE ONLY public.pauses ALTER COLUMN id SET DEFAULT nextval('public.pauses_id_seq'::regclass);
ALTER TABLE ONLY public.pulse ALTER COLUMN id SET DEFAULT nextval('public.pulse_id_seq'::regclass);
ALTER TABLE ONLY public.push_key ALTER COLUMN id SET DEFAULT nextval('public.push_key_id_seq'::regclass);
ALTER TABLE ONLY public.reset_links ALTER COLUMN id SET DEFAULT nextval('public.reset_links_id_seq'::regclass);
ALTER TABLE ONLY public.runs ALTER COLUMN id SET DEFAULT nextval('public.runs_id_seq'::regclass);
ALTER TABLE ONLY public.tasks ALTER COLUMN id SET DEFAULT nextval('public.tasks_id_seq'::regclass);
ALTER TABLE ONLY public.todos ALTER COLUMN id SET DEFAULT nextval('public.todos_id_seq'::regclass);
ALTER TABLE ONLY public.tokens ALTER COLUMN id SET DEFAULT nextval('public.tokens_id_seq'::regclass);
ALTER TABLE ONLY public.uploads ALTER COLUMN id SET DEFAULT nextval('public.uploads_id_seq'::regclass);
ALTER TABLE ONLY public.users ALTER COLUMN id SET DEFAULT nextval('public.users_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES
	('0010');
INSERT INTO public.changes VALUES
	(1, 1, '2026-10-07 05:00:00', NULL, NULL),
	(2, 2, '2026-10-07 05:00:00', NULL, NULL),
	(3, 1, '2026-10-07 05:00:00', NULL, NULL),
	(4, 2, '2026-10-07 05:00:00', NULL, NULL),
	(5, 3, '2026-10-07 05:00:00', NULL, NULL),
	(6, 4, '2026-10-07 05:00:00', NULL, NULL),
	(7, 1, '2026-10-07 05:00:00', NULL, NULL),
	(8, 1, '2026-10-07 05:00:00', NULL, NULL),
	(9, 1, '2026-10-07 05:00:00', NULL, NULL),
	(10, 1, '2026-10-07 05:00:00', NULL, NULL),
	(11, 1, '2026-10-07 05:00:00', NULL, NULL),
	(12, 1, '2026-10-07 05:00:00', NULL, NULL),
	(13, 1, '2026-10-07 05:00:00', NULL, NULL),
	(14, 1, '2026-10-07 05:00:00', NULL, NULL),
	(15, 1, '2026-10-07 05:00:00', NULL, NULL),
	(16, 1, '2026-10-07 05:00:00', NULL, NULL),
	(17, 1, '2026-10-07 05:00:00', NULL, NULL),
	(18, 1, '2026-10-07 05:00:00', NULL, NULL),
	(19, 1, '2026-10-07 05:00:00', NULL, NULL),
	(20, 1, '2026-10-07 05:00:00', NULL, NULL),
	(21, 2, '2026-10-07 05:00:00', NULL, NULL),
	(22, 2, '2026-10-07 05:00:00', NULL, NULL),
	(23, 4, '2026-10-07 05:00:00', NULL, NULL),
	(24, 4, '2026-10-07 05:00:00', NULL, NULL),
	(25, 4, '2026-10-07 05:00:00', NULL, NULL),
	(26, 1, '2026-10-07 05:00:00', NULL, NULL),
	(27, 1, '2026-10-07 05:00:00', NULL, NULL),
	(28, 1, '2026-10-07 05:00:00', NULL, NULL),
	(29, 1, '2026-10-07 05:00:00', NULL, NULL),
	(30, 1, '2026-10-07 05:00:00', NULL, NULL),
	(31, 1, '2026-10-07 05:00:00', NULL, NULL),
	(32, 1, '2026-10-07 05:00:00', NULL, NULL),
	(33, 1, '2026-10-07 05:00:00', NULL, NULL),
	(34, 1, '2026-10-07 05:00:00', NULL, NULL),
	(35, 1, '2026-10-07 05:00:00', 'Imported 1 task, 0 open to-dos and 0 finished.', NULL),
	(36, 1, '2026-10-07 05:00:00', NULL, NULL),
	(37, 1, '2026-10-07 17:00:01', NULL, NULL),
	(38, 1, '2026-10-07 17:00:01', NULL, NULL),
	(39, 1, '2026-10-07 17:00:01', NULL, NULL),
	(40, 1, '2026-10-07 17:00:01', NULL, NULL),
	(41, 2, '2026-10-07 17:00:01', NULL, NULL),
	(42, 3, '2026-10-07 17:00:01', NULL, NULL),
	(43, 1, '2026-10-07 17:00:01', NULL, NULL),
	(44, 3, '2026-10-07 17:00:01', NULL, NULL),
	(45, 3, '2026-10-07 17:01:01', NULL, NULL),
	(46, 2, '2026-10-08 17:00:01', NULL, NULL),
	(47, 3, '2026-10-09 17:00:01', NULL, NULL),
	(48, 1, '2026-10-09 17:00:01', NULL, NULL),
	(49, 1, '2026-10-09 17:00:01', NULL, NULL),
	(50, 1, '2026-10-09 17:00:01', NULL, NULL),
	(51, 1, '2026-10-10 17:00:01', NULL, NULL),
	(52, 1, '2026-10-10 17:00:01', NULL, NULL),
	(53, 1, '2026-10-10 17:00:01', NULL, NULL),
	(54, 1, '2026-10-10 17:00:01', NULL, NULL),
	(55, 3, '2026-10-10 17:00:01', NULL, NULL),
	(56, 4, '2026-10-10 17:00:01', NULL, NULL),
	(57, 2, '2026-10-11 17:00:01', NULL, NULL),
	(58, 2, '2026-10-11 17:00:01', NULL, NULL),
	(59, 2, '2026-10-11 17:00:01', NULL, NULL),
	(60, 2, '2026-10-11 17:00:01', NULL, NULL),
	(61, 1, '2026-10-12 17:00:01', NULL, NULL),
	(62, 1, '2026-10-12 17:00:01', NULL, NULL),
	(63, 1, '2026-10-13 17:00:01', NULL, NULL),
	(64, 2, '2026-10-13 17:01:01', NULL, NULL),
	(65, 1, '2026-10-13 17:02:01', NULL, NULL),
	(66, 1, '2026-10-13 17:02:01', NULL, NULL),
	(67, 2, '2026-10-13 17:02:01', NULL, NULL),
	(68, 1, '2026-10-14 05:00:00', NULL, NULL),
	(69, 1, '2026-10-14 05:01:00', NULL, NULL),
	(70, 2, '2026-10-14 05:02:00', NULL, NULL),
	(71, 1, '2026-10-14 05:03:00', NULL, NULL),
	(72, 2, '2026-10-14 05:04:00', NULL, NULL),
	(73, 1, '2026-10-14 05:05:00', NULL, NULL),
	(74, 2, '2026-10-14 05:05:00', NULL, NULL),
	(75, 1, '2026-10-14 05:05:00', NULL, NULL),
	(76, 2, '2026-10-14 05:05:00', NULL, NULL),
	(77, 1, '2026-10-14 05:05:00', NULL, NULL),
	(78, 1, '2026-10-14 05:05:00', NULL, NULL),
	(79, 1, '2026-10-14 05:05:00', NULL, NULL),
	(80, 1, '2026-10-14 05:05:00', NULL, NULL),
	(81, 1, '2026-10-14 05:05:00', NULL, NULL),
	(82, 1, '2026-10-14 05:05:00', NULL, NULL),
	(83, 1, '2026-10-14 05:05:00', NULL, NULL),
	(84, 1, '2026-10-14 05:05:00', NULL, NULL),
	(85, 1, '2026-10-14 05:05:00', NULL, NULL),
	(86, 1, '2026-10-14 05:05:00', NULL, NULL),
	(87, 1, '2026-10-14 05:05:00', NULL, NULL),
	(88, 1, '2026-10-14 05:05:00', NULL, NULL),
	(89, 1, '2026-10-14 05:05:00', NULL, NULL),
	(90, 1, '2026-10-14 05:05:00', NULL, NULL),
	(91, 1, '2026-10-14 05:05:00', NULL, NULL),
	(92, 1, '2026-10-14 05:05:00', NULL, NULL),
	(93, 1, '2026-10-14 05:06:00', NULL, NULL),
	(94, 2, '2026-10-14 05:06:00', NULL, NULL),
	(95, 1, '2026-10-14 05:06:00', NULL, NULL),
	(96, 1, '2026-10-14 05:06:00', NULL, NULL),
	(97, 1, '2026-10-14 05:07:00', NULL, NULL),
	(98, 1, '2026-10-14 05:07:00', NULL, NULL),
	(99, 1, '2026-10-14 05:07:00', NULL, NULL),
	(100, 1, '2026-10-14 17:02:01', NULL, NULL),
	(101, 1, '2026-10-14 17:03:01', '3 of 4 ticked.', NULL),
	(102, 1, '2026-10-14 17:04:01', 'Skipped the one for tomorrow.', NULL),
	(103, 1, '2026-10-14 17:10:00', NULL, NULL),
	(104, 1, '2026-10-14 17:10:00', NULL, NULL);
INSERT INTO public.channels VALUES
	(1, 1, 'webhook', 'Home server', 'http://127.0.0.1:39459/ok/ada/hook', '{"signing_secret": "whsec_9+nAqFBdWbwvLBLa7H5bPF6lBXwvqywh1bOAWp3vUNo="}', '["reminder", "summary", "alert", "assigned"]', 'http://todo.example.com', NULL, '2026-10-07 05:00:00', '2026-10-07 05:00:00', NULL, '2026-11-13 17:04:01.000001', NULL),
	(4, 1, 'webhook', 'Old server', 'http://127.0.0.1:39459/moved/hook', '{"signing_secret": "whsec_oIZxkqCiQV8NCXPQsanVSt0YnSbVc8ACIPDRVQHie80="}', '["reminder", "summary", "alert", "assigned"]', 'http://todo.example.com', NULL, '2026-10-12 17:00:01', '2026-10-12 17:00:01', NULL, '2026-11-13 17:04:01.000001', 35),
	(2, 2, 'webhook', 'the webhook at 127.0.0.1', 'http://127.0.0.1:39459/ok/bob/hook', '{"signing_secret": "whsec_hzKg5wpe5FP8lJ390xAo5VvJ56BZwSTn4Squj8goMiQ="}', '["summary", "assigned"]', 'http://todo.example.com', NULL, '2026-10-07 05:00:00', '2026-10-07 05:00:00', '2026-10-15', '2026-10-15 10:00:00', NULL),
	(3, 2, 'email', 'mail to bob@example.com', NULL, '{}', '["reminder", "summary", "alert", "assigned"]', 'http://todo.example.com', NULL, '2026-10-07 05:00:00', '2026-10-07 05:00:00', '2026-10-15', '2026-10-15 10:00:00', NULL);
INSERT INTO public.dav_hidden VALUES
	(1, 1, 59, '2026-10-14 05:07:00', 5, false);
INSERT INTO public.dav_readings VALUES
	(25, 5, 'todo-39.38b4e652e44da7f2', '1791954420:1791954240:1297a179.3275a257359ef2bb.1daebbbb.da8b93a.a4742b29.a47083a4.dfa2aff1.5dcee3b3.1262a4e9.83dcefb7.0 1791997800:1791997381:1297a179.caabcdb3cecdb142.1daebbbb.975fef51.a4742b29.a47083a4.dfa2aff1.5dcee3b3.1262a4e9.83dcefb7.9e74c0bc', '2026-10-14 17:10:00'),
	(2, 6, 'milk@laptop', '1791954360:0:ff2b09d5..744e6ba0.0.dfa2aff1.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.5a0da898 1791954360:946684800:ff2b09d5.814893320819edc2.744e6ba0.0.dfa2aff1.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.5a0da898', '2026-10-14 05:06:00'),
	(3, 5, 'choir@phone', '1791954360:0:da3d5b1a..6e5c468b.0.dac55794.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.d4837eb2 1791954360:1791954360:da3d5b1a.5f99648828063694.6e5c468b.0.dac55794.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.d4837eb2', '2026-10-14 05:06:00'),
	(1, 5, 'paint@phone', '1791954360:0:b3397b3..1dd9431f.0.f7560867.a47083a4.dfa2aff1.5dcee3b3.c9aa6045.dfa2aff1.43040340 1791954360:946684800:b3397b3.c5d0e34c5dd7cbaf.1dd9431f.0.f7560867.a47083a4.dfa2aff1.5dcee3b3.c9aa6045.dfa2aff1.43040340 1791997800:1791997321:b3397b3.4785e505ebba4ea2.1dd9431f.b96ac3a3.f7560867.a47083a4.dfa2aff1.5dcee3b3.c9aa6045.dfa2aff1.43040340', '2026-10-14 17:10:00'),
	(5, 5, 'cleared@phone', '1791954420:0:3a21c379..4bfdd297.0.dfa2aff1.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0 1791954420:946684800:3a21c379.4730173ba084b27b.4bfdd297.0.dfa2aff1.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0 1791954420:1791954420:3a21c379.6e8870d06c04f566.4bfdd297.0.dfa2aff1.102de0ab.674bed2f.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 05:07:00'),
	(6, 5, 'task-5-20261009.38b4e652e44da7f2', '1791954420:946684800:51e4fd3a.c245c6eb48d11985.dfef911e.0.dda8938d.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(7, 5, 'task-6-20261007.38b4e652e44da7f2', '1791954420:1791392401:fb5dc270.df7c087fd1fc47c4.d7efcc48.0.2dd007f9.102de0ab.637a2e80.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(8, 5, 'task-1-20261007T1900.38b4e652e44da7f2', '1791954420:1791392401:2b968ae9.ec7949e9af070c83.a3f0cb04.0.a3eb54ed.102de0ab.637a2e80.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(9, 5, 'task-1-20261009T1900.38b4e652e44da7f2', '1791954420:1791565201:c6e5bbb5.eb51ac4fb8b53521.4448e603.0.8369a246.102de0ab.ae291e47.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(10, 5, 'task-1-20261010T1900.38b4e652e44da7f2', '1791954420:1791392401:dc0a7760.00817603d27bf683.248f6fe6.0.d9b467db.db660d02.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(11, 5, 'task-4-20261010T1200.38b4e652e44da7f2', '1791954420:1791651601:6e28f398.3c5e2c81fd51198e.b1db3a34.0.a4c76183.102de0ab.e77629b2.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(12, 5, 'todo-10.38b4e652e44da7f2', '1791954420:1791392461:9e20bf65.edf83368aaf18b2e.78a95080.cec2e045.dfa2aff1.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(13, 5, 'task-2-20261008T0800.38b4e652e44da7f2', '1791954420:946684800:6e34e106.64c640cdfda29c39.26402779.0.6d980b24.db660d02.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(14, 5, 'task-1-20261008T1900.38b4e652e44da7f2', '1791954420:1791478801:5d965161.898e6c8050d3eafa.334fd695.0.2d0133d7.102de0ab.a7e8b959.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(15, 5, 'task-4-20261010T0800.38b4e652e44da7f2', '1791954420:1791651601:a6e7d038.c17f1b824a60cec0.e306f3e0.0.992d5f28.102de0ab.e77629b2.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(16, 5, 'task-6-20261011.38b4e652e44da7f2', '1791954420:1791738001:22c3fead.4c42dbb5fa73bd56.d7efcc48.0.dda8938d.102de0ab.daef3c8f.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(17, 5, 'task-4-20261011T0800.38b4e652e44da7f2', '1791954420:1791738001:3d943aec.8cd0aac09073036a.4571f854.0.3745ceb9.102de0ab.daef3c8f.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(18, 5, 'task-4-20261011T1200.38b4e652e44da7f2', '1791954420:1791738001:f55b194c.74b56ae02bd8a9d8.17ac3180.0.aaff012.102de0ab.daef3c8f.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(19, 5, 'task-1-20261011T1900.38b4e652e44da7f2', '1791954420:1791738001:47799db4.717fac09d6a03b81.53885f70.0.77dcf64a.102de0ab.daef3c8f.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(20, 5, 'task-2-20261012T0800.38b4e652e44da7f2', '1791954420:946684800:23e14ee.056270aad9573945.26402779.0.1e8d7a4b.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(21, 5, 'task-1-20261012T1900.38b4e652e44da7f2', '1791954420:1791824401:319ca489.65d100566df5ef48.ca810eca.0.5e1442b8.102de0ab.5b06b08e.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(22, 5, 'task-5-20261016.38b4e652e44da7f2', '1791954420:946684800:7079d90a.6250d4433869724f.dfef911e.0.a4742b29.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(23, 5, 'task-1-20261013T1900.38b4e652e44da7f2', '1791954420:1791910801:aaef4e5d.4ab81845d2157117.bd863e5c.0.f07cd329.102de0ab.518277c8.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(24, 5, 'task-3-20261013T1900.38b4e652e44da7f2', '1791954420:1791910921:922a4348.0189dc3c8723f02d.652dd9aa.ae30972a.f07cd329.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(26, 5, 'task-1-20261017T1900.38b4e652e44da7f2', '1791954420:1791954300:aab3efce.55d34287e7938b8b.baebfa45.0.244d9fae.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(27, 5, 'task-1-20261018T1900.38b4e652e44da7f2', '1791954420:1791954300:dcb33446.c5b88750e97faf22.2a54e7d4.0.aaa7f894.db660d02.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(28, 5, 'task-4-20261017T1200.38b4e652e44da7f2', '1791954420:1791954300:18916b36.fc9d3260f0895818.747c04ba.0.593e99f6.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(29, 5, 'task-2-20261026T0800.38b4e652e44da7f2', '1791954420:1791954300:5a7c1c55.4a92b7eb5449e2d0.26402779.0.44b0b4cd.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(30, 5, 'task-3-20261020T1900.38b4e652e44da7f2', '1791954420:1791954300:bcd1d35d.15704e5e57c5bdaa.652dd9aa.ab8cfd2d.8a2e3c5f.db660d02.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(31, 5, 'todo-48.38b4e652e44da7f2', '1791954420:946684800:b7fb9cd3.e6f07998f6c491dd.23e2abff.0.adc26702.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(4, 5, 'drill@phone', '1791954360:0:cf91cfc5..14c00038.0.dfa2aff1.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.36ec348b 1791954360:946684800:cf91cfc5.c49e26ab84640d3b.14c00038.0.dfa2aff1.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.36ec348b 1791997800:1791954420:cf91cfc5.f1d442de64ee8083.14c00038.0.dfa2aff1.102de0ab.674bed2f.ea0c4734.1262a4e9.dfa2aff1.36ec348b', '2026-10-14 17:10:00'),
	(32, 5, 'todo-53.38b4e652e44da7f2', '1791954420:946684800:9dce6fe5.df6de1886e524169.eb0ea9.0.d852b5c.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(33, 5, 'task-6-20261015.38b4e652e44da7f2', '1791954420:946684800:296b29ab.5eb8592b59a2260f.d7efcc48.0.dac55794.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(34, 5, 'task-5-20261023.38b4e652e44da7f2', '1791954420:946684800:37d53e44.109d04ed39d13ba9.dfef911e.0.f1e80457.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(36, 5, 'task-1-20261014T1900.38b4e652e44da7f2', '1791954420:946684800:dc56d6f3.580390d2aca05df1.23e2abff.0.d852b5c.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(37, 5, 'task-4-20261017T0800.38b4e652e44da7f2', '1791954420:946684800:d05e4896.e9565fdb22ac4607.26a1cd6e.0.64d4a75d.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 05:07:00'),
	(38, 5, 'milk@laptop', '1791954420:946684800:ff2b09d5.814893320819edc2.744e6ba0.0.dfa2aff1.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.5a0da898', '2026-10-14 05:07:00'),
	(39, 5, 'task-10-20261007T1200.38b4e652e44da7f2', '1791997800:1791392401:8b98addd.886415e60c8d5b35.7815b26f.0.de9852b5.102de0ab.637a2e80.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 17:10:00'),
	(40, 5, 'task-8-20261007T1900.38b4e652e44da7f2', '1791997800:1791392401:3958bb17.4edc27815795c338.39dd1f40.0.a3eb54ed.102de0ab.637a2e80.ea0c4734.ee809ac3.dfa2aff1.0', '2026-10-14 17:10:00'),
	(41, 5, 'todo-12.38b4e652e44da7f2', '1791997800:946684800:9bf4d4e6.a90e2b88c8186c8a.db02321c.ec884bce.bd6f1a68.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 17:10:00'),
	(42, 5, 'task-11-20261008T1200.38b4e652e44da7f2', '1791997800:946684800:c4273ff.71b52fb815ad9aae.d7791ba8.0.5072358f.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 17:10:00'),
	(43, 5, 'task-12-20261009T0800.38b4e652e44da7f2', '1791997800:946684800:96e1b234.2014bbc502b7236d.9aefd623.0.c3f09ab5.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 17:10:00'),
	(44, 5, 'todo-16.38b4e652e44da7f2', '1791997800:946684800:905c03e0.f9fc5ac64f2ad751.99ee2b11.14211d1d.ca682afe.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 17:10:00'),
	(45, 5, 'task-8-20261009T1900.38b4e652e44da7f2', '1791997800:1791565201:d42b8a4b.369f93276e1251bc.de653247.0.8369a246.102de0ab.ae291e47.ea0c4734.ee809ac3.dfa2aff1.0', '2026-10-14 17:10:00'),
	(46, 5, 'todo-20.38b4e652e44da7f2', '1791997800:946684800:3d7639cc.65d3f3c3739f6e09.e286ec97.d3a2c5c.aaafa31b.102de0ab.e77629b2.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 17:10:00'),
	(47, 5, 'todo-25.38b4e652e44da7f2', '1791997800:946684800:d98c582b.fd5e8feb7cdcf1b9.40c86773.5b608bda.dda8938d.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 17:10:00'),
	(48, 5, 'todo-29.38b4e652e44da7f2', '1791997800:946684800:c5752121.e0a5527e547f2efa.994df3fe.3f0c4ede.44a1c237.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 17:10:00'),
	(49, 5, 'task-8-20261012T1900.38b4e652e44da7f2', '1791997800:1791824401:23529577.847ead1af44bfd20.50acda8e.0.5e1442b8.102de0ab.5b06b08e.ea0c4734.ee809ac3.dfa2aff1.0', '2026-10-14 17:10:00'),
	(50, 5, 'todo-34.38b4e652e44da7f2', '1791997800:1791910921:e13c6e92.d1cee720267c2c8a.c0aa8671.26177f9f.33a6f2a1.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 17:10:00'),
	(51, 5, 'todo-35.38b4e652e44da7f2', '1791997800:946684800:e6ed873.9363f8bfaea714f0.dbd78fb8.cf65d29a.33a6f2a1.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 17:10:00'),
	(52, 5, 'task-8-20261016T1900.38b4e652e44da7f2', '1791997800:1791954300:230e34e4.ba33b2e13134dcaf.57c11e97.0.8a250e3f.102de0ab.50329928.ea0c4734.ee809ac3.dfa2aff1.0', '2026-10-14 17:10:00'),
	(53, 5, 'task-8-20261021T1900.38b4e652e44da7f2', '1791997800:1791954300:da90562.1ae4ea795354f326.e288d8f7.1d238bc6.4d1721cf.a47083a4.dfa2aff1.ea0c4734.ee809ac3.dfa2aff1.0', '2026-10-14 17:10:00'),
	(54, 5, 'todo-49.38b4e652e44da7f2', '1791997800:1791954300:58a92a32.bbb8dccd19004346.5fbfb541.0.adc26702.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 17:10:00'),
	(55, 5, 'todo-51.38b4e652e44da7f2', '1791997800:946684800:981a0466.c58a1193be10cf3d.121b94c2.0.d852b5c.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 17:10:00'),
	(56, 5, 'todo-52.38b4e652e44da7f2', '1791997800:946684800:729cd904.fe7b910c696b9c73.ccd8c668.0.70f62d04.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 17:10:00'),
	(57, 5, 'todo-54.38b4e652e44da7f2', '1791997800:946684800:7ce06581.d596c12ecae64a91.a33281a5.0.795a8a66.a47083a4.dfa2aff1.ea0c4734.379ee129.dfa2aff1.0', '2026-10-14 17:10:00'),
	(58, 5, 'task-8-20261014T1900.38b4e652e44da7f2', '1791997800:946684800:ce98e70d.1ff544881a707ea2.b9cf7fbb.0.d852b5c.a47083a4.dfa2aff1.ea0c4734.ee809ac3.dfa2aff1.0', '2026-10-14 17:10:00'),
	(59, 5, 'task-7-20261101T0900.38b4e652e44da7f2', '1791997800:946684800:b542fc3c.24e8fbf88654d2ec.66fcde1f.0.9de78912.a47083a4.dfa2aff1.5dcee3b3.379ee129.dfa2aff1.0', '2026-10-14 17:10:00'),
	(60, 5, 'task-10-20261017T1200.38b4e652e44da7f2', '1791997800:946684800:abdc8fa.f4f4fbc8d1f7a9ca.7815b26f.0.593e99f6.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 17:10:00'),
	(61, 5, 'task-11-20261022T1200.38b4e652e44da7f2', '1791997800:946684800:38562f3f.cc631b34dcdc3e53.d7791ba8.0.70fd1f64.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0', '2026-10-14 17:10:00'),
	(62, 5, 'todo-63.38b4e652e44da7f2', '1791997800:946684800:3e98e94c.b245f9027d1b64ea.a9d31735.0.dfa2aff1.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(63, 5, 'task-1-20261015T1900.38b4e652e44da7f2', '1791997800:946684800:47253c27.2ffa410b1a579b0e.54e59b69.0.a3edbacd.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(35, 5, 'task-2-20261015T0800.38b4e652e44da7f2', '1791954420:946684800:74878c40.22c808ca5c34982c.26402779.0.e374823e.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0 1791997800:1791997441:74878c40.1b1f2837c1599428.26402779.0.e374823e.db660d02.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(64, 6, 'task-5-20261009.38b4e652e44da7f2', '1791997800:946684800:51e4fd3a.c245c6eb48d11985.dfef911e.0.dda8938d.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(65, 6, 'task-6-20261007.38b4e652e44da7f2', '1791997800:1791392401:fb5dc270.df7c087fd1fc47c4.d7efcc48.0.2dd007f9.102de0ab.637a2e80.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(66, 6, 'task-1-20261007T1900.38b4e652e44da7f2', '1791997800:1791392401:2b968ae9.ec7949e9af070c83.a3f0cb04.0.a3eb54ed.102de0ab.637a2e80.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(67, 6, 'task-1-20261009T1900.38b4e652e44da7f2', '1791997800:1791565201:c6e5bbb5.eb51ac4fb8b53521.4448e603.0.8369a246.102de0ab.ae291e47.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(68, 6, 'task-1-20261010T1900.38b4e652e44da7f2', '1791997800:1791392401:dc0a7760.00817603d27bf683.248f6fe6.0.d9b467db.db660d02.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(69, 6, 'task-4-20261010T1200.38b4e652e44da7f2', '1791997800:1791651601:6e28f398.3c5e2c81fd51198e.b1db3a34.0.a4c76183.102de0ab.e77629b2.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(70, 6, 'todo-10.38b4e652e44da7f2', '1791997800:1791392461:9e20bf65.edf83368aaf18b2e.78a95080.cec2e045.dfa2aff1.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(71, 6, 'task-2-20261008T0800.38b4e652e44da7f2', '1791997800:946684800:6e34e106.64c640cdfda29c39.26402779.0.6d980b24.db660d02.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(72, 6, 'task-1-20261008T1900.38b4e652e44da7f2', '1791997800:1791478801:5d965161.898e6c8050d3eafa.334fd695.0.2d0133d7.102de0ab.a7e8b959.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(73, 6, 'task-4-20261010T0800.38b4e652e44da7f2', '1791997800:1791651601:a6e7d038.c17f1b824a60cec0.e306f3e0.0.992d5f28.102de0ab.e77629b2.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(74, 6, 'task-6-20261011.38b4e652e44da7f2', '1791997800:1791738001:22c3fead.4c42dbb5fa73bd56.d7efcc48.0.dda8938d.102de0ab.daef3c8f.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(75, 6, 'task-4-20261011T0800.38b4e652e44da7f2', '1791997800:1791738001:3d943aec.8cd0aac09073036a.4571f854.0.3745ceb9.102de0ab.daef3c8f.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(76, 6, 'task-4-20261011T1200.38b4e652e44da7f2', '1791997800:1791738001:f55b194c.74b56ae02bd8a9d8.17ac3180.0.aaff012.102de0ab.daef3c8f.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(77, 6, 'task-1-20261011T1900.38b4e652e44da7f2', '1791997800:1791738001:47799db4.717fac09d6a03b81.53885f70.0.77dcf64a.102de0ab.daef3c8f.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(78, 6, 'task-2-20261012T0800.38b4e652e44da7f2', '1791997800:946684800:23e14ee.056270aad9573945.26402779.0.1e8d7a4b.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(79, 6, 'task-1-20261012T1900.38b4e652e44da7f2', '1791997800:1791824401:319ca489.65d100566df5ef48.ca810eca.0.5e1442b8.102de0ab.5b06b08e.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(80, 6, 'task-5-20261016.38b4e652e44da7f2', '1791997800:946684800:7079d90a.6250d4433869724f.dfef911e.0.a4742b29.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(81, 6, 'task-1-20261013T1900.38b4e652e44da7f2', '1791997800:1791910801:aaef4e5d.4ab81845d2157117.bd863e5c.0.f07cd329.102de0ab.518277c8.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(82, 6, 'task-3-20261013T1900.38b4e652e44da7f2', '1791997800:1791910921:922a4348.0189dc3c8723f02d.652dd9aa.ae30972a.f07cd329.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(83, 6, 'todo-39.38b4e652e44da7f2', '1791997800:1791997381:1297a179.caabcdb3cecdb142.1daebbbb.975fef51.a4742b29.a47083a4.dfa2aff1.5dcee3b3.1262a4e9.83dcefb7.9e74c0bc', '2026-10-14 17:10:00'),
	(84, 6, 'task-1-20261017T1900.38b4e652e44da7f2', '1791997800:1791954300:aab3efce.55d34287e7938b8b.baebfa45.0.244d9fae.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(85, 6, 'task-1-20261018T1900.38b4e652e44da7f2', '1791997800:1791954300:dcb33446.c5b88750e97faf22.2a54e7d4.0.aaa7f894.db660d02.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(86, 6, 'task-4-20261017T1200.38b4e652e44da7f2', '1791997800:1791954300:18916b36.fc9d3260f0895818.747c04ba.0.593e99f6.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(87, 6, 'task-2-20261026T0800.38b4e652e44da7f2', '1791997800:1791954300:5a7c1c55.4a92b7eb5449e2d0.26402779.0.44b0b4cd.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(88, 6, 'task-3-20261020T1900.38b4e652e44da7f2', '1791997800:1791954300:bcd1d35d.15704e5e57c5bdaa.652dd9aa.ab8cfd2d.8a2e3c5f.db660d02.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(89, 6, 'todo-48.38b4e652e44da7f2', '1791997800:946684800:b7fb9cd3.e6f07998f6c491dd.23e2abff.0.adc26702.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(90, 6, 'todo-53.38b4e652e44da7f2', '1791997800:946684800:9dce6fe5.df6de1886e524169.eb0ea9.0.d852b5c.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(91, 6, 'task-1-20261014T1900.38b4e652e44da7f2', '1791997800:946684800:dc56d6f3.580390d2aca05df1.23e2abff.0.d852b5c.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(92, 6, 'task-2-20261015T0800.38b4e652e44da7f2', '1791997800:1791997441:74878c40.1b1f2837c1599428.26402779.0.e374823e.db660d02.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(93, 6, 'todo-63.38b4e652e44da7f2', '1791997800:946684800:3e98e94c.b245f9027d1b64ea.a9d31735.0.dfa2aff1.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(94, 6, 'task-6-20261015.38b4e652e44da7f2', '1791997800:946684800:296b29ab.5eb8592b59a2260f.d7efcc48.0.dac55794.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(95, 6, 'task-5-20261023.38b4e652e44da7f2', '1791997800:946684800:37d53e44.109d04ed39d13ba9.dfef911e.0.f1e80457.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(96, 6, 'task-4-20261017T0800.38b4e652e44da7f2', '1791997800:946684800:d05e4896.e9565fdb22ac4607.26a1cd6e.0.64d4a75d.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00'),
	(97, 6, 'task-1-20261015T1900.38b4e652e44da7f2', '1791997800:946684800:47253c27.2ffa410b1a579b0e.54e59b69.0.a3edbacd.a47083a4.dfa2aff1.ea0c4734.1262a4e9.83dcefb7.0', '2026-10-14 17:10:00');
INSERT INTO public.dav_resources VALUES
	(1, 'todo-55', 55, NULL, 'paint@phone', 'paint@phone.ics', 'PRIORITY:3
CATEGORIES:Errands,Garden shed
CATEGORIES:Weekend
LOCATION:Bauhaus\, Wien
X-APPLE-SORT-ORDER:7
', 1, '{"5": {"base": "", "digests": ["1dd9431f", "0", "f7560867", "a47083a4", "dfa2aff1", "5dcee3b3", "c9aa6045", "dfa2aff1", "43040340"], "rule": "", "series": null}}'),
	(2, 'todo-56', 56, NULL, 'milk@laptop', 'milk@laptop.ics', 'CATEGORIES:Shopping
LOCATION:Market
', 1, '{"6": {"base": "", "digests": ["744e6ba0", "0", "dfa2aff1", "a47083a4", "dfa2aff1", "ea0c4734", "1262a4e9", "83dcefb7", "5a0da898"], "rule": "", "series": null}}'),
	(3, 'todo-57', 57, NULL, 'choir@phone', 'choir@phone.ics', 'CATEGORIES:Music
', 1, '{"5": {"base": "", "digests": ["6e5c468b", "0", "dac55794", "a47083a4", "dfa2aff1", "ea0c4734", "1262a4e9", "dfa2aff1", "d4837eb2"], "rule": "FREQ=WEEKLY", "series": {"overrides": []}}}'),
	(4, 'todo-58', 58, NULL, 'drill@phone', 'drill@phone.ics', 'CATEGORIES:Errands
', 2, '{"5": {"base": "cf91cfc5.c49e26ab84640d3b.14c00038.0.dfa2aff1.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.36ec348b", "digests": ["14c00038", "0", "dfa2aff1", "102de0ab", "dfa2aff1", "ea0c4734", "1262a4e9", "dfa2aff1", "36ec348b"], "rule": "", "series": null}}'),
	(5, 'todo-59', 59, NULL, 'cleared@phone', 'cleared@phone.ics', '', 3, '{"5": {"base": "3a21c379.4730173ba084b27b.4bfdd297.0.dfa2aff1.a47083a4.dfa2aff1.ea0c4734.1262a4e9.dfa2aff1.0", "digests": ["4bfdd297", "0", "dfa2aff1", "102de0ab", "dfa2aff1", "ea0c4734", "1262a4e9", "dfa2aff1", "0"], "rule": "", "series": null}}'),
	(6, 'todo-39', 39, NULL, NULL, NULL, 'CATEGORIES:Travel
', 1, '{"5": {"base": "1297a179.3275a257359ef2bb.1daebbbb.da8b93a.a4742b29.a47083a4.dfa2aff1.5dcee3b3.1262a4e9.83dcefb7.0", "digests": ["1daebbbb", "da8b93a", "a4742b29", "a47083a4", "dfa2aff1", "5dcee3b3", "1262a4e9", "83dcefb7", "9e74c0bc"], "rule": "", "series": null}}');
INSERT INTO public.dav_snapshots VALUES
	(1, 1, 'inbox', 'urn:x-recurring:sync:497208f70b8b96b14565f348990cab17', 'a2f04205b083062c47a1eed6', '\x78018594cb4e1c3110457f05f53a835c2f3fb2ca47cc928dcbae12a3200601bb28ff1e0f432b0d1ab9d5dbbac7b76f3dfe2cedf17c7afdf5f2787eb6fb537b5b7ede2d0f8b78299173c61c22c5c20fcbf2e36ee9afa7a7a7efa50e9d19bb4536cb21d3b5f4a59e9edfbf9772ca6212c4542b5bc56be97b7dfb7d8070c08011424847c010ee292b5b1434e65e93e37f6f394706b1185aeea224b728b04b711e9f0e0478aaa5d52d05562f79cf4b021574cd20b5975aed1605718fd25a2450e2de7a2393cf08afb9e0eaa51c439ee6820158b549404d48b16fbca42b04021c439943d8b2ab8f8c853b5adb40f2ea64643b87b0f5866984928a34a27c0b52f62063ecbc10a66880027acb098c64e74e3227ab1daa33ab770c379c00ef41c05d782c03d414066e3bb66b2610f7205a89140d082e7dae7ec309c21e04aa8dbd19a992b013c64fc8b99f0f809395a925186ace2d438e2dafc3fea18b139d176f525b64c7da93c0e63d9cad68944e4e8d12158f16ca5627b3f7ba8cf1334d63111cf48bae4c7416aa0826131e97c27cfb7fc4135d8766962e872735fc9a0bcd7c168ae459bd8e6600fb3a56973c79e65355736fad5fa69689b7fd1398f86c922b40213508cd695dedcb7b32ebbb5bd23224b1442d2dad87e54337cd454a6c30d6bf8eb35ecba5ef7fff01bfae9e1a', '2026-10-14 17:10:00'),
	(2, 1, 'list-1', 'urn:x-recurring:sync:d73f5c26e5d7d1ed542364ed1da7f380', '692ad418ca107ab84c56c14c', '\x78018596416e1e310885af12fdeba6020c18baea21b2ecc636b65425552225bbaa77af7f29d3cec21a1fe07df380079edfb75f3f5f9ebfbf94b78fd7b7af3fdbfbeddbc3edc7cd90cd532230f41e8d7edc6e5f1e6e1fe5fdf9111f094811203fa1037c4d56b9ab50678e9207fd87f4969dbd7b1990a1595a416c0731b7aecd4020522fa3ac20be83f42a581a8f6a5592102e20083b08cc6664851494ebd06539883b48c63c4a030f2d90aa2d9dd00ea212b3ffa21a43fa605b959376102ef3f3c612849211f30ac23b88182487a0d20a488c6539b283d01885112a16c95ea1af9c6cc3261289c972cf3e13697505d986ad4935cb02dde794069d634f47eced09ec32f6ca4d195a8c28e42df9c9c90141da41e674294329e19293b3ac20b28360c541967243719fcd59404877102e4e35cf0de2b9cb147082a4cf9ee0366c80e6d152b34c6900c50242db059c3905eed225cf3945399f023e9cc0ae9c361710ab111785d6dbb99c1304e972c4a949a766384210e7813a95f30f823b27d6620e78de02c809922ecb99f7e4da49e62a5a3a500d2b1ee711ff7392774eba8bca884a738f59e17c0a4e908d93d13c12290c309779594e3d916377fce2b568c4d2b457b6b8f7f49cf8438f7aa1579a4f04734aa69e89c7e2fb942ef4388ff28c57240f4cb59cd7560ffff9421f2337b03c0247e3dcf8f4fd438f78a1e7c614b5ca2839d5105de9e5422fbd9acc55152f741fc3a7fe355e1ff1f2958e6129a99532d02a1d59beebd2e5bc4aa92d6a9a4b1415f9b895771ddb85cfaef377c0dd8636768ce314dc7572359f181a1dcdb40b31ea319fbb4eaf7475e66a38500eaccafdbe667ffe02ad5b49a2', '2026-10-14 17:10:00'),
	(3, 2, 'list-1', 'urn:x-recurring:sync:d73f5c26e5d7d1ed542364ed1da7f380', '692ad418ca107ab84c56c14c', '\x78018596416e1e310885af12fdeba6020c18baea21b2ecc636b65425552225bbaa77af7f29d3cec21a1fe07df380079edfb75f3f5f9ebfbf94b78fd7b7af3fdbfbeddbc3edc7cd90cd532230f41e8d7edc6e5f1e6e1fe5fdf9111f094811203fa1037c4d56b9ab50678e9207fd87f4969dbd7b1990a1595a416c0731b7aecd4020522fa3ac20be83f42a581a8f6a5592102e20083b08cc6664851494ebd06539883b48c63c4a030f2d90aa2d9dd00ea212b3ffa21a43fa605b959376102ef3f3c612849211f30ac23b88182487a0d20a488c6539b283d01885112a16c95ea1af9c6cc3261289c972cf3e13697505d986ad4935cb02dde794069d634f47eced09ec32f6ca4d195a8c28e42df9c9c90141da41e674294329e19293b3ac20b28360c541967243719fcd59404877102e4e35cf0de2b9cb147082a4cf9ee0366c80e6d152b34c6900c50242db059c3905eed225cf3945399f023e9cc0ae9c361710ab111785d6dbb99c1304e972c4a949a766384210e7813a95f30f823b27d6620e78de02c809922ecb99f7e4da49e62a5a3a500d2b1ee711ff7392774eba8bca884a738f59e17c0a4e908d93d13c12290c309779594e3d916377fce2b568c4d2b457b6b8f7f49cf8438f7aa1579a4f04734aa69e89c7e2fb942ef4388ff28c57240f4cb59cd7560ffff9421f2337b03c0247e3dcf8f4fd438f78a1e7c614b5ca2839d5105de9e5422fbd9acc55152f741fc3a7fe355e1ff1f2958e6129a99532d02a1d59beebd2e5bc4aa92d6a9a4b1415f9b895771ddb85cfaef377c0dd8636768ce314dc7572359f181a1dcdb40b31ea319fbb4eaf7475e66a38500eaccafdbe667ffe02ad5b49a2', '2026-10-14 17:10:00');
INSERT INTO public.deliveries VALUES
	(36, 2, 3, 38, 'reminder', '38 20261013T1900-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-13 17:00:01', '2026-10-13 17:00:01', '2026-10-14 17:00:00', NULL, '2026-10-13 17:00:01'),
	(1, 2, 3, NULL, 'confirmation', NULL, NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-07 05:00:00', '2026-10-07 05:00:00', NULL, NULL, '2026-10-07 05:00:00'),
	(29, 1, 1, 31, 'reminder', '31 20261012T1900-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-12 17:00:01', '2026-10-12 17:00:01', '2026-10-13 17:00:00', NULL, '2026-10-12 17:00:01'),
	(18, 2, 2, NULL, 'summary', 'summary 2026-10-10', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-10 10:00:01', '2026-10-10 10:00:01', '2026-10-11 04:00:00', NULL, '2026-10-10 10:00:01'),
	(19, 2, 3, NULL, 'summary', 'summary 2026-10-10', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-10 10:00:01', '2026-10-10 10:00:01', '2026-10-11 04:00:00', NULL, '2026-10-10 10:00:01'),
	(2, 1, 1, 4, 'reminder', '4 20261007T1200-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-07 10:00:01', '2026-10-07 10:00:01', '2026-10-08 10:00:00', NULL, '2026-10-07 10:00:01'),
	(3, 2, 2, NULL, 'summary', 'summary 2026-10-07', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-07 10:00:01', '2026-10-07 10:00:01', '2026-10-08 04:00:00', NULL, '2026-10-07 10:00:01'),
	(4, 2, 3, NULL, 'summary', 'summary 2026-10-07', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-07 10:00:01', '2026-10-07 10:00:01', '2026-10-08 04:00:00', NULL, '2026-10-07 10:00:01'),
	(5, 1, 1, 6, 'reminder', '6 20261007T1900-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-07 17:00:01', '2026-10-07 17:00:01', '2026-10-08 17:00:00', NULL, '2026-10-07 17:00:01'),
	(20, 1, 1, 20, 'alert', NULL, '“Mended job” is working again', NULL, 'sent', NULL, NULL, 1, '2026-10-10 17:00:01', '2026-10-10 17:00:01', NULL, NULL, '2026-10-11 06:00:01'),
	(6, 1, 1, 11, 'reminder', '11 20261008T0800-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-08 06:00:01', '2026-10-08 06:00:01', '2026-10-09 06:00:00', NULL, '2026-10-08 06:00:01'),
	(7, 2, 3, 11, 'reminder', '11 20261008T0800-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-08 06:00:01', '2026-10-08 06:00:01', '2026-10-09 06:00:00', NULL, '2026-10-08 06:00:01'),
	(8, 1, 1, 12, 'alert', NULL, '“Stopped job” failed, and is stopped', NULL, 'sent', NULL, NULL, 1, '2026-10-08 06:00:01', '2026-10-08 06:00:01', NULL, NULL, '2026-10-08 06:00:01'),
	(10, 2, 2, NULL, 'summary', 'summary 2026-10-08', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-08 10:00:01', '2026-10-08 10:00:01', '2026-10-09 04:00:00', NULL, '2026-10-08 10:00:01'),
	(9, 1, 1, 13, 'reminder', '13 20261008T1200-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-08 10:00:01', '2026-10-08 10:00:01', '2026-10-09 10:00:00', NULL, '2026-10-08 10:00:01'),
	(11, 2, 3, NULL, 'summary', 'summary 2026-10-08', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-08 10:00:01', '2026-10-08 10:00:01', '2026-10-09 04:00:00', NULL, '2026-10-08 10:00:01'),
	(12, 1, 1, 16, 'alert', NULL, '“Missed job” did not run: the server was down', NULL, 'sent', NULL, NULL, 1, '2026-10-09 06:00:01', '2026-10-09 06:00:01', NULL, NULL, '2026-10-09 06:00:01'),
	(13, 1, 1, 15, 'reminder', '15 20261009T0800-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-09 06:00:01', '2026-10-09 06:00:01', '2026-10-10 06:00:00', NULL, '2026-10-09 06:00:01'),
	(21, 1, 1, 25, 'alert', NULL, '“Silent backup” has not reported in, but this site was down and may have missed it', NULL, 'sent', NULL, NULL, 1, '2026-10-11 10:00:01', '2026-10-11 10:00:01', NULL, NULL, '2026-10-11 10:00:01'),
	(22, 2, 2, NULL, 'summary', 'summary 2026-10-11', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-11 10:00:01', '2026-10-11 10:00:01', '2026-10-12 04:00:00', NULL, '2026-10-11 10:00:01'),
	(14, 2, 2, NULL, 'summary', 'summary 2026-10-09', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-09 10:00:01', '2026-10-09 10:00:01', '2026-10-10 04:00:00', NULL, '2026-10-09 10:00:01'),
	(15, 2, 3, NULL, 'summary', 'summary 2026-10-09', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-09 10:00:01', '2026-10-09 10:00:01', '2026-10-10 04:00:00', NULL, '2026-10-09 10:00:01'),
	(23, 2, 3, NULL, 'summary', 'summary 2026-10-11', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-11 10:00:01', '2026-10-11 10:00:01', '2026-10-12 04:00:00', NULL, '2026-10-11 10:00:01'),
	(16, 1, 1, 17, 'reminder', '17 20261009T1900-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-09 17:00:01', '2026-10-09 17:00:01', '2026-10-10 17:00:00', NULL, '2026-10-09 17:00:01'),
	(17, 1, 1, 20, 'alert', NULL, '“Mended job” failed', NULL, 'sent', NULL, NULL, 1, '2026-10-10 06:00:01', '2026-10-10 06:00:01', NULL, NULL, '2026-10-10 06:00:01'),
	(30, 1, 1, 34, 'alert', NULL, '“Retitled job” failed', NULL, 'sent', NULL, NULL, 1, '2026-10-13 06:00:01', '2026-10-13 06:00:01', NULL, NULL, '2026-10-13 06:00:01'),
	(31, 1, 4, 34, 'alert', NULL, '“Retitled job” failed', NULL, 'failed', 'refused', 'HTTP 302, and redirects are not followed', 1, '2026-10-13 06:00:01', '2026-10-13 06:00:01', NULL, NULL, '2026-10-13 06:00:01'),
	(25, 1, 1, 28, 'reminder', '28 20261012T0800-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-12 06:00:01', '2026-10-12 06:00:01', '2026-10-13 06:00:00', NULL, '2026-10-12 06:00:01'),
	(24, 2, 3, 27, 'reminder', '27 20261012T0800-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-12 06:00:01', '2026-10-12 06:00:01', '2026-10-13 06:00:00', NULL, '2026-10-12 06:00:01'),
	(26, 1, 1, 29, 'alert', NULL, '“Failing job” failed', NULL, 'sent', NULL, NULL, 1, '2026-10-12 06:00:01', '2026-10-12 06:00:01', NULL, NULL, '2026-10-12 06:00:01'),
	(32, 1, 1, 35, 'alert', NULL, 'Reminders: Old server cannot be reached', NULL, 'sent', NULL, NULL, 1, '2026-10-13 06:00:01', '2026-10-13 06:00:01', NULL, NULL, '2026-10-13 06:00:01'),
	(27, 2, 2, NULL, 'summary', 'summary 2026-10-12', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-12 10:00:01', '2026-10-12 10:00:01', '2026-10-13 04:00:00', NULL, '2026-10-12 10:00:01'),
	(28, 2, 3, NULL, 'summary', 'summary 2026-10-12', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-12 10:00:01', '2026-10-12 10:00:01', '2026-10-13 04:00:00', NULL, '2026-10-12 10:00:01'),
	(34, 2, 2, NULL, 'summary', 'summary 2026-10-13', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-13 10:00:01', '2026-10-13 10:00:01', '2026-10-14 04:00:00', NULL, '2026-10-13 10:00:01'),
	(33, 2, 3, 36, 'reminder', '36 20261013T0600-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-13 10:00:01', '2026-10-13 10:00:01', '2026-10-14 10:00:00', NULL, '2026-10-13 10:00:01'),
	(35, 2, 3, NULL, 'summary', 'summary 2026-10-13', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-13 10:00:01', '2026-10-13 10:00:01', '2026-10-14 04:00:00', NULL, '2026-10-13 10:00:01'),
	(38, 2, 3, 39, 'assigned', NULL, 'Ada', NULL, 'sent', NULL, NULL, 1, '2026-10-14 05:00:00', '2026-10-14 05:00:00', NULL, NULL, '2026-10-14 06:00:01'),
	(39, 2, 2, 53, 'assigned', NULL, 'Ada', NULL, 'sent', NULL, NULL, 1, '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, '2026-10-14 06:00:01'),
	(43, 1, 1, 52, 'reminder', '52 20261014T1200-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-14 10:00:01', '2026-10-14 10:00:01', '2026-10-15 10:00:00', NULL, '2026-10-14 10:00:01'),
	(44, 1, 4, 52, 'reminder', '52 20261014T1200-0', NULL, NULL, 'failed', 'refused', 'HTTP 302, and redirects are not followed', 1, '2026-10-14 10:00:01', '2026-10-14 10:00:01', '2026-10-15 10:00:00', NULL, '2026-10-14 10:00:01'),
	(40, 2, 3, 53, 'assigned', NULL, 'Ada', NULL, 'sent', NULL, NULL, 1, '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, '2026-10-14 06:00:01'),
	(37, 2, 2, 39, 'assigned', NULL, 'Ada', NULL, 'sent', NULL, NULL, 1, '2026-10-14 05:00:00', '2026-10-14 05:00:00', NULL, NULL, '2026-10-14 06:00:01'),
	(41, 1, 1, 38, 'reminder', '38 escalation 20261013T1900', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-14 06:00:01', '2026-10-14 06:00:01', '2026-10-14 18:00:00', NULL, '2026-10-14 06:00:01'),
	(42, 1, 4, 38, 'reminder', '38 escalation 20261013T1900', NULL, NULL, 'failed', 'refused', 'HTTP 302, and redirects are not followed', 1, '2026-10-14 06:00:01', '2026-10-14 06:00:01', '2026-10-14 18:00:00', NULL, '2026-10-14 06:00:01'),
	(45, 2, 2, NULL, 'summary', 'summary 2026-10-14', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-14 10:00:01', '2026-10-14 10:00:01', '2026-10-15 04:00:00', NULL, '2026-10-14 10:00:01'),
	(46, 2, 3, NULL, 'summary', 'summary 2026-10-14', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-14 10:00:01', '2026-10-14 10:00:01', '2026-10-15 04:00:00', NULL, '2026-10-14 10:00:01'),
	(52, 1, 1, NULL, 'test', NULL, NULL, NULL, 'pending', NULL, NULL, 0, '2026-10-14 17:10:00', '2026-10-14 17:10:00', NULL, NULL, NULL),
	(53, 2, 2, 63, 'assigned', NULL, 'Ada', NULL, 'pending', NULL, NULL, 0, '2026-10-14 17:10:00', '2026-10-14 17:10:00', NULL, NULL, NULL),
	(54, 2, 3, 63, 'assigned', NULL, 'Ada', NULL, 'pending', NULL, NULL, 0, '2026-10-14 17:10:00', '2026-10-14 17:10:00', NULL, NULL, NULL),
	(47, 1, 1, 61, 'reminder', '61 20261014T1900-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-14 17:00:01', '2026-10-14 17:00:01', '2026-10-15 17:00:00', NULL, '2026-10-14 17:00:01'),
	(48, 1, 4, 61, 'reminder', '61 20261014T1900-0', NULL, NULL, 'failed', 'refused', 'HTTP 302, and redirects are not followed', 1, '2026-10-14 17:00:01', '2026-10-14 17:00:01', '2026-10-15 17:00:00', NULL, '2026-10-14 17:00:01'),
	(49, 1, 1, 51, 'reminder', '51 20261014T1900-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-14 17:00:01', '2026-10-14 17:00:01', '2026-10-15 17:00:00', NULL, '2026-10-14 17:00:01'),
	(50, 1, 4, 51, 'reminder', '51 20261014T1900-0', NULL, NULL, 'failed', 'refused', 'HTTP 302, and redirects are not followed', 1, '2026-10-14 17:00:01', '2026-10-14 17:00:01', '2026-10-15 17:00:00', NULL, '2026-10-14 17:00:01'),
	(51, 2, 3, 53, 'reminder', '53 20261014T1900-0', NULL, NULL, 'sent', NULL, NULL, 1, '2026-10-14 17:00:01', '2026-10-14 17:00:01', '2026-10-15 17:00:00', NULL, '2026-10-14 17:00:01');
INSERT INTO public.edits VALUES
	(3, 1, 3, '2026-10-07 05:00:00', 'Ada', 'lists', 1, 'added', '{"name": [null, "Home"]}', NULL),
	(4, 5, 4, '2026-10-07 05:00:00', 'Bob', 'members', 2, 'added', '{"name": [null, "Bob"]}', 'Bob'),
	(5, 5, 5, '2026-10-07 05:00:00', 'Cy', 'members', 3, 'added', '{"name": [null, "Cy"]}', 'Cy'),
	(6, 5, 6, '2026-10-07 05:00:00', 'Dee', 'members', 4, 'added', '{"name": [null, "Dee"]}', 'Dee'),
	(7, 5, 7, '2026-10-07 05:00:00', 'Ada', 'members', 5, 'added', '{"name": [null, "Mia"]}', 'Mia'),
	(8, 1, 8, '2026-10-07 05:00:00', 'Ada', 'lists', 2, 'added', '{"name": [null, "Work"]}', NULL),
	(9, 5, 9, '2026-10-07 05:00:00', 'Ada', 'tasks', 1, 'added', '{"title": [null, "Dishes $date"], "list_id": [null, 1], "schedule": [null, "every day at 19:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 19 * * *"], "turns": [null, "1 2 3 5"], "turn_by": [null, "each"], "missed": [null, "auto"], "if_open": [null, "add"], "action": [null, {"type": "todo"}], "state": [null, "active"], "next_run_at": [null, "2026-10-07T17:00:00+00:00"], "next_run_wall": [null, "2026-10-07T19:00:00"]}', 'Dishes $date'),
	(10, 5, 10, '2026-10-07 05:00:00', 'Ada', 'tasks', 2, 'added', '{"title": [null, "Feed the cat"], "list_id": [null, 1], "schedule": [null, "every Monday and Thursday at 08:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 8 * * 1,4"], "turns": [null, "5 2 4"], "turn_by": [null, "week"], "missed": [null, "auto"], "if_open": [null, "replace"], "action": [null, {"type": "todo"}], "state": [null, "active"], "next_run_at": [null, "2026-10-08T06:00:00+00:00"], "next_run_wall": [null, "2026-10-08T08:00:00"]}', 'Feed the cat'),
	(11, 5, 11, '2026-10-07 05:00:00', 'Ada', 'tasks', 3, 'added', '{"title": [null, "Bins"], "checklist": [null, "[ ] Paper\n[ ] Glass\n[ ] Paper"], "list_id": [null, 1], "schedule": [null, "every Tuesday at 19:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 19 * * 2"], "turns": [null, "2 1"], "turn_by": [null, "each"], "escalate_after": [null, 60], "missed": [null, "auto"], "if_open": [null, "add"], "action": [null, {"type": "todo"}], "state": [null, "active"], "next_run_at": [null, "2026-10-13T17:00:00+00:00"], "next_run_wall": [null, "2026-10-13T19:00:00"]}', 'Bins'),
	(12, 5, 12, '2026-10-07 05:00:00', 'Ada', 'tasks', 4, 'added', '{"title": [null, "Walk $date $time"], "list_id": [null, 1], "schedule": [null, "every Saturday and Sunday at 08:00 and 12:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 8,12 * * 0,6"], "turns": [null, "1 2"], "turn_by": [null, "each"], "missed": [null, "auto"], "if_open": [null, "add"], "action": [null, {"type": "todo"}], "state": [null, "active"], "next_run_at": [null, "2026-10-10T06:00:00+00:00"], "next_run_wall": [null, "2026-10-10T08:00:00"]}', 'Walk $date $time'),
	(13, 5, 13, '2026-10-07 05:00:00', 'Ada', 'tasks', 5, 'added', '{"title":[null,"Change the sheets"],"list_id":[null,1],"schedule":[null,"every Friday"],"schedule_set_at":[null,"2026-10-07T05:00:00+00:00"],"cron":[null,"0 0 * * 5"],"due_within":[null,"2 days"],"turns":[null,"1 5 2"],"turn_by":[null,"each"],"turn_progress":[null,"[1, null, []]"],"missed":[null,"auto"],"if_open":[null,"add"],"days_early":[null,3],"action":[null,{"type":"todo"}],"state":[null,"active"],"next_run_at":[null,"2026-10-15T22:00:00+00:00"],"next_run_wall":[null,"2026-10-16T00:00:00"]}', 'Change the sheets'),
	(15, 5, 13, '2026-10-07 05:00:00', 'Ada', 'todos', 1, 'added', '{"title":[null,"Change the sheets"],"list_id":[null,1],"state":[null,"open"],"due_date":[null,"2026-10-11"],"shows_on":[null,"2026-10-06"],"task_id":[null,5],"scheduled_for":[null,"2026-10-08T22:00:00+00:00"],"filled_for":[null,"2026-10-09T00:00:00"],"assignee_id":[null,1],"due_time":[null,null]}', 'Change the sheets'),
	(16, 5, 14, '2026-10-07 05:00:00', 'Ada', 'tasks', 6, 'added', '{"title":[null,"Water the plants"],"list_id":[null,1],"schedule":[null,"4 days after done starting 2026-10-07"],"schedule_set_at":[null,"2026-10-07T05:00:00+00:00"],"turns":[null,"5 1"],"turn_by":[null,"each"],"turn_progress":[null,"[1, null, []]"],"missed":[null,"auto"],"if_open":[null,"add"],"action":[null,{"type":"todo"}],"state":[null,"active"]}', 'Water the plants'),
	(18, 5, 14, '2026-10-07 05:00:00', 'Ada', 'todos', 2, 'added', '{"title":[null,"Water the plants"],"list_id":[null,1],"state":[null,"open"],"due_date":[null,"2026-10-07"],"task_id":[null,6],"scheduled_for":[null,"2026-10-06T22:00:00+00:00"],"filled_for":[null,"2026-10-07T00:00:00"],"assignee_id":[null,5],"due_time":[null,null]}', 'Water the plants'),
	(19, 1, 15, '2026-10-07 05:00:00', 'Ada', 'tasks', 7, 'added', '{"title": [null, "Rent for $month"], "schedule": [null, "every month on the 1st at 09:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 9 1 * *"], "flagged": [null, true], "remind_before": [null, "1440 0"], "turn_by": [null, "each"], "missed": [null, "auto"], "if_open": [null, "add"], "days_early": [null, 5], "action": [null, {"type": "todo"}], "state": [null, "active"], "next_run_at": [null, "2026-11-01T08:00:00+00:00"], "next_run_wall": [null, "2026-11-01T09:00:00"]}', NULL),
	(20, 1, 16, '2026-10-07 05:00:00', 'Ada', 'tasks', 8, 'added', '{"title": [null, "Pills $date"], "schedule": [null, "every Monday, Wednesday and Friday at 19:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 19 * * 1,3,5"], "nag_every": [null, 720], "turn_by": [null, "each"], "missed": [null, "all"], "if_open": [null, "add"], "essential": [null, true], "action": [null, {"type": "todo"}], "state": [null, "active"], "next_run_at": [null, "2026-10-07T17:00:00+00:00"], "next_run_wall": [null, "2026-10-07T19:00:00"]}', NULL),
	(21, 1, 17, '2026-10-07 05:00:00', 'Ada', 'tasks', 9, 'added', '{"title": [null, "Report $date"], "notes": [null, "For **$weekday**"], "checklist": [null, "[ ] Draft\n[ ] Send"], "list_id": [null, 2], "schedule": [null, "every Monday or the workday after at 08:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "turn_by": [null, "each"], "missed": [null, "auto"], "if_open": [null, "wait"], "action": [null, {"type": "todo"}], "state": [null, "active"], "next_run_at": [null, "2026-10-12T06:00:00+00:00"], "next_run_wall": [null, "2026-10-12T08:00:00"]}', NULL),
	(22, 1, 18, '2026-10-07 05:00:00', 'Ada', 'tasks', 10, 'added', '{"title": [null, "Descale the kettle"], "schedule": [null, "10 days after done at 12:00 starting 2026-10-07"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "turn_by": [null, "each"], "missed": [null, "auto"], "if_open": [null, "add"], "action": [null, {"type": "todo"}], "state": [null, "active"], "next_run_at": [null, "2026-10-07T10:00:00+00:00"], "next_run_wall": [null, "2026-10-07T12:00:00"], "next_run_owed": [null, true]}', NULL),
	(23, 1, 19, '2026-10-07 05:00:00', 'Ada', 'tasks', 11, 'added', '{"title": [null, "Piano"], "schedule": [null, "every Thursday at 12:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 12 * * 4"], "turn_by": [null, "each"], "missed": [null, "auto"], "if_open": [null, "add"], "action": [null, {"type": "todo"}], "state": [null, "active"], "next_run_at": [null, "2026-10-08T10:00:00+00:00"], "next_run_wall": [null, "2026-10-08T12:00:00"]}', NULL),
	(24, 1, 20, '2026-10-07 05:00:00', 'Ada', 'tasks', 12, 'added', '{"title": [null, "Old habit"], "schedule": [null, "every Friday at 08:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 8 * * 5"], "turn_by": [null, "each"], "missed": [null, "auto"], "if_open": [null, "add"], "action": [null, {"type": "todo"}], "state": [null, "active"], "next_run_at": [null, "2026-10-09T06:00:00+00:00"], "next_run_wall": [null, "2026-10-09T08:00:00"]}', NULL),
	(25, 2, 21, '2026-10-07 05:00:00', 'Bob', 'tasks', 13, 'added', '{"title": [null, "Gym"], "schedule": [null, "every Tuesday at 06:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 6 * * 2"], "turn_by": [null, "each"], "missed": [null, "auto"], "if_open": [null, "add"], "action": [null, {"type": "todo"}], "state": [null, "active"], "next_run_at": [null, "2026-10-13T10:00:00+00:00"], "next_run_wall": [null, "2026-10-13T06:00:00"]}', NULL),
	(26, 2, 22, '2026-10-07 05:00:00', 'Bob', 'tasks', 14, 'added', '{"title": [null, "Timesheet"], "schedule": [null, "every month on the 12th or the workday after"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "turn_by": [null, "each"], "missed": [null, "auto"], "if_open": [null, "add"], "action": [null, {"type": "todo"}], "state": [null, "active"], "next_run_at": [null, "2026-10-13T04:00:00+00:00"], "next_run_wall": [null, "2026-10-13T00:00:00"]}', NULL),
	(27, 4, 23, '2026-10-07 05:00:00', 'Dee', 'tasks', 15, 'added', '{"title": [null, "\u30b9\u30c8\u30ec\u30c3\u30c1"], "schedule": [null, "every Tuesday and Saturday at 07:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 7 * * 2,6"], "turn_by": [null, "each"], "missed": [null, "auto"], "if_open": [null, "add"], "action": [null, {"type": "todo"}], "state": [null, "active"], "next_run_at": [null, "2026-10-09T22:00:00+00:00"], "next_run_wall": [null, "2026-10-10T07:00:00"]}', NULL),
	(28, 4, 24, '2026-10-07 05:00:00', 'Dee', 'tasks', 16, 'added', '{"title": [null, "\u5bb6\u8cc3 $month"], "schedule": [null, "every month on the 16th"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 0 16 * *"], "turn_by": [null, "each"], "missed": [null, "auto"], "if_open": [null, "add"], "action": [null, {"type": "todo"}], "state": [null, "active"], "next_run_at": [null, "2026-10-15T15:00:00+00:00"], "next_run_wall": [null, "2026-10-16T00:00:00"]}', NULL),
	(29, 4, 25, '2026-10-07 05:00:00', 'Dee', 'tasks', 17, 'added', '{"title": [null, "\u85ac"], "schedule": [null, "every Sunday"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 0 * * 0"], "turn_by": [null, "each"], "missed": [null, "auto"], "if_open": [null, "add"], "essential": [null, true], "action": [null, {"type": "todo"}], "state": [null, "active"], "next_run_at": [null, "2026-10-10T15:00:00+00:00"], "next_run_wall": [null, "2026-10-11T00:00:00"]}', NULL),
	(61, 5, 43, '2026-10-07 17:00:01', 'Ada', 'todos', 9, 'added', '{"title":[null,"Walk 2026-10-10 12:00"],"list_id":[null,1],"state":[null,"open"],"due_date":[null,"2026-10-10"],"due_time":[null,"12:00:00"],"touched_at":[null,"2026-10-07T17:00:01+00:00"],"task_id":[null,4],"scheduled_for":[null,"2026-10-10T10:00:00+00:00"],"filled_for":[null,"2026-10-10T12:00:00"],"assignee_id":[null,2]}', 'Walk 2026-10-10 12:00'),
	(36, 1, 32, '2026-10-07 05:00:00', 'Ada', 'tasks', 24, 'added', '{"title": [null, "Silent backup"], "schedule": [null, "every Sunday at 08:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 8 * * 0"], "zone": [null, "Europe/Vienna"], "turn_by": [null, "each"], "missed": [null, "skip"], "if_open": [null, "add"], "action": [null, {"type": "monitor", "grace": 3600}], "state": [null, "active"], "next_run_at": [null, "2026-10-11T06:00:00+00:00"], "next_run_wall": [null, "2026-10-11T08:00:00"]}', NULL),
	(37, 1, 33, '2026-10-07 05:00:00', 'Ada', 'tasks', 25, 'added', '{"title": [null, "New monitor"], "schedule": [null, "every month on the 20th at 08:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 8 20 * *"], "zone": [null, "Europe/Vienna"], "turn_by": [null, "each"], "missed": [null, "skip"], "if_open": [null, "add"], "action": [null, {"type": "monitor", "grace": 3600}], "state": [null, "active"], "next_run_at": [null, "2026-10-20T06:00:00+00:00"], "next_run_wall": [null, "2026-10-20T08:00:00"]}', NULL),
	(38, 1, 34, '2026-10-07 05:00:00', 'Ada', 'tasks', 26, 'added', '{"title":[null,"/usr/local/bin/rotate-logs"],"schedule":[null,"0 3 * * 0"],"schedule_set_at":[null,"2026-10-07T05:00:00+00:00"],"cron":[null,"0 3 * * 0"],"zone":[null,"Europe/Vienna"],"turn_by":[null,"each"],"missed":[null,"skip"],"if_open":[null,"add"],"action":[null,{"type":"monitor","grace":3600}],"state":[null,"paused"],"stopped_because":[null,"It is waiting for its first ping, and starts to watch when that comes."],"halted_at":[null,"2026-10-07T05:00:00+00:00"]}', NULL),
	(40, 1, 35, '2026-10-07 05:00:00', 'Ada', 'tasks', 27, 'added', '{"title":[null,"/usr/local/bin/vacuum"],"schedule":[null,"30 4 * * 6"],"schedule_set_at":[null,"2026-10-07T05:00:00+00:00"],"cron":[null,"30 4 * * 6"],"zone":[null,"Europe/Vienna"],"turn_by":[null,"each"],"missed":[null,"skip"],"if_open":[null,"add"],"action":[null,{"type":"monitor","grace":3600}],"state":[null,"paused"],"stopped_because":[null,"It is waiting for its first ping, and starts to watch when that comes."],"halted_at":[null,"2026-10-07T05:00:00+00:00"]}', NULL),
	(42, 1, 36, '2026-10-07 05:00:00', 'Ada', 'lists', 3, 'added', '{"name":[null,"Papers"]}', NULL),
	(43, 1, 36, '2026-10-07 05:00:00', 'Ada', 'tasks', 28, 'added', '{"title":[null,"Read the meter"],"list_id":[null,3],"schedule":[null,"every month on the 20th"],"schedule_set_at":[null,"2026-10-07T05:00:00+00:00"],"cron":[null,"0 0 20 * *"],"turn_by":[null,"each"],"missed":[null,"auto"],"if_open":[null,"add"],"action":[null,{"type":"todo"}],"state":[null,"active"],"next_run_at":[null,"2026-10-19T22:00:00+00:00"],"next_run_wall":[null,"2026-10-20T00:00:00"]}', NULL),
	(45, 1, 36, '2026-10-07 05:00:00', 'Ada', 'todos', 3, 'added', '{"imported": [null, true]}', NULL),
	(46, 5, 37, '2026-10-07 17:00:01', 'Ada', 'todos', 2, 'changed', '{"state":["open","done"],"touched_at":[null,"2026-10-07T17:00:01+00:00"],"closed_at":[null,"2026-10-07T17:00:01+00:00"],"closed_by":[null,"Ada"],"credited_id":[null,5]}', 'Water the plants'),
	(47, 5, 37, '2026-10-07 17:00:01', 'Ada', 'tasks', 6, 'changed', '{"next_run_at":[null,"2026-10-10T22:00:00+00:00"],"next_run_wall":[null,"2026-10-11T00:00:00"],"next_run_owed":[false,true]}', 'Water the plants'),
	(48, 1, 38, '2026-10-07 17:00:01', 'Ada', 'todos', 4, 'changed', '{"state":["open","done"],"touched_at":[null,"2026-10-07T17:00:01+00:00"],"closed_at":[null,"2026-10-07T17:00:01+00:00"],"closed_by":[null,"Ada"]}', NULL),
	(49, 1, 38, '2026-10-07 17:00:01', 'Ada', 'tasks', 10, 'changed', '{"next_run_at":[null,"2026-10-17T10:00:00+00:00"],"next_run_wall":[null,"2026-10-17T12:00:00"],"next_run_owed":[false,true]}', NULL),
	(50, 5, 39, '2026-10-07 17:00:01', 'Ada', 'todos', 5, 'changed', '{"state": ["open", "done"], "touched_at": [null, "2026-10-07T17:00:01+00:00"], "closed_at": [null, "2026-10-07T17:00:01+00:00"], "closed_by": [null, "Ada"], "credited_id": [null, 1]}', 'Dishes 2026-10-07'),
	(51, 1, 40, '2026-10-07 17:00:01', 'Ada', 'todos', 6, 'changed', '{"state": ["open", "done"], "touched_at": [null, "2026-10-07T17:00:01+00:00"], "closed_at": [null, "2026-10-07T17:00:01+00:00"], "closed_by": [null, "Ada"]}', NULL),
	(52, 5, 41, '2026-10-07 17:00:01', 'Bob', 'tasks', 1, 'changed', '{"turn_progress":["[1, null, []]","[1, null, [\"2026-10-09 19:00:00\"]]"]}', 'Dishes $date'),
	(54, 5, 41, '2026-10-07 17:00:01', 'Bob', 'todos', 7, 'added', '{"title":[null,"Dishes 2026-10-09"],"list_id":[null,1],"state":[null,"open"],"due_date":[null,"2026-10-09"],"due_time":[null,"19:00:00"],"touched_at":[null,"2026-10-07T17:00:01+00:00"],"task_id":[null,1],"scheduled_for":[null,"2026-10-09T17:00:00+00:00"],"filled_for":[null,"2026-10-09T19:00:00"],"assignee_id":[null,3]}', 'Dishes 2026-10-09'),
	(55, 5, 42, '2026-10-07 17:00:01', 'Cy', 'tasks', 1, 'changed', '{"turn_progress":["[1, null, [\"2026-10-09 19:00:00\"]]","[1, null, [\"2026-10-09 19:00:00\", \"2026-10-10 19:00:00\"]]"]}', 'Dishes $date'),
	(57, 5, 42, '2026-10-07 17:00:01', 'Cy', 'todos', 8, 'added', '{"title":[null,"Dishes 2026-10-10"],"list_id":[null,1],"state":[null,"skipped"],"due_date":[null,"2026-10-10"],"due_time":[null,"19:00:00"],"touched_at":[null,"2026-10-07T17:00:01+00:00"],"closed_at":[null,"2026-10-07T17:00:01+00:00"],"task_id":[null,1],"scheduled_for":[null,"2026-10-10T17:00:00+00:00"],"filled_for":[null,"2026-10-10T19:00:00"],"assignee_id":[null,5],"closed_by":[null,"Cy"],"credited_id":[null,5]}', 'Dishes 2026-10-10'),
	(58, 5, 42, '2026-10-07 17:00:01', 'Cy', 'todos', 8, 'amended', '{"state":["open","skipped"],"closed_at":[null,"2026-10-07T17:00:01+00:00"],"closed_by":[null,"Cy"],"credited_id":[null,5]}', 'Dishes 2026-10-10'),
	(59, 5, 43, '2026-10-07 17:00:01', 'Ada', 'tasks', 4, 'changed', '{"turn_progress":[null,"[0, null, [\"2026-10-10 12:00:00\"]]"]}', 'Walk $date $time'),
	(62, 5, 44, '2026-10-07 17:00:01', 'Cy', 'todos', 10, 'added', '{"title": [null, "Fix the gate"], "checklist": [null, "[ ] Buy a hinge\n[ ] Fit it"], "list_id": [null, 1], "state": [null, "open"], "assignee_id": [null, 3]}', 'Fix the gate'),
	(63, 5, 45, '2026-10-07 17:01:01', 'Cy', 'todos', 10, 'changed', '{"checklist": ["[ ] Buy a hinge\n[ ] Fit it", "[x] Buy a hinge\n[ ] Fit it"], "touched_at": [null, "2026-10-07T17:01:01+00:00"], "edited": [false, true]}', 'Fix the gate'),
	(64, 5, 46, '2026-10-08 17:00:01', 'Bob', 'todos', 14, 'changed', '{"state": ["open", "done"], "touched_at": [null, "2026-10-08T17:00:01+00:00"], "closed_at": [null, "2026-10-08T17:00:01+00:00"], "closed_by": [null, "Bob"], "credited_id": [null, 2]}', 'Dishes 2026-10-08'),
	(65, 5, 47, '2026-10-09 17:00:01', 'Cy', 'todos', 7, 'changed', '{"state": ["open", "done"], "touched_at": ["2026-10-07T17:00:01+00:00", "2026-10-09T17:00:01+00:00"], "closed_at": [null, "2026-10-09T17:00:01+00:00"], "closed_by": [null, "Cy"], "credited_id": [null, 3]}', 'Dishes 2026-10-09'),
	(66, 1, 48, '2026-10-09 17:00:01', 'Ada', 'todos', 17, 'changed', '{"state": ["open", "done"], "touched_at": [null, "2026-10-09T17:00:01+00:00"], "closed_at": [null, "2026-10-09T17:00:01+00:00"], "closed_by": [null, "Ada"]}', NULL),
	(67, 1, 49, '2026-10-09 17:00:01', 'Ada', 'tasks', 12, 'changed', '{"deleted_at": [null, "2026-10-09T17:00:01+00:00"], "next_run_at": ["2026-10-16T06:00:00+00:00", null], "next_run_wall": ["2026-10-16T08:00:00", null]}', NULL),
	(68, 1, 50, '2026-10-09 17:00:01', 'Ada', 'tasks', 11, 'changed', '{"state": ["active", "paused"], "halted_at": [null, "2026-10-09T17:00:01+00:00"], "paused_until": [null, "2026-10-20"], "next_run_at": ["2026-10-15T10:00:00+00:00", "2026-10-22T10:00:00+00:00"], "next_run_wall": ["2026-10-15T12:00:00", "2026-10-22T12:00:00"]}', NULL),
	(69, 5, 51, '2026-10-10 17:00:01', 'Ada', 'todos', 9, 'changed', '{"state": ["open", "done"], "touched_at": ["2026-10-07T17:00:01+00:00", "2026-10-10T17:00:01+00:00"], "closed_at": [null, "2026-10-10T17:00:01+00:00"], "closed_by": [null, "Ada"], "credited_id": [null, 1]}', 'Walk 2026-10-10 12:00'),
	(70, 5, 52, '2026-10-10 17:00:01', 'Ada', 'todos', 19, 'changed', '{"state": ["open", "done"], "touched_at": [null, "2026-10-10T17:00:01+00:00"], "closed_at": [null, "2026-10-10T17:00:01+00:00"], "closed_by": [null, "Ada"], "credited_id": [null, 1]}', 'Walk 2026-10-10 08:00'),
	(73, 5, 55, '2026-10-10 17:00:01', 'Cy', 'tasks', 1, 'changed', '{"turns":["1 2 3 5","1 2 5"]}', 'Dishes $date'),
	(74, 5, 55, '2026-10-10 17:00:01', 'Cy', 'todos', 10, 'changed', '{"assignee_id":[3,null]}', 'Fix the gate'),
	(75, 5, 55, '2026-10-10 17:00:01', 'Cy', 'members', 3, 'changed', '{"left_at":[null,"2026-10-10T17:00:01+00:00"]}', 'Cy'),
	(77, 5, 57, '2026-10-11 17:00:01', 'Bob', 'todos', 22, 'changed', '{"state":["open","done"],"touched_at":[null,"2026-10-11T17:00:01+00:00"],"closed_at":[null,"2026-10-11T17:00:01+00:00"],"closed_by":[null,"Bob"],"credited_id":[null,2]}', 'Water the plants'),
	(78, 5, 57, '2026-10-11 17:00:01', 'Bob', 'tasks', 6, 'changed', '{"next_run_at":[null,"2026-10-14T22:00:00+00:00"],"next_run_wall":[null,"2026-10-15T00:00:00"],"next_run_owed":[false,true]}', 'Water the plants'),
	(79, 5, 58, '2026-10-11 17:00:01', 'Bob', 'todos', 23, 'changed', '{"state": ["open", "done"], "touched_at": [null, "2026-10-11T17:00:01+00:00"], "closed_at": [null, "2026-10-11T17:00:01+00:00"], "closed_by": [null, "Bob"], "credited_id": [null, 2]}', 'Walk 2026-10-11 08:00'),
	(80, 5, 59, '2026-10-11 17:00:01', 'Bob', 'todos', 24, 'changed', '{"state": ["open", "done"], "touched_at": [null, "2026-10-11T17:00:01+00:00"], "closed_at": [null, "2026-10-11T17:00:01+00:00"], "closed_by": [null, "Bob"], "credited_id": [null, 2]}', 'Walk 2026-10-11 12:00'),
	(81, 5, 60, '2026-10-11 17:00:01', 'Bob', 'todos', 26, 'changed', '{"state": ["open", "done"], "touched_at": [null, "2026-10-11T17:00:01+00:00"], "closed_at": [null, "2026-10-11T17:00:01+00:00"], "closed_by": [null, "Bob"], "credited_id": [null, 2]}', 'Dishes 2026-10-11'),
	(82, 5, 61, '2026-10-12 17:00:01', 'Ada', 'todos', 30, 'changed', '{"state": ["open", "done"], "touched_at": [null, "2026-10-12T17:00:01+00:00"], "closed_at": [null, "2026-10-12T17:00:01+00:00"], "closed_by": [null, "Ada"], "credited_id": [null, 5]}', 'Dishes 2026-10-12'),
	(83, 1, 62, '2026-10-12 17:00:01', 'Ada', 'todos', 31, 'changed', '{"state": ["open", "done"], "touched_at": [null, "2026-10-12T17:00:01+00:00"], "closed_at": [null, "2026-10-12T17:00:01+00:00"], "closed_by": [null, "Ada"]}', NULL),
	(84, 5, 63, '2026-10-13 17:00:01', 'Ada', 'todos', 37, 'changed', '{"state": ["open", "done"], "touched_at": [null, "2026-10-13T17:00:01+00:00"], "closed_at": [null, "2026-10-13T17:00:01+00:00"], "closed_by": [null, "Ada"], "credited_id": [null, 1]}', 'Dishes 2026-10-13'),
	(85, 5, 64, '2026-10-13 17:01:01', 'Bob', 'todos', 38, 'changed', '{"checklist": ["[ ] Paper\n[ ] Glass\n[ ] Paper", "[ ] Paper\n[ ] Glass\n[x] Paper"], "touched_at": [null, "2026-10-13T17:01:01+00:00"], "edited": [false, true]}', 'Bins'),
	(86, 5, 65, '2026-10-13 17:02:01', 'Ada', 'todos', 38, 'changed', '{"checklist": ["[ ] Paper\n[ ] Glass\n[x] Paper", "[ ] Paper\n[x] Glass\n[x] Paper"], "touched_at": ["2026-10-13T17:01:01+00:00", "2026-10-13T17:02:01+00:00"]}', 'Bins'),
	(87, 1, 66, '2026-10-13 17:02:01', 'Ada', 'todos', 34, 'changed', '{"title": ["\u201cRetitled job\u201d failed", "Ask Sam about the export"], "touched_at": [null, "2026-10-13T17:02:01+00:00"], "edited": [false, true]}', NULL),
	(89, 5, 68, '2026-10-14 05:00:00', 'Ada', 'todos', 39, 'added', '{"title": [null, "Pack for the trip"], "notes": [null, "Train at **09:12**."], "checklist": [null, "[ ] Passports\n[ ] Chargers\n[ ] Tickets\n[ ] Snacks"], "flagged": [null, true], "list_id": [null, 1], "state": [null, "open"], "due_date": [null, "2026-10-18"], "assignee_id": [null, 2], "due_time": [null, null]}', 'Pack for the trip'),
	(90, 5, 69, '2026-10-14 05:01:00', 'Ada', 'todos', 39, 'changed', '{"checklist": ["[ ] Passports\n[ ] Chargers\n[ ] Tickets\n[ ] Snacks", "[x] Passports\n[ ] Chargers\n[ ] Tickets\n[ ] Snacks"], "touched_at": [null, "2026-10-14T05:01:00+00:00"], "edited": [false, true]}', 'Pack for the trip'),
	(91, 5, 70, '2026-10-14 05:02:00', 'Bob', 'todos', 39, 'changed', '{"checklist": ["[x] Passports\n[ ] Chargers\n[ ] Tickets\n[ ] Snacks", "[x] Passports\n[x] Chargers\n[ ] Tickets\n[ ] Snacks"], "touched_at": ["2026-10-14T05:01:00+00:00", "2026-10-14T05:02:00+00:00"]}', 'Pack for the trip'),
	(92, 5, 71, '2026-10-14 05:03:00', 'Ada', 'todos', 39, 'changed', '{"checklist": ["[x] Passports\n[x] Chargers\n[ ] Tickets\n[ ] Snacks", "[x] Passports\n[x] Chargers\n[ ] Tickets\n[x] Snacks"], "touched_at": ["2026-10-14T05:02:00+00:00", "2026-10-14T05:03:00+00:00"]}', 'Pack for the trip'),
	(93, 5, 72, '2026-10-14 05:04:00', 'Bob', 'todos', 39, 'changed', '{"checklist": ["[x] Passports\n[x] Chargers\n[ ] Tickets\n[x] Snacks", "[x] Passports\n[x] Chargers\n[ ] Tickets\n[ ] Snacks"], "touched_at": ["2026-10-14T05:03:00+00:00", "2026-10-14T05:04:00+00:00"]}', 'Pack for the trip'),
	(94, 5, 73, '2026-10-14 05:05:00', 'Ada', 'tasks', 1, 'changed', '{"turn_progress":["[1, null, []]","[1, null, [\"2026-10-17 19:00:00\"]]"]}', 'Dishes $date'),
	(95, 5, 73, '2026-10-14 05:05:00', 'Ada', 'runs', 39, 'added', '{"task_id":[null,1],"status":[null,"succeeded"],"due_at":[null,"2026-10-17T17:00:00+00:00"],"wall":[null,"2026-10-17T19:00:00"]}', NULL),
	(96, 5, 73, '2026-10-14 05:05:00', 'Ada', 'todos', 40, 'added', '{"title":[null,"Dishes 2026-10-17"],"list_id":[null,1],"state":[null,"open"],"due_date":[null,"2026-10-17"],"due_time":[null,"19:00:00"],"touched_at":[null,"2026-10-14T05:05:00+00:00"],"task_id":[null,1],"scheduled_for":[null,"2026-10-17T17:00:00+00:00"],"filled_for":[null,"2026-10-17T19:00:00"],"assignee_id":[null,2]}', 'Dishes 2026-10-17'),
	(97, 5, 74, '2026-10-14 05:05:00', 'Bob', 'tasks', 1, 'changed', '{"turn_progress":["[1, null, [\"2026-10-17 19:00:00\"]]","[1, null, [\"2026-10-17 19:00:00\", \"2026-10-18 19:00:00\"]]"]}', 'Dishes $date'),
	(98, 5, 74, '2026-10-14 05:05:00', 'Bob', 'runs', 40, 'added', '{"task_id":[null,1],"status":[null,"skipped"],"reason":[null,"by_owner"],"due_at":[null,"2026-10-18T17:00:00+00:00"],"wall":[null,"2026-10-18T19:00:00"]}', NULL),
	(99, 5, 74, '2026-10-14 05:05:00', 'Bob', 'todos', 41, 'added', '{"title":[null,"Dishes 2026-10-18"],"list_id":[null,1],"state":[null,"skipped"],"due_date":[null,"2026-10-18"],"due_time":[null,"19:00:00"],"touched_at":[null,"2026-10-14T05:05:00+00:00"],"closed_at":[null,"2026-10-14T05:05:00+00:00"],"task_id":[null,1],"scheduled_for":[null,"2026-10-18T17:00:00+00:00"],"filled_for":[null,"2026-10-18T19:00:00"],"assignee_id":[null,5],"closed_by":[null,"Bob"],"credited_id":[null,5]}', 'Dishes 2026-10-18'),
	(100, 5, 74, '2026-10-14 05:05:00', 'Bob', 'todos', 41, 'amended', '{"state":["open","skipped"],"closed_at":[null,"2026-10-14T05:05:00+00:00"],"closed_by":[null,"Bob"],"credited_id":[null,5]}', 'Dishes 2026-10-18'),
	(101, 5, 75, '2026-10-14 05:05:00', 'Ada', 'tasks', 4, 'changed', '{"turn_progress":["[0, null, []]","[0, null, [\"2026-10-17 12:00:00\"]]"]}', 'Walk $date $time'),
	(102, 5, 75, '2026-10-14 05:05:00', 'Ada', 'runs', 41, 'added', '{"task_id":[null,4],"status":[null,"succeeded"],"due_at":[null,"2026-10-17T10:00:00+00:00"],"wall":[null,"2026-10-17T12:00:00"]}', NULL),
	(103, 5, 75, '2026-10-14 05:05:00', 'Ada', 'todos', 42, 'added', '{"title":[null,"Walk 2026-10-17 12:00"],"list_id":[null,1],"state":[null,"open"],"due_date":[null,"2026-10-17"],"due_time":[null,"12:00:00"],"touched_at":[null,"2026-10-14T05:05:00+00:00"],"task_id":[null,4],"scheduled_for":[null,"2026-10-17T10:00:00+00:00"],"filled_for":[null,"2026-10-17T12:00:00"],"assignee_id":[null,2]}', 'Walk 2026-10-17 12:00'),
	(104, 5, 76, '2026-10-14 05:05:00', 'Bob', 'tasks', 2, 'changed', '{"turn_progress":["[1, \"2026-10-12\", []]","[1, \"2026-10-12\", [\"2026-10-26 08:00:00\"]]"]}', 'Feed the cat'),
	(105, 5, 76, '2026-10-14 05:05:00', 'Bob', 'runs', 42, 'added', '{"task_id":[null,2],"status":[null,"succeeded"],"due_at":[null,"2026-10-26T07:00:00+00:00"],"wall":[null,"2026-10-26T08:00:00"]}', NULL),
	(106, 5, 76, '2026-10-14 05:05:00', 'Bob', 'todos', 43, 'added', '{"title":[null,"Feed the cat"],"list_id":[null,1],"state":[null,"open"],"due_date":[null,"2026-10-26"],"due_time":[null,"08:00:00"],"touched_at":[null,"2026-10-14T05:05:00+00:00"],"task_id":[null,2],"scheduled_for":[null,"2026-10-26T07:00:00+00:00"],"filled_for":[null,"2026-10-26T08:00:00"],"assignee_id":[null,5]}', 'Feed the cat'),
	(107, 5, 77, '2026-10-14 05:05:00', 'Ada', 'tasks', 3, 'changed', '{"turn_progress":["[1, null, []]","[1, null, [\"2026-10-20 19:00:00\"]]"],"next_run_at":["2026-10-20T17:00:00+00:00","2026-10-27T18:00:00+00:00"],"next_run_wall":["2026-10-20T19:00:00","2026-10-27T19:00:00"]}', 'Bins'),
	(108, 5, 77, '2026-10-14 05:05:00', 'Ada', 'runs', 43, 'added', '{"task_id":[null,3],"status":[null,"skipped"],"reason":[null,"by_owner"],"due_at":[null,"2026-10-20T17:00:00+00:00"],"wall":[null,"2026-10-20T19:00:00"]}', NULL),
	(109, 5, 77, '2026-10-14 05:05:00', 'Ada', 'todos', 44, 'added', '{"title":[null,"Bins"],"checklist":[null,"[ ] Paper\n[ ] Glass\n[ ] Paper"],"list_id":[null,1],"state":[null,"skipped"],"due_date":[null,"2026-10-20"],"due_time":[null,"19:00:00"],"touched_at":[null,"2026-10-14T05:05:00+00:00"],"closed_at":[null,"2026-10-14T05:05:00+00:00"],"task_id":[null,3],"scheduled_for":[null,"2026-10-20T17:00:00+00:00"],"filled_for":[null,"2026-10-20T19:00:00"],"escalate_after":[null,60],"assignee_id":[null,1],"closed_by":[null,"Ada"],"credited_id":[null,1]}', 'Bins'),
	(110, 5, 77, '2026-10-14 05:05:00', 'Ada', 'todos', 44, 'amended', '{"state":["open","skipped"],"closed_at":[null,"2026-10-14T05:05:00+00:00"],"closed_by":[null,"Ada"],"credited_id":[null,1]}', 'Bins'),
	(111, 1, 78, '2026-10-14 05:05:00', 'Ada', 'todos', 45, 'added', '{"title":[null,"Pills 2026-10-16"],"state":[null,"open"],"due_date":[null,"2026-10-16"],"due_time":[null,"19:00:00"],"touched_at":[null,"2026-10-14T05:05:00+00:00"],"task_id":[null,8],"scheduled_for":[null,"2026-10-16T17:00:00+00:00"],"filled_for":[null,"2026-10-16T19:00:00"],"nag_every":[null,720]}', NULL),
	(112, 1, 78, '2026-10-14 05:05:00', 'Ada', 'runs', 44, 'added', '{"task_id":[null,8],"status":[null,"succeeded"],"due_at":[null,"2026-10-16T17:00:00+00:00"],"wall":[null,"2026-10-16T19:00:00"]}', NULL),
	(113, 1, 79, '2026-10-14 05:05:00', 'Ada', 'todos', 45, 'changed', '{"state": ["open", "done"], "closed_at": [null, "2026-10-14T05:05:00+00:00"], "closed_by": [null, "Ada"]}', NULL),
	(114, 1, 80, '2026-10-14 05:05:00', 'Ada', 'todos', 46, 'added', '{"title":[null,"Pills 2026-10-21"],"state":[null,"open"],"due_date":[null,"2026-10-21"],"due_time":[null,"19:00:00"],"touched_at":[null,"2026-10-14T05:05:00+00:00"],"task_id":[null,8],"scheduled_for":[null,"2026-10-21T17:00:00+00:00"],"filled_for":[null,"2026-10-21T19:00:00"],"nag_every":[null,720]}', NULL),
	(115, 1, 80, '2026-10-14 05:05:00', 'Ada', 'runs', 45, 'added', '{"task_id":[null,8],"status":[null,"succeeded"],"due_at":[null,"2026-10-21T17:00:00+00:00"],"wall":[null,"2026-10-21T19:00:00"]}', NULL),
	(116, 1, 81, '2026-10-14 05:05:00', 'Ada', 'todos', 46, 'changed', '{"notes": ["", "After the blood test"], "due_date": ["2026-10-21", "2026-10-22"], "due_time": ["19:00:00", "08:00:00"], "edited": [false, true]}', NULL),
	(117, 1, 82, '2026-10-14 05:05:00', 'Ada', 'todos', 47, 'added', '{"title":[null,"Pills 2026-10-23"],"state":[null,"open"],"due_date":[null,"2026-10-23"],"due_time":[null,"19:00:00"],"touched_at":[null,"2026-10-14T05:05:00+00:00"],"task_id":[null,8],"scheduled_for":[null,"2026-10-23T17:00:00+00:00"],"filled_for":[null,"2026-10-23T19:00:00"],"nag_every":[null,720]}', NULL),
	(118, 1, 82, '2026-10-14 05:05:00', 'Ada', 'runs', 46, 'added', '{"task_id":[null,8],"status":[null,"succeeded"],"due_at":[null,"2026-10-23T17:00:00+00:00"],"wall":[null,"2026-10-23T19:00:00"]}', NULL),
	(119, 1, 83, '2026-10-14 05:05:00', 'Ada', 'todos', 47, 'changed', '{"deleted_at": [null, "2026-10-14T05:05:00+00:00"]}', NULL),
	(120, 5, 84, '2026-10-14 05:05:00', 'Ada', 'todos', 48, 'added', '{"title":[null,"Dishes 2026-10-14"],"list_id":[null,1],"state":[null,"open"],"due_date":[null,"2026-10-14"],"task_id":[null,1],"filled_for":[null,"2026-10-14T07:05:00"],"assignee_id":[null,2],"due_time":[null,null]}', 'Dishes 2026-10-14'),
	(121, 5, 84, '2026-10-14 05:05:00', 'Ada', 'runs', 47, 'added', '{"task_id":[null,1],"status":[null,"succeeded"],"due_at":[null,"2026-10-14T05:05:00+00:00"],"seen":[null,"2026-10-14T07:05:00"]}', NULL),
	(122, 1, 85, '2026-10-14 05:05:00', 'Ada', 'todos', 49, 'added', '{"title": [null, "Call the bank"], "state": [null, "open"], "due_date": [null, "2026-10-14"], "due_time": [null, null]}', NULL),
	(123, 1, 86, '2026-10-14 05:05:00', 'Ada', 'todos', 49, 'changed', '{"shows_on": [null, "2026-10-19"], "touched_at": [null, "2026-10-14T05:05:00+00:00"]}', NULL),
	(124, 1, 87, '2026-10-14 05:05:00', 'Ada', 'todos', 50, 'added', '{"title": [null, "A mistake"], "state": [null, "open"]}', NULL),
	(125, 1, 88, '2026-10-14 05:05:00', 'Ada', 'todos', 50, 'changed', '{"touched_at": [null, "2026-10-14T05:05:00+00:00"], "deleted_at": [null, "2026-10-14T05:05:00+00:00"]}', NULL),
	(126, 1, 89, '2026-10-14 05:05:00', 'Ada', 'todos', 51, 'added', '{"title": [null, "Post the parcel"], "state": [null, "open"], "due_date": [null, "2026-10-14"], "due_time": [null, "19:00:00"]}', NULL),
	(127, 1, 90, '2026-10-14 05:05:00', 'Ada', 'todos', 52, 'added', '{"title": [null, "Ring Mum"], "state": [null, "open"], "due_date": [null, "2026-10-14"], "due_time": [null, "12:00:00"]}', NULL),
	(128, 5, 91, '2026-10-14 05:05:00', 'Ada', 'todos', 53, 'added', '{"title": [null, "Book the sweep"], "list_id": [null, 1], "state": [null, "open"], "due_date": [null, "2026-10-14"], "due_time": [null, "19:00:00"], "assignee_id": [null, 2]}', 'Book the sweep'),
	(129, 1, 92, '2026-10-14 05:05:00', 'Ada', 'todos', 54, 'added', '{"title": [null, "Dentist"], "state": [null, "open"], "due_date": [null, "2026-10-26"], "due_time": [null, "12:00:00"], "shows_on": [null, "2026-10-25"], "remind_before": [null, "1440 0"]}', NULL),
	(130, 1, 93, '2026-10-14 05:06:00', 'Ada', 'todos', 55, 'added', '{"title": [null, "Buy paint"], "flagged": [null, true], "state": [null, "open"], "due_date": [null, "2026-10-16"], "due_time": [null, "12:00:00"], "remind_before": [null, "240"]}', NULL),
	(131, 5, 94, '2026-10-14 05:06:00', 'Bob', 'todos', 56, 'added', '{"title": [null, "Oat milk"], "list_id": [null, 1], "state": [null, "open"]}', 'Oat milk'),
	(132, 1, 95, '2026-10-14 05:06:00', 'Ada', 'todos', 57, 'added', '{"title":[null,"Choir"],"state":[null,"open"],"due_date":[null,"2026-10-15"],"touched_at":[null,"2026-10-14T05:06:00+00:00"],"task_id":[null,29],"scheduled_for":[null,"2026-10-14T22:00:00+00:00"],"filled_for":[null,"2026-10-15T00:00:00"],"due_time":[null,null]}', NULL),
	(133, 1, 95, '2026-10-14 05:06:00', 'Ada', 'tasks', 29, 'added', '{"title":[null,"Choir"],"schedule":[null,"every Thursday starting 2026-10-15"],"schedule_set_at":[null,"2026-10-14T05:06:00+00:00"],"turn_by":[null,"each"],"missed":[null,"auto"],"if_open":[null,"add"],"action":[null,{"type":"todo"}],"state":[null,"active"],"next_run_at":[null,"2026-10-21T22:00:00+00:00"],"next_run_wall":[null,"2026-10-22T00:00:00"]}', NULL),
	(134, 1, 95, '2026-10-14 05:06:00', 'Ada', 'runs', 48, 'added', '{"task_id":[null,29],"status":[null,"succeeded"],"due_at":[null,"2026-10-14T22:00:00+00:00"],"wall":[null,"2026-10-15T00:00:00"],"whole_day":[null,true]}', NULL),
	(135, 1, 96, '2026-10-14 05:06:00', 'Ada', 'todos', 58, 'added', '{"title": [null, "Return the drill"], "state": [null, "open"]}', NULL),
	(136, 1, 97, '2026-10-14 05:07:00', 'Ada', 'todos', 58, 'changed', '{"state": ["open", "done"], "touched_at": [null, "2026-10-14T05:07:00+00:00"], "closed_at": [null, "2026-10-14T05:07:00+00:00"], "closed_by": [null, "Ada"]}', NULL),
	(137, 1, 98, '2026-10-14 05:07:00', 'Ada', 'todos', 59, 'added', '{"title": [null, "Cleared from the phone"], "state": [null, "open"]}', NULL),
	(138, 1, 99, '2026-10-14 05:07:00', 'Ada', 'todos', 59, 'changed', '{"state": ["open", "done"], "touched_at": [null, "2026-10-14T05:07:00+00:00"], "closed_at": [null, "2026-10-14T05:07:00+00:00"], "closed_by": [null, "Ada"]}', NULL),
	(139, 1, 100, '2026-10-14 17:02:01', 'Ada', 'todos', 55, 'changed', '{"notes": ["", "Two litres, green"], "touched_at": [null, "2026-10-14T17:02:01+00:00"], "edited": [false, true]}', NULL),
	(140, 5, 101, '2026-10-14 17:03:01', 'Ada', 'todos', 39, 'changed', '{"checklist": ["[x] Passports\n[x] Chargers\n[ ] Tickets\n[ ] Snacks", "[x] Passports\n[x] Chargers\n[x] Tickets\n[ ] Snacks"], "touched_at": ["2026-10-14T05:04:00+00:00", "2026-10-14T17:03:01+00:00"]}', 'Pack for the trip'),
	(141, 5, 102, '2026-10-14 17:04:01', 'Ada', 'tasks', 2, 'changed', '{"turn_progress":["[1, \"2026-10-12\", [\"2026-10-26 08:00:00\"]]","[1, \"2026-10-12\", [\"2026-10-15 08:00:00\", \"2026-10-26 08:00:00\"]]"],"next_run_at":["2026-10-15T06:00:00+00:00","2026-10-19T06:00:00+00:00"],"next_run_wall":["2026-10-15T08:00:00","2026-10-19T08:00:00"]}', 'Feed the cat'),
	(142, 5, 102, '2026-10-14 17:04:01', 'Ada', 'runs', 51, 'added', '{"task_id":[null,2],"status":[null,"skipped"],"reason":[null,"by_owner"],"due_at":[null,"2026-10-15T06:00:00+00:00"],"wall":[null,"2026-10-15T08:00:00"]}', NULL),
	(143, 5, 102, '2026-10-14 17:04:01', 'Ada', 'todos', 62, 'added', '{"title":[null,"Feed the cat"],"list_id":[null,1],"state":[null,"skipped"],"due_date":[null,"2026-10-15"],"due_time":[null,"08:00:00"],"touched_at":[null,"2026-10-14T17:04:01+00:00"],"closed_at":[null,"2026-10-14T17:04:01+00:00"],"task_id":[null,2],"scheduled_for":[null,"2026-10-15T06:00:00+00:00"],"filled_for":[null,"2026-10-15T08:00:00"],"assignee_id":[null,2],"closed_by":[null,"Ada"],"credited_id":[null,1]}', 'Feed the cat'),
	(144, 5, 102, '2026-10-14 17:04:01', 'Ada', 'todos', 62, 'amended', '{"state":["open","skipped"],"closed_at":[null,"2026-10-14T17:04:01+00:00"],"closed_by":[null,"Ada"],"credited_id":[null,1]}', 'Feed the cat'),
	(30, 1, 26, '2026-10-07 05:00:00', 'Ada', 'tasks', 18, 'added', '{"title": [null, "Sync"], "schedule": [null, "every Friday at 08:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 8 * * 5"], "zone": [null, "Europe/Vienna"], "turn_by": [null, "each"], "missed": [null, "skip"], "if_open": [null, "add"], "action": [null, {"type": "http", "method": "POST", "headers": {"X-Key": null}, "timeout": 60, "missing_headers": [], "host": "127.0.0.1"}], "state": [null, "active"], "next_run_at": [null, "2026-10-09T06:00:00+00:00"], "next_run_wall": [null, "2026-10-09T08:00:00"]}', NULL),
	(31, 1, 27, '2026-10-07 05:00:00', 'Ada', 'tasks', 19, 'added', '{"title": [null, "Stopped job"], "schedule": [null, "every Thursday at 08:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 8 * * 4"], "zone": [null, "Europe/Vienna"], "turn_by": [null, "each"], "missed": [null, "skip"], "if_open": [null, "add"], "action": [null, {"type": "http", "method": "POST", "headers": {"X-Key": null}, "timeout": 60, "missing_headers": [], "host": "127.0.0.1"}], "stop_on_fail": [null, true], "state": [null, "active"], "next_run_at": [null, "2026-10-08T06:00:00+00:00"], "next_run_wall": [null, "2026-10-08T08:00:00"]}', NULL),
	(32, 1, 28, '2026-10-07 05:00:00', 'Ada', 'tasks', 20, 'added', '{"title": [null, "Failing job"], "schedule": [null, "every Monday at 08:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 8 * * 1"], "zone": [null, "Europe/Vienna"], "turn_by": [null, "each"], "missed": [null, "skip"], "if_open": [null, "add"], "action": [null, {"type": "http", "method": "POST", "headers": {"X-Key": null}, "timeout": 60, "missing_headers": [], "host": "127.0.0.1"}], "state": [null, "active"], "next_run_at": [null, "2026-10-12T06:00:00+00:00"], "next_run_wall": [null, "2026-10-12T08:00:00"]}', NULL),
	(33, 1, 29, '2026-10-07 05:00:00', 'Ada', 'tasks', 21, 'added', '{"title": [null, "Retitled job"], "schedule": [null, "every Tuesday at 08:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 8 * * 2"], "zone": [null, "Europe/Vienna"], "turn_by": [null, "each"], "missed": [null, "skip"], "if_open": [null, "add"], "action": [null, {"type": "http", "method": "POST", "headers": {"X-Key": null}, "timeout": 60, "missing_headers": [], "host": "127.0.0.1"}], "state": [null, "active"], "next_run_at": [null, "2026-10-13T06:00:00+00:00"], "next_run_wall": [null, "2026-10-13T08:00:00"]}', NULL),
	(34, 1, 30, '2026-10-07 05:00:00', 'Ada', 'tasks', 22, 'added', '{"title": [null, "Mended job"], "schedule": [null, "every Saturday at 08:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 8 * * 6"], "zone": [null, "Europe/Vienna"], "turn_by": [null, "each"], "missed": [null, "skip"], "if_open": [null, "add"], "action": [null, {"type": "http", "method": "POST", "headers": {"X-Key": null}, "timeout": 60, "missing_headers": [], "host": "127.0.0.1"}], "state": [null, "active"], "next_run_at": [null, "2026-10-10T06:00:00+00:00"], "next_run_wall": [null, "2026-10-10T08:00:00"]}', NULL),
	(35, 1, 31, '2026-10-07 05:00:00', 'Ada', 'tasks', 23, 'added', '{"title": [null, "Missed job"], "schedule": [null, "every Friday at 03:00"], "schedule_set_at": [null, "2026-10-07T05:00:00+00:00"], "cron": [null, "0 3 * * 5"], "zone": [null, "Europe/Vienna"], "turn_by": [null, "each"], "missed": [null, "skip"], "if_open": [null, "add"], "action": [null, {"type": "http", "method": "POST", "headers": {"X-Key": null}, "timeout": 60, "missing_headers": [], "host": "127.0.0.1"}], "state": [null, "active"], "next_run_at": [null, "2026-10-09T01:00:00+00:00"], "next_run_wall": [null, "2026-10-09T03:00:00"]}', NULL),
	(71, 1, 53, '2026-10-10 17:00:01', 'Ada', 'tasks', 22, 'changed', '{"action": [{"type": "http", "method": "POST", "headers": {"X-Key": null}, "timeout": 60, "missing_headers": [], "host": "127.0.0.1"}, {"type": "http", "method": "POST", "headers": {"X-Key": null}, "timeout": 60, "missing_headers": [], "host": "127.0.0.1"}]}', NULL),
	(145, 5, 103, '2026-10-14 17:10:00', 'Ada', 'todos', 63, 'added', '{"title": [null, "Sweep the yard"], "list_id": [null, 1], "state": [null, "open"], "assignee_id": [null, 2]}', 'Sweep the yard'),
	(146, 1, 104, '2026-10-14 17:10:00', 'Ada', 'runs', 52, 'added', '{"task_id": [null, 18], "status": [null, "queued"], "due_at": [null, "2026-10-14T17:10:00+00:00"], "seen": [null, "2026-10-14T19:10:00"]}', NULL);
INSERT INTO public.feeds VALUES
	(1, 1, 'd59f88d8045ac2b8e4f47629e52130c2ddfb604ac357922fb53331077283ea1c', '2026-10-14 17:10:00');
INSERT INTO public.imported VALUES
	(1, 1, '441617a7ee4082f322dc4c108312bb68', 26),
	(2, 1, 'bd848e395bdac4301a02b456fb102bdb', 27),
	(3, 1, 'a665cf9a53b30c27bef1773176da1317', 28);
INSERT INTO public.installation VALUES
	(1, '38b4e652e44da7f2');
INSERT INTO public.list_invitations VALUES
	(4, 1, 1, '4fbc84bc95fcf68c41d9b00a10a377d76def0f9862c80be948ee5ecdc8eef980', '2026-10-14 17:04:01');
INSERT INTO public.lists VALUES
	(1, 5, 'Home', NULL),
	(2, 1, 'Work', NULL),
	(3, 1, 'Papers', NULL);
INSERT INTO public.logins VALUES
	(2, 2, '2026-10-07 05:00:00', 'Werkzeug/3.1.9', NULL, '2f946f608704d4da80942e38bd6403687492522ce5254a5802788894769ed233', '2026-10-07 05:00:00'),
	(3, 4, '2026-10-07 05:00:00', 'Werkzeug/3.1.9', NULL, 'da1fbf26519165dc71ebaf6f2a213cbbd927292240deeb96d2270b86861269ba', '2026-10-07 05:00:00'),
	(1, 1, '2026-10-14 17:03:01', 'Werkzeug/3.1.9', NULL, '60e82212c6cbd426da0fd728ab7f999423ecf70a596ff84a1c49317972bcc068', '2026-10-07 05:00:00');
INSERT INTO public.members VALUES
	(1, 1, 5, 1, 'Ada', true, NULL),
	(2, 1, 5, 2, 'Bob', false, NULL),
	(4, 1, 5, 4, 'Dee', false, NULL),
	(5, 1, 5, NULL, 'Mia', false, NULL),
	(6, 2, NULL, 1, 'Ada', true, NULL),
	(7, 3, NULL, 1, 'Ada', true, NULL),
	(3, 1, 5, NULL, 'Cy', false, '2026-10-10 17:00:01');
INSERT INTO public.outages VALUES
	(1, '2026-10-07 06:00:01', '2026-10-07 10:00:01', false),
	(2, '2026-10-07 10:00:01', '2026-10-07 17:00:01', false),
	(3, '2026-10-07 17:00:01', '2026-10-08 06:00:01', false),
	(4, '2026-10-08 06:00:01', '2026-10-08 10:00:01', false),
	(5, '2026-10-08 10:00:01', '2026-10-08 17:00:01', false),
	(6, '2026-10-08 17:00:01', '2026-10-09 06:00:01', false),
	(7, '2026-10-09 06:00:01', '2026-10-09 10:00:01', false),
	(8, '2026-10-09 10:00:01', '2026-10-09 17:00:01', false),
	(9, '2026-10-09 17:00:01', '2026-10-10 06:00:01', false),
	(10, '2026-10-10 06:00:01', '2026-10-10 10:00:01', false),
	(11, '2026-10-10 10:00:01', '2026-10-10 17:00:01', false),
	(12, '2026-10-10 17:00:01', '2026-10-11 06:00:01', false),
	(13, '2026-10-11 06:00:01', '2026-10-11 10:00:01', false),
	(14, '2026-10-11 10:00:01', '2026-10-11 17:00:01', false),
	(15, '2026-10-11 17:00:01', '2026-10-12 06:00:01', false),
	(16, '2026-10-12 06:00:01', '2026-10-12 10:00:01', false),
	(17, '2026-10-12 10:00:01', '2026-10-12 17:00:01', false),
	(18, '2026-10-12 17:00:01', '2026-10-13 06:00:01', false),
	(19, '2026-10-13 06:00:01', '2026-10-13 10:00:01', false),
	(20, '2026-10-13 10:00:01', '2026-10-13 17:00:01', false),
	(21, '2026-10-13 17:00:01', '2026-10-14 06:00:01', false),
	(22, '2026-10-14 06:00:01', '2026-10-14 10:00:01', false),
	(23, '2026-10-14 10:00:01', '2026-10-14 17:00:01', false),
	(24, '2026-10-14 17:00:01', '2026-10-14 17:10:00', false);
INSERT INTO public.pulse VALUES
	(1, '2026-10-14 17:10:00', '2026-10-14 17:10:00', '2026-10-14 17:10:00', '2026f');
INSERT INTO public.push_key VALUES
	(1, '51a3a8aadb16d797ac0bbaa409fe7dee73ee150f1888548563950b6c4e1ccab7');
INSERT INTO public.reminders VALUES
	(43, '2026-10-26 07:00:00', '20261026T0800-0', NULL),
	(46, '2026-10-22 06:00:00', '20261022T0800-0', NULL),
	(54, '2026-10-25 11:00:00', '20261026T1200-1440', NULL),
	(55, '2026-10-16 06:00:00', '20261016T1200-240', NULL),
	(61, '2026-10-15 05:00:00', '20261014T1900+720', NULL);
INSERT INTO public.runs VALUES
	(1, 5, 5, '2026-10-08 22:00:00', '2026-10-08 22:00:00', NULL, 'succeeded', NULL, '2026-10-07 05:00:00', '2026-10-07 05:00:00', '2026-10-07 05:00:00', NULL, NULL, NULL, NULL, NULL, '2026-10-09 00:00:00', NULL, NULL, true, true, NULL),
	(2, 5, 6, '2026-10-06 22:00:00', '2026-10-06 22:00:00', NULL, 'succeeded', NULL, '2026-10-07 05:00:00', '2026-10-07 05:00:00', '2026-10-07 05:00:00', NULL, NULL, NULL, NULL, NULL, '2026-10-07 00:00:00', NULL, NULL, false, NULL, NULL),
	(3, 1, 24, NULL, '2026-10-07 05:00:00', NULL, 'succeeded', NULL, '2026-10-07 05:00:00', NULL, '2026-10-07 05:00:00', NULL, 'ping', NULL, 'it reported success', '3 files', NULL, '2026-10-07 07:00:00', NULL, false, NULL, NULL),
	(4, 1, 10, '2026-10-07 10:00:00', '2026-10-07 10:00:00', NULL, 'succeeded', NULL, '2026-10-07 10:00:01', '2026-10-07 10:00:01', '2026-10-07 10:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-07 12:00:00', NULL, NULL, false, NULL, NULL),
	(5, 5, 1, '2026-10-07 17:00:00', '2026-10-07 17:00:00', NULL, 'succeeded', NULL, '2026-10-07 17:00:01', '2026-10-07 17:00:01', '2026-10-07 17:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-07 19:00:00', NULL, NULL, false, NULL, NULL),
	(6, 1, 8, '2026-10-07 17:00:00', '2026-10-07 17:00:00', NULL, 'succeeded', NULL, '2026-10-07 17:00:01', '2026-10-07 17:00:01', '2026-10-07 17:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-07 19:00:00', NULL, NULL, false, NULL, NULL),
	(7, 5, 1, '2026-10-09 17:00:00', '2026-10-09 17:00:00', NULL, 'succeeded', NULL, '2026-10-07 17:00:01', '2026-10-07 17:00:01', '2026-10-07 17:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-09 19:00:00', NULL, NULL, true, false, NULL),
	(8, 5, 1, '2026-10-10 17:00:00', '2026-10-10 17:00:00', NULL, 'skipped', 'by_owner', '2026-10-07 17:00:01', '2026-10-07 17:00:01', '2026-10-07 17:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-10 19:00:00', NULL, NULL, true, false, NULL),
	(9, 5, 4, '2026-10-10 10:00:00', '2026-10-10 10:00:00', NULL, 'succeeded', NULL, '2026-10-07 17:00:01', '2026-10-07 17:00:01', '2026-10-07 17:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-10 12:00:00', NULL, NULL, true, false, NULL),
	(10, 5, 2, '2026-10-08 06:00:00', '2026-10-08 06:00:00', NULL, 'succeeded', NULL, '2026-10-08 06:00:01', '2026-10-08 06:00:01', '2026-10-08 06:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-08 08:00:00', NULL, NULL, false, NULL, NULL),
	(11, 1, 19, '2026-10-08 06:00:00', '2026-10-08 06:00:00', NULL, 'failed', 'error', '2026-10-08 06:00:01', '2026-10-08 06:00:01', '2026-10-08 06:00:01', '2026-10-08 06:01:01', 'POST 127.0.0.1', 'vm:8461:1798781328', 'HTTP 500', 'private trouble', '2026-10-08 08:00:00', NULL, NULL, false, NULL, '2026-10-08 06:00:01'),
	(12, 1, 11, '2026-10-08 10:00:00', '2026-10-08 10:00:00', NULL, 'succeeded', NULL, '2026-10-08 10:00:01', '2026-10-08 10:00:01', '2026-10-08 10:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-08 12:00:00', NULL, NULL, false, NULL, NULL),
	(13, 5, 1, '2026-10-08 17:00:00', '2026-10-08 17:00:00', NULL, 'succeeded', NULL, '2026-10-08 17:00:01', '2026-10-08 17:00:01', '2026-10-08 17:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-08 19:00:00', NULL, NULL, false, NULL, NULL),
	(14, 1, 23, '2026-10-09 01:00:00', '2026-10-09 01:00:00', NULL, 'skipped', 'outage', '2026-10-09 06:00:01', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-10-09 03:00:00', NULL, NULL, false, NULL, NULL),
	(15, 1, 12, '2026-10-09 06:00:00', '2026-10-09 06:00:00', NULL, 'succeeded', NULL, '2026-10-09 06:00:01', '2026-10-09 06:00:01', '2026-10-09 06:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-09 08:00:00', NULL, NULL, false, NULL, NULL),
	(16, 1, 18, '2026-10-09 06:00:00', '2026-10-09 06:00:00', NULL, 'succeeded', NULL, '2026-10-09 06:00:01', '2026-10-09 06:00:01', '2026-10-09 06:00:01', '2026-10-09 06:01:01', 'POST 127.0.0.1', 'vm:8461:1798781328', 'HTTP 200', 'fine', '2026-10-09 08:00:00', NULL, NULL, false, NULL, '2026-10-09 06:00:01'),
	(17, 1, 8, '2026-10-09 17:00:00', '2026-10-09 17:00:00', NULL, 'succeeded', NULL, '2026-10-09 17:00:01', '2026-10-09 17:00:01', '2026-10-09 17:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-09 19:00:00', NULL, NULL, false, NULL, NULL),
	(18, 4, 15, '2026-10-09 22:00:00', '2026-10-09 22:00:00', NULL, 'succeeded', NULL, '2026-10-10 06:00:01', '2026-10-10 06:00:01', '2026-10-10 06:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-10 07:00:00', NULL, NULL, false, NULL, NULL),
	(19, 5, 4, '2026-10-10 06:00:00', '2026-10-10 06:00:00', NULL, 'succeeded', NULL, '2026-10-10 06:00:01', '2026-10-10 06:00:01', '2026-10-10 06:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-10 08:00:00', NULL, NULL, false, NULL, NULL),
	(20, 1, 22, '2026-10-10 06:00:00', '2026-10-10 06:00:00', NULL, 'failed', 'error', '2026-10-10 06:00:01', '2026-10-10 06:00:01', '2026-10-10 06:00:01', '2026-10-10 06:01:01', 'POST 127.0.0.1', 'vm:8461:1798781328', 'HTTP 500', 'private trouble', '2026-10-10 08:00:00', NULL, NULL, false, NULL, '2026-10-10 06:00:01'),
	(21, 4, 17, '2026-10-10 15:00:00', '2026-10-10 15:00:00', NULL, 'succeeded', NULL, '2026-10-10 17:00:01', '2026-10-10 17:00:01', '2026-10-10 17:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-11 00:00:00', NULL, NULL, false, NULL, NULL),
	(22, 1, 22, NULL, '2026-10-10 17:00:01', NULL, 'succeeded', NULL, '2026-10-10 17:00:01', '2026-10-10 17:00:01', '2026-10-10 17:00:01', '2026-10-10 17:01:01', 'POST 127.0.0.1', 'vm:8461:1798781328', 'HTTP 200', 'fine', NULL, '2026-10-10 19:00:00', NULL, false, NULL, '2026-10-10 17:00:01'),
	(23, 5, 6, '2026-10-10 22:00:00', '2026-10-10 22:00:00', NULL, 'succeeded', NULL, '2026-10-11 06:00:01', '2026-10-11 06:00:01', '2026-10-11 06:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-11 00:00:00', NULL, NULL, false, NULL, NULL),
	(24, 5, 4, '2026-10-11 06:00:00', '2026-10-11 06:00:00', NULL, 'succeeded', NULL, '2026-10-11 06:00:01', '2026-10-11 06:00:01', '2026-10-11 06:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-11 08:00:00', NULL, NULL, false, NULL, NULL),
	(25, 1, 24, '2026-10-11 06:00:00', '2026-10-11 06:00:00', NULL, 'failed', 'silent', '2026-10-11 10:00:01', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-10-11 08:00:00', NULL, NULL, false, NULL, NULL),
	(26, 5, 4, '2026-10-11 10:00:00', '2026-10-11 10:00:00', NULL, 'succeeded', NULL, '2026-10-11 10:00:01', '2026-10-11 10:00:01', '2026-10-11 10:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-11 12:00:00', NULL, NULL, false, NULL, NULL),
	(27, 5, 1, '2026-10-11 17:00:00', '2026-10-11 17:00:00', NULL, 'succeeded', NULL, '2026-10-11 17:00:01', '2026-10-11 17:00:01', '2026-10-11 17:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-11 19:00:00', NULL, NULL, false, NULL, NULL),
	(28, 5, 2, '2026-10-12 06:00:00', '2026-10-12 06:00:00', NULL, 'succeeded', NULL, '2026-10-12 06:00:01', '2026-10-12 06:00:01', '2026-10-12 06:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-12 08:00:00', NULL, NULL, false, NULL, NULL),
	(29, 1, 9, '2026-10-12 06:00:00', '2026-10-12 06:00:00', NULL, 'succeeded', NULL, '2026-10-12 06:00:01', '2026-10-12 06:00:01', '2026-10-12 06:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-12 08:00:00', NULL, NULL, false, NULL, NULL),
	(30, 1, 20, '2026-10-12 06:00:00', '2026-10-12 06:00:00', NULL, 'failed', 'error', '2026-10-12 06:00:01', '2026-10-12 06:00:01', '2026-10-12 06:00:01', '2026-10-12 06:01:01', 'POST 127.0.0.1', 'vm:8461:1798781328', 'HTTP 500', 'private trouble', '2026-10-12 08:00:00', NULL, NULL, false, NULL, '2026-10-12 06:00:01'),
	(31, 5, 1, '2026-10-12 17:00:00', '2026-10-12 17:00:00', NULL, 'succeeded', NULL, '2026-10-12 17:00:01', '2026-10-12 17:00:01', '2026-10-12 17:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-12 19:00:00', NULL, NULL, false, NULL, NULL),
	(32, 1, 8, '2026-10-12 17:00:00', '2026-10-12 17:00:00', NULL, 'succeeded', NULL, '2026-10-12 17:00:01', '2026-10-12 17:00:01', '2026-10-12 17:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-12 19:00:00', NULL, NULL, false, NULL, NULL),
	(33, 5, 5, '2026-10-15 22:00:00', '2026-10-15 22:00:00', NULL, 'succeeded', NULL, '2026-10-13 06:00:01', '2026-10-13 06:00:01', '2026-10-13 06:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-16 00:00:00', NULL, NULL, true, true, NULL),
	(34, 2, 14, '2026-10-13 04:00:00', '2026-10-13 04:00:00', NULL, 'succeeded', NULL, '2026-10-13 06:00:01', '2026-10-13 06:00:01', '2026-10-13 06:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-13 00:00:00', NULL, NULL, false, NULL, NULL),
	(35, 1, 21, '2026-10-13 06:00:00', '2026-10-13 06:00:00', NULL, 'failed', 'error', '2026-10-13 06:00:01', '2026-10-13 06:00:01', '2026-10-13 06:00:01', '2026-10-13 06:01:01', 'POST 127.0.0.1', 'vm:8461:1798781328', 'HTTP 500', 'private trouble', '2026-10-13 08:00:00', NULL, NULL, false, NULL, '2026-10-13 06:00:01'),
	(36, 2, 13, '2026-10-13 10:00:00', '2026-10-13 10:00:00', NULL, 'succeeded', NULL, '2026-10-13 10:00:01', '2026-10-13 10:00:01', '2026-10-13 10:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-13 06:00:00', NULL, NULL, false, NULL, NULL),
	(37, 5, 1, '2026-10-13 17:00:00', '2026-10-13 17:00:00', NULL, 'succeeded', NULL, '2026-10-13 17:00:01', '2026-10-13 17:00:01', '2026-10-13 17:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-13 19:00:00', NULL, NULL, false, NULL, NULL),
	(38, 5, 3, '2026-10-13 17:00:00', '2026-10-13 17:00:00', NULL, 'succeeded', NULL, '2026-10-13 17:00:01', '2026-10-13 17:00:01', '2026-10-13 17:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-13 19:00:00', NULL, NULL, false, NULL, NULL),
	(39, 5, 1, '2026-10-17 17:00:00', '2026-10-17 17:00:00', NULL, 'succeeded', NULL, '2026-10-14 05:05:00', '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, NULL, NULL, NULL, '2026-10-17 19:00:00', NULL, NULL, true, false, NULL),
	(40, 5, 1, '2026-10-18 17:00:00', '2026-10-18 17:00:00', NULL, 'skipped', 'by_owner', '2026-10-14 05:05:00', '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, NULL, NULL, NULL, '2026-10-18 19:00:00', NULL, NULL, true, false, NULL),
	(41, 5, 4, '2026-10-17 10:00:00', '2026-10-17 10:00:00', NULL, 'succeeded', NULL, '2026-10-14 05:05:00', '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, NULL, NULL, NULL, '2026-10-17 12:00:00', NULL, NULL, true, false, NULL),
	(42, 5, 2, '2026-10-26 07:00:00', '2026-10-26 07:00:00', NULL, 'succeeded', NULL, '2026-10-14 05:05:00', '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, NULL, NULL, NULL, '2026-10-26 08:00:00', NULL, NULL, true, false, NULL),
	(43, 5, 3, '2026-10-20 17:00:00', '2026-10-20 17:00:00', NULL, 'skipped', 'by_owner', '2026-10-14 05:05:00', '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, NULL, NULL, NULL, '2026-10-20 19:00:00', NULL, NULL, true, false, NULL),
	(44, 1, 8, '2026-10-16 17:00:00', '2026-10-16 17:00:00', NULL, 'succeeded', NULL, '2026-10-14 05:05:00', '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, NULL, NULL, NULL, '2026-10-16 19:00:00', NULL, NULL, true, false, NULL),
	(45, 1, 8, '2026-10-21 17:00:00', '2026-10-21 17:00:00', NULL, 'succeeded', NULL, '2026-10-14 05:05:00', '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, NULL, NULL, NULL, '2026-10-21 19:00:00', NULL, NULL, true, false, NULL),
	(46, 1, 8, '2026-10-23 17:00:00', '2026-10-23 17:00:00', NULL, 'succeeded', NULL, '2026-10-14 05:05:00', '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, NULL, NULL, NULL, '2026-10-23 19:00:00', NULL, NULL, true, false, NULL),
	(47, 5, 1, NULL, '2026-10-14 05:05:00', NULL, 'succeeded', NULL, '2026-10-14 05:05:00', '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, NULL, NULL, NULL, NULL, '2026-10-14 07:05:00', NULL, false, NULL, NULL),
	(48, 1, 29, '2026-10-14 22:00:00', '2026-10-14 22:00:00', NULL, 'succeeded', NULL, '2026-10-14 05:06:00', '2026-10-14 05:06:00', '2026-10-14 05:06:00', NULL, NULL, NULL, NULL, NULL, '2026-10-15 00:00:00', NULL, NULL, true, true, NULL),
	(49, 5, 1, '2026-10-14 17:00:00', '2026-10-14 17:00:00', NULL, 'succeeded', NULL, '2026-10-14 17:00:01', '2026-10-14 17:00:01', '2026-10-14 17:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-14 19:00:00', NULL, NULL, false, NULL, NULL),
	(50, 1, 8, '2026-10-14 17:00:00', '2026-10-14 17:00:00', NULL, 'succeeded', NULL, '2026-10-14 17:00:01', '2026-10-14 17:00:01', '2026-10-14 17:00:01', NULL, NULL, NULL, NULL, NULL, '2026-10-14 19:00:00', NULL, NULL, false, NULL, NULL),
	(51, 5, 2, '2026-10-15 06:00:00', '2026-10-15 06:00:00', NULL, 'skipped', 'by_owner', '2026-10-14 17:04:01', '2026-10-14 17:04:01', '2026-10-14 17:04:01', NULL, NULL, NULL, NULL, NULL, '2026-10-15 08:00:00', NULL, NULL, true, false, NULL),
	(52, 1, 18, NULL, '2026-10-14 17:10:00', NULL, 'queued', NULL, '2026-10-14 17:10:00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-10-14 19:10:00', NULL, false, NULL, NULL);
INSERT INTO public.tasks VALUES
	(7, 1, 'Rent for $month', '', '', NULL, 'every month on the 1st at 09:00', '2026-10-07 05:00:00', '0 9 1 * *', NULL, 'auto', 'add', 5, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-27 08:00:00', '2026-11-01 08:00:00', '2026-11-01 09:00:00', false, false, '2026-10-07 05:00:00', NULL, 1, NULL, NULL, NULL, 0, NULL, true, NULL, NULL, NULL, '1440 0', NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, 1, 18),
	(16, 4, '家賃 $month', '', '', NULL, 'every month on the 16th', '2026-10-07 05:00:00', '0 0 16 * *', NULL, 'auto', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-15 15:00:00', '2026-10-15 15:00:00', '2026-10-16 00:00:00', false, false, '2026-10-07 05:00:00', NULL, 1, NULL, NULL, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, 1, 16),
	(25, 1, 'New monitor', '', '', NULL, 'every month on the 20th at 08:00', '2026-10-07 05:00:00', '0 8 20 * *', 'Europe/Vienna', 'skip', 'add', 0, false, true, '{"type": "monitor", "grace": 3600}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-20 07:00:00', '2026-10-20 06:00:00', '2026-10-20 08:00:00', false, false, '2026-10-07 05:00:00', NULL, 1, NULL, NULL, NULL, 0, NULL, false, 3600, 'fb381df691afca2b10bea174e2906a71', NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, NULL, NULL),
	(10, 1, 'Descale the kettle', '', '', NULL, '10 days after done at 12:00 starting 2026-10-07', '2026-10-07 05:00:00', '', NULL, 'auto', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-17 10:00:00', '2026-10-17 10:00:00', '2026-10-17 12:00:00', true, false, '2026-10-07 05:00:00', NULL, 3, NULL, NULL, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, 1, 18),
	(19, 1, 'Stopped job', '', '', NULL, 'every Thursday at 08:00', '2026-10-07 05:00:00', '0 8 * * 4', 'Europe/Vienna', 'skip', 'add', 0, false, true, '{"type": "http", "url": "http://127.0.0.1:39459/fail/stopped", "method": "POST", "headers": {"X-Key": "released-header-value"}, "body": "", "timeout": 60}', 'whsec_YDcF6YULqRNnfrfhBuenx0aiuyv4y/ZW3lBNRtI80T4=', true, 'stopped', 'It is set to stop when it fails, and it did: HTTP 500.', '2026-10-08 06:00:01', NULL, NULL, NULL, NULL, false, false, '2026-10-07 05:00:00', NULL, 4, NULL, 'failing', 'failed', 1, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, NULL, NULL),
	(12, 1, 'Old habit', '', '', NULL, 'every Friday at 08:00', '2026-10-07 05:00:00', '0 8 * * 5', NULL, 'auto', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, NULL, NULL, NULL, false, false, '2026-10-07 05:00:00', '2026-10-09 17:00:01', 3, NULL, NULL, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, 1, 9),
	(11, 1, 'Piano', '', '', NULL, 'every Thursday at 12:00', '2026-10-07 05:00:00', '0 12 * * 4', NULL, 'auto', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'paused', NULL, '2026-10-09 17:00:01', '2026-10-20', '2026-10-19 22:00:00', '2026-10-22 10:00:00', '2026-10-22 12:00:00', false, false, '2026-10-07 05:00:00', NULL, 4, NULL, NULL, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, 1, 5),
	(17, 4, '薬', '', '', NULL, 'every Sunday', '2026-10-07 05:00:00', '0 0 * * 0', NULL, 'auto', 'add', 0, true, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-17 15:00:00', '2026-10-17 15:00:00', '2026-10-18 00:00:00', false, false, '2026-10-07 05:00:00', NULL, 2, NULL, NULL, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, 1, 3),
	(15, 4, 'ストレッチ', '', '', NULL, 'every Tuesday and Saturday at 07:00', '2026-10-07 05:00:00', '0 7 * * 2,6', NULL, 'auto', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-21 15:00:00', '2026-10-12 22:00:00', '2026-10-13 07:00:00', false, false, '2026-10-07 05:00:00', NULL, 4, NULL, NULL, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, 1, 15),
	(22, 1, 'Mended job', '', '', NULL, 'every Saturday at 08:00', '2026-10-07 05:00:00', '0 8 * * 6', 'Europe/Vienna', 'skip', 'add', 0, false, true, '{"type": "http", "url": "http://127.0.0.1:39459/ok/mended", "method": "POST", "headers": {"X-Key": "released-header-value"}, "body": "", "timeout": 60}', 'whsec_Bx1ZC/p1wHm1Bvh4QEkzZFB0eLaj5M/e238pgo6nXL0=', false, 'active', NULL, NULL, NULL, '2026-10-17 06:00:00', '2026-10-17 06:00:00', '2026-10-17 08:00:00', false, false, '2026-10-07 05:00:00', NULL, 5, NULL, 'ok', NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, NULL, NULL),
	(6, 5, 'Water the plants', '', '', 1, '4 days after done starting 2026-10-07', '2026-10-07 05:00:00', '', NULL, 'auto', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-14 22:00:00', '2026-10-14 22:00:00', '2026-10-15 00:00:00', true, false, '2026-10-07 05:00:00', NULL, 5, NULL, NULL, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', '5 1', 'each', '[0, null, []]', NULL, 1, 16),
	(9, 1, 'Report $date', 'For **$weekday**', '[ ] Draft
[ ] Send', 2, 'every Monday or the workday after at 08:00', '2026-10-07 05:00:00', '', NULL, 'auto', 'wait', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-19 06:00:00', '2026-10-19 06:00:00', '2026-10-19 08:00:00', false, false, '2026-10-07 05:00:00', NULL, 2, NULL, NULL, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, 1, 54),
	(14, 2, 'Timesheet', '', '', NULL, 'every month on the 12th or the workday after', '2026-10-07 05:00:00', '', NULL, 'auto', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-11-12 05:00:00', '2026-11-12 05:00:00', '2026-11-12 00:00:00', false, false, '2026-10-07 05:00:00', NULL, 2, NULL, NULL, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, 1, 9),
	(21, 1, 'Retitled job', '', '', NULL, 'every Tuesday at 08:00', '2026-10-07 05:00:00', '0 8 * * 2', 'Europe/Vienna', 'skip', 'add', 0, false, true, '{"type": "http", "url": "http://127.0.0.1:39459/fail/retitled", "method": "POST", "headers": {"X-Key": "released-header-value"}, "body": "", "timeout": 60}', 'whsec_lVKNGCEK4yEltOFNQ4a//8/cZBMnzcp+8nkZCraIB4E=', false, 'active', NULL, NULL, NULL, '2026-10-20 06:00:00', '2026-10-20 06:00:00', '2026-10-20 08:00:00', false, false, '2026-10-07 05:00:00', NULL, 3, NULL, 'failing', 'failed', 1, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, NULL, NULL),
	(13, 2, 'Gym', '', '', NULL, 'every Tuesday at 06:00', '2026-10-07 05:00:00', '0 6 * * 2', NULL, 'auto', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-23 04:00:00', '2026-10-20 10:00:00', '2026-10-20 06:00:00', false, false, '2026-10-07 05:00:00', NULL, 4, NULL, NULL, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, 1, 3),
	(3, 5, 'Bins', '', '[ ] Paper
[ ] Glass
[ ] Paper', 1, 'every Tuesday at 19:00', '2026-10-07 05:00:00', '0 19 * * 2', NULL, 'auto', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-27 18:00:00', '2026-10-27 18:00:00', '2026-10-27 19:00:00', false, false, '2026-10-07 05:00:00', NULL, 5, '2026-10-20T17:00:00+00:00/2026-10-20T19:00:00', NULL, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', '2 1', 'each', '[1, null, ["2026-10-20 19:00:00"]]', 60, 1, 34),
	(2, 5, 'Feed the cat', '', '', 1, 'every Monday and Thursday at 08:00', '2026-10-07 05:00:00', '0 8 * * 1,4', NULL, 'auto', 'replace', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-15 06:00:00', '2026-10-19 06:00:00', '2026-10-19 08:00:00', false, false, '2026-10-07 05:00:00', NULL, 9, '2026-10-15T06:00:00+00:00/2026-10-15T08:00:00 2026-10-26T07:00:00+00:00/2026-10-26T08:00:00', NULL, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', '5 2 4', 'week', '[1, "2026-10-12", ["2026-10-15 08:00:00", "2026-10-26 08:00:00"]]', NULL, 1, 12),
	(5, 5, 'Change the sheets', '', '', 1, 'every Friday', '2026-10-07 05:00:00', '0 0 * * 5', NULL, 'auto', 'add', 3, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-19 22:00:00', '2026-10-22 22:00:00', '2026-10-23 00:00:00', false, false, '2026-10-07 05:00:00', NULL, 4, '2026-10-15T22:00:00+00:00/2026-10-16T00:00:00', NULL, NULL, 0, '2 days', false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', '1 5 2', 'each', '[2, null, []]', NULL, 1, 17),
	(26, 1, '/usr/local/bin/rotate-logs', '', '', NULL, '0 3 * * 0', '2026-10-07 05:00:00', '0 3 * * 0', 'Europe/Vienna', 'skip', 'add', 0, false, true, '{"type": "monitor", "grace": 3600, "line": "0 3 * * 0 /usr/local/bin/rotate-logs"}', NULL, false, 'paused', 'It is waiting for its first ping, and starts to watch when that comes.', '2026-10-07 05:00:00', NULL, NULL, NULL, NULL, false, false, '2026-10-07 05:00:00', NULL, 1, NULL, NULL, NULL, 0, NULL, false, 3600, '00ed7bafd0d728e6d58204c70e4aba84', NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, NULL, NULL),
	(27, 1, '/usr/local/bin/vacuum', '', '', NULL, '30 4 * * 6', '2026-10-07 05:00:00', '30 4 * * 6', 'Europe/Vienna', 'skip', 'add', 0, false, true, '{"type": "monitor", "grace": 3600, "line": "30 4 * * 6 /usr/local/bin/vacuum"}', NULL, false, 'paused', 'It is waiting for its first ping, and starts to watch when that comes.', '2026-10-07 05:00:00', NULL, NULL, NULL, NULL, false, false, '2026-10-07 05:00:00', NULL, 1, NULL, NULL, NULL, 0, NULL, false, 3600, 'ea26c9c44aed7b4e4808eba297a3e288', NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, NULL, NULL),
	(28, 1, 'Read the meter', '', '', 3, 'every month on the 20th', '2026-10-07 05:00:00', '0 0 20 * *', NULL, 'auto', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-19 22:00:00', '2026-10-19 22:00:00', '2026-10-20 00:00:00', false, false, '2026-10-07 05:00:00', NULL, 1, NULL, NULL, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, 1, 14),
	(24, 1, 'Silent backup', '', '', NULL, 'every Sunday at 08:00', '2026-10-07 05:00:00', '0 8 * * 0', 'Europe/Vienna', 'skip', 'add', 0, false, true, '{"type": "monitor", "grace": 3600}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-18 07:00:00', '2026-10-18 06:00:00', '2026-10-18 08:00:00', false, false, '2026-10-07 05:00:00', NULL, 4, NULL, 'failing', 'unheard', 1, NULL, false, 3600, '7d0998807c0bc68c95e73b6b37dd95ef', NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, NULL, NULL),
	(23, 1, 'Missed job', '', '', NULL, 'every Friday at 03:00', '2026-10-07 05:00:00', '0 3 * * 5', 'Europe/Vienna', 'skip', 'add', 0, false, true, '{"type": "http", "url": "http://127.0.0.1:39459/ok/missed", "method": "POST", "headers": {"X-Key": "released-header-value"}, "body": "", "timeout": 60}', 'whsec_212sq/STYxhrJ2Sn/eP/5nbGeyIFIjPSUF1ztInmgk8=', false, 'active', NULL, NULL, NULL, '2026-10-16 01:00:00', '2026-10-16 01:00:00', '2026-10-16 03:00:00', false, false, '2026-10-07 05:00:00', NULL, 3, NULL, 'failing', 'outage', 1, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, NULL, NULL),
	(18, 1, 'Sync', '', '', NULL, 'every Friday at 08:00', '2026-10-07 05:00:00', '0 8 * * 5', 'Europe/Vienna', 'skip', 'add', 0, false, true, '{"type": "http", "url": "http://127.0.0.1:39459/ok/sync?day=$date", "method": "POST", "headers": {"X-Key": "released-header-value"}, "body": "", "timeout": 60}', 'whsec_u7Dh50YD8CIUZPsgg9pRRgptH+FFRnUGvT4ZkZ9DBqs=', false, 'active', NULL, NULL, NULL, '2026-10-16 06:00:00', '2026-10-16 06:00:00', '2026-10-16 08:00:00', false, false, '2026-10-07 05:00:00', NULL, 3, NULL, 'ok', NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, NULL, NULL),
	(20, 1, 'Failing job', '', '', NULL, 'every Monday at 08:00', '2026-10-07 05:00:00', '0 8 * * 1', 'Europe/Vienna', 'skip', 'add', 0, false, true, '{"type": "http", "url": "http://127.0.0.1:39459/fail/failing", "method": "POST", "headers": {"X-Key": "released-header-value"}, "body": "", "timeout": 60}', 'whsec_Tfwk/y1yVsewDlqpnB5fUaM8xBVuCmAlfeyRQ1zeVkI=', false, 'active', NULL, NULL, NULL, '2026-10-19 06:00:00', '2026-10-19 06:00:00', '2026-10-19 08:00:00', false, false, '2026-10-07 05:00:00', NULL, 3, NULL, 'failing', 'failed', 1, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, NULL, NULL),
	(4, 5, 'Walk $date $time', '', '', 1, 'every Saturday and Sunday at 08:00 and 12:00', '2026-10-07 05:00:00', '0 8,12 * * 0,6', NULL, 'auto', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-17 06:00:00', '2026-10-17 06:00:00', '2026-10-17 08:00:00', false, false, '2026-10-07 05:00:00', NULL, 10, '2026-10-17T10:00:00+00:00/2026-10-17T12:00:00', NULL, NULL, 0, NULL, false, NULL, NULL, NULL, '', NULL, '2026-10-07 05:00:00', '1 2', 'each', '[0, null, ["2026-10-17 12:00:00"]]', NULL, 2, 42),
	(29, 1, 'Choir', '', '', NULL, 'every Thursday starting 2026-10-15', '2026-10-14 05:06:00', '', NULL, 'auto', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-21 22:00:00', '2026-10-21 22:00:00', '2026-10-22 00:00:00', false, false, '2026-10-14 05:06:00', NULL, 3, '2026-10-14T22:00:00+00:00/2026-10-15T00:00:00', NULL, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, NULL, '2026-10-14 05:06:00', NULL, 'each', NULL, NULL, 1, 5),
	(1, 5, 'Dishes $date', '', '', 1, 'every day at 19:00', '2026-10-07 05:00:00', '0 19 * * *', NULL, 'auto', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-15 17:00:00', '2026-10-15 17:00:00', '2026-10-15 19:00:00', false, false, '2026-10-07 05:00:00', NULL, 20, '2026-10-17T17:00:00+00:00/2026-10-17T19:00:00 2026-10-18T17:00:00+00:00/2026-10-18T19:00:00', NULL, NULL, 0, NULL, false, NULL, NULL, NULL, '', NULL, '2026-10-07 05:00:00', '1 2 5', 'each', '[2, null, ["2026-10-17 19:00:00", "2026-10-18 19:00:00"]]', NULL, 1, 17),
	(8, 1, 'Pills $date', '', '', NULL, 'every Monday, Wednesday and Friday at 19:00', '2026-10-07 05:00:00', '0 19 * * 1,3,5', NULL, 'all', 'add', 0, true, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-10-19 17:00:00', '2026-10-19 17:00:00', '2026-10-19 19:00:00', false, false, '2026-10-07 05:00:00', NULL, 11, '2026-10-16T17:00:00+00:00/2026-10-16T19:00:00 2026-10-21T17:00:00+00:00/2026-10-21T19:00:00 2026-10-23T17:00:00+00:00/2026-10-23T19:00:00', NULL, NULL, 0, NULL, false, NULL, NULL, NULL, NULL, 720, '2026-10-07 05:00:00', NULL, 'each', NULL, NULL, 1, 16);
INSERT INTO public.todos VALUES
	(1, 5, 'Change the sheets', '', '', false, 1, NULL, 'open', '2026-10-11', NULL, '2026-10-06', 5, '2026-10-08 22:00:00', '2026-10-09 00:00:00', false, false, '2026-10-07 05:00:00', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, 'task-5-20261009'),
	(3, 1, 'Renew the passport', 'Bring two photos', '', false, 3, NULL, 'open', '2026-11-20', NULL, NULL, NULL, NULL, NULL, false, false, '2026-10-07 05:00:00', NULL, NULL, NULL, 1, 'e366fdae8ae0b13d9a75d922728fe387', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 5, 'Water the plants', '', '', false, 1, NULL, 'done', '2026-10-07', NULL, NULL, 6, '2026-10-06 22:00:00', '2026-10-07 00:00:00', false, false, '2026-10-07 05:00:00', '2026-10-07 17:00:01', '2026-10-07 17:00:01', NULL, 2, NULL, NULL, NULL, NULL, NULL, 5, 'Ada', 5, 'task-6-20261007'),
	(4, 1, 'Descale the kettle', '', '', false, NULL, NULL, 'done', '2026-10-07', '12:00:00', NULL, 10, '2026-10-07 10:00:00', '2026-10-07 12:00:00', false, false, '2026-10-07 10:00:01', '2026-10-07 17:00:01', '2026-10-07 17:00:01', NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, 'Ada', NULL, 'task-10-20261007T1200'),
	(5, 5, 'Dishes 2026-10-07', '', '', false, 1, NULL, 'done', '2026-10-07', '19:00:00', NULL, 1, '2026-10-07 17:00:00', '2026-10-07 19:00:00', false, false, '2026-10-07 17:00:01', '2026-10-07 17:00:01', '2026-10-07 17:00:01', NULL, 2, NULL, '', NULL, NULL, NULL, 1, 'Ada', 1, 'task-1-20261007T1900'),
	(6, 1, 'Pills 2026-10-07', '', '', false, NULL, NULL, 'done', '2026-10-07', '19:00:00', NULL, 8, '2026-10-07 17:00:00', '2026-10-07 19:00:00', false, false, '2026-10-07 17:00:01', '2026-10-07 17:00:01', '2026-10-07 17:00:01', NULL, 2, NULL, NULL, 720, NULL, NULL, NULL, 'Ada', NULL, 'task-8-20261007T1900'),
	(8, 5, 'Dishes 2026-10-10', '', '', false, 1, NULL, 'skipped', '2026-10-10', '19:00:00', NULL, 1, '2026-10-10 17:00:00', '2026-10-10 19:00:00', false, false, '2026-10-07 17:00:01', '2026-10-07 17:00:01', '2026-10-07 17:00:01', NULL, 2, NULL, '', NULL, NULL, NULL, 5, 'Cy', 5, 'task-1-20261010T1900'),
	(22, 5, 'Water the plants', '', '', false, 1, NULL, 'done', '2026-10-11', NULL, NULL, 6, '2026-10-10 22:00:00', '2026-10-11 00:00:00', false, false, '2026-10-11 06:00:01', '2026-10-11 17:00:01', '2026-10-11 17:00:01', NULL, 2, NULL, NULL, NULL, NULL, NULL, 1, 'Bob', 2, 'task-6-20261011'),
	(12, 1, '“Stopped job” failed, and is stopped', '[See its log](http://todo.example.com/tasks/19)', '', false, NULL, NULL, 'open', '2026-10-08', NULL, NULL, 19, NULL, NULL, false, true, '2026-10-08 06:00:01', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(13, 1, 'Piano', '', '', false, NULL, NULL, 'open', '2026-10-08', '12:00:00', NULL, 11, '2026-10-08 10:00:00', '2026-10-08 12:00:00', false, false, '2026-10-08 10:00:01', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'task-11-20261008T1200'),
	(14, 5, 'Dishes 2026-10-08', '', '', false, 1, NULL, 'done', '2026-10-08', '19:00:00', NULL, 1, '2026-10-08 17:00:00', '2026-10-08 19:00:00', false, false, '2026-10-08 17:00:01', '2026-10-08 17:00:01', '2026-10-08 17:00:01', NULL, 2, NULL, '', NULL, NULL, NULL, 2, 'Bob', 2, 'task-1-20261008T1900'),
	(15, 1, 'Old habit', '', '', false, NULL, NULL, 'open', '2026-10-09', '08:00:00', NULL, 12, '2026-10-09 06:00:00', '2026-10-09 08:00:00', false, false, '2026-10-09 06:00:01', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'task-12-20261009T0800'),
	(16, 1, '“Missed job” did not run: the server was down', '[See its log](http://todo.example.com/tasks/23)', '', false, NULL, NULL, 'open', '2026-10-09', NULL, NULL, 23, NULL, NULL, false, true, '2026-10-09 06:00:01', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(7, 5, 'Dishes 2026-10-09', '', '', false, 1, NULL, 'done', '2026-10-09', '19:00:00', NULL, 1, '2026-10-09 17:00:00', '2026-10-09 19:00:00', false, false, '2026-10-07 17:00:01', '2026-10-09 17:00:01', '2026-10-09 17:00:01', NULL, 2, NULL, '', NULL, NULL, NULL, 3, 'Cy', 3, 'task-1-20261009T1900'),
	(17, 1, 'Pills 2026-10-09', '', '', false, NULL, NULL, 'done', '2026-10-09', '19:00:00', NULL, 8, '2026-10-09 17:00:00', '2026-10-09 19:00:00', false, false, '2026-10-09 17:00:01', '2026-10-09 17:00:01', '2026-10-09 17:00:01', NULL, 2, NULL, NULL, 720, NULL, NULL, NULL, 'Ada', NULL, 'task-8-20261009T1900'),
	(18, 4, 'ストレッチ', '', '', false, NULL, NULL, 'open', '2026-10-10', '07:00:00', NULL, 15, '2026-10-09 22:00:00', '2026-10-10 07:00:00', false, false, '2026-10-10 06:00:01', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'task-15-20261010T0700'),
	(21, 4, '薬', '', '', false, NULL, NULL, 'open', '2026-10-11', NULL, NULL, 17, '2026-10-10 15:00:00', '2026-10-11 00:00:00', false, false, '2026-10-10 17:00:01', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'task-17-20261011'),
	(9, 5, 'Walk 2026-10-10 12:00', '', '', false, 1, NULL, 'done', '2026-10-10', '12:00:00', NULL, 4, '2026-10-10 10:00:00', '2026-10-10 12:00:00', false, false, '2026-10-07 17:00:01', '2026-10-10 17:00:01', '2026-10-10 17:00:01', NULL, 2, NULL, '', NULL, NULL, NULL, 2, 'Ada', 1, 'task-4-20261010T1200'),
	(19, 5, 'Walk 2026-10-10 08:00', '', '', false, 1, NULL, 'done', '2026-10-10', '08:00:00', NULL, 4, '2026-10-10 06:00:00', '2026-10-10 08:00:00', false, false, '2026-10-10 06:00:01', '2026-10-10 17:00:01', '2026-10-10 17:00:01', NULL, 2, NULL, '', NULL, NULL, NULL, 1, 'Ada', 1, 'task-4-20261010T0800'),
	(20, 1, '“Mended job” is working again', '[See its log](http://todo.example.com/tasks/22)', '', false, NULL, NULL, 'done', '2026-10-10', NULL, NULL, 22, NULL, NULL, false, false, '2026-10-10 06:00:01', NULL, '2026-10-10 17:00:01', NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(10, 5, 'Fix the gate', '', '[x] Buy a hinge
[ ] Fit it', false, 1, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL, true, false, '2026-10-07 17:00:01', '2026-10-07 17:01:01', NULL, NULL, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(25, 1, '“Silent backup” has not reported in, but this site was down and may have missed it', '[See its log](http://todo.example.com/tasks/24)', '', false, NULL, NULL, 'open', '2026-10-11', NULL, NULL, 24, NULL, NULL, false, true, '2026-10-11 10:00:01', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(23, 5, 'Walk 2026-10-11 08:00', '', '', false, 1, NULL, 'done', '2026-10-11', '08:00:00', NULL, 4, '2026-10-11 06:00:00', '2026-10-11 08:00:00', false, false, '2026-10-11 06:00:01', '2026-10-11 17:00:01', '2026-10-11 17:00:01', NULL, 2, NULL, '', NULL, NULL, NULL, 1, 'Bob', 2, 'task-4-20261011T0800'),
	(24, 5, 'Walk 2026-10-11 12:00', '', '', false, 1, NULL, 'done', '2026-10-11', '12:00:00', NULL, 4, '2026-10-11 10:00:00', '2026-10-11 12:00:00', false, false, '2026-10-11 10:00:01', '2026-10-11 17:00:01', '2026-10-11 17:00:01', NULL, 2, NULL, '', NULL, NULL, NULL, 2, 'Bob', 2, 'task-4-20261011T1200'),
	(26, 5, 'Dishes 2026-10-11', '', '', false, 1, NULL, 'done', '2026-10-11', '19:00:00', NULL, 1, '2026-10-11 17:00:00', '2026-10-11 19:00:00', false, false, '2026-10-11 17:00:01', '2026-10-11 17:00:01', '2026-10-11 17:00:01', NULL, 2, NULL, '', NULL, NULL, NULL, 2, 'Bob', 2, 'task-1-20261011T1900'),
	(27, 5, 'Feed the cat', '', '', false, 1, NULL, 'open', '2026-10-12', '08:00:00', NULL, 2, '2026-10-12 06:00:00', '2026-10-12 08:00:00', false, false, '2026-10-12 06:00:01', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, 'task-2-20261012T0800'),
	(28, 1, 'Report 2026-10-12', 'For **Monday**', '[ ] Draft
[ ] Send', false, 2, NULL, 'open', '2026-10-12', '08:00:00', NULL, 9, '2026-10-12 06:00:00', '2026-10-12 08:00:00', false, false, '2026-10-12 06:00:01', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'task-9-20261012T0800'),
	(11, 5, 'Feed the cat', '', '', false, 1, NULL, 'missed', '2026-10-08', '08:00:00', NULL, 2, '2026-10-08 06:00:00', '2026-10-08 08:00:00', false, false, '2026-10-08 06:00:01', NULL, '2026-10-12 06:00:01', NULL, 2, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, 'task-2-20261008T0800'),
	(29, 1, '“Failing job” failed', '[See its log](http://todo.example.com/tasks/20)', '', false, NULL, NULL, 'open', '2026-10-12', NULL, NULL, 20, NULL, NULL, false, true, '2026-10-12 06:00:01', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(30, 5, 'Dishes 2026-10-12', '', '', false, 1, NULL, 'done', '2026-10-12', '19:00:00', NULL, 1, '2026-10-12 17:00:00', '2026-10-12 19:00:00', false, false, '2026-10-12 17:00:01', '2026-10-12 17:00:01', '2026-10-12 17:00:01', NULL, 2, NULL, '', NULL, NULL, NULL, 5, 'Ada', 5, 'task-1-20261012T1900'),
	(31, 1, 'Pills 2026-10-12', '', '', false, NULL, NULL, 'done', '2026-10-12', '19:00:00', NULL, 8, '2026-10-12 17:00:00', '2026-10-12 19:00:00', false, false, '2026-10-12 17:00:01', '2026-10-12 17:00:01', '2026-10-12 17:00:01', NULL, 2, NULL, NULL, 720, NULL, NULL, NULL, 'Ada', NULL, 'task-8-20261012T1900'),
	(32, 5, 'Change the sheets', '', '', false, 1, NULL, 'open', '2026-10-18', NULL, '2026-10-13', 5, '2026-10-15 22:00:00', '2026-10-16 00:00:00', false, false, '2026-10-13 06:00:01', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, 'task-5-20261016'),
	(33, 2, 'Timesheet', '', '', false, NULL, NULL, 'open', '2026-10-13', NULL, NULL, 14, '2026-10-13 04:00:00', '2026-10-13 00:00:00', false, false, '2026-10-13 06:00:01', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'task-14-20261013'),
	(35, 1, 'Reminders: Old server cannot be reached', 'The receiver refused it (HTTP 302, and redirects are not followed). [See your channels](http://todo.example.com/settings)', '', false, NULL, NULL, 'open', '2026-10-13', NULL, NULL, NULL, NULL, NULL, false, true, '2026-10-13 06:00:01', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(36, 2, 'Gym', '', '', false, NULL, NULL, 'open', '2026-10-13', '06:00:00', NULL, 13, '2026-10-13 10:00:00', '2026-10-13 06:00:00', false, false, '2026-10-13 10:00:01', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'task-13-20261013T0600'),
	(37, 5, 'Dishes 2026-10-13', '', '', false, 1, NULL, 'done', '2026-10-13', '19:00:00', NULL, 1, '2026-10-13 17:00:00', '2026-10-13 19:00:00', false, false, '2026-10-13 17:00:01', '2026-10-13 17:00:01', '2026-10-13 17:00:01', NULL, 2, NULL, '', NULL, NULL, NULL, 1, 'Ada', 1, 'task-1-20261013T1900'),
	(34, 1, 'Ask Sam about the export', '[See its log](http://todo.example.com/tasks/21)', '', false, NULL, NULL, 'open', '2026-10-13', NULL, NULL, 21, NULL, NULL, true, true, '2026-10-13 06:00:01', '2026-10-13 17:02:01', NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(38, 5, 'Bins', '', '[ ] Paper
[x] Glass
[x] Paper', false, 1, NULL, 'open', '2026-10-13', '19:00:00', NULL, 3, '2026-10-13 17:00:00', '2026-10-13 19:00:00', true, false, '2026-10-13 17:00:01', '2026-10-13 17:02:01', NULL, NULL, 3, NULL, NULL, NULL, NULL, 60, 2, NULL, NULL, 'task-3-20261013T1900'),
	(39, 5, 'Pack for the trip', 'Train at **09:12**.', '[x] Passports
[x] Chargers
[x] Tickets
[ ] Snacks', true, 1, NULL, 'open', '2026-10-18', NULL, NULL, NULL, NULL, NULL, true, false, '2026-10-14 05:00:00', '2026-10-14 17:03:01', NULL, NULL, 6, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL),
	(40, 5, 'Dishes 2026-10-17', '', '', false, 1, NULL, 'open', '2026-10-17', '19:00:00', NULL, 1, '2026-10-17 17:00:00', '2026-10-17 19:00:00', false, false, '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, 1, NULL, '', NULL, NULL, NULL, 2, NULL, NULL, 'task-1-20261017T1900'),
	(41, 5, 'Dishes 2026-10-18', '', '', false, 1, NULL, 'skipped', '2026-10-18', '19:00:00', NULL, 1, '2026-10-18 17:00:00', '2026-10-18 19:00:00', false, false, '2026-10-14 05:05:00', '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, 2, NULL, '', NULL, NULL, NULL, 5, 'Bob', 5, 'task-1-20261018T1900'),
	(42, 5, 'Walk 2026-10-17 12:00', '', '', false, 1, NULL, 'open', '2026-10-17', '12:00:00', NULL, 4, '2026-10-17 10:00:00', '2026-10-17 12:00:00', false, false, '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, 1, NULL, '', NULL, NULL, NULL, 2, NULL, NULL, 'task-4-20261017T1200'),
	(43, 5, 'Feed the cat', '', '', false, 1, NULL, 'open', '2026-10-26', '08:00:00', NULL, 2, '2026-10-26 07:00:00', '2026-10-26 08:00:00', false, false, '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, 'task-2-20261026T0800'),
	(44, 5, 'Bins', '', '[ ] Paper
[ ] Glass
[ ] Paper', false, 1, NULL, 'skipped', '2026-10-20', '19:00:00', NULL, 3, '2026-10-20 17:00:00', '2026-10-20 19:00:00', false, false, '2026-10-14 05:05:00', '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, 2, NULL, NULL, NULL, NULL, 60, 1, 'Ada', 1, 'task-3-20261020T1900'),
	(45, 1, 'Pills 2026-10-16', '', '', false, NULL, NULL, 'done', '2026-10-16', '19:00:00', NULL, 8, '2026-10-16 17:00:00', '2026-10-16 19:00:00', false, false, '2026-10-14 05:05:00', '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, 2, NULL, NULL, 720, NULL, NULL, NULL, 'Ada', NULL, 'task-8-20261016T1900'),
	(46, 1, 'Pills 2026-10-21', 'After the blood test', '', false, NULL, NULL, 'open', '2026-10-22', '08:00:00', NULL, 8, '2026-10-21 17:00:00', '2026-10-21 19:00:00', true, false, '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, 2, NULL, NULL, 720, NULL, NULL, NULL, NULL, NULL, 'task-8-20261021T1900'),
	(47, 1, 'Pills 2026-10-23', '', '', false, NULL, NULL, 'open', '2026-10-23', '19:00:00', NULL, 8, '2026-10-23 17:00:00', '2026-10-23 19:00:00', false, false, '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, '2026-10-14 05:05:00', 2, NULL, NULL, 720, NULL, NULL, NULL, NULL, NULL, 'task-8-20261023T1900'),
	(48, 5, 'Dishes 2026-10-14', '', '', false, 1, NULL, 'open', '2026-10-14', NULL, NULL, 1, NULL, '2026-10-14 07:05:00', false, false, '2026-10-14 05:05:00', NULL, NULL, NULL, 1, NULL, '', NULL, NULL, NULL, 2, NULL, NULL, NULL),
	(49, 1, 'Call the bank', '', '', false, NULL, NULL, 'open', '2026-10-14', NULL, '2026-10-19', NULL, NULL, NULL, false, false, '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(50, 1, 'A mistake', '', '', false, NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL, false, false, '2026-10-14 05:05:00', '2026-10-14 05:05:00', NULL, '2026-10-14 05:05:00', 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(51, 1, 'Post the parcel', '', '', false, NULL, NULL, 'open', '2026-10-14', '19:00:00', NULL, NULL, NULL, NULL, false, false, '2026-10-14 05:05:00', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(52, 1, 'Ring Mum', '', '', false, NULL, NULL, 'open', '2026-10-14', '12:00:00', NULL, NULL, NULL, NULL, false, false, '2026-10-14 05:05:00', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(53, 5, 'Book the sweep', '', '', false, 1, NULL, 'open', '2026-10-14', '19:00:00', NULL, NULL, NULL, NULL, false, false, '2026-10-14 05:05:00', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL),
	(54, 1, 'Dentist', '', '', false, NULL, NULL, 'open', '2026-10-26', '12:00:00', '2026-10-25', NULL, NULL, NULL, false, false, '2026-10-14 05:05:00', NULL, NULL, NULL, 1, NULL, '1440 0', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(56, 5, 'Oat milk', '', '', false, 1, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL, false, false, '2026-10-14 05:06:00', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(57, 1, 'Choir', '', '', false, NULL, NULL, 'open', '2026-10-15', NULL, NULL, 29, '2026-10-14 22:00:00', '2026-10-15 00:00:00', false, false, '2026-10-14 05:06:00', '2026-10-14 05:06:00', NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(58, 1, 'Return the drill', '', '', false, NULL, NULL, 'done', NULL, NULL, NULL, NULL, NULL, NULL, false, false, '2026-10-14 05:06:00', '2026-10-14 05:07:00', '2026-10-14 05:07:00', NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, 'Ada', NULL, NULL),
	(59, 1, 'Cleared from the phone', '', '', false, NULL, NULL, 'done', NULL, NULL, NULL, NULL, NULL, NULL, false, false, '2026-10-14 05:07:00', '2026-10-14 05:07:00', '2026-10-14 05:07:00', NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, 'Ada', NULL, NULL),
	(60, 5, 'Dishes 2026-10-14', '', '', false, 1, NULL, 'open', '2026-10-14', '19:00:00', NULL, 1, '2026-10-14 17:00:00', '2026-10-14 19:00:00', false, false, '2026-10-14 17:00:01', NULL, NULL, NULL, 1, NULL, '', NULL, NULL, NULL, 2, NULL, NULL, 'task-1-20261014T1900'),
	(61, 1, 'Pills 2026-10-14', '', '', false, NULL, NULL, 'open', '2026-10-14', '19:00:00', NULL, 8, '2026-10-14 17:00:00', '2026-10-14 19:00:00', false, false, '2026-10-14 17:00:01', NULL, NULL, NULL, 1, NULL, NULL, 720, NULL, NULL, NULL, NULL, NULL, 'task-8-20261014T1900'),
	(55, 1, 'Buy paint', 'Two litres, green', '', true, NULL, NULL, 'open', '2026-10-16', '12:00:00', NULL, NULL, NULL, NULL, true, false, '2026-10-14 05:06:00', '2026-10-14 17:02:01', NULL, NULL, 2, NULL, '240', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(62, 5, 'Feed the cat', '', '', false, 1, NULL, 'skipped', '2026-10-15', '08:00:00', NULL, 2, '2026-10-15 06:00:00', '2026-10-15 08:00:00', false, false, '2026-10-14 17:04:01', '2026-10-14 17:04:01', '2026-10-14 17:04:01', NULL, 2, NULL, NULL, NULL, NULL, NULL, 2, 'Ada', 1, 'task-2-20261015T0800'),
	(63, 5, 'Sweep the yard', '', '', false, 1, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL, false, false, '2026-10-14 17:10:00', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL);
INSERT INTO public.tokens VALUES
	(1, 1, 'tests', '2026-10-14 05:00:00', 'dd160f3adeaeea7a567a678e2f74faa70f242f07d99e4d7b99a3cafbf5698b3b', '2026-10-07 05:00:00'),
	(2, 2, 'tests', '2026-10-14 05:02:00', '91c824d0e2b0cb8cbc0d90aa5024b376b33f0f1b168c909ee8f3f6818422bdeb', '2026-10-07 05:00:00'),
	(5, 1, 'Phone', '2026-10-14 05:06:00', '34c20cea649731330634c570c6627c1d4a496e2233b0993c73f2a41ba96483b5', '2026-10-07 05:00:00'),
	(6, 2, 'Laptop', '2026-10-14 05:06:00', '2e81e880d4f0af585d7c4b51781656223880b4c32d3b38c6b904f889b603d6a9', '2026-10-07 05:00:00'),
	(4, 4, 'tests', '2026-10-14 17:10:00', '6374da77a231b013bb7c4cfa06fa9cc488fccfd33f28690b9887fefc1dc6571b', '2026-10-07 05:00:00'),
	(3, 3, 'tests', '2026-10-14 17:10:00', '30327c30b46f658edc46bc8856dac2abc54e332bb54c0c9592881423fc339412', '2026-10-07 05:00:00');
INSERT INTO public.users VALUES
	(5, '44a567f0bf1b47799f8c123ac0978c30', '', false, false, 'Europe/Vienna', false, NULL, 'iso', 'AT', NULL, NULL, '2026-10-07 05:00:00', '2026-10-07 05:00:00', NULL, NULL, NULL, '08:00:00', false, false, 'household', NULL, '2/2026-10-19/2026-10-22 4/2026-10-12/2026-10-21', NULL),
	(1, 'ada@example.com', 'pbkdf2:sha256:1$ddJHhlAwqg62BWiS$3852050a87b39dc7720581b09de4d53bc4e7edcc48960320d9c15de11975b8a2', true, false, 'Europe/Vienna', false, NULL, 'iso', 'AT', NULL, NULL, '2026-10-07 05:00:00', '2026-10-14 17:10:00', NULL, NULL, NULL, NULL, true, true, 'account', 'Ada', NULL, '2026-10-14 17:01:01'),
	(4, 'dee@example.com', 'pbkdf2:sha256:1$ddJHhlAwqg62BWiS$3852050a87b39dc7720581b09de4d53bc4e7edcc48960320d9c15de11975b8a2', false, false, 'Asia/Tokyo', false, NULL, 'iso', NULL, '2026-10-12', '2026-10-21', '2026-10-07 05:00:00', '2026-10-14 17:10:00', NULL, NULL, NULL, '08:00:00', false, false, 'account', 'Dee', NULL, NULL),
	(3, 'cy@example.com', 'pbkdf2:sha256:1$ddJHhlAwqg62BWiS$3852050a87b39dc7720581b09de4d53bc4e7edcc48960320d9c15de11975b8a2', false, false, 'Europe/Vienna', false, NULL, 'iso', NULL, NULL, NULL, '2026-10-07 05:00:00', '2026-10-14 17:10:00', NULL, NULL, NULL, '08:00:00', false, false, 'account', 'Cy', NULL, NULL),
	(2, 'bob@example.com', 'pbkdf2:sha256:1$ddJHhlAwqg62BWiS$3852050a87b39dc7720581b09de4d53bc4e7edcc48960320d9c15de11975b8a2', false, false, 'America/New_York', false, NULL, 'iso', 'US', '2026-10-19', '2026-10-22', '2026-10-07 05:00:00', '2026-10-14 17:10:00', NULL, NULL, NULL, '06:00:00', true, true, 'account', 'Bob', NULL, '2026-10-14 17:10:00');
SELECT pg_catalog.setval('public.changes_id_seq', 104, true);
SELECT pg_catalog.setval('public.channels_id_seq', 4, true);
SELECT pg_catalog.setval('public.dav_calendars_id_seq', 1, false);
SELECT pg_catalog.setval('public.dav_hidden_id_seq', 1, true);
SELECT pg_catalog.setval('public.dav_readings_id_seq', 97, true);
SELECT pg_catalog.setval('public.dav_resources_id_seq', 6, true);
SELECT pg_catalog.setval('public.dav_snapshots_id_seq', 3, true);
SELECT pg_catalog.setval('public.deliveries_id_seq', 54, true);
SELECT pg_catalog.setval('public.edits_id_seq', 146, true);
SELECT pg_catalog.setval('public.feeds_id_seq', 1, true);
SELECT pg_catalog.setval('public.handovers_id_seq', 1, false);
SELECT pg_catalog.setval('public.held_days_id_seq', 1, false);
SELECT pg_catalog.setval('public.imported_id_seq', 3, true);
SELECT pg_catalog.setval('public.installation_id_seq', 1, false);
SELECT pg_catalog.setval('public.invitations_id_seq', 1, false);
SELECT pg_catalog.setval('public.list_invitations_id_seq', 4, true);
SELECT pg_catalog.setval('public.lists_id_seq', 3, true);
SELECT pg_catalog.setval('public.logins_id_seq', 3, true);
SELECT pg_catalog.setval('public.members_id_seq', 7, true);
SELECT pg_catalog.setval('public.outages_id_seq', 24, true);
SELECT pg_catalog.setval('public.pauses_id_seq', 1, false);
SELECT pg_catalog.setval('public.pulse_id_seq', 1, false);
SELECT pg_catalog.setval('public.push_key_id_seq', 1, false);
SELECT pg_catalog.setval('public.reset_links_id_seq', 1, false);
SELECT pg_catalog.setval('public.runs_id_seq', 52, true);
SELECT pg_catalog.setval('public.tasks_id_seq', 29, true);
SELECT pg_catalog.setval('public.todos_id_seq', 63, true);
SELECT pg_catalog.setval('public.tokens_id_seq', 6, true);
SELECT pg_catalog.setval('public.uploads_id_seq', 1, true);
SELECT pg_catalog.setval('public.users_id_seq', 5, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.answers
    ADD CONSTRAINT pk_answers PRIMARY KEY (key);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT pk_changes PRIMARY KEY (id);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT pk_channels PRIMARY KEY (id);
ALTER TABLE ONLY public.clock_processes
    ADD CONSTRAINT pk_clock_processes PRIMARY KEY (id);
ALTER TABLE ONLY public.dav_calendars
    ADD CONSTRAINT pk_dav_calendars PRIMARY KEY (id);
ALTER TABLE ONLY public.dav_hidden
    ADD CONSTRAINT pk_dav_hidden PRIMARY KEY (id);
ALTER TABLE ONLY public.dav_readings
    ADD CONSTRAINT pk_dav_readings PRIMARY KEY (id);
ALTER TABLE ONLY public.dav_resources
    ADD CONSTRAINT pk_dav_resources PRIMARY KEY (id);
ALTER TABLE ONLY public.dav_snapshots
    ADD CONSTRAINT pk_dav_snapshots PRIMARY KEY (id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT pk_deliveries PRIMARY KEY (id);
ALTER TABLE ONLY public.edits
    ADD CONSTRAINT pk_edits PRIMARY KEY (id);
ALTER TABLE ONLY public.feeds
    ADD CONSTRAINT pk_feeds PRIMARY KEY (id);
ALTER TABLE ONLY public.handovers
    ADD CONSTRAINT pk_handovers PRIMARY KEY (id);
ALTER TABLE ONLY public.held_days
    ADD CONSTRAINT pk_held_days PRIMARY KEY (id);
ALTER TABLE ONLY public.imported
    ADD CONSTRAINT pk_imported PRIMARY KEY (id);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT pk_installation PRIMARY KEY (id);
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT pk_invitations PRIMARY KEY (id);
ALTER TABLE ONLY public.list_invitations
    ADD CONSTRAINT pk_list_invitations PRIMARY KEY (id);
ALTER TABLE ONLY public.lists
    ADD CONSTRAINT pk_lists PRIMARY KEY (id);
ALTER TABLE ONLY public.logins
    ADD CONSTRAINT pk_logins PRIMARY KEY (id);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT pk_members PRIMARY KEY (id);
ALTER TABLE ONLY public.outages
    ADD CONSTRAINT pk_outages PRIMARY KEY (id);
ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT pk_pauses PRIMARY KEY (id);
ALTER TABLE ONLY public.pulse
    ADD CONSTRAINT pk_pulse PRIMARY KEY (id);
ALTER TABLE ONLY public.push_key
    ADD CONSTRAINT pk_push_key PRIMARY KEY (id);
ALTER TABLE ONLY public.reminders
    ADD CONSTRAINT pk_reminders PRIMARY KEY (id);
ALTER TABLE ONLY public.reset_links
    ADD CONSTRAINT pk_reset_links PRIMARY KEY (id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT pk_runs PRIMARY KEY (id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT pk_tasks PRIMARY KEY (id);
ALTER TABLE ONLY public.todos
    ADD CONSTRAINT pk_todos PRIMARY KEY (id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT pk_tokens PRIMARY KEY (id);
ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT pk_uploads PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT pk_users PRIMARY KEY (id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT uq_changes_undoes UNIQUE (undoes);
ALTER TABLE ONLY public.dav_calendars
    ADD CONSTRAINT uq_dav_calendars_user_id_list_id UNIQUE (user_id, list_id);
ALTER TABLE ONLY public.dav_hidden
    ADD CONSTRAINT uq_dav_hidden_user_id_todo_id UNIQUE (user_id, todo_id);
ALTER TABLE ONLY public.dav_readings
    ADD CONSTRAINT uq_dav_readings_token_id_uid UNIQUE (token_id, uid);
ALTER TABLE ONLY public.dav_resources
    ADD CONSTRAINT uq_dav_resources_key UNIQUE (key);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT uq_deliveries_channel_id_occasion UNIQUE (channel_id, occasion);
ALTER TABLE ONLY public.feeds
    ADD CONSTRAINT uq_feeds_secret_hash UNIQUE (secret_hash);
ALTER TABLE ONLY public.feeds
    ADD CONSTRAINT uq_feeds_user_id UNIQUE (user_id);
ALTER TABLE ONLY public.held_days
    ADD CONSTRAINT uq_held_days_task_id_day UNIQUE (task_id, day);
ALTER TABLE ONLY public.imported
    ADD CONSTRAINT uq_imported_user_id_fingerprint UNIQUE (user_id, fingerprint);
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT uq_invitations_secret_hash UNIQUE (secret_hash);
ALTER TABLE ONLY public.list_invitations
    ADD CONSTRAINT uq_list_invitations_secret_hash UNIQUE (secret_hash);
ALTER TABLE ONLY public.logins
    ADD CONSTRAINT uq_logins_secret_hash UNIQUE (secret_hash);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT uq_members_list_id_user_id UNIQUE (list_id, user_id);
ALTER TABLE ONLY public.reset_links
    ADD CONSTRAINT uq_reset_links_secret_hash UNIQUE (secret_hash);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT uq_runs_task_id_scheduled_for UNIQUE (task_id, scheduled_for);
ALTER TABLE ONLY public.todos
    ADD CONSTRAINT uq_todos_task_id_scheduled_for UNIQUE (task_id, scheduled_for);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT uq_tokens_secret_hash UNIQUE (secret_hash);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT uq_users_email UNIQUE (email);
CREATE INDEX ix_answers_created_at ON public.answers USING btree (created_at);
CREATE INDEX ix_answers_user_id ON public.answers USING btree (user_id);
CREATE INDEX ix_changes_user_id_at ON public.changes USING btree (user_id, at);
CREATE INDEX ix_channels_user_id ON public.channels USING btree (user_id);
CREATE INDEX ix_channels_wake_at ON public.channels USING btree (wake_at);
CREATE INDEX ix_dav_calendars_list_id ON public.dav_calendars USING btree (list_id);
CREATE INDEX ix_dav_hidden_todo_id ON public.dav_hidden USING btree (todo_id);
CREATE INDEX ix_dav_readings_read_at ON public.dav_readings USING btree (read_at);
CREATE INDEX ix_dav_resources_name ON public.dav_resources USING btree (name);
CREATE INDEX ix_dav_resources_task_id ON public.dav_resources USING btree (task_id);
CREATE INDEX ix_dav_resources_todo_id ON public.dav_resources USING btree (todo_id);
CREATE INDEX ix_dav_resources_uid ON public.dav_resources USING btree (uid);
CREATE INDEX ix_dav_snapshots_user_id_slug ON public.dav_snapshots USING btree (user_id, slug);
CREATE INDEX ix_deliveries_due ON public.deliveries USING btree (due_at) WHERE (status = 'pending'::text);
CREATE INDEX ix_deliveries_pending ON public.deliveries USING btree (channel_id) WHERE (status = 'pending'::text);
CREATE INDEX ix_deliveries_user_id ON public.deliveries USING btree (user_id);
CREATE INDEX ix_edits_change_id ON public.edits USING btree (change_id);
CREATE INDEX ix_edits_table_name_row_id ON public.edits USING btree (table_name, row_id);
CREATE INDEX ix_edits_user_id ON public.edits USING btree (user_id);
CREATE INDEX ix_handovers_task_id ON public.handovers USING btree (task_id);
CREATE INDEX ix_list_invitations_list_id ON public.list_invitations USING btree (list_id);
CREATE INDEX ix_lists_user_id ON public.lists USING btree (user_id);
CREATE INDEX ix_logins_user_id ON public.logins USING btree (user_id);
CREATE INDEX ix_members_household ON public.members USING btree (household_id) WHERE (household_id IS NOT NULL);
CREATE INDEX ix_members_user_id_household_id ON public.members USING btree (user_id, household_id);
CREATE INDEX ix_pauses_task_id ON public.pauses USING btree (task_id);
CREATE INDEX ix_reminders_at ON public.reminders USING btree (at);
CREATE INDEX ix_runs_status_due_at ON public.runs USING btree (status, due_at);
CREATE INDEX ix_runs_user_id_status_due_at ON public.runs USING btree (user_id, status, due_at);
CREATE INDEX ix_tasks_due ON public.tasks USING btree (wake_at, id) WHERE ((wake_at IS NOT NULL) AND (NOT dormant));
CREATE INDEX ix_tasks_failing ON public.tasks USING btree (user_id) WHERE (health = 'failing'::text);
CREATE INDEX ix_tasks_list ON public.tasks USING btree (list_id) WHERE (list_id IS NOT NULL);
CREATE INDEX ix_tasks_user_id ON public.tasks USING btree (user_id);
CREATE INDEX ix_todos_list ON public.todos USING btree (list_id) WHERE (list_id IS NOT NULL);
CREATE INDEX ix_todos_open ON public.todos USING btree (task_id) WHERE (state = 'open'::text);
CREATE INDEX ix_todos_user_id_state_closed_at ON public.todos USING btree (user_id, state, closed_at);
CREATE INDEX ix_tokens_user_id ON public.tokens USING btree (user_id);
CREATE INDEX ix_uploads_user_id ON public.uploads USING btree (user_id);
CREATE UNIQUE INDEX uq_runs_queued ON public.runs USING btree (task_id) WHERE (status = 'queued'::text);
CREATE UNIQUE INDEX uq_runs_running ON public.runs USING btree (task_id) WHERE (status = 'running'::text);
CREATE UNIQUE INDEX uq_tasks_ping_secret ON public.tasks USING btree (ping_secret) WHERE (ping_secret IS NOT NULL);
CREATE UNIQUE INDEX uq_todos_notice ON public.todos USING btree (task_id) WHERE notice;
ALTER TABLE ONLY public.answers
    ADD CONSTRAINT fk_answers_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT fk_channels_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.dav_calendars
    ADD CONSTRAINT fk_dav_calendars_list_id FOREIGN KEY (list_id) REFERENCES public.lists(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.dav_calendars
    ADD CONSTRAINT fk_dav_calendars_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.dav_hidden
    ADD CONSTRAINT fk_dav_hidden_todo_id FOREIGN KEY (todo_id) REFERENCES public.todos(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.dav_hidden
    ADD CONSTRAINT fk_dav_hidden_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.dav_readings
    ADD CONSTRAINT fk_dav_readings_token_id FOREIGN KEY (token_id) REFERENCES public.tokens(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.dav_resources
    ADD CONSTRAINT fk_dav_resources_task_id FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.dav_resources
    ADD CONSTRAINT fk_dav_resources_todo_id FOREIGN KEY (todo_id) REFERENCES public.todos(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.dav_snapshots
    ADD CONSTRAINT fk_dav_snapshots_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT fk_deliveries_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.edits
    ADD CONSTRAINT fk_edits_change_id FOREIGN KEY (change_id) REFERENCES public.changes(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.edits
    ADD CONSTRAINT fk_edits_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.feeds
    ADD CONSTRAINT fk_feeds_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.handovers
    ADD CONSTRAINT fk_handovers_task_id FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.handovers
    ADD CONSTRAINT fk_handovers_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.held_days
    ADD CONSTRAINT fk_held_days_task_id FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.imported
    ADD CONSTRAINT fk_imported_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT fk_invitations_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.list_invitations
    ADD CONSTRAINT fk_list_invitations_list_id FOREIGN KEY (list_id) REFERENCES public.lists(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.list_invitations
    ADD CONSTRAINT fk_list_invitations_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.lists
    ADD CONSTRAINT fk_lists_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.logins
    ADD CONSTRAINT fk_logins_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.members
    ADD CONSTRAINT fk_members_household_id FOREIGN KEY (household_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.members
    ADD CONSTRAINT fk_members_list_id FOREIGN KEY (list_id) REFERENCES public.lists(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.members
    ADD CONSTRAINT fk_members_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT fk_pauses_task_id FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reminders
    ADD CONSTRAINT fk_reminders_id FOREIGN KEY (id) REFERENCES public.todos(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reset_links
    ADD CONSTRAINT fk_reset_links_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_task_id FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT fk_tasks_list_id FOREIGN KEY (list_id) REFERENCES public.lists(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT fk_tasks_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.todos
    ADD CONSTRAINT fk_todos_list_id FOREIGN KEY (list_id) REFERENCES public.lists(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.todos
    ADD CONSTRAINT fk_todos_task_id FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.todos
    ADD CONSTRAINT fk_todos_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT fk_tokens_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT fk_uploads_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
