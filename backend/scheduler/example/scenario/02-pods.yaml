apiVersion: v1
kind: Pod
metadata:
  name: web
  labels: { app: web }
spec:
  containers:
    - name: app
      image: nginx
      resources:
        requests: { cpu: "1", memory: 4Gi }
---
apiVersion: v1
kind: Pod
metadata:
  name: backup
  labels: { app: backup, example.com/deferrable: "true" }
spec:
  containers:
    - name: app
      image: busybox
      resources:
        requests: { cpu: "1", memory: 4Gi }
