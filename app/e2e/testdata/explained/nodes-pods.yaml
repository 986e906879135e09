apiVersion: v1
kind: Pod
metadata: {name: everything-at-once}
spec:
  tolerations: [{key: team, value: web}]
  containers: [{name: main, image: app, ports: [{containerPort: 80, hostPort: 80}], resources: {requests: {cpu: 1, memory: 4Gi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: preemption-is-not-enough}
spec:
  priorityClassName: high
  containers: [{name: main, image: app, resources: {requests: {cpu: 2}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: overhead}
spec:
  runtimeClassName: sandboxed
  containers: [{name: main, image: app, resources: {requests: {cpu: 400m}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-such-resource}
spec:
  containers: [{name: main, image: app, resources: {limits: {example.com/fpga: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-terms}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{key: disk, operator: Exists}]
          - matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [north]}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: pinned}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [b]}]}]
  containers: [{name: main, image: app}]
