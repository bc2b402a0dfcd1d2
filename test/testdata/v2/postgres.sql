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
                    nullif(labels[i][1], ''), nullif(labels[i][2], ''), nullif(labels[i][3], ''), nullif(labels[i][4], ''),
                    nullif(labels[i][5], ''), nullif(labels[i][6], ''), nullif(labels[i][7], ''), nullif(labels[i][8], ''),
                    nullif(labels[i][9], ''), nullif(labels[i][10], ''))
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
            IF coalesce(version, 0) <> expects[call] THEN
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
                    nullif(labels[i][1], ''), nullif(labels[i][2], ''), nullif(labels[i][3], ''), nullif(labels[i][4], ''),
                    nullif(labels[i][5], ''), nullif(labels[i][6], ''), nullif(labels[i][7], ''), nullif(labels[i][8], ''),
                    nullif(labels[i][9], ''), nullif(labels[i][10], '')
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
                    nullif(labels[i][1], ''), nullif(labels[i][2], ''), nullif(labels[i][3], ''), nullif(labels[i][4], ''),
                    nullif(labels[i][5], ''), nullif(labels[i][6], ''), nullif(labels[i][7], ''), nullif(labels[i][8], ''),
                    nullif(labels[i][9], ''), nullif(labels[i][10], ''))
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
            IF coalesce(version, 0) <> expects[call] THEN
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
                    nullif(labels[i][1], ''), nullif(labels[i][2], ''), nullif(labels[i][3], ''), nullif(labels[i][4], ''),
                    nullif(labels[i][5], ''), nullif(labels[i][6], ''), nullif(labels[i][7], ''), nullif(labels[i][8], ''),
                    nullif(labels[i][9], ''), nullif(labels[i][10], '')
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
                    nullif(labels[i][1], ''), nullif(labels[i][2], ''), nullif(labels[i][3], ''), nullif(labels[i][4], ''),
                    nullif(labels[i][5], ''), nullif(labels[i][6], ''), nullif(labels[i][7], ''), nullif(labels[i][8], ''),
                    nullif(labels[i][9], ''), nullif(labels[i][10], '')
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
                    nullif(labels[i][1], ''), nullif(labels[i][2], ''), nullif(labels[i][3], ''), nullif(labels[i][4], ''),
                    nullif(labels[i][5], ''), nullif(labels[i][6], ''), nullif(labels[i][7], ''), nullif(labels[i][8], ''),
                    nullif(labels[i][9], ''), nullif(labels[i][10], '')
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

INSERT INTO idem.idem_migrations VALUES (1, 0, true, '2027-01-02 18:11:55.275785');
INSERT INTO idem.idem_migrations VALUES (2, 1, true, '2027-01-02 18:11:55.275785');
INSERT INTO idem.idem_migrations VALUES (3, 2, true, '2027-01-02 18:11:55.337251');
INSERT INTO idem.idem_migrations VALUES (4, 3, true, '2027-01-02 18:11:55.348871');
INSERT INTO idem.idem_migrations VALUES (5, 4, true, '2027-01-02 18:11:55.360477');
INSERT INTO idem.idem_migrations VALUES (6, 5, true, '2027-01-02 18:11:55.364275');
INSERT INTO idem.idem_migrations VALUES (7, 6, true, '2027-01-02 18:11:55.38104');
INSERT INTO idem.idem_migrations VALUES (8, 7, true, '2027-01-02 18:11:55.391642');
INSERT INTO idem.idem_migrations VALUES (9, 8, true, '2027-01-02 18:11:55.399833');


--
-- Data for Name: records; Type: TABLE DATA; Schema: idem; Owner: -
--

