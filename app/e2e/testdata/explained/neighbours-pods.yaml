apiVersion: v1
kind: Pod
metadata: {name: noisy, labels: {app: noisy}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: cache}}}
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: needs-cache}
spec:
  nodeSelector: {topology.kubernetes.io/zone: west}
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: cache}}}
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: needs-nobody}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: queue}}}
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: needs-a-rack}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: rack, labelSelector: {matchLabels: {app: cache}}}
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: skewed, labels: {app: cache}}
spec:
  nodeSelector: {kubernetes.io/hostname: a2}
  topologySpreadConstraints:
    - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, nodeAffinityPolicy: Ignore, labelSelector: {matchLabels: {app: cache}}}
  containers: [{name: main, image: app}]
