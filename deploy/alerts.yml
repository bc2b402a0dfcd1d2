# Example Prometheus rules for idem. docs/monitoring.md describes the metrics.
# Each instance reports the gauges of the whole store, hence max rather than sum.
# Prefix each runbook with the address at which your team reads the docs.
groups:
  - name: idem-attention
    rules:
      - alert: IdemUnknown
        expr: max by (job, kind) (idem_attention_items{kind!="request", reason="unknown"}) > 0
        for: 15m
        labels: {severity: page}
        annotations:
          summary: "Money may have moved, and idem cannot tell ({{ $labels.kind }}: {{ $value }})."
          runbook: docs/operating.md#unknown

      # Requests have rules of their own, so that silencing an outage never silences money.
      - alert: IdemUnknownRequests
        expr: max by (job) (idem_attention_items{kind="request", reason="unknown"}) > 0
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "Requests may have had an effect, and their retries are refused ({{ $value }})."
          runbook: docs/operating.md#unknown

      - alert: IdemOutage
        expr: max by (job) (idem_attention_items{kind="request", reason="unknown"}) > 100
        labels: {severity: page}
        annotations:
          summary: "Many requests are unknown, as after an outage of the application ({{ $value }})."
          runbook: docs/operating.md#an-outage

      - alert: IdemStuck
        expr: max by (job, kind) (idem_attention_items{reason="stuck"}) > 0
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "Work has waited too long to finish ({{ $labels.kind }}: {{ $value }})."
          runbook: docs/operating.md#stuck

      - alert: IdemUnreconciled
        expr: max by (job, kind) (idem_attention_items{reason="unreconciled"}) > 0
        labels: {severity: ticket}
        annotations:
          summary: "A provider and idem's records disagree about money ({{ $labels.kind }}: {{ $value }})."
          runbook: docs/operating.md#unreconciled

      - alert: IdemDuplicate
        expr: max by (job, kind) (idem_attention_items{reason="duplicate"}) > 0
        labels: {severity: page}
        annotations:
          summary: "An order was paid twice ({{ $labels.kind }}: {{ $value }})."
          runbook: docs/operating.md#duplicate

      - alert: IdemMismatched
        expr: max by (job, kind) (idem_attention_items{reason="mismatched"}) > 0
        labels: {severity: page}
        annotations:
          summary: "A provider took another amount or currency ({{ $labels.kind }}: {{ $value }})."
          runbook: docs/operating.md#mismatched

      - alert: IdemContradicted
        expr: max by (job, kind) (idem_attention_items{reason="contradicted"}) > 0
        labels: {severity: page}
        annotations:
          summary: "Later news contradicts a verdict ({{ $labels.kind }}: {{ $value }})."
          runbook: docs/operating.md#contradicted

      - alert: IdemIDConflict
        expr: max by (job, kind) (idem_attention_items{reason="id_conflict"}) > 0
        labels: {severity: page}
        annotations:
          summary: "Two payments have one ID at their provider ({{ $labels.kind }}: {{ $value }})."
          runbook: docs/operating.md#id_conflict

      - alert: IdemRolledBack
        expr: max by (job, kind) (idem_attention_items{reason="rolled_back"}) > 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "A request paid, and then rolled its transaction back ({{ $labels.kind }}: {{ $value }})."
          runbook: docs/operating.md#rolled_back

      - alert: IdemLateFailure
        expr: max by (job, kind) (idem_attention_items{reason="late_failure"}) > 0
        labels: {severity: ticket}
        annotations:
          summary: "A capture or a refund failed after it had counted ({{ $labels.kind }}: {{ $value }})."
          runbook: docs/operating.md#late_failure

      - alert: IdemNotSent
        expr: max by (job, kind) (idem_attention_items{reason="not_sent"}) > 0
        labels: {severity: ticket}
        annotations:
          summary: "A provider has turned a call away for an hour ({{ $labels.kind }}: {{ $value }})."
          runbook: docs/operating.md#not_sent

      - alert: IdemDelayed
        expr: max by (job, kind) (idem_attention_items{reason="delayed"}) > 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "Events have waited for over 15 minutes ({{ $labels.kind }}: {{ $value }})."
          runbook: docs/operating.md#delayed

      - alert: IdemQuarantined
        expr: max by (job, kind) (idem_attention_items{reason="quarantined"}) > 0
        labels: {severity: ticket}
        annotations:
          summary: "A webhook is held back ({{ $labels.kind }}: {{ $value }})."
          runbook: docs/operating.md#quarantined

      - alert: IdemDeadLetter
        expr: max by (job, kind) (idem_attention_items{reason="dead_letter"}) > 0
        labels: {severity: ticket}
        annotations:
          summary: "An event has used up its tries ({{ $labels.kind }}: {{ $value }})."
          runbook: docs/operating.md#dead_letter

      - alert: IdemUnreadable
        expr: max by (job, kind) (idem_attention_items{reason="unreadable"}) > 0
        labels: {severity: page}
        annotations:
          summary: "A stored record cannot be read ({{ $labels.kind }}: {{ $value }})."
          runbook: docs/operating.md#unreadable

      - alert: IdemAttentionIgnored
        expr: max by (job) (idem_attention_oldest_age_seconds) > 86400
        labels: {severity: ticket}
        annotations:
          summary: "A record that needs an operator is over a day old."
          runbook: docs/operating.md

  - name: idem-health
    rules:
      - alert: IdemStoreDown
        expr: idem_store_up == 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} cannot read its store."
          runbook: docs/monitoring.md#alerts

      - alert: IdemStoreFailing
        expr: sum by (job, instance) (rate(idem_operations_total{area="store", outcome="error"}[2m])) > 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "Store calls keep failing on {{ $labels.instance }}."
          runbook: docs/monitoring.md#alerts

      - alert: IdemStoreSlow
        expr: >-
          histogram_quantile(0.99, sum by (job, le)
          (rate(idem_operation_duration_seconds_bucket{area="store", name=~"put|commit"}[5m]))) > 0.25
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "One write in a hundred takes over 250 ms."
          runbook: docs/monitoring.md#alerts

      - alert: IdemShedding
        expr: sum by (job, area) (rate(idem_operations_total{outcome="shed"}[2m])) > 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "idem is overloaded, and answers 503 ({{ $labels.area }})."
          runbook: docs/monitoring.md#alerts

      - alert: IdemListenerFull
        expr: sum by (job, listener) (rate(idem_connections_refused_total[2m])) > 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "idem has no place for new connections ({{ $labels.listener }})."
          runbook: docs/monitoring.md#alerts

      - alert: IdemLeaseLost
        expr: sum by (job, area) (increase(idem_operations_total{outcome="lease_lost"}[15m])) > 0
        labels: {severity: ticket}
        annotations:
          summary: "A run was taken over while it was alive ({{ $labels.area }})."
          runbook: docs/monitoring.md#alerts

      - alert: IdemProviderFailing
        expr: >-
          sum by (job, name) (rate(idem_operations_total{area="provider", outcome=~"unknown|rejected"}[5m]))
          / sum by (job, name) (rate(idem_operations_total{area="provider"}[5m])) > 0.1
        for: 10m
        labels: {severity: page}
        annotations:
          summary: "Over a tenth of the calls to {{ $labels.name }} are rejected or get no verdict."
          runbook: docs/monitoring.md#alerts

      - alert: IdemWebhooksRefused
        expr: >-
          sum by (job, name) (rate(idem_operations_total{area="webhook", outcome="refused"}[15m]))
          / sum by (job, name) (rate(idem_operations_total{area="webhook"}[15m])) > 0.5
        for: 30m
        labels: {severity: ticket}
        annotations:
          summary: "Most webhooks for {{ $labels.name }} are refused."
          runbook: docs/monitoring.md#alerts

      - alert: IdemBacklog
        expr: max by (job, kind) (idem_backlog_items{kind="event"}) > 100
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "Background work is falling behind ({{ $labels.kind }}: {{ $value }})."
          runbook: docs/monitoring.md#alerts
