--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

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

--
-- Name: idem; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA idem;


--
-- Name: abort_transaction(text, text); Type: FUNCTION; Schema: idem; Owner: -
--

CREATE FUNCTION idem.abort_transaction(code text, reason text) RETURNS timestamp with time zone
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE USING ERRCODE = code, MESSAGE = reason;
END
$$;


--
-- Name: public_record(bytea); Type: FUNCTION; Schema: idem; Owner: -
--

CREATE FUNCTION idem.public_record(body bytea, OUT id text, OUT merchant text, OUT "order" text, OUT attempt text, OUT payment text, OUT "case" text, OUT status text, OUT amount bigint, OUT currency text, OUT provider text, OUT provider_id text, OUT reference text, OUT captured bigint, OUT refunded bigint, OUT disputed bigint, OUT refundable bigint, OUT attention text, OUT created_at timestamp with time zone, OUT updated_at timestamp with time zone) RETURNS record
    LANGUAGE plpgsql STABLE STRICT
    AS $$
BEGIN
    -- PostgreSQL reads no JSON that has a NUL anywhere, so that becomes "?". Escaped
    -- backslashes are spelt another way first, so that none is taken for its start.
    SELECT r.* INTO id, merchant, "order", attempt, payment, "case", status, amount, currency, provider, provider_id,
                    reference, captured, refunded, disputed, refundable, attention, created_at, updated_at
    FROM json_to_record(replace(replace(convert_from(body, 'UTF8'), E'\\\\', E'\\u005c'), E'\\u0000', '?')::json -> 'record') AS r (
        id text, merchant text, "order" text, attempt text, payment text, "case" text,
        status text, amount bigint, currency text, provider text, provider_id text, reference text,
        captured bigint, refunded bigint, disputed bigint, refundable bigint,
        attention text, created_at timestamptz, updated_at timestamptz);
EXCEPTION WHEN data_exception OR program_limit_exceeded OR feature_not_supported THEN
    RETURN;
END
$$;


--
-- Name: sweep_records(timestamp with time zone, bigint, bigint); Type: FUNCTION; Schema: idem; Owner: -
--

CREATE FUNCTION idem.sweep_records(since timestamp with time zone, most_rows bigint, most_bytes bigint) RETURNS timestamp with time zone
    LANGUAGE plpgsql
    SET search_path TO 'idem', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    AS $$
DECLARE
    tids    tid[];
    reached timestamptz;
BEGIN
    -- The first key is "idem" in ASCII.
    IF NOT pg_try_advisory_xact_lock(1768187245, 'records'::regclass::int) THEN
        RETURN NULL;
    END IF;
    SELECT array_agg(ctid), max(expires) INTO tids, reached FROM (
        SELECT ctid, expires, sum(size) OVER (ROWS UNBOUNDED PRECEDING) - size AS before FROM (
            SELECT ctid, expires, coalesce(pg_column_size(body), 0) AS size FROM records
            WHERE expires BETWEEN since AND now()
            ORDER BY expires LIMIT most_rows FOR UPDATE SKIP LOCKED) expired) sized
    WHERE before < most_bytes;
    DELETE FROM records WHERE ctid = ANY (tids);
    RETURN reached;
END
$$;


--
-- Name: sweep_request_records(timestamp with time zone, bigint, bigint); Type: FUNCTION; Schema: idem; Owner: -
--

CREATE FUNCTION idem.sweep_request_records(since timestamp with time zone, most_rows bigint, most_bytes bigint) RETURNS timestamp with time zone
    LANGUAGE plpgsql
    SET search_path TO 'idem', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    AS $$
DECLARE
    tids    tid[];
    reached timestamptz;
BEGIN
    -- The first key is "idem" in ASCII.
    IF NOT pg_try_advisory_xact_lock(1768187245, 'request_records'::regclass::int) THEN
        RETURN NULL;
    END IF;
    SELECT array_agg(ctid), max(expires) INTO tids, reached FROM (
        SELECT ctid, expires, sum(size) OVER (ROWS UNBOUNDED PRECEDING) - size AS before FROM (
            SELECT ctid, expires, coalesce(pg_column_size(body), 0) AS size FROM request_records
            WHERE expires BETWEEN since AND now()
            ORDER BY expires LIMIT most_rows FOR UPDATE SKIP LOCKED) expired) sized
    WHERE before < most_bytes;
    DELETE FROM request_records WHERE ctid = ANY (tids);
    RETURN reached;
END
$$;


--
-- Name: write_records(integer[], integer[], integer[], integer[], integer[], integer[], integer[], text[], text[], bigint[], bigint[], timestamp with time zone[], interval[], interval[], bytea[], text[]); Type: FUNCTION; Schema: idem; Owner: -
--

CREATE FUNCTION idem.write_records(request_records_updates integer[], request_records_creates integer[], request_records_followers integer[], records_updates integer[], records_creates integer[], records_followers integer[], calls integer[], kinds text[], ids text[], expects bigint[], versions bigint[], createds timestamp with time zone[], due_ins interval[], ttls interval[], bodies bytea[], labels text[]) RETURNS TABLE(call integer, version bigint, created timestamp with time zone, modified timestamp with time zone, due timestamp with time zone, expires timestamp with time zone, body bytea, group_id text, state text, reference text, provider_id text, status text, merchant text, provider text, route text, caller text, type text)
    LANGUAGE plpgsql
    SET search_path TO 'idem', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    AS $$
#variable_conflict use_column
DECLARE
    moment  timestamptz := clock_timestamp();
    refused int[] := '{}';
    updates int[];
    creates int[];
    unsure  int[];
BEGIN
    updates := request_records_updates;
    creates := request_records_creates;
    -- A write goes round again only if another transaction has just changed its record.
    WHILE updates <> '{}' OR creates <> '{}' LOOP
        IF updates <> '{}' THEN
            WITH done AS (
                UPDATE request_records r
                SET (version, created, modified, due, expires, body,
                    group_id, state, reference, provider_id, status, merchant, provider, route, caller, type) =
                    (versions[i], createds[i], moment, moment + due_ins[i], moment + ttls[i], bodies[i],
                    labels[i][1], labels[i][2], labels[i][3], labels[i][4], labels[i][5],
                    labels[i][6], labels[i][7], labels[i][8], labels[i][9], labels[i][10])
                FROM unnest(updates) i
                -- A plain "=" on the key would let the planner walk the whole index.
                WHERE r.key = ANY (ARRAY[decode(ids[i], 'hex')])
                  AND r.version = expects[i] AND (r.expires IS NULL OR r.expires > moment)
                RETURNING i)
            SELECT ARRAY(SELECT i FROM unnest(updates) i WHERE i NOT IN (TABLE done)) INTO updates;
        END IF;

        -- Reading before inserting keeps a replay from locking or waiting.
        unsure := updates || creates;
        EXIT WHEN unsure = '{}';
        updates := '{}';
        creates := '{}';
        FOR call, version, created, modified, due, expires, body,
                    group_id, state, reference, provider_id, status, merchant, provider, route, caller, type IN
            SELECT i, r.* FROM unnest(unsure) i LEFT JOIN LATERAL (
                SELECT version, created, modified, due, expires, body,
                    group_id, state, reference, provider_id, status, merchant, provider, route, caller, type
                FROM request_records WHERE (key) = (decode(ids[i], 'hex')) AND (expires IS NULL OR expires > moment)
                OFFSET 0) r ON true
        LOOP
            IF version IS DISTINCT FROM expects[call] THEN
                refused := refused || call;
                RETURN NEXT;
                -- A repeat may find its first try before a standby has it. Only a
                -- transaction that writes something waits for the standby.
                IF version = versions[call] THEN
                    UPDATE request_records SET modified = modified FROM (SELECT call AS i) repeated
                    WHERE (key) = (decode(ids[i], 'hex'));
                END IF;
            ELSIF version IS NULL THEN
                creates := creates || call;
            ELSE
                updates := updates || call;
            END IF;
        END LOOP;

        IF creates <> '{}' THEN
            WITH done AS (
                INSERT INTO request_records AS r (key, version, created, modified, due, expires, body,
                    group_id, state, reference, provider_id, status, merchant, provider, route, caller, type)
                SELECT decode(ids[i], 'hex'), versions[i], createds[i], moment, moment + due_ins[i], moment + ttls[i], bodies[i],
                    labels[i][1], labels[i][2], labels[i][3], labels[i][4], labels[i][5],
                    labels[i][6], labels[i][7], labels[i][8], labels[i][9], labels[i][10]
                FROM unnest(creates) i
                ON CONFLICT (key) DO UPDATE
                SET (version, created, modified, due, expires, body,
                    group_id, state, reference, provider_id, status, merchant, provider, route, caller, type) =
                    (excluded.version, excluded.created, excluded.modified, excluded.due, excluded.expires, excluded.body,
                    excluded.group_id, excluded.state, excluded.reference, excluded.provider_id, excluded.status,
                    excluded.merchant, excluded.provider, excluded.route, excluded.caller, excluded.type)
                WHERE r.expires <= moment
                RETURNING key)
            SELECT ARRAY(SELECT i FROM unnest(creates) i WHERE (decode(ids[i], 'hex')) NOT IN (TABLE done)) INTO creates;
        END IF;
    END LOOP;

    updates := records_updates;
    creates := records_creates;
    -- A write goes round again only if another transaction has just changed its record.
    WHILE updates <> '{}' OR creates <> '{}' LOOP
        IF updates <> '{}' THEN
            WITH done AS (
                UPDATE records r
                SET (version, created, modified, due, expires, body,
                    group_id, state, reference, provider_id, status, merchant, provider, route, caller, type) =
                    (versions[i], createds[i], moment, moment + due_ins[i], moment + ttls[i], bodies[i],
                    labels[i][1], labels[i][2], labels[i][3], labels[i][4], labels[i][5],
                    labels[i][6], labels[i][7], labels[i][8], labels[i][9], labels[i][10])
                FROM unnest(updates) i
                -- A plain "=" on the key would let the planner walk the whole index.
                WHERE r.kind = ANY (ARRAY[kinds[i]]) AND r.id BETWEEN ids[i] AND ids[i]
                  AND r.version = expects[i] AND (r.expires IS NULL OR r.expires > moment)
                RETURNING i)
            SELECT ARRAY(SELECT i FROM unnest(updates) i WHERE i NOT IN (TABLE done)) INTO updates;
        END IF;

        -- Reading before inserting keeps a replay from locking or waiting.
        unsure := updates || creates;
        EXIT WHEN unsure = '{}';
        updates := '{}';
        creates := '{}';
        FOR call, version, created, modified, due, expires, body,
                    group_id, state, reference, provider_id, status, merchant, provider, route, caller, type IN
            SELECT i, r.* FROM unnest(unsure) i LEFT JOIN LATERAL (
                SELECT version, created, modified, due, expires, body,
                    group_id, state, reference, provider_id, status, merchant, provider, route, caller, type
                FROM records WHERE (kind, id) = (kinds[i], ids[i]) AND (expires IS NULL OR expires > moment)
                OFFSET 0) r ON true
        LOOP
            IF version IS DISTINCT FROM expects[call] THEN
                refused := refused || call;
                RETURN NEXT;
                -- A repeat may find its first try before a standby has it. Only a
                -- transaction that writes something waits for the standby.
                IF version = versions[call] THEN
                    UPDATE records SET modified = modified FROM (SELECT call AS i) repeated
                    WHERE (kind, id) = (kinds[i], ids[i]);
                END IF;
            ELSIF version IS NULL THEN
                creates := creates || call;
            ELSE
                updates := updates || call;
            END IF;
        END LOOP;

        IF creates <> '{}' THEN
            WITH done AS (
                INSERT INTO records AS r (kind, id, version, created, modified, due, expires, body,
                    group_id, state, reference, provider_id, status, merchant, provider, route, caller, type)
                SELECT kinds[i], ids[i], versions[i], createds[i], moment, moment + due_ins[i], moment + ttls[i], bodies[i],
                    labels[i][1], labels[i][2], labels[i][3], labels[i][4], labels[i][5],
                    labels[i][6], labels[i][7], labels[i][8], labels[i][9], labels[i][10]
                FROM unnest(creates) i
                ON CONFLICT (kind, id) DO UPDATE
                SET (version, created, modified, due, expires, body,
                    group_id, state, reference, provider_id, status, merchant, provider, route, caller, type) =
                    (excluded.version, excluded.created, excluded.modified, excluded.due, excluded.expires, excluded.body,
                    excluded.group_id, excluded.state, excluded.reference, excluded.provider_id, excluded.status,
                    excluded.merchant, excluded.provider, excluded.route, excluded.caller, excluded.type)
                WHERE r.expires <= moment
                RETURNING kind, id)
            SELECT ARRAY(SELECT i FROM unnest(creates) i WHERE (kinds[i], ids[i]) NOT IN (TABLE done)) INTO creates;
        END IF;
    END LOOP;

    IF request_records_followers <> '{}' THEN
        INSERT INTO request_records (key, version, created, modified, due, expires, body,
                    group_id, state, reference, provider_id, status, merchant, provider, route, caller, type)
        SELECT decode(ids[i], 'hex'), versions[i], createds[i], moment, moment + due_ins[i], moment + ttls[i], bodies[i],
                    labels[i][1], labels[i][2], labels[i][3], labels[i][4], labels[i][5],
                    labels[i][6], labels[i][7], labels[i][8], labels[i][9], labels[i][10]
        FROM unnest(request_records_followers) i WHERE calls[i] <> ALL (refused)
        ORDER BY kinds[i] COLLATE "C", ids[i] COLLATE "C"
        ON CONFLICT (key) DO UPDATE
        SET (version, created, modified, due, expires, body,
                    group_id, state, reference, provider_id, status, merchant, provider, route, caller, type) =
            (excluded.version, excluded.created, excluded.modified, excluded.due, excluded.expires, excluded.body,
                    excluded.group_id, excluded.state, excluded.reference, excluded.provider_id, excluded.status,
                    excluded.merchant, excluded.provider, excluded.route, excluded.caller, excluded.type);
    END IF;

    IF records_followers <> '{}' THEN
        INSERT INTO records (kind, id, version, created, modified, due, expires, body,
                    group_id, state, reference, provider_id, status, merchant, provider, route, caller, type)
        SELECT kinds[i], ids[i], versions[i], createds[i], moment, moment + due_ins[i], moment + ttls[i], bodies[i],
                    labels[i][1], labels[i][2], labels[i][3], labels[i][4], labels[i][5],
                    labels[i][6], labels[i][7], labels[i][8], labels[i][9], labels[i][10]
        FROM unnest(records_followers) i WHERE calls[i] <> ALL (refused)
        ORDER BY kinds[i] COLLATE "C", ids[i] COLLATE "C"
        ON CONFLICT (kind, id) DO UPDATE
        SET (version, created, modified, due, expires, body,
                    group_id, state, reference, provider_id, status, merchant, provider, route, caller, type) =
            (excluded.version, excluded.created, excluded.modified, excluded.due, excluded.expires, excluded.body,
                    excluded.group_id, excluded.state, excluded.reference, excluded.provider_id, excluded.status,
                    excluded.merchant, excluded.provider, excluded.route, excluded.caller, excluded.type);
    END IF;

    call := NULL;
    modified := moment;
    body := NULL;
    RETURN NEXT;
END
$$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: idem_migrations; Type: TABLE; Schema: idem; Owner: -
--

CREATE TABLE idem.idem_migrations (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);


--
-- Name: idem_migrations_id_seq; Type: SEQUENCE; Schema: idem; Owner: -
--

ALTER TABLE idem.idem_migrations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME idem.idem_migrations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: records; Type: TABLE; Schema: idem; Owner: -
--

