-- Each step is one transaction, and its position here is its version. Add steps only at the end.

-- step: create the table
-- Times are microseconds since 1970. An unset label or time is NULL, which
-- keeps the record out of that index. The body is last so that reading another
-- column never walks a large body's pages.
CREATE TABLE records (
    kind        TEXT NOT NULL,
    id          TEXT NOT NULL,
    version     INTEGER NOT NULL,
    updated     INTEGER NOT NULL,
    due         INTEGER,
    expires     INTEGER,
    group_id    TEXT,
    state       TEXT,
    reference   TEXT,
    provider_id TEXT,
    body        BLOB
) STRICT;

CREATE UNIQUE INDEX by_key  ON records (kind, id);
CREATE INDEX by_due         ON records (kind, due, id)         WHERE due IS NOT NULL;
CREATE INDEX by_expires     ON records (expires)               WHERE expires IS NOT NULL;
CREATE INDEX by_group_id    ON records (kind, group_id, id)    WHERE group_id IS NOT NULL;
CREATE INDEX by_state       ON records (kind, state, id)       WHERE state IS NOT NULL;
CREATE INDEX by_reference   ON records (kind, reference, id)   WHERE reference IS NOT NULL;
CREATE INDEX by_provider_id ON records (kind, provider_id, id) WHERE provider_id IS NOT NULL;

-- step: create the views
-- A body that is encrypted or damaged reads as NULL, so that it fails no query.
-- An application with a prefix has more letters after "pay" or "refund".
CREATE VIEW payments AS SELECT
    json_extract(body, '$.record.id') AS id,
    json_extract(body, '$.record.merchant') AS merchant,
    json_extract(body, '$.record.order') AS "order",
    json_extract(body, '$.record.attempt') AS attempt,
    json_extract(body, '$.record.status') AS status,
    json_extract(body, '$.record.amount') AS amount,
    json_extract(body, '$.record.currency') AS currency,
    json_extract(body, '$.record.provider') AS provider,
    json_extract(body, '$.record.provider_id') AS provider_id,
    json_extract(body, '$.record.reference') AS reference,
    json_extract(body, '$.record.captured') AS captured,
    json_extract(body, '$.record.refunded') AS refunded,
    json_extract(body, '$.record.disputed') AS disputed,
    json_extract(body, '$.record.refundable') AS refundable,
    json_extract(body, '$.record.attention') AS attention,
    strftime('%Y-%m-%dT%H:%M:%fZ', json_extract(body, '$.record.created_at')) AS created_at,
    strftime('%Y-%m-%dT%H:%M:%fZ', json_extract(body, '$.record.updated_at')) AS updated_at,
    kind
FROM (SELECT kind, iif(json_valid(CAST(body AS TEXT)), CAST(body AS TEXT), NULL) AS body FROM records WHERE kind GLOB 'pay*');

CREATE VIEW refunds AS SELECT
    json_extract(body, '$.record.id') AS id,
    json_extract(body, '$.record.merchant') AS merchant,
    json_extract(body, '$.record.order') AS "order",
    json_extract(body, '$.record.attempt') AS attempt,
    json_extract(body, '$.record.payment') AS payment,
    json_extract(body, '$.record.case') AS "case",
    json_extract(body, '$.record.status') AS status,
    json_extract(body, '$.record.amount') AS amount,
    json_extract(body, '$.record.currency') AS currency,
    json_extract(body, '$.record.provider') AS provider,
    json_extract(body, '$.record.provider_id') AS provider_id,
    json_extract(body, '$.record.reference') AS reference,
    json_extract(body, '$.record.attention') AS attention,
    strftime('%Y-%m-%dT%H:%M:%fZ', json_extract(body, '$.record.created_at')) AS created_at,
    strftime('%Y-%m-%dT%H:%M:%fZ', json_extract(body, '$.record.updated_at')) AS updated_at,
    kind
FROM (SELECT kind, iif(json_valid(CAST(body AS TEXT)), CAST(body AS TEXT), NULL) AS body FROM records WHERE kind GLOB 'refund*');

-- step: shut out format 1
-- A format 1 process that is still running finds no table, so all its calls fail. One that
-- starts is refused by this step's row in migrations. The views follow the new name.
ALTER TABLE records RENAME TO records_v2;

-- step: add the column created
-- SQLite reads the whole table for each column and each index, so each is a step.
ALTER TABLE records_v2 ADD COLUMN created INTEGER;

-- step: add the column status
ALTER TABLE records_v2 ADD COLUMN status TEXT;

-- step: add the column merchant
ALTER TABLE records_v2 ADD COLUMN merchant TEXT;

-- step: add the column provider
ALTER TABLE records_v2 ADD COLUMN provider TEXT;

-- step: add the column route
ALTER TABLE records_v2 ADD COLUMN route TEXT;

-- step: add the column caller
ALTER TABLE records_v2 ADD COLUMN caller TEXT;

-- step: add the column type
ALTER TABLE records_v2 ADD COLUMN type TEXT;

-- step: index by time
CREATE INDEX by_created ON records_v2 (kind, created, id) WHERE created IS NOT NULL;

-- step: index by status
-- Requests are too many and too hot for an index on each label.
CREATE INDEX by_status ON records_v2 (kind, status, created, id) WHERE status IS NOT NULL AND kind <> 'req';

-- step: index by merchant
CREATE INDEX by_merchant ON records_v2 (kind, merchant, created, id) WHERE merchant IS NOT NULL AND kind <> 'req';

