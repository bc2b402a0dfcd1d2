-- +goose Up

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
