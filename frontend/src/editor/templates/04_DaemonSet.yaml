apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: logs
spec:
  selector:
    matchLabels: { app: logs }
  template:
    metadata:
      labels: { app: logs }
    spec:
      tolerations:
        - operator: Exists
      containers:
        - name: agent
          image: fluent-bit
          resources:
            requests: { cpu: 100m, memory: 128Mi }
