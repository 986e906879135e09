apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: zonal
  accessModes: [ReadWriteOnce]
  resources:
    requests: { storage: 10Gi }
