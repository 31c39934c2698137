apiVersion: 1
providers:
  - name: Firn
    folder: Firn
    type: file
    options:
      path: /var/lib/grafana/dashboards
