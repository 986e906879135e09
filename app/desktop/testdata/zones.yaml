# Six replicas that must spread evenly over three zones.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 6
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels: { app: web }
      containers:
        - name: web
          image: nginx
          resources:
            requests: { cpu: 500m, memory: 512Mi }
---
apiVersion: v1
kind: Node
metadata:
  name: small-a
  labels:
    kubernetes.io/hostname: small-a
    topology.kubernetes.io/zone: zone-a
status:
  capacity: { cpu: "2", memory: 4Gi, pods: "110" }
  allocatable: { cpu: "2", memory: 4Gi, pods: "110" }
---
apiVersion: v1
kind: Node
metadata:
  name: medium-b
  labels:
    kubernetes.io/hostname: medium-b
    topology.kubernetes.io/zone: zone-b
status:
  capacity: { cpu: "4", memory: 8Gi, pods: "110" }
  allocatable: { cpu: "4", memory: 8Gi, pods: "110" }
---
apiVersion: v1
kind: Node
metadata:
  name: large-c
  labels:
    kubernetes.io/hostname: large-c
    topology.kubernetes.io/zone: zone-c
status:
  capacity: { cpu: "8", memory: 32Gi, pods: "110" }
  allocatable: { cpu: "8", memory: 32Gi, pods: "110" }
