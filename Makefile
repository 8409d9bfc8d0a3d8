# Building, running and testing need only Go and make. `make help` lists the targets.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
# Python and npm take v1.2.3 as 1.2.3, and anything more as a local part: 1.2.3+4.g0fed50b, or 0.0.0+0fed50b.
PACKAGE_VERSION = $(shell echo '$(VERSION)' | sed -E 's/[^A-Za-z0-9]+/./g; /^v?[0-9]+\.[0-9]+\.[0-9]+(\.|$$)/!s/^/0.0.0./; s/^v//; s/\./+/3')
GOBUILD = CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'
# Where `go install` would write. Go is asked, since GOPATH's syntax differs between systems.
BINDIR ?= $(shell go list -f '{{.Target}}' ./cmd/server | sed 's|[/\\][^/\\]*$$||')

PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
DISTDIR ?= dist
TABLES ?= bin/tables
FUZZTIME ?= 30s

GOLANGCI_VERSION = 2.12.2
GOLANGCI_LINT ?= $(or $(shell command -v golangci-lint),go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION))

# The packages in which requests share memory. In the engines only the threads of one search do,
# and each test of that has Threads in its name.
RACE_PACKAGES = . ./cmd/server $(addprefix ./internal/,handlers jobs memory pool service solver solver/limit solver/tablecache)
THREADED_ENGINES = $(addprefix ./internal/solver/,beam idastar multitile partial pdb)
# SQLite's engine is not watched, as that takes minutes. Its driver is, or the linker would take the driver's unwatched
# copy of sync.Map for the whole program, and report races that are none. By default a watched program sleeps for a second at its exit.
RACE_TEST = CGO_ENABLED=1 GORACE=atexit_sleep_ms=0 go test -race '-gcflags=modernc.org/...=-race=false' -gcflags=modernc.org/sqlite= -short
# Every package that has a test behind the e2e build tag.
E2E_PACKAGES = $(sort $(dir $(shell grep -rlE --include '*_test.go' '^//go:build.*e2e' .)))

.DEFAULT_GOAL := help
.PHONY: help run build install dist wheel npm test test-race test-arm64 test-api test-tables test-thorough test-e2e test-alerts test-manifests loadtest fuzz lint lint-web lint-python bench report weights clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run: build ## Serve on 127.0.0.1:8080; flags go in ARGS
	bin/slidesolver $(ARGS)

build: ## Build bin/slidesolver
	$(GOBUILD) -o bin/slidesolver ./cmd/server

install: ## Install slidesolver in Go's bin directory, or in BINDIR
	$(GOBUILD) -o '$(BINDIR)/slidesolver$(shell go env GOEXE)' ./cmd/server

dist: ## Write an archive for each of PLATFORMS, and their checksums, to dist/
	VERSION='$(VERSION)' deploy/dist.sh '$(DISTDIR)' $(PLATFORMS)

wheel: ## Write a Python wheel for each of PLATFORMS to dist/; needs Python 3.10 or later
	VERSION='$(VERSION)' python3 bindings/python/build_wheel.py '$(PACKAGE_VERSION)' '$(DISTDIR)' $(PLATFORMS)

npm: node_modules ## Write the package for browsers and Node.js to dist/; needs Node.js 20 or later
	npm run --silent types
	node bindings/js/build.js '$(PACKAGE_VERSION)' '$(DISTDIR)'

node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

test: ## Run the tests that need only Go
	go test ./...

test-race: ## Run the tests of concurrent code, less the long ones, under the race detector; needs gcc
	$(RACE_TEST) $(or $(PACKAGES),$(RACE_PACKAGES)) $(ARGS)
	$(if $(PACKAGES),,$(RACE_TEST) -run Threads $(THREADED_ENGINES) $(ARGS))

test-arm64: ## Run the beam's tests and a part of the solver's for arm64, emulated; needs qemu-aarch64
	GOARCH=arm64 go test -exec qemu-aarch64 -short -timeout 5m ./internal/solver/beam/... ./internal/solver/construct
	GOARCH=arm64 go test -exec qemu-aarch64 -short -timeout 5m ./internal/solver -run 'BestSoFar|ShortWalks|CarelessHeuristics|TunedEngines'

test-api: ## Hold api/openapi.yaml to the released one, to its examples and to generated clients; needs Node.js and Chromium
	go test -tags e2e -count 1 ./api $(ARGS)

test-tables: ## Hold the full-size 4x4 tables of both metrics to simpler searches and published lengths; keeps some in TABLES
	go test -count 1 ./internal/solver/idastar -run FullSize -full-tables '$(abspath $(TABLES))'
	go test -count 1 ./internal/solver/multitile -run FullSize -full-size

test-thorough: ## Hold the full-size tables and every shortcut to plain IDA*; builds 2 GB of tables in TABLES
	go test -count 1 -timeout 1h ./internal/solver/idastar -tables '$(abspath $(TABLES))'

test-e2e: ## Test the API, image, balancer, jobs, Prometheus, archives, page and packages; needs podman, nginx, PostgreSQL, Prometheus, Node.js, Chromium and Python with NumPy
	go test -tags e2e -count 1 -p 1 -timeout 20m $(E2E_PACKAGES) $(ARGS)

test-alerts: ## Test the alert rules; needs promtool
	promtool check config deploy/prometheus/prometheus.yml
	promtool test rules deploy/prometheus/alerts_test.yml

test-manifests: ## Check the manifests and the dashboard; needs kube-apiserver, etcd, kubectl, docker-compose and Prometheus
	go test -tags manifests -count 1 -v ./test/manifests $(ARGS)

loadtest: ## Measure the service under load, on loopback; ARGS=-h lists the options
	go run ./test/load $(ARGS)

fuzz: ## Run each fuzz test for FUZZTIME
	@set -e; for file in $$(grep -rl --include '*_test.go' '^func Fuzz' .); do \
		for name in $$(sed -n 's/^func \(Fuzz[A-Za-z0-9_]*\).*/\1/p' $$file); do \
			echo "$$name"; go test -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) $$(dirname $$file); \
		done; \
	done

# The linter's cache is this checkout's own. Its findings hold absolute paths, so another checkout's would miss their nolint comments.
lint: ## Check go.mod, and run go vet and golangci-lint on all Go code
	go mod tidy -diff
	go vet -tags e2e,manifests ./...
	GOLANGCI_LINT_CACHE='$(CURDIR)/bin/lint-cache' $(GOLANGCI_LINT) run
	GOOS=js GOARCH=wasm go vet ./cmd/wasm

lint-web: node_modules ## Lint all JavaScript, and type-check all but its tests; needs Node.js 20 or later
	npm run lint

lint-python: ## Lint all Python, and type-check all but its tests; needs ruff and mypy
	ruff check
	ruff format --check bindings
	mypy

bench: ## Time the solver on seeded boards, or on the JSON Lines file SET; flags go in ARGS
	go run ./cmd/bench $(if $(SET),-set $(SET)) $(ARGS)

report: ## Print the tables of docs/report.txt, which compare the textbook searches
	@go run ./cmd/report

weights: ## Train the beam's weights again from random boards; takes about an hour
	go run ./cmd/train -out internal/solver/beam/learned/weights.bin
	go run ./cmd/train -slides -steps 2000 -out internal/solver/beam/learned/slides.bin

clean: ## Remove what build, dist, wheel and npm made
	rm -rf bin dist
