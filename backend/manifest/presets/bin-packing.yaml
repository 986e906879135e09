# Fills nodes one by one, so that others stay empty and can be removed.
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
  - schedulerName: default-scheduler
    plugins:
      score:
        enabled:
          # Enough to outweigh the built-in spreading of replicas.
          - name: NodeResourcesFit
            weight: 10
        disabled:
          - name: NodeResourcesBalancedAllocation
    pluginConfig:
      - name: NodeResourcesFit
        args:
          scoringStrategy:
            type: MostAllocated
