# Run with: promtool test rules alerts-test.yml
# Each alert has an hour in which it fires, and a similar one in which it must not.
rule_files: [alerts.yml]

tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="firn",instance="a"}', values: 0x60}
    alert_rule_test:
      - alertname: FirnNodeDown
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: critical, job: firn, instance: a}
            exp_annotations:
              summary: A node does not answer.
              runbook: docs/runbook.md#firnnodedown
  - interval: 1m
    input_series:
      - {series: 'up{job="firn",instance="a"}', values: 1x60}
    alert_rule_test:
      - alertname: FirnNodeDown
        eval_time: 1h
        exp_alerts: []

  - interval: 1m
    input_series:
      - {series: 'firn_cluster_members{status="unreachable",instance="a"}', values: 1x60}
    alert_rule_test:
      - alertname: FirnMemberUnreachable
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Some nodes cannot reach each other.
              runbook: docs/runbook.md#firnmemberunreachable
  - interval: 1m
    input_series:
      - {series: 'firn_cluster_members{status="unreachable",instance="a"}', values: 0x60}
    alert_rule_test:
      - alertname: FirnMemberUnreachable
        eval_time: 1h
        exp_alerts: []

  - interval: 1m
    input_series:
      - {series: 'firn_statements_total{outcome="server_error",instance="a"}', values: 0+5x60}
      - {series: 'firn_statements_total{outcome="success",instance="a"}', values: 0+100x60}
    alert_rule_test:
      - alertname: FirnServerErrors
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Over 1% of statements fail through no fault of the user's.
              runbook: docs/runbook.md#firnservererrors
  - interval: 1m
    input_series:
      - {series: 'firn_statements_total{outcome="server_error",instance="a"}', values: 0x60}
      - {series: 'firn_statements_total{outcome="user_error",instance="a"}', values: 0+100x60}
    alert_rule_test:
      - alertname: FirnServerErrors
        eval_time: 1h
        exp_alerts: []

  - interval: 1m
    input_series:
      - {series: 'firn_object_store_failures_total{instance="a"}', values: 0+10x60}
      - {series: 'firn_object_store_requests_total{instance="a"}', values: 0+100x60}
    alert_rule_test:
      - alertname: FirnObjectStoreFailing
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: Over 5% of requests to the object store fail.
              runbook: docs/runbook.md#firnobjectstorefailing
  - interval: 1m
    input_series:
      - {series: 'firn_object_store_failures_total{instance="a"}', values: 0+1x60}
      - {series: 'firn_object_store_requests_total{instance="a"}', values: 0+100x60}
    alert_rule_test:
      - alertname: FirnObjectStoreFailing
        eval_time: 1h
        exp_alerts: []

  - interval: 1m
    input_series:
      - {series: 'firn_disk_free_bytes{instance="a"}', values: 5e9x60}
      - {series: 'firn_disk_size_bytes{instance="a"}', values: 1e11x60}
    alert_rule_test:
      - alertname: FirnLowFreeSpace
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: Under 10% of a node's disk is free.
              runbook: docs/runbook.md#firnlowfreespace
  - interval: 1m
    input_series:
      - {series: 'firn_disk_free_bytes{instance="a"}', values: 2e10x60}
      - {series: 'firn_disk_size_bytes{instance="a"}', values: 1e11x60}
    alert_rule_test:
      - alertname: FirnLowFreeSpace
        eval_time: 1h
        exp_alerts: []

  - interval: 1m
    input_series:
      - {series: 'firn_statements_queued{instance="a"}', values: 3x60}
    alert_rule_test:
      - alertname: FirnStatementsQueueing
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Statements have been queueing for a quarter of an hour.
              runbook: docs/runbook.md#firnstatementsqueueing
  - interval: 1m
    input_series:
      - {series: 'firn_statements_queued{instance="a"}', values: 0x40 3x5 0x15}
    alert_rule_test:
      - alertname: FirnStatementsQueueing
        eval_time: 1h
        exp_alerts: []

  - interval: 1m
    input_series:
      - {series: 'firn_statements_blocked{instance="a"}', values: 1x60}
    alert_rule_test:
      - alertname: FirnLongLockWaits
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Statements have been waiting for table locks for a quarter of an hour.
              runbook: docs/runbook.md#firnlonglockwaits
  - interval: 1m
    input_series:
      - {series: 'firn_statements_blocked{instance="a"}', values: 0x40 1x5 0x15}
    alert_rule_test:
      - alertname: FirnLongLockWaits
        eval_time: 1h
        exp_alerts: []

  - interval: 1m
    input_series:
      - {series: 'jvm_gc_collection_seconds_sum{job="firn",gc="G1 Young Generation",instance="a"}', values: 0+20x60}
    alert_rule_test:
      - alertname: FirnGarbageCollecting
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: A node spends over a quarter of its time collecting garbage.
              runbook: docs/runbook.md#firngarbagecollecting
  - interval: 1m
    input_series:
      - {series: 'jvm_gc_collection_seconds_sum{job="firn",gc="G1 Young Generation",instance="a"}', values: 0+2x60}
    alert_rule_test:
      - alertname: FirnGarbageCollecting
        eval_time: 1h
        exp_alerts: []

  - interval: 1m
    input_series:
      - {series: 'firn_stored_bytes{stage="active",instance="a"}', values: 1e10x60}
      - {series: 'firn_stored_bytes{stage="time_travel",instance="a"}', values: 4e9x60}
      - {series: 'firn_stored_bytes{stage="failsafe",instance="a"}', values: 7e9x60}
    alert_rule_test:
      - alertname: FirnHistoryOutgrowsData
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Time Travel and Fail-safe hold more than the live tables do.
              runbook: docs/runbook.md#firnhistoryoutgrowsdata
  - interval: 1m
    input_series:
      - {series: 'firn_stored_bytes{stage="active",instance="a"}', values: 1e10x60}
      - {series: 'firn_stored_bytes{stage="failsafe",instance="a"}', values: 7e9x60}
      - {series: 'firn_stored_bytes{stage="failsafe",instance="b"}', values: 7e9x60}
    alert_rule_test:
      - alertname: FirnHistoryOutgrowsData
        eval_time: 1h
        exp_alerts: []

  - interval: 1m
    input_series:
      - {series: 'firn_stored_bytes{stage="active",instance="a"}', values: 1e10x60}
      - {series: 'firn_stored_bytes{stage="retained_for_clone",instance="a"}', values: 6e9x60}
    alert_rule_test:
      - alertname: FirnClonesPinStorage
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Files kept only for clones are over half the size of the live tables.
              runbook: docs/runbook.md#firnclonespinstorage
  - interval: 1m
    input_series:
      - {series: 'firn_stored_bytes{stage="active",instance="a"}', values: 1e6x60}
      - {series: 'firn_stored_bytes{stage="retained_for_clone",instance="a"}', values: 6e6x60}
    alert_rule_test:
      - alertname: FirnClonesPinStorage
        eval_time: 1h
        exp_alerts: []

  - interval: 1m
    input_series:
      - {series: 'firn_purge_backlog_files{instance="a"}', values: 100x60}
    alert_rule_test:
      - alertname: FirnPurgeBehind
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Files that are due for purging are not being deleted.
              runbook: docs/runbook.md#firnpurgebehind
  - interval: 1m
    input_series:
      - {series: 'firn_purge_backlog_files{instance="a"}', values: 100x30 0 100x30}
    alert_rule_test:
      - alertname: FirnPurgeBehind
        eval_time: 1h
        exp_alerts: []

  - interval: 1m
    input_series:
      - {series: 'firn_compaction_backlog_tables{instance="a"}', values: 8x60}
      - {series: 'firn_reclustering_backlog_tables{instance="a"}', values: 4x60}
    alert_rule_test:
      - alertname: FirnRewritesBehind
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Compaction and reclustering are not keeping up.
              runbook: docs/runbook.md#firnrewritesbehind
  - interval: 1m
    input_series:
      - {series: 'firn_compaction_backlog_tables{instance="a"}', values: 2x60}
      - {series: 'firn_reclustering_backlog_tables{instance="a"}', values: 1x60}
    alert_rule_test:
      - alertname: FirnRewritesBehind
        eval_time: 1h
        exp_alerts: []
