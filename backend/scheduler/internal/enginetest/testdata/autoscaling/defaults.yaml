# The defaults of Cluster Autoscaler, and what AKS adds to a spot pool. The cluster has one zone.
autoscaling:
  groups:
    - {name: aks, max: 3}
    - {name: eks, min: 2, max: 5}
    - {name: spot, max: 3, spot: true, resources: {cpu: "8", memory: 16Gi}}
nodes:
  - {name: a, count: 2, zone: east, labels: {kubernetes.azure.com/agentpool: aks}}
  - {name: e, count: 3, zone: east, labels: {eks.amazonaws.com/nodegroup: eks}}
objects:
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: filler}, value: -100}
pods:
  - {name: cache, kind: Deployment, cpu: "1", nodes: [a-0, e-0], spec: {volumes: [{name: tmp, emptyDir: {}}]}}
  - {name: cheap, cpu: "7", spec: {nodeSelector: {agentpool: spot}, tolerations: &spot [{operator: Exists}]}}
  - {name: filler, cpu: "7", spec: {priorityClassName: filler, priority: -100, tolerations: *spot}}
  - {name: plain, cpu: "6"}
questions:
  - {topic: autoscale}
  - {topic: consolidate}
  - {topic: shrink, survive: zone}
