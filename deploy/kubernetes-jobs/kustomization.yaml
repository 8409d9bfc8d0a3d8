# The base, with jobs in a PostgreSQL of yours. First:
#   kubectl create secret generic slidesolver-database --from-literal=url=postgres://USER:PASSWORD@HOST/NAME
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - ../kubernetes

patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: slidesolver
      spec:
        template:
          spec:
            containers:
              - name: slidesolver
                env:
                  - name: SLIDESOLVER_DATABASE
                    valueFrom:
                      secretKeyRef: {name: slidesolver-database, key: url}
                # Room for the 5x5 tables beside those of the 4x4.
                resources:
                  requests: {memory: 2Gi}
                  limits: {memory: 2Gi}
