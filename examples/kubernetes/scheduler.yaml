apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
leaderElection:
  leaderElect: true
  resourceNamespace: classads-system
  resourceName: classads-scheduler
profiles:
  - schedulerName: classads
    plugins:
      multiPoint:
        enabled:
          - name: ClassAds
            weight: 2000 # One step of rank outweighs the scheduler's own scores, which add up to 1,200.
        disabled:
          - name: DefaultPreemption # It cannot tell which evictions the policy needs.
      filter:
        enabled:
          - name: ClassAds # This puts it first. Its answers are ready, and spare the other filters work.
    pluginConfig:
      - name: ClassAds
        args:
          policyFile: /etc/classads/policy/policy.conf
          retryInterval: 30s
