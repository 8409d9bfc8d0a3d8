# Two replicas behind nginx on 127.0.0.1:8080, PostgreSQL for their jobs, and Prometheus on 127.0.0.1:9090.
#   docker compose -f deploy/compose.yaml up --build
name: slidesolver

x-replica: &replica
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  environment:
    # In place of `cpus`, which would throttle the whole process, health checks
    # included, whenever all workers search.
    SLIDESOLVER_WORKERS: "2"
    SLIDESOLVER_DRAIN_TIMEOUT: 20s
    # nginx sets this header, and only nginx publishes a port for requests.
    SLIDESOLVER_CALLER_HEADER: X-Caller
    # A replica starts and solves without it, so none waits for it.
    SLIDESOLVER_DATABASE: postgres://slidesolver@postgres/slidesolver?sslmode=disable
    PGPASSWORD: &password ${POSTGRES_PASSWORD:-slidesolver}
  # The server takes its memory budget from this limit.
  mem_limit: 1g
  memswap_limit: 1g
  # Longer than --drain-timeout.
  stop_grace_period: 30s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  replica-1: *replica
  replica-2: *replica

  nginx:
    image: docker.io/library/nginx:1.28-alpine
    restart: unless-stopped
    ports: ["127.0.0.1:8080:80"]
    volumes:
      - ./nginx/slidesolver.conf:/etc/nginx/conf.d/default.conf:ro
    depends_on:
      replica-1: {condition: service_healthy}
      replica-2: {condition: service_healthy}

  # It publishes no port.
  postgres:
    image: docker.io/library/postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: slidesolver
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data

  prometheus:
    image: docker.io/prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus

volumes:
  postgres:
  prometheus:
