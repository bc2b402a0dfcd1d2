DROP ROUTINE move_all_requests, move_requests;

-- An unset label or time is NULL, which keeps the record out of that index. Lists
-- sort records of the same microsecond by ID, which is cheaper than indexing it.
CREATE INDEX records_by_created    ON records (kind, created)           WHERE created IS NOT NULL;
CREATE INDEX records_by_status     ON records (kind, status, created)   WHERE status IS NOT NULL;
CREATE INDEX records_by_merchant   ON records (kind, merchant, created) WHERE merchant IS NOT NULL;
CREATE INDEX records_by_provider   ON records (kind, provider, created) WHERE provider IS NOT NULL;
CREATE INDEX records_by_type       ON records (kind, type, created)     WHERE type IS NOT NULL;

-- Work is leased by group. Records with no group make up the group ''. This is the only
-- index by due time, so that no plan can look for one group behind another's backlog.
CREATE INDEX records_by_group_due ON records (kind, coalesce(group_id, ''), due) WHERE due IS NOT NULL;

-- Unfinished requests have an index by time to themselves, so that the newest of them
-- are found at once. That costs no more entries than one index would.
CREATE INDEX request_records_finished   ON request_records (created) WHERE created IS NOT NULL AND due IS NULL;
CREATE INDEX request_records_unfinished ON request_records (created) WHERE created IS NOT NULL AND due IS NOT NULL;
CREATE INDEX request_records_by_due     ON request_records (due)     WHERE due IS NOT NULL;
CREATE INDEX request_records_by_expires ON request_records (expires) WHERE expires IS NOT NULL;

-- Few records need attention, so these cost the usual write nothing.
CREATE INDEX records_by_attention             ON records (kind, created)          WHERE state IS NOT NULL;
CREATE INDEX records_by_state_created         ON records (kind, state, created)   WHERE state IS NOT NULL;
CREATE INDEX request_records_by_attention     ON request_records (created)        WHERE state IS NOT NULL;
CREATE INDEX request_records_by_state_created ON request_records (state, created) WHERE state IS NOT NULL;

ANALYZE records, request_records;
