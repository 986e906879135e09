apiVersion: v1
kind: Node
metadata: {name: a, labels: {karpenter.sh/nodepool: default}}
spec: {providerID: "aws:///a/i-1"}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: default
  uid: pool-uid
  creationTimestamp: "2026-01-01T00:00:00Z"
  finalizers: [karpenter.sh/termination]
  annotations:
    note: SECRET
    kubectl.kubernetes.io/last-applied-configuration: '{"spec": {"limits": {"cpu": 1000}, "other": "SECRET"}}'
spec:
  limits: {cpu: 1000}
  weight: 10
  disruption: {consolidateAfter: 1m, budgets: [{nodes: "0", schedule: "@daily", duration: 1h, reasons: [Empty]}]}
  template:
    metadata: {labels: {team: shop}, annotations: {karpenter.sh/do-not-disrupt: "true", note: SECRET}}
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements: [{key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i, c6i], minValues: 2}]
      startupTaints: [{key: starting, effect: NoSchedule}]
      expireAfter: Never
status:
  conditions: [{type: Ready, status: "False", message: SECRET}, {type: NodeClassReady, status: "False"}]
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: default
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec": {"userData": "SECRET"}}'}
spec:
  userData: SECRET
  role: SECRET
  tags: {owner: SECRET}
  amiSelectorTerms: [{alias: bottlerocket@latest}, {owner: SECRET}]
  kubelet: {maxPods: 110, kubeReserved: {cpu: 200m}, clusterDNS: [SECRET]}
  blockDeviceMappings:
    - {deviceName: /dev/xvda, ebs: {volumeSize: 4Gi}}
    - {deviceName: /dev/xvdb, ebs: {volumeSize: 100Gi, kmsKeyID: SECRET}}
status:
  subnets: [{id: SECRET, zone: b}, {id: SECRET, zone: a}, {id: SECRET, zone: a}]
---
apiVersion: karpenter.azure.com/v1alpha2
kind: AKSNodeClass
metadata: {name: azure}
spec: {osDiskSizeGB: 128, maxPods: 30, vnetSubnetID: SECRET}
---
apiVersion: karpenter.sh/v1
kind: NodeClaimList
items:
  - {metadata: {name: joined}, status: {nodeName: a, imageID: SECRET}}
  - {metadata: {name: joining}, status: {providerID: "aws:///a/i-1"}}
  - {metadata: {name: elsewhere}, status: {nodeName: not-imported}}
  - {metadata: {name: launching, labels: {karpenter.sh/nodepool: default}}}
  - {metadata: {name: leaving, deletionTimestamp: "2026-01-02T00:00:00Z"}, status: {nodeName: a}}
