// Documents for a step. Each "extra" is more fields, in flow style.

export const act = (kind: string, extra = "") => `{apiVersion: schedlab/v1, kind: ${kind}, ${extra}}`;

/** One node in each of three zones: small-1, medium-1 and large-1. */
export const threeZones = ["small", "medium", "large"].map((size, i) =>
  act("AddNodes", `size: ${size}, zones: [zone-${"abc"[i]}]`),
);

const spec = (cpu: string, extra: string) =>
  `spec: {containers: [{name: app, image: nginx, resources: {requests: {cpu: "${cpu}", memory: 512Mi}}}], ${extra}}`;

export const pod = (name: string, cpu: string, extra = "", namespace = "default") =>
  `{apiVersion: v1, kind: Pod, metadata: {name: ${name}, namespace: ${namespace}}, ${spec(cpu, extra)}}`;

export const deployment = (name: string, replicas: number, cpu: string, extra = "", namespace = "default") =>
  `{apiVersion: apps/v1, kind: Deployment, metadata: {name: ${name}, namespace: ${namespace}}, spec: {replicas: ${replicas},
    selector: {matchLabels: {app: ${name}}}, template: {metadata: {labels: {app: ${name}}}, ${spec(cpu, extra)}}}}`;

export const priorityClass = (name: string, value: number) =>
  `{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: ${name}}, value: ${value}}`;

export const on = (node: string) => `nodeSelector: {kubernetes.io/hostname: ${node}}`;
