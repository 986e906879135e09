# Its pods run until you finish the Job, on the Workloads page.
apiVersion: batch/v1
kind: Job
metadata:
  name: report
spec:
  completions: 4
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: worker
          image: busybox
          resources:
            requests: { cpu: "1", memory: 1Gi }
