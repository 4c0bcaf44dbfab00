apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: classads-system
resources:
  - deploy/deployment.yaml
  - deploy/roles.yaml
  - deploy/admission.yaml
images:
  - name: classads-scheduler
    newName: registry.example/classads-scheduler # Put your own image here.
    newTag: latest
configMapGenerator:
  # This one's name changes with its contents, which restarts the scheduler.
  - name: classads-config
    files: [scheduler.yaml]
  # This one keeps its name, so the running scheduler reloads it.
  - name: classads-policy
    files: [policy.conf]
    options: {disableNameSuffixHash: true}
