apiVersion: v1
kind: Pod
metadata: {name: too-many}
spec:
  resourceClaims: [{name: gpu, resourceClaimName: three}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: constrained}
spec:
  resourceClaims: [{name: gpu, resourceClaimName: same-numa}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: absent-claim}
spec:
  resourceClaims: [{name: gpu, resourceClaimName: absent}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: absent-class}
spec:
  resourceClaims: [{name: gpu, resourceClaimName: classless}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: allocated-elsewhere}
spec:
  resourceClaims: [{name: gpu, resourceClaimName: taken}]
  nodeSelector: {kubernetes.io/hostname: b}
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: old-kubelet}
spec:
  nodeSelector: {kubernetes.io/hostname: b}
  containers: [{name: main, image: app, restartPolicy: Never, restartPolicyRules: [{action: RestartAllContainers, exitCodes: {operator: In, values: [1]}}]}]
