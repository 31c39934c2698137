#!/usr/bin/env bash
# Runs a command beside three empty hosts (10.77.0.11 to 13), a PostgreSQL (10.77.0.1) and a small disk to fill.
# All of it lives in private namespaces that reach nothing else and vanish with the command. Needs root and iproute2.
set -euo pipefail

if [[ -z ${FIRN_TEST_HOSTS:-} ]]; then
  FIRN_TEST_HOSTS=$(mktemp -d)
  export FIRN_TEST_HOSTS
  trap 'rm -rf "$FIRN_TEST_HOSTS"' EXIT
  unshare --net --mount --pid --fork --kill-child --mount-proc "$0" "$@"
  exit
fi

mkdir -p /run/netns "$FIRN_TEST_HOSTS"/{storage,postgres}
mount -t tmpfs none /run/netns
mount -t tmpfs -o size=256m none "$FIRN_TEST_HOSTS/storage"
ip link set lo up
ip link add switch type bridge
ip address add 10.77.0.1/24 dev switch
ip link set switch up
for host in 1 2 3; do
  ip netns add host$host
  ip link add port$host type veth peer name eth0 netns host$host
  ip link set port$host master switch up
  ip -n host$host address add 10.77.0.1$host/24 dev eth0
  ip -n host$host link set eth0 up
  ip -n host$host link set lo up
done

programs=$(dirname "$(compgen -G '/usr/lib/postgresql/*/bin/initdb' | tail -1)")
database=$FIRN_TEST_HOSTS/postgres
chmod 711 "$FIRN_TEST_HOSTS"
chown postgres "$database"
cat >"$FIRN_TEST_HOSTS/pg_ctl" <<SCRIPT
#!/bin/sh
cd "$database" && exec runuser -u postgres -- "$programs/pg_ctl" --silent --wait --pgdata=data --log=log "\$@"
SCRIPT
chmod +x "$FIRN_TEST_HOSTS/pg_ctl"
"$FIRN_TEST_HOSTS/pg_ctl" initdb --options='--auth=trust --username=firn --no-sync --encoding=UTF8 --no-locale'
echo 'host all firn 10.77.0.0/24 trust' >>"$database/data/pg_hba.conf"
"$FIRN_TEST_HOSTS/pg_ctl" start --options='-c listen_addresses=10.77.0.1 -c unix_socket_directories='

"$@"
