# The real clients and the linter. `make tools` installs them here; any with the same layout will do.
TOOLS ?= $(CURDIR)/.tools
GCLOUD = $(TOOLS)/bin/gcloud

.PHONY: build vendor image size vulncheck release-check demo test race lint tools conformance record e2e bench schemas catalog draw docs

BINARY = bin/gcops
build:
	.ci/go build -ldflags='-s -w' -o "$(BINARY)" ./cmd/gcops

# Puts the Terraform module and its binaries in DEST/gcops, for linux_amd64 and this machine or for PLATFORMS.
vendor:
	@.ci/vendor

# Builds the image gcops for this machine's processor, with BUILDER=docker, podman or buildah.
BUILDER ?= docker
image:
	GOOS=linux $(MAKE) build BINARY=bin/image/gcops
	$(BUILDER) build --file cmd/gcops/Dockerfile --tag gcops bin/image

demo: build
	@PATH="$(CURDIR)/bin:$$PATH" go run ./cmd/fakegcp sh -exc '\
	  gcops compute instance-groups set-named-ports \
	    https://www.googleapis.com/compute/v1/projects/demo/zones/us-central1-c/instanceGroups/gke-x-grp \
	    --named-ports=http:30000 --format=json; \
	  gcops compute instances list; \
	  gcops compute instance-groups managed resize web --size 3 --zone us-central1-a'

test:
	go test ./...

# A process starts slowly under the race detector, so only some of the recorded cases are replayed.
race:
	go test -race $$(go list ./... | grep -v /cmd/gcops$$)
	go test -race -timeout=30m ./cmd/gcops -every=8

lint:
	go vet -tags e2e ./...
	$(TOOLS)/bin/golangci-lint run

tools:
	.ci/install-tools $(TOOLS)

# Checks the recordings, and a draw from the catalog, against the real gcloud. SUITE narrows it to the files whose name matches.
EVERY ?= 1
conformance: $(if $(SUITE),,draw)
	.ci/offline go test ./cmd/gcops -count=1 -timeout=60m -parallel=4 -run 'TestRecordings/$(SUITE)' -gcloud=$(GCLOUD) -every=$(EVERY)

# Records the cases that have no outcome yet, or with RECORD=all every one.
RECORD ?= new
record:
	.ci/offline go test ./cmd/gcops -count=1 -timeout=60m -parallel=2 -v -run 'TestRecordings/$(SUITE)' -gcloud=$(GCLOUD) -record=$(RECORD) \
	  | grep -vE '^(=== | *--- PASS)'

# Writes the facts by which output is typed, from the discovery documents.
schemas:
	go run ./cmd/internal/dev/schemas ops/service/schema/facts
	go test ./ops/build -run TestTheFieldsAre -write-fields

# Learns the catalog's table from the real gcloud, for all top-level groups or for ONLY='pubsub redis', and records a draw for `make test`.
LEARNER = ./cmd/internal/dev/learner
catalog:
	.ci/offline go run $(LEARNER) -gcloud=$(GCLOUD) $(ONLY)
	.ci/offline go test $(LEARNER) -count=1 -run TestAFreshDraw -gcloud=$(GCLOUD) -seed=0 -lines=200 -record

# Compares gcops with the real gcloud on 500 random lines from the catalog. Another SEED draws others.
SEED ?= 1
draw:
	.ci/offline go test $(LEARNER) -count=1 -timeout=60m -v -run TestAFreshDraw -gcloud=$(GCLOUD) -seed=$(SEED)

docs:
	go test ./cmd/gcops -run TestTheReferenceIsCurrent -write-docs

# Times gcops beside gcloud and a bare client. ONLY narrows it to the rows whose name matches.
bench: build
	.ci/go build -ldflags='-s -w' -o bin/ ./cmd/internal/dev/bench/...
	.ci/offline bin/bench -bin=$(CURDIR)/bin -tools=$(TOOLS) -only='$(ONLY)'

# Runs the tests in the e2e files. E2E narrows it to those whose name matches.
E2E ?= $(shell sed -n 's/^func \(Test[A-Za-z0-9]*\).*/\1/p' cmd/gcops/e2e_*_test.go | paste -sd '|' -)
e2e: build
	PATH="$(TOOLS)/bin:$$PATH" .ci/offline go test -tags e2e ./cmd/gcops -count=1 -timeout=60m -run '$(E2E)' -tools=$(TOOLS)

# Makes a snapshot release in dist, then uses it as a user would. The container's test needs root.
release-check:
	$(TOOLS)/bin/goreleaser check
	$(TOOLS)/bin/goreleaser release --snapshot --clean
	.ci/offline go test -tags e2e ./cmd/gcops -count=1 -timeout=60m -run TestRelease -tools=$(TOOLS) -dist=$(CURDIR)/dist

# The binary is committed to Terraform repositories, so it stays small.
MAX_BYTES = 30000000
size:
	GOOS=linux GOARCH=amd64 $(MAKE) build BINARY=bin/size/gcops
	@bytes=$$(wc -c <bin/size/gcops); echo "linux/amd64 is $$bytes bytes, of at most $(MAX_BYTES)"; [ $$bytes -le $(MAX_BYTES) ]

# VULNDB is the URL of a mirror of Go's vulnerability database.
vulncheck:
	go run golang.org/x/vuln/cmd/govulncheck@v1.11.0 $(if $(VULNDB),-db=$(VULNDB)) ./cmd/gcops
