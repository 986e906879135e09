# Keeps each workload's replicas evenly over zones and nodes, even when some nodes are fuller.
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
  - schedulerName: default-scheduler
    plugins:
      score:
        enabled:
          - name: PodTopologySpread
            weight: 10
    pluginConfig:
      - name: PodTopologySpread
        args:
          # These apply to pods that state no constraints of their own.
          defaultingType: List
          defaultConstraints:
            - topologyKey: topology.kubernetes.io/zone
              maxSkew: 1
              whenUnsatisfiable: ScheduleAnyway
            - topologyKey: kubernetes.io/hostname
              maxSkew: 1
              whenUnsatisfiable: ScheduleAnyway
