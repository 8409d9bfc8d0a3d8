# Run with `make test-alerts`. Each rule is shown both silent and firing. The
# job is the one that annotated pods of every program share on Kubernetes.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: one ready replica is enough
    interval: 1m
    input_series:
      - series: slidesolver_ready{job="kubernetes-pods", instance="a"}
        values: 1x2 0x20
      - series: slidesolver_ready{job="kubernetes-pods", instance="b"}
        values: 1x10 stale
    alert_rule_test:
      - {eval_time: 10m, alertname: SlidesolverUnavailable}
      - {eval_time: 12m, alertname: SlidesolverUnavailable}
      - eval_time: 13m
        alertname: SlidesolverUnavailable
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: No replica is ready.}

  - name: a restart is not an outage
    interval: 1m
    input_series:
      - series: up{job="kubernetes-pods", instance="a"}
        values: 1 0 0 1x10
      - series: up{job="kubernetes-pods", instance="b"}
        values: 1 0x12
      - series: up{job="kubernetes-pods", instance="another-program"}
        values: 1 0x12
      - series: slidesolver_ready{job="kubernetes-pods", instance="a"}
        values: 1 stale _ 1x10
      - series: slidesolver_ready{job="kubernetes-pods", instance="b"}
        values: 1 stale
    alert_rule_test:
      - {eval_time: 2m, alertname: SlidesolverReplicaDown}
      - eval_time: 12m
        alertname: SlidesolverReplicaDown
        exp_alerts:
          - exp_labels: {severity: warning, job: kubernetes-pods, instance: b}
            exp_annotations: {summary: b does not answer scrapes.}

  - name: a rollout is not a crash loop
    interval: 1m
    input_series:
      - series: process_start_time_seconds{job="kubernetes-pods", instance="a"}
        values: 0x4 300x15
      - series: process_start_time_seconds{job="kubernetes-pods", instance="b"}
        values: 0x4 300x4 600x4 900x4
      - series: process_start_time_seconds{job="kubernetes-pods", instance="another-program"}
        values: 0x4 300x4 600x4 900x4
      - series: slidesolver_ready{job="kubernetes-pods", instance="a"}
        values: 1x20
      - series: slidesolver_ready{job="kubernetes-pods", instance="b"}
        values: 0x15 stale
    alert_rule_test:
      - {eval_time: 12m, alertname: SlidesolverRestarting}
      - eval_time: 16m
        alertname: SlidesolverRestarting
        exp_alerts:
          - exp_labels: {severity: warning, job: kubernetes-pods, instance: b}
            exp_annotations:
              summary: b keeps restarting. Check that --memory is not above its container's limit.

  - name: one panic is reported, and then forgotten
    interval: 1m
    input_series:
      - series: slidesolver_panics_total{job="kubernetes-pods", instance="a"}
        values: 0x4 1x20
    alert_rule_test:
      - {eval_time: 4m, alertname: SlidesolverPanics}
      - eval_time: 6m
        alertname: SlidesolverPanics
        exp_alerts:
          - exp_labels: {severity: warning, job: kubernetes-pods, instance: a}
            exp_annotations:
              summary: A request panicked on a. Its log has the stack and the request id.
      - {eval_time: 20m, alertname: SlidesolverPanics}

  - name: health checks do not dilute refusals
    interval: 1m
    input_series:
      - series: slidesolver_http_requests_total{job="kubernetes-pods", route="/solve", code="200"}
        values: 0+90x50
      - series: slidesolver_http_requests_total{job="kubernetes-pods", route="/solve", code="429"}
        values: 0+1x20 30+10x29
      - series: slidesolver_http_requests_total{job="kubernetes-pods", route="/healthz", code="200"}
        values: 0+1000x50
    alert_rule_test:
      - {eval_time: 20m, alertname: SlidesolverOverloaded}
      - eval_time: 40m
        alertname: SlidesolverOverloaded
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: 10% of requests are refused. Add replicas, or lower --max-timeout.

  - name: refused jobs count against all jobs that were posted
    interval: 1m
    input_series:
      - series: slidesolver_http_requests_total{job="kubernetes-pods", route="/jobs", code="429"}
        values: 0+1x30
      - series: slidesolver_http_requests_total{job="kubernetes-pods", route="/jobs", code="202"}
        values: 0+99x30
      - series: slidesolver_http_requests_total{job="kubernetes-pods", route="/solve", code="200"}
        values: 0+1x30
    alert_rule_test:
      - {eval_time: 30m, alertname: SlidesolverOverloaded}

  - name: a few long waits are not a slow queue
    interval: 1m
    input_series:
      - series: slidesolver_queue_wait_seconds_bucket{job="kubernetes-pods", le="0.5"}
        values: 0+95x20 1950+50x29
      - series: slidesolver_queue_wait_seconds_bucket{job="kubernetes-pods", le="5"}
        values: 0+100x50
      - series: slidesolver_queue_wait_seconds_bucket{job="kubernetes-pods", le="+Inf"}
        values: 0+100x50
    alert_rule_test:
      - {eval_time: 20m, alertname: SlidesolverQueueSlow}
      - eval_time: 40m
        alertname: SlidesolverQueueSlow
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Searches wait over a second for a worker. Add replicas.}

  - name: timeouts are not a shortage of memory
    interval: 1m
    input_series:
      - series: slidesolver_solves_total{job="kubernetes-pods"}
        values: 0+100x120
      - series: slidesolver_searches_stopped_total{job="kubernetes-pods", reason="timeout"}
        values: 0+50x120
      - series: slidesolver_searches_stopped_total{job="kubernetes-pods", reason="memory"}
        values: 0+1x50 70+20x69
    alert_rule_test:
      - {eval_time: 50m, alertname: SlidesolverShortOfMemory}
      - eval_time: 100m
        alertname: SlidesolverShortOfMemory
        exp_alerts:
          - exp_labels: {severity: info}
            exp_annotations:
              summary: 20% of searches stop for want of memory. Raise the limit, or steer callers to auto.

  - name: steady evictions are reported, and a single one is not
    interval: 1m
    input_series:
      - series: slidesolver_connections_evicted_total{instance="a"}
        values: 0x4 1x20
      - series: slidesolver_connections_evicted_total{instance="b"}
        values: 0+30x25
    alert_rule_test:
      - {eval_time: 10m, alertname: SlidesolverShortOfConnections}
      - eval_time: 22m
        alertname: SlidesolverShortOfConnections
        exp_alerts:
          - exp_labels: {severity: warning, instance: b}
            exp_annotations:
              summary: b closes connections to make room. Raise its memory or its limit on open files.

  - name: dropped log lines are reported
    interval: 1m
    input_series:
      - series: slidesolver_log_lines_dropped_total{instance="a"}
        values: 0x4 500x20
    alert_rule_test:
      - {eval_time: 4m, alertname: SlidesolverLosingLogs}
      - eval_time: 6m
        alertname: SlidesolverLosingLogs
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: a drops log lines. Check what reads its standard error.

  - name: a job that waits behind others is not stuck
    interval: 1m
    input_series:
      - series: slidesolver_job_stall_seconds{job="kubernetes-pods", instance="a"}
        values: 0+60x40
      - series: slidesolver_job_units_total{job="kubernetes-pods", instance="a", ending="searched"}
        values: 0+100x20 2000x19
      - series: slidesolver_job_units_total{job="kubernetes-pods", instance="a", ending="declined"}
        values: 0+30x40
    alert_rule_test:
      - {eval_time: 20m, alertname: SlidesolverJobStuck}
      - eval_time: 35m
        alertname: SlidesolverJobStuck
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A job has made no progress for 35m 0s. Requests hold every worker, or no replica can run its units.

  - name: a database's restart is not an outage
    interval: 1m
    input_series:
      - series: slidesolver_job_database_down{job="kubernetes-pods", instance="a"}
        values: 0 1 1 0 0 1x10
    alert_rule_test:
      - {eval_time: 7m, alertname: SlidesolverJobDatabaseDown}
      - eval_time: 12m
        alertname: SlidesolverJobDatabaseDown
        exp_alerts:
          - exp_labels: {severity: warning, job: kubernetes-pods, instance: a}
            exp_annotations: {summary: a cannot use the jobs' database. Its log has the cause.}
