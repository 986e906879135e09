# A pool may have one more node, and the price file has a cheaper type of another cloud. A group has one tainted node.
autoscaling:
  nodePools:
    - apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: general}
      spec:
        limits: {nodes: "2"}
        template:
          spec:
            nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
            requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]},
              {key: karpenter.k8s.aws/instance-cpu, operator: In, values: ["4"]}]
  prices:
    file: prices.csv
    currency: USD
    date: "2026-11-02"
    rows: [{instanceType: Standard_E4s_v5, onDemand: 0.01, milliCPU: 4000, memoryBytes: 34359738368}]
nodes:
  - {name: a, zone: east, pool: general, type: m6i.xlarge}
  - {name: debugged, zone: east, pool: other, type: m6i.large, taints: [{key: debug, effect: NoSchedule}]}
  - {name: plain, zone: east, pool: other, type: m6i.large}
pods:
  - {name: web, kind: Deployment, cpu: "3", nodes: [a], pending: 3}
  - {name: small, kind: Deployment, cpu: 1500m, nodes: [plain], pending: 1, spec: {nodeSelector: {karpenter.sh/nodepool: other}}}
questions:
  - {topic: autoscale}
