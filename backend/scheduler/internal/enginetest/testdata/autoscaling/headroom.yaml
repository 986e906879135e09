# Six nodes hold what two could. A shrink keeps room for a loss, keeps a pool's minimum, and says who leaves spot.
autoscaling:
  groups: [{name: base, min: 1, max: 9}]
nodes:
  - {name: a, count: 2, zone: east, type: m6i.xlarge, labels: {pool: web, node.kubernetes.io/lifecycle: spot}}
  - {name: b, count: 2, zone: west, type: m6i.xlarge, labels: {pool: web}}
  - {name: c, zone: north, type: m6i.xlarge, labels: {pool: web}}
  - {name: d, zone: north, type: m6i.large, labels: {pool: base}, taints: [{key: base, effect: NoSchedule}]}
pods:
  - {name: web, kind: Deployment, cpu: "1", nodes: [a-0, a-1, b-0, b-1, b-1, c, c]}
questions:
  - {topic: consolidate}
  - {topic: consolidate, survive: node}
  - {topic: consolidate, survive: zone}
  - {topic: shrink, survive: rack}
