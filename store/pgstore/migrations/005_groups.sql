-- +goose Up

-- Work is leased by group. Records with no group make up the group ''.
CREATE INDEX records_by_group_due ON records (kind, coalesce(group_id, ''), due) WHERE due IS NOT NULL;
DROP INDEX records_by_group_id;
DROP FUNCTION lease_records;