CREATE TABLE idem.records (
    kind text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    modified timestamp with time zone NOT NULL,
    due timestamp with time zone,
    expires timestamp with time zone,
    group_id text COLLATE pg_catalog."C",
    state text COLLATE pg_catalog."C",
    reference text COLLATE pg_catalog."C",
    provider_id text COLLATE pg_catalog."C",
    body bytea,
    created timestamp with time zone,
    status text COLLATE pg_catalog."C",
    merchant text COLLATE pg_catalog."C",
    provider text COLLATE pg_catalog."C",
    route text COLLATE pg_catalog."C",
    caller text COLLATE pg_catalog."C",
    type text COLLATE pg_catalog."C"
)
WITH (autovacuum_vacuum_scale_factor='0.02', autovacuum_vacuum_threshold='10000', autovacuum_vacuum_cost_limit='1000', autovacuum_analyze_scale_factor='0.05', vacuum_truncate=off, toast.autovacuum_vacuum_scale_factor='0.02', toast.vacuum_truncate=off);
ALTER TABLE ONLY idem.records ALTER COLUMN body SET COMPRESSION lz4;


--
-- Name: payments; Type: VIEW; Schema: idem; Owner: -
--

CREATE VIEW idem.payments AS
 SELECT p.id,
    p.merchant,
    p."order",
    p.attempt,
    p.status,
    p.amount,
    p.currency,
    p.provider,
    p.provider_id,
    p.reference,
    p.captured,
    p.refunded,
    p.disputed,
    p.refundable,
    p.attention,
    p.created_at,
    p.updated_at,
    r.kind
   FROM (idem.records r
     LEFT JOIN LATERAL idem.public_record(r.body) p(id, merchant, "order", attempt, payment, "case", status, amount, currency, provider, provider_id, reference, captured, refunded, disputed, refundable, attention, created_at, updated_at) ON (true))
  WHERE (r.kind ~ '^pay([a-z]{10})?$'::text);


--
-- Name: refunds; Type: VIEW; Schema: idem; Owner: -
--

CREATE VIEW idem.refunds AS
 SELECT p.id,
    p.merchant,
    p."order",
    p.attempt,
    p.payment,
    p."case",
    p.status,
    p.amount,
    p.currency,
    p.provider,
    p.provider_id,
    p.reference,
    p.attention,
    p.created_at,
    p.updated_at,
    r.kind
   FROM (idem.records r
     LEFT JOIN LATERAL idem.public_record(r.body) p(id, merchant, "order", attempt, payment, "case", status, amount, currency, provider, provider_id, reference, captured, refunded, disputed, refundable, attention, created_at, updated_at) ON (true))
  WHERE (r.kind ~ '^refund([a-z]{10})?$'::text);


--
-- Name: request_records; Type: TABLE; Schema: idem; Owner: -
--

CREATE TABLE idem.request_records (
    version bigint NOT NULL,
    created timestamp with time zone,
    modified timestamp with time zone NOT NULL,
    due timestamp with time zone,
    expires timestamp with time zone,
    key bytea NOT NULL,
    group_id text COLLATE pg_catalog."C",
    state text COLLATE pg_catalog."C",
    reference text COLLATE pg_catalog."C",
    provider_id text COLLATE pg_catalog."C",
    status text COLLATE pg_catalog."C",
    merchant text COLLATE pg_catalog."C",
    provider text COLLATE pg_catalog."C",
    route text COLLATE pg_catalog."C",
    caller text COLLATE pg_catalog."C",
    type text COLLATE pg_catalog."C",
    body bytea
)
WITH (autovacuum_vacuum_scale_factor='0.02', autovacuum_vacuum_threshold='10000', autovacuum_vacuum_cost_limit='1000', autovacuum_analyze_scale_factor='0.05', vacuum_truncate=off, toast.autovacuum_vacuum_scale_factor='0.02', toast.vacuum_truncate=off);
ALTER TABLE ONLY idem.request_records ALTER COLUMN body SET COMPRESSION lz4;


--
-- Data for Name: idem_migrations; Type: TABLE DATA; Schema: idem; Owner: -
--

INSERT INTO idem.idem_migrations VALUES (1, 0, true, '2027-01-02 18:28:06.45092');
INSERT INTO idem.idem_migrations VALUES (2, 1, true, '2027-01-02 18:28:06.45092');
INSERT INTO idem.idem_migrations VALUES (3, 2, true, '2027-01-02 18:28:06.509235');
INSERT INTO idem.idem_migrations VALUES (4, 3, true, '2027-01-02 18:28:06.52079');
INSERT INTO idem.idem_migrations VALUES (5, 4, true, '2027-01-02 18:28:06.528477');
INSERT INTO idem.idem_migrations VALUES (6, 5, true, '2027-01-02 18:28:06.531305');
INSERT INTO idem.idem_migrations VALUES (7, 6, true, '2027-01-02 18:28:06.553185');
INSERT INTO idem.idem_migrations VALUES (8, 7, true, '2027-01-02 18:28:06.568445');
INSERT INTO idem.idem_migrations VALUES (9, 8, true, '2027-01-02 18:28:06.573089');


--
-- Data for Name: records; Type: TABLE DATA; Schema: idem; Owner: -
--

