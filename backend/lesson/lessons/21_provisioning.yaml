title: Karpenter launches a node
topic: Operations
summary: A Pending pod may only be waiting for a node. See what Karpenter would launch, and what stops it.
steps:
  - title: A full pool
    text: >-
      Pool `general` has one node with 4 CPU, and `web` needs 3 CPU for each of its two replicas. No autoscaler runs in
      a sandbox, so one pod stays Pending. The what-if `autoscale` runs the real Karpenter, which picks the cheapest
      allowed type that holds the pod.
    look:
      question: { topic: autoscale }
    checks:
      - { selector: { app: web }, scheduled: 1, pending: 1 }
    apply: |
      apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata:
        name: general
      spec:
        limits: { cpu: "8" }
        template:
          spec:
            nodeClassRef: { group: karpenter.k8s.aws, kind: EC2NodeClass, name: default }
            requirements:
              - { key: karpenter.sh/capacity-type, operator: In, values: [on-demand] }
              - { key: karpenter.k8s.aws/instance-family, operator: In, values: [c6i, m6i] }
      ---
      apiVersion: v1
      kind: Node
      metadata:
        name: general-1
        labels:
          karpenter.sh/nodepool: general
          karpenter.sh/capacity-type: on-demand
          node.kubernetes.io/instance-type: m6i.xlarge
          topology.kubernetes.io/zone: us-east-1a
      status:
        capacity: { cpu: "4", memory: 16Gi, pods: "58" }
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 2
        selector:
          matchLabels: { app: web }
        template:
          metadata:
            labels: { app: web }
          spec:
            containers:
              - name: app
                image: nginx
                resources:
                  requests: { cpu: "3", memory: 2Gi }

  - title: The pool's limit
    text: >-
      Now `web` wants four replicas. The NodePool may have 8 CPU in all, which is one more node. The other two pods stay
      Pending in a real cluster too, and `schedlab whatif autoscale` says how far to raise the limit.
    look:
      question: { topic: autoscale }
    checks:
      - { selector: { app: web }, scheduled: 1, pending: 3 }
    apply: |
      apiVersion: schedlab/v1
      kind: Scale
      target: deployment/web
      replicas: 4
