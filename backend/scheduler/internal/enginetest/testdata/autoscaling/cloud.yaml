# What a new node of Karpenter's takes from the cluster's other nodes, and what it does not.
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
    - apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: gpu}
      spec:
        template:
          spec:
            nodeClassRef: *class
            requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]},
              {key: node.kubernetes.io/instance-type, operator: In, values: [g5.xlarge]}]
            taints: [{key: gpu, effect: NoSchedule}]
nodes:
  # The first node of the zone lacks the storage driver's label. The others are closed to the Pending pods.
  - {name: fargate, zone: east, taints: &closed [{key: closed, effect: NoSchedule}]}
  - {name: shared-gpu, zone: east, type: g5.xlarge, resources: {nvidia.com/gpu: "4"}, taints: *closed}
  - {name: trunked, zone: east, type: m6i.xlarge, resources: {vpc.amazonaws.com/pod-eni: "18"}, taints: *closed}
claims:
  - name: data
    volume:
      spec:
        nodeAffinity:
          required:
            nodeSelectorTerms: [{matchExpressions: [{key: topology.ebs.csi.aws.com/zone, operator: In, values: [east]}]}]
pods:
  - {name: db, cpu: "1", spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}
  - name: model
    kind: Deployment
    pending: 2
    spec:
      tolerations: &gpu [{key: gpu, operator: Exists}]
      containers: [{name: main, image: app, resources: {requests: &one {nvidia.com/gpu: "1"}, limits: *one}}]
  - name: guarded
    spec:
      containers:
        - name: main
          image: app
          resources: {requests: {cpu: "6", vpc.amazonaws.com/pod-eni: "1"}, limits: {vpc.amazonaws.com/pod-eni: "1"}}
  # Schedlab knows too little of the cloud's types for these two, and does not run the scheduler of the third.
  - {name: large, cpu: "60"}
  - {name: picky, cpu: "1", spec: {tolerations: *gpu, nodeSelector: {karpenter.k8s.aws/instance-gpu-memory: "24576"}}}
  - {name: batch, cpu: "1", spec: {schedulerName: volcano}}
questions:
  - {topic: autoscale}
  - {topic: fixes, like: default/large}
