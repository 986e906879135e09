version: "2"
linters:
  enable: [depguard, errorlint, lll, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    lll:
      line-length: 120
    depguard:
      rules:
        # Linking these takes half a minute, so every other package's tests stay quick.
        server-packages:
          files: ["!**/backend/component/**", "!**/backend/scheduler/**"]
          deny:
            - {pkg: k8s.io/kubernetes, desc: only backend/component and backend/scheduler may import Kubernetes' server packages}
            - {pkg: k8s.io/apiserver, desc: only backend/component and backend/scheduler may import Kubernetes' server packages}
            - {pkg: go.etcd.io/etcd/server, desc: only backend/component may import etcd's server}
            - {pkg: sigs.k8s.io/kwok, desc: only backend/component may import KWOK}
        # Karpenter and Helm add their own kinds to this scheme, in every process.
        global-scheme:
          files: ["!$test", "!**/backend/internal/builtin/*.go"]
          deny:
            - {pkg: k8s.io/client-go/kubernetes/scheme, desc: backend/internal/builtin has a scheme of only the built-in kinds}
        wails:
          files: ["!**/app/desktop/**"]
          deny:
            - {pkg: github.com/wailsapp, desc: only app/desktop may import Wails}

        # The layers of docs/architecture.md, from the top. A package imports only from its own layer and those below.
        # The command line and the window.
        entry-points:
          files:
            - "**/backend/**"
          deny:
            - pkg: github.com/schedlab/schedlab/app
              desc: the backend does not know who calls it
        # The open session of a window or a server.
        workspace:
          files:
            - "**/backend/**"
            - "!$test"
            - "!**/backend/testkit/**"
          deny:
            - pkg: github.com/schedlab/schedlab/backend/workspace$
              desc: only app may import workspace
        # What is done with a running session.
        use-cases:
          files:
            - "**/backend/**"
            - "!$test"
            - "!**/backend/testkit/**"
            - "!**/backend/workspace/*.go"
          deny:
            - pkg: github.com/schedlab/schedlab/backend/scenario$
              desc: &use-cases only app and workspace may import scenario and ingest
            - pkg: github.com/schedlab/schedlab/backend/ingest$
              desc: *use-cases
        # Running a session, and reading one.
        services:
          files:
            - "**/backend/**"
            - "!$test"
            - "!**/backend/testkit/**"
            - "!**/backend/workspace/*.go"
            - "!**/backend/scenario/*.go"
            - "!**/backend/ingest/*.go"
          deny:
            - pkg: github.com/schedlab/schedlab/backend/session$
              desc: &services only app, workspace, scenario and ingest may import session and export
            - pkg: github.com/schedlab/schedlab/backend/export$
              desc: *services
        # Of those three, export builds on query.
        queries:
          files:
            - "**/backend/**"
            - "!$test"
            - "!**/backend/testkit/**"
            - "!**/backend/workspace/*.go"
            - "!**/backend/scenario/*.go"
            - "!**/backend/export/*.go"
          deny:
            - pkg: github.com/schedlab/schedlab/backend/query$
              desc: only app, workspace, scenario and export may import query
        # Session files, and what is started from them.
        files:
          files:
            - "**/backend/**"
            - "!$test"
            - "!**/backend/testkit/**"
            - "!**/backend/workspace/*.go"
            - "!**/backend/scenario/*.go"
            - "!**/backend/ingest/*.go"
            - "!**/backend/session/*.go"
            - "!**/backend/query/*.go"
            - "!**/backend/export/*.go"
            - "!**/backend/whatif/runner/*.go"
            - "!**/backend/launch/*.go"
            - "!**/backend/library/*.go"
            - "!**/backend/doctor/*.go"
          deny:
            - pkg: github.com/schedlab/schedlab/backend/sessionfile$
              desc: &files the packages below sessionfile work on objects and traces, and know of no session
            - pkg: github.com/schedlab/schedlab/backend/library$
              desc: *files
            - pkg: github.com/schedlab/schedlab/backend/launch$
              desc: *files
            - pkg: github.com/schedlab/schedlab/backend/whatif/runner$
              desc: *files
        # These read and write data, and start no process.
        no-processes:
          files:
            - "**/backend/sessionfile/*.go"
            - "**/backend/library/*.go"
            - "**/backend/store/*.go"
            - "**/backend/explain/*.go"
            - "**/backend/view/*.go"
            - "**/backend/report/*.go"
            - "**/backend/whatif/*.go"
            - "**/backend/importer/*.go"
            - "**/backend/compare/*.go"
            - "**/backend/manifest/**"
            - "!$test"
          deny:
            - pkg: github.com/schedlab/schedlab/backend/sandbox$
              desc: &no-processes this package must work without a sandbox or an engine
            - pkg: github.com/schedlab/schedlab/backend/launch$
              desc: *no-processes
            - pkg: github.com/schedlab/schedlab/backend/whatif/runner$
              desc: *no-processes
        # Every package may import these, so they import next to nothing.
        leaves:
          files:
            - "**/backend/problem/*.go"
            - "**/backend/model/*.go"
            - "**/backend/trace/*.go"
            - "**/backend/internal/kinds/*.go"
            - "**/backend/internal/phrase/*.go"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/schedlab/schedlab/backend/problem$
          deny:
            - pkg: github.com/schedlab/schedlab/
              desc: a leaf package may import only problem
        # Fakes and fixtures stay out of the product.
        testkit:
          files:
            - "!$test"
            - "!**/backend/testkit/**"
          deny:
            - pkg: github.com/schedlab/schedlab/backend/testkit
              desc: only tests may import testkit
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
