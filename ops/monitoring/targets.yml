# Each node's client port. Prometheus notices changes to this file without a restart.
- targets: ['127.0.0.1:8765']
