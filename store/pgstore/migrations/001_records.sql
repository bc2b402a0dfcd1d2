-- An unset label or time is NULL, which keeps the record out of that index.
-- Text compares byte by byte, whatever the database's locale.
CREATE TABLE records (
    kind        text COLLATE "C" NOT NULL,
    id          text COLLATE "C" NOT NULL,
    version     bigint NOT NULL,
    updated     timestamptz NOT NULL,
    due         timestamptz,
    expires     timestamptz,
    group_id    text COLLATE "C",
    state       text COLLATE "C",
    reference   text COLLATE "C",
    provider_id text COLLATE "C",
    body        bytea,
    PRIMARY KEY (kind, id)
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

CREATE INDEX records_by_due         ON records (kind, due)             WHERE due IS NOT NULL;
CREATE INDEX records_by_expires     ON records (expires)               WHERE expires IS NOT NULL;
CREATE INDEX records_by_group_id    ON records (kind, group_id, id)    WHERE group_id IS NOT NULL;
CREATE INDEX records_by_state       ON records (kind, state, id)       WHERE state IS NOT NULL;
CREATE INDEX records_by_reference   ON records (kind, reference, id)   WHERE reference IS NOT NULL;
CREATE INDEX records_by_provider_id ON records (kind, provider_id, id) WHERE provider_id IS NOT NULL;
