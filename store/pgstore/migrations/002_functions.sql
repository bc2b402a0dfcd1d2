-- The statements live in functions because a function keeps its plans and its
-- settings behind a pooler, where a client can keep neither. A plan made for an
-- empty table may still be in use when the table is large, so the settings
-- leave the planner only the plan that is right at any size.

-- write_records applies a batch of calls. Write i is element i of each array
-- from kinds on, and heads[i] is the head of its call. Heads are listed, in the
-- order of their keys, in updates if they expect a record and else in creates.
--
-- It returns what is stored under each head that was refused, and then a row
-- with no head, whose "updated" is the time of all that it wrote.
CREATE FUNCTION write_records(
    lock_wait text, updates int[], creates int[], followers int[], heads int[],
    kinds text[], ids text[], expects bigint[], versions bigint[], due_ins interval[], ttls interval[],
    group_ids text[], states text[], refs text[], provider_ids text[], bodies bytea[]
) RETURNS TABLE (
    head int, version bigint, updated timestamptz, due timestamptz, expires timestamptz,
    group_id text, state text, reference text, provider_id text, body bytea
) LANGUAGE plpgsql
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
AS $$
#variable_conflict use_column
DECLARE
    moment  timestamptz := clock_timestamp();
    unsure  int[];
    refused int[] := '{}';
BEGIN
    lock_wait := set_config('lock_timeout', lock_wait, true);
    IF current_setting('synchronous_commit') = 'off' THEN
        SET LOCAL synchronous_commit = on;
    END IF;

    -- A head goes round again only if another transaction has just changed it.
    WHILE updates <> '{}' OR creates <> '{}' LOOP
        IF updates <> '{}' THEN
            -- A plain "=" on the key would let the planner walk the whole index.
            WITH done AS (
                UPDATE records r
                SET (version, updated, due, expires, group_id, state, reference, provider_id, body) =
                    (versions[i], moment, moment + due_ins[i], moment + ttls[i],
                     group_ids[i], states[i], refs[i], provider_ids[i], bodies[i])
                FROM unnest(updates) i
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
        FOR head, version, updated, due, expires, group_id, state, reference, provider_id, body IN
            SELECT i, r.* FROM unnest(unsure) i LEFT JOIN LATERAL (
                SELECT version, updated, due, expires, group_id, state, reference, provider_id, body
                FROM records WHERE kind = kinds[i] AND id = ids[i] AND (expires IS NULL OR expires > moment)
                OFFSET 0) r ON true
        LOOP
            IF coalesce(version, 0) <> expects[head] THEN
                refused := refused || head;
                RETURN NEXT;
                -- A repeat may find its first try before a standby has it. Only a
                -- transaction that writes something waits for the standby.
                IF version = versions[head] THEN
                    UPDATE records SET updated = updated WHERE kind = kinds[head] AND id = ids[head];
                END IF;
            ELSIF version IS NULL THEN
                creates := creates || head;
            ELSE
                updates := updates || head;
            END IF;
        END LOOP;

        IF creates <> '{}' THEN
            WITH done AS (
                INSERT INTO records AS r
                SELECT kinds[i], ids[i], versions[i], moment, moment + due_ins[i], moment + ttls[i],
                       group_ids[i], states[i], refs[i], provider_ids[i], bodies[i]
                FROM unnest(creates) i
                ON CONFLICT (kind, id) DO UPDATE
                SET (version, updated, due, expires, group_id, state, reference, provider_id, body) =
                    (excluded.version, excluded.updated, excluded.due, excluded.expires, excluded.group_id,
                     excluded.state, excluded.reference, excluded.provider_id, excluded.body)
                WHERE r.expires <= moment
                RETURNING kind || ':' || id)
            SELECT ARRAY(SELECT i FROM unnest(creates) i WHERE kinds[i] || ':' || ids[i] NOT IN (TABLE done)) INTO creates;
        END IF;
    END LOOP;

    IF followers <> '{}' THEN
        INSERT INTO records
        SELECT kinds[i], ids[i], versions[i], moment, moment + due_ins[i], moment + ttls[i],
               group_ids[i], states[i], refs[i], provider_ids[i], bodies[i]
        FROM unnest(followers) i WHERE heads[i] <> ALL (refused)
        ORDER BY kinds[i] COLLATE "C", ids[i] COLLATE "C"
        ON CONFLICT (kind, id) DO UPDATE
        SET (version, updated, due, expires, group_id, state, reference, provider_id, body) =
            (excluded.version, excluded.updated, excluded.due, excluded.expires, excluded.group_id,
             excluded.state, excluded.reference, excluded.provider_id, excluded.body);
    END IF;

    head := NULL;
    updated := moment;
    body := NULL;
    RETURN NEXT;
END
$$;

-- lease_records takes the records that have been due longest, and never waits.
CREATE FUNCTION lease_records(wanted text, most bigint, new_version bigint, lease interval)
RETURNS SETOF records LANGUAGE plpgsql
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
AS $$
DECLARE
    moment timestamptz := clock_timestamp();
    place  tid;
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
        SET LOCAL synchronous_commit = on;
    END IF;
    FOR place IN
        SELECT ctid FROM records WHERE kind = wanted AND due <= moment AND (expires IS NULL OR expires > moment)
        ORDER BY due LIMIT most FOR UPDATE SKIP LOCKED
    LOOP
        RETURN QUERY UPDATE records SET version = new_version, due = moment + lease WHERE ctid = place RETURNING *;
    END LOOP;
END
$$;

-- sweep_records deletes a few records that expired at or after since, and
-- returns the last one's expiry. It returns NULL if there are none, or if another
-- instance is sweeping.
CREATE FUNCTION sweep_records(since timestamptz, most_rows bigint, most_bytes bigint)
RETURNS timestamptz LANGUAGE plpgsql
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
AS $$
DECLARE
    places  tid[];
    reached timestamptz;
BEGIN
    -- The first key is "idem" in ASCII.
    IF NOT pg_try_advisory_xact_lock(1768187245, 'records'::regclass::int) THEN
        RETURN NULL;
    END IF;
    SELECT array_agg(ctid), max(expires) INTO places, reached FROM (
        SELECT ctid, expires, sum(size) OVER (ROWS UNBOUNDED PRECEDING) - size AS before FROM (
            SELECT ctid, expires, coalesce(pg_column_size(body), 0) AS size FROM records
            WHERE expires BETWEEN since AND now()
            ORDER BY expires LIMIT most_rows FOR UPDATE SKIP LOCKED) expired) sized
    WHERE before < most_bytes;
    DELETE FROM records WHERE ctid = ANY (places);
    RETURN reached;
END
$$;

-- abort_transaction keeps a handler's transaction from committing.
CREATE FUNCTION abort_transaction(code text, reason text) RETURNS timestamptz LANGUAGE plpgsql AS $$
BEGIN
    RAISE USING ERRCODE = code, MESSAGE = reason;
END
$$;
