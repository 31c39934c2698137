# Sourced by bin/firn in a release. The JDK's AOT cache holds classes ready loaded and linked, but fits only the JDK
# and the jars that made it, so it is made here, once. Sets cache_flags to a file of JVM flags, or leaves it empty.

cache_folder=${FIRN_AOT_DIR:-${XDG_CACHE_HOME:-${HOME:-}/.cache}/firn}
cache=$cache_folder/$({ cat "$JAVA_HOME/release" "$FIRN_ROOT"/config/*.options; ls -l "$FIRN_ROOT"/lib/*.jar; } |
  cksum | cut -d' ' -f1)

train() {
  local work
  work=$(mktemp -d "$cache_folder/training-XXXXXX")
  echo "Preparing Firn to start quickly. This happens once, and takes about half a minute." >&2
  printf '1,2024-01-31,a,1.5\n2,2024-02-29,b,2.5\n' >"$work/rows.csv"
  : >"$work/flags"
  if (cd "$work" && "${java[@]}" "@$FIRN_ROOT/config/node.options" -XX:AOTCacheOutput=firn.aot -cp "$server_path" \
    dev.firn.server.cli.Main sql --data data -f "$FIRN_ROOT/config/training.sql") </dev/null >"$cache.log" 2>&1 &&
    mv "$work/firn.aot" "$cache.aot"; then
    # The JVM passes over a cache that does not fit its flags, and need not say so.
    printf '"-XX:AOTCache=%s"\n-Xlog:aot=off\n' "$cache.aot" >"$work/flags"
  else
    echo "That did not work ($cache.log), so Firn starts the slow way." >&2
  fi
  mv "$work/flags" "$cache.flags"
  rm -rf "$work"
}

if [[ $cache_folder != off ]]; then
  if [[ ! -e $cache.flags ]] && mkdir -p "$cache_folder" 2>/dev/null && [[ -w $cache_folder ]]; then
    train
  fi
  if [[ -r $cache.flags ]]; then
    cache_flags=$cache.flags
  fi
fi
