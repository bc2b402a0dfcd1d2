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

-- A prefix adds exactly ten letters, so no other kind that starts alike gets in.
CREATE OR REPLACE VIEW payments AS
SELECT p.id, p.merchant, p."order", p.attempt, p.status, p.amount, p.currency, p.provider, p.provider_id, p.reference,
       p.captured, p.refunded, p.disputed, p.refundable, p.attention, p.created_at, p.updated_at, r.kind
FROM records r LEFT JOIN LATERAL public_record(r.body) p ON true
WHERE r.kind ~ '^pay([a-z]{10})?$';

CREATE OR REPLACE VIEW refunds AS
SELECT p.id, p.merchant, p."order", p.attempt, p.payment, p."case", p.status, p.amount, p.currency, p.provider,
       p.provider_id, p.reference, p.attention, p.created_at, p.updated_at, r.kind
FROM records r LEFT JOIN LATERAL public_record(r.body) p ON true
WHERE r.kind ~ '^refund([a-z]{10})?$';
