# The pool is at its limit, and both of its nodes are full. Each question gets the limit that it needs.
autoscaling:
  nodePools:
    - apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: general}
      spec:
        limits: {cpu: "8"}
        template:
          spec:
            nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
            requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]},
              {key: node.kubernetes.io/instance-type, operator: In, values: [m6i.xlarge]}]
nodes:
  - {name: a, zone: east, pool: general, type: m6i.xlarge}
  - {name: b, zone: west, pool: general, type: m6i.xlarge}
objects:
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {namespace: default, name: web}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
pods:
  - {name: web, kind: Deployment, cpu: 1500m, nodes: [a, a, b, b]}
questions:
  - {topic: drain, nodes: [a]}
  # The failed node still counts against the limit, and a deleted one does not.
  - {topic: drain, nodes: [a], lose: true}
  - {topic: drain, nodes: [a], lose: true, gone: true}
  - {topic: upgrade, maxUnavailable: 1}
