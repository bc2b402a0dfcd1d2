{{- /* Each statement is written here once, and printed for each of the two tables. */ -}}

{{- define "columns" -}}
version, created, modified, due, expires, body,
                    group_id, state, reference, provider_id, status, merchant, provider, route, caller, type
{{- end -}}

{{- define "values" -}}
versions[i], createds[i], moment, moment + due_ins[i], moment + ttls[i], bodies[i],
                    labels[i][1], labels[i][2], labels[i][3], labels[i][4], labels[i][5],
                    labels[i][6], labels[i][7], labels[i][8], labels[i][9], labels[i][10]
{{- end -}}

{{- define "excluded" -}}
excluded.version, excluded.created, excluded.modified, excluded.due, excluded.expires, excluded.body,
                    excluded.group_id, excluded.state, excluded.reference, excluded.provider_id, excluded.status,
                    excluded.merchant, excluded.provider, excluded.route, excluded.caller, excluded.type
{{- end -}}

{{- /* "key" is the columns of a table's key, and "given" their values for write i. */ -}}
{{- define "key"}}{{if eq . "records"}}kind, id{{else}}key{{end}}{{end -}}
{{- define "given"}}{{if eq . "records"}}kinds[i], ids[i]{{else}}decode(ids[i], 'hex'){{end}}{{end -}}

-- The statements live in functions because a function keeps its plans and its
-- settings behind a pooler, where a client can keep neither. A plan made for an
-- empty table may still be in use when the table is large, so the settings
-- leave the planner only the plan that is right at any size.

-- write_records applies a batch of calls. Write i is element i of each array from
-- calls on. A call's first write is conditional, and has the call's own number.
-- Each write is listed once for its table: a first write, in the order of the keys,
-- among the updates if it expects a record and else among the creates, and any
-- other write among the followers. Whatever is unset or empty is NULL.
--
-- It returns what is stored under each first write that was refused, and then a
-- row with no call, whose "modified" is the time of all that it wrote.
CREATE FUNCTION write_records(
{{- range tables}}
    {{.}}_updates int[], {{.}}_creates int[], {{.}}_followers int[],
{{- end}}
    calls int[], kinds text[], ids text[], expects bigint[], versions bigint[],
    createds timestamptz[], due_ins interval[], ttls interval[], bodies bytea[], labels text[][]
) RETURNS TABLE (
    call int, version bigint, created timestamptz, modified timestamptz, due timestamptz, expires timestamptz, body bytea,
    group_id text, state text, reference text, provider_id text, status text,
    merchant text, provider text, route text, caller text, type text
) LANGUAGE plpgsql
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
AS $$
#variable_conflict use_column
DECLARE
    moment  timestamptz := clock_timestamp();
    refused int[] := '{}';
    updates int[];
    creates int[];
    unsure  int[];
BEGIN
{{- range tables}}
    updates := {{.}}_updates;
    creates := {{.}}_creates;
    -- A write goes round again only if another transaction has just changed its record.
    WHILE updates <> '{}' OR creates <> '{}' LOOP
        IF updates <> '{}' THEN
            WITH done AS (
                UPDATE {{.}} r
                SET ({{template "columns"}}) =
                    ({{template "values"}})
                FROM unnest(updates) i
                -- A plain "=" on the key would let the planner walk the whole index.
                {{- if eq . "records"}}
                WHERE r.kind = ANY (ARRAY[kinds[i]]) AND r.id BETWEEN ids[i] AND ids[i]
                {{- else}}
                WHERE r.key = ANY (ARRAY[decode(ids[i], 'hex')])
                {{- end}}
                  AND r.version = expects[i] AND (r.expires IS NULL OR r.expires > moment)
                RETURNING i)
            SELECT ARRAY(SELECT i FROM unnest(updates) i WHERE i NOT IN (TABLE done)) INTO updates;
        END IF;

        -- Reading before inserting keeps a replay from locking or waiting.
        unsure := updates || creates;
        EXIT WHEN unsure = '{}';
        updates := '{}';
        creates := '{}';
        FOR call, {{template "columns"}} IN
            SELECT i, r.* FROM unnest(unsure) i LEFT JOIN LATERAL (
                SELECT {{template "columns"}}
                FROM {{.}} WHERE ({{template "key" .}}) = ({{template "given" .}}) AND (expires IS NULL OR expires > moment)
                OFFSET 0) r ON true
        LOOP
            IF version IS DISTINCT FROM expects[call] THEN
                refused := refused || call;
                RETURN NEXT;
                -- A repeat may find its first try before a standby has it. Only a
                -- transaction that writes something waits for the standby.
                IF version = versions[call] THEN
                    UPDATE {{.}} SET modified = modified FROM (SELECT call AS i) repeated
                    WHERE ({{template "key" .}}) = ({{template "given" .}});
                END IF;
            ELSIF version IS NULL THEN
                creates := creates || call;
            ELSE
                updates := updates || call;
            END IF;
        END LOOP;

        IF creates <> '{}' THEN
            WITH done AS (
                INSERT INTO {{.}} AS r ({{template "key" .}}, {{template "columns"}})
                SELECT {{template "given" .}}, {{template "values"}}
                FROM unnest(creates) i
                ON CONFLICT ({{template "key" .}}) DO UPDATE
                SET ({{template "columns"}}) =
                    ({{template "excluded"}})
                WHERE r.expires <= moment
                RETURNING {{template "key" .}})
            SELECT ARRAY(SELECT i FROM unnest(creates) i WHERE ({{template "given" .}}) NOT IN (TABLE done)) INTO creates;
        END IF;
    END LOOP;
{{end}}
{{- range tables}}
    IF {{.}}_followers <> '{}' THEN
        INSERT INTO {{.}} ({{template "key" .}}, {{template "columns"}})
        SELECT {{template "given" .}}, {{template "values"}}
        FROM unnest({{.}}_followers) i WHERE calls[i] <> ALL (refused)
        ORDER BY kinds[i] COLLATE "C", ids[i] COLLATE "C"
        ON CONFLICT ({{template "key" .}}) DO UPDATE
        SET ({{template "columns"}}) =
            ({{template "excluded"}});
    END IF;
{{end}}
    call := NULL;
    modified := moment;
    body := NULL;
    RETURN NEXT;
