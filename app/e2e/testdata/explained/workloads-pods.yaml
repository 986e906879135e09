apiVersion: apps/v1
kind: Deployment
metadata: {name: over-quota, namespace: tight}
spec:
  replicas: 5
  selector: {matchLabels: {app: over-quota}}
  template:
    metadata: {labels: {app: over-quota}}
    spec:
      containers: [{name: main, image: app, resources: {requests: {cpu: 500m}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: no-requests, namespace: tight}
spec:
  template:
    metadata: {labels: {app: no-requests}}
    spec:
      restartPolicy: Never
      containers: [{name: main, image: app}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: no-class, namespace: default}
spec:
  replicas: 2
  selector: {matchLabels: {app: no-class}}
  template:
    metadata: {labels: {app: no-class}}
    spec:
      priorityClassName: gold
      containers: [{name: main, image: app}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: host-network, namespace: strict}
spec:
  selector: {matchLabels: {app: host-network}}
  template:
    metadata: {labels: {app: host-network}}
    spec:
      hostNetwork: true
      containers: [{name: main, image: app}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: in-order, namespace: default}
spec:
  replicas: 3
  selector: {matchLabels: {app: in-order}}
  template:
    metadata: {labels: {app: in-order}}
    spec:
      nodeSelector: {disk: ssd}
      containers: [{name: main, image: app}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: suspended, namespace: default}
spec:
  suspend: true
  template:
    metadata: {labels: {app: suspended}}
    spec:
      restartPolicy: Never
      containers: [{name: main, image: app}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: paused, namespace: default}
spec:
  paused: true
  selector: {matchLabels: {app: paused}}
  template:
    metadata: {labels: {app: paused}}
    spec:
      containers: [{name: main, image: app}]
