apiVersion: v2
name: rensa
description: Several Rensa servers as one community, on a PostgreSQL database that you provide
version: 0.2.0
kubeVersion: ">=1.27.0-0"
