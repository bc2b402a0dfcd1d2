-- +goose Up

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
