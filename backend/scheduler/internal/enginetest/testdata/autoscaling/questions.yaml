# Each question is answered on today's nodes, and with the pools growing. All nodes are full.
autoscaling:
  nodePools:
    - apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: general}
      spec:
        limits: {cpu: "20"}
        template:
          spec:
            nodeClassRef: &class {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
            requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]},
              {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}]
    - apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: spot}
      spec:
        weight: 10
        template:
          spec:
            nodeClassRef: *class
            requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [spot]},
              {key: karpenter.k8s.aws/instance-family, operator: In, values: [c6i]}]
            taints: [{key: spot, effect: NoSchedule}]
nodes:
  - {name: a, zone: east, pool: general, type: m6i.xlarge}
  - {name: b, zone: west, pool: general, type: m6i.xlarge}
  - {name: s, zone: east, pool: spot, type: c6i.xlarge, labels: &spot {karpenter.sh/capacity-type: spot}, taints: &taints [{key: spot, effect: NoSchedule}]}
  - {name: t, zone: west, pool: spot, type: c6i.xlarge, labels: *spot, taints: *taints}
objects:
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {namespace: default, name: web}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {namespace: default, name: web}
    spec: {maxReplicas: 6, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {namespace: default, name: east}
    spec: {maxReplicas: 40, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: east}}
pods:
  - {name: web, kind: Deployment, cpu: 1500m, nodes: [a, a, b, b]}
  - {name: east, kind: Deployment, cpu: 500m, nodes: [a], spec: {nodeSelector: {topology.kubernetes.io/zone: east}}}
  - {name: batch, kind: Deployment, cpu: "3", nodes: [s, t], spec: {tolerations: [{key: spot, operator: Exists}]}}
questions:
  - {topic: drain, nodes: [b]}
  - {topic: drain, selector: topology.kubernetes.io/zone=east, lose: true}
  - {topic: drain, selector: karpenter.sh/capacity-type=spot, lose: true, gone: true}
  # Some nodes of a zone are not the zone.
  - {topic: drain, selector: "karpenter.sh/capacity-type=spot,topology.kubernetes.io/zone=east", lose: true}
  - {topic: sweep, lose: true}
  - {topic: upgrade, maxUnavailable: 1}
  - {topic: scale, hpa: max}
  - {topic: fit, like: default/deployment/web}
  - {topic: audit}
  # The new pods only wait for a node.
  - topic: check
    manifest: &six |
      {apiVersion: schedlab/v1, kind: Scale, target: web, replicas: 6}
  - {topic: check, manifest: *six, noAutoscale: true}
  # A manifest from kubectl's output has a revision.
  - topic: check
    manifest: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: copied, annotations: {deployment.kubernetes.io/revision: "7"}}
      spec:
        selector: {matchLabels: {app: copied}}
        template: {metadata: {labels: {app: copied}}, spec: {containers: [{name: main, image: app}]}}
  # The pool's limit is in the way.
  - topic: check
    manifest: |
      {apiVersion: schedlab/v1, kind: Scale, target: web, replicas: 20}
