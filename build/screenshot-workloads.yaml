# The workloads in the README's picture.
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 18
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      nodeSelector: {karpenter.sh/nodepool: general}
      containers: [{name: app, image: nginx, resources: {requests: {cpu: 1, memory: 2Gi}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: checkout}
spec:
  replicas: 4
  selector: {matchLabels: {app: checkout}}
  template:
    metadata: {labels: {app: checkout}}
    spec:
      nodeSelector: {karpenter.sh/nodepool: general, topology.kubernetes.io/zone: us-east-1a}
      containers: [{name: app, image: nginx, resources: {requests: {cpu: 1, memory: 3Gi}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ledger}
spec:
  replicas: 2
  selector: {matchLabels: {app: ledger}}
  template:
    metadata: {labels: {app: ledger}}
    spec:
      nodeSelector: {karpenter.sh/nodepool: general}
      containers: [{name: app, image: nginx, resources: {requests: {cpu: 2, memory: 8Gi}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: thumbnails}
spec:
  replicas: 20
  selector: {matchLabels: {app: thumbnails}}
  template:
    metadata: {labels: {app: thumbnails}}
    spec:
      nodeSelector: {karpenter.sh/nodepool: spot}
      containers: [{name: app, image: nginx, resources: {requests: {cpu: 1500m, memory: 2Gi}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cache}
spec:
  replicas: 2
  selector: {matchLabels: {app: cache}}
  template:
    metadata: {labels: {app: cache}}
    spec:
      nodeSelector: {kubernetes.io/hostname: general-3}
      containers: [{name: app, image: nginx, resources: {requests: {cpu: 1, memory: 2Gi}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: search}
spec:
  replicas: 2
  selector: {matchLabels: {app: search}}
  template:
    metadata: {labels: {app: search}}
    spec:
      nodeSelector: {karpenter.sh/nodepool: data, topology.kubernetes.io/zone: us-east-1b}
      containers: [{name: app, image: nginx, resources: {requests: {cpu: 3, memory: 24Gi}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: metrics}
spec:
  replicas: 1
  selector: {matchLabels: {app: metrics}}
  template:
    metadata: {labels: {app: metrics}}
    spec:
      nodeSelector: {karpenter.sh/nodepool: data, topology.kubernetes.io/zone: us-east-1c}
      containers: [{name: app, image: nginx, resources: {requests: {cpu: 2, memory: 20Gi}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: fraud-check}
spec:
  replicas: 2
  selector: {matchLabels: {app: fraud-check}}
  template:
    metadata: {labels: {app: fraud-check}}
    spec:
      nodeSelector: {karpenter.sh/nodepool: genral}
      containers: [{name: app, image: nginx, resources: {requests: {cpu: 500m, memory: 1Gi}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: embedder}
spec:
  replicas: 3
  selector: {matchLabels: {app: embedder}}
  template:
    metadata: {labels: {app: embedder}}
    spec:
      tolerations: [{key: nvidia.com/gpu, operator: Exists}]
      containers: [{name: app, image: nginx, resources: {requests: {cpu: 4, memory: 16Gi}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: ledger}
spec: {maxUnavailable: 0, selector: {matchLabels: {app: ledger}}}
