apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a, topology.kubernetes.io/zone: east}}
status: {allocatable: {cpu: 4, memory: 8Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {kubernetes.io/hostname: b, topology.kubernetes.io/zone: west}}
status: {allocatable: {cpu: 4, memory: 8Gi, pods: 1}}
spec: {taints: [{key: team, value: db, effect: NoSchedule}, {key: spot, effect: NoExecute}]}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 100
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandboxed}
handler: vm
overhead: {podFixed: {cpu: 250m}}
---
apiVersion: v1
kind: Pod
metadata: {name: ingress}
spec:
  nodeName: a
  priorityClassName: high
  containers: [{name: main, image: app, ports: [{containerPort: 80, hostPort: 80}], resources: {requests: {cpu: 3}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: filler}
spec:
  nodeName: a
  containers: [{name: main, image: app, resources: {requests: {cpu: 500m, memory: 6Gi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: resident}
spec:
  nodeName: b
  tolerations: [{operator: Exists}]
  containers: [{name: main, image: app}]
