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

INSERT INTO idem.idem_migrations VALUES (1, 0, true, '2027-01-02 18:43:54.137108');
INSERT INTO idem.idem_migrations VALUES (2, 1, true, '2027-01-02 18:43:54.137108');
INSERT INTO idem.idem_migrations VALUES (3, 2, true, '2027-01-02 18:43:54.190527');
INSERT INTO idem.idem_migrations VALUES (4, 3, true, '2027-01-02 18:43:54.208339');
INSERT INTO idem.idem_migrations VALUES (5, 4, true, '2027-01-02 18:43:54.21828');
INSERT INTO idem.idem_migrations VALUES (6, 5, true, '2027-01-02 18:43:54.221466');
INSERT INTO idem.idem_migrations VALUES (7, 6, true, '2027-01-02 18:43:54.255403');
INSERT INTO idem.idem_migrations VALUES (8, 7, true, '2027-01-02 18:43:54.280236');
INSERT INTO idem.idem_migrations VALUES (9, 8, true, '2027-01-02 18:43:54.288328');


--
-- Data for Name: records; Type: TABLE DATA; Schema: idem; Owner: -
--

INSERT INTO idem.records VALUES ('effects', 'abcc0332e3e7d60efe633c96b89f1a2aeefc9feeb539b26ebcc36d29d2a83d70', 8072054298513451831, '2027-01-02 18:43:54.401353+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b227265636f72646564223a5b22616e206f72646572225d7d', '2027-01-02 18:43:54.401168+00', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'c79a2c10387ff93000bc7fffdc3cb340958c9b51b724c802', 3331531426994510405, '2027-01-02 18:43:54.452643+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '7cb15cc950a9ab2722a75b5daf15f087958c9b51b724c802', 6269502708156181260, '2027-01-02 18:43:54.462116+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '28c665dbabd3da61c869d921260be83f958c9b51b724c802', 6028441669278110921, '2027-01-02 18:43:54.483689+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'a89bb0c0c31141eb4a6d7710d05bc44a958c9b51b724c802', 8103549785544863108, '2027-01-02 18:43:54.508793+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a6465636c696e65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '6747801eed2f8a287398adc21db25723958c9b51b724c802', 5199667774802388029, '2027-01-02 18:43:54.520758+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a617574686f72697a65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', 'a4af36bcb6b1f274a588ce2199371419b37abfab', 3754471616073366995, '2027-01-02 18:43:54.52966+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c22686f6c64657273223a5b2231225d2c226576656e7473223a317d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('backfill', 'paylobdscijtq', 3660171023554022389, '2027-01-02 18:43:54.626423+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2261346166333662636236623166323734613538386365323139393337313431396233376162666162383665316235643063643635653736383165653238356630222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '07a87c47aa16552aa4fa332977ecce474ee85124-00000001', 4544919152069851608, '2027-01-02 18:43:54.681081+00', NULL, '2226-11-15 18:43:54.681081+00', NULL, NULL, NULL, 'eventlobdscijtq:1c9a336f6be176133b508b9f397798cd', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3163396133333666366265313736313333623530386239663339373739386364222c226576656e74223a7b2274797065223a227061796d656e742e6661696c6564222c2274696d657374616d70223a22323032372d30312d30325431383a34333a35342e3530375a222c226163636f756e74223a22737472697065222c227374617465223a226661696c6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2230376138376334376161313635353261613466613333323937376563636534373465653835313234222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2262313137356366623836373866656236666131396363323035653466336335383936336365626437643434376265383361323031633637313763313862363730222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a34333a35342e3635353333363433355a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a34333a35342e3636303534323039365a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3636303534323135395a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a6465636c696e65643a31222c22737461747573223a226661696c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226465636c696e6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f32222c227265666572656e6365223a223038383263616438373134393339623935643163373466626333666362303930222c2276657273696f6e223a322c226661696c757265223a7b22636f6465223a2267656e657269635f6465636c696e65222c226d657373616765223a22546865206361726420776173206465636c696e65642e222c22726574727961626c65223a66616c73657d2c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3530315a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3530375a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-02 18:43:54.512383+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.failed');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9-00000001', 7209558525614299912, '2027-01-02 18:43:54.681081+00', NULL, '2226-11-15 18:43:54.681081+00', NULL, NULL, NULL, 'eventlobdscijtq:9f61e42dc015b9f754f31d56fd1ec25f', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3966363165343264633031356239663735346633316435366664316563323566222c226576656e74223a7b2274797065223a227061796d656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a34333a35342e34355a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2231663730326463643834623932343134616463356663623465653564643066653665313763396434636535656230623964353139386334653633303130613739222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a34333a35342e3635353239363931385a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a34333a35342e3636313135303735365a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3636313135303830335a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a706169643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f31222c227265666572656e6365223a226363363061666333316234643235353732353335353536623735343533363164222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3433365a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e34355a222c226361707475726564223a313030302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a313030307d', '2027-01-02 18:43:54.465878+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.succeeded');
INSERT INTO idem.records VALUES ('orderlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9', 6967245533903608544, '2027-01-02 18:43:54.681081+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c22686f6c64657273223a5b2231225d2c2270616964223a5b2231225d2c226576656e7473223a337d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('refundlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff986e1b5d0cd65e7681ee285f0ad3f5de8ec660d6457488e38', 4057580755981615248, '2027-01-02 18:43:54.498614+00', NULL, NULL, NULL, NULL, 'bf5f65ecd0ff28354c0af4d86208aed0', 're_1', '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230313761336163303435373064623233343530333139643362326333656535633364222c22746f6c64223a5b22737563636565646564225d2c226c6173745f6576656e7473223a7b22223a223366653562356637356265333665386338623465626639343935353132333236227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3438365a222c22736f75726365223a2272657175657374222c2277686174223a22726566756e642073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a34333a35342e3439385a222c22736f75726365223a227265706c79222c2277686174223a22726566756e64207375636365656465642c20332e303020555344222c22737461747573223a22737563636565646564227d5d2c227265706c79223a227b5c2269645c223a5c2272655f315c222c5c226f626a6563745c223a5c22726566756e645c222c5c22616d6f756e745c223a3330302c5c22637265617465645c223a313739383931353433342c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2262663566363565636430666632383335346330616634643836323038616564305c227d2c5c227374617475735c223a5c227375636365656465645c222c5c226368617267655c223a5c2263685f315c222c5c227061796d656e745f696e74656e745c223a5c2270695f315c222c5c22726561736f6e5c223a6e756c6c7d222c2273696e6365223a22323032372d30312d30325431383a34333a35342e3439385a222c227265636f7264223a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a64616d61676564222c22737461747573223a22737563636565646564222c22616d6f756e74223a3330302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f31222c227265666572656e6365223a226266356636356563643066663238333534633061663464383632303861656430222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3438365a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3439385a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a2264616d61676564227d2c226661637473223a7b22737563636565646564223a747275657d2c2273656e64223a7b226b696e64223a22726566756e64222c227068617365223a22636c6f736564222c226f726967696e223a2230396532643931323461323733326435333964376539326535383863623435646238666262656632333933656438313432343130343837303236376464333333222c227265666572656e6365223a226266356636356563643066663238333534633061663464383632303861656430222c227472696573223a312c226669727374223a22323032372d30312d30325431383a34333a35342e3438365a227d7d', '2027-01-02 18:43:54.486+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('destlobdscijtq', 'payment', 3080000605156507488, '2027-01-02 18:43:54.633071+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a312c226b696e64223a226576656e746c6f62647363696a7471222c226e616d6573223a5b2264656661756c74225d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('backfill', 'refundlobdscijtq', 4082957954446395264, '2027-01-02 18:43:54.640618+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639383665316235643063643635653736383165653238356630616433663564653865633636306436343537343838653338222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', 'f8444ef1a15fc5713c7eb8f5aee575c8abccac7a', 177943324677818225, '2027-01-02 18:43:54.681081+00', NULL, NULL, NULL, 'dead', NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a34333a35342e35393931393738325a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2263653734353838376639376634353339306430636562343862616336306363643331623161383339386535333033333231326362373336623237616135353763222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c226964656e74697479223a226576745f64656164222c22737461626c65223a223930353339333639656663636664613863323662346664306139393034356439222c22736861323536223a2239373966336238393334393534353563356664363437323764643062373764616164643361303264326338333930666232643430373561663965343738376338222c22656666656374223a2268616e646564206f6e222c227265736f75726365223a227061796d656e745f696e74656e742f70695f64656164222c227472616e736974696f6e223a226e657720746f20737563636565646564222c227061796d656e745f6964223a2270695f64656164227d2c226661696c75726573223a312c226572726f72223a22697420776169747320666f7220616e206f70657261746f72222c22656e64223a2264656164222c22656e646564223a22323032372d30312d30325431383a34333a35342e3638303436383630345a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3638303436383636325a222c2277686174223a2264656164222c22726561736f6e223a22697420776169747320666f7220616e206f70657261746f72227d5d7d0a7b226964223a226576745f64656164222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c2263726561746564223a3934363638343830302c2264617461223a7b226f626a656374223a7b226964223a2270695f64656164222c226f626a656374223a227061796d656e745f696e74656e74222c22616d6f756e74223a3530302c2263757272656e6379223a22757364222c22737461747573223a22737563636565646564227d7d7d', '2027-01-02 18:43:54.599202+00', 'dead', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('paylobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff986e1b5d0cd65e7681ee285f0', 4902258445629028248, '2027-01-02 18:43:54.681081+00', NULL, NULL, NULL, NULL, 'cc60afc31b4d25572535556b7545361d', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316665666562623435646630643765646365306162306134326233343332313262222c22746f6c64223a5b22737563636565646564225d2c226c6173745f6576656e7473223a7b22223a223966363165343264633031356239663735346633316435366664316563323566227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3433365a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a34333a35342e34355a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e74207375636365656465642c2031302e303020555344222c22737461747573223a22737563636565646564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f315c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a313030302c5c22637265617465645c223a313739383931353433342c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2263633630616663333162346432353537323533353535366237353435333631645c227d2c5c227374617475735c223a5c227375636365656465645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a313030302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226175746f6d617469635c222c5c22636c69656e745f7365637265745c223a5c2270695f315f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f315c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30325431383a34333a35342e34355a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a706169643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f31222c227265666572656e6365223a226363363061666333316234643235353732353335353536623735343533363164222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3433365a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3635355a222c226361707475726564223a313030302c22726566756e646564223a3430302c226469737075746564223a302c22726566756e6461626c65223a3630307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a66616c73652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30325431393a34333a35342e3433365a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b2270616964223a747275652c227265636569766564223a313030307d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2235316334373963346137663334656566363835356334383834313735613035636136333736666637373935616231313332353837323636653537656638633531222c227265666572656e6365223a226363363061666333316234643235353732353335353536623735343533363164222c227472696573223a312c226669727374223a22323032372d30312d30325431383a34333a35342e3433365a227d5d2c22616c6961736573223a5b2263685f31222c22616c6961735f70616964225d7d', '2027-01-02 18:43:54.436+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9-00000002', 6882777196026277224, '2027-01-02 18:43:54.698146+00', NULL, '2226-11-15 18:43:54.698146+00', NULL, NULL, NULL, 'eventlobdscijtq:3fe5b5f75be36e8c8b4ebf9495512326', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3366653562356637356265333665386338623465626639343935353132333236222c226576656e74223a7b2274797065223a22726566756e642e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a34333a35342e3439385a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639222c2273657175656e6365223a322c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2264656230393562643934336461393333636238396466343666356465363432323731613037326233386338343636613661663432386239326362353036363338222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a34333a35342e3639333437333336375a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a34333a35342e3639373830383030315a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3639373830383035385a222c2277686174223a22646f6e65227d5d7d0a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a64616d61676564222c22737461747573223a22737563636565646564222c22616d6f756e74223a3330302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f31222c227265666572656e6365223a226266356636356563643066663238333534633061663464383632303861656430222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3438365a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3439385a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a2264616d61676564227d', '2027-01-02 18:43:54.498406+00', 'done', 'café:1', 'stripe', NULL, NULL, 'refund.succeeded');
INSERT INTO idem.records VALUES ('thinglobdscijtq', 'dac67e3e320f7def516aaef151673239', 4596407736895244609, '2027-01-02 18:43:57.871316+00', NULL, '2226-11-15 18:43:57.871316+00', NULL, NULL, NULL, NULL, '\xe25bb20a7c1846b54b6f8c5dfcdd09159a6095d25159d30df31cdfed62c53561522a40a8f70b167691f206f9f30475edba2f08f3609a720f38ba271d0fbb8fd012485078ee727da2a73e3c98d05ad56413ad53a5290bbc80d459033add36be9647a04b246b494f384f728b9513e645aa4872f6508c088e11f4648842642d271d563c4a92c776ada6b7024c8325b303120b04ac4dee841030024ecfada0a10aef8324c6b293f2c938bcdab3c6a03ab55e999d80a03063bd12f680f393aaab8004bb74a2260b0f1b849696a4b6d1e0e25cdc4bf1edf7d454621575b55bcadac5a06926f126511326e5d75137f7cdbd63eeb9add54b86733d9f1b376c2fb23b758b77c865d8ac7e4e431d8e183f448d68726c3d23857053d1cecdd40cdc9ca233d58e44808e94ca4ccb3cdc17c6e16c37e4d678d11c94871de51bcefb224e8a05f45070b2d42f86e8568d3fd6cef7625c8438b754342a1dc9892c97d91e52a0a942077df9f0fda151cad705a83a013e86b8be7f36c33627735482a2529b03ac163c15f80211f3249141f93e26853ea6e5abc23f', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'aff78e7827280e0f28fd7b5721c7c2bd958c9b51b724c802', 535305666676503929, '2027-01-02 18:43:54.50853+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a6465636c696e65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '07a87c47aa16552aa4fa332977ecce474ee85124', 7599814192436149823, '2027-01-02 18:43:54.512558+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e7473223a317d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '07a87c47aa16552aa4fa332977ecce474ee8512486e1b5d0cd65e7681ee285f0', 1165943622302680521, '2027-01-02 18:43:54.512558+00', NULL, NULL, NULL, NULL, '0882cad8714939b95d1c74fbc3fcb090', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230313632373564373831616666393863626230623931373037653139303339343134222c22746f6c64223a5b226661696c6564225d2c226c6173745f6576656e7473223a7b22223a223163396133333666366265313736313333623530386239663339373739386364227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3530315a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a34333a35342e3530375a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e74206661696c65642c2031302e3030205553443a2067656e657269635f6465636c696e65222c22737461747573223a226661696c6564227d5d2c227265706c79223a227b5c226572726f725c223a7b5c22747970655c223a5c22636172645f6572726f725c222c5c22636f64655c223a5c22636172645f6465636c696e65645c222c5c226465636c696e655f636f64655c223a5c2267656e657269635f6465636c696e655c222c5c226d6573736167655c223a5c22546865206361726420776173206465636c696e65642e5c222c5c226368617267655c223a5c2263685f325c222c5c227061796d656e745f696e74656e745c223a7b5c2269645c223a5c2270695f325c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a313030302c5c22637265617465645c223a313739383931353433342c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2230383832636164383731343933396239356431633734666263336663623039305c227d2c5c227374617475735c223a5c2272657175697265735f7061796d656e745f6d6574686f645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226175746f6d617469635c222c5c22636c69656e745f7365637265745c223a5c2270695f325f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a7b5c22747970655c223a5c22636172645f6572726f725c222c5c22636f64655c223a5c22636172645f6465636c696e65645c222c5c226465636c696e655f636f64655c223a5c2267656e657269635f6465636c696e655c222c5c226d6573736167655c223a5c22546865206361726420776173206465636c696e65642e5c222c5c226368617267655c223a5c2263685f325c227d2c5c226c61746573745f6368617267655c223a5c2263685f325c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a6e756c6c7d7d7d222c2273696e6365223a22323032372d30312d30325431383a34333a35342e3530375a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a6465636c696e65643a31222c22737461747573223a226661696c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226465636c696e6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f32222c227265666572656e6365223a223038383263616438373134393339623935643163373466626333666362303930222c2276657273696f6e223a322c226661696c757265223a7b22636f6465223a2267656e657269635f6465636c696e65222c226d657373616765223a22546865206361726420776173206465636c696e65642e222c22726574727961626c65223a66616c73657d2c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3530315a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3530375a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f766973615f6368617267654465636c696e6564222c226d616e75616c223a66616c73652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30325431393a34333a35342e3530315a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b226661696c757265223a7b22636f6465223a2267656e657269635f6465636c696e65222c226d657373616765223a22546865206361726420776173206465636c696e65642e222c22726574727961626c65223a66616c73657d7d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2265393237333164643032326534653236663933623663633765653536653432646530313431316661353665653335346163356364653165303664356333623965222c227265666572656e6365223a223038383263616438373134393339623935643163373466626333666362303930222c227472696573223a312c226669727374223a22323032372d30312d30325431383a34333a35342e3530315a227d5d2c22616c6961736573223a5b2263685f32225d7d', '2027-01-02 18:43:54.501+00', 'failed', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '30b05ad4555843101b7aab9b4dd3a23e958c9b51b724c802', 3705935320819309813, '2027-01-02 18:43:54.520369+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a617574686f72697a65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'bdc10b51ed5242cd304f2c0ec7657ed7958c9b51b724c802', 7329733744906242462, '2027-01-02 18:43:54.543749+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63617074757265643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff9-00000003', 8588720084772480119, '2027-01-02 18:43:54.712841+00', NULL, '2226-11-15 18:43:54.712841+00', NULL, NULL, NULL, 'eventlobdscijtq:651b2024d33c0ff187c1d4ad4e7603cc', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3635316232303234643333633066663138376331643461643465373630336363222c226576656e74223a7b2274797065223a22726566756e642e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a34333a35342e3635355a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2238653434373730373635326134303030333866633264623061336434393762393032333539666639222c2273657175656e6365223a332c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2235643136343762613061396438613538303436356331633565336536376132616362626633313637356136396639326133653630353838366138343261626431222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a34333a35342e3730323233323032385a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a34333a35342e3731323635373134325a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3731323635373230345a222c2277686174223a22646f6e65227d5d7d0a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a3a72655f32222c22737461747573223a22737563636565646564222c22616d6f756e74223a3130302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f32222c227265666572656e6365223a22222c2276657273696f6e223a312c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3635355a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3635355a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a22227d', '2027-01-02 18:43:54.668723+00', 'done', 'café:1', 'stripe', NULL, NULL, 'refund.succeeded');
INSERT INTO idem.records VALUES ('remindlobdscijtq', 'payment:next:48705ebf7424f90bed3cf5cb0011fb39519a822e', 2665689793414439005, '2027-01-02 18:43:54.714747+00', '2027-01-02 18:44:06.714747+00', NULL, 'first/payment///next', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '3fa8aaa3c6a5563df20a28cf45e97a22958c9b51b724c802', 7448491925991338821, '2027-01-02 18:43:57.888997+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c52d8943da13659d8f261e3deb894858e2453521336e1cd31561e4939d6698c000a5a96d2e1a0562503927187f4f4b5aca3d59da2372ae7854694e52b34fd5ff7275f180b1c08ccb3fbbd0c2897b647cf382381efaae6f845517b5a591df15e1111af593b2f6cc5e5db2e490ad715fad0171cf0', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'c44476300e471f306e6392bf70ad3f05958c9b51b724c802', 2908896546356139562, '2027-01-02 18:43:57.901055+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c45ec79b339472dcba3dcf364225b0d4f250d5ff865b8a869d6e0ebcfe0b1f0c5a7fea27048d68f06dd66cca959d554356033d70c6e436881a7c5b096d069279c3f9d0fbb8652041ae3b79905b4fe93cea0043794cb1164cd82dd9b14de12f18070f1c84b03caee67b946bde1eeb33216343418b8', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', 'a4af36bcb6b1f274a588ce2199371419b37abfab86e1b5d0cd65e7681ee285f0', 6537028564279885439, '2027-01-02 18:43:54.52966+00', NULL, NULL, NULL, NULL, '5fff443aabcd6c3bf311a2ee77cd44da', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316161316631376266393663343264396535653036313966653835326463323861222c22746f6c64223a5b22617574686f72697a6564225d2c226c6173745f6576656e7473223a7b22223a223938303266343038356436326532656231373962386630343533383163366365227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3531375a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a34333a35342e3531395a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e7420617574686f72697a65642c2031302e303020555344222c22737461747573223a22617574686f72697a6564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f335c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a313030302c5c22637265617465645c223a313739383931353433342c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2235666666343433616162636436633362663331316132656537376364343464615c227d2c5c227374617475735c223a5c2272657175697265735f636170747572655c222c5c22616d6f756e745f63617074757261626c655c223a313030302c5c22616d6f756e745f72656365697665645c223a302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226d616e75616c5c222c5c22636c69656e745f7365637265745c223a5c2270695f335f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f335c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30325431383a34333a35342e3531395a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a617574686f72697a65643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a22617574686f72697a6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f33222c227265666572656e6365223a223566666634343361616263643663336266333131613265653737636434346461222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3531375a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3531395a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a747275652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30325431393a34333a35342e3531375a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b22617574686f72697a6564223a313030307d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2265663638383530366365376335383732346338336235303936636261653538303136613062313165633964383763396331313334393563316137333336636530222c227265666572656e6365223a223566666634343361616263643663336266333131613265653737636434346461222c227472696573223a312c226669727374223a22323032372d30312d30325431383a34333a35342e3531375a227d5d2c22616c6961736573223a5b2263685f33225d7d', '2027-01-02 18:43:54.517+00', 'authorized', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '2a3b4d346efce68002cb9b277108d912958c9b51b724c802', 7077433738288822397, '2027-01-02 18:43:54.543366+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63617074757265643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d-00000001', 8837129469854597057, '2027-01-02 18:43:54.681081+00', NULL, '2226-11-15 18:43:54.681081+00', NULL, NULL, NULL, 'eventlobdscijtq:ec562a5a76358748a3feb37829051db3', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a6563353632613561373633353837343861336665623337383239303531646233222c226576656e74223a7b2274797065223a227061796d656e742e617574686f72697a6564222c2274696d657374616d70223a22323032372d30312d30325431383a34333a35342e3537325a222c226163636f756e74223a22737472697065222c227374617465223a22617574686f72697a6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2232616565306639613066333239336165323535626634623131316237356332333738643362333764222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2263373935373632336538613964353839336465633030616463666162336561363763613165643338356264626630323462633034373735313634656431386234222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a34333a35342e3635353435343437365a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a34333a35342e3636303438383431335a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3636303438383436315a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63616e63656c65643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2263616e63656c6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f35222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3536385a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3537325a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-02 18:43:54.579181+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.authorized');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '66245683387c8af256f86002812d1727958c9b51b724c802', 4741251932535196677, '2027-01-02 18:43:54.573015+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63616e63656c65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e', 5170784691234792417, '2027-01-02 18:43:54.655997+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c22686f6c64657273223a5b2231225d2c2270616964223a5b2231225d2c226576656e7473223a337d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'c63367c235fc1016cab3050666f68a11958c9b51b724c802', 4964383205745323075, '2027-01-02 18:43:54.572629+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c2270726f7669646572223a22737472697065222c227061796d656e74223a227061793a636166254333254139253341313a63616e63656c65643a31227d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d86e1b5d0cd65e7681ee285f0', 9163089444534738274, '2027-01-02 18:43:54.587053+00', NULL, NULL, NULL, NULL, '380698c40a856ca006400c5a43839e42', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316161316631376266393663343264396535653036313966653835326463323861222c22746f6c64223a5b22617574686f72697a6564222c2263616e63656c6564225d2c226c6173745f6576656e7473223a7b22223a226636323730623139623563393731613933653963636664346565633034363662227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3536385a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a34333a35342e3537325a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e7420617574686f72697a65642c2031302e303020555344222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30325431383a34333a35342e35385a222c22736f75726365223a2272657175657374222c2277686174223a2263616e63656c2061736b656420666f72222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30325431383a34333a35342e35385a222c22736f75726365223a2272657175657374222c2277686174223a2263616e63656c2073656e74222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30325431383a34333a35342e3538365a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e742063616e63656c65642c2031302e303020555344222c22737461747573223a2263616e63656c6564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f355c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a313030302c5c22637265617465645c223a313739383931353433342c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2233383036393863343061383536636130303634303063356134333833396534325c227d2c5c227374617475735c223a5c2263616e63656c65645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a302c5c2263616e63656c65645f61745c223a313739383931353433342c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226d616e75616c5c222c5c22636c69656e745f7365637265745c223a5c2270695f355f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f355c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30325431383a34333a35342e3538365a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a63616e63656c65643a31222c22737461747573223a2263616e63656c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2263616e63656c6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f35222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3536385a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3538365a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a747275652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30325431393a34333a35342e3536385a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b22617574686f72697a6564223a313030302c22756e77616e746564223a747275652c2263616e63656c6564223a747275657d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2261326638666137346465383633323435373631383866616165393035343938323333396163323537353832313735373738373634356334396139303539363436222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c227472696573223a312c226669727374223a22323032372d30312d30325431383a34333a35342e3536385a227d2c7b226b696e64223a2263616e63656c222c227068617365223a22636c6f736564222c226f726967696e223a2261326638666137346465383633323435373631383866616165393035343938323333396163323537353832313735373738373634356334396139303539363436222c227265666572656e6365223a226234343934353938363766353165346436373564663962313464336464653261222c227472696573223a312c226669727374223a22323032372d30312d30325431383a34333a35342e35385a227d5d2c22616c6961736573223a5b2263685f35225d7d', '2027-01-02 18:43:54.568+00', 'canceled', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d', 8391459602975826518, '2027-01-02 18:43:54.587053+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e7473223a327d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('destlobdscijtq', 'inbox', 6837404394322741719, '2027-01-02 18:43:54.635521+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a312c226b696e64223a2272656c61796c6f62647363696a7471222c226e616d6573223a5b2264656661756c74225d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '57ce3933df961d31b4741d9c708db98d631916176239924666d583db', 4992436135805006898, '2027-01-02 18:43:54.655997+00', NULL, NULL, NULL, 'quarantined', NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a34333a35342e3539373538303630355a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2230353635376236646132303336333037663064643062353830353530313961616236393066326636363838643863363766306331306332623464343530666536222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c226964656e74697479223a226576745f646f6e65222c22737461626c65223a223330323365353233653139333030643736313461653539646131376236363331222c22736861323536223a2234346131376665623934636164313331343965633362363837393031343036653333366163323437666366393330323338656131396435613931326231373639222c2271756172616e74696e65223a2249742068617320746865206964656e74697479206f6620616e206561726c696572206576656e742c20616e64206f7468657220636f6e74656e74732e222c226669727374223a227b5c2269645c223a5c226576745f646f6e655c222c5c22747970655c223a5c227061796d656e745f696e74656e742e7375636365656465645c222c5c22637265617465645c223a3934363638343830302c5c22646174615c223a7b5c226f626a6563745c223a7b5c2269645c223a5c2270695f646f6e655c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a3530302c5c2263757272656e63795c223a5c227573645c222c5c227374617475735c223a5c227375636365656465645c227d7d7d227d2c22617474656e74696f6e223a2271756172616e74696e6564222c226661696c75726573223a312c226572726f72223a22697420776169747320666f7220616e206f70657261746f723a2049742068617320746865206964656e74697479206f6620616e206561726c696572206576656e742c20616e64206f7468657220636f6e74656e74732e222c22656e64223a2264656164222c22656e646564223a22323032372d30312d30325431383a34333a35342e36353239343738365a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3635323934373931365a222c2277686174223a2264656164222c22726561736f6e223a22697420776169747320666f7220616e206f70657261746f723a2049742068617320746865206964656e74697479206f6620616e206561726c696572206576656e742c20616e64206f7468657220636f6e74656e74732e227d5d7d0a7b226964223a226576745f646f6e65222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c2263726561746564223a3934363638343830302c2264617461223a7b226f626a656374223a7b226964223a2270695f646f6e65222c226f626a656374223a227061796d656e745f696e74656e74222c22616d6f756e74223a3939392c2263757272656e6379223a22757364222c22737461747573223a22737563636565646564227d7d7d', '2027-01-02 18:43:54.597591+00', 'dead', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('hooklobdscijtq', 'ffc9aae1673a17d33535416e90b95c1373dc47ec', 7559368473255441692, '2027-01-02 18:43:54.662116+00', NULL, '2226-11-15 18:43:54.662116+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e6368617267652e646973707574652e63726561746564222c2274696d657374616d70223a22323032372d30312d30325431383a34333a35342e3536353335343639375a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2237353637303135343333656335383061646564316463373339306261393864663030303137363536626438636164333132393431316335623262396436643262222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a226368617267652e646973707574652e63726561746564222c226964656e74697479223a226576745f3139222c22737461626c65223a226164373635383339616665663464313332613736323436373462353764326433222c22736861323536223a2234303963306236663264623432623038326463633364663432343234306661313861366233323330373439663066333235336137616532326461323765333631222c22656666656374223a22666564207061796d656e7473222c227265736f75726365223a22646973707574652f64705f31222c227472616e736974696f6e223a226e656564735f726573706f6e7365222c227061796d656e745f6964223a2270695f34227d2c2273746172746564223a22323032372d30312d30325431383a34333a35342e3634303436323832365a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a34333a35342e3635383230303133395a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e363538323030325a222c2277686174223a22646f6e65227d5d7d0a7b0a2020226964223a20226576745f3139222c0a2020226f626a656374223a20226576656e74222c0a2020226170695f76657273696f6e223a2022323032362d30352d32372e6461686c6961222c0a20202263726561746564223a20313739383931353433342c0a20202264617461223a207b0a20202020226f626a656374223a207b0a202020202020226964223a202264705f31222c0a202020202020226f626a656374223a202264697370757465222c0a20202020202022616d6f756e74223a203630302c0a2020202020202263726561746564223a20313739383931353433342c0a2020202020202263757272656e6379223a2022757364222c0a202020202020226d65746164617461223a207b7d2c0a20202020202022737461747573223a20226e656564735f726573706f6e7365222c0a2020202020202262616c616e63655f7472616e73616374696f6e73223a205b0a20202020202020207b0a20202020202020202020226964223a202274786e5f64705f31222c0a20202020202020202020226f626a656374223a202262616c616e63655f7472616e73616374696f6e222c0a2020202020202020202022616d6f756e74223a202d3630302c0a202020202020202020202263757272656e6379223a2022757364220a20202020202020207d0a2020202020205d2c0a20202020202022636861726765223a202263685f34222c0a2020202020202265766964656e63655f64657461696c73223a207b0a2020202020202020226475655f6279223a20313830303132353033340a2020202020207d2c0a2020202020202269735f6368617267655f726566756e6461626c65223a2066616c73652c0a202020202020226c6976656d6f6465223a2066616c73652c0a202020202020227061796d656e745f696e74656e74223a202270695f34222c0a20202020202022726561736f6e223a20226672617564756c656e74220a202020207d0a20207d2c0a2020226c6976656d6f6465223a2066616c73652c0a20202270656e64696e675f776562686f6f6b73223a20322c0a20202272657175657374223a207b0a20202020226964223a206e756c6c2c0a20202020226964656d706f74656e63795f6b6579223a206e756c6c0a20207d2c0a20202274797065223a20226368617267652e646973707574652e63726561746564220a7d', '2027-01-02 18:43:54.565361+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.charge.dispute.created');
INSERT INTO idem.records VALUES ('remindlobdscijtq', 'payment:next:2aee0f9a0f3293ae255bf4b111b75c2378d3b37d', 2690775405772926647, '2027-01-02 18:43:54.70164+00', '2027-01-02 18:44:06.70164+00', NULL, 'first/payment///next', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '57ce3933df961d31b4741d9c708db98d63191617', 6428582245866301559, '2027-01-02 18:43:56.324854+00', NULL, '2226-11-15 18:43:56.324854+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a34333a35342e3538393431353736335a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2266356137386239333737393463623932376563313166613939653961393633316564613864346363303934313963393839656164303030646564663736663130222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c226964656e74697479223a226576745f646f6e65222c22737461626c65223a226130616262623738376363363130643535326564613136353636653437663535222c22736861323536223a2230343964613865323436613566306664666534303635303536396532386235636133323234366431666264336530613032383935333462623736613237663736222c22656666656374223a2268616e646564206f6e222c227265736f75726365223a227061796d656e745f696e74656e742f70695f646f6e65222c227472616e736974696f6e223a226e657720746f20737563636565646564222c227061796d656e745f6964223a2270695f646f6e65222c2264656c6976657279223a22323737353763366565313761386439612d3030303030303031227d2c2273746172746564223a22323032372d30312d30325431383a34333a35362e3331363136393235395a222c226661696c75726573223a312c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a34333a35362e3332343637383733355a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3638383637363034355a222c2277686174223a226661696c6564222c22726561736f6e223a22612070617373696e67206661696c757265227d2c7b226174223a22323032372d30312d30325431383a34333a35362e3332343637383738395a222c2277686174223a22646f6e65227d5d7d0a', '2027-01-02 18:43:54.589423+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('backfill', 'relaylobdscijtq', 5465658328941448474, '2027-01-02 18:43:54.651728+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e-00000001', 3732172516576970440, '2027-01-02 18:43:54.681081+00', NULL, '2226-11-15 18:43:54.681081+00', NULL, NULL, NULL, 'eventlobdscijtq:eb7de3e80839d83fa296e94b0c28e6fe', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a6562376465336538303833396438336661323936653934623063323865366665222c226576656e74223a7b2274797065223a227061796d656e742e617574686f72697a6564222c2274696d657374616d70223a22323032372d30312d30325431383a34333a35342e3534325a222c226163636f756e74223a22737472697065222c227374617465223a22617574686f72697a6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234383730356562663734323466393062656433636635636230303131666233393531396138323265222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2261356561343337666335616430303164306332653063386130366336666634613938666166636461393330393831396236323931623132303930663366613632222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a34333a35342e3635353430393134345a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a34333a35342e3636313238313832325a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3636313238313838375a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3533365a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3534325a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-02 18:43:54.552449+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.authorized');
INSERT INTO idem.records VALUES ('eventlobdscijtq', 'a4af36bcb6b1f274a588ce2199371419b37abfab-00000001', 6902282433051634274, '2027-01-02 18:43:54.681081+00', NULL, '2226-11-15 18:43:54.681081+00', NULL, NULL, NULL, 'eventlobdscijtq:9802f4085d62e2eb179b8f045381c6ce', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3938303266343038356436326532656231373962386630343533383163366365222c226576656e74223a7b2274797065223a227061796d656e742e617574686f72697a6564222c2274696d657374616d70223a22323032372d30312d30325431383a34333a35342e3531395a222c226163636f756e74223a22737472697065222c227374617465223a22617574686f72697a6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2261346166333662636236623166323734613538386365323139393337313431396233376162666162222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2237366437663133376237373863643031376434396435336536663133353161323831353861336339316662666563353734383961323737346465356130666362222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a34333a35342e36353533353533375a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a34333a35342e3636313334323136345a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3636313334323230385a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a617574686f72697a65643a31222c22737461747573223a22617574686f72697a6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a22617574686f72697a6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f33222c227265666572656e6365223a223566666634343361616263643663336266333131613265653737636434346461222c2276657273696f6e223a322c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3531375a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3531395a222c2263617074757261626c65223a313030302c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-02 18:43:54.528346+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.authorized');
INSERT INTO idem.records VALUES ('hooklobdscijtq', '219a3223c0befef775e897405dccae4ccf59fff9', 1887396400126545427, '2027-01-02 18:43:54.693505+00', NULL, '2226-11-15 18:43:54.693505+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226576656e74223a7b2274797065223a227374726970652e726566756e642e63726561746564222c2274696d657374616d70223a22323032372d30312d30325431383a34333a35342e3530303038383132355a222c226163636f756e74223a22737472697065222c227374617465223a22222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226f726967696e223a2230376530363936653535386163623039383539363935333834663334343139343038623330663434333663366435623836353833363038303865396662313534222c226e6f7465223a7b226b696e64223a22737472697065222c2274797065223a22726566756e642e63726561746564222c226964656e74697479223a226576745f36222c22737461626c65223a223934353631316464393831333062313730303937636165343861646635393538222c22736861323536223a2235313665626164353732646535643033666661643934366666336630623634623066336438343463623561356138363233383932396131353362363135633735222c22656666656374223a22666564207061796d656e7473222c227265736f75726365223a22726566756e642f72655f32222c227472616e736974696f6e223a22737563636565646564222c227061796d656e745f6964223a2270695f31227d2c2273746172746564223a22323032372d30312d30325431383a34333a35342e3634303536373537315a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a34333a35342e3638383536373330355a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3638383536373336385a222c2277686174223a22646f6e65227d5d7d0a7b0a2020226964223a20226576745f36222c0a2020226f626a656374223a20226576656e74222c0a2020226170695f76657273696f6e223a2022323032362d30352d32372e6461686c6961222c0a20202263726561746564223a20313739383931353433342c0a20202264617461223a207b0a20202020226f626a656374223a207b0a202020202020226964223a202272655f32222c0a202020202020226f626a656374223a2022726566756e64222c0a20202020202022616d6f756e74223a203130302c0a2020202020202263726561746564223a20313739383931353433342c0a2020202020202263757272656e6379223a2022757364222c0a202020202020226d65746164617461223a207b7d2c0a20202020202022737461747573223a2022737563636565646564222c0a20202020202022636861726765223a202263685f31222c0a202020202020227061796d656e745f696e74656e74223a202270695f31222c0a20202020202022726561736f6e223a206e756c6c0a202020207d0a20207d2c0a2020226c6976656d6f6465223a2066616c73652c0a20202270656e64696e675f776562686f6f6b73223a20322c0a20202272657175657374223a207b0a20202020226964223a20227265715f33222c0a20202020226964656d706f74656e63795f6b6579223a206e756c6c0a20207d2c0a20202274797065223a2022726566756e642e63726561746564220a7d', '2027-01-02 18:43:54.500094+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.refund.created');
INSERT INTO idem.records VALUES ('remindlobdscijtq', 'payment:next:8e447707652a400038fc2db0a3d497b902359ff9', 305831548677547030, '2027-01-02 18:43:54.712841+00', '2027-01-02 18:44:06.712841+00', NULL, 'first/payment///next', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e86e1b5d0cd65e7681ee285f0', 2497093910180338875, '2027-01-02 18:43:54.655997+00', NULL, NULL, NULL, NULL, '289e1a1c492a0278eb61a759b3f25f66', NULL, '\x7b22666f726d6174223a322c2266696e6765727072696e74223a2230316161316631376266393663343264396535653036313966653835326463323861222c22746f6c64223a5b22617574686f72697a6564222c22737563636565646564222c227061796d656e742e64697370757465642064697370757465206f6620363030202331225d2c226c6173745f6576656e7473223a7b22223a223132656362303361663661393463333035373762353833366331353338653862222c2264697370757465206f6620363030202331223a223361666639653563383864373035303936336633363961376538393964323838227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3533365a222c22736f75726365223a2272657175657374222c2277686174223a226368617267652073656e74222c22737461747573223a22696e5f70726f6772657373227d2c7b226174223a22323032372d30312d30325431383a34333a35342e3534325a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e7420617574686f72697a65642c2031302e303020555344222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30325431383a34333a35342e3535365a222c22736f75726365223a2272657175657374222c2277686174223a22636170747572652073656e74222c22737461747573223a22617574686f72697a6564227d2c7b226174223a22323032372d30312d30325431383a34333a35342e3536335a222c22736f75726365223a227265706c79222c2277686174223a227061796d656e74207375636365656465642c20362e303020555344222c22737461747573223a22737563636565646564227d2c7b226174223a22323032372d30312d30325431383a34333a35342e3635335a222c22736f75726365223a22776562686f6f6b222c2277686174223a2264697370757465206f70656e2c20362e303020555344222c22737461747573223a22737563636565646564227d5d2c227265706c79223a227b5c2269645c223a5c2270695f345c222c5c226f626a6563745c223a5c227061796d656e745f696e74656e745c222c5c22616d6f756e745c223a313030302c5c22637265617465645c223a313739383931353433342c5c2263757272656e63795c223a5c227573645c222c5c226d657461646174615c223a7b5c226964656d5f7265666572656e63655c223a5c2232383965316131633439326130323738656236316137353962336632356636365c227d2c5c227374617475735c223a5c227375636365656465645c222c5c22616d6f756e745f63617074757261626c655c223a302c5c22616d6f756e745f72656365697665645c223a3630302c5c2263616e63656c65645f61745c223a6e756c6c2c5c2263616e63656c6c6174696f6e5f726561736f6e5c223a6e756c6c2c5c22636170747572655f6d6574686f645c223a5c226d616e75616c5c222c5c22636c69656e745f7365637265745c223a5c2270695f345f7365637265745f73696d756c617465645c222c5c22636f6e6669726d6174696f6e5f6d6574686f645c223a5c226175746f6d617469635c222c5c22637573746f6d65725c223a6e756c6c2c5c226465736372697074696f6e5c223a6e756c6c2c5c226c6173745f7061796d656e745f6572726f725c223a6e756c6c2c5c226c61746573745f6368617267655c223a5c2263685f345c222c5c226c6976656d6f64655c223a66616c73652c5c226e6578745f616374696f6e5c223a6e756c6c2c5c227061796d656e745f6d6574686f645c223a5c22706d5f636172645f766973615c227d222c2273696e6365223a22323032372d30312d30325431383a34333a35342e3536335a222c227265636f7264223a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a352c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3533365a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3635335a222c226361707475726564223a3630302c22726566756e646564223a302c226469737075746564223a3630302c22726566756e6461626c65223a307d2c227465726d73223a7b22616d6f756e74223a313030302c2263757272656e6379223a22555344222c22696e737472756d656e74223a22706d5f636172645f76697361222c226d616e75616c223a747275652c226f66665f73657373696f6e223a66616c73657d2c226b696e64223a22737472697065222c22747261697473223a7b226465636c696e655f6b656570735f6f70656e223a747275657d2c226d6f6465223a2274657374222c2265787069726573223a22323032372d30312d30325431393a34333a35342e3533365a222c22657870697265735f62795f64656661756c74223a747275652c226661637473223a7b22617574686f72697a6564223a313030302c2270616964223a747275652c227265636569766564223a3630302c226469737075746573223a7b2264705f31223a7b22616d6f756e74223a3630302c22737461747573223a226f70656e222c226174223a22323032372d30312d30325431383a34333a35342e3030303030355a227d7d7d2c226361707475726573223a5b7b226964223a2270617263656c222c22737461747573223a22737563636565646564222c22616d6f756e74223a3630302c226661637473223a7b22737563636565646564223a747275657d7d5d2c2273656e6473223a5b7b226b696e64223a22636861726765222c227068617365223a22636c6f736564222c226f726967696e223a2239346532363837353562363961316463633537353039323735383262303830353337633766393331366535643437626534363539366139646363623562336562222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c227472696573223a312c226669727374223a22323032372d30312d30325431383a34333a35342e3533365a227d2c7b226b696e64223a2263617074757265222c226e616d65223a2270617263656c222c227068617365223a22636c6f736564222c226f726967696e223a2238613163633938383832313365386333343665313263313465653130653637343035613236333664306335313162336662383638313034383564616566323039222c227265666572656e6365223a223361306332623164616439356333336631343936363630366663396538343334222c227472696573223a312c226669727374223a22323032372d30312d30325431383a34333a35342e3535365a227d5d2c22616c6961736573223a5b2263685f34225d2c22616e6e6f756e636564223a5b7b226964223a2264705f31222c22616d6f756e74223a3630302c22737461747573223a226f70656e222c227375626a656374223a2264697370757465206f6620363030202331227d5d7d', '2027-01-02 18:43:54.536+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('thinglobdscijtq', '7f9d5dda6eb303dccb9d8afead5805e7', 714027669020836311, '2027-01-02 18:43:54.662116+00', NULL, '2226-11-15 18:43:54.662116+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226c6174657374223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c227479706573223a7b227374726970652e7061796d656e745f696e74656e742e737563636565646564223a22323030302d30312d30315430303a30303a30305a227d2c226c616e65223a2235326636336531363562396635646638222c226576656e7473223a312c226368616e676573223a5b7b22646967657374223a2238383930333464376665623135373661222c2272656365697074223a2261656535373563386162636361633761222c226576656e74223a312c226669727374223a747275657d5d2c22646972656374223a7b2272656365697074223a2266383434346566316131356663353731336337656238663561656535373563386162636361633761222c226576656e74223a317d2c226e6f5f64656c69766572696573223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('backfill', 'eventlobdscijtq', 337734804114688971, '2027-01-02 18:43:54.67178+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a22613461663336626362366231663237346135383863653231393933373134313962333761626661622d3030303030303031222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('backfill', 'hooklobdscijtq', 8667134482666710644, '2027-01-02 18:43:54.67178+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2266666339616165313637336131376433333533353431366539306239356331333733646334376563222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('refundlobdscijtq', '8e447707652a400038fc2db0a3d497b902359ff986e1b5d0cd65e7681ee285f034a904fdf14de4ab6eaaf4a6', 6466588455273744180, '2027-01-02 18:43:54.681081+00', NULL, NULL, NULL, NULL, NULL, 're_2', '\x7b22666f726d6174223a322c22746f6c64223a5b22737563636565646564225d2c226c6173745f6576656e7473223a7b22223a223635316232303234643333633066663138376331643461643465373630336363227d2c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3635355a222c22736f75726365223a22776562686f6f6b222c2277686174223a22726566756e64207375636365656465642c20312e303020555344222c22737461747573223a22737563636565646564227d5d2c2273696e6365223a22323032372d30312d30325431383a34333a35342e3635355a222c227265636f7264223a7b226964223a22726566756e643a7061793a636166254333254139253341313a706169643a313a3a72655f32222c22737461747573223a22737563636565646564222c22616d6f756e74223a3130302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2270616964222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2272655f32222c227265666572656e6365223a22222c2276657273696f6e223a312c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3635355a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3635355a222c227061796d656e74223a227061793a636166254333254139253341313a706169643a31222c2263617365223a22227d2c226661637473223a7b22737563636565646564223a747275657d7d', '2027-01-02 18:43:54.655+00', 'succeeded', 'café:1', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '2aee0f9a0f3293ae255bf4b111b75c2378d3b37d-00000002', 8274813046554679718, '2027-01-02 18:43:54.70164+00', NULL, '2226-11-15 18:43:54.70164+00', NULL, NULL, NULL, 'eventlobdscijtq:f6270b19b5c971a93e9ccfd4eec0466b', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a6636323730623139623563393731613933653963636664346565633034363662222c226576656e74223a7b2274797065223a227061796d656e742e63616e63656c6564222c2274696d657374616d70223a22323032372d30312d30325431383a34333a35342e3538365a222c226163636f756e74223a22737472697065222c227374617465223a2263616e63656c6564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2232616565306639613066333239336165323535626634623131316237356332333738643362333764222c2273657175656e6365223a322c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2264313230623935356437633061636339326565616638633866373761343139303438373737306663356661353866616330616366643465363939633431383633222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a34333a35342e3639323734323232345a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a34333a35342e363938303532385a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3639383035323836315a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63616e63656c65643a31222c22737461747573223a2263616e63656c6564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a2263616e63656c6564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f35222c227265666572656e6365223a223338303639386334306138353663613030363430306335613433383339653432222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3536385a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3538365a222c226361707475726564223a302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a307d', '2027-01-02 18:43:54.586869+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.canceled');
INSERT INTO idem.records VALUES ('eventlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e-00000002', 9166067555731329440, '2027-01-02 18:43:54.70164+00', NULL, '2226-11-15 18:43:54.70164+00', NULL, NULL, NULL, 'eventlobdscijtq:12ecb03af6a94c30577b5836c1538e8b', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3132656362303361663661393463333035373762353833366331353338653862222c226576656e74223a7b2274797065223a227061796d656e742e737563636565646564222c2274696d657374616d70223a22323032372d30312d30325431383a34333a35342e3536335a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234383730356562663734323466393062656433636635636230303131666233393531396138323265222c2273657175656e6365223a322c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2238373236633962656434363936363731343163623465633635336166353737393237326463356566643830306634363061343033346238613564383066386435222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a34333a35342e3639323837333037365a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a34333a35342e3639383938363738325a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3639383938363833375a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a342c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3533365a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3536335a222c226361707475726573223a5b7b226964223a2270617263656c222c22737461747573223a22737563636565646564222c22616d6f756e74223a3630302c2266696e616c223a747275657d5d2c226361707475726564223a3630302c22726566756e646564223a302c226469737075746564223a302c22726566756e6461626c65223a3630307d', '2027-01-02 18:43:54.563414+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.succeeded');
INSERT INTO idem.records VALUES ('thinglobdscijtq', '27d8f5cadac1c1bc70f1d9dc6df4f65a', 2153608062019951052, '2027-01-02 18:43:56.31978+00', NULL, '2226-11-15 18:43:56.31978+00', NULL, NULL, NULL, NULL, '\x7b22666f726d6174223a322c226c6174657374223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c227479706573223a7b227374726970652e7061796d656e745f696e74656e742e737563636565646564223a22323030302d30312d30315430303a30303a30305a227d2c226c616e65223a2232373735376336656531376138643961222c226576656e7473223a312c226368616e676573223a5b7b22646967657374223a2238383930333464376665623135373661222c2272656365697074223a2237303864623938643633313931363137222c226576656e74223a312c226669727374223a747275657d5d2c22646972656374223a7b2272656365697074223a2235376365333933336466393631643331623437343164396337303864623938643633313931363137222c226576656e74223a317d7d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'e7f0ab6707f04049087cdd40f709ae69958c9b51b724c802', 4605567981971578747, '2027-01-02 18:43:57.889416+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7ca389b07d3b4592d9a26894650223d8201a16ba47f89b1d75d22585785090e34695c40b04d973dae5feb485e32a8820ab2c319bb7fdec83757bd8188850b1aff053661e39a8bdd84d2ab8e6cf56b738f42707e22f6dcae5b1468e981839eb95163a10c460e706b9c3fe3266aac4d1e4a24c9163', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '48705ebf7424f90bed3cf5cb0011fb39519a822e-00000003', 8980693566446254840, '2027-01-02 18:43:54.714747+00', NULL, '2226-11-15 18:43:54.714747+00', NULL, NULL, NULL, 'eventlobdscijtq:3aff9e5c88d7050963f369a7e899d288', '\x7b22666f726d6174223a322c226576656e745f6964223a226576656e746c6f62647363696a74713a3361666639653563383864373035303936336633363961376538393964323838222c226576656e74223a7b2274797065223a227061796d656e742e6469737075746564222c2274696d657374616d70223a22323032372d30312d30325431383a34333a35342e3635335a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2234383730356562663734323466393062656433636635636230303131666233393531396138323265222c2273657175656e6365223a332c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2264616239326366386231396235316361326366386236393733303463393338303436653964353961613639643230623432376538393235653138353637373035222c226d65726368616e74223a22636166c3a93a31222c2273746172746564223a22323032372d30312d30325431383a34333a35342e3730373334363230315a222c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a34333a35342e3731343430393437355a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35342e3731343430393534335a222c2277686174223a22646f6e65227d5d7d0a7b226964223a227061793a636166254333254139253341313a63617074757265643a31222c22737461747573223a22737563636565646564222c22616d6f756e74223a313030302c2263757272656e6379223a22555344222c226d65726368616e74223a22636166c3a93a31222c226f72646572223a226361707475726564222c22617474656d7074223a2231222c2270726f7669646572223a22737472697065222c2270726f76696465725f6964223a2270695f34222c227265666572656e6365223a223238396531613163343932613032373865623631613735396233663235663636222c2276657273696f6e223a352c22637265617465645f6174223a22323032372d30312d30325431383a34333a35342e3533365a222c22757064617465645f6174223a22323032372d30312d30325431383a34333a35342e3635335a222c226361707475726573223a5b7b226964223a2270617263656c222c22737461747573223a22737563636565646564222c22616d6f756e74223a3630302c2266696e616c223a747275657d5d2c226469737075746573223a5b7b226964223a2264705f31222c22616d6f756e74223a3630302c22737461747573223a226f70656e227d5d2c226361707475726564223a3630302c22726566756e646564223a302c226469737075746564223a3630302c22726566756e6461626c65223a302c2264697370757465223a7b226964223a2264705f31222c22616d6f756e74223a3630302c22737461747573223a226f70656e227d7d', '2027-01-02 18:43:54.654568+00', 'done', 'café:1', 'stripe', NULL, NULL, 'payment.disputed');
INSERT INTO idem.records VALUES ('backfill', 'req', 4073714505507484017, '2027-01-02 18:43:55.379489+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x7b226166746572223a2264646434326664633463363561633063386230626437626166653034303439656364313931383634222c2266696e6973686564223a747275657d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('relaylobdscijtq', '27757c6ee17a8d9a-00000001', 8788609507951559773, '2027-01-02 18:43:56.326163+00', NULL, '2226-11-15 18:43:56.326163+00', NULL, NULL, NULL, 'hooklobdscijtq:57ce3933df961d31b4741d9c708db98d63191617', '\x7b22666f726d6174223a322c226576656e745f6964223a22686f6f6b6c6f62647363696a74713a35376365333933336466393631643331623437343164396337303864623938643633313931363137222c226576656e74223a7b2274797065223a227374726970652e7061796d656e745f696e74656e742e737563636565646564222c2274696d657374616d70223a22323030302d30312d30315430303a30303a30305a222c226163636f756e74223a22737472697065222c227374617465223a22737563636565646564222c227374616c65223a66616c73652c2264617461223a6e756c6c7d2c226b6579223a2232373735376336656531376138643961222c2273657175656e6365223a312c2264657374696e6174696f6e223a2264656661756c74222c226f726967696e223a2266356137386239333737393463623932376563313166613939653961393633316564613864346363303934313963393839656164303030646564663736663130222c226e6f7465223a7b2272656365697074223a2235376365333933336466393631643331623437343164396337303864623938643633313931363137222c227265736f75726365223a223237643866356361646163316331626337306631643964633664663466363561222c22706c616365223a7b226174223a22323030302d30312d30315430303a30303a30305a222c227374617465223a22737563636565646564222c227374616765223a367d2c226669727374223a747275657d2c2273746172746564223a22323032372d30312d30325431383a34333a35362e3331393531343538345a222c226661696c75726573223a312c22656e64223a22646f6e65222c22656e646564223a22323032372d30312d30325431383a34333a35362e3332363034323838375a222c22686973746f7279223a5b7b226174223a22323032372d30312d30325431383a34333a35362e3332363034323933355a222c2277686174223a22646f6e65227d5d7d0a7b226964223a226576745f646f6e65222c2274797065223a227061796d656e745f696e74656e742e737563636565646564222c2263726561746564223a3934363638343830302c2264617461223a7b226f626a656374223a7b226964223a2270695f646f6e65222c226f626a656374223a227061796d656e745f696e74656e74222c22616d6f756e74223a3530302c2263757272656e6379223a22757364222c22737461747573223a22737563636565646564227d7d7d', '2027-01-02 18:43:56.31951+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('effects', '2ddde47ed4a310e241ce52f579f4811766e983a1e52755bd04d3fd8813cef5e2', 8299273684421453116, '2027-01-02 18:43:56.336547+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7cf1519d61109f99aaf6820d279e63c0f490039f4ffb678ae53c67396e8710cc770e004943bf76c0e9c57b66a589d920b2c82b2dbb0bc1126d14b79787d8168e8f90cb576c64', '2027-01-02 18:43:56.336418+00', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', '60a5a1a7f1cbab91637a6de2edbc810b7aaef97c', 2356287589880216691, '2027-01-02 18:43:57.87257+00', NULL, '2226-11-15 18:43:57.87257+00', NULL, NULL, NULL, NULL, '\xe25bb20a7c48e43fcbe25376d6a2ba6a25b95667e32e5cdcf99df2ca72bd39b7bce0841092391d826df5ddb8e30db316fa2be0101b9996320cf465ef1b600a387195c6a4d9165893557dce7f02a281fdb1206ba7e95a42ef431605ee71e608d0824fa0c6f92abe7f47e1e3ed5dc49d6a4c055ae509ec0a48ff3338cf5954a050089a215b80ca1deb052523032c00638e9f883438541deadcc7f3b70657139dedac2d3aa123515b8a89fe107d5db2e1d2f103020d0c575c5fc9c83bf145289a94a0bc5aac3952ef9153d2cba1e189bb19f787bf614b8a587a4c83191efdf393cc3577d74b0b796d12cce3e7c13a1164e08a2598fac95ef37775c250260ecc373747190b0cffd499f9951fc3a58f2587a0ae24d3cdef7a250cbd8611c9af3b81c3322b1d06c83104aed95d568ff90a1e461da73fe92d23f77a99a7c7b2925ab17f486d564f3afff43c1540a68d8f9e1b099327468ca6901075d18fee3c349c0b4bbdad4d1f4aef430a0397fa31b8fc4e5a735b2280d13aba500e522b88e96f0e7fa6cd052573cfe6be0d5b23390ac183aa21746ca07a2865f6aa12146d9c8a4f4c4c7c69389d26b8e063d8d77cb75201e6b35542b0d76966750ddcefa8d6c870947a5b2225c7a2f732c9e83faa50b8fda5e673ef47c4390aca161340bf4fa0800182cb32328faaf2060a58d69add259047e214deb55fe8a1767a6c0a09f1150f336b98c355763e3da63f0d0498222f53ffd0c9a85cc8750d8b5fa960d89a30a9d3b0b6eeac3cd3f6c3682920ee5223c85667da8943df7807cd32cd926a33985f9475c8a1f239f2bd8a0cb02214d7d0611ec31f51dba8bfacc76fe0ad90e5dd4c822eae646c339178529124bb665c2e544b7e9aeeedf7652ad9cede1debd438cca180735784bbad0300c946ce7bb2caa68b0ccaac2dbc7e44a813248573004954bb03efcd650733d346dc2f79c7c79306f4525e9b0bff45f42309fe01059ae9bff42941f648d58b383a4e93d734ce3447190662d1b5f6aad091283bcce35913772c3b35efe7bcb676b2e5a23c8c85d1a18d7446837cbf622f02167bd23eb0521c9e42182cc542be80b729de21fd8237c22dcb8d105114c6b67e36440c7e9d44f097e0c55fcfd40acfb4ce3868987aaaef408fc48815fd67b132513ecf3338d0fb58ab7082e93a9174fdff7e02303c9aa3f3f1148d15495a1af8d6b91cdd775df5e0b6654ee68183c10d591a3717ce6c6ed330f03918bd960633e8874b82c0c084764ff6bd61a0abb262ff1d90', '2027-01-02 18:43:56.342028+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('relaylobdscijtq', '467c2e3082d29b25-00000001', 3398293049443062643, '2027-01-02 18:43:57.873954+00', NULL, '2226-11-15 18:43:57.873954+00', NULL, NULL, NULL, 'hooklobdscijtq:60a5a1a7f1cbab91637a6de2edbc810b7aaef97c', '\xe25bb20a7c3505aa42c5c39a07c9b4aa19c34583041d533202e9984ddb509f2b0891fd0ef9bb15663b9ea55e168fd67aefc1c679a0d340d2a3bc9fc8fd5b4cfbf4f9255dccf658af9ae17055f8c59ebfb0f9d0410381e175daccdd653b01d38592c90d374e3187c43e6e57317bfb0c2b02040f06948d6b7c7ad17f9699b4c1b3ac5aec7675885c81f2c3549e4f9d2e498edbbf2d48b5749e08b4bdea1e2c09a54babfbcf8ab07a45f6cf232f2ceac0af461f54c916e4d2275f9a9fe972b0b755ae400167ec6051af61ad63117c4549b97feed3313ca86d3aaaf846cf4c3a8a74d105ebf939ce335f7b365f40cbf660e1847d51b11d8f9514d1e555881a52f8f3f5615490093aa0db62c0f989691a5488918e22fcb5f3df7f6465aa8bb4522c9723e8bf3b101c0da310d723ed9a0b3ac251f8b89af56debd2960f175da7ee5fa27520d51f94248836534abb52ac861c6e92ee84d8bd0556e06790a024ff3ee9c148413a27775a21dc8cac37b5d0bb867ba7ad64dda7e46d25445b4dc03ef5313877e40e4d913a3aaf22a36423cd6fbf845e7ff2e8367110093b87e71895cdd5c32b8bd24a7988d11693cbba95190d95e8c1d29a9eb0924d8a8362d9abc056252429292586ec3a3a2e80dd211cab5ae0d512cab357af8f6c28ef210bfe43b9f356f57d378f621ec84dacd4fafea93009fcdf30d6eb29040e5bbf415c999a32f18b349b6b9d2542b785de36c726ae133df3acd05b2ed1512cfd2630ad31eb2b340300149c60e841927f7f093195f5da619d9898154b6d86fd8d54532b6e9114cba390ec7f7d9f36e5cb8ac695cfd6de303b77db5be4a80c7344255e5ff69a9777132292ca2fba2b7930a201d4f6672d2ac86a911d1e31850918c0243426857895317d50567ab87eac98e2ddae9a72993a5a17539890186f2340669698c0a5b92a91cf42ecb069fb937da1d75020b79e490cdfbc2585c85260b273fd4d80eae8783063d7d972e48fb979e00dd768eb93cede45c0d64f1c6155679ab6065a88761590db5d4030369696d8c6273d791b02b77f5587dcaed719de990ae5b28679a132ed81c79100e962c20c078701ac4f6609b44d7f0423ead09f74be3fdb492f571abf8c585f2c701dcb2dd05040a6cad9664548ea032989e6a0ff2802009a9f93b5ff38cf2d798047e66e921dded99aab7c1ef525ae0747f815a1794712e3c74c9f4908e8e9c999b410d97abaec3e216044d27f6c0a275b2892db1d569b13751941708f2b6d43e785e68780f85f1e52e2f05c8bd3bb36e32c8d40705c07f767e2c91458110a77d62c5ded4bfc9f23446e1094c256ace565f133368ec7473cfddf70a582ca72eb8ece4a5d7854014a', '2027-01-02 18:43:57.871185+00', 'done', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('orderlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce2', 2287718379999753270, '2027-01-02 18:43:57.894805+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7ce573329e7c15c5551f8b4346752fe450738c2980752b8d3170bc7ee1732d7ad16f9fa10db4543f227802b71101f6866d7283105eaa16eb5249fe152103f5872037cd869415cae000306a84625cb89fac0053f4f7165412c552636cf2ff2634ce', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('paylobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce286e1b5d0cd65e7681ee285f0', 7263476598438233963, '2027-01-02 18:43:57.894805+00', NULL, NULL, NULL, NULL, 'e325155170fca517a25a43886b3c7d50', NULL, '\xe25bb20a7c512dc0a493173db5f483739e79293a305e208b70f495582196e30a06e5b96cd23fe65a68a43425253d9b9daaa31cc5116200ecce8be6169ec51fdcf4f134999708bf9d7bd1fd9c0e326f0c949c11ecd1285e54923ad8beeed9d38790ca5e03e98d1dbc2349aae2b40dd84e198f3747a6a0dbcd5bd313605212bf5b5f4d8e3a0f4d958eb0415c55ad51d085bea823f66cd32b67b7f1930d5d70b3ce70ce6cbcd11a37f43b77776bc17e59c54c2c7dc0d413a7e7dd1d59e01059c8b40b38727e3d2314fbb73bf663b865c90b97f8a6b8c592e7a37c92987fb286e66a3f9fcd8ed5ae3c5f1cb33b439730aa87a365deefa1cd149c2f19e5275a121a0d9d2a3802713bcd50e6cf1e8f30cf3bfc4cee625b70404edaae23801e53b3d826f4737c1f1c7cd05329055a9614e2058ed04ecac0825fe4f8d6508555f1afc90a27f6cd9be9d36bebeb7128499582fc5ceef32b1242111b97804e7aece9fd11620a19fc257081ce5fbaa1d6816fe4032528e39c177bb6774005018f5805fd16c2c1531d21f2bd0650338501a60e672c6b808b893958c75c253d7864a0eb4d8d83076650ce08bc9147b84672eac90707a57e63c8f0b36c922516ccca03a834546c9417fc4bf126abcf418ea849bd1ad457711d20df21e89a54dc266b98a3abde13e2d032abc5b4312e9ae48b3cd258fae4a10db31c7cfab6449b4e603c19331ae125e4a5c3769e3171e580df24e4c9f72c782bf40282264a06464fea4df465f98ccdbffc23612479636a4487a91b5f292736fc7b7869db28cbc8f80c1d78820f33b6d35cbdd321b0eec40feac1fbfa28891723f5021510f018ab1e6f22bb2f50b08de3e31925e2c76b12037186ad8393ce8e21e6beaabe76e02d1591fa8591fc9a5be0c4e58a335044b076f84255aadf7dd60f70d8eeb2f66a41dd0b3b73cefa52c8c6edbeff4b4d6b70704c154d30e78f1af50733e03fa6b63f832d165b48a4fad23918609462d509e835951384300efdce99adb2dd1898e73e5aa336d7f687edd2a3224f0a5236147c435ec4d9c819c79f2dcd2de7b64f12ee9a785b758747f1885236b20dc40ca83fbbe0522efbe4f61079d10fecc868512d6cbeaa6be637a4fdc47fb8c08f8e3fa2250a64b377815e90ea4eab6917024b3ba752cae1017075e6615d1308ecbcf11c181901d14e56817b760cb2dc7fc1420c9f4860f21b3d0392204386451fb4f896b75b51b497eeade44aceecef837b0154d34508c610f7d7f062d9e57a729d6fb04354a2bff36d72bb221a1b34344843ca90e7d0da3a82fee4dcbc58e65b877f48609d672bd8f76e7093ed9e972291b0c5698b561044328d2954eecf6127c152e6969c0700220738ad4f240f513bfe15dd0894934cf4f885258ddfd57af98f0487e8efff2cd37405459b5efa3104', '2027-01-02 18:43:57.887+00', 'succeeded', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce2-00000001', 1376614055307506387, '2027-01-02 18:43:57.890242+00', '2027-01-02 18:43:57.890242+00', NULL, 'first/default/stripe//payment.succeeded', NULL, 'c9d809a19d33377223c0b1e6f23290ec059ecce2', 'eventlobdscijtq:9d537d40c35bec6ab16d1bf720df93c5', '\xe25bb20a7c400f91214e34a5bb646c77ca24b87171d5b7a94a6db6058b8cf3006d3b612cc085559a05334bebf3288dee0ca85d3442c00cb6870a472e7b2ef9467884bbb50e307491688dd7ef74a414d317512b1236da608d72e12a24aa19dfd1281ac6bba54f94f42b5e4ac1adba31c7fc656e99c74761254fd0c3080b0d532b55f73c1662af953b1e1779a0c7e682caadc3cf463cfd26ee72da3adf590ad283fc3fa900f714bc171557607c04f6ef42dc4cf1f2b2548b70acdfb5e8ffb299de3371c82ff1cb263241f75fc3b5eb7b2248716b9040073e1377f60a64491bac0cd12972892e49245103cce7eaa945ba846b05fb5bc5321b0adfc572f43feda3b3cffcf199910521b08fa02cd838f72ac5522d95fc7ffe998af03fdbc6c6579a3a616c7c49a214852d7d69b8c787da76bab34e8642425d9cd477454a4ff903430738f56b220ccc1830b0320682069cff59debf5ee8be764328605a8567136563ea3492d348232b516be0af606010b94e289003e480cdf88142e95ca1907cc091aa79a32ddbaa7a8375d3914b4ea5ce0a2a0b968773529f0dcc497aecbaa451647efde87ea7419a3215d2860ad752fda05759ee0d623d6b515f9ef2a9945d16edafea5e54e3fc642ea6881b00654d6d35c2c3c71ad4a535ad8c1748901147d417f289e78a67d8318a7849703ae0724b7f9419a27d4c90c74c5aa507d9f8de743873adcb03dd75130a5ac0a2b8ca11ca504a8baa5b6a57ca2369e58cc45da89d3a8ec7e4a5c8a8be7b68a4c6a1bc5b563979e1b4bd010d6d9ea00c40b71cf3aeb9aa837941c573747a0bc3ac212b516475979ee58443fd83b2fa735b604caa23c82e787347986914700d7516bd4c46e36fa69d4c054b610500a601631051fed68c58af0b4ca72556ef8b8cf5e0b5652b90b5ce4a89ab106350de529babd9957ec82101fb4e58428965fef0393602c786309e0795d2b61e7685831cd3c5a23ee9477e24d1d299acbeac953cdb4f511ffc102304fbfb0fdebcd165b21723033122a91ca6a26c4283b54aa15e76db91d9f5521637a3f5b60891ddb814ad85ee3deee34d1794807b7209883ee092780b78b2ec9ca62e181a5b627ba1b722b7870f462d99f106c90c2c0b702d4f656ab0cee623936e268024792e9942bab93be37721ab9fbe64faea2ef4de097b809e50539fcd2c5c47c08aba2fecce49d97f9152', '2027-01-02 18:43:57.890014+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '60d6ddbe0569264e7d0b58331ee27585958c9b51b724c802', 7652083233236176955, '2027-01-02 18:43:57.891842+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c08a4528650516657e41b0cc4a911bdf381c7590297e4793f0ab142858473bbbbcda31be72aaafbbf5eaf6d1b38e6633c685746fc3dcc1e46e287896385b58270730faa186302210be34e5d2f8598fbc647f89b144012b482da0566ed14b2ce6bc644ae0c30b803c7fd852905ee28cd46e2e76d', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce2-00000002', 1543597567302006578, '2027-01-02 18:43:57.894805+00', '2027-01-02 18:43:57.894805+00', NULL, 'first/default/stripe//refund.succeeded', NULL, 'c9d809a19d33377223c0b1e6f23290ec059ecce2', 'eventlobdscijtq:5e8df2d668a0ffca727ccb8b1a6475fe', '\xe25bb20a7c0d4c9d2f11919f3be6649f817c6286be33bf4c7f8b3907f4e70c38a548c5fc06061efd8d899e712df43cf7341bfacc636e4741af8a3f19e4b6dbb13b7f52d1b868ea515350041d58c9e4e04686801c83b5c3829ffe5208777fa322632bc1ee8b5c826da83e2bf4a874523ad377d078d6b5c8c29e703d520fb8d69471da3a34ef85f58b4ac5134b2816d0e5699a301cbddb152ba59b8a8620f197a67c89dc55e9ed8cd5ea3a05daefb35c0e17e8063a1681d630c60891bf6ef2de6da85d4c893c2a56deffcb2845521a6f92ecad3391fac57222ad32efd32fc87cf21593a54a214a68cea08e6db8be840349e9a4d81d0beeca6c0deac68166aee2b9a51d7f863d931f256f66e5530a2178fb92b406f7d465bac410ec41bf9f50744d49bd852cdc88d6ea9d04c33772a24f4a1bf96c10e6b6fabc6c32a30f6effe39feb3ddfe527d657976cd1c75bc084c6c68c457e15d3eb673ef63f948c8036cc4134f05fd43b354beda17e96df7d0d5b37b89949946a2299a68d7e7538eae25ab78037b4cb5cf3e604c2151672545e263353474f9ec45f9bdd5ec895787613ffa35c569a9f6dc739284fb0b9caccdd00889caba86c6c639164178608bf42028fa0535aacfdf7ced2fc8d84b2220d5c6c5b3eff12ed040f9dcc271c8b091c6c2fedede81130d001fceef8e2feb473f998baa91f84475c5aca313ca274c7207c48bf6d687e533095921d87a2f8cdefc5e1917a847c58a6cb0539f11a34f458d7029dab5c8b509fafb0947373c9872d12fc84ef07f93b2d4cc95a753d5acc75b7212859a7c8a6408d3f97a6cbca4877e9b6f9c1985ab8f9ae78f92af13cf7a8e71af9f35d722d23953e728faa82488d318b79628e1d4b3abcf360c7358e1b0cee52313d837f67e2d16c9260697bd7884fa46e03f328eb7e1ea81f04cef64b35a994bd5c5ab7891f870641abbf2b3557d353cf00f6e4fd0f8d083e9c1fd37dab6959842e220fb413f07ef9f0419bb7db6b5f13f5613f2cdeaf68bfbf0a0182d111cefdc47b1275f7ca3ec9a90cd77ba205444568e919f60e25ea2fdcded20df3453fce7280c6a6d3b97bbbfe6d66173dccc9b249551a6c35d925748d49b3e5c1e228b1f1673c5e680b1d64c3b911cf01cc5a0be259ece0c61b0c871070227453e1383e12300ed70d18c86f3a7979fd3cb2f22c3a4cf7efbf48990434626c329b4ea3a9', '2027-01-02 18:43:57.894473+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'refund.succeeded');
INSERT INTO idem.records VALUES ('refundlobdscijtq', 'c9d809a19d33377223c0b1e6f23290ec059ecce286e1b5d0cd65e7681ee285f035c58467f12dd83c5e526d6e', 9177481482028668866, '2027-01-02 18:43:57.894805+00', NULL, NULL, NULL, NULL, 'ca5f68cecd7eda4ee328cfa093fda378', 're_3', '\xe25bb20a7c4ad59ec0f7fb708d846ad4f5d36da2fd2b7dfac4e97487f7616a66d6fc16a39ba665065ff69ee7f8ccf2887c61fd533c70ad3d0bdf5a0d8968c7c9b00a8bad43ea3eb3c1b594f23a1fba4e8aef9775d635484c19387759e6b34b1c4ac7d2682fff5e9b9de811e6e27f9cfe73fdc08483e2cfb300952e9ecdd62e508ff412a43af6bb5b3fae1680f28b49c809b3376f4f291ca8f11efa9d7811af1812c1350108297510f1b843ff68270dfa5c5362db7d428eeb628faef96f7a892483d3d1a24d96a8bf217e44e085d1445bb576a591e14f908b0c0884a9daea09eb3b44101d2de3e30e1ed40ef787cdd68d7ce30da9aa031aa68f9be76efabbc0b5eb619d4e83d30c62fd5803a0730a92b35519eca9da14c92a0166b91eb0e72259e747785bb7645fb1803bb7e9d6528be7674c9f8c171d0db405a04d0034aba019f06b1c8466ddeb391a441553b0ae141140cd0fd1ee76cf1dad71573594f82564859dae019780af54b5b272eaa711d0fabbba0f0fc421a552a3da1d47118ad429fc5bc4c24a36e6c6b7d53c1704a1f23b68a36ac330156c1c76190606fda13c1aa31adf63d2d7fade88514a14f9c5bd9203795f182dbbc7968e6e95ace8f553e98058e66f223c394770e973df39d30bf2d7de113777b303705671ec682823ff13c5f2b69a83e10db4661816cc95773be2984a8443e8c8f63850599721dde2ecd8ab987e783d8e106a0b50187d3ad47015e80a5b201b9395596cdde3f3283b67c242ca0c72f3d06dec458174680502b3e8b04e072d21991cb4fee7e1df9406d8ccaf12a0a631c19fc28a9512cf14ea25bd30510e18651ef6ebdb418f59fd828922dc3765d3af547fcb19435e78fc29bd0c38186146a55350cdd2a86b5e6fca92f0fae4747631fd8d184d6508df3095b775e8ef10f2b09141f7ca3d69892e4d686fb5b48b5d1dc25189044ff465d5d4172dea4e51a07b36e69e0d52c4edca54f76586c2564b53934cd0', '2027-01-02 18:43:57.893+00', 'succeeded', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('hooklobdscijtq', 'aa6a08fe606404c49c04fe2e86218109153c328f', 808239118431850002, '2027-01-02 18:43:57.896594+00', '2027-01-02 18:43:57.896594+00', NULL, 'first//stripe//stripe.payment_intent.succeeded', NULL, NULL, NULL, '\xe25bb20a7cb15005bd58ed412b5843a4514e2a4a3e0b9c6646883ae385056c04be831300109a7adb607e4fff37d5971f0b46af6eb821a628c7654d1d7c74886a23dc6ec0fe9b7bd974272a67dff3b51d5a42736158306870609f76e7e84713ee7e88b090b1bf39d78fd85d39daef6e02012afa0691eaa685d1fed03fddfb59e91c9b699353b6975b35c90c6df2666ce031dd5d25e95625e45c627782c43cc95bd2d55ea69df9c903326b63b971ad21409243b1a6c35cb2a8ba1cadb029f59742bd702b5537c2d1e030632cbb70d157a133deaaf417f1633364a5331268b6fdcbf0e6cfc71857a0eafde7a4673eb4748927a48e2b2f9bd842b4207fc90e3b9b963ed324335a89366c0e8e51ad7c849ed931ab68939c2908384a0ddfad6fb51a36992e726579377c76d0f21e01f66b8998b74d1eb581c90a2ba1c9788355d2ff5df170639c492d1fcf05af14cb8aaa09572afab70ebd658a1dfc6131dbbfa8e049b332e2fdb0d7b8805ffee0aba3cf98d25de54b5602e4f4369cdbccf9a550f0d7a822a41c82c36f6f7d4c94866ec6a4e8fb316053af50ca8a4b25d03f16f8a6a2ce5c32f5b207f8fee5f61333e9d3900ed630a51d18c07fbcaabdee2dfedba56c88761e7ac4056730a2f48f4ba832c97f0d41fc0f74a6fae3012a5c135f461b44fa69eb5a0978e91027471b5bc72636f6a541c6fbcce47cd505a82158bb0c679680b68c7439073a20e785b60964383e77e14edb3059c4a13a4b9884814a364e9ba932e066d40e39510a4b3d54b2e5442df2db2b7c1e1f462f3f4ba70c1458d8898163080b4c453cb19da292ca9ebe41ee039a37887bf7de1c4fbe8c82cbe859a4211112dce78f077083520e76b015de102ab57b2e5efd4618ebfb26b58780a5a41761d372fcd2f4b263c283155ba28dcde46be28c420cdbd930f542e2e6e7a743f6dca338dfc1b959b5fca4a3a89c2a34edd0b77c3c2c4aa59c03478de2db4d051658', '2027-01-02 18:43:57.896539+00', 'queued', NULL, 'stripe', NULL, NULL, 'stripe.payment_intent.succeeded');
INSERT INTO idem.records VALUES ('aliaslobdscijtq', '88b3ad929833e59844afefd12f750a7c958c9b51b724c802', 7417475757528315112, '2027-01-02 18:43:57.898501+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7cead56cb428eb06baab3a03de51e80c5448590cc6527f5d904b0e60f831dd0c395662f72849adfc2da42cfd131a6cae22872492834ac485405e5f3987717b19b2ec98b722303ea9079cd28581efc0cae168e59515877a64d466fec61b1c49e80f5fb0f863460e08cb3e37bc608a06b6d527ab14d4dc', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '4db9573964a9a153457a74995b239530562b0229', 6597446921581397119, '2027-01-02 18:43:57.899019+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c7fb8c474f51e7ee24cb2ba8ed9178ffff8f576041eacdaaa3879f8f4821c33318ca754262364f09a388006fd04a04a4074730d619ac4d8322af62e9d00873adf6aeaff12119eae6620dd01343806b7ae1059cf', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '4db9573964a9a153457a74995b239530562b0229-00000001', 8608335368949191013, '2027-01-02 18:43:57.899019+00', '2027-01-02 18:43:57.899019+00', NULL, 'first/default/stripe//payment.requires_action', NULL, '4db9573964a9a153457a74995b239530562b0229', 'eventlobdscijtq:36f47f6139076c1e2d3fc0f9e8664cd7', '\xe25bb20a7c0d5dcab96bb5532af3a613bec9a28803117aab742d831fe0360da8e54cde67290bf3b980e791d5b8914317190efc60fa21bc5482575b788d57fa5b9c8ee069f05f949f42a19979832ae8d081ae48e680eb9e8fe703d4a9d5d0424aa21f4ea63b0084f55f8adf2fa40961b458937955bfd3c030b558b46688744d609376fd83ee758c6d581e00bd35ad08aa5ec7ff35499bcd7fa323feaf88738d078e1f7225bca29fd939c06dc4ec033a97877a1856cef9e33bdda4fb9a60b9ef12bb53e752a6f1cc09fcab1f095e87498ce57623287fd41bea7cfd28f0d6ea138bb93c87576a49ab8040743ed5b0bb7c5ed8dd67bb73b1f72ac5d944efffe4c6cba1f7e82caaa70cf43364c129b2eef2de1b9e4638af05bccfebcf7e12886ed3b80cb45a80e3c2c6e5e9813bf4bbd5c1de7ae8079b1f50eba7ca90bc34ff54f7ac265119f371873fa1fa097b877d266fb6bde6c6cc448a0af9d26b4ff9dad2ebb05f79dcbb3f983371a7545acb7d53997e73cb4e23b8dfc00e1560ef8a5de2abff0372d5a6a74f87c4fe3d05a67bb347c6211fc6b3b5b3abfae63d94eb348f5b5a637eac9831f58ff85f8c9bcc6964fc3c51f344fe71939807d12b3965e23c7d858891f40c804d269b93d95c27925cecfd4a5c7678929b3b835fb5799acba8e098dd6476d4e12f04ee8628b3d7344b6e062320fb0722f5debf900290d20dfae22b99b951b5799f6d8a65485e57053a043c683fc7e68145b2bb7239dbb922b413c60570af7438f99e2899a65ab7b462fd6c37467e0b5ff11cb2cca1840e16e949cfa771cd00ad2b00be5443e600ae888913344c465f99c60b5a6395090a551a948b77165f2a608a7c6bc696bb4f1974e85051c95cc86765f1d2e674b9856c5295da310a78358ebe56435cea5ecc0e2f204e9ab73d25efc71b12c086270fde4b017a3056a28800fe71ed45db43e730b8e78ae185adc529bc995d0e8f74f37502e9ccdc7bc83b372bc63ebf71352532bd7066a9fffab43691a168eeea0589146619706979d8880320f5e904a2bef1d5873f9055af66de59a05bc4a205c43aa3a530637f380a1533ce970e5d692253159b7c59ad6ca58dfdf5807232f469982e71b484e5638e695f700f4fd8bbec12cea85b980479bfdaa5d7c676b401deab4d689ada6a1428914152878c9a75ad6afbe82067126d592b0381ad8afe73137002f889f1a8b5c5b4dd60f9b4e3fbd785cc638607e9aecb74af49d56986c9b8768d17319330e0fb0497478c039153564279581ffcb588b4c8b699e72b4a7f7e6459ad0ea0956eb3a79106c3bd2992b5d4d2cc1ced918436723b7586cc3d', '2027-01-02 18:43:57.898862+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.requires_action');
INSERT INTO idem.records VALUES ('paylobdscijtq', '4db9573964a9a153457a74995b239530562b022986e1b5d0cd65e7681ee285f0', 780989033914199253, '2027-01-02 18:43:57.899019+00', '2027-01-02 18:44:02.898019+00', NULL, 'first//stripe//', NULL, '6eeb312fdf489241277f2568d7ccced4', NULL, '\xe25bb20a7c554d0cbde4dca45ac0f6bae9074b8bd963508ccf32d1f0cc50114d4a7624a3f67564f13b8d0f3cf04eadb095903a6618a58574bc14019fb75f255d07abb7c2d065aabd3362c68ce71813ea4ce60767fd58184e82e65a25718eeecff974aa6df87198a502c8d9ef29aebd9483e2520500cf211e30fec565a6d92f9b635c25d3d03f2532041d14ccabfaf8a82ab9e50233f440fca693c4ef6dd7c8de24042f9b4eb2329e68c8aadc52d63a16363d9d75665a5ba8befecc651dc0ae525d23e987dd79390e898cafc95cb1c50703679a1f542182cb8d4d596148516fba7ce6edc9ee0ad1f94b2cc4e14bd0100231c2b6870607f4d110dd23d0b51f2e8e2e16e67e93aed4934822ee96ebbaef751e390a75aaa95fb6f7ef16df5ee7724a38cbe7cca6f203ef049c4b0946a928268820465d706cefb84353594be7a70cabfad64d0af26496d096eff78005718feece178c288da6d921f2f6decb7f6e24465bd7c1060ffcf7c3dd43f2f851b5bc3d2b39ea87b024492b7ebea517338c26bab4b7591b12578c23d0c027f7802110ee9e0829ed46705b60be3ba78d18fd5988339a86e674256101a9e95688d2246e15c80ea702bfb58d47031a4b719ce1bb06a3f73bd7fc44262ee4635d9b54cc20a73e0e21959e2647829f66fdb9023e742c18162f85bce077efaa2551bd8defad27364f48a0df1652fc2ff87d2cc19dd823e8f858ad5ef9ee7bcea7cd0de321ba67dfd3d10d351d7e9c907b4e9037685fe2148a379b92276253346a4e1c6af2e014d85c43a98ce38c0bb575b0711e8337822dba3ebaeb47a00edb38a90f3ffee7302cbab5755f7255dac6430f0c1da2b89dc22490a6a9c9461347d38247ed291e46e7fee480c767fdb86662cdd97e9f220f6254207db004a7d2ad66738bcfbeccb4133713a8c786bd719e7a084a27a8ab68ac978a435508f5c45d770d512d1ae208081bde96cb22979de833e614e2df87ea96d80e8b50d17f71fc38e35842c8ef4e4efbe8154f15c6f8cc9229ffa415dcd9a59f4335283f06ea568fe4427263a067106cdd7d2483ad078add1bc90a356ec56058cc7e0084f47460de596daf0718397d659c7d8306ac3f77a26c41ec1b9e948c80cafeca9ecab3e38d8e2fcd7e9990abfd46da244fcc4c96ec8034ac2d5cbe119adcdc4a82b6079b54bb1e607af64881f0676639596d92d6b429efedd7711e8e628091cfb324e16fd8b6124d0bf55f19de210d7812a2175757eb1c0f9fd7f9e3e2029b8c8d47392efff5c9a54dde4f8922f8d6536b387cbe0c095dbd0ab696dec0077f3d0fa605e4f766e9e92b3c38af459987a9523b76f0befbc26fb5c2fecf6681507adf27e4ee991134e8b4e1e0efef30579cea11cee436d2cedfc696b1be23be92dc3edd77672710c3a7b36d3b94cf57f1074332d39c5c6dfc8aa1c450d77cd45316a7ef4e0afa5155fe38bfcb0da160966f3d470bfecce6813312ec56e8d80c39fe899089e8f3836d484f16ae21ae115b364184a5c4edccfb4e79c6d9e6ff05f3a230df2d9738dba52ca59c', '2027-01-02 18:43:57.897+00', 'requires_action', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('aliaslobdscijtq', 'a205650a5624bcd4ac4ec2cd6f320ca7958c9b51b724c802', 7278537853940680078, '2027-01-02 18:43:57.901237+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c8dc074443426553c5b8a5b98c1da20667f33994b2cf000a6617054c6d192211808d906b900f5940c83ceb8b2ce37a09821d2e0523c8a9c89f4f32ca77f393cf82c0f1ab2bb375f71df93d92892ad2ca1bd05ab53e0a332312fe1fe0a6e972a0f3e0f9203c8f165301e0ffb321c69d4738d1d7a8c', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf8', 7475540161877859656, '2027-01-02 18:43:57.902089+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7cc5938aef6f36c03a654b206acd442ba2ffc7a871956db792c220e44440f5abd22419bdbee5905025520b2b8df65ae3ba5110a63c6d609300f5f4b57cb97104ee019133ec8a03cb4997e0dcc5c1a59872211fdd', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf8-00000001', 5338724552491235633, '2027-01-02 18:43:57.902089+00', '2027-01-02 18:43:57.902089+00', NULL, 'first/default/stripe//payment.pending', NULL, '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf8', 'eventlobdscijtq:bbbf8bf54e886c5de2469b420e1ba45c', '\xe25bb20a7cdfcd6fe5e41056c14c1d4acdf4526ab76dc12a9c4a12c01282dcf003cca20c3c9ab4ab46382d4fb615c9c02de160984609f8754102d81d203cc98c27be2eb1e7949d1a1e54c61d6c39515a614b4314bb46bf30e71cce5d301d07ea5e44fed73be512257c62aae6a41a34edc42a9c44e931fe725559db06fcbcdf8d91861dfe9f8ad604461c0dfa2da39580e19a6f95a670b1182708b8b92f0215cd17aabd5962e7a434051b9a176a8005a2f1889bda054257081f0a118a745c6db92f1f9ac1d25fbfe70bbee8a5266be9d5af73c48826bc68fa10c23b522f7254aad554789ebd2fe99ba95ac2474378bd7979a9ba841ad9c4070d19ad7a648c0f2a5a9db0ad7245fbe74f5406fb13d6a6a0767486f736da2ae6b3c98a3690106c00b1dafa788201e9252b78dc570653fe2e301382b7899bc8e4b5f18c81e49f64c639b6ed454b5236d83b7f286a49b192c76f103afc8aa4d60a91fc8e91bb38d91a955a01d3025f452be12c2102c08268bddc7553fc904087dd1436f6ddc6da1e1795e30b89ae01ba72ea76e989cd73f066ad66601de05784a249d3fa263e4b3958d75b6f69987d18bf0500fa011daf030e4a446737311861f75f16eb3ef8e8b56c2ceaa8f276014d361b49c81590cf00c3a6a6cb5a51012d66abb5a01c0731f4f0cc94281f02f7a59732783d242c658f978a017d584e1ce611b68a54cf75f6684b2ae43efc8a51903e03a8194dde3cbb43ad47c0f977c38d153f3176c72aa2ba44ba19adaf4ec55d5949ef58dc3e5c3f891cd0a9dc7a6c96f0bc4709a78f4c67ae5c729d2c88bd0389375d1515c632e5dbbe49a9ba27a62a46e9fc3cb41a3011adf98deb4b5166b0165403751b775d8be4f24f4e8e92ac5dd7d07680491ff09205a1f78d5ad8e7cbe6e28cde345bc3afd497c8829a4436b2e6b441034a025056656e712263212b89bb95ee0c201308d89eec2d61b532dc88ceb356474d8f0de5a350726db7757afe61aa84962099a9533bf0f93c0d999e1f36d3240bc2f91909d100cd839a479c8e2bdd34e4e33b49f41fe806de412fc65f792eef6e780babc7ab13ef4a9c04d98a3e0ef520e8ac9914a9c5ee9bcd73988d33765b68419fef21267a4d1030df00aceb84df866be3cc9b5443b32d8bf021b5cbc024f8920e6a1318c80d4a6ecec924387ce7b33dea703f', '2027-01-02 18:43:57.901932+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.pending');
INSERT INTO idem.records VALUES ('paylobdscijtq', '99bf7f3cff3e45b97fbc085ad0c2385a8ad8ecf886e1b5d0cd65e7681ee285f0', 2199929199854098983, '2027-01-02 18:43:57.902089+00', '2027-01-02 18:43:58.768089+00', NULL, 'first//stripe//', NULL, '71ba37352f194b0ad163ecf783b7326f', NULL, '\xe25bb20a7c71b78b95c9aba17fb0c6b56070aee9c519ad983343dee1b97a2c2f39bdc21bbffa40fede4a3df6f321f29adc7195ed5c7b79bb8a240c00691bcbcf608fe790d09a9b5e8c91033ebbabfeb7407204d33d8bae28525da590bdd1d34751200816a2c3553578c5836a3a15029101d63f7d225baf12aef1c0bc8f23cce71d89eceeec63a1a3246254bdb814cd06492aac105aa5d290993c919900f0cb67f8024c86a70b636586be58ed1a1203a259f805872c01a8d1f474cfcca617d8a9bf1e0e9521441f1c9a3c5c70d4d2fbc4d85f33cc915265645b797427121f558403482b7375cb49774b202ab6001ad59d10d4cacfdb23a14a00344d2b85577143ffedf3d6b89567a5eb682e98d59ba9b8b90d323a1a2619f82f7ea6f0b259ffb82a2d213d13b86ce2115f39cbd4bfc33423b1ec729f5f29c3e4bb72e5f3b6c02e8f27cfae0e85957ffecebee6be6349ed105010b73d8b3158cac793f71a7ab1392afc445c76c585e5c44f9e60e93ae2a1dfa62847336c5365e39a0705633ddff71f82d1471c24ec378bf2a65675e2d704346d4b3b4a27b533c284f82715d62448e32d44a30a3c99ee2975c58c7da8b00f84d7fe58a892391fc212e6f4ccd0527041ba1849ac34ddab602d3e8f279bc7a43002c08c7321685c2caa6ace4900fc3fde6222b205787c07be45a0633e993367e9ca9a93505f8870b15e6840ad38c51aef76537e338704a37dd0058f2478122abb78e0b3ca2036558ab9c8a60dde63657a9e3837dd022fcd9e223d3cbf847f40b462f0e5a072ed9cf69b2198f63f51fce0c2e4840d32bcbb23b0106803fd2f490825311003627d099be1ff3ee9bf21d5fad2c83baf90ed13d69c065c2b628465073a47812898cb8cd0c1d7b780dd9ccf3301bafe1afa1a6e477ffc0c779bdb3e88d1db5deb1031b51595cbc39857fc8a5e4d4bb0dbc8ba6d787bdf8bdbf162a34443468046a7337e9ff19fed569cae8c4178dcdb324c30ff6ca984d18a88133279306d5eaf22471ba1c0435ca10529cda3916b1f010d7b38e7780174cac456a5a9d7e38cafa6c869e348098604336f602b357fb45d035850f04cb0ecbde6d5dc20147a0b713adf947fc242235767c97af47864438e2d34a53b4b8cfcd1ca810471b627f01f036e75527cf8f07fdd7dd1771a308117a2f75b25dc96a38a861ade199ae419513a078837bfa09aecdc38d10c16331b19f4c2fa159c945b6157abb648c0eb306430c676252d72f93a41cb1eb73190f67df30775eb62e5d32123e43d92a8333270a2dd26639643bd49c77f5f331a94fd6c48eeec08777ea26948d73938289e1054320144ec01a794300a24e87949b02a403b726873a5234a9cbd46d769fdbb1da0079000d5d738d16b9b987366d427ca0ef5e64083432e58d5468734acf757', '2027-01-02 18:43:57.899+00', 'pending', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('orderlobdscijtq', '9b759fb99c248111ed1ff89212547ce165a89acc', 1309769152265148141, '2027-01-02 18:43:58.163619+00', NULL, NULL, NULL, NULL, NULL, NULL, '\xe25bb20a7c30b6b39bf37a36a5962e0deb436db0826771244feded1ff7594bd6f8daf3682d23b4a97794353a1dc86ebb21a9525c221f74c8acb1757f57a5777308ee502a36e4564d23112401ac30bd3f5443c46d847efc56', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO idem.records VALUES ('eventlobdscijtq', '9b759fb99c248111ed1ff89212547ce165a89acc-00000001', 6349374550373343126, '2027-01-02 18:43:58.163619+00', '2027-01-02 18:43:58.163619+00', NULL, 'first/default/stripe//payment.unknown', NULL, '9b759fb99c248111ed1ff89212547ce165a89acc', 'eventlobdscijtq:11d8979ba7381d79e99ef3b93a17c138', '\xe25bb20a7cb9f90249f0ce41454a1428ecc29cd51cbaf6fc447351d5c607ba88b9dc8bae1b551bf693be326e634316860cc80b3f6f2db995318d0dd795a6b1a8069cc42587325ab43e07372d5f8de20f735173ca3fbd79c89caee8dafec98835f0c9f23f83d34cca60f623bbb69fe4573e7141d6e0bfb21444420ebfcc0970335260de0d909ee9eb7ee488be2247b093544df50ffa3cdd0acc5fe71418140f82a91156d48a2ea91976973a6d390c37dfd1528a4af61112e13fec1b78f1b6fc02ce9c15a70dc2d9c5f4226bbf9f55417e234e43e8ffe63b6dad2f173f70baed99d422ef64b758fad5ce67d406a7b8cb688d943c652befa03e5ff638a581159bd38b74a0091b33398e79104f52a698df0c0aa0725dfe3b6ad54db5d291a32d735f428347f1bb8b139991aef28d61837313d99ed4e2ba539a6ab6f21a4d91a3d0a50d3ba7259e14dc05e69b481dbfd81d45c031ba68473db2725f1144255248f92a67f63e87f3d7d98fa057171e2a19150d8ed86d3713ae840beb822ab5fac8aa2170c314d6e0466c80c29691e3fdef188800a2e2baf1b26d3dcb7322f812d9dc22e8eb7aa30ab095ae6586d63b2e0f5b8ddfa334280362c77ad6fb354db5333bbc618c2160c8dc94b39379e0751f5f5226163808bc2d9a05c5845ac923c31e84ec63e12ea928552563a141174f8bf120921db84d2745bea037df0ef83ad10a8ada82e02c171936da89d710b2d50ca3b094f4eef4e546bfebf8bf5fd0b9254a46e274df8d2388f6d2819ff8fc10b9f39b8e93f6d5a6551fa1c0ebae02b74dacefba04c3af29b3443342d2455527d01768a5c1b378e8a33d14cea1c29d7f8de5f50b9cb657d30c7a1f8dce7233a97d63914a3168564a1a62bcabe657b0c0ec9180f53df512a6e260594081e72f4d6d4638da49fb15ef3612f824f4159d5b2fe0e090540ea48b59061ad821eb25e37c22b0bcf82d77bd2038c40e864971e0693b11ffc47c9bf1ff9f3fb629078cfe2b71462d28efc759f7a5e7e8432b9e60885f17e90be3ffc4efa320bb9eb9a2bda82100ebf70b149bc3d278b2657aca3ff9eaf3acc8c8c149247ba2aedffc1a23a9b9fa31688f6bc07e756720bda0284a96d71fe667c0a4a745befa9b7c5bad8dc83065c48abf0aa40542e4a550b8429bfc4e41da013af4812fb5887f5988eaea0376c2', '2027-01-02 18:43:58.162752+00', 'queued', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, 'payment.unknown');
INSERT INTO idem.records VALUES ('paylobdscijtq', '9b759fb99c248111ed1ff89212547ce165a89acc86e1b5d0cd65e7681ee285f0', 264337207951575841, '2027-01-02 18:43:58.163619+00', '2027-01-02 18:43:59.066619+00', NULL, 'first//stripe//', NULL, 'ba7bf813e0cd1a30e7fb8394898dfba3', NULL, '\xe25bb20a7cd9258fea09650c4e83b160a6f677fcdc73cc8cd156c81592a2d865d8335cc51dd82932ed7caa8c0d8dcdcd1fc6059de27e7588990afa4193e4e1c5ef12a4865dcd76bfe36c11a208a20696658eb9890e2418dfecb8b85cd01e1db5bbdfe76ef6d82668d7919389fd3e4891ab21e09e92bf576c3b55759547b546db258ba0ebf007eb7e5ae5f6e83d84a1df3fb50b62b530afa6eb385375caeee1a18e1b3c9938e2be081d0944362136a2a93a7e05a36d3ab946a7a8af54fc081382c70176a42dd131031ec6035f5721f4faa20d95efb5404271466a9476d8bef86692da64063a333eb9660559122b3e436b670c44cd829c78f99d2ac39c443ab31b76c060f862418bec8ffbdeec3fd5931eaa6d6152b2c51449bc9057a57c510b335122cbe5fb2d8bbac72e29969e0695818ca28632ef06f0d81e0d8f179d63628a25aca5865e47ae7799aed25dea17442e17ba44d76c71bf91b840e46480f892fed39fa0ecb3b3c99b0501c6d3ed2a545c5c671bd25984cecf3b53eca7a6c7a8bbaaa96bc5d918ff42233db8006835607acf3a61b4c49e855bbe9b10d3174f12279fc022e6d6a1b764a86ecdca47ec76118046a714b554b37b360373fc0b84408094ee0d5f8cd9d5474388afa1139f14d4bef387e2b57fb1001955fa39f1c50079f41849c58f1a3f47377d188617858f1ecd063e233599174efbac380812fc5f690f5bb1279e03d7ebe53bdbee9d818cd84f9499826a3db281196e6b1cc3cb61709e71b1a4e86a665abbac0c6738b434a725cb350dfb4aa0b3f8d953d7f103dacd37d0a6a9a411a967000161438978ad71100a4cc11fd4070efe7335694b72eb1b4e3c6b6fce90fc6670e288c65ea8ba1d5f7a84afe799978fa519d43d89fc44f002701b2afe1ac55d15e9e507e50de606cdae7d81cf1340522a5016eba2423b3bb1ef24873e703ce29d45c2e19cf4daa407d72c803bebcb4d52eb63a1999c25563aab752517b4032d729415e1dc6c603db07d207a7540af622080fbe1229cb6ca68c76262842cd0b2b81a514f8716cf61adc60d80fec14e27b6eb6c0bf9bd2698a48156214f62735a5ef13438f5c4451e03685e81e6fb1df27a7fe8a5ddace834f6fb3fff6fc8dc7c150e41e2720bd6608a0991bf08982c0bb1e1ce4b4c9c4161e7f68fb3fcd90ee08f7afc153303c70e7809304c0c606cc192a8a3a386fbf3e40f1ba238765dcadfa95f1f1323e8b73e977a303e46219832e78daa88ca458c9d3907f67a03664d240cefd676719c3099b78d72fed0d36f4869de42cfd09a6979e81d422b08172d41e2ad0b6441c07ea964a9018612f17d46756e61ad2b4126efa7d8d71971af9cf9c0a1b89335919c7f77a530bc9e', '2027-01-02 18:43:57.902+00', 'unknown', '#leptRog4FBub3XhXgI6-aQ', 'stripe', NULL, NULL, NULL);


--
-- Data for Name: request_records; Type: TABLE DATA; Schema: idem; Owner: -
--

INSERT INTO idem.request_records VALUES (8962843024695976824, '2027-01-02 18:43:54.37744+00', '2027-01-02 18:43:54.384634+00', NULL, '2226-11-15 18:43:54.384634+00', '\xade176a395911fe29125d204e956d24741a2c31c', NULL, NULL, NULL, NULL, 'done', NULL, NULL, 'POST /orders', 'u1', NULL, '\x0202008ccfdcbdad34c90199013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7333933376562306630636234336437306666346137346666333862376630653965613737313137313031323365626236623664343035333037393633313761610473686f70027531066f72646572730866696e697368656404504f5354072f6f72646572730000000000140462616e6b087472616e736665720000036b657937044c696e6b02043c2f613e043c2f623e0c436f6e74656e742d5479706501186170706c69636174696f6e2f6f637465742d73747265616d0000000000ff0d0a66663634383239396362313932636461613937333762336332333435356361313535333831316436636464376337366566373565383339316338613634343363');
INSERT INTO idem.request_records VALUES (1401391949083419522, '2027-01-02 18:43:54.403862+00', '2027-01-02 18:43:54.404429+00', NULL, '2226-11-15 18:43:54.404429+00', '\xa01412eea913568eb3e10c99341406fd819e22c6', NULL, NULL, NULL, NULL, 'released', NULL, NULL, 'POST /orders', 'u1', NULL, '\x020400a3cfdcbdad340099013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7356435616534396664633339373634346563376339333039383663383237636665666536663530383133613333636339616139346464393237363631663633350473686f70027531066f72646572730872656c656173656404504f5354072f6f72646572730000000000140462616e6b087472616e736665720000036b65790000000000');
INSERT INTO idem.request_records VALUES (4533403647063025383, '2027-01-02 18:43:54.40714+00', '2027-01-02 18:43:54.409034+00', '2027-01-02 18:43:54.409034+00', NULL, '\x9b759fb9ece0c03f7b4385de71610e333b413161', NULL, 'unknown', NULL, NULL, 'unknown', NULL, NULL, 'POST /orders', 'u1', NULL, '\x020500a7cfdcbdad340098013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7643833306639653066613035613132363830333266336663326661386230326537626331336233373633663834373638306533343861656237623039346637360473686f70027531066f726465727307756e6b6e6f776e04504f5354072f6f7264657273000000147468652068616e646c65722070616e69636b656400000000000000');
INSERT INTO idem.request_records VALUES (221936752684787732, '2027-01-02 18:43:54.411578+00', '2027-01-02 18:43:54.417618+00', NULL, '2226-11-15 18:43:54.417618+00', '\x6fb51f050d9360ee2e4761eb1394899e76d58a24', NULL, NULL, NULL, NULL, 'done', NULL, NULL, 'POST /orders', 'u1', NULL, '\x020200abcfdcbdad34c80199013693610f8c79685a7cd68325cb60886f01198d61e83f9674fc2a7cbb8406a37de268e88224629ecaf53be96bfbcc7eb9b7396561376466396662373464316161653936393234636535383465656466626363333534346464396538333230643231303739646537663865633538626439650473686f70027531066f7264657273087265736f6c76656404504f5354072f6f726465727300000000625b7b226174223a22323032372d30312d30325431383a34333a35342e3431373238345a222c226279223a226f70657261746f72222c226173223a22737563636565646564222c22726561736f6e223a227468652062616e6b20686173206974227d5d00000000000070616964');
INSERT INTO idem.request_records VALUES (5518480166137511030, '2027-01-02 18:43:54.426983+00', '2027-01-02 18:43:54.434733+00', NULL, '2226-11-15 18:43:54.434733+00', '\xddd42fdc4c65ac0c8b0bd7bafe04049ecd191864', NULL, NULL, NULL, NULL, 'done', NULL, NULL, 'job', 'billing', NULL, '\x020200bccfdcbdad34c8018b0101cbb66a62b156e83bee550c58ec1714011cf406a2d42eeeaedd56e3c71b187d0c38fedbaa18a79d364fb83ca738228f62623866356266623561396366376162346133653430323834643962666666613336653235316230336663613135613164633435656636333739353566613365380473686f700762696c6c696e67036a6f62036a6f62000000000000000000008dabc5aec48cc5b70654612066756e6374696f6e206c69746572616c20696e2073686f705f746573742e676f206f66206769746875622e636f6d2f736565642d34313639616538632f6964656d2f746573742f73746f7265642e746573740331343322696e766f69636520343222');
INSERT INTO idem.request_records VALUES (4426219753387933863, '2027-01-02 18:43:56.330185+00', '2027-01-02 18:43:56.331594+00', NULL, '2226-11-15 18:43:56.331594+00', '\xc9d809a155334cfb973c60d918dc19ce0712eea0', NULL, NULL, NULL, NULL, 'done', NULL, NULL, '#Wy1jlThZfAw0WLu6vnS7cA', '#zBmrT9UpzOv4DPXIXW6ujw', NULL, '\xe25bb20a7c78f147b0af8b764e3289dfce7969ece346235eb290c90461d3850df54b57079c190660798f51c40112ece773bd4313b89a17b0a4b5633cd9bde848cbfd4902cfa6091749f092543cd1ddf84fd4f4c757f7f8f5e4e6e5029511c08dbad98d2525cdaee175bf61e77d737b4ee6d6205d9d753cf926c78e22e0f80bf4db2b2a5e84a9c457b9235c94b499fa50a0b7c04bd3b5139ae18b4e11c57a8074b8873300d0f51341f70a8401659112a7cd9b53d712bd35ff522f399779bcf4bbd143cce3c5526cafd2437f31e4c02775673ce6d526c55c177a08f584f1e4cce7facfc0258abd4ce72a1089ad6e4419068781759b4506934edf6aea1aed38920a5e137fde7bd665b53d06e56312b0ffeec9f70b2439a0f3830a3579298ce0e495d76991fc362082de4ad190b0ce6f5e293bd289202b69c6882a39f001a09b918e08604d66ae6db58a3482f4423e623704bd54ea91a332adf5c4d47f47779e258e95d9cfd78978a96748c0a10bcc21ac0cd2b1569bd1110ca3ff20');
INSERT INTO idem.request_records VALUES (1457422975016382318, '2027-01-02 18:43:56.336933+00', '2027-01-02 18:43:56.340348+00', NULL, '2226-11-15 18:43:56.340348+00', '\x0862fcd4b30d5295ca34075f95d12b9fed31a8c7', NULL, NULL, NULL, NULL, 'done', NULL, NULL, '#Wy1jlThZfAw0WLu6vnS7cA', '#zBmrT9UpzOv4DPXIXW6ujw', NULL, '\xe25bb20a7c7a874f3c4c9f9d631e3ae56c98c20626853a78f21e0018619d906f63ea3b94641feca47e5f16572ad805d44ec66f5d4e5c6ab88a2ce76750a47ffc7e5e69e9973f73c764e0c860f212c95afa60744550f9d5e576e95854a824f7ed94bb6314f3206dc6d74ce45e6941ea6e748d744db31c64c6835b57e4f813ec3ca4a5a40cd0945e2f1f1ed3cd60624af1c7e4899d8ef7b2a077e16eca08360fbf61043d7f6ebdab32336dd75bb0a373aaedd8a3e0a6b267a1b21550b1c31fa5bb8a321e689d7ceb9dcefe9c7c2e5511c2f0bdb79822f3201690ec0a8bccd13318afc55ab7277e1c3bd360e5e7013bc693534dd6819d8e8b7690e1d6be7b697d2d006313d1493b585f4556a46012531b354d2adf23');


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


