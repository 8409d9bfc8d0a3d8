# The scrape job may have any name, and may hold other programs: a replica is a
# target that has reported slidesolver_ready. A search that reaches a limit its
# caller set is no fault, and raises nothing.
groups:
  - name: slidesolver
    rules:
      - alert: SlidesolverUnavailable
        expr: absent(slidesolver_ready == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica is ready.

      - alert: SlidesolverReplicaDown
        expr: up == 0 and last_over_time(slidesolver_ready[1d])
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer scrapes."

      - alert: SlidesolverRestarting
        expr: changes(process_start_time_seconds[30m]) > 2 and last_over_time(slidesolver_ready[30m])
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps restarting. Check that --memory is not above its container's limit."

      - alert: SlidesolverPanics
        expr: increase(slidesolver_panics_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "A request panicked on {{ $labels.instance }}. Its log has the stack and the request id."

      - alert: SlidesolverOverloaded
        expr: |
          sum(rate(slidesolver_http_requests_total{code="429"}[5m]))
            / sum(rate(slidesolver_http_requests_total{route=~"/solve.*|/generate|/verify|/batch|/jobs"}[5m]))
            > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests are refused. Add replicas, or lower --max-timeout."

      - alert: SlidesolverQueueSlow
        expr: histogram_quantile(0.9, sum by (le) (rate(slidesolver_queue_wait_seconds_bucket[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Searches wait over a second for a worker. Add replicas.

      - alert: SlidesolverShortOfMemory
        expr: |
          sum(rate(slidesolver_searches_stopped_total{reason="memory"}[15m]))
            / sum(rate(slidesolver_solves_total[15m]))
            > 0.1
        for: 30m
        labels: {severity: info}
        annotations:
          summary: "{{ $value | humanizePercentage }} of searches stop for want of memory. Raise the limit, or steer callers to auto."

      - alert: SlidesolverShortOfConnections
        expr: rate(slidesolver_connections_evicted_total[5m]) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} closes connections to make room. Raise its memory or its limit on open files."

      - alert: SlidesolverLosingLogs
        expr: increase(slidesolver_log_lines_dropped_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} drops log lines. Check what reads its standard error."

      # A job that only waits behind others is not stuck, so this is silent while any unit is recorded.
      - alert: SlidesolverJobStuck
        expr: |
          max(slidesolver_job_stall_seconds) > 600
            unless sum(rate(slidesolver_job_units_total{ending=~"searched|split"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "A job has made no progress for {{ $value | humanizeDuration }}. Requests hold every worker, or no replica can run its units."

      - alert: SlidesolverJobDatabaseDown
        expr: slidesolver_job_database_down == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot use the jobs' database. Its log has the cause."
