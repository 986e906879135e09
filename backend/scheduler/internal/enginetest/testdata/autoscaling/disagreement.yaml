# Karpenter does not know that the disk of one pod is on a node of its own, and launches a node that the pod cannot use.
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
              {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}]
  nodeClaims:
    - name: general-x
      created: "2026-03-01T11:58:00Z"
      labels: {karpenter.sh/nodepool: general, node.kubernetes.io/instance-type: m6i.xlarge, topology.kubernetes.io/zone: east}
imported: "2026-03-01T12:00:00Z"
nodes:
  - {name: a, zone: east, pool: general, type: m6i.large}
claims:
  - name: local
    volume:
      spec:
        local: {path: /data}
        nodeAffinity:
          required:
            nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]
pods:
  - {name: web, kind: Deployment, cpu: "2", nodes: [a], pending: 1}
  - {name: db, cpu: "3", spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: local}}]}}
questions:
  - {topic: autoscale}
