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

INSERT INTO idem.idem_migrations VALUES (1, 0, true, '2027-01-03 02:53:33.501529');
INSERT INTO idem.idem_migrations VALUES (2, 1, true, '2027-01-03 02:53:33.501529');
INSERT INTO idem.idem_migrations VALUES (3, 2, true, '2027-01-03 02:53:33.536197');
INSERT INTO idem.idem_migrations VALUES (4, 3, true, '2027-01-03 02:53:33.54115');
INSERT INTO idem.idem_migrations VALUES (5, 4, true, '2027-01-03 02:53:33.54441');
INSERT INTO idem.idem_migrations VALUES (6, 5, true, '2027-01-03 02:53:33.547444');
INSERT INTO idem.idem_migrations VALUES (7, 6, true, '2027-01-03 02:53:33.556047');
INSERT INTO idem.idem_migrations VALUES (8, 7, true, '2027-01-03 02:53:33.560413');
INSERT INTO idem.idem_migrations VALUES (9, 8, true, '2027-01-03 02:53:33.563098');


--
-- Data for Name: records; Type: TABLE DATA; Schema: idem; Owner: -
--

INSERT INTO idem.records VALUES ('effects', 'abcc0332e3e7d60efe633c96b89f1a2aeefc9feeb539b26ebcc36d29d2a83d70', 8520984960128187515, '2027-01-03 02:53:33.593838+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b227265636f72646564223a5b22616e206f72646572225d7d', '2027-01-03 02:53:33.593605+00', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '7cb15cc950a9ab2722a75b5daf15f087958c9b51b724c802', 505186908325326696, '2027-01-03 02:53:33.605303+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'c79a2c10387ff93000bc7fffdc3cb340958c9b51b724c802', 826352879280902435, '2027-01-03 02:53:33.609189+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('destlobdscijtq', 'payment', 5718735748430536793, '2027-01-03 02:53:33.610953+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a312c226b696e64223a226576656e746c6f62647363696a7471222c2264657374696e6174696f6e73223a5b7b226e616d65223a2264656661756c74222c2261646472657373223a2264656661756c74227d5d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '28c665dbabd3da61c869d921260be83f958c9b51b724c802', 6772774226191882107, '2027-01-03 02:53:33.618687+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('refundlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff986e1b5d0cd65e7681ee285f0ad3f5de8ec660d6457488e38', 1188335292932224361, '2027-01-03 02:53:33.620917+00', NULL, NULL, NULL, NULL, 'bf5f65ecd0ff28354c0af4d86208aed0', 're_1', '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230313761336163303435373064623233343530333139643362326333656535633364222c22746f6c64223a5b22737563636565646564225d2c226c6173745f6576656e7473223a7b22223a223366653562356637356265333665386338623465626639343935353132333236227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3631395a222c22736f75726365223a2272657175657374222c2277686174223a22726566756e642073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30335430323a35333a33332e3631395a222c22736f75726365223a227265706c79222c2277686174223a22726566756e64207375636365656465642c20332e303020555344222c22737461747573223a22737563636565646564227d5d2c227265706c79223a227b5c2269645c223a5c2272655f315c222c5c226f626a6563745c223a5c22726566756e645c222c5c22637265617465645c223a313739383934343831332c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2262663566363565636430666632383335346330616634643836323038616564305c227d2c5c22616d6f756e745c223a3330302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c227375636365656465645c222c5c226368617267655c223a5c2263685f315c222c5c227061796d656e745f696e74656e745c223a5c2270695f315c222c5c22726561736f6e5c223a6e756c6c2c5c2262616c616e63655f7472616e73616374696f6e5c223a5c2274786e5f72655f315c227d222c2273696e6365223a22323032372d30312d30335430323a35333a33332e3631395a222c227265636f7264223a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a64616d61676564222c22737461747573223a22737563636565646564222c22616d6f756e74223a3330302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f31222c227265666572656e6365223a226266356636356563643066663238333534633061663464383632303861656430222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3631395a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3631395a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a2264616d61676564227d2c226661637473223a7b22737563636565646564223a747275657d2c2273656e64223a7b226b696e64223a22726566756e64222c227068617365223a22636c6f736564222c226f726967696e223a2230396532643931323461323733326435333964376539326535383863623435646238666262656632333933656438313432343130343837303236376464333333222c227265666572656e6365223a226266356636356563643066663238333534633061663464383632303861656430222c227472696573223a312c226669727374223a22323032372d30312d30335430323a35333a33332e3631395a227d7d', '2027-01-03 02:53:33.619+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'a89bb0c0c31141eb4a6d7710d05bc44a958c9b51b724c802', 428303629907937123, '2027-01-03 02:53:33.62462+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a6465636c696e65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf8', 1203806318669949094, '2027-01-03 02:53:37.341066+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7ccc5e00036e18cb160d52da6597a8fb50bebeb11c1d1a7f173ced17672b9418378708ee5de0572f3191f040450056485d9fe973b4538bde3b680a36135d8656f23f6be5fd7975570ec109f78055e255928ed269', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '30b05ad4555843101b7aab9b4dd3a23e958c9b51b724c802', 762541594702325544, '2027-01-03 02:53:33.627075+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a617574686f72697a65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9-00000001', 1770313285584331891, '2027-01-03 02:53:33.671698+00', NULL, '2226-11-16 02:53:33.671698+00', NULL, NULL, NULL, 'eventlobdscijtq:9f61e42dc015b9f754f31d56fd1ec25f', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3966363165343264633031356239663735346633316435366664316563323566222c226576656e74223a7b2274797065223a227061796d656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30335430323a35333a33332e3630345a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639222c2273657175656e6365223a312c226f726967696e223a2231663730326463643834623932343134616463356663623465653564643066653665313763396434636535656230623964353139386334653633303130613739222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430323a35333a33332e3635363437373630335a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430323a35333a33332e3637303432353932385a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3637303432353938385a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a706169643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f31222c227265666572656e6365223a226363363061666333316234643235353732353335353536623735343533363164222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3630325a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3630345a222c226361707475726564223a313030302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a313030307d', '2027-01-03 02:53:33.610013+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.succeeded');
INSERT INTO idem.records VALUES ('orderlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9', 5429597234603011346, '2027-01-03 02:53:33.688129+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c22686f6c64657273223a5b2231225d2c2270616964223a5b2231225d2c226576656e7473223a337d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '88b3ad929833e59844afefd12f750a7c958c9b51b724c802', 8256904533169278070, '2027-01-03 02:53:37.337616+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c828643923bc9aca930735fbef7cb9c428dd129e08a80b7d70943f8fe026d840266ab37e00daba3ba2ed87d2f730263eeb8bf3663ad4f055b2dd14da358262e96561b6641bc9a5ff7b11119ce9f0e7624abc99f370c94ba2bde394c0ca05c14e70cd16e482799afe7c175a632b6840d2f9f50bc78b9', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '4db9573964a9a153457a74995b239530562b0229-00000001', 6135991481601555119, '2027-01-03 02:53:37.338299+00', '2027-01-03 02:53:37.338299+00', NULL, 'first/default/stripe//payment.requires_action', NULL, '4db9573964a9a153457a74995b239530562b0229', 'eventlobdscijtq:36f47f6139076c1e2d3fc0f9e8664cd7', '\xe25bb20a7c24adbc039d665677eac4dd4f8ba4509f1ade78ce61db64deeb3bbd4dc2bf654ba36e6cfd5741b94d0d630f8f9578532fa0119078d5e20b372bde54b2233a17d932796c4c861f2cf107cf59eed679e8e6233bd87d7c4b80905c32cabbc3099fbabcd803518aec1e003aefcec1e7282bbd7e9825e4839a86ff53c1e7a117eeb8633e9d5e56c0a53be9c052872298bb83f5beb6764799c2835170dfe8f68f995548fcecd2972b028cbad833ad9a09b5bd896cb6a9e3c5b647e815c95ddee6292773b794ed54aa4f86183f15309271aa42004f9a2c07ce71a052ce6621699c9a1cd8c7ce8a2ebad17e3d919242f965a7cc7cd5b6a843d330926e60bf899659349a2c6bda668ca5672df3380306642ced3b09210e2482de8a3ac339f322195a4cb0e822660fb115447a12b73272ccf5eec8b25c023a78d1aefca71c6c34c4c26a70374703ef87d40f69fd83dfec3ec5001eb7d1275c4e2341d78af7f644be587f5b9473b2914cc34fcb773dcc50d6d3e47d285a310fe178c564126096c2905088df78e272ad4afa587b23d42acbd2de22586ccfab74159328ba59ccac4dd74bf82feed0a56fc9f105004915691b5c998b8730d0f8b17989d472d9e169cd1c6b27f7ded290bf67a6781af51c60bc2380020ca6263b8828f048ca6cacee4660a4a040ec2716404f682d069df57ad50633facee291fd80b09381713d992ada27f681570e09a6c7284bb43aa4a1816c2d1a7b18a2477cce6995ffe01511acdaf5fdbc88757fd7e1d04cb9a19edc619db15d205786db822740cbd4947d7356f5a89fc64c0e9ab31717e36f1bbddd99c1f1f306c41067c4239958a6d4ff340d9acf555022ba10b48569cc92704e20ff08b074e64a609bd02c699cc0f0c86024309890e2e71d4b9590b173da51c00a24fba1a3545ed68c73ac132b9b9f4b6dbfd19d1307638e5ae2d8e3fc31d2fb8b69858f90a35d63b7b5baf655df925f0f28c3c054c744678aacca75dc3e97603bd14e719eb228feaf79ce1493f0820ae2c8c8960f2470b29e380954baf85197c2edcc74f1f51286de3ba1c88cb05445c8393acea5717d84944a51c15ee04e87391caee69d1f333de26e17c3e48213669e4f44e34e5c05be915bd955187f82925422520a420605441261a68ff2b29876f53a731f58fdb3afee9a7e388fb0edd2ae1e36629b226d74fa3aa68c1e116b6616c018b88c5b44168edba341aba14eee2986f71d77ae63776c477f6edae1ce4c8092090ffb1f5cbce8a3230de4d9a3db72a4c2ecd80fa7d96bd77af1b3162797d23020fe7d711c21f7966541bbebe30b0c7b1d9f739e925b663148af', '2027-01-03 02:53:37.338046+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.requires_action');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'a205650a5624bcd4ac4ec2cd6f320ca7958c9b51b724c802', 5608839120250995522, '2027-01-03 02:53:37.340311+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c9bfa9bdd020f52d64171f04b6c106a42c1e13d20178540b9d24e41ae6bc4243a477d535aa3bd0075e1a2dff22ba263e552ca944f95e66aeb148482fb1250381b5198edfa4016ab704b5f0d3409238bb7f65eb4099edf4af55e9fece6fd03caee7f405287f1990fc997f5dba66eea39921cb3ad19', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'aff78e7827280e0f28fd7b5721c7c2bd958c9b51b724c802', 4426153852961589058, '2027-01-03 02:53:33.624744+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a6465636c696e65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '07a87c47aa16552aa4fa332977ecce474ee85124', 5342076094818457291, '2027-01-03 02:53:33.625288+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e7473223a317d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '07a87c47aa16552aa4fa332977ecce474ee85124-00000001', 7391868022813723910, '2027-01-03 02:53:33.671698+00', NULL, '2226-11-16 02:53:33.671698+00', NULL, NULL, NULL, 'eventlobdscijtq:1c9a336f6be176133b508b9f397798cd', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3163396133333666366265313736313333623530386239663339373739386364222c226576656e74223a7b2274797065223a227061796d656e742e6661696c6564222c2274696d657374616d70223a22323032372d30312d30335430323a35333a33332e3632335a222c226163636f756e74223a22737472697065222c227374617465223a226661696c6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2230376138376334376161313635353261613466613333323937376563636534373465653835313234222c2273657175656e6365223a312c226f726967696e223a2262313137356366623836373866656236666131396363323035653466336335383936336365626437643434376265383361323031633637313763313862363730222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430323a35333a33332e3635363534303637315a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430323a35333a33332e3637303237303430375a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3637303237303437365a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a6465636c696e65643a31222c22737461747573223a226661696c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226465636c696e6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f32222c227265666572656e6365223a223038383263616438373134393339623935643163373466626333666362303930222c2276657273696f6e223a322c226661696c757265223a7b22636f6465223a2267656e657269635f6465636c696e65222c226d657373616765223a22546865206361726420776173206465636c696e65642e222c22726574727961626c65223a66616c73657d2c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3632325a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3632335a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-03 02:53:33.625177+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.failed');
INSERT INTO idem.records VALUES ('paylobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff986e1b5d0cd65e7681ee285f0', 2640412014000115692, '2027-01-03 02:53:33.688129+00', NULL, NULL, NULL, NULL, 'cc60afc31b4d25572535556b7545361d', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316665666562623435646630643765646365306162306134326233343332313262222c22746f6c64223a5b22737563636565646564225d2c226c6173745f6576656e7473223a7b22223a223966363165343264633031356239663735346633316435366664316563323566227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3630325a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30335430323a35333a33332e3630345a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e74207375636365656465642c2031302e303020555344222c22737461747573223a22737563636565646564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f315c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22637265617465645c223a313739383934343831332c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2263633630616663333162346432353537323533353535366237353435333631645c227d2c5c22616d6f756e745c223a313030302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c227375636365656465645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a313030302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226175746f6d617469635c222c5c22636c69656e745f7365637265745c223a5c2270695f315f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f315c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30335430323a35333a33332e3630345a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a706169643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f31222c227265666572656e6365223a226363363061666333316234643235353732353335353536623735343533363164222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3630325a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3638315a222c226361707475726564223a313030302c22726566756e646564223a3430302c226469737075746564223a302c22726566756e6461626c65223a3630307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a66616c73652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30335430333a35333a33332e3630325a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b2270616964223a747275652c227265636569766564223a313030307d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2235316334373963346137663334656566363835356334383834313735613035636136333736666637373935616231313332353837323636653537656638633531222c227265666572656e6365223a226363363061666333316234643235353732353335353536623735343533363164222c227472696573223a312c226669727374223a22323032372d30312d30335430323a35333a33332e3630325a227d5d2c22616c6961736573223a5b2263685f31222c22616c6961735f70616964225d2c226861735f65787465726e616c5f726566756e6473223a747275657d', '2027-01-03 02:53:33.602+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9-00000002', 9222392838125195915, '2027-01-03 02:53:33.699096+00', NULL, '2226-11-16 02:53:33.699096+00', NULL, NULL, NULL, 'eventlobdscijtq:3fe5b5f75be36e8c8b4ebf9495512326', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3366653562356637356265333665386338623465626639343935353132333236222c226576656e74223a7b2274797065223a22726566756e642e737563636565646564222c2274696d657374616d70223a22323032372d30312d30335430323a35333a33332e3631395a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639222c2273657175656e6365223a322c226f726967696e223a2264656230393562643934336461393333636238396466343666356465363432323731613037326233386338343636613661663432386239326362353036363338222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430323a35333a33332e363739383132395a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430323a35333a33332e3639393032393432335a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3639393032393439345a222c2277686174223a22646f6e65227d5d7d0a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a64616d61676564222c22737461747573223a22737563636565646564222c22616d6f756e74223a3330302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f31222c227265666572656e6365223a226266356636356563643066663238333534633061663464383632303861656430222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3631395a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3631395a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a2264616d61676564227d', '2027-01-03 02:53:33.620781+00', 'done', 'café:1', 'stripe', NULL, NULL, 'refund.succeeded');
INSERT INTO idem.records VALUES ('paylobdscijtq', '07a87c47aa16552aa4fa332977ecce474ee8512486e1b5d0cd65e7681ee285f0', 332357387539335115, '2027-01-03 02:53:33.625288+00', NULL, NULL, NULL, NULL, '0882cad8714939b95d1c74fbc3fcb090', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230313632373564373831616666393863626230623931373037653139303339343134222c22746f6c64223a5b226661696c6564225d2c226c6173745f6576656e7473223a7b22223a223163396133333666366265313736313333623530386239663339373739386364227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3632325a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30335430323a35333a33332e3632335a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e74206661696c65642c2031302e3030205553443a2067656e657269635f6465636c696e65222c22737461747573223a226661696c6564227d5d2c227265706c79223a227b5c226572726f725c223a7b5c22747970655c223a5c22636172645f6572726f725c222c5c22636f64655c223a5c22636172645f6465636c696e65645c222c5c226465636c696e655f636f64655c223a5c2267656e657269635f6465636c696e655c222c5c226d6573736167655c223a5c22546865206361726420776173206465636c696e65642e5c222c5c226368617267655c223a5c2263685f325c222c5c227061796d656e745f696e74656e745c223a7b5c2269645c223a5c2270695f325c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22637265617465645c223a313739383934343831332c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2230383832636164383731343933396239356431633734666263336663623039305c227d2c5c22616d6f756e745c223a313030302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c2272657175697265735f7061796d656e745f6d6574686f645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226175746f6d617469635c222c5c22636c69656e745f7365637265745c223a5c2270695f325f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a7b5c22747970655c223a5c22636172645f6572726f725c222c5c22636f64655c223a5c22636172645f6465636c696e65645c222c5c226465636c696e655f636f64655c223a5c2267656e657269635f6465636c696e655c222c5c226d6573736167655c223a5c22546865206361726420776173206465636c696e65642e5c222c5c226368617267655c223a5c2263685f325c227d2c5c226c61746573745f6368617267655c223a5c2263685f325c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a6e756c6c7d7d7d222c2273696e6365223a22323032372d30312d30335430323a35333a33332e3632335a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a6465636c696e65643a31222c22737461747573223a226661696c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226465636c696e6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f32222c227265666572656e6365223a223038383263616438373134393339623935643163373466626333666362303930222c2276657273696f6e223a322c226661696c757265223a7b22636f6465223a2267656e657269635f6465636c696e65222c226d657373616765223a22546865206361726420776173206465636c696e65642e222c22726574727961626c65223a66616c73657d2c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3632325a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3632335a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f766973615f6368617267654465636c696e6564222c226d616e75616c223a66616c73652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30335430333a35333a33332e3632325a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b226661696c757265223a7b22636f6465223a2267656e657269635f6465636c696e65222c226d657373616765223a22546865206361726420776173206465636c696e65642e222c22726574727961626c65223a66616c73657d7d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2265393237333164643032326534653236663933623663633765653536653432646530313431316661353665653335346163356364653165303664356333623965222c227265666572656e6365223a223038383263616438373134393339623935643163373466626333666362303930222c227472696573223a312c226669727374223a22323032372d30312d30335430323a35333a33332e3632325a227d5d2c22616c6961736573223a5b2263685f32225d7d', '2027-01-03 02:53:33.622+00', 'failed', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '6747801eed2f8a287398adc21db25723958c9b51b724c802', 3498455362437501062, '2027-01-03 02:53:33.626977+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a617574686f72697a65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', 'a4af36bcb6b1f274a588ce2199371419b37abfab', 1000990129747987887, '2027-01-03 02:53:33.627681+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c22686f6c64657273223a5b2231225d2c226576656e7473223a317d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', 'a4af36bcb6b1f274a588ce2199371419b37abfab86e1b5d0cd65e7681ee285f0', 8574789167802877917, '2027-01-03 02:53:33.627681+00', NULL, NULL, NULL, NULL, '5fff443aabcd6c3bf311a2ee77cd44da', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316161316631376266393663343264396535653036313966653835326463323861222c22746f6c64223a5b22617574686f72697a6564225d2c226c6173745f6576656e7473223a7b22223a223938303266343038356436326532656231373962386630343533383163366365227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3632355a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30335430323a35333a33332e3632355a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e7420617574686f72697a65642c2031302e303020555344222c22737461747573223a22617574686f72697a6564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f335c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22637265617465645c223a313739383934343831332c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2235666666343433616162636436633362663331316132656537376364343464615c227d2c5c22616d6f756e745c223a313030302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c2272657175697265735f636170747572655c222c5c22616d6f756e745f63617074757261626c655c223a313030302c5c22616d6f756e745f72656365697665645c223a302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226d616e75616c5c222c5c22636c69656e745f7365637265745c223a5c2270695f335f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f335c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30335430323a35333a33332e3632355a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a617574686f72697a65643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a22617574686f72697a6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f33222c227265666572656e6365223a223566666634343361616263643663336266333131613265653737636434346461222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3632355a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3632355a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a747275652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30335430333a35333a33332e3632355a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b22617574686f72697a6564223a313030307d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2265663638383530366365376335383732346338336235303936636261653538303136613062313165633964383763396331313334393563316137333336636530222c227265666572656e6365223a223566666634343361616263643663336266333131613265653737636434346461222c227472696573223a312c226669727374223a22323032372d30312d30335430323a35333a33332e3632355a227d5d2c22616c6961736573223a5b2263685f33225d7d', '2027-01-03 02:53:33.625+00', 'authorized', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'bdc10b51ed5242cd304f2c0ec7657ed7958c9b51b724c802', 7829811047611066803, '2027-01-03 02:53:33.630156+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63617074757265643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e-00000001', 3832332894638335328, '2027-01-03 02:53:33.671698+00', NULL, '2226-11-16 02:53:33.671698+00', NULL, NULL, NULL, 'eventlobdscijtq:eb7de3e80839d83fa296e94b0c28e6fe', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a6562376465336538303833396438336661323936653934623063323865366665222c226576656e74223a7b2274797065223a227061796d656e742e617574686f72697a6564222c2274696d657374616d70223a22323032372d30312d30335430323a35333a33332e3632385a222c226163636f756e74223a22737472697065222c227374617465223a22617574686f72697a6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234383730356562663734323466393062656433636635636230303131666233393531396138323265222c2273657175656e6365223a312c226f726967696e223a2261356561343337666335616430303164306332653063386130366336666634613938666166636461393330393831396236323931623132303930663366613632222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430323a35333a33332e3635363537333638335a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430323a35333a33332e3637303335383430315a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3637303335383435325a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3632385a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3632385a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-03 02:53:33.630633+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.authorized');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '2a3b4d346efce68002cb9b277108d912958c9b51b724c802', 3699931460188769465, '2027-01-03 02:53:33.630041+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63617074757265643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '66245683387c8af256f86002812d1727958c9b51b724c802', 104991901264882331, '2027-01-03 02:53:33.634381+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63616e63656c65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e', 5197835548232965048, '2027-01-03 02:53:33.661902+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c22686f6c64657273223a5b2231225d2c2270616964223a5b2231225d2c226576656e7473223a337d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', 'a4af36bcb6b1f274a588ce2199371419b37abfab-00000001', 1596673982037208214, '2027-01-03 02:53:33.671698+00', NULL, '2226-11-16 02:53:33.671698+00', NULL, NULL, NULL, 'eventlobdscijtq:9802f4085d62e2eb179b8f045381c6ce', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3938303266343038356436326532656231373962386630343533383163366365222c226576656e74223a7b2274797065223a227061796d656e742e617574686f72697a6564222c2274696d657374616d70223a22323032372d30312d30335430323a35333a33332e3632355a222c226163636f756e74223a22737472697065222c227374617465223a22617574686f72697a6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2261346166333662636236623166323734613538386365323139393337313431396233376162666162222c2273657175656e6365223a312c226f726967696e223a2237366437663133376237373863643031376434396435336536663133353161323831353861336339316662666563353734383961323737346465356130666362222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430323a35333a33332e3635363631303032315a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430323a35333a33332e3637313037373334395a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e36373130373734315a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a617574686f72697a65643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a22617574686f72697a6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f33222c227265666572656e6365223a223566666634343361616263643663336266333131613265653737636434346461222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3632355a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3632355a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-03 02:53:33.627547+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.authorized');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'c63367c235fc1016cab3050666f68a11958c9b51b724c802', 860565660373269695, '2027-01-03 02:53:33.634281+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63616e63656c65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d', 5238986657036762320, '2027-01-03 02:53:33.636685+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e7473223a327d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', 'ffc9aae1673a17d33535416e90b95c1373dc47ec', 9097906886361826809, '2027-01-03 02:53:33.671698+00', NULL, '2226-11-16 02:53:33.671698+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e6368617267652e646973707574652e63726561746564222c2274696d657374616d70223a22323032372d30312d30335430323a35333a33332e3633323737333733355a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2237353637303135343333656335383061646564316463373339306261393864663030303137363536626438636164333132393431316335623262396436643262222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a226368617267652e646973707574652e63726561746564222c226964656e74697479223a226576745f3139222c22737461626c65223a226164373635383339616665663464313332613736323436373462353764326433222c22736861323536223a2265323866313962373333316330343165663532636566353533333233653534646462623330633733353938393934666336643432623264323665376339346431222c22656666656374223a22666564207061796d656e7473222c227265736f75726365223a22646973707574652f64705f31222c227472616e736974696f6e223a226e656564735f726573706f6e7365222c227061796d656e745f6964223a2270695f34227d2c2273746172746564223a22323032372d30312d30335430323a35333a33332e3635373035343430355a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430323a35333a33332e3636343935363131315a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3636343935363138325a222c2277686174223a22646f6e65227d5d7d0a7b0a2020226964223a20226576745f3139222c0a2020226f626a656374223a20226576656e74222c0a2020226170695f76657273696f6e223a2022323032362d30352d32372e6461686c6961222c0a20202263726561746564223a20313739383934343831332c0a20202264617461223a207b0a20202020226f626a656374223a207b0a202020202020226964223a202264705f31222c0a202020202020226f626a656374223a202264697370757465222c0a2020202020202263726561746564223a20313739383934343831332c0a202020202020226d65746164617461223a207b7d2c0a20202020202022616d6f756e74223a203630302c0a2020202020202263757272656e6379223a2022757364222c0a20202020202022737461747573223a20226e656564735f726573706f6e7365222c0a2020202020202262616c616e63655f7472616e73616374696f6e73223a205b0a20202020202020207b0a20202020202020202020226964223a202274786e5f64705f31222c0a20202020202020202020226f626a656374223a202262616c616e63655f7472616e73616374696f6e222c0a2020202020202020202022616d6f756e74223a202d3630302c0a202020202020202020202263757272656e6379223a2022757364222c0a20202020202020202020227265706f7274696e675f63617465676f7279223a202264697370757465220a20202020202020207d0a2020202020205d2c0a20202020202022636861726765223a202263685f34222c0a2020202020202265766964656e63655f64657461696c73223a207b0a2020202020202020226475655f6279223a20313830303135343431330a2020202020207d2c0a2020202020202269735f6368617267655f726566756e6461626c65223a2066616c73652c0a202020202020226c6976656d6f6465223a2066616c73652c0a202020202020227061796d656e745f696e74656e74223a202270695f34222c0a20202020202022726561736f6e223a20226672617564756c656e74220a202020207d0a20207d2c0a2020226c6976656d6f6465223a2066616c73652c0a20202270656e64696e675f776562686f6f6b73223a20322c0a20202272657175657374223a207b0a20202020226964223a206e756c6c2c0a20202020226964656d706f74656e63795f6b6579223a206e756c6c0a20207d2c0a20202274797065223a20226368617267652e646973707574652e63726561746564220a7d', '2027-01-03 02:53:33.632779+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.charge.dispute.created');
INSERT INTO idem.records VALUES ('backfill', 'hooklobdscijtq', 3917955059472194162, '2027-01-03 02:53:33.654704+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2266666339616165313637336131376433333533353431366539306239356331333733646334376563222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d86e1b5d0cd65e7681ee285f0', 1458742251247602685, '2027-01-03 02:53:33.636685+00', NULL, NULL, NULL, NULL, '380698c40a856ca006400c5a43839e42', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316161316631376266393663343264396535653036313966653835326463323861222c22746f6c64223a5b22617574686f72697a6564222c2263616e63656c6564225d2c226c6173745f6576656e7473223a7b22223a226636323730623139623563393731613933653963636664346565633034363662227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3633335a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30335430323a35333a33332e3633335a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e7420617574686f72697a65642c2031302e303020555344222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30335430323a35333a33332e3633355a222c22736f75726365223a2272657175657374222c2277686174223a2263616e63656c2061736b656420666f72222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30335430323a35333a33332e3633355a222c22736f75726365223a2272657175657374222c2277686174223a2263616e63656c2073656e74222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30335430323a35333a33332e3633355a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e742063616e63656c65642c2031302e303020555344222c22737461747573223a2263616e63656c6564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f355c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22637265617465645c223a313739383934343831332c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2233383036393863343061383536636130303634303063356134333833396534325c227d2c5c22616d6f756e745c223a313030302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c2263616e63656c65645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a302c5c2263616e63656c65645f61745c223a313739383934343831332c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226d616e75616c5c222c5c22636c69656e745f7365637265745c223a5c2270695f355f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f355c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30335430323a35333a33332e3633355a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a63616e63656c65643a31222c22737461747573223a2263616e63656c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2263616e63656c6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f35222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3633335a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3633355a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a747275652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30335430333a35333a33332e3633335a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b22617574686f72697a6564223a313030302c22756e77616e746564223a747275652c2263616e63656c6564223a747275657d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2261326638666137346465383633323435373631383866616165393035343938323333396163323537353832313735373738373634356334396139303539363436222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c227472696573223a312c226669727374223a22323032372d30312d30335430323a35333a33332e3633335a227d2c7b226b696e64223a2263616e63656c222c227068617365223a22636c6f736564222c226f726967696e223a2261326638666137346465383633323435373631383866616165393035343938323333396163323537353832313735373738373634356334396139303539363436222c227265666572656e6365223a226234343934353938363766353165346436373564663962313464336464653261222c227472696573223a312c226669727374223a22323032372d30312d30335430323a35333a33332e3633355a227d5d2c22616c6961736573223a5b2263685f35225d7d', '2027-01-03 02:53:33.633+00', 'canceled', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d-00000001', 472792042588606896, '2027-01-03 02:53:33.671698+00', NULL, '2226-11-16 02:53:33.671698+00', NULL, NULL, NULL, 'eventlobdscijtq:ec562a5a76358748a3feb37829051db3', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a6563353632613561373633353837343861336665623337383239303531646233222c226576656e74223a7b2274797065223a227061796d656e742e617574686f72697a6564222c2274696d657374616d70223a22323032372d30312d30335430323a35333a33332e3633335a222c226163636f756e74223a22737472697065222c227374617465223a22617574686f72697a6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2232616565306639613066333239336165323535626634623131316237356332333738643362333764222c2273657175656e6365223a312c226f726967696e223a2263373935373632336538613964353839336465633030616463666162336561363763613165643338356264626630323462633034373735313634656431386234222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430323a35333a33332e3635363633353039385a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430323a35333a33332e36363938343536315a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e36363938343536385a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63616e63656c65643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2263616e63656c6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f35222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3633335a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3633335a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-03 02:53:33.634825+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.authorized');
INSERT INTO idem.records VALUES ('backfill', 'paylobdscijtq', 4802513411841422816, '2027-01-03 02:53:33.648281+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2261346166333662636236623166323734613538386365323139393337313431396233376162666162383665316235643063643635653736383165653238356630222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('backfill', 'refundlobdscijtq', 2218831986621833709, '2027-01-03 02:53:33.649587+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639383665316235643063643635653736383165653238356630616433663564653865633636306436343537343838653338222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('destlobdscijtq', 'inbox', 8754801004546647087, '2027-01-03 02:53:33.654203+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a312c226b696e64223a2272656c61796c6f62647363696a7471222c2264657374696e6174696f6e73223a5b7b226e616d65223a2264656661756c74222c2261646472657373223a2264656661756c74227d5d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '57ce3933df961d31b4741d9c708db98d631916176239924666d583db', 6467771360572317379, '2027-01-03 02:53:33.665193+00', NULL, NULL, NULL, 'quarantined', NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30335430323a35333a33332e3633373938353532385a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2230353635376236646132303336333037663064643062353830353530313961616236393066326636363838643863363766306331306332623464343530666536222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c226964656e74697479223a226576745f646f6e65222c22737461626c65223a223330323365353233653139333030643736313461653539646131376236363331222c22736861323536223a2234346131376665623934636164313331343965633362363837393031343036653333366163323437666366393330323338656131396435613931326231373639222c2271756172616e74696e65223a2249742068617320746865206964656e74697479206f6620616e206561726c696572206576656e742c20616e64206f7468657220636f6e74656e74732e222c226669727374223a227b5c2269645c223a5c226576745f646f6e655c222c5c22747970655c223a5c227061796d656e745f696e74656e742e7375636365656465645c222c5c22637265617465645c223a3934363638343830302c5c22646174615c223a7b5c226f626a6563745c223a7b5c2269645c223a5c2270695f646f6e655c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a3530302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c227375636365656465645c227d7d7d227d2c22617474656e74696f6e223a2271756172616e74696e6564222c226661696c75726573223a312c226572726f72223a22697420776169747320666f7220616e206f70657261746f723a2049742068617320746865206964656e74697479206f6620616e206561726c696572206576656e742c20616e64206f7468657220636f6e74656e74732e222c22656e64223a2264656164222c22656e646564223a22323032372d30312d30335430323a35333a33332e3636343739373239335a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3636343739373336345a222c2277686174223a2264656164222c22726561736f6e223a22697420776169747320666f7220616e206f70657261746f723a2049742068617320746865206964656e74697479206f6620616e206561726c696572206576656e742c20616e64206f7468657220636f6e74656e74732e227d5d7d0a7b226964223a226576745f646f6e65222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c2263726561746564223a3934363638343830302c2264617461223a7b226f626a656374223a7b226964223a2270695f646f6e65222c226f626a656374223a227061796d656e745f696e74656e74222c22616d6f756e74223a3939392c2263757272656e6379223a22757364222c22737461747573223a22737563636565646564227d7d7d', '2027-01-03 02:53:33.637994+00', 'dead', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d-00000002', 4161233813404327222, '2027-01-03 02:53:33.688129+00', NULL, '2226-11-16 02:53:33.688129+00', NULL, NULL, NULL, 'eventlobdscijtq:f6270b19b5c971a93e9ccfd4eec0466b', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a6636323730623139623563393731613933653963636664346565633034363662222c226576656e74223a7b2274797065223a227061796d656e742e63616e63656c6564222c2274696d657374616d70223a22323032372d30312d30335430323a35333a33332e3633355a222c226163636f756e74223a22737472697065222c227374617465223a2263616e63656c6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2232616565306639613066333239336165323535626634623131316237356332333738643362333764222c2273657175656e6365223a322c226f726967696e223a2264313230623935356437633061636339326565616638633866373761343139303438373737306663356661353866616330616366643465363939633431383633222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430323a35333a33332e3637363434343634345a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430323a35333a33332e3638353931333336395a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3638353931333433395a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63616e63656c65643a31222c22737461747573223a2263616e63656c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2263616e63656c6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f35222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3633335a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3633355a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-03 02:53:33.636558+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.canceled');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e-00000002', 357874392566925893, '2027-01-03 02:53:33.699295+00', NULL, '2226-11-16 02:53:33.699295+00', NULL, NULL, NULL, 'eventlobdscijtq:12ecb03af6a94c30577b5836c1538e8b', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3132656362303361663661393463333035373762353833366331353338653862222c226576656e74223a7b2274797065223a227061796d656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30335430323a35333a33332e3633315a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234383730356562663734323466393062656433636635636230303131666233393531396138323265222c2273657175656e6365223a322c226f726967696e223a2238373236633962656434363936363731343163623465633635336166353737393237326463356566643830306634363061343033346238613564383066386435222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430323a35333a33332e3637393737353132395a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430323a35333a33332e3639383732303739355a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3639383732303836355a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3632385a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3633315a222c226361707475726573223a5b7b226964223a2270617263656c222c22737461747573223a22737563636565646564222c22616d6f756e74223a3630302c2266696e616c223a747275657d5d2c226361707475726564223a3630302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a3630307d', '2027-01-03 02:53:33.63214+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.succeeded');
INSERT INTO idem.records VALUES ('backfill', 'eventlobdscijtq', 6849014739663188945, '2027-01-03 02:53:33.657321+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a22613461663336626362366231663237346135383863653231393933373134313962333761626661622d3030303030303031222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e86e1b5d0cd65e7681ee285f0', 3964926555059186322, '2027-01-03 02:53:33.661902+00', NULL, NULL, NULL, NULL, '289e1a1c492a0278eb61a759b3f25f66', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316161316631376266393663343264396535653036313966653835326463323861222c22746f6c64223a5b22617574686f72697a6564222c22737563636565646564222c227061796d656e742e64697370757465642064697370757465206f6620363030202331225d2c226c6173745f6576656e7473223a7b22223a223132656362303361663661393463333035373762353833366331353338653862222c2264697370757465206f6620363030202331223a223361666639653563383864373035303936336633363961376538393964323838227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3632385a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30335430323a35333a33332e3632385a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e7420617574686f72697a65642c2031302e303020555344222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30335430323a35333a33332e3633315a222c22736f75726365223a2272657175657374222c2277686174223a22636170747572652073656e74222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30335430323a35333a33332e3633315a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e74207375636365656465642c20362e303020555344222c22737461747573223a22737563636565646564227d2c7b226174223a22323032372d30312d30335430323a35333a33332e3636315a222c22736f75726365223a22776562686f6f6b222c2277686174223a2264697370757465206f70656e2c20362e303020555344222c22737461747573223a22737563636565646564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f345c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22637265617465645c223a313739383934343831332c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2232383965316131633439326130323738656236316137353962336632356636365c227d2c5c22616d6f756e745c223a313030302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c227375636365656465645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a3630302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226d616e75616c5c222c5c22636c69656e745f7365637265745c223a5c2270695f345f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f345c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30335430323a35333a33332e3633315a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a352c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3632385a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3636315a222c226361707475726564223a3630302c22726566756e646564223a302c226469737075746564223a3630302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a747275652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30335430333a35333a33332e3632385a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b22617574686f72697a6564223a313030302c2270616964223a747275652c227265636569766564223a3630302c226469737075746573223a7b2264705f31223a7b22616d6f756e74223a3630302c22737461747573223a226f70656e222c226174223a22323032372d30312d30335430323a35333a33332e3030303030355a222c22726561736f6e223a226672617564756c656e74222c226475655f6279223a22323032372d30312d31375430323a35333a33335a227d7d7d2c226361707475726573223a5b7b226964223a2270617263656c222c22737461747573223a22737563636565646564222c22616d6f756e74223a3630302c226661637473223a7b22737563636565646564223a747275657d7d5d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2239346532363837353562363961316463633537353039323735383262303830353337633766393331366535643437626534363539366139646363623562336562222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c227472696573223a312c226669727374223a22323032372d30312d30335430323a35333a33332e3632385a227d2c7b226b696e64223a2263617074757265222c226e616d65223a2270617263656c222c227068617365223a22636c6f736564222c226f726967696e223a2238613163633938383832313365386333343665313263313465653130653637343035613236333664306335313162336662383638313034383564616566323039222c227265666572656e6365223a223361306332623164616439356333336631343936363630366663396538343334222c227472696573223a312c226669727374223a22323032372d30312d30335430323a35333a33332e3633315a227d5d2c22616c6961736573223a5b2263685f34225d2c22616e6e6f756e636564223a5b7b226964223a2264705f31222c22616d6f756e74223a3630302c22737461747573223a226f70656e222c227375626a656374223a2264697370757465206f6620363030202331227d5d7d', '2027-01-03 02:53:33.628+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('thinglobdscijtq', '7f9d5dda6eb303dccb9d8afead5805e7', 1225294294078579363, '2027-01-03 02:53:33.674737+00', NULL, '2226-11-16 02:53:33.674737+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226c6174657374223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c227479706573223a7b227374726970652e7061796d656e745f696e74656e742e737563636565646564223a22323030302d30312d30315430303a30303a30305a227d2c226c616e65223a2236313734633964313036633461376639222c226576656e7473223a312c226368616e676573223a5b7b22646967657374223a2238383930333464376665623135373661222c2272656365697074223a2261656535373563386162636361633761222c226576656e74223a312c226669727374223a747275657d5d2c22646972656374223a7b2272656365697074223a2266383434346566316131356663353731336337656238663561656535373563386162636361633761222c226576656e74223a312c22746f223a2264656661756c74227d2c226e6f5f64656c69766572696573223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('thinglobdscijtq', '27d8f5cadac1c1bc70f1d9dc6df4f65a', 896637290677628940, '2027-01-03 02:53:35.345088+00', NULL, '2226-11-16 02:53:35.345088+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226c6174657374223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c227479706573223a7b227374726970652e7061796d656e745f696e74656e742e737563636565646564223a22323030302d30312d30315430303a30303a30305a227d2c226c616e65223a2234386366643431356366623466356366222c226576656e7473223a312c226368616e676573223a5b7b22646967657374223a2238383930333464376665623135373661222c2272656365697074223a2237303864623938643633313931363137222c226576656e74223a312c226669727374223a747275657d5d2c22646972656374223a7b2272656365697074223a2235376365333933336466393631643331623437343164396337303864623938643633313931363137222c226576656e74223a312c22746f223a2264656661756c74227d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '57ce3933df961d31b4741d9c708db98d63191617', 7614465646965820619, '2027-01-03 02:53:35.346209+00', NULL, '2226-11-16 02:53:35.346209+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30335430323a35333a33332e3633373131363132385a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2266356137386239333737393463623932376563313166613939653961393633316564613864346363303934313963393839656164303030646564663736663130222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c226964656e74697479223a226576745f646f6e65222c22737461626c65223a226130616262623738376363363130643535326564613136353636653437663535222c22736861323536223a2230343964613865323436613566306664666534303635303536396532386235636133323234366431666264336530613032383935333462623736613237663736222c22656666656374223a2268616e646564206f6e222c227265736f75726365223a227061796d656e745f696e74656e742f70695f646f6e65222c227472616e736974696f6e223a226e657720746f20737563636565646564222c227061796d656e745f6964223a2270695f646f6e65222c2264656c6976657279223a22343863666434313563666234663563662d3030303030303031222c226469726563745f746f223a2264656661756c74227d2c2273746172746564223a22323032372d30312d30335430323a35333a33352e3334303830343032385a222c226661696c75726573223a312c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430323a35333a33352e3334353738333837365a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3637373034353939325a222c2277686174223a226661696c6564222c22726561736f6e223a22612070617373696e67206661696c757265227d2c7b226174223a22323032372d30312d30335430323a35333a33352e3334353738333934365a222c2277686174223a22646f6e65227d5d7d0a', '2027-01-03 02:53:33.637122+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('hooklobdscijtq', 'f8444ef1a15fc5713c7eb8f5aee575c8abccac7a', 2898250212339082786, '2027-01-03 02:53:33.67746+00', NULL, NULL, NULL, 'dead', NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30335430323a35333a33332e3633383337313232315a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2263653734353838376639376634353339306430636562343862616336306363643331623161383339386535333033333231326362373336623237616135353763222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c226964656e74697479223a226576745f64656164222c22737461626c65223a223930353339333639656663636664613863323662346664306139393034356439222c22736861323536223a2239373966336238393334393534353563356664363437323764643062373764616164643361303264326338333930666232643430373561663965343738376338222c22656666656374223a2268616e646564206f6e222c227265736f75726365223a227061796d656e745f696e74656e742f70695f64656164222c227472616e736974696f6e223a226e657720746f20737563636565646564222c227061796d656e745f6964223a2270695f64656164222c226469726563745f746f223a2264656661756c74227d2c226661696c75726573223a312c226572726f72223a22697420776169747320666f7220616e206f70657261746f72222c22656e64223a2264656164222c22656e646564223a22323032372d30312d30335430323a35333a33332e3637363936363938335a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3637363936373035335a222c2277686174223a2264656164222c22726561736f6e223a22697420776169747320666f7220616e206f70657261746f72227d5d7d0a7b226964223a226576745f64656164222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c2263726561746564223a3934363638343830302c2264617461223a7b226f626a656374223a7b226964223a2270695f64656164222c226f626a656374223a227061796d656e745f696e74656e74222c22616d6f756e74223a3530302c2263757272656e6379223a22757364222c22737461747573223a22737563636565646564227d7d7d', '2027-01-03 02:53:33.638375+00', 'dead', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('backfill', 'relaylobdscijtq', 1352424516966588752, '2027-01-03 02:53:33.679919+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('refundlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff986e1b5d0cd65e7681ee285f034a904fdf14de4ab6eaaf4a6', 9117813337763320816, '2027-01-03 02:53:33.688129+00', NULL, NULL, NULL, NULL, NULL, 're_2', '\x7b22666f726d6174223a322c22746f6c64223a5b22737563636565646564225d2c226c6173745f6576656e7473223a7b22223a223635316232303234643333633066663138376331643461643465373630336363227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3638315a222c22736f75726365223a22776562686f6f6b222c2277686174223a22726566756e64207375636365656465642c20312e303020555344222c22737461747573223a22737563636565646564227d5d2c2273696e6365223a22323032372d30312d30335430323a35333a33332e3638315a222c227265636f7264223a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a3a72655f32222c22737461747573223a22737563636565646564222c22616d6f756e74223a3130302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f32222c227265666572656e6365223a22222c2276657273696f6e223a312c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3638315a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3638315a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a22227d2c226661637473223a7b22737563636565646564223a747275657d7d', '2027-01-03 02:53:33.681+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '219a3223c0befef775e897405dccae4ccf59fff9', 706725540454331605, '2027-01-03 02:53:33.691415+00', NULL, '2226-11-16 02:53:33.691415+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e726566756e642e63726561746564222c2274696d657374616d70223a22323032372d30312d30335430323a35333a33332e36323231383438385a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2230376530363936653535386163623039383539363935333834663334343139343038623330663434333663366435623836353833363038303865396662313534222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a22726566756e642e63726561746564222c226964656e74697479223a226576745f36222c22737461626c65223a223934353631316464393831333062313730303937636165343861646635393538222c22736861323536223a2235343135393331323137313766646437643233613464653961356433396666366439633230643934326436346537363433353930643936613639333233646435222c22656666656374223a22666564207061796d656e7473222c227265736f75726365223a22726566756e642f72655f32222c227472616e736974696f6e223a22737563636565646564222c227061796d656e745f6964223a2270695f31227d2c2273746172746564223a22323032372d30312d30335430323a35333a33332e3635373032393032375a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430323a35333a33332e36383837383237345a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e36383837383238315a222c2277686174223a22646f6e65227d5d7d0a7b0a2020226964223a20226576745f36222c0a2020226f626a656374223a20226576656e74222c0a2020226170695f76657273696f6e223a2022323032362d30352d32372e6461686c6961222c0a20202263726561746564223a20313739383934343831332c0a20202264617461223a207b0a20202020226f626a656374223a207b0a202020202020226964223a202272655f32222c0a202020202020226f626a656374223a2022726566756e64222c0a2020202020202263726561746564223a20313739383934343831332c0a202020202020226d65746164617461223a207b7d2c0a20202020202022616d6f756e74223a203130302c0a2020202020202263757272656e6379223a2022757364222c0a20202020202022737461747573223a2022737563636565646564222c0a20202020202022636861726765223a202263685f31222c0a202020202020227061796d656e745f696e74656e74223a202270695f31222c0a20202020202022726561736f6e223a206e756c6c2c0a2020202020202262616c616e63655f7472616e73616374696f6e223a202274786e5f72655f32220a202020207d0a20207d2c0a2020226c6976656d6f6465223a2066616c73652c0a20202270656e64696e675f776562686f6f6b73223a20322c0a20202272657175657374223a207b0a20202020226964223a20227265715f33222c0a20202020226964656d706f74656e63795f6b6579223a206e756c6c0a20207d2c0a20202274797065223a2022726566756e642e63726561746564220a7d', '2027-01-03 02:53:33.622191+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.refund.created');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9-00000003', 6641615934682809708, '2027-01-03 02:53:33.702911+00', NULL, '2226-11-16 02:53:33.702911+00', NULL, NULL, NULL, 'eventlobdscijtq:651b2024d33c0ff187c1d4ad4e7603cc', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3635316232303234643333633066663138376331643461643465373630336363222c226576656e74223a7b2274797065223a22726566756e642e737563636565646564222c2274696d657374616d70223a22323032372d30312d30335430323a35333a33332e3638315a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639222c2273657175656e6365223a332c226f726967696e223a2235643136343762613061396438613538303436356331633565336536376132616362626633313637356136396639326133653630353838366138343261626431222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430323a35333a33332e3730303133333136335a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430323a35333a33332e3730323737353435385a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3730323737353531385a222c2277686174223a22646f6e65227d5d7d0a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a3a72655f32222c22737461747573223a22737563636565646564222c22616d6f756e74223a3130302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f32222c227265666572656e6365223a22222c2276657273696f6e223a312c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3638315a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3638315a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a22227d', '2027-01-03 02:53:33.686385+00', 'done', 'café:1', 'stripe', NULL, NULL, 'refund.succeeded');
INSERT INTO idem.records VALUES ('remindlobdscijtq', 'payment:next:8e447707652a400038fc2db0a3d497b902359ff9', 512714725596599235, '2027-01-03 02:53:33.702911+00', '2027-01-03 02:53:45.702911+00', NULL, 'first/payment///next', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('remindlobdscijtq', 'payment:next:48705ebf7424f90bed3cf5cb0011fb39519a822e', 7735144289072282364, '2027-01-03 02:53:33.703953+00', '2027-01-03 02:53:45.703953+00', NULL, 'first/payment///next', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('thinglobdscijtq', 'dac67e3e320f7def516aaef151673239', 8989366551705861000, '2027-01-03 02:53:37.316637+00', NULL, '2226-11-16 02:53:37.316637+00', NULL, NULL, NULL, NULL, '\xe25bb20a7c6d592ddc0da7dcc06023823923cb5b6800322c48dbb2d3eeae878d9b20b21161b586eb7c035a49c6702d79d48e09e15ca980a0237852a4dd4d80cf0ab248f4e21c509a2f6d0bb2a04064812f4db3ad298ed68e1f03df7663e4723ce8c26d81008d23b1fe72b077948081be54ca4590ef4b6883a397fc1f8144060f3fd9145cb9c5b2cb76e487ff0e34a5efbc22fb470737b42da405a5e7d1d1d1ebff9d54300ca268fda9befe563174c9c9933002df2dc8c601b00d3651a6e43b8bbedf15f77d5a81cdf408dbf95ab70c52be9488a19f2cc9bf0712f3932d8f2d41efd2e9076501e01af2ecd3f0ce2d0495a6b13d389b1a0cefd52efc80f5dd2fed97bed59559a8eb69eae1f1128b890cbadb4fb12fe820c432029fb703d258ab97a8b377100a9126f380d2fdbe27f8e843809ef33e579bd32488a2cfef9c6fa102e6659d4d8f04918b520819c497fbf4910cf9ce7271841d51fe55bb4c7a4f74a55d538dcd42a7d8b77a1fd4f41363394b49049921f6491d950068054894363808d008446994e1f5c497ed40473d1842333e88028a7b0c07b35b6717a72ae94c9323', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e-00000003', 7796620854390908926, '2027-01-03 02:53:33.703953+00', NULL, '2226-11-16 02:53:33.703953+00', NULL, NULL, NULL, 'eventlobdscijtq:3aff9e5c88d7050963f369a7e899d288', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3361666639653563383864373035303936336633363961376538393964323838222c226576656e74223a7b2274797065223a227061796d656e742e6469737075746564222c2274696d657374616d70223a22323032372d30312d30335430323a35333a33332e3636315a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234383730356562663734323466393062656433636635636230303131666233393531396138323265222c2273657175656e6365223a332c226f726967696e223a2264616239326366386231396235316361326366386236393733303463393338303436653964353961613639643230623432376538393235653138353637373035222c226d65726368616e74223a22636166c3a93a31222c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430323a35333a33332e3730313532363733365a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430323a35333a33332e3730333734383231325a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33332e3730333734383238325a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a352c22637265617465645f6174223a22323032372d30312d30335430323a35333a33332e3632385a222c22757064617465645f6174223a22323032372d30312d30335430323a35333a33332e3636315a222c226361707475726573223a5b7b226964223a2270617263656c222c22737461747573223a22737563636565646564222c22616d6f756e74223a3630302c2266696e616c223a747275657d5d2c226469737075746573223a5b7b226964223a2264705f31222c22616d6f756e74223a3630302c22737461747573223a226f70656e222c22726561736f6e223a226672617564756c656e74222c226475655f6279223a22323032372d30312d31375430323a35333a33335a227d5d2c226361707475726564223a3630302c22726566756e646564223a302c226469737075746564223a3630302c22726566756e6461626c65223a302c2264697370757465223a7b226964223a2264705f31222c22616d6f756e74223a3630302c22737461747573223a226f70656e222c22726561736f6e223a226672617564756c656e74222c226475655f6279223a22323032372d30312d31375430323a35333a33335a227d7d', '2027-01-03 02:53:33.661781+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.disputed');
INSERT INTO idem.records VALUES ('backfill', 'req', 5489684698676190465, '2027-01-03 02:53:34.585188+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2264646434326664633463363561633063386230626437626166653034303439656364313931383634222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('relaylobdscijtq', '48cfd415cfb4f5cf-00000001', 7862760330630044126, '2027-01-03 02:53:35.347509+00', NULL, '2226-11-16 02:53:35.347509+00', NULL, NULL, NULL, 'hooklobdscijtq:57ce3933df961d31b4741d9c708db98d63191617', '\x7b22666f726d6174223a322c226576656e745f6964223a22686f6f6b6c6f62647363696a74713a35376365333933336466393631643331623437343164396337303864623938643633313931363137222c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323030302d30312d30315430303a30303a30305a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234386366643431356366623466356366222c2273657175656e6365223a312c2261756469656e6365223a322c226f726967696e223a2266356137386239333737393463623932376563313166613939653961393633316564613864346363303934313963393839656164303030646564663736663130222c226e6f7465223a7b2272656365697074223a2235376365333933336466393631643331623437343164396337303864623938643633313931363137222c227265736f75726365223a223237643866356361646163316331626337306631643964633664663466363561222c22706c616365223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c226669727374223a747275657d2c2264657374696e6174696f6e223a2264656661756c74222c2273746172746564223a22323032372d30312d30335430323a35333a33352e3334343933363138365a222c226661696c75726573223a312c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30335430323a35333a33352e3334373338303437395a222c22686973746f7279223a5b7b226174223a22323032372d30312d30335430323a35333a33352e33343733383035355a222c2277686174223a22646f6e65227d5d7d0a7b226964223a226576745f646f6e65222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c2263726561746564223a3934363638343830302c2264617461223a7b226f626a656374223a7b226964223a2270695f646f6e65222c226f626a656374223a227061796d656e745f696e74656e74222c22616d6f756e74223a3530302c2263757272656e6379223a22757364222c22737461747573223a22737563636565646564227d7d7d', '2027-01-03 02:53:35.344929+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('effects', '2ddde47ed4a310e241ce52f579f4811766e983a1e52755bd04d3fd8813cef5e2', 1026979945347242812, '2027-01-03 02:53:35.36363+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c2e69b3656169376acaab9ca1036402c373d9ae9f5aa08072eaabd08013994c1a5f533f66f75170ddd4f77c063f7e9306799fe451146dd794cd7fdf95fbbbef07188a609d09', '2027-01-03 02:53:35.36347+00', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '60a5a1a7f1cbab91637a6de2edbc810b7aaef97c', 8963244083548414133, '2027-01-03 02:53:37.318184+00', NULL, '2226-11-16 02:53:37.318184+00', NULL, NULL, NULL, NULL, '\xe25bb20a7c3560948f484a78dc8cf5bbb91923330c84b04f3f808a86bf3ff0c771cef3f19af224bcdb07a070ce55773d7e5947b7fffcdc7c934b98b03a549ca58e2ec5a6cbce17b375cd9f294a160043b4840f99d450636ee0b4d669ed82be5e5804236b308452968a8bc5824ec8dd548d9d8551517f1423cb4104a83d995080a32609e298a71fa2f19e18afe70e5e880d0c6136fe7ab4245ab4d9d058c50f51a1a2a94d4576a4d1fa8aa3ae261c283bc08c46f0379a13fca0b04af6dc7ae21b8ef19bedbb1bb4332ab9f2407dc81cf57ef3182c54b7caf731e3f653d179b7debb4201f644a2fb9a29ab3084cd420c5cf54597b244fe54f590e8b277403e0a3d8767e4ca86687953fe67819ac583b46899cf0e9d9b5b4328fdaf20752bb916bcba56e0186187d243afef09e70202f31b37cee1ae4709dba2e9394e92ebdae223e4587abf71b7e7cd421a2ffc244109c31ed72fb0bbf2dbc206372a227a8c2d89ca4bb130e2d69c85fefa140eb46c778476fba82abdfe5b690dc92c66f2792683224204f5d7f258762eec1c5a872ff13e11126f2ba52f0f6d68661abc4cf6a2d4ab0fc25c6f78db6ceb50ad18b37efbf53a6ea4a68a5237118aabe6002783974f5df3dd7a30b227d6fda57d1884e6b9925df7da5bc3018b84a6f1e92319f158cac317c3d8d812e409222d1c651dfefa3e6b5367957d9c3421142b603b2901fc4dea0c3e97f3bd3216b2134f4b81931c115f392852d9e1b68b7907198cbdf254b9c79c76141b01acef49d82dda9d0290330f229e8dd2b3fb6b9797a83159a246354463df92d3335ff74fd1fc6a761bae6acfe4b93911bb66fe0f759a98e16ea49cd95bfe56bae4f36724617fdc1848cb2b04843f363df43cc4cc4dd11340bda1317cee2ceede2261710dacb893c30c0f064c6299c69a224afeebd079c1503299cf4a82b4ed564cf35b06704dccbeb2130be8db434fbd6bb7cae78e4e46610192f32af4e1377538d7a4b9cd6834ef8426114f900aa92fd8f39069a3529e2cb7c2173a0376fd26c51a2ad968387e82733fe3f6413a078eff94eb676f500e58fec5547203c53230627bd3235ec749065385258e223efe84220035550c91a54ea6a60da06bd7f47a9702a960a17938a220ef01e9aea6bf83881813d9c18b754f6a7661a590ca7f20762327b28061b5fcfc21f7946a26169b04a4b01f8386fcd5022aa4166b786f0f4d23e5d771470b5b4f7712d9390ae30dc28e094de30ad6ced24325d34a56307b368c69a1dfa1ce98125c1d22ba66e8c82c16a429ca4b616926346afb7c74', '2027-01-03 02:53:35.364738+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'e7f0ab6707f04049087cdd40f709ae69958c9b51b724c802', 3228892887957236346, '2027-01-03 02:53:37.329312+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c747eed2747bc908ae8bf82483c6f634725630f4d0e19193d6a9cac59be40904f4b52a11be1b93631e57bae5a38abc3b7ed5b82cbc15487c2fb0c9cdc706f407f137e04ff3bfd8a896fdff0e5b431d0ef0cb4fe717a67205f7469228ef5e52adfe19d837a946e93f3d0d9210124b9f73dd2fd33', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce2-00000001', 2811495395420335543, '2027-01-03 02:53:37.330223+00', '2027-01-03 02:53:37.330223+00', NULL, 'first/default/stripe//payment.succeeded', NULL, 'c9d809a19d33377223c0b1e6f23290ec059ecce2', 'eventlobdscijtq:9d537d40c35bec6ab16d1bf720df93c5', '\xe25bb20a7cc742214fe1044b056dfe7e0453f7742a25a61f9aaf9ffecd5ad7b0d5e50a9dee9216a660fd580cb8994a8663132f3ab83fafac69c6df0244849e4559c066336518977c7d7343b8ccefe1e6cb2be704832290e65173c7663454382e1aaafc744972d3e733eb7aed7748c9e3afb4c6946e6c9248696a27d03dfbbccf8caf0f9fccdc017b4ca2b159619b6ee8e82637f8e97fc6730ce2e9041f485355efc126414d4773d83b33fbc766005b79a804ea0bb3c7d9b92e84ab3f945884ec26c13399c1612eaa9fc8e3f54a73bc4dc3c966701395bc1d632c2b1c18e70e749ecf8be66fa703abd1752226cdf2fde3396f969d2641b74112dae01d32aa6b9a75170de7b7b194b09325d14ea3e0e0aa7188dddb357bea65e2dc761d1000f216873c312bd9fb0e132382a52e81361c674dc1980035bb87a21922f6a279d08b6a638cbc292b285755afb5cd45e0072af812996fa506178304a8c65220a4232dda14bf371d63e22f74dd4aa4300e70647634c2a01b73ac0a5be95483fb49c6f5beac211c42e77c19bf2c683c5b7844fc9c729c4e4789e0bcb6c0f8b0ee9a9abe2776007489388b747096ff36e11853e5e4b047c94dde34c58f5a60dbedd97623066fa2b41e4df3f962d3ca9a0d8b97dba87439a503cb837c3ed068a8d3c73a685abc1f9bd94f0afdc245b40334d2468fefa9bbffb67df3277e2e6150b162db090ef5ff4029218f4f107ff498d45cd4da22291188d7eb78b2e72991b04bae5df41b177a76cd406418917728cf99e51878aa16735bdaaf889adf233efff773d4344af2efd724c0ee504f24b895a79e45cc1ba5c292e7230fd041db4998c3632d6ee89ad92d39bd749f30f443662812208fe672424d44b5b68aaf449c1dfd1376bd5202ee6ffd183cabc03a53adaf5ef7feedb349c7bf64c29a7743f7f3f71bf899f7fd3970a48af7aa00da31ddc9b275772438b06f763c872ce94dfa1c24b34f6704627c6feb2e5f9c0a2fd1774168f99c52b069013dd1d61fa947a99b0b937c112faa07a6871e275025e5211d5d112e00d862a81eaae52321e98866f89f2202a436752d32d0b4dc41f73de013800fbae5430654e58586bf7369a17c43f45ae2e14987e9b074cb5722e423c3c5f26d7b5eaaf87d33d497d4ab27c89c3a12c0e4770ed79fdc84334565419262e215ea9d45dcc06126b17fea2fc622ea504b79', '2027-01-03 02:53:37.329802+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '60d6ddbe0569264e7d0b58331ee27585958c9b51b724c802', 764708996351288061, '2027-01-03 02:53:37.33174+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c844f98ed1c8c4ba52a7dc259ae3987ffc2e004ca40228bbb93bc6e5dcb6835f3e8df25e82f827ffd6cd7de89d27fd3917a7ec2c6dbe4205f4296641e8dc930af39f5b102cade18d2dbc106b7aded7052217367bb46fbcfb53ad455bc74a0b651791567544c8fc8e3b5929c43b7ab3f7c2bc5e4', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('relaylobdscijtq', '32d1b760fb377dce-00000001', 4735352930394905603, '2027-01-03 02:53:37.318898+00', NULL, '2226-11-16 02:53:37.318898+00', NULL, NULL, NULL, 'hooklobdscijtq:60a5a1a7f1cbab91637a6de2edbc810b7aaef97c', '\xe25bb20a7ca365e9678c73bfd51adc3f820488aaa5213a89a96b5a562a45c0670eba0c049206e9e73c028c069338659dd5048988ae0187cc30a7e7d65ff94b973fe897b00313656bade168573b51ff34e852f83a9cb80f0157d1937d81f1826bf8848239ddc1b695142a653da060d8f2cc3c766e8fa3a9c18738925c47f23d8273f90038d2c2a77866858718394dbfe0a99cb16aeb8972b0ab298236bcbb74e1fb822eabad3d7b3361407911206d676f9b8d42d16c8676db2a4d7fa7435f36a1c57e5d8d8cb114390fe9e76cc11f22852a37e91544bafee252df901b2f4b01666f87136d5bb5e3f61aaef833d49c7aa8798e9faff068b6cfdf78439f86a18c797431e7e494407b620eb5c63686b2b11cb218740e40d15708ee6d0b87025aa3d7a75d585960bd5445e83ff39b04269ac01438e985a3e401a440bc758ecdaa10bbd84643709c4fb418f510f6c68b7398e1daa0067d566a39b32727a68c2188a952e1e78d452dcdc2b3f906c7441bc4ffdfd7d2a81b7b4b83bf791cf10372af6518ad18252204772b3d911d74897dea7b4f67d2b4142f3be32dabf78c87ce06fa9a3598656f031459ad6e5e209166353e9c65e46d86c6e1907109c80ed6107f1ea07f6ecbd452dc987a7a38f097614d24134a577573de947dcba10fa30a3cb2a668c764f88edb7cf17516a69d50b1c1c977a6f5f46365497a3a3a79619cbdfafc622a41a2dbdfd683f2b3ddbcdfe4d35e9990e6b081abc1f0386c088ac7e7c0348d8501179e52fe18086e19d1fc330d5c32b1d6dfbee6b57dcff00b859b8560fea83635ea3348fc6de47ed3535a3ba94337497d0651d4c5bf23b6f5e1fc0b6a5d8008ada31913428b6d8b4a874b054814940da4837d5209b12711dae080d1b9912c14c63781a253491ecf2eecef650f002be181232fa41b8b94aebfffe29d680dc2c9efcaa71b8adacafd5123180fbbf39af13c898f0982c21a82f27ef0d2268ef14949c64325748f94c3894da93f522516c61674ab6d8ff9dd0e5b88b6b789cc6554201dce01ad1fdd5f1895c7c65081bd18ab982c6152b757d8ce6ec4e4dade4ebf53da964eaeea02c716e116cf691cde69f8c94787b25114447405f4fce855a9aab5018a0bb264b59e7a8ef200afd5b0b8bcf1ff2a86d87f53417ac310239fa73183a1f6dc8a3333f9f22afc0e8f713ba1f211df37676289c5c547997ac93c8af50317ef6ababfb0d057610e714c56e4e4616f4edec83a3fe8cdaaa62e5bf2c982064c5d53724511efbbcba88ebce0de826e87f81fefe2b0c7b372a9c5114b357d59fb6f40dda585adb7fe2d78c95895ed9702559205fd68d7e888065b08daf42c1b79d31842ed126afbd8c3e3d4e6286edd67bc2d3d3d063f', '2027-01-03 02:53:37.3165+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '3fa8aaa3c6a5563df20a28cf45e97a22958c9b51b724c802', 4573145469257677136, '2027-01-03 02:53:37.329067+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c8a1efac4bee3138dd9a8e5aa0ae1d582ab2795bb1e1857ad5a33b50bb9a1ac225e14b2357518f8cbb732e839018dd9f217f59a21756d638bf6c79fcc56c06e744c4314fde2ced8ad2f39c199dab1554a27012f620ed9a4ca677f749cc1f801f9969c694724d1925bb5bfb8a66853d3e40f5035', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce2', 1211744719232346013, '2027-01-03 02:53:37.334669+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c7e0c5f7ba9b013da4a7f41d895cfae03f3e98e4aec6ff0e263a50803d25c9863ff76e459ebb568fb38a04e12d8620a7febbe5d8f956a37e26d6667f12e479ed855281a5b6e789554d5986b6f967bd964db89a47e0c3571c16cf2ec1c5df7f84a', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'c44476300e471f306e6392bf70ad3f05958c9b51b724c802', 4638058902767716712, '2027-01-03 02:53:37.340199+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7ce347c3b4557fc4637c676cfec8b0698fcd38cdc8f419bdfe09db14b905c7c9cfc25df4f20933aa6708a665ba45403b92bcd31883a593c16210b4c9ee44e23f5629ad05af6eb69cd4d01f80fdbd4df5e12d37a59e9a594d56b58e42503bd8eefd336bdc6975a9083ce563bbd839274b84f89d03b8', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce2-00000002', 861074703109608068, '2027-01-03 02:53:37.334669+00', '2027-01-03 02:53:37.334669+00', NULL, 'first/default/stripe//refund.succeeded', NULL, 'c9d809a19d33377223c0b1e6f23290ec059ecce2', 'eventlobdscijtq:5e8df2d668a0ffca727ccb8b1a6475fe', '\xe25bb20a7c736d2568b4cd3a95d1b54881d719eca64451753724980ec84c60ddc15613a8a0cfded867745a33e60e6eea43a66cb1115d7fd4c024e29169069860bcd9179179dae772d415428d29810ccdea6c3b3c5584c97b90d75b3f91d1d5eefcbfec5e9d8a8888d812f1e037b70f9b3cfba2ee928c160b98ecf3d20af0629f599733de271e70527f338e357cc7bbce3674695089b8d6a3b29c383241395e6fba2d2486f3bb6bc35a753122b1f5e2dbe773c85078ec451f60dc19e247e214759c2284c9492f8db8296109b91d7e1e1e324ed749ec2227087aa37fc9e7bf1b478c700d7501ce17fa43d3ac7b1e1e10483cd24daf40c4394c2a9e7eb2edff35f963d4afab1e061351fff7e1348e8111391eab25e0b4d970a59391d27802b138ac5541a69671279c194416107f6f135ac244f9eeb16a6db2b3f99edf15eb2533e48c4bce9a34a089a5e1d5ae20f90966f0c7418f542de6935cf095258981d4fd785221f3b4e6e8ff22402440bb0e3dbcc65b049c571ea6faa94d8a2568050ab583ec01429e311b2f9645cf0f3706b717ff0d269d800f681c69a0c9f0ac1d480d3351852722d2c0e5192c70717db65beccb10e7ed0bb03728edf2d7f3f966a90d6d9c59dca4d5c819f59a520a4cef463536ab0c48ba6d8e7128690fbe28a2491c196c5441e4d43ff36bc2fe9e2671adc5b07e80ed4bb761045475543f2c7d5ac442ceeb6b4bfdd5510e13c990d37ceb08058f22ff1ef7fb76bd2a36f7e1792a1c562fadeb610e39104edd57225a0bc6a0ad870ce86d6aff3b59133bf71596ef85118c34eb06ce4ced8f20babaf9105e69fcb34dcd5fd459a7d0785acba5b5d098a3b1b34ba82760d305d3ee927786badc607ecc6a4f757dcf330c5f205b7ff2735f381c60f8902f2cea81b6365c76ce8df9ba2d3facacb31ec3bc644567608ab29d557ba5a7cb9bad0c12618d412977e799743a014e481de8f90422cefa11167eb71cb36e1caefac0703d298dfe4f0f66eddabbfd04a61b6d01afa3fedac3c839c696a3cfc9beada1bf8062e5afa9aefa7b4194a852cf1862580a8df411d15c25277d490272250ee831e5298d3c446c1ef0dd66bb77bc2eaaeda18464a764448f4c9fa1dc95666e53fbd29fe3e553fc52c85dd49e696f51d49ab4e20f3b987529c27a056bfde48e0a7c69c6bfc72999ddb907f82c8d86cc1f4320825a9780c7aa', '2027-01-03 02:53:37.33443+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'refund.succeeded');
INSERT INTO idem.records VALUES ('paylobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce286e1b5d0cd65e7681ee285f0', 3633119172886979107, '2027-01-03 02:53:37.334669+00', NULL, NULL, NULL, NULL, 'e325155170fca517a25a43886b3c7d50', NULL, '\xe25bb20a7c094adf959b2bd242a5a90c3732f5aa2df9d1d570b22734f5b64f65a68d09192b54403f93865ae08c147f7089c59c078e0015d0b4d00c41b7df8898205cdc200b33f27a7525d10f030320ab0e2507a0aeed9b31df17b1ee7d62af236e33801591d3794c9a2bf5a1269c8ba48ec85cdf9873a1f06792c901215468a2514ca251298098b244047d5cca249c1d4cb1fdbff6fb1baa756559a864de6827b820d1743f8235a3ee7acd5e4c74aba7ef55b15cd0358c9fee309e9c164d62258e5966f15074b57d6f36f83e6059ff9297b501de19c05afc7750850898f8c4eae91980bad1ac68be45016e1aea85ee339bc522a2ee50483e890de819ce87a1b6317c7e8d8efad52d0ffbf8a75e1d096ffc195efce54a7a0b8c46baeda2f0d0f45a3e2d25ac7aad4dea5b269076f093f17949a8ab71be2f0ee2d8d3fac902726de6eebbc85336d6f1777ad7023a51837f7b901e0e29c97d7c44e7189544b5c16ee87b7f6253179652660930b5d827a5204168d68c6b1355d1d9719fb9be8f80d3958bea804ecf75e554ecdb6528fb209798c8363f4e22cd7c4f077b19be3e82f3e30ee248d53c33bc4073b3fa63a04164ec41d0fe9821ee43b7384a9ec29f1c329da9007ce3e85e0a4cfb8e3242c55a4eac229ebae07ea66a6a6d2c0378ea7661e68c742a73e7e3c5e693a7da16b6ed490f7af5587bb728d163ab2705b1b7650a69d72454f585da8f7ecec314474108abfc990b54aaa418910aaddc6eeaad264453abfa66cc9aa7d1b52f499702b13fc55af5054c1f4dbebfcc096cf068889787458b0bbcde789a9acc6af3c094d939245ba0f564eb79b8bce89b98b32dc6a16440a46daa0d948fb9cf0bba875fb0bf057bbc16783936f70b7325b1d046395605ff7d80087fd63f4171d1704829a209bb18af30d12ad18173cacefb57daa354ab7981ce566e685672a0fd388b7f7ae242e3803070e3d46ee8381196b606cfe1d51a4fcc24eefa5aacf990c0d5c74869590e257bcabc8dfab218b337b0fb068a3abb21f99c75a089a08e3ee3f577f35b9012c0622a4c32f1ac5b520482e171b2065c9de8d180ce0e2a3cd3dfa03b2f40bd17409789eb1430dc5d5a37576296d1d9e9d40237a3c67f47206f0524072abcb7c881b24c784efc58fd44b6a8aa5401318761ab051a7a279f472091798204d272a22d31bfb3bb4c01565319ff0293f4cdee061b6f857f9ed632e23793ae0c22dabcb0f93da4691328f9976a86acd25e74f7941e23458792ee7abad8c00ff657f1b18477c39e7165af04e4fd915f4840a8a4b9d256abf4d185e7898c40ea533a01fc584ce97a36b8729167e37d089f1c14202c0d0a0d2ba7b91922b202378e7745c17991b32f2a2af322e8040f04e81bc1a83de23bbe3e8e021be08de26986fcbec1251f8c', '2027-01-03 02:53:37.327+00', 'succeeded', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('refundlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce286e1b5d0cd65e7681ee285f035c58467f12dd83c5e526d6e', 4464074661772703261, '2027-01-03 02:53:37.334669+00', NULL, NULL, NULL, NULL, 'ca5f68cecd7eda4ee328cfa093fda378', 're_3', '\xe25bb20a7c78d2acbaccd507a494a57c08e1dc38728279db73d6d8b6f8f10f20dd375d6549ab4ed69234fa9ac55ce520189ddc497daea5489a978603c26d75edfd6f495994658b8f476b4831c63d6da5079baa54b94481c0127dfceade8df6ad4e1d971914810c3b2e3c86acac624fcd806d3309c007279992761ce1f5c5f736fbe447418f19f973da1eb4ae573ca85a4eddb2c71b71032d744ac2040ada35112bc6d92af98336dfc4defed2aa1ab3a8e5c7d2a6ec0bff62cf6bd3e897715c7e99b47693127a94885d308fc57e84a8aed27640c07fc2fde02f26ee9abec9f8d602a8cf713d76ad96116b49da222efe7cf70ba0a9cf786484808da90f21deb85f8054fa59fc6ade1c4da7fe9104280ff20ec976262d009ddd2ee5bfdc2ce43236cf8b54205eba2f42b92e95c0e43a4fffc4d3067844b77a8f35b04e86fd49e339c6501ce449fdbfa8d4e06a89cf90a0a49705d2f16a8049752c482468316eec4a35dafbd710cc669b736afef7d1f6cabd88627a965e8aa8c4c71a3f5973d0e06b18a5143e929268cc67182b2feef5b3b53f180c56b06e218b4776650fb42eb81e77e9467cf1f3c7f102bf7a91ca72df82d98e5ac7c9f957c52d62eac80938ac90a0f6da83e3f7d6bb2eff01c5b0bd12fe92c77c4c8db12a26f812fde34939090ec09226f8cbeb922dc654066dbd672560fa0f914f16a242f7d89adfeb09892d0b72c4c51e24f0baa10d59624c7cde923948904d3efb9c15733bd8b439b91b96f1f1b8f3aecd2a4e3fef0c0137abcbe07b6b601f1738ae09f1b33c6e73660cd32023ee6455f590bedd2dfc8e7c65da35c7905711e4f43884c3146d28270229faf25f4b2e324089c836848bda39dff572b7af2229d0ebd21af6f9f3d97ca74250a10301d49247f64b592d6cffec8e0c5b4cdaedefa0bd6440ffd94bf7aa1f7370d7aef2f631f50fc474f1f1be2552eeb7b35b44fb3293d9f2a169028b1c85feb2eb2aa40aa019776471866b7b6ef9da6932f8a4d73aeee413acd9315af7fff6366a', '2027-01-03 02:53:37.332+00', 'succeeded', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', 'aa6a08fe606404c49c04fe2e86218109153c328f', 5011848710168717083, '2027-01-03 02:53:37.335421+00', '2027-01-03 02:53:37.335421+00', NULL, 'first//stripe//stripe.payment_intent.succeeded', NULL, NULL, NULL, '\xe25bb20a7cb633c55bbc59a7f53aeed2dd533c77de2d8f90954f00f62a8e7d55233b0ccaf93ed0b17e8546d77d8a6e94e62a6b5dda43587164f9ad22960f84a13c22033606bd42263a68a806c0dc62c088cad1b645f75e4e2c218d60ae3afc938f9d4af8f251a29699687636c951b29062c4281fc69f0a3c3c1f6731602ca121567ba4e7f7638347cb53cd3a8a8d171abd6bc1f8b1edd63f49a7799f9ce8413db0cd74b124569e3b48d1e44d6fa6e940ce0b188a4409146743b2e1d7dbf171b05e9b79f39d27cdc4d370e68f97e148fb596067ed7d22476f380b20f31b71e55fe89efa9d7cc868442c5bf0647844500210a4266d9f310271eb169f155408eb508a614fa8f027fce7757bf8873991047cb90772d659ec922ce3826dc10c1862bb457e36206db36091a357632d200a24344f8e8dbd78fe5f02bcd71425816d367b722dc868b71b0ddae8e983dcbe93a27d8f37eec590280504178f4e70cb6a50889c960ba9aabcfb2a09ad4cb3171a0d4968cea0afa82a14234f9e735da2314750ac037badf04ae9ebc056f1d3e73bda478a59cf30e956430ae42f2f43952f1c37066ffc80957b27238794be5c7cf8d9a56e2a574feaeac65024571e0b20e6770302f1af48f21f9724a79d7961094191933bf7812fd676e056ff55621391eeeebaa5a569e00f5460eee69049a5fc3c9c4e951ae083487c63e8bf6560b13361bc8ab21fedf3ca9c1018a0ed82a2ff3527f3d600389db162b0284850f428545462037c3fba55509459469dcf96a4a32b68611f218e64946ec9db28a5d9b47f367d658db023d9449d3d960ce6a0f6f79a07627e05084aac351a9d52bfa72343965641075e47e8ee38623ad5bb3ee7b66a3120c8f7545d82b93805b6714f55fa6eb55f3a8e589a330c9dc60865ab072478dff50aff7121938d7784988da59e9f26e13387f8d316c4134d8747fc9e51eaf5275ec61528964e540e0a0e752e537578cc03ff6b2d', '2027-01-03 02:53:37.335362+00', 'queued', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('orderlobdscijtq', '4db9573964a9a153457a74995b239530562b0229', 8026582076741989095, '2027-01-03 02:53:37.338299+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c11fba3e4943c89f2de1d8598b76e81b81547810f6b41a4fa129a58ac50025bb3440a07fa0ffd5fd16f9c0cc69b7aed6e3c9fd3e71e2fa38a636a4358dee69528a7c58ee9dc4d1dd7b6ecd5b19161d7dc1bc096', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '4db9573964a9a153457a74995b239530562b022986e1b5d0cd65e7681ee285f0', 2184184065182457279, '2027-01-03 02:53:37.338299+00', '2027-01-03 02:53:42.337299+00', NULL, 'first//stripe//', NULL, '6eeb312fdf489241277f2568d7ccced4', NULL, '\xe25bb20a7c19fdc4753aee08304b1fbdf04aa2d9d67e8edaa20bc88ac279b61649b1533bd3198163c5f4e37b351ea83e17f86a005e8c506a5083b3d002ab81a36744582292f0d05ab38b4cd2e9bf24ec78fcfeebf90741f828d7be96aad0b167ff5316e14975f33169a7edb1c17c08c7c5c53a1979aec72d083787e106ff34e0f314dec45d8b4b5433395d713931365deedfdbb5f7567689ba36d3e672002a083c7594ee0a1289db4f0ae77db83ced75e96144b831325a50607d011738024a6a2c34da126ca33e2d53335e6f2260ce90d4c67612b774dc3dccc7b114937ae4ef581cd08b06521d0b2d64cd3305b49412204e4a4f3a2dc536a54f3c6259f3b0b2d0407636bfefdec02a9cdc026aa5c7f802a84b8d523e9a0ba6d7fdaad762301551ce6e4224946ac803df68a1d126e5180f178cbcf093025530aadefc4ca631ac5f7ec466004ef903af517cb48eb52b376d111c184ff7f0dd71c2937e60454c040b85c87120684420190fd1b8ae9505193deb6eba348b84ef26ef4cd8703b7e963ee74caacbadf093884bdadae8913c57e58e0590e96be2d2ea8b17f60e1a1fd56aa1d458729b379926c3878b40f5feca563dba86f88f04e12f11dc697cf5c75312177fab4aefd9ec1b95cc6c97daa9669774f612819a8da9503cd5dad4ddbe0fac1566a7278d3df9b04d97750b36dad8580649a582d404af39bd7000649a19d942776682dc89e596199aba35e9b3b2fab80df308e62aaa92029ef8ca2d4ee82451813b3471abd45644cb188528d86a8994f6bf8cb4957a9df51653e19d27a207571a19d27f3483818079675bfcbbfb954beb30ed499ba21e7be6395febfadddc484aecc089e14d9ca4570040a28a0c4b6bab64af3045b92032a74799c52f9779844cfcfcd3500c03e315e5a05d2620b0b6c113a836d4647f0164db5a4639f73e9a8cd08de13aa111fc35c38ce8ae80b23b3edf895b7e7faa0894b431743b1f790f102b3b1dd78ad6e020b1143dc3cc04499d4a85c38072b70c1ec78e4f7358d8f1b85b1b1b5f61aa5770508b63b9f6c86d7074c9b4534bc9326b5cbd03581f806841b4a40872532f5f4d362982b4c8ab09ffa7654864c427530aa39c0e79e978da9541ff2bbb84216292ee75b30a86e1b7f59b29f4bf52d91473f068cb495d63dd84ec46745de534f17d473e66229b636d4f5f35110cc888da2972f28ef4d7227cb5e078cdd348be22d84d0dadd5f8905cdc9b588d502cb56fe9d01b9e681e6a9978d51f728e586cf8eaebf52c31be7fe972b6fc959a6abc37f3442e80eade11043b5b22926a8551520822bbb6719931fc8350bd5d698ee55f8f79377c3e545951aeeb6a195416bf55b88525160182c9c9cad83cdf69a1b186534909d1477d0d7dbef919cf2f4f9c3678e4317d5f0abc6b53b04a1fc0d60970492e6677f3b46479039a1a8d726c28e9e0e67e9a920406e162a12c380167bab81a09ada66e5f5a996dc20c55a60d0821fc4e2e4f2c26759cc50e196261f92430ff2c706a56d8961de5a6798eeae2816b5c3f2eca4369e723', '2027-01-03 02:53:37.335+00', 'requires_action', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf8-00000001', 551163314149812421, '2027-01-03 02:53:37.341066+00', '2027-01-03 02:53:37.341066+00', NULL, 'first/default/stripe//payment.pending', NULL, '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf8', 'eventlobdscijtq:bbbf8bf54e886c5de2469b420e1ba45c', '\xe25bb20a7cf80e6553537ea11e2ceaf4d006ff7c8a5ccc299d9da9e3a3e307243c641019a3bb5f273ee5463eed777738cccbb7d074ad45a909ed9e641f4c77968a39ee08f2cb7bddebe2abd455340609a7b97cc5335c93a9510f060728ef6679a22ff9ffa030eed3d8edb6fbd4b914e35006e2e7370f9815da31c83c7823b623afddb88471d918a2606d37f86397365853680f1b41455e3c7dc43135212167214c7a6289d4e5d80a5c72870ac4791d773e6c9ed59782c6254f3042044d4aa7c5e2ae1342974be501c3bcec2ab4c73cff5835ac4d36ca42d1c74d22c8869b4f954da1b7234dc37e523d04bc1a818ce9e8c997b0ba0d2129e0e81c292ef3981ce3ef2013aee193116eeee34bfb96e09b29897fc4c3d788fa9800c671661494d17daba690734ca9476f84f96e9719290acd0425850672a699bc3dde4086b75545ffad590d77438ce45e49196642c6db4be7c0ef7a76cc4b85ce05fc5d6a432906e7921082a5633181827ae87316a49b39d72cf08d99aee66cb93b7c914b32a431f5c04b9b8e70bffe039815dbdc73e134cc5ad66e8d3561970744abaed3a84bb9ef6be7f1d5b48fe66939ff885e9b0cea95176e0322ecc47c008067e154fd89eb82dc2069d520e8d0f03a4b3f7f7433936cd5b23bcc6f137ce54ca5812f0c6d5d98e2fbc6514bb15110b88ce029c92171e3764602938529b376ff0ee4e8d0bea716d9293758990e2cc37dc292dba143e3cb5e31755c77dc1a7b4a8c93870bdb97888c5feb8ac470aa9d8b5ab1cb817201f7f3393af9f76615a82778c8bfc6c2e4f34604789d577d631d2baa48d7441848f99ba8ce2cbdecc43b2d355a99b30d585799180f7bf985a4b5f54bb4fa013a9ebbf37950abdf4f56872eaa345c967c3b686a3bc8fdc69fa5ae7376ff64b0b0a1e7f3bdb78eb7714b38ff2c685dec231612a7c024e7fa092199b5abeaf239e9902f2a33278a6c1bcea1e5b374af8bbc3af5dfbbf9603d0e2e2c5fb204f5f7aa1dc24c58ec563706442cda61fe86e5d3a491acf6e40cb694fbd0580391f58cc9397480fb2bce301b9b00116b6a0621a8d576cbdb2a16233cacd3fb0a45a544ca428b56f04d141416bd95dfe3f8548d32ec5af9b661bf792f6ae2995df4745d70acbf27654d172bc17ab7562bd67d5c069489329170710977bbadd128912d91254f9584d0', '2027-01-03 02:53:37.340815+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.pending');
INSERT INTO idem.records VALUES ('paylobdscijtq', '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf886e1b5d0cd65e7681ee285f0', 7538745655784800555, '2027-01-03 02:53:37.341066+00', '2027-01-03 02:53:38.207066+00', NULL, 'first//stripe//', NULL, '71ba37352f194b0ad163ecf783b7326f', NULL, '\xe25bb20a7c382c469a93da643dade2639102c21e12f15d1ea6be758abbbccbd3477e7576e8a4b4be58cbcf6837d8af1407c97f5e5dc4d0ada06e325e57c247edcc6dac7b9d70129adac938c2cc69654d4abcf75508c79eac6e02425bd62b090041a2c90e5708fad97281383b5b5c164f3f134fa595a8e6cfb6e9054a194b00788a190d4d2dd5a15f6038913a096a5f76e6e9c331d8467e39a9fc85871c4cd875434b5883cc6adba683f8ceda610360fcfb3a00777d10e528de8837b5bd73c01452c7b74a2882ae5c92ea8b4d699576ac236e927b0f4075539957593da5f6bac66b0b41233ea5739fda8440a45be9cf5addea7b9def8544eb49cb80e39f64c89b5ba72425074657799307fdaf2e729813ac6e221f1780889c99477c4039577527fa086c63b7f51b4c95088e045125d064ee27484085840a4c3a4a1e4e0dfbccb9bc6cd55cdff83df203f81a834b66a01038056d9301032f06f3316d73d733beb32011ebdd91629c3237338eaddc2ca471e5a2aa0c905e4045d567daa638c56b76122e174a0bcf78ed079e93f664915a37c90a67677bb59a291bf5f26195b750b913e4b51c16d8c795d9b15fa117c9a7b127f358a2e7bbb2bb86e6ba41f3e34d320090e61166164f43c4b2967d2a9b08e48e36e291e1ba8c05027f32a866f05d37f138bcbee58a818d973c68f14f28268ee1bcfd4cceac43737edb5a23a8d32c43f2b534d8906887b44c91c803ee75a105a5ac58e2391cc9ee37c96bdb44452304c2b4ff34da90f27f05146610733685793d50012d75404436a2f0dc7d37013c996c3c0265bfaa89c71b18d91e45928d4eeb9bb0f79c4fca67c804440e43c7a23ae33fcc556bdbdf309dd509ccfe0b6add68f0679f72f63cfe2f2ecaf181e4e24be8423c42dd8cbec0bbfb769edab00faed838d459109ad46923337659ed6832ac06b7ecdf8c4144bf631f746dee8d3f210fa69325e5333dfebcda265df83bb02c88e6f8c60393d25ae2bb967377767483ec01028cc12673375ca71a505e920ab7bed38d9b7c83e9f130d4ce2293aa4fbdf27066fef66ea48409c77780498ce926ace45bcde09f20426b363d82010ce97a9d0e4fb18d7076a99f0ac7c8344672108117239b700063bef38fe64afcb732a3b94c5bcd5533243a882229cb7c90047b2f58a5f278da54835d3f84e7f3592f3fd6372e2800358523679dd6bd3e68df5a188d935360bd01a3ed7bdc83ec07ec9e1dce233b9aab4f0933c5f860bb937be39fe2066377bd72034194902a8c1f588e1b67fbbc8899ad45bb58c1482e5919e1ca640bffca4bcf1b52ab6b49293195e90f29ab6ca4c0a27b7128045bde6820601b9cd7caad3ff2659d7bce01389c03896ffc110e30ed25abe0c1bf8742d09771e0d440281aaa472d', '2027-01-03 02:53:37.338+00', 'pending', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '9b759fb99c248111ed1ff89212547ce165a89acc', 611701954946591814, '2027-01-03 02:53:37.615155+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c251376b56eb24fb18d97b458ab8ea558fbc7964b5d75383a1b6ff98832c6fc1d709786f284f6accd844ee8650a261be78b2e8a153abcc3a9a308b9601eb90b32cf7b777e3c96cc426ba4fd892a11c1dd6b07ef', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '9b759fb99c248111ed1ff89212547ce165a89acc-00000001', 8122329862412714639, '2027-01-03 02:53:37.615155+00', '2027-01-03 02:53:37.615155+00', NULL, 'first/default/stripe//payment.unknown', NULL, '9b759fb99c248111ed1ff89212547ce165a89acc', 'eventlobdscijtq:11d8979ba7381d79e99ef3b93a17c138', '\xe25bb20a7c0fa9c8da9050acb607b58dfc53a17acdc7c65654b1dc0873ea1a5684d740f13cc58055436a6e8b99dc7581f865fbc63f60ecf5b403625f8ba3adddd6c2ec50508bccb3f4b241562568ef30cb21553f8aff65db8d9e72f0fe63ca93a422617337a40860ba7f4f06a43b0806a02e3c7ec60f835803df258143f479987d2213a313e47e073d8336ef02d516348c9e6209c9901d1356285aaebad94c73c7a220082609b05d560e536a51f7d9510dae7adb2bccf8ca167c7ca043ae5a53bfffb1e1c5c3de361ee3002642a928e6d63fcf786ce8e5334cb206a0b395ed81cea2dca6e027efd3de6bb98429cd273fadfcae824b028a04d0640a2de973eb0e4cd900cd3a54dfdf653bdaf307442e217abd2f3d6ff93eacd8fdf352f0c2cdadc28f3cd0c8fccbafa3233b13224e0eb4479abadbabff892959850f2561b99bdb49428d644f2737130fd350b9afe49a52172bd0bda1599415bea0a2b08ee59559a1489f16d1bec481c778d0fbba7a7604b28019e8c0f1cfd3cdb8250b020b2d31ffb6964ac9b1ae7a681cf13068cb79b7decfe6e5a3175286a23b82def48599ef9ccbb6315f3929a18c83acc446ad296f966bfda3ba15128eb3c43d9974fa967810d9e3e28672b0d70133862bf357d3767d4b27b80394cb3cf8204021fd098fd17473da5606f62dbed4514c6ab88f8de0db4687bbab71d36388941402291406c0753502b27c1e3e583d3022201e32cf5cf6db2c3f97f36cc8cfc54444d847a57c6b647da6fc6f4fcba95feabd10ba061d3f5221a754c16add8a410e9894efe72d6c112f1bee0a8b3f82f7f700b2f099c431b59f37b5bc5fcccc136d9c672dab8900903b77da4cdd8a222fa25164063a8925aa4c68657f4095b068408f7cc00fc45c4de3d1d752393ad41747eb49f0a6e169610b78b808069d2214ff1f65cd1609edca5fe76470a4b6b7a5ed871a3262a17d3267c1f639c10569045efb39265df7abd3586b522ca37d131176e6329ece49bac701f58c4b223c1b9bd5584106822627070c6ded5a570a24fed2cd54bfc774b86878ed2b5e32efe1eff4cca96b88ad3b434c27cc7ccba6d80c7f6ff4be008e5741ec9aebb325ccae5d6307a60a4d1325a221afa66d8e32c8d43aa967569479cfd29ae6f2f4d60394c39153dfd5c1c30b3f7a2ee39636628c870f78c7072d', '2027-01-03 02:53:37.614418+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.unknown');
INSERT INTO idem.records VALUES ('paylobdscijtq', '9b759fb99c248111ed1ff89212547ce165a89acc86e1b5d0cd65e7681ee285f0', 1572800252425255052, '2027-01-03 02:53:37.615155+00', '2027-01-03 02:53:38.518155+00', NULL, 'first//stripe//', NULL, 'ba7bf813e0cd1a30e7fb8394898dfba3', NULL, '\xe25bb20a7c72521ad51e103d2c6d4662e30b6ea2978f81bcaefb600ee642ef981d6a20b49456064402931778d10d3d9ce71b18a1969d698448d1fb8301a5d5fd0457c9b95431361d22935265832b4ed136820f10bd268b63cb87b9f7d9b8ab80252a1f25126e905a035cdc707c74c5d2de38623b780eaf16e81560edae4121dad8996f98f93d26d7c4072d1708ccf6dbf89f0dac819cf841b9047ea60171d089a87b56489a18c4e62fae99fd72f307e87b47c0fd3fb9a8b3496d9871fc90f4b07feaf9a2a742200a31fc6529e4498c5f428ab93b84768236e8d2d581694d8675b7909ec1ab289234020a84f9c14234135881e600f7539f3da7186df76dee0cff7954c54622761e221135f055aaf149e1018dd6d81dd9f33867345e5408726e01d16d863726326181d489abd2ec6eb3f122cbda917ecf46a8629534fdc7587e6f29cc9bfab50a2ba4e099527c2f431d3f65a1e01702f239d302d19cbdc80f0e0b9185041ed6eb845ec439b57f5e38aa7555cb3e8f9b629ead8858fbab7a73200b725c1fa092834a3435aac8ff7133ad0adbdb41af1c632c0005220b6ec839203edb2d87ba5850c81591e34a0f99b0ad5ad8b23e550e8a8b49719101e21b98e72278f6806bb6c44f36ec9348a68aeb010bfd99029f74e12c3e6dd0506a1694bdc664b6ec0a997f9e973f6eee55680b5a2c7b19a2706fb69ab342377afcd64aa91ed44adac98046131e97e9683fd4d79b30543c21fe8fab3804e57d2045366d2ca7cc4751905a983879248ec0c82bb96d5a93817059d411414b43291fb8e0b674b05059db0ef2d0158a8d9735a3fff24f9182a0e79a47d41a1e4cf66ca449997fe4ec4f2326542721303a23d48c8d01eda4aaae2c68e24e4ad44bae58d78c3f5fa2c9e4db12d765fcc34928b43d155638501f4ce88d27918d86491e337c6fc07ef6b295a0fda0b4b49e613051e1f28e1df3ef30c5825baa77c02db63c388867fcf31d50ff939e34e330ce46d580b5e4c32b9cce05e3cd1cfa354b16b0113f74bc658ae8e6188ef0b9b2132dae40a33e4cef21e9a7a13a8f8e9dc5e7f89850218c8b364898e38c945cc3bb65d182fa8070da965ee9b2c5f3704e69d989593316bd4cd23855904eae753c5b34d7af87394277d2f7c0ba47e0922e620c0a0b06a1ec42d4603bbdd7ec2898a3cc52636d72e77d2a9011256fa5f894fc83946a9cb7f9bd1baf5e54a13dcb94944fe50cb49076b4838fef43aeeaa804c97547878c6c920838cd6cfa0590d4585d65fafae7556dd1f742f04187d1ebad5bdc759c4be60e02d67311cce20151236eb62cb5bc7f5d5fd2000ccfce9e202640db21c1de7ecdd3ede38e086a9829302563ca97b8676f48a76274f4380d9dcefba66d141b179183c69341b427dc5e38dd4f30eb89f2bb1b4e61b1d32d78c85ecebb7583978ac0', '2027-01-03 02:53:37.341+00', 'unknown', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);


--
-- Data for Name: request_records; Type: TABLE DATA; Schema: idem; Owner: -
--

INSERT INTO idem.request_records VALUES (2648280845719266635, '2027-01-03 02:53:33.583505+00', '2027-01-03 02:53:33.585944+00', NULL, '2226-11-16 02:53:33.585944+00', '\xade176a395911fe29125d204e956d24741a2c31c', NULL, NULL, NULL, NULL, 'done', NULL, NULL, 'POST /orders', 'u1', NULL, '\x02020090e4ddcbad34c9019e013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7333933376562306630636234336437306666346137346666333862376630653965613737313137313031323365626236623664343035333037393633313761610473686f70027531066f72646572730866696e697368656404504f5354072f6f7264657273000000d1fa9ef61e0000140462616e6b087472616e736665720000036b6579370c436f6e74656e742d5479706501186170706c69636174696f6e2f6f637465742d73747265616d044c696e6b02043c2f613e043c2f623e0000000000ff0d0a66663634383239396362313932636461613937333762336332333435356361313535333831316436636464376337366566373565383339316338613634343363');
INSERT INTO idem.request_records VALUES (1787125442038696607, '2027-01-03 02:53:33.59438+00', '2027-01-03 02:53:33.594715+00', NULL, '2226-11-16 02:53:33.594715+00', '\xa01412eea913568eb3e10c99341406fd819e22c6', NULL, NULL, NULL, NULL, 'released', NULL, NULL, 'POST /orders', 'u1', NULL, '\x0204009ae4ddcbad34009e013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7356435616534396664633339373634346563376339333039383663383237636665666536663530383133613333636339616139346464393237363631663633350473686f70027531066f72646572730872656c656173656404504f5354072f6f7264657273000000d1fa9ef61e0000140462616e6b087472616e736665720000036b65790000000000');
INSERT INTO idem.request_records VALUES (4311970045187203078, '2027-01-03 02:53:33.594992+00', '2027-01-03 02:53:33.595352+00', '2027-01-03 02:53:33.595352+00', NULL, '\x9b759fb9ece0c03f7b4385de71610e333b413161', NULL, 'unknown', NULL, NULL, 'unknown', NULL, NULL, 'POST /orders', 'u1', NULL, '\x0205009be4ddcbad34009d013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7643833306639653066613035613132363830333266336663326661386230326537626331336233373633663834373638306533343861656237623039346637360473686f70027531066f726465727307756e6b6e6f776e04504f5354072f6f7264657273000000d1fa9ef61e147468652068616e646c65722070616e69636b656400000000000000');
INSERT INTO idem.request_records VALUES (4647876586498329973, '2027-01-03 02:53:33.595779+00', '2027-01-03 02:53:33.598178+00', NULL, '2226-11-16 02:53:33.598178+00', '\x6fb51f050d9360ee2e4761eb1394899e76d58a24', NULL, NULL, NULL, NULL, 'done', NULL, NULL, 'POST /orders', 'u1', NULL, '\x0202009be4ddcbad34c8019e013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7396561376466396662373464316161653936393234636535383465656466626363333534346464396538333230643231303739646537663865633538626439650473686f70027531066f7264657273087265736f6c76656404504f5354072f6f7264657273000000d1fa9ef61e00625b7b226174223a22323032372d30312d30335430323a35333a33332e3539373533355a222c226279223a226f70657261746f72222c226173223a22737563636565646564222c22726561736f6e223a227468652062616e6b20686173206974227d5d00000000000070616964');
INSERT INTO idem.request_records VALUES (7359911457324008983, '2027-01-03 02:53:33.601404+00', '2027-01-03 02:53:33.601838+00', NULL, '2226-11-16 02:53:33.601838+00', '\xddd42fdc4c65ac0c8b0bd7bafe04049ecd191864', NULL, NULL, NULL, NULL, 'done', NULL, NULL, 'job', 'billing', NULL, '\x020200a1e4ddcbad34c801900101cbb66a62b156e83bee550c58ec1714011cf406a2d42eeeaedd56e3c71b187d0c38fedbaa18a79d364fb83ca738228f62623866356266623561396366376162346133653430323834643962666666613336653235316230336663613135613164633435656636333739353566613365380473686f700762696c6c696e67036a6f62036a6f620000000000d1fa9ef61e0000000000ffa3b0ced9faac9d840154612066756e6374696f6e206c69746572616c20696e2073686f705f746573742e676f206f66206769746875622e636f6d2f736565642d34313639616538632f6964656d2f746573742f73746f7265642e746573740331343322696e766f69636520343222');
INSERT INTO idem.request_records VALUES (1762814106049790985, '2027-01-03 02:53:35.360502+00', '2027-01-03 02:53:35.361778+00', NULL, '2226-11-16 02:53:35.361778+00', '\xc9d809a155334cfb973c60d918dc19ce0712eea0', NULL, NULL, NULL, NULL, 'done', NULL, NULL, '#Wy1jlThZfAw0WLu6vnS7cA', '#zBmrT9UpzOv4DPXIXW6ujw', NULL, '\xe25bb20a7c3207af81e5c54add480e59a178f17abff41b01fbd26a58f76b4d833a4f8b02881b643169a9c7bebcd6c463cfd6ce60cb4d68154da98ad54986b654486a8cea0ee67e01e7b9c726a04f86f2d63c01b8907cb5354c3237c221b52aeeb68af08d7af20dfb2330378d2478cb3d5952cd3a3f137edb7e541884ffb0902dc39708be011091f8caace8ca8a0451be4c01bf4e60ede73f5ea4d0d1ed69aa5cd32938dbfdb8d40c5c2b0d9866249135fdd1f7cbcd05bc4c27f9beed842184e9fe7419d50f6a050ce66e23e357b6c1c9b20774f7f41548799500256fcb15ac371d5505c780aa0c62be143cbbffd319cd5bfae47bc21774efee08116d05a51823c804599ef79292de62b9a12ba9f62a8841e93489a7b177a382ed4b824323adcb1f9b158845da74da8e296a14aa7c0ebec443d418bea346f5a5b7983904fad40a1ad24f635433aec0df134474fdaa0e3f34c36b7720d357e090e32a3de5930ffddb9509743980400c3770f56564105fcbaec33cc258a6ed26529b46bf86a867');
INSERT INTO idem.request_records VALUES (2330273973758295356, '2027-01-03 02:53:35.363979+00', '2027-01-03 02:53:35.364402+00', NULL, '2226-11-16 02:53:35.364402+00', '\x0862fcd4b30d5295ca34075f95d12b9fed31a8c7', NULL, NULL, NULL, NULL, 'done', NULL, NULL, '#Wy1jlThZfAw0WLu6vnS7cA', '#zBmrT9UpzOv4DPXIXW6ujw', NULL, '\xe25bb20a7c994a4b7163ccd6d9bfe845abff3c3e5202ab181d430f8ba125e33b29038c5bd9c404df2d05e56493a81ac56b9a11e313e586388085b8581e34ece5e229560a55195d65c1e79c5e404aca2c40c53fc786a8b56792af8a0c62e1e1a2c824aaa73d19441a1cde7c470292cb221c4d34c3dbc913aa77ccf51df5757d048d167a0237bdac1ae5aec706ff0a56debaf2c5d8d1a165b15eb192ab4366c2a9175332d6ca441fc2d5b4907c225c5a57595aa0468feb572559d7e484afac7ee0c01e6eaa740d1159bc4938902f1ec60c8201d77bd2783810f82c1771b07ec84c7dc3d0d4694153bb737220059b200c45ed6ec830f8436f52b2181d5123f1c9bab85c37780359b9aa933054df1e88ed1c07c757a2a6b87162e6');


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


