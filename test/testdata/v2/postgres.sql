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
-- Name: public_record_v2(bytea); Type: FUNCTION; Schema: idem; Owner: -
--

CREATE FUNCTION idem.public_record_v2(body bytea, OUT id text, OUT merchant text, OUT "order" text, OUT attempt text, OUT payment text, OUT "case" text, OUT status text, OUT amount bigint, OUT currency text, OUT provider text, OUT provider_id text, OUT reference text, OUT captured bigint, OUT refunded bigint, OUT disputed bigint, OUT refundable bigint, OUT attention text, OUT created_at timestamp with time zone, OUT updated_at timestamp with time zone, OUT connected_account text, OUT order_total bigint, OUT capturable bigint, OUT beneficiary text, OUT reversed bigint) RETURNS record
    LANGUAGE plpgsql STABLE STRICT
    AS $$
BEGIN
    -- PostgreSQL reads no JSON that has a NUL anywhere, so that becomes "?". Escaped
    -- backslashes are spelt another way first, so that none is taken for its start.
    SELECT r.* INTO id, merchant, "order", attempt, payment, "case", status, amount, currency, provider, provider_id,
                    reference, captured, refunded, disputed, refundable, attention, created_at, updated_at,
                    connected_account, order_total, capturable, beneficiary, reversed
    FROM json_to_record(replace(replace(convert_from(body, 'UTF8'), E'\\\\', E'\\u005c'), E'\\u0000', '?')::json -> 'record') AS r (
        id text, merchant text, "order" text, attempt text, payment text, "case" text,
        status text, amount bigint, currency text, provider text, provider_id text, reference text,
        captured bigint, refunded bigint, disputed bigint, refundable bigint,
        attention text, created_at timestamptz, updated_at timestamptz,
        connected_account text, order_total bigint, capturable bigint, beneficiary text, reversed bigint);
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
    r.kind,
    p.connected_account,
    p.order_total,
    p.capturable
   FROM (idem.records r
     LEFT JOIN LATERAL idem.public_record_v2(r.body) p(id, merchant, "order", attempt, payment, "case", status, amount, currency, provider, provider_id, reference, captured, refunded, disputed, refundable, attention, created_at, updated_at, connected_account, order_total, capturable, beneficiary, reversed) ON (true))
  WHERE (r.kind ~ '^pay([a-z]{10})?$'::text);


--
-- Name: payouts; Type: VIEW; Schema: idem; Owner: -
--

CREATE VIEW idem.payouts AS
 SELECT p.id,
    p.merchant,
    p."case",
    p.beneficiary,
    p.status,
    p.amount,
    p.currency,
    p.reversed,
    p.provider,
    p.provider_id,
    p.reference,
    p.attention,
    p.created_at,
    p.updated_at,
    r.kind,
    p.connected_account
   FROM (idem.records r
     LEFT JOIN LATERAL idem.public_record_v2(r.body) p(id, merchant, "order", attempt, payment, "case", status, amount, currency, provider, provider_id, reference, captured, refunded, disputed, refundable, attention, created_at, updated_at, connected_account, order_total, capturable, beneficiary, reversed) ON (true))
  WHERE (r.kind ~ '^payout([a-z]{10})?$'::text);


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
    r.kind,
    p.connected_account
   FROM (idem.records r
     LEFT JOIN LATERAL idem.public_record_v2(r.body) p(id, merchant, "order", attempt, payment, "case", status, amount, currency, provider, provider_id, reference, captured, refunded, disputed, refundable, attention, created_at, updated_at, connected_account, order_total, capturable, beneficiary, reversed) ON (true))
  WHERE ((r.kind ~ '^refund([a-z]{10})?$'::text) AND (r.expires IS NULL));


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

INSERT INTO idem.idem_migrations VALUES (1, 0, true, '2027-01-03 03:23:29.367054');
INSERT INTO idem.idem_migrations VALUES (2, 1, true, '2027-01-03 03:23:29.367054');
INSERT INTO idem.idem_migrations VALUES (3, 2, true, '2027-01-03 03:23:29.396877');
INSERT INTO idem.idem_migrations VALUES (4, 3, true, '2027-01-03 03:23:29.405015');
INSERT INTO idem.idem_migrations VALUES (5, 4, true, '2027-01-03 03:23:29.409731');
INSERT INTO idem.idem_migrations VALUES (6, 5, true, '2027-01-03 03:23:29.41132');
INSERT INTO idem.idem_migrations VALUES (7, 6, true, '2027-01-03 03:23:29.418891');
INSERT INTO idem.idem_migrations VALUES (8, 7, true, '2027-01-03 03:23:29.423742');
INSERT INTO idem.idem_migrations VALUES (9, 8, true, '2027-01-03 03:23:29.426246');


--
-- Data for Name: records; Type: TABLE DATA; Schema: idem; Owner: -
--

