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
CREATE TABLE public.clock_processes (
    id text NOT NULL,
    command text NOT NULL,
    host text NOT NULL,
    pid bigint NOT NULL,
    started_at timestamp without time zone NOT NULL,
    seen_at timestamp without time zone NOT NULL
);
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
CREATE TABLE public.lists (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    name text NOT NULL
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
    output text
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
    last_run_wall timestamp without time zone,
    dormant boolean NOT NULL,
    created_at timestamp without time zone NOT NULL,
    deleted_at timestamp without time zone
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
    deleted_at timestamp without time zone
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
CREATE TABLE public.undos (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    steps json NOT NULL
);
CREATE SEQUENCE public.undos_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.undos_id_seq OWNED BY public.undos.id;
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
    welcomed_at timestamp without time zone
);
CREATE SEQUENCE public.users_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.users_id_seq OWNED BY public.users.id;
ALTER TABLE ONLY public.feeds ALTER COLUMN id SET DEFAULT nextval('public.feeds_id_seq'::regclass);
ALTER TABLE ONLY public.imported ALTER COLUMN id SET DEFAULT nextval('public.imported_id_seq'::regclass);
ALTER TABLE ONLY public.invitations ALTER COLUMN id SET DEFAULT nextval('public.invitations_id_seq'::regclass);
ALTER TABLE ONLY public.lists ALTER COLUMN id SET DEFAULT nextval('public.lists_id_seq'::regclass);
ALTER TABLE ONLY public.logins ALTER COLUMN id SET DEFAULT nextval('public.logins_id_seq'::regclass);
ALTER TABLE ONLY public.outages ALTER COLUMN id SET DEFAULT nextval('public.outages_id_seq'::regclass);
ALTER TABLE ONLY public.pauses ALTER COLUMN id SET DEFAULT nextval('public.pauses_id_seq'::regclass);
ALTER TABLE ONLY public.pulse ALTER COLUMN id SET DEFAULT nextval('public.pulse_id_seq'::regclass);
ALTER TABLE ONLY public.reset_links ALTER COLUMN id SET DEFAULT nextval('public.reset_links_id_seq'::regclass);
ALTER TABLE ONLY public.runs ALTER COLUMN id SET DEFAULT nextval('public.runs_id_seq'::regclass);
ALTER TABLE ONLY public.tasks ALTER COLUMN id SET DEFAULT nextval('public.tasks_id_seq'::regclass);
ALTER TABLE ONLY public.todos ALTER COLUMN id SET DEFAULT nextval('public.todos_id_seq'::regclass);
ALTER TABLE ONLY public.tokens ALTER COLUMN id SET DEFAULT nextval('public.tokens_id_seq'::regclass);
ALTER TABLE ONLY public.undos ALTER COLUMN id SET DEFAULT nextval('public.undos_id_seq'::regclass);
ALTER TABLE ONLY public.uploads ALTER COLUMN id SET DEFAULT nextval('public.uploads_id_seq'::regclass);
ALTER TABLE ONLY public.users ALTER COLUMN id SET DEFAULT nextval('public.users_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES
	('0001');
INSERT INTO public.feeds VALUES
	(1, 1, '17147674c461646938e8d64369f90f7e1984dd20894ec27e22b0f954e989b168', '2026-01-05 08:00:03.25'),
	(2, 2, 'ac0a98afb6c39b1e357bc97a6c779c900f4684296b6176971e51561be3782cf8', '2026-01-05 08:00:03.25'),
	(3, 3, '51cd573c10db24bb10dd5ff75f2ed36d01f946c8fd156ef3ebed6dbf4a32258e', '2026-01-05 08:00:03.25');
INSERT INTO public.imported VALUES
	(1, 1, 'f2788e68118284d674f5d8adf0154a7b', NULL),
	(2, 1, '666e1936b6dd2c1f913c519d05e0b887', NULL),
	(3, 1, 'c369d282206d2433057f18ea1901afe6', 38),
	(4, 1, '408023f30abadab9b6c4dabbdf180d31', 39),
	(5, 1, '832c9287e7d2a9a86ffc6c430bf4268e', 40);
INSERT INTO public.invitations VALUES
	(1, 1, '645e25b2e128f6946426f306e502d84e628f1a8d4e3ee6599a88a1e4f117d7c2', '2026-04-03 09:00:03.25');
INSERT INTO public.lists VALUES
	(1, 1, 'Home'),
	(2, 1, 'Einkäufe 🛒'),
	(3, 2, 'Bills'),
	(4, 3, '家'),
	(5, 1, 'Shopping');
INSERT INTO public.logins VALUES
	(3, 3, '2026-01-05 08:00:03.25', 'Werkzeug/3.1.9', 'Asia/Tokyo', 'c8e63fe9a22c70281a78d0d2b6c4e7922fb391626be886e012d03af90ef94f19', '2026-01-05 08:00:03.25'),
	(2, 2, '2026-03-25 08:00:03.25', 'Werkzeug/3.1.9', 'America/New_York', '9ed98094eb3300f5985c9036b2d06b5f039d476e9138e4f941a6b51e5baf36ea', '2026-01-05 08:00:03.25'),
	(1, 1, '2026-04-03 09:59:03.25', 'Werkzeug/3.1.9', 'Europe/Berlin', 'd846765d4c28f4878ddf71a6cd9d33225d7485292f7fa971cc546c045800bdc0', '2026-01-05 08:00:03.25');
INSERT INTO public.outages VALUES
	(1, '2026-01-08 07:00:03.25', '2026-01-12 07:00:03.25', false),
	(2, '2026-01-12 07:00:03.25', '2026-01-15 07:00:03.25', false),
	(3, '2026-01-15 07:00:03.25', '2026-01-19 07:00:03.25', false),
	(4, '2026-01-19 07:00:03.25', '2026-01-22 07:00:03.25', false),
	(5, '2026-01-22 07:00:03.25', '2026-01-26 07:00:03.25', false),
	(6, '2026-01-26 07:00:03.25', '2026-01-29 07:00:03.25', false),
	(7, '2026-01-29 07:00:03.25', '2026-02-01 07:00:03.25', false),
	(8, '2026-02-01 07:00:03.25', '2026-02-02 07:00:03.25', false),
	(9, '2026-02-02 07:00:03.25', '2026-02-05 07:00:03.25', false),
	(10, '2026-02-05 07:00:03.25', '2026-02-09 07:00:03.25', false),
	(11, '2026-02-09 07:00:03.25', '2026-02-10 07:00:03.25', false),
	(12, '2026-02-10 07:00:03.25', '2026-02-12 07:00:03.25', false),
	(13, '2026-02-12 07:00:03.25', '2026-02-16 07:00:03.25', false),
	(14, '2026-02-16 07:00:03.25', '2026-02-19 07:00:03.25', false),
	(15, '2026-02-19 07:00:03.25', '2026-02-23 07:00:03.25', false),
	(16, '2026-02-23 07:00:03.25', '2026-02-26 07:00:03.25', false),
	(17, '2026-02-26 07:00:03.25', '2026-03-01 07:00:03.25', false),
	(18, '2026-03-01 07:00:03.25', '2026-03-02 07:00:03.25', false),
	(19, '2026-03-02 07:00:03.25', '2026-03-05 07:00:03.25', false),
	(20, '2026-03-05 07:00:03.25', '2026-03-09 07:00:03.25', false),
	(21, '2026-03-09 07:00:03.25', '2026-03-12 07:00:03.25', false),
	(22, '2026-03-12 07:00:03.25', '2026-03-16 07:00:03.25', false),
	(23, '2026-03-16 07:00:03.25', '2026-03-19 07:00:03.25', false),
	(24, '2026-03-19 07:00:03.25', '2026-03-20 07:00:03.25', false),
	(25, '2026-03-20 07:00:03.25', '2026-03-21 07:00:03.25', false),
	(26, '2026-03-21 07:00:03.25', '2026-03-22 07:00:03.25', false),
	(27, '2026-03-22 07:00:03.25', '2026-03-23 07:00:03.25', false),
	(28, '2026-03-23 07:00:03.25', '2026-03-24 07:00:03.25', false),
	(29, '2026-03-24 07:00:03.25', '2026-03-25 07:00:03.25', false),
	(30, '2026-03-25 07:00:03.25', '2026-03-26 07:00:03.25', false),
	(31, '2026-03-26 07:00:03.25', '2026-03-27 07:00:03.25', false),
	(32, '2026-03-27 07:00:03.25', '2026-03-28 07:00:03.25', false),
	(33, '2026-03-28 07:00:03.25', '2026-03-29 07:00:03.25', false),
	(34, '2026-03-29 07:00:03.25', '2026-03-30 07:00:03.25', false),
	(35, '2026-03-30 07:00:03.25', '2026-03-31 07:00:03.25', false),
	(36, '2026-03-31 07:00:03.25', '2026-04-01 07:00:03.25', false),
	(37, '2026-04-01 07:00:03.25', '2026-04-02 07:00:03.25', false),
	(38, '2026-04-02 07:00:03.25', '2026-04-03 07:00:03.25', false),
	(39, '2026-04-03 07:00:03.25', '2026-04-03 09:59:03.25', false);
INSERT INTO public.pauses VALUES
	(1, 2, 'paused', '2026-02-02 08:00:03.25', '2026-02-12 08:00:03.25');
INSERT INTO public.pulse VALUES
	(1, '2026-04-03 10:00:00', NULL, '2026-04-03 09:59:03.25', NULL);
INSERT INTO public.runs VALUES
	(1, 3, 7, '2026-01-04 15:00:00', '2026-01-04 15:00:00', NULL, 'succeeded', NULL, '2026-01-08 07:00:03.25', '2026-01-08 07:00:03.25', '2026-01-08 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(2, 1, 2, '2026-01-06 19:00:00', '2026-01-06 19:00:00', NULL, 'succeeded', NULL, '2026-01-08 07:00:03.25', '2026-01-08 07:00:03.25', '2026-01-08 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(3, 3, 6, '2026-01-11 09:00:00', '2026-01-11 09:00:00', NULL, 'succeeded', NULL, '2026-01-12 07:00:03.25', '2026-01-12 07:00:03.25', '2026-01-12 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(4, 3, 6, '2026-01-18 09:00:00', '2026-01-18 09:00:00', NULL, 'succeeded', NULL, '2026-01-19 07:00:03.25', '2026-01-19 07:00:03.25', '2026-01-19 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(5, 1, 2, '2026-01-20 19:00:00', '2026-01-20 19:00:00', NULL, 'succeeded', NULL, '2026-01-22 07:00:03.25', '2026-01-22 07:00:03.25', '2026-01-22 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(6, 3, 6, '2026-01-25 09:00:00', '2026-01-25 09:00:00', NULL, 'succeeded', NULL, '2026-01-26 07:00:03.25', '2026-01-26 07:00:03.25', '2026-01-26 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(7, 3, 7, '2026-01-28 15:00:00', '2026-01-28 15:00:00', NULL, 'succeeded', NULL, '2026-01-29 07:00:03.25', '2026-01-29 07:00:03.25', '2026-01-29 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(8, 1, 1, '2026-01-30 00:00:00', '2026-01-30 00:00:00', NULL, 'succeeded', NULL, '2026-02-01 07:00:03.25', '2026-02-01 07:00:03.25', '2026-02-01 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(9, 3, 4, '2026-01-31 15:00:00', '2026-01-31 15:00:00', NULL, 'succeeded', NULL, '2026-02-01 07:00:03.25', '2026-02-01 07:00:03.25', '2026-02-01 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(10, 3, 5, '2026-01-31 15:00:00', '2026-01-31 15:00:00', NULL, 'succeeded', NULL, '2026-02-01 07:00:03.25', '2026-02-01 07:00:03.25', '2026-02-01 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(11, 2, 3, '2026-02-01 05:00:00', '2026-02-01 05:00:00', NULL, 'succeeded', NULL, '2026-02-01 07:00:03.25', '2026-02-01 07:00:03.25', '2026-02-01 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(12, 3, 6, '2026-02-01 09:00:00', '2026-02-01 09:00:00', NULL, 'succeeded', NULL, '2026-02-02 07:00:03.25', '2026-02-02 07:00:03.25', '2026-02-02 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(13, 3, 6, '2026-02-08 09:00:00', '2026-02-08 09:00:00', NULL, 'succeeded', NULL, '2026-02-09 07:00:03.25', '2026-02-09 07:00:03.25', '2026-02-09 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(14, 3, 6, '2026-02-15 09:00:00', '2026-02-15 09:00:00', NULL, 'succeeded', NULL, '2026-02-16 07:00:03.25', '2026-02-16 07:00:03.25', '2026-02-16 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(15, 1, 2, '2026-02-17 19:00:00', '2026-02-17 19:00:00', NULL, 'succeeded', NULL, '2026-02-19 07:00:03.25', '2026-02-19 07:00:03.25', '2026-02-19 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(16, 1, 1, '2026-02-27 00:00:00', '2026-02-27 00:00:00', NULL, 'succeeded', NULL, '2026-03-01 07:00:03.25', '2026-03-01 07:00:03.25', '2026-03-01 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(17, 2, 3, '2026-03-01 05:00:00', '2026-03-01 05:00:00', NULL, 'succeeded', NULL, '2026-03-01 07:00:03.25', '2026-03-01 07:00:03.25', '2026-03-01 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(18, 1, 2, '2026-03-03 19:00:00', '2026-03-03 19:00:00', NULL, 'succeeded', NULL, '2026-03-05 07:00:03.25', '2026-03-05 07:00:03.25', '2026-03-05 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(19, 1, 2, '2026-03-17 19:00:00', '2026-03-17 19:00:00', NULL, 'succeeded', NULL, '2026-03-19 07:00:03.25', '2026-03-19 07:00:03.25', '2026-03-19 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(20, 1, 14, '2026-03-19 11:00:00', '2026-03-19 11:00:00', NULL, 'succeeded', NULL, '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(21, 1, 10, '2026-03-21 00:00:00', '2026-03-21 00:00:00', NULL, 'skipped', 'still_open', '2026-03-21 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(22, 1, 10, '2026-03-20 00:00:00', '2026-03-20 00:00:00', NULL, 'succeeded', NULL, '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(23, 1, 20, '2026-03-20 00:00:00', '2026-03-20 00:00:00', NULL, 'succeeded', NULL, '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(24, 1, 21, '2026-03-20 00:00:00', '2026-03-20 00:00:00', NULL, 'succeeded', NULL, '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(25, 1, 22, '2026-03-20 00:00:00', '2026-03-20 00:00:00', NULL, 'succeeded', NULL, '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(26, 1, 23, '2026-03-20 00:00:00', '2026-03-20 00:00:00', NULL, 'succeeded', NULL, '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(27, 2, 30, '2026-03-20 04:00:00', '2026-03-20 04:00:00', NULL, 'succeeded', NULL, '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(28, 1, 11, '2026-03-20 09:00:00', '2026-03-20 09:00:00', NULL, 'succeeded', NULL, '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(29, 2, 29, '2026-03-20 11:00:00', '2026-03-20 11:00:00', NULL, 'succeeded', NULL, '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(30, 1, 19, '2026-03-20 20:00:00', '2026-03-20 20:00:00', NULL, 'succeeded', NULL, '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(31, 1, 8, '2026-03-21 06:00:00', '2026-03-21 06:00:00', NULL, 'succeeded', NULL, '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(32, 1, 9, '2026-03-21 07:00:00', '2026-03-21 07:00:00', NULL, 'succeeded', NULL, '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', '2026-03-21 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(33, 1, 24, '2026-03-21 10:00:00', '2026-03-21 10:00:00', NULL, 'succeeded', NULL, '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(34, 1, 25, '2026-03-21 10:00:00', '2026-03-21 10:00:00', NULL, 'succeeded', NULL, '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(35, 1, 26, '2026-03-21 10:00:00', '2026-03-21 10:00:00', NULL, 'succeeded', NULL, '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(36, 1, 27, '2026-03-21 10:00:00', '2026-03-21 10:00:00', NULL, 'succeeded', NULL, '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(37, 2, 29, '2026-03-21 11:00:00', '2026-03-21 11:00:00', NULL, 'succeeded', NULL, '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(38, 1, 19, '2026-03-21 20:00:00', '2026-03-21 20:00:00', NULL, 'succeeded', NULL, '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(39, 1, 10, '2026-03-22 00:00:00', '2026-03-22 00:00:00', NULL, 'succeeded', NULL, '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(40, 1, 8, '2026-03-22 06:00:00', '2026-03-22 06:00:00', NULL, 'succeeded', NULL, '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(41, 1, 9, '2026-03-22 07:00:00', '2026-03-22 07:00:00', NULL, 'succeeded', NULL, '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', '2026-03-22 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(42, 2, 29, '2026-03-22 11:00:00', '2026-03-22 11:00:00', NULL, 'succeeded', NULL, '2026-03-23 07:00:03.25', '2026-03-23 07:00:03.25', '2026-03-23 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(43, 1, 16, '2026-03-22 12:00:00', '2026-03-22 12:00:00', NULL, 'succeeded', NULL, '2026-03-23 07:00:03.25', '2026-03-23 07:00:03.25', '2026-03-23 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(44, 1, 19, '2026-03-22 20:00:00', '2026-03-22 20:00:00', NULL, 'succeeded', NULL, '2026-03-23 07:00:03.25', '2026-03-23 07:00:03.25', '2026-03-23 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(45, 1, 10, '2026-03-23 00:00:00', '2026-03-23 00:00:00', NULL, 'skipped', 'still_open', '2026-03-23 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(46, 2, 31, '2026-03-23 04:00:00', '2026-03-23 04:00:00', NULL, 'succeeded', NULL, '2026-03-23 07:00:03.25', '2026-03-23 07:00:03.25', '2026-03-23 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(47, 1, 8, '2026-03-23 06:00:00', '2026-03-23 06:00:00', NULL, 'succeeded', NULL, '2026-03-23 07:00:03.25', '2026-03-23 07:00:03.25', '2026-03-23 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(48, 1, 9, '2026-03-23 07:00:00', '2026-03-23 07:00:00', NULL, 'succeeded', NULL, '2026-03-23 07:00:03.25', '2026-03-23 07:00:03.25', '2026-03-23 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(49, 1, 11, '2026-03-23 08:00:00', '2026-03-23 08:00:00', NULL, 'succeeded', NULL, '2026-03-24 07:00:03.25', '2026-03-24 07:00:03.25', '2026-03-24 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(50, 2, 29, '2026-03-23 11:00:00', '2026-03-23 11:00:00', NULL, 'succeeded', NULL, '2026-03-24 07:00:03.25', '2026-03-24 07:00:03.25', '2026-03-24 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(51, 1, 13, '2026-03-23 13:00:00', '2026-03-23 13:00:00', NULL, 'succeeded', NULL, '2026-03-24 07:00:03.25', '2026-03-24 07:00:03.25', '2026-03-24 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(52, 1, 10, '2026-03-23 23:00:00', '2026-03-23 23:00:00', NULL, 'skipped', 'still_open', '2026-03-24 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(53, 1, 18, '2026-03-23 23:00:00', '2026-03-23 23:00:00', NULL, 'succeeded', NULL, '2026-03-24 07:00:03.25', '2026-03-24 07:00:03.25', '2026-03-24 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(54, 1, 20, '2026-03-23 23:00:00', '2026-03-23 23:00:00', NULL, 'succeeded', NULL, '2026-03-24 07:00:03.25', '2026-03-24 07:00:03.25', '2026-03-24 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(55, 1, 8, '2026-03-24 05:00:00', '2026-03-24 05:00:00', NULL, 'succeeded', NULL, '2026-03-24 07:00:03.25', '2026-03-24 07:00:03.25', '2026-03-24 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(56, 1, 9, '2026-03-24 06:00:00', '2026-03-24 06:00:00', NULL, 'skipped', 'outage', '2026-03-24 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(57, 1, 11, '2026-03-24 08:00:00', '2026-03-24 08:00:00', NULL, 'succeeded', NULL, '2026-03-24 08:00:03.25', '2026-03-24 08:00:03.25', '2026-03-24 08:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(58, 2, 29, '2026-03-24 11:00:00', '2026-03-24 11:00:00', NULL, 'succeeded', NULL, '2026-03-25 07:00:03.25', '2026-03-25 07:00:03.25', '2026-03-25 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(59, 1, 10, '2026-03-24 23:00:00', '2026-03-24 23:00:00', NULL, 'skipped', 'still_open', '2026-03-25 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(60, 1, 15, '2026-03-25 00:00:00', '2026-03-25 00:00:00', NULL, 'succeeded', NULL, '2026-03-25 07:00:03.25', '2026-03-25 07:00:03.25', '2026-03-25 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(61, 1, 16, '2026-03-25 00:00:00', '2026-03-25 00:00:00', NULL, 'succeeded', NULL, '2026-03-25 07:00:03.25', '2026-03-25 07:00:03.25', '2026-03-25 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(62, 2, 30, '2026-03-25 04:00:00', '2026-03-25 04:00:00', NULL, 'succeeded', NULL, '2026-03-25 07:00:03.25', '2026-03-25 07:00:03.25', '2026-03-25 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(63, 1, 8, '2026-03-25 05:00:00', '2026-03-25 05:00:00', NULL, 'succeeded', NULL, '2026-03-25 07:00:03.25', '2026-03-25 07:00:03.25', '2026-03-25 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(64, 1, 9, '2026-03-25 06:00:00', '2026-03-25 06:00:00', NULL, 'skipped', 'outage', '2026-03-25 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(65, 1, 11, '2026-03-25 08:00:00', '2026-03-25 08:00:00', NULL, 'succeeded', NULL, '2026-03-25 08:00:03.25', '2026-03-25 08:00:03.25', '2026-03-25 08:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(66, 2, 29, '2026-03-25 11:00:00', '2026-03-25 11:00:00', NULL, 'succeeded', NULL, '2026-03-26 07:00:03.25', '2026-03-26 07:00:03.25', '2026-03-26 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(67, 1, 10, '2026-03-25 23:00:00', '2026-03-25 23:00:00', NULL, 'skipped', 'still_open', '2026-03-26 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(68, 1, 8, '2026-03-26 05:00:00', '2026-03-26 05:00:00', NULL, 'succeeded', NULL, '2026-03-26 07:00:03.25', '2026-03-26 07:00:03.25', '2026-03-26 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(69, 1, 9, '2026-03-26 06:00:00', '2026-03-26 06:00:00', NULL, 'skipped', 'outage', '2026-03-26 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(70, 1, 11, '2026-03-26 08:00:00', '2026-03-26 08:00:00', NULL, 'succeeded', NULL, '2026-03-26 08:00:03.25', '2026-03-26 08:00:03.25', '2026-03-26 08:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(71, 1, 14, '2026-03-26 11:00:00', '2026-03-26 11:00:00', NULL, 'succeeded', NULL, '2026-03-27 07:00:03.25', '2026-03-27 07:00:03.25', '2026-03-27 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(72, 2, 29, '2026-03-26 11:00:00', '2026-03-26 11:00:00', NULL, 'succeeded', NULL, '2026-03-27 07:00:03.25', '2026-03-27 07:00:03.25', '2026-03-27 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(73, 1, 10, '2026-03-26 23:00:00', '2026-03-26 23:00:00', NULL, 'skipped', 'still_open', '2026-03-27 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(74, 1, 8, '2026-03-27 05:00:00', '2026-03-27 05:00:00', NULL, 'succeeded', NULL, '2026-03-27 07:00:03.25', '2026-03-27 07:00:03.25', '2026-03-27 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(75, 1, 9, '2026-03-27 06:00:00', '2026-03-27 06:00:00', NULL, 'skipped', 'outage', '2026-03-27 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(76, 1, 11, '2026-03-27 08:00:00', '2026-03-27 08:00:00', NULL, 'succeeded', NULL, '2026-03-28 07:00:03.25', '2026-03-28 07:00:03.25', '2026-03-28 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(77, 1, 16, '2026-03-27 12:00:00', '2026-03-27 12:00:00', NULL, 'succeeded', NULL, '2026-03-28 07:00:03.25', '2026-03-28 07:00:03.25', '2026-03-28 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(78, 1, 10, '2026-03-27 23:00:00', '2026-03-27 23:00:00', NULL, 'skipped', 'still_open', '2026-03-28 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(80, 1, 8, '2026-03-28 05:00:00', '2026-03-28 05:00:00', NULL, 'succeeded', NULL, '2026-03-28 07:00:03.25', '2026-03-28 07:00:03.25', '2026-03-28 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(81, 1, 9, '2026-03-28 06:00:00', '2026-03-28 06:00:00', NULL, 'skipped', 'outage', '2026-03-28 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(79, 1, 33, '2026-03-28 03:00:00', '2026-03-28 03:00:00', NULL, 'succeeded', NULL, '2026-03-28 07:00:03.25', '2026-03-28 07:00:03.25', '2026-03-28 07:00:03.25', '2026-03-28 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 200', 'fine'),
	(82, 1, 32, '2026-03-28 07:00:00', '2026-03-28 07:00:00', NULL, 'succeeded', NULL, '2026-03-28 07:00:03.25', '2026-03-28 07:00:03.25', '2026-03-28 07:00:03.25', '2026-03-28 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 200', 'fine'),
	(83, 1, 35, '2026-03-28 07:00:00', '2026-03-28 07:00:00', NULL, 'failed', 'error', '2026-03-28 07:00:03.25', '2026-03-28 07:00:03.25', '2026-03-28 07:00:03.25', '2026-03-28 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 500', 'private trouble'),
	(84, 1, 25, '2026-03-28 09:00:00', '2026-03-28 09:00:00', NULL, 'succeeded', NULL, '2026-03-29 07:00:03.25', '2026-03-29 07:00:03.25', '2026-03-29 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(85, 1, 26, '2026-03-28 09:00:00', '2026-03-28 09:00:00', NULL, 'succeeded', NULL, '2026-03-29 07:00:03.25', '2026-03-29 07:00:03.25', '2026-03-29 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(86, 1, 27, '2026-03-28 09:00:00', '2026-03-28 09:00:00', NULL, 'succeeded', NULL, '2026-03-29 07:00:03.25', '2026-03-29 07:00:03.25', '2026-03-29 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(87, 1, 10, '2026-03-28 23:00:00', '2026-03-28 23:00:00', NULL, 'skipped', 'still_open', '2026-03-29 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(89, 1, 8, '2026-03-29 04:00:00', '2026-03-29 04:00:00', NULL, 'succeeded', NULL, '2026-03-29 07:00:03.25', '2026-03-29 07:00:03.25', '2026-03-29 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(90, 1, 9, '2026-03-29 05:00:00', '2026-03-29 05:00:00', NULL, 'skipped', 'outage', '2026-03-29 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(88, 1, 33, '2026-03-29 03:00:00', '2026-03-29 03:00:00', NULL, 'succeeded', NULL, '2026-03-29 07:00:03.25', '2026-03-29 07:00:03.25', '2026-03-29 07:00:03.25', '2026-03-29 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 200', 'fine'),
	(91, 1, 32, '2026-03-29 07:00:00', '2026-03-29 07:00:00', NULL, 'succeeded', NULL, '2026-03-29 07:00:03.25', '2026-03-29 07:00:03.25', '2026-03-29 07:00:03.25', '2026-03-29 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 200', 'fine'),
	(92, 1, 10, '2026-03-29 22:00:00', '2026-03-29 22:00:00', NULL, 'skipped', 'still_open', '2026-03-30 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(93, 1, 16, '2026-03-30 00:00:00', '2026-03-30 00:00:00', NULL, 'succeeded', NULL, '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(95, 1, 8, '2026-03-30 04:00:00', '2026-03-30 04:00:00', NULL, 'succeeded', NULL, '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(96, 2, 31, '2026-03-30 04:00:00', '2026-03-30 04:00:00', NULL, 'succeeded', NULL, '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(97, 1, 9, '2026-03-30 05:00:00', '2026-03-30 05:00:00', NULL, 'skipped', 'outage', '2026-03-30 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(98, 1, 11, '2026-03-30 07:00:00', '2026-03-30 07:00:00', NULL, 'succeeded', NULL, '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(94, 1, 33, '2026-03-30 03:00:00', '2026-03-30 03:00:00', NULL, 'succeeded', NULL, '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', '2026-03-30 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 200', 'fine'),
	(99, 1, 32, '2026-03-30 07:00:00', '2026-03-30 07:00:00', NULL, 'succeeded', NULL, '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', '2026-03-30 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 200', 'fine'),
	(100, 1, 34, '2026-03-30 07:00:00', '2026-03-30 07:00:00', NULL, 'failed', 'error', '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', '2026-03-30 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 500', 'private trouble'),
	(101, 1, 36, '2026-03-30 07:00:00', '2026-03-30 07:00:00', NULL, 'succeeded', NULL, '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', '2026-03-30 07:00:03.25', '2026-03-30 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 200', 'fine'),
	(102, 1, 22, '2026-04-03 22:00:00', '2026-04-03 22:00:00', NULL, 'skipped', 'by_owner', '2026-03-30 08:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(103, 1, 39, '2026-03-29 22:00:00', '2026-03-29 22:00:00', NULL, 'succeeded', NULL, '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(104, 1, 13, '2026-03-30 13:00:00', '2026-03-30 13:00:00', NULL, 'succeeded', NULL, '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(105, 1, 1, '2026-03-30 22:00:00', '2026-03-30 22:00:00', NULL, 'succeeded', NULL, '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(106, 1, 10, '2026-03-30 22:00:00', '2026-03-30 22:00:00', NULL, 'succeeded', NULL, '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(108, 1, 8, '2026-03-31 04:00:00', '2026-03-31 04:00:00', NULL, 'succeeded', NULL, '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(109, 1, 9, '2026-03-31 05:00:00', '2026-03-31 05:00:00', NULL, 'skipped', 'outage', '2026-03-31 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(110, 1, 11, '2026-03-31 07:00:00', '2026-03-31 07:00:00', NULL, 'succeeded', NULL, '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(107, 1, 33, '2026-03-31 03:00:00', '2026-03-31 03:00:00', NULL, 'succeeded', NULL, '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', '2026-03-31 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 200', 'fine'),
	(111, 1, 32, '2026-03-31 07:00:00', '2026-03-31 07:00:00', NULL, 'succeeded', NULL, '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', '2026-03-31 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 200', 'fine'),
	(112, 1, 37, '2026-03-31 07:00:00', '2026-03-31 07:00:00', NULL, 'succeeded', NULL, '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', '2026-03-31 07:00:03.25', '2026-03-31 07:01:03.25', 'POST localhost', 'server:17303', 'HTTP 200', 'fine'),
	(113, 1, 2, '2026-03-31 17:00:00', '2026-03-31 17:00:00', NULL, 'succeeded', NULL, '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(114, 1, 10, '2026-03-31 22:00:00', '2026-03-31 22:00:00', NULL, 'skipped', 'still_open', '2026-04-01 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(115, 1, 12, '2026-04-07 22:00:00', '2026-04-07 22:00:00', NULL, 'succeeded', NULL, '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(116, 1, 38, '2026-03-31 22:00:00', '2026-03-31 22:00:00', NULL, 'succeeded', NULL, '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(117, 1, 15, '2026-04-01 00:00:00', '2026-04-01 00:00:00', NULL, 'succeeded', NULL, '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(119, 1, 8, '2026-04-01 04:00:00', '2026-04-01 04:00:00', NULL, 'succeeded', NULL, '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(120, 1, 9, '2026-04-01 05:00:00', '2026-04-01 05:00:00', NULL, 'skipped', 'outage', '2026-04-01 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(121, 1, 28, '2026-04-01 06:30:00', '2026-04-01 06:30:00', NULL, 'succeeded', NULL, '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(122, 1, 11, '2026-04-01 07:00:00', '2026-04-01 07:00:00', NULL, 'succeeded', NULL, '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(118, 1, 33, '2026-04-01 03:00:00', '2026-04-01 03:00:00', NULL, 'succeeded', NULL, '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', '2026-04-01 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 200', 'fine'),
	(123, 1, 32, '2026-04-01 07:00:00', '2026-04-01 07:00:00', NULL, 'succeeded', NULL, '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', '2026-04-01 07:00:03.25', '2026-04-01 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 200', 'fine'),
	(124, 1, 16, '2026-04-01 12:00:00', '2026-04-01 12:00:00', NULL, 'succeeded', NULL, '2026-04-02 07:00:03.25', '2026-04-02 07:00:03.25', '2026-04-02 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(125, 1, 10, '2026-04-01 22:00:00', '2026-04-01 22:00:00', NULL, 'skipped', 'still_open', '2026-04-02 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(127, 1, 8, '2026-04-02 04:00:00', '2026-04-02 04:00:00', NULL, 'succeeded', NULL, '2026-04-02 07:00:03.25', '2026-04-02 07:00:03.25', '2026-04-02 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(128, 1, 9, '2026-04-02 05:00:00', '2026-04-02 05:00:00', NULL, 'skipped', 'outage', '2026-04-02 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(129, 1, 11, '2026-04-02 07:00:00', '2026-04-02 07:00:00', NULL, 'succeeded', NULL, '2026-04-02 07:00:03.25', '2026-04-02 07:00:03.25', '2026-04-02 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(126, 1, 33, '2026-04-02 03:00:00', '2026-04-02 03:00:00', NULL, 'succeeded', NULL, '2026-04-02 07:00:03.25', '2026-04-02 07:00:03.25', '2026-04-02 07:00:03.25', '2026-04-02 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 200', 'fine'),
	(130, 1, 32, '2026-04-02 07:00:00', '2026-04-02 07:00:00', NULL, 'succeeded', NULL, '2026-04-02 07:00:03.25', '2026-04-02 07:00:03.25', '2026-04-02 07:00:03.25', '2026-04-02 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 200', 'fine'),
	(131, 1, 34, '2026-04-02 07:00:00', '2026-04-02 07:00:00', NULL, 'failed', 'error', '2026-04-02 07:00:03.25', '2026-04-02 07:00:03.25', '2026-04-02 07:00:03.25', '2026-04-02 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 500', 'private trouble'),
	(132, 1, 14, '2026-04-02 11:00:00', '2026-04-02 11:00:00', NULL, 'succeeded', NULL, '2026-04-03 07:00:03.25', '2026-04-03 07:00:03.25', '2026-04-03 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(133, 1, 10, '2026-04-02 22:00:00', '2026-04-02 22:00:00', NULL, 'skipped', 'still_open', '2026-04-03 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(135, 1, 8, '2026-04-03 04:00:00', '2026-04-03 04:00:00', NULL, 'succeeded', NULL, '2026-04-03 07:00:03.25', '2026-04-03 07:00:03.25', '2026-04-03 07:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(136, 1, 9, '2026-04-03 05:00:00', '2026-04-03 05:00:00', NULL, 'skipped', 'outage', '2026-04-03 07:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(134, 1, 33, '2026-04-03 03:00:00', '2026-04-03 03:00:00', NULL, 'succeeded', NULL, '2026-04-03 07:00:03.25', '2026-04-03 07:00:03.25', '2026-04-03 07:00:03.25', '2026-04-03 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 200', 'fine'),
	(137, 1, 32, '2026-04-03 07:00:00', '2026-04-03 07:00:00', NULL, 'succeeded', NULL, '2026-04-03 07:00:03.25', '2026-04-03 07:00:03.25', '2026-04-03 07:00:03.25', '2026-04-03 07:01:03.25', 'POST 127.0.0.1', 'server:17303', 'HTTP 200', 'fine'),
	(138, 1, 28, NULL, '2026-04-03 09:00:03.25', NULL, 'succeeded', NULL, '2026-04-03 09:00:03.25', '2026-04-03 09:00:03.25', '2026-04-03 09:00:03.25', NULL, NULL, NULL, NULL, NULL),
	(139, 1, 26, '2026-04-04 08:00:00', '2026-04-04 08:00:00', NULL, 'skipped', 'by_owner', '2026-04-03 09:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(140, 1, 36, '2026-04-06 07:00:00', '2026-04-06 07:00:00', NULL, 'skipped', 'by_owner', '2026-04-03 09:00:03.25', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES
	(7, 3, 'Clean the filter', '', '', NULL, '3 weeks after done starting 2026-01-05', '2026-01-05 08:00:03.25', '', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-02-18 15:00:00', '2026-02-18 15:00:00', '2026-02-19 00:00:00', true, '2026-01-29 00:00:00', true, '2026-01-05 08:00:03.25', NULL),
	(6, 3, 'Weekly review', '', '', NULL, 'every Sunday at 18:00', '2026-01-05 08:00:03.25', '0 18 * * 0', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-02-22 09:00:00', '2026-02-22 09:00:00', '2026-02-22 18:00:00', false, '2026-02-15 18:00:00', true, '2026-01-05 08:00:03.25', NULL),
	(4, 3, '家賃 $month', '', '', NULL, 'every month on the 1st', '2026-01-05 08:00:03.25', '0 0 1 * *', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-02-28 15:00:00', '2026-02-28 15:00:00', '2026-03-01 00:00:00', false, '2026-02-01 00:00:00', true, '2026-01-05 08:00:03.25', NULL),
	(5, 3, 'Savings for $month', '', '', NULL, 'every month on the 1st', '2026-01-05 08:00:03.25', '0 0 1 * *', NULL, 'all', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-02-28 15:00:00', '2026-02-28 15:00:00', '2026-03-01 00:00:00', false, '2026-02-01 00:00:00', true, '2026-01-05 08:00:03.25', NULL),
	(17, 1, 'Tax return', '', '', NULL, 'on 2026-05-31 at 10:00', '2026-03-20 08:00:03.25', '', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-05-31 08:00:00', '2026-05-31 08:00:00', '2026-05-31 10:00:00', false, NULL, false, '2026-03-20 08:00:03.25', NULL),
	(21, 1, 'Haircut', '', '', 1, '6 weeks after done starting 2026-03-20', '2026-03-20 08:00:03.25', '', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-05-01 22:00:00', '2026-05-01 22:00:00', '2026-05-02 00:00:00', false, '2026-03-20 00:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(24, 1, 'Piano', '', '', NULL, 'every Saturday at 10:00', '2026-03-20 08:00:03.25', '0 10 * * 6', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'paused', NULL, '2026-03-23 08:00:03.25', NULL, NULL, NULL, '2026-03-28 10:00:00', false, '2026-03-21 10:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(18, 1, 'Collect the parcel', '', '', NULL, 'on 2026-03-24', '2026-03-20 08:00:03.25', '', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'finished', NULL, NULL, NULL, NULL, NULL, NULL, false, '2026-03-24 00:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(20, 1, 'Water the fern', '', '', 1, '3 days after done starting 2026-03-20', '2026-03-20 08:00:03.25', '', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, NULL, NULL, NULL, false, '2026-03-24 00:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(23, 1, 'Mow the lawn', '', '', 1, '5 days after done starting 2026-03-20', '2026-03-20 08:00:03.25', '', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'paused', NULL, '2026-03-25 08:00:03.25', '2026-04-20', NULL, NULL, NULL, false, '2026-03-20 00:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(31, 2, 'Take the pills', '', '', NULL, 'every Monday', '2026-03-20 08:00:03.25', '0 0 * * 1', NULL, 'latest', 'add', 0, true, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-06 04:00:00', '2026-04-06 04:00:00', '2026-04-06 00:00:00', false, '2026-03-30 00:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(22, 1, 'Descale the kettle', '', '', 1, '2 weeks after done starting 2026-03-20', '2026-03-20 08:00:03.25', '', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-17 22:00:00', '2026-04-17 22:00:00', '2026-04-18 00:00:00', true, '2026-03-20 00:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(13, 1, 'Call New York', '', '', NULL, 'every Monday at 09:00', '2026-03-20 08:00:03.25', '0 9 * * 1', 'America/New_York', 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-06 13:00:00', '2026-04-06 13:00:00', '2026-04-06 09:00:00', false, '2026-03-30 09:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(1, 1, 'Invoice for ${month-1}', 'Send by **$date**', '[ ] Hours for $month
[ ] Send it', 1, 'every month on the last workday', '2026-01-05 08:00:03.25', '', NULL, 'latest', 'add', 0, true, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-29 22:00:00', '2026-04-29 22:00:00', '2026-04-30 00:00:00', false, '2026-03-31 00:00:00', false, '2026-01-05 08:00:03.25', NULL),
	(2, 1, 'Bins', '', '', 1, 'every 2 weeks on Tuesday at 19:00 starting 2026-01-06', '2026-01-05 08:00:03.25', '', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-14 17:00:00', '2026-04-14 17:00:00', '2026-04-14 19:00:00', false, '2026-03-31 19:00:00', false, '2026-01-05 08:00:03.25', NULL),
	(12, 1, 'Birthday present for $date', '', '', NULL, 'every year on 8 April', '2026-03-20 08:00:03.25', '0 0 8 4 *', NULL, 'latest', 'add', 7, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2027-03-31 22:00:00', '2027-04-07 22:00:00', '2027-04-08 00:00:00', false, NULL, false, '2026-03-20 08:00:03.25', NULL),
	(15, 1, 'Tokyo market', '', '', NULL, 'every Wednesday at 09:00 in Asia/Tokyo time', '2026-03-20 08:00:03.25', '0 9 * * 3', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-08 00:00:00', '2026-04-08 00:00:00', '2026-04-08 09:00:00', false, '2026-04-01 09:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(3, 2, 'Rent for $month', '', '', 3, 'every month on the 1st', '2026-01-05 08:00:03.25', '0 0 1 * *', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-13 04:00:00', '2026-04-01 04:00:00', '2026-04-01 00:00:00', false, '2026-03-01 00:00:00', false, '2026-01-05 08:00:03.25', NULL),
	(28, 1, 'Cron chore', '', '', NULL, '30 8 1,15 * *', '2026-03-20 08:00:03.25', '30 8 1,15 * *', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-15 06:30:00', '2026-04-15 06:30:00', '2026-04-15 08:30:00', false, '2026-04-01 08:30:00', false, '2026-03-20 08:00:03.25', NULL),
	(16, 1, 'Feed the sourdough', '', '', NULL, 'every 60 hours starting 2026-03-20 at 00:00 UTC+00:00', '2026-03-20 08:00:03.25', '', NULL, 'latest', 'replace', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-04 00:00:00', '2026-04-04 00:00:00', '2026-04-04 02:00:00', false, '2026-04-01 14:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(14, 1, 'Auckland report $date', '', '', NULL, 'every Friday', '2026-03-20 08:00:03.25', '0 0 * * 5', 'Pacific/Auckland', 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-09 12:00:00', '2026-04-09 12:00:00', '2026-04-10 00:00:00', false, '2026-04-03 00:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(19, 1, 'Antibiotics', '', '', NULL, 'every day at 20:00 starting 2026-03-20 for 3 times', '2026-03-20 08:00:03.25', '', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'finished', NULL, NULL, NULL, NULL, NULL, NULL, false, '2026-03-22 20:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(29, 2, 'Walk the dog', '', '', NULL, 'every day at 07:00', '2026-03-20 08:00:03.25', '0 7 * * *', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-13 04:00:00', '2026-03-27 11:00:00', '2026-03-27 07:00:00', false, '2026-03-26 07:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(30, 2, 'Water the plants', '', '', NULL, '4 days after done starting 2026-03-20', '2026-03-20 08:00:03.25', '', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-13 04:00:00', '2026-03-30 04:00:00', '2026-03-30 00:00:00', true, '2026-03-25 00:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(25, 1, 'Swimming', '', '', NULL, 'every Saturday at 10:00', '2026-03-20 08:00:03.25', '0 10 * * 6', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'paused', NULL, '2026-03-30 08:00:03.25', '2026-04-15', '2026-04-14 22:00:00', NULL, '2026-04-04 10:00:00', false, '2026-03-28 10:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(34, 1, 'Flaky', '', '', NULL, '0 7 * * 1,4', '2026-03-27 08:00:03.25', '0 7 * * 1,4', 'UTC', 'skip', 'add', 0, false, true, '{"type": "http", "url": "http://127.0.0.1:41731/fail/flaky", "method": "POST", "headers": {}, "body": "", "timeout": 60}', 'whsec_qDOzuE4PJ/n3qRC2tmg0gPyRuu+uF5v3WTQPbPbB+YE=', false, 'active', NULL, NULL, NULL, '2026-04-06 07:00:00', '2026-04-06 07:00:00', '2026-04-06 07:00:00', false, '2026-04-02 07:00:00', false, '2026-03-27 08:00:03.25', NULL),
	(10, 1, 'Stretch', '', '', NULL, 'every day', '2026-03-20 08:00:03.25', '0 0 * * *', NULL, 'latest', 'wait', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-03 22:00:00', '2026-04-03 22:00:00', '2026-04-04 00:00:00', false, '2026-03-31 00:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(33, 1, 'Backup', '', '', NULL, '0 3 * * *', '2026-03-27 08:00:03.25', '0 3 * * *', 'UTC', 'latest', 'add', 0, false, true, '{"type": "http", "url": "http://127.0.0.1:41731/ok/backup", "method": "POST", "headers": {}, "body": "", "timeout": 60}', 'whsec_MFMX/u1nQLm9dCXcsD3gS/Ck8h4K3D6+9oIrVdRtROU=', false, 'active', NULL, NULL, NULL, '2026-04-04 03:00:00', '2026-04-04 03:00:00', '2026-04-04 03:00:00', false, '2026-04-03 03:00:00', false, '2026-03-27 08:00:03.25', NULL),
	(8, 1, 'Journal $date', 'Week $week', '[ ] Morning
[ ] Evening', NULL, 'every day at 06:00', '2026-03-20 08:00:03.25', '0 6 * * *', NULL, 'all', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-04 04:00:00', '2026-04-04 04:00:00', '2026-04-04 06:00:00', false, '2026-04-03 06:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(26, 1, 'Recycling', '', '', NULL, 'every Saturday at 10:00', '2026-03-20 08:00:03.25', '0 10 * * 6', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-11 08:00:00', '2026-04-11 08:00:00', '2026-04-11 10:00:00', false, '2026-03-28 10:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(36, 1, 'Report', '', '', NULL, '0 7 * * 1', '2026-03-27 08:00:03.25', '0 7 * * 1', 'UTC', 'skip', 'add', 0, false, true, '{"type": "http", "url": "http://127.0.0.1:41731/ok/report", "method": "POST", "headers": {}, "body": "", "timeout": 60}', 'whsec_xCTq4RYx1n/fZKDYpbTf8MVHWoG80rJkGdrIlkgUcdo=', false, 'active', NULL, NULL, NULL, '2026-04-13 07:00:00', '2026-04-13 07:00:00', '2026-04-13 07:00:00', false, '2026-03-30 07:00:00', false, '2026-03-27 08:00:03.25', NULL),
	(27, 1, 'Old habit', '', '', NULL, 'every Saturday at 10:00', '2026-03-20 08:00:03.25', '0 10 * * 6', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, NULL, NULL, NULL, false, '2026-03-28 10:00:00', false, '2026-03-20 08:00:03.25', '2026-04-03 09:00:03.25'),
	(35, 1, 'Fragile', '', '', NULL, '0 7 * * *', '2026-03-27 08:00:03.25', '0 7 * * *', 'UTC', 'skip', 'add', 0, false, true, '{"type": "http", "url": "http://127.0.0.1:41731/fail/fragile", "method": "POST", "headers": {}, "body": "", "timeout": 60}', 'whsec_DTh91FzjAelKJZmr9f2ZMB2PqU0Tq75Ioa5rlmgcNPk=', true, 'stopped', 'It is set to stop when it fails, and it did: HTTP 500.', '2026-03-28 07:00:03.25', NULL, NULL, NULL, '2026-03-29 07:00:00', false, '2026-03-28 07:00:00', false, '2026-03-27 08:00:03.25', NULL),
	(40, 1, 'Take out the bins', '', '', 1, 'every 2 weeks on Tuesday starting 2026-03-10', '2026-03-30 08:00:03.25', '', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-06 22:00:00', '2026-04-06 22:00:00', '2026-04-07 00:00:00', false, NULL, false, '2026-03-30 08:00:03.25', NULL),
	(39, 1, 'Water the cactus', '', '', 1, '3 days after done starting 2026-03-30', '2026-03-30 08:00:03.25', '', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, NULL, NULL, NULL, false, '2026-03-30 00:00:00', false, '2026-03-30 08:00:03.25', NULL),
	(38, 1, 'Pay the café’s rent', 'Ref 4471, by transfer', '', 1, 'every month on the 1st', '2026-03-30 08:00:03.25', '0 0 1 * *', NULL, 'latest', 'add', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-30 22:00:00', '2026-04-30 22:00:00', '2026-05-01 00:00:00', false, '2026-04-01 00:00:00', false, '2026-03-30 08:00:03.25', NULL),
	(11, 1, 'Stand-up', '', '', NULL, 'every weekday at 09:00 except on holidays', '2026-03-20 08:00:03.25', '', NULL, 'latest', 'replace', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-07 07:00:00', '2026-04-07 07:00:00', '2026-04-07 09:00:00', false, '2026-04-02 09:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(9, 1, 'Vitamins', '', '', NULL, 'every day at 07:00', '2026-03-20 08:00:03.25', '0 7 * * *', NULL, 'skip', 'replace', 0, false, false, '{"type": "todo"}', NULL, false, 'active', NULL, NULL, NULL, '2026-04-04 05:00:00', '2026-04-04 05:00:00', '2026-04-04 07:00:00', false, '2026-03-23 07:00:00', false, '2026-03-20 08:00:03.25', NULL),
	(32, 1, 'Sync', '', '', NULL, '0 7 * * *', '2026-03-27 08:00:03.25', '0 7 * * *', 'UTC', 'skip', 'add', 0, false, true, '{"type": "http", "url": "http://127.0.0.1:41731/ok/sync?day=$date", "method": "POST", "headers": {"X-Key": "released-header-value"}, "body": "{\"d\u00eda\": \"$date\"}", "timeout": 60}', 'whsec_noJr1vCokOpHynOOtIwU7FNnbaQ/npkZh42XL5pFHaE=', false, 'active', NULL, NULL, NULL, '2026-04-04 07:00:00', '2026-04-04 07:00:00', '2026-04-04 07:00:00', false, '2026-04-03 07:00:00', false, '2026-03-27 08:00:03.25', NULL),
	(37, 1, 'Moved', '', '', NULL, '0 7 * * 2', '2026-03-27 08:00:03.25', '0 7 * * 2', 'UTC', 'skip', 'add', 0, false, true, '{"type": "http", "url": "http://127.0.0.1:41731/ok/moved", "method": "POST", "headers": {"X-Key": "new-header-value"}, "body": "", "timeout": 60}', 'whsec_V6/WCLwn8HrjNCQ+zCFlvlivIsy9bH9ndXsQaq+hLKo=', false, 'active', NULL, NULL, NULL, '2026-04-07 07:00:00', '2026-04-07 07:00:00', '2026-04-07 07:00:00', false, '2026-03-31 07:00:00', false, '2026-03-27 08:00:03.25', NULL);
INSERT INTO public.todos VALUES
	(1, 3, 'パスポートを更新する', '', '', false, NULL, NULL, 'open', '2026-03-15', NULL, NULL, NULL, NULL, NULL, false, false, '2026-01-05 08:00:03.25', NULL, NULL, NULL),
	(2, 3, 'Clean the filter', '', '', false, NULL, NULL, 'done', '2026-01-05', NULL, NULL, 7, '2026-01-04 15:00:00', '2026-01-05 00:00:00', false, false, '2026-01-08 07:00:03.25', '2026-01-08 08:00:03.25', '2026-01-08 08:00:03.25', NULL),
	(3, 1, 'Bins', '', '', false, 1, NULL, 'done', '2026-01-06', '19:00:00', NULL, 2, '2026-01-06 19:00:00', '2026-01-06 19:00:00', false, false, '2026-01-08 07:00:03.25', '2026-01-08 08:00:03.25', '2026-01-08 08:00:03.25', NULL),
	(4, 3, 'Weekly review', '', '', false, NULL, NULL, 'done', '2026-01-11', '18:00:00', NULL, 6, '2026-01-11 09:00:00', '2026-01-11 18:00:00', false, false, '2026-01-12 07:00:03.25', '2026-01-12 08:00:03.25', '2026-01-12 08:00:03.25', NULL),
	(5, 3, 'Weekly review', '', '', false, NULL, NULL, 'done', '2026-01-18', '18:00:00', NULL, 6, '2026-01-18 09:00:00', '2026-01-18 18:00:00', false, false, '2026-01-19 07:00:03.25', '2026-01-19 08:00:03.25', '2026-01-19 08:00:03.25', NULL),
	(6, 1, 'Bins', '', '', false, 1, NULL, 'done', '2026-01-20', '19:00:00', NULL, 2, '2026-01-20 19:00:00', '2026-01-20 19:00:00', false, false, '2026-01-22 07:00:03.25', '2026-01-22 08:00:03.25', '2026-01-22 08:00:03.25', NULL),
	(7, 3, 'Weekly review', '', '', false, NULL, NULL, 'done', '2026-01-25', '18:00:00', NULL, 6, '2026-01-25 09:00:00', '2026-01-25 18:00:00', false, false, '2026-01-26 07:00:03.25', '2026-01-26 08:00:03.25', '2026-01-26 08:00:03.25', NULL),
	(8, 3, 'Clean the filter', '', '', false, NULL, NULL, 'done', '2026-01-29', NULL, NULL, 7, '2026-01-28 15:00:00', '2026-01-29 00:00:00', false, false, '2026-01-29 07:00:03.25', '2026-01-29 08:00:03.25', '2026-01-29 08:00:03.25', NULL),
	(10, 3, '家賃 February', '', '', false, NULL, NULL, 'done', '2026-02-01', NULL, NULL, 4, '2026-01-31 15:00:00', '2026-02-01 00:00:00', false, false, '2026-02-01 07:00:03.25', '2026-02-01 08:00:03.25', '2026-02-01 08:00:03.25', NULL),
	(11, 3, 'Savings for February', '', '', false, NULL, NULL, 'done', '2026-02-01', NULL, NULL, 5, '2026-01-31 15:00:00', '2026-02-01 00:00:00', false, false, '2026-02-01 07:00:03.25', '2026-02-01 08:00:03.25', '2026-02-01 08:00:03.25', NULL),
	(9, 1, 'Invoice for December', 'Send by **2026-01-30**', '[ ] Hours for January
[ ] Send it', false, 1, NULL, 'done', '2026-01-30', NULL, NULL, 1, '2026-01-30 00:00:00', '2026-01-30 00:00:00', false, false, '2026-02-01 07:00:03.25', '2026-02-01 08:00:03.25', '2026-02-01 08:00:03.25', NULL),
	(12, 2, 'Rent for February', '', '', false, 3, NULL, 'done', '2026-02-01', NULL, NULL, 3, '2026-02-01 05:00:00', '2026-02-01 00:00:00', false, false, '2026-02-01 07:00:03.25', '2026-02-01 08:00:03.25', '2026-02-01 08:00:03.25', NULL),
	(13, 3, 'Weekly review', '', '', false, NULL, NULL, 'done', '2026-02-01', '18:00:00', NULL, 6, '2026-02-01 09:00:00', '2026-02-01 18:00:00', false, false, '2026-02-02 07:00:03.25', '2026-02-02 08:00:03.25', '2026-02-02 08:00:03.25', NULL),
	(14, 3, 'Weekly review', '', '', false, NULL, NULL, 'done', '2026-02-08', '18:00:00', NULL, 6, '2026-02-08 09:00:00', '2026-02-08 18:00:00', false, false, '2026-02-09 07:00:03.25', '2026-02-09 08:00:03.25', '2026-02-09 08:00:03.25', NULL),
	(15, 3, 'Weekly review', '', '', false, NULL, NULL, 'open', '2026-02-15', '18:00:00', NULL, 6, '2026-02-15 09:00:00', '2026-02-15 18:00:00', false, false, '2026-02-16 07:00:03.25', NULL, NULL, NULL),
	(16, 1, 'Bins', '', '', false, 1, NULL, 'skipped', '2026-02-17', '19:00:00', NULL, 2, '2026-02-17 19:00:00', '2026-02-17 19:00:00', false, false, '2026-02-19 07:00:03.25', '2026-02-19 08:00:03.25', '2026-02-19 08:00:03.25', NULL),
	(17, 1, 'Invoice for January', 'Send by **2026-02-27**', '[ ] Hours for February
[ ] Send it', false, 1, NULL, 'done', '2026-02-27', NULL, NULL, 1, '2026-02-27 00:00:00', '2026-02-27 00:00:00', false, false, '2026-03-01 07:00:03.25', '2026-03-01 08:00:03.25', '2026-03-01 08:00:03.25', NULL),
	(18, 2, 'Rent for March', '', '', false, 3, NULL, 'done', '2026-03-01', NULL, NULL, 3, '2026-03-01 05:00:00', '2026-03-01 00:00:00', false, false, '2026-03-01 07:00:03.25', '2026-03-01 08:00:03.25', '2026-03-01 08:00:03.25', NULL),
	(19, 1, 'Bins', '', '', false, 1, NULL, 'done', '2026-03-03', '19:00:00', NULL, 2, '2026-03-03 19:00:00', '2026-03-03 19:00:00', false, false, '2026-03-05 07:00:03.25', '2026-03-05 08:00:03.25', '2026-03-05 08:00:03.25', NULL),
	(20, 1, 'Bins', '', '', false, 1, NULL, 'done', '2026-03-17', '19:00:00', NULL, 2, '2026-03-17 19:00:00', '2026-03-17 19:00:00', false, false, '2026-03-19 07:00:03.25', '2026-03-19 08:00:03.25', '2026-03-19 08:00:03.25', NULL),
	(21, 1, 'Auckland report 2026-03-19', '', '', false, NULL, NULL, 'open', '2026-03-20', NULL, NULL, 14, '2026-03-19 11:00:00', '2026-03-19 11:00:00', false, false, '2026-03-21 07:00:03.25', NULL, NULL, NULL),
	(23, 1, 'Water the fern', '', '', false, 1, NULL, 'done', '2026-03-20', NULL, NULL, 20, '2026-03-20 00:00:00', '2026-03-20 00:00:00', false, false, '2026-03-21 07:00:03.25', '2026-03-21 08:00:03.25', '2026-03-21 08:00:03.25', NULL),
	(24, 1, 'Haircut', '', '', false, 1, NULL, 'done', '2026-03-20', NULL, NULL, 21, '2026-03-20 00:00:00', '2026-03-20 00:00:00', false, false, '2026-03-21 07:00:03.25', '2026-03-21 08:00:03.25', '2026-03-21 08:00:03.25', NULL),
	(25, 1, 'Descale the kettle', '', '', false, 1, NULL, 'done', '2026-03-20', NULL, NULL, 22, '2026-03-20 00:00:00', '2026-03-20 00:00:00', false, false, '2026-03-21 07:00:03.25', '2026-03-21 08:00:03.25', '2026-03-21 08:00:03.25', NULL),
	(22, 1, 'Stretch', '', '', false, NULL, NULL, 'done', '2026-03-20', NULL, NULL, 10, '2026-03-20 00:00:00', '2026-03-20 00:00:00', false, false, '2026-03-21 07:00:03.25', '2026-03-21 08:00:03.25', '2026-03-21 08:00:03.25', NULL),
	(31, 1, 'Journal 2026-03-21', 'Week 2026-W12', '[ ] Morning
[ ] Evening', false, NULL, NULL, 'done', '2026-03-21', '06:00:00', NULL, 8, '2026-03-21 06:00:00', '2026-03-21 06:00:00', false, false, '2026-03-21 07:00:03.25', '2026-03-21 08:00:03.25', '2026-03-21 08:00:03.25', NULL),
	(32, 1, 'Vitamins', '', '', false, NULL, NULL, 'done', '2026-03-21', '07:00:00', NULL, 9, '2026-03-21 07:00:00', '2026-03-21 07:00:00', false, false, '2026-03-21 07:00:03.25', '2026-03-21 08:00:03.25', '2026-03-21 08:00:03.25', NULL),
	(30, 1, 'Antibiotics', '', '', false, NULL, NULL, 'done', '2026-03-20', '20:00:00', NULL, 19, '2026-03-20 20:00:00', '2026-03-20 20:00:00', false, false, '2026-03-21 07:00:03.25', '2026-03-21 08:00:03.25', '2026-03-21 08:00:03.25', NULL),
	(29, 2, 'Walk the dog', '', '', false, NULL, NULL, 'done', '2026-03-20', '07:00:00', NULL, 29, '2026-03-20 11:00:00', '2026-03-20 07:00:00', false, false, '2026-03-21 07:00:03.25', '2026-03-21 08:00:03.25', '2026-03-21 08:00:03.25', NULL),
	(27, 2, 'Water the plants', '', '', false, NULL, NULL, 'done', '2026-03-20', NULL, NULL, 30, '2026-03-20 04:00:00', '2026-03-20 00:00:00', false, false, '2026-03-21 07:00:03.25', '2026-03-21 08:00:03.25', '2026-03-21 08:00:03.25', NULL),
	(33, 1, 'Piano', '', '', false, NULL, NULL, 'open', '2026-03-21', '10:00:00', NULL, 24, '2026-03-21 10:00:00', '2026-03-21 10:00:00', false, false, '2026-03-22 07:00:03.25', NULL, NULL, NULL),
	(34, 1, 'Swimming', '', '', false, NULL, NULL, 'open', '2026-03-21', '10:00:00', NULL, 25, '2026-03-21 10:00:00', '2026-03-21 10:00:00', false, false, '2026-03-22 07:00:03.25', NULL, NULL, NULL),
	(35, 1, 'Recycling', '', '', false, NULL, NULL, 'open', '2026-03-21', '10:00:00', NULL, 26, '2026-03-21 10:00:00', '2026-03-21 10:00:00', false, false, '2026-03-22 07:00:03.25', NULL, NULL, NULL),
	(36, 1, 'Old habit', '', '', false, NULL, NULL, 'open', '2026-03-21', '10:00:00', NULL, 27, '2026-03-21 10:00:00', '2026-03-21 10:00:00', false, false, '2026-03-22 07:00:03.25', NULL, NULL, NULL),
	(40, 1, 'Journal 2026-03-22', 'Week 2026-W12', '[ ] Morning
[ ] Evening', false, NULL, NULL, 'done', '2026-03-22', '06:00:00', NULL, 8, '2026-03-22 06:00:00', '2026-03-22 06:00:00', false, false, '2026-03-22 07:00:03.25', '2026-03-22 08:00:03.25', '2026-03-22 08:00:03.25', NULL),
	(41, 1, 'Vitamins', '', '', false, NULL, NULL, 'done', '2026-03-22', '07:00:00', NULL, 9, '2026-03-22 07:00:00', '2026-03-22 07:00:00', false, false, '2026-03-22 07:00:03.25', '2026-03-22 08:00:03.25', '2026-03-22 08:00:03.25', NULL),
	(38, 1, 'Antibiotics', '', '', false, NULL, NULL, 'done', '2026-03-21', '20:00:00', NULL, 19, '2026-03-21 20:00:00', '2026-03-21 20:00:00', false, false, '2026-03-22 07:00:03.25', '2026-03-22 08:00:03.25', '2026-03-22 08:00:03.25', NULL),
	(37, 2, 'Walk the dog', '', '', false, NULL, NULL, 'done', '2026-03-21', '07:00:00', NULL, 29, '2026-03-21 11:00:00', '2026-03-21 07:00:00', false, false, '2026-03-22 07:00:03.25', '2026-03-22 08:00:03.25', '2026-03-22 08:00:03.25', NULL),
	(42, 2, 'Walk the dog', '', '', false, NULL, NULL, 'done', '2026-03-22', '07:00:00', NULL, 29, '2026-03-22 11:00:00', '2026-03-22 07:00:00', false, false, '2026-03-23 07:00:03.25', '2026-03-23 08:00:03.25', '2026-03-23 08:00:03.25', NULL),
	(45, 2, 'Take the pills', '', '', false, NULL, NULL, 'done', '2026-03-23', NULL, NULL, 31, '2026-03-23 04:00:00', '2026-03-23 00:00:00', false, false, '2026-03-23 07:00:03.25', '2026-03-23 08:00:03.25', '2026-03-23 08:00:03.25', NULL),
	(50, 1, 'Call New York', '', '', false, NULL, NULL, 'open', '2026-03-23', '14:00:00', NULL, 13, '2026-03-23 13:00:00', '2026-03-23 14:00:00', false, false, '2026-03-24 07:00:03.25', NULL, NULL, NULL),
	(51, 1, 'Collect the parcel', '', '', false, NULL, NULL, 'open', '2026-03-24', NULL, NULL, 18, '2026-03-23 23:00:00', '2026-03-24 00:00:00', false, false, '2026-03-24 07:00:03.25', NULL, NULL, NULL),
	(52, 1, 'Water the fern', '', '', false, 1, NULL, 'open', '2026-03-24', NULL, NULL, 20, '2026-03-23 23:00:00', '2026-03-24 00:00:00', false, false, '2026-03-24 07:00:03.25', NULL, NULL, NULL),
	(28, 1, 'Stand-up', '', '', false, NULL, NULL, 'missed', '2026-03-20', '09:00:00', NULL, 11, '2026-03-20 09:00:00', '2026-03-20 09:00:00', false, false, '2026-03-21 07:00:03.25', NULL, '2026-03-24 07:00:03.25', NULL),
	(48, 1, 'Stand-up', '', '', false, NULL, NULL, 'missed', '2026-03-23', '09:00:00', NULL, 11, '2026-03-23 08:00:00', '2026-03-23 09:00:00', false, false, '2026-03-24 07:00:03.25', NULL, '2026-03-24 08:00:03.25', NULL),
	(46, 1, 'Journal 2026-03-23', 'Week 2026-W13', '[ ] Morning
[ ] Evening', false, NULL, NULL, 'done', '2026-03-23', '06:00:00', NULL, 8, '2026-03-23 06:00:00', '2026-03-23 06:00:00', false, false, '2026-03-23 07:00:03.25', '2026-03-24 08:00:03.25', '2026-03-24 08:00:03.25', NULL),
	(53, 1, 'Journal 2026-03-24', 'Week 2026-W13', '[ ] Morning
[ ] Evening', false, NULL, NULL, 'done', '2026-03-24', '06:00:00', NULL, 8, '2026-03-24 05:00:00', '2026-03-24 06:00:00', false, false, '2026-03-24 07:00:03.25', '2026-03-24 08:00:03.25', '2026-03-24 08:00:03.25', NULL),
	(47, 1, 'Vitamins', '', '', false, NULL, NULL, 'done', '2026-03-23', '07:00:00', NULL, 9, '2026-03-23 07:00:00', '2026-03-23 07:00:00', false, false, '2026-03-23 07:00:03.25', '2026-03-24 08:00:03.25', '2026-03-24 08:00:03.25', NULL),
	(44, 1, 'Antibiotics', '', '', false, NULL, NULL, 'done', '2026-03-22', '20:00:00', NULL, 19, '2026-03-22 20:00:00', '2026-03-22 20:00:00', false, false, '2026-03-23 07:00:03.25', '2026-03-24 08:00:03.25', '2026-03-24 08:00:03.25', NULL),
	(49, 2, 'Walk the dog', '', '', false, NULL, NULL, 'done', '2026-03-23', '07:00:00', NULL, 29, '2026-03-23 11:00:00', '2026-03-23 07:00:00', false, false, '2026-03-24 07:00:03.25', '2026-03-24 08:00:03.25', '2026-03-24 08:00:03.25', NULL),
	(54, 1, 'Stand-up', '', '', false, NULL, NULL, 'missed', '2026-03-24', '09:00:00', NULL, 11, '2026-03-24 08:00:00', '2026-03-24 09:00:00', false, false, '2026-03-24 08:00:03.25', NULL, '2026-03-25 08:00:03.25', NULL),
	(26, 1, 'Mow the lawn', '', '', false, 1, NULL, 'done', '2026-03-20', NULL, NULL, 23, '2026-03-20 00:00:00', '2026-03-20 00:00:00', false, false, '2026-03-21 07:00:03.25', '2026-03-26 08:00:03.25', '2026-03-26 08:00:03.25', NULL),
	(39, 1, 'Stretch', '', '', false, NULL, NULL, 'done', '2026-03-22', NULL, NULL, 10, '2026-03-22 00:00:00', '2026-03-22 00:00:00', false, false, '2026-03-22 07:00:03.25', '2026-03-30 08:00:03.25', '2026-03-30 08:00:03.25', NULL),
	(56, 1, 'Tokyo market', '', '', false, NULL, NULL, 'open', '2026-03-25', '01:00:00', NULL, 15, '2026-03-25 00:00:00', '2026-03-25 01:00:00', false, false, '2026-03-25 07:00:03.25', NULL, NULL, NULL),
	(43, 1, 'Feed the sourdough', '', '', false, NULL, NULL, 'missed', '2026-03-22', '12:00:00', NULL, 16, '2026-03-22 12:00:00', '2026-03-22 12:00:00', false, false, '2026-03-23 07:00:03.25', NULL, '2026-03-25 07:00:03.25', NULL),
	(59, 1, 'Journal 2026-03-25', 'Week 2026-W13', '[ ] Morning
[ ] Evening', false, NULL, NULL, 'done', '2026-03-25', '06:00:00', NULL, 8, '2026-03-25 05:00:00', '2026-03-25 06:00:00', false, false, '2026-03-25 07:00:03.25', '2026-03-25 08:00:03.25', '2026-03-25 08:00:03.25', NULL),
	(55, 2, 'Walk the dog', '', '', false, NULL, NULL, 'done', '2026-03-24', '07:00:00', NULL, 29, '2026-03-24 11:00:00', '2026-03-24 07:00:00', false, false, '2026-03-25 07:00:03.25', '2026-03-25 08:00:03.25', '2026-03-25 08:00:03.25', NULL),
	(62, 1, 'Journal 2026-03-26', 'Week 2026-W13', '[ ] Morning
[ ] Evening', false, NULL, NULL, 'open', '2026-03-26', '06:00:00', NULL, 8, '2026-03-26 05:00:00', '2026-03-26 06:00:00', false, false, '2026-03-26 07:00:03.25', NULL, NULL, NULL),
	(61, 2, 'Walk the dog', '', '', false, NULL, NULL, 'done', '2026-03-25', '07:00:00', NULL, 29, '2026-03-25 11:00:00', '2026-03-25 07:00:00', false, false, '2026-03-26 07:00:03.25', '2026-03-26 08:00:03.25', '2026-03-26 08:00:03.25', NULL),
	(58, 2, 'Water the plants', '', '', false, NULL, NULL, 'done', '2026-03-25', NULL, NULL, 30, '2026-03-25 04:00:00', '2026-03-25 00:00:00', false, false, '2026-03-25 07:00:03.25', '2026-03-26 08:00:03.25', '2026-03-26 08:00:03.25', NULL),
	(60, 1, 'Stand-up', '', '', false, NULL, NULL, 'missed', '2026-03-25', '09:00:00', NULL, 11, '2026-03-25 08:00:00', '2026-03-25 09:00:00', false, false, '2026-03-25 08:00:03.25', NULL, '2026-03-26 08:00:03.25', NULL),
	(64, 1, 'Auckland report 2026-03-26', '', '', false, NULL, NULL, 'open', '2026-03-27', NULL, NULL, 14, '2026-03-26 11:00:00', '2026-03-26 12:00:00', false, false, '2026-03-27 07:00:03.25', NULL, NULL, NULL),
	(65, 2, 'Walk the dog', '', '', false, NULL, NULL, 'open', '2026-03-26', '07:00:00', NULL, 29, '2026-03-26 11:00:00', '2026-03-26 07:00:00', false, false, '2026-03-27 07:00:03.25', NULL, NULL, NULL),
	(66, 1, 'Journal 2026-03-27', 'Week 2026-W13', '[ ] Morning
[ ] Evening', false, NULL, NULL, 'open', '2026-03-27', '06:00:00', NULL, 8, '2026-03-27 05:00:00', '2026-03-27 06:00:00', false, false, '2026-03-27 07:00:03.25', NULL, NULL, NULL),
	(69, 1, 'Journal 2026-03-28', 'Week 2026-W13', '[ ] Morning
[ ] Evening', false, NULL, NULL, 'open', '2026-03-28', '06:00:00', NULL, 8, '2026-03-28 05:00:00', '2026-03-28 06:00:00', false, false, '2026-03-28 07:00:03.25', NULL, NULL, NULL),
	(57, 1, 'Feed the sourdough', '', '', false, NULL, NULL, 'missed', '2026-03-25', '01:00:00', NULL, 16, '2026-03-25 00:00:00', '2026-03-25 01:00:00', false, false, '2026-03-25 07:00:03.25', NULL, '2026-03-28 07:00:03.25', NULL),
	(63, 1, 'Stand-up', '', '', false, NULL, NULL, 'missed', '2026-03-26', '09:00:00', NULL, 11, '2026-03-26 08:00:00', '2026-03-26 09:00:00', false, false, '2026-03-26 08:00:03.25', NULL, '2026-03-28 07:00:03.25', NULL),
	(70, 1, '“Fragile” failed, and is stopped', '[See its log](/tasks/35)', '', false, NULL, NULL, 'open', '2026-03-28', NULL, NULL, 35, NULL, NULL, false, true, '2026-03-28 07:00:03.25', NULL, NULL, NULL),
	(71, 1, 'Swimming', '', '', false, NULL, NULL, 'open', '2026-03-28', '10:00:00', NULL, 25, '2026-03-28 09:00:00', '2026-03-28 10:00:00', false, false, '2026-03-29 07:00:03.25', NULL, NULL, NULL),
	(72, 1, 'Recycling', '', '', false, NULL, NULL, 'open', '2026-03-28', '10:00:00', NULL, 26, '2026-03-28 09:00:00', '2026-03-28 10:00:00', false, false, '2026-03-29 07:00:03.25', NULL, NULL, NULL),
	(73, 1, 'Old habit', '', '', false, NULL, NULL, 'open', '2026-03-28', '10:00:00', NULL, 27, '2026-03-28 09:00:00', '2026-03-28 10:00:00', false, false, '2026-03-29 07:00:03.25', NULL, NULL, NULL),
	(74, 1, 'Journal 2026-03-29', 'Week 2026-W13', '[ ] Morning
[ ] Evening', false, NULL, NULL, 'open', '2026-03-29', '06:00:00', NULL, 8, '2026-03-29 04:00:00', '2026-03-29 06:00:00', false, false, '2026-03-29 07:00:03.25', NULL, NULL, NULL),
	(76, 1, 'Journal 2026-03-30', 'Week 2026-W14', '[ ] Morning
[ ] Evening', false, NULL, NULL, 'open', '2026-03-30', '06:00:00', NULL, 8, '2026-03-30 04:00:00', '2026-03-30 06:00:00', false, false, '2026-03-30 07:00:03.25', NULL, NULL, NULL),
	(77, 2, 'Take the pills', '', '', false, NULL, NULL, 'open', '2026-03-30', NULL, NULL, 31, '2026-03-30 04:00:00', '2026-03-30 00:00:00', false, false, '2026-03-30 07:00:03.25', NULL, NULL, NULL),
	(67, 1, 'Stand-up', '', '', false, NULL, NULL, 'missed', '2026-03-27', '09:00:00', NULL, 11, '2026-03-27 08:00:00', '2026-03-27 09:00:00', false, false, '2026-03-28 07:00:03.25', NULL, '2026-03-30 07:00:03.25', NULL),
	(68, 1, 'Feed the sourdough', '', '', false, NULL, NULL, 'missed', '2026-03-27', '13:00:00', NULL, 16, '2026-03-27 12:00:00', '2026-03-27 13:00:00', false, false, '2026-03-28 07:00:03.25', NULL, '2026-03-30 07:00:03.25', NULL),
	(80, 1, 'Renew passport', 'Photos first', '', false, NULL, NULL, 'open', '2026-04-15', NULL, NULL, NULL, NULL, NULL, false, false, '2026-03-30 08:00:03.25', NULL, NULL, NULL),
	(81, 1, 'Buy lemons', '', '', false, 5, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL, false, false, '2026-03-30 08:00:03.25', NULL, NULL, NULL),
	(82, 1, 'Water the cactus', '', '', false, 1, NULL, 'open', '2026-03-30', NULL, NULL, 39, '2026-03-29 22:00:00', '2026-03-30 00:00:00', false, false, '2026-03-31 07:00:03.25', NULL, NULL, NULL),
	(83, 1, 'Call New York', '', '', false, NULL, NULL, 'open', '2026-03-30', '15:00:00', NULL, 13, '2026-03-30 13:00:00', '2026-03-30 15:00:00', false, false, '2026-03-31 07:00:03.25', NULL, NULL, NULL),
	(84, 1, 'Invoice for February', 'Send by **2026-03-31**', '[ ] Hours for March
[ ] Send it', false, 1, NULL, 'open', '2026-03-31', NULL, NULL, 1, '2026-03-30 22:00:00', '2026-03-31 00:00:00', false, false, '2026-03-31 07:00:03.25', NULL, NULL, NULL),
	(85, 1, 'Stretch', '', '', false, NULL, NULL, 'open', '2026-03-31', NULL, NULL, 10, '2026-03-30 22:00:00', '2026-03-31 00:00:00', false, false, '2026-03-31 07:00:03.25', NULL, NULL, NULL),
	(86, 1, 'Journal 2026-03-31', 'Week 2026-W14', '[ ] Morning
[ ] Evening', false, NULL, NULL, 'open', '2026-03-31', '06:00:00', NULL, 8, '2026-03-31 04:00:00', '2026-03-31 06:00:00', false, false, '2026-03-31 07:00:03.25', NULL, NULL, NULL),
	(78, 1, 'Stand-up', '', '', false, NULL, NULL, 'missed', '2026-03-30', '09:00:00', NULL, 11, '2026-03-30 07:00:00', '2026-03-30 09:00:00', false, false, '2026-03-30 07:00:03.25', NULL, '2026-03-31 07:00:03.25', NULL),
	(88, 1, 'Bins', '', '', false, 1, NULL, 'open', '2026-03-31', '19:00:00', NULL, 2, '2026-03-31 17:00:00', '2026-03-31 19:00:00', false, false, '2026-04-01 07:00:03.25', NULL, NULL, NULL),
	(89, 1, 'Birthday present for 2026-04-08', '', '', false, NULL, NULL, 'open', '2026-04-08', NULL, '2026-04-01', 12, '2026-04-07 22:00:00', '2026-04-08 00:00:00', false, false, '2026-04-01 07:00:03.25', NULL, NULL, NULL),
	(90, 1, 'Pay the café’s rent', 'Ref 4471, by transfer', '', false, 1, NULL, 'open', '2026-04-01', NULL, NULL, 38, '2026-03-31 22:00:00', '2026-04-01 00:00:00', false, false, '2026-04-01 07:00:03.25', NULL, NULL, NULL),
	(91, 1, 'Tokyo market', '', '', false, NULL, NULL, 'open', '2026-04-01', '02:00:00', NULL, 15, '2026-04-01 00:00:00', '2026-04-01 02:00:00', false, false, '2026-04-01 07:00:03.25', NULL, NULL, NULL),
	(92, 1, 'Journal 2026-04-01', 'Week 2026-W14', '[ ] Morning
[ ] Evening', false, NULL, NULL, 'open', '2026-04-01', '06:00:00', NULL, 8, '2026-04-01 04:00:00', '2026-04-01 06:00:00', false, false, '2026-04-01 07:00:03.25', NULL, NULL, NULL),
	(93, 1, 'Cron chore', '', '', false, NULL, NULL, 'open', '2026-04-01', '08:30:00', NULL, 28, '2026-04-01 06:30:00', '2026-04-01 08:30:00', false, false, '2026-04-01 07:00:03.25', NULL, NULL, NULL),
	(87, 1, 'Stand-up', '', '', false, NULL, NULL, 'missed', '2026-03-31', '09:00:00', NULL, 11, '2026-03-31 07:00:00', '2026-03-31 09:00:00', false, false, '2026-03-31 07:00:03.25', NULL, '2026-04-01 07:00:03.25', NULL),
	(95, 1, 'Feed the sourdough', '', '', false, NULL, NULL, 'open', '2026-04-01', '14:00:00', NULL, 16, '2026-04-01 12:00:00', '2026-04-01 14:00:00', false, false, '2026-04-02 07:00:03.25', NULL, NULL, NULL),
	(97, 1, 'Stand-up', '', '', false, NULL, NULL, 'open', '2026-04-02', '09:00:00', NULL, 11, '2026-04-02 07:00:00', '2026-04-02 09:00:00', false, false, '2026-04-02 07:00:03.25', NULL, NULL, NULL),
	(75, 1, 'Feed the sourdough', '', '', false, NULL, NULL, 'missed', '2026-03-30', '02:00:00', NULL, 16, '2026-03-30 00:00:00', '2026-03-30 02:00:00', false, false, '2026-03-30 07:00:03.25', NULL, '2026-04-02 07:00:03.25', NULL),
	(94, 1, 'Stand-up', '', '', false, NULL, NULL, 'missed', '2026-04-01', '09:00:00', NULL, 11, '2026-04-01 07:00:00', '2026-04-01 09:00:00', false, false, '2026-04-01 07:00:03.25', NULL, '2026-04-02 07:00:03.25', NULL),
	(79, 1, '“Flaky” failed', '[See its log](/tasks/34)', '', false, NULL, NULL, 'open', '2026-03-30', NULL, NULL, 34, NULL, NULL, false, true, '2026-03-30 07:00:03.25', NULL, NULL, NULL),
	(99, 1, 'Auckland report 2026-04-02', '', '', false, NULL, NULL, 'open', '2026-04-03', NULL, NULL, 14, '2026-04-02 11:00:00', '2026-04-02 13:00:00', false, false, '2026-04-03 07:00:03.25', NULL, NULL, NULL),
	(101, 1, 'Buy milk', '', '', false, 2, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL, false, false, '2026-04-03 09:00:03.25', NULL, NULL, NULL),
	(102, 1, 'Crème fraîche, 卵 and 🍋', '', '', false, 2, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL, false, false, '2026-04-03 09:00:03.25', NULL, NULL, NULL),
	(103, 1, 'Bread', '', '', false, 2, 100.5, 'open', NULL, NULL, NULL, NULL, NULL, NULL, false, false, '2026-04-03 09:00:03.25', NULL, NULL, NULL),
	(104, 1, 'Plan the trip', '# Plan

- Ada''s "bag"; 100% \ done
- [map](https://example.com)', '[x] Tickets
[ ] Hôtel', true, NULL, NULL, 'open', '2026-04-10', '15:30:00', NULL, NULL, NULL, NULL, false, false, '2026-04-03 09:00:03.25', NULL, NULL, NULL),
	(105, 1, 'Snoozed', '', '', false, NULL, NULL, 'open', '2026-04-02', NULL, '2026-04-06', NULL, NULL, NULL, false, false, '2026-04-03 09:00:03.25', '2026-04-03 09:00:03.25', NULL, NULL),
	(106, 1, 'Overdue', '', '', false, NULL, NULL, 'open', '2026-03-28', NULL, NULL, NULL, NULL, NULL, false, false, '2026-04-03 09:00:03.25', NULL, NULL, NULL),
	(107, 1, 'Done on an earlier day', '', '', false, NULL, NULL, 'done', NULL, NULL, NULL, NULL, NULL, NULL, false, false, '2026-04-03 09:00:03.25', '2026-04-03 09:00:03.25', '2026-04-02 09:00:03.25', NULL),
	(108, 1, 'Skipped', '', '', false, NULL, NULL, 'skipped', NULL, NULL, NULL, NULL, NULL, NULL, false, false, '2026-04-03 09:00:03.25', NULL, '2026-04-03 09:00:03.25', NULL),
	(109, 1, 'Deleted to-do', '', '', false, NULL, NULL, 'open', NULL, NULL, NULL, NULL, NULL, NULL, false, false, '2026-04-03 09:00:03.25', NULL, NULL, '2026-04-03 09:00:03.25'),
	(110, 1, 'Done from the page', '', '', false, NULL, NULL, 'done', NULL, NULL, NULL, NULL, NULL, NULL, false, false, '2026-04-03 09:00:03.25', '2026-04-03 09:00:03.25', '2026-04-03 09:00:03.25', NULL),
	(96, 1, 'Journal, edited', 'Week 2026-W14', '[ ] Morning
[ ] Evening', false, NULL, NULL, 'open', '2026-04-05', NULL, NULL, 8, '2026-04-02 04:00:00', '2026-04-02 06:00:00', true, false, '2026-04-02 07:00:03.25', '2026-04-03 09:00:03.25', NULL, NULL),
	(100, 1, 'Journal 2026-04-03', 'Week 2026-W14', '[x] Morning
[ ] Evening', false, NULL, NULL, 'open', '2026-04-03', '06:00:00', NULL, 8, '2026-04-03 04:00:00', '2026-04-03 06:00:00', false, false, '2026-04-03 07:00:03.25', '2026-04-03 09:00:03.25', NULL, NULL),
	(111, 1, 'Cron chore', '', '', false, NULL, NULL, 'open', '2026-04-03', NULL, NULL, 28, NULL, '2026-04-03 11:00:00', false, false, '2026-04-03 09:00:03.25', NULL, NULL, NULL),
	(112, 2, 'Pack', '', '', false, NULL, NULL, 'open', '2026-04-11', NULL, NULL, NULL, NULL, NULL, false, false, '2026-04-03 09:00:03.25', NULL, NULL, NULL);
INSERT INTO public.tokens VALUES
	(3, 3, 'Scripts', '2026-02-10 08:00:03.25', 'f97a1d37c9eed6f5a6d50994262d149aab48099bb3a7c50607e6770a1cb9de0f', '2026-01-05 08:00:03.25'),
	(1, 1, 'Scripts', '2026-04-03 08:00:03.25', 'c85118cb8c2d67b3381b2386292924dacc77417012aeb67f99bdfadf6e6e7d32', '2026-01-05 08:00:03.25'),
	(2, 2, 'Scripts', '2026-04-03 08:00:03.25', 'e88bc1c2db7ea96ef4a92c5291f728c07fbd8788633ffbcf8467d3bde03fdadb', '2026-01-05 08:00:03.25');
INSERT INTO public.undos VALUES
	(1, 2, '[["settings.set_vacation", {"first": "", "last": ""}]]'),
	(2, 1, '[["todos.restore", {"id": 109}]]'),
	(3, 1, '[["todos.put_back", {"id": 110, "fields": {"title": "Done from the page", "notes": "", "checklist": [], "flagged": false, "list_id": null, "state": "open", "due": null}, "edited": false, "shows_on": "", "closed_at": "", "touched_at": ""}]]'),
	(4, 1, '[["todos.put_back", {"id": 100, "fields": {"title": "Journal 2026-04-03", "notes": "Week 2026-W14", "checklist": [{"text": "Morning", "done": false}, {"text": "Evening", "done": false}], "flagged": false, "list_id": null, "state": "open", "due": "2026-04-03T06:00"}, "edited": false, "shows_on": "", "closed_at": "", "touched_at": ""}]]'),
	(5, 1, '[["task_controls.control", {"id": 26, "verb": "unskip"}]]'),
	(6, 1, '[["task_controls.control", {"id": 36, "verb": "unskip"}]]'),
	(7, 1, '[["task_controls.control", {"id": 27, "verb": "restore"}]]'),
	(8, 1, '[["lists.restore", {"name": "Gone", "tasks": [], "todos": []}]]'),
	(9, 1, '[["task_controls.control", {"id": 37, "verb": "edit", "title": "Moved", "notes": "", "schedule": "0 7 * * 2", "zone": "UTC", "missed": "skip", "action": {"type": "http", "url": "http://localhost:41731/ok/moved", "method": "POST", "headers": {"X-Key": "old-header-value"}, "body": "", "timeout": 60}, "stop_on_fail": false, "checklist": []}]]');
INSERT INTO public.users VALUES
	(1, 'ada@example.com', 'scrypt:32768:8:1$Jq6c1cR4wU8APcRg$8ca7609a34d9ee47097f2dd05c039ab6791132bf20ec44b4220a5aba9685cd4e8d0667977e46806d0d59f634fdfdc8612d9eca2b74bbc8fd9840941e452f07f1', true, false, 'Europe/Berlin', false, 'Europe/London', 'iso', 'DE', NULL, NULL, '2026-01-05 08:00:03.25', '2026-04-03 10:00:00', NULL, NULL),
	(2, 'bob@example.com', 'scrypt:32768:8:1$owGDqaOt15COlmXa$4a324cfb2ca83bdf27a2a8a794280ccef52aba1a102efd5adea8c45772c96f3ef991664370af60f78accab14c5264db2645e755f326cede570be95808899525b', false, false, 'America/New_York', false, NULL, 'iso', 'US', '2026-03-27', '2026-04-12', '2026-01-05 08:00:03.25', '2026-04-03 10:00:00', NULL, NULL),
	(3, 'cy@example.com', 'scrypt:32768:8:1$ZzVgPRPkt9ha3Itw$fd75581c7c889b0c465f80d9c382c3bd873dedd97635044c589abc2d87dcdabb82a86f4337a5bcb67983fabe20ab930acc57f05f38d7b718739167e36167297d', false, false, 'Asia/Tokyo', false, NULL, 'iso', NULL, NULL, NULL, '2026-01-05 08:00:03.25', '2026-02-10 08:00:03.25', NULL, NULL);
SELECT pg_catalog.setval('public.feeds_id_seq', 4, true);
SELECT pg_catalog.setval('public.imported_id_seq', 5, true);
SELECT pg_catalog.setval('public.invitations_id_seq', 1, true);
SELECT pg_catalog.setval('public.lists_id_seq', 7, true);
SELECT pg_catalog.setval('public.logins_id_seq', 4, true);
SELECT pg_catalog.setval('public.outages_id_seq', 39, true);
SELECT pg_catalog.setval('public.pauses_id_seq', 2, true);
SELECT pg_catalog.setval('public.pulse_id_seq', 1, false);
SELECT pg_catalog.setval('public.reset_links_id_seq', 1, false);
SELECT pg_catalog.setval('public.runs_id_seq', 142, true);
SELECT pg_catalog.setval('public.tasks_id_seq', 41, true);
SELECT pg_catalog.setval('public.todos_id_seq', 114, true);
SELECT pg_catalog.setval('public.tokens_id_seq', 4, true);
SELECT pg_catalog.setval('public.undos_id_seq', 10, true);
SELECT pg_catalog.setval('public.uploads_id_seq', 1, false);
SELECT pg_catalog.setval('public.users_id_seq', 4, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.clock_processes
    ADD CONSTRAINT pk_clock_processes PRIMARY KEY (id);
ALTER TABLE ONLY public.feeds
    ADD CONSTRAINT pk_feeds PRIMARY KEY (id);
ALTER TABLE ONLY public.imported
    ADD CONSTRAINT pk_imported PRIMARY KEY (id);
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT pk_invitations PRIMARY KEY (id);
ALTER TABLE ONLY public.lists
    ADD CONSTRAINT pk_lists PRIMARY KEY (id);
ALTER TABLE ONLY public.logins
    ADD CONSTRAINT pk_logins PRIMARY KEY (id);
ALTER TABLE ONLY public.outages
    ADD CONSTRAINT pk_outages PRIMARY KEY (id);
ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT pk_pauses PRIMARY KEY (id);
ALTER TABLE ONLY public.pulse
    ADD CONSTRAINT pk_pulse PRIMARY KEY (id);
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
ALTER TABLE ONLY public.undos
    ADD CONSTRAINT pk_undos PRIMARY KEY (id);
ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT pk_uploads PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT pk_users PRIMARY KEY (id);
ALTER TABLE ONLY public.feeds
    ADD CONSTRAINT uq_feeds_secret_hash UNIQUE (secret_hash);
ALTER TABLE ONLY public.feeds
    ADD CONSTRAINT uq_feeds_user_id UNIQUE (user_id);
ALTER TABLE ONLY public.imported
    ADD CONSTRAINT uq_imported_user_id_fingerprint UNIQUE (user_id, fingerprint);
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT uq_invitations_secret_hash UNIQUE (secret_hash);
ALTER TABLE ONLY public.logins
    ADD CONSTRAINT uq_logins_secret_hash UNIQUE (secret_hash);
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
CREATE INDEX ix_lists_user_id ON public.lists USING btree (user_id);
CREATE INDEX ix_logins_user_id ON public.logins USING btree (user_id);
CREATE INDEX ix_pauses_task_id ON public.pauses USING btree (task_id);
CREATE INDEX ix_runs_status_due_at ON public.runs USING btree (status, due_at);
CREATE INDEX ix_runs_user_id_status_due_at ON public.runs USING btree (user_id, status, due_at);
CREATE INDEX ix_tasks_due ON public.tasks USING btree (wake_at, id) WHERE ((wake_at IS NOT NULL) AND (NOT dormant));
CREATE INDEX ix_tasks_list ON public.tasks USING btree (list_id) WHERE (list_id IS NOT NULL);
CREATE INDEX ix_tasks_user_id ON public.tasks USING btree (user_id);
CREATE INDEX ix_todos_list ON public.todos USING btree (list_id) WHERE (list_id IS NOT NULL);
CREATE INDEX ix_todos_open ON public.todos USING btree (task_id) WHERE (state = 'open'::text);
CREATE INDEX ix_todos_user_id_state_closed_at ON public.todos USING btree (user_id, state, closed_at);
CREATE INDEX ix_tokens_user_id ON public.tokens USING btree (user_id);
CREATE INDEX ix_undos_user_id ON public.undos USING btree (user_id);
CREATE INDEX ix_uploads_user_id ON public.uploads USING btree (user_id);
CREATE UNIQUE INDEX uq_runs_queued ON public.runs USING btree (task_id) WHERE (status = 'queued'::text);
CREATE UNIQUE INDEX uq_runs_running ON public.runs USING btree (task_id) WHERE (status = 'running'::text);
CREATE UNIQUE INDEX uq_todos_notice ON public.todos USING btree (task_id) WHERE notice;
ALTER TABLE ONLY public.feeds
    ADD CONSTRAINT fk_feeds_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.imported
    ADD CONSTRAINT fk_imported_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT fk_invitations_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.lists
    ADD CONSTRAINT fk_lists_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.logins
    ADD CONSTRAINT fk_logins_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT fk_pauses_task_id FOREIGN KEY (task_id) REFERENCES public.tasks(id) ON DELETE CASCADE;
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
ALTER TABLE ONLY public.undos
    ADD CONSTRAINT fk_undos_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT fk_uploads_user_id FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