-- step: index by provider
CREATE INDEX by_provider ON records_v2 (kind, provider, created, id) WHERE provider IS NOT NULL AND kind <> 'req';

-- step: index by type
CREATE INDEX by_type ON records_v2 (kind, type, created, id) WHERE type IS NOT NULL AND kind <> 'req';

-- step: index what needs attention by time
CREATE INDEX by_state_created ON records_v2 (kind, state, created, id) WHERE state IS NOT NULL;

-- step: index what needs attention for counts
-- A count reads this index alone, and finds each bucket's records together.
CREATE INDEX by_bucket ON records_v2 (kind, state, group_id, provider, route, created, id, expires, due) WHERE state IS NOT NULL;

-- step: index due records by state
-- Records that an outage leaves overdue have a state, so the few that lack one are found apart from them.
DROP INDEX by_due;
CREATE INDEX by_due ON records_v2 (kind, state, due, id) WHERE due IS NOT NULL;

-- step: index due records by group
DROP INDEX by_group_id;
CREATE INDEX by_group_due ON records_v2 (kind, group_id, due, id) WHERE due IS NOT NULL AND kind <> 'req';

-- step: add the views' new columns, and payouts
-- A prefix adds exactly ten letters, so no other kind that starts alike gets in.
DROP VIEW payments;
DROP VIEW refunds;

CREATE VIEW payments AS SELECT
    json_extract(body, '$.record.id') AS id,
    json_extract(body, '$.record.merchant') AS merchant,
    json_extract(body, '$.record.order') AS "order",
    json_extract(body, '$.record.attempt') AS attempt,
    json_extract(body, '$.record.status') AS status,
    json_extract(body, '$.record.amount') AS amount,
    json_extract(body, '$.record.currency') AS currency,
    json_extract(body, '$.record.provider') AS provider,
    json_extract(body, '$.record.provider_id') AS provider_id,
    json_extract(body, '$.record.reference') AS reference,
    json_extract(body, '$.record.captured') AS captured,
    json_extract(body, '$.record.refunded') AS refunded,
    json_extract(body, '$.record.disputed') AS disputed,
    json_extract(body, '$.record.refundable') AS refundable,
    json_extract(body, '$.record.attention') AS attention,
    strftime('%Y-%m-%dT%H:%M:%fZ', json_extract(body, '$.record.created_at')) AS created_at,
    strftime('%Y-%m-%dT%H:%M:%fZ', json_extract(body, '$.record.updated_at')) AS updated_at,
    kind,
    json_extract(body, '$.record.connected_account') AS connected_account,
    json_extract(body, '$.record.order_total') AS order_total,
    json_extract(body, '$.record.capturable') AS capturable
FROM (SELECT kind, iif(json_valid(CAST(body AS TEXT)), CAST(body AS TEXT), NULL) AS body FROM records_v2
      WHERE kind GLOB 'pay*' AND length(kind) IN (3, 13));

CREATE VIEW refunds AS SELECT
    json_extract(body, '$.record.id') AS id,
    json_extract(body, '$.record.merchant') AS merchant,
    json_extract(body, '$.record.order') AS "order",
    json_extract(body, '$.record.attempt') AS attempt,
    json_extract(body, '$.record.payment') AS payment,
    json_extract(body, '$.record.case') AS "case",
    json_extract(body, '$.record.status') AS status,
    json_extract(body, '$.record.amount') AS amount,
    json_extract(body, '$.record.currency') AS currency,
    json_extract(body, '$.record.provider') AS provider,
    json_extract(body, '$.record.provider_id') AS provider_id,
    json_extract(body, '$.record.reference') AS reference,
    json_extract(body, '$.record.attention') AS attention,
    strftime('%Y-%m-%dT%H:%M:%fZ', json_extract(body, '$.record.created_at')) AS created_at,
    strftime('%Y-%m-%dT%H:%M:%fZ', json_extract(body, '$.record.updated_at')) AS updated_at,
    kind,
    json_extract(body, '$.record.connected_account') AS connected_account
FROM (SELECT kind, iif(json_valid(CAST(body AS TEXT)), CAST(body AS TEXT), NULL) AS body FROM records_v2
      WHERE kind GLOB 'refund*' AND length(kind) IN (6, 16) AND expires IS NULL);

CREATE VIEW payouts AS SELECT
    json_extract(body, '$.record.id') AS id,
    json_extract(body, '$.record.merchant') AS merchant,
    json_extract(body, '$.record.case') AS "case",
    json_extract(body, '$.record.beneficiary') AS beneficiary,
    json_extract(body, '$.record.status') AS status,
    json_extract(body, '$.record.amount') AS amount,
    json_extract(body, '$.record.currency') AS currency,
    json_extract(body, '$.record.reversed') AS reversed,
    json_extract(body, '$.record.provider') AS provider,
    json_extract(body, '$.record.provider_id') AS provider_id,
    json_extract(body, '$.record.reference') AS reference,
    json_extract(body, '$.record.attention') AS attention,
    strftime('%Y-%m-%dT%H:%M:%fZ', json_extract(body, '$.record.created_at')) AS created_at,
    strftime('%Y-%m-%dT%H:%M:%fZ', json_extract(body, '$.record.updated_at')) AS updated_at,
    kind,
    json_extract(body, '$.record.connected_account') AS connected_account
FROM (SELECT kind, iif(json_valid(CAST(body AS TEXT)), CAST(body AS TEXT), NULL) AS body FROM records_v2
      WHERE kind GLOB 'payout*' AND length(kind) IN (6, 16));
