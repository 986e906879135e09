apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a, topology.kubernetes.io/zone: east}}
status: {allocatable: {cpu: 4, memory: 8Gi, pods: 110}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: a}
spec: {drivers: [{name: limited.example.com, nodeID: a, allocatable: {count: 1}}, {name: ebs.csi.aws.com, nodeID: a, allocatable: {count: 0}}]}
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: counted.example.com}
spec: {storageCapacity: true}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: plain}
provisioner: disk.example.com
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: limited}
provisioner: limited.example.com
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: counted}
provisioner: counted.example.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: west-only}
provisioner: disk.example.com
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [west]}]}]
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: manual}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: labelled, labels: {topology.kubernetes.io/zone: west}}
spec: {storageClassName: plain, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], claimRef: {namespace: default, name: labelled}, nfs: {server: nfs.example, path: /}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: labelled}
spec: {storageClassName: plain, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeName: labelled}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: exclusive}
spec: {storageClassName: plain, accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: first}
spec: {storageClassName: limited, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: second}
spec: {storageClassName: limited, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: west}
spec: {storageClassName: west-only, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: manual}
spec: {storageClassName: manual, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: counted}
spec: {storageClassName: counted, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: classless}
spec: {storageClassName: absent, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: holder}
spec:
  nodeName: a
  volumes: [{name: v0, persistentVolumeClaim: {claimName: exclusive}}, {name: v1, persistentVolumeClaim: {claimName: first}}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: iscsi-holder}
spec:
  nodeName: a
  volumes: [{name: v, iscsi: {targetPortal: 'portal.example:3260', iqn: 'iqn.2020-01.com.example:data', lun: 0}}]
  containers: [{name: main, image: app}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: in-tree}
spec: {storageClassName: plain, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], claimRef: {namespace: default, name: in-tree}, awsElasticBlockStore: {volumeID: vol-1}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: in-tree}
spec: {storageClassName: plain, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeName: in-tree}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: regional}
spec:
  storageClassName: plain
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  claimRef: {namespace: default, name: regional}
  nfs: {server: nfs.example, path: /}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [north]}]
      - matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [south]}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: regional}
spec: {storageClassName: plain, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeName: regional}
