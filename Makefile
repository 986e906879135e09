# One set of compiler flags serves all that links Kubernetes' server code: any other would compile all of it again.
export CGO_ENABLED := 1
# Kustomize could load Go plugins otherwise, and a program that can do that is linked with all of its dead code.
TAGS := kustomize_disable_go_plugin_support
export GOFLAGS += -tags=$(TAGS)
export PATH := $(CURDIR)/build/tools:$(PATH)

KUBERNETES := $(shell awk '$$1 == "k8s.io/kubernetes" { print $$2 }' go.mod)
VERSION := $(shell awk -F '"' '$$2 == "productVersion" { print $$4 }' wails.json)
VERSION_PACKAGE := k8s.io/component-base/version
LDFLAGS := -s -w -X $(VERSION_PACKAGE).gitVersion=$(KUBERNETES) -X $(VERSION_PACKAGE).gitMajor=1 \
	-X $(VERSION_PACKAGE).gitMinor=$(word 2,$(subst ., ,$(KUBERNETES))) -X github.com/schedlab/schedlab/backend/doctor.version=$(VERSION)
# A stamp of the commit, or of whether the tree is clean, would relink the binaries after an edit of any file.
BUILD_FLAGS := -buildvcs=false -overlay build/tools/overlay.json
DESKTOP_TAGS := $(TAGS),desktop,production,webkit2_41
GOLANGCI_LINT_VERSION := v2.12.2

# Only Wails' own build command would set these. The version is also in build/darwin/Info.plist.
ifeq ($(shell uname),Darwin)
export MACOSX_DEPLOYMENT_TARGET := 13.0
export CGO_LDFLAGS += -framework UniformTypeIdentifiers
endif

