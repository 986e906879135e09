apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a, topology.kubernetes.io/zone: east}}
status: {allocatable: {cpu: 4, memory: 8Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {kubernetes.io/hostname: b, topology.kubernetes.io/zone: west}}
status: {nodeInfo: {kubeletVersion: v1.33.0}, allocatable: {cpu: 4, memory: 8Gi, pods: 110}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec: {selectors: [{cel: {expression: "device.driver == 'gpu.example.com'"}}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: a}
spec:
  driver: gpu.example.com
  nodeName: a
  pool: {name: a, generation: 1, resourceSliceCount: 1}
  devices:
    - {name: gpu-0, attributes: {numa: {int: 0}}}
    - {name: gpu-1, attributes: {numa: {int: 1}}}
    - {name: gpu-2, attributes: {numa: {int: 2}}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: taken}
spec:
  devices:
    requests: [{name: gpu, exactly: {deviceClassName: gpu}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: three}
spec:
  devices:
    requests: [{name: gpu, exactly: {deviceClassName: gpu, count: 3}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: same-numa}
spec:
  devices:
    requests: [{name: gpu, exactly: {deviceClassName: gpu, count: 2}}]
    constraints: [{matchAttribute: gpu.example.com/numa}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: classless}
spec:
  devices:
    requests: [{name: gpu, exactly: {deviceClassName: tpu}}]
---
apiVersion: v1
kind: Pod
metadata: {name: holder}
spec:
  resourceClaims: [{name: gpu, resourceClaimName: taken}]
  containers: [{name: main, image: app}]
