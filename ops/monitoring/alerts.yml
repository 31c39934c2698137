groups:
  - name: firn
    rules:
      - alert: FirnNodeDown
        expr: up{job="firn"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A node does not answer.
          runbook: docs/runbook.md#firnnodedown

      - alert: FirnMemberUnreachable
        expr: max(firn_cluster_members{status="unreachable"}) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Some nodes cannot reach each other.
          runbook: docs/runbook.md#firnmemberunreachable

      - alert: FirnServerErrors
        expr: sum(rate(firn_statements_total{outcome="server_error"}[5m])) / sum(rate(firn_statements_total[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 1% of statements fail through no fault of the user's.
          runbook: docs/runbook.md#firnservererrors

      - alert: FirnObjectStoreFailing
        expr: rate(firn_object_store_failures_total[5m]) / rate(firn_object_store_requests_total[5m]) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 5% of requests to the object store fail.
          runbook: docs/runbook.md#firnobjectstorefailing

      - alert: FirnLowFreeSpace
        expr: firn_disk_free_bytes / firn_disk_size_bytes < 0.1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Under 10% of a node's disk is free.
          runbook: docs/runbook.md#firnlowfreespace

      - alert: FirnStatementsQueueing
        expr: sum(firn_statements_queued) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Statements have been queueing for a quarter of an hour.
          runbook: docs/runbook.md#firnstatementsqueueing

      - alert: FirnLongLockWaits
        expr: sum(firn_statements_blocked) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Statements have been waiting for table locks for a quarter of an hour.
          runbook: docs/runbook.md#firnlonglockwaits

      - alert: FirnGarbageCollecting
        expr: sum by (instance) (rate(jvm_gc_collection_seconds_sum{job="firn",gc!~".*(Concurrent|Cycles).*"}[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A node spends over a quarter of its time collecting garbage.
          runbook: docs/runbook.md#firngarbagecollecting

      - alert: FirnHistoryOutgrowsData
        expr: sum(max by (stage) (firn_stored_bytes{stage=~"time_travel|failsafe"})) > clamp_min(max(firn_stored_bytes{stage="active"}), 1e9)
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Time Travel and Fail-safe hold more than the live tables do.
          runbook: docs/runbook.md#firnhistoryoutgrowsdata

      - alert: FirnClonesPinStorage
        expr: max(firn_stored_bytes{stage="retained_for_clone"}) > clamp_min(0.5 * max(firn_stored_bytes{stage="active"}), 1e9)
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Files kept only for clones are over half the size of the live tables.
          runbook: docs/runbook.md#firnclonespinstorage

      - alert: FirnPurgeBehind
        expr: max(firn_purge_backlog_files) > 0
        for: 45m
        labels: {severity: warning}
        annotations:
          summary: Files that are due for purging are not being deleted.
          runbook: docs/runbook.md#firnpurgebehind

      - alert: FirnRewritesBehind
        expr: sum(firn_compaction_backlog_tables + firn_reclustering_backlog_tables) > 10
        for: 45m
        labels: {severity: warning}
        annotations:
          summary: Compaction and reclustering are not keeping up.
          runbook: docs/runbook.md#firnrewritesbehind
