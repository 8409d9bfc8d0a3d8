apiVersion: apps/v1
kind: Deployment
metadata:
  name: slidesolver
spec:
  # No replica count: the autoscaler owns it, and an apply must not reset it.
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      # The Service's own variables would start with SLIDESOLVER_, as flags do.
      enableServiceLinks: false
      # The preStop pause, --drain-timeout and a margin.
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: slidesolver
      containers:
        - name: slidesolver
          # An overlay names the registry and the tag.
          image: slidesolver
          imagePullPolicy: IfNotPresent
          ports:
            - name: http
              containerPort: 8080
          env:
            # Workers follow the CPU request. A CPU limit would throttle the
            # whole process, health checks included, whenever all of them search.
            - name: SLIDESOLVER_WORKERS
              valueFrom:
                resourceFieldRef:
                  resource: requests.cpu
            - name: SLIDESOLVER_DRAIN_TIMEOUT
              value: 20s
          resources:
            requests:
              cpu: "2"
              memory: 1Gi
            limits:
              # The server takes its memory budget from this, and will use it.
              memory: 1Gi
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 2
          lifecycle:
            # Keep serving until every node has dropped this pod's address.
            preStop:
              sleep: {seconds: 5}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
