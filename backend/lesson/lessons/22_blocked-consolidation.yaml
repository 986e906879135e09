title: A blocked consolidation
topic: Operations
summary: One small pod keeps a large node running. Find it, and see what it costs.
steps:
  - title: A pod that may not be disrupted
    text: >-
      `report` needs half a CPU, and has a node with 16 to itself. Karpenter would replace that node with a small one,
      but the pod has the annotation `karpenter.sh/do-not-disrupt`. `schedlab whatif consolidate` names the pod, and tests
      what removing the annotation would save.
    look:
      question: { topic: consolidate }
    checks:
      - { selector: { app: report }, scheduled: 1 }
    apply: |
      apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata:
        name: general
      spec:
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
          node.kubernetes.io/instance-type: m6i.4xlarge
          topology.kubernetes.io/zone: us-east-1a
      status:
        capacity: { cpu: "16", memory: 64Gi, pods: "234" }
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: report
      spec:
        selector:
          matchLabels: { app: report }
        template:
          metadata:
            labels: { app: report }
            annotations: { karpenter.sh/do-not-disrupt: "true" }
          spec:
            containers:
              - name: app
                image: nginx
                resources:
                  requests: { cpu: 500m }

  - title: Without the annotation
    text: >-
      The annotation is now `"false"`, so the pod may be evicted. Karpenter would launch the cheapest type that holds
      it, and remove the large node.
    look:
      question: { topic: consolidate }
    checks:
      - { selector: { app: report }, scheduled: 1 }
    apply: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: report
      spec:
        selector:
          matchLabels: { app: report }
        template:
          metadata:
            labels: { app: report }
            annotations: { karpenter.sh/do-not-disrupt: "false" }
          spec:
            containers:
              - name: app
                image: nginx
                resources:
                  requests: { cpu: 500m }
