-- public_record reads a payment or a refund. All its columns are NULL if the body
-- is encrypted or damaged, so that one such record fails no query.
CREATE FUNCTION public_record(
    body bytea,
    OUT id text, OUT merchant text, OUT "order" text, OUT attempt text, OUT payment text, OUT "case" text,
    OUT status text, OUT amount bigint, OUT currency text, OUT provider text, OUT provider_id text, OUT reference text,
    OUT captured bigint, OUT refunded bigint, OUT disputed bigint, OUT refundable bigint,
    OUT attention text, OUT created_at timestamptz, OUT updated_at timestamptz
) LANGUAGE plpgsql STABLE STRICT AS $$
BEGIN
    -- PostgreSQL reads no JSON that has a NUL anywhere, so that becomes "?". Escaped
    -- backslashes are spelt another way first, so that none is taken for its start.
    SELECT r.* INTO id, merchant, "order", attempt, payment, "case", status, amount, currency, provider, provider_id,
                    reference, captured, refunded, disputed, refundable, attention, created_at, updated_at
    FROM json_to_record(replace(replace(convert_from(body, 'UTF8'), E'\\\\', E'\\u005c'), E'\\u0000', '?')::json -> 'record') AS r (
        id text, merchant text, "order" text, attempt text, payment text, "case" text,
        status text, amount bigint, currency text, provider text, provider_id text, reference text,
        captured bigint, refunded bigint, disputed bigint, refundable bigint,
        attention text, created_at timestamptz, updated_at timestamptz);
EXCEPTION WHEN data_exception OR program_limit_exceeded OR feature_not_supported THEN
    RETURN;
END
$$;

-- An application with a prefix has more letters after "pay" or "refund".
CREATE VIEW payments AS
SELECT p.id, p.merchant, p."order", p.attempt, p.status, p.amount, p.currency, p.provider, p.provider_id, p.reference,
       p.captured, p.refunded, p.disputed, p.refundable, p.attention, p.created_at, p.updated_at, r.kind
FROM records r LEFT JOIN LATERAL public_record(r.body) p ON true
WHERE r.kind LIKE 'pay%';

CREATE VIEW refunds AS
SELECT p.id, p.merchant, p."order", p.attempt, p.payment, p."case", p.status, p.amount, p.currency, p.provider,
       p.provider_id, p.reference, p.attention, p.created_at, p.updated_at, r.kind
FROM records r LEFT JOIN LATERAL public_record(r.body) p ON true
WHERE r.kind LIKE 'refund%';
