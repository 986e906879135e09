// Documents for a step. Each `extra` is more fields, in YAML's flow style.

/** Returns one of Schedlab's actions, such as AddNodes. */
export const action = (kind: string, extra = "") => `{apiVersion: schedlab/v1, kind: ${kind}, ${extra}}`;

/** One node in each of three zones: small-1, medium-1 and large-1. */
export const threeZones = [
  action("AddNodes", "size: small, zones: [zone-a]"),
  action("AddNodes", "size: medium, zones: [zone-b]"),
  action("AddNodes", "size: large, zones: [zone-c]"),
];

/** Returns a node with the given labels. */
export const node = (name: string, labels: string) =>
  `{apiVersion: v1, kind: Node, metadata: {name: ${name}, labels: {${labels}}},
    status: {allocatable: {cpu: "4", memory: 8Gi, pods: "20"}}}`;

/** Returns a NodePool of on-demand m6i nodes, which may have that much CPU in all. */
export const nodePool = (name: string, cpu: string) =>
  `{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: ${name}}, spec: {limits: {cpu: "${cpu}"},
    template: {spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}, requirements: [
      {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]},
      {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}]}}}}`;

const spec = (cpu: string, extra: string) =>
  `spec: {containers: [{name: app, image: nginx, resources: {requests: {cpu: "${cpu}", memory: 512Mi}}}], ${extra}}`;

/** Returns a pod that requests that much CPU. */
export const pod = (name: string, cpu: string, extra = "", namespace = "default") =>
  `{apiVersion: v1, kind: Pod, metadata: {name: ${name}, namespace: ${namespace}}, ${spec(cpu, extra)}}`;

/** Returns a Deployment whose pods each request that much CPU. */
export const deployment = (name: string, replicas: number, cpu: string, extra = "", namespace = "default") =>
  `{apiVersion: apps/v1, kind: Deployment, metadata: {name: ${name}, namespace: ${namespace}},
    spec: {replicas: ${replicas}, selector: {matchLabels: {app: ${name}}},
      template: {metadata: {labels: {app: ${name}}}, ${spec(cpu, extra)}}}}`;

/** Returns a PriorityClass. */
export const priorityClass = (name: string, value: number) =>
  `{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: ${name}}, value: ${value}}`;

/** Returns the field of a pod's spec that keeps it to one node. */
export const onNode = (node: string) => `nodeSelector: {kubernetes.io/hostname: ${node}}`;
