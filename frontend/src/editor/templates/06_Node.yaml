apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels:
    kubernetes.io/hostname: node-a
    topology.kubernetes.io/zone: zone-a
# spec:
#   taints:
#     - { key: team, value: data, effect: NoSchedule }
status:
  capacity: { cpu: "4", memory: 16Gi, pods: "110" }
