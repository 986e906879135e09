# Pools that are not Karpenter's grow by copies, least waste first. One is at its limit, and one is scaled to zero.
autoscaling:
  groups:
    - {name: small, max: 4, min: 2}
    - {name: large, max: 3}
    - {name: fast, max: 1}
    - {name: arm, max: 2, instanceType: m7g.large, zones: [east], taints: [{key: arm, effect: NoSchedule}]}
  prices:
    file: prices.csv
    date: "2026-11-02"
    currency: EUR
    rows: [{instanceType: m6i.xlarge, onDemand: 0.15}, {instanceType: m7g.large, onDemand: 0.06}]
nodes:
  - {name: small, count: 2, zone: east, type: m6i.xlarge, labels: {eks.amazonaws.com/nodegroup: small}}
  - {name: large, zone: east, type: m6i.4xlarge, labels: {eks.amazonaws.com/nodegroup: large}}
  - {name: fast, zone: east, type: m6i.xlarge, labels: {eks.amazonaws.com/nodegroup: fast, disk: ssd}, taints: [{key: fast, effect: NoSchedule}]}
  - {name: fixed, zone: east, labels: {eks.amazonaws.com/nodegroup: fixed}, taints: [{key: fixed, effect: NoSchedule}]}
pods:
  - {name: web, kind: Deployment, cpu: "3", nodes: [small-0, small-1], pending: 1}
  - {name: big, kind: Deployment, cpu: "15", nodes: [large]}
  - {name: db, kind: Deployment, cpu: "3", nodes: [fast], pending: 1, spec: {nodeSelector: {disk: ssd}, tolerations: [{key: fast, operator: Exists}]}}
  - {name: edge, cpu: "1", spec: {nodeSelector: {kubernetes.io/arch: arm64}, tolerations: [{key: arm, operator: Exists}]}}
  - name: legacy
    kind: Deployment
    cpu: "3"
    nodes: [fixed]
    pending: 1
    spec: {nodeSelector: {eks.amazonaws.com/nodegroup: fixed}, tolerations: [{key: fixed, operator: Exists}]}
questions:
  - {topic: autoscale}
  - {topic: drain, nodes: [fixed, large]}
