# The cluster in the README's picture. Its workloads are in screenshot-workloads.yaml.
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: general}
spec:
  limits: {cpu: "96"}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: spot}
spec:
  limits: {cpu: "128"}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: karpenter.sh/capacity-type, operator: In, values: [spot]}
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [c6i]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: data}
spec:
  limits: {cpu: "48"}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [r6i]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: gpu}
spec:
  limits: {cpu: "16"}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [g5]}
      taints: [{key: nvidia.com/gpu, effect: NoSchedule}]
---
apiVersion: schedlab/v1
kind: AddNodes
name: general
count: 6
zones: [us-east-1a, us-east-1b, us-east-1c]
labels: [karpenter.sh/nodepool=general, karpenter.sh/capacity-type=on-demand, node.kubernetes.io/instance-type=m6i.2xlarge]
resources: {cpu: 8, memory: 32Gi}
---
apiVersion: schedlab/v1
kind: AddNodes
name: spot
count: 6
zones: [us-east-1a, us-east-1b, us-east-1c]
labels: [karpenter.sh/nodepool=spot, karpenter.sh/capacity-type=spot, node.kubernetes.io/instance-type=c6i.2xlarge]
resources: {cpu: 8, memory: 16Gi}
---
apiVersion: schedlab/v1
kind: AddNodes
name: data
count: 3
zones: [us-east-1a, us-east-1b, us-east-1c]
labels: [karpenter.sh/nodepool=data, karpenter.sh/capacity-type=on-demand, node.kubernetes.io/instance-type=r6i.xlarge]
resources: {cpu: 4, memory: 32Gi}
---
apiVersion: schedlab/v1
kind: AddNodes
name: gpu
count: 2
zones: [us-east-1a, us-east-1b]
labels: [karpenter.sh/nodepool=gpu, karpenter.sh/capacity-type=on-demand, node.kubernetes.io/instance-type=g5.2xlarge]
resources: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1}
taints: ["nvidia.com/gpu:NoSchedule"]
