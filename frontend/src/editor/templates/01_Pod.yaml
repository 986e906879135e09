apiVersion: v1
kind: Pod
metadata:
  name: example
  labels: { app: example }
spec:
  # nodeSelector: { disk: ssd }
  # tolerations:
  #   - { key: team, value: data, effect: NoSchedule }
  containers:
    - name: app
      image: nginx
      resources:
        requests: { cpu: 500m, memory: 512Mi }