INSERT INTO idem.records VALUES ('effects', 'abcc0332e3e7d60efe633c96b89f1a2aeefc9feeb539b26ebcc36d29d2a83d70', 248245138722654487, '2027-01-03 03:23:29.448308+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b227265636f72646564223a5b22616e206f72646572225d7d', '2027-01-03 03:23:29.448047+00', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '7cb15cc950a9ab2722a75b5daf15f087958c9b51b724c802', 6515419017668507553, '2027-01-03 03:23:29.460026+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'c79a2c10387ff93000bc7fffdc3cb340958c9b51b724c802', 3521269029305078279, '2027-01-03 03:23:29.464118+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('destlobdscijtq', 'payment', 3148201590964285639, '2027-01-03 03:23:29.465941+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a312c226b696e64223a226576656e746c6f62647363696a7471222c2264657374696e6174696f6e73223a5b7b226e616d65223a2264656661756c74222c2261646472657373223a2264656661756c74227d5d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9', 4035070723783045586, '2027-01-03 03:23:29.535022+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c22686f6c64657273223a5b2231225d2c2270616964223a5b2231225d2c226576656e7473223a337d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '28c665dbabd3da61c869d921260be83f958c9b51b724c802', 8934611130614970942, '2027-01-03 03:23:29.473534+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('refundlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff986e1b5d0cd65e7681ee285f0ad3f5de8ec660d6457488e38', 6045598503962674569, '2027-01-03 03:23:29.476601+00', NULL, NULL, NULL, NULL, 'bf5f65ecd0ff28354c0af4d86208aed0', 're_1', '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230313761336163303435373064623233343530333139643362326333656535633364222c22746f6c64223a5b22737563636565646564225d2c226c6173745f6576656e7473223a7b22223a223366653562356637356265333665386338623465626639343935353132333236227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3437345a222c22736f75726365223a2272657175657374222c2277686174223a22726566756e642073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30335430333a32333a32392e3437355a222c22736f75726365223a227265706c79222c2277686174223a22726566756e64207375636365656465642c20332e303020555344222c22737461747573223a22737563636565646564227d5d2c227265706c79223a227b5c2269645c223a5c2272655f315c222c5c226f626a6563745c223a5c22726566756e645c222c5c22637265617465645c223a313739383934363630392c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2262663566363565636430666632383335346330616634643836323038616564305c227d2c5c22616d6f756e745c223a3330302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c227375636365656465645c222c5c226368617267655c223a5c2263685f315c222c5c227061796d656e745f696e74656e745c223a5c2270695f315c222c5c22726561736f6e5c223a6e756c6c2c5c2262616c616e63655f7472616e73616374696f6e5c223a5c2274786e5f72655f315c227d222c2273696e6365223a22323032372d30312d30335430333a32333a32392e3437355a222c227265636f7264223a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a64616d61676564222c22737461747573223a22737563636565646564222c22616d6f756e74223a3330302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f31222c227265666572656e6365223a226266356636356563643066663238333534633061663464383632303861656430222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3437345a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3437355a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a2264616d61676564227d2c226661637473223a7b22737563636565646564223a747275657d2c2273656e64223a7b226b696e64223a22726566756e64222c227068617365223a22636c6f736564222c226f726967696e223a2230396532643931323461323733326435333964376539326535383863623435646238666262656632333933656438313432343130343837303236376464333333222c227265666572656e6365223a226266356636356563643066663238333534633061663464383632303861656430222c227472696573223a312c226669727374223a22323032372d30312d30335430333a32333a32392e3437345a227d7d', '2027-01-03 03:23:29.474+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'a89bb0c0c31141eb4a6d7710d05bc44a958c9b51b724c802', 8879685928403095056, '2027-01-03 03:23:29.480578+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a6465636c696e65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'aff78e7827280e0f28fd7b5721c7c2bd958c9b51b724c802', 8766481542701889246, '2027-01-03 03:23:29.480354+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a6465636c696e65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '07a87c47aa16552aa4fa332977ecce474ee85124', 6070748795293378357, '2027-01-03 03:23:29.48147+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e7473223a317d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '07a87c47aa16552aa4fa332977ecce474ee8512486e1b5d0cd65e7681ee285f0', 8500172905891322222, '2027-01-03 03:23:29.48147+00', NULL, NULL, NULL, NULL, '0882cad8714939b95d1c74fbc3fcb090', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230313632373564373831616666393863626230623931373037653139303339343134222c22746f6c64223a5b226661696c6564225d2c226c6173745f6576656e7473223a7b22223a223163396133333666366265313736313333623530386239663339373739386364227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3437385a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30335430333a32333a32392e3437395a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e74206661696c65642c2031302e3030205553443a2067656e657269635f6465636c696e65222c22737461747573223a226661696c6564227d5d2c227265706c79223a227b5c226572726f725c223a7b5c22747970655c223a5c22636172645f6572726f725c222c5c22636f64655c223a5c22636172645f6465636c696e65645c222c5c226465636c696e655f636f64655c223a5c2267656e657269635f6465636c696e655c222c5c226d6573736167655c223a5c22546865206361726420776173206465636c696e65642e5c222c5c226368617267655c223a5c2263685f325c222c5c227061796d656e745f696e74656e745c223a7b5c2269645c223a5c2270695f325c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22637265617465645c223a313739383934363630392c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2230383832636164383731343933396239356431633734666263336663623039305c227d2c5c22616d6f756e745c223a313030302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c2272657175697265735f7061796d656e745f6d6574686f645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226175746f6d617469635c222c5c22636c69656e745f7365637265745c223a5c2270695f325f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a7b5c22747970655c223a5c22636172645f6572726f725c222c5c22636f64655c223a5c22636172645f6465636c696e65645c222c5c226465636c696e655f636f64655c223a5c2267656e657269635f6465636c696e655c222c5c226d6573736167655c223a5c22546865206361726420776173206465636c696e65642e5c222c5c226368617267655c223a5c2263685f325c227d2c5c226c61746573745f6368617267655c223a5c2263685f325c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a6e756c6c7d7d7d222c2273696e6365223a22323032372d30312d30335430333a32333a32392e3437395a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a6465636c696e65643a31222c22737461747573223a226661696c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226465636c696e6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f32222c227265666572656e6365223a223038383263616438373134393339623935643163373466626333666362303930222c2276657273696f6e223a322c226661696c757265223a7b22636f6465223a2267656e657269635f6465636c696e65222c226d657373616765223a22546865206361726420776173206465636c696e65642e222c22726574727961626c65223a66616c73657d2c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3437385a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3437395a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f766973615f6368617267654465636c696e6564222c226d616e75616c223a66616c73652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30335430343a32333a32392e3437385a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b226661696c757265223a7b22636f6465223a2267656e657269635f6465636c696e65222c226d657373616765223a22546865206361726420776173206465636c696e65642e222c22726574727961626c65223a66616c73657d7d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2265393237333164643032326534653236663933623663633765653536653432646530313431316661353665653335346163356364653165303664356333623965222c227265666572656e6365223a223038383263616438373134393339623935643163373466626333666362303930222c227472696573223a312c226669727374223a22323032372d30312d30335430333a32333a32392e3437385a227d5d2c22616c6961736573223a5b2263685f32225d7d', '2027-01-03 03:23:29.478+00', 'failed', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '30b05ad4555843101b7aab9b4dd3a23e958c9b51b724c802', 6014025860899587098, '2027-01-03 03:23:29.486098+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a617574686f72697a65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff986e1b5d0cd65e7681ee285f0', 1884111853074876943, '2027-01-03 03:23:29.535022+00', NULL, NULL, NULL, NULL, 'cc60afc31b4d25572535556b7545361d', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316665666562623435646630643765646365306162306134326233343332313262222c22746f6c64223a5b22737563636565646564225d2c226c6173745f6576656e7473223a7b22223a223966363165343264633031356239663735346633316435366664316563323566227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3435365a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30335430333a32333a32392e3435385a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e74207375636365656465642c2031302e303020555344222c22737461747573223a22737563636565646564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f315c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22637265617465645c223a313739383934363630392c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2263633630616663333162346432353537323533353535366237353435333631645c227d2c5c22616d6f756e745c223a313030302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c227375636365656465645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a313030302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226175746f6d617469635c222c5c22636c69656e745f7365637265745c223a5c2270695f315f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f315c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30335430333a32333a32392e3435385a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a706169643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f31222c227265666572656e6365223a226363363061666333316234643235353732353335353536623735343533363164222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3435365a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3533315a222c226361707475726564223a313030302c22726566756e646564223a3430302c226469737075746564223a302c22726566756e6461626c65223a3630307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a66616c73652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30335430343a32333a32392e3435365a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b2270616964223a747275652c227265636569766564223a313030307d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2235316334373963346137663334656566363835356334383834313735613035636136333736666637373935616231313332353837323636653537656638633531222c227265666572656e6365223a226363363061666333316234643235353732353335353536623735343533363164222c227472696573223a312c226669727374223a22323032372d30312d30335430333a32333a32392e3435365a227d5d2c22616c6961736573223a5b2263685f31222c22616c6961735f70616964225d2c226861735f65787465726e616c5f726566756e6473223a747275657d', '2027-01-03 03:23:29.456+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '219a3223c0befef775e897405dccae4ccf59fff9', 2523921955219782268, '2027-01-03 03:23:29.536581+00', NULL, '2226-11-16 03:23:29.536581+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e726566756e642e63726561746564222c2274696d657374616d70223a22323032372d30312d30335430333a32333a32392e3437373536343633335a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2230376530363936653535386163623039383539363935333834663334343139343038623330663434333663366435623836353833363038303865396662313534222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a22726566756e642e63726561746564222c226964656e74697479223a226576745f36222c22737461626c65223a223934353631316464393831333062313730303937636165343861646635393538222c22736861323536223a2235623930636239613835653164633362303561396136343565643862623036343336383432376464613364616466626539376337303135363038663133303634222c22656666656374223a22666564207061796d656e7473222c227265736f75726365223a22726566756e642f72655f32222c227472616e736974696f6e223a22737563636565646564222c227061796d656e745f6964223a2270695f31227d2c2273746172746564223a22323032372d30312d30335430333a32333a32392e3531323136343134325a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430333a32333a32392e3533353934393538335a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3533353934393634335a222c2277686174223a22646f6e65227d5d7d0a7b0a2020226964223a20226576745f36222c0a2020226f626a656374223a20226576656e74222c0a2020226170695f76657273696f6e223a2022323032362d30352d32372e6461686c6961222c0a20202263726561746564223a20313739383934363630392c0a20202264617461223a207b0a20202020226f626a656374223a207b0a202020202020226964223a202272655f32222c0a202020202020226f626a656374223a2022726566756e64222c0a2020202020202263726561746564223a20313739383934363630392c0a202020202020226d65746164617461223a207b7d2c0a20202020202022616d6f756e74223a203130302c0a2020202020202263757272656e6379223a2022757364222c0a20202020202022737461747573223a2022737563636565646564222c0a20202020202022636861726765223a202263685f31222c0a202020202020227061796d656e745f696e74656e74223a202270695f31222c0a20202020202022726561736f6e223a206e756c6c2c0a2020202020202262616c616e63655f7472616e73616374696f6e223a202274786e5f72655f32220a202020207d0a20207d2c0a2020226c6976656d6f6465223a2066616c73652c0a20202270656e64696e675f776562686f6f6b73223a20322c0a20202272657175657374223a207b0a20202020226964223a20227265715f33222c0a20202020226964656d706f74656e63795f6b6579223a206e756c6c0a20207d2c0a20202274797065223a2022726566756e642e63726561746564220a7d', '2027-01-03 03:23:29.477571+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.refund.created');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '6747801eed2f8a287398adc21db25723958c9b51b724c802', 8096187851243682510, '2027-01-03 03:23:29.48599+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a617574686f72697a65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', 'a4af36bcb6b1f274a588ce2199371419b37abfab', 7771120571780101636, '2027-01-03 03:23:29.486975+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c22686f6c64657273223a5b2231225d2c226576656e7473223a317d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', 'a4af36bcb6b1f274a588ce2199371419b37abfab86e1b5d0cd65e7681ee285f0', 7808553538042434911, '2027-01-03 03:23:29.486975+00', NULL, NULL, NULL, NULL, '5fff443aabcd6c3bf311a2ee77cd44da', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316161316631376266393663343264396535653036313966653835326463323861222c22746f6c64223a5b22617574686f72697a6564225d2c226c6173745f6576656e7473223a7b22223a223938303266343038356436326532656231373962386630343533383163366365227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3438335a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30335430333a32333a32392e3438335a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e7420617574686f72697a65642c2031302e303020555344222c22737461747573223a22617574686f72697a6564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f335c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22637265617465645c223a313739383934363630392c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2235666666343433616162636436633362663331316132656537376364343464615c227d2c5c22616d6f756e745c223a313030302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c2272657175697265735f636170747572655c222c5c22616d6f756e745f63617074757261626c655c223a313030302c5c22616d6f756e745f72656365697665645c223a302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226d616e75616c5c222c5c22636c69656e745f7365637265745c223a5c2270695f335f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f335c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30335430333a32333a32392e3438335a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a617574686f72697a65643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a22617574686f72697a6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f33222c227265666572656e6365223a223566666634343361616263643663336266333131613265653737636434346461222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3438335a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3438335a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a747275652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30335430343a32333a32392e3438335a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b22617574686f72697a6564223a313030307d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2265663638383530366365376335383732346338336235303936636261653538303136613062313165633964383763396331313334393563316137333336636530222c227265666572656e6365223a223566666634343361616263643663336266333131613265653737636434346461222c227472696573223a312c226669727374223a22323032372d30312d30335430333a32333a32392e3438335a227d5d2c22616c6961736573223a5b2263685f33225d7d', '2027-01-03 03:23:29.483+00', 'authorized', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'bdc10b51ed5242cd304f2c0ec7657ed7958c9b51b724c802', 9044742988455498407, '2027-01-03 03:23:29.489336+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63617074757265643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'c63367c235fc1016cab3050666f68a11958c9b51b724c802', 819209650270520900, '2027-01-03 03:23:29.496172+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63616e63656c65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '07a87c47aa16552aa4fa332977ecce474ee85124-00000001', 3628160888757653435, '2027-01-03 03:23:29.542161+00', NULL, '2226-11-16 03:23:29.542161+00', NULL, NULL, NULL, 'eventlobdscijtq:1c9a336f6be176133b508b9f397798cd', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3163396133333666366265313736313333623530386239663339373739386364222c226576656e74223a7b2274797065223a227061796d656e742e6661696c6564222c2274696d657374616d70223a22323032372d30312d30335430333a32333a32392e3437395a222c226163636f756e74223a22737472697065222c227374617465223a226661696c6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2230376138376334376161313635353261613466613333323937376563636534373465653835313234222c2273657175656e6365223a312c226f726967696e223a2262313137356366623836373866656236666131396363323035653466336335383936336365626437643434376265383361323031633637313763313862363730222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430333a32333a32392e3531343733303232345a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430333a32333a32392e3533383534363630325a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3533383534363636335a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a6465636c696e65643a31222c22737461747573223a226661696c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226465636c696e6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f32222c227265666572656e6365223a223038383263616438373134393339623935643163373466626333666362303930222c2276657273696f6e223a322c226661696c757265223a7b22636f6465223a2267656e657269635f6465636c696e65222c226d657373616765223a22546865206361726420776173206465636c696e65642e222c22726574727961626c65223a66616c73657d2c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3437385a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3437395a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-03 03:23:29.481305+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.failed');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '2a3b4d346efce68002cb9b277108d912958c9b51b724c802', 5659952968144797188, '2027-01-03 03:23:29.489523+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63617074757265643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d86e1b5d0cd65e7681ee285f0', 2037551865957051414, '2027-01-03 03:23:29.498464+00', NULL, NULL, NULL, NULL, '380698c40a856ca006400c5a43839e42', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316161316631376266393663343264396535653036313966653835326463323861222c22746f6c64223a5b22617574686f72697a6564222c2263616e63656c6564225d2c226c6173745f6576656e7473223a7b22223a226636323730623139623563393731613933653963636664346565633034363662227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3439345a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30335430333a32333a32392e3439345a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e7420617574686f72697a65642c2031302e303020555344222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30335430333a32333a32392e3439375a222c22736f75726365223a2272657175657374222c2277686174223a2263616e63656c2061736b656420666f72222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30335430333a32333a32392e3439375a222c22736f75726365223a2272657175657374222c2277686174223a2263616e63656c2073656e74222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30335430333a32333a32392e3439375a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e742063616e63656c65642c2031302e303020555344222c22737461747573223a2263616e63656c6564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f355c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22637265617465645c223a313739383934363630392c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2233383036393863343061383536636130303634303063356134333833396534325c227d2c5c22616d6f756e745c223a313030302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c2263616e63656c65645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a302c5c2263616e63656c65645f61745c223a313739383934363630392c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226d616e75616c5c222c5c22636c69656e745f7365637265745c223a5c2270695f355f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f355c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30335430333a32333a32392e3439375a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a63616e63656c65643a31222c22737461747573223a2263616e63656c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2263616e63656c6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f35222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3439345a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3439375a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a747275652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30335430343a32333a32392e3439345a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b22617574686f72697a6564223a313030302c22756e77616e746564223a747275652c2263616e63656c6564223a747275657d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2261326638666137346465383633323435373631383866616165393035343938323333396163323537353832313735373738373634356334396139303539363436222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c227472696573223a312c226669727374223a22323032372d30312d30335430333a32333a32392e3439345a227d2c7b226b696e64223a2263616e63656c222c227068617365223a22636c6f736564222c226f726967696e223a2261326638666137346465383633323435373631383866616165393035343938323333396163323537353832313735373738373634356334396139303539363436222c227265666572656e6365223a226234343934353938363766353165346436373564663962313464336464653261222c227472696573223a312c226669727374223a22323032372d30312d30335430333a32333a32392e3439375a227d5d2c22616c6961736573223a5b2263685f35225d7d', '2027-01-03 03:23:29.494+00', 'canceled', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '66245683387c8af256f86002812d1727958c9b51b724c802', 5598888231432890018, '2027-01-03 03:23:29.495991+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63616e63656c65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('destlobdscijtq', 'inbox', 2701762235602621504, '2027-01-03 03:23:29.510116+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a312c226b696e64223a2272656c61796c6f62647363696a7471222c2264657374696e6174696f6e73223a5b7b226e616d65223a2264656661756c74222c2261646472657373223a2264656661756c74227d5d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', 'a4af36bcb6b1f274a588ce2199371419b37abfab-00000001', 7542232724439585673, '2027-01-03 03:23:29.537825+00', NULL, '2226-11-16 03:23:29.537825+00', NULL, NULL, NULL, 'eventlobdscijtq:9802f4085d62e2eb179b8f045381c6ce', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3938303266343038356436326532656231373962386630343533383163366365222c226576656e74223a7b2274797065223a227061796d656e742e617574686f72697a6564222c2274696d657374616d70223a22323032372d30312d30335430333a32333a32392e3438335a222c226163636f756e74223a22737472697065222c227374617465223a22617574686f72697a6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2261346166333662636236623166323734613538386365323139393337313431396233376162666162222c2273657175656e6365223a312c226f726967696e223a2237366437663133376237373863643031376434396435336536663133353161323831353861336339316662666563353734383961323737346465356130666362222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430333a32333a32392e3531343339303238365a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430333a32333a32392e3533363839393132335a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3533363839393139335a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a617574686f72697a65643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a22617574686f72697a6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f33222c227265666572656e6365223a223566666634343361616263643663336266333131613265653737636434346461222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3438335a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3438335a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-03 03:23:29.486801+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.authorized');
INSERT INTO idem.records VALUES ('orderlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e', 891411800367913603, '2027-01-03 03:23:29.542161+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c22686f6c64657273223a5b2231225d2c2270616964223a5b2231225d2c226576656e7473223a337d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d', 2056332933633199655, '2027-01-03 03:23:29.498464+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e7473223a327d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('backfill', 'paylobdscijtq', 6667196568978631440, '2027-01-03 03:23:29.508448+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2261346166333662636236623166323734613538386365323139393337313431396233376162666162383665316235643063643635653736383165653238356630222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e86e1b5d0cd65e7681ee285f0', 981682390791757073, '2027-01-03 03:23:29.542161+00', NULL, NULL, NULL, NULL, '289e1a1c492a0278eb61a759b3f25f66', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316161316631376266393663343264396535653036313966653835326463323861222c22746f6c64223a5b22617574686f72697a6564222c22737563636565646564222c227061796d656e742e64697370757465642064697370757465206f6620363030202331225d2c226c6173745f6576656e7473223a7b22223a223132656362303361663661393463333035373762353833366331353338653862222c2264697370757465206f6620363030202331223a223361666639653563383864373035303936336633363961376538393964323838227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3438375a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30335430333a32333a32392e3438385a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e7420617574686f72697a65642c2031302e303020555344222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30335430333a32333a32392e3439315a222c22736f75726365223a2272657175657374222c2277686174223a22636170747572652073656e74222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30335430333a32333a32392e3439325a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e74207375636365656465642c20362e303020555344222c22737461747573223a22737563636565646564227d2c7b226174223a22323032372d30312d30335430333a32333a32392e3533355a222c22736f75726365223a22776562686f6f6b222c2277686174223a2264697370757465206f70656e2c20362e303020555344222c22737461747573223a22737563636565646564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f345c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22637265617465645c223a313739383934363630392c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2232383965316131633439326130323738656236316137353962336632356636365c227d2c5c22616d6f756e745c223a313030302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c227375636365656465645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a3630302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226d616e75616c5c222c5c22636c69656e745f7365637265745c223a5c2270695f345f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f345c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30335430333a32333a32392e3439325a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a352c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3438375a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3533355a222c226361707475726564223a3630302c22726566756e646564223a302c226469737075746564223a3630302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a747275652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30335430343a32333a32392e3438375a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b22617574686f72697a6564223a313030302c2270616964223a747275652c227265636569766564223a3630302c226469737075746573223a7b2264705f31223a7b22616d6f756e74223a3630302c22737461747573223a226f70656e222c226174223a22323032372d30312d30335430333a32333a32392e3030303030355a222c22726561736f6e223a226672617564756c656e74222c226475655f6279223a22323032372d30312d31375430333a32333a32395a227d7d7d2c226361707475726573223a5b7b226964223a2270617263656c222c22737461747573223a22737563636565646564222c22616d6f756e74223a3630302c226661637473223a7b22737563636565646564223a747275657d7d5d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2239346532363837353562363961316463633537353039323735383262303830353337633766393331366535643437626534363539366139646363623562336562222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c227472696573223a312c226669727374223a22323032372d30312d30335430333a32333a32392e3438375a227d2c7b226b696e64223a2263617074757265222c226e616d65223a2270617263656c222c227068617365223a22636c6f736564222c226f726967696e223a2238613163633938383832313365386333343665313263313465653130653637343035613236333664306335313162336662383638313034383564616566323039222c227265666572656e6365223a223361306332623164616439356333336631343936363630366663396538343334222c227472696573223a312c226669727374223a22323032372d30312d30335430333a32333a32392e3439315a227d5d2c22616c6961736573223a5b2263685f34225d2c22616e6e6f756e636564223a5b7b226964223a2264705f31222c22616d6f756e74223a3630302c22737461747573223a226f70656e222c227375626a656374223a2264697370757465206f6620363030202331227d5d7d', '2027-01-03 03:23:29.487+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e-00000001', 8872968505888544910, '2027-01-03 03:23:29.535022+00', NULL, '2226-11-16 03:23:29.535022+00', NULL, NULL, NULL, 'eventlobdscijtq:eb7de3e80839d83fa296e94b0c28e6fe', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a6562376465336538303833396438336661323936653934623063323865366665222c226576656e74223a7b2274797065223a227061796d656e742e617574686f72697a6564222c2274696d657374616d70223a22323032372d30312d30335430333a32333a32392e3438385a222c226163636f756e74223a22737472697065222c227374617465223a22617574686f72697a6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234383730356562663734323466393062656433636635636230303131666233393531396138323265222c2273657175656e6365223a312c226f726967696e223a2261356561343337666335616430303164306332653063386130366336666634613938666166636461393330393831396236323931623132303930663366613632222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430333a32333a32392e3531343432343739315a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430333a32333a32392e3533333431323334355a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3533333431323431355a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3438375a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3438385a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-03 03:23:29.490751+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.authorized');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e-00000002', 7768837489688964570, '2027-01-03 03:23:29.546952+00', NULL, '2226-11-16 03:23:29.546952+00', NULL, NULL, NULL, 'eventlobdscijtq:12ecb03af6a94c30577b5836c1538e8b', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3132656362303361663661393463333035373762353833366331353338653862222c226576656e74223a7b2274797065223a227061796d656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30335430333a32333a32392e3439325a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234383730356562663734323466393062656433636635636230303131666233393531396138323265222c2273657175656e6365223a322c226f726967696e223a2238373236633962656434363936363731343163623465633635336166353737393237326463356566643830306634363061343033346238613564383066386435222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430333a32333a32392e3533383134323739355a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430333a32333a32392e3534363535313431335a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3534363535313438335a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3438375a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3439325a222c226361707475726573223a5b7b226964223a2270617263656c222c22737461747573223a22737563636565646564222c22616d6f756e74223a3630302c2266696e616c223a747275657d5d2c226361707475726564223a3630302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a3630307d', '2027-01-03 03:23:29.493437+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.succeeded');
INSERT INTO idem.records VALUES ('backfill', 'eventlobdscijtq', 3408003894932000311, '2027-01-03 03:23:29.527138+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a22613461663336626362366231663237346135383863653231393933373134313962333761626661622d3030303030303031222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('backfill', 'refundlobdscijtq', 702112622381755720, '2027-01-03 03:23:29.527138+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639383665316235643063643635653736383165653238356630616433663564653865633636306436343537343838653338222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('backfill', 'hooklobdscijtq', 7657433649281596933, '2027-01-03 03:23:29.529676+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2266666339616165313637336131376433333533353431366539306239356331333733646334376563222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('backfill', 'relaylobdscijtq', 2897561594516058332, '2027-01-03 03:23:29.529676+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d-00000002', 7340645259019097839, '2027-01-03 03:23:29.54639+00', NULL, '2226-11-16 03:23:29.54639+00', NULL, NULL, NULL, 'eventlobdscijtq:f6270b19b5c971a93e9ccfd4eec0466b', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a6636323730623139623563393731613933653963636664346565633034363662222c226576656e74223a7b2274797065223a227061796d656e742e63616e63656c6564222c2274696d657374616d70223a22323032372d30312d30335430333a32333a32392e3439375a222c226163636f756e74223a22737472697065222c227374617465223a2263616e63656c6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2232616565306639613066333239336165323535626634623131316237356332333738643362333764222c2273657175656e6365223a322c226f726967696e223a2264313230623935356437633061636339326565616638633866373761343139303438373737306663356661353866616330616366643465363939633431383633222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430333a32333a32392e3533383138353836365a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430333a32333a32392e3534363233343739395a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3534363233343836395a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63616e63656c65643a31222c22737461747573223a2263616e63656c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2263616e63656c6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f35222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3439345a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3439375a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-03 03:23:29.498336+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.canceled');
INSERT INTO idem.records VALUES ('remindlobdscijtq', 'payment:next:2aee0f9a0f3293ae255bf4b111b75c2378d3b37d', 384415985109440840, '2027-01-03 03:23:29.54639+00', '2027-01-03 03:23:41.54639+00', NULL, 'first/payment///next', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9-00000002', 6527771154006988980, '2027-01-03 03:23:29.548985+00', NULL, '2226-11-16 03:23:29.548985+00', NULL, NULL, NULL, 'eventlobdscijtq:3fe5b5f75be36e8c8b4ebf9495512326', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3366653562356637356265333665386338623465626639343935353132333236222c226576656e74223a7b2274797065223a22726566756e642e737563636565646564222c2274696d657374616d70223a22323032372d30312d30335430333a32333a32392e3437355a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639222c2273657175656e6365223a322c226f726967696e223a2264656230393562643934336461393333636238396466343666356465363432323731613037326233386338343636613661663432386239326362353036363338222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430333a32333a32392e3534353434303135395a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430333a32333a32392e3534383835353738345a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3534383835353835345a222c2277686174223a22646f6e65227d5d7d0a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a64616d61676564222c22737461747573223a22737563636565646564222c22616d6f756e74223a3330302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f31222c227265666572656e6365223a226266356636356563643066663238333534633061663464383632303861656430222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3437345a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3437355a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a2264616d61676564227d', '2027-01-03 03:23:29.476474+00', 'done', 'café:1', 'stripe', NULL, NULL, 'refund.succeeded');
INSERT INTO idem.records VALUES ('remindlobdscijtq', 'payment:next:48705ebf7424f90bed3cf5cb0011fb39519a822e', 6826850857885744973, '2027-01-03 03:23:29.550532+00', '2027-01-03 03:23:41.550532+00', NULL, 'first/payment///next', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9-00000003', 950541459005081983, '2027-01-03 03:23:29.550751+00', NULL, '2226-11-16 03:23:29.550751+00', NULL, NULL, NULL, 'eventlobdscijtq:651b2024d33c0ff187c1d4ad4e7603cc', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3635316232303234643333633066663138376331643461643465373630336363222c226576656e74223a7b2274797065223a22726566756e642e737563636565646564222c2274696d657374616d70223a22323032372d30312d30335430333a32333a32392e3533315a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639222c2273657175656e6365223a332c226f726967696e223a2235643136343762613061396438613538303436356331633565336536376132616362626633313637356136396639326133653630353838366138343261626431222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430333a32333a32392e3534393636303331325a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430333a32333a32392e3535303536363735325a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3535303536363832325a222c2277686174223a22646f6e65227d5d7d0a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a3a72655f32222c22737461747573223a22737563636565646564222c22616d6f756e74223a3130302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f32222c227265666572656e6365223a22222c2276657273696f6e223a312c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3533315a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3533315a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a22227d', '2027-01-03 03:23:29.533579+00', 'done', 'café:1', 'stripe', NULL, NULL, 'refund.succeeded');
INSERT INTO idem.records VALUES ('remindlobdscijtq', 'payment:next:8e447707652a400038fc2db0a3d497b902359ff9', 2276235223724111454, '2027-01-03 03:23:29.550751+00', '2027-01-03 03:23:41.550751+00', NULL, 'first/payment///next', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('thinglobdscijtq', '27d8f5cadac1c1bc70f1d9dc6df4f65a', 3937549579232514037, '2027-01-03 03:23:31.363852+00', NULL, '2226-11-16 03:23:31.363852+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226c6174657374223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c227479706573223a7b227374726970652e7061796d656e745f696e74656e742e737563636565646564223a22323030302d30312d30315430303a30303a30305a227d2c226c616e65223a2237336634373164393035326561343838222c226576656e7473223a312c226368616e676573223a5b7b22646967657374223a2238383930333464376665623135373661222c2272656365697074223a2237303864623938643633313931363137222c226576656e74223a312c226669727374223a747275657d5d2c22646972656374223a7b2272656365697074223a2235376365333933336466393631643331623437343164396337303864623938643633313931363137222c226576656e74223a312c22746f223a2264656661756c74227d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('effects', '2ddde47ed4a310e241ce52f579f4811766e983a1e52755bd04d3fd8813cef5e2', 5061751062662021273, '2027-01-03 03:23:31.386209+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c2f8b34ebb065d61ade89a808fa811a3ab35b0f9cd0cd25d78cb96166079d661375fc46f44955343fd0498c34ab8a0bc024570649aaca495238d901476b27e1816202dce281', '2027-01-03 03:23:31.386093+00', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d-00000001', 3841633404649797613, '2027-01-03 03:23:29.535022+00', NULL, '2226-11-16 03:23:29.535022+00', NULL, NULL, NULL, 'eventlobdscijtq:ec562a5a76358748a3feb37829051db3', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a6563353632613561373633353837343861336665623337383239303531646233222c226576656e74223a7b2274797065223a227061796d656e742e617574686f72697a6564222c2274696d657374616d70223a22323032372d30312d30335430333a32333a32392e3439345a222c226163636f756e74223a22737472697065222c227374617465223a22617574686f72697a6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2232616565306639613066333239336165323535626634623131316237356332333738643362333764222c2273657175656e6365223a312c226f726967696e223a2263373935373632336538613964353839336465633030616463666162336561363763613165643338356264626630323462633034373735313634656431386234222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430333a32333a32392e35313432383032345a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430333a32333a32392e3533333135303539345a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3533333135303636345a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63616e63656c65643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2263616e63656c6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f35222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3439345a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3439345a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-03 03:23:29.496542+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.authorized');
INSERT INTO idem.records VALUES ('refundlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff986e1b5d0cd65e7681ee285f034a904fdf14de4ab6eaaf4a6', 8912684855038406369, '2027-01-03 03:23:29.535022+00', NULL, NULL, NULL, NULL, NULL, 're_2', '\x7b22666f726d6174223a322c22746f6c64223a5b22737563636565646564225d2c226c6173745f6576656e7473223a7b22223a223635316232303234643333633066663138376331643461643465373630336363227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3533315a222c22736f75726365223a22776562686f6f6b222c2277686174223a22726566756e64207375636365656465642c20312e303020555344222c22737461747573223a22737563636565646564227d5d2c2273696e6365223a22323032372d30312d30335430333a32333a32392e3533315a222c227265636f7264223a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a3a72655f32222c22737461747573223a22737563636565646564222c22616d6f756e74223a3130302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f32222c227265666572656e6365223a22222c2276657273696f6e223a312c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3533315a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3533315a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a22227d2c226661637473223a7b22737563636565646564223a747275657d7d', '2027-01-03 03:23:29.531+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '57ce3933df961d31b4741d9c708db98d631916176239924666d583db', 1837222132903833081, '2027-01-03 03:23:29.53874+00', NULL, NULL, NULL, 'quarantined', NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30335430333a32333a32392e3439393837373836345a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2230353635376236646132303336333037663064643062353830353530313961616236393066326636363838643863363766306331306332623464343530666536222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c226964656e74697479223a226576745f646f6e65222c22737461626c65223a223330323365353233653139333030643736313461653539646131376236363331222c22736861323536223a2234346131376665623934636164313331343965633362363837393031343036653333366163323437666366393330323338656131396435613931326231373639222c2271756172616e74696e65223a2249742068617320746865206964656e74697479206f6620616e206561726c696572206576656e742c20616e64206f7468657220636f6e74656e74732e222c226669727374223a227b5c2269645c223a5c226576745f646f6e655c222c5c22747970655c223a5c227061796d656e745f696e74656e742e7375636365656465645c222c5c22637265617465645c223a3934363638343830302c5c22646174615c223a7b5c226f626a6563745c223a7b5c2269645c223a5c2270695f646f6e655c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a3530302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c227375636365656465645c227d7d7d227d2c22617474656e74696f6e223a2271756172616e74696e6564222c226661696c75726573223a312c226572726f72223a22697420776169747320666f7220616e206f70657261746f723a2049742068617320746865206964656e74697479206f6620616e206561726c696572206576656e742c20616e64206f7468657220636f6e74656e74732e222c22656e64223a2264656164222c22656e646564223a22323032372d30312d30335430333a32333a32392e3533363930353331355a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3533363930353338355a222c2277686174223a2264656164222c22726561736f6e223a22697420776169747320666f7220616e206f70657261746f723a2049742068617320746865206964656e74697479206f6620616e206561726c696572206576656e742c20616e64206f7468657220636f6e74656e74732e227d5d7d0a7b226964223a226576745f646f6e65222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c2263726561746564223a3934363638343830302c2264617461223a7b226f626a656374223a7b226964223a2270695f646f6e65222c226f626a656374223a227061796d656e745f696e74656e74222c22616d6f756e74223a3939392c2263757272656e6379223a22757364222c22737461747573223a22737563636565646564227d7d7d', '2027-01-03 03:23:29.499887+00', 'dead', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9-00000001', 8451568579268084337, '2027-01-03 03:23:29.542161+00', NULL, '2226-11-16 03:23:29.542161+00', NULL, NULL, NULL, 'eventlobdscijtq:9f61e42dc015b9f754f31d56fd1ec25f', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3966363165343264633031356239663735346633316435366664316563323566222c226576656e74223a7b2274797065223a227061796d656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30335430333a32333a32392e3435385a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639222c2273657175656e6365223a312c226f726967696e223a2231663730326463643834623932343134616463356663623465653564643066653665313763396434636535656230623964353139386334653633303130613739222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430333a32333a32392e3531343335353837325a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430333a32333a32392e3533383438303635395a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3533383438303732395a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a706169643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f31222c227265666572656e6365223a226363363061666333316234643235353732353335353536623735343533363164222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3435365a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3435385a222c226361707475726564223a313030302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a313030307d', '2027-01-03 03:23:29.46497+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.succeeded');
INSERT INTO idem.records VALUES ('hooklobdscijtq', 'ffc9aae1673a17d33535416e90b95c1373dc47ec', 8453850507649077866, '2027-01-03 03:23:29.545001+00', NULL, '2226-11-16 03:23:29.545001+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e6368617267652e646973707574652e63726561746564222c2274696d657374616d70223a22323032372d30312d30335430333a32333a32392e3439343137363633335a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2237353637303135343333656335383061646564316463373339306261393864663030303137363536626438636164333132393431316335623262396436643262222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a226368617267652e646973707574652e63726561746564222c226964656e74697479223a226576745f3139222c22737461626c65223a226164373635383339616665663464313332613736323436373462353764326433222c22736861323536223a2264303034326361356330656237363633326566623661313633616130343637333732333038393265306337353234623430306463346363643061663566323661222c22656666656374223a22666564207061796d656e7473222c227265736f75726365223a22646973707574652f64705f31222c227472616e736974696f6e223a226e656564735f726573706f6e7365222c227061796d656e745f6964223a2270695f34227d2c2273746172746564223a22323032372d30312d30335430333a32333a32392e3531323332373734395a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430333a32333a32392e3534343836313930345a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3534343836313937355a222c2277686174223a22646f6e65227d5d7d0a7b0a2020226964223a20226576745f3139222c0a2020226f626a656374223a20226576656e74222c0a2020226170695f76657273696f6e223a2022323032362d30352d32372e6461686c6961222c0a20202263726561746564223a20313739383934363630392c0a20202264617461223a207b0a20202020226f626a656374223a207b0a202020202020226964223a202264705f31222c0a202020202020226f626a656374223a202264697370757465222c0a2020202020202263726561746564223a20313739383934363630392c0a202020202020226d65746164617461223a207b7d2c0a20202020202022616d6f756e74223a203630302c0a2020202020202263757272656e6379223a2022757364222c0a20202020202022737461747573223a20226e656564735f726573706f6e7365222c0a2020202020202262616c616e63655f7472616e73616374696f6e73223a205b0a20202020202020207b0a20202020202020202020226964223a202274786e5f64705f31222c0a20202020202020202020226f626a656374223a202262616c616e63655f7472616e73616374696f6e222c0a2020202020202020202022616d6f756e74223a202d3630302c0a202020202020202020202263757272656e6379223a2022757364222c0a20202020202020202020227265706f7274696e675f63617465676f7279223a202264697370757465220a20202020202020207d0a2020202020205d2c0a20202020202022636861726765223a202263685f34222c0a2020202020202265766964656e63655f64657461696c73223a207b0a2020202020202020226475655f6279223a20313830303135363230390a2020202020207d2c0a2020202020202269735f6368617267655f726566756e6461626c65223a2066616c73652c0a202020202020226c6976656d6f6465223a2066616c73652c0a202020202020227061796d656e745f696e74656e74223a202270695f34222c0a20202020202022726561736f6e223a20226672617564756c656e74220a202020207d0a20207d2c0a2020226c6976656d6f6465223a2066616c73652c0a20202270656e64696e675f776562686f6f6b73223a20322c0a20202272657175657374223a207b0a20202020226964223a206e756c6c2c0a20202020226964656d706f74656e63795f6b6579223a206e756c6c0a20207d2c0a20202274797065223a20226368617267652e646973707574652e63726561746564220a7d', '2027-01-03 03:23:29.494183+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.charge.dispute.created');
INSERT INTO idem.records VALUES ('thinglobdscijtq', '7f9d5dda6eb303dccb9d8afead5805e7', 8732163442262434031, '2027-01-03 03:23:29.545001+00', NULL, '2226-11-16 03:23:29.545001+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226c6174657374223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c227479706573223a7b227374726970652e7061796d656e745f696e74656e742e737563636565646564223a22323030302d30312d30315430303a30303a30305a227d2c226c616e65223a2231313363636661306235643231386136222c226576656e7473223a312c226368616e676573223a5b7b22646967657374223a2238383930333464376665623135373661222c2272656365697074223a2261656535373563386162636361633761222c226576656e74223a312c226669727374223a747275657d5d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('relaylobdscijtq', '113ccfa0b5d218a6-00000001', 4561193483182350798, '2027-01-03 03:23:29.547951+00', NULL, NULL, NULL, 'dead', NULL, 'hooklobdscijtq:f8444ef1a15fc5713c7eb8f5aee575c8abccac7a', '\x7b22666f726d6174223a322c226576656e745f6964223a22686f6f6b6c6f62647363696a74713a66383434346566316131356663353731336337656238663561656535373563386162636361633761222c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323030302d30312d30315430303a30303a30305a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2231313363636661306235643231386136222c2273657175656e6365223a312c2261756469656e6365223a322c226f726967696e223a2263653734353838376639376634353339306430636562343862616336306363643331623161383339386535333033333231326362373336623237616135353763222c226e6f7465223a7b2272656365697074223a2266383434346566316131356663353731336337656238663561656535373563386162636361633761222c227265736f75726365223a223766396435646461366562333033646363623964386166656164353830356537222c22706c616365223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c226669727374223a747275657d2c2264657374696e6174696f6e223a2264656661756c74222c226661696c75726573223a312c226572726f72223a22697420776169747320666f7220616e206f70657261746f72222c22656e64223a2264656164222c22656e646564223a22323032372d30312d30335430333a32333a32392e3534363836373934365a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3534363836383031365a222c2277686174223a2264656164222c22726561736f6e223a22697420776169747320666f7220616e206f70657261746f72227d5d7d0a7b226964223a226576745f64656164222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c2263726561746564223a3934363638343830302c2264617461223a7b226f626a656374223a7b226964223a2270695f64656164222c226f626a656374223a227061796d656e745f696e74656e74222c22616d6f756e74223a3530302c2263757272656e6379223a22757364222c22737461747573223a22737563636565646564227d7d7d', '2027-01-03 03:23:29.540453+00', 'dead', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('hooklobdscijtq', 'f8444ef1a15fc5713c7eb8f5aee575c8abccac7a', 3442468564784717431, '2027-01-03 03:23:29.546952+00', NULL, '2226-11-16 03:23:29.546952+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30335430333a32333a32392e3530303233303137345a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2263653734353838376639376634353339306430636562343862616336306363643331623161383339386535333033333231326362373336623237616135353763222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c226964656e74697479223a226576745f64656164222c22737461626c65223a223930353339333639656663636664613863323662346664306139393034356439222c22736861323536223a2239373966336238393334393534353563356664363437323764643062373764616164643361303264326338333930666232643430373561663965343738376338222c22656666656374223a2268616e646564206f6e222c227265736f75726365223a227061796d656e745f696e74656e742f70695f64656164222c227472616e736974696f6e223a226e657720746f20737563636565646564222c227061796d656e745f6964223a2270695f64656164222c2264656c6976657279223a22313133636366613062356432313861362d3030303030303031227d2c2273746172746564223a22323032372d30312d30335430333a32333a32392e3531323339393132335a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430333a32333a32392e3534363636363530385a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3534363636363536385a222c2277686174223a22646f6e65227d5d7d0a', '2027-01-03 03:23:29.500234+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e-00000003', 4208406414969868489, '2027-01-03 03:23:29.550532+00', NULL, '2226-11-16 03:23:29.550532+00', NULL, NULL, NULL, 'eventlobdscijtq:3aff9e5c88d7050963f369a7e899d288', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3361666639653563383864373035303936336633363961376538393964323838222c226576656e74223a7b2274797065223a227061796d656e742e6469737075746564222c2274696d657374616d70223a22323032372d30312d30335430333a32333a32392e3533355a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234383730356562663734323466393062656433636635636230303131666233393531396138323265222c2273657175656e6365223a332c226f726967696e223a2264616239326366386231396235316361326366386236393733303463393338303436653964353961613639643230623432376538393235653138353637373035222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430333a32333a32392e3534393039363439355a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430333a32333a32392e3535303334353539375a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3535303334353636375a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a352c22637265617465645f6174223a22323032372d30312d30335430333a32333a32392e3438375a222c22757064617465645f6174223a22323032372d30312d30335430333a32333a32392e3533355a222c226361707475726573223a5b7b226964223a2270617263656c222c22737461747573223a22737563636565646564222c22616d6f756e74223a3630302c2266696e616c223a747275657d5d2c226469737075746573223a5b7b226964223a2264705f31222c22616d6f756e74223a3630302c22737461747573223a226f70656e222c22726561736f6e223a226672617564756c656e74222c226475655f6279223a22323032372d30312d31375430333a32333a32395a227d5d2c226361707475726564223a3630302c22726566756e646564223a302c226469737075746564223a3630302c22726566756e6461626c65223a302c2264697370757465223a7b226964223a2264705f31222c22616d6f756e74223a3630302c22737461747573223a226f70656e222c22726561736f6e223a226672617564756c656e74222c226475655f6279223a22323032372d30312d31375430333a32333a32395a227d7d', '2027-01-03 03:23:29.539392+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.disputed');
INSERT INTO idem.records VALUES ('backfill', 'req', 3764238130402874826, '2027-01-03 03:23:30.442817+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2264646434326664633463363561633063386230626437626166653034303439656364313931383634222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '57ce3933df961d31b4741d9c708db98d63191617', 7358457915020365458, '2027-01-03 03:23:31.364543+00', NULL, '2226-11-16 03:23:31.364543+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30335430333a32333a32392e3439383839333835395a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2266356137386239333737393463623932376563313166613939653961393633316564613864346363303934313963393839656164303030646564663736663130222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c226964656e74697479223a226576745f646f6e65222c22737461626c65223a226130616262623738376363363130643535326564613136353636653437663535222c22736861323536223a2230343964613865323436613566306664666534303635303536396532386235636133323234366431666264336530613032383935333462623736613237663736222c22656666656374223a2268616e646564206f6e222c227265736f75726365223a227061796d656e745f696e74656e742f70695f646f6e65222c227472616e736974696f6e223a226e657720746f20737563636565646564222c227061796d656e745f6964223a2270695f646f6e65222c2264656c6976657279223a22373366343731643930353265613438382d3030303030303031222c226469726563745f746f223a2264656661756c74227d2c2273746172746564223a22323032372d30312d30335430333a32333a33312e3336313034333733365a222c226661696c75726573223a312c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430333a32333a33312e3336343430373230335a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a32392e3533343734323630395a222c2277686174223a226661696c6564222c22726561736f6e223a22612070617373696e67206661696c757265227d2c7b226174223a22323032372d30312d30335430333a32333a33312e3336343430373237335a222c2277686174223a22646f6e65227d5d7d0a', '2027-01-03 03:23:29.4989+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('relaylobdscijtq', '73f471d9052ea488-00000001', 1491746884150921845, '2027-01-03 03:23:31.36587+00', NULL, '2226-11-16 03:23:31.36587+00', NULL, NULL, NULL, 'hooklobdscijtq:57ce3933df961d31b4741d9c708db98d63191617', '\x7b22666f726d6174223a322c226576656e745f6964223a22686f6f6b6c6f62647363696a74713a35376365333933336466393631643331623437343164396337303864623938643633313931363137222c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323030302d30312d30315430303a30303a30305a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2237336634373164393035326561343838222c2273657175656e6365223a312c2261756469656e6365223a322c226f726967696e223a2266356137386239333737393463623932376563313166613939653961393633316564613864346363303934313963393839656164303030646564663736663130222c226e6f7465223a7b2272656365697074223a2235376365333933336466393631643331623437343164396337303864623938643633313931363137222c227265736f75726365223a223237643866356361646163316331626337306631643964633664663466363561222c22706c616365223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c226669727374223a747275657d2c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430333a32333a33312e3336333735373336345a222c226661696c75726573223a312c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430333a32333a33312e33363537373635385a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430333a32333a33312e3336353737363637315a222c2277686174223a22646f6e65227d5d7d0a7b226964223a226576745f646f6e65222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c2263726561746564223a3934363638343830302c2264617461223a7b226f626a656374223a7b226964223a2270695f646f6e65222c226f626a656374223a227061796d656e745f696e74656e74222c22616d6f756e74223a3530302c2263757272656e6379223a22757364222c22737461747573223a22737563636565646564227d7d7d', '2027-01-03 03:23:31.363752+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('orderlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce2', 1953248180051882995, '2027-01-03 03:23:33.196194+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7cbe5f4fe1c9c230de0fa7a70e38208864f2f73e5831fd3a3e6c31318eb60cf3235b7ed0a3b26903c165c9837c0a1542378fcb0015a7f0f06c91dcd593268e2dd5538e236b02dd73bb86ed945caf3784590aef200f5e059f63f19e04b32f020a6e', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('thinglobdscijtq', 'dac67e3e320f7def516aaef151673239', 6508948605111724219, '2027-01-03 03:23:33.166768+00', NULL, '2226-11-16 03:23:33.166768+00', NULL, NULL, NULL, NULL, '\xe25bb20a7c0fc7f0176900e6d202242a0e1a3af84978a68e2ac9db030ed8b651c497aebe6e683d4c0c9d10bde81a23ae4079072d7bfbc19dc6cf4b4d1ed521ff346ac7df3fe7c291527ba0f78e576c5dc285b5dcbcba36bbf9bbeb1c19ad99c7395ea6d362023950ac944abd042cd746e63f7b37c7dbc61d3695a3c856a3999fec77d98646a5932124bf40bdce7103d7690d5ee8734685cd64e7408af3a503314f6313f796d26c77ff150341841ac22ebef856a1ef1b1104e8f6560c8aa2a246934952d02539c3c683bb5273b5153f34515c3cfc361620a73485efb86e1b02810caf6988e4453bd16f3eda9c91ddc89120f3a598032e2ce0a4eab30c8ad6e2c9227d46267cdd56eb656a4990341c8cfdfee983915d00910d4c5dd2b5e38bee8e95bfe31705b6fea0aade4ddb0b2bee9215472ccd888fd81759ad1c19acad7c88073a74aa557a95aa8e2b0871874ea359d8c8297faca1a79d0fb2c07a95e51660b62c957200797bbfd6b4284dd815603b62067b37d4b2e28b530d89ed616a61b12796a578c90fd2c1686a4436c5758b584763e31273cdcb2c2d8d1e54b97a89bd3a', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '60a5a1a7f1cbab91637a6de2edbc810b7aaef97c', 9006422148185076828, '2027-01-03 03:23:33.167467+00', NULL, '2226-11-16 03:23:33.167467+00', NULL, NULL, NULL, NULL, '\xe25bb20a7c48e82d5de11beb6123a0ac755a8128909f2b636898e9312b9c825cbb73540114334b469c06da250d0fb3526521ed63e99e048e15a5143873f25178b195b8c83c3baff843bae8807b5612f9968a8c4b4ea6636a62f3cfd4c7aea765003271a2eea5e83a9ba2b5cc806d8a5fc547e10a42abfd1b62312c71eae8a78c760fafd00bb6cefe593a69ac13e36851f3de96616b4497524ef43fd152909c0872ce81b95dfc0dc900ac35fd78c7e62972091b9403dd35c797dda53011271c7fd4f071a3457cb3021cfa8b015bd7bd6bac465c5bd86a098f20fcaf9836c9ae9d5df76b8001e008a0fa5b1804486aeb744e1f46835808f834f7aaa2e735f0821943ce50d20e5ff030c0acb010b1f39d5c41d7f6611346e81cbbd37a5d889c04061159a6cff685c1acd65a41eb3016eaa1cd5790231d0b76e9e1c53204a4fc519dbfb18044695c34d1ebd242655816ca8dbf28a3d626db8c15d24beb93e824cb5172e3b70b8639c36bf87178780445fe42ab6ef13fd50ede8b6b68922d66c35c0eb52a96ace2532920909a8f901068a6fc97cb0dec0de3e7ca0d46d059ff1f2119f870ee3708cb200ae103f17c10683e1a230ab3c4cf63c2e213dc2d590a8090e211926ff5e57238fbc465d0c58c5c64c93bf0f46302a1c2f8222af74385b9055f5023bd96413d9746e81feb805c0676922601d7cd346453393ce39384927f329a462e03055661c1caede16e010751110fcb13ffcdd197fe8814ee2a7b6ded39d92aa36e98d3563646517dc6634ea06b6ed9e777a4a0f5fbc5ec4a224b5122d954ae2cc6c9bb0df37e3569cd800405c0567ac13f3dde3947d4b4c5a8681b838767f4207e9978ade6423ae958159e21856e16482213d0bfd8458967925a4adf6b37967b6406998286c093e78c690431b5614f6383118538ec329668f157a41ca28ed4c4e43cc59847d5bf8e9961aecd4f3fe03c3d6ba8ac063ab14d815454387f121ce476202f7b8adca68ec8755964648fffed2e815f5b273267b176110b4ec3ec3a16e0832d9d87af51c3710200d5c04308836428c202e48ce8dabdfea25abeddd2fd79d19a1ef53c0e5459d3cb4ddd7bc35e8938c4eddf3ce04e5b1ef95b8abe9d3b1060c2bc2052112e7f3a07e46e923e81c15852c9981c1b0edf45bc4741425ee3c6b0c28a9ed32f56a5e89c1b08208742d4972ff3eb1ea167b8610ca01447252c17543690bda9c2cc9d0f248654d0f228ef8084e88cb76046cbd40aa2fc3075a19773d59fa63a5099db8654e1ed0798522a906e8a4dd457c5f84865660a49857f', '2027-01-03 03:23:31.387242+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('relaylobdscijtq', '3d82945d8b6d4826-00000001', 861627015060245364, '2027-01-03 03:23:33.170415+00', NULL, '2226-11-16 03:23:33.170415+00', NULL, NULL, NULL, 'hooklobdscijtq:60a5a1a7f1cbab91637a6de2edbc810b7aaef97c', '\xe25bb20a7c2c2e764dcd5d56681cf75b14aa1b72ee1aea1701f9e7eb0a6879caf0bf6f00f70389df017a0bbf39b981346dd123dae69d62d862cf202801fb254a0cba6fca7a4dd8e0e537ea11cb3a93ba6143eac055074b20ca6f7becef1b72051f62c1b835b8516b936522d867790ebf426f8bb523cbe0df9feab92b8c49c3e0d8b7dc4b8f94061c2d2e763d3b59deb1be73be93a789d3597b118d609c36e78b6adbacccae0463347898e5c21f1ae840e6002931c81fda8f78ae16d3d216979c835705947ca8cd4564dcd08010c7401649ce104e350488e8e6e744a2f2041dbe60ffeb4bab017d35d416e99bff8e232ae3b3838b109ee1182cbe9e49cd0a065db20ff5575cac962c7a81612cda4142f5c9d916e3f7c772ddbf667b22ecc4031c162ec3c5cde12b05023ff21b7699efe69a674d02a1401b72b4bbdb42291253edbba0fd55691b177b04586f34f39482b2308882c442cac9abfbc92ca12fa74b1cc48016af9e6fdefee3da9bc7c90d8c5f55968dc571675cc072308985b8cfcea2b2754f63de7ef6dfb128af3cd272b62629ceadcf62fad14f59e2249bfeccae8900991aa019b0885acec8eb885bc302a2118e036c92db8c6ce47342ba9599dc93e4dfdc83ea34deae84e41774a3477fe3947a8b3a327724373b7e99e70872fec18f7b0915678d4d310a711752def4e120ef2fcab5489cf11027111264c5b7af14a8351ec04217268d0f8c0250d8d9fffbe47247941f44d8194064ca31c900b8db722a6d51113da975426872a73b1a56c1f05c448c11b087e941e715d6e3670a7c7b57a7d977ba144308a3394dbc2173632ba6bd16bf58ebca99cc5221552d6668fe8579bb6706e29913dfd6de0708057baa751044615a5e73bfe8855d54784f3bb7af8864ffc7d5345cb09cb07e695f766d3c4fdb149109f19f00d7f2cf278269f336c94e9fa2d9eb452208a2b69dc02411657b8566c127f6cb0c05cb66a21714364624dc3de4e65d8a5ae406fca63e8d728e38f2adf597d48bfa3b1faeb8c083d4e4385efd6a965912a40e08811df73335c567e98a07fe146e0e5e79de69693a8d911065e89a58e81c1878cae32e38f6db5e2c317a2c9b93a018e4ec13dcc6d8d4f84a9a3982cb00107c56d2cd103643c9699f69f7fe9d262aaef0c42fdf74a5a8cea6b110711c33fcbc20e2787c714a40ac392968c6b02d77ae53bb0f51aeaf46147b1e48c58c88009f4d9e7b2423c6d9a47a9ab79c637350e1aa811a269a7940e0f11a6517769985d3a030fe06b19b81efe44df9d5c83f8d6349324b823a3d1c0d9573ebfade8d99b50d16e7d4f358b29951ee3c9f02d93f488910dbd92b61451e5cfac448ef829d24c96664920f01ecc0af9e2d2b31152c', '2027-01-03 03:23:33.16664+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'e7f0ab6707f04049087cdd40f709ae69958c9b51b724c802', 253387631700436982, '2027-01-03 03:23:33.191624+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c2a54cb3dc67891a400d10bd2b4f74eaa11298c2a8c807331f05ace3cece22e050797ae08e8ae98eda3942ce190214a2bb2055acb3d5a10622d479004592c7f2ffb45cec78ed98522c0466c700ecc3e99a9872dd56d174bdf8179fa36546413eac7d592bca6cdf0972d0bb36a130ee092423527', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce2-00000001', 8627289907241536548, '2027-01-03 03:23:33.192513+00', '2027-01-03 03:23:33.192513+00', NULL, 'first/default/stripe//payment.succeeded', NULL, 'c9d809a19d33377223c0b1e6f23290ec059ecce2', 'eventlobdscijtq:9d537d40c35bec6ab16d1bf720df93c5', '\xe25bb20a7c315fe35f449f41529a2f11ebd49f404cd6f5aebc449a4f57d98591be128c38f92bb64132b183037fef4163fa8ff70b000f1de05df8079261cd2cda02f18a49a17b257a6fa56ae596445f90f8aa3cf5b569ea431b8f8a59de4cacf427a65eb55b7fdf2edc0a9b7e02272182f0cf89e2fa0886b406eea3453f071f192726a2fd959cb2d1719f4bd585f96c10f8981111401c83fc762cc266408a2e24c334ca4b1bbf6d715e4c15179dceff0121011c9956ad22ff0299c85e3984af96e263c38c467b2ce3ac4411ae6f3ac7fbe44493c4c0fa9df046ffe056d58f3994c206f84d637aff787c647a5d030c273fac639db9dcb56340336ac3ec9e19ed9e7f66bab1695459c0caf10465eb1c776f6235fcd258403bf07c5ace56c2bb180cc4104b98afd0289f5c189c5eb2dd4c55e0a007c7a49e3f97d9121d2d43f326c52827c51f49a1f475deca425804c690bd9241fbb00af33a034abb603430593d2f7cc880ebb11c77e3599bebad7286027b28e80043a065e222a6c9de772fce9950d91a164864f6c2f7a4378429b8e881578ac0e43cec1b744e719c1fe8efd82befc84b6742200e2c79b0bdc261665ff79e31245f9a26231d081cbebbed7f28777742d94c9d50ab331a906e99201d76d23e3006e31fa9292755009ee202a87d688ac80439875a59cdd215038cba52c6017bc52f0d605cc6de2cdc6bebd5a10340858b2c44956fc7a4b977a3d3c5ed8140e233e8d918800746536b211c8b3c7b93a50a85ff29c9b9616a9e624905be887def511352490d7317e7bb0a28bcb03f2a828d46dcac52e3e9dac80395f3c196813c1d5325728fd4799a1c5a636b81e78bf39616f0f1d3ff26ebaa7f7b4aa925929b47b42c3a9018eb2024d85f181d8b455e006690e2a86f7409002b213767fb040c46db69d09d6b89abaa7e7a1ca1e8f801db334ca98cda0fea5c4556950d29b14f5b6cf067ce01a2cbd7b237ebea11b1b3eab83a901c913848fd25ce8031631f7dd3abd6b335b6be6721c9a691b0a6ad87bdb45cfca27847b22ef4193df22f6820cf47ecbe277c33d9423ad6f76fc8f35a4d0b38af63f9a66ea8ef6c5567269d350fba8083474da147d77890237cba11728f9d7b4a119286aa13397ca9d499319611cc26ef3e1fd3ebe06428304240084054f27acac14438c9d091a4cdde467e0c6f5e2e620763fd6e8ce4fb', '2027-01-03 03:23:33.192161+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '60d6ddbe0569264e7d0b58331ee27585958c9b51b724c802', 2432648985187048203, '2027-01-03 03:23:33.193779+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7cae439180da4c2f019080c48c1673bc07d2cab1088ca15a37ffc626e857c875b814428653092328dea82a9fa3b0a87551b637fdc8bf865180943c84bc2c74d7359ac7f3112dc20df5c87a0cfbecb0d9417cb061f1ccfe3b039740958cadd5d3749e2aac323a00bbccb66becdb976dd411b2d980', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('refundlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce286e1b5d0cd65e7681ee285f035c58467f12dd83c5e526d6e', 5606926558807139790, '2027-01-03 03:23:33.196194+00', NULL, NULL, NULL, NULL, 'ca5f68cecd7eda4ee328cfa093fda378', 're_3', '\xe25bb20a7c7e02d25e8b23273eb290b9593893d5dd9761748da219823cebd65fc158f2335b436f5691e85a3b7004d3c16fdf6b9963e29d3d351e4c56137897b56303cc0f3d97f29cc11cae8b66b3dcb58b7f39e5ebbfe333565d1b0ea5bbfb21fbe449dbf1a257c4c00ae16cbf38c66b202a9f79389b74fb28d846aac8dbb3113a9774715a9bc34f9a544bd9459045048e24eedcc27d7e97407d1da35b4878eb624dc76ae307f5540afa8366695d3010c78b8eafcbe019ca2d6c9158ec6fd75f2b8edbbdb5ff70a821dafcf632243c2b1ca9bf9899995b53b0c7a93859fe89c273ff73cf38381a96d8291b81b509324705d21bda7932e7dbfd928b8b8df046f59f8ad7ecd8331744fd6074b885b8026205c8ffe26de5b2e019302b059a48afdbf9652c97d291ace24c5c998eb6f95846b0b71ba2eca8801cfa2b03d28fcf1de0fdb85435505b51caacaa6edbefb2cf116bf82a31ede96b1bd5e261e761c9f139d4153d419c3ecbcc8217abd78093d1b016c229ae222a934a218f9c519fa6f09cac166cbfeba080619f07f6f37c45428112469e51d3d35fd74015bea9d857f9728907f4761c840ece37bf964ede702df9c97373552d4a311e68716d2fc05ca3ed4efa70f3aea2055ddadaeb9f28323136dd0aec9663eddaf372c16913ec269641dd59507316432f3aadf2ae210b2ed2302c857f5325008abd9da69aa075a80f04e34bc3cd6671998fbf91f96fcf04636565c08245adcb9a3732f4370f5d16b868faab34fa6207ab6bcef2acd696a7bd2154933d39da4634b20e2f2650d8c65ad7c6a54993635235d5917e5af29c754148499363842449396adccdeb838887e09400aeba95284ec378fa72e173a2b4fb1e1084b836d97445ce3c21b9bac514cb194e18d6deeceddaf589c9e7b882cbee6ec188b67ffa70abd3312605c674d698456e1140f9260d36e6e9c33f92c6622c73d88328b6aa651a95d4f8751fd028f213db021d7d0e11dfd943c3218168d5884d4f27', '2027-01-03 03:23:33.194+00', 'succeeded', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '3fa8aaa3c6a5563df20a28cf45e97a22958c9b51b724c802', 6894716372058300681, '2027-01-03 03:23:33.191622+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c70b3f748096f0eedd621cdbf026b810de668889ab4e1113d6f7dc46f7d80ec202355994d55090c449a4ed7d35ebb3e670404383db5892e619446b97d830f4dc54a7988bfa05d143e9102a18e4a4d022827e8595531fa42cba1dd77d00b29fd9dfa1e937938ac0e80e58276afd3e8f6da2a6ea5', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce286e1b5d0cd65e7681ee285f0', 802080560774200613, '2027-01-03 03:23:33.196194+00', NULL, NULL, NULL, NULL, 'e325155170fca517a25a43886b3c7d50', NULL, '\xe25bb20a7c7e0c2a5d1798eebdafc22b95c969ef6be8e9b2e48e02c632642072381d2a33901386fa874ca20935d6689e0b31e6d16a2374c97e7525afa628b4812f873d144c5792bae29bd3e1b9f0e716a19a7ef6e1f6bef8ac963d1f26544b7217f2c6a939ae49dd94012066ca8414c57a6bcbd608f6cda179845fe4f456950cdfc579415446b52016d57b590942eac88fff1cc26923c21d5a0555a4bc83e526fcf1b5329715533ba3ecede10e1d89ec19c6319232ae366532de1b27c4cece36df52f1007f152787bb6ce076683ae9e776a444e49c0a0ff8ac849ea16ae9e0bbd0b422b208e86fae09fc97dc547e05d5396e178988219ac88298a2d1d413039b80999f5f4f644cc2149de996c3deb06595162695b2cff3fd7c0c3885bb0aaded2b620567db608874296cde0ad512e6fec00271d0cb6f4d6e23996c65c1e985a9ed6f0e03ec2159bf99e96604b2c9a966a827b24ca0fb0bdb16ecbc1157cc85d4a65342deedd3c060f6b44fd45526f9a4e1708014e6cba2f9d1f3e4b28b6963814aefe09ab968b35d3ec108d276ffef51f285b6df2fff964e00c0b8f7879d8347285ae429ed6c7c3bafc3609bb25905dc25ea01947b4ff669e37129c9f968624e73ffdd5ddde7fe13fbe3dacd6d758af37223f4f2e3f493b2c8038548c03ad042d9a08ba80f0b436e2fe9c97eccd52586ef94d71d603910695e589f251bbf4db5c6538e664554bf82648125dbba4852ec15742b6eb13e9e522efcab6e875e5a6a959d9af5d70460ce815b22f6cb9b96c02042f88dbee4bf203531ee42ac0ade7d5cfe35e0166e064b45a30dd29796b46a80fcdd6e21cfd6f1c3867e86960991763f7cc411097b44a4a3edab9745fc4f1090becda0b7fd8105605853371022de16198ad5f60d6ed8f0780bdb644a5e6c36fb39d5bbe69e5c90d0f09adca5a235d206ef1899fe125429fb0f0f8f345b15c1e903c77289cd374f2e4d3f698c3811f571cb0222b03adb23050356d1b12133a47415cbf4e5c5b638f48b92f47dd92bbff3d5551323ce068b866adbe3d331aa29c5b1a2a235ab575699863b9b686dd6a4dc177fdf9ee2a4e198255247e96f6fbb9a6e4efb3eb959c5045894f15ba967dc341220fadad4b1726e5054fcdbc63fc13742c08f83e7a3fa57d3c75c5c4a0827c409831933b4bf7029dca7f7b07c318e7c45fc3dd3b27a6e40d5659a24206a0f582279f3d6cc9afc42ec891c790d545743bf5170b0063721fd2695eca72e3d34f8495e68fd985171a5acbaa311723e73ef46fb8a6039d7a58127bde74b1fd39e0c04ee1562050c73f94dcae43f00a83ab9ec1e591c9f77ca6f07593e5f4afcd79be2168e8f35d3a918a13bc0075dff8e03a514f737efa9d5c0dc32c907e5c23547e96325e1f382ab64b62d9996315d4424b4cd', '2027-01-03 03:23:33.189+00', 'succeeded', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'c44476300e471f306e6392bf70ad3f05958c9b51b724c802', 2056387269534220530, '2027-01-03 03:23:33.202211+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c0b70645a771c8d551bd625f562c554ed034ecd33a913c8aad0bb2691e09e9691fceb44e850cb6d65990515ee592fa531f171bc6449aa81f11d0ead375d8b9006ff91f96d913198e289c4149de9bfbc2fb90580d02510f957a61bf3d7346d9ba13a1e1b4077269101f5a0e4ff2d08db9f6a7b6eee', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf8-00000001', 3458655099746649230, '2027-01-03 03:23:33.202769+00', '2027-01-03 03:23:33.202769+00', NULL, 'first/default/stripe//payment.pending', NULL, '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf8', 'eventlobdscijtq:bbbf8bf54e886c5de2469b420e1ba45c', '\xe25bb20a7c4bf2813e80a791eed0e4a22f8bf23c8e2fb13aa9fab0097e9afa83de952661f797bbb0da4f042b58e76e567ca920a620db6bb39798ff1821cd929ba8e7bc5837e3184da98f95cdc4fbda4da64ca1817e2b8289c99864099b24599b010c27456868e499707d2071cf30fa22c265d44bd3a60e6616bfd8319f3fd25eb0add13b0e3305d6da9fd4153d2730f14ff6c279e19d93a41f923dc7661e55e95c4a942f26a9c0a812e0dbf6f2c83c0f776ca0efcf877e28b5ac990b43fd935434a853dad72c3371d0ec9678eae806575d7c48446a32ae267579611ace6062d834bdcfd94fb8db3e9872e21c05e35c15c6e6a375f84bd48437e0725de819ee48931ac36e147f75a8cebf1fdff700f0fdba4708352a286b6c2f1e777c06d5cf432ee61dbd865f85d402a4116a317da8422088594cf8ba70b312921139389645dbb95c20ce029c0004e5c1f2ccd40fcfe89dd39f7e9385bedf3ff57f75345fc2b675c913c2e875e5d3954d8df2b85d1c6a2f5b4d88bade22a75c7b3bdaf5d0b9926bc56970fc5479e0c8169a3fef6797f0fc7004bb4c93b466ca3da0dc77f80c00669fb492f43a3f16d4995fa5759a351b448e79b04c75abe62e71268c9c8d2275acb303c3e7fb573421dc65157df5748c92aca3428b31132631b59b52916cc0568957d73b64574a981c2385dbc8f4573e3d2123b9200cdf7bb5de66a4322e267954f608c481331bd3cba079f83563835401d7896934acf138e02a60dca1084a833406af0d92026237149ef5f11699b4ca9849c3ccfcd112a0e9b2a7e2db7590958706c31747b56f64cdd3ec64a3184fa16027e55aa664ac3fd315d920a21b5024cb2eda2e08e331b3d426ac3634dc6f4118e4571d05ab98c82cea760cac2f3d29dd10c5d558d15cec0a613112ee7fc72b6cd1fb1bc41553fb15e1689322468130337fbdc13e6991a2648f4f49654b6507dff724cafb687a1ce3a8b048683ae09e7979761d71ce0f246d661b7b5de88c2e3f03eff86a768343e43104096d5e783af82d1284c87afddfe58a47b8c5b1c436cd8f5c699e062ee524f49c4acb4431fa77a85c769a41fab4567c9e3813b4a7864c60dd13c83ae1df35b2eabc9eede60e5200694b2dc2b97b1f63ce3ad461babc42fe36f6f6806d7b74c42ba3e69ab089810a8e4b0827b0aa72f16df97724812b6f', '2027-01-03 03:23:33.202564+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.pending');
INSERT INTO idem.records VALUES ('eventlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce2-00000002', 5362086239644713142, '2027-01-03 03:23:33.196194+00', '2027-01-03 03:23:33.196194+00', NULL, 'first/default/stripe//refund.succeeded', NULL, 'c9d809a19d33377223c0b1e6f23290ec059ecce2', 'eventlobdscijtq:5e8df2d668a0ffca727ccb8b1a6475fe', '\xe25bb20a7c2451bf50ebb5ee745ba10fb5d1b46d698697639108b257936e22a56cbf8deff639665b00ff7974f141f5f04d69caa61af78bfcf5ce8d4eac41275274543eada72e8d63581c26bce12cc461860b06bd4b6ed567538123fb261b90d697b02dc7b37129a1691441abf18144eb8497422994ff40a2677e84bd851e4b8b35f02c51ab6eacd43849a1f6696ffd3eff2d82501071a56f20e13cb4fe5f64f26a2ac6aaf59ccb38e076a2d77efa9a605118e8f012a4b2cfbad6f9f527efc5e7a896baf97e9bf1ba4a05f16a96c55e7634f5c6753fbd90aa24aad4d94f8ba6f04ee208502990c27ad979aa261da12a1792a776b09774e0dfbd0da1739195abeb22e21358dec62b85ad58584fc4b186bfee0918eb6f7c496691073d7c7c7893a599ce82aae7a76614c42f145b8d8eafa58ea942ff9e7ce912b9eb856b4b46444149dd78d85e9d5611bce3ba60c4c387c88520fcfb0dff6f76591e6c7c61eb7e3a6a415cbca14211a372ec173b75867062cfab35838ca9e2d281b99a44251f41822a1ca922a6759758d008cf7a2c1ba6ed0d2972e73509613b74f1dacd5abc9816e82bf4f7afda974ffa0dcc8d619da4b0d32580b43d2ef3067822a88018d0e2e69b7656548c9c223844f2d205d4bf7cc72f6729185245d150b66397aa17f43e7c1803f42123286bc406602488702769662e09f405544751986c2ab9c9917d7638a844dbaecb6d172f524214c4bd1df4c8d732e7af0e823b802e32924e3263e21742afd6571053e8ec6736b6643d650b4c00ca77c01751c8cf086e94cf66262b588ef313c2397d2434599b0718fe4364bd26005cecffa227ad8507ae34624828eac2f9243e3f667d4848ccf327649deabf69fc21ea50d44c9d0050f0a57fff558402bba7940cc7bcce960e50b3bac5cf37128cde57002da4ecf7e83b95120e2d7db3ee8cc03bf399ac5cad2f2c1542480ec231692ed9a267ac29283598b037d49ac8a7ac35b025414133b85a8dd8e84d36299d6ff8df6153b5006a009b623fa74b1cd460bdecd2907b21b8a9513dcb0e9683619e7a5dc25a9bd92eb6d2757782c01769e64901583a31d4fd6f83610203f5cac3bafeb5c6d02b0fedbbe8eb4accafe77df0725eb02f133733602d9fa136567accbb3d86c37e94a35f3fce829e6be0860266eba450210000fff4ea845d834d1c6dfa241a4a515616b738f85177811e', '2027-01-03 03:23:33.19599+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'refund.succeeded');
INSERT INTO idem.records VALUES ('hooklobdscijtq', 'aa6a08fe606404c49c04fe2e86218109153c328f', 5643903516644676659, '2027-01-03 03:23:33.196811+00', '2027-01-03 03:23:33.196811+00', NULL, 'first//stripe//stripe.payment_intent.succeeded', NULL, NULL, NULL, '\xe25bb20a7c7b2e7891da87acf55fb8e7c661c3a6852a46bb1de0e215f84f80dfb3757e95f14bab8e7bca8033b7d30db7fa74f2ac896f58b7beec962ecc2ee8fef4eb5ce12ead8ac3b5bf3c5e602efa934345b7942d46fe47c1e7fd8eb301afaa8375326845a0a762b886b853a01270ca226c38495985ca36e443634ac240d1c5d3c4ccf0301c789c272667d573adf29f0051e431ffd383b772e3c382ec18fba2b6ec4e61b92532106ba231b890369b72c90abb50aab25c4b15dda191682603d572899cdf58e8a99c4ae5e484fc58136e34db73323d269504b91efe525e1ddef0f891e5b3989431839045ced41f776d299b4d1c6f60f156da8ddf52bf355a251e796c69cdb2431cf08ca552aa993a0dd592fa62de100c6d7989b9f9b3955023a69e6dd6faa8b9c37c9334ada83e00ac85ee111b2f88d7c4dfabca9755bd7a26290a82c0f84d24b0ad94553af22a2b61f920132e39bb35ffd519221f193d4aae85f9aaec35aa8470ffd36d551427183c9f842d377205a331aad7ddc7c6d86097b89dee70356e85d03f17c940c667d2b79e7165b1f193117bb6a713b6f2ad622775a794cc99b91317df9ceb5fb5759b50475167e1fb096dc4e3cf1cce6bac4d46deb7dff736da293d41f1fc93bc0b25e43ed581554724c61e1b6506d1bd6b96b43766684390ef057f810d84aee7b0e381064a8ae68992de71674a20bbb09adfaf6c3878f9f39665dd3f27c0fbd18d4ec0ae5032127e2886d864c139762922d6f3179087546ed61c591f6112c69549a1b7428e664d1157063a2c1b0b4925ed4b63558c52fada92310421a85c98ca2d665e043fb72d3b9fe10697a660d8679c352d85fbd3290895aba8625231173560c0474be2753fcbb1c110018068a5b6b9efe057df7a3c774e63ebad00fc9265eab986710a8af186b496b82659143bb5b7de7d82fb9af4d872dacd9367f0ce3d0fef704b6c4c3b567a5cf33c69e7992dec9d7b829d1a5c', '2027-01-03 03:23:33.196752+00', 'queued', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '88b3ad929833e59844afefd12f750a7c958c9b51b724c802', 5019422644077303654, '2027-01-03 03:23:33.198306+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c99733ded4045b41d23f6fd3124db674e389b34af87363d328814edd5cc52b2d6ff4a9dc57b2744d9918e1aaa8d2cfa0234255445a05367c8cf2cefa40ed00db55e8af41581973d09ed118ee198d1e727a469533d07cb5777b2c93103e209c8efb73d3205758f86a611d4a0e7f1be72d7a3ec900bcd', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '4db9573964a9a153457a74995b239530562b0229', 2809042448109307098, '2027-01-03 03:23:33.199534+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7ce75653baf8a119e0c0b81b26e4d077809e57ed2bccf22e529428135217ef929d0ba69551d0bae7e8188f5719f2c1afd6c77665880df9b2fe3a938a36d0befa56ea27830f305e022f971c5d4eddb298a244204d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '4db9573964a9a153457a74995b239530562b0229-00000001', 4323552213978266393, '2027-01-03 03:23:33.199534+00', '2027-01-03 03:23:33.199534+00', NULL, 'first/default/stripe//payment.requires_action', NULL, '4db9573964a9a153457a74995b239530562b0229', 'eventlobdscijtq:36f47f6139076c1e2d3fc0f9e8664cd7', '\xe25bb20a7c94490e80f5a9b3c203cc89c399a58a8a53990ca7492353406d4cd914ace14bec89d61b2390f300017f44bcb9adc99edf98b5ac86d8d7afe145eeb1bbda70a89ff3a6cde2a47494ba83b9e9f62624061ed1ea6841a63767c09795cfbe02a0cfa0913e376a1f50e672d2c28abde153a25119cc2e97c85523ec22b7198136fd977aad90caba79dfb4d4e38e6c576344112a9b3996c1bd07257452bf63d0bcda6e7b0a112edbcc0427ec180cc85baf8aba89a092657e3f04bf53952c281d30f848f81bbcf355a77b06582323f69be826f3a11729a080cca67908fa9690642bf34b4aaa5c973e5f03bc0a7eb28a3786d08577c27abff27b5195c007813a0e41e40bad063dd480a6847f9ee74301855127697c50170d9c8bdf0ebaea47edccff988dfebf600dc1afa2b0ffc2e2911882e143336ef91f2c38888f5d2aa5353ed64690a0487e89cfe4b8eecc0e6da28ab4ea8046c696bbd1810ffdf80f1c08fc3b982a25e19c94b8f586b2845bd2f9f92e185bb4115724690feb385c866134f79f4e72c820f952e5e3424ad9be08b1b14337c62e82ed8ee226351d6eb0ef7f9fa2d9da046a7c7831fb743e20beba579b34c5d6158458c126ccb1b89f05c25d60b960de59d3c101cddfd1f0b59eb3496ce0b36014b8ec84812f14d98543ed57b0af7a2077f9e95e9555e0cdf6ae1136a67beed5d1523f39a7b8220f21a8017b9107698c05905ae7705a913e4ff6ab5b2ad7d6096fb484ebb2971d58775da3332ff9c16d775f42d75605d7646c8d713c1e0ba9e63db0e599bc525931b6ecdd72767ebc7aaf9a0dfc8cf7ccf751ea4503bf2d3b41601327fb8b32a2863b6a2a57ecb6fe4f9df440d028ad69321f7fef1bd6be5a190a36ad276acf40c6fcc15f5a6173b3e87d38e271085a4b6bfc070a6bdf4a91a54bce30d7a5c328109bb59052838fe47a97ce8cc7465d56f0ef8166b0cf0c002fe751e4dab03e33c3c527d95cf0e17dfee47c894f5d0381b6b16c9c54b6ee5b454ceaf60cd35f822601fc3008268facee06435eebb39f81abafccba822f86ada3cff6080e25e66307d51ddfe454d92679e9e759b798f4bc087cf8f87de11a38a7044d01f32ac388e5dd24c239590354e3b016da310006fc0282b4d5304bfe9028bbc78341fe6bf2e65f68a845345548213cf87455caf3036636d31a9b79a293b730d7acd2e2b047ebd971a14887c55d9b51fec4690d1ff7e36370932e70f4d4657afd668901ff630caa23f482bd3b06ba1f5a0f3aa0691f4c0f04e1781ae27c47cdf73d0fb951febe5702dac19eeca58d0209aff915913141d6d0f65b88e1015c6c9051a26a', '2027-01-03 03:23:33.199092+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.requires_action');
INSERT INTO idem.records VALUES ('paylobdscijtq', '4db9573964a9a153457a74995b239530562b022986e1b5d0cd65e7681ee285f0', 8745400751345088603, '2027-01-03 03:23:33.199534+00', '2027-01-03 03:23:38.199534+00', NULL, 'first//stripe//', NULL, '6eeb312fdf489241277f2568d7ccced4', NULL, '\xe25bb20a7c0ef6915680bd148edb7850aedec260ac440a4745515d2dac7d309272aa81df85f31b71e97ca1bc3be1ab8752c21a78fc1a2542a581be8a33f6f308c864b77a7865bac1f261d85de07700d2c5775fbf29cf0f7443df50495db1ccea72f8350eb3368b0d72eac583b5b18fa7d08fd4e73d90c002bc43138bde2b1fef0e18a5ffc5fe19ba87665412a8afa93151a5e0645cd6f89abb093feb728de3786a2d285a1941b4db23f4e4bd32bc68cae60e28908136bccdebee65e87cdbeb7983bb0a784101288afa79b8d713ea60d5c00f51799f38d8fb1bd4598a7d79eb700ab63c07bcdb74637bf979ad00ec2b9a2def84ab35dda628f5ddbc58161385596171147b75f54a64dcb76ead9bccd7d5d54e87c61ad4311ecc4e94740a4e14d1cd538c258c34e74b775d397f552e56cc54d8acb7e1f645677601d8424e6d809cbfa6760e58d882480331a238dd04c599fa4c3aa70ccfe8d018ccfccf52b46375f6ff9bb06bda539ba329e49f1f95384d778cfc4bd7528b8a8113ef53b346257a72240d4bddd648f518a477240cf6ba1228d4a0da70f7af400d8cbedb9015baa48d4069d322eebf675f1484efe77cfdcd85dde5bce1f7ad2e4a7004f344816fe3de6c0e9737f1c1f032c4357da363a004401feff60d3dfce515b6fc8475b8090f57c5b8588e52b324c6e7524be7f9f2eba1e7f450a54a36e29ff91dd57e2e752255a5056f65b8b21f7fccac2c7a18078ac273b4fd27f6deb2828fd3ba6cb3516f551e0e5bdad31fc1f0985dbc2344503e7d46f0421d6998fcb75d41bbd27564e228bca541b19cd0a656380e49ac8d93a59acd9151055074cc343e7ab872417958625063630c1bff9820238d444a600935309ae92e35563fe96c5eed04b3252811d672f77d6807df6e8a77705f12f4671eeebc92470ce307ae6305c9ab0cff5b417f8e890d40ffedb8945dcd19726a123d38db8917c54067ce5c83c34181f78d2e48808bc7d0983c5e2de1ea62af6dd9254bbdd767c368764c1424b198dc27c04facf6391b47f2d62b7695c804a813a5e61906115469de8ddc41baee5477ef854b5d6bf010f57676983df3d5ca31bd42c105923f3e1d8ffed19c2c5ecfb6c6b4caeefbe56f0206fc921bc23ce5d3734cfc1ccafb8fce637e87b8f4f848d9b88da56832b2eeb114bebd0c34a8d55a31e2a4fe7e0976a5ae53e93d5ba8e1ebf842182abee6ff21398223f84eb444367cc109df58d50944c7f5cf6bbf19ffbd08dcb9d3c764cb5c280ab725f8dc373be30873748cb03df7c93b2205d7480cbb2a76cc1a828f0583714b9dc115222509dacae9a174796b73ac58d7505f4943bc84327fac2f6300661fd15f289b8ef0be83b570932ae1958036e047f9aed409bbfcd019bb1ac691be7b55047cabd4a1563e632930d3741639e539c9fa3835bb040311aa50a7d7ebab208da794ccfca5d0271f4189f5c17f63ede7f3e27858f7c654a21674d6fa632d50fffa9d49ad230d7acbf92c4b39c04a1dc6905f58d06abda448c26b1873', '2027-01-03 03:23:33.197+00', 'requires_action', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'a205650a5624bcd4ac4ec2cd6f320ca7958c9b51b724c802', 8026807952510393664, '2027-01-03 03:23:33.202063+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7cd178cb5d8130f4150582c1ff19d63cb67ece3e71148bf5ee9310c4532929e6a0d7ad1aa5eaf439da11eeee606ffd49aca063102f5feee25fd9cddd13abcdb3daa4ffd0057b3288ea70ba56adc1c35d01e74291e7e94b5234ca6cbae97ba0300070b7c8196ad653193b308679dc22964cda5c0494', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf8', 1019081425112788437, '2027-01-03 03:23:33.202769+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c9088771574e703987d2647da93190b9b8df6939942e28061673368ba36751a127e3675a0cf165f5e3c7563e392e5d4ee3fa0da6cfec2f5b6801b1543ee9526ccc2cd989634760db2a2504aef593359425a3de6', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf886e1b5d0cd65e7681ee285f0', 8900235504437962852, '2027-01-03 03:23:33.202769+00', '2027-01-03 03:23:34.068769+00', NULL, 'first//stripe//', NULL, '71ba37352f194b0ad163ecf783b7326f', NULL, '\xe25bb20a7cd4b71e95dc86e43054d893efff06e93654f1842dbe36fcd349e3cc791b8f129d25682f279732f015837e159bf2358d2b979897434259ad945b2b0882c74e55661e9b87086f24636f007fecf6b65382af79d670e00ebd21b94e143fb2ad5b0c886a6f94d6e3ecff0e507d6f1bcd03e13a067d3ee5f007e79723db84399a7f9c4de316d243f9de214d397e963fc9e5c19217eb0d02f03d366efaca5f500f7a3194a07b3d978688a34d78f63eb68ba25a03b6e5ad6430992214158a6c63933d7770a50dea55bc78f7c2e7ebfc74d920ff9dd2fd4b7e6c3127033f9fa73853e1828f120c7e6dd71bf2f6603fd79fb28be3a778c0354194373257f6a149097651c419b5c4468c963f6e0af3a97d6e007e9e11eec9df8897e3bc66e195bd224139e5003aaf9419ce27b480fcd6f838cdac5b9b9a3971dad6d9bbdff7319759c2f074c2a79ba8502d95dc91ec17eae34dd7808b2bf21b7a5326948c682bf16913b85ac6e52103fff90d37156064c71dafa2e6dfddedca30ba82146af97e5a5d7869d7664303a349ef9430fa4374ffb12327b7c83f1eb398ea07706065025784bc143445487c9242f03d67c78e2540d9bc417af75d58f7ad9e036bbf177c2a1f4200dfc9c9f958f239e9ddbca3454a7d2e588467e0294a451097d5a5ce3e195fdde5edfa20f4b0e4d9685e21bfe608b1f89c25c29e863f81c45bdd663b3cfff32b1a989986388faaaa256eba61ddbed2fae72fe38e2fc22c4a3781994b879f6195da6510b2f473f74a66976678d7c80f1adf148c75e58a0dd813831ca37325c793bfb3a53a700879abe90feec34083aa37163aed592cbab56645a3aadd5c10415b01bb00ba6d2f8e0cf9e47903237f10d96c6f3afbbce7d61801ffc4d64666a7dce033e2fdfcefe930d32694cd06f5530a861b2a7838a33ab52b4bc4992aeb57ca7a79a9494ff009dcfc91bd82e16b08ec60e53af7ae65f0b3392ee3e21ab69417d1fb324dc646d73f03929675ae905e21ea47ea20a6a507d8e07e1ee47de7088023431b664f122ce126bec713f678fd3bb34a17f88f3ce0def110b8c6b7e2b52eb1f76f8b92151815e9367c2113f80f8e5aaf1238c681a1327e022f92d08bee2ed4e8a8d9542945cac116cda4ecd099e12a4480b093e67c74824a9faf8c6b564ac35401d8f2ba4aa6353bc36abbac02d6770d5aa8e196ba12aa60339864664d4952f51af01091dd629ae462a8de69fbe6d2f481244ac2ebc181d90616abaf801197e245a0659c4662861506520b02ec278ac647db6d46901b98e6bd48c86206c71d32dca5704e0cc9843d80e531fed58da91216445959b21dade7f77f1883b3d9306e485102ec1d2429c32881a72ade2ba6e1f98bb7031d21f82ab81cea68e5901b176ad7bd933df09045f99b604e', '2027-01-03 03:23:33.2+00', 'pending', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '9b759fb99c248111ed1ff89212547ce165a89acc', 1091846826794307775, '2027-01-03 03:23:33.309865+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c593a24132951663c165c09e2263a236227aade4f48b29d09325bb30631d86d3966a82657996119fb0fb95717d7181a15f2734b11985f3814cd0f4a55d865ed670c5e76703c36072284580df15863c3e650a70b', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '9b759fb99c248111ed1ff89212547ce165a89acc-00000001', 6724357651545526617, '2027-01-03 03:23:33.309865+00', '2027-01-03 03:23:33.309865+00', NULL, 'first/default/stripe//payment.unknown', NULL, '9b759fb99c248111ed1ff89212547ce165a89acc', 'eventlobdscijtq:11d8979ba7381d79e99ef3b93a17c138', '\xe25bb20a7cca1a76040f3df1ddefc29fda5fea467aacd5f6882871a19eef32b568d9be4ab7ff9ca81e3ac2d20b4622290d54cb1b2cefd3f29f5b5701138a4ba08f2f02b2c6df2fbb6e3f5cda5a0e0e2632b16b42f5dd3c4c95f49ff8854d47689535d065b7fae7235abd940bc304ac6ecb155fed8ab00ab64364f1c15cc06e1f1b3c9316cf90a78b9b3cebba817c413d6cef3e66e374e11c85f2272055676d3c2ef36b5823c2616e92fc9c0300c1155585274a34ba3b3a36717e237962dc2d010c1d61a402e8080b696e01622c8bc0eb1a6fc18e83ba219008d388a2a4b7244a90eaf3d910f69ba2e18bcc19d67fc2b86b7c841b85429ef20cb108d69e4cdbdb9316987d660152b87c8fd37af84eda392c4682ed149c2768df504772c36a6852077a07f64f117b5d7b792eebec65e1e89664ccab0532fcfc2cd0f885d8acca3aa2a42fe5e47479c0d58591bd34df9060089b9711ba92c59efebfd9838a7484b06a0c90279135d17cd0b2076cfd576e26b84dca7e30f23b5a2261fbb48dc3c56d1fa8f99898028d0877015db934c46137f21b5838c32101a63c51ca5fe393a25474f56885c4c97cf739bf92025b93b0ee3a5b9c498998216ad47e100a4491ac7145367e9dd7947ba0e9b09194b5bf2d1b20b7168c4d89f4814becfb5e115f133602a9c52a50b919a66bc154b4acc4c63c2e9f1bb4efdd4db138392d51679445e6d32260aadcdc94d4a45a87c855066c06eb59a55e8af9ab96cd60f1f9b0fc672afa004e02be9edccd3f7bf632a2c6273185611c7dbb580415a5693876eb06a6b13df9a2719e2096698779665319147c707ce8caffdd439cf0df3f02e765324c9c7df1d60ef2fe146bf037056adba00c4811420078b97fc80d10312f7b41f41156a03740057cc46b7f27d2d51a9898cf51124e029b5215e614738f5a976c529acdbb90da4c107c0b00d082f765183a85007425c7131dfc35326a439d99bdc3e8586a1918485c26565cdc3d38e3e33772ca05a853c010b7f293124dfa81198a39040de946c4e640612d78a0e50d7806bdef3ce4a8e048332599981f74fb5e0eaed66a15b1a63465376645996e1ed89280d8b9ae3609d7fbfc164fea1df374828718052352b21e94d58449eb4a4d57e311fa9055644f1321e26266e28d8b24ad5c9d5757fd5860f862c2e38e8b719202e9', '2027-01-03 03:23:33.309218+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.unknown');
INSERT INTO idem.records VALUES ('paylobdscijtq', '9b759fb99c248111ed1ff89212547ce165a89acc86e1b5d0cd65e7681ee285f0', 857880702785488165, '2027-01-03 03:23:33.309865+00', '2027-01-03 03:23:34.212865+00', NULL, 'first//stripe//', NULL, 'ba7bf813e0cd1a30e7fb8394898dfba3', NULL, '\xe25bb20a7cdc692739861e74f33bd02a71d04463e38f7a1588c1293b726ab128affeea75347f0451c27e33c24a3d84f58e188c4a28d373af085efec8ab9d2bd356e6e7a0fd00434e846d502c8ec20e9a9460838159ad88d62657a027bcbbaad864799f12dd1cadf2209df02f499fe6dcac3549fb26509d7a15f5b97848d49687d4016313c06dcc573198d842aeaa9fa106aefaf1eb61bfdd7b6fb5121a1a2491476fae9635636feee85b8e9818dbb659ba50fd7a56ddab07fd5c5f9230fc76c34ff66a06056977a3e73887e87f0fe934c24b4bddeb339f9fa618b691d7a915dfc0137a6143a3127c1c05b5d027c2870352a581051ee9d89bdaa8bb8d0400ea70523085560790c49ce6b4c90278b6b6b73410f02b10b5311b667c7a7edac207a0b0121a2ad88ea09b64a1794ffe9437dc28efcacd249c76e8995967de250f1dab17e402b0908ef14fef632a7c344d3d7f0ff93582be8d41980f79f9b0079eafe156e7f161747c89c97d53775939a09f7672c99a19d7cbc030af126f77347b048ea514fd06a7729cc655674cd448f83e333f246ec4893e0c8c4eb08bd4dd439f9fd85c759527f215235e0e72a14b5adb1dc58e18331a2b73bdc39e4f5bb46d98cc9f55debaeff144422cf998b074bd15babe1570ddaf9dcc7a359fca94a89904213e034b755a0be7d544382c2b4ad1a733f311fb9dffd1b1a1f08cb84381cf3875ac43f4e124120ca61cd9510fc9d97f2e23a9c12db68f0928165cdefed39838805064b1bcd56e44fe87d23eb3d680e71dbe1c4705c457cc43ee3bb01b98e8c1f917e686a721e49d0fb9d84ab072b98a4d575ea77cba49417a67a26924412b0e6e2ae3337fb005191897872f91a91b9f10f1b580f52a75f654a443c22e93c97dc23965d0f698c0d013da6ec4570f3cbcd65698c693c5a0efc22f75536a91ee4edc44544e29db0d1deda965ba7c4f71fa4c8fde73bb59253f11803d5370ce88c61a28e259a5f4cc5428f3ceec09b230b5814c059c6683a7a4debe1885e677aa73a480feca209a590816805cbd49c58276a76ca5f9501d20d9200886c629be1958087d19f5ac223957f7c0c9e4023c440cf6738029bcc55f80bf7641fde1c911f7289bc2b3e06f2181d09040ea591bbf92462a8bebe2dc93cc13a8d7133742981364eaf2b0748f9306e2013ea23686c19b941ba24a667a9b8a58a90bafe16d612ef5982acd2fcd5c42483084a88c59229d6f156f4cbde26b854014f53024f945a859d3667ac2255ff94f7052503eb7adb528e6e91075cb89fa89015a24e6f262c2e711f25ee0f643691f5856420e900c19aacb900e7705e8163ba02998a75865df3d234fdd548e1cb4ff53c0a98bd6e32662ec79d1e42235d1afe39b6c7358dc380c78507e0c31e8fc0487b070434e72ec1e78c925d68c6946d4e1ff1a09', '2027-01-03 03:23:33.203+00', 'unknown', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);


--
-- Data for Name: request_records; Type: TABLE DATA; Schema: idem; Owner: -
--

INSERT INTO idem.request_records VALUES (9045658013276491128, '2027-01-03 03:23:29.438885+00', '2027-01-03 03:23:29.440576+00', NULL, '2226-11-16 03:23:29.440576+00', '\xade176a395911fe29125d204e956d24741a2c31c', NULL, NULL, NULL, NULL, 'done', NULL, NULL, 'POST /orders', 'u1', NULL, '\x0202009fb2cbccad34c9019e013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7333933376562306630636234336437306666346137346666333862376630653965613737313137313031323365626236623664343035333037393633313761610473686f70027531066f72646572730866696e697368656404504f5354072f6f7264657273000000d1fa9ef61e0000140462616e6b087472616e736665720000036b657937044c696e6b02043c2f613e043c2f623e0c436f6e74656e742d5479706501186170706c69636174696f6e2f6f637465742d73747265616d0000000000ff0d0a66663634383239396362313932636461613937333762336332333435356361313535333831316436636464376337366566373565383339316338613634343363');
INSERT INTO idem.request_records VALUES (1339191806220591918, '2027-01-03 03:23:29.448854+00', '2027-01-03 03:23:29.44937+00', NULL, '2226-11-16 03:23:29.44937+00', '\xa01412eea913568eb3e10c99341406fd819e22c6', NULL, NULL, NULL, NULL, 'released', NULL, NULL, 'POST /orders', 'u1', NULL, '\x020400a8b2cbccad34009e013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7356435616534396664633339373634346563376339333039383663383237636665666536663530383133613333636339616139346464393237363631663633350473686f70027531066f72646572730872656c656173656404504f5354072f6f7264657273000000d1fa9ef61e0000140462616e6b087472616e736665720000036b65790000000000');
INSERT INTO idem.request_records VALUES (7207663515740987976, '2027-01-03 03:23:29.449693+00', '2027-01-03 03:23:29.450085+00', '2027-01-03 03:23:29.450085+00', NULL, '\x9b759fb9ece0c03f7b4385de71610e333b413161', NULL, 'unknown', NULL, NULL, 'unknown', NULL, NULL, 'POST /orders', 'u1', NULL, '\x020500a9b2cbccad34009d013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7643833306639653066613035613132363830333266336663326661386230326537626331336233373633663834373638306533343861656237623039346637360473686f70027531066f726465727307756e6b6e6f776e04504f5354072f6f7264657273000000d1fa9ef61e147468652068616e646c65722070616e69636b656400000000000000');
INSERT INTO idem.request_records VALUES (5963871918533445871, '2027-01-03 03:23:29.450689+00', '2027-01-03 03:23:29.452872+00', NULL, '2226-11-16 03:23:29.452872+00', '\x6fb51f050d9360ee2e4761eb1394899e76d58a24', NULL, NULL, NULL, NULL, 'done', NULL, NULL, 'POST /orders', 'u1', NULL, '\x020200aab2cbccad34c8019e013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7396561376466396662373464316161653936393234636535383465656466626363333534346464396538333230643231303739646537663865633538626439650473686f70027531066f7264657273087265736f6c76656404504f5354072f6f7264657273000000d1fa9ef61e00625b7b226174223a22323032372d30312d30335430333a32333a32392e3435323338365a222c226279223a226f70657261746f72222c226173223a22737563636565646564222c22726561736f6e223a227468652062616e6b20686173206974227d5d00000000000070616964');
INSERT INTO idem.request_records VALUES (4009920436168899035, '2027-01-03 03:23:29.456072+00', '2027-01-03 03:23:29.456541+00', NULL, '2226-11-16 03:23:29.456541+00', '\xddd42fdc4c65ac0c8b0bd7bafe04049ecd191864', NULL, NULL, NULL, NULL, 'done', NULL, NULL, 'job', 'billing', NULL, '\x020200b0b2cbccad34c801900101cbb66a62b156e83bee550c58ec1714011cf406a2d42eeeaedd56e3c71b187d0c38fedbaa18a79d364fb83ca738228f62623866356266623561396366376162346133653430323834643962666666613336653235316230336663613135613164633435656636333739353566613365380473686f700762696c6c696e67036a6f62036a6f620000000000d1fa9ef61e0000000000feb8c6bb9284dca2dd0154612066756e6374696f6e206c69746572616c20696e2073686f705f746573742e676f206f66206769746875622e636f6d2f736565642d34313639616538632f6964656d2f746573742f73746f7265642e746573740331343322696e766f69636520343222');
INSERT INTO idem.request_records VALUES (9091351571365530079, '2027-01-03 03:23:31.383022+00', '2027-01-03 03:23:31.384184+00', NULL, '2226-11-16 03:23:31.384184+00', '\xc9d809a155334cfb973c60d918dc19ce0712eea0', NULL, NULL, NULL, NULL, 'done', NULL, NULL, '#Wy1jlThZfAw0WLu6vnS7cA', '#zBmrT9UpzOv4DPXIXW6ujw', NULL, '\xe25bb20a7c68cec034b43959e95966fef4590cfe958fcb551045ef34518ef5c4c2efb780d00da89c8e3edc2bd5f417cb48752323cbf74a8a55bb652bf9a46559aec0b073710d479262060eecefbcc87a42c65293dd44f1186ee3f2d81f095c82e368f89333e645ed2d4b5b4dab23bad4cac1c92491f66bc6e0dfdfcfc625dcf8daabcb6262f076f75faedcff8be5798af5843ca46dfd35459ad0268882d7963c7d9942cd8c72421d66dc62c62fee96cf5037fd545bc46f481c46c839068f5784858d4bfb3b6943961371a2eafecac0a8632777a54d67b6f13346af6c03739271be121c73c331d0038f6c27c49cd731460531c7a2b054ae85a63f85ee27b6a2e54b1b7d93ac363be0840a22695ecf7a8243e6e8f3bd04a1a112258b8c5361676672864a8ac519318f09fd72244e646c7f3a682915c16827e188c00a858e7a29d41695877be6df591d06ccdacd8780f63038b4ab7b31e9fb08b1c580c62717a7dede29fe6da5c07596c4edfa2353330683d1ae27118918b6ef6b44a43631db58');
INSERT INTO idem.request_records VALUES (1435729248476898265, '2027-01-03 03:23:31.386549+00', '2027-01-03 03:23:31.386916+00', NULL, '2226-11-16 03:23:31.386916+00', '\x0862fcd4b30d5295ca34075f95d12b9fed31a8c7', NULL, NULL, NULL, NULL, 'done', NULL, NULL, '#Wy1jlThZfAw0WLu6vnS7cA', '#zBmrT9UpzOv4DPXIXW6ujw', NULL, '\xe25bb20a7cf44848df92d5a9f97002e6ec87b0ce4543c07ad14e764254eb8357b7c7122e536e129b7126220133de29936b056e439bb27a00aa86754368a643ab80d0e8053b7373ed0387681cdfcc591db1130f229933414253cac13f2c9d7f35fd5d4e981edfdbbde6e9696d37c6ac45415ab7e30aab5e037edd4a1b501c76a33e63a691c823da385f8090ca95b5cfc9a6518f97b72fdff30b6784436bd1adbc0511d42f7e281b749706648814c9af3d9b04452664c9d55e90247dd5ab8e3b44fdc9dbbe4c18c49fb87925cbb2f3ccdc71f8ef07c53c14afd230193ce1d03122ead2715a13cfe31a03bfe4777fb367e854771646646c500fc6980b6a22bee2a58623e2638c2b4e5df477bb3092896dab2d67d302956bd0999e');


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


