# The cluster in the README's picture.
{apiVersion: schedlab/v1, kind: AddNodes, name: general, count: 6, zones: [zone-a, zone-b, zone-c]}
---
{apiVersion: schedlab/v1, kind: AddNodes, name: large, count: 1, size: large, zones: [zone-b], resources: {cpu: 8, memory: 32Gi}}
---
{apiVersion: schedlab/v1, kind: AddNodes, count: 2, size: gpu, zones: [zone-a, zone-c], taints: ["gpu=true:NoSchedule"]}
---
apiVersion: v1
kind: List
items:
  - &deployment
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 16
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: app, image: nginx, resources: {requests: {cpu: 250m, memory: 1Gi}}}]}
  - <<: *deployment
    metadata: {name: cart}
    spec:
      replicas: 24
      selector: {matchLabels: {app: cart}}
      template:
        metadata: {labels: {app: cart}}
        spec: {containers: [{name: app, image: nginx, resources: {requests: {cpu: 100m, memory: 512Mi}}}]}
  - <<: *deployment
    metadata: {name: search}
    spec:
      replicas: 2
      selector: {matchLabels: {app: search}}
      template:
        metadata: {labels: {app: search}}
        spec:
          nodeSelector: {topology.kubernetes.io/zone: zone-a}
          containers: [{name: app, image: nginx, resources: {requests: {cpu: 2800m, memory: 6Gi}}}]
  - <<: *deployment
    metadata: {name: report}
    spec:
      replicas: 2
      selector: {matchLabels: {app: report}}
      template:
        metadata: {labels: {app: report}}
        spec: {containers: [{name: app, image: nginx, resources: {requests: {cpu: 10, memory: 8Gi}}}]}
