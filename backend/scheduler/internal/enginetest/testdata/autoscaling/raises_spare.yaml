# Karpenter prefers the pool first, which is at its limit. Only db needs that pool, so its limit need not hold web too.
autoscaling:
  nodePools:
    - apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: first}
      spec:
        weight: 10
        limits: {cpu: "4"}
        template: &template
          spec:
            nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
            requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]},
              {key: node.kubernetes.io/instance-type, operator: In, values: [m6i.xlarge]}]
    - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: second}, spec: {template: *template}}
nodes:
  - {name: a, zone: east, pool: first, type: m6i.xlarge}
  - {name: b, zone: east, pool: second, type: m6i.xlarge}
pods:
  - {name: db, kind: Deployment, cpu: 3500m, nodes: [a], spec: {nodeSelector: {karpenter.sh/nodepool: first}}}
  - {name: web, kind: Deployment, cpu: "3", nodes: [b]}
questions:
  - {topic: scale, scale: [{workload: default/deployment/db, replicas: 2}, {workload: default/deployment/web, replicas: 8}]}
