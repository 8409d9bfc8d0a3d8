# From the repository's root: docker build -f deploy/Dockerfile -t slidesolver .

ARG GO_IMAGE=docker.io/library/golang:1.26

# Docker must build with BuildKit: its legacy builder has no BUILDPLATFORM.
FROM --platform=$BUILDPLATFORM ${GO_IMAGE} AS build
ENV CGO_ENABLED=0 GOFLAGS=-trimpath
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .

# Table files are the same on every supported processor, so a build for another
# one makes them natively and cross-compiles only the program. The second set
# is for containers too small for the first.
RUN go build -o /native ./cmd/server \
 && /native tables build --cache-dir /out/tables --memory 2GiB \
 && /native tables build --cache-dir /out/tables --memory 256MiB

ARG TARGETARCH
ARG VERSION=dev
RUN GOARCH=$TARGETARCH go build -ldflags "-s -w -X main.version=$VERSION" -o /out/slidesolver ./cmd/server \
 && go run ./deploy/notices -goarch "$TARGETARCH" ./cmd/server >/out/THIRD_PARTY_NOTICES.txt

FROM scratch
ARG VERSION=dev
LABEL org.opencontainers.image.title="slidesolver" \
      org.opencontainers.image.description="An HTTP service that solves sliding puzzles" \
      org.opencontainers.image.version=$VERSION
COPY --from=build --chown=65532:65532 /out/tables /var/cache/slidesolver
COPY --from=build /out/slidesolver /out/THIRD_PARTY_NOTICES.txt /
# With no port in the address, a platform's PORT is used, or else 8080.
ENV SLIDESOLVER_ADDR=0.0.0.0 SLIDESOLVER_CACHE_DIR=/var/cache/slidesolver
# A file in the container would be lost with it, so jobs wait for --database.
ENV SLIDESOLVER_DATABASE=""
# `docker stop` and Cloud Run kill after 10 s, and the last answers may take 5 s to send.
ENV SLIDESOLVER_DRAIN_TIMEOUT=4s
# Numeric, so that Kubernetes can verify runAsNonRoot.
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=10s CMD ["/slidesolver", "healthcheck"]
ENTRYPOINT ["/slidesolver"]
