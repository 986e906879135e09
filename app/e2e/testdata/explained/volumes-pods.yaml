apiVersion: v1
kind: Pod
metadata: {name: absent-claim}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: absent}}]
  containers: [{name: main, image: app, resources: {requests: {cpu: 5}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: absent-class}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: classless}}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: attachment-limit}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: second}}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: exclusive-claim}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: exclusive}}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-capacity}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: counted}}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-local-volume}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: manual}}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: shared-disk}
spec:
  volumes: [{name: v, iscsi: {targetPortal: 'portal.example:3260', iqn: 'iqn.2020-01.com.example:data', lun: 0}}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: wrong-topology}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: west}}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: zone-label}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: labelled}}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: in-tree-limit}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: in-tree}}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-zones}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: regional}}]
  containers: [{name: main, image: app}]