INSERT INTO idem.records VALUES ('effects', 'abcc0332e3e7d60efe633c96b89f1a2aeefc9feeb539b26ebcc36d29d2a83d70', 733381001592139121, '2027-01-02 18:28:06.676616+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b227265636f72646564223a5b22616e206f72646572225d7d', '2027-01-02 18:28:06.672387+00', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '7cb15cc950a9ab2722a75b5daf15f087958c9b51b724c802', 2877761552106656079, '2027-01-02 18:28:06.761009+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'c79a2c10387ff93000bc7fffdc3cb340958c9b51b724c802', 415221601818257165, '2027-01-02 18:28:06.767018+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9-00000001', 5267708639018010546, '2027-01-02 18:28:07.056833+00', NULL, '2226-11-15 18:28:07.056833+00', NULL, NULL, NULL, 'eventlobdscijtq:9f61e42dc015b9f754f31d56fd1ec25f', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3966363165343264633031356239663735346633316435366664316563323566222c226576656e74223a7b2274797065223a227061796d656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a32383a30362e3735395a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2231663730326463643834623932343134616463356663623465653564643066653665313763396434636535656230623964353139386334653633303130613739222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a32383a30362e39363239383935315a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a32383a30372e3035363538383633385a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30372e3035363538383730355a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a706169643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f31222c227265666572656e6365223a226363363061666333316234643235353732353335353536623735343533363164222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e37345a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e3735395a222c226361707475726564223a313030302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a313030307d', '2027-01-02 18:28:06.768465+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '28c665dbabd3da61c869d921260be83f958c9b51b724c802', 8637121111000546345, '2027-01-02 18:28:06.786984+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'a89bb0c0c31141eb4a6d7710d05bc44a958c9b51b724c802', 7520058688807201427, '2027-01-02 18:28:06.813589+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a6465636c696e65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '6747801eed2f8a287398adc21db25723958c9b51b724c802', 1506591193147720768, '2027-01-02 18:28:06.831013+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a617574686f72697a65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', 'a4af36bcb6b1f274a588ce2199371419b37abfab', 2669954259900748178, '2027-01-02 18:28:06.840153+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c22686f6c64657273223a5b2231225d2c226576656e7473223a317d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('destlobdscijtq', 'payment', 7707915081800634356, '2027-01-02 18:28:06.944601+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a312c226b696e64223a226576656e746c6f62647363696a7471222c226e616d6573223a5b2264656661756c74225d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9', 3744026797200376434, '2027-01-02 18:28:07.033555+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c22686f6c64657273223a5b2231225d2c2270616964223a5b2231225d2c226576656e7473223a337d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '219a3223c0befef775e897405dccae4ccf59fff9', 1371200012862347541, '2027-01-02 18:28:07.05155+00', NULL, '2226-11-15 18:28:07.05155+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e726566756e642e63726561746564222c2274696d657374616d70223a22323032372d30312d30325431383a32383a30362e3830303831323537385a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2230376530363936653535386163623039383539363935333834663334343139343038623330663434333663366435623836353833363038303865396662313534222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a22726566756e642e63726561746564222c226964656e74697479223a226576745f36222c22737461626c65223a223934353631316464393831333062313730303937636165343861646635393538222c22736861323536223a2266356235643230653865356535663165653234663634383036666139356563623135636565353133353938623530313562613766306337373761346564323536222c22656666656374223a22666564207061796d656e7473222c227265736f75726365223a22726566756e642f72655f32222c227472616e736974696f6e223a22737563636565646564227d2c2273746172746564223a22323032372d30312d30325431383a32383a30362e3935313933333934315a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a32383a30372e3034363436393730335a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30372e3034363436393734385a222c2277686174223a22646f6e65227d5d7d0a7b0a2020226964223a20226576745f36222c0a2020226f626a656374223a20226576656e74222c0a2020226170695f76657273696f6e223a2022323032362d30352d32372e6461686c6961222c0a20202263726561746564223a20313739383931343438362c0a20202264617461223a207b0a20202020226f626a656374223a207b0a202020202020226964223a202272655f32222c0a202020202020226f626a656374223a2022726566756e64222c0a20202020202022616d6f756e74223a203130302c0a2020202020202263726561746564223a20313739383931343438362c0a2020202020202263757272656e6379223a2022757364222c0a202020202020226d65746164617461223a207b7d2c0a20202020202022737461747573223a2022737563636565646564222c0a20202020202022636861726765223a202263685f31222c0a202020202020227061796d656e745f696e74656e74223a202270695f31222c0a20202020202022726561736f6e223a206e756c6c0a202020207d0a20207d2c0a2020226c6976656d6f6465223a2066616c73652c0a20202270656e64696e675f776562686f6f6b73223a20322c0a20202272657175657374223a207b0a20202020226964223a20227265715f33222c0a20202020226964656d706f74656e63795f6b6579223a206e756c6c0a20207d2c0a20202274797065223a2022726566756e642e63726561746564220a7d', '2027-01-02 18:28:06.800823+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.refund.created');
INSERT INTO idem.records VALUES ('backfill', 'refundlobdscijtq', 6844290602413316579, '2027-01-02 18:28:07.062862+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639383665316235643063643635653736383165653238356630616433663564653865633636306436343537343838653338222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9-00000003', 9216765216946413946, '2027-01-02 18:28:07.098319+00', NULL, '2226-11-15 18:28:07.098319+00', NULL, NULL, NULL, 'eventlobdscijtq:651b2024d33c0ff187c1d4ad4e7603cc', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3635316232303234643333633066663138376331643461643465373630336363222c226576656e74223a7b2274797065223a22726566756e642e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a32383a30362e3939315a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639222c2273657175656e6365223a332c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2235643136343762613061396438613538303436356331633565336536376132616362626633313637356136396639326133653630353838366138343261626431222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a32383a30372e3038363137343633335a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a32383a30372e3039343937353838335a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30372e3039343937353937365a222c2277686174223a22646f6e65227d5d7d0a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a3a72655f32222c22737461747573223a22737563636565646564222c22616d6f756e74223a3130302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f32222c227265666572656e6365223a22222c2276657273696f6e223a312c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e3939315a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e3939315a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a22227d', '2027-01-02 18:28:07.010182+00', 'done', 'café:1', 'stripe', NULL, NULL, 'refund.succeeded');
INSERT INTO idem.records VALUES ('backfill', 'req', 1622222501810528346, '2027-01-02 18:28:07.643484+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2264646434326664633463363561633063386230626437626166653034303439656364313931383634222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('refundlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff986e1b5d0cd65e7681ee285f0ad3f5de8ec660d6457488e38', 8706878446940333180, '2027-01-02 18:28:06.799176+00', NULL, NULL, NULL, NULL, 'bf5f65ecd0ff28354c0af4d86208aed0', 're_1', '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230313761336163303435373064623233343530333139643362326333656535633364222c22746f6c64223a5b22737563636565646564225d2c226c6173745f6576656e7473223a7b22223a223366653562356637356265333665386338623465626639343935353132333236227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30362e3739315a222c22736f75726365223a2272657175657374222c2277686174223a22726566756e642073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a32383a30362e3739385a222c22736f75726365223a227265706c79222c2277686174223a22726566756e64207375636365656465642c20332e303020555344222c22737461747573223a22737563636565646564227d5d2c227265706c79223a227b5c2269645c223a5c2272655f315c222c5c226f626a6563745c223a5c22726566756e645c222c5c22616d6f756e745c223a3330302c5c22637265617465645c223a313739383931343438362c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2262663566363565636430666632383335346330616634643836323038616564305c227d2c5c227374617475735c223a5c227375636365656465645c222c5c226368617267655c223a5c2263685f315c222c5c227061796d656e745f696e74656e745c223a5c2270695f315c222c5c22726561736f6e5c223a6e756c6c7d222c2273696e6365223a22323032372d30312d30325431383a32383a30362e3739385a222c227265636f7264223a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a64616d61676564222c22737461747573223a22737563636565646564222c22616d6f756e74223a3330302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f31222c227265666572656e6365223a226266356636356563643066663238333534633061663464383632303861656430222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e3739315a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e3739385a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a2264616d61676564227d2c226661637473223a7b22737563636565646564223a747275657d2c2273656e64223a7b226b696e64223a22726566756e64222c227068617365223a22636c6f736564222c226f726967696e223a2230396532643931323461323733326435333964376539326535383863623435646238666262656632333933656438313432343130343837303236376464333333222c227265666572656e6365223a226266356636356563643066663238333534633061663464383632303861656430222c227472696573223a312c226669727374223a22323032372d30312d30325431383a32383a30362e3739315a227d7d', '2027-01-02 18:28:06.791+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff986e1b5d0cd65e7681ee285f0', 7241013811208066885, '2027-01-02 18:28:07.033555+00', NULL, NULL, NULL, NULL, 'cc60afc31b4d25572535556b7545361d', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316665666562623435646630643765646365306162306134326233343332313262222c22746f6c64223a5b22737563636565646564225d2c226c6173745f6576656e7473223a7b22223a223966363165343264633031356239663735346633316435366664316563323566227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30362e37345a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a32383a30362e3735395a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e74207375636365656465642c2031302e303020555344222c22737461747573223a22737563636565646564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f315c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a313030302c5c22637265617465645c223a313739383931343438362c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2263633630616663333162346432353537323533353535366237353435333631645c227d2c5c227374617475735c223a5c227375636365656465645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a313030302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226175746f6d617469635c222c5c22636c69656e745f7365637265745c223a5c2270695f315f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f315c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30325431383a32383a30362e3735395a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a706169643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f31222c227265666572656e6365223a226363363061666333316234643235353732353335353536623735343533363164222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e37345a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e3939315a222c226361707475726564223a313030302c22726566756e646564223a3430302c226469737075746564223a302c22726566756e6461626c65223a3630307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a66616c73652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30325431393a32383a30362e37345a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b2270616964223a747275652c227265636569766564223a313030307d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2235316334373963346137663334656566363835356334383834313735613035636136333736666637373935616231313332353837323636653537656638633531222c227265666572656e6365223a226363363061666333316234643235353732353335353536623735343533363164222c227472696573223a312c226669727374223a22323032372d30312d30325431383a32383a30362e37345a227d5d2c22616c6961736573223a5b2263685f31222c22616c6961735f70616964225d7d', '2027-01-02 18:28:06.74+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', 'f8444ef1a15fc5713c7eb8f5aee575c8abccac7a', 3439367068965830322, '2027-01-02 18:28:07.051743+00', NULL, NULL, NULL, 'dead', NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a32383a30362e3932303539303530325a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2263653734353838376639376634353339306430636562343862616336306363643331623161383339386535333033333231326362373336623237616135353763222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c226964656e74697479223a226576745f64656164222c22737461626c65223a223930353339333639656663636664613863323662346664306139393034356439222c22736861323536223a2239373966336238393334393534353563356664363437323764643062373764616164643361303264326338333930666232643430373561663965343738376338222c22656666656374223a2268616e646564206f6e222c227265736f75726365223a227061796d656e745f696e74656e742f70695f64656164222c227472616e736974696f6e223a226e657720746f20737563636565646564227d2c226661696c75726573223a312c226572726f72223a22697420776169747320666f7220616e206f70657261746f72222c22656e64223a2264656164222c22656e646564223a22323032372d30312d30325431383a32383a30372e3034363535353338335a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30372e3034363535353433355a222c2277686174223a2264656164222c22726561736f6e223a22697420776169747320666f7220616e206f70657261746f72227d5d7d0a7b226964223a226576745f64656164222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c2263726561746564223a3934363638343830302c2264617461223a7b226f626a656374223a7b226964223a2270695f64656164222c226f626a656374223a227061796d656e745f696e74656e74222c22616d6f756e74223a3530302c2263757272656e6379223a22757364222c22737461747573223a22737563636565646564227d7d7d', '2027-01-02 18:28:06.920601+00', 'dead', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'aff78e7827280e0f28fd7b5721c7c2bd958c9b51b724c802', 7813049287400516215, '2027-01-02 18:28:06.813854+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a6465636c696e65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '07a87c47aa16552aa4fa332977ecce474ee85124', 5483512413968030425, '2027-01-02 18:28:06.823267+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e7473223a317d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '07a87c47aa16552aa4fa332977ecce474ee8512486e1b5d0cd65e7681ee285f0', 3265563375362372608, '2027-01-02 18:28:06.823267+00', NULL, NULL, NULL, NULL, '0882cad8714939b95d1c74fbc3fcb090', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230313632373564373831616666393863626230623931373037653139303339343134222c22746f6c64223a5b226661696c6564225d2c226c6173745f6576656e7473223a7b22223a223163396133333666366265313736313333623530386239663339373739386364227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30362e3830355a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a32383a30362e3831335a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e74206661696c65642c2031302e3030205553443a2067656e657269635f6465636c696e65222c22737461747573223a226661696c6564227d5d2c227265706c79223a227b5c226572726f725c223a7b5c22747970655c223a5c22636172645f6572726f725c222c5c22636f64655c223a5c22636172645f6465636c696e65645c222c5c226465636c696e655f636f64655c223a5c2267656e657269635f6465636c696e655c222c5c226d6573736167655c223a5c22546865206361726420776173206465636c696e65642e5c222c5c226368617267655c223a5c2263685f325c222c5c227061796d656e745f696e74656e745c223a7b5c2269645c223a5c2270695f325c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a313030302c5c22637265617465645c223a313739383931343438362c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2230383832636164383731343933396239356431633734666263336663623039305c227d2c5c227374617475735c223a5c2272657175697265735f7061796d656e745f6d6574686f645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226175746f6d617469635c222c5c22636c69656e745f7365637265745c223a5c2270695f325f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a7b5c22747970655c223a5c22636172645f6572726f725c222c5c22636f64655c223a5c22636172645f6465636c696e65645c222c5c226465636c696e655f636f64655c223a5c2267656e657269635f6465636c696e655c222c5c226d6573736167655c223a5c22546865206361726420776173206465636c696e65642e5c222c5c226368617267655c223a5c2263685f325c227d2c5c226c61746573745f6368617267655c223a5c2263685f325c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a6e756c6c7d7d7d222c2273696e6365223a22323032372d30312d30325431383a32383a30362e3831335a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a6465636c696e65643a31222c22737461747573223a226661696c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226465636c696e6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f32222c227265666572656e6365223a223038383263616438373134393339623935643163373466626333666362303930222c2276657273696f6e223a322c226661696c757265223a7b22636f6465223a2267656e657269635f6465636c696e65222c226d657373616765223a22546865206361726420776173206465636c696e65642e222c22726574727961626c65223a66616c73657d2c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e3830355a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e3831335a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f766973615f6368617267654465636c696e6564222c226d616e75616c223a66616c73652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30325431393a32383a30362e3830355a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b226661696c757265223a7b22636f6465223a2267656e657269635f6465636c696e65222c226d657373616765223a22546865206361726420776173206465636c696e65642e222c22726574727961626c65223a66616c73657d7d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2265393237333164643032326534653236663933623663633765653536653432646530313431316661353665653335346163356364653165303664356333623965222c227265666572656e6365223a223038383263616438373134393339623935643163373466626333666362303930222c227472696573223a312c226669727374223a22323032372d30312d30325431383a32383a30362e3830355a227d5d2c22616c6961736573223a5b2263685f32225d7d', '2027-01-02 18:28:06.805+00', 'failed', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '30b05ad4555843101b7aab9b4dd3a23e958c9b51b724c802', 4132573813673149521, '2027-01-02 18:28:06.830991+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a617574686f72697a65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'bdc10b51ed5242cd304f2c0ec7657ed7958c9b51b724c802', 7475049290864703071, '2027-01-02 18:28:06.855137+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63617074757265643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e-00000001', 3111307565160005535, '2027-01-02 18:28:07.062862+00', NULL, '2226-11-15 18:28:07.062862+00', NULL, NULL, NULL, 'eventlobdscijtq:eb7de3e80839d83fa296e94b0c28e6fe', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a6562376465336538303833396438336661323936653934623063323865366665222c226576656e74223a7b2274797065223a227061796d656e742e617574686f72697a6564222c2274696d657374616d70223a22323032372d30312d30325431383a32383a30362e3835345a222c226163636f756e74223a22737472697065222c227374617465223a22617574686f72697a6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234383730356562663734323466393062656433636635636230303131666233393531396138323265222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2261356561343337666335616430303164306332653063386130366336666634613938666166636461393330393831396236323931623132303930663366613632222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a32383a30362e3936333139303636335a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a32383a30372e3036323238323931355a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30372e3036323238333136395a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e3834345a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e3835345a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-02 18:28:06.86061+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.authorized');
INSERT INTO idem.records VALUES ('paylobdscijtq', 'a4af36bcb6b1f274a588ce2199371419b37abfab86e1b5d0cd65e7681ee285f0', 3303936479701898039, '2027-01-02 18:28:06.840153+00', NULL, NULL, NULL, NULL, '5fff443aabcd6c3bf311a2ee77cd44da', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316161316631376266393663343264396535653036313966653835326463323861222c22746f6c64223a5b22617574686f72697a6564225d2c226c6173745f6576656e7473223a7b22223a223938303266343038356436326532656231373962386630343533383163366365227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30362e3832355a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a32383a30362e3832395a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e7420617574686f72697a65642c2031302e303020555344222c22737461747573223a22617574686f72697a6564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f335c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a313030302c5c22637265617465645c223a313739383931343438362c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2235666666343433616162636436633362663331316132656537376364343464615c227d2c5c227374617475735c223a5c2272657175697265735f636170747572655c222c5c22616d6f756e745f63617074757261626c655c223a313030302c5c22616d6f756e745f72656365697665645c223a302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226d616e75616c5c222c5c22636c69656e745f7365637265745c223a5c2270695f335f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f335c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30325431383a32383a30362e3832395a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a617574686f72697a65643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a22617574686f72697a6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f33222c227265666572656e6365223a223566666634343361616263643663336266333131613265653737636434346461222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e3832355a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e3832395a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a747275652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30325431393a32383a30362e3832355a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b22617574686f72697a6564223a313030307d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2265663638383530366365376335383732346338336235303936636261653538303136613062313165633964383763396331313334393563316137333336636530222c227265666572656e6365223a223566666634343361616263643663336266333131613265653737636434346461222c227472696573223a312c226669727374223a22323032372d30312d30325431383a32383a30362e3832355a227d5d2c22616c6961736573223a5b2263685f33225d7d', '2027-01-02 18:28:06.825+00', 'authorized', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '2a3b4d346efce68002cb9b277108d912958c9b51b724c802', 7001660930508645200, '2027-01-02 18:28:06.855146+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63617074757265643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d-00000001', 4198033301310741509, '2027-01-02 18:28:07.056833+00', NULL, '2226-11-15 18:28:07.056833+00', NULL, NULL, NULL, 'eventlobdscijtq:ec562a5a76358748a3feb37829051db3', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a6563353632613561373633353837343861336665623337383239303531646233222c226576656e74223a7b2274797065223a227061796d656e742e617574686f72697a6564222c2274696d657374616d70223a22323032372d30312d30325431383a32383a30362e3838385a222c226163636f756e74223a22737472697065222c227374617465223a22617574686f72697a6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2232616565306639613066333239336165323535626634623131316237356332333738643362333764222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2263373935373632336538613964353839336465633030616463666162336561363763613165643338356264626630323462633034373735313634656431386234222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a32383a30362e3936333233303039335a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a32383a30372e3035363338363538315a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30372e3035363338363634385a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63616e63656c65643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2263616e63656c6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f35222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e3838335a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e3838385a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-02 18:28:06.890999+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.authorized');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '66245683387c8af256f86002812d1727958c9b51b724c802', 5993360310573868998, '2027-01-02 18:28:06.889619+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63616e63656c65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e', 4810980905980685117, '2027-01-02 18:28:07.033555+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c22686f6c64657273223a5b2231225d2c2270616964223a5b2231225d2c226576656e7473223a337d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'c63367c235fc1016cab3050666f68a11958c9b51b724c802', 5545312813988364550, '2027-01-02 18:28:06.889258+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63616e63656c65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d86e1b5d0cd65e7681ee285f0', 7769468893663369273, '2027-01-02 18:28:06.913091+00', NULL, NULL, NULL, NULL, '380698c40a856ca006400c5a43839e42', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316161316631376266393663343264396535653036313966653835326463323861222c22746f6c64223a5b22617574686f72697a6564222c2263616e63656c6564225d2c226c6173745f6576656e7473223a7b22223a226636323730623139623563393731613933653963636664346565633034363662227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30362e3838335a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a32383a30362e3838385a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e7420617574686f72697a65642c2031302e303020555344222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30325431383a32383a30362e3930355a222c22736f75726365223a2272657175657374222c2277686174223a2263616e63656c2061736b656420666f72222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30325431383a32383a30362e3930355a222c22736f75726365223a2272657175657374222c2277686174223a2263616e63656c2073656e74222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30325431383a32383a30362e3931325a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e742063616e63656c65642c2031302e303020555344222c22737461747573223a2263616e63656c6564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f355c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a313030302c5c22637265617465645c223a313739383931343438362c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2233383036393863343061383536636130303634303063356134333833396534325c227d2c5c227374617475735c223a5c2263616e63656c65645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a302c5c2263616e63656c65645f61745c223a313739383931343438362c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226d616e75616c5c222c5c22636c69656e745f7365637265745c223a5c2270695f355f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f355c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30325431383a32383a30362e3931325a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a63616e63656c65643a31222c22737461747573223a2263616e63656c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2263616e63656c6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f35222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e3838335a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e3931325a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a747275652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30325431393a32383a30362e3838335a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b22617574686f72697a6564223a313030302c22756e77616e746564223a747275652c2263616e63656c6564223a747275657d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2261326638666137346465383633323435373631383866616165393035343938323333396163323537353832313735373738373634356334396139303539363436222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c227472696573223a312c226669727374223a22323032372d30312d30325431383a32383a30362e3838335a227d2c7b226b696e64223a2263616e63656c222c227068617365223a22636c6f736564222c226f726967696e223a2261326638666137346465383633323435373631383866616165393035343938323333396163323537353832313735373738373634356334396139303539363436222c227265666572656e6365223a226234343934353938363766353165346436373564663962313464336464653261222c227472696573223a312c226669727374223a22323032372d30312d30325431383a32383a30362e3930355a227d5d2c22616c6961736573223a5b2263685f35225d7d', '2027-01-02 18:28:06.883+00', 'canceled', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d', 2665557081315512212, '2027-01-02 18:28:06.913091+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e7473223a327d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('destlobdscijtq', 'inbox', 1101178485219217095, '2027-01-02 18:28:06.946151+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a312c226b696e64223a2272656c61796c6f62647363696a7471222c226e616d6573223a5b2264656661756c74225d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '57ce3933df961d31b4741d9c708db98d631916176239924666d583db', 2397139118381009713, '2027-01-02 18:28:07.033555+00', NULL, NULL, NULL, 'quarantined', NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a32383a30362e3931393438343538355a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2230353635376236646132303336333037663064643062353830353530313961616236393066326636363838643863363766306331306332623464343530666536222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c226964656e74697479223a226576745f646f6e65222c22737461626c65223a223330323365353233653139333030643736313461653539646131376236363331222c22736861323536223a2234346131376665623934636164313331343965633362363837393031343036653333366163323437666366393330323338656131396435613931326231373639222c2271756172616e74696e65223a2249742068617320746865206964656e74697479206f6620616e206561726c696572206576656e742c20616e64206f7468657220636f6e74656e74732e222c226669727374223a227b5c2269645c223a5c226576745f646f6e655c222c5c22747970655c223a5c227061796d656e745f696e74656e742e7375636365656465645c222c5c22637265617465645c223a3934363638343830302c5c22646174615c223a7b5c226f626a6563745c223a7b5c2269645c223a5c2270695f646f6e655c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a3530302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c227375636365656465645c227d7d7d227d2c22617474656e74696f6e223a2271756172616e74696e6564222c226661696c75726573223a312c226572726f72223a22697420776169747320666f7220616e206f70657261746f723a2049742068617320746865206964656e74697479206f6620616e206561726c696572206576656e742c20616e64206f7468657220636f6e74656e74732e222c22656e64223a2264656164222c22656e646564223a22323032372d30312d30325431383a32383a30362e3939373436303439335a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30362e3939373436303635355a222c2277686174223a2264656164222c22726561736f6e223a22697420776169747320666f7220616e206f70657261746f723a2049742068617320746865206964656e74697479206f6620616e206561726c696572206576656e742c20616e64206f7468657220636f6e74656e74732e227d5d7d0a7b226964223a226576745f646f6e65222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c2263726561746564223a3934363638343830302c2264617461223a7b226f626a656374223a7b226964223a2270695f646f6e65222c226f626a656374223a227061796d656e745f696e74656e74222c22616d6f756e74223a3939392c2263757272656e6379223a22757364222c22737461747573223a22737563636565646564227d7d7d', '2027-01-02 18:28:06.919505+00', 'dead', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d-00000002', 1195477191613316407, '2027-01-02 18:28:07.083161+00', NULL, '2226-11-15 18:28:07.083161+00', NULL, NULL, NULL, 'eventlobdscijtq:f6270b19b5c971a93e9ccfd4eec0466b', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a6636323730623139623563393731613933653963636664346565633034363662222c226576656e74223a7b2274797065223a227061796d656e742e63616e63656c6564222c2274696d657374616d70223a22323032372d30312d30325431383a32383a30362e3931325a222c226163636f756e74223a22737472697065222c227374617465223a2263616e63656c6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2232616565306639613066333239336165323535626634623131316237356332333738643362333764222c2273657175656e6365223a322c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2264313230623935356437633061636339326565616638633866373761343139303438373737306663356661353866616330616366643465363939633431383633222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a32383a30372e3037303235313932345a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a32383a30372e3038313334393832315a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30372e3038313334393837375a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63616e63656c65643a31222c22737461747573223a2263616e63656c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2263616e63656c6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f35222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e3838335a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e3931325a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-02 18:28:06.912692+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.canceled');
INSERT INTO idem.records VALUES ('thinglobdscijtq', 'dac67e3e320f7def516aaef151673239', 7502252636011947613, '2027-01-02 18:28:10.982552+00', NULL, '2226-11-15 18:28:10.982552+00', NULL, NULL, NULL, NULL, '\xe25bb20a7cf341ce6a9dc20b32329c9f3ec4bb7a396df2fa71e6ce7f057d64c32cb363358cfc84061a3757ab9aadce55f600605be6630f3d90d96ada5bf2f54c963fbcd212092d6bc621e3d09ce86c05e354c7b1ecf3fd534e6d5756d7557ffa05a998e83aafbb7f6d1ab714f238b8e4ce6d71c012cf8af44bbf2c2bedf28fc92f1eb30fbfe415a7da6aaee6fa60eb28c533a15cc68b7f165d21eaf565e4569ee2ad433db6149fe13fa1fca9137d083b7bc4e7a7ab3992b5b2183831f7c350a893377a144df5d4c3ce6cd3dd1e3939bd77b52a087bc228b0b294930c24159e5e95ed6418eede4890056ba88425086a05471c1ae63c32cbf7f7f98b31cab89a2bf15a15d5268d00af39b508b5bcc1a7cd9732e7c966d37b79644b3665b3f280174e064f6c2c57b69f88f7c09537b70799131b37537c8f5c3a297d46517413aa22fa11977ece8b91d7db949ac00fbd25f0277997f56661fc78e4a12ab2cfdab24011d22b69ca176b2b05be9c6c0b4c1e6bf42d4f7a3d1f440842a999f40e16802d02ea3d77bdba240a6d75dd0050718ca95678', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('backfill', 'hooklobdscijtq', 2168830272227846138, '2027-01-02 18:28:07.011834+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2266666339616165313637336131376433333533353431366539306239356331333733646334376563222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('backfill', 'relaylobdscijtq', 438135296559865570, '2027-01-02 18:28:07.011834+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '07a87c47aa16552aa4fa332977ecce474ee85124-00000001', 1133212284159256572, '2027-01-02 18:28:07.062862+00', NULL, '2226-11-15 18:28:07.062862+00', NULL, NULL, NULL, 'eventlobdscijtq:1c9a336f6be176133b508b9f397798cd', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3163396133333666366265313736313333623530386239663339373739386364222c226576656e74223a7b2274797065223a227061796d656e742e6661696c6564222c2274696d657374616d70223a22323032372d30312d30325431383a32383a30362e3831335a222c226163636f756e74223a22737472697065222c227374617465223a226661696c6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2230376138376334376161313635353261613466613333323937376563636534373465653835313234222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2262313137356366623836373866656236666131396363323035653466336335383936336365626437643434376265383361323031633637313763313862363730222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a32383a30362e39363330343638385a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a32383a30372e3035363831353436345a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30372e3035363831353535315a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a6465636c696e65643a31222c22737461747573223a226661696c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226465636c696e6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f32222c227265666572656e6365223a223038383263616438373134393339623935643163373466626333666362303930222c2276657273696f6e223a322c226661696c757265223a7b22636f6465223a2267656e657269635f6465636c696e65222c226d657373616765223a22546865206361726420776173206465636c696e65642e222c22726574727961626c65223a66616c73657d2c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e3830355a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e3831335a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-02 18:28:06.822796+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.failed');
INSERT INTO idem.records VALUES ('backfill', 'eventlobdscijtq', 6652485689402119120, '2027-01-02 18:28:07.033555+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a22613461663336626362366231663237346135383863653231393933373134313962333761626661622d3030303030303031222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('backfill', 'paylobdscijtq', 2811202673881157580, '2027-01-02 18:28:07.033555+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2261346166333662636236623166323734613538386365323139393337313431396233376162666162383665316235643063643635653736383165653238356630222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('thinglobdscijtq', '7f9d5dda6eb303dccb9d8afead5805e7', 6642558848333064148, '2027-01-02 18:28:07.033555+00', NULL, '2226-11-15 18:28:07.033555+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226c6174657374223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c227479706573223a7b227374726970652e7061796d656e745f696e74656e742e737563636565646564223a22323030302d30312d30315430303a30303a30305a227d2c226c616e65223a2233623430336465623337326438613130222c226576656e7473223a312c226368616e676573223a5b7b22646967657374223a2238383930333464376665623135373661222c2272656365697074223a2261656535373563386162636361633761222c226576656e74223a312c226669727374223a747275657d5d2c22646972656374223a7b2272656365697074223a2266383434346566316131356663353731336337656238663561656535373563386162636361633761222c226576656e74223a317d2c226e6f5f64656c69766572696573223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', 'a4af36bcb6b1f274a588ce2199371419b37abfab-00000001', 316505126970820580, '2027-01-02 18:28:07.056833+00', NULL, '2226-11-15 18:28:07.056833+00', NULL, NULL, NULL, 'eventlobdscijtq:9802f4085d62e2eb179b8f045381c6ce', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3938303266343038356436326532656231373962386630343533383163366365222c226576656e74223a7b2274797065223a227061796d656e742e617574686f72697a6564222c2274696d657374616d70223a22323032372d30312d30325431383a32383a30362e3832395a222c226163636f756e74223a22737472697065222c227374617465223a22617574686f72697a6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2261346166333662636236623166323734613538386365323139393337313431396233376162666162222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2237366437663133376237373863643031376434396435336536663133353161323831353861336339316662666563353734383961323737346465356130666362222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a32383a30362e3936333134323235385a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a32383a30372e3035353930333137315a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30372e30353539303332325a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a617574686f72697a65643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a22617574686f72697a6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f33222c227265666572656e6365223a223566666634343361616263643663336266333131613265653737636434346461222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e3832355a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e3832395a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-02 18:28:06.839737+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.authorized');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e-00000002', 5841087744801004993, '2027-01-02 18:28:07.080019+00', NULL, '2226-11-15 18:28:07.080019+00', NULL, NULL, NULL, 'eventlobdscijtq:12ecb03af6a94c30577b5836c1538e8b', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3132656362303361663661393463333035373762353833366331353338653862222c226576656e74223a7b2274797065223a227061796d656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a32383a30362e3837325a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234383730356562663734323466393062656433636635636230303131666233393531396138323265222c2273657175656e6365223a322c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2238373236633962656434363936363731343163623465633635336166353737393237326463356566643830306634363061343033346238613564383066386435222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a32383a30372e3037303436363939345a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a32383a30372e30373730393931325a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30372e3037373039393230345a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e3834345a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e3837325a222c226361707475726573223a5b7b226964223a2270617263656c222c22737461747573223a22737563636565646564222c22616d6f756e74223a3630302c2266696e616c223a747275657d5d2c226361707475726564223a3630302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a3630307d', '2027-01-02 18:28:06.873348+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.succeeded');
INSERT INTO idem.records VALUES ('thinglobdscijtq', '27d8f5cadac1c1bc70f1d9dc6df4f65a', 64077966942482085, '2027-01-02 18:28:09.015118+00', NULL, '2226-11-15 18:28:09.015118+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226c6174657374223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c227479706573223a7b227374726970652e7061796d656e745f696e74656e742e737563636565646564223a22323030302d30312d30315430303a30303a30305a227d2c226c616e65223a2231623830386538333363636430653335222c226576656e7473223a312c226368616e676573223a5b7b22646967657374223a2238383930333464376665623135373661222c2272656365697074223a2237303864623938643633313931363137222c226576656e74223a312c226669727374223a747275657d5d2c22646972656374223a7b2272656365697074223a2235376365333933336466393631643331623437343164396337303864623938643633313931363137222c226576656e74223a317d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e86e1b5d0cd65e7681ee285f0', 1056690751810374986, '2027-01-02 18:28:07.033555+00', NULL, NULL, NULL, NULL, '289e1a1c492a0278eb61a759b3f25f66', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316161316631376266393663343264396535653036313966653835326463323861222c22746f6c64223a5b22617574686f72697a6564222c22737563636565646564222c227061796d656e742e64697370757465642064697370757465206f6620363030202331225d2c226c6173745f6576656e7473223a7b22223a223132656362303361663661393463333035373762353833366331353338653862222c2264697370757465206f6620363030202331223a223361666639653563383864373035303936336633363961376538393964323838227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30362e3834345a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a32383a30362e3835345a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e7420617574686f72697a65642c2031302e303020555344222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30325431383a32383a30362e3836355a222c22736f75726365223a2272657175657374222c2277686174223a22636170747572652073656e74222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30325431383a32383a30362e3837325a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e74207375636365656465642c20362e303020555344222c22737461747573223a22737563636565646564227d2c7b226174223a22323032372d30312d30325431383a32383a30362e39385a222c22736f75726365223a22776562686f6f6b222c2277686174223a2264697370757465206f70656e2c20362e303020555344222c22737461747573223a22737563636565646564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f345c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a313030302c5c22637265617465645c223a313739383931343438362c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2232383965316131633439326130323738656236316137353962336632356636365c227d2c5c227374617475735c223a5c227375636365656465645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a3630302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226d616e75616c5c222c5c22636c69656e745f7365637265745c223a5c2270695f345f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f345c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30325431383a32383a30362e3837325a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a352c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e3834345a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e39385a222c226361707475726564223a3630302c22726566756e646564223a302c226469737075746564223a3630302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a747275652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30325431393a32383a30362e3834345a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b22617574686f72697a6564223a313030302c2270616964223a747275652c227265636569766564223a3630302c226469737075746573223a7b2264705f31223a7b22616d6f756e74223a3630302c22737461747573223a226f70656e222c226174223a22323032372d30312d30325431383a32383a30362e3030303030355a227d7d7d2c226361707475726573223a5b7b226964223a2270617263656c222c22737461747573223a22737563636565646564222c22616d6f756e74223a3630302c226661637473223a7b22737563636565646564223a747275657d7d5d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2239346532363837353562363961316463633537353039323735383262303830353337633766393331366535643437626534363539366139646363623562336562222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c227472696573223a312c226669727374223a22323032372d30312d30325431383a32383a30362e3834345a227d2c7b226b696e64223a2263617074757265222c226e616d65223a2270617263656c222c227068617365223a22636c6f736564222c226f726967696e223a2238613163633938383832313365386333343665313263313465653130653637343035613236333664306335313162336662383638313034383564616566323039222c227265666572656e6365223a223361306332623164616439356333336631343936363630366663396538343334222c227472696573223a312c226669727374223a22323032372d30312d30325431383a32383a30362e3836355a227d5d2c22616c6961736573223a5b2263685f34225d2c22616e6e6f756e636564223a5b7b226964223a2264705f31222c22616d6f756e74223a3630302c22737461747573223a226f70656e222c227375626a656374223a2264697370757465206f6620363030202331227d5d7d', '2027-01-02 18:28:06.844+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('refundlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff986e1b5d0cd65e7681ee285f034a904fdf14de4ab6eaaf4a6', 7267986722700660064, '2027-01-02 18:28:07.033555+00', NULL, NULL, NULL, NULL, NULL, 're_2', '\x7b22666f726d6174223a322c22746f6c64223a5b22737563636565646564225d2c226c6173745f6576656e7473223a7b22223a223635316232303234643333633066663138376331643461643465373630336363227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30362e3939315a222c22736f75726365223a22776562686f6f6b222c2277686174223a22726566756e64207375636365656465642c20312e303020555344222c22737461747573223a22737563636565646564227d5d2c2273696e6365223a22323032372d30312d30325431383a32383a30362e3939315a222c227265636f7264223a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a3a72655f32222c22737461747573223a22737563636565646564222c22616d6f756e74223a3130302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f32222c227265666572656e6365223a22222c2276657273696f6e223a312c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e3939315a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e3939315a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a22227d2c226661637473223a7b22737563636565646564223a747275657d7d', '2027-01-02 18:28:06.991+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', 'ffc9aae1673a17d33535416e90b95c1373dc47ec', 2027878967725205633, '2027-01-02 18:28:07.049616+00', NULL, '2226-11-15 18:28:07.049616+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e6368617267652e646973707574652e63726561746564222c2274696d657374616d70223a22323032372d30312d30325431383a32383a30362e3837383636353839365a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2237353637303135343333656335383061646564316463373339306261393864663030303137363536626438636164333132393431316335623262396436643262222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a226368617267652e646973707574652e63726561746564222c226964656e74697479223a226576745f3139222c22737461626c65223a226164373635383339616665663464313332613736323436373462353764326433222c22736861323536223a2264326639343535333437356436326633333265666434656436663363363762373534616537613735626338303364303635353638346333613034343065363636222c22656666656374223a22666564207061796d656e7473222c227265736f75726365223a22646973707574652f64705f31222c227472616e736974696f6e223a226e656564735f726573706f6e7365227d2c2273746172746564223a22323032372d30312d30325431383a32383a30362e3935313638333932325a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a32383a30372e3034363331363330315a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30372e3034363331363335365a222c2277686174223a22646f6e65227d5d7d0a7b0a2020226964223a20226576745f3139222c0a2020226f626a656374223a20226576656e74222c0a2020226170695f76657273696f6e223a2022323032362d30352d32372e6461686c6961222c0a20202263726561746564223a20313739383931343438362c0a20202264617461223a207b0a20202020226f626a656374223a207b0a202020202020226964223a202264705f31222c0a202020202020226f626a656374223a202264697370757465222c0a20202020202022616d6f756e74223a203630302c0a2020202020202263726561746564223a20313739383931343438362c0a2020202020202263757272656e6379223a2022757364222c0a202020202020226d65746164617461223a207b7d2c0a20202020202022737461747573223a20226e656564735f726573706f6e7365222c0a2020202020202262616c616e63655f7472616e73616374696f6e73223a205b0a20202020202020207b0a20202020202020202020226964223a202274786e5f64705f31222c0a20202020202020202020226f626a656374223a202262616c616e63655f7472616e73616374696f6e222c0a2020202020202020202022616d6f756e74223a202d3630302c0a202020202020202020202263757272656e6379223a2022757364220a20202020202020207d0a2020202020205d2c0a20202020202022636861726765223a202263685f34222c0a2020202020202265766964656e63655f64657461696c73223a207b0a2020202020202020226475655f6279223a20313830303132343038360a2020202020207d2c0a2020202020202269735f6368617267655f726566756e6461626c65223a2066616c73652c0a202020202020226c6976656d6f6465223a2066616c73652c0a202020202020227061796d656e745f696e74656e74223a202270695f34222c0a20202020202022726561736f6e223a20226672617564756c656e74220a202020207d0a20207d2c0a2020226c6976656d6f6465223a2066616c73652c0a20202270656e64696e675f776562686f6f6b73223a20322c0a20202272657175657374223a207b0a20202020226964223a206e756c6c2c0a20202020226964656d706f74656e63795f6b6579223a206e756c6c0a20207d2c0a20202274797065223a20226368617267652e646973707574652e63726561746564220a7d', '2027-01-02 18:28:06.878681+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.charge.dispute.created');
INSERT INTO idem.records VALUES ('remindlobdscijtq', 'payment:next:2aee0f9a0f3293ae255bf4b111b75c2378d3b37d', 3075245911741664835, '2027-01-02 18:28:07.083161+00', '2027-01-02 18:28:19.083161+00', NULL, 'first/payment///next', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('remindlobdscijtq', 'payment:next:48705ebf7424f90bed3cf5cb0011fb39519a822e', 7645724070297039435, '2027-01-02 18:28:07.093911+00', '2027-01-02 18:28:19.093911+00', NULL, 'first/payment///next', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('remindlobdscijtq', 'payment:next:8e447707652a400038fc2db0a3d497b902359ff9', 8039390288628068732, '2027-01-02 18:28:07.098319+00', '2027-01-02 18:28:19.098319+00', NULL, 'first/payment///next', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9-00000002', 7107280511415415908, '2027-01-02 18:28:07.081557+00', NULL, '2226-11-15 18:28:07.081557+00', NULL, NULL, NULL, 'eventlobdscijtq:3fe5b5f75be36e8c8b4ebf9495512326', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3366653562356637356265333665386338623465626639343935353132333236222c226576656e74223a7b2274797065223a22726566756e642e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a32383a30362e3739385a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639222c2273657175656e6365223a322c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2264656230393562643934336461393333636238396466343666356465363432323731613037326233386338343636613661663432386239326362353036363338222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a32383a30372e3036383935333937345a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a32383a30372e3038313038343837355a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30372e3038313038343934365a222c2277686174223a22646f6e65227d5d7d0a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a64616d61676564222c22737461747573223a22737563636565646564222c22616d6f756e74223a3330302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f31222c227265666572656e6365223a226266356636356563643066663238333534633061663464383632303861656430222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e3739315a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e3739385a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a2264616d61676564227d', '2027-01-02 18:28:06.79835+00', 'done', 'café:1', 'stripe', NULL, NULL, 'refund.succeeded');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e-00000003', 1112260544687141627, '2027-01-02 18:28:07.093911+00', NULL, '2226-11-15 18:28:07.093911+00', NULL, NULL, NULL, 'eventlobdscijtq:3aff9e5c88d7050963f369a7e899d288', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3361666639653563383864373035303936336633363961376538393964323838222c226576656e74223a7b2274797065223a227061796d656e742e6469737075746564222c2274696d657374616d70223a22323032372d30312d30325431383a32383a30362e39385a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234383730356562663734323466393062656433636635636230303131666233393531396138323265222c2273657175656e6365223a332c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2264616239326366386231396235316361326366386236393733303463393338303436653964353961613639643230623432376538393235653138353637373035222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a32383a30372e3038353130333536325a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a32383a30372e3039333538393636345a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30372e3039333538393835365a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a352c22637265617465645f6174223a22323032372d30312d30325431383a32383a30362e3834345a222c22757064617465645f6174223a22323032372d30312d30325431383a32383a30362e39385a222c226361707475726573223a5b7b226964223a2270617263656c222c22737461747573223a22737563636565646564222c22616d6f756e74223a3630302c2266696e616c223a747275657d5d2c226469737075746573223a5b7b226964223a2264705f31222c22616d6f756e74223a3630302c22737461747573223a226f70656e227d5d2c226361707475726564223a3630302c22726566756e646564223a302c226469737075746564223a3630302c22726566756e6461626c65223a302c2264697370757465223a7b226964223a2264705f31222c22616d6f756e74223a3630302c22737461747573223a226f70656e227d7d', '2027-01-02 18:28:06.985724+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.disputed');
INSERT INTO idem.records VALUES ('relaylobdscijtq', '1b808e833ccd0e35-00000001', 6743130333121124777, '2027-01-02 18:28:09.026879+00', NULL, '2226-11-15 18:28:09.026879+00', NULL, NULL, NULL, 'hooklobdscijtq:57ce3933df961d31b4741d9c708db98d63191617', '\x7b22666f726d6174223a322c226576656e745f6964223a22686f6f6b6c6f62647363696a74713a35376365333933336466393631643331623437343164396337303864623938643633313931363137222c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323030302d30312d30315430303a30303a30305a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2231623830386538333363636430653335222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2266356137386239333737393463623932376563313166613939653961393633316564613864346363303934313963393839656164303030646564663736663130222c226e6f7465223a7b2272656365697074223a2235376365333933336466393631643331623437343164396337303864623938643633313931363137222c227265736f75726365223a223237643866356361646163316331626337306631643964633664663466363561222c22706c616365223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c226669727374223a747275657d2c2273746172746564223a22323032372d30312d30325431383a32383a30392e3031343434373830375a222c226661696c75726573223a312c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a32383a30392e3032363635333133395a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30392e3032363635333334345a222c2277686174223a22646f6e65227d5d7d0a7b226964223a226576745f646f6e65222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c2263726561746564223a3934363638343830302c2264617461223a7b226f626a656374223a7b226964223a2270695f646f6e65222c226f626a656374223a227061796d656e745f696e74656e74222c22616d6f756e74223a3530302c2263757272656e6379223a22757364222c22737461747573223a22737563636565646564227d7d7d', '2027-01-02 18:28:09.014437+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('effects', '2ddde47ed4a310e241ce52f579f4811766e983a1e52755bd04d3fd8813cef5e2', 6725785782461807230, '2027-01-02 18:28:09.046724+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c104fcb9162537add6df959cc7b19b6968ff5ce437e72526269e338451ce0e2baadb98094d1a2fc01eb447c0d22881917876f3860ae1225efd35d4c00504e9e27af8b6c3279', '2027-01-02 18:28:09.043537+00', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '60a5a1a7f1cbab91637a6de2edbc810b7aaef97c', 6697825278463378798, '2027-01-02 18:28:10.984601+00', NULL, '2226-11-15 18:28:10.984601+00', NULL, NULL, NULL, NULL, '\xe25bb20a7cd3cddf78a08232768f3f591e388e53193732c8c70456abbe8f577e2dac042cf5014909d5943e356390baf16ffc1f12d1e64b05df764457e60765fb4ae7b5fbd84d14ac400fd02902539ab9d570d84cca3fdd6d35a1076526efc3184f000bce1d239d932a767336918ee0e91e78b9aa022749ff589a4faf4b86408b7f4f76fcc3c0aec91da259a488ed1cf5d8fca9f5bf410fb96bd9d0f1dc3a9adbc1a5f3e854fc93f387c895ebe3fff74b09323ec0354d369ec624a0846159cd5a0f580ff8a7f2c9d06d799c3eefbe98966598985e8d5573383d95513e5b6ca3a7df8c5127be942f62ce71133f62d26e29b7872bb217239bacb40391d7dd8ba40a3aec6f8000c80d6acc1c63e87541ee055da0663bbb8126e2f3b4be1e85e18f60a8512df584ddb6149e6b33695197fec2bad9f3714b60eee8bfaaa2af7d1f86bb008fd31d846ce005e861369cb070cfc922e90511c7ae34e45920e8ccb02b97af463a9bf6ecf87999be89884f5cbc8d79cd2d3665c24ad6c912817a1b55b9bcd8104b4dc398c00c5a633a21ef64831d72e37291e4716f691462c0a27f6c3716562bf47e03029798d0b0b47f2c5f3b977c65f7acbd3e397fcedbbe32605e2eb0c319960760325ce8e40581f9beb88efd2aafb275ef22b096a00616af4e40296b0da73ec8a450c2c503198517775b786bb2d9720ae4cb4bc7b6baecd58c85b406fc795a71d92413644fb9ecbdc187c8a7b15e7fdb8a957c5a7ca040bb44fddb9982f2b26f9b8b5c8c520dd8edeb7ba5f49103036dc9310fe8ecc61e1f0cf8d24c129e52e49cd083cf2d298c75258253e72101f3c57959c634162cd94e801d137cd88849225f589e028b14092ccdb66aa23dc18e80adca31a067df49504ea4dba6541f0a1261547b79a85e5ece9cf87fe9e040695f065c0acd55f93600791c341144b29683a8025981a9e8e78924330126db972975c7de95e6cb8e8d5217ef009f7695777367101b00a33725131e3aa48b6b6632556b5dd1a6053b389d28c63f9952607f07cc24ac253b4b97a819d64ed967f35c9b65eb8949a161b7d5333e52bc7f3178dbdf981a0264d32c2d21492ae779363a6b5ff9c18087cecb9807b3187ce28b7fcfd1c2d6478878bfca7045aa67199aeba4b3b3f6306c4006a0582aec2654f59f02d23f3cf836590218dccd4ca1d29a4dc8dfbae9a6964bf63be24f82863442743c28ee56be8a52ea0e3791a7cac28c55ff', '2027-01-02 18:28:09.051043+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'e7f0ab6707f04049087cdd40f709ae69958c9b51b724c802', 7588314905719182822, '2027-01-02 18:28:11.01331+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7cd89d1daec78518f1e52efa18be83102ca9950fe5215c79df9ecd7c77e447e0822c59e990fd3461ba2abf8dfde8f148467d6e3c82e54499d7a11e870c7eb8bf03475f953eb38fffcc04246e475fef3caca04768f79b497c46994aa621f95b01dfe9295278080a397c0527bbd3083bcd2678716f', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'c44476300e471f306e6392bf70ad3f05958c9b51b724c802', 3948846850401516473, '2027-01-02 18:28:11.093165+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c6e9f82e496bcc8bb5050b7856e94e4ecb4a91a3bb7b0eb37dc45b08b848cf4017748f219e19fe79314400c1ae36674a2b38be319c03b3cba65e01fcd3153a7a192745462a574406811f15deae61aa3ce3ad1d6cfcfa77546d225fe89d5b604ecf9c75d2d14074017c95d8ab52943745fc2cd2eeb', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '57ce3933df961d31b4741d9c708db98d63191617', 102705339812921354, '2027-01-02 18:28:09.024263+00', NULL, '2226-11-15 18:28:09.024263+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a32383a30362e3931353934383934335a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2266356137386239333737393463623932376563313166613939653961393633316564613864346363303934313963393839656164303030646564663736663130222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c226964656e74697479223a226576745f646f6e65222c22737461626c65223a226130616262623738376363363130643535326564613136353636653437663535222c22736861323536223a2230343964613865323436613566306664666534303635303536396532386235636133323234366431666264336530613032383935333462623736613237663736222c22656666656374223a2268616e646564206f6e222c227265736f75726365223a227061796d656e745f696e74656e742f70695f646f6e65222c227472616e736974696f6e223a226e657720746f20737563636565646564222c2264656c6976657279223a22316238303865383333636364306533352d3030303030303031227d2c2273746172746564223a22323032372d30312d30325431383a32383a30392e3030313234313431325a222c226661696c75726573223a312c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a32383a30392e3032333939383530355a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a32383a30372e3034363533333236395a222c2277686174223a226661696c6564222c22726561736f6e223a22612070617373696e67206661696c757265227d2c7b226174223a22323032372d30312d30325431383a32383a30392e3032333939383536365a222c2277686174223a22646f6e65227d5d7d0a', '2027-01-02 18:28:06.915966+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('relaylobdscijtq', '01c9128c46f8f22c-00000001', 3997021312526474052, '2027-01-02 18:28:10.988495+00', NULL, '2226-11-15 18:28:10.988495+00', NULL, NULL, NULL, 'hooklobdscijtq:60a5a1a7f1cbab91637a6de2edbc810b7aaef97c', '\xe25bb20a7c65712e67ce300e30651f711331eb3ab4cb85ec52518ea9ec928f931ab31acc1f43025a0c8146792e19e9964195ea82f0703aacfa0994aa379250b2f65ed2cd5f1d66314e9689be6cf34dfe05b05af204316037ad940ba4ed78572e14bd22ca8b2e735a1d7b7c8a0907db3e3543130e6f4e540d22524bbeaeaa1fa0d46f493c1ad17842a50e8d7169f12141478057da3a2697fe9a6f9dd245a113dd8e5812941fe77f9b59429d9a0487fe8f686e67780f705033af2bf2f970dde2fbda008aa9df5b92a3f9fd4c016a2ed1e8c8933e9b3b59a91ebff0fa2f0c1fee0b5f820dffc3dcc592608cbdee6c722e00aeeb50bf3145f220d61e2288c037af5410ae5583685a3b2115dcb666216d1238117aa54791c61a9ec602a706aa8ca8f8fee53547b361a1e53bc180bb3c750c4d102389ba13fa4b978826378e3e298c84be23e727ebf74b9d8f920f6f7cd86ca6a798d78c0181cbc86baed51ff3578e2f5c4b6129902af57758c91b2624b80bb97f35c9c2e96ad221bf740ade96a224804a99aca54604972f3746a1803060b9136d5fe7ba6e1be7512ac562340f82134edf5c0b611bfd3f6b17efd8b222a1d17a5a58091ef9fa202051d4d6599d482049d4b066c2fe3be18b4a54a499a61715cb55d6051cab5f08a465de8dbc7097477ccaf56d1c897caf3bc38ecce77867194c55498b3c901bc91815f3f1f5ed8b04130b66fc2e4ac5d465bf2802090844323bed42b8a113f1213873e2ed3e6ba7121146aebdd66bd7904c69827d59a12b47bb9acb293a2193172cdb0a1b9955150fd3a2f716cc94984ad9bf7e181e6bc43cbbc572ecf2952ed7842350f280f04720b04ec60e8d628b41612f6a999dfeaee7a32f1690c6c96259cd6cf5607712ad2016f0b15d607d5345ceb1b028abe0722d5b9e37807b89ce8c2165c9fc85e20de81c697efad2c188413bdceb768cd3dbff065aadd96984634a1e576572c03ca28119afd2e8af4008f127f04e481f3df9fc982c562066db130c046c0ee5e6c6268411bae09ea2af5dd3d849de657eaabc7f447af3861a8d9d59dc2ed7121b67e4801a91bb7b7abb6286ee174f0c5e1d4de5313e50a45ca6ec06cba8776a97f0bf513f6602dbfc0158538ab51b5aaf88f7cfc8a42ad2fceb20eec612639f099ab93718d9f11b53ed35c7ba7d2d346b0c887008c0d5be05b84bc3b06a30c5adcb14b205253e57c351fcdb8d7a7fb8ad29434a98f433648eed9ec15d86aef2447e5d6daece7e344abdfd48054a5de313f58730a1f5559c43cff1cb6ed4b2f0acb9c6104fbb510b24bde5fe3869389e6380f6d4fb5b87a8a829e3df2d315b09f5de368c644f1c73c5d116f4c3439a16c5', '2027-01-02 18:28:10.982275+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '3fa8aaa3c6a5563df20a28cf45e97a22958c9b51b724c802', 422701962651659516, '2027-01-02 18:28:11.014698+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7cbdef45187406458e3600d75e5bbd264da3d8369480c029cb099c2d0302fa1c90f14d914e9ec9c6ce22486316fd1e1fdee57205c6cde62c4e39a5ff2b093674cb54f807e5730afe206a393a9efc8b00802401eed76067a5a8559bdca232259aaa90990f6ffa9df64a85a55f8e8b1a2e58798ff8', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf8', 5364856076727129850, '2027-01-02 18:28:11.101401+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7cfd36b4b9a78d3473096a7834b85d91e32350368fabae5afe4f38f71c6f3b8790e864667b9bd16d066226a61c825d559f54cc23d2aacd2afe92168c28c72898d7369cfad4fd0348924c844a76a13932cd8aad3d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce2-00000001', 203126610628980148, '2027-01-02 18:28:11.017513+00', '2027-01-02 18:28:11.017513+00', NULL, 'first/default/stripe//payment.succeeded', NULL, 'c9d809a19d33377223c0b1e6f23290ec059ecce2', 'eventlobdscijtq:9d537d40c35bec6ab16d1bf720df93c5', '\xe25bb20a7c9e7dc801f41f62f5869e2620d14eb5948c44576503cdbd159fae7f19c298e925c1b358493f8316ea3b4969aa77d75f59f75e68448106da4dda2a436c1bb73480bee7a43c57a49edae162ec1b802fa7c3528d54d1ab27602c1b9f4000aeb13561ad61fc04ee0bff44b3ee2bb37c18d12234372578c355c22cb56763c6d81c14ca734df7e7d542518f25e1acd3b3682a7ebb4476cf0feea10dce7b610001bfb4c30477bc3520048184e6cb6b1963c92fe575a0dc46d6fc261c871cfa09b472b4cfed9607648ab13019e339617e0e2c7285965f99ae859bd3958390b5b535ee915edb0588bea16de404daa5eecc78b72a5ae521484ad7b02104dcc19b30ab0abbe86f11fc9f18bae361ae3f113f23c971642b12faaeba2247f0ff24240d6618dece738d375bb55ed52969f5122fab15445d0de07e056c5ca665098b86cd2b90d044a60f6e841b8af7f5e3d5fb39361626f72d2f5853888982d9d9b12788420c6bae97b48490a59d261f6a8a4a11f46ba0f45c34330c38c8bf33f8a0d07c649828b320e2550427bf65aa0ffea14fffeb39bf2d1ab3c992b90c59fbc6bfba92a0a6c12b51ff5c64c7acfaff606d5d8afe7ef8ad161ea0f605fb6685d380fb35dcfdc9d3b7f8e463ed1ff9eddcd6c02db64165c5d32619abc33694b3fc04e7fa35087342f77ebd196e6f779700f975f81668e76ff7959a3f74c7e4a99c1a3f27062a3355c83ec38afbb41ff6817c54cd530e423c6cb18f50b84e797d0256e7e9fb13a4766d7412d0639e99b989ad95c2ef823a6e86f1aac33bba60afd1e8cbc47640655a53bf4f3754ef97175949ea74b03b3e5a6378a495c7209dc98402b2a89e2587392c9fa9c1ff9c8d0f624c3bd885983d25ac349ea60f18cef08fccf23bc5ce43733be07f85cb5a898207dd179bae9256259018cef536baad949c524e0293102fd0e7b112f1be9bd60fd5c718d95df45eed6f76b31f7ae6bc09f535c807d510ac33373e5c0f55b2e93f882ed861cfc2590fe462c99fa06186cf7c0e4602930e8bc54c4559f3a5aea6ad6e7babb7de5b256f7cf34d153067ef3a472e3bc806f63432a2748159e439fc0192436d8559fee993f899e27827d4fb2e104f02ac25b603b04b2c85139b46c5c870eb1a4e187674fc6d6b3b428ef5ee5566b1e595a073cd0430c5a73fdadfd572dd33e26aa908b51283514de5c8c3', '2027-01-02 18:28:11.016641+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '60d6ddbe0569264e7d0b58331ee27585958c9b51b724c802', 2175346011908642389, '2027-01-02 18:28:11.028677+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c67a02e7e01b47cf64de433cdaa99bc6a7ae718fb1808b8218d8d4edd6b19fdeef2e14a440491e4f35b43cdb4da5a55c0320f4f16561e6fe4525230e752d0f854116a95de9df124dc6452d3ea248ecaa132c049dc4dead5772c7b323c6f9aff8eabd3fe3deb2e1b7a0cc9dd3d4449d23ac58835', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce2', 2903442013748795376, '2027-01-02 18:28:11.053039+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c56a54a50935ff6524de3575eea1514436d73e30d2c6af5af7f3769534873068246bec36824fd080dfa8c61196ecc8dd34acff9da54853c777265e974f9be09e74ec9d64dbe0d8922795f85a3ab93463d433a130315abec6f1c18d260963b5f4c', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '88b3ad929833e59844afefd12f750a7c958c9b51b724c802', 4622693034865104604, '2027-01-02 18:28:11.066716+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c112a5371f27e0e18d84800a7b196b26b4372e38e8416537239ab6e71a8ba18a7a8ce2b1e6dfa4a1093f7db75d05667754c2bd4848e583e0c6cd21d25bef4feb8011b04d5fe3bacb3e3bba6899e972b7ae3af15ecfe928bed05dd2fc454fcef7bc3cf8c778df5de1bbcab0c73c5908e9742e23f4080', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '4db9573964a9a153457a74995b239530562b0229-00000001', 761621840804692296, '2027-01-02 18:28:11.068887+00', '2027-01-02 18:28:11.068887+00', NULL, 'first/default/stripe//payment.requires_action', NULL, '4db9573964a9a153457a74995b239530562b0229', 'eventlobdscijtq:36f47f6139076c1e2d3fc0f9e8664cd7', '\xe25bb20a7c59e85386255ce090b1e81bd428f4fe0c6b94513bd21f0e81d564974d9b86b28338976f48c15fc3b5790a3ca6eb651e081fb5f3b9cfc8185d473e311ccb246562aaa52c2bed9e3854fdd84f991d7914e5d90ab884ccd8a0c89308023074db34ac293baa4d940505c6fe031200b5b63b66d75883a843dbdcb2ed4f63d8dcb7111d2825938d21e520647399075125119172b700d9b14547947418aacf3454ddc6577535ddda67d2d1be7dfe6dcbbabe4ac9e38c1b4c40b84b1ed6f48c840b05e1d7ac83ae37851580200af1dd1dc3f2afb22059be66f4961f5a095313cc9005801c8c9f43c3e17411e92380bdf69fc4ff8b782a1eae8ed8cc29f07f9180d54aa19b9d4ae374129bcfd17c66c51a7ed0caa78559ea282c7f2de1461fcce10be461d546fcbfb83c83d0a115b12f8a30b19bdc1892f631891c2883c4716ba36062a678bdf99715653edf927ac83df521bacae05aa14276645bc44b8cc2a18b439a583f3dd1243663627ea26ac56de71ae81bf70a0b490e999978338194780b11fa653292274aee6a5c9b4441d28e6c203994c102279ee10d24c4e855d5954610907dee3e0ac2466df786d6c9fdfdc2e78921414ba450f3c3bbbed392c30b75d5ecb643d81922ae202c3edcdfb8042a1ed1988d5e8c771ba62f0dca8ca69b65d42f5e03bc2e3873cb122a01a5cf68f19910a43c5a7e234a44fdf24d383917d1a01e471cd21c87c7f7cf92b9be0ffabb80e79c20697c3585c82fe124f48c173772bc067085a2cad7a22a9ea738cbec35abc4e29830a29883989728d8300303fe5fdd9e09d808a74875a2926b49cfa8f756997e110db70a8658f3c3e934d24b72fca495ce621f46b55a073ff6ee6d92aaf3e020d6adb740017bd960e79580a0a5b24af685b590c1fae4345ab6f8e8517a8135438360dac7ec4f71e254d32c0a902f48b0957970193c8dfcaa744f1ab5e13c5ac1c2057e9fabacfe30eb7607af75911d968cc4ef8dac01f1bfac8401c7d569e36ceb3a85d74f91c4fe3c65654dd5c59f5b80730cb09f6018724e85eec508facb8358d1aff0ede36f3dd2f6d212f8167e9550edfae95ded4dc7a468fcc82354017c75a000fed4684cf8859a093467c9cf30290ddf9f770be9c48df3076bebcf853a0d6aae0af20feb41ce96b55b302bf1bbba016ad160ca91414f27fd43be90c510023b1fc6fa4ecab0bf591a2eeb1015f7352c746a6897f812cea0776bb345a21ee75df0c762774d760b44b99f06c681650932dea3e7cb72b46d37b37980215d99175447538d5e15718e549d427854c02a5142770ebba437fd502b4f2dbc979bc74064d15a', '2027-01-02 18:28:11.068542+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.requires_action');
INSERT INTO idem.records VALUES ('paylobdscijtq', '4db9573964a9a153457a74995b239530562b022986e1b5d0cd65e7681ee285f0', 887208903796612066, '2027-01-02 18:28:11.068887+00', '2027-01-02 18:28:16.062887+00', NULL, 'first//stripe//', NULL, '6eeb312fdf489241277f2568d7ccced4', NULL, '\xe25bb20a7c249b7dbc7aee7a5b979fb8d2f930275d952bd7ff4a2889e900087e181f9d9d1296c4b97e683e9b75ad0451f7d1c617e9c11349e5e40cff3930c7615cb3c7c3a3eafc71574475135f326d21ae4bfdf36e7b302a1e9c3d76d96eefab748ae40f03205c2f4fe654491cc37437bea6f46f837e5f0eb3686f327c7d1d91b3e7c6ce2534e0b520b348be0b4592b794baba8be43852533398e246cbc09b608cc7bc422fb3b8bad79969ae23a9195b902a6408f2ea82cbbfa65e2bb5a9625f3a93a71b0a0dc6fa3e994e5cc3a77dc855aa4414198043ebfc5832606c938f5c6ef475e2989852a3194fb41a1890553befd65274b951dd4af91e5c0eee4615b4def17df497adfcadd19647ca68b3cb469e4b533ed5f306083ade71623644a56199921576597a3f6d710e9b64978c9cdeac7662b87db64ab555b5696299d363ce1418b852df5e0345a4637e116ae61c8e6e4f3e4195cf746896d340997aa58600983d86c2906e0493b0eaccdd7c06c49623ff837ca8750805429ad64e23d0c458a27d9ad32eb9235fd85929d7452870703dc297d7de24d8befb5f7df6c3fef0300e423823e23a4876bb3e52fb47b3902a8f94e5369f339239de5121f8edfc9903eecdf47ac16101d80cc1cc23a1c966f667b76477ad81e78d5edfa1985184b836efea31eda77560561f64f3a20c24d7ec38338ec31ea4d07ac1b991ad654af322da37c95d176a65ef5d34476028267e294885e3710335e8a7fd5545f9854599aae388f3b74e9bb3df4c0496c6c170f0c47b891ea73ed1dca3f97f7c51430820445f06ac0eaa895c68b4e603be996fb9f85f957cdd5c48d31ac8ac50a87f475e494a88daed18bc50f74711b44182959973e23ce06dfc3d7538dc4bd789e168046d03a0084b5eb1a06451d27aea179c490b130ea8f0eb6b135797ca7fc013755e674b514413db20c37489550d438f5d64e4b29b2c16400c0810fad8f633707697418a1c9dc91ba720f1b4850a54a7b18e2dc544a3a16285fa82d86251f6f9f094d1ebad6f669bd2ef61fee35a3c17182469094411590c2cfbb13cac8deb9dba4c4b6b204edb33f15aaea1af5073be5348ad6f931c725c252e8b795db9e95be5d6204f5d29cda82c61ac317152bef39c2c325ffc76187d5d98755c39daa1468bd8e50e42d39a047a6bd2e5aecfaaa64df2f4e8deaa3bc9726e42e6f67d2366d1f1921045d5edca133b044c7637a41d1a657f16f2fc5b682b7816f08450a4de1b6ac2a6bc080e9a9f3ce39e04acd3799f479bcafc91f558b468c766f2d1fbcfb86b495b0d9ebaa9b6eb9a1f2f0f0dd73f37fa4e744244d7f0e3722a74e9c186818560ba794119b2f4e2dbb242f85381d0bd4e846eeb1a68d217639830e4be02e46b997bebf65ba280c6293e2783d11a0c88b375ea1f07ddc9eba62fc1205216706a4bbcdc78efeac34bc33da68df6df83aa19de3e1c30206293ebc9068b0802c81d63fab7017d265568be20419251896ceccea2d2dfbe91947914027af3c77fbfaca6b81d3df4ebfc9171', '2027-01-02 18:28:11.062+00', 'requires_action', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '4db9573964a9a153457a74995b239530562b0229', 3706561484333229859, '2027-01-02 18:28:11.068887+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7cd7fef342c0f6d600594b8ffd2653eb29c125e27720faa6868689e4e45951f307d81e57c94e7374ebf6a97b721623f3e7f07c254a0dae0af2dbc3e300c0da9a89b3fea27fb45e9648deec5dfdcee41a6929f8b1', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce2-00000002', 8657051480792791928, '2027-01-02 18:28:11.053039+00', '2027-01-02 18:28:11.053039+00', NULL, 'first/default/stripe//refund.succeeded', NULL, 'c9d809a19d33377223c0b1e6f23290ec059ecce2', 'eventlobdscijtq:5e8df2d668a0ffca727ccb8b1a6475fe', '\xe25bb20a7c0b1ccb793afe5f5a0d69373a1988e69d6dde86f5875a9a2f01327d5330f69cfc71de706b9603a8787db4a8459014af80a46504429ec9138c2a0626e6e352d9de823505718a896ea5f53b59c0ea01c04016ea8dfc33e6c0f775a084433efcf397d96cf9ff117c6acd92cbd37e597512bddf4dea322e6cb0b67dc9f391ffe9f646c530533088de61c997f7390c4a62d112441c6d47f99b02f9321a3b95d81671e24bb84d38276bde93c221d8f095b7462def67b6eb6240c6a254b8754548ef35c8dd4d2e58027e8f39daa68cc813ac4e13453bc10a29ba503fac9059258df5b3322b3eab83f7ee21ed5c18cbd0d605d735660121a466abba838591730ffa9676e40a691628777e19525c5eb473e283f4aec6a78e0410744533db4fac96b10cfe9edef21aa2c6137943b2309bc2bacac0750f14a5e4a817bf2ac6bff9f2e773d9180093b48deb9f9d60b6bcf3b8374ef6dca2239f722596971bf5d2dcaeb2fa2577e30a53b2090221994829ceb9ba1196686e2a1713cebff6f75d8792feb2cd320bc97c199fc7ea45cbdd32956d07f72853457221cdf053871e7662ca832c47ea188b0e5321f2e6efeac82639bdc4f89f2198b3e539afb3a66c97e7dd6bdefff6c66c52704dcb52beb7b44da2b8f202080e83f3bb8818d9830e3cd7d464f8e0bee365ffa08962e511632d0b304ddb42c444790aa0da60b42bf4973ec28e38954429157645b73de1362d78922172be667b6e8c895b077dbe633f2c0205fd162172c34ddd6d65c673bd3f5c1b81710950328e149fc25f8b534b1b4a5826c2b1b698aef4c03d98c5b51d63de88569685465911fc7ca3991ca580de136e0cfc0106bcf9bedbe2b62e3c197c70f43e7d118c67cb1fbff31691597c4589f505900a22c4d72552b7005109662b1c7437b68121e760178b5af565228ee5d2d3a601309fa3347dffde6b0853ddc1914ccd173e53c47f4392875c948f43c711faaa0519322d6ee5d0a5b3a2494b3aebb6df77624dc79451ce4a21dd8690bdf5ffdabc7b58e274f06a1db9773b8647e72bcd3b6f54c1ac83a07b97c78e8ab736114c61eefc1e9221ccc5e52d69034a8f95df410775a7dcae1d7ff4c3168f550b661a07365bd0d0ebedfb46d27476f0943923c5bf68c86208f0f3ebbf06449c605c06fdf1efbd52c6155ffb84bb17f9b4ad0ffe526cfb6eb044a212ea88bf7bcf729a', '2027-01-02 18:28:11.052688+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'refund.succeeded');
INSERT INTO idem.records VALUES ('paylobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce286e1b5d0cd65e7681ee285f0', 9187144757911758710, '2027-01-02 18:28:11.053039+00', NULL, NULL, NULL, NULL, 'e325155170fca517a25a43886b3c7d50', NULL, '\xe25bb20a7c423e9f597e1caf863bd48f35624ad2af10a2f5c97c6cd80580e7eb98194246f455de18b75951a98bad5055b63823d541f7be5f2282449b221226ad5ae8c4a00a056b127293dfeb08dde317c17c2b72b008d357b855563e83181c22dafea9d2636988d3c1d3fd5d2af9a2e45865c1c6f2160da24d32e77a7624b3947e7083688d5ac227956b874ac9c5805833d42dd3ebcbaa166b5c13bdfbc26aeb9a1c59c59855321f8916af5ee12b9c4bcd1c7e8b81a85280799c55593f8bf53b4a0cd7f86c24633315c8318f4e7a3e8cdbfa83ab9910622dff81c0285cd6bcaf76011956e1f349b3d5cc79da0c32569a82e2f151200bcb82066a984c279ad4cea6db4cbe58770ba5ad4710f2f824613ed9321ed078d373ad44b9accb0a17509fefa21746e46a29f26a161d7e8b8bcfd2ac7b94cbf8d2c6210b97effa6c7af002f78b87be2ada5923a76fbeb1e9e0da3c5bdb2832fb91ff48f5ea5547ca48d2fff5ca975d1e69c04e6b36cf4232767b6050f862029bde6fa5526a785e73b1fa815f324d9a68126698029a5252cc223bf9fc8f3216044f7c6ab8d3713dc36bfc94c98951e5ce4fd86ccb800fbde194d73f5dedd429469ea1aca870a311c6821be8c5af5ce0f4767ba151078a11554630a72db22bbd9531c8eac4ae5cfb65e1a3896cab3bec1b26ada6f60d048e4ba7f6d260b86667f0901ec04a992e351b1a2362cf56eef5610ce846bd582087d6d1e0f58c3f356945f2c29d26696d48cd3290a8248f26f9740819376bbc9307478a50acd278773ef12cd6033c2a926d20e4034fd19eb165cfcb1f9257d25211719320bc01a2e8ff19ad5fe02a5934eb79efdb86380a922358e7da62d88007f87cd0aa702de46e01e318c0369739a3411c8882e124890de1b757d0104e0a81ef3279cce95c922791b16083057c6288c4ad85ad581b93718c7e606885a4e92ead52037206479b61ee819dd7cd8568eb50ab3f4ad33d6f6449dc53c6460fb3a29a63bde38abe877ae47c92c9d04105aaadf41209cc3bded2ea3c923d1ea9efc384e48f199804559ccfe6f8f4a67fb8d6dbc33d28b25ad6098b0a1ddabd4ea91c0e9a6be5bef832bdc892377c40047326660004beb35822b6d45d506c958307672f15c57293713a7dcf9986ee9e3c1238c9eee12b53535a75117f3ecda9a0d0b3fac061dfd6d7ec5d39a232810147d6c4125e2df11691f78c712ecc973e203c116e5b98877660ec2ad6c97aa09203454da1bdb1dd2357cfbe571f45a81710bb6fb9bcc817e9ae2077c37266008e76ff95103f99676d85139e5516990c3e9d6dec99d05e782045ec7f5f615ebaf9d2c07e9847bcef93099ce7be06ea99407feeb5bc8d48a7c59e2263e86a6328fdb008a8e887f9aa47e3ac450563cbf7e5b3d719ce731fc2a6268fc765c6bb', '2027-01-02 18:28:11.002+00', 'succeeded', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('refundlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce286e1b5d0cd65e7681ee285f035c58467f12dd83c5e526d6e', 3125592906576273043, '2027-01-02 18:28:11.053039+00', NULL, NULL, NULL, NULL, 'ca5f68cecd7eda4ee328cfa093fda378', 're_3', '\xe25bb20a7ce8e9cbac3bbd1840d7abe50f0a64a3c8af04e71ca7396092285d9c6ca01fe4abcdd65305f848245da360be1df79ae224b5bb065f167560142dfd069b112442056f6be09b1894cff6bfe3022d8da8a8c937c60aaa3e8e46ab51fb2e573c10b910645d0487d9ad63d6eb98ab3e4a2deafd3f4ced159a56c0b1ca377fb7927dc48b98ff99d8df006a737f3b7eedf21b108b25b953bba5961f98ff565163404902e7ceb79f64702af926c994d03c81d874721e2336f56569809c3ab0dc20d93b3d79396a9609b7178aa580e5377200a74b287e8b1abb820f1ad0219794a4cbafdfc967d6f705dff03d91e639ba8fae9d807f6733c4a066fb119ce0ad811b9f05984a900bdc6d831666c37251b6de2cd88fa9cd688430863c1d86376d236abd07709cab0d59ef0b4d65964794eb8912b9e36d27ed000eb4f0e3cffc03a3c00d753193e6c01f62ff43fb7aceafaa268f5dccf48f788aa7b00d61b1a3c8edb340058b2680fd34664c17f2f66fcea01181a80291cc9da1b72b0eda152edba2f8e6e388bf8c86f31aff07078fcaf828b5bd2c58b5893dcaaa7eb2fdfb3379a659f21a1edd286ea98a60eb28f6e3c39dc017d971dc370d1fa1644890c1aeaf970df1b26903ddea57843566370b0702434119314640d3a229e2ff63a8ed824395d4c6f8163e8d35bf8bed1997e3b4f8b8805664c30580b550f71850ca8c671651fc6494477b52d63feeaf42570fd7e07e5433025b8b7e82d46a458c9a6cf8d87c81f0bfaf050e76847b0417bcc3e178f3beb06ac35830626c439977ef985b61c2c1f47f77ddbd25f179b4b3e875af405980f0b9a22a974acbf62c7157e2fff31e8b06b13ddf8848ac586194ba6daa534a0d0431a0a5571d1f64dbefbd974c4513244f2dbe05b9cde8c487be75371bc9678575b8c483e9fc7efc24eeb543f4344be6bef0c949fc3514c03e34f525ca2be29ec0b2b681f57677bee07b94762963f0853128a19f848bfd7e', '2027-01-02 18:28:11.048+00', 'succeeded', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', 'aa6a08fe606404c49c04fe2e86218109153c328f', 2307668502674794669, '2027-01-02 18:28:11.058024+00', '2027-01-02 18:28:11.058024+00', NULL, 'first//stripe//stripe.payment_intent.succeeded', NULL, NULL, NULL, '\xe25bb20a7c44015a9e29f66aeb92838adbe538620eae922c8b6e4356d69e51b18776d238087f4507f9b3049d9b01676d68c279d73a7069b9d1cfa2c0de9742bbd90ea422e642d1da3aef7a79f2124e947dadf10f747249f5940a9de798cc4e441d6f8f87a033aea433654ae0bc619afe1befc4ce35b1b5ea1b0ab51cfa0153d0fe5cbf44e9a6c3d91a1a9048ed37d27f83347e2c7af2e174072b3910991b62342d73dee81e1cf857408a3a95cec144e20c1183bd53f7bac3a5338937c043931b4dab38cf4cac2956e3bf678ce017ed2cf3635b8d1e7f356db373d8c1a085da866153b0d757c702fcc9d646331131a60b4553e776af074a71e9fda7a01e3873b9ab8396a0691d270a693c8fc824a42701b3a8620bff87f698e5cbc3ab02dc566fb50001256a890ad51c1d366973b0e42818c0b68b61e0eafccb939572545045b118ac1a38f7124f7cd00895ebb3652ef5a9a7716f60d37957ab67618ff3154b30ab0b1074c50d2e8fe390f8fb036f8485f6075b75d2fe3cf0f3240bcf49566cc42852edd58b68caff72419bd120af531299d11ba1806ebdbf0b83648479240f678b067b034143f23ca6f3e8ad0d4f6684f85777dd1ee31d71646543d7472812b5171a6311b2b79d0014d6608b177dc5978021d1f68f38c5b21943c9e77302a7ff9b89ad4274a6025c22f03260d08647ad69007fce7ae99f85f887c71213d250757dbfdc93d66ab94cfc73f122baff8a674d088e95872874963c4a827aea2bcf21523914a16f0304b971adaeba14a4c16c1cb9fef4bd5ba48159f48673a28934c46b7774967abf47110ce03b5edd6a14fb4a25b9fa6dfe827eebca2512158fe9723eec433c438d78d1ff5e1fb3b57053010a9aaab365b9fadcb775d75e574aa7df215b57f9be35f39a8ccde5b18879e2e185056c59e63f37506d986071496c66be660bdecddbad6a55fb14c897f9ee0a5e5321fe39ca117a00808694176ea7d22cb411f8', '2027-01-02 18:28:11.056553+00', 'queued', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'a205650a5624bcd4ac4ec2cd6f320ca7958c9b51b724c802', 3757540489340702508, '2027-01-02 18:28:11.092901+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c0cbcbca9bff7bcaf6c108d7f52aa8fe14057a5c21c4a2ab03fd42e83c2d430418b2343b9ea2c07f4a66005dd62df2b41fce0eafa03dcbd6fcbfcbd0219bf03a240a87ffe1c9960e524fa254c75c15d787d34134e3e4054e9c317ab909a32f51f26226dbb0662ef274439222dcf55e3b5d9652b79', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf886e1b5d0cd65e7681ee285f0', 1268561923521059040, '2027-01-02 18:28:11.101401+00', '2027-01-02 18:28:11.967401+00', NULL, 'first//stripe//', NULL, '71ba37352f194b0ad163ecf783b7326f', NULL, '\xe25bb20a7cccc2a150161e67c7c54d96ae186403da0d1618638c4ee5085903ca6a702e45d6e1423533c1c62763c53700b27d32c2b7c9e30e47c9598e6c0549b04632f03448fa224da6a4fcdecb98058fd12e1cb049c73bec7dfd81d121b11576329f0e1e28ae873eb9156c5964f3634f2f841ea6de20bf4cb148d21aedfe84a3795440f4a5e8b889a4de87dab53eebc3b17d3b110b56e06ebc2b85d11ad178ba9f15497dc8ef7356447e1bac06c5a1c998374d400e9395076305cc4e867145056f24ab670d7f1e535e3d55943434b8fd8e9774225fa4f6025513b2d987919c300bc98b91959f7920c1c6b973c145a1fa322e9d69d5a767a459a6b71b6fae509e6dac70ef28978f16db5c91a345dbd26a4fd3cf5c8faa71b635ad2f3499577f1b1d26caa262039b8162b9cb655751d8eb57995d02a971c9275f069ca08b6ae42d5c27c03b8750cccd52d14668496b8843d3ea752dc6ed43ed6c9f1aacdf92cf3e8c69b34283083391d8bd78fecc2f1872f49e054f1032cbad5402ca11e87546124b42670941b0314d8347161915c1803d31fbec6740b6b0b77c3d781e254a416c4638ecdb77b5ad0e7df7f27f00d3f674077e15a004be00f892c2cdbb9791551f0634eac5f48ca40b919910119dd4b3f5cbc5f3a23300cc6244975b13199cc1a7e7e623cc12c45289d427a139019c7549b10567b72b3ca9e22980d6b3f65c31383ad1cf92f3aed2a4b9889e4e26d685cc92475ceb28b9d878498a4e5be02e7bf628459b91ad064218b7a231b59adfd2f89be306ac8bddf6627aa2b2a1aa70334ccfd3c773c31e0fd14012019586a530ce6a45fde7f8a715661b1b839f0664e8488ebfb1297ad4f87c37bfb72065540e2b30f4f85ad7c396fbc1b56830ccdab564675249d7327c7b1184dc9eab9b67806f84245ef5e8e6df8041fc3bcc31ac897fb0028a60ffd65814fa514ac6648aada66879f45a9cc17fc93cf86a199ad0273c6a5bf201728df59f496a2244b24e9eac4fe09836f0ec04e20d98fa72b629b46bc88f0c4ec20df99ce9cc66ad26a30356628f30320103094bf28e532336f22ba2fc6e927689dd020cb81e1af59a1214b389330f5016b8c7e295809d7b410c68da2bd68382d1b5ad2edb4a4cf6dc125009b074d6918bedefaf4bc6661c590af5e421fa64f4d6497c33c622dc050f937ba35feec99f118c04f687e71e2ec3d1f4a3bd6b7018a692ac2d01467b7f1a566a469a61a67fd60958c0125fac4e09fb0159d9c8f7fc80ee16cb16f188b141de6d79b6cf53e12219ca0dc450b63e2a420a4e761cafe001a05afdf354c161cef53a0dcba8216e8615523eeb59999e52181607b21ea90ad808d3f1201e8ba314ab953e8624620325d360bc89e8477f9e490cdc1d9aeacfd30420', '2027-01-02 18:28:11.08+00', 'pending', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf8-00000001', 3690887464064038512, '2027-01-02 18:28:11.101401+00', '2027-01-02 18:28:11.101401+00', NULL, 'first/default/stripe//payment.pending', NULL, '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf8', 'eventlobdscijtq:bbbf8bf54e886c5de2469b420e1ba45c', '\xe25bb20a7cb6893b9447e10c96c2248284aa61f21a9ec34f103696c550b816e7fd46ef2a623288f9f4b2bc1a398e22c309589c9917651f97bcb50774b636387c06b9d69545772d8708bca018372de7bf85d71bdfa1b73d6589bdbedc1ddca5637eb6942c754e56448e1ecac6d979661b3b81aaa67c043d5f87f6852ab1f225be20dcc0f9e6d245a13a9670ed72bed7f9dd363a1bf1b1d4cd1d635d3b5916ac63d0716bb2630b2a7b0490c8126ee9561c9e4908f3c65aeafebd9ac0e10b036474e20fc1c277cc1e9221bb11c038d4abc997a02da53ebcd4926fdcdd06f3ba6b3bbf6a0963b7214909008892e678d91e8f12ec0d4b609dad7322e6c00440e55de928e3ef8e80b2fe7475356f306b6d37fd997a2e0fd3aad51aa3e0e5dc7c41d716aac02ef91a5b76d5cd3d1e1c1450280f45c8a831cd6f594107d37822e4b58394374ae6630ef5fd2850d06942e5a5c7f832f3d68d2b3443f03d1db9ecccdda91dde961dfda0ecf9659c9d1b13111be976c338ece230e5fc73ae3c9299b7fe826aa43ce878af187b0fde1dcc45f94332ee4e08cdcd870c6e22602f7c3aee7888ffe865fad663998e2ccf30d8a12197c2c9e0cddcad63442b8ca26d1b1361199e24b3b2c51329a195e365ffe84cd190572f3b2093896d8e4754a71a7742907a55cbd92b2d2a6c9b1c09ccd81eea32dfe725069b952c4b430f787450d66ddab02867ddbe23ac718bd71d5935351fdcdb3aca7e12bb0071c071b23a4a7ecb44f7297bcdea34dbc4ddd4bac78420da125876e2b25f917a8e6655fd308176157eee1f172eb9259d128631b9e961a272d8fd62d9427beacd71ffde586fcd83d16a12c1f172249f58dbe853f82f724af6205c1bb6b92e1b2dd457c39d4cc263567a35ce9c81df33e17f047b1fe6f0f8d21854b6769cdcc6f7a56f10af1b13379375f92ac41d448ff3af281c540aab050b69c44ca83067e4a9508c5b786d89e17833d96078c212f867a66ba0067482ecfe1699ae15a638f928809011e915718d640790289e26e365c7eff4068778f8a64e66ce9881a1afa9d36ae69b1a9c9cd2592e3a158dcd9e8f831d271bbce35559ecef2583151bdb76b3b5f1c5887442aadca959e8a0669c33259c1f465ec31d441ea1beba92ff85a220c00e451f2a651ed21e8006e8d58a7343529b824de918cfa0f0ce8f3239df', '2027-01-02 18:28:11.100574+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.pending');
INSERT INTO idem.records VALUES ('orderlobdscijtq', '9b759fb99c248111ed1ff89212547ce165a89acc', 668583750640748232, '2027-01-02 18:28:11.259471+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c292480814b3d48d8b6219ca9a945a95e279c2873c76c0b0f64dc429f64cb1d937458d851cbc6673f96a4e16044ff32ccbc678d6aa9d4be380c98ee51af52d097dcf7be2dd13623264ad46d344ea9bea9557d29', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '9b759fb99c248111ed1ff89212547ce165a89acc-00000001', 7949221582159150018, '2027-01-02 18:28:11.259471+00', '2027-01-02 18:28:11.259471+00', NULL, 'first/default/stripe//payment.unknown', NULL, '9b759fb99c248111ed1ff89212547ce165a89acc', 'eventlobdscijtq:11d8979ba7381d79e99ef3b93a17c138', '\xe25bb20a7ce13f1d763307e65a3cea41b601402c1ea73478753222c3ca00a0f5d2909a0cb701e2f400188c4f588ad3a58b4c62bac124d8a55c9925c5c12e92d4a5277efbcaac56835f7272651a6728948272e0a462ca0bee80ccaf9d42e542357374f13db8c585ecb4c2a2c5aac1fb5f6e6e455ac1f3c8a976ae2a56ce7d09a9674d5161362aa9c82d3480c7f24be15873b7953809b4d898b90e75bbb644e7eb2d7b9f118885bf7d00426b8cd1da437d3e6ea4cdf25e223e130755f9492a7a7a64e6940b5fd811ecfe79bb93f288ed581c7d97420dad1df654bd0fb7fb62ca38614bb5d647c77df88ec702f320b7ee3da6816150d0f443e198388083f7eed4a153e4b5db0bb782449f486491301e423185cd9d974565ac2bd39d39de74f7c620609bfa3b96a0ea692a3095858cf5471beae2053a6c8f609c08bc2afd4ada5568fc7cbee9fae9464848a9c9aebd357b1109886bd32eff0ae4f7037da8520cbee94f74f5c82f86237012b9c193c62feccc343ce1888dbe298e4dbdeea5a99057da28b171ccac0e0a39406ca35311624ebb87507a25e9ff761662096c1e78906c69f61637bad10711b7d482b74c1ca8ab9cf558ceb4dcc148115a4d803829a19aaf0572298a5782a00154063c43974a79e515772de3c01fc7a9ad38efd6cd72863320aa9a620f8ec3234bd0f48fa660d2e622e85d932765ae7a7ed395a989c44781c45e67366ec520dfc22080f55068a06e63d55dd5a2d8aef57a4fff0fe3749637503c2a5ce257e2c5c76d949c7927e97861ec75ec189819ada8212849bb2e73ba58b20354872eb44d9a9bc72c65dc5a2d255f843c3d30ebe7fa806e3b4dcd809752ee35c178ee5bff12ce4b1134d00190127f4f8fc51b5e73efba8ad88f7401eec2b84c555194bea094e34c37ae52fa8eed032fb184d19cba8f5b80e221fbb4f4f4c26f1df332945da300940a303703fabaca78f6b4e9191cca92d274b2b57c20b50c6093c0688f1a2f1c86ef3dbd8281ffe771dfaf77cbd0cbe557ba890f29c4e05230c8da866953369dde750c8df6f681879ee23ccf45d6212d8c44ab8aaf254cdb4da5685bd13a2721b03c11eb2582a5ccd798d6ade239bb455937a4ed79343288442565577ccd4a0abf75b4db18d1d8e0b2263a559560071e98e0e02b0beb773d37a007a5f572d045df63e9b8ea', '2027-01-02 18:28:11.258813+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.unknown');
INSERT INTO idem.records VALUES ('paylobdscijtq', '9b759fb99c248111ed1ff89212547ce165a89acc86e1b5d0cd65e7681ee285f0', 1393823588862720960, '2027-01-02 18:28:11.259471+00', '2027-01-02 18:28:12.162471+00', NULL, 'first//stripe//', NULL, 'ba7bf813e0cd1a30e7fb8394898dfba3', NULL, '\xe25bb20a7c4da2b3c7546559388b785757a83e665e7ddeb5171790c137e630f153b8b20d2eceadeeda00016082291f205a7a0d5b19572a8b4cc10b63427dc0531f23ea29756993cfd670c636ad09dc5f6513fbdd0f3250dc3f30c576a308dabe9592fe8f86dfc5b4349cf8e24cdedaee3fde442e1c99ccde4d0b1967527682ef970a6c3261270d7469d3f07f54e4c5ee225cf23f91c7bc0ce467e0e7a66888a46525b74dd49b30b95b24d46d91d8332e4f2adc06c1c3d0a63edde88bf497a763868ec43eb2799b6c5f5ff2fa66be052630cfa02bfa459936c31d0971a5a813ab174850137fd97bc228450b29e14e6a52b9169d9fb4ab0e94f8ed88ea6feb2474b6bb7c8e35e8c6ded7ea01b8f6314b9869a68549c5e9fc9ff9af24f5baae0446028434494e18fa7217b71bf56fba12e9b72b91d937ab358a4c33ad7b452e555fdfb4fb6aab29dfc49b4511f5f9485ad1f94f76f5a3708a84fe047c48efd8466c177b13d07e91181686fd4ddd9db2fa5e3d5f1554c287f31c68160b90309737d5091fb15482ae93e265b6902cf659f53d0da199c4e6cdf47a151b0ba6f910f6c2b13e4051891cbecee4f3a25eb5732c0a0f50a74d29caa19814ce6fcb524b81f3b2be09a97a97df330c268f3da362d48228b5ee9c579760d8ca1b08f882747198002f146f98445adfd9ae2318e2bf0e5044f3dbd70b349f526c4f6a7357a28bd89a9d6da9acc78ec377c37aa36a029e90e197e5b9847040fa455481c193c24fefd1d6132b03822b9e467519fd976edb551ee5b79ccb975531d7c2ecb96f6cae6082578d77ede37ec43370308c0e2805d57cfa905c770a5905dfdfaaf117cce13806b13748d24641d0cc68fcffcf6d1f0c1c3dd7912493e517460d949bbd5121cfa56c784d09734f1796153d0b4308c0d13921244dfe205c68795491156a8e8541c0f418493bf790b5426324b49ad470e88d2956efcfa2b5810bf9d7e2b1bedecd7655e6881f827e15c38a7a957391937c2092f0eefd571d83a38b3af372f85e18cc4a2e2308458594765e242a946b61311963a0bc9f2644790c0fce7609d9625c913c61175919d3b01dd1f529e517f1bbe54088223d4b5e4772cf30ad75a18432ec7055b0f7adb57d786d6f48b1cc869d0d0320e4bfb37a3077f734fd5824d16c75037a2f5141c07b0ad6503e9ad8beeb50c36ad259a5e1c0c8a86223c050227b51ff834834b5907ad03931004fed7532f109c7c2e1b65e98cbe31311b7dae63cc70cd875243f68d3791aabb41a40515fb47cc77839f916eaecde1b827065b365ba2bbf474a8f1c4112fd11f071ea23df83a0e1a602c9180af08d5d691bbea75d9ca10cbc16da9fd2fc33f05a5ae5488fb0aa', '2027-01-02 18:28:11.103+00', 'unknown', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);


--
-- Data for Name: request_records; Type: TABLE DATA; Schema: idem; Owner: -
--

INSERT INTO idem.request_records VALUES (8411531594174651272, '2027-01-02 18:28:06.639516+00', '2027-01-02 18:28:06.650895+00', NULL, '2226-11-15 18:28:06.650895+00', '\xade176a395911fe29125d204e956d24741a2c31c', NULL, NULL, NULL, NULL, 'done', NULL, NULL, 'POST /orders', 'u1', NULL, '\x020200f2e2a2bdad34c90199013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7333933376562306630636234336437306666346137346666333862376630653965613737313137313031323365626236623664343035333037393633313761610473686f70027531066f72646572730866696e697368656404504f5354072f6f72646572730000000000140462616e6b087472616e736665720000036b657937044c696e6b02043c2f613e043c2f623e0c436f6e74656e742d5479706501186170706c69636174696f6e2f6f637465742d73747265616d0000000000ff0d0a66663634383239396362313932636461613937333762336332333435356361313535333831316436636464376337366566373565383339316338613634343363');
INSERT INTO idem.request_records VALUES (8489602570887339568, '2027-01-02 18:28:06.678632+00', '2027-01-02 18:28:06.68563+00', NULL, '2226-11-15 18:28:06.68563+00', '\xa01412eea913568eb3e10c99341406fd819e22c6', NULL, NULL, NULL, NULL, 'released', NULL, NULL, 'POST /orders', 'u1', NULL, '\x02040096e3a2bdad340099013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7356435616534396664633339373634346563376339333039383663383237636665666536663530383133613333636339616139346464393237363631663633350473686f70027531066f72646572730872656c656173656404504f5354072f6f72646572730000000000140462616e6b087472616e736665720000036b65790000000000');
INSERT INTO idem.request_records VALUES (334561104333132795, '2027-01-02 18:28:06.686608+00', '2027-01-02 18:28:06.687796+00', '2027-01-02 18:28:06.687796+00', NULL, '\x9b759fb9ece0c03f7b4385de71610e333b413161', NULL, 'unknown', NULL, NULL, 'unknown', NULL, NULL, 'POST /orders', 'u1', NULL, '\x0205009ee3a2bdad340098013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7643833306639653066613035613132363830333266336663326661386230326537626331336233373633663834373638306533343861656237623039346637360473686f70027531066f726465727307756e6b6e6f776e04504f5354072f6f7264657273000000147468652068616e646c65722070616e69636b656400000000000000');
INSERT INTO idem.request_records VALUES (8597276083601767759, '2027-01-02 18:28:06.689309+00', '2027-01-02 18:28:06.696813+00', NULL, '2226-11-15 18:28:06.696813+00', '\x6fb51f050d9360ee2e4761eb1394899e76d58a24', NULL, NULL, NULL, NULL, 'done', NULL, NULL, 'POST /orders', 'u1', NULL, '\x020200a1e3a2bdad34c80199013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7396561376466396662373464316161653936393234636535383465656466626363333534346464396538333230643231303739646537663865633538626439650473686f70027531066f7264657273087265736f6c76656404504f5354072f6f726465727300000000625b7b226174223a22323032372d30312d30325431383a32383a30362e3639343035355a222c226279223a226f70657261746f72222c226173223a22737563636565646564222c22726561736f6e223a227468652062616e6b20686173206974227d5d00000000000070616964');
INSERT INTO idem.request_records VALUES (4724278282730432417, '2027-01-02 18:28:06.711716+00', '2027-01-02 18:28:06.725378+00', NULL, '2226-11-15 18:28:06.725378+00', '\xddd42fdc4c65ac0c8b0bd7bafe04049ecd191864', NULL, NULL, NULL, NULL, 'done', NULL, NULL, 'job', 'billing', NULL, '\x020200b7e3a2bdad34c8018b0101cbb66a62b156e83bee550c58ec1714011cf406a2d42eeeaedd56e3c71b187d0c38fedbaa18a79d364fb83ca738228f62623866356266623561396366376162346133653430323834643962666666613336653235316230336663613135613164633435656636333739353566613365380473686f700762696c6c696e67036a6f62036a6f6200000000000000000000dab5e4a4f0bd82cc860154612066756e6374696f6e206c69746572616c20696e2073686f705f746573742e676f206f66206769746875622e636f6d2f736565642d34313639616538632f6964656d2f746573742f73746f7265642e746573740331343222696e766f69636520343222');
INSERT INTO idem.request_records VALUES (4925940809715429383, '2027-01-02 18:28:09.02997+00', '2027-01-02 18:28:09.037384+00', NULL, '2226-11-15 18:28:09.037384+00', '\xc9d809a155334cfb973c60d918dc19ce0712eea0', NULL, NULL, NULL, NULL, 'done', NULL, NULL, '#Wy1jlThZfAw0WLu6vnS7cA', '#zBmrT9UpzOv4DPXIXW6ujw', NULL, '\xe25bb20a7cb085a3c64b654b1d1cfe36ad590470ab5684ba1a9fa8e94a8d0037291ee7e0e94a6b491a9d96db9f2946662a1496204b6c17a26e629d002cc8aa7a6e44cd665b46559709f1228bfc5b5a80b50a3f39f0a4a85dfb8a9a54ce317fde5df58005846d093b39561ed64e88f26b0a00c323323ccafe19ae5111bd36e73e2f35034961a8b6149482ae64ba930d6f07f787ab46ecbdd992fa75cd4d7d6e7205ab7a1ce41f14e5fa80ac05bd3267d2d14fc66de61d7997275a9ef3fff631ec00b957aa96f64c49b41d3abff2b0082f3a4bb9390f5e0d3911e53d63fa97a888fc1d811e9c20d15404be1c214d1bbaabe464cfdf14073ae7ed1239593c1a01b270b641cdbdc515f4afe2d716e3d732b0299555f430759fbb448f659493595daca4af70eed5e139a787e2ad47aeb912a964abfe97fe42245b2251c08a6f65c91b577043b581007935543703c18e64f70885f89bfc6bf4741ab47432b374029ac86088de0fbe29ef24c5e23d0fd6ca7d0e39d38c3c31e01c37dd04');
INSERT INTO idem.request_records VALUES (4440848101888863040, '2027-01-02 18:28:09.047575+00', '2027-01-02 18:28:09.048661+00', NULL, '2226-11-15 18:28:09.048661+00', '\x0862fcd4b30d5295ca34075f95d12b9fed31a8c7', NULL, NULL, NULL, NULL, 'done', NULL, NULL, '#Wy1jlThZfAw0WLu6vnS7cA', '#zBmrT9UpzOv4DPXIXW6ujw', NULL, '\xe25bb20a7cef9de4b6068f750b21f1b941448043e9dc8fb0af0aa7feb9b1103ad5fe6ca6f60fbb32d5d0bbc21e874a337c5bccb10865bc0ca2b19add784f5fd7d998dc0eaccc58007e730d0686516f0e1191cada5107a4f4286d2ed9d0a9590f51cb6c0f6adabf370a30bf8a0d309ea701a051c3b84f519a967e99bc62768c9cd034b50746807cdce5aea127ad8bb1632e0d86884c9d98a821e9c412ce62a03b9f05ae3912b20ecd2634a0b7e7edf4ba59db3a101cb19b4939ab6187edf19bbafb113eee0f4b8ea2bd89338702111553872c775cc5db2eba16a09bf551eb55359e9c43420d8df78570c849c376930a394b19155e90a72edea898f66c3bfaa6cd874394451aa629518edfbfde2b96d89214feeda2');


--
-- Name: idem_migrations_id_seq; Type: SEQUENCE SET; Schema: idem; Owner: -
--

SELECT pg_catalog.setval('idem.idem_migrations_id_seq', 9, true);


--
-- Name: idem_migrations idem_migrations_pkey; Type: CONSTRAINT; Schema: idem; Owner: -
--

ALTER TABLE ONLY idem.idem_migrations
    ADD CONSTRAINT idem_migrations_pkey PRIMARY KEY (id);


--
-- Name: records records_pkey; Type: CONSTRAINT; Schema: idem; Owner: -
--

ALTER TABLE ONLY idem.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (kind, id);


--
-- Name: request_records request_records_pkey; Type: CONSTRAINT; Schema: idem; Owner: -
--

ALTER TABLE ONLY idem.request_records
    ADD CONSTRAINT request_records_pkey PRIMARY KEY (key);


--
-- Name: records_by_attention; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX records_by_attention ON idem.records USING btree (kind, created) WHERE (state IS NOT NULL);


--
-- Name: records_by_created; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX records_by_created ON idem.records USING btree (kind, created) WHERE (created IS NOT NULL);


--
-- Name: records_by_expires; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX records_by_expires ON idem.records USING btree (expires) WHERE (expires IS NOT NULL);


--
-- Name: records_by_group_due; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX records_by_group_due ON idem.records USING btree (kind, COALESCE(group_id, ''::text), due) WHERE (due IS NOT NULL);


--
-- Name: records_by_merchant; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX records_by_merchant ON idem.records USING btree (kind, merchant, created) WHERE (merchant IS NOT NULL);


--
-- Name: records_by_provider; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX records_by_provider ON idem.records USING btree (kind, provider, created) WHERE (provider IS NOT NULL);


--
-- Name: records_by_provider_id; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX records_by_provider_id ON idem.records USING btree (kind, provider_id, id) WHERE (provider_id IS NOT NULL);


--
-- Name: records_by_reference; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX records_by_reference ON idem.records USING btree (kind, reference, id) WHERE (reference IS NOT NULL);


--
-- Name: records_by_state; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX records_by_state ON idem.records USING btree (kind, state, id) WHERE (state IS NOT NULL);


--
-- Name: records_by_state_created; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX records_by_state_created ON idem.records USING btree (kind, state, created) WHERE (state IS NOT NULL);


--
-- Name: records_by_status; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX records_by_status ON idem.records USING btree (kind, status, created) WHERE (status IS NOT NULL);


--
-- Name: records_by_type; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX records_by_type ON idem.records USING btree (kind, type, created) WHERE (type IS NOT NULL);


--
-- Name: request_records_by_attention; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX request_records_by_attention ON idem.request_records USING btree (created) WHERE (state IS NOT NULL);


--
-- Name: request_records_by_due; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX request_records_by_due ON idem.request_records USING btree (due) WHERE (due IS NOT NULL);


--
-- Name: request_records_by_expires; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX request_records_by_expires ON idem.request_records USING btree (expires) WHERE (expires IS NOT NULL);


--
-- Name: request_records_by_state_created; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX request_records_by_state_created ON idem.request_records USING btree (state, created) WHERE (state IS NOT NULL);


--
-- Name: request_records_finished; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX request_records_finished ON idem.request_records USING btree (created) WHERE ((created IS NOT NULL) AND (due IS NULL));


--
-- Name: request_records_unfinished; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX request_records_unfinished ON idem.request_records USING btree (created) WHERE ((created IS NOT NULL) AND (due IS NOT NULL));


--
-- PostgreSQL database dump complete
--