PAGE := frontend/dist/index.html
NPM := frontend/node_modules/.package-lock.json
PAGE_TESTED := build/tools/page-tested
STAGE := build/bin/linux
GENERATED := frontend/src/api/*.gen.ts backend/internal/pseudonym/vocabulary/*.txt

.DEFAULT_GOAL := help
.PHONY: help run build headless overlay licences stage install uninstall package package-windows package-macos
.PHONY: test test-unit test-engine test-thorough fuzz bench lint generate screenshot clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-16s %s\n", $$1, $$2 }' Makefile

run: build ## Build Schedlab and open its window
	build/bin/schedlab

build: $(PAGE) overlay ## Build the desktop binary, build/bin/schedlab
	@build/setup.sh desktop
	go build $(BUILD_FLAGS) -tags $(DESKTOP_TAGS) -ldflags "$(LDFLAGS)" -o build/bin/schedlab .

headless: $(PAGE) overlay ## Build build/bin/schedlab-cli, which has no window and needs no GTK
	@build/setup.sh headless
	go build $(BUILD_FLAGS) -ldflags "$(LDFLAGS)" -o build/bin/schedlab-cli .

# The overlay lists the source that the binaries embed for `schedlab scaffold`. It is written again for every build.
overlay:
	@go run ./build/overlay build/tools

licences: build
	build/licences.sh $(DESKTOP_TAGS) >build/bin/THIRD-PARTY-LICENSES.txt

stage: licences
	build/linux/stage.sh $(STAGE)

install: stage ## Install on Linux in ~/.local, or as root in /usr/local, or in PREFIX
	@$(STAGE)/install.sh $(if $(PREFIX),"$(PREFIX)")

uninstall: stage ## Remove what install put there, and keep the sessions
	@$(STAGE)/install.sh --uninstall $(if $(PREFIX),"$(PREFIX)")

package: stage headless ## Write a .deb, a tarball and the headless binary to build/bin
	build/linux/package.sh $(STAGE) $(VERSION)

package-windows: $(PAGE) overlay ## Cross-compile for Windows, and write its installer to build/bin
	@build/setup.sh windows
	build/windows/package.sh $(VERSION) "$(LDFLAGS)" "$(BUILD_FLAGS)"

package-macos: licences headless ## On macOS, write Schedlab.app and a disk image to build/bin
	build/darwin/package.sh $(VERSION)

# build/test.sh says which packages are in each tier.
test-unit: $(PAGE_TESTED) ## Run the tests that need neither Kubernetes' server code nor a built binary
	build/test.sh unit race

test-engine: ## Run every what-if question, fix and filter fact in process
	build/test.sh engine

test: test-unit test-engine build headless ## Run every test, the real window's too
	@build/setup.sh test
	build/test.sh server binary
	cd frontend && npm run e2e

test-thorough: headless ## Run the end-to-end tests with all that `make test` only samples
	go test -count=1 -vet=off -parallel 3 -timeout 2h ./app/e2e -thorough

# `go test -fuzz` would compile all of Kubernetes again, with counters. These flags put them in Schedlab's code alone.
FUZZ_TIME ?= 1m
fuzz: ## Fuzz each of Schedlab's own parsers for FUZZ_TIME
	@grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z]*' backend app | while IFS=: read -r file name; do \
		go test -c -vet=off -gcflags ./...=-d=libfuzzer -o build/tools/fuzz.test "./$${file%/*}" && (cd "$${file%/*}" && \
		fuzz.test -test.run '^$$' -test.fuzz "^$${name#func }$$" -test.fuzztime $(FUZZ_TIME) -test.fuzzminimizetime 20x \
			-test.fuzzcachedir "$(CURDIR)/build/tools/corpus") || exit; done

# The benchmarks compare with the first release. BASELINE may name a binary of it, or be empty to compare with none.
BASELINE_COMMIT := fcc1016
BASELINE ?= build/tools/schedlab-$(BASELINE_COMMIT)
BENCH ?= .
bench: headless $(BASELINE) ## Measure all that docs/performance.md gives, or with BENCH=NAME a part of it
	@build/setup.sh test
	go test -vet=off -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 4h ./backend/bench \
		-baseline '$(abspath $(BASELINE))' $(BENCH_FLAGS)

build/tools/schedlab-$(BASELINE_COMMIT):
	@mkdir -p $(@D)
	source=$$(mktemp -d) && trap 'rm -rf "$$source"' EXIT && git archive $(BASELINE_COMMIT) | tar -x -C "$$source" && \
		$(MAKE) -C "$$source" headless && cp "$$source/build/bin/schedlab-cli" $@

lint: $(NPM) ## Lint all code, and check that generated files are current
	@build/setup.sh desktop
	@command -v golangci-lint >/dev/null || \
		GOBIN=$(CURDIR)/build/tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
	golangci-lint run --build-tags $(DESKTOP_TAGS)
	go vet ./app/desktop
	cd frontend && npm run lint && npm run typecheck
	@before=$$(cat $(GENERATED)) && $(MAKE) -s generate && [ "$$before" = "$$(cat $(GENERATED))" ] || \
		{ echo "Generated files were out of date. Commit what 'make generate' wrote."; exit 1; }

generate: ## Write the front end's types, and the vocabulary that pseudonyms leave alone
	cd frontend && npm run generate
	go generate ./backend/internal/pseudonym

screenshot: build ## Take the README's picture of the real window, under Xvfb
	@build/setup.sh test
	build/screenshot.sh docs/images/overview.png

clean: ## Remove what was built
	rm -rf build/bin build/tools frontend/node_modules frontend/dist/assets $(PAGE)

$(NPM): frontend/package-lock.json
	@build/setup.sh headless
	cd frontend && npm ci --no-audit --no-fund

PAGE_SOURCES := $(shell find frontend/src frontend/public -type f ! -name '*.test.ts' ! -name '*.test.tsx')
$(PAGE): $(NPM) $(PAGE_SOURCES) frontend/index.html frontend/vite.config.ts
	cd frontend && npm run build

# Vitest has no cache of results, so this file stands for one. The directories are listed to notice a deleted file.
$(PAGE_TESTED): $(NPM) $(shell find frontend/src frontend/e2e) $(wildcard frontend/*.json frontend/*.ts)
	cd frontend && npm test
	@mkdir -p $(@D) && touch $@
