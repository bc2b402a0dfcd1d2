-- This step commits as it goes, so run it outside a transaction. If it is
-- interrupted, run it again.
CALL {{.Schema}}.move_all_requests({{.SchemaLiteral}});
