version: "2"
linters:
  enable: [depguard, errorlint, misspell, nolintlint, revive, unconvert, unparam]
  settings:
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
        wails:
          files: ["!**/app/desktop/**"]
          deny:
            - {pkg: github.com/wailsapp, desc: only app/desktop may import Wails}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
