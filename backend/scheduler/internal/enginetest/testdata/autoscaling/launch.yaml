# Karpenter launches for some Pending pods, and each other pod has a reason of its own.
autoscaling:
  nodePools:
    - apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: general}
      spec:
        template:
          spec:
            nodeClassRef: &class {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
            requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]},
              {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]},
              &zones {key: topology.kubernetes.io/zone, operator: In, values: [east, west]}]
    - apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: gpu}
      spec:
        limits: {cpu: "4"}
        template:
          spec:
            nodeClassRef: *class
            requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]},
              {key: karpenter.k8s.aws/instance-family, operator: In, values: [g5]}, *zones]
            taints: [{key: gpu, effect: NoSchedule}]
    - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: broken}, spec: {template: {spec: {}}}}
nodes:
  - {name: a, zone: east, pool: general, type: m6i.large}
  - {name: b, zone: west, pool: general, type: m6i.large}
  - {name: g, zone: east, pool: gpu, type: g5.xlarge, taints: [{key: gpu, effect: NoSchedule}]}
claims:
  - name: far
    volume:
      spec:
        nodeAffinity:
          required:
            nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [north]}]}]
pods:
  - {name: agent, kind: DaemonSet, cpu: 200m, nodes: [a, b]}
  - name: web
    kind: Deployment
    cpu: 1500m
    nodes: [a, b]
    pending: 4
    spec:
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}
  - name: model
    kind: Deployment
    nodes: [g]
    pending: 1
    spec:
      tolerations: [{key: gpu, operator: Exists}]
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: "1"}}}]
  - {name: huge, cpu: "90"}
  - {name: misspelt, cpu: "1", spec: {nodeSelector: {karpenter.sh/nodepool: generl}}}
  - {name: intolerant, cpu: "1", spec: {nodeSelector: {karpenter.sh/nodepool: gpu}}}
  - {name: db, cpu: "1", spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: far}}]}}
  - {name: gated, cpu: "1", spec: {schedulingGates: [{name: example.com/wait}]}}
questions:
  - {topic: autoscale}
  - {topic: fixes, like: default/model-1}
  - {topic: fixes, like: default/web-2}