INSERT INTO idem.records VALUES ('effects', 'abcc0332e3e7d60efe633c96b89f1a2aeefc9feeb539b26ebcc36d29d2a83d70', 962439792500528274, '2027-01-02 18:11:55.489135+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b227265636f72646564223a5b22616e206f72646572225d7d', '2027-01-02 18:11:55.488573+00', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '62b40b8e6ee21af8a22d557da9a7bc76', 3923210198326306197, '2027-01-02 18:11:55.529487+00', NULL, NULL, NULL, NULL, NULL, 'ch_1', '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '9f46a2719b7d11990a2409082ed16cbb', 3364871089693952156, '2027-01-02 18:11:55.539915+00', NULL, NULL, NULL, NULL, NULL, 'pi_1', '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'fe5202cde3d7ea5d40d7bf1566df8b48', 4400682438004439134, '2027-01-02 18:11:55.560604+00', NULL, NULL, NULL, NULL, NULL, 'alias_paid', '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '1555f222688897cb5a7864743c8976b1', 4395189027309805663, '2027-01-02 18:11:55.589225+00', NULL, NULL, NULL, NULL, NULL, 'ch_2', '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a6465636c696e65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'b92717ba0c98e421a9052697226b3fe1', 7980319997068011493, '2027-01-02 18:11:55.601255+00', NULL, NULL, NULL, NULL, NULL, 'pi_3', '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a617574686f72697a65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '06d959a55b36719ad9ba0f11363f7530', 8902314688163390890, '2027-01-02 18:11:55.612615+00', NULL, NULL, NULL, NULL, NULL, 'pi_4', '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63617074757265643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e-00000001', 4857577842610600926, '2027-01-02 18:11:55.726557+00', NULL, '2226-11-15 18:11:55.726557+00', NULL, NULL, NULL, 'eventlobdscijtq:eb7de3e80839d83fa296e94b0c28e6fe', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a6562376465336538303833396438336661323936653934623063323865366665222c226576656e74223a7b2274797065223a227061796d656e742e617574686f72697a6564222c2274696d657374616d70223a22323032372d30312d30325431383a31313a35352e3631315a222c226163636f756e74223a22737472697065222c227374617465223a22617574686f72697a6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234383730356562663734323466393062656433636635636230303131666233393531396138323265222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2261356561343337666335616430303164306332653063386130366336666634613938666166636461393330393831396236323931623132303930663366613632222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a31313a35352e3638393832383134345a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a31313a35352e3731393530343431325a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3731393530343439355a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e3630355a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e3631315a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-02 18:11:55.613334+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.authorized');
INSERT INTO idem.records VALUES ('orderlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9', 3144677883271823386, '2027-01-02 18:11:55.741444+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c22686f6c64657273223a5b2231225d2c2270616964223a5b2231225d2c226576656e7473223a337d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '073eb06b5bb976e11fb1fcd388e85404', 8973094559473236390, '2027-01-02 18:11:59.082299+00', NULL, NULL, NULL, NULL, NULL, 'alias_sealed', '\xe25bb20a7c98595174b7ce78c7a374daea535378da3c328fa581a6d6ae28640130b529fc3ef8a466293c687c3e51b087645d07e1eb2aa43ecea7c63f13b8030b9e206dca9afd2427964f85a85d50d544b588c3364a83b54519f25eb9f2d91893a8781a2bc86e37f6f6043d439510985e56936d54d35fddd1', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce2-00000002', 7437304579989850267, '2027-01-02 18:11:59.097166+00', '2027-01-02 18:11:59.097166+00', NULL, 'first/default/stripe//refund.succeeded', NULL, 'c9d809a19d33377223c0b1e6f23290ec059ecce2', 'eventlobdscijtq:5e8df2d668a0ffca727ccb8b1a6475fe', '\xe25bb20a7cc7e7e0f798e793097e1c9e13b9235df29b0f71c523207e955e689a41cf21cd672e1161c06cf32db55390e966cb3dada052ffcfc8dceb622f3032484d80f116a1c51892431582a1a6b4ce566ac9a795c7a5aea23aad11930a1e7c40b2ce4c78e5d7285c8be7691c62de41d8142b7ae47de0047f9304a56f2ead9d52a1e3903ccfa1ae7f494b4b0ab578cc7af7d4aab9136021ec2b3b2b46fa30370b7aa69b8b8b02f8b2f198e375a50359789f3e99f376ee322300df4bedd1e4d2cc24edeea00d097129b965b34683571b0a748184791a35ba4bbfcaeab681c37c4466bc9f291ef47dbdbb16f625ab1bcd339cc3c0d44b8df71041fa78693306e1100b02fe07a54e947128da143469c8731078b2170095ef3bff5aee2c470b6343afb0808a8c1c241bc9f9af57497d3a8ded52ce4d4eafdc28f33d11fc730849560571af78ebf227f8d06c35cae2ee0d173a20c6535e6f1863d2331496df25f66cdd0b5351adcaf3943b46cf47f1b487f9277cfdc6465dc6c4267829ba72f8fa9829a422ed5c27286ccd14714c80ecf0ca10b9a1432f057aa28ff72cc55ec7ccdd667f5937536ac77dabed4f43b26d16c0ed8658c9b50c2ae9dba477db067d3360eaa1670a7e4a766dd586b882ed51225b258f885cf6f0ca6589f74db5141dd179ac26a4944e943ac9904800c4340670af36c2ecbfa902bbec9418133bef2d249cacf2766e75730ab6d8d1544fc204e2b4ae46e5b8373d0f172e33e64d231a8c6d74fc5f35264e6c1c8013e297cb0717c59c9bd1221a74e0b267e72195f2f480af42ed7c61019ac05b576f136547579e974f12ec544d6ba1ec8e395dc49d19c5d84a26f80ba026c512fca8894e03e0445818f9af49a3ba1e02ee0baa679d5b654a0fc676e17ce60b7c3bc24040d336143cc809f11c112384dca72723a504492677c31c9893dbab13a9a22278b8727ca7f4692f04b4e4b800e93d9a1e0af5a9aec404b79c11f39e700a160685a6e90397b9fdb85b37f79091766424644ea636bd383fb06a404a77d0b10fc03893822f921ed1902620e0f58e68a2db617caf300c56a85f3abb6ed8c10f9a40f0edf5261a901fd94340cba03cf8ab0b21b16e5b0e69a8925020f6c378f6a50604fa120dfbc128fa8f82ecae6d1f54c0e9927d2a03540be87cf1b6ff30aa95879ee7e50d13928e1e1ea843318bc9e40a32eb809f755670', '2027-01-02 18:11:59.096746+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'refund.succeeded');
INSERT INTO idem.records VALUES ('paylobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce286e1b5d0cd65e7681ee285f0', 6636014738754884425, '2027-01-02 18:11:59.097166+00', NULL, NULL, NULL, NULL, 'e325155170fca517a25a43886b3c7d50', NULL, '\xe25bb20a7c7717df9f039f8288f8b3997f462ab3983a92b2e57350eeeafb816716a5f4f82442e2e6864e89c6c65cce3f3bf89f4d6994e23dd55622afe8484771fb015eb8c03be31be0ae1579ba537b4eb32049ff5e01bd6228c7139b8edc2310fc20563445b001478b638ace75515892443aef85b0b13741901cdf85935fb85bf32c1c4d6531c5e6b76196408838e729564a1f9468ae43f0241a307220d2d5f0a299c06d120e74369dcece74288885a45cfa6ca7d0e3f8f63c4c6597345b1ca8df08f5c10dae83e2b36ec4c421731055ecdbdab8b23840538883c242dc7bae5321bd0283d4a8f3276616a2b10751dd37cfe09ffbd148d32bac53a150efe9546dc03427be3e906d3492879d4dbc976d0f90185916f2e385f4c66e6c9ef8d1868edc052d75d52ab00240e715997a5b2d3376168aaaad62606ad9bc67336568af51fc95a01580163aad8b1591051a86bf753e56fb7c3088e961553ea3a172b4b5dadd7f081eda184ae771f1fb5b5e100f9fd806d0a6de0438857aee2cad6ee75eafec02fca7da00069096c95e77938ee14b4a04b7c65fd87a989e9bdc5cf913fdf2f7b560bcfd8150145c46a4faa1c197f9fb9fcaa1f1a56a9987e928af3d287eb33d13ae8ecdd1ea62ff0f98b3e40c4761468c28b916fb7556d65da9de5e7bfb8c3d27ad33853263a6a88c2ed577d56c7d67b4880449375dda92378953606c5d739694bb0649ecbfe71395e23654b8b932fb6109eb5179da90e7792d0054d05c979479734a6c8fb73a6dbf11b32bfbbc7e8b2f94bf270cdf90d87610d935347ca361c2d8f1ee15de15cae6211056b6d46ff2eb6e63b5993d0a8fa65caff35bdeea0237e07b0ea0877c51fc17728ae1cff035b55c773945d9c77e4f8afe2eb1c670a1f6aff2194dc7d978cecf198a66f35f5100b1f5599ac3ab4a5d5fb2464fb48c9a903f6bf1d1ae08a541f317babc9fd935a3728f45177e2bf317c488fe85a86b4f632c2da5bc0d2770dcdbeee6ff0b2e889ece299e4af54d935c801619948d55ba2f76bb54d08ae3b89d3736de9fb5275aa10043a2b4b1028fafe240809cbafe077261c732af7ba129c1202bed082936e17cc8c8730fa5571d02eec693848af68d54573722a11a21ae21d3529bf807ef6d16a9a60cc9d1e5e40c12261d43d46410c9a0e97cb485f33cfb882a524e9a9c97244a329542792a5819e2f9f1e45b57e0adeebb4adfba7abc8b7a92118b2df80117fa199cc34d66f30e463e6bd60667c2dea01e275c43179960da84f67611e55f176a4af77dbf7c605677eb9d493b382c25c309010c94e12d0907a7cb65a78be74f6dad4c8a187945c9f8406e953f252da779f0d48daf8e67dd009e884ad6241d0ce4ca1c01ded507a60963f184e9d2b749ceba44afef1bfed7', '2027-01-02 18:11:59.061+00', 'succeeded', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '4db9573964a9a153457a74995b239530562b0229', 48890525769515141, '2027-01-02 18:11:59.11421+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c7b1890f10e13aec2b4501adfbf48def1b9ec4f93fa724d8272cbcf5dbe9218ad1fee8514193602cb41af38f88be43ff98fd73bcf70600fb293bcae079a6cf0fa107d6b407ba75749dd53ff5b7c92cbfbde59e0', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('refundlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff986e1b5d0cd65e7681ee285f0ad3f5de8ec660d6457488e38', 1295515827107550101, '2027-01-02 18:11:55.573144+00', NULL, NULL, NULL, NULL, 'bf5f65ecd0ff28354c0af4d86208aed0', 're_1', '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230313761336163303435373064623233343530333139643362326333656535633364222c22746f6c64223a5b22737563636565646564225d2c226c6173745f6576656e7473223a7b22223a223366653562356637356265333665386338623465626639343935353132333236227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3536345a222c22736f75726365223a2272657175657374222c2277686174223a22726566756e642073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a31313a35352e3537325a222c22736f75726365223a227265706c79222c2277686174223a22726566756e64207375636365656465642c20332e303020555344222c22737461747573223a22737563636565646564227d5d2c227265706c79223a227b5c2269645c223a5c2272655f315c222c5c226f626a6563745c223a5c22726566756e645c222c5c22616d6f756e745c223a3330302c5c22637265617465645c223a313739383931333531352c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2262663566363565636430666632383335346330616634643836323038616564305c227d2c5c227374617475735c223a5c227375636365656465645c222c5c226368617267655c223a5c2263685f315c222c5c227061796d656e745f696e74656e745c223a5c2270695f315c222c5c22726561736f6e5c223a6e756c6c7d222c2273696e6365223a22323032372d30312d30325431383a31313a35352e3537325a222c227265636f7264223a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a64616d61676564222c22737461747573223a22737563636565646564222c22616d6f756e74223a3330302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f31222c227265666572656e6365223a226266356636356563643066663238333534633061663464383632303861656430222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e3536345a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e3537325a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a2264616d61676564227d2c226661637473223a7b22737563636565646564223a747275657d2c2273656e64223a7b226b696e64223a22726566756e64222c227068617365223a22636c6f736564222c226f726967696e223a2230396532643931323461323733326435333964376539326535383863623435646238666262656632333933656438313432343130343837303236376464333333222c227265666572656e6365223a226266356636356563643066663238333534633061663464383632303861656430222c227472696573223a312c226669727374223a22323032372d30312d30325431383a31313a35352e3536345a227d7d', '2027-01-02 18:11:55.564+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff986e1b5d0cd65e7681ee285f0', 7452569536439194299, '2027-01-02 18:11:55.741444+00', NULL, NULL, NULL, NULL, 'cc60afc31b4d25572535556b7545361d', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316665666562623435646630643765646365306162306134326233343332313262222c22746f6c64223a5b22737563636565646564225d2c226c6173745f6576656e7473223a7b22223a223966363165343264633031356239663735346633316435366664316563323566227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e35325a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a31313a35352e3532385a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e74207375636365656465642c2031302e303020555344222c22737461747573223a22737563636565646564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f315c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a313030302c5c22637265617465645c223a313739383931333531352c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2263633630616663333162346432353537323533353535366237353435333631645c227d2c5c227374617475735c223a5c227375636365656465645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a313030302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226175746f6d617469635c222c5c22636c69656e745f7365637265745c223a5c2270695f315f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f315c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30325431383a31313a35352e3532385a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a706169643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f31222c227265666572656e6365223a226363363061666333316234643235353732353335353536623735343533363164222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e35325a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e3730355a222c226361707475726564223a313030302c22726566756e646564223a3430302c226469737075746564223a302c22726566756e6461626c65223a3630307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a66616c73652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30325431393a31313a35352e35325a222c226661637473223a7b2270616964223a747275652c227265636569766564223a313030307d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2235316334373963346137663334656566363835356334383834313735613035636136333736666637373935616231313332353837323636653537656638633531222c227265666572656e6365223a226363363061666333316234643235353732353335353536623735343533363164222c227472696573223a312c226669727374223a22323032372d30312d30325431383a31313a35352e35325a227d5d2c22616c6961736573223a5b2263685f31222c22616c6961735f70616964225d7d', '2027-01-02 18:11:55.52+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('refundlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce286e1b5d0cd65e7681ee285f035c58467f12dd83c5e526d6e', 3000390661325520727, '2027-01-02 18:11:59.097166+00', NULL, NULL, NULL, NULL, 'ca5f68cecd7eda4ee328cfa093fda378', 're_3', '\xe25bb20a7c7d103e0f79f91b067a1686354cb0bf61f2104ae2cb416d1dd4007f6ea059717c944d868847a8e70eef086f00283c17bc5aec93ba745a1cb08f1ecf1265cbded0a6a51b12b1cdbb519a8db4c1c92594102d7ad59b8fe008ede2d7753feddba69072b814415e4542e9d1582ea4b13319e19fe93294267161c7bdf307bd7b17c8547bd97550d818a3fb410b4dc2e73f682325acb05dbdb99c13c65423f94b417ae42baca982a8c20763b292bf4935af952e62b88008b302f21de1ed8beb1683c03d432edb2a2b81102a0ca70aa826899f8b8c58158b37ac517c596063a295cecb4d884d06feb26af296b1e390e70a7c0c3508abc1b147f1ef9b0f118958fe3ad1384631c1e0213bf0425bb53b3ca686b7621597e8cbe0475a5b53f222ac1a042da4d2daa4cc5ec2d73c889190e412e210ffe8907d16b6aae91f596210f9844401dd975d7b155b87110fe2ade18a5d383394823474da74085ae23e982b40616387ae1ff76fb1fb64aa6b223c2f373ab36b91410ce5f7ba3fdb873eb8bcbed9dad32668897209cee074c2d84851205f09004a2a813fb76a73634cdba30bd7da6b04884eb37649a2fc9db3a65288d05a7c98ad37c34818833f3e168b781628e877ac77368db59d15af66a3401d41ed7ea3ca8636bc76672f590e4ee1ead92aadf15d10817a038f7b7f694f4cf79451370dea7112e3463b231db70b9d1010ea1d43924b5aa2c4dd771a7a9466736fe9a435492b02511d3a513769f9e2a518a1f160d39a34fe229e4a35a98c789b5acb906833d4a2176b7e95e8878d7e98b1ef48aae360c0a6fd22a80f5c931bca0a0faf6fc64aa743a94af48fd6125e98461e7bddfb43624110dec766718bf69c27f4e729121ac5c69a342af52a6efa87a54bef011c8a7fc2e374d23ab9f64ac4bdbd0d69faa57aebfb1b0d0b3f5cf4a84b9bbe1303150c5c1a58ca1c7407b3c8d8c8232c31178ef071c032147421963fea0bebd03056a096e56c', '2027-01-02 18:11:59.087+00', 'succeeded', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', 'aa6a08fe606404c49c04fe2e86218109153c328f', 4133024070633300145, '2027-01-02 18:11:59.100661+00', '2027-01-02 18:11:59.100661+00', NULL, 'first//stripe//stripe.payment_intent.succeeded', NULL, NULL, NULL, '\xe25bb20a7c92329086c2be7daab46d1f2310b54a52414938164164f1b4992fe136f0734da287396d89e5a6ecdc5f863e997b4dcd5fd7f526070a21e36f2f9d395ece87e08e4487f5ad3cfeed66feb572f2b8bbcdd71523fd2e18f86874eeda69c9fc958e7b1a24f387ecb15ab45849ef52100ce58d793676880a0ccfb41fc4a9af552a281eb26a37f0060d86edc6e3391df5e06b4292c5c4aefae7674907b22bed4f185305c488d02966cc517a20ce0618a74a5aa2685032ecb03f2c2d747da59b8b522f7b948eb598f55c6b1e61f09e4d6c1c340d80ed81b24602ff57f37326b199ad771d8518eeca041103eb125afe26641055f2492164e2a8024324536e1cc0466726ca77b37a906381fc3f4571874c64cfef6ec51f6b0caf213b85989f4cdef81f12d36d0777470b9fd688a4f3c21e0bd748970c7802646b58f94cbb7151ac34d16879d4a0844c73df5cdb9a966320f26075f6dd8f9c813260ec55e4295ee0c52e6377f8e42c7013d82b25d76613589157232271446f012061c41f18d3da42fbc9771d467386983b23dd979b292b4e4d9a71bd3206cf5f567b9a7e3d5b1b5ae8bbddeeda38624f1fd80be1f86f3e3e2ecf4d13af92a2becef6b0b24a2fb2f2be7b48a945e4ec0c4ecfed283ea4cfba8cfa2a470b6d6449daca788cd810038b90827e285c09f106594288ef9136216047fc8b68572197b17bab9b293e4c1ac09fd3e59a9b634e2c024d9563c0b079b2b112c5006ceb59b7bcaf768bd6b58c12e920eeeaef0be8db54abbc86a2bc9367af31866efbee19b1d680ccc1a166f84e7fed2a4fbdb2668eacf7e77e4cfb56e206d743b4b889867bc6f73164e68ce507cbfffb4bee375de4c331c423250c3587dbe0d791baf153cf7bb3651d60f2a5fbad59822afa830c85606ba68dd8354301c2a84bac0ed36550ab80a0ee15f7ebd56011b4cc9c7296cd6096acffa3458a9d29aee8a74dd9b7ef7fa5c6a93d6d50e0e71e', '2027-01-02 18:11:59.100534+00', 'queued', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '12170e3163e9a7e41ea7a46ce0e75bf4', 5340111717536580727, '2027-01-02 18:11:59.112893+00', NULL, NULL, NULL, NULL, NULL, 'pi_7', '\xe25bb20a7c17fa4827c08d50e29d3f600843197a0bb017cf33a6dcb9e16179fddd2a240897767d34c477264f1afdea0573a79f2a50a712d19bea3be3d233a5a9d55a490c58086647c0e5546270da0ac448e336b79ba04d3eff44970d1c357be414a44663c2bc4ed2812a92c5ce1cce9742b6ad0462aa6d3e6fae', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '4db9573964a9a153457a74995b239530562b0229-00000001', 2740587136951119569, '2027-01-02 18:11:59.11421+00', '2027-01-02 18:11:59.11421+00', NULL, 'first/default/stripe//payment.requires_action', NULL, '4db9573964a9a153457a74995b239530562b0229', 'eventlobdscijtq:36f47f6139076c1e2d3fc0f9e8664cd7', '\xe25bb20a7ce709136f9449c5f351afc8cc85f669f014880f9d59f1418ca2c07108d70b4162be97afb6dd96eb55967ef7a9bf5a7be3b7a8227a1358b3b3a1a543977c47f8a30de78742971b4a78d0c314e025f0280310824cebc9e4e420224627f55f26ebe2406fc04a869d528f4c267793ea0fd752d1498031691459e81b58d76bea0f98264c4d93a4de36f527104a655e5a8f82e4134d31d5e59edc4fe2f6f28d1c1a5e0efac32926664ab2032d296cb6e8e7dcd9c181ae6fb446d8c2235bade39986ee74ee3bb0c030c67e40b93ddabe5d5ebac81ed69e93288413a273c2fca11850f4845dafd132153254d430388aa209a339c2998d766f5480c465d9074941352f5f81f3c4267b66a89790473bb8c452225d5bbe25c15490b64cda7c256453448e2b76452a28c4b653704ead7d582c79329a38696eaeb44845c6cf1d0b5928e35ab6c9e6245391890b38c87570ab5159d23b3c3dddde8f4a42009dcc1610d2e895d5612ac17050da5909a903a1f9bd9a04908c75f7561aee694e36e6c045d8d18fbfa9ebfbe817368ddc4ec57af0d9a963e1cd0db25c5ed10b8a53b0f3483023d0c1edeab2eae256596ca7507eb9e65e1a9c14eb1f8c1df8bcccbd873d28512c7deb5f14d99001ed3252964de71f83f006d50fbf2a2a3faa4bd35eeed911fca71f20e960778bd04d20a5c4dc2cfc160ec9cabb18263aaff7344fa9c1a8ac845b9d8b7fd776128f5707d09bef6dd0ab3ff7c3903f0506a6436743159e33cbf13034d5549ef311e0096190bdb5f2dcf6d8f83e97f71f24da7690e89cab1c8b88ae390336c296c997c11fed0964679c549ec40f0599bb9553754ac065b75eba0da231f55ffb2837ecab34e7e5089de53718b2fcec5a554ed605d13ea9c187102ad7c940a6186d7b51ad6a0324e89c61cbe7305b300a10d03a02a8c385f90778636ebc7c710f51d5cbfa2104ffd09d2b573edecedacbd179072920fc64974e65d579d9d3ee15234acc22c72ce433efad144e6d2dd9c0b3c06cb540b542a51b2e9b0907494f6b1eb44e441faa36b6cbcb88f8c7c7c5d34c0c723719e4ad77c9f8410fc0019610f5eb5737f6844ec95d377cf5abceb3ccb1cd0d01f678edfe8e32d23df8297832cb05a9a5ba1b3eb5cdb403da26b2b05560b4745f6288126465efef19e240f1af91a6b5526f8ccfdf23d1850931c2b78dd5095b1bc436f08f1ff92b3150621e0b870b97b1f676562e27cbbd0e9e6feaf1cc47044ff8d126d87308cd41ff86b92bfed9f5124acc559122b86d6c034fe42180baacb9af516b4685e1c5106a0ee7b86d6be1abd5065670211fbc34ae2620dd6d2fff', '2027-01-02 18:11:59.113908+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.requires_action');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '6313ad51a8feb220d70a719d86226500', 5839767488429766720, '2027-01-02 18:11:55.589534+00', NULL, NULL, NULL, NULL, NULL, 'pi_2', '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a6465636c696e65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '07a87c47aa16552aa4fa332977ecce474ee85124', 8920167621614615129, '2027-01-02 18:11:55.593856+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e7473223a317d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '07a87c47aa16552aa4fa332977ecce474ee8512486e1b5d0cd65e7681ee285f0', 4986195665941230550, '2027-01-02 18:11:55.593856+00', NULL, NULL, NULL, NULL, '0882cad8714939b95d1c74fbc3fcb090', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230313632373564373831616666393863626230623931373037653139303339343134222c22746f6c64223a5b226661696c6564225d2c226c6173745f6576656e7473223a7b22223a223163396133333666366265313736313333623530386239663339373739386364227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3537375a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a31313a35352e3538385a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e74206661696c65642c2031302e3030205553443a2067656e657269635f6465636c696e65222c22737461747573223a226661696c6564227d5d2c227265706c79223a227b5c226572726f725c223a7b5c22747970655c223a5c22636172645f6572726f725c222c5c22636f64655c223a5c22636172645f6465636c696e65645c222c5c226465636c696e655f636f64655c223a5c2267656e657269635f6465636c696e655c222c5c226d6573736167655c223a5c22546865206361726420776173206465636c696e65642e5c222c5c226368617267655c223a5c2263685f325c222c5c227061796d656e745f696e74656e745c223a7b5c2269645c223a5c2270695f325c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a313030302c5c22637265617465645c223a313739383931333531352c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2230383832636164383731343933396239356431633734666263336663623039305c227d2c5c227374617475735c223a5c2272657175697265735f7061796d656e745f6d6574686f645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226175746f6d617469635c222c5c22636c69656e745f7365637265745c223a5c2270695f325f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a7b5c22747970655c223a5c22636172645f6572726f725c222c5c22636f64655c223a5c22636172645f6465636c696e65645c222c5c226465636c696e655f636f64655c223a5c2267656e657269635f6465636c696e655c222c5c226d6573736167655c223a5c22546865206361726420776173206465636c696e65642e5c222c5c226368617267655c223a5c2263685f325c227d2c5c226c61746573745f6368617267655c223a5c2263685f325c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a6e756c6c7d7d7d222c2273696e6365223a22323032372d30312d30325431383a31313a35352e3538385a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a6465636c696e65643a31222c22737461747573223a226661696c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226465636c696e6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f32222c227265666572656e6365223a223038383263616438373134393339623935643163373466626333666362303930222c2276657273696f6e223a322c226661696c757265223a7b22636f6465223a2267656e657269635f6465636c696e65222c226d657373616765223a22546865206361726420776173206465636c696e65642e222c22726574727961626c65223a66616c73657d2c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e3537375a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e3538385a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f766973615f6368617267654465636c696e6564222c226d616e75616c223a66616c73652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30325431393a31313a35352e3537375a222c226661637473223a7b226661696c757265223a7b22636f6465223a2267656e657269635f6465636c696e65222c226d657373616765223a22546865206361726420776173206465636c696e65642e222c22726574727961626c65223a66616c73657d7d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2265393237333164643032326534653236663933623663633765653536653432646530313431316661353665653335346163356364653165303664356333623965222c227265666572656e6365223a223038383263616438373134393339623935643163373466626333666362303930222c227472696573223a312c226669727374223a22323032372d30312d30325431383a31313a35352e3537375a227d5d2c22616c6961736573223a5b2263685f32225d7d', '2027-01-02 18:11:55.577+00', 'failed', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', 'a4af36bcb6b1f274a588ce2199371419b37abfab', 7823546615457755746, '2027-01-02 18:11:55.602202+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c22686f6c64657273223a5b2231225d2c226576656e7473223a317d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '07a87c47aa16552aa4fa332977ecce474ee85124-00000001', 883966366259392902, '2027-01-02 18:11:55.741444+00', NULL, '2226-11-15 18:11:55.741444+00', NULL, NULL, NULL, 'eventlobdscijtq:1c9a336f6be176133b508b9f397798cd', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3163396133333666366265313736313333623530386239663339373739386364222c226576656e74223a7b2274797065223a227061796d656e742e6661696c6564222c2274696d657374616d70223a22323032372d30312d30325431383a31313a35352e3538385a222c226163636f756e74223a22737472697065222c227374617465223a226661696c6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2230376138376334376161313635353261613466613333323937376563636534373465653835313234222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2262313137356366623836373866656236666131396363323035653466336335383936336365626437643434376265383361323031633637313763313862363730222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a31313a35352e3639313932303030365a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a31313a35352e37323034333130365a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e37323034333131315a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a6465636c696e65643a31222c22737461747573223a226661696c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226465636c696e6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f32222c227265666572656e6365223a223038383263616438373134393339623935643163373466626333666362303930222c2276657273696f6e223a322c226661696c757265223a7b22636f6465223a2267656e657269635f6465636c696e65222c226d657373616765223a22546865206361726420776173206465636c696e65642e222c22726574727961626c65223a66616c73657d2c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e3537375a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e3538385a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-02 18:11:55.593537+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.failed');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '1b08e307872aee672ce5396fafb984d2', 230062642274886523, '2027-01-02 18:11:55.600925+00', NULL, NULL, NULL, NULL, NULL, 'ch_3', '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a617574686f72697a65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', 'a4af36bcb6b1f274a588ce2199371419b37abfab86e1b5d0cd65e7681ee285f0', 4519718851252979449, '2027-01-02 18:11:55.602202+00', NULL, NULL, NULL, NULL, '5fff443aabcd6c3bf311a2ee77cd44da', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316161316631376266393663343264396535653036313966653835326463323861222c22746f6c64223a5b22617574686f72697a6564225d2c226c6173745f6576656e7473223a7b22223a223938303266343038356436326532656231373962386630343533383163366365227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3539345a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a31313a35352e365a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e7420617574686f72697a65642c2031302e303020555344222c22737461747573223a22617574686f72697a6564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f335c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a313030302c5c22637265617465645c223a313739383931333531352c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2235666666343433616162636436633362663331316132656537376364343464615c227d2c5c227374617475735c223a5c2272657175697265735f636170747572655c222c5c22616d6f756e745f63617074757261626c655c223a313030302c5c22616d6f756e745f72656365697665645c223a302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226d616e75616c5c222c5c22636c69656e745f7365637265745c223a5c2270695f335f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f335c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30325431383a31313a35352e365a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a617574686f72697a65643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a22617574686f72697a6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f33222c227265666572656e6365223a223566666634343361616263643663336266333131613265653737636434346461222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e3539345a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e365a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a747275652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30325431393a31313a35352e3539345a222c226661637473223a7b22617574686f72697a6564223a313030307d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2265663638383530366365376335383732346338336235303936636261653538303136613062313165633964383763396331313334393563316137333336636530222c227265666572656e6365223a223566666634343361616263643663336266333131613265653737636434346461222c227472696573223a312c226669727374223a22323032372d30312d30325431383a31313a35352e3539345a227d5d2c22616c6961736573223a5b2263685f33225d7d', '2027-01-02 18:11:55.594+00', 'authorized', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'ec8a4b546a15c4527311cf455997f8ed', 7303551412390762711, '2027-01-02 18:11:55.612273+00', NULL, NULL, NULL, NULL, NULL, 'ch_4', '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63617074757265643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'eec097d8ef08d9b2b1401216aee41639', 1838041057919516098, '2027-01-02 18:11:55.634016+00', NULL, NULL, NULL, NULL, NULL, 'ch_5', '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63616e63656c65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e', 1532051265615146858, '2027-01-02 18:11:55.726557+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c22686f6c64657273223a5b2231225d2c2270616964223a5b2231225d2c226576656e7473223a337d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', 'a4af36bcb6b1f274a588ce2199371419b37abfab-00000001', 2880636118060628650, '2027-01-02 18:11:55.741444+00', NULL, '2226-11-15 18:11:55.741444+00', NULL, NULL, NULL, 'eventlobdscijtq:9802f4085d62e2eb179b8f045381c6ce', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3938303266343038356436326532656231373962386630343533383163366365222c226576656e74223a7b2274797065223a227061796d656e742e617574686f72697a6564222c2274696d657374616d70223a22323032372d30312d30325431383a31313a35352e365a222c226163636f756e74223a22737472697065222c227374617465223a22617574686f72697a6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2261346166333662636236623166323734613538386365323139393337313431396233376162666162222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2237366437663133376237373863643031376434396435336536663133353161323831353861336339316662666563353734383961323737346465356130666362222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a31313a35352e36393534313339355a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a31313a35352e3732383838323936395a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e37323838383330345a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a617574686f72697a65643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a22617574686f72697a6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f33222c227265666572656e6365223a223566666634343361616263643663336266333131613265653737636434346461222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e3539345a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e365a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-02 18:11:55.60191+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.authorized');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '34ef2735ed3a39560d68a9728323714b', 1027903290839431635, '2027-01-02 18:11:55.633126+00', NULL, NULL, NULL, NULL, NULL, 'pi_5', '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63616e63656c65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d', 340136562808963239, '2027-01-02 18:11:55.64235+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e7473223a327d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', 'ffc9aae1673a17d33535416e90b95c1373dc47ec', 2828914117328937421, '2027-01-02 18:11:55.741444+00', NULL, '2226-11-15 18:11:55.741444+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e6368617267652e646973707574652e63726561746564222c2274696d657374616d70223a22323032372d30312d30325431383a31313a35352e3632343131373333375a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2237353637303135343333656335383061646564316463373339306261393864663030303137363536626438636164333132393431316335623262396436643262222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a226368617267652e646973707574652e63726561746564222c226964656e74697479223a226576745f3139222c22737461626c65223a226164373635383339616665663464313332613736323436373462353764326433222c22736861323536223a2264626636666634383438323838343266653431366331366532613036393037656461623062646635633363653031306563316662616465353835353064313439222c22656666656374223a22666564207061796d656e7473222c227265736f75726365223a22646973707574652f64705f31222c227472616e736974696f6e223a226e656564735f726573706f6e7365227d2c2273746172746564223a22323032372d30312d30325431383a31313a35352e3637393630313937365a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a31313a35352e3734303835323630385a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e37343038353236375a222c2277686174223a22646f6e65227d5d7d0a7b0a2020226964223a20226576745f3139222c0a2020226f626a656374223a20226576656e74222c0a2020226170695f76657273696f6e223a2022323032362d30352d32372e6461686c6961222c0a20202263726561746564223a20313739383931333531352c0a20202264617461223a207b0a20202020226f626a656374223a207b0a202020202020226964223a202264705f31222c0a202020202020226f626a656374223a202264697370757465222c0a20202020202022616d6f756e74223a203630302c0a2020202020202263726561746564223a20313739383931333531352c0a2020202020202263757272656e6379223a2022757364222c0a202020202020226d65746164617461223a207b7d2c0a20202020202022737461747573223a20226e656564735f726573706f6e7365222c0a2020202020202262616c616e63655f7472616e73616374696f6e73223a205b0a20202020202020207b0a20202020202020202020226964223a202274786e5f64705f31222c0a20202020202020202020226f626a656374223a202262616c616e63655f7472616e73616374696f6e222c0a2020202020202020202022616d6f756e74223a202d3630302c0a202020202020202020202263757272656e6379223a2022757364220a20202020202020207d0a2020202020205d2c0a20202020202022636861726765223a202263685f34222c0a2020202020202265766964656e63655f64657461696c73223a207b0a2020202020202020226475655f6279223a20313830303132333131350a2020202020207d2c0a2020202020202269735f6368617267655f726566756e6461626c65223a2066616c73652c0a202020202020226c6976656d6f6465223a2066616c73652c0a202020202020227061796d656e745f696e74656e74223a202270695f34222c0a20202020202022726561736f6e223a20226672617564756c656e74220a202020207d0a20207d2c0a2020226c6976656d6f6465223a2066616c73652c0a20202270656e64696e675f776562686f6f6b73223a20322c0a20202272657175657374223a207b0a20202020226964223a206e756c6c2c0a20202020226964656d706f74656e63795f6b6579223a206e756c6c0a20207d2c0a20202274797065223a20226368617267652e646973707574652e63726561746564220a7d', '2027-01-02 18:11:55.624126+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.charge.dispute.created');
INSERT INTO idem.records VALUES ('destlobdscijtq', 'payment', 876706358504440496, '2027-01-02 18:11:55.678245+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a312c226b696e64223a226576656e746c6f62647363696a7471222c226e616d6573223a5b2264656661756c74225d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('destlobdscijtq', 'inbox', 9206290785417887463, '2027-01-02 18:11:55.683856+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a312c226b696e64223a2272656c61796c6f62647363696a7471222c226e616d6573223a5b2264656661756c74225d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('backfill', 'relaylobdscijtq', 4142214754859204591, '2027-01-02 18:11:55.687233+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d86e1b5d0cd65e7681ee285f0', 5391881290944179571, '2027-01-02 18:11:55.64235+00', NULL, NULL, NULL, NULL, '380698c40a856ca006400c5a43839e42', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316161316631376266393663343264396535653036313966653835326463323861222c22746f6c64223a5b22617574686f72697a6564222c2263616e63656c6564225d2c226c6173745f6576656e7473223a7b22223a226636323730623139623563393731613933653963636664346565633034363662227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3632385a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a31313a35352e3633315a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e7420617574686f72697a65642c2031302e303020555344222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30325431383a31313a35352e3633375a222c22736f75726365223a2272657175657374222c2277686174223a2263616e63656c2061736b656420666f72222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30325431383a31313a35352e3633375a222c22736f75726365223a2272657175657374222c2277686174223a2263616e63656c2073656e74222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30325431383a31313a35352e3634315a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e742063616e63656c65642c2031302e303020555344222c22737461747573223a2263616e63656c6564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f355c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a313030302c5c22637265617465645c223a313739383931333531352c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2233383036393863343061383536636130303634303063356134333833396534325c227d2c5c227374617475735c223a5c2263616e63656c65645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a302c5c2263616e63656c65645f61745c223a313739383931333531352c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226d616e75616c5c222c5c22636c69656e745f7365637265745c223a5c2270695f355f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f355c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30325431383a31313a35352e3634315a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a63616e63656c65643a31222c22737461747573223a2263616e63656c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2263616e63656c6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f35222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e3632385a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e3634315a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a747275652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30325431393a31313a35352e3632385a222c226661637473223a7b22617574686f72697a6564223a313030302c22756e77616e746564223a747275652c2263616e63656c6564223a747275657d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2261326638666137346465383633323435373631383866616165393035343938323333396163323537353832313735373738373634356334396139303539363436222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c227472696573223a312c226669727374223a22323032372d30312d30325431383a31313a35352e3632385a227d2c7b226b696e64223a2263616e63656c222c227068617365223a22636c6f736564222c226f726967696e223a2261326638666137346465383633323435373631383866616165393035343938323333396163323537353832313735373738373634356334396139303539363436222c227265666572656e6365223a226234343934353938363766353165346436373564663962313464336464653261222c227472696573223a312c226669727374223a22323032372d30312d30325431383a31313a35352e3633375a227d5d2c22616c6961736573223a5b2263685f35225d7d', '2027-01-02 18:11:55.628+00', 'canceled', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('backfill', 'paylobdscijtq', 1385842398930543581, '2027-01-02 18:11:55.673372+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2261346166333662636236623166323734613538386365323139393337313431396233376162666162383665316235643063643635653736383165653238356630222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '57ce3933df961d31b4741d9c708db98d631916176239924666d583db', 3447438415473091568, '2027-01-02 18:11:55.704026+00', NULL, NULL, NULL, 'quarantined', NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a31313a35352e3634343936373230365a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2230353635376236646132303336333037663064643062353830353530313961616236393066326636363838643863363766306331306332623464343530666536222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c226964656e74697479223a226576745f646f6e65222c22737461626c65223a223330323365353233653139333030643736313461653539646131376236363331222c22736861323536223a2234346131376665623934636164313331343965633362363837393031343036653333366163323437666366393330323338656131396435613931326231373639222c2271756172616e74696e65223a2249742068617320746865206964656e74697479206f6620616e206561726c696572206576656e742c20616e64206f7468657220636f6e74656e74732e222c226669727374223a227b5c2269645c223a5c226576745f646f6e655c222c5c22747970655c223a5c227061796d656e745f696e74656e742e7375636365656465645c222c5c22637265617465645c223a3934363638343830302c5c22646174615c223a7b5c226f626a6563745c223a7b5c2269645c223a5c2270695f646f6e655c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a3530302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c227375636365656465645c227d7d7d227d2c22617474656e74696f6e223a2271756172616e74696e6564222c226661696c75726573223a312c226572726f72223a22697420776169747320666f7220616e206f70657261746f723a2049742068617320746865206964656e74697479206f6620616e206561726c696572206576656e742c20616e64206f7468657220636f6e74656e74732e222c22656e64223a2264656164222c22656e646564223a22323032372d30312d30325431383a31313a35352e3639363934303730335a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3639363934303736355a222c2277686174223a2264656164222c22726561736f6e223a22697420776169747320666f7220616e206f70657261746f723a2049742068617320746865206964656e74697479206f6620616e206561726c696572206576656e742c20616e64206f7468657220636f6e74656e74732e227d5d7d0a7b226964223a226576745f646f6e65222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c2263726561746564223a3934363638343830302c2264617461223a7b226f626a656374223a7b226964223a2270695f646f6e65222c226f626a656374223a227061796d656e745f696e74656e74222c22616d6f756e74223a3939392c2263757272656e6379223a22757364222c22737461747573223a22737563636565646564227d7d7d', '2027-01-02 18:11:55.644977+00', 'dead', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('hooklobdscijtq', 'f8444ef1a15fc5713c7eb8f5aee575c8abccac7a', 7505200716758582001, '2027-01-02 18:11:55.741444+00', NULL, NULL, NULL, 'dead', NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a31313a35352e3634363733383335345a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2263653734353838376639376634353339306430636562343862616336306363643331623161383339386535333033333231326362373336623237616135353763222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c226964656e74697479223a226576745f64656164222c22737461626c65223a223930353339333639656663636664613863323662346664306139393034356439222c22736861323536223a2239373966336238393334393534353563356664363437323764643062373764616164643361303264326338333930666232643430373561663965343738376338222c22656666656374223a2268616e646564206f6e222c227265736f75726365223a227061796d656e745f696e74656e742f70695f64656164222c227472616e736974696f6e223a226e657720746f20737563636565646564227d2c226661696c75726573223a312c226572726f72223a22697420776169747320666f7220616e206f70657261746f72222c22656e64223a2264656164222c22656e646564223a22323032372d30312d30325431383a31313a35352e3734303635353935365a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3734303635363033385a222c2277686174223a2264656164222c22726561736f6e223a22697420776169747320666f7220616e206f70657261746f72227d5d7d0a7b226964223a226576745f64656164222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c2263726561746564223a3934363638343830302c2264617461223a7b226f626a656374223a7b226964223a2270695f64656164222c226f626a656374223a227061796d656e745f696e74656e74222c22616d6f756e74223a3530302c2263757272656e6379223a22757364222c22737461747573223a22737563636565646564227d7d7d', '2027-01-02 18:11:55.646744+00', 'dead', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('hooklobdscijtq', '57ce3933df961d31b4741d9c708db98d63191617', 4323442942383064733, '2027-01-02 18:11:57.460814+00', NULL, '2226-11-15 18:11:57.460814+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a31313a35352e3634333139393835345a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2266356137386239333737393463623932376563313166613939653961393633316564613864346363303934313963393839656164303030646564663736663130222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c226964656e74697479223a226576745f646f6e65222c22737461626c65223a226130616262623738376363363130643535326564613136353636653437663535222c22736861323536223a2230343964613865323436613566306664666534303635303536396532386235636133323234366431666264336530613032383935333462623736613237663736222c22656666656374223a2268616e646564206f6e222c227265736f75726365223a227061796d656e745f696e74656e742f70695f646f6e65222c227472616e736974696f6e223a226e657720746f20737563636565646564222c2264656c6976657279223a22316535663766323164316465336538332d3030303030303031227d2c2273746172746564223a22323032372d30312d30325431383a31313a35372e3434393636343038395a222c226661696c75726573223a312c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a31313a35372e3436303534383331345a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3731393737303130365a222c2277686174223a226661696c6564222c22726561736f6e223a22612070617373696e67206661696c757265227d2c7b226174223a22323032372d30312d30325431383a31313a35372e3436303534383338345a222c2277686174223a22646f6e65227d5d7d0a', '2027-01-02 18:11:55.643207+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9-00000002', 337983935334025565, '2027-01-02 18:11:55.751388+00', NULL, '2226-11-15 18:11:55.751388+00', NULL, NULL, NULL, 'eventlobdscijtq:3fe5b5f75be36e8c8b4ebf9495512326', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3366653562356637356265333665386338623465626639343935353132333236222c226576656e74223a7b2274797065223a22726566756e642e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a31313a35352e3537325a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639222c2273657175656e6365223a322c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2264656230393562643934336461393333636238396466343666356465363432323731613037326233386338343636613661663432386239326362353036363338222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a31313a35352e3732333132373331385a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a31313a35352e3735303732383736315a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3735303732383833315a222c2277686174223a22646f6e65227d5d7d0a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a64616d61676564222c22737461747573223a22737563636565646564222c22616d6f756e74223a3330302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f31222c227265666572656e6365223a226266356636356563643066663238333534633061663464383632303861656430222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e3536345a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e3537325a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a2264616d61676564227d', '2027-01-02 18:11:55.572718+00', 'done', 'café:1', 'stripe', NULL, NULL, 'refund.succeeded');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d-00000002', 7775223067336716008, '2027-01-02 18:11:55.755331+00', NULL, '2226-11-15 18:11:55.755331+00', NULL, NULL, NULL, 'eventlobdscijtq:f6270b19b5c971a93e9ccfd4eec0466b', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a6636323730623139623563393731613933653963636664346565633034363662222c226576656e74223a7b2274797065223a227061796d656e742e63616e63656c6564222c2274696d657374616d70223a22323032372d30312d30325431383a31313a35352e3634315a222c226163636f756e74223a22737472697065222c227374617465223a2263616e63656c6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2232616565306639613066333239336165323535626634623131316237356332333738643362333764222c2273657175656e6365223a322c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2264313230623935356437633061636339326565616638633866373761343139303438373737306663356661353866616330616366643465363939633431383633222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a31313a35352e3734353432383630395a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a31313a35352e3735343134323337375a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e37353431343234375a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63616e63656c65643a31222c22737461747573223a2263616e63656c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2263616e63656c6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f35222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e3632385a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e3634315a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-02 18:11:55.642115+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.canceled');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9-00000001', 18909740106955358, '2027-01-02 18:11:55.71697+00', NULL, '2226-11-15 18:11:55.71697+00', NULL, NULL, NULL, 'eventlobdscijtq:9f61e42dc015b9f754f31d56fd1ec25f', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3966363165343264633031356239663735346633316435366664316563323566222c226576656e74223a7b2274797065223a227061796d656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a31313a35352e3532385a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2231663730326463643834623932343134616463356663623465653564643066653665313763396434636535656230623964353139386334653633303130613739222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a31313a35352e3638393337353130325a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a31313a35352e3731343938313133315a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3731343938313231315a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a706169643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f31222c227265666572656e6365223a226363363061666333316234643235353732353335353536623735343533363164222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e35325a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e3532385a222c226361707475726564223a313030302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a313030307d', '2027-01-02 18:11:55.541773+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.succeeded');
INSERT INTO idem.records VALUES ('backfill', 'eventlobdscijtq', 5866978583339556351, '2027-01-02 18:11:55.726557+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a22613461663336626362366231663237346135383863653231393933373134313962333761626661622d3030303030303031222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('thinglobdscijtq', '7f9d5dda6eb303dccb9d8afead5805e7', 4861934386048011920, '2027-01-02 18:11:55.726557+00', NULL, '2226-11-15 18:11:55.726557+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226c6174657374223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c227479706573223a7b227374726970652e7061796d656e745f696e74656e742e737563636565646564223a22323030302d30312d30315430303a30303a30305a227d2c226c616e65223a2233656436663062643432396466623162222c226576656e7473223a312c226368616e676573223a5b7b22646967657374223a2238383930333464376665623135373661222c2272656365697074223a2261656535373563386162636361633761222c226576656e74223a312c226669727374223a747275657d5d2c22646972656374223a7b2272656365697074223a2266383434346566316131356663353731336337656238663561656535373563386162636361633761222c226576656e74223a317d2c226e6f5f64656c69766572696573223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('remindlobdscijtq', 'payment:next:2aee0f9a0f3293ae255bf4b111b75c2378d3b37d', 2659053527515850945, '2027-01-02 18:11:55.755331+00', '2027-01-02 18:12:07.755331+00', NULL, 'first/payment///next', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e-00000002', 6012930176360099444, '2027-01-02 18:11:55.759223+00', NULL, '2226-11-15 18:11:55.759223+00', NULL, NULL, NULL, 'eventlobdscijtq:12ecb03af6a94c30577b5836c1538e8b', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3132656362303361663661393463333035373762353833366331353338653862222c226576656e74223a7b2274797065223a227061796d656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a31313a35352e3632325a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234383730356562663734323466393062656433636635636230303131666233393531396138323265222c2273657175656e6365223a322c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2238373236633962656434363936363731343163623465633635336166353737393237326463356566643830306634363061343033346238613564383066386435222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a31313a35352e3734343133323539365a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a31313a35352e3735333538383837375a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3735333538383936385a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e3630355a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e3632325a222c226361707475726573223a5b7b226964223a2270617263656c222c22737461747573223a22737563636565646564222c22616d6f756e74223a3630307d5d2c226361707475726564223a3630302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a3630307d', '2027-01-02 18:11:55.623111+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.succeeded');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9-00000003', 967782786691783207, '2027-01-02 18:11:55.770479+00', NULL, '2226-11-15 18:11:55.770479+00', NULL, NULL, NULL, 'eventlobdscijtq:651b2024d33c0ff187c1d4ad4e7603cc', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3635316232303234643333633066663138376331643461643465373630336363222c226576656e74223a7b2274797065223a22726566756e642e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a31313a35352e3730355a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639222c2273657175656e6365223a332c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2235643136343762613061396438613538303436356331633565336536376132616362626633313637356136396639326133653630353838366138343261626431222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a31313a35352e3735363032333035385a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a31313a35352e3736393733343636395a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3736393733343732365a222c2277686174223a22646f6e65227d5d7d0a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a3a72655f32222c22737461747573223a22737563636565646564222c22616d6f756e74223a3130302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f32222c227265666572656e6365223a22222c2276657273696f6e223a312c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e3730355a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e3730355a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a22227d', '2027-01-02 18:11:55.729121+00', 'done', 'café:1', 'stripe', NULL, NULL, 'refund.succeeded');
INSERT INTO idem.records VALUES ('remindlobdscijtq', 'payment:next:8e447707652a400038fc2db0a3d497b902359ff9', 3598619605759217301, '2027-01-02 18:11:55.770479+00', '2027-01-02 18:12:07.770479+00', NULL, 'first/payment///next', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('remindlobdscijtq', 'payment:next:48705ebf7424f90bed3cf5cb0011fb39519a822e', 375646009488292635, '2027-01-02 18:11:55.772448+00', '2027-01-02 18:12:07.772448+00', NULL, 'first/payment///next', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('thinglobdscijtq', '27d8f5cadac1c1bc70f1d9dc6df4f65a', 4232893416930216633, '2027-01-02 18:11:57.453749+00', NULL, '2226-11-15 18:11:57.453749+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226c6174657374223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c227479706573223a7b227374726970652e7061796d656e745f696e74656e742e737563636565646564223a22323030302d30312d30315430303a30303a30305a227d2c226c616e65223a2231653566376632316431646533653833222c226576656e7473223a312c226368616e676573223a5b7b22646967657374223a2238383930333464376665623135373661222c2272656365697074223a2237303864623938643633313931363137222c226576656e74223a312c226669727374223a747275657d5d2c22646972656374223a7b2272656365697074223a2235376365333933336466393631643331623437343164396337303864623938643633313931363137222c226576656e74223a317d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('effects', '2ddde47ed4a310e241ce52f579f4811766e983a1e52755bd04d3fd8813cef5e2', 1407176028978879101, '2027-01-02 18:11:57.484401+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7ce30fe47b44117d682de001c1bdea8f37ce7ef59d6ef54853fa7dcacac7b283eb11a87f9aea4f4191102e211adc2f4e33c47b5662dcf020fcb0b4e5c02788a40ffb92fb7918', '2027-01-02 18:11:57.48372+00', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '7b891e3939c99514d773b2b1c3275a6b', 7786177099063603349, '2027-01-02 18:11:59.072394+00', NULL, NULL, NULL, NULL, NULL, 'ch_6', '\xe25bb20a7c8ad48929a7f95ef5c5d9645d4f507c20c98b609cae1e770cec65c658bd8087b502641a3a4635bcf140b23575fb4538a457061fb8c094317b22477dca4ecf7dd0019a9f76f461154a9167f9b6fa92423e1e66a0ae7ff44f6be48fd9fb96b856897fda09b8d6f54b1ef781a7b9b1f93ec285cfcb', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce2-00000001', 3674506269910348458, '2027-01-02 18:11:59.076989+00', '2027-01-02 18:11:59.076989+00', NULL, 'first/default/stripe//payment.succeeded', NULL, 'c9d809a19d33377223c0b1e6f23290ec059ecce2', 'eventlobdscijtq:9d537d40c35bec6ab16d1bf720df93c5', '\xe25bb20a7c39f00aec51c7cc901b728a251284dfd4a5b853e41f5c5530678059a029ab9e1e7cce316c265bd115e5143f4240849a294824f82496e4f94fc04390c187b427e11f0ee2052d1b78372196bf617a1846ef6204bf2eaec4aace5d8917c91ae96905506831c9f8a4ad4ba793c7f8e2f273f80b4cb9d5e844ef1fbbf5e8042a4f8bb4fbc3c68f34f30f0e553e2ef944cda1360fef82a4cd1d6afbc6119a7b0e80b47474f3c42c7d3e6652ed2dfc08c285f6d9a3fbca66075aa38d4304148cd14a28d97ec9b3b3ffd6a7dce30dc79a6e1718f0edf3ddc0cfcad6420b60938b9159322358c0d6e19d50db5dbfd603a61491bf69ece0c5e9cd9df913e40777e78608b1a4df65fb8e49eafbb2ee4130c7938646ade7208aa1f017f220c8e7600cd5d577db0a4fb387e2ef45335ee678ae343a56483b4d819f544c0b754d2d5f5b8e8e78abaa4540117be5fd489087e076f13df8066f1d4e8569af97de29923a0f97d8a266b5f6895ca096c99a9035f57e624ba629b18adab5f4c91b03ad62db337296650484092816178d777378a3a1fbad532abbb21eb5031b478ddabd96eda6732d7e638401a69f7c7f7e0ea53f3d2f326a991392e902f8e2e50852c2eb3d1290c5c8cf2bd2c5675f3dca249487e02ea5738ca0dd34a50a5ac5f6cc298e568a1e32d207d4d9c15ff16314a38e05958e98c7d9dfe26d76e8d8c63c3d3cba47eceea3d81bccecade72bbeb3dc3c2e6cd14498f28edd13cffded763418c30c195f5705f7e7de2cfac61d4083d7a4c98f312290d514871de7d1555bb661d1ec6061df606f8ab5fb3246e635a9464cbe07db211371b6415ad9b719849b499124950422f6aedac6b143079eb3584fc2f75f4a9fa7d098e47b176778c814eff5aede24a86558ccdbd4c1fcaba3e209257f5e628be44f5ec4d079b04a53b5e3b2ebd312a43a959195222fe7178d9543eb230cf7a790b4a1c532c57a6b5a9050184479df3c00ca71122eeefb912c85c173002bbd627afcc46bb8c7c3718db5f8fe156fa152bad586647884b11e922ba69b08c206fe499c8c76c853e1078675eb126b2486ba20c53a4a5c2e824d7d07cb9e3185bc76e466f327a462828c97b555b64d6490b0ae24c64694e0aa4dd0f1f25e2fb8cff9acc21cb20da06b0afb9bb4b0829c986bf3790c0d51647a49b9992f616673bec070249f9df183d10150b38a', '2027-01-02 18:11:59.076556+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.succeeded');
INSERT INTO idem.records VALUES ('paylobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e86e1b5d0cd65e7681ee285f0', 4152508130601124415, '2027-01-02 18:11:55.726557+00', NULL, NULL, NULL, NULL, '289e1a1c492a0278eb61a759b3f25f66', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316161316631376266393663343264396535653036313966653835326463323861222c22746f6c64223a5b22617574686f72697a6564222c22737563636565646564222c227061796d656e742e64697370757465642064705f31225d2c226c6173745f6576656e7473223a7b22223a223132656362303361663661393463333035373762353833366331353338653862222c22646973707574652064705f31223a223964363037383862623530396537376161613633373837663833326334623637227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3630355a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a31313a35352e3631315a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e7420617574686f72697a65642c2031302e303020555344222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30325431383a31313a35352e3631395a222c22736f75726365223a2272657175657374222c2277686174223a22636170747572652073656e74222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30325431383a31313a35352e3632325a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e74207375636365656465642c20362e303020555344222c22737461747573223a22737563636565646564227d2c7b226174223a22323032372d30312d30325431383a31313a35352e3639395a222c22736f75726365223a22776562686f6f6b222c2277686174223a2264697370757465206f70656e2c20362e303020555344222c22737461747573223a22737563636565646564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f345c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a313030302c5c22637265617465645c223a313739383931333531352c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2232383965316131633439326130323738656236316137353962336632356636365c227d2c5c227374617475735c223a5c227375636365656465645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a3630302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226d616e75616c5c222c5c22636c69656e745f7365637265745c223a5c2270695f345f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f345c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30325431383a31313a35352e3632325a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a352c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e3630355a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e3639395a222c226361707475726564223a3630302c22726566756e646564223a302c226469737075746564223a3630302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a747275652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30325431393a31313a35352e3630355a222c226661637473223a7b22617574686f72697a6564223a313030302c2270616964223a747275652c227265636569766564223a3630302c226469737075746573223a7b2264705f31223a7b22616d6f756e74223a3630302c22737461747573223a226f70656e222c226174223a22323032372d30312d30325431383a31313a35352e3030303030355a227d7d7d2c226361707475726573223a5b7b226964223a2270617263656c222c22737461747573223a22737563636565646564222c22616d6f756e74223a3630302c226661637473223a7b22737563636565646564223a747275657d7d5d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2239346532363837353562363961316463633537353039323735383262303830353337633766393331366535643437626534363539366139646363623562336562222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c227472696573223a312c226669727374223a22323032372d30312d30325431383a31313a35352e3630355a227d2c7b226b696e64223a2263617074757265222c226e616d65223a2270617263656c222c227068617365223a22636c6f736564222c226f726967696e223a2238613163633938383832313365386333343665313263313465653130653637343035613236333664306335313162336662383638313034383564616566323039222c227265666572656e6365223a223361306332623164616439356333336631343936363630366663396538343334222c227472696573223a312c226669727374223a22323032372d30312d30325431383a31313a35352e3631395a227d5d2c22616c6961736573223a5b2263685f34225d2c22616e6e6f756e636564223a5b7b226964223a2264705f31222c22616d6f756e74223a3630302c22737461747573223a226f70656e227d5d7d', '2027-01-02 18:11:55.605+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('backfill', 'refundlobdscijtq', 1233673975636372318, '2027-01-02 18:11:55.736256+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639383665316235643063643635653736383165653238356630616433663564653865633636306436343537343838653338222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d-00000001', 550676787277398133, '2027-01-02 18:11:55.741444+00', NULL, '2226-11-15 18:11:55.741444+00', NULL, NULL, NULL, 'eventlobdscijtq:ec562a5a76358748a3feb37829051db3', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a6563353632613561373633353837343861336665623337383239303531646233222c226576656e74223a7b2274797065223a227061796d656e742e617574686f72697a6564222c2274696d657374616d70223a22323032372d30312d30325431383a31313a35352e3633315a222c226163636f756e74223a22737472697065222c227374617465223a22617574686f72697a6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2232616565306639613066333239336165323535626634623131316237356332333738643362333764222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2263373935373632336538613964353839336465633030616463666162336561363763613165643338356264626630323462633034373735313634656431386234222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a31313a35352e3639353435383433375a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a31313a35352e3733303335363732365a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3733303335363738325a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63616e63656c65643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2263616e63656c6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f35222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e3632385a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e3633315a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-02 18:11:55.634666+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.authorized');
INSERT INTO idem.records VALUES ('backfill', 'hooklobdscijtq', 4290765101351111350, '2027-01-02 18:11:55.741444+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2266666339616165313637336131376433333533353431366539306239356331333733646334376563222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('refundlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff986e1b5d0cd65e7681ee285f034a904fdf14de4ab6eaaf4a6', 8120023950211354328, '2027-01-02 18:11:55.741444+00', NULL, NULL, NULL, NULL, NULL, 're_2', '\x7b22666f726d6174223a322c22746f6c64223a5b22737563636565646564225d2c226c6173745f6576656e7473223a7b22223a223635316232303234643333633066663138376331643461643465373630336363227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3730355a222c22736f75726365223a22776562686f6f6b222c2277686174223a22726566756e64207375636365656465642c20312e303020555344222c22737461747573223a22737563636565646564227d5d2c2273696e6365223a22323032372d30312d30325431383a31313a35352e3730355a222c227265636f7264223a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a3a72655f32222c22737461747573223a22737563636565646564222c22616d6f756e74223a3130302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f32222c227265666572656e6365223a22222c2276657273696f6e223a312c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e3730355a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e3730355a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a22227d2c226661637473223a7b22737563636565646564223a747275657d7d', '2027-01-02 18:11:55.705+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '219a3223c0befef775e897405dccae4ccf59fff9', 7665415013885300541, '2027-01-02 18:11:55.743268+00', NULL, '2226-11-15 18:11:55.743268+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e726566756e642e63726561746564222c2274696d657374616d70223a22323032372d30312d30325431383a31313a35352e3537363735363035355a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2230376530363936653535386163623039383539363935333834663334343139343038623330663434333663366435623836353833363038303865396662313534222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a22726566756e642e63726561746564222c226964656e74697479223a226576745f36222c22737461626c65223a223934353631316464393831333062313730303937636165343861646635393538222c22736861323536223a2232313764623661623166633838353563383335636636323765623365323965643036633230363430396134373337313239666233623238643235383365313462222c22656666656374223a22666564207061796d656e7473222c227265736f75726365223a22726566756e642f72655f32222c227472616e736974696f6e223a22737563636565646564227d2c2273746172746564223a22323032372d30312d30325431383a31313a35352e3637393536363634325a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a31313a35352e3734323533333331385a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e373432353333345a222c2277686174223a22646f6e65227d5d7d0a7b0a2020226964223a20226576745f36222c0a2020226f626a656374223a20226576656e74222c0a2020226170695f76657273696f6e223a2022323032362d30352d32372e6461686c6961222c0a20202263726561746564223a20313739383931333531352c0a20202264617461223a207b0a20202020226f626a656374223a207b0a202020202020226964223a202272655f32222c0a202020202020226f626a656374223a2022726566756e64222c0a20202020202022616d6f756e74223a203130302c0a2020202020202263726561746564223a20313739383931333531352c0a2020202020202263757272656e6379223a2022757364222c0a202020202020226d65746164617461223a207b7d2c0a20202020202022737461747573223a2022737563636565646564222c0a20202020202022636861726765223a202263685f31222c0a202020202020227061796d656e745f696e74656e74223a202270695f31222c0a20202020202022726561736f6e223a206e756c6c0a202020207d0a20207d2c0a2020226c6976656d6f6465223a2066616c73652c0a20202270656e64696e675f776562686f6f6b73223a20322c0a20202272657175657374223a207b0a20202020226964223a20227265715f33222c0a20202020226964656d706f74656e63795f6b6579223a206e756c6c0a20207d2c0a20202274797065223a2022726566756e642e63726561746564220a7d', '2027-01-02 18:11:55.576766+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.refund.created');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e-00000003', 7363543422222798964, '2027-01-02 18:11:55.772448+00', NULL, '2226-11-15 18:11:55.772448+00', NULL, NULL, NULL, 'eventlobdscijtq:9d60788bb509e77aaa63787f832c4b67', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3964363037383862623530396537376161613633373837663833326334623637222c226576656e74223a7b2274797065223a227061796d656e742e6469737075746564222c2274696d657374616d70223a22323032372d30312d30325431383a31313a35352e3639395a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234383730356562663734323466393062656433636635636230303131666233393531396138323265222c2273657175656e6365223a332c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2264643830666239356563646165643730326463343035313238313633306132346665643265313764383936643435623036383530613165643135656538313634222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a31313a35352e3736343837393038335a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a31313a35352e3737313739343233395a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35352e3737313739343239355a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a352c22637265617465645f6174223a22323032372d30312d30325431383a31313a35352e3630355a222c22757064617465645f6174223a22323032372d30312d30325431383a31313a35352e3639395a222c226361707475726573223a5b7b226964223a2270617263656c222c22737461747573223a22737563636565646564222c22616d6f756e74223a3630307d5d2c226469737075746573223a5b7b226964223a2264705f31222c22616d6f756e74223a3630302c22737461747573223a226f70656e227d5d2c226361707475726564223a3630302c22726566756e646564223a302c226469737075746564223a3630302c22726566756e6461626c65223a307d', '2027-01-02 18:11:55.717915+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.disputed');
INSERT INTO idem.records VALUES ('backfill', 'req', 3841599292198503527, '2027-01-02 18:11:56.472285+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2264646434326664633463363561633063386230626437626166653034303439656364313931383634222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('relaylobdscijtq', '1e5f7f21d1de3e83-00000001', 63837277736085239, '2027-01-02 18:11:57.46631+00', NULL, '2226-11-15 18:11:57.46631+00', NULL, NULL, NULL, 'hooklobdscijtq:57ce3933df961d31b4741d9c708db98d63191617', '\x7b22666f726d6174223a322c226576656e745f6964223a22686f6f6b6c6f62647363696a74713a35376365333933336466393631643331623437343164396337303864623938643633313931363137222c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323030302d30312d30315430303a30303a30305a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2231653566376632316431646533653833222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2266356137386239333737393463623932376563313166613939653961393633316564613864346363303934313963393839656164303030646564663736663130222c226e6f7465223a7b2272656365697074223a2235376365333933336466393631643331623437343164396337303864623938643633313931363137222c227265736f75726365223a223237643866356361646163316331626337306631643964633664663466363561222c22706c616365223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c226669727374223a747275657d2c2273746172746564223a22323032372d30312d30325431383a31313a35372e3435333139323133325a222c226661696c75726573223a312c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a31313a35372e3436333130333530335a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a31313a35372e3436333130333537365a222c2277686174223a22646f6e65227d5d7d0a7b226964223a226576745f646f6e65222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c2263726561746564223a3934363638343830302c2264617461223a7b226f626a656374223a7b226964223a2270695f646f6e65222c226f626a656374223a227061796d656e745f696e74656e74222c22616d6f756e74223a3530302c2263757272656e6379223a22757364222c22737461747573223a22737563636565646564227d7d7d', '2027-01-02 18:11:57.453186+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('thinglobdscijtq', 'dac67e3e320f7def516aaef151673239', 1265846903425217261, '2027-01-02 18:11:59.033034+00', NULL, '2226-11-15 18:11:59.033034+00', NULL, NULL, NULL, NULL, '\xe25bb20a7ce945ebcffb3458ce002f0428bf2387df53bec0845e1d6ce71d347a3d4fc9dd5fac654d4ae424239fbe68085f5ee0a8b466e5508822bd58f6c3a1137b49b90fae54e5b55437729d79125dd4e40b5b7232d399e0e3aacabe17a7d4deb1d021523d25a3246075708b12b2b853d781b595e8428c3e5f423eb99fb3e8ba169c1f3cf349417482dcd2d037d6cd3845a89258d77faeebaf84f5be60f0c423c309ead9190430960a1be78b99e45dfb7e05ef41ea7714dd87f14ef49163b76dc21c3d9db78dbd699a001d60c6d79a5df23912f9a0457746e778381e12049a1671a383ff0650e52bf77458d6362776f839e897e25dfb7c2f552877bd420ca7df4aa46a753aabd5de4812b8e62ae4e87f7cb50ece27fcc1d2717e8d6ab8eab9696d6928b6fead78597d0bbe19fff7db8716b38a12dd11f69adae4717e652e20d25cb3881a5bdcac7c17069a9151b00fbf60fddf4d1ca88a8f5fa2dec8a8b41ae393a7cbd91f8aec0a84a98ff706c0e65d16a2db04a58a3f0d70db92110641c4f603f271a45e9f8c9c9c1cee8422390dc60290', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '60a5a1a7f1cbab91637a6de2edbc810b7aaef97c', 5606035278948475265, '2027-01-02 18:11:59.036556+00', NULL, '2226-11-15 18:11:59.036556+00', NULL, NULL, NULL, NULL, '\xe25bb20a7cb318098a7a40e580ffd9f229d835cff21435650e473c57674718779b08cef078ec3b168accb4ed48431e2c367ecffa92a60c798da1563f71e3168a4d9eca17624f06bdf1a49bea803465e5f8ec4fa7c034538239fa829685ff64cbe8e8647ae2574cdca2adee8befc68cfb8f40e302191d754c0049840911ca03d5900b7fa90572dd6757e048b1ce4eec021bb93f5858484e8620c8ac6a42e817c53323e4d8ba6a31c3addb9571293eb88e9b66bcf2c853b036997f2924ed9156b6a6710d87bbad9411213413844e91050eb04dd3bd1d9794886e048eb1c8eaed51d90b3b0da51665408dc2f7ca47cf29a189df853adbdf7c2ab026a5699f774e606bd0cbe5f94accbd91ee82a98d6d9a49a6bee52c30bc2403dbea17abe765d7eee0bf18bf40b17d49afcd7f89a31b13b33bb2560735ee626b8530c6152db977a195782755b4e734462e30a7f2299d6ca04bce3a17f71eb2fd98f242e27d1df037be95aeb75e8a439342bd40a91f151d4a98b3255e32f3578a946c69805b0df181cb42fd8578feb9d269e580f943c244c3e14b804c3c6e226985704362c8b15b0704bcdeb4ebb699d4a2e718ff05653a4f9d2f702055cc8ca578515556c9b77e86fc1edd0b85422726f79c9b37edc8ff55f7e6c1a8086440f5264cb45b4cea574431edf4d26e810ea10b9f3953dc4b2daff2999cba411fa0df52342cb551d0cdb528555ce8e887abbd428d425e0e7213a7b5d3393f5a10fe1ac46bd2461c69f07a57c38d69af0fe521efb8219afe6586c2e0db6b2845dd98c1f50490d1889e5aa38b5bb3276f253cf510bee56ff2a6261332023e357be4a12271f8e3c04af8607a37f53d35618c6eab26a86d0fc72e1f3eb95946b7496e7d65d60ad77414c106a3ee13d43fc8189492eb2d90b8e01931b8a5fe91e52c1bf41b3e231eccafd78e41579d9614cd2d3f69651654a779bf84afc3d77342a232c8438185ce1a19bc656b058e26be4abdef489167cec6e3a78b1a344870ee29ef16489e62369fedc1fb2c3dcfba24cf4402d648492986b9be23664e75a8294ac0c3369aa7a3278365935841c91f55f1230337d9e46b11736d5082c4742950a4d3b9a48d03bce23a0f3ee90701d81ba369bea36ef9ea84d5226bf0a6680eb2f19d201e7a761394c06bc4801339d2921201e23beac53bb678e6db21d75c8d4d19a692df031e2775d9e6e0a97d69648a61a60c29f5f0427ee5a7cc339918fc', '2027-01-02 18:11:57.492361+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('relaylobdscijtq', '306186fc5988f019-00000001', 664383679682916894, '2027-01-02 18:11:59.040615+00', NULL, '2226-11-15 18:11:59.040615+00', NULL, NULL, NULL, 'hooklobdscijtq:60a5a1a7f1cbab91637a6de2edbc810b7aaef97c', '\xe25bb20a7cead219b1284d72285aec2630e84b7f40acd946c30cb491135ba40e1d27c3a543e94334b53781ce01ca34b3a2d8731316560a6fe1435a18f274075267333593742b386627da87d505fca56b77b73125270cf5fa583e83d6299fd3b47a8fa5f624b02a059a82b4fa4622081800b773457ed593c8528d9659f3216fb6b6e7d9a5d3cdb4c6671f07ba6550d3234507f52ca9da71e5a6a2993fed1ffcbed529ae78baf1ca728ed757899e7dabfbbde24c3340ab5f89b6104890600a5a9b3c32e2fb1529486a753e04a966ae747eb9f5e60a481f9f9475a904fe5c98ef4b415bc2460d2b61298d4995e0860abf55cb9ab26b8ed3ec4ffd63ac87b3317878fa0e5f45d05e1cc97d4b391befc95341ee6c43370ec5f1ad0e935236734a8eb36bbea07f61b112a6e3fa51ebfc2ddaa9bf3f088da9b19dcc4755458b85f5b60b9ac2acafe61a04bc8cd931a749231ae62ec41b3bf2809b9b8aa3456bfe89ece633876e3bb0fb4419e6f9141451ef3ebc41433b47411f29bef3fcfc7b85eed88546079b69076547dce832892ba39c960866f6334b04db05212f36cea55b49284e07f5c038641dc7f41ac1b266cb0321cb71be4e4f4fa0aeb6f73f1e2179fd6d99b3808aa41f565fea451befa927efe4682ff4b1ecf7ee666cc0612d8593970f21175384d546d2b7ef383f3503e54906cae557dadf5fd6fb102819914d2d23cc5169c1760c3250d4db9e70e73efe183618c5e3590881c40f81c5480d870350e1f5b06a86b9b9587517c65b299cedb33a9a02ca1d60d9c615f97055e97fa9d247398b531d1ce83650f54ecc2a848f699508046b3f2246213255603bee3db07b55fb7e5eb9abf2b0a52616f1687d4f44e3e23de702942049a2dc83b9670c0dde87318391ddf4c6a6af3396549c48389482beed6ef568c75dc6947f9a6e7f9b712cbe04726af614be26af25afac6bc82d619428128e76b078288773cc763620629023f2280b142010f8eb58bf6bacbe34425309dec1a878c9ab6e6efc3108a4a8d45485b350e3f3d7068547e6dc362b091a9422a5dc7ed97b01772ccd9b626a39f92589add3fb6a0d463292c9d29edd5e85be39d8da9d3ed579b110de9716676123e754a162a50105f6056c96dc4f5144604a19983ee83ee25a2d0eccb96ac4cd114092b2e317e59912ccbbe47e0f8650a77c97684eca0ba4d83fa045b05004c789e4728f70fa2a7be718cd0731d2cd7bcd4f7993885c233412b48bea5c666998bff18be56d3cebfb97bb72489ac0a6b584e9c247a1db02d0825cd7b6567355029a61b8b6f21aa351f5c7170efca9ca0c7b1cb0e3596084184c2c9219383a94ecf4941a7cb6ea3eadc661662074cf', '2027-01-02 18:11:59.0328+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'cd588dffb0736206a28ce2ad313ab826', 1569580048756811263, '2027-01-02 18:11:59.072144+00', NULL, NULL, NULL, NULL, NULL, 'pi_6', '\xe25bb20a7c6ebd150faf6786d6b75e192c9a208ea5aeb21abcd48d4fc7aa1cd4b71c356550ec2342352011a365d94260235688d5682dae0d9171bfe0333233111d8543eb9c675062eced55f6c7e6d01a267e3804c6a6fbe06b2e8de0f6ea9d1711a76a8b0468db752fa3d0a6a9b205a1fc2c6b139840eec6', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '9b759fb99c248111ed1ff89212547ce165a89acc', 5559231594831841887, '2027-01-02 18:11:59.36465+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c8448c731a1038a8b728d93d207417e6ad974834ccaff232d2bf3aebc31dbe28b0047b59f9136b0946d98ec5a973bf17ef5539de10518f56bc99c1f4b4c68969fd40d02dfaa06d0ba34aaec06e1b1ca0fbe9536', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce2', 2842842191083292695, '2027-01-02 18:11:59.097166+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7cc7325beec918b6a800589c4e0309120dfde79cece8b75d49497bf6c858d70b95e2da5f43ce730794adc7cdfa49d70f415be3e61c1d7eec8576815b60a49047b34eda0264efacb469c0a556c7e05132a872e876bb002a7e50111bda96f6be9581', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '36de4445011d211226521e889c86e859', 715297242078932493, '2027-01-02 18:11:59.129087+00', NULL, NULL, NULL, NULL, NULL, 'ch_7', '\xe25bb20a7c6b8b493e8e9993ae1371d56eb0f0047fc62f402689685d76ff1f421ada6d1ecc56b5b356c654fb92bfc2f9ff62e15df4bb81b2e811e0b38e563fbb79d93c73972d718126494bba63d1f05405779cce66a279c9ed9c5501b46d5cf2ad18d07f18311748cf2701c7e62869e812f8a9511c024ce39e', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf8-00000001', 6968763131645184876, '2027-01-02 18:11:59.134669+00', '2027-01-02 18:11:59.134669+00', NULL, 'first/default/stripe//payment.pending', NULL, '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf8', 'eventlobdscijtq:bbbf8bf54e886c5de2469b420e1ba45c', '\xe25bb20a7c55fa3cd9ef5934e52b55665bdcc345954dd33434424af698a24d06306d9848eb6f508583d9a953be7e24be543ebeb581b75dc1c055247ccf5324d443bc60678c02f8a23fe5bbd6cc243c5b45e8c64f1e235aec5efe3de223dce074119c25b83fe670bca467d29b7d3d803a024da5c448f5b4908eaac980146d46af75178424d1f33694c6d407ea351f7cd9c6e9be664241a6349965772112b3b3a8ea58dd7075b6a0a2a1bd6ccc631d5d15ab4bb9b1f6eee432045c6e617e567261199770669253277d50ec3869f428353c2c5195f214426d422784ffdf0c72144dc20d2453d7b4d3893e02b3cb857430f96d50fc1fd08df8325ac3cde542a360811be369b40ea10522826fbc9223c55c11b48b491bbc4ef0e274acb1e6abcff1f62bdee6c78256394bc4540c681f3794cb19f8b622527f3ed47a55611e3fc15d990255e429590d7024916341e96b58e7d67fccff525c801e64ce8701264a4bcf32690c7ef2be694e1e69e456287f78fb00147f09954087ffcd64cba0741d7207580cc40864a680bdf053c7dfd504a873b0f4003c8912806c63d7c8e0197862aa3305d1211ea69874d197af6b76856a2ac9ab51caccf60600e35a4994283729a42c26925e779619c98c47f8b06766741f799b6f707cbf23f07d98cfefc847bab5ab4b5cc1e28246267f49fe84fc24e88d5843f25615cc1aacce7ceb1d4e0c9cbcaeb2d5f4def9007f2fc22529aabc8595299d3cccae1511fff5be5fa3ea9c2fc5621e8d621e299bb43c876568a15c229e5622e6484aced38cc0dbe47086e9ba8954f859abc8e68616b0bc86fdab1aee4cf312132f53bde5827424b300abbfbaeb587c191c5357be75849d128b7afd0487570cd2c11105f2f8654b830badff6cd57b3367682db59020dd0ab34278db06d311f2a9d7b9b05b8c83feb5849d115110510f3f301408cc6f548b064268973cb9cf67a68b62438b64498185f3d54c47d34957bb9c1454010ed424b74f0c66551fd1fe46da70cef8ed47e55b43a1f97ed33536d16143061931638e1509ac9ba1c5a9b6defe5b1cacc9c2051de6ca309ccba0fd4aa6c0d2a57e2b2212079e262f682310fce31df5fa6f26635bbf0e0a8d63199c8d6970be5d8a36f786a84f3dca7428d38c6fa85e98e645b38bd0c6d67cd37ee7f335b09933cc18552de8159492449353b644', '2027-01-02 18:11:59.134303+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.pending');
INSERT INTO idem.records VALUES ('paylobdscijtq', '4db9573964a9a153457a74995b239530562b022986e1b5d0cd65e7681ee285f0', 9093366949950771198, '2027-01-02 18:11:59.11421+00', '2027-01-02 18:12:04.10521+00', NULL, 'first//stripe//', NULL, '6eeb312fdf489241277f2568d7ccced4', NULL, '\xe25bb20a7c48c4546be3c06f4a170035c8962e4a49608afa017dcfd81a69d2b3b635b92f95043a273ff232735236a5c1f35ca23da4a45ab1ab2705c034b7180a0dda282ca27f2a453bc6be4d3ced14b69df5873caa99a5dda82b46c1cbffc4e41a1d20ce4f9b3c9ceb70c24d35b422fc7c35dfcb0b280e8f55795fd68289c45fc4f7c9eb34f9f7cf7e912ac62eb809680820a98aa660ac638e51ca88402625e5dd7eb7509906e14e0724d233d19d0839846be733d620c6797a342e1913733f934f9a344d610096047f9e4cc4b0ef4f5645388aa3a187b4792c5db482729667cf5172b85c590a4db836618ee9849ac3be0cf35b4b2506f760da5db518321798234a0b556a15837d965709dd4a3bd1d743add54220a751158f7b4f2786772b1c506ae0504324d77db2b86ba830b952d1d60db497bba4f8ec726205cfa3898a4bdabfb31fbd718c0aa666ae3b54d3dd9e3f8a35499010d84e5844750abbb5fb94f95d801d3f792f6279c1ff973f51d998784a5cb637f496671b20efe6d14970d6dbf314635dd767982e778e81fa004facaa7501ba02ab7bd53324278de2fdfd0c886f5990fddf446c4610bd21d41ec6b931d6c4aa5c50f3e0534a6dbf3b226e207140e80fcbd2002fccfb08ef49e4957af2f3b96f199dcb09d020facd4d8fb3f2d6c284ccc37d5927cfdc55f735ee5e2a89fe564591883e41cb1b64b3fa63c1616232c30e1121a93aeeca4ef4f0199eee4bf9859b231df46f0477dfba76a134e03f49a4008a5355e011daa66825ff9cc909b1ad68836762e971126e50bb4c19afb725f58c5bd0738dc4cae08c82c5aef4490210fa3101dfd95d3a3ef72c19a806ea4ed20323740fa3be486acec9322aefff717acdc67dbcf54b3b6ac46f8cd4e69aa79efb5db2f62d9ea4962ce2e6fdcac1f213706c3f696c6a581fa566bcc456bffa2cef35c0da98ac0638725bd15b2a95e93df7aa40298ec6c2577432a962778497751cffd43e4762e6f8102d94894f5a57f4a2294ca3d8cac84d8af6c2914a43aa0b01ae0b499a197844c937e872cf95bf05557cd0fa36580a74aa17f984309c4716a22e68701eac4e4437c23766778cb310d182d701b6e58d412132337e9480303d4d48e6183b7876502a7116626edfa45cd3009bf0cf4c4ca405677d4b6f580f0beaf3b65945c87bcb3d9b4b8fa80769813a45f8435e8b515ce79f0d375c32edc7e5f4373e6a3e6ab2c4e9d7f809ea094cab0553369ab9022803a351c5cb9d8534c5edbe2df08fb843ef18cec75362d74e0d36aed12c327ba215a71d9f7c65425a3d36aa087b8d52e0e5365fd91f16f0b9b535f47d48229d014972cb49ffdc3b308f049d8c7deb882d9f5d33a624501384353802f6b40fc177d74bb7f0f4319e93d80b1dcaecdf1f55772b9e9dcdff3c38bef26a0e032758c4ee817b2ae671b3e221d89c86a2a87320b12cfb78cccffdf6dba5988b98230ff1b9cf8eac9cd7a5b7fccd492787d31d0c6c246e82c21cdb3f537ac09435d944d671a592005b2d184f', '2027-01-02 18:11:59.103+00', 'requires_action', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '60589edb6b49d2dd4cbd0e949e251c1b', 4481149701122635259, '2027-01-02 18:11:59.129078+00', NULL, NULL, NULL, NULL, NULL, 'pi_8', '\xe25bb20a7cbe4e35a6db57566bc210c0f2b3ef69efd21cf2ae36ba4d7dcad94851ebf50c310bebdf373a1663a60e72e07202754958fac556556d6bf3df97539a662e28c25c935e1e2e4ec807c5e2e02d9bb8d0b439aaba5f66a4f06227184a9c80c66fa52adcca0e0e2af8ca022e8996cd3b1363ebc7c3f208', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf8', 7838818254234279088, '2027-01-02 18:11:59.134669+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c49d628317e56758135ecbe715fab242f5758f6d3313c33f4af01860492949873c3be6ba130aa691b3cecbca349f017ad944cf49b6156ba9e65bfae7ff029b499a9e79c6ce07b1b0639ee90188407e9fd9b8a83', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf886e1b5d0cd65e7681ee285f0', 7446334403507506673, '2027-01-02 18:11:59.134669+00', '2027-01-02 18:12:00.000669+00', NULL, 'first//stripe//', NULL, '71ba37352f194b0ad163ecf783b7326f', NULL, '\xe25bb20a7c831c9cf0397a079572f0056e319f795dcdf787fd49fcdd7efe125c8e7f3888258161a6037d14a8a9fa43dd0c3a84672441f1f2abf7fbc8577e71bead235f1eed3f5c48d5b58610cce46504a972c9cca27870487cd6992d9e50fc05a4a75419de7597ec36d03df8d8379777cde9499d7082905a9400a4ca6c3500ca65ab808c9fbab40b0754936e44ddaf08982ac454c0b2bfd54ae2e343f8def4fb6cb766877c42ad26b80e256ea8246e8e7d64e23f32f48cd1f05b0d9ad32802af1ff0cb9cd814e501e304d5cb3f96e595499f89c412dd61fce6c34ad57e16bc964cc41197cbdb0da84e80825d36ae379db5a28e7a911e14622bf2738d56685b42fc25a777bca376f1322a469a40c1ea93c372ecd0cc8e2a59c48e065db4da435a65ed2fc24fd0adedf0d958b0ce1a917a07d56937076179d2f3e3d8990c8d30c0bbad29d614e351df60f8dda1f166443029fbab927b8fa7a8a4407428b58971dad3379113c4ec5c3fd01cd255b4fa24c2d434a21b91f983e8ed170122650538eac9730f4d39421e33ae918d2e5f479986b913f800e4793084faabad1418d1a42f101936c0fdab3d98042f873587d1a7dd3bd47520e7ced19843e38a123e22b4e76cc0e3d8ffe396ccedb866fb50fbd9eb89f981692d7b05874216dba7b044c4dc850ca0dcccf614dd4a7021216965d5d95735a6f2393bb025c1f341f1a0e8064ffa0f80828327cdfc2d2955f61e503b51618a0815a06e636b7388adadc4d3bd4fafe99d95d917b0cef28a6d00c29b12ef85d7b72d13a620be941f5eed5cf4be0735aede721cfa42863fd19890589add860e38999b74e0c2bc25138fe91b9b148cbeaebba993880c5106f9891f72fd0248224401a49d4b94546ee903cf84d01352bc9f026192d2329c4441bc309d9e48a1e565022b7e6984c96ff88ac94975b881a0f744df3611acf4a830aacdbc4347ca39ad74531fdba95524c12a499e089a0a2372e32d1bf010689ca22131d893f883c21e5e8c31120a36093da96f8bfd94f88414ead818d0969c9ed4dcbc18b0dbde0cccc542b9c1d6c955f337bcd2f4fe579936f79fa3611c2074e0c1c573e1425368028813a43f444625154519c57a68588d2626391d301b61e053484055ba39e3dbd4fb8da6d83115f3fbbc8220184e9ade3b542aa38cc3c9f13cf3d81f3cc6e5e5b3e5230fce859375fc73e1c7dc29f1c7bdbacaa2db55b4203468a225f680229e8b180fcfc7a6d6057ccd2332e1c51b1299c954562875b8fec9cec5e85ecf6667f0c9652a59b5864be3219a8b67e757b05f4e44808a891036f159184f7efdaa3cc4d406bd156ad887031e36ed48bf09b7395244bf56e3030ec4f9ab3e190f08060e762b73aae4597187dc884754277240', '2027-01-02 18:11:59.116+00', 'pending', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '9b759fb99c248111ed1ff89212547ce165a89acc-00000001', 3190906049457818399, '2027-01-02 18:11:59.36465+00', '2027-01-02 18:11:59.36465+00', NULL, 'first/default/stripe//payment.unknown', NULL, '9b759fb99c248111ed1ff89212547ce165a89acc', 'eventlobdscijtq:11d8979ba7381d79e99ef3b93a17c138', '\xe25bb20a7cc42e62b7fe4b2562d5eff9020044b6a28293187ea8223b9f1a158130e5711b1cfb5ebab549d07913e0a57d7e8c191794efea18b45695975f36bb3dcb26236bf9c4fc8cfc47ae61ec87ab9c2978127026f83c4622417aa6b7775a70e52f8ca3b3ca5d9e862a0f56c08e8d7a8dffa37961c5b788c68e5e6570f32c3b5409592abaca01486c2230a85ce0e98cd75b7ea116ad6409951b8b404c878af60be5834df71a5a80674b1aa497249f01d597eab9a906dc42cd1f86e098b2a22f09c05e06dd68761f0b57df4917530a849975026ecd46a715559606c74fa8585314498d56d5e3125d43cba5e34d1f3ba1ba51681253c5b4226745d13e037b32b31f0e83e1d694c88ceba480f677e6068cee04950924511bd6d281ab21085579045e22e9daecc3e31b07b1a69a4e6bf447f7d7b24be3a7473d04ffa1caa39f4cdb4e31d0e6c3506bc376a62d0fc0b193324c8653f836a0d3505dc6ada317ce6c5c5c6f2da848081bf9f4905a5501b9f2edffa531397e4b68bb4778668e21bef0a4b8bc9cb64d7aaaea97e83e460a4b6aa65cf39442f47c041041f00614a88a53ee85b82bc9600536ab84afd6210325a65b11ab395e7304e3d750454cd5f7efe181380f024223094da60b7f3ae9b5d2050258f08394d3efa5b1d5c7f78405d6f4c6f6c1a13352a91d8a57ed640bad12181aae8e4c85aedcc612e2d5589c8e20884309c8eddaae82686c3b1eb1afc4b9e8d545eeec1666e0a33474ddaab7d4671ad9f366a04eecb04885b861923d575f9bdbf2270daf69300e204962de2200fafcb0793deabde6a2f0486147c517af2c6ba133d67916d8f7d66745026943b0ad483ac3831077870f9267b7c4b74ecacf12dd12af639e2ea75e4f9b3296812c04d23ed542930cc81166da6ebe2738859e9770b349be8e12f71662ff52e0f8e5a72dfcbabf720a7a7689f7ef65e51186674f19bb34d535a37d3cc1c559c1fa4ca2ec6f2f734f2632ee311ceac5baf9dd4bd6b54517d1c662d47669a24a751037819cee3514479f582d49bfa6657b30d569bea287410944a0cd45e313a6933af8b925982ecb34ba25a373d2ee7bb2308cc4c0612e00960307a263839c8d74ec833793756c2be6757d148b6d04ef5c2dc1a727fa9dab9a19984e26ecf540dfebd2b3e42e4c34553f177c71e25fd17aad6076dc', '2027-01-02 18:11:59.360888+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.unknown');
INSERT INTO idem.records VALUES ('paylobdscijtq', '9b759fb99c248111ed1ff89212547ce165a89acc86e1b5d0cd65e7681ee285f0', 2686755777005041047, '2027-01-02 18:11:59.36465+00', '2027-01-02 18:12:00.26765+00', NULL, 'first//stripe//', NULL, 'ba7bf813e0cd1a30e7fb8394898dfba3', NULL, '\xe25bb20a7c46358d9d18aa9374d72cc70bbf30a899ffeb51bc8432b7baed5cd0a50b9d93823676acda736c6b87e794c25e838f0fc7d321949fb1d3e6f62782f8898b5b9f7a2b2a9763fd6325b7d95732c55775e6facc77f0356c7c56f2c34cf457ea888f7aa1593af66c331bd79119a85b1c76a8ccd1735a5cfd1e399a783294a765d79d5bf3e910ec4015918d6401197efc1ec368a3b9fa425170bf59e5f84e07ae458d9c155d5cab516bd23267e98610538572672072659ba85812f76cb49d98a33baf72786f9278ceaec49b80be58bba7cc16d4b0807f5c4c8daaaa57938e71d8a8a7e6b50ea3926d865445fc0977a9020f9e8f3cf33d694af193249f18d9e190224e1ee600ffa8740ca11302d2c126efede35fb496daef0af3a513f0cf575e8177ef19e59b361d88e5c79c068e2d70752434ab8f5bcf6820c0def1d5c41dec5c1d36962d21274e90fe198cf877041044ab80d64c11e1c6cee856ef2a51279b7952a6188eb6e5b489caa68c4b5886f313df5f1354f53c9e66188193a160d4bfbb6af3b558ee9993d6651941e8997ca2ac25f8cf07175fe5fa5f46aa35b37e7a03df5211048dff8c47c4ac871ec32a3c491f36bbf090a2629e0ea0197ccc14f4a707e8625ead248ed086cf581d768ac29e07ba0754381c6f48f5ca0aa6cc90ecce3315c3e5cae7036c420c86d6ea69177f024880e996dced84dd55ed04e77489196a4c125b62c35e7429c5e08f3d48b3cdea0eb86d815d19515e3213106d32fef72495a44f9ae936789538b15d723e673ec97434563e6036ba5a52ad075fffd51108f8d065cd87aec97b8a9cead2d70651d3901d34c993480ead65bb6d3130a0d5c35e99e43e31b8ba88628d4ffa1297bd8b50dc2adefa53ef70910f0856ff7b5350779c463b176c927226cc949bd3fe3cf251e4dd430f21208fee0372fe24e519f5e7e43ca6db3dc69d7ca51db1f258554a63c52911a5351617d07af24b496819c4e655bc9a2306b4dfa5323bdb7686f2ec8f18cb302eac00a86eac04495c63824af23385772fec239ad11cfe2193976d2833352043e071836ac82e52f953d23e66aae429dcbc6954d971cdd4a21260a1e52be8b643df9b572c0d0569d629e577f5daa98ff7fd5d163342ea32e9da5f47c217d73102ea3ba4a378669f7140a1c874833881078f3dbf558015448c35183878b1ff8fc751d9d5a9927f37d03f46037bc7afe02aff306b5258581a58566e8d9577dc3772fec178403bbd1f7b5e8dcf01d50cbc76c7e1bf38ea1c1a8cc4e63224af92767604042cf0e87f3d57b69d249329f2c09aa1b3c2adab82a3ab83e1f761e320cd0f48ba90b01a84607e9f4d07249e0a29', '2027-01-02 18:11:59.137+00', 'unknown', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);


--
-- Data for Name: request_records; Type: TABLE DATA; Schema: idem; Owner: -
--

INSERT INTO idem.request_records VALUES (5249520764411558187, '2027-01-02 18:11:55.467727+00', '2027-01-02 18:11:55.473372+00', NULL, '2226-11-15 18:11:55.473372+00', '\xade176a395911fe29125d204e956d24741a2c31c', NULL, NULL, NULL, NULL, 'done', NULL, NULL, 'POST /orders', 'u1', NULL, '\x020200cebfe7bcad34c90199013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7333933376562306630636234336437306666346137346666333862376630653965613737313137313031323365626236623664343035333037393633313761610473686f70027531066f72646572730866696e697368656404504f5354072f6f72646572730000000000140462616e6b087472616e736665720000036b6579370c436f6e74656e742d5479706501186170706c69636174696f6e2f6f637465742d73747265616d044c696e6b02043c2f613e043c2f623e0000000000ff0d0a66663634383239396362313932636461613937333762336332333435356361313535333831316436636464376337366566373565383339316338613634343363');
INSERT INTO idem.request_records VALUES (7946578951479428204, '2027-01-02 18:11:55.494722+00', '2027-01-02 18:11:55.495376+00', NULL, '2226-11-15 18:11:55.495376+00', '\xa01412eea913568eb3e10c99341406fd819e22c6', NULL, NULL, NULL, NULL, 'released', NULL, NULL, 'POST /orders', 'u1', NULL, '\x020400e6bfe7bcad340099013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7356435616534396664633339373634346563376339333039383663383237636665666536663530383133613333636339616139346464393237363631663633350473686f70027531066f72646572730872656c656173656404504f5354072f6f72646572730000000000140462616e6b087472616e736665720000036b65790000000000');
INSERT INTO idem.request_records VALUES (2783043710408588609, '2027-01-02 18:11:55.49636+00', '2027-01-02 18:11:55.499558+00', '2027-01-02 18:11:55.499558+00', NULL, '\x9b759fb9ece0c03f7b4385de71610e333b413161', NULL, 'unknown', NULL, NULL, 'unknown', NULL, NULL, 'POST /orders', 'u1', NULL, '\x020500e8bfe7bcad340098013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7643833306639653066613035613132363830333266336663326661386230326537626331336233373633663834373638306533343861656237623039346637360473686f70027531066f726465727307756e6b6e6f776e04504f5354072f6f7264657273000000147468652068616e646c65722070616e69636b656400000000000000');
INSERT INTO idem.request_records VALUES (8763193621487136326, '2027-01-02 18:11:55.501156+00', '2027-01-02 18:11:55.506807+00', NULL, '2226-11-15 18:11:55.506807+00', '\x6fb51f050d9360ee2e4761eb1394899e76d58a24', NULL, NULL, NULL, NULL, 'done', NULL, NULL, 'POST /orders', 'u1', NULL, '\x020200edbfe7bcad34c80199013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7396561376466396662373464316161653936393234636535383465656466626363333534346464396538333230643231303739646537663865633538626439650473686f70027531066f7264657273087265736f6c76656404504f5354072f6f726465727300000000625b7b226174223a22323032372d30312d30325431383a31313a35352e3530353039325a222c226279223a226f70657261746f72222c226173223a22737563636565646564222c22726561736f6e223a227468652062616e6b20686173206974227d5d00000000000070616964');
INSERT INTO idem.request_records VALUES (7515382049686483120, '2027-01-02 18:11:55.516479+00', '2027-01-02 18:11:55.518833+00', NULL, '2226-11-15 18:11:55.518833+00', '\xddd42fdc4c65ac0c8b0bd7bafe04049ecd191864', NULL, NULL, NULL, NULL, 'done', NULL, NULL, 'job', 'billing', NULL, '\x020200fcbfe7bcad34c8018b0101cbb66a62b156e83bee550c58ec1714011cf406a2d42eeeaedd56e3c71b187d0c38fedbaa18a79d364fb83ca738228f62623866356266623561396366376162346133653430323834643962666666613336653235316230336663613135613164633435656636333739353566613365380473686f700762696c6c696e67036a6f62036a6f620000000000000000000090bf8ee287e9e9b02254612066756e6374696f6e206c69746572616c20696e2073686f705f746573742e676f206f66206769746875622e636f6d2f736565642d34313639616538632f6964656d2f746573742f73746f7265642e746573740331343222696e766f69636520343222');
INSERT INTO idem.request_records VALUES (1280766236669562071, '2027-01-02 18:11:57.47379+00', '2027-01-02 18:11:57.477963+00', NULL, '2226-11-15 18:11:57.477963+00', '\xc9d809a155334cfb973c60d918dc19ce0712eea0', NULL, NULL, NULL, NULL, 'done', NULL, NULL, '#Wy1jlThZfAw0WLu6vnS7cA', '#zBmrT9UpzOv4DPXIXW6ujw', NULL, '\xe25bb20a7c59ec339907ed8a46e7ff5026c05c6648a3fd60251b894926573c2c7d8a78a8ca91a5620a83406fd4a9febc09f2cf28719357fe5857b8b483890a672323124bfe6bdcc79a8fd62ba1eed2ae9610dd6c219422c929de1864dbbd4d78ba8bb7f833ab27d3829cb38319e7f9d33a32f03be12ba76aa842bbc5eee405db9d6916635c6e29c374fae53f21bc25b63002e29e41b7481ebec3dbb0dd81f65705e55b2433d1e30254e44c395891225609b47813fb854552a1824f961817f878beae54a45adb95f01578a20903bbbc58d6ac2520f8e9eeb9141db172f58778fe1ca2327e022fc9a1713a9f6268db51a05f9e5ada5ff5c7f1ee3b3b146a1127bc1237c433bcab79ed0a578809017e570f548ae08d113c8ae62416d6d209e3be547cddfab8b74d74b22c917b2a94f3c20c650e0e0e4ed7636900287b48cfcb5d4bd0f2bc48e6711f8bba749b40eb69d8649818682701b1b65c51cd27759e627d075872412867e807a89c800d0dc7afbee73b788572e9cef7c14abc');
INSERT INTO idem.request_records VALUES (5167018530861726110, '2027-01-02 18:11:57.488497+00', '2027-01-02 18:11:57.489696+00', NULL, '2226-11-15 18:11:57.489696+00', '\x0862fcd4b30d5295ca34075f95d12b9fed31a8c7', NULL, NULL, NULL, NULL, 'done', NULL, NULL, '#Wy1jlThZfAw0WLu6vnS7cA', '#zBmrT9UpzOv4DPXIXW6ujw', NULL, '\xe25bb20a7ce94a101191a6ec1968420b4aafd314f895f1fd06df346a66ea7c3ce07bec750b339bd1c34841e26a55607fa51a3bae5608c4be7c333b4e092e98cbd39a54979ca4909edfd0a52ed964a919815c56dbf4c7e71e123a0f1a1367a865820523d4c7f2671f1c25207ba59200c7a17c34d236ce1700199505b046a3203fd1bf706a6b8da32a2af28e3440f733b5a41bf199647add877a692e2962d9b065780001ca783d3576da9a33be1aa7e99d34f6d68011693f14d3511c35540e0fcfb2ba6c4007eea6f1c9450eaa774bacd1a449e1937a69629d957853fc64a658d7df43b48ff69fa0639e422e85057af9c7c5aec025e59324dd976ba2770185ef755d27c441a21490655d0fae41cc6b4bd3242e7c21');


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
-- Name: request_records_by_created; Type: INDEX; Schema: idem; Owner: -
--

CREATE INDEX request_records_by_created ON idem.request_records USING btree (created) WHERE (created IS NOT NULL);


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
-- PostgreSQL database dump complete
--


