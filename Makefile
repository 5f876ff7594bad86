# "make help" lists the targets. Building, the demo and "make test" need only Go and make.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LDFLAGS := -s -w -X github.com/kubedossier/kubedossier/exporter/internal/buildinfo.version=$(VERSION)
ENGINE  := exporter/internal/engine/built
E2E     := go test -tags e2e -count=1 -p 2 -timeout 45m

# As in the release archives. With cgo, a dependency's import of package plugin stops the linker from
# dropping unused code, which costs 15 MB of file and 20 MB of memory.
export CGO_ENABLED ?= 0

# Property tests draw the same cases on every run. "make test RAPID_SEED=0" draws new ones.
export RAPID_SEED ?= 1

GOLANGCI_LINT ?= golangci-lint
# For dist: the directory to write, the address that will host it, and platforms such as linux/amd64 (default: all).
DIST      ?= dist
URL       ?=
PLATFORMS ?=

.PHONY: build wasm demo dist test e2e e2e-all-releases vet lint bench docs lifecycle record-demo clean help

build: wasm ## Write bin/kubedossier, with the browser engine embedded
	go build -ldflags '$(LDFLAGS)' -o bin/kubedossier ./exporter/cmd/kubedossier

wasm:
	go run ./exporter/internal/engine/pack $(ENGINE)

demo: build ## Write the demo report, kubedossier-demo.html
	bin/kubedossier demo --out kubedossier-demo.html

dist: wasm ## Write release archives, checksums and a krew manifest to dist/
	go run ./exporter/internal/dist -version '$(VERSION)' -ldflags '$(LDFLAGS)' -url '$(URL)' -out '$(DIST)' $(PLATFORMS)

test: ## Run the tests that need no cluster and no browser
	go test ./...

e2e: wasm ## Run the tests on real API servers, Helm and Chromium
	$(E2E) ./e2e/...

e2e-all-releases: ## Compare the lifecycle data with every release that can be run
	KUBEDOSSIER_ALL_RELEASES=1 $(E2E) ./e2e/lifecycle

vet: ## Compile and vet for this machine and for js/wasm
	go build ./...
	go vet -tags e2e ./...
	go -C e2e/aggregated vet .
	GOOS=js GOARCH=wasm go build -o /dev/null ./wasm
	GOOS=js GOARCH=wasm go vet ./shared/... ./internal/... ./reports/... ./web/... ./wasm/...

lint: ## Run golangci-lint for this machine and for js/wasm
	$(GOLANGCI_LINT) run ./...
	cd e2e/aggregated && $(GOLANGCI_LINT) run .
	GOOS=js GOARCH=wasm $(GOLANGCI_LINT) run ./web/... ./wasm/...

bench: build ## Measure a large export against kubent
	go run ./e2e/cmd/bench

docs: ## Regenerate the generated pages and golden files
	KUBEDOSSIER_UPDATE=1 go test ./...

lifecycle: ## Regenerate the tables of APIs, flags and feature gates
	go run ./e2e/cmd/genlifecycle

record-demo: build ## Record the demo's snapshot from a real API server
	go run ./e2e/cmd/recorddemo

clean: ## Remove what the build wrote
	rm -rf bin build dist $(ENGINE)/*.gz $(ENGINE)/*.js

help:
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  %-18s %s\n", $$1, $$2}' $(MAKEFILE_LIST)
