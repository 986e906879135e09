apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
  - schedulerName: default-scheduler
    plugins:
      multiPoint:
        enabled:
          - { name: Carbon, weight: 5 }
    pluginConfig:
      - name: Carbon
        args: { limit: 500, holdSeconds: 1 }
