-- Every statement of format 1 names this column or one of these functions. So a
-- process of that format which is still running can no longer read or write.
ALTER TABLE records RENAME updated TO modified;
DROP FUNCTION write_records, lease_records, sweep_records;

-- Instances fill these in, since only they can read an encrypted record.
ALTER TABLE records
    ADD created  timestamptz,
    ADD status   text COLLATE "C",
    ADD merchant text COLLATE "C",
    ADD provider text COLLATE "C",
    ADD route    text COLLATE "C",
    ADD caller   text COLLATE "C",
    ADD type     text COLLATE "C";

DROP INDEX records_by_group_id, records_by_due;

-- Requests are the most numerous records and the shortest lived, so they have a
-- table with few and small indexes. The key is the 40 hex digits of the ID, as bytes.
CREATE TABLE request_records (
    version     bigint NOT NULL,
    created     timestamptz,
    modified    timestamptz NOT NULL,
    due         timestamptz,
    expires     timestamptz,
    key         bytea PRIMARY KEY,
    group_id    text COLLATE "C",
    state       text COLLATE "C",
    reference   text COLLATE "C",
    provider_id text COLLATE "C",
    status      text COLLATE "C",
    merchant    text COLLATE "C",
    provider    text COLLATE "C",
    route       text COLLATE "C",
    caller      text COLLATE "C",
    type        text COLLATE "C",
    body        bytea
) WITH (
    -- Each request leaves a dead row behind, so vacuum early and briskly.
    autovacuum_vacuum_scale_factor = 0.02,
    autovacuum_vacuum_threshold = 10000,
    autovacuum_vacuum_cost_limit = 1000,
    autovacuum_analyze_scale_factor = 0.05,
    toast.autovacuum_vacuum_scale_factor = 0.02,
    -- Giving pages back takes a lock that stops every writer.
    vacuum_truncate = off,
    toast.vacuum_truncate = off
);

DO $$
BEGIN
    EXECUTE 'ALTER TABLE request_records ALTER body SET COMPRESSION lz4';
EXCEPTION WHEN feature_not_supported OR syntax_error THEN
    NULL; -- the server was built without LZ4, or is older than 14
END
$$;

-- public_record_v2 reads a payment, a refund or a payout. All its columns are NULL if the
-- body is encrypted or damaged, so that one such record fails no query.
CREATE FUNCTION public_record_v2(
    body bytea,
    OUT id text, OUT merchant text, OUT "order" text, OUT attempt text, OUT payment text, OUT "case" text,
    OUT status text, OUT amount bigint, OUT currency text, OUT provider text, OUT provider_id text, OUT reference text,
    OUT captured bigint, OUT refunded bigint, OUT disputed bigint, OUT refundable bigint,
    OUT attention text, OUT created_at timestamptz, OUT updated_at timestamptz,
    OUT connected_account text, OUT order_total bigint, OUT capturable bigint, OUT beneficiary text, OUT reversed bigint
) LANGUAGE plpgsql STABLE STRICT AS $$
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

-- A prefix adds exactly ten letters, so no other kind that starts alike gets in. New
-- columns come last, so that the views keep their grants and what depends on them.
CREATE OR REPLACE VIEW payments AS
SELECT p.id, p.merchant, p."order", p.attempt, p.status, p.amount, p.currency, p.provider, p.provider_id, p.reference,
       p.captured, p.refunded, p.disputed, p.refundable, p.attention, p.created_at, p.updated_at, r.kind,
       p.connected_account, p.order_total, p.capturable
FROM records r LEFT JOIN LATERAL public_record_v2(r.body) p ON true
WHERE r.kind ~ '^pay([a-z]{10})?$';

-- A refund expires only when another record has taken its place.
CREATE OR REPLACE VIEW refunds AS
SELECT p.id, p.merchant, p."order", p.attempt, p.payment, p."case", p.status, p.amount, p.currency, p.provider,
       p.provider_id, p.reference, p.attention, p.created_at, p.updated_at, r.kind, p.connected_account
FROM records r LEFT JOIN LATERAL public_record_v2(r.body) p ON true
WHERE r.kind ~ '^refund([a-z]{10})?$' AND r.expires IS NULL;

CREATE VIEW payouts AS
SELECT p.id, p.merchant, p."case", p.beneficiary, p.status, p.amount, p.currency, p.reversed, p.provider,
       p.provider_id, p.reference, p.attention, p.created_at, p.updated_at, r.kind, p.connected_account
FROM records r LEFT JOIN LATERAL public_record_v2(r.body) p ON true
WHERE r.kind ~ '^payout([a-z]{10})?$';

DROP FUNCTION public_record;
