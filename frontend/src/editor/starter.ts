const node = (zone: string, cpu: number) => `apiVersion: v1
kind: Node
metadata:
  name: node-${zone}
  labels:
    kubernetes.io/hostname: node-${zone}
    topology.kubernetes.io/zone: zone-${zone}
status:
  allocatable: {cpu: ${cpu}, memory: ${cpu * 4}Gi, pods: 110}
`;

const web = `# Six replicas, spread evenly over three zones.
# Apply this, then try cpu: 3 to leave some Pending.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 6
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels: {app: web}
      containers:
        - name: web
          image: nginx
          resources:
            requests: {cpu: 750m, memory: 1Gi}
`;

/** The nodes differ in size, so that their scores do too. */
export const starter = [web, node("a", 2), node("b", 4), node("c", 8)].join("---\n");
