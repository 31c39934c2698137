# Sourced by bin/firn in a checkout. Builds when the sources are newer than the last build, and sets server_path and
# tools_path. A build never changes once made, so the next one cannot pull jars from under a running node.

builds=$FIRN_ROOT/target/builds

is_built() {
  # Folders count too, since deleting a source file changes only its folder.
  [[ -e $builds/current/started ]] && [[ -z $(cd "$FIRN_ROOT" && find . \( -name target -o -name test -o -name .git \
    -o -name objects \) -prune -o \( -name pom.xml -o -path '*/src/main/*' \) -newer "$builds/current/started" \
    -print -quit) ]]
}

build() {
  local build
  echo "Building Firn. The first build downloads its libraries and takes a few minutes." >&2
  build=$(mktemp -d "$builds/build-XXXXXX")
  chmod 755 "$build"
  touch "$build/started"
  if ! "$FIRN_ROOT/bin/maven" --quiet package -Dmaven.test.skip dependency:build-classpath -DincludeScope=runtime \
    -Dmdep.outputFile=target/libraries </dev/null >"$build/log" 2>&1; then
    cat "$build/log" >&2
    rm -r "$build"
    exit 1
  fi
  keep_jars "$build" cluster-node/server
  keep_jars "$build" ops
  ln -sfn "${build##*/}" "$builds/current"
}

# Copies Firn's own jars into the build, and writes the module's class path there.
keep_jars() {
  local build=$1 module=$2 jar jars path=
  IFS=: read -ra jars <<<"$(cat "$FIRN_ROOT/$module/target/libraries")"
  for jar in "$(ls -t "$FIRN_ROOT/$module"/target/firn-*.jar | head -1)" "${jars[@]}"; do
    if [[ $jar == "$FIRN_ROOT"/*/target/firn-*.jar ]]; then
      cp "$jar" "$build/"
      jar=@BUILD@/${jar##*/}
    fi
    path+=${path:+:}$jar
  done
  echo "$path" >"$build/${module##*/}.classpath"
}

class_path() {
  local path
  path=$(<"$current/$1.classpath")
  echo "${path//@BUILD@/"$current"}"
}

if ! is_built; then
  mkdir -p "$builds"
  (
    if command -v flock >/dev/null; then flock 9; fi
    is_built || build
  ) 9>"$builds/lock"
fi
current=$(cd "$builds/current" && pwd -P)
server_path=$(class_path server)
tools_path=$(class_path ops)
