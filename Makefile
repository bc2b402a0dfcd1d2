MODULES := . sdktest bench examples

# Property tests draw the same cases on every run. RAPID_SEED=0 draws new ones.
export RAPID_SEED ?= 1

.PHONY: test lint openapi bench fuzz chaos overload soak dist check-dist vulncheck

# RACE=1 turns the race detector on. It leaves out SQLite's engine, which is generated code
# that works on one array, and would only be slowed down.
RACE_FLAGS := -race -gcflags=github.com/ncruces/go-sqlite3-wasm/...=-race=false
# The race detector makes each case of a property test about five times as slow.
ifdef RACE
export RAPID_CHECKS ?= 25
endif
# Vetting is left to make lint.
test:
	@set -e; for module in $(MODULES); do GOGC=400 go test -C $$module -p 4 -vet=off $(if $(RACE),$(RACE_FLAGS)) ./...; done
	@go run ./test/testserver/missing

LINTER ?= golangci-lint
# With RACE=1 the linters compile what the tests will need, so that nothing is compiled twice.
lint: export GOFLAGS := $(shell go env GOFLAGS) $(if $(RACE),$(RACE_FLAGS))
lint:
	go vet ./...
	@set -e; for module in $(MODULES); do (cd $$module && GOGC=400 $(LINTER) run); done

# Rewrites docs/openapi.json from the Go types of /v1. A test fails while the two differ.
openapi:
	go test ./cmd/idem/internal/api -run TestTheOpenAPIDocumentIsCurrent -update

# Rewrites the files of the current stored format in test/testdata. Never run it for a released format.
.PHONY: fixtures migration
fixtures:
	go test ./test/stored -count 1 -run TestWrite -write

# Upgrades a store of so many records from the released format, with two kills on the way.
RECORDS ?= 1000000
migration:
	go test ./test/upgrade -v -count 1 -timeout 0 -run TestMigration -records $(RECORDS)

bench:
	go run -C bench .

# These take minutes each, and are not part of CI. See docs/evidence.md.
FULL = go test ./test/chaos -v -count 1 -parallel 3 -timeout 30m -full
ROUNDS ?= 7
chaos:
	$(FULL) -run TestChaos -rounds $(ROUNDS)

overload:
	$(FULL) -run TestOverload

soak:
	$(FULL) -run TestSoak

FUZZTIME ?= 30s
fuzz:
	@set -e; grep -r --include='*_test.go' -oE '^func Fuzz\w+' . | while IFS=': ' read -r file _ name; do \
		go test -C $$(dirname $$file) -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME); done

# VERSION is from git describe unless it is given. PLATFORMS="linux/arm64" builds only that.
dist:
	@scripts/dist

check-dist:
	@scripts/check-dist

vulncheck:
	@scripts/vulncheck

# The seeded simulation, and the proof that its checker can fail: see docs/evidence.md.
.PHONY: simulate mutants
FIRST ?= 1
SEEDS ?= 5000
REPEAT ?= 1
simulate:
	GOGC=400 go test -C test/simulation -v -cpu 1 -timeout 0 -run TestSimulation -first $(FIRST) -seeds $(SEEDS) -repeat $(REPEAT)

mutants:
	go test -C test/simulation -v -timeout 0 -run TestMutants -mutants
