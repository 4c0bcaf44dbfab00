apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
clientConnection:
  kubeconfig: scheduler.kubeconfig
leaderElection:
  leaderElect: false # one scheduler, one extender
percentageOfNodesToScore: 100 # a sample might hold no node that the policy allows
profiles:
  - schedulerName: classads
    plugins:
      postFilter:
        disabled:
          - name: DefaultPreemption # it would evict for pods that the policy then refuses
extenders:
  - urlPrefix: http://127.0.0.1:8888
    filterVerb: filter
    prioritizeVerb: prioritize
    bindVerb: bind
    weight: 100 # one step of rank outweighs the scheduler's own scores
    nodeCacheCapable: true
    ignorable: false # while the extender is down, pods wait
    httpTimeout: 30s
