# Karpenter removes and replaces some nodes. Each other node stays for a reason of its own.
autoscaling:
  nodePools:
    - apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: general}
      spec:
        disruption: {budgets: [{nodes: 100%}]}
        template:
          spec:
            nodeClassRef: &class {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
            requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]},
              {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}]
    - apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: frozen}
      spec:
        disruption: {budgets: [{nodes: "0", schedule: "0 8 * * *", duration: 10h}]}
        template:
          spec:
            nodeClassRef: *class
            requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]},
              {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}]
            taints: [{key: frozen, effect: NoSchedule}]
    - apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: lazy}
      spec:
        disruption: {consolidationPolicy: WhenEmpty, consolidateAfter: 1m}
        template:
          spec:
            nodeClassRef: *class
            requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]},
              {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}]
            taints: [{key: lazy, effect: NoSchedule}]
    - apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: spot}
      spec:
        template:
          spec:
            nodeClassRef: *class
            requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [spot]}]
            taints: [{key: spot, effect: NoSchedule}]
imported: "2026-03-01T12:00:00Z"
nodes:
  - {name: empty, zone: east, pool: general, type: m6i.large}
  - {name: idle, zone: east, pool: general, type: m6i.4xlarge}
  - {name: pinned, zone: east, pool: general, type: m6i.large}
  - {name: held, zone: east, pool: general, type: m6i.large}
  - {name: frozen, zone: east, pool: frozen, type: m6i.2xlarge, taints: [{key: frozen, effect: NoSchedule}]}
  - {name: lazy, zone: east, pool: lazy, type: m6i.xlarge, taints: [{key: lazy, effect: NoSchedule}]}
  - {name: spot, zone: east, pool: spot, type: m6i.8xlarge, labels: {karpenter.sh/capacity-type: spot}, taints: [{key: spot, effect: NoSchedule}]}
objects:
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {namespace: default, name: ledger}
    spec: {maxUnavailable: 0, selector: {matchLabels: {app: ledger}}}
pods:
  - {name: web, kind: Deployment, cpu: "3", nodes: [idle]}
  - {name: report, kind: Deployment, cpu: 200m, nodes: [pinned], metadata: {annotations: {karpenter.sh/do-not-disrupt: "true"}}}
  - {name: ledger, kind: Deployment, cpu: 200m, nodes: [held, held]}
  - {name: cold, kind: Deployment, cpu: "1", nodes: [frozen], spec: {nodeSelector: {karpenter.sh/nodepool: frozen}, tolerations: [{operator: Exists, key: frozen}]}}
  - {name: slow, kind: Deployment, cpu: "1", nodes: [lazy], spec: {nodeSelector: {karpenter.sh/nodepool: lazy}, tolerations: [{operator: Exists, key: lazy}]}}
  - {name: batch, kind: Deployment, cpu: "1", nodes: [spot], spec: {nodeSelector: {karpenter.sh/nodepool: spot}, tolerations: [{operator: Exists, key: spot}]}}
questions:
  - {topic: consolidate}
  # The edited pool has cheaper types, and none that is large enough for web.
  - topic: consolidate
    selector: karpenter.sh/nodepool=general
    manifest: |
      apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: general}
      spec:
        template:
          spec:
            nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
            requirements: [{key: node.kubernetes.io/instance-type, operator: In, values: [c6a.large]}]
