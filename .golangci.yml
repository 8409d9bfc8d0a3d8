version: "2"

run:
  build-tags: [e2e, manifests]
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocognit
    - gocritic
    - godox
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
    - whitespace
  settings:
    # The rules of docs/architecture.md.
    depguard:
      rules:
        puzzle:
          files: ["**/internal/puzzle/**"]
          list-mode: lax
          allow: [slidesolver/internal/phrase, slidesolver/internal/puzzle]
          deny:
            - {pkg: slidesolver, desc: a puzzle is rules alone}
        core:
          files: ["**/internal/puzzle/**", "**/internal/solver/**", "**/internal/memory/**", "**/internal/pool/**"]
          list-mode: lax
          allow: [slidesolver/internal/phrase, slidesolver/internal/puzzle, slidesolver/internal/solver, slidesolver/internal/memory]
          deny:
            - {pkg: slidesolver, desc: a request flows one way}
            - {pkg: net/, desc: the core knows no HTTP}
            - {pkg: encoding/json, desc: the core knows no JSON}
            - {pkg: github.com/go-json-experiment, desc: the core knows no JSON}
            - {pkg: github.com/prometheus, desc: the core knows no metrics}
            - {pkg: github.com/rs/zerolog, desc: the core knows no logger}
            - {pkg: log, desc: the core knows no logger}
            - {pkg: database/sql, desc: the core knows no database}
            - {pkg: github.com/riverqueue, desc: the core knows no database}
        engines:
          files: ["**/internal/solver/*/**", "!**/internal/solver/tablecache/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: slidesolver/internal/solver$, desc: the solver calls the engines}
            - {pkg: slidesolver/internal/solver/tablecache, desc: an engine is handed its tables}
        jobs:
          files: ["**/internal/jobs/**"]
          list-mode: lax
          allow: [slidesolver/internal/phrase, slidesolver/internal/puzzle, slidesolver/internal/solver]
          deny:
            - {pkg: slidesolver, desc: the service calls jobs and lends them its workers}
        service:
          files: ["**/internal/service/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: net/http, desc: commands use the service too}
            - {pkg: slidesolver/internal/handlers, desc: a request flows one way}
        embedded:
          files: ["**/internal/service/*.go", "**/internal/local/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: slidesolver/internal/metrics, desc: the Go package and the browser link this}
            - {pkg: slidesolver/internal/jobs, desc: the Go package and the browser link this}
            - {pkg: github.com/rs/zerolog, desc: the Go package and the browser link this}
        wire:
          files: ["**/internal/wire/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: net/http, desc: commands use the same requests and answers}
            - {pkg: slidesolver/internal/pool, desc: wire runs nothing}
            - {pkg: slidesolver/internal/service, desc: wire runs nothing}
            - {pkg: slidesolver/internal/handlers, desc: a request flows one way}
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    usetesting:
      # Cleanups and shared fixtures outlive a test's own context.
      context-background: false
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [slidesolver]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