END
$$;
{{range tables}}
-- sweep_{{.}} deletes a few records that expired at or after since, and
-- returns the last one's expiry. It returns NULL if there are none, or if another
-- instance is sweeping.
CREATE FUNCTION sweep_{{.}}(since timestamptz, most_rows bigint, most_bytes bigint)
RETURNS timestamptz LANGUAGE plpgsql
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
AS $$
DECLARE
    tids    tid[];
    reached timestamptz;
BEGIN
    -- The first key is "idem" in ASCII.
    IF NOT pg_try_advisory_xact_lock(1768187245, '{{.}}'::regclass::int) THEN
        RETURN NULL;
    END IF;
    SELECT array_agg(ctid), max(expires) INTO tids, reached FROM (
        SELECT ctid, expires, sum(size) OVER (ROWS UNBOUNDED PRECEDING) - size AS before FROM (
            SELECT ctid, expires, coalesce(pg_column_size(body), 0) AS size FROM {{.}}
            WHERE expires BETWEEN since AND now()
            ORDER BY expires LIMIT most_rows FOR UPDATE SKIP LOCKED) expired) sized
    WHERE before < most_bytes;
    DELETE FROM {{.}} WHERE ctid = ANY (tids);
    RETURN reached;
END
$$;
{{end}}
-- move_requests moves the next few requests after an ID to their own table, and
-- returns how many it moved and the last one's ID. When none is left, it notes that
-- step 7 is done.
CREATE FUNCTION move_requests(after text, OUT moved bigint, OUT reached text) LANGUAGE plpgsql
SET search_path FROM CURRENT SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(1768187245, 0);
    WITH taken AS (
        DELETE FROM records WHERE ctid = ANY (ARRAY(
            SELECT ctid FROM records WHERE kind = 'req' AND id > after AND length(id) = 40 AND id !~ '[^0-9a-f]'
            ORDER BY id LIMIT 10000))
        RETURNING *
    ), copied AS (
        INSERT INTO request_records (key, version, modified, due, expires, group_id, state, reference, provider_id, body)
        SELECT decode(id, 'hex'), version, modified, due, expires, group_id, state, reference, provider_id, body FROM taken
    )
    SELECT count(*), max(id) INTO moved, reached FROM taken;
    IF moved = 0 THEN
        INSERT INTO idem_migrations (id, version_id, is_applied)
        SELECT max(id) + 1, 7, true FROM idem_migrations HAVING max(version_id) = 6;
    END IF;
END
$$;

-- move_all_requests is step 7 for those who apply the migrations themselves. It
-- commits as it goes, so after an interruption it goes on where it stopped.
CREATE PROCEDURE move_all_requests(quoted_schema text) LANGUAGE plpgsql AS $$
DECLARE
    total   bigint := 0;
    moved   bigint;
    reached text := '';
BEGIN
    LOOP
        EXECUTE format('SELECT * FROM %s.move_requests($1)', quoted_schema) INTO moved, reached USING reached;
        EXIT WHEN moved = 0;
        total := total + moved;
        -- A small store needs no commit, so a tool may run this step inside a transaction.
        IF moved = 10000 THEN
            COMMIT;
        END IF;
        RAISE NOTICE 'moved % requests', total;
    END LOOP;
END
$$;

-- Each role gets the rights on the new table that it has on records, and one that
-- writes records may also call the new functions. Every grant is printed as a notice.
DO $$
DECLARE
    statement text;
BEGIN
    FOR statement IN
        WITH held AS (
            SELECT privilege_type AS privilege, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS role
            FROM pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
            WHERE oid = 'records'::regclass AND grantee <> (SELECT oid FROM pg_roles WHERE rolname = current_user))
        SELECT format('GRANT %s ON %I.request_records TO %s', string_agg(DISTINCT privilege, ', '), current_schema(), role)
        FROM held GROUP BY role
        UNION ALL
        SELECT DISTINCT format('GRANT EXECUTE ON FUNCTION %1$I.write_records, %1$I.sweep_records, %1$I.sweep_request_records TO %2$s',
                               current_schema(), role)
        FROM held WHERE privilege = 'INSERT'
    LOOP
        EXECUTE statement;
        RAISE NOTICE '%', statement;
    END LOOP;
END
$$;
